//! Usage: `net-soak [MATCHES [FIRST-SEED]]`. Plays one-minute matches over bad links, and stops at the first failure.

use std::num::ParseIntError;

use lockball::net::Stats;
use lockball_tests::network::soak::Trial;

fn main() -> Result<(), ParseIntError> {
    let argument = |position, default| std::env::args().nth(position).map_or(Ok(default), |text| text.parse::<u64>());
    let (matches, first_seed) = (argument(1, 300)?, argument(2, 0)?);
    let mut all = Vec::new();
    for seed in (first_seed..).take(matches as usize) {
        let trial = Trial::new(seed);
        println!("{trial:?}");
        all.extend(trial.run(60));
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
    Ok(())
}
