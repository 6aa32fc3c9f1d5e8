//! Casts and overlaps, against distances that are found in floats.

use glam::{DQuat, DVec3};
use lockball::Arena;
use lockball::math::{Quat, Vec3};
use lockball::rigid::{BodyDef, Collider, Probe, Shape, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::setup::*;
use crate::shapes::box_hull;

fn point(limit: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-limit..limit).prop_map(DVec3::from_array)
}

fn orientation() -> impl Strategy<Value = Quat> {
    prop_oneof![Just(Quat::IDENTITY), point(3.0).prop_map(|axis| turn(axis, axis.length()))]
}

/// The least of a convex function from 0 to 1.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut from, mut to) = (0.0, 1.0);
    for _ in 0..45 {
        let (left, right) = (from + (to - from) / 3.0, to - (to - from) / 3.0);
        (from, to) = if function(left) < function(right) { (from, right) } else { (left, to) };
    }
    function(from)
}

/// A box with a radius all round it. With no size along some axes, it is a capsule or a sphere.
#[derive(Clone, Copy)]
struct Rounded {
    centre: DVec3,
    axes: DQuat,
    half: DVec3,
    radius: f64,
}

impl Rounded {
    /// It is zero or less if they overlap. The nearest points of two boxes include one on an edge.
    fn distance(self, other: Self) -> f64 {
        let from_edges = |own: Self, other: Self| {
            let corner = |bits: u8| {
                own.centre
                    + own.axes
                        * (own.half * DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 })))
            };
            let to_core =
                |at: DVec3| ((other.axes.inverse() * (at - other.centre)).abs() - other.half).max(DVec3::ZERO).length();
            let edges = (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bits | bit))).filter(|(from, to)| from != to);
            edges
                .map(|(from, to)| least(|share| to_core(corner(from).lerp(corner(to), share))))
                .fold(f64::MAX, f64::min)
        };
        from_edges(self, other).min(from_edges(other, self)) - self.radius - other.radius
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_shape_that_is_cast_at_any_other_stops_where_they_touch(
        kinds in (0..5_usize, 1..5_usize),
        sizes in [point(1.0), point(1.0)],
        scale in prop_oneof![Just(20.0), Just(900.0)],
        turns in [orientation(), orientation()],
        (start, aim, place) in (point(3.0), point(0.7), point(20_000.0)),
    ) {
        let halves = sizes.map(|size| size.abs() * scale + 2.0);
        let hulls = halves.map(|half| box_hull(half, DVec3::ZERO));
        let make = |side: usize, kind: usize, centre: DVec3| {
            let (half, none) = (halves[side], DVec3::ZERO);
            let (shape, half, radius) = match kind {
                0 => (None, none, 0.0),
                1 => (Some(ball(half.x)), none, half.x),
                2 => (Some(Shape::capsule(number(half.x), number(half.z))), DVec3::Z * half.z, half.x),
                3 => (Some(Shape::cuboid(fixed(half))), half, 0.0),
                _ => (Some(Shape::hull(&hulls[side])), half, 0.0),
            };
            (shape.map(|shape| shape.turned(turns[side])), Rounded { centre, axes: rotation(turns[side]), half, radius })
        };
        let (from, travel) = (place + start * scale, (aim - start) * scale * 2.0);
        let ((shape, moving), (target, still)) = (make(0, kinds.0, from), make(1, kinds.1, place));
        let mut stage = Stage::in_space(60);
        let body = stage.add(BodyDef::fixed(target.unwrap()).at(fixed(place)));
        let probe = shape.map_or(Probe::point(fixed(from)), |shape| Probe::shape(shape, fixed(from)));
        let gap = |share: f64| Rounded { centre: from + travel * share, ..moving }.distance(still);

        let overlaps = stage.scene.overlaps(&[], &probe).unwrap().count() == 1;
        prop_assert!(if overlaps { gap(0.0) < 0.05 } else { gap(0.0) > -0.05 }, "{overlaps} at {}", gap(0.0));
        if gap(0.0) > 0.05 {
            prop_assert!(!overlaps);
            match stage.scene.cast(&[], &probe, fixed(travel)).unwrap() {
                None => prop_assert!((0..=16).all(|step| gap(f64::from(step) / 16.0) > 1e-3)),
                Some(hit) => {
                    let share = hit.distance.to_f64() / travel.length();
                    prop_assert_eq!(hit.collider.body(), Some(body));
                    prop_assert!(gap(share).abs() < 0.05, "it stopped {} away", gap(share));
                    let backed_off = Rounded { centre: from + travel * share + float(hit.normal), ..moving }.distance(still);
                    prop_assert!(backed_off > 0.95, "{backed_off} along the normal");
                }
            }
        } else if gap(0.0) < 1e-9 && kinds.0 != 0 {
            prop_assert!(overlaps);
        }
    }
}

#[test]
fn casts_find_the_nearest_of_bodies_planes_meshes_and_the_built_in_arena() {
    let mut stage = Stage::new(60, [Terrain::floor(), placed(ground(4, 500.0, |x, _| x / 2.0), vector(20_000, 0, 0))]);
    stage.level.push(placed(Arena::built_in(), vector(0, -15_000, -3000)).layers(2));
    let [near, far] = [300, 600].map(|x| stage.add(BodyDef::dynamic(cube(50)).at(vector(x, 0, 200)).layers(x as u16)));
    let trigger = stage.add(BodyDef::fixed(cube(50).sensor()).at(vector(100, 0, 200)));
    let cast = |probe: Probe<'_>, travel: Vec3| {
        let hit = stage.scene.cast(&stage.level, &probe, travel).unwrap()?;
        Some((hit.collider.body().ok_or(hit.collider), hit.distance.to_f64().round()))
    };
    let (ray, east) = (Probe::point(vector(0, 0, 200)), vector(25_000, 0, 0));
    assert_eq!(cast(ray, east), Some((Ok(near), 250.0)));
    assert_eq!(cast(ray, vector(249, 0, 0)), None);
    assert_eq!(cast(ray.ignoring(near), east), Some((Ok(far), 550.0)));
    assert_eq!(cast(ray.with_sensors(), east), Some((Ok(trigger), 50.0)));
    assert_eq!(cast(ray.meets(1), east), Some((Err(Collider::Terrain(1)), 20_400.0)));

    let standing = |x: i32| Probe::shape(Shape::capsule(number(30), number(60)), vector(x, 0, 900)).meets(1);
    assert_eq!(cast(standing(0), vector(0, 0, -1000)), Some((Err(Collider::Terrain(0)), 810.0)));
    let on_slope = (840.0 - 500.0 - 30.0 * 1.25_f64.sqrt()).round();
    assert_eq!(cast(standing(21_000), vector(0, 0, -1000)), Some((Err(Collider::Terrain(1)), on_slope)));
    let in_arena = Probe::shape(ball(20), vector(2000, -15_000, -2000)).meets(2);
    assert_eq!(cast(in_arena, vector(0, 9000, 0)), Some((Err(Collider::Terrain(2)), 5100.0)));

    let found = |probe: Probe<'_>| {
        stage.scene.overlaps(&stage.level, &probe.meets(!2)).unwrap().map(Collider::body).collect::<Vec<_>>()
    };
    assert_eq!(found(Probe::shape(ball(210), vector(300, 0, 200))), [Some(near), None]);
    assert_eq!(found(Probe::point(vector(100, 0, 200)).with_sensors()), [Some(trigger)]);
    assert_eq!(found(Probe::shape(cube(30), vector(21_000, 0, 540))), [None]);
    assert_eq!(found(Probe::shape(cube(30), vector(21_000, 0, 550))), []);
}
