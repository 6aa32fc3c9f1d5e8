//! A session's notices, as lines for a person.

use lockball::net::{Absence, CueStatus, Notice, Session};
use lockball::{EventKind, Game, Team};

use super::machine::SessionKind;
use crate::names::Names;

pub(super) fn line(kind: SessionKind, session: &dyn Session<Game<'_>>, notice: Notice) -> Option<String> {
    let timeline = session.timeline();
    let (world, now) = (timeline.confirmed(), timeline.confirmed_tick());
    // A seat's name is true whoever has it by now. `Named` says who that is.
    let seat = |slot: u8| Names::of(timeline).default_of(slot.into());
    let who = |slot: Option<u8>| slot.map_or("a spectator".to_owned(), seat);
    let (others, source) = match kind {
        SessionKind::Server => ("every client", "server"),
        SessionKind::Client => ("the server", "server"),
        SessionKind::Peer => ("the other peers", "host"),
    };
    let (tick, message) = match notice {
        Notice::Joined { slot, .. } if kind == SessionKind::Client => (now, format!("joined as {}", who(slot))),
        Notice::Joined { slot, .. } => (now, format!("{} joined", who(slot))),
        Notice::Left { slot, last_tick, .. } => (last_tick, format!("{} left", who(slot))),
        // A server and a peer are told the same by `Left` and `Joined`.
        Notice::Absence { slot } if kind == SessionKind::Client => match timeline.absence(slot.into())? {
            Absence { last_tick, back_at: None, .. } => (last_tick, format!("{} left", seat(slot))),
            Absence { last_tick, back_at: Some(back), .. } => {
                (back, format!("{} is back, after leaving at tick {last_tick}", seat(slot)))
            }
        },
        Notice::Out => (now, format!("out of touch with {others}")),
        Notice::Back => (now, "in touch again".to_owned()),
        Notice::Undone { after } => (after, "what this peer played alone from here on does not count".to_owned()),
        Notice::Host { address } => (now, format!("peer {address} is now the host")),
        Notice::Named { slot } => (now, format!("{} is {:?}", seat(slot), timeline.name(slot.into()))),
        Notice::Rematch => (now, format!("match {} begins", timeline.match_number())),
        Notice::Resynced { tick } => (tick, format!("took the {source}'s world")),
        Notice::Dropped => (now, "some events or notices found no room, and were dropped".to_owned()),
        Notice::Desync { tick, ours, theirs, .. } => (tick, format!("DESYNC: {ours:016x} here, {theirs:016x} there")),
        Notice::Cue { status: CueStatus::Confirmed, event, .. } => {
            let ([blue, orange], EventKind::Goal { team, .. }) = (world.score(), event.kind) else { return None };
            (event.tick, format!("goal for {}, {blue}-{orange}", if team == Team::Blue { "blue" } else { "orange" }))
        }
        _ => return None,
    };
    Some(format!("tick {tick}: {message}"))
}

#[test]
fn a_peer_hears_of_peers_and_a_client_of_its_server() {
    use lockball::net::{Client, ClientSettings};

    let session = Client::new(Game::standard(), ClientSettings::spectator([0; 16]));
    for (kind, notice, words) in [
        (SessionKind::Client, Notice::Out, "out of touch with the server"),
        (SessionKind::Client, Notice::Resynced { tick: 9 }, "tick 9: took the server's world"),
        (SessionKind::Peer, Notice::Out, "out of touch with the other peers"),
        (SessionKind::Peer, Notice::Undone { after: 7 }, "tick 7: what this peer played alone"),
        (SessionKind::Peer, Notice::Resynced { tick: 9 }, "tick 9: took the host's world"),
        (SessionKind::Peer, Notice::Back, "in touch again"),
        (SessionKind::Peer, Notice::Host { address: 2 }, "peer 2 is now the host"),
    ] {
        assert!(line(kind, &session, notice).is_some_and(|line| line.contains(words)), "{words}");
    }
}
