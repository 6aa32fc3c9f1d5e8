//! The native half of bench/tick.ts, which describes the method. For each line that it reads, it plays the match again
//! and prints the time of a tick in ns and the last hash.

use std::hint::black_box;
use std::io;
use std::time::Instant;

use lockball_core::{Bot, Game, Input, Phase, Roster};

const SEED: u64 = 1;

fn main() {
    let game = Game::standard();
    let start = game.kickoff(Roster::teams_of(3), SEED);
    let mut bots: [Bot; 6] = std::array::from_fn(|slot| Bot::new(slot, SEED));
    let (mut world, mut script) = (start.clone(), Vec::<[Input; 6]>::new());
    while world.phase() != Phase::Ended {
        let inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
        game.step(&mut world, &inputs);
        script.push(inputs);
    }
    for _ in io::stdin().lines() {
        let (mut world, began) = (start.clone(), Instant::now());
        for inputs in &script {
            black_box(game.step(&mut world, inputs));
        }
        println!("{} {:016x}", began.elapsed().as_nanos() / script.len() as u128, world.hash());
    }
}
