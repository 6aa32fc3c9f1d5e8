//! Bodies at rest on each other, with the default settings.

use lockball::math::{Quat, Vec3};
use lockball::rigid::{BodyDef, BodyId, Shape, Terrain};

use crate::setup::*;

fn tower(stage: &mut Stage, half: f64, count: u8) -> Vec<BodyId> {
    let place = |level: u8| vector(f64::from(level % 3) * half / 50.0, 0, half * f64::from(2 * level + 1));
    (0..count).map(|level| stage.add(BodyDef::dynamic(cube(half)).at(place(level)))).collect()
}

#[test]
fn the_top_of_a_pyramid_of_210_cubes_stays_within_5_cm() {
    let mut stage = Stage::new(60, []);
    stage.add(BodyDef::fixed(Shape::cuboid(vector(3000, 3000, 100))).at(vector(0, 0, -100)));
    for (row, column) in (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column))) {
        stage.add(
            BodyDef::dynamic(cube(50)).at(vector(100 * column + 50 * row - 1000, 0, 100 * row + 50)).can_sleep(false),
        );
    }
    let top = stage.scene.bodies()[210].id();
    let start = stage.position(top);
    stage.run(10.0);
    assert!(stage.position(top).distance(start) < 5.0, "it is at {}", stage.position(top));
    assert!(!stage.is_asleep(top));
}

#[test]
fn a_tower_of_ten_cubes_of_any_size_stands_for_a_minute_and_sleeps() {
    for (rate, half) in RATES.into_iter().flat_map(|rate| [10.0, 50.0, 1000.0].map(|half| (rate, half))) {
        let mut stage = Stage::new(rate, [Terrain::floor()]);
        let cubes = tower(&mut stage, half, 10);
        let start = stage.position(cubes[9]);
        stage.run(60.0);
        assert!(stage.position(cubes[9]).distance(start) < 5.0, "{rate} Hz, {half}: {}", stage.position(cubes[9]));
        assert!(cubes.iter().all(|&id| stage.is_asleep(id)), "{rate} Hz, {half}");
    }
}

#[test]
fn a_tower_that_may_not_sleep_keeps_its_place() {
    let mut stage = Stage::on_floor();
    let top = tower(&mut stage, 50.0, 9)[8];
    stage.add(BodyDef::dynamic(cube(50)).at(vector(20, 0, 950)).can_sleep(false));
    stage.run(5.0);
    let settled = stage.position(top);
    stage.run(55.0);
    assert!(!stage.is_asleep(top) && stage.position(top).distance(settled) < 1.0, "{}", stage.position(top) - settled);
}

#[test]
fn a_heavy_body_that_is_dropped_on_a_light_one_rests_there() {
    for (rate, ratio, half) in
        RATES.into_iter().flat_map(|rate| [(rate, 100, 10), (rate, 100, 50), (rate, 1000, 10), (rate, 1000, 50)])
    {
        let mut stage = Stage::new(rate, [Terrain::floor()]);
        stage.add(BodyDef::dynamic(cube(half)).at(vector(0, 0, half)).mass(number(1)));
        let heavy = stage.add(BodyDef::dynamic(cube(half)).at(vector(half / 5, 0, 3 * half + 20)).mass(number(ratio)));
        stage.run(10.0);
        let off = stage.position(heavy) - glam::DVec3::from_array([half / 5, 0, 3 * half].map(f64::from));
        assert!(off.length() < 3.0 && off.z.abs() < 1.0 && stage.is_asleep(heavy), "{rate} Hz, {ratio}, {half}: {off}");
    }
}

#[test]
fn an_island_sleeps_and_wakes_as_one_and_leaves_others_alone() {
    let mut stage = Stage::on_floor();
    let cubes = tower(&mut stage, 50.0, 3);
    let apart = stage.add(BodyDef::dynamic(cube(50)).at(vector(500, 0, 50)));
    stage.run(2.0);
    let asleep = stage.scene.clone();
    stage.run(1.0);
    assert_eq!(stage.scene, asleep);

    stage.add(BodyDef::dynamic(ball(20)).at(vector(0, 0, 340)));
    stage.run(0.25);
    assert!(cubes.iter().all(|&id| !stage.is_asleep(id)) && stage.is_asleep(apart));
}

#[test]
fn what_a_sleeper_lies_on_cannot_go_unnoticed() {
    let ways: [fn(&mut Stage, BodyId); 4] = [
        |stage, support| stage.scene.remove(support).unwrap(),
        |stage, support| stage.scene.set_pose(support, vector(1000, 0, 50), Quat::IDENTITY).unwrap(),
        |stage, support| stage.scene.set_velocity(support, vector(9000, 0, 0)).unwrap(),
        |stage, support| stage.scene.set_velocity(support, vector(0, 0, -400)).unwrap(),
    ];
    let supports = [BodyDef::fixed(cube(50)), BodyDef::dynamic(cube(50)), BodyDef::kinematic(cube(50))];
    for (support, count) in supports.into_iter().zip([2, 3, 4]) {
        for way in &ways[..count] {
            let mut stage = Stage::on_floor();
            let support = stage.add(support.clone().at(vector(0, 0, 50)));
            let sleeper = stage.add(BodyDef::dynamic(cube(30)).at(vector(0, 0, 130)));
            stage.run(2.0);
            assert!(stage.is_asleep(sleeper));
            way(&mut stage, support);
            stage.run(2.0);
            assert_near(stage.position(sleeper).z, 30.0, 0.01);
        }
    }
}

#[test]
fn a_moving_platform_carries_a_stack_and_a_turning_one_turns_it() {
    let mut stage = Stage::new(60, []);
    let platform = stage.add(BodyDef::kinematic(Shape::cuboid(vector(400, 400, 20))).at(vector(0, 0, -20)));
    let top = tower(&mut stage, 50.0, 2)[1];
    stage.run(2.0);
    for speed in 1..=120 {
        stage.scene.set_velocity(platform, vector(speed, 0, speed / 2)).unwrap();
        stage.step();
    }
    stage.run(3.0);
    let offset = stage.position(top) - stage.position(platform);
    assert!((offset.x - 1.0).abs() < 0.5 && (offset.z - 170.0).abs() < 0.5, "{offset}");

    stage.scene.set_velocity(platform, Vec3::ZERO).unwrap();
    stage.scene.set_spin(platform, vector(0, 0, 0.5)).unwrap();
    stage.run(3.0);
    assert_near(stage.spin(top).z, 0.5, 0.01);
}

#[test]
fn bodies_that_start_inside_each_other_part_gently() {
    let mut stage = Stage::on_floor();
    let bodies = [cube(50), ball(50), Shape::capsule(number(30), number(30)), cube(50)]
        .map(|shape| stage.add(BodyDef::dynamic(shape).at(vector(0, 0, 60))));
    let speeds = stage.watch(3.0, |stage| bodies.map(|id| stage.velocity(id).length()).into_iter().fold(0.0, f64::max));
    assert!(speeds.into_iter().all(|speed| speed < 1000.0));
    for (index, &one) in bodies.iter().enumerate() {
        assert!(bodies[..index].iter().all(|&other| stage.position(one).distance(stage.position(other)) > 75.0));
    }
}

#[test]
fn a_sleeper_falls_when_a_slippery_support_shoots_out_from_under_it() {
    for speed in (3000..6000).step_by(300) {
        let mut stage = Stage::on_floor();
        let slab =
            stage.add(BodyDef::dynamic(Shape::cuboid(vector(100, 100, 10))).at(vector(0, 0, 10)).friction(number(0)));
        let sleeper = stage.add(BodyDef::dynamic(ball(20)).at(vector(0, 0, 40)));
        stage.run(1.0);
        stage.scene.set_velocity(slab, vector(speed, 0, 0)).unwrap();
        stage.run(1.0);
        assert_near(stage.position(sleeper).z, 20.0, 0.01);
    }
}

#[test]
fn light_bodies_stay_where_they_are_when_a_heavy_one_is_taken_off_them() {
    let mut stage = Stage::on_floor();
    let top = tower(&mut stage, 50.0, 2)[1];
    let heavy = stage.add(BodyDef::dynamic(cube(50)).at(vector(0, 0, 250)).mass(number(1000)));
    stage.run(3.0);
    stage.scene.remove(heavy).unwrap();
    let highest = stage.watch(1.0, |stage| stage.position(top).z).into_iter().fold(0.0, f64::max);
    assert!(highest < 150.5, "{highest}");
}
