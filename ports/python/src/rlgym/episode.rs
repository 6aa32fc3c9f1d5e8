//! A world in free play, with what RLGym knows beside it.

use lockball::math::Quat;
use lockball::{EventKind, Game, Input, MAX_CARS, Phase, Snapshot, Team, World};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::physics::{Matrix, matrix};
use super::tape::Tape;
use crate::pickles;

/// The input of each slot on one tick.
pub(crate) type Inputs = [Input; MAX_CARS];

/// A pickle has a snapshot in the place of the world.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Episode<W = World> {
    pub(crate) world: W,
    pub(super) past: Past,
}

pub(crate) type SavedEpisode = Episode<Vec<u8>>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Past {
    pub(super) tick_count: i64,
    pub(super) memories: Vec<Memory>,
    /// The last actions, which RLBot's delay applies on the next tick.
    held: Inputs,
    /// The team that scored in the last step.
    pub(super) goal: Option<Team>,
    /// A round ball's has no part in the physics, so it stays as it was set.
    pub(super) ball_rotation: Matrix,
}

impl Episode {
    /// From any world. A match loses its countdown and its clock.
    pub(crate) fn new(game: &Game, mut world: World) -> Self {
        let mut state = world.match_state();
        if state.phase != Phase::FreePlay {
            (state.phase, state.phase_ticks, state.clock, state.is_overtime) = (Phase::FreePlay, 0, 0, false);
            game.set_match(&mut world, state).expect("every world can be in free play");
        }
        let memories = world.cars().iter().map(|car| Memory::of(&car.full_state())).collect();
        let (held, ball_rotation) = ([Input::NEUTRAL; MAX_CARS], matrix(Quat::IDENTITY));
        Self { world, past: Past { tick_count: 0, memories, held, goal: None, ball_rotation } }
    }

    /// Takes a tick for each of `ticks`. For each slot, it returns how many cars that one demolished, less one if it
    /// was demolished itself.
    pub(crate) fn step(
        &mut self,
        game: &Game,
        ticks: impl IntoIterator<Item = Inputs>,
        rlbot_delay: bool,
        tape: &mut Option<Tape>,
    ) -> [i16; MAX_CARS] {
        let Past { tick_count, memories, held, goal, .. } = &mut self.past;
        let mut demolitions = [0; MAX_CARS];
        memories.iter_mut().for_each(|memory| memory.touches = 0);
        *goal = None;
        for inputs in ticks {
            let applied = if rlbot_delay { &*held } else { &inputs };
            tape.iter_mut().for_each(|tape| tape.push(*applied));
            for event in game.step(&mut self.world, applied).iter() {
                match event.kind {
                    EventKind::Goal { team, .. } => *goal = Some(team),
                    EventKind::Bump { attacker, victim } => memories[usize::from(attacker)].strike(victim),
                    EventKind::Demolition { attacker, victim } => {
                        memories[usize::from(attacker)].strike(victim);
                        demolitions[usize::from(attacker)] += 1;
                        demolitions[usize::from(victim)] -= 1;
                    }
                    _ => {}
                }
            }
            memories.iter_mut().zip(self.world.cars()).for_each(|(memory, car)| memory.follow(&car.full_state()));
            (*held, *tick_count) = (inputs, tick_count.saturating_add(1));
        }
        demolitions
    }

    /// The most bytes that a saved episode with this many cars is encoded in.
    pub(crate) const fn most_bytes(cars: usize) -> usize {
        /// More than a `Memory` takes, and more than the rest of `Past` does.
        const PART: usize = 128;
        Snapshot::MAX_BYTES + PART * (1 + cars)
    }

    pub(crate) fn save(&self) -> SavedEpisode {
        Episode { world: pickles::snapshot(&self.world), past: self.past.clone() }
    }

    pub(crate) fn restore(game: &Game, saved: SavedEpisode) -> PyResult<Self> {
        let world = pickles::restore(game, &saved.world)?;
        (world.cars().len() == saved.past.memories.len())
            .then_some(Self { world, past: saved.past })
            .ok_or_else(pickles::damaged)
    }
}
