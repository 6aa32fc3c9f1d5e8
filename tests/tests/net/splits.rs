//! Peers that are split into parts: which part stays, and which results stand.

use lockball::net::{Ending, PeerSettings};
use lockball::simulation::Simulation;
use lockball_tests::network::{Fixture, Kind, Mode, link};

use crate::rejoining::{TIMEOUT, assert_one_match, endings, freeze, settings, split, story};

#[test]
fn the_smaller_part_rejoins_the_larger_and_the_lowest_index_breaks_a_tie() {
    for (peers, smaller) in [(5, &[0, 1][..]), (4, &[1, 2]), (2, &[1])] {
        for is_mended in [true, false] {
            let mut fixture = Fixture::new(3, 7, 1);
            let mut rig = fixture.peers(settings(Mode::Rollback, peers), peers, link(60, 20, 10));
            rig.run_for(1000);
            split(&mut rig, smaller, true);
            rig.run_for(3000);
            split(&mut rig, smaller, !is_mended);
            let endings = endings(&mut rig);
            for (index, machine) in rig.machines.iter().enumerate() {
                let is_alone = !is_mended && (smaller.contains(&index) || peers == 2);
                assert_eq!(endings[index], Some(if is_alone { Ending::Alone } else { Ending::Finished }));
                assert_eq!(story(&machine.log).contains(&"undone"), is_mended && smaller.contains(&index));
            }
            if is_mended {
                assert_one_match(&mut rig);
            }
        }
    }
}

#[test]
fn a_result_that_the_others_never_compared_is_marked() {
    let mut fixture = Fixture::new(1, 2, 1);
    let mut rehearsal = fixture.peers(settings(Mode::Rollback, 2), 2, link(100, 0, 0));
    rehearsal.run_to_end();
    let last = rehearsal.session(0).timeline().confirmed_tick();
    drop(rehearsal);
    // Peer 1 gets all that it needs, but its own last inputs never arrive.
    for (leaves, ending) in [(false, Ending::Alone), (true, Ending::Stopped)] {
        let mut rig = fixture.peers(settings(Mode::Rollback, 2), 2, link(100, 0, 0));
        rig.run_until(|rig| rig.session(1).timeline().tick() + 12 >= last);
        rig.network.set_cut(1, 0, true);
        rig.run_until(|rig| rig.session(1).timeline().confirmed_tick() == last);
        if leaves {
            rig.session(1).leave();
        }
        assert_eq!(endings(&mut rig), [Ending::Alone, ending].map(Some));
    }
}

#[test]
fn a_stale_peer_cannot_undo_a_result() {
    let mut fixture = Fixture::new(2, 2, 1);
    let start = fixture.start.clone();
    let mut rig = fixture.peers(settings(Mode::Rollback, 3).rematches(true), 3, link(60, 10, 5));
    rig.run_for(500);
    rig.machines[0].frozen = true;
    rig.run_to_result(1);
    rig.session(1).leave();
    rig.machines[0].frozen = false;
    rig.run_for(8000);
    assert!(!story(&rig.machines[2].log).contains(&"undone") && rig.machines[0].log.results.is_empty());
    rig.session(2).rematch(start).unwrap();
    rig.run_until(|rig| rig.machines[2].log.results.len() == 2 && !rig.machines[0].log.results.is_empty());
    assert_eq!(rig.machines[0].log.results, rig.machines[2].log.results[1..]);
}

#[test]
fn neither_a_kick_nor_latecomers_give_a_split_two_results() {
    for is_kick in [true, false] {
        let mut fixture = Fixture::new(3, 7, 1);
        let settings = settings(Mode::Rollback, 5).late(if is_kick { &[] } else { &[3, 4] });
        let mut rig = fixture.peers(settings, 5, link(60, 10, 5));
        (3..5).for_each(|late| rig.machines[late].frozen = !is_kick);
        rig.run_for(1000);
        split(&mut rig, &[0, 1], true);
        rig.run_for(2000);
        (3..5).for_each(|late| rig.machines[late].frozen = false);
        if is_kick {
            rig.session(0).kick(2).unwrap();
        }
        let is_finished: Vec<_> = endings(&mut rig).iter().map(|&ending| ending == Some(Ending::Finished)).collect();
        assert_eq!(is_finished, [0, 1, 2, 3, 4].map(|peer| (peer < 2) != is_kick));
        assert!(!rig.machines[4].log.ticks.is_empty());
    }
}

#[test]
fn a_split_heals_though_the_members_of_a_part_ended_the_last_match_differently() {
    let mut fixture = Fixture::new(3, 2, 1);
    let start = fixture.start.clone();
    let mut rig = fixture.peers(settings(Mode::Rollback, 5).rematches(true), 5, link(100, 0, 0));
    // Peer 1 gets every input, but the last hashes only from peer 0.
    rig.run_until(|rig| {
        let timeline = rig.session(1).timeline();
        timeline.game().is_over(timeline.confirmed())
    });
    (2..5).for_each(|peer| rig.network.set_cut(peer, 1, true));
    rig.run_for(300);
    split(&mut rig, &[0, 1], true);
    rig.run_to_result(1);
    assert_eq!(
        [0, 1, 2].map(|peer| rig.machines[peer].log.results[0].0),
        [Ending::Finished, Ending::Alone, Ending::Finished]
    );
    (3..5).for_each(|peer| rig.session(peer).leave());
    (0..3).for_each(|peer| rig.session(peer).rematch(start.clone()).unwrap());
    rig.run_for(500);
    split(&mut rig, &[0, 1], false);
    rig.run_for(5000);
    let second = |peer: usize| rig.machines[peer].log.results.get(1).copied();
    assert!(second(0).is_some() && second(1) == second(0) && second(2) == second(0));
    // A peer 1 that waited for the smaller part would stall the others until they gave it up.
    assert_eq!([0, 1, 2].map(|peer| story(&rig.machines[peer].log).contains(&"undone")), [false, false, true]);
}

#[test]
fn a_newcomer_raises_no_alarm_if_both_sides_of_a_split_let_it_in() {
    let mut fixture = Fixture::new(3, 8, 1);
    // Peers 1 and 2 are the first to give anyone up.
    let patience = |peer| if (1..3).contains(&peer) { TIMEOUT } else { 3 * TIMEOUT };
    let kind = |peer| Kind::Peer(peer, PeerSettings::rollback(5).late(&[4]).timeout(patience(peer)));
    let mut rig = fixture.build(5, link(40, 0, 0), kind);
    freeze(&mut rig, 4, 1000);
    rig.run_until(|rig| story(&rig.machines[4].log) == ["out"]);
    // They lack peer 3's inputs up to the admission's tick, and so reach it in another state than the host.
    (1..3).for_each(|peer| rig.network.set_cut(3, peer, true));
    rig.run_until(|rig| story(&rig.machines[4].log).contains(&"resynced"));
    split(&mut rig, &[1, 2], true);
    (1..3).for_each(|peer| {
        [(4, peer), (peer, 4)].into_iter().for_each(|(from, to)| rig.network.set_cut(from, to, false))
    });
    rig.run_to_end();
    assert!(rig.session(1).timeline().absence(4).is_some());
    assert!(rig.machines.iter().all(|machine| machine.log.desync_ticks().is_empty()));
}
