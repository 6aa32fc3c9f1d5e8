//! Contact events, sensors and layers.

use glam::DVec3;
use lockball::math::{Vec3, WideScalar};
use lockball::rigid::{BodyDef, Collider, Event, Scene, Settings, Shape, ShapeId, Terrain};

use crate::setup::*;

fn impulse(wide: WideScalar) -> f64 {
    wide.to_bits() as f64 / 2_f64.powi(32)
}

#[test]
fn a_bounce_tells_where_and_how_hard_and_then_that_it_is_over() {
    let mut stage = Stage::in_space(60);
    let wall = stage.add(BodyDef::fixed([cube(10).at(vector(0, 900, 0)), cube(100)]));
    let body = BodyDef::dynamic(ball(20)).at(vector(333, 40, 0)).velocity(vector(-600, 0, 0));
    let body = stage.add(body.mass(number(3)).restitution(number(0.5)));
    let (shape, other) = (ShapeId { body, index: 0 }, Collider::Shape(ShapeId { body: wall, index: 1 }));
    let [Event::Touched(touch), parted] = stage.run(1.0)[..] else { panic!("not one touch") };
    assert_eq!((touch.shape, touch.other, parted), (shape, other, Event::Parted { shape, other }));
    assert!(float(touch.point).distance(DVec3::new(100.0, 40.0, 0.0)) < 0.5 && float(touch.normal).x > 0.9999);
    assert_near(impulse(touch.impulse), 3.0 * 900.0, 0.01);
}

#[test]
fn a_rolling_ball_touches_the_floor_once_and_a_wall_of_the_same_mesh_anew() {
    let mut stage = Stage::new(60, [placed(ground(10, 100.0, |x, _| (x - 500.0).max(0.0) * 8.0), Vec3::ZERO)]);
    stage.add(BodyDef::dynamic(ball(20)).at(vector(-400, 33, 21)).velocity(vector(400, 0, 0)).spin(vector(0, 20, 0)));
    let [Event::Touched(floor)] = stage.run(2.0)[..] else { panic!("not one touch") };
    let Some(Event::Touched(wall)) = stage.run(0.5).into_iter().find(|event| matches!(event, Event::Touched(_))) else {
        panic!("no wall")
    };
    assert_eq!([floor.other, wall.other], [Collider::Terrain(0); 2]);
    assert!(float(floor.normal) == DVec3::Z && float(wall.normal).x < -0.99);
}

#[test]
fn what_rests_bears_its_weight_asleep_too() {
    let mut stage = Stage::on_floor();
    stage.add(BodyDef::dynamic(cube(50)).at(vector(0, 0, 50)).mass(number(2)));
    stage.add(BodyDef::dynamic(cube(50)).at(vector(0, 0, 150)).mass(number(90)));
    stage.run(3.0);
    let mut loads: Vec<f64> = stage.scene.touching().map(|touch| impulse(touch.impulse) * 60.0 / GRAVITY).collect();
    loads.sort_by(f64::total_cmp);
    assert_eq!(loads.len(), 2);
    assert_near(loads[0], 90.0, 0.01);
    assert_near(loads[1], 92.0, 0.01);
}

#[test]
fn a_sensor_sees_all_that_pass_through_it_at_any_speed_and_slows_none() {
    for (speed, is_kinematic) in [(200, false), (10_000, false), (200, true), (10_000, true)] {
        let mut stage = Stage::in_space(30);
        let sensor = ShapeId { body: stage.add(BodyDef::fixed(Shape::cuboid(vector(2, 100, 100)).sensor())), index: 0 };
        let body = if is_kinematic { BodyDef::kinematic(ball(5)) } else { BodyDef::dynamic(ball(5)) };
        let shape = ShapeId { body: stage.add(body.at(vector(-100, 0, 0)).velocity(vector(speed, 0, 0))), index: 0 };
        stage.add(BodyDef::dynamic(ball(5)).at(vector(-100, 104, 104)).velocity(vector(speed, 0, 0)));
        assert_eq!(stage.run(1.0), [Event::Entered { sensor, shape }, Event::Left { sensor, shape }]);
        assert_eq!(stage.velocity(shape.body).x, f64::from(speed));
    }
}

#[test]
fn a_body_that_sleeps_in_a_sensor_has_not_left_and_one_behind_a_wall_sees_nothing() {
    let mut stage = Stage::on_floor();
    stage.add(BodyDef::fixed([cube(100).sensor(), cube(100).at(vector(0, 0, -130)).sensor()]));
    stage.add(BodyDef::dynamic(ball(20)).at(vector(0, 0, 300)).velocity(vector(0, 0, -9000)));
    let events = stage.run(3.0);
    let sensed: Vec<_> =
        events.iter().filter(|event| matches!(event, Event::Entered { .. } | Event::Left { .. })).collect();
    assert!(matches!(sensed[..], [Event::Entered { sensor: ShapeId { index: 0, .. }, .. }]), "{sensed:?}");
}

#[test]
fn two_things_touch_only_if_each_meets_a_layer_of_the_other() {
    let mut stage = Stage::new(60, [Terrain::floor().layers(0b100)]);
    stage.add(BodyDef::fixed(Shape::cuboid(vector(900, 100, 10))).at(vector(0, 0, 90)).layers(0b10).meets(0b1));
    let bodies = [(0b1, 0b110), (0b1000, 0b110), (0b1, 0b100), (0b1, 0b1)];
    let bodies = [0, 1, 2, 3].map(|index| {
        let (layers, meets) = bodies[index as usize];
        stage.add(BodyDef::dynamic(ball(10)).at(vector(100 * index, 0, 200)).layers(layers).meets(meets))
    });
    stage.run(1.5);
    assert_eq!(bodies.map(|id| stage.position(id).z.round().max(-1.0)), [110.0, 10.0, 10.0, -1.0]);
}

#[test]
fn a_scene_with_no_room_for_a_contact_says_so_and_keeps_those_with_the_level() {
    let mut scene = Scene::<4, 1>::new(Settings::new(60).unwrap());
    for x in 0..4 {
        scene.add(BodyDef::dynamic(ball(10)).at(vector(20 * x, 0, 10))).unwrap();
    }
    assert_eq!(scene.step(&[Terrain::floor()]).next(), Some(Event::Full { lost_contacts: 3 }));
    assert_eq!(scene.touching().filter(|touch| touch.other.body().is_none()).count(), 4);
}

#[test]
fn a_shape_parts_from_a_mesh_once_when_it_has_left_every_side() {
    let mut stage = Stage::new(60, [placed(ground(10, 100.0, |x, _| (x - 500.0).max(0.0) * 8.0), Vec3::ZERO)]);
    let body = stage.add(BodyDef::dynamic(ball(20)).at(vector(470, 33, 20)).friction(number(0)));
    let mut partings_after = |velocity: Vec3| {
        stage.scene.set_velocity(body, velocity).unwrap();
        stage.run(0.5).iter().filter(|event| matches!(event, Event::Parted { .. })).count()
    };
    assert_eq!([(30, 0), (-30, 0), (50, 0), (-300, 900)].map(|(x, z)| partings_after(vector(x, 0, z))), [0, 0, 0, 1]);
}

fn count_entries(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Entered { .. })).count()
}

#[test]
fn a_sensor_sees_a_body_that_is_struck_across_it_within_a_tick() {
    for start in 0..20 {
        let mut stage = Stage::in_space(30);
        stage.add(BodyDef::dynamic(ball(5)).layers(2));
        stage.add(BodyDef::fixed(Shape::cuboid(vector(2, 100, 100)).sensor()).at(vector(20, 0, 0)).meets(2));
        stage.add(BodyDef::kinematic(cube(50)).at(vector(-500 - 10 * start, 0, 0)).velocity(vector(6000, 0, 0)));
        assert_eq!(count_entries(&stage.run(0.3)), 1, "from {start}");
    }
}

#[test]
fn a_sensor_sees_a_body_that_it_only_sweeps_over_by_turning() {
    for angle in (0..20).map(|step| 0.3 + 0.1 * f64::from(step)) {
        let mut stage = Stage::in_space(30);
        stage.add(BodyDef::dynamic(ball(5)).at(vector(400.0 * angle.cos(), 400.0 * angle.sin(), 0)));
        stage.add(BodyDef::kinematic(Shape::cuboid(vector(450, 2, 20)).sensor()).spin(vector(0, 0, 20)));
        assert_eq!(count_entries(&stage.run(4.0 / 30.0)), 1, "at {angle}");
    }
}

#[test]
fn a_body_that_creeps_still_meets_a_wall_and_a_sleeping_body() {
    for speed in [0.05, 3.0, 40.0] {
        let mut stage = Stage::in_space(240);
        stage.level.push(Terrain::plane(vector(14, 0, 0), vector(-1, 0, 0)).unwrap());
        let creeping = BodyDef::dynamic(ball(10)).can_sleep(false);
        let to_wall = stage.add(creeping.clone().velocity(vector(speed, 0, 0)));
        let to_body = stage.add(creeping.at(vector(-200, 0, 0)).velocity(vector(speed, 0, 0)));
        let struck = stage.add(BodyDef::dynamic(ball(10)).at(vector(-172, 0, 0)));
        stage.run(12.0 / speed);
        assert!(
            stage.position(to_wall).x < 4.1 && stage.position(struck).x - stage.position(to_body).x > 19.9,
            "at {speed}"
        );
    }
}
