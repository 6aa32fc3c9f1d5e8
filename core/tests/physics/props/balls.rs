//! The world's ball against props, and props that are marked as balls.

use lockball_core::math::Random;
use lockball_core::rigid::{BodyDef, BodyId, Shape};
use lockball_core::{BallState, EventKind, Props};

use super::{block, cube, number};
use crate::scene::{
    BOOST, IDLE, Scene, THROTTLE, assert_near, ball, car, driving, out_of_the_way, size, spread, vector,
};

impl Scene {
    fn add_ball(&mut self, state: BallState) -> BodyId {
        let id = self.add(self.game.ball_prop().at(state.position).velocity(state.velocity).spin(state.spin));
        let game = self.game.clone();
        self.props().mark_as_ball(&game, id).map(|()| id).unwrap()
    }
}

#[test]
fn a_marked_ball_leaves_a_hit_as_the_real_one_does() {
    let (random, mut worst) = (&mut Random::new(5), 0.0_f64);
    for case in 0..200 {
        let (speed, aside) = (1350.0 + 900.0 * spread(random), 90.0 * spread(random));
        let (struck, striker) = match case % 2 {
            0 => (ball([0.0, aside, 93.15], [0.0; 3]), driving(-220.0 + 20.0 * spread(random), 0.0, 0.0, speed)),
            _ => {
                let velocity = [-400.0 + 400.0 * spread(random), 100.0 * spread(random), 100.0 * spread(random)];
                (
                    ball([0.0, aside, 620.0 + 60.0 * spread(random)], velocity),
                    car([-220.0, 0.0, 600.0], [speed, 0.0, 0.0]),
                )
            }
        };
        let (mut real, mut twin) = (Scene::new(struck, &[striker]), Scene::one_car(striker));
        let marked = twin.add_ball(struck);
        let tick = real.run_until(THROTTLE, |scene| scene.events.contains(&EventKind::BallHit { car: 0 }));
        assert!(twin.run(tick, THROTTLE).props().hits().eq([(0, marked)]), "case {case}");
        let (expected, found) =
            (real.run(6, THROTTLE).world.ball().velocity(), twin.run(6, THROTTLE).prop(marked).velocity());
        worst = worst.max(size(found - expected) / size(expected));
        assert!(worst < 0.01, "case {case}: {found} is not {expected}");
        assert!(size(twin.car().velocity() - real.car().velocity()) < 0.01 * speed, "case {case}");
    }
    println!("the worst share is {worst}");
}

#[test]
fn only_a_sphere_of_a_balls_size_and_mass_can_be_marked() {
    let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    let (game, sphere) = (scene.game.clone(), |radius| Shape::sphere(number(radius)));
    let light = |shape| BodyDef::dynamic(shape).mass(number(0.5));
    for (prop, is_taken) in [
        (light(sphere(62.0)), true),
        (light(sphere(244.0)), true),
        (light(sphere(60.0)), false),
        (light(sphere(246.0)), false),
        (light(block([60.0; 3])), false),
        (light(sphere(90.0)).mass(number(1.1)), false),
        (BodyDef::kinematic(sphere(90.0)), false),
    ] {
        let id = scene.add(prop);
        assert_eq!(scene.props().mark_as_ball(&game, id).is_ok(), is_taken, "{:?}", scene.prop(id));
    }
}

#[test]
fn the_ball_bounces_off_a_prop_as_off_the_floor() {
    let dropped = |height: f64| Scene::new(ball([0.0, 0.0, height + 400.0], [700.0, 0.0, -900.0]), &[]);
    let (mut on_floor, mut on_prop) = (dropped(0.0), dropped(200.0));
    on_prop.add(BodyDef::fixed(block([1000.0, 1000.0, 100.0])).at(vector([0.0, 0.0, 100.0])));
    let [expected, found] = [&mut on_floor, &mut on_prop].map(|scene| *scene.run(60, IDLE).world.ball());
    assert!(size(found.velocity() - expected.velocity()) < 0.03 * size(expected.velocity()), "{found:?} {expected:?}");
    assert_near(found.spin().y.to_f64(), expected.spin().y.to_f64(), 0.3);
}

#[test]
fn the_fastest_ball_does_not_pass_a_thin_wall_and_a_slow_one_rests_on_a_lift() {
    let mut scene = Scene::new(ball([-600.0, 0.0, 500.0], [6000.0, 0.0, 0.0]), &[]);
    scene.add(BodyDef::fixed(block([2.0, 900.0, 900.0])).at(vector([0.0, 0.0, 900.0])));
    assert_near(scene.run(20, IDLE).world.ball().velocity().x.to_f64(), -3600.0, 60.0);

    let mut scene = Scene::new(ball([0.0, 0.0, 204.0], [0.0, 0.0, 1.0]), &[]);
    let lift = BodyDef::kinematic(block([300.0, 300.0, 10.0])).at(vector([0.0, 0.0, 100.0]));
    let lift = scene.add(lift.velocity(vector([0.0, 0.0, 80.0])));
    scene.run(600, IDLE);
    assert_near(scene.world.ball().position().z.to_f64() - scene.place_of(lift)[2], 103.15, 0.5);
}

#[test]
fn a_crate_wakes_the_ball_and_the_ball_knocks_a_crate_over() {
    let mut scene = Scene::new(ball([0.0, 0.0, 93.15], [0.0; 3]), &[]);
    scene.add(cube(-300.0, 0.0, 5.0).velocity(vector([900.0, 0.0, 0.0])));
    assert!(scene.run(120, IDLE).world.ball().position().x.to_f64() > 300.0);

    let mut scene = Scene::new(ball([-400.0, 0.0, 100.0], [2000.0, 0.0, 0.0]), &[]);
    let prop = scene.add(cube(0.0, 0.0, 0.2));
    assert!(scene.run(120, IDLE).place_of(prop)[0] > 300.0);
}

#[test]
fn no_pinch_puts_a_ball_through_a_prop() {
    for is_marked in [false, true] {
        let (resting, striker) = (ball([-95.2, 0.0, 93.15], [0.0; 3]), driving(-900.0, 0.0, 0.0, 2300.0));
        let mut scene = Scene::new(if is_marked { out_of_the_way() } else { resting }, &[striker]);
        scene.add(BodyDef::fixed(block([2.0, 2000.0, 1000.0])).at(vector([0.0, 0.0, 1000.0])));
        let marked = is_marked.then(|| scene.add_ball(resting));
        for _ in 0..240 {
            scene.run(1, BOOST);
            let x = marked.map_or(scene.world.ball().position(), |id| scene.prop(id).position()).x.to_f64();
            assert!(x < -60.0 && scene.car_place()[0] < -20.0, "{x}");
        }
    }
}

#[test]
fn balls_meet_each_other_and_wheels_on_a_marked_one_give_a_flip() {
    let mut scene = Scene::new(ball([0.0, 0.0, 93.15], [0.0; 3]), &[car([1000.0, 0.0, 260.0], [0.0; 3])]);
    scene.add_ball(ball([-400.0, 0.0, 93.15], [1000.0, 0.0, 0.0]));
    scene.add_ball(ball([1010.0, 0.0, 93.15], [0.0; 3]));
    scene.run(70, IDLE);
    assert!(scene.world.ball().velocity().x.to_f64() > 400.0);
    assert!(scene.events.contains(&EventKind::FlipReset { car: 0 }));
}

#[test]
fn a_ball_that_is_out_of_play_is_never_touched() {
    let mut scene = Scene::new(ball([0.0, 0.0, 93.15], [0.0; 3]), &[driving(-500.0, 0.0, 0.0, 1400.0)]);
    scene.props = Some(Box::new(Props::without_ball(&scene.game, &scene.world).unwrap()));
    let (before, prop) = (*scene.world.ball(), scene.add(cube(0.0, -600.0, 5.0).velocity(vector([0.0, 1000.0, 0.0]))));
    scene.run(150, THROTTLE);
    assert!(scene.forward_speed() > 1400.0 && scene.place_of(prop)[1] > 200.0);
    assert_eq!((scene.world.ball(), scene.events.len()), (&before, 0));
}
