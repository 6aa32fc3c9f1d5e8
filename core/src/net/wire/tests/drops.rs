//! How sessions treat messages that are wrong.

use std::vec;

use super::*;
use crate::net::{Dropped, Ending};

/// The cause for which a session drops `bytes`, if it does.
fn verdict(session: &mut impl Session<Game<'static>>, from: u32, bytes: &[u8]) -> &'static str {
    let counts = |Dropped { malformed, ancient, far_future, flood, stranger, other_match }| {
        [malformed, ancient, far_future, flood, stranger, other_match]
    };
    let before = counts(session.stats().dropped);
    session.handle_message(Duration::ZERO, from, bytes);
    let cause = before.into_iter().zip(counts(session.stats().dropped)).position(|(before, after)| after > before);
    cause.map_or("taken", |cause| ["malformed", "ancient", "far future", "flood", "stranger", "other match"][cause])
}

#[test]
fn a_server_drops_and_counts_what_is_wrong() {
    let mut server = server(Throttle::Upstream);
    let [player, spectator] =
        [(1, Some(1)), (2, None)].map(|(at, ticket)| connect(&mut server, &mut client(ticket), at));
    let order = |tag, command| commands(tag, None, Sender::Spectator, &[0], &command);
    for (from, bytes, cause) in [
        (1, encoded(player, &report(0, 5, &[0])), "taken"),
        (1, encoded(spectator, &report(0, 5, &[0])), "other match"),
        (1, encoded(Tag(player.0 + 1), &report(0, 5, &[0])), "other match"),
        (1, encoded(NONCE, &Payload::Goodbye), "other match"),
        (1, vec![WIRE_VERSION, 0, 0, 99], "malformed"),
        (1, encoded(player, &report(0, 5, &[1])), "malformed"),
        (1, encoded(player, &state(0, b"")), "malformed"),
        (2, encoded(spectator, &report(0, 5, &[0])), "malformed"),
        (1, encoded(player, &report(0, 0u32.wrapping_sub(1 << 21), &[0])), "ancient"),
        (1, encoded(player, &report(0, 129, &[0])), "far future"),
        (1, encoded(player, &report(1, 5, &[0])), "far future"),
        (3, encoded(player, &report(0, 5, &[0])), "stranger"),
        (2, order(spectator, Command::Pause), "malformed"),
        (1, order(player, Command::Forfeit { slot: 0 }), "malformed"),
        (1, order(player, Command::Pause), "taken"),
    ] {
        assert_eq!(verdict(&mut server, from, &bytes), cause, "{bytes:?}");
    }
}

#[test]
fn a_flood_is_cut_off_and_costs_other_clients_nothing() {
    let mut server = server(Throttle::Upstream);
    let tags = [1, 2].map(|at| connect(&mut server, &mut client(Some(at)), at.into()));
    let [first, second] = tags.map(|tag| encoded(tag, &report(0, 5, &[0])));
    // Its first report took one of the 250 that may come at once.
    assert_eq!((0..1000).filter(|_| verdict(&mut server, 1, &first) == "flood").count(), 751);
    assert_eq!(verdict(&mut server, 2, &second), "taken");
}

#[test]
fn leaving_and_joining_at_once_is_a_flood() {
    let (mut server, hello) = (server(Throttle::Upstream), encoded(NONCE, &Payload::Hello(hello(None))));
    let verdicts = [&hello, &encoded(NONCE, &Payload::Goodbye), &hello].map(|bytes| verdict(&mut server, 1, bytes));
    assert_eq!(verdicts, ["taken", "taken", "flood"]);
}

#[test]
fn another_revision_or_version_is_refused_with_the_reason() {
    let build = Build { revision: PHYSICS_REVISION + 1, ..hello(None).build };
    let nonce = decoded(client(None).poll_transmit(Duration::ZERO, &mut [0; MAX_MESSAGE]).unwrap().bytes).unwrap().0;
    for (bytes, refusal) in [
        (
            encoded(nonce, &Payload::Hello(Hello { build, ..hello(None) })),
            Refusal::PhysicsRevision { theirs: PHYSICS_REVISION },
        ),
        (b"lockball\xff and whatever that version says".to_vec(), Refusal::WireVersion { theirs: WIRE_VERSION }),
    ] {
        let (mut server, mut client) = (server(Throttle::Upstream), client(None));
        assert_eq!(verdict(&mut server, 1, &bytes), "stranger");
        pass(&mut server, SERVER, &mut client);
        assert_eq!(client.ending(), Some(Ending::Refused(refusal)));
    }
}

#[test]
fn a_machine_of_an_earlier_release_is_refused_with_the_reason() {
    assert_refused(1, include_str!("../samples-v1.txt"));
    assert_refused(2, include_str!("../samples-v2.txt"));
}

fn assert_refused(theirs: u8, samples: &str) {
    let lines: std::vec::Vec<_> = samples.lines().collect();
    let sample = |kind: usize| -> std::vec::Vec<u8> {
        (0..lines[kind].len()).step_by(2).map(|at| u8::from_str_radix(&lines[kind][at..at + 2], 16).unwrap()).collect()
    };
    let ([refused, hello, greeting], game) = ([0, 3, 7].map(sample), Game::standard());
    let mut peer =
        Peer::new(game.clone(), game.kickoff(Roster::teams_of(1), 1), 0, PeerSettings::rollback(2), &mut []).unwrap();
    let (mut server, mut client) = (server(Throttle::Upstream), client(None));
    peer.handle_message(Duration::ZERO, 1, &greeting);
    client.handle_message(Duration::ZERO, SERVER, &refused);
    assert_eq!([peer.ending(), client.ending()], [Some(Ending::Refused(Refusal::WireVersion { theirs })); 2]);
    // It reads no further than the magic and the version.
    server.handle_message(Duration::ZERO, 1, &hello);
    assert!(server.poll_transmit(Duration::ZERO, &mut [0; MAX_MESSAGE]).unwrap().bytes.starts_with(b"lockball\x03"));
}

#[test]
fn a_client_drops_and_counts_what_is_wrong() {
    let (mut server, mut client) = (server(Throttle::Upstream), client(None));
    let tag = connect(&mut server, &mut client, 1);
    let update = |tick: i32, ticks| Payload::Update(update(Tick(0) + tick, ticks));
    let other_roster = Game::standard().kickoff(Roster::teams_of(2), 1).snapshot();
    for (from, bytes, cause) in [
        (SERVER, encoded(tag, &update(1, &[0; 10])), "taken"),
        (SERVER, encoded(NONCE, &update(2, &[0; 10])), "other match"),
        (SERVER, encoded(NONCE, &Payload::Refused(Refusal::Full)), "other match"),
        (SERVER, encoded(tag, &update(2, &[0; 9])), "malformed"),
        (SERVER, encoded(tag, &state(0, &other_roster)), "malformed"),
        (SERVER, encoded(tag, &state(5, &server.timeline().confirmed().snapshot())), "malformed"),
        (SERVER, encoded(tag, &update(-257, &[])), "ancient"),
        (SERVER, encoded(tag, &update(256, &[0; 10])), "far future"),
        (1, encoded(tag, &update(2, &[0; 10])), "stranger"),
    ] {
        assert_eq!(verdict(&mut client, from, &bytes), cause, "{bytes:?}");
    }
}

#[test]
fn a_peer_drops_and_counts_what_is_wrong() {
    let (mut peer, tag) = peer();
    for (owner, slot, command, cause) in [
        (1, 1, Command::Pause, "taken"),
        (1, 0, Command::Pause, "malformed"),
        (2, 2, Command::Pause, "malformed"),
        (1, 1, Command::Forfeit { slot: 0 }, "malformed"),
    ] {
        assert_eq!(verdict(&mut peer, 1, &commands(tag, Some(owner), Sender::Player(slot), &[1], &command)), cause);
    }
    for (from, message, cause) in [
        (1, inputs(1, 1, &[0]), "taken"),
        (1, inputs(2, 1, &[0]), "malformed"),
        (1, Inputs { presences: presences(Exit::Lost).into_iter().rev().collect(), ..inputs(0, 1, &[0]) }, "malformed"),
        (1, inputs(1, 0u32.wrapping_sub(513), &[0]), "ancient"),
        (1, inputs(1, 513, &[0]), "far future"),
        (1, Inputs { compared: Tick(1), ..inputs(1, 1, &[0]) }, "far future"),
        (2, inputs(2, 1, &[0]), "other match"),
        (7, inputs(1, 1, &[0]), "stranger"),
    ] {
        assert_eq!(verdict(&mut peer, from, &encoded(tag, &Payload::Inputs(message.clone()))), cause, "{message:?}");
    }
}
