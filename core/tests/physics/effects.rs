//! Impulses, boost and demolitions that come from the user's code.

use lockball_core::math::Scalar;
use lockball_core::{EventKind, StateError};

use crate::scene::*;

#[test]
fn an_impulse_wakes_the_ball_and_keeps_who_touched_it() {
    let mut scene = Scene::new(ball([0.0, 0.0, 93.15], [0.0; 3]), &[driving(-300.0, 0.0, 0.0, 100.0)]);
    let mut state = scene.world.full_ball_state();
    state.last_touches = [Some(0), None];
    scene.game.set_full_ball(&mut scene.world, state).unwrap();
    scene.game.apply_ball_impulse(&mut scene.world, vector([0.0, 3000.0, 300.0]), None).unwrap();
    assert_eq!(floats(scene.world.ball().velocity()), [0.0, 3000.0, 300.0]);
    assert_eq!(floats(scene.world.ball().spin()), [0.0; 3]);
    scene.run(400, IDLE);
    assert!(scene.events.iter().any(|event| matches!(event, EventKind::Goal { scorer: Some(0), .. })));
}

#[test]
fn an_impulse_off_the_centre_spins_a_body_by_its_inertia() {
    let Scene { game, mut world, .. } =
        Scene::new(ball([0.0, 0.0, 500.0], [0.0; 3]), &[car([900.0, 0.0, 500.0], [0.0; 3])]);
    game.apply_ball_impulse(&mut world, vector([100.0, 0.0, 0.0]), Some(vector([0.0, 0.0, 591.25]))).unwrap();
    assert_all_near(floats(world.ball().spin()), [0.0, 2.5 * 100.0 / 91.25, 0.0], 1e-3);

    game.apply_car_impulse(&mut world, 0, vector([0.0, 100.0, 0.0]), Some(vector([950.0, 0.0, 500.0]))).unwrap();
    let [length, width, _] = floats(game.rules().presets()[0].hitbox_size());
    let yaw_moment = (length * length + width * width) / 12.0;
    assert_all_near(floats(world.cars()[0].spin()), [0.0, 0.0, 50.0 * 100.0 / yaw_moment], 1e-3);
    assert_eq!(floats(world.cars()[0].velocity()), [0.0, 100.0, 0.0]);
}

#[test]
fn the_largest_impulses_pile_up_without_overflow() {
    let mut scene = Scene::new(ball([0.0, 0.0, 500.0], [0.0; 3]), &[car([0.0, 0.0, 600.0], [0.0; 3])]);
    let (impulse, lever) = (vector([16e3, -16e3, 16e3]), vector([500.0, 500.0, -500.0]));
    for _ in 0..200 {
        let Scene { game, world, .. } = &mut scene;
        for _ in 0..3 {
            game.apply_ball_impulse(world, impulse, Some(world.ball().position() + lever)).unwrap();
            game.apply_car_impulse(world, 0, -impulse, Some(world.cars()[0].position() + lever)).unwrap();
        }
        assert_eq!(game.restore(&world.snapshot()).as_ref(), Ok(&*world));
        scene.run(1, BOOST);
    }
}

#[test]
fn a_demolished_car_feels_nothing_and_comes_back_on_time() {
    let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 500.0));
    scene.game.demolish(&mut scene.world, 0).unwrap();
    let before = scene.run(100, IDLE).world.clone();
    scene.game.demolish(&mut scene.world, 0).unwrap();
    scene.game.apply_car_impulse(&mut scene.world, 0, vector([100.0; 3]), None).unwrap();
    assert_eq!(scene.world, before);
    assert_eq!(scene.run_until(IDLE, |scene| !scene.car().is_demolished()), 360);
}

#[test]
fn a_tank_stops_at_empty_and_at_full() {
    let Scene { game, mut world, .. } = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    for (amount, tank) in [(-30, 70), (50, 100), (-100, 0), (-1, 0), (12, 12)] {
        game.give_boost(&mut world, 0, Scalar::from_int(amount)).unwrap();
        assert_eq!(world.cars()[0].boost(), Scalar::from_int(tank));
    }
}

#[test]
fn a_refused_effect_names_its_argument_and_changes_nothing() {
    let Scene { game, mut world, .. } = Scene::one_car(driving(3000.0, 0.0, 0.0, 0.0));
    let (before, push) = (world.clone(), vector([1.0; 3]));
    let field = |result: Result<(), StateError>| result.unwrap_err().field();
    assert_eq!(field(game.apply_ball_impulse(&mut world, vector([0.0, 17e3, 0.0]), None)), "impulse");
    assert_eq!(field(game.apply_car_impulse(&mut world, 0, push, Some(vector([-32767.0, 0.0, 0.0])))), "point");
    assert_eq!(field(game.apply_car_impulse(&mut world, 1, push, None)), "slot");
    assert_eq!(field(game.give_boost(&mut world, 0, Scalar::from_int(32767))), "amount");
    assert_eq!(field(game.demolish(&mut world, 1)), "slot");
    assert_eq!(world, before);
}
