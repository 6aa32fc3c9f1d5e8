//! Kickoffs, pads, goals and the clock.

use lockball_core::math::Scalar;
use lockball_core::{EventKind, Game, PadSize, Phase, Roster, Seat, Team};

use crate::scene::*;

fn short_match(overtime_seconds: &str) -> Scene {
    let game = game(&[("match-seconds", "2"), ("overtime-seconds", overtime_seconds)]);
    Scene::of(game.kickoff(Roster::teams_of(1), 1), game)
}

fn run_to(scene: &mut Scene, phase: Phase) -> u32 {
    scene.run_until(IDLE, |scene| scene.world.phase() == phase)
}

fn shoot(scene: &mut Scene, towards: f64) {
    scene.game.set_ball(&mut scene.world, ball([0.0, 5200.0 * towards, 300.0], [0.0, 1200.0 * towards, 0.0])).unwrap();
}

#[test]
fn a_kickoff_puts_each_orange_car_opposite_a_blue_one_and_holds_them_until_the_countdown_ends() {
    let game = Game::standard();
    let mut world = game.kickoff(Roster::teams_of(4), 5);
    let start = world.clone();
    for pair in world.cars().chunks(2) {
        let [x, y, z] = floats(pair[0].position());
        assert!(y < 0.0 && floats(pair[1].position()) == [-x, -y, z]);
    }
    let events: Vec<_> = (0..360).flat_map(|_| game.step(&mut world, &[BOOST; 8])).collect();
    assert_eq!((events.len(), events[0].tick, events[0].kind), (1, 360, EventKind::Kickoff));
    assert_eq!((world.cars(), world.clock()), (start.cars(), 300 * 120));
    assert!((0..10).any(|seed| game.kickoff(Roster::teams_of(4), seed).cars() != start.cars()));
}

#[test]
fn a_goal_stops_the_clock_and_brings_a_new_kickoff_and_the_leader_wins() {
    let mut scene = short_match("5");
    run_to(&mut scene, Phase::Playing);
    shoot(&mut scene, -1.0);
    assert_eq!(run_to(&mut scene, Phase::GoalPause), 362);
    assert_eq!(scene.events.last(), Some(&EventKind::Goal { team: Team::Orange, scorer: None }));
    assert_eq!(run_to(&mut scene, Phase::Countdown), 362 + 360);
    assert_eq!((scene.world.score(), scene.world.clock()), ([0, 1], 238));
    assert_eq!(floats(scene.world.ball().position())[..2], [0.0, 0.0]);
    assert_eq!(run_to(&mut scene, Phase::Ended), 362 + 720 + 238);
    assert_eq!(scene.events.last(), Some(&EventKind::MatchEnd));
}

#[test]
fn a_level_match_goes_to_overtime_which_a_goal_or_its_limit_ends() {
    for scores in [false, true] {
        let mut scene = short_match("5");
        assert_eq!(scene.run_until(IDLE, |scene| scene.world.is_overtime()), 600);
        run_to(&mut scene, Phase::Playing);
        if scores {
            shoot(&mut scene, 1.0);
        }
        assert_eq!(run_to(&mut scene, Phase::Ended), if scores { 960 + 362 } else { 960 + 600 });
        assert_eq!(scene.world.score(), [scores.into(), 0]);
    }
    assert_eq!(run_to(&mut short_match("0"), Phase::Ended), 600);
}

#[test]
fn play_goes_on_after_the_buzzer_until_the_ball_lands() {
    for (falling, last_tick) in [(-1.0, 599 + 204), (0.0, 599 + 1200)] {
        let mut scene = short_match("0");
        scene.run(599, IDLE);
        scene.game.set_ball(&mut scene.world, ball([0.0, 0.0, 1020.0], [0.0, 0.0, falling])).unwrap();
        assert_eq!(run_to(&mut scene, Phase::Ended), last_tick);
    }
}

#[test]
fn in_free_play_a_goal_counts_once_names_its_scorer_and_resets_nothing() {
    let mut scene =
        Scene::new(ball([0.0, 4900.0, 93.15], [0.0; 3]), &[driving(0.0, 4600.0, std::f64::consts::FRAC_PI_2, 600.0)]);
    scene.run(120, IDLE);
    assert_eq!(scene.world.score(), [1, 0]);
    assert!(scene.events.contains(&EventKind::Goal { team: Team::Blue, scorer: Some(0) }));
    assert!(scene.world.ball().position().y.to_f64() > 5215.5);
}

#[test]
fn a_pad_goes_to_the_first_car_with_room_and_returns_in_its_time() {
    let game = Game::standard();
    let pads = game.rules().pads();
    assert_eq!((pads.len(), pads.iter().filter(|pad| pad.size() == PadSize::Big).count()), (34, 6));
    for (pad, gift, away_ticks) in [(18, 100.0, 1200), (17, 12.0, 480)] {
        let [x, y, _] = floats(pads[pad].position());
        let with_boost = |dx: f64, dy: f64, boost| {
            let mut car = driving(x + dx, y + dy, 0.0, 0.0);
            car.boost = Scalar::from_int(boost);
            (Seat::default(), car)
        };
        let cars = [with_boost(0.0, -120.0, 100), with_boost(0.0, 900.0, 0), with_boost(0.0, 120.0, 0)];
        let mut scene = Scene::in_game(game.clone(), out_of_the_way(), &cars);
        assert_eq!(scene.run(1, IDLE).events, [EventKind::PadPickup { car: 2, pad: pad as u8 }]);
        assert_eq!(scene.world.cars()[2].boost().to_f64(), gift);

        // The latecomer has the lower slot, but gets the pad only if the earlier car is full.
        scene.game.set_car(&mut scene.world, 1, with_boost(0.0, 0.0, 0).1).unwrap();
        assert!(!scene.run(1, IDLE).world.pad_is_ready(pad));
        assert_eq!(scene.run_until(IDLE, |scene| scene.events.len() == 2), 1 + away_ticks);
        assert_eq!(scene.events[1], EventKind::PadPickup { car: if gift < 100.0 { 2 } else { 1 }, pad: pad as u8 });
    }
}
