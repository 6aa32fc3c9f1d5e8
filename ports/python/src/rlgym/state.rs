//! RLGym's `GameState`: reading one from an episode, and changing an episode to match one.

use lockball::{Game, Mode, Rules, Team};
use pyo3::prelude::*;

use super::ball::{Dropshot, Heatseeker};
use super::car::Car;
use super::episode::Episode;
use super::fields::fields;
use super::mend::Mender;
use super::physics::{Physics, seconds};
use crate::values::invalid;

fields! {
    /// The plain fields of `GameState`. `goal_scored` cannot be set.
    struct Summary {
        tick_count: i64,
        goal_scored: bool,
        boost_pad_timers: Vec<f32>,
    }
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) summary: Summary,
    pub(crate) ball: Physics,
    pub(crate) cars: Vec<Car>,
    pub(crate) heatseeker: Option<Heatseeker>,
    pub(crate) dropshot: Option<Box<Dropshot>>,
}

/// Why a state was refused, and of which body.
pub(crate) enum Refusal {
    Pads(PyErr),
    Ball(PyErr),
    Car(usize, PyErr),
}

/// The game's pad for each of RLGym's places. Pads of another layout keep their own order.
pub(crate) fn pad_order(game: &Game) -> Vec<usize> {
    // Both sort by y and then x, but RLGym counts the pads at y = ±1024 and ±1036 as one row.
    let (pads, mut places) = (game.rules().pads(), Rules::default().pads().to_vec());
    places.swap(13, 14);
    places.swap(19, 20);
    let order: Option<Vec<_>> =
        places.iter().map(|place| pads.iter().position(|pad| pad.position() == place.position())).collect();
    order.filter(|order| order.len() == pads.len()).unwrap_or_else(|| (0..pads.len()).collect())
}

impl Episode {
    /// The team that scored in the last step, or whose goal the ball still counts as.
    pub(crate) fn scoring_team(&self, game: &Game) -> Option<Team> {
        let attacker = if self.world.ball().position().y.is_positive() { Team::Blue } else { Team::Orange };
        self.past.goal.or(game.is_ball_in_goal(&self.world).then_some(attacker))
    }

    /// In seconds.
    pub(crate) fn pad_timers(&self, pad_order: &[usize]) -> Vec<f32> {
        let cooldowns = Vec::from_iter(self.world.pad_cooldowns());
        pad_order.iter().map(|&pad| seconds(cooldowns[pad]) as f32).collect()
    }

    pub(crate) fn state(&self, game: &Game, pad_order: &[usize]) -> State {
        let (goal_scored, boost_pad_timers) = (self.scoring_team(game).is_some(), self.pad_timers(pad_order));
        State {
            summary: Summary { tick_count: self.past.tick_count, goal_scored, boost_pad_timers },
            ball: self.ball(game),
            cars: (0..self.world.cars().len()).map(|slot| self.car(game, slot)).collect(),
            heatseeker: (game.rules().mode() == Mode::Heatseeker).then(|| self.heatseeker()),
            dropshot: self.world.tiles().map(|floor| Box::new(self.dropshot(floor))),
        }
    }

    /// Sets what differs between `old`, which is its state, and `new`. Floats hold less than a world does, so the rest
    /// is left alone. After a refusal it is of no more use.
    pub(crate) fn change(
        &mut self,
        game: &Game,
        pad_order: &[usize],
        old: &State,
        new: &State,
        mender: &mut Mender,
    ) -> Result<(), Refusal> {
        self.past.tick_count = new.summary.tick_count;
        self.set_pads(game, pad_order, &new.summary.boost_pad_timers, mender).map_err(Refusal::Pads)?;
        self.change_ball(game, old, new, mender).map_err(Refusal::Ball)?;
        let changed = || old.cars.iter().zip(&new.cars).enumerate().filter(|(_, (old, new))| old != new);
        for (slot, (old, new)) in changed() {
            if new.is_placed_anew(old) {
                self.place_car(game, slot, new, mender).map_err(|cause| Refusal::Car(slot, cause))?;
            }
        }
        // Placing a car clears the others' bump cooldowns against it, so the timers come after all of that.
        changed().try_for_each(|(slot, (old, new))| {
            let kept = Some(old).filter(|old| !new.is_placed_anew(old));
            self.change_car(game, slot, kept, new, mender).map_err(|cause| Refusal::Car(slot, cause))
        })
    }

    fn set_pads(&mut self, game: &Game, order: &[usize], timers: &[f32], mender: &Mender) -> PyResult<()> {
        order.iter().zip(timers).try_for_each(|(&pad, &timer)| {
            let ticks = mender.ticks("boost_pad_timers", timer.into())?.try_into().unwrap_or(u16::MAX);
            game.set_pad_cooldown(&mut self.world, pad, ticks).map_err(invalid)
        })
    }

    fn change_ball(&mut self, game: &Game, old: &State, new: &State, mender: &mut Mender) -> PyResult<()> {
        if new.ball.pose() != old.ball.pose() {
            self.place_ball(game, &new.ball, mender)?;
            self.past.goal = None;
        } else if new.ball != old.ball {
            let mut ball = self.world.full_ball_state();
            new.ball.change_motion(&old.ball, &mut ball.velocity, &mut ball.spin)?;
            game.set_full_ball(&mut self.world, ball).map_err(invalid)?;
        }
        new.heatseeker.iter().try_for_each(|heatseeker| self.set_heatseeker(game, heatseeker))?;
        new.dropshot.iter().try_for_each(|dropshot| self.set_dropshot(game, dropshot))
    }
}
