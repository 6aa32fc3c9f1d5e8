//! What a server and its clients know of who left, of being out, and of a series.

use lockball::net::{Absence, ClientSettings, Ending, Name, Notice, ServerSettings};
use lockball_tests::network::{Fixture, KEY, Kind, Machine, Rig, link};

fn news_of_touch(rig: &Rig<'_>, index: usize) -> Vec<Notice> {
    rig.machines[index].log.news.iter().copied().filter(|notice| matches!(notice, Notice::Out | Notice::Back)).collect()
}

#[test]
fn every_machine_knows_who_left_and_when_however_late_it_was() {
    for milliseconds in [1000, 2900] {
        let mut fixture = Fixture::new(1, 3, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY).wait_for(2), 2, link(200, 20, 30));
        rig.run_until(|rig| rig.session(0).timeline().confirmed().clock() <= (3000 - milliseconds) * 120 / 1000);
        let (slot, last_tick) = (rig.session(1).slot().unwrap(), rig.session(0).timeline().confirmed_tick());
        rig.session(0).kick(1).unwrap();
        rig.run_to_end();
        for index in [0, 2] {
            assert_eq!(rig.machines[index].log.ending, Some(Ending::Finished));
            assert_eq!(rig.session(index).timeline().absence(slot), Some(Absence { last_tick, back_at: None }));
            assert_eq!(rig.session(index).timeline().absence(1 - slot), None, "leaving at the end is no absence");
        }
    }
}

#[test]
fn every_result_names_a_player_who_fell_silent_just_before_the_end() {
    for (has_rematch, is_deaf) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut fixture = Fixture::new(1, 3, 1);
        let start = fixture.start.clone();
        let mut rig = fixture.served(ServerSettings::new(KEY).wait_for(2).rematches(has_rematch), 2, link(60, 10, 5));
        rig.run_until(|rig| rig.session(0).timeline().confirmed().clock() <= 60);
        let slot = rig.session(1).slot().unwrap();
        rig.network.set_cut(0, 1, true);
        rig.network.set_cut(1, 0, !is_deaf);
        let [of_client, of_server] = [2, 0].map(|index| {
            rig.run_until(|rig| rig.machines[index].log.ending.is_some() || rig.machines[index].log.is_between_matches);
            rig.session(index).timeline().absence(slot)
        });
        assert!(of_server.is_some() && of_server == of_client, "{has_rematch} {is_deaf}: {of_server:?} {of_client:?}");
        assert_eq!(rig.session(0).rematch(start).is_ok(), has_rematch);
    }
}

#[test]
fn a_rematch_that_begins_at_once_costs_no_client_its_result() {
    for seed in 0..8 {
        let mut fixture = Fixture::new(1, 1, seed);
        let start = fixture.start.clone();
        let mut rig = fixture.served(ServerSettings::new(KEY).wait_for(2).rematches(true), 2, link(100, 0, 20));
        rig.run_until(|rig| rig.session(0).rematch(start.clone()).is_ok());
        rig.run_until(|rig| (1..3).all(|client| rig.session(client).timeline().match_number() == 2));
        assert!(rig.machines.iter().all(|machine| machine.log.results.len() == 1), "seed {seed}");
    }
}

#[test]
fn a_client_and_its_server_know_that_they_are_out_of_touch() {
    for is_mended in [true, false] {
        let mut fixture = Fixture::new(1, 12, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY), 1, link(60, 10, 5));
        let cut = |rig: &mut Rig<'_>, is_cut| (0..2).for_each(|from| rig.network.set_cut(from, 1 - from, is_cut));
        rig.run_for(1000);
        cut(&mut rig, true);
        rig.run_for(6000);
        assert_eq!([0, 1].map(|index| news_of_touch(&rig, index)), [[Notice::Out]; 2]);
        cut(&mut rig, !is_mended);
        if is_mended {
            rig.assert_all_finish_alike();
            assert_eq!([0, 1].map(|index| news_of_touch(&rig, index)), [[Notice::Out, Notice::Back]; 2]);
            assert!(matches!(rig.session(1).timeline().absence(0), Some(Absence { back_at: Some(_), .. })));
        } else {
            rig.run_to_end();
            assert_eq!([0, 1].map(|index| rig.machines[index].log.ending), [Ending::Alone, Ending::TimedOut].map(Some));
        }
    }
}

#[test]
fn a_server_that_slept_until_its_clients_gave_up_finishes_alone() {
    // The shorter match ends before the server has timed them out.
    for seconds in [8, 2] {
        let mut fixture = Fixture::new(1, seconds, 1);
        let mut rig = fixture.served(ServerSettings::new(KEY), 2, link(60, 10, 5));
        rig.run_for(1000);
        rig.machines[0].frozen = true;
        rig.run_to_end();
        rig.machines[0].frozen = false;
        rig.run_to_end();
        assert_eq!(rig.machines[0].log.ending, Some(Ending::Alone));
        assert!((0..2).all(|slot| rig.session(0).timeline().absence(slot).is_some()));
    }
}

#[test]
fn a_ticket_keeps_its_name_but_a_newcomer_does_not_inherit_it() {
    let mut fixture = Fixture::new(1, 30, 1);
    let (game, server) = (fixture.game.clone(), ServerSettings::new(KEY));
    let mut rig = fixture.build(2, link(60, 10, 5), |index| match index {
        0 => Kind::Server(server),
        _ => Kind::Client(ClientSettings::player(KEY, [1; 16]).names(&[Name::new("Ada").unwrap()])),
    });
    for (ticket, name) in [(1, "Ada"), (2, "")] {
        rig.run_for(1500);
        if ticket == 2 {
            rig.session(0).kick(1).unwrap();
        }
        rig.machines[1] = Machine::client(game.clone(), ClientSettings::player(KEY, [ticket; 16]));
        rig.run_for(1500);
        assert_eq!(rig.session(1).slot(), Some(0));
        assert!((0..2).all(|index| rig.session(index).timeline().name(0) == name));
    }
}

#[test]
fn a_series_that_ended_differs_from_one_that_was_stopped() {
    for (played, ending) in [(2, Ending::Finished), (1, Ending::Stopped)] {
        let mut fixture = Fixture::new(1, 1, 1);
        let start = fixture.start.clone();
        let mut rig = fixture.served(ServerSettings::new(KEY).matches(2).wait_for(1), 1, link(60, 10, 5));
        rig.run_to_result(1);
        if played == 2 {
            rig.session(0).rematch(start).unwrap()
        } else {
            rig.session(0).leave()
        }
        rig.assert_all_end_alike(ending);
        let timeline = rig.session(1).timeline();
        assert_eq!((timeline.match_number(), timeline.planned_matches()), (played, Some(2)));
    }
}

#[test]
fn a_client_has_no_result_for_a_match_that_was_over_when_it_came() {
    for has_rematch in [true, false] {
        let mut fixture = Fixture::new(1, 1, 1);
        let start = fixture.start.clone();
        let mut rig = fixture.served(ServerSettings::new(KEY).rematches(true), 1, link(60, 10, 5));
        rig.machines[1].frozen = true;
        rig.run_to_result(1);
        rig.machines[1].frozen = false;
        rig.run_for(1000);
        assert_eq!((rig.session(1).slot(), rig.machines[1].log.results.len()), (Some(0), 0));
        if has_rematch {
            rig.session(0).rematch(start).unwrap();
            rig.run_to_result(1);
            assert_eq!(rig.session(1).timeline().match_number(), 2);
        }
        rig.session(0).leave();
        rig.run_to_end();
        assert_eq!(rig.machines[1].log.ending, Some(if has_rematch { Ending::Finished } else { Ending::Stopped }));
    }
}
