//! Landings, wall impacts, the goal's frame and going supersonic, and where and how hard things meet.

use std::collections::VecDeque;
use std::time::Duration;

use lockball_core::math::{Quat, Random};
use lockball_core::net::{CueStatus, MAX_MESSAGE, Notice, Peer, PeerSettings, Session};
use lockball_core::{Bot, EventKind, Game, Impact, Input, Roster, Team};

use crate::scene::*;

fn impacts(mut scene: Scene, ticks: u32) -> Vec<(EventKind, Impact)> {
    let mut found = Vec::new();
    (0..ticks).for_each(|_| _ = scene.game.step_with_impacts(&mut scene.world, &[], &mut found));
    found.into_iter().map(|(event, impact)| (event.kind, impact)).collect()
}

/// The point is held to `slack` in uu, since a tick finds bodies some way into each other.
#[track_caller]
fn assert_impact(impact: Impact, (point, slack): ([f64; 3], f64), normal: [f64; 3], strength: f64) {
    assert_all_near(floats(impact.point), point, slack);
    assert_all_near(floats(impact.normal), normal, 0.02);
    assert_near(impact.strength.to_f64(), strength, 0.02 * strength);
}

#[test]
fn a_bounce_is_on_the_surface_however_deep_the_tick_finds_the_ball() {
    let found = impacts(Scene::new(ball([4000.0, 300.0, 900.0], [5000.0, 0.0, 0.0]), &[]), 5);
    let [(EventKind::BallBounce, impact)] = found[..] else { panic!("{found:?}") };
    assert_impact(impact, ([4096.0, 300.0, 900.0], 0.1), [-1.0, 0.0, 0.0], 5000.0);
}

#[test]
fn only_a_bounce_off_the_frame_is_a_post_or_crossbar() {
    for (team, side) in [(Team::Orange, 1.0), (Team::Blue, -1.0)] {
        let (post, crossbar) = (Some(EventKind::PostHit { team }), Some(EventKind::CrossbarHit { team }));
        for (x, z, expected) in [
            (900.0, 300.0, post),
            (-820.0, 300.0, post),
            (0.0, 650.0, crossbar),
            (500.0, 570.0, crossbar),
            (1000.0, 300.0, None),
            (-960.0, 300.0, None),
            (0.0, 750.0, None),
            (1500.0, 645.0, None),
            (900.0, 1200.0, None),
        ] {
            let found = impacts(Scene::new(ball([x, side * 4950.0, z], [0.0, side * 2000.0, 0.0]), &[]), 14);
            assert_eq!(
                (found[0].0, found.get(1).map(|&(kind, _)| kind)),
                (EventKind::BallBounce, expected),
                "at {x}, {z}"
            );
        }
        let through_the_mouth = ball([700.0, side * 5050.0, 150.0], [0.0, side * 1000.0, -900.0]);
        assert!(matches!(impacts(Scene::new(through_the_mouth, &[]), 14)[..], [(EventKind::BallBounce, _)]));
    }
}

#[test]
fn a_hit_is_as_strong_as_the_bodies_were_closing() {
    let scene =
        Scene::new(ball([0.0, 0.0, 920.0], [-500.0, 0.0, 0.0]), &[car([-170.0, 0.0, 900.0], [1000.0, 0.0, 0.0])]);
    let [(EventKind::BallHit { car: 0 }, impact)] = impacts(scene, 5)[..] else { panic!() };
    assert_impact(impact, ([-88.0, 0.0, 920.0], 3.0), [1.0, 0.0, 0.0], 1500.0);
}

#[test]
fn a_bump_or_a_demolition_points_at_its_victim_from_either_slot() {
    for (speed, attacker, victim) in [(1000.0, 0, 1), (1000.0, 1, 0), (2300.0, 0, 1), (2300.0, 1, 0)] {
        for heading in [0.0, std::f64::consts::PI] {
            let side = heading.cos();
            let mut cars = [driving(-135.0 * side, 0.0, heading, speed), driving(0.0, 0.0, heading, 0.0)];
            cars.swap(0, attacker.into());
            let (kind, impact) = impacts(Scene::new(out_of_the_way(), &cars), 6)[0];
            let expected = if speed > 2200.0 {
                EventKind::Demolition { attacker, victim }
            } else {
                EventKind::Bump { attacker, victim }
            };
            assert_eq!(kind, expected);
            assert_impact(impact, ([-46.0 * side, 0.0, 38.0], 20.0), [side, 0.0, 0.0], speed);
        }
    }
}

#[test]
fn a_car_lands_once_on_its_wheels_and_hits_a_wall_with_its_body() {
    let found = impacts(Scene::one_car(car([500.0, 0.0, 33.0], [0.0, 0.0, -400.0])), 120);
    let [(EventKind::Landing { car: 0 }, impact)] = found[..] else { panic!("{found:?}") };
    assert_impact(impact, ([509.0, 0.0, 0.0], 1.0), [0.0, 0.0, 1.0], 405.0);

    let (kind, impact) = impacts(Scene::one_car(car([4000.0, 0.0, 900.0], [1000.0, 0.0, 0.0])), 10)[0];
    assert_eq!(kind, EventKind::WallImpact { car: 0 });
    assert_impact(impact, ([4096.0, 0.0, 920.0], 45.0), [-1.0, 0.0, 0.0], 1000.0);

    let mut on_its_roof = car([0.0, 0.0, 42.0], [0.0; 3]);
    on_its_roof.orientation = Quat::from_f64([1.0, 0.0, 0.0, 0.0]).unwrap();
    assert_eq!(impacts(Scene::one_car(on_its_roof), 240), []);
}

#[test]
fn going_supersonic_is_one_event_and_a_jump_has_one_landing() {
    let mut scene = Scene::one_car(driving(-3500.0, 0.0, 0.0, 0.0));
    scene.run_until(BOOST, |scene| scene.car().is_supersonic());
    assert_eq!(scene.events, [EventKind::Supersonic { car: 0 }]);
    scene.run(1, Input { jump: true, ..BOOST }).run(150, THROTTLE);
    assert_eq!(scene.events[1..], [EventKind::Jump { car: 0 }, EventKind::Landing { car: 0 }]);
}

#[test]
fn asking_for_impacts_changes_nothing_and_each_meeting_has_one() {
    use EventKind::*;
    let mut random = Random::new(6);
    for _ in 0..30 {
        let (ball, cars) = pile_up(&mut random);
        let (Scene { game, mut world, .. }, mut inputs) = (Scene::in_game(Game::standard(), ball, &cars), [BOOST; 8]);
        for _ in 0..400 {
            mash(&mut random, &mut inputs);
            let (mut twin, mut found) = (world.clone(), Vec::new());
            let events = game.step_with_impacts(&mut world, &inputs, &mut found);
            assert!(game.step(&mut twin, &inputs) == events && twin == world);
            let meetings = events.iter().filter(|event| {
                matches!(event.kind, BallHit { .. } | BallBounce | Bump { .. } | Demolition { .. })
                    || matches!(event.kind, Landing { .. } | WallImpact { .. } | PostHit { .. } | CrossbarHit { .. })
            });
            assert!(meetings.eq(found.iter().map(|&(event, _)| event)));
            found.iter().for_each(|(_, impact)| assert_near(size(impact.normal), 1.0, 1e-3));
        }
    }
}

#[test]
fn each_cue_of_a_hit_has_an_impact_through_rollbacks() {
    let game = Game::standard();
    let start = game.kickoff(Roster::teams_of(1), 3);
    let mut peers =
        [0, 1].map(|slot| Peer::new(game.clone(), start.clone(), slot, PeerSettings::rollback(2), &mut []).unwrap());
    let (mut bots, mut in_flight, mut hits) =
        ([0, 1].map(|slot| Bot::new(slot, 3)), VecDeque::<(Duration, usize, Vec<u8>)>::new(), 0);
    for now in (0..60_000).step_by(16).map(Duration::from_millis) {
        while let Some((_, from, bytes)) = in_flight.pop_front_if(|(arrival, ..)| *arrival <= now) {
            peers[1 - from].handle_message(now, from as u32, &bytes);
        }
        for (slot, peer) in peers.iter_mut().enumerate() {
            while let Some(notice) = peer.poll(now) {
                match notice {
                    Notice::NeedInput => peer.set_input(bots[slot].play(&game, peer.timeline().world())),
                    Notice::Cue { status: CueStatus::Announced | CueStatus::Confirmed, event, .. }
                        if matches!(event.kind, EventKind::BallHit { .. }) =>
                    {
                        assert!(peer.timeline().impact(event).is_some(), "{notice:?}");
                        hits += 1;
                    }
                    _ => {}
                }
            }
            while let Some(message) = peer.poll_transmit(now, &mut [0; MAX_MESSAGE]) {
                in_flight.push_back((now + Duration::from_millis(80), slot, message.bytes.to_vec()));
            }
        }
    }
    assert!(hits > 40 && peers[0].stats().rollbacks > 100, "{hits} cues");
}
