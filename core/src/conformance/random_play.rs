//! Valid and violent play, made from any bytes.

use super::checkpoints::{fold, step_hash};
use super::dice::Dice;
use super::driver::Driver;
use super::{odd_rules, scenes, small_arena};
use crate::MAX_CARS;
use crate::arena::Arena;
use crate::event::Events;
use crate::game::Game;
use crate::input::Input;
use crate::math::Scalar;
use crate::roster::{Roster, Seat, Team};
use crate::rules::{PresetId, RuleError};
use crate::world::{Phase, World};

/// Turns any bytes, the *case*, into rules, an arena, cars and endless play, the same on every machine.
///
/// Rules and presets are drawn mostly from the ends of their ranges. The players mash the controls, ram or play as bots,
/// and every so often bodies are thrown into a corner or a pile. The first eight bytes of a case are a seed, and each
/// later byte changes one choice, which suits a fuzzer. What a case plays may change with any release.
///
/// ```
/// use lockball_core::conformance::RandomPlay;
///
/// let digest = RandomPlay::new(b"any bytes").run(600);
/// assert_eq!(RandomPlay::new(b"any bytes").run(600), digest);
/// ```
#[derive(Clone)]
pub struct RandomPlay<'a> {
    game: Game<'a>,
    world: World,
    dice: Dice<'a>,
    drivers: [Driver; MAX_CARS],
    /// The most ticks between staged scenes. Some faults need a long undisturbed push.
    scene_interval: u32,
    ticks_to_scene: u32,
}

impl<'a> RandomPlay<'a> {
    /// Bytes of a case past this many are ignored.
    pub const MAX_CASE_BYTES: usize = 4096;

    /// Any number of cars, on the built-in arena or on a small mesh.
    pub fn new(case: &'a [u8]) -> Self {
        let mut dice = Self::dice(case);
        let arena = dice.one_in(2).then(small_arena).flatten().unwrap_or(Arena::built_in());
        let cars = dice.below(MAX_CARS as u32 + 1) as usize;
        let game = Game::new(odd_rules::rules(&mut dice), arena);
        debug_assert!(game.is_ok(), "the rules fit both arenas");
        Self::seat(dice, game.unwrap_or_else(|_| Game::standard()), cars)
    }

    /// Four against four, in an arena of about the standard size. One that the cars cannot start in is refused.
    pub fn in_arena(case: &'a [u8], arena: Arena<'a>) -> Result<Self, RuleError> {
        let mut dice = Self::dice(case);
        Game::new(odd_rules::rules(&mut dice), arena).map(|game| Self::seat(dice, game, MAX_CARS))
    }

    /// Carries on from a world, so that the case decides only the play.
    pub fn resume(case: &'a [u8], game: Game<'a>, world: World) -> Self {
        Self::start(Self::dice(case), game, world)
    }

    /// The rules and arena.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The world after the last step.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The least [`Arena::clearance`] of the ball's centre and the cars'.
    pub fn clearance(&self) -> Scalar {
        let clearance = |point| self.game.arena().clearance(point);
        let cars = self.world.cars().iter().map(|car| clearance(car.position()));
        cars.fold(clearance(self.world.ball().position()), Scalar::min)
    }

    /// Plays one tick. It hurries through most of a countdown, and follows a match that has ended with another.
    pub fn step(&mut self) -> Events {
        let Self { game, world, dice, .. } = self;
        if world.phase() == Phase::Ended && dice.one_in(8) {
            *world = game.kickoff(world.roster(), dice.below(u32::MAX).into());
        }
        while world.phase() == Phase::Countdown && world.pause_ticks() > 4 {
            game.step(world, &[]);
        }
        if self.ticks_to_scene == 0 {
            scenes::set_up(dice, game, world);
            self.ticks_to_scene = 1 + dice.below(self.scene_interval);
        }
        self.ticks_to_scene -= 1;
        let mut inputs = [Input::NEUTRAL; MAX_CARS];
        for (input, driver) in inputs.iter_mut().zip(&mut self.drivers).take(world.cars().len()) {
            *input = driver.play(dice, world);
        }
        game.step(world, &inputs)
    }

    /// Plays some ticks, and returns a hash of the game, of every world on the way and of every event.
    pub fn run(&mut self, ticks: u32) -> u64 {
        let start = fold(self.game.fingerprint(), self.world.hash().to_le_bytes());
        (0..ticks).fold(start, |digest, _| {
            let events = self.step();
            fold(digest, step_hash(&self.world, &events).to_le_bytes())
        })
    }

    pub(super) fn with_scene_interval(self, scene_interval: u32) -> Self {
        Self { scene_interval, ..self }
    }

    fn dice(case: &'a [u8]) -> Dice<'a> {
        Dice::new(&case[..case.len().min(Self::MAX_CASE_BYTES)])
    }

    fn seat(mut dice: Dice<'a>, game: Game<'a>, cars: usize) -> Self {
        let mut roster = Roster::new();
        for team in [Team::Blue, Team::Orange].into_iter().cycle().take(cars) {
            let team = if cars < MAX_CARS && dice.one_in(4) { team.opponent() } else { team };
            let preset = PresetId::new(dice.below(game.rules().presets().len() as u32) as u8);
            let _ = roster.push(Seat { team, preset });
        }
        let world =
            if dice.one_in(3) { game.kickoff(roster, dice.below(u32::MAX).into()) } else { game.free_play(roster) };
        Self::start(dice, game, world)
    }

    fn start(mut dice: Dice<'a>, game: Game<'a>, world: World) -> Self {
        let scene_interval = dice.pick(&[20, 120, 120, 600, 6000]);
        let ticks_to_scene = dice.below(20);
        Self { game, world, dice, drivers: core::array::from_fn(Driver::new), scene_interval, ticks_to_scene }
    }
}
