//! Valid and violent play, made from any bytes.

use super::checkpoints::{fold, step_hash};
use super::dice::Dice;
use super::players::{Players, seat};
use super::{odd_rules, small_arena};
use crate::MAX_CARS;
use crate::arena::Arena;
use crate::event::Events;
use crate::game::Game;
use crate::math::{Scalar, Vec3};
use crate::rules::RuleError;
use crate::world::World;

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
    players: Players<'a>,
}

impl<'a> RandomPlay<'a> {
    /// Bytes of a case past this many are ignored.
    #[doc(hidden)]
    pub const MAX_CASE_BYTES: usize = 4096;

    /// Any number of cars, on the built-in arena or on a small mesh.
    pub fn new(case: &'a [u8]) -> Self {
        let mut dice = Self::dice(case);
        let (arena, cars) = arena_and_cars(&mut dice);
        let game = odd_rules::game(&mut dice, arena);
        debug_assert_eq!(game.as_ref().err(), None, "the rules fit both arenas");
        Self::seat(dice, game.unwrap_or_else(|_| Game::standard()), cars)
    }

    /// Four against four, in an arena of about the standard size. One that the cars cannot start in is refused.
    #[doc(hidden)]
    pub fn in_arena(case: &'a [u8], arena: Arena<'a>) -> Result<Self, RuleError> {
        let mut dice = Self::dice(case);
        odd_rules::game(&mut dice, arena).map(|game| Self::seat(dice, game, MAX_CARS))
    }

    /// Carries on from a world, so that the case decides only the play.
    #[doc(hidden)]
    pub fn resume(case: &'a [u8], game: Game<'a>, world: World) -> Self {
        Self { game, world, players: Players::new(Self::dice(case)) }
    }

    /// The rules and arena.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The world after the last step.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The body whose centre has the least [`Arena::clearance`]: its slot if it is a car, its position, and that
    /// clearance. A ball that has fallen through the tiles belongs where it is, and counts as on the surface.
    #[doc(hidden)]
    pub fn deepest_body(&self) -> (Option<usize>, Vec3, Scalar) {
        let measured = |slot, point| (slot, point, self.game.arena().clearance(point));
        let ball = self.world.ball().position();
        let ball =
            if self.game.is_under_tiles(ball.proved()) { (None, ball, Scalar::ZERO) } else { measured(None, ball) };
        let cars = self.world.cars().iter().enumerate().map(|(slot, car)| measured(Some(slot), car.position()));
        cars.fold(ball, |deepest, car| core::cmp::min_by_key(deepest, car, |body| body.2))
    }

    /// Plays one tick. It hurries through most of a countdown, and follows a match that has ended with another.
    pub fn step(&mut self) -> Events {
        self.players.step(&self.game, &mut self.world)
    }

    /// Plays some ticks, and returns a hash of the game, of every world on the way and of every event.
    #[doc(hidden)]
    pub fn run(&mut self, ticks: u32) -> u64 {
        let start = fold(self.game.fingerprint(), self.world.hash().to_le_bytes());
        (0..ticks).fold(start, |digest, _| {
            let events = self.step();
            fold(digest, step_hash(&self.world, &events).to_le_bytes())
        })
    }

    fn dice(case: &'a [u8]) -> Dice<'a> {
        Dice::new(&case[..case.len().min(Self::MAX_CASE_BYTES)])
    }

    fn seat(mut dice: Dice<'a>, game: Game<'a>, cars: usize) -> Self {
        let world = seat(&mut dice, &game, cars);
        Self { game, world, players: Players::new(dice) }
    }
}

pub(super) fn arena_and_cars(dice: &mut Dice<'_>) -> (Arena<'static>, usize) {
    let arena = dice.one_in(2).then(small_arena).flatten().unwrap_or(Arena::built_in());
    (arena, dice.below(MAX_CARS as u32 + 1) as usize)
}
