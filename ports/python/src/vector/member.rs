//! One world of a vector environment.

use std::iter;

use lockball::math::Random;
use lockball::{Game, Input, MAX_CARS, Roster};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::reward::{self, Rewards};
use super::start::Starts;
use crate::rlgym::episode::{Episode, SavedEpisode};
use crate::rlgym::tape::Tape;

/// What all worlds share, as python/lockball/vector.py gives it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) ticks: i64,
    rlbot_delay: bool,
    pub(super) zero_padding: u8,
    pub(super) weights: Rewards,
    timeout_ticks: Option<i64>,
    no_touch_ticks: Option<i64>,
    pub(super) strict: bool,
    pub(super) threads: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Member<E = Episode> {
    pub(super) episode: E,
    /// Draws its starts. Each world has its own, so that the order in which threads reach them cannot matter.
    pub(super) random: Random,
    pub(super) tape: Option<Tape>,
    ticks: i64,
    ticks_since_touch: i64,
}

/// Whether an episode was terminated, and whether it was truncated.
pub(super) type Ending = (bool, bool);

impl Member {
    pub(super) fn new(game: &Game, starts: &Starts, roster: &Roster, mut random: Random) -> Self {
        let episode = Episode::new(game, starts.draw(game, roster, &mut random));
        Self { episode, random, tape: None, ticks: 0, ticks_since_touch: 0 }
    }

    /// Holds `actions` for a step, and gives each car its `rewards`.
    pub(super) fn step(
        &mut self,
        game: &Game,
        settings: &Settings,
        actions: &[Input],
        rewards: &mut [Rewards],
    ) -> Ending {
        let (mut inputs, mut tanks) = ([Input::NEUTRAL; MAX_CARS], [Default::default(); MAX_CARS]);
        inputs[..actions.len()].copy_from_slice(actions);
        tanks.iter_mut().zip(self.episode.world.cars()).for_each(|(tank, car)| *tank = reward::tank(car));
        let ticks = iter::repeat_n(inputs, settings.ticks as usize);
        let demolitions = self.episode.step(game, ticks, settings.rlbot_delay, &mut self.tape);
        for (slot, rewards) in rewards.iter_mut().enumerate() {
            *rewards = reward::rewards(game, &self.episode, slot, tanks[slot], demolitions[slot]);
        }

        let is_touched = (0..actions.len()).any(|slot| self.episode.ball_touches(slot) > 0);
        self.ticks += settings.ticks;
        self.ticks_since_touch = if is_touched { 0 } else { self.ticks_since_touch + settings.ticks };
        let is_late = |ticks, limit: Option<i64>| limit.is_some_and(|limit| ticks >= limit);
        let is_truncated =
            is_late(self.ticks, settings.timeout_ticks) || is_late(self.ticks_since_touch, settings.no_touch_ticks);
        (self.episode.scoring_team(game).is_some(), is_truncated)
    }

    pub(super) fn save(&self) -> Member<SavedEpisode> {
        let Self { ticks, ticks_since_touch, .. } = *self;
        Member {
            episode: self.episode.save(),
            random: self.random.clone(),
            tape: self.tape.clone(),
            ticks,
            ticks_since_touch,
        }
    }

    pub(super) fn restore(game: &Game, saved: Member<SavedEpisode>) -> PyResult<Self> {
        let Member { episode, random, tape, ticks, ticks_since_touch } = saved;
        Ok(Self { episode: Episode::restore(game, episode)?, random, tape, ticks, ticks_since_touch })
    }
}
