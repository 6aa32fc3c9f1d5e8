//! A match between bots, as a workload to measure.

use lockball::{Bot, Events, Game, Input, MAX_CARS, Roster, World};

/// A world with a bot in every car.
#[derive(Clone)]
pub struct BotMatch {
    /// The present state.
    pub world: World,
    bots: [Bot; MAX_CARS],
}

impl BotMatch {
    /// At the first kickoff.
    pub fn new(game: &Game<'_>, team_size: usize, seed: u64) -> Self {
        let world = game.kickoff(Roster::teams_of(team_size), seed);
        Self { world, bots: std::array::from_fn(|slot| Bot::new(slot, seed)) }
    }

    /// What the bots want to do next.
    pub fn inputs(&mut self, game: &Game<'_>) -> [Input; MAX_CARS] {
        self.bots.each_mut().map(|bot| bot.play(game, &self.world))
    }

    /// Plays one tick.
    pub fn step(&mut self, game: &Game<'_>) -> Events {
        let inputs = self.inputs(game);
        game.step(&mut self.world, &inputs)
    }
}
