//! The getters and setters of the whole state.

use lockball_core::math::{Scalar, Unit};
use lockball_core::{FullCarState, Input, PresetId, Team};

use crate::scene::*;

#[test]
fn a_dodge_that_is_set_goes_on_as_one_that_was_played() {
    let mut played = Scene::one_car(car([0.0, 0.0, 900.0], [0.0; 3]));
    played.run(1, Input { pitch: -128, yaw: 127, ..JUMP }).run(8, IDLE);
    let mut placed = Scene::one_car(played.car().state());
    let mut state = placed.car().full_state();
    state.set_dodge(9, Unit::ONE, Unit::ONE).unwrap();
    placed.game.set_full_car(&mut placed.world, 0, state).unwrap();
    assert!(placed.car().is_dodging() && !placed.car().has_second_jump());
    for _ in 0..150 {
        let pull = Input { pitch: 60, ..IDLE };
        assert_eq!(placed.run(1, pull).car().state(), played.run(1, pull).car().state());
    }
}

#[test]
fn a_car_field_out_of_range_is_named_and_changes_nothing() {
    let Scene { game, mut world, .. } = Scene::one_car(driving(0.0, 0.0, 0.0, 500.0));
    let before = world.clone();
    type Change = fn(&mut FullCarState);
    macro_rules! changes {
        ($($field:ident = $value:expr),*) => { [$((stringify!($field), (|car| car.$field = $value) as Change)),*] };
    }
    for (field, change) in changes![
        preset = PresetId::new(6),
        position = vector([5000.0, 0.0, 500.0]),
        velocity = vector([17e3, 0.0, 0.0]),
        spin = vector([0.0, 101.0, 0.0]),
        boost = Scalar::from_int(-1),
        powerslide = 121,
        wheels_touching = 5,
        wheels_on_arena = 5,
        ground_normal = vector([0.0, 0.0, 0.5]),
        jump_hold_ticks = 25,
        dodge_ticks = 80,
        pitch_lock_ticks = 37,
        dodge_pitch_torque = -225,
        dodge_roll_torque = 261,
        auto_flip_ticks = -49,
        manifold_plane = 4,
        manifold_count = 5,
        manifold_corners = [0, 0, 0, 8],
        supersonic_ticks = 122,
        bump_cooldown_ticks = 32,
        bump_victim = 8,
        pad = 1
    ] {
        let mut state = world.cars()[0].full_state();
        change(&mut state);
        let error = game.set_full_car(&mut world, 0, state).unwrap_err();
        assert!(error.field() == field && error.to_string().contains(field), "{field}: {error}");
    }
    assert_eq!(world, before);
}

#[test]
fn a_sleeping_ball_that_is_given_a_velocity_moves() {
    let mut scene = Scene::new(out_of_the_way(), &[]);
    let mut state = scene.world.full_ball_state();
    state.velocity = vector([120.0, 0.0, 0.0]);
    scene.game.set_full_ball(&mut scene.world, state).unwrap();
    assert_near(floats(scene.run(10, IDLE).world.ball().position())[0], 10.0, 0.1);
}

#[test]
fn a_last_touch_belongs_to_a_car_of_its_team() {
    let Scene { game, mut world, .. } = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    let mut ball = world.full_ball_state();
    for wrong in [[None, Some(0)], [Some(1), None]] {
        ball.last_touches = wrong;
        assert_eq!(game.set_full_ball(&mut world, ball).unwrap_err().field(), "last_touches");
    }
    ball.last_touches = [Some(0), None];
    game.set_full_ball(&mut world, ball).unwrap();
    let mut car = world.cars()[0].full_state();
    car.team = Team::Orange;
    game.set_full_car(&mut world, 0, car).unwrap();
    assert_eq!(world.full_ball_state().last_touches, [None; 2]);
}
