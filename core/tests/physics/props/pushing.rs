//! Hitboxes against props.

use lockball_core::CAR_LAYER;
use lockball_core::math::{Gain, Quat, Scalar, Vec3};
use lockball_core::rigid::{BodyDef, Event, JointDef};

use super::{block, cube, number};
use crate::scene::{
    BOOST, IDLE, JUMP, Scene, THROTTLE, assert_near, ball, car, driving, floats, out_of_the_way, vector,
};

#[test]
fn a_crash_in_the_air_keeps_momentum_and_bounces_as_off_the_arena() {
    for mass in [0.05, 1.0, 20.0] {
        let mut scene =
            Scene::with_rules(&[("gravity", "0")], out_of_the_way(), &[car([0.0, 0.0, 500.0], [1000.0, 0.0, 0.0])]);
        let prop = scene.add(cube(0.0, 0.0, mass).at(vector([300.0, 0.0, 500.0])));
        scene.run(40, IDLE);
        let [own, other] = [scene.car().velocity(), scene.prop(prop).velocity()].map(|velocity| velocity.x.to_f64());
        assert_near(own + mass * other, 1000.0, 5.0);
        assert!((150.0..400.0).contains(&(other - own)), "they part at {} with a mass of {mass}", other - own);
    }
}

#[test]
fn a_car_pushes_a_light_crate_along_and_a_heavy_one_stops_it() {
    let distance = |mass| {
        let mut scene = Scene::one_car(driving(-1000.0, 0.0, 0.0, 0.0));
        let prop = scene.add(cube(-850.0, 0.0, mass));
        scene.run(240, THROTTLE);
        assert!(scene.place_of(prop)[0] - scene.car_place()[0] > 115.0, "the car is in the crate");
        let stand_in = scene.props().car(0);
        let is_car = |event: &Event| matches!(event, Event::Touched(touch) if Some(touch.shape.body) == stand_in);
        assert!(scene.prop_events.iter().any(is_car));
        scene.place_of(prop)[0] + 850.0
    };
    assert!(distance(0.3) > 1000.0 && distance(100.0) < 1.0, "{} {}", distance(0.3), distance(100.0));
}

#[test]
fn a_sliding_crate_and_a_moving_wall_push_a_parked_car() {
    let wall = BodyDef::kinematic(block([50.0, 300.0, 50.0])).at(vector([0.0, -400.0, 50.0]));
    for prop in [cube(0.0, -400.0, 20.0).velocity(vector([0.0, 1200.0, 0.0])), wall.velocity(vector([0.0, 300.0, 0.0]))]
    {
        let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
        let prop = scene.add(prop);
        scene.run(180, IDLE);
        assert!(scene.car_place()[1] > 200.0 && scene.car_place()[1] > scene.place_of(prop)[1] + 60.0);
    }
}

#[test]
fn no_car_gets_through_a_thin_wall_or_through_crates_that_stand_against_one() {
    for crates in 0..3 {
        let mut scene = Scene::one_car(driving(-1500.0, 0.0, 0.0, 2300.0));
        scene.add(BodyDef::fixed(block([2.0, 2000.0, 900.0])).at(vector([0.0, 0.0, 900.0])));
        let crates: Vec<_> =
            (0..crates).map(|place| scene.add(cube(-52.0 - 100.0 * f64::from(place), 0.0, 0.1))).collect();
        for _ in 0..240 {
            scene.run(1, BOOST);
            assert!(scene.car_place()[0] < -20.0 && crates.iter().all(|&prop| scene.place_of(prop)[0] < -40.0));
        }
    }
}

#[test]
fn a_car_bears_a_crate_and_a_heavy_one_does_not_press_it_through_the_floor() {
    for (mass, lowest) in [(0.2, 15.0), (200.0, -4.0)] {
        let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
        let prop = scene.add(cube(0.0, 0.0, mass).at(vector([9.0, 0.0, 130.0])));
        scene.run(360, IDLE);
        let [car, prop] = [scene.car_place()[2], scene.place_of(prop)[2]];
        assert!((lowest..17.0).contains(&car), "{car}");
        assert_near(prop - car, 90.0, 2.0);
    }
}

#[test]
fn a_car_on_its_roof_on_a_prop_flips_back() {
    let mut upside_down = car([0.0, 0.0, 260.0], [0.0; 3]);
    upside_down.orientation = Quat::from_axis_angle(Vec3::<Scalar>::X, Gain::lit("3.14159"));
    let mut scene = Scene::one_car(upside_down);
    scene.add(BodyDef::fixed(block([600.0, 600.0, 100.0])).at(vector([0.0, 0.0, 100.0])));
    scene.run(240, IDLE);
    assert_near(scene.car_place()[2], 240.0, 1.0);
    assert!(scene.speed() < 2.0, "{}", scene.speed());
    scene.run(3, JUMP).run(240, IDLE);
    assert!(scene.car().is_grounded() && floats(scene.car().orientation().axes().up)[2] > 0.99);
}

#[test]
fn a_car_tows_a_crate_on_a_rope() {
    let speed = |mass| {
        let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
        let (prop, stand_in) = (scene.add(cube(-300.0, 0.0, mass)), scene.props().car(0).unwrap());
        let rope = JointDef::distance(prop, vector([-250.0, 0.0, 20.0]), vector([-40.0, 0.0, 20.0])).to(stand_in);
        scene.props().scene.add_joint(rope.lengths(Scalar::ZERO, number(300.0))).unwrap();
        scene.run(180, THROTTLE);
        assert!(
            scene.car_place()[0] - scene.place_of(prop)[0] < 410.0,
            "{:?} {:?}",
            scene.car_place(),
            scene.prop(prop)
        );
        scene.forward_speed()
    };
    assert!(speed(0.2) > 900.0 && speed(50.0) < 20.0, "{} {}", speed(0.2), speed(50.0));
}

#[test]
fn a_car_sets_off_a_sensor_and_passes_what_does_not_meet_its_layer() {
    let mut scene = Scene::one_car(driving(-500.0, 0.0, 0.0, 1400.0));
    scene.add(BodyDef::fixed(block([10.0, 200.0, 200.0]).sensor()));
    scene.add(cube(300.0, 0.0, 100.0).meets(!CAR_LAYER));
    scene.add(BodyDef::fixed(block([100.0, 200.0, 10.0])).layers(0));
    for _ in 0..120 {
        assert_near(scene.run(1, THROTTLE).car_place()[2], 17.0, 0.1);
    }
    let stand_in = scene.props().car(0);
    let passes = scene.prop_events.iter().filter(
        |event| matches!(event, Event::Entered { shape, .. } | Event::Left { shape, .. } if Some(shape.body) == stand_in),
    );
    assert_eq!(passes.count(), 2);
    assert!(scene.forward_speed() > 1400.0 && scene.car_place()[0] > 800.0);
}

#[test]
fn a_car_or_a_ball_that_starts_inside_a_box_comes_out_on_top() {
    for half in [60.0, 150.0, 400.0] {
        let mut scene = Scene::new(ball([2000.0, 0.0, 93.15], [0.0; 3]), &[driving(0.0, 0.0, 0.0, 0.0)]);
        scene.add(BodyDef::fixed(block([half; 3])).at(vector([0.0, 0.0, half])));
        scene.add(BodyDef::kinematic(block([half + 100.0, half + 100.0, half])).at(vector([2000.0, 0.0, half])));
        scene.run(600, IDLE);
        assert_near(scene.car_place()[2], 2.0 * half + 17.0, 1.0);
        assert_near(scene.world.ball().position().z.to_f64(), 2.0 * half + 93.0, 2.0);
    }
}
