//! A server and its clients.

use std::time::Duration;

use lockball::arena::{Mesh, bake};
use lockball::net::{ClientSettings, Ending, Notice, Refusal, ServerSettings, Throttle};
use lockball::{Arena, Game, Input, Plane, Rules};
use lockball_tests::network::{Fixture, KEY, Machine, Mode, link};

use crate::numbered;

const UPSTREAM: Mode = Mode::Served(Throttle::Upstream);

#[test]
fn a_3v3_client_needs_at_most_16_kb_a_second_each_way_at_200_ms() {
    // Sticks that move on every tick cost the most.
    let restless: fn(usize) -> Input = |tick| {
        let axis = |factor: usize| (tick * factor) as i8;
        Input { throttle: axis(3), steer: axis(5), pitch: axis(7), yaw: axis(11), roll: axis(13), ..Input::NEUTRAL }
    };
    for script in [None, Some(restless)] {
        let mut fixture = Fixture::new(3, 10, 1);
        let mut rig = fixture.rig(UPSTREAM, link(200, 20, 5).frame_rate(144));
        rig.machines.iter_mut().for_each(|machine| machine.script = script);
        rig.assert_all_finish_alike();
        let seconds = u64::from(rig.session(0).timeline().confirmed().tick()) / 120;
        // What the server sends is counted, as some of it never arrives.
        let (down, up) = (rig.session(0).stats().bytes_sent / 6 / seconds, rig.session(1).stats().bytes_sent / seconds);
        println!("{down} bytes a second down and {up} up");
        assert!(down <= 16_000 && up <= 16_000);
    }
}

#[test]
fn under_one_percent_of_inputs_miss_their_tick_at_100_ms_with_jitter_and_loss() {
    for mode in Mode::SERVED {
        let mut fixture = Fixture::new(3, 15, 1);
        let mut rig = fixture.rig(mode, link(100, 20, 5));
        rig.assert_all_finish_alike();
        for client in 1..=6 {
            let stats = rig.session(client).stats();
            println!("{mode:?}: {} of {} missed", stats.starved_inputs, stats.inputs);
            assert!(stats.inputs > 1700 && stats.starved_inputs * 100 < stats.inputs);
        }
    }
}

#[test]
fn a_client_recovers_from_a_corruption() {
    for mode in Mode::SERVED {
        let mut fixture = Fixture::new(1, 6, 1);
        let mut rig = fixture.rig(mode, link(300, 30, 30));
        rig.machines[1].corrupt_with(200, lockball::World::displace_ball);
        rig.run_to_end();
        let [server, client] = [0, 1].map(|index| &rig.machines[index].log);
        assert!(client.news.contains(&Notice::Resynced { tick: 200 }));
        assert_eq!((client.ending, client.last_hash), (Some(Ending::Finished), server.last_hash));
        assert!(client.ticks.range(201..).eq(server.ticks.range(201..)));
    }
}

#[test]
fn a_client_frozen_for_30_seconds_gets_its_car_back_and_the_server_never_waits() {
    for mode in Mode::SERVED {
        let mut fixture = Fixture::new(1, 40, 1);
        let mut rig = fixture.rig(mode, link(100, 10, 5));
        rig.machines[1].script = Some(numbered);
        rig.run_for(2000);
        let (slot, before) = (rig.session(1).slot().unwrap(), rig.session(0).timeline().confirmed().tick());
        rig.machines[1].frozen = true;
        rig.run_for(30_000);
        assert!((rig.session(0).timeline().confirmed().tick() - before).abs_diff(3600) <= 2);
        rig.machines[1].frozen = false;
        rig.run_for(4000);
        let (given, used) = (&rig.machines[1].log.given, rig.machines[0].log.used(slot));
        assert!(given[given.len() - 60..].contains(used.last().unwrap()), "{mode:?}: its inputs do not count");
        rig.assert_all_finish_alike();
    }
}

#[test]
fn the_server_plays_on_whenever_a_client_is_lost() {
    for frames in 0..40 {
        let mut fixture = Fixture::new(1, 2, frames);
        let mut rig = fixture.served(ServerSettings::new(KEY).timeout(Duration::from_secs(1)), 2, link(60, 20, 10));
        rig.run_for(frames * 1000 / 120);
        rig.machines[1].frozen = true;
        rig.assert_all_finish_alike();
    }
}

/// Another car is free, and the client comes from a new address, so nothing but its ticket leads to its own car.
#[test]
fn a_restarted_client_gets_the_same_car_by_its_ticket() {
    for (mode, absence) in [Throttle::Upstream, Throttle::Downstream].into_iter().flat_map(|t| [(t, 100), (t, 6000)]) {
        let mut fixture = Fixture::new(2, 12, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY).throttle(mode), 4, link(100, 10, 5));
        rig.machines[4].frozen = true;
        rig.run_for(2000);
        let slot = rig.session(3).slot();
        assert!(slot.is_some());
        rig.machines[3].frozen = true;
        rig.run_for(absence);
        rig.machines[4] = Machine::client(Game::standard(), ClientSettings::player(KEY, [3; 16]));
        rig.assert_all_finish_alike();
        assert_eq!(rig.session(4).slot(), slot, "{mode:?} after {absence} ms");
        assert!(rig.machines[4].log.given.len() > 300, "{mode:?} after {absence} ms: {:?}", rig.session(4).stats());
    }
}

#[test]
fn a_newcomer_at_a_known_address_needs_the_key_and_gets_no_car_without_its_ticket() {
    for (key, ending) in [([0; 16], Ending::Refused(Refusal::Key)), (KEY, Ending::Finished)] {
        let mut fixture = Fixture::new(1, 5, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY), 1, link(40, 0, 0));
        rig.run_for(1500);
        assert_eq!(rig.session(1).slot(), Some(0));
        rig.machines[1] = Machine::client(Game::standard(), ClientSettings::player(key, [9; 16]));
        rig.run_to_end();
        assert_eq!((rig.machines[1].log.ending, rig.session(1).slot()), (Some(ending), (key == KEY).then_some(1)));
    }
}

#[test]
fn a_client_that_rejoins_before_the_start_takes_its_new_car() {
    let mut fixture = Fixture::new(2, 2, 1);
    let settings = ServerSettings::new(KEY).wait_for(4).timeout(Duration::from_secs(1)).hold_seat(Duration::ZERO);
    let mut rig = fixture.served(settings, 5, link(40, 0, 0));
    rig.machines[2..].iter_mut().for_each(|machine| machine.frozen = true);
    rig.run_for(500);
    rig.network.set_cut(1, 0, true);
    // The others fill the free cars and then take the first, and one of them leaves again before the fourth comes.
    for newcomer in 2..=5 {
        rig.machines[newcomer].frozen = false;
        rig.run_for(700);
        if newcomer == 2 {
            rig.session(2).leave();
        }
    }
    assert_eq!((rig.session(5).slot(), rig.session(0).timeline().tick()), (Some(0), 0));
    rig.network.set_cut(1, 0, false);
    rig.run_for(1000);
    assert_eq!(rig.session(1).slot(), Some(1));
}

#[test]
fn a_late_spectator_takes_the_servers_rules_and_world() {
    let mut fixture = Fixture::new(1, 6, 1);
    let fingerprint = fixture.game.fingerprint();
    let mut rig = fixture.served(ServerSettings::new(KEY), 2, link(100, 20, 10));
    rig.machines[2].frozen = true;
    rig.run_for(3000);
    rig.machines[2] = Machine::client(Game::standard(), ClientSettings::spectator(KEY));
    rig.assert_all_finish_alike();
    assert_eq!((rig.session(2).slot(), rig.session(2).timeline().game().fingerprint()), (None, fingerprint));
    assert!(!rig.machines[2].log.ticks.contains_key(&300) && rig.machines[2].log.ticks.contains_key(&600));
}

#[test]
fn a_spectator_that_stops_acknowledging_costs_no_more_than_before() {
    let mut fixture = Fixture::new(3, 12, 1);
    let mut rig = fixture.served(ServerSettings::new(KEY), 1, link(60, 0, 0));
    rig.machines[1] = Machine::client(Game::standard(), ClientSettings::spectator(KEY));
    rig.run_for(1000);
    rig.network.set_cut(1, 0, true);
    let before = rig.session(0).stats().bytes_sent;
    rig.run_for(4000);
    assert!(rig.session(0).stats().bytes_sent - before <= 4 * 16_000);
    rig.run_for(2000);
    assert_eq!(rig.machines[0].log.departures().len(), 1);
    rig.network.set_cut(1, 0, false);
    rig.assert_all_finish_alike();
}

#[test]
fn a_refused_client_is_told_the_reason() {
    let floor = bake(&Mesh { pieces: Vec::new(), planes: Plane::standard().into() }).unwrap();
    let elsewhere = Game::new(Rules::default(), Arena::from_baked(floor.leak()).unwrap()).unwrap();
    for (game, key, refusal) in [
        (Game::standard(), [0; 16], Refusal::Key),
        (elsewhere.clone(), [0; 16], Refusal::Key),
        (elsewhere, KEY, Refusal::Arena),
        (Game::standard(), KEY, Refusal::Full),
    ] {
        let mut fixture = Fixture::new(1, 2, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY), 3, link(60, 0, 10));
        rig.machines[3].frozen = true;
        rig.run_for(1000);
        rig.machines[3] = Machine::client(game, ClientSettings::player(key, [9; 16]));
        rig.run_to_end();
        assert_eq!((rig.machines[3].log.ending, rig.machines[3].log.ticks.len()), (Some(Ending::Refused(refusal)), 0));
    }
}

#[test]
fn an_absent_players_car_is_held_and_then_given_away() {
    for (absence, ending) in [(500, Ending::Refused(Refusal::Full)), (2500, Ending::Finished)] {
        let mut fixture = Fixture::new(1, 5, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY).hold_seat(Duration::from_secs(2)), 3, link(40, 0, 0));
        rig.machines[3].frozen = true;
        rig.run_for(500);
        rig.session(1).leave();
        rig.run_for(absence);
        rig.machines[3].frozen = false;
        rig.run_to_end();
        assert_eq!(rig.machines[3].log.ending, Some(ending));
    }
}

#[test]
fn a_client_has_no_input_delay_and_steers_only_its_own_car() {
    let mut fixture = Fixture::new(2, 5, 1);
    let mut rig = fixture.rig(UPSTREAM, link(200, 0, 0));
    rig.machines[1..].iter_mut().for_each(|machine| machine.script = Some(|_| Input::NEUTRAL));
    rig.run_for(2000);
    let slot = rig.session(2).slot().unwrap();
    rig.machines[2].script = Some(|_| Input { boost: true, ..Input::NEUTRAL });
    let given = rig.machines[2].log.given.len();
    rig.run_until(|rig| rig.machines[2].log.given.len() > given);
    assert!(rig.session(2).timeline().world().cars()[slot].is_boosting());
    rig.assert_all_finish_alike();
    for car in 0..4 {
        assert_eq!(rig.machines[0].log.used(car)[240..].iter().any(|input| input.boost), car == slot);
    }
}

#[test]
fn a_client_does_not_rewind_while_its_guesses_are_right() {
    let mut fixture = Fixture::new(1, 10, 1);
    let mut rig = fixture.rig(UPSTREAM, link(200, 0, 0));
    rig.machines[2].script = Some(|_| Input::NEUTRAL);
    rig.run_for(2000);
    let before = [1, 2].map(|client| rig.session(client).stats().rollbacks);
    rig.run_for(3000);
    assert_eq!(rig.session(1).stats().rollbacks, before[0]);
    assert!(rig.session(2).stats().rollbacks > before[1]);
}

#[test]
fn downstream_throttle_loses_no_jump_to_a_drifting_clock() {
    let presses = |inputs: &[Input]| inputs.windows(2).filter(|pair| pair[1].jump && !pair[0].jump).count();
    let mut fixture = Fixture::new(1, 20, 1);
    let mut rig = fixture.rig(Mode::Served(Throttle::Downstream), link(80, 15, 5).drift_permille(20));
    let tapping: fn(usize) -> Input =
        |tick| Input { jump: (240..1800).contains(&tick) && tick % 3 == 0, ..Input::NEUTRAL };
    rig.machines[1..].iter_mut().for_each(|machine| machine.script = Some(tapping));
    rig.assert_all_finish_alike();
    for client in 1..=2 {
        let slot = rig.session(client).slot().unwrap();
        assert_eq!(presses(&rig.machines[0].log.used(slot)[120..]), presses(&rig.machines[client].log.given));
    }
}

#[test]
fn a_stopped_server_and_a_silent_one_are_told_apart() {
    for ending in [Ending::Stopped, Ending::TimedOut] {
        let mut fixture = Fixture::new(1, 60, 1);
        let mut rig = fixture.rig(UPSTREAM, link(100, 20, 10));
        rig.run_for(2000);
        rig.session(0).leave();
        rig.machines[0].frozen = ending == Ending::TimedOut;
        rig.run_to_end();
        assert_eq!(rig.machines[1].log.ending, Some(ending));
        assert_eq!(rig.machines[1].log.last_hash == rig.machines[0].log.last_hash, ending == Ending::Stopped);
    }
}
