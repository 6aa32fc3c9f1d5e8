//! Seeded play for any game, the same on every machine.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bot::BotMemory;
use super::{DEFAULT_PLAYERS, MAX_INPUT_BYTES, Simulation};
use crate::few::{CAN_GROW, Few};
use crate::fields::{random_end, vary};
use crate::math::Random;

/// One item for each slot of a match.
pub(super) type Slots<T> = Few<T, DEFAULT_PLAYERS>;

/// How many slots the match has, or as many as there is room for.
pub(super) fn slot_count<S: Simulation>(game: &S, state: &S::State) -> usize {
    if CAN_GROW { game.players(state) } else { game.players(state).min(DEFAULT_PLAYERS) }
}

/// Random inputs reach every button, and the bot reaches what takes skill, such as a goal.
pub struct RandomInputs {
    random: Random,
    /// About how long a slot keeps its driver.
    turn_seconds: u32,
    drivers: Slots<Driver>,
}

/// A pace is about how many ticks an input is held.
enum Driver {
    Bot(BotMemory),
    /// Changes one control, and holds the others.
    Masher {
        pace: u32,
    },
    /// Presses one control at a time, as a combination or a menu needs.
    Tapper {
        pace: u32,
    },
    Idle,
}

impl RandomInputs {
    /// Every slot mashes at first, so that even a short test presses all its buttons, and then plays in another way about
    /// every second.
    pub(super) fn new(seed: u64, slots: usize) -> Self {
        Self { drivers: (0..slots).map(|_| Driver::Masher { pace: 1 }).collect(), ..Self::in_any_way(seed, 1) }
    }

    /// Each slot plays in any way from the start, and in another about every `turn_seconds`.
    pub fn in_any_way(seed: u64, turn_seconds: u32) -> Self {
        Self { random: Random::new(seed), turn_seconds, drivers: Slots::new() }
    }

    /// Turns the last tick's inputs into the next one's.
    pub fn advance<S: Simulation>(&mut self, game: &S, state: &S::State, inputs: &mut [S::Input]) {
        let (random, known) = (&mut self.random, self.drivers.len());
        self.drivers.extend((known..slot_count(game, state)).map(|_| Driver::Idle));
        for (slot, (input, driver)) in inputs.iter_mut().zip(&mut self.drivers).enumerate() {
            let is_new = slot >= known || random.below(self.turn_seconds.saturating_mul(game.tick_rate())) == 0;
            if is_new {
                *driver = Driver::random(random);
            }
            *input = match *driver {
                Driver::Bot(ref mut memory) => game.bot_input(state, slot, memory),
                Driver::Masher { pace } | Driver::Tapper { pace } if !is_new && random.below(pace) > 0 => *input,
                Driver::Masher { .. } if random.below(16) == 0 => random_end(random).unwrap_or(*input),
                Driver::Masher { .. } => varied(*input, random),
                Driver::Tapper { .. } => tapped(*input, random),
                Driver::Idle => S::Input::default(),
            };
        }
    }
}

impl Driver {
    fn random(random: &mut Random) -> Self {
        let pace = [1, 1, 1, 1, 2, 8, 64, u32::MAX][random.below(8) as usize];
        match random.below(8) {
            0..2 => Self::Bot(BotMemory::default()),
            2..5 => Self::Masher { pace },
            5..7 => Self::Tapper { pace },
            _ => Self::Idle,
        }
    }
}

/// What follows `held` for a player who presses one control at a time.
pub fn tapped<Input: Default + PartialEq + Serialize + DeserializeOwned>(held: Input, random: &mut Random) -> Input {
    let neutral = Input::default();
    if held == neutral || random.below(2) == 0 { varied(neutral, random) } else { neutral }
}

/// The input with one of its parts changed, or the same input if its type refuses the change.
pub fn varied<Input: Serialize + DeserializeOwned>(input: Input, random: &mut Random) -> Input {
    let [old, new] = &mut [[0; MAX_INPUT_BYTES]; 2];
    let bytes = postcard::to_slice(&input, old).ok().and_then(|old| vary::<Input>(old, random, new));
    bytes.and_then(|bytes| postcard::from_bytes(bytes).ok()).unwrap_or(input)
}
