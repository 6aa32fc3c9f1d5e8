//! What holds in every mode.

use lockball::net::{Conditions, Ending, Notice};
use lockball_tests::network::soak::{Sport, Trial};
use lockball_tests::network::{Fixture, Mode, link};

#[test]
fn the_worst_link_of_the_soak_ends_on_one_hash() {
    for seed in 0..4 {
        let figures = Trial::new(seed).run(Sport::CarSoccer, 12);
        assert!(figures.iter().all(|stats| stats.messages_lost > 0));
    }
}

#[test]
fn every_confirmed_tick_is_compared() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(1, 5, 1);
        let mut rig = fixture.rig(mode, link(100, 20, 10));
        rig.assert_all_finish_alike();
        let session = rig.session(1);
        assert_eq!(session.stats().agreed_ticks, u64::from(session.timeline().confirmed().tick()), "{mode:?}");
    }
}

#[test]
fn a_planted_corruption_is_reported_at_its_own_tick_with_its_field() {
    for (mode, tick) in Mode::ALL.into_iter().flat_map(|mode| [1, 2, 333].map(|tick| (mode, tick))) {
        let mut fixture = Fixture::new(2, 4, tick.into());
        let mut rig = fixture.rig(mode, link(200, 30, 20));
        rig.machines[2].corrupt_with(tick, lockball::World::displace_ball);
        rig.run_to_end();
        assert_eq!(rig.machines[0].log.desync_ticks(), [tick], "{mode:?}");
        assert!(rig.machines[2].log.desync_ticks().iter().all(|&reported| reported == tick), "{mode:?}");
        let evidence = rig.session(2).timeline().evidence().unwrap();
        let fields = evidence.ours().unwrap().diff(evidence.theirs().unwrap()).map(|field| field.name().to_string());
        assert_eq!((evidence.tick(), fields.collect()), (tick, vec!["ball.position.x".to_owned()]), "{mode:?}");
    }
}

#[test]
fn no_input_is_late_on_a_perfect_link() {
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..8).map(move |seed| (mode, seed))) {
        let mut fixture = Fixture::new(2, 5, seed);
        let mut rig = fixture.rig(mode, Conditions::perfect());
        rig.assert_all_finish_alike();
        for index in 0..rig.machines.len() {
            let stats = rig.session(index).stats();
            assert!(stats.inputs > 500);
            assert_eq!((stats.starved_inputs, stats.messages_lost), (0, 0), "{mode:?}, seed {seed}, machine {index}");
        }
    }
}

#[test]
fn machines_can_start_in_any_order() {
    for mode in Mode::ALL {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let mut fixture = Fixture::new(if matches!(mode, Mode::Served(_)) { 1 } else { 2 }, 1, 1);
            let mut rig = match mode {
                Mode::Served(_) => fixture.rig(mode, link(80, 10, 10)),
                _ => fixture.peers(mode.peers(3), 3, link(80, 10, 10)),
            };
            rig.machines.iter_mut().for_each(|machine| machine.frozen = true);
            for index in order {
                rig.run_for(3000);
                rig.machines[index].frozen = false;
            }
            rig.assert_all_finish_alike();
            assert!(rig.machines.iter().all(|machine| machine.log.ticks.contains_key(&1)), "{mode:?}, {order:?}");
        }
    }
}

#[test]
fn the_tick_counter_can_wrap() {
    for (mode, first) in Mode::ALL.into_iter().flat_map(|mode| [u32::MAX - 200, (1 << 31) - 200].map(|at| (mode, at))) {
        let mut fixture = Fixture::new(1, 4, 1);
        let mut bytes = fixture.start.snapshot().to_vec();
        let field = fixture.start.fields().find(|field| field.name().to_string() == "tick").unwrap();
        bytes[field.bytes()].copy_from_slice(&first.to_le_bytes());
        fixture.start = fixture.game.restore(&bytes).unwrap();
        let mut rig = fixture.rig(mode, link(150, 20, 10));
        rig.assert_all_finish_alike();
        let ticks = rig.session(1).timeline().confirmed().tick().wrapping_sub(first);
        assert!(ticks >= 480 && rig.session(1).stats().agreed_ticks == u64::from(ticks), "{mode:?}");
    }
}

#[test]
fn the_figures_describe_the_link() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(1, 10, 1);
        let mut rig = fixture.rig(mode, link(120, 0, 10).frame_rate(240));
        rig.assert_all_finish_alike();
        let stats = rig.session(1).stats();
        assert!((120..130).contains(&stats.round_trip.as_millis()), "{mode:?}: {stats:?}");
        assert!((70..130).contains(&stats.loss_permille()), "{mode:?}: {stats:?}");
        assert_eq!(stats.rollbacks > 0 && stats.total_correction >= stats.corrections, mode != Mode::Lockstep);
    }
}

#[test]
fn the_same_seed_gives_the_same_match() {
    let play = |seed| {
        let mut fixture = Fixture::new(1, 3, seed);
        let mut rig = fixture.rig(Mode::Rollback, link(100, 30, 20));
        rig.run_to_end();
        (rig.machines[0].log.last_hash, rig.session(0).stats())
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn a_machine_that_leaves_is_not_waited_for() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(1, 3, 1);
        let mut rig = fixture.rig(mode, link(60, 0, 0));
        rig.run_for(1000);
        rig.session(1).leave();
        rig.run_for(200);
        assert_eq!(rig.machines[1].log.ending, Some(Ending::Stopped));
        let [.., Notice::Left { address: 1, .. }, Notice::Absence { .. }] = rig.machines[0].log.news[..] else {
            panic!("{mode:?}: {:?}", rig.machines[0].log.news)
        };
    }
}
