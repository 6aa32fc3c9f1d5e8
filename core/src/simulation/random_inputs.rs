//! Seeded play for any game, the same on every machine.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bot::BotMemory;
use super::{MAX_INPUT_BYTES, MAX_PLAYERS, Simulation};
use crate::fields::random_end;
use crate::math::Random;

/// Random inputs reach every button, and the bot reaches what takes skill, such as a goal.
pub(super) struct RandomInputs<Input> {
    random: Random,
    inputs: [Input; MAX_PLAYERS],
    /// For each slot that the bot drives just now.
    bots: [Option<BotMemory>; MAX_PLAYERS],
}

impl<Input: Copy + Default + Serialize + DeserializeOwned> RandomInputs<Input> {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), inputs: [Input::default(); _], bots: Default::default() }
    }

    pub(super) fn next<S: Simulation<Input = Input>>(&mut self, game: &S, state: &S::State) -> [Input; MAX_PLAYERS] {
        for (slot, (input, bot)) in self.inputs.iter_mut().zip(&mut self.bots).enumerate().take(game.players(state)) {
            // The driver changes about every two seconds.
            if self.random.below(2 * S::TICK_RATE) == 0 {
                *bot = bot.is_none().then(BotMemory::default);
            }
            *input = match bot {
                Some(memory) => game.bot_input(state, slot, memory),
                None if self.random.below(16) == 0 => random_end(&mut self.random).unwrap_or(*input),
                None => mutated(*input, &mut self.random).unwrap_or(*input),
            };
        }
        self.inputs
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
