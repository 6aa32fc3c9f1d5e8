//! Car against car.

use std::f64::consts::PI;

use lockball_core::{EventKind, Game, Input, Seat};

use crate::scene::*;

const ROLLING: Input = Input { throttle: 1, handbrake: true, ..IDLE };

fn rear_end(rules: &[(&str, &str)], speed: f64) -> Scene {
    let mut scene =
        Scene::with_rules(rules, out_of_the_way(), &[driving(-150.0, 0.0, 0.0, speed), driving(0.0, 0.0, 0.0, 0.0)]);
    scene.run_until(Input { throttle: 3, ..IDLE }, |scene| !scene.events.is_empty());
    scene
}

#[test]
fn a_bump_from_behind_has_its_measured_result() {
    let scene = rear_end(&[], 1001.5);
    assert_eq!(scene.events, [EventKind::Bump { attacker: 0, victim: 1 }]);
    assert_near(scene.forward_speed(), 452.5, 2.0);
    assert_all_near(floats(scene.world.cars()[1].velocity()), [1347.8, 0.0, 201.8], 4.0);
}

#[test]
fn a_supersonic_car_demolishes_and_the_victim_comes_back_after_three_seconds() {
    let mut scene = rear_end(&[], 2300.0);
    assert_eq!(scene.events, [EventKind::Demolition { attacker: 0, victim: 1 }]);
    assert_near(scene.forward_speed(), 1038.0, 2.0);

    let (demolished_at, wreck) = (scene.world.tick(), scene.world.cars()[1].state());
    assert_eq!(scene.run(359, IDLE).world.cars()[1].state(), wreck);
    assert_eq!(scene.run_until(IDLE, |scene| !scene.world.cars()[1].is_demolished()), demolished_at + 360);
    let back = scene.world.cars()[1];
    assert_eq!(floats(back.position())[1..], [4608.0, 36.0]);
    assert_near(back.boost().to_f64(), 33.333, 0.001);
    assert_eq!(scene.events.last(), Some(&EventKind::Respawn { car: 1 }));
}

#[test]
fn who_can_be_demolished_is_a_rule() {
    assert_eq!(rear_end(&[("demolitions", "off")], 2300.0).events, [EventKind::Bump { attacker: 0, victim: 1 }]);
    for (game, is_demolished) in [(Game::standard(), false), (game(&[("demolitions", "friendly-fire")]), true)] {
        let mates = [driving(-200.0, 0.0, 0.0, 2300.0), driving(0.0, 0.0, 0.0, 0.0)].map(|car| (Seat::default(), car));
        assert_eq!(
            Scene::in_game(game, out_of_the_way(), &mates).run(10, THROTTLE).world.cars()[1].is_demolished(),
            is_demolished
        );
    }
}

#[test]
fn two_cars_can_demolish_each_other() {
    let mut scene = Scene::new(out_of_the_way(), &[driving(-200.0, 0.0, 0.0, 2300.0), driving(200.0, 0.0, PI, 2300.0)]);
    assert!(scene.run(12, ROLLING).world.cars().iter().all(|car| car.is_demolished()));
}

#[test]
fn a_car_can_rest_on_another() {
    let mut scene = Scene::new(out_of_the_way(), &[car([5.0, 0.0, 80.0], [0.0; 3]), driving(0.0, 0.0, 0.0, 0.0)]);
    scene.run(60, IDLE);
    assert!(scene.car().is_grounded() && scene.car().position().z.to_f64() > 60.0 && scene.speed() < 20.0);
}
