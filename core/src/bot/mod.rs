//! A player that reads a world and answers with an input.
//!
//! `senses` turns the world so that the bot always attacks +y. `tactics` picks a role and a place to be, helped by
//! `forecast` and `shot`. `driving` and `leap` work the controls.

mod driving;
mod forecast;
mod leap;
mod senses;
mod shot;
mod tactics;
#[cfg(test)]
mod tests;

use crate::math::{Random, Scalar};
use crate::{Game, Input, Phase, World};
use leap::Leap;
use senses::Senses;

/// A decision is held this long. Thirty a second is quicker than a person, and keeps a bot cheaper than its car.
const DECISION_TICKS: u8 = 4;

/// A computer player. The same slot, seed and worlds give the same inputs on every machine.
///
/// It knows the standard field and cars. Under other rules or in another arena it still plays, only less well.
///
/// ```
/// use lockball_core::{Bot, Game, Roster};
///
/// let game = Game::standard();
/// let mut world = game.kickoff(Roster::teams_of(1), 7);
/// let mut bots = [Bot::new(0, 7), Bot::new(1, 7)];
/// for _ in 0..600 {
///     let inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
///     game.step(&mut world, &inputs);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    slot: usize,
    random: Random,
    held: Input,
    ticks_to_decision: u8,
    /// How far off the ball's middle it aims, in uu. Without this, every kickoff would go the same way.
    aim_error: Scalar,
    leap: Option<Leap>,
    stuck_decisions: u8,
}

impl Bot {
    /// A bot for the car in `slot`. The bots of a match can share a seed and will still differ.
    pub fn new(slot: usize, seed: u64) -> Self {
        Self {
            slot,
            random: Random::new(seed ^ (slot as u64).rotate_right(8)),
            held: Input::NEUTRAL,
            // Bots take turns, so that no tick pays for them all.
            ticks_to_decision: slot as u8 / 2 % DECISION_TICKS,
            aim_error: Scalar::ZERO,
            leap: None,
            stuck_decisions: 0,
        }
    }

    /// The input for the next step. Call it once a tick. It is neutral if the world has no car in this slot.
    pub fn play(&mut self, game: &Game<'_>, world: &World) -> Input {
        if self.ticks_to_decision == 0 {
            self.ticks_to_decision = DECISION_TICKS;
            self.held = self.decide(game, world);
        }
        self.ticks_to_decision -= 1;
        self.held
    }

    fn decide(&mut self, game: &Game<'_>, world: &World) -> Input {
        let is_live = matches!(world.phase(), Phase::Playing | Phase::FreePlay);
        let Some(senses) = Senses::new(game.rules(), world, self.slot).filter(|_| is_live) else {
            self.leap = None;
            self.draw_aim_error();
            return Input::NEUTRAL;
        };
        if let Some(input) = self.leap.as_mut().and_then(|leap| leap.advance(&senses)) {
            return input;
        }
        let plan = tactics::plan(&senses, self.aim_error);
        self.leap = if self.is_stuck(&senses, plan.speed) { Some(Leap::hop()) } else { Leap::consider(&senses, &plan) };
        if let Some(input) = self.leap.as_mut().and_then(|leap| leap.advance(&senses)) {
            self.draw_aim_error();
            return input;
        }
        driving::follow(&senses, &plan)
    }

    fn draw_aim_error(&mut self) {
        const GREATEST_UU: i16 = 20;
        self.aim_error = Scalar::from_int(self.random.below(2 * GREATEST_UU as u32 + 1) as i16 - GREATEST_UU);
    }

    /// Whether the car has wanted to move for two thirds of a second, and has not: it is on its roof or wedged.
    fn is_stuck(&mut self, senses: &Senses<'_>, wanted_speed: Scalar) -> bool {
        const PATIENCE: u8 = 20;
        let crawl = Scalar::from_int(120);
        let is_held_up =
            !senses.me.velocity.longer_than(crawl) && (wanted_speed > crawl + crawl || !senses.car.is_grounded());
        self.stuck_decisions = if is_held_up { self.stuck_decisions % PATIENCE + 1 } else { 0 };
        self.stuck_decisions == PATIENCE
    }
}
