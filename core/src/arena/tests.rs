//! A mesh's queries against a search of all its triangles, and the built-in arena's against its own distance.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "floats are the oracle")]

use std::sync::LazyLock;
use std::vec::Vec;

use glam::DVec3;
use proptest::prelude::*;

use super::baked::Baked;
use super::sphere::{PersistentManifold, SphereContacts, Surfaces};
use super::{Arena, built_in};
use crate::geometry::Ray;
use crate::geometry::oracle::{self, direction, distance_to_triangle, fixed, float, height, inset, vector};
use crate::math::proved::{Scalar, Vec3};
use crate::math::tests::seeded;

/// In uu.
const TOLERANCE: f64 = 0.02;

static MESH: LazyLock<Baked<'static>> =
    LazyLock::new(|| Baked::read(include_bytes!("../conformance/pinned/small.arena")).unwrap());
static TRIANGLES: LazyLock<Vec<[DVec3; 3]>> =
    LazyLock::new(|| MESH.records().map(|record| record.triangle().vertices.map(float)).collect());

/// A point on some triangle of the mesh.
fn on_mesh() -> impl Strategy<Value = Vec3> {
    (0..TRIANGLES.len(), 0.0..1.0, 0.0..1.0).prop_map(|(index, s, t)| {
        let [a, b, c] = TRIANGLES[index];
        fixed(a.lerp(b, s).lerp(c, t))
    })
}

/// The least of some distances, if there is any.
fn least(distances: impl Iterator<Item = f64>) -> f64 {
    distances.fold(f64::INFINITY, f64::min)
}

/// A car that was pressed into a wall slid along it, ever nearer, until rounding put its middle behind it.
#[test]
fn a_move_at_a_shallow_angle_ends_further_from_a_wall_than_rounding_reaches() {
    let arena = Arena::from_baked(include_bytes!("../conformance/pinned/small.arena")).unwrap();
    for depth in [-0.001, 0.001, 0.02] {
        let [from, to] = [DVec3::new(2000.0, -5119.95, 900.0), DVec3::new(2010.0, -5120.0 - depth, 900.0)].map(fixed);
        let height = float(arena.confine(from, to)).y + 5120.0;
        assert!(height > 0.04, "{height}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn a_ray_meets_the_first_triangle_in_its_way(point in on_mesh(), offset in vector(100.0), direction in direction()) {
        let ray = Ray { origin: point + offset, direction, length: Scalar::from_int(300) };
        let (origin, direction) = (float(ray.origin), float(direction));
        // A ray that passes within the tolerance of an edge may hit or miss.
        let first = |margin: f64| least(TRIANGLES.iter().filter_map(|&triangle| {
            let distance = -height(triangle, origin) / oracle::normal(triangle).dot(direction);
            ((margin..300.0 - margin).contains(&distance) && inset(triangle, origin + direction * distance) > margin).then_some(distance)
        }));
        let found = MESH.first_crossing(&ray, false).map_or(f64::INFINITY, |hit| hit.distance.to_f64());
        assert!(first(-TOLERANCE) - TOLERANCE <= found && found <= first(TOLERANCE) + TOLERANCE);
    }

    #[test]
    fn a_sphere_touches_the_nearest_triangle_that_faces_it(point in on_mesh(), offset in vector(100.0)) {
        let (centre, mut surfaces) = (point + offset, Surfaces::new());
        let [radius, reach] = [91, 93].map(Scalar::from_int);
        let mut contacts = SphereContacts::new(centre, radius, reach, PersistentManifold::EMPTY, &mut surfaces);
        MESH.collide_sphere(&mut contacts);
        contacts.finish();
        let facing = TRIANGLES.iter().filter(|&&triangle| height(triangle, float(centre)) >= 0.0);
        let expected = least(facing.map(|&triangle| distance_to_triangle(triangle, float(centre))));
        let found = least(surfaces.iter().map(|surface| surface.distance.to_f64()));
        // Of two points within the contact threshold of each other, the later one is kept.
        assert!(found > expected - TOLERANCE && found.min(93.0) < expected + 0.1, "{found} for {expected}");
    }

    #[test]
    fn a_ray_stops_on_the_built_in_arena_with_its_normal(start in vector(900.0), direction in direction()) {
        let (arena, start) = (Arena::built_in(), start + Vec3::from_ints(0, 0, 1024));
        // Sphere tracing, to 20 uu short of whatever is in the way.
        let mut origin = start;
        for _ in 0..200 {
            origin += direction.times((arena.near_clearance(origin) - Scalar::from_int(20)).max(Scalar::ZERO).half());
        }
        let ray = Ray { origin, direction, length: Scalar::from_int(50) };
        // The cast relies on the arena being concave, which the goal's frame is not.
        prop_assume!(origin.x.abs() > Scalar::from_int(1000) || origin.y.abs() < Scalar::from_int(5000));
        let ray = Ray { origin: ray.at(ray.length), direction: -direction, ..ray };
        match built_in::cast_back(&ray) {
            None => assert!(built_in::distance(ray.origin).to_f64() > -TOLERANCE),
            Some(hit) => {
                let distance = |offset: Vec3| built_in::distance(ray.at(hit.distance) + offset).to_f64();
                assert!(distance(Vec3::ZERO).abs() < 0.1);
                assert!(distance(hit.normal.times(Scalar::ONE)) > 0.85, "the normal is wrong");
            }
        }
    }
}
