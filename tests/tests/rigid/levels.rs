//! Planes and meshes: seams, speed and size.

use glam::DVec3;
use lockball::Arena;
use lockball::math::Vec3;
use lockball::rigid::{BodyDef, Hull, Shape, Terrain};

use crate::setup::*;

#[test]
fn nothing_snags_on_the_seams_within_a_mesh_or_between_two() {
    let (tile, puck) = (ground(8, 70.0, |_, _| 0.0), Hull::cylinder(number(40), number(20), 12).unwrap());
    let lying = Shape::capsule(number(20), number(40)).turned(turn(DVec3::Y, std::f64::consts::FRAC_PI_2));
    for (shape, speed) in
        [ball(20), cube(20), lying, Shape::hull(&puck)].into_iter().flat_map(|shape| [(shape, 200.0), (shape, 3000.0)])
    {
        let mut stage = Stage::new(60, [placed(tile, vector(-560, 0, 0)), placed(tile, vector(560, 0, 0))]);
        let velocity = DVec3::new(speed, speed / 7.0, 0.0);
        let body =
            stage.add(BodyDef::dynamic(shape).at(vector(-900, -140, 20)).velocity(fixed(velocity)).friction(number(0)));
        let worst = stage
            .watch(1800.0 / speed, |stage| stage.velocity(body).distance(velocity))
            .into_iter()
            .fold(0.0, f64::max);
        assert!(worst < 5.0, "{shape:?} at {speed} was jolted by {worst} uu/s");
    }
}

#[test]
fn a_step_in_a_mesh_stops_a_box_and_a_ball_rolls_off_its_edge() {
    let at = |x: f64, y: f64, z: f64| DVec3::new(x, y, z);
    let strip = |(x0, z0): (f64, f64), (x1, z1): (f64, f64)| {
        quad([at(x0, -500.0, z0), at(x1, -500.0, z1), at(x1, 500.0, z1), at(x0, 500.0, z0)])
    };
    let outline = [(-2000.0, 0.0), (0.0, 0.0), (0.0, 30.0), (900.0, 30.0)];
    let mut stage =
        Stage::new(60, [placed(mesh(outline.windows(2).flat_map(|pair| strip(pair[0], pair[1]))), Vec3::ZERO)]);
    let slider = stage.add(
        BodyDef::dynamic(Shape::cuboid(vector(100, 100, 25)))
            .at(vector(-300, -450, 25))
            .velocity(vector(300, 0, 0))
            .friction(number(0)),
    );
    let roller = stage
        .add(BodyDef::dynamic(ball(50)).at(vector(10, 200, 80)).velocity(vector(-20, 0, 0)).spin(vector(0, -0.4, 0)));
    let clearances = stage.watch(2.0, |stage| (stage.position(roller) - at(0.0, 200.0, 30.0)).length());
    assert!(clearances.into_iter().all(|clearance| clearance > 49.5), "it sank into the edge");
    assert!(stage.velocity(roller).x < -60.0 && (stage.position(roller).z - 50.0).abs() < 0.2);
    assert!(stage.position(slider).x < -99.0 && stage.position(slider).z < 26.0, "{}", stage.position(slider));
}

#[test]
fn bodies_come_to_rest_on_rough_ground_without_sinking_in() {
    let height = |x: f64, y: f64| 25.0 * ((x / 130.0).sin() + (y / 170.0).cos());
    let mut stage = Stage::new(60, [placed(ground(20, 60.0, height), Vec3::ZERO)]);
    let shapes = [
        (ball(30), 30.0),
        (cube(10), 10.0),
        (Shape::cuboid(vector(300, 200, 20)), 20.0),
        (Shape::capsule(number(20), number(80)), 20.0),
    ];
    let bodies = [0, 1, 2, 3].map(|index| {
        let place = vector(index % 2 * 900 - 400, index / 2 * 900 - 400, 250);
        stage.add(BodyDef::dynamic(shapes[index as usize].0).at(place).spin(vector(2, 1, 0)).damping(number(1)))
    });
    stage.run(25.0);
    for (body, (_, thickness)) in bodies.into_iter().zip(shapes) {
        let DVec3 { x, y, z } = stage.position(body);
        assert!(stage.is_asleep(body) && z - height(x, y) > thickness - 2.0, "{thickness}: {x}, {y}, {z}");
    }
}

#[test]
fn a_fast_small_body_passes_through_nothing() {
    let sheet = ground(2, 2000.0, |_, _| 0.0);
    for (rate, kind) in RATES.into_iter().flat_map(|rate| (0..4).map(move |kind| (rate, kind))) {
        for (index, shape) in
            (0..).zip([ball(2), cube(10), Shape::capsule(number(3), number(10)), Shape::cuboid(vector(60, 2, 2))])
        {
            let mut stage = Stage::new(rate, []);
            let plate = Shape::cuboid(vector(1400, 1400, 2));
            stage.scene.set_gravity(Vec3::ZERO).unwrap();
            match kind {
                0 => stage.level.push(Terrain::floor()),
                1 => stage.level.push(placed(sheet, Vec3::ZERO)),
                2 => _ = stage.add(BodyDef::fixed(plate).at(vector(0, 0, -2))),
                _ => _ = stage.add(BodyDef::dynamic(plate).at(vector(0, 0, -2)).mass(number(16_000))),
            }
            let bullet = BodyDef::dynamic(shape).at(vector(0, 0, 500 + 37 * index)).turned(turn(DVec3::ONE, 1.0));
            let body = stage.add(bullet.velocity(vector(700, 300, -9900)).spin(vector(5, 0, 0)).mass(number(0.01)));
            let lowest = stage.watch(0.2, |stage| stage.position(body).z).into_iter().fold(f64::MAX, f64::min);
            assert!(lowest > 0.0, "{rate} Hz, shape {index} on {kind}: {lowest}");
        }
    }
}

#[test]
fn a_body_that_is_struck_or_crushed_stays_on_its_side_of_a_mesh() {
    let mut stage = Stage::new(30, [placed(ground(2, 2000.0, |_, _| 0.0), Vec3::ZERO)]);
    let struck = stage.add(BodyDef::dynamic(ball(10)).at(vector(0, 0, 60)).gravity_scale(number(0)));
    stage.add(BodyDef::dynamic(ball(100)).at(vector(0, 0, 200)).velocity(vector(0, 0, -9000)));
    let crushed = stage.add(BodyDef::dynamic(cube(10)).at(vector(1500, 0, 10)));
    stage.add(BodyDef::kinematic(cube(300)).at(vector(1500, 0, 330)).velocity(vector(0, 0, -100)));
    let heights = stage.watch(1.0, |stage| [struck, crushed].map(|id| stage.position(id)));
    assert!(heights.as_flattened().iter().all(|at| at.z > 0.0 || at.abs().max_element() > 4000.0), "{heights:?}");
}

#[test]
fn a_fast_body_that_will_miss_is_not_turned_aside() {
    for start in (0..330).step_by(30) {
        let mut stage = Stage::in_space(30);
        stage.add(BodyDef::fixed(cube(50)));
        let body = stage.add(BodyDef::dynamic(ball(10)).at(vector(-500 - start, 61, 0)).velocity(vector(9000, 0, 0)));
        assert_eq!((stage.run(0.2), stage.velocity(body)), (vec![], DVec3::X * 9000.0));
    }
}

#[test]
fn a_level_of_500_m_is_the_same_in_its_corners_and_the_world_has_an_edge() {
    let tile = ground(2, 4000.0, |x, _| x / 100.0);
    let corners = [(-17_000, -17_000), (17_000, 17_000), (17_000, -17_000)];
    let mut stage = Stage::new(60, corners.map(|(x, y)| placed(tile, vector(x, y, 0))));
    let bodies = corners.map(|(x, y)| {
        stage.add(BodyDef::dynamic(cube(1000)).at(vector(x + 6500, y + 6500, 1200)));
        stage.add(BodyDef::dynamic(cube(10)).at(vector(x + 7900, y + 7900, 200)).spin(vector(3, 2, 1)))
    });
    let lost = stage.add(BodyDef::dynamic(ball(10)));
    stage.run(10.0);
    for (body, (x, y)) in bodies.into_iter().zip(corners) {
        assert_eq!(
            stage.position(body) - DVec3::new(x.into(), y.into(), 0.0),
            stage.position(bodies[0]) + DVec3::new(17e3, 17e3, 0.0)
        );
        assert!(stage.is_asleep(body) && (stage.position(body).z - 89.0).abs() < 1.0);
    }
    assert_eq!((stage.position(lost).z, stage.is_asleep(lost)), (-25_600.0, true));
}

#[test]
fn a_turned_mesh_is_a_slope() {
    let turned = Terrain::arena(ground(10, 200.0, |_, _| 0.0), vector(100, 0, 0), turn(DVec3::Y, 0.3)).unwrap();
    let mut stage = Stage::new(60, [turned]);
    let body = stage.add(BodyDef::dynamic(ball(20)).at(vector(100.0 + 20.0 * 0.3_f64.sin(), 3, 20.0 * 0.3_f64.cos())));
    stage.run(2.0);
    assert_near(stage.velocity(body).x, 2.0 * 5.0 / 7.0 * GRAVITY * 0.3_f64.sin() * 0.3_f64.cos(), 0.02);
}

#[test]
fn the_built_in_arena_holds_what_is_thrown_at_its_ramps_corners_and_posts() {
    let arena = Arena::built_in();
    let mut stage = Stage::new(120, [placed(arena, Vec3::ZERO)]);
    let shapes = [ball(40), cube(40), Shape::capsule(number(40), number(90)), Shape::cuboid(vector(200, 40, 100))];
    let aims = [(4096, 0), (3600, 4700), (893, 5120), (0, 5900), (-2000, -5120)];
    let throws = (0..).zip(shapes).flat_map(|(layer, shape)| aims.map(|aim| (layer, shape, aim)));
    let bodies: Vec<_> = throws
        .map(|(layer, shape, (x, y))| {
            let (start, velocity) = (vector(x * 3 / 4, y * 3 / 4, 150), vector(x / 2, y / 2, 200));
            stage.add(BodyDef::dynamic(shape).at(start).velocity(velocity).layers(2 << layer).meets(1))
        })
        .collect();
    let clearances = stage.watch(4.0, |stage| {
        bodies.iter().map(|&id| arena.clearance(stage.body(id).position()).to_f64()).fold(f64::MAX, f64::min)
    });
    let least = clearances.into_iter().fold(f64::MAX, f64::min);
    assert!(least > 30.0, "{least}");
}

#[test]
fn nothing_hops_or_catches_on_the_seam_between_two_fixed_boxes() {
    let shapes = [ball(90), ball(10), cube(40), Shape::capsule(number(30), number(0.01))];
    for (shape, height) in shapes.into_iter().zip([90, 10, 40, 30]) {
        for (rate, speed) in [(120, 2300), (60, 4000), (30, 900), (60, 50)] {
            let mut stage = Stage::new(rate, []);
            for tile in -1..25 {
                let tile = BodyDef::fixed(cube(100)).at(vector(200 * tile, 0, -100));
                stage.add(tile);
            }
            let body = BodyDef::dynamic(shape).friction(number(0)).restitution(number(0.6));
            let body = stage.add(body.at(vector(30, 0, height)));
            stage.run(0.3);
            stage.scene.set_velocity(body, vector(speed, 0, 0)).unwrap();
            let seconds = (4000.0 / f64::from(speed)).min(5.0);
            let highest = stage.watch(seconds, |stage| stage.position(body).z).into_iter().fold(0.0, f64::max);
            assert!(highest < f64::from(height) + 0.5, "{shape:?} at {speed} rose to {highest}");
            assert_near(stage.velocity(body).x, speed.into(), 0.01);
        }
    }
}
