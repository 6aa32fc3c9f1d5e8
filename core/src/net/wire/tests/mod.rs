//! The format's samples, and how sessions treat messages that are wrong.

mod odd_values;

use core::time::Duration;
use std::string::String;
use std::{format, vec};

use super::*;
use crate::net::{
    Client, ClientSettings, Dropped, Ending, Peer, PeerSettings, SERVER, Server, ServerSettings, Session,
};
use crate::{Game, Input, PHYSICS_REVISION, Roster};

const STAMP: Stamp = Stamp { sequence: 300, time: 4000, echo: Some(3600) };
const BUILD: Build = Build { revision: 1, arena: 0x0123_4567_89ab_cdef };
const KEY: [u8; 16] = [7; 16];

fn encoded(payload: &Payload) -> std::vec::Vec<u8> {
    let mut buffer = [0; MAX_MESSAGE];
    let length = payload.encode(&mut buffer).unwrap();
    buffer[..length].to_vec()
}

fn decoded(bytes: &[u8]) -> Result<Payload<'_>, WireError> {
    Payload::decode(bytes, MAX_MESSAGE)
}

fn state(tick: u32, bytes: &[u8]) -> Payload<'_> {
    Payload::State(Snapshot { tick: Tick(tick), bytes })
}

fn report(received: u32, last: u32, inputs: &[u8]) -> Payload<'_> {
    Payload::Report(Report {
        stamp: STAMP,
        received: Tick(received),
        missing: 0,
        desync: None,
        last: Tick(last),
        inputs,
    })
}

fn inputs(slot: u8, last: u32, inputs: &[u8]) -> Inputs<'_> {
    let (zero, received) = (Tick(0), [Tick(0); 3].into());
    Inputs {
        stamp: STAMP,
        predicted: zero,
        advantage: -5,
        compared: zero,
        disconnected: SlotSet::EMPTY,
        received,
        slot,
        last: Tick(last),
        inputs,
    }
}

/// These bytes are version 2. If they must change, so must [`WIRE_VERSION`].
#[test]
fn every_kind_of_message_keeps_its_bytes() {
    let feedback = Feedback { newest_input: Tick(203), depth: 3, starved: 1, margin: 2, surplus: -8, lag: None };
    let (newest, last) = (Tick(200), Tick(199));
    let samples = [
        Payload::Refused(Refusal::PhysicsRevision { theirs: 2 }),
        Payload::Goodbye,
        state(300, b"state"),
        Payload::Hello(Hello { build: BUILD, game: 1, key: KEY, ticket: Some([9; 16]) }),
        Payload::Welcome(Welcome {
            slot: Some(2),
            throttle: Throttle::Downstream,
            decay: 18,
            game: 1,
            rules: b"r",
            snapshot: Snapshot { tick: newest, bytes: b"s" },
        }),
        report(190, 205, &[0x41, 127, 0x40]),
        Payload::Update(Update { stamp: STAMP, status: MatchStatus::Running, newest, feedback, last, ticks: b"t" }),
        Payload::Greeting(Greeting {
            build: BUILD,
            game: 1,
            start: 2,
            bot: Some(4),
            players: 3,
            spectators: 1,
            index: 2,
        }),
        Payload::Inputs(inputs(1, 2, &[0x20, 0])),
        Payload::Hashes(Hashes { after: Tick(5), hashes: &[1, 2, 3, 4, 5, 6, 7, 8] }),
    ];
    let lines: std::vec::Vec<_> = include_str!("../samples-v2.txt").lines().collect();
    assert_eq!(lines.len(), samples.len());
    for (payload, line) in samples.iter().zip(lines) {
        let bytes = encoded(payload);
        assert_eq!(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), line);
        assert_eq!(decoded(&bytes).as_ref(), Ok(payload));
        // A snapshot runs to the end of its message, and is checked by whoever reads it.
        let fields = bytes.len() - payload.snapshot().map_or(0, |snapshot| snapshot.bytes.len());
        assert!((0..fields).all(|length| decoded(&bytes[..length]).is_err()));
        assert_eq!(decoded(&[&bytes[..], &[0]].concat()).is_ok(), payload.snapshot().is_some());
    }
}

#[test]
fn a_run_of_inputs_stores_only_the_bytes_that_change() {
    let later = Input { throttle: 127, steer: -1, boost: true, ..Input::NEUTRAL };
    let run = [later, later, Input { steer: 0, jump: true, ..later }];
    let packed = pack_inputs(run.into_iter()).unwrap();
    assert_eq!(packed, [0x43, 127, 255, 1, 0, 0x22, 0, 1]);
    assert!(unpack_inputs::<Input>(&packed).unwrap().0.eq(run));
    assert!(unpack_inputs::<Input>(&packed[..7]).is_none());
    assert!(unpack_inputs::<Input>(&[0x20, 2]).is_none(), "a button is 0 or 1");
}

#[test]
fn the_longest_messages_fit_a_datagram() {
    let (most, run) = (Tick(u32::MAX), [0; RUN_BYTES]);
    let stamp = Stamp { sequence: u16::MAX, time: u16::MAX, echo: Some(u16::MAX) };
    let feedback =
        Feedback { newest_input: most, depth: 0, starved: u32::MAX, margin: 0, surplus: i16::MIN, lag: Some(i32::MIN) };
    let update = Update { stamp, status: MatchStatus::Over, newest: most, feedback, last: most, ticks: &run };
    let received = [most; MAX_PLAYERS].into();
    let inputs =
        Inputs { stamp, predicted: most, advantage: i16::MIN, compared: most, received, ..inputs(0, most.0, &run) };
    for payload in [Payload::Update(update), Payload::Inputs(inputs)] {
        assert!(encoded(&payload).len() <= MAX_DATAGRAM);
    }
    assert_eq!(decoded(&encoded(&report(0, 0, &[0; MAX_DATAGRAM]))), Err(WireError::TooLong));
}

/// The cause for which a session drops `bytes`, if it does.
fn verdict(session: &mut impl Session, from: u32, bytes: &[u8]) -> &'static str {
    let counts =
        |Dropped { malformed, ancient, far_future, flood, stranger }| [malformed, ancient, far_future, flood, stranger];
    let before = counts(session.stats().dropped);
    session.handle_message(Duration::ZERO, from, bytes);
    let cause = before.into_iter().zip(counts(session.stats().dropped)).position(|(before, after)| after > before);
    cause.map_or("taken", |cause| ["malformed", "ancient", "far future", "flood", "stranger"][cause])
}

fn server() -> Server<'static> {
    let game = Game::standard();
    Server::new(game.clone(), game.kickoff(Roster::teams_of(1), 1), ServerSettings::new(KEY), &mut []).unwrap()
}

fn hello(ticket: Option<[u8; 16]>) -> Hello {
    Hello { build: Build::of(&Game::standard()), game: 0, key: KEY, ticket }
}

/// Hands over all that `from` has to say.
fn pass(from: &mut impl Session, address: u32, to: &mut impl Session) {
    let mut buffer = [0; MAX_MESSAGE];
    while let Some(message) = from.poll_transmit(Duration::ZERO, &mut buffer) {
        to.handle_message(Duration::ZERO, address, message.bytes);
    }
}

#[test]
fn a_server_drops_and_counts_what_is_wrong() {
    let mut server = server();
    assert_eq!(verdict(&mut server, 1, &encoded(&Payload::Hello(hello(Some([1; 16]))))), "taken");
    assert_eq!(verdict(&mut server, 2, &encoded(&Payload::Hello(hello(None)))), "taken");
    for (from, bytes, cause) in [
        (1, encoded(&report(0, 5, &[0])), "taken"),
        (1, vec![WIRE_VERSION, 99], "malformed"),
        (1, encoded(&report(0, 5, &[1])), "malformed"),
        (1, encoded(&state(0, b"")), "malformed"),
        (2, encoded(&report(0, 5, &[0])), "malformed"),
        (1, encoded(&report(0, 0u32.wrapping_sub(257), &[0])), "ancient"),
        (1, encoded(&report(0, 129, &[0])), "far future"),
        (1, encoded(&report(1, 5, &[0])), "far future"),
        (3, encoded(&report(0, 5, &[0])), "stranger"),
    ] {
        assert_eq!(verdict(&mut server, from, &bytes), cause, "{bytes:?}");
    }
}

#[test]
fn a_flood_is_cut_off_and_costs_other_clients_nothing() {
    let mut server = server();
    (1..=2).for_each(|from| _ = verdict(&mut server, from, &encoded(&Payload::Hello(hello(Some([from as u8; 16]))))));
    let bytes = encoded(&report(0, 5, &[0]));
    assert_eq!((0..1000).filter(|_| verdict(&mut server, 1, &bytes) == "flood").count(), 750);
    assert_eq!(verdict(&mut server, 2, &bytes), "taken");
}

#[test]
fn leaving_and_joining_at_once_is_a_flood() {
    let (mut server, hello) = (server(), encoded(&Payload::Hello(hello(None))));
    let verdicts = [&hello, &encoded(&Payload::Goodbye), &hello].map(|bytes| verdict(&mut server, 1, bytes));
    assert_eq!(verdicts, ["taken", "taken", "flood"]);
}

#[test]
fn another_revision_or_version_is_refused_with_the_reason() {
    let build = Build { revision: PHYSICS_REVISION + 1, ..hello(None).build };
    for (bytes, refusal) in [
        (
            encoded(&Payload::Hello(Hello { build, ..hello(None) })),
            Refusal::PhysicsRevision { theirs: PHYSICS_REVISION },
        ),
        (b"lockball\xff and whatever that version says".to_vec(), Refusal::WireVersion { theirs: WIRE_VERSION }),
    ] {
        let (mut server, mut client) = (server(), Client::new(Game::standard(), ClientSettings::spectator(KEY)));
        assert_eq!(verdict(&mut server, 1, &bytes), "stranger");
        pass(&mut server, SERVER, &mut client);
        assert_eq!(client.ending(), Some(Ending::Refused(refusal)));
    }
}

#[test]
fn a_machine_of_release_1_is_refused_with_the_reason() {
    let lines: std::vec::Vec<_> = include_str!("../samples-v1.txt").lines().collect();
    let sample = |kind: usize| -> std::vec::Vec<u8> {
        (0..lines[kind].len()).step_by(2).map(|at| u8::from_str_radix(&lines[kind][at..at + 2], 16).unwrap()).collect()
    };
    let ([refused, hello, greeting], game) = ([0, 3, 7].map(sample), Game::standard());
    let mut peer =
        Peer::new(game.clone(), game.kickoff(Roster::teams_of(1), 1), 0, PeerSettings::rollback(2), &mut []).unwrap();
    let (mut server, mut client) = (server(), Client::new(game, ClientSettings::spectator(KEY)));
    peer.handle_message(Duration::ZERO, 1, &greeting);
    client.handle_message(Duration::ZERO, SERVER, &refused);
    assert_eq!([peer.ending(), client.ending()], [Some(Ending::Refused(Refusal::WireVersion { theirs: 1 })); 2]);
    // Release 1 reads no further than the magic and the version.
    server.handle_message(Duration::ZERO, 1, &hello);
    assert!(server.poll_transmit(Duration::ZERO, &mut [0; MAX_MESSAGE]).unwrap().bytes.starts_with(b"lockball\x02"));
}

#[test]
fn a_client_drops_and_counts_what_is_wrong() {
    let (mut server, mut client) = (server(), Client::new(Game::standard(), ClientSettings::spectator(KEY)));
    pass(&mut client, 1, &mut server);
    pass(&mut server, SERVER, &mut client);
    let update = |tick: i32, ticks| {
        let (tick, feedback) = (Tick(0) + tick, Feedback::default());
        encoded(&Payload::Update(Update {
            stamp: STAMP,
            status: MatchStatus::Running,
            newest: tick,
            feedback,
            last: tick,
            ticks,
        }))
    };
    let other_roster = Game::standard().kickoff(Roster::teams_of(2), 1).snapshot();
    for (from, bytes, cause) in [
        (SERVER, update(1, &[0; 10]), "taken"),
        (SERVER, update(2, &[0; 9]), "malformed"),
        (SERVER, encoded(&state(0, &other_roster)), "malformed"),
        (SERVER, encoded(&state(5, &server.timeline().confirmed().snapshot())), "malformed"),
        (SERVER, update(-257, &[]), "ancient"),
        (SERVER, update(256, &[0; 10]), "far future"),
        (1, update(2, &[0; 10]), "stranger"),
    ] {
        assert_eq!(verdict(&mut client, from, &bytes), cause, "{bytes:?}");
    }
}

#[test]
fn a_peer_drops_and_counts_what_is_wrong() {
    let (game, settings) = (Game::standard(), PeerSettings::rollback(3));
    let start = game.kickoff(Roster::teams_of(2), 1);
    let [mut peer, mut other] = [0, 1].map(|at| Peer::new(game.clone(), start.clone(), at, settings, &mut []).unwrap());
    pass(&mut other, 1, &mut peer);
    for (from, message, cause) in [
        (1, inputs(1, 1, &[0]), "taken"),
        (1, inputs(2, 1, &[0]), "malformed"),
        (1, Inputs { disconnected: SlotSet::only(0), ..inputs(0, 1, &[0]) }, "malformed"),
        (1, inputs(1, 0u32.wrapping_sub(513), &[0]), "ancient"),
        (1, inputs(1, 513, &[0]), "far future"),
        (1, Inputs { compared: Tick(1), ..inputs(1, 1, &[0]) }, "far future"),
        (2, inputs(2, 1, &[0]), "stranger"),
        (7, inputs(1, 1, &[0]), "stranger"),
    ] {
        assert_eq!(verdict(&mut peer, from, &encoded(&Payload::Inputs(message.clone()))), cause, "{message:?}");
    }
}
