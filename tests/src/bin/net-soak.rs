//! Plays one-minute matches over bad links, and stops at the first failure.

use clap::Parser;
use lockball::net::Stats;
use lockball_tests::network::soak::{Sport, Trial};

#[derive(Parser)]
struct Args {
    #[arg(default_value_t = 300)]
    matches: u64,
    #[arg(default_value_t = 0)]
    first_seed: u64,
    #[arg(long, value_enum, default_value_t = Sport::CarSoccer)]
    game: Sport,
}

fn main() {
    let Args { matches, first_seed, game } = Args::parse();
    let mut all = Vec::new();
    for seed in (first_seed..).take(matches as usize) {
        let trial = Trial::new(seed);
        println!("{trial:?}");
        all.extend(trial.run(game, 60));
    }
    let total = |figure: fn(&Stats) -> u64| all.iter().map(figure).sum::<u64>();
    println!(
        "{matches} matches on {} machines ended alike: {} ticks agreed, {} rollbacks, {} datagrams lost, {} desyncs",
        all.len(),
        total(|stats| stats.agreed_ticks),
        total(|stats| stats.rollbacks),
        total(|stats| stats.messages_lost),
        total(|stats| stats.desyncs),
    );
}
