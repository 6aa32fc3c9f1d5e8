//! A start state and inputs that both engines can be given. It serialises as a lockball scenario.

use anyhow::Context;
use glam::{Quat, Vec3};
use lockball::Game;
use lockball::scenario::{Reader, Scenario};
use serde::Serialize;

#[derive(Serialize)]
pub struct Case {
    name: &'static str,
    pub ticks: u32,
    pub ball: Motion,
    pub cars: Vec<Car>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Motion {
    pub pos: Vec3,
    pub vel: Vec3,
    pub ang_vel: Vec3,
}

#[derive(Serialize)]
pub struct Car {
    pub team: &'static str,
    pub preset: &'static str,
    #[serde(flatten)]
    pub motion: Motion,
    pub quat: Quat,
    /// In order of tick.
    pub inputs: Vec<Controls>,
}

/// Held from `tick` on.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Controls {
    pub tick: u32,
    pub throttle: f32,
    pub steer: f32,
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
    pub jump: bool,
    pub boost: bool,
    pub handbrake: bool,
}

impl Case {
    pub fn new(ticks: u32, ball: Motion, cars: Vec<Car>) -> Self {
        Self { name: "case", ticks, ball, cars }
    }

    pub fn scenario(&self, game: &Game<'_>) -> anyhow::Result<Scenario> {
        let line = serde_json::to_vec(self)?;
        Ok(Reader::new(line.as_slice(), game).next().context("a line holds a scenario")??)
    }
}
