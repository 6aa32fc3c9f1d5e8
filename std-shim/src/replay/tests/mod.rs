mod damage;
mod desync;
mod large;
mod modes;
mod own_game;
mod poses;
mod recording;
mod shapes;
mod witness;

use std::io::Cursor;

use lockball_core::math::Random;
use lockball_core::{Arena, Game, Input, Roster, Rules, World};

use super::*;

type Opened = Replay<Cursor<Vec<u8>>>;

/// A machine that plays seeded inputs and records them.
struct Machine {
    game: Game<'static>,
    world: World,
    recorder: Recorder<Vec<u8>>,
}

impl Machine {
    fn new() -> Self {
        Self::with_rule("gravity", &Rules::default().get("gravity").unwrap().to_string())
    }

    fn with_rule(name: &str, value: &str) -> Self {
        let mut rules = Rules::default();
        rules.set(name, value).unwrap();
        let game = Game::new(rules, Arena::built_in()).unwrap();
        Self::starting_at(game.free_play(Roster::teams_of(1)), game)
    }

    fn starting_at(world: World, game: Game<'static>) -> Self {
        Self { recorder: Recorder::new(Vec::new(), &game, &world, &Labels::new()).unwrap(), game, world }
    }

    /// They depend on the tick alone, so every machine has the same.
    fn inputs(&self) -> Vec<Input> {
        let mut random = Random::new(u64::from(self.world.tick() / 20));
        let mut input = |_| {
            let [steer, pitch, buttons, ..] = random.next_u32().to_le_bytes();
            Input::from_bytes([127, steer, pitch, steer, 0, buttons & 3]).unwrap()
        };
        self.world.cars().iter().map(&mut input).collect()
    }

    fn step(&mut self, inputs: &[Input]) {
        let events = self.game.step(&mut self.world, inputs);
        self.recorder.record(inputs, &self.world, &events).unwrap();
    }

    fn play(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| self.step(&self.inputs()));
        self
    }

    fn bytes(self) -> Vec<u8> {
        self.recorder.finish().unwrap()
    }

    fn open(self) -> Opened {
        open(&self.bytes()).unwrap()
    }
}

fn open(bytes: &[u8]) -> Result<Opened, ReplayError> {
    Replay::new(Cursor::new(bytes.to_vec()))
}

fn verify(replay: &mut Opened) -> Verification {
    replay.verify(Arena::built_in()).unwrap()
}
