//! What a session has room for, and what it says of the rest.

use std::mem::MaybeUninit;
use std::time::Duration;

use lockball::net::{
    Capacity, Client, ClientSettings, CueStatus, InPlace, MAX_MESSAGE, Notice, Server, ServerSettings, Session,
};
use lockball::simulation::{MAX_EVENTS, Simulation};
use lockball_tests::network::KEY;

/// Each tick has this many events.
struct Fireworks(usize);

impl Simulation for Fireworks {
    type State = u8;
    type Input = ();
    type Event = usize;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, ticks: &mut u8, _: &[()], events: &mut impl Extend<usize>) {
        *ticks += 1;
        events.extend(0..self.0);
    }

    fn is_over(&self, ticks: &u8) -> bool {
        *ticks == 1
    }
}

type Small<'a> = Server<'a, InPlace<'a, Fireworks>>;
const CAPACITY: Capacity = Capacity::new(2, 8);

fn notices_until(server: &mut Small<'_>, milliseconds: u64) -> Vec<Notice<usize>> {
    std::iter::from_fn(|| server.poll(Duration::from_millis(milliseconds))).collect()
}

#[test]
fn the_smallest_session_confirms_a_full_tick_of_events_and_counts_any_more() {
    for events in [MAX_EVENTS, MAX_EVENTS + 3] {
        let (game, storage) = (Fireworks(events), &mut [MaybeUninit::uninit(); Small::storage_bytes(CAPACITY)]);
        let mut server = Small::in_place(storage, CAPACITY, &game, &0, ServerSettings::new(KEY), &mut []).unwrap();
        let notices = [0, 10].map(|time| notices_until(&mut server, time)).concat();
        let confirmed = notices.iter().filter_map(|notice| match *notice {
            Notice::Cue { status: CueStatus::Confirmed, event, .. } => Some(event),
            _ => None,
        });
        assert!(confirmed.eq(0..MAX_EVENTS));
        let dropped = (events - MAX_EVENTS) as u64;
        assert_eq!((server.stats().dropped_cues, notices.contains(&Notice::Dropped)), (dropped, dropped > 0));
    }
}

#[test]
fn notices_that_a_storm_of_joins_crowds_out_are_counted() {
    let (game, storage) = (Fireworks(0), &mut [MaybeUninit::uninit(); Small::storage_bytes(CAPACITY)]);
    let mut server = Small::in_place(storage, CAPACITY, &game, &0, ServerSettings::new(KEY), &mut []).unwrap();
    for address in 0..20 {
        let mut client = Client::with_simulation(Fireworks(0), 0, ClientSettings::player(KEY, [1; 16]));
        let buffer = &mut [0; MAX_MESSAGE];
        server.handle_message(Duration::ZERO, address, client.poll_transmit(Duration::ZERO, buffer).unwrap().bytes);
    }
    let notices = notices_until(&mut server, 0);
    let told = notices.iter().filter(|notice| matches!(notice, Notice::Joined { .. } | Notice::Left { .. })).count();
    assert!(notices.contains(&Notice::Dropped));
    assert_eq!(told as u64 + server.stats().dropped_notices, 20 + 19);
}
