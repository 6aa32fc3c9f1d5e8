//! Sessions in the caller's storage, beside sessions of full size.

use std::mem::MaybeUninit;
use std::time::Duration;

use lockball::net::{
    Capacity, Client, ClientSettings, Conditions, Ending, InPlace, Notice, Peer, PeerSettings, Permissions, Refusal,
    Server, ServerSettings, Session, SessionTypes, SimulatedNetwork,
};
use lockball::simulation::Command;
use lockball::{Arena, Bot, Game, Input, Roster, Rules, World};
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

/// Each gives a command whenever it has room for one, and both must apply all of them in order.
fn flood_with_commands<'g, G, H>(first: &mut impl Session<G>, second: &mut impl Session<H>)
where
    G: SessionTypes<Simulation = Game<'g>>,
    H: SessionTypes<Simulation = Game<'g>>,
{
    const COUNT: u8 = 30;
    fn frame<G: SessionTypes>(
        network: &mut SimulatedNetwork<'_>,
        session: &mut impl Session<G>,
        (given, applied): &mut (u8, Vec<(u8, u8)>),
        machine: u8,
    ) {
        while *given < COUNT && session.command(Command::custom(&(machine, *given)).unwrap()).is_ok() {
            *given += 1;
        }
        network.run_frame(session, |session, notice| {
            let commands =
                session.timeline().confirmed_commands().filter(|_| matches!(notice, Notice::Confirmed { .. }));
            applied.extend(commands.map(|timed| timed.command.read::<(u8, u8)>().unwrap()));
        });
    }
    let (mut in_flight, mut logs) = (vec![0; 1 << 17], [(0, Vec::new()), (0, Vec::new())]);
    let mut network = SimulatedNetwork::new(2, link(60, 20, 20), 5, &mut in_flight).unwrap();
    while logs.iter().any(|(_, applied)| applied.len() < 2 * usize::from(COUNT)) {
        assert!(network.elapsed() < Duration::from_secs(8), "{logs:?}");
        match network.next_machine() {
            0 => frame(&mut network, first, &mut logs[0], 0),
            _ => frame(&mut network, second, &mut logs[1], 1),
        }
    }
    assert_eq!(logs[0], logs[1]);
    for machine in 0..2 {
        assert!(logs[0].1.iter().filter(|(from, _)| *from == machine).map(|(_, number)| *number).eq(0..COUNT));
    }
}

#[test]
fn a_small_session_keeps_up_with_a_full_one_that_has_room_for_far_more_commands() {
    let ((game, start), capacity) = (short_match(1), Capacity::new(2, 24));
    let settings = PeerSettings::rollback(2).prediction_window(12);
    let memory = &mut storage(Server::<Small>::storage_bytes(capacity));
    let mut small = Peer::<Small>::in_place(memory, capacity, &game, &start, 0, settings, &mut []).unwrap();
    flood_with_commands(&mut small, &mut Peer::new(game.clone(), start.clone(), 1, settings, &mut []).unwrap());

    let (settings, player) =
        (ServerSettings::new(KEY).permissions(Permissions::CUSTOM).wait_for(1), ClientSettings::player(KEY, KEY));
    let memory = &mut storage(Server::<Small>::storage_bytes(capacity));
    let mut small = Server::<Small>::in_place(memory, capacity, &game, &start, settings, &mut []).unwrap();
    flood_with_commands(&mut small, &mut Client::new(game.clone(), player));

    let (memory, mut copy) = (&mut storage(Client::<Small>::storage_bytes(capacity)), game.clone());
    let mut small = Client::<Small>::in_place(memory, capacity, &mut copy, &start, player).unwrap();
    flood_with_commands(&mut Server::new(game.clone(), start.clone(), settings, &mut []).unwrap(), &mut small);
}

#[test]
fn the_sessions_of_car_soccer_allocate_nothing_even_where_they_could() {
    let ((game, start), mut in_flight) = (short_match(4), vec![0; 1 << 18]);
    let mut play = |sessions: [&mut dyn Session<Game<'static>>; 2]| {
        let mut network = SimulatedNetwork::new(2, link(100, 20, 10), 5, &mut in_flight).unwrap();
        while sessions.iter().any(|session| session.ending().is_none()) {
            let (session, frame) = (&mut *sessions[network.next_machine()], network.elapsed().as_millis() / 16);
            session.set_input(Input { jump: frame % 2 == 0, ..Input::NEUTRAL });
            _ = (frame % 50 == 0).then(|| (session.command(Command::Resume), session.chat(b"hello")));
            network.run_frame(session, |_, _| {});
        }
        assert_eq!(sessions[1].ending(), Some(Ending::Finished));
    };
    let mut peers = || {
        let peer = |index| Peer::new(game.clone(), start.clone(), index, PeerSettings::rollback(2), &mut []).unwrap();
        play([&mut peer(0), &mut peer(1)]);
    };
    assert_eq!(allocation_counter::measure(&mut peers).count_total, 0);
    let served = || {
        let settings = ServerSettings::new(KEY).permissions(Permissions::ALL);
        let mut server = Server::new(game.clone(), start.clone(), settings, &mut []).unwrap();
        play([&mut server, &mut Client::new(game.clone(), ClientSettings::player(KEY, KEY))]);
    };
    assert_eq!(allocation_counter::measure(served).count_total, 0);
}
