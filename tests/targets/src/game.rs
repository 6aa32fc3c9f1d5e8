//! The probe's job under tests/targets/differ-game: random play of the crate `game`, through the sync test.
//!
//! It reads a line of four numbers: the first seed, how many seeds, how many ticks of each, and whether to list fields.
//! It prints a line for each tick with its hash or, if asked, a line for each field of each seed's last state.

use game::lockball_core::simulation::{Simulation, SyncTest, for_each_field};

use crate::start;

/// The largest snapshot that a game may have here, in bytes.
const SNAPSHOT_BYTES: usize = 1 << 16;

pub(crate) fn run() -> bool {
    let [first_seed, seeds, ticks, lists_fields] = [(); 4].map(|()| read_number());
    (0..seeds).all(|index| play(first_seed.wrapping_add(index), ticks, lists_fields != 0))
}

fn play(seed: u64, ticks: u64, lists_fields: bool) -> bool {
    let (simulation, state) = game::start(seed);
    let buffer = &mut [0; SNAPSHOT_BYTES];
    let mut test = SyncTest::new(&simulation, state, seed, buffer);
    for tick in 0..=ticks {
        if let Err(error) = test.run((tick > 0).into()) {
            say!("{seed} {tick} fails the sync test: {error}");
            return false;
        } else if !lists_fields {
            say!("{seed} {tick} {:016x}", simulation.hash(test.state()) ^ simulation.fingerprint());
        }
    }
    if lists_fields {
        for_each_field(test.state(), |field| say!("{} = {}", field.name(), field.value()));
    }
    true
}

fn read_number() -> u64 {
    let (mut number, mut byte) = (0_u64, [0]);
    while start::read(&mut byte) == 1 && byte[0].is_ascii_digit() {
        number = number.wrapping_mul(10).wrapping_add((byte[0] - b'0').into());
    }
    number
}
