//! A case on RocketSim, through its public API.

use std::fs;
use std::path::Path;

use glam::{Mat3A, Quat, Vec3};
use rocketsim::{Arena, ArenaState, CarBodyConfig, CarControls, CarCore, GameMode, PhysState, Team};

use crate::case::{Case, Controls, Motion};

pub const PRESETS: [(&str, CarBodyConfig); 6] = [
    ("octane", CarBodyConfig::OCTANE),
    ("dominus", CarBodyConfig::DOMINUS),
    ("plank", CarBodyConfig::PLANK),
    ("breakout", CarBodyConfig::BREAKOUT),
    ("hybrid", CarBodyConfig::HYBRID),
    ("merc", CarBodyConfig::MERC),
];

pub fn load_meshes(folder: &Path) -> anyhow::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cmf"));
    paths.sort();
    let files = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    Ok(rocketsim::init_from_mem([(GameMode::Soccar, files)], true)?)
}

/// A case set up and ready to play, so that timing it leaves the setting up out.
pub struct Run {
    pub arena: Arena,
    /// For each tick, the cars whose controls change on it.
    schedule: Vec<Vec<(usize, CarControls)>>,
}

impl Run {
    pub fn new(case: &Case) -> Self {
        let mut schedule = vec![Vec::new(); case.ticks as usize];
        for (slot, car) in case.cars.iter().enumerate() {
            for held in car.inputs.iter().filter(|held| held.tick < case.ticks) {
                schedule[held.tick as usize].push((slot, controls(held)));
            }
        }
        Self { arena: start(case), schedule }
    }

    pub fn play(&mut self) {
        for changes in &self.schedule {
            for &(slot, controls) in changes {
                self.arena.set_car_controls(slot, controls);
            }
            self.arena.step_tick();
        }
    }
}

fn start(case: &Case) -> Arena {
    let mut arena = Arena::new(GameMode::Soccar);
    arena.edit_ball_state(|ball| ball.phys = body(case.ball, Quat::IDENTITY));
    if [case.ball.vel, case.ball.ang_vel] == [Vec3::ZERO; 2] {
        arena.sleep_ball();
    }
    for car in &case.cars {
        let (_, shape) = PRESETS.into_iter().find(|(name, _)| *name == car.preset).expect("cases draw from PRESETS");
        let slot = arena.add_car(if car.team == "blue" { Team::Blue } else { Team::Orange }, shape);
        let mut state = CarCore::grounded(body(car.motion, car.quat), 100.0);
        // In lockball a placed car has its pitch free. Here that takes a last dodge that lies seconds back.
        state.flip_time = 10.0;
        arena.set_car_state(slot, state);
    }
    refresh_contacts(&mut arena, case.cars.len());
    arena
}

/// Wheel contacts are hidden state: without this, a car that was placed or restored keeps those of where it was.
pub fn refresh_contacts(arena: &mut Arena, cars: usize) {
    (0..cars).for_each(|slot| arena.refresh_car_contacts(slot));
}

/// Puts back all that `get_arena_state` saved.
pub fn restore(arena: &mut Arena, saved: ArenaState) {
    arena.set_ball_state(saved.ball);
    for (slot, (_, car)) in saved.cars.iter().enumerate() {
        arena.set_car_state_full(slot, *car);
    }
    for (index, (_, pad)) in saved.boost_pads.into_iter().enumerate() {
        arena.set_boost_pad_state(index, pad);
    }
}

fn body(Motion { pos, vel, ang_vel }: Motion, orientation: Quat) -> PhysState {
    PhysState { pos: pos.into(), vel: vel.into(), ang_vel: ang_vel.into(), rot_mat: Mat3A::from_quat(orientation) }
}

fn controls(held: &Controls) -> CarControls {
    let Controls { throttle, steer, pitch, yaw, roll, jump, boost, handbrake, .. } = *held;
    CarControls { throttle, steer, pitch, yaw, roll, jump, boost, handbrake }
}
