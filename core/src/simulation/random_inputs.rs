//! Seeded play for any game, the same on every machine.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bot::BotMemory;
use super::{DEFAULT_PLAYERS, MAX_INPUT_BYTES, Simulation};
use crate::few::{CAN_GROW, Few};
use crate::fields::random_end;
use crate::math::Random;

/// One item for each slot of a match.
pub(super) type Slots<T> = Few<T, DEFAULT_PLAYERS>;

/// How many slots the match has, or as many as there is room for.
pub(super) fn slot_count<S: Simulation>(game: &S, state: &S::State) -> usize {
    if CAN_GROW { game.players(state) } else { game.players(state).min(DEFAULT_PLAYERS) }
}

/// Random inputs reach every button, and the bot reaches what takes skill, such as a goal.
pub(super) struct RandomInputs<Input> {
    random: Random,
    /// Each slot's last input, and its bot's memory if the bot drives it just now.
    slots: Slots<(Input, Option<BotMemory>)>,
}

impl<Input: Copy + Default + Serialize + DeserializeOwned> RandomInputs<Input> {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), slots: Slots::new() }
    }

    pub(super) fn next<S: Simulation<Input = Input>>(&mut self, game: &S, state: &S::State) -> Slots<Input> {
        self.slots.extend((self.slots.len()..slot_count(game, state)).map(|_| Default::default()));
        for (slot, (input, bot)) in self.slots.iter_mut().enumerate() {
            // The driver changes about every two seconds.
            if self.random.below(2 * game.tick_rate()) == 0 {
                *bot = bot.is_none().then(BotMemory::default);
            }
            *input = match bot {
                Some(memory) => game.bot_input(state, slot, memory),
                None if self.random.below(16) == 0 => random_end(&mut self.random).unwrap_or(*input),
                None => mutated(*input, &mut self.random).unwrap_or(*input),
            };
        }
        self.slots.iter().map(|slot| slot.0).collect()
    }
}

/// Changes one byte of the input's encoding, which leaves most of it held.
fn mutated<Input: Serialize + DeserializeOwned>(input: Input, random: &mut Random) -> Option<Input> {
    let mut bytes = [0; MAX_INPUT_BYTES];
    let length = postcard::to_slice(&input, &mut bytes).ok()?.len();
    // Only small values decode as a flag or a variant.
    let bound = [2, 8, 256][random.below(3) as usize];
    *bytes.get_mut(random.below(length as u32) as usize)? = random.below(bound) as u8;
    postcard::from_bytes(&bytes).ok()
}
