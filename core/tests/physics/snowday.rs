//! The puck. The known values are those of a model that was fitted to replays of the game.

use std::f64::consts::FRAC_PI_2;

use lockball_core::math::{Quat, Random, Scalar, Vec3};
use lockball_core::rigid::{BodyDef, Shape};
use lockball_core::{BallState, CarState, Cast, Collider, EventKind, Phase, Props, Roster, Team};

use crate::scene::*;

fn snowday(puck: BallState, orientation: [f64; 4], cars: &[CarState]) -> Scene {
    let mut scene = Scene::with_rules(&[("mode", "snowday")], puck, cars);
    scene.game.set_puck(&mut scene.world, puck, Quat::from_f64(orientation).unwrap()).unwrap();
    scene
}

const LEVEL: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

#[test]
fn a_slide_loses_speed_to_its_weight_and_the_stick_force() {
    let mut scene = snowday(ball([0.0, 0.0, 31.05], [2000.0, 0.0, 0.0]), LEVEL, &[]);
    assert_near(scene.run(120, IDLE).ball_position()[0], 1903.0, 2.0);
    assert_near(scene.world.ball().velocity().x.to_f64(), 1807.3, 2.0);
    assert_eq!(scene.events, []);
}

#[test]
fn a_tilted_puck_lands_on_one_corner() {
    let mut scene = snowday(ball([0.0, 0.0, 76.0], [500.0, 0.0, -1000.0]), [0.2, 0.1, 0.0, 0.9747], &[]);
    let puck = *scene.run(1, IDLE).world.ball();
    assert_all_near(floats(puck.velocity()), [447.5, 0.0, -487.6], 0.3);
    assert_all_near(floats(puck.spin()), [-7.87, -3.70, -0.43], 0.01);
    assert_eq!(scene.events, [EventKind::BallBounce]);
}

#[test]
fn the_stick_force_comes_a_tick_late() {
    let mut scene = snowday(ball([4096.0 - 117.0, 0.0, 1000.0], [-1000.0, 0.0, 0.0]), LEVEL, &[]);
    let mut gain = || {
        let before = scene.world.ball().velocity().x.to_f64();
        scene.run(1, IDLE).world.ball().velocity().x.to_f64() - before * 0.97_f64.powf(1.0 / 120.0)
    };
    // It touches the wall as it is placed and on the first tick, and has left on the second.
    assert_all_near([gain(), gain(), gain()], [700.0 / 120.0, 700.0 / 120.0, 0.0], 0.02);
}

#[test]
fn a_puck_of_any_size_comes_to_rest_flat_and_sleeps() {
    for (radius, half_height) in [("116.91", 31.25), ("60", 16.04), ("240", 64.15)] {
        let thrown = ball([0.0, 0.0, 400.0], [300.0, 0.0, 0.0]);
        let mut scene = Scene::with_rules(&[("mode", "snowday"), ("ball-radius", radius)], thrown, &[]);
        scene.game.set_puck(&mut scene.world, thrown, Quat::from_f64([0.3, 0.2, 0.0, 1.0]).unwrap()).unwrap();
        scene.run_until(IDLE, |scene| scene.world.full_ball_state().slow_ticks == 200);
        assert!(size(scene.world.ball().velocity()) < 1.0, "it shivers");
        assert_eq!(scene.run(41, IDLE).world.full_ball_state().slow_ticks, 241);
        assert_near(scene.ball_position()[2], half_height * 1.05, half_height * 0.06);
        assert!(scene.world.puck_orientation().unwrap().axes().up.z.to_f64().abs() > 0.999);
    }
}

#[test]
fn a_post_stops_a_face_that_no_corner_leads() {
    // On its edge, with its face square to its flight and its middle on the post.
    let facing_y = [1.0, 0.0, 0.0, 1.0];
    let mut scene = snowday(ball([896.0, 4900.0, 350.0], [0.0, 1500.0, 0.0]), facing_y, &[]);
    scene.run_until(IDLE, |scene| scene.events.contains(&EventKind::PostHit { team: Team::Orange }));
    // Nothing but the frame is between the corners of a level puck that flies at the post's edge.
    let mut scene = snowday(ball([800.0, 4900.0, 350.0], [0.0, 1500.0, 0.0]), LEVEL, &[]);
    assert!(scene.run(30, IDLE).world.ball().velocity().x < Scalar::from_int(-200));
}

#[test]
fn it_scores_before_it_is_wholly_in() {
    let mut scene = snowday(ball([0.0, 5100.0, 300.0], [0.0, 120.0, 0.0]), LEVEL, &[]);
    scene.run_until(IDLE, |scene| scene.goals() == [Team::Blue]);
    assert_near(scene.ball_position()[1], 5149.5, 0.5);
}

#[test]
fn a_kickoff_lays_it_level_and_asleep() {
    let game = game(&[("mode", "snowday")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    for _ in 0..2 {
        scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Playing);
        assert_all_near(scene.run(60, IDLE).ball_position(), [0.0, 0.0, 32.56], 0.001);
        assert_eq!(scene.world.puck_orientation(), Some(Quat::IDENTITY));
        let tilted = Quat::from_f64([0.3, 0.0, 0.0, 1.0]).unwrap();
        scene.game.set_puck(&mut scene.world, ball([0.0, 5300.0, 300.0], [0.0; 3]), tilted).unwrap();
        scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Countdown);
    }
}

#[test]
fn hitboxes_wheels_and_casts_meet_its_true_shape() {
    let mut passing = driving(-400.0, 0.0, 0.0, 2000.0);
    passing.position.z = Scalar::from_int(1100);
    let hanging = ball([0.0, 0.0, 1000.0], [0.0; 3]);
    assert_eq!(snowday(hanging, LEVEL, &[passing]).run(40, IDLE).events, []);
    assert_eq!(
        snowday(hanging, [1.0, 0.0, 0.0, 1.0], &[passing]).run(40, IDLE).events,
        [EventKind::BallHit { car: 0 }]
    );

    let mut standing = snowday(ball([0.0, 0.0, 32.56], [0.0; 3]), LEVEL, &[car([0.0, 0.0, 85.0], [0.0; 3])]);
    assert!(standing.run(120, IDLE).car().is_grounded());
    assert_near(standing.car().position().z.to_f64() - standing.ball_position()[2], 31.25 + 17.5, 1.0);

    let Scene { game, world, .. } = snowday(hanging, LEVEL, &[]);
    let ray = Cast::ray(vector([100.0, 0.0, 2000.0]), -Vec3::<Scalar>::Z, Scalar::from_int(3000));
    let hit = game.cast(&world, ray).unwrap().unwrap();
    assert_eq!(hit.collider, Collider::Ball);
    assert_near(hit.point.z.to_f64(), 1031.25, 0.03);
}

#[test]
fn a_prediction_is_the_pucks_own_future() {
    let random = &mut Random::new(4);
    for _ in 0..6 {
        let mut thrown = ball([3000.0, 3000.0, 300.0], random_vector(random, 3000.0));
        thrown.spin = vector(random_vector(random, 3.0));
        // Two cars collide far from it.
        let cars = [driving(-3000.0, -1000.0, FRAC_PI_2, 1000.0), driving(-3000.0, -600.0, -FRAC_PI_2, 1000.0)];
        let mut scene = snowday(thrown, [spread(random), spread(random), spread(random), 1.0], &cars);
        let predicted: Vec<_> = scene.game.predict_ball(&scene.world).take(200).collect();
        assert!(predicted.iter().all(|puck| puck == scene.run(1, IDLE).world.ball()));
    }
}

#[test]
fn it_slides_under_a_prop_that_would_stop_a_ball() {
    for (gap, passes) in [(80.0, true), (20.0, false)] {
        let mut scene = snowday(ball([0.0, 0.0, 31.05], [1000.0, 0.0, 0.0]), LEVEL, &[]);
        let mut props = Box::new(Props::new(&scene.game, &scene.world).unwrap());
        let beam = BodyDef::fixed(Shape::cuboid(vector([50.0, 500.0, 100.0])));
        props.scene.add(beam.at(vector([400.0, 0.0, gap + 100.0]))).unwrap();
        scene.props = Some(props);
        assert_eq!(scene.run(120, IDLE).ball_position()[0] > 600.0, passes);
    }
}
