//! Each kind of shape: its mass, and how it lies on each other kind.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DMat3, DVec3};
use lockball::math::Vec3;
use lockball::rigid::{BodyDef, Hull, HullError, Shape, Terrain};

use crate::setup::*;

pub(crate) fn box_hull(half: DVec3, centre: DVec3) -> Hull {
    let corner = |bits: u8| DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }));
    Hull::new(&(0..8).map(|bits| fixed(centre + half * corner(bits))).collect::<Vec<_>>()).unwrap()
}

/// The mass, the centre of mass and the inertia over the mass, as impulses show them.
fn weigh<'a>(definition: BodyDef<impl AsRef<[Shape<'a>]>>) -> (f64, DVec3, DMat3) {
    let mut stage = Stage::in_space(60);
    let body = stage.add(definition);
    let (mass, centre) = (stage.body(body).mass().to_f64(), float(stage.body(body).centre_of_mass()));
    let spins = [(DVec3::Y, DVec3::Z), (DVec3::Z, DVec3::X), (DVec3::X, DVec3::Y)].map(|(lever, along)| {
        stage.scene.set_spin(body, Vec3::ZERO).unwrap();
        let impulse: Vec3 = fixed(along * mass * 10.0);
        stage.scene.apply_impulse(body, impulse, fixed(centre + lever * 100.0)).unwrap();
        stage.spin(body) / 1000.0
    });
    (mass, centre, DMat3::from_cols(spins[0], spins[1], spins[2]).inverse())
}

#[track_caller]
fn assert_weighs((mass, centre, inertia): (f64, DVec3, DMat3), expected: (f64, DVec3, DMat3)) {
    assert_near(mass, expected.0, 0.001);
    assert!(centre.distance(expected.1) < 0.01, "{centre}");
    assert!(inertia.abs_diff_eq(expected.2, 0.002 * expected.2.z_axis.z), "{inertia} is not {}", expected.2);
}

fn diagonal(x: f64, y: f64, z: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::new(x, y, z))
}

#[test]
fn each_shape_has_the_mass_and_inertia_of_its_formula() {
    assert_weighs(
        weigh(BodyDef::dynamic(ball(50)).density(number(3))),
        (PI / 2.0, DVec3::ZERO, diagonal(1000.0, 1000.0, 1000.0)),
    );

    let (half, centre) = (DVec3::new(30.0, 60.0, 90.0), DVec3::new(100.0, -50.0, 20.0));
    let expected = (1.296, centre, diagonal(3900.0, 3000.0, 1500.0));
    assert_weighs(weigh(BodyDef::dynamic(Shape::cuboid(fixed(half)).at(fixed(centre)))), expected);
    assert_weighs(weigh(BodyDef::dynamic(Shape::hull(&box_hull(half, centre)))), expected);

    // A tube of 0.3 m by 1.2 m, and two half spheres whose centres of mass are 3/8 of the radius out.
    let (tube, ends) = (PI * 0.09 * 1.2, 4.0 / 3.0 * PI * 0.027);
    let across = (tube * (900.0 / 4.0 + 1200.0) + ends * (83.0 / 320.0 * 900.0 + 71.25_f64.powi(2))) / (tube + ends);
    let along = (tube * 450.0 + ends * 360.0) / (tube + ends);
    assert_weighs(
        weigh(BodyDef::dynamic(Shape::capsule(number(30), number(60)))),
        (tube + ends, DVec3::ZERO, diagonal(across, across, along)),
    );

    let corner =
        Hull::new(&[vector(0, 0, 0), vector(200, 0, 0), vector(0, 200, 0), vector(0, 0, 200), vector(9, 9, 9)])
            .unwrap();
    let inertia = DMat3::from_cols_array(&[3000.0, 500.0, 500.0, 500.0, 3000.0, 500.0, 500.0, 500.0, 3000.0]);
    assert_weighs(weigh(BodyDef::dynamic(Shape::hull(&corner))), (8.0 / 6.0, DVec3::splat(50.0), inertia));
}

#[test]
fn several_shapes_add_up_and_given_figures_replace_theirs() {
    let (end, tilt) = (DVec3::new(60.0, 80.0, 30.0), turn(DVec3::new(1.0, 2.0, 3.0), 0.7));
    let dumbbell = [ball(50).at(fixed(end)), ball(50).at(fixed(-end)).turned(tilt), ball(400).sensor()];
    let outer = DMat3::from_cols(end * end.x, end * end.y, end * end.z);
    let inertia = DMat3::IDENTITY * (1000.0 + end.length_squared()) - outer;
    assert_weighs(weigh(BodyDef::dynamic(&dumbbell[..2])), (PI / 3.0, DVec3::ZERO, inertia));
    assert_near(weigh(BodyDef::dynamic(dumbbell)).0, PI / 3.0, 0.001);

    let given = BodyDef::dynamic(cube(50))
        .mass(number(7))
        .centre_of_mass(vector(0, 0, -20))
        .radii_of_gyration(vector(20, 30, 35));
    assert_weighs(weigh(given), (7.0, DVec3::new(0.0, 0.0, -20.0), diagonal(400.0, 900.0, 1225.0)));

    let mut stage = Stage::in_space(60);
    let body = stage.add(BodyDef::dynamic([ball(50).at(fixed(end)), cube(20)]).at(vector(5, 6, 7)).turned(tilt));
    assert!(stage.position(body).distance(DVec3::new(5.0, 6.0, 7.0)) < 0.001);
    assert!(rotation(stage.body(body).orientation()).angle_between(rotation(tilt)) < 0.001);
}

#[test]
fn each_shape_that_is_tossed_on_each_kind_of_ground_comes_to_rest_on_it() {
    let (slab, cylinder) =
        (box_hull(DVec3::new(2000.0, 2000.0, 50.0), DVec3::ZERO), Hull::cylinder(number(60), number(20), 32).unwrap());
    let brick = box_hull(DVec3::new(40.0, 30.0, 20.0), DVec3::ZERO);
    let table = [(-40, -40), (-40, 40), (40, -40), (40, 40)].map(|(x, y)| ball(20).at(vector(x, y, 0)));
    let shapes: [&[Shape<'_>]; 6] = [
        &[ball(20)],
        &[cube(20)],
        &[Shape::capsule(number(20), number(50))],
        &[Shape::hull(&brick)],
        &[Shape::hull(&cylinder)],
        &table,
    ];
    for (kind, (index, shapes)) in
        (0..5).flat_map(|kind| shapes.into_iter().enumerate().map(move |shapes| (kind, shapes)))
    {
        let mut stage = Stage::new(60, []);
        match kind {
            0 => stage.level.push(Terrain::floor()),
            1 => stage.level.push(placed(ground(20, 45.0, |_, _| 0.0), Vec3::ZERO)),
            2 => stage.level.push(placed(lockball::Arena::built_in(), Vec3::ZERO)),
            3 => _ = stage.add(BodyDef::fixed(Shape::cuboid(vector(2000, 2000, 50))).at(vector(0, 0, -50))),
            _ => _ = stage.add(BodyDef::fixed(Shape::hull(&slab)).at(vector(0, 0, -50))),
        }
        let tossed = BodyDef::dynamic(shapes).at(vector(3, 7, 200)).turned(turn(DVec3::new(1.0, 2.0, 0.0), 0.3));
        let body = stage.add(tossed.velocity(vector(60, 30, 0)).spin(vector(0, 0, 3)).spin_damping(number(3)));
        let lowest = stage.watch(8.0, |stage| stage.position(body).z).into_iter().fold(f64::MAX, f64::min);
        let height = stage.position(body).z;
        // It lands at 10 uu a tick, and a side that this slaps down can sink in by part of that.
        assert!(
            lowest > 10.0 && (height - 20.0).abs() < 0.2 && stage.is_asleep(body),
            "shape {index} on {kind}: {lowest}, {height}"
        );
    }
}

#[test]
fn edges_and_capsules_bear_on_each_other_where_they_cross() {
    let bar = DVec3::new(200.0, 20.0, 20.0);
    let hull = box_hull(bar, DVec3::ZERO);
    let on_edge = turn(DVec3::X, PI / 4.0);
    let bars = [
        (Shape::cuboid(fixed(bar)).turned(on_edge), 20.0 * 2.0_f64.sqrt()),
        (Shape::hull(&hull).turned(on_edge), 20.0 * 2.0_f64.sqrt()),
        (Shape::capsule(number(20), number(180)).turned(turn(DVec3::Y, FRAC_PI_2)), 20.0),
    ];
    for ((lower, top), (upper, bottom)) in bars.into_iter().flat_map(|lower| bars.map(|upper| (lower, upper))) {
        let mut stage = Stage::new(60, []);
        [-90, 110].into_iter().for_each(|y| _ = stage.add(BodyDef::fixed(lower).at(vector(0, y, 0))));
        let across = BodyDef::dynamic(upper).at(vector(30, 0, top + bottom + 10.0)).turned(turn(DVec3::Z, 1.3));
        // It hangs below its edge, or it would tip over.
        let body = stage.add(across.centre_of_mass(vector(0, 0, -60)).radii_of_gyration(vector(100, 100, 100)));
        stage.run(5.0);
        assert!(stage.position(body).distance(DVec3::new(30.0, 0.0, top + bottom)) < 0.5, "{}", stage.position(body));
    }
}

#[test]
fn cylinders_stack_and_roll() {
    let cylinder = Hull::cylinder(number(50), number(30), 32).unwrap();
    let mut stage = Stage::on_floor();
    let stack = [0, 1, 2, 3, 4].map(|level| {
        let body = BodyDef::dynamic(Shape::hull(&cylinder)).at(vector(5 * (level % 2), 0, 30 + 61 * level));
        stage.add(body.turned(turn(DVec3::Z, level.into())))
    });
    let wheel = BodyDef::dynamic(Shape::hull(&cylinder)).at(vector(500, 0, 50)).turned(turn(DVec3::X, FRAC_PI_2));
    let wheel = stage.add(wheel.velocity(vector(300, 0, 0)).spin(vector(0, 6, 0)));
    stage.run(2.0);
    assert!(stage.is_asleep(stack[4]) && stage.position(stack[4]).distance(DVec3::new(0.0, 0.0, 270.0)) < 1.0);
    assert!(stage.position(wheel).x > 900.0 && stage.position(wheel).y.abs() < 25.0, "{}", stage.position(wheel));
}

#[test]
fn points_that_make_no_hull_are_refused_with_the_reason() {
    let square = [vector(0, 0, 0), vector(90, 0, 0), vector(0, 90, 0), vector(90, 90, 0)];
    assert_eq!(Hull::new(&square), Err(HullError::Flat));
    assert_eq!(Hull::new(&[]), Err(HullError::Flat));
    assert_eq!(Hull::new(&[square[1]; 65]), Err(HullError::TooManyPoints));
    assert_eq!(Hull::new(&[square[0], vector(0, 0, 5001)]), Err(HullError::TooFar(1)));
    assert_eq!(Hull::cylinder(number(50), number(50), 33), Err(HullError::TooManyCorners));
    assert_eq!(Hull::cylinder(number(50), number(50), 2), Err(HullError::Flat));
}

#[test]
fn points_within_the_faces_and_edges_of_a_hull_change_nothing() {
    let grid = (0..27).map(|index| vector(index % 3 * 50 - 50, index / 3 % 3 * 50 - 50, index / 9 * 50 - 50));
    let hull = Hull::new(&grid.collect::<Vec<_>>()).unwrap();
    assert_weighs(weigh(BodyDef::dynamic(Shape::hull(&hull))), weigh(BodyDef::dynamic(cube(50))));
}

#[test]
fn a_ball_with_a_wide_sensor_rolls_as_one_without() {
    let mut stage = Stage::on_floor();
    let body =
        stage.add(BodyDef::dynamic([ball(20), ball(300).sensor()]).at(vector(0, 0, 20)).velocity(vector(1400, 0, 0)));
    stage.run(2.0);
    assert_near(stage.velocity(body).x, 1000.0, 0.01);
}

#[test]
fn a_lopsided_hull_at_the_edge_of_the_world_is_still_touched() {
    let base = [(-500, -500), (-500, 500), (500, -500), (500, 500)].map(|(y, z)| vector(4000, y, z));
    let spike = Hull::new(&[&base[..], &[vector(-4900, 0, 0)]].concat()).unwrap();
    let mut stage = Stage::new(60, []);
    stage.add(BodyDef::fixed(Shape::hull(&spike)).at(vector(25_000, 0, 0)));
    let body = stage.add(BodyDef::dynamic(cube(20)).at(vector(25_000, 0, 400)));
    stage.run(3.0);
    assert_near(stage.position(body).z, 500.0 * 49.0 / 89.0 + 20.0, 0.01);
}
