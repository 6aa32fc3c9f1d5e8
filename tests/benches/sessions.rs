//! What a machine spends on a 3v3 at a round trip of 200 ms: `cargo bench -p lockball-tests --bench sessions`.
//!
//! A frame's time is all that the session does in it: decoding, stepping, hashing and encoding. The players are bots,
//! whose thinking is left out, and so are sockets and encryption.

use std::time::{Duration, Instant};

use lockball::net::{FULL_HISTORY, Notice, Throttle};
use lockball::simulation::{BotMemory, Simulation};
use lockball_tests::network::{Fixture, Mode, link};

const FRAME_RATE: u32 = 60;
const REPEATS: usize = 5;

fn main() {
    println!("{:36}{:>12}{:>12}", "µs a frame at 60 Hz", "mean", "99th");
    let served = Mode::Served(Throttle::Upstream);
    for (history, with) in [(0, "without"), (FULL_HISTORY, "with")] {
        report(&format!("a rollback peer {with} history"), frames(Mode::Rollback, history, 1));
        report(&format!("a client {with} history"), frames(served, history, 1));
    }
    let mean = report("a server", frames(served, FULL_HISTORY, 0));
    println!("one core serves {:.0} matches", 1e6 / f64::from(FRAME_RATE) / mean);
}

/// The least time that each of a machine's frames took in several runs, which are all alike.
fn frames(mode: Mode, history: usize, machine: usize) -> Vec<Duration> {
    let runs = (0..REPEATS).map(|_| play(mode, history, machine));
    runs.reduce(|least, run| least.into_iter().zip(run).map(|(old, new)| old.min(new)).collect()).unwrap()
}

fn play(mode: Mode, history: usize, timed: usize) -> Vec<Duration> {
    let mut fixture = Fixture::new(3, 60, 1);
    fixture.history = history;
    let mut rig = fixture.rig(mode, link(200, 10, 1).frame_rate(FRAME_RATE));
    let (mut bots, mut times) = (vec![BotMemory::default(); rig.machines.len()], Vec::new());
    while rig.session(timed).ending().is_none() {
        let index = rig.network.next_machine();
        let (start, mut thinking) = (Instant::now(), Duration::ZERO);
        rig.network.run_frame(rig.machines[index].role.session(), |session, notice| {
            if let (Notice::NeedInput, Some(slot)) = (notice, session.slot()) {
                let (start, timeline) = (Instant::now(), session.timeline());
                let input = timeline.game().bot_input(timeline.world(), slot, &mut bots[index]);
                thinking += start.elapsed();
                session.set_input(input);
            }
        });
        times.extend((index == timed).then(|| start.elapsed() - thinking));
    }
    times
}

/// Returns the mean, in µs.
fn report(name: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let mean = times.iter().sum::<Duration>().as_secs_f64() * 1e6 / times.len() as f64;
    println!("{name:36}{mean:12.1}{:12.1}", times[times.len() * 99 / 100].as_secs_f64() * 1e6);
    mean
}
