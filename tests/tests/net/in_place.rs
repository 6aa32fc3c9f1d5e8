//! Sessions in the caller's storage, beside sessions of full size.

use std::mem::MaybeUninit;
use std::time::Duration;

use lockball::net::{
    Capacity, Client, ClientSettings, Conditions, Ending, InPlace, Notice, Peer, PeerSettings, Refusal, Server,
    ServerSettings, Session, SessionTypes, SimulatedNetwork,
};
use lockball::{Arena, Bot, Game, Roster, Rules, World};
use lockball_tests::network::{KEY, link};

type Small<'a> = InPlace<'a>;

fn short_match(team_size: usize) -> (Game<'static>, World) {
    let mut rules = Rules::default();
    rules.set("match-seconds", "5").unwrap();
    rules.set("overtime-seconds", "0").unwrap();
    let game = Game::new(rules, Arena::built_in()).unwrap();
    let start = game.kickoff(Roster::teams_of(team_size), 3);
    (game, start)
}

fn storage(bytes: usize) -> Vec<MaybeUninit<u8>> {
    vec![MaybeUninit::uninit(); bytes]
}

/// Plays with bots until both have ended, and counts the desyncs that they report.
fn play<'g, A: Session<G>, B: Session<H>, G, H>(
    game: &Game<'_>,
    conditions: Conditions,
    first: &mut A,
    second: &mut B,
) -> u32
where
    G: SessionTypes<Simulation = Game<'g>>,
    H: SessionTypes<Simulation = Game<'g>>,
{
    fn frame<'g, G>(network: &mut SimulatedNetwork<'_>, game: &Game<'_>, session: &mut impl Session<G>) -> u32
    where
        G: SessionTypes<Simulation = Game<'g>>,
    {
        let mut desyncs = 0;
        network.run_frame(session, |session, notice| match (notice, session.slot()) {
            (Notice::NeedInput, Some(slot)) => {
                session.set_input(Bot::new(slot, 1).play(game, session.timeline().world()))
            }
            (Notice::Desync { .. }, _) => desyncs += 1,
            _ => {}
        });
        desyncs
    }
    let mut in_flight = vec![0; 1 << 17];
    let mut network = SimulatedNetwork::new(2, conditions, 5, &mut in_flight).unwrap();
    let mut desyncs = 0;
    while first.ending().is_none() || second.ending().is_none() {
        assert!(network.elapsed() < Duration::from_secs(300), "the match hangs");
        desyncs += if network.next_machine() == 0 {
            frame(&mut network, game, first)
        } else {
            frame(&mut network, game, second)
        };
    }
    desyncs
}

fn result<G: SessionTypes>(session: &impl Session<G>) -> (Option<Ending>, u64) {
    (session.ending(), session.timeline().confirmed_hash())
}

#[test]
fn a_small_peer_plays_a_full_one_that_runs_further_ahead_than_it_has_room_for() {
    let (game, start) = short_match(1);
    for (latency, full) in
        [(30, PeerSettings::rollback(2)), (600, PeerSettings::rollback(2).input_delay(60).prediction_window(120))]
    {
        let capacity = Capacity::new(2, 6);
        let settings = PeerSettings::rollback(2).input_delay(2).prediction_window(4);
        let storage = &mut storage(Peer::<Small>::storage_bytes(capacity));
        let mut small = Peer::<Small>::in_place(storage, capacity, &game, &start, 0, settings, &mut []).unwrap();
        let mut full = Peer::new(game.clone(), start.clone(), 1, full, &mut []).unwrap();
        assert_eq!(play(&game, link(latency, 20, 10), &mut small, &mut full), 0);
        assert_eq!(result(&small), (Some(Ending::Finished), result(&full).1), "{latency} ms");
    }
}

#[test]
fn a_small_peer_with_room_for_a_spectator_keeps_it() {
    let (game, start) = short_match(1);
    let capacity = Capacity::new(2, 8).spectators(1);
    let settings = PeerSettings::rollback(1).prediction_window(5).spectators(1);
    let storage = &mut storage(Peer::<Small>::storage_bytes(capacity));
    let mut small = Peer::<Small>::in_place(storage, capacity, &game, &start, 0, settings, &mut []).unwrap();
    let mut spectator = Peer::new(game.clone(), start.clone(), 1, settings, &mut []).unwrap();
    play(&game, link(130, 10, 2), &mut small, &mut spectator);
    assert_eq!(result(&spectator), (Some(Ending::Finished), result(&small).1));
}

#[test]
fn a_small_client_and_a_small_server_each_play_a_full_one() {
    let (game, start) = short_match(1);
    let (capacity, served, joining) =
        (Capacity::new(2, 20), ServerSettings::new(KEY), ClientSettings::player(KEY, KEY));
    // The second link is slower than the window allows for.
    for conditions in [link(60, 10, 5), link(700, 10, 5)] {
        let (mut copy, room) = (Game::standard(), &mut storage(Client::<Small>::storage_bytes(capacity)));
        let mut client = Client::<Small>::in_place(room, capacity, &mut copy, &start, joining).unwrap();
        let mut server = Server::new(game.clone(), start.clone(), served, &mut []).unwrap();
        assert_eq!(play(&game, conditions, &mut server, &mut client), 0);
        assert_eq!(result(&client), (Some(Ending::Finished), result(&server).1));
        assert_eq!(client.timeline().game().fingerprint(), game.fingerprint());

        let room = &mut storage(Server::<Small>::storage_bytes(capacity));
        let mut server = Server::<Small>::in_place(room, capacity, &game, &start, served, &mut []).unwrap();
        let mut client = Client::new(Game::standard(), joining);
        assert_eq!(play(&game, conditions, &mut server, &mut client), 0);
        assert_eq!(result(&client), (Some(Ending::Finished), result(&server).1));
    }
}

#[test]
fn a_desync_is_reported_without_room_for_evidence() {
    let (game, start) = short_match(1);
    let (capacity, settings) = (Capacity::new(2, 40), PeerSettings::rollback(2));
    let storage = &mut storage(Peer::<Small>::storage_bytes(capacity));
    let mut small = Peer::<Small>::in_place(storage, capacity, &game, &start, 0, settings, &mut []).unwrap();
    let mut history = vec![start.clone(); lockball::net::FULL_HISTORY];
    let mut full = Peer::new(game.clone(), start.clone(), 1, settings, &mut history).unwrap();
    full.corrupt_with(400, lockball::World::displace_ball);
    assert_eq!(play(&game, link(30, 0, 0), &mut small, &mut full), 2);
    assert!(small.timeline().evidence().is_none());
}

#[test]
fn a_client_refuses_a_match_with_more_slots_than_it_has_room_for() {
    let (game, start) = short_match(2);
    let capacity = Capacity::new(2, 20);
    let (mut copy, room) = (Game::standard(), &mut storage(Client::<Small>::storage_bytes(capacity)));
    let mut client =
        Client::<Small>::in_place(room, capacity, &mut copy, &start, ClientSettings::player(KEY, KEY)).unwrap();
    let mut server = Server::new(game.clone(), start, ServerSettings::new(KEY), &mut []).unwrap();
    play(&game, link(30, 0, 0), &mut server, &mut client);
    assert_eq!(client.ending(), Some(Ending::Refused(Refusal::Setup)));
}

#[test]
fn settings_beyond_the_capacity_and_short_storage_are_refused() {
    let capacity = Capacity::new(2, 10);
    let needed = Peer::<Small>::storage_bytes(capacity);
    let make = |team_size, settings, skipped: usize, bytes| {
        let ((game, start), mut storage) = (short_match(team_size), storage(skipped + bytes));
        let peer = Peer::<Small>::in_place(&mut storage[skipped..], capacity, &game, &start, 0, settings, &mut []);
        peer.map(|_| ()).map_err(|error| error.to_string())
    };
    let fitting = PeerSettings::rollback(2).input_delay(2).prediction_window(8);
    assert!((0..64).all(|skipped| make(1, fitting, skipped, needed).is_ok()));
    assert_eq!(make(1, fitting, 0, needed - 1), Err(format!("the storage must be at least {needed} bytes")));
    assert_eq!(make(2, fitting, 0, needed).unwrap_err(), "the number of slots must be from 0 to 2");
    assert!(make(1, fitting.prediction_window(9), 0, needed).unwrap_err().contains("window"));
    assert!(make(1, fitting.spectators(1), 0, needed).unwrap_err().contains("spectators"));
}
