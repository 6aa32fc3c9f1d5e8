//! A player that reads a world and answers with an input.
//!
//! `observation` turns the world so that the bot always attacks +y. `tactics` picks a role and a place to be, helped by
//! `forecast` and `shot`. `driving` and `jump` work the controls, and `avoidance` overrules them short of an own goal.
//!
//! Distances, speeds and gains that have no name here were tuned in play between bots. Nothing else depends on them.

mod avoidance;
mod driving;
mod forecast;
mod jump;
mod observation;
mod plan;
mod shot;
mod tactics;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::input::Input;
use crate::math::proved::{Random, Scalar};
use crate::simulation::BotMemory;
use crate::world::{Phase, World};
use jump::JumpSequence;
use observation::Observation;

/// A decision is held this long. Thirty a second is quicker than a person, and keeps a bot cheaper than its car.
const DECISION_TICKS: u8 = 4;

/// Bots take turns, so that no tick pays for them all.
fn first_decision(slot: usize) -> u8 {
    slot as u8 / 2 % DECISION_TICKS
}

/// A computer player. The same slot, seed and worlds give the same inputs on every machine.
///
/// It knows each mode's built-in arena, and the standard cars. Under other rules or in another arena it still plays, only less well.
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
    jump: Option<JumpSequence>,
    stuck_decisions: u8,
}

/// A bot as a session keeps it. `Bot` itself has no serde, so that its fields are no stored format.
#[derive(Serialize, Deserialize)]
struct Saved(#[serde(with = "SavedFields")] Bot);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Bot")]
struct SavedFields {
    /// First, so that it can be read alone.
    held: Input,
    slot: usize,
    random: Random,
    #[serde(skip)]
    ticks_to_decision: u8,
    aim_error: Scalar,
    jump: Option<JumpSequence>,
    stuck_decisions: u8,
}

impl Bot {
    /// Raise it in a release in which the bot plays differently. Peers that share a bot compare it.
    pub(crate) const REVISION: u64 = 3;

    /// A bot for the car in `slot`. The bots of a match can share a seed and will still differ.
    pub fn new(slot: usize, seed: u64) -> Self {
        Self {
            slot,
            random: Random::new(seed ^ (slot as u64).rotate_right(8)),
            held: Input::NEUTRAL,
            ticks_to_decision: first_decision(slot),
            aim_error: Scalar::ZERO,
            jump: None,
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

    /// Plays as the bot that `memory` holds, or as a new one that is seeded by the world.
    pub(crate) fn play_from(memory: &mut BotMemory, game: &Game<'_>, world: &World, slot: usize) -> Input {
        // The world's tick says when to decide, which saves reading and writing all of the memory in between.
        if world.tick() % u32::from(DECISION_TICKS) != u32::from(first_decision(slot)) {
            return memory.load().unwrap_or(Input::NEUTRAL);
        }
        let mut saved = memory.load().unwrap_or_else(|| Saved(Self::new(slot, world.hash())));
        saved.0.held = saved.0.decide(game, world);
        let fits = memory.store(&saved);
        debug_assert!(fits, "the bot has outgrown its memory");
        saved.0.held
    }

    fn decide(&mut self, game: &Game<'_>, world: &World) -> Input {
        let is_live = matches!(world.phase(), Phase::Playing | Phase::FreePlay);
        let Some(seen) = Observation::new(game, world, self.slot).filter(|_| is_live) else {
            self.jump = None;
            self.draw_aim_error();
            return Input::NEUTRAL;
        };
        if let Some(input) = self.jump.as_mut().and_then(|jump| jump.advance(&seen)) {
            return input;
        }
        let plan = tactics::plan(&seen, self.aim_error);
        let driven = driving::follow(&seen, &plan);
        if let Some(swerve) = avoidance::swerve(&seen, driven) {
            self.jump = None;
            return swerve;
        }
        self.jump = if self.is_stuck(&seen, plan.speed) {
            Some(JumpSequence::hop())
        } else {
            JumpSequence::consider(&seen, &plan)
        };
        if let Some(input) = self.jump.as_mut().and_then(|jump| jump.advance(&seen)) {
            self.draw_aim_error();
            return input;
        }
        driven
    }

    fn draw_aim_error(&mut self) {
        const GREATEST_UU: i16 = 20;
        self.aim_error = Scalar::from_int(self.random.below(2 * GREATEST_UU as u32 + 1) as i16 - GREATEST_UU);
    }

    /// Whether the car has wanted to move for two thirds of a second, and has not: it is on its roof or wedged.
    fn is_stuck(&mut self, seen: &Observation<'_>, wanted_speed: Scalar) -> bool {
        const STUCK_DECISIONS: u8 = 20;
        let crawl = Scalar::from_int(120);
        let is_held_up =
            !seen.me.velocity.longer_than(crawl) && (wanted_speed > crawl + crawl || !seen.car.is_grounded());
        self.stuck_decisions = if is_held_up { self.stuck_decisions % STUCK_DECISIONS + 1 } else { 0 };
        self.stuck_decisions == STUCK_DECISIONS
    }
}
