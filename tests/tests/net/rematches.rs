//! A match's identity, and one match after another.

use std::time::Duration;

use lockball::net::{Client, ClientSettings, Ending, PeerSettings, RequestError, ServerSettings, Session, Throttle};
use lockball::{Game, Roster};
use lockball_tests::network::{Fixture, KEY, Kind, Machine, Mode, Rig, link};

/// Puts a new session in a machine's place, as a program does that knows nothing of rematches.
fn restart(rig: &mut Rig<'_>, index: usize, fixture: &Fixture, kind: Kind) {
    rig.machines[index] = Machine::new(kind.session(&fixture.game, fixture.start.clone(), &mut []));
}

#[test]
fn new_sessions_at_the_same_addresses_ignore_the_old_match() {
    let server = ServerSettings::new(KEY).wait_for(2);
    let mut dropped = 0;
    for (seed, mode) in (0..40).zip([Mode::Rollback, Mode::Served(Throttle::Upstream)].into_iter().cycle()) {
        // Half of the second matches have the very same start.
        let (mut first, second) = (Fixture::new(1, 1, seed), Fixture::new(1, 1, seed + seed / 2 % 2));
        let mut rig = first.rig(mode, link(150, 40, 10));
        let mut is_new = vec![false; rig.machines.len()];
        while is_new.contains(&false) {
            let has_just_ended = |rig: &Rig, index: usize| !is_new[index] && rig.machines[index].log.ending.is_some();
            rig.run_until(|rig| (0..is_new.len()).any(|index| has_just_ended(rig, index)));
            let index = (0..is_new.len()).find(|&index| has_just_ended(&rig, index)).unwrap();
            // A client that came back any sooner would join the old server again.
            let starts = if mode == Mode::Rollback {
                index..index + 1
            } else if index == 0 {
                0..3
            } else {
                0..0
            };
            is_new[index] = true;
            for index in starts {
                let kind = match (mode, index) {
                    (Mode::Rollback, _) => Kind::Peer(index, PeerSettings::rollback(2)),
                    (_, 0) => Kind::Server(server),
                    _ => Kind::Client(ClientSettings::player(KEY, [index as u8; 16])),
                };
                restart(&mut rig, index, &second, kind);
                is_new[index] = true;
            }
        }
        rig.assert_all_finish_alike();
        let last_tick = rig.session(0).timeline().confirmed_tick();
        assert!(rig.machines[0].log.departures().iter().all(|&(_, tick)| tick == last_tick), "seed {seed}");
        dropped += rig.session(1).stats().dropped.other_match;
    }
    assert!(dropped > 0);
}

#[test]
fn a_client_notices_that_its_server_was_restarted() {
    let (mut first, second) = (Fixture::new(1, 30, 1), Fixture::new(1, 30, 1));
    let mut rig = first.served(ServerSettings::new(KEY), 1, link(60, 10, 5));
    rig.run_for(1000);
    restart(&mut rig, 0, &second, Kind::Server(ServerSettings::new(KEY)));
    rig.run_for(3500);
    assert_eq!(rig.machines[1].log.ending, Some(Ending::ServerRestarted));
    assert_eq!(rig.machines[0].log.departures().len(), 1, "its slot is given back");
}

#[test]
fn a_rematch_keeps_connections_slots_and_names() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(2, 1, 3);
        let game = fixture.game.clone();
        let mut rig = fixture.party(mode, &[1, 2], link(120, 30, 20));
        let hosts = if Mode::PEERS.contains(&mode) { 0..2 } else { 0..1 };
        assert_eq!(rig.session(0).rematch(game.kickoff(Roster::teams_of(2), 1)), Err(RequestError::NotNow));
        let last = rig.machines.len() - 1;
        rig.run_to_result(1);
        let slots = [0, 1].map(|player| rig.session(last).local_slot(player).unwrap());
        for number in 2..=3 {
            for host in hosts.clone() {
                // Longer than any timeout.
                rig.run_for(12_000);
                assert_eq!(rig.session(host).rematch(game.kickoff(Roster::teams_of(1), 1)), Err(RequestError::Invalid));
                rig.session(host).rematch(game.kickoff(Roster::teams_of(2), number)).unwrap();
            }
            rig.run_to_result(number as usize);
        }
        assert_eq!([0, 1].map(|player| rig.session(last).local_slot(player).unwrap()), slots);
        assert_eq!(slots.map(|slot| rig.session(0).timeline().name(slot).to_owned()), ["1a", "1b"]);
        let results = rig.machines[0].log.results.clone();
        assert!(results[0] != results[1] && results[1] != results[2]);
        for machine in &rig.machines {
            assert_eq!((&machine.log.results, machine.log.departures()), (&results, vec![]), "{mode:?}");
        }
        hosts.for_each(|host| rig.session(host).leave());
        rig.assert_all_finish_alike();
    }
}

#[test]
fn the_bot_plays_the_rematch_for_a_peer_that_left_before_it() {
    let mut fixture = Fixture::new(2, 1, 3);
    let start = fixture.start.clone();
    let mut rig = fixture.party(Mode::Rollback, &[1, 1, 2], link(80, 20, 10));
    rig.run_to_result(1);
    rig.session(2).leave();
    rig.run_for(1000);
    rig.machines[2].frozen = true;
    assert_eq!(rig.machines[0].log.departures().len(), 2, "one for each of its slots");
    (0..2).for_each(|peer| rig.session(peer).rematch(start.clone()).unwrap());
    rig.run_to_result(2);
    assert_eq!(rig.machines[0].log.results, rig.machines[1].log.results);
    assert_eq!(rig.machines[0].log.departures().len(), 2);
    assert!(rig.machines[0].log.used(3).iter().any(|input| input.throttle != 0));
}

/// The first message of a new client whose clock starts from zero, which carries its identity.
fn hello(settings: ClientSettings) -> Vec<u8> {
    Client::new(Game::standard(), settings)
        .poll_transmit(Duration::ZERO, &mut [0; lockball::net::MAX_MESSAGE])
        .unwrap()
        .bytes
        .to_vec()
}

#[test]
fn sessions_differ_by_themselves_unless_they_are_given_one_seed() {
    let settings = ClientSettings::spectator(KEY);
    // An identity has 16 bits, so two alone could be the same by chance.
    assert!((0..4).any(|_| hello(settings) != hello(settings)));
    assert_eq!(hello(settings.seed(1)), hello(settings.seed(1)));
    assert_ne!(hello(settings.seed(1)), hello(settings.seed(2)));
}

#[test]
fn the_simulated_network_repeats_its_bytes() {
    let first_message = || {
        let mut fixture = Fixture::new(1, 1, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY), 1, link(0, 0, 0));
        rig.machines[0].frozen = true;
        rig.run_for(100);
        while rig.network.next_machine() != 0 {}
        rig.network.receive(&mut [0; _]).unwrap().1.to_vec()
    };
    assert_eq!(first_message(), first_message());
}
