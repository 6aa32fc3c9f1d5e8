//! Cars that join, leave and change in a running world.

use lockball_core::math::Random;
use lockball_core::{EventKind, Game, PresetId, Seat, Team};

use crate::scene::*;

const MERC: Seat = Seat { team: Team::Orange, preset: PresetId::MERC };

#[test]
fn a_car_that_comes_and_goes_far_away_changes_nothing_for_the_rest() {
    let (ball, cars) = pile_up(&mut Random::new(3));
    let bystander = (MERC, car([0.0, 0.0, 1900.0], [0.0; 3]));
    for ticks in 10..50 {
        let mut alone = Scene::in_game(Game::standard(), ball, &cars[..7]);
        let mut watched = Scene::in_game(Game::standard(), ball, &[&[bystander], &cars[..7]].concat());
        for _ in 0..ticks {
            alone.step(&[BOOST; 8]);
            watched.step(&[BOOST; 8]);
        }
        let Scene { game, mut world, .. } = watched;
        game.remove_car(&mut world, 0).unwrap();
        assert_eq!((world.cars(), world.full_ball_state()), (alone.world.cars(), alone.world.full_ball_state()));
        assert_eq!(game.add_car(&mut world, MERC, bystander.1), Ok(7));
        assert_eq!(&world.cars()[..7], alone.world.cars());
        assert_eq!(game.add_car(&mut world, MERC, bystander.1).unwrap_err().field(), "cars");
    }
}

#[test]
fn an_added_car_plays_and_a_removed_one_scores_no_goal() {
    let mut scene = Scene::new(ball([0.0, 4000.0, 93.15], [0.0; 3]), &[]);
    let striker = driving(0.0, 3500.0, std::f64::consts::FRAC_PI_2, 1400.0);
    scene.game.add_car(&mut scene.world, Seat::default(), striker).unwrap();
    scene.run_until(THROTTLE, |scene| scene.events.contains(&EventKind::BallHit { car: 0 }));
    scene.game.remove_car(&mut scene.world, 0).unwrap();
    assert!(scene.run(240, IDLE).events.contains(&EventKind::Goal { team: Team::Blue, scorer: None }));
}

#[test]
fn a_car_keeps_its_dodge_through_a_change_of_seat() {
    let mut scene = Scene::one_car(car([0.0, 0.0, 900.0], [0.0; 3]));
    let mut expected = scene.run(5, lockball_core::Input { pitch: -128, ..JUMP }).car().full_state();
    scene.game.set_seat(&mut scene.world, 0, MERC).unwrap();
    (expected.team, expected.preset) = (MERC.team, MERC.preset);
    assert!(scene.car().is_dodging() && scene.car().full_state() == expected);
}

#[test]
fn a_refused_change_of_cars_changes_nothing() {
    let Scene { game, mut world, .. } = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    let (before, unknown) = (world.clone(), Seat { preset: PresetId::new(7), ..MERC });
    assert_eq!(game.add_car(&mut world, unknown, car([0.0, 0.0, 900.0], [0.0; 3])).unwrap_err().field(), "preset");
    assert_eq!(game.add_car(&mut world, MERC, car([0.0, 0.0, -90.0], [0.0; 3])).unwrap_err().field(), "position");
    assert_eq!(game.set_seat(&mut world, 0, unknown).unwrap_err().field(), "preset");
    assert_eq!(game.remove_car(&mut world, 1).unwrap_err().field(), "slot");
    assert_eq!(world, before);
}
