//! Short matches over a bad simulated link. Every byte sent is folded in, so the wire format is checked too.
//!
//! The netcode is the same for any game, so these play a tiny one, of which two machines fit a microcontroller.

use core::mem::MaybeUninit;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::checkpoints::{Trace, fold};
use crate::net::{
    Capacity, Client, ClientSettings, Conditions, Ending, InPlace, Notice, Peer, PeerSettings, Server, ServerSettings,
    Session, SimulatedNetwork,
};
use crate::simulation::Simulation;

const SEED: u64 = 7;
const MATCH_TICKS: u32 = 360;
/// Several times what a match needs.
const PATIENCE: Duration = Duration::from_secs(60);
const WINDOW: u32 = 8;

/// A game whose state is a hash of all its inputs.
struct Tally {
    players: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Sum {
    tick: u32,
    digest: u64,
}

impl Simulation for Tally {
    type State = Sum;
    type Input = i16;
    type Event = ();

    const TICK_RATE: u32 = 60;

    fn fingerprint(&self) -> u64 {
        SEED
    }

    fn step(&self, sum: &mut Sum, inputs: &[i16], _: &mut impl Extend<()>) {
        sum.tick += 1;
        sum.digest = inputs.iter().fold(sum.digest, |digest, input| fold(digest, input.to_le_bytes()));
    }

    fn players(&self, _: &Sum) -> usize {
        self.players
    }

    fn is_over(&self, sum: &Sum) -> bool {
        sum.tick >= MATCH_TICKS
    }
}

type Small<'a> = InPlace<'a, Tally>;

pub(super) fn rollback(trace: &mut dyn Trace) -> Option<()> {
    const CAPACITY: Capacity = Capacity::new(2, WINDOW);
    let [first, second] = &mut [[MaybeUninit::uninit(); Peer::<Small>::storage_bytes(CAPACITY)]; 2];
    let (game, settings) =
        (Tally { players: 2 }, PeerSettings::rollback(2).input_delay(1).prediction_window(WINDOW - 1).seed(SEED));
    let start = &Sum::default();
    let mut first = apart(|| Peer::in_place(first, CAPACITY, &game, start, 0, settings, &mut []));
    let mut second = apart(|| Peer::in_place(second, CAPACITY, &game, start, 1, settings, &mut []));
    play([first.as_mut().ok()?, second.as_mut().ok()?], trace)
}

pub(super) fn server(trace: &mut dyn Trace) -> Option<()> {
    const CAPACITY: Capacity = Capacity::new(1, WINDOW);
    let (game, mut copy, start, key) = (Tally { players: 1 }, Tally { players: 1 }, Sum::default(), [7; 16]);
    let storage = &mut [MaybeUninit::uninit(); Server::<Small>::storage_bytes(CAPACITY)];
    let mut server =
        apart(|| Server::in_place(storage, CAPACITY, &game, &start, ServerSettings::new(key).seed(SEED), &mut []));
    let storage = &mut [MaybeUninit::uninit(); Client::<Small>::storage_bytes(CAPACITY)];
    let mut client =
        apart(|| Client::in_place(storage, CAPACITY, &mut copy, &start, ClientSettings::player(key, key).seed(SEED)));
    let client = client.as_mut().ok()?;
    client.corrupt_with(150, |sum: &mut Sum| sum.digest ^= 1);
    play([server.as_mut().ok()?, client], trace)
}

/// What it takes to make a session is off the stack during the match.
#[inline(never)]
fn apart<T>(make: impl FnOnce() -> T) -> T {
    make()
}

#[inline(never)]
fn play(mut sessions: [&mut dyn Session<Small<'_>>; 2], trace: &mut dyn Trace) -> Option<()> {
    let link = Conditions::perfect().latency(Duration::from_millis(100)).jitter(Duration::from_millis(20));
    let link = link.loss_permille(100).duplication_permille(50).drift_permille(10);
    let (mut storage, mut buffer, mut traffic) = ([0; 640], [0; 256], 0);
    let mut network = SimulatedNetwork::unchecked(2, link, SEED, &mut storage);
    while sessions.iter().any(|session| session.ending().is_none()) && network.elapsed() < PATIENCE {
        let machine = network.next_machine();
        let session = &mut *sessions[machine];
        while let Some((from, bytes)) = network.receive_into(&mut buffer) {
            traffic = fold(traffic, bytes);
            session.handle_message(network.local_time(), from, bytes);
        }
        network.run_frame_with(&mut buffer, session, |session, notice| match notice {
            // A new input now and then, so that most guesses hold.
            Notice::NeedInput if traffic % 4 == 0 => session.set_input((traffic >> 8) as i16),
            Notice::Confirmed { .. } if machine == 1 => trace.record(session.timeline().confirmed_hash() ^ traffic),
            _ => {}
        });
    }
    let [first, second] = sessions.each_mut().map(|session| (session.ending(), session.timeline().confirmed_hash()));
    (first == second && first.0 == Some(Ending::Finished)).then_some(())
}
