//! Lockstep and rollback.

use std::time::Duration;

use lockball::math::{Quat, Scalar, Vec3};
use lockball::net::{Ending, Peer, PeerSettings, Refusal};
use lockball::{BallState, CarState, EventKind, Input};
use lockball_tests::network::{AnySession, Fixture, Machine, Mode, Rig, link};

use crate::numbered;

const TIMEOUT: Duration = Duration::from_secs(1);

/// Asserts that those who remain finish alike, and agree on where the inputs of the frozen ones end.
fn assert_survivors_agree(rig: &mut Rig<'_>) -> Vec<(u32, u32)> {
    rig.assert_all_finish_alike();
    let sorted = |machine: &Machine| machine.log.departures().into_iter().collect::<std::collections::BTreeSet<_>>();
    let departures: Vec<_> = rig.machines.iter().filter(|machine| !machine.frozen).map(sorted).collect();
    assert!(departures.iter().all(|seen| *seen == departures[0]), "{departures:?}");
    let frozen = (0..).zip(&rig.machines).filter(|(_, machine)| machine.frozen).map(|(address, _)| address);
    assert!(departures[0].iter().map(|&(address, _)| address).eq(frozen), "{departures:?}");
    departures[0].iter().copied().collect()
}

#[test]
fn survivors_agree_on_a_peer_lost_at_any_offset() {
    for mode in Mode::PEERS {
        let mut last_ticks = Vec::new();
        // From before its first word, through the greetings, to well into play.
        for frames in 0..64 {
            let mut fixture = Fixture::new(2, 2, frames);
            let settings = mode.peers(3).timeout(TIMEOUT).start_timeout(2 * TIMEOUT);
            let mut rig = fixture.peers(settings, 3, link(60, 20, 15).frame_rate(120));
            rig.run_for(frames * 1000 / 120);
            rig.machines[frames as usize % 3].frozen = true;
            last_ticks.push(assert_survivors_agree(&mut rig)[0].1);
        }
        assert!(last_ticks.contains(&0) && last_ticks.iter().any(|&tick| tick > 20), "{mode:?}: {last_ticks:?}");
    }
}

#[test]
fn inputs_that_reached_only_one_survivor_are_passed_on() {
    let mut fixture = Fixture::new(2, 3, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(3).timeout(TIMEOUT), 3, link(40, 0, 0));
    rig.run_for(1000);
    rig.network.set_cut(2, 0, true);
    rig.run_for(200);
    rig.machines[2].frozen = true;
    let sent = rig.machines[2].log.given.clone();
    assert_eq!(assert_survivors_agree(&mut rig), [(2, sent.len() as u32)]);
    assert_eq!(rig.machines[0].log.used(2)[..sent.len()], sent);
}

#[test]
fn a_second_peer_can_be_lost_while_the_first_is_being_settled() {
    for gap in (0..1400).step_by(50) {
        let mut fixture = Fixture::new(2, 2, gap);
        let mut rig = fixture.peers(PeerSettings::rollback(4).timeout(TIMEOUT), 4, link(100, 30, 15));
        rig.run_for(900);
        rig.machines[3].frozen = true;
        rig.run_for(gap);
        rig.machines[1].frozen = true;
        assert_survivors_agree(&mut rig);
    }
}

#[test]
fn a_peer_that_goes_deaf_does_not_take_healthy_ones_with_it() {
    let mut fixture = Fixture::new(2, 4, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(3).timeout(TIMEOUT), 3, link(60, 20, 5));
    rig.run_for(1000);
    (0..2).for_each(|from| rig.network.set_cut(from, 2, true));
    rig.run_to_end();
    rig.machines[2].frozen = true;
    assert_survivors_agree(&mut rig);
}

#[test]
fn a_changing_input_delay_gives_exactly_one_input_a_tick() {
    for mode in Mode::PEERS {
        let mut fixture = Fixture::new(1, 6, 1);
        let mut rig = fixture.rig(mode, link(80, 20, 10));
        rig.machines[0].script = Some(numbered);
        for delay in [0, 9, 1, PeerSettings::MAX_INPUT_DELAY, 0, 3, 4, 2] {
            rig.run_for(450);
            let AnySession::Peer(peer) = &mut rig.machines[0].role else { unreachable!() };
            peer.set_input_delay(delay).unwrap();
        }
        rig.assert_all_finish_alike();
        let used = rig.machines[1].log.used(0);
        assert!(used.iter().copied().eq((0..used.len()).map(numbered)), "{mode:?}");
    }
}

#[test]
fn prediction_stops_at_the_window_and_lockstep_has_none() {
    for window in [0, 1, 12] {
        let mut fixture = Fixture::new(1, 2, 1);
        let mut rig = fixture.peers(PeerSettings::rollback(2).prediction_window(window), 2, link(300, 0, 0));
        rig.assert_all_finish_alike();
        assert_eq!(rig.machines[0].log.longest_lead, window);
    }
}

#[test]
fn clocks_that_drift_apart_are_kept_together() {
    let mut fixture = Fixture::new(1, 40, 1);
    let mut rig = fixture.rig(Mode::Rollback, link(100, 10, 2).drift_permille(10));
    rig.run_for(5000);
    for _ in 0..30 {
        rig.run_for(1000);
        let [fast, slow] = [0, 1].map(|index| rig.session(index).timeline().world().tick());
        // A frame is two ticks. Left alone, they would part by 2.4 ticks a second.
        assert!(fast.abs_diff(slow) <= 4, "{fast} and {slow}");
    }
}

#[test]
fn a_spectator_sees_the_same_match() {
    let mut fixture = Fixture::new(1, 4, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(2).spectators(2), 4, link(150, 30, 10));
    rig.assert_all_finish_alike();
    assert_eq!(rig.machines[3].log.ticks.len(), rig.machines[0].log.ticks.len());
}

#[test]
fn a_spectator_that_stops_acknowledging_holds_nobody_up() {
    let mut fixture = Fixture::new(1, 10, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(2).spectators(1), 3, link(60, 0, 0));
    rig.run_for(1000);
    rig.machines[2].frozen = true;
    let before = rig.session(0).timeline().world().tick();
    rig.run_for(6000);
    assert!(rig.session(0).timeline().world().tick() - before >= 715);
    rig.assert_all_finish_alike();
    assert_eq!(rig.machines[0].log.departures().len(), 1);
}

#[test]
fn peers_with_different_matches_refuse_each_other() {
    let (mut fixture, other) = (Fixture::new(1, 5, 1), Fixture::new(1, 6, 1));
    let mut rig = fixture.rig(Mode::Rollback, link(60, 0, 20));
    let stranger = Peer::new(other.game, other.start, 1, PeerSettings::rollback(2), &mut []).unwrap();
    rig.machines[1] = Machine::new(AnySession::Peer(stranger.into()));
    rig.run_to_end();
    for machine in &rig.machines {
        assert_eq!((machine.log.ending, machine.log.ticks.len()), (Some(Ending::Refused(Refusal::Setup)), 0));
    }
}

#[test]
fn settings_out_of_range_are_named() {
    let Fixture { game, start, .. } = Fixture::new(1, 5, 1);
    let refusal = |index, settings| Peer::new(game.clone(), start.clone(), index, settings, &mut []).err().unwrap();
    assert_eq!(refusal(0, PeerSettings::rollback(3)).to_string(), "the number of players must be from 1 to 2");
    assert_eq!(refusal(2, PeerSettings::rollback(2)).to_string(), "the peer's index must be from 0 to 1");
    assert!(refusal(0, PeerSettings::lockstep(2).input_delay(61)).to_string().contains("input delay"));
    assert!(refusal(0, PeerSettings::lockstep(2).spectators(usize::MAX)).to_string().contains("spectators"));
}

/// In every test, the log checks that each cue is announced once and settled once, and that the confirmed ones are the
/// real events. Here a car rolls at a ball on the goal line, and backs away at each of many moments.
#[test]
fn a_mispredicted_goal_is_withdrawn_and_never_counts() {
    let at = |x, y, z| Vec3::new(Scalar::from_int(x), Scalar::from_int(y), Scalar::from_int(z));
    let mut withdrawn_goals = 0;
    for milliseconds in (0..1500).step_by(50) {
        let mut fixture = Fixture::new(1, 2, 1);
        let (mut car, Fixture { game, start, .. }) = (CarState::at(at(0, 4900, 17)), &mut fixture);
        car.orientation = Quat::from_f64([0.0, 0.0, 1.0, 1.0]).unwrap();
        game.step(start, &[]);
        game.set_car(start, 0, car).unwrap();
        game.set_ball(start, BallState::at(at(0, 5205, 93))).unwrap();
        let mut rig = fixture.rig(Mode::Rollback, link(400, 0, 0));
        rig.machines.iter_mut().for_each(|one| one.script = Some(|_| Input { throttle: 127, ..Input::NEUTRAL }));
        rig.run_for(milliseconds + 600);
        rig.machines.iter_mut().for_each(|one| one.script = Some(|_| Input { throttle: -128, ..Input::NEUTRAL }));
        rig.assert_all_finish_alike();
        if rig.session(0).timeline().confirmed().score() == [0, 0] {
            let withdrawn = rig.machines.iter().flat_map(|machine| &machine.log.withdrawn);
            withdrawn_goals += withdrawn.filter(|event| matches!(event.kind, EventKind::Goal { .. })).count();
        }
    }
    assert!(withdrawn_goals > 0);
}
