//! Plays one-minute sessions over bad links, then again with machines frozen, restarted and split. It stops at the first
//! failure.

use clap::Parser;
use lockball::net::Stats;
use lockball_tests::network::Mode;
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
    let (mut all, mut upset, mut upheavals) = (Vec::new(), Vec::new(), [0, 0]);
    for seed in (first_seed..).take(matches as usize) {
        let trial = Trial::new(seed);
        println!("{trial:?}");
        all.extend(trial.run(game, 60));
        // Every seed upsets peers, and one with a server upsets its clients too.
        let modes = [Some(Mode::PEERS[seed as usize % 2]), Some(trial.mode).filter(|mode| Mode::SERVED.contains(mode))];
        for (count, mode) in upheavals.iter_mut().zip(modes).filter_map(|(count, mode)| Some((count, mode?))) {
            upset.extend(trial.run_upheaval(mode, game, 60));
            *count += 1;
        }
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
    let ([peers, served], common) = (upheavals, upset.iter().filter(|(_, is_common)| *is_common).count());
    println!(
        "{peers} sessions of peers and {served} with a server were upset: {common} machines ended on the common hash, \
         and the other {} said that they did not",
        upset.len() - common
    );
}
