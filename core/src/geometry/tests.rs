#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "floats are the oracle")]

use glam::DVec3;
use proptest::prelude::*;

use super::oracle::{self, corners, direction, distance_to_box, distance_to_triangle, fixed, float, hitbox, vector};
use super::{OrientedBox, Ray, Surface, Triangle, collide_boxes, collide_triangle};
use crate::math::proved::{Scalar, Vec3};
use crate::math::tests::seeded;

/// In uu.
const TOLERANCE: f64 = 0.01;

/// How far `first` must move along a unit axis to be clear of `second`.
fn overlap_along(axis: DVec3, first: &OrientedBox, second: &OrientedBox) -> f64 {
    let along = |shape| corners(shape).map(|corner| corner.dot(axis)).into_iter();
    along(second).fold(f64::MIN, f64::max) - along(first).fold(f64::MAX, f64::min)
}

/// The shortest move that parts two boxes; negative if they are apart.
fn least_overlap(first: &OrientedBox, second: &OrientedBox) -> f64 {
    let [own, other] = [first, second].map(|shape| shape.axes.to_array().map(float));
    let crossed = own.into_iter().flat_map(|a| other.map(|b| a.cross(b))).filter(|axis| axis.length() > 0.011);
    let axes = own.into_iter().chain(other).chain(crossed).flat_map(|axis| [axis.normalize(), -axis.normalize()]);
    axes.map(|axis| overlap_along(axis, first, second)).fold(f64::MAX, f64::min)
}

fn triangle(vertices: [Vec3; 3]) -> Triangle {
    Triangle::new(vertices, fixed(oracle::normal(vertices.map(float)))).unwrap()
}

/// Walks along the ray in small steps, and holds a cast to what it finds.
fn check_cast(ray: &Ray, cast: Option<Surface>, distance_to: impl Fn(DVec3) -> f64) {
    let at = |distance: f64| float(ray.origin) + float(ray.direction) * distance;
    let free_length = cast.map_or(ray.length, |hit| hit.distance).to_f64();
    if distance_to(at(0.0)) < TOLERANCE {
        return;
    }
    let deepest = (0..=200).map(|step| distance_to(at(free_length * f64::from(step) / 200.0))).fold(f64::MAX, f64::min);
    assert!(deepest > -TOLERANCE, "the ray passed {deepest} deep");
    if let Some(hit) = cast {
        assert!(distance_to(at(free_length)).abs() < TOLERANCE);
        assert!((distance_to(at(free_length) + float(hit.normal)) - 1.0).abs() < TOLERANCE, "the normal is wrong");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_nearest_point_of_a_box_is_on_it_and_as_far_as_it_says(shape in hitbox(50.0), point in vector(120.0)) {
        let nearest = shape.nearest(point);
        assert!((nearest.separation.to_f64() - distance_to_box(&shape, float(point))).abs() < TOLERANCE);
        assert!(distance_to_box(&shape, float(nearest.point)).abs() < TOLERANCE);
        let reached = float(nearest.point) + float(nearest.normal) * nearest.separation.to_f64();
        assert!(reached.distance(float(point)) < TOLERANCE);
    }

    #[test]
    fn boxes_touch_when_they_overlap_and_part_the_shortest_way(first in hitbox(60.0), second in hitbox(60.0)) {
        let (points, depth) = (collide_boxes(&first, &second, Scalar::ONE), least_overlap(&first, &second));
        if depth.abs() > TOLERANCE {
            assert_eq!(points.is_empty(), depth < 0.0, "they overlap by {depth}");
        }
        for contact in points.iter() {
            // An edge axis has to win by 5 %, over a face or over an earlier edge.
            let along_normal = overlap_along(float(contact.normal), &first, &second);
            assert!(along_normal < 1.05 * depth + TOLERANCE, "{along_normal} is not the least, {depth}");
            assert!((-along_normal - TOLERANCE..=0.0).contains(&contact.separation.to_f64()));
            let on_second = contact.point - contact.normal.times(contact.separation);
            let distances = [distance_to_box(&first, float(contact.point)), distance_to_box(&second, float(on_second))];
            assert!(distances.iter().any(|distance| distance.abs() < TOLERANCE), "it is on neither box");
        }
    }

    #[test]
    fn the_nearest_point_of_a_triangle_is_found_within_reach(
        vertices in prop::array::uniform3(vector(150.0)),
        point in vector(150.0),
    ) {
        let corners = vertices.map(float);
        let nearest = triangle(vertices).nearest(point, Scalar::from_int(93));
        let expected = distance_to_triangle(corners, float(point));
        match nearest {
            None => assert!(expected > 93.0 - TOLERANCE),
            Some(nearest) => {
                assert!((float(nearest.offset).length() - expected).abs() < TOLERANCE && expected < 93.0 + TOLERANCE);
                assert!(distance_to_triangle(corners, float(point - nearest.offset)) < TOLERANCE);
            }
        }
    }

    #[test]
    fn a_box_touches_a_triangle_that_is_in_it_or_within_reach(
        shape in hitbox(30.0),
        vertices in prop::array::uniform3(vector(120.0)),
    ) {
        let [a, b, c] = vertices.map(float);
        let found = collide_triangle(&shape, &triangle(vertices), Scalar::from_int(4));
        // The distance to a box is convex, so a search by thirds finds its least value on a segment.
        let least = |at: &dyn Fn(f64) -> f64| {
            let narrow = |(from, to): (f64, f64), _| {
                let (left, right) = (from + (to - from) / 3.0, to - (to - from) / 3.0);
                if at(left) < at(right) { (from, right) } else { (left, to) }
            };
            at((0..28).fold((0.0, 1.0), narrow).0)
        };
        let distance = least(&|t| least(&|s| distance_to_box(&shape, a.lerp(b, s).lerp(c, t))));
        let is_in_front = oracle::height([a, b, c], float(shape.centre)) > 0.0;
        match found {
            // Round a corner, the distance that is found can be a little long.
            None => assert!(!is_in_front || distance > 2.0, "it misses a triangle at {distance}"),
            Some((point, separation)) => {
                let separation = separation.to_f64();
                assert!(is_in_front && separation < 4.0);
                assert!(if distance > 0.0 { separation > distance - TOLERANCE } else { separation < distance + TOLERANCE });
                let misses = [distance_to_triangle([a, b, c], float(point)), distance_to_box(&shape, float(point))];
                // The deeper the overlap, the less one point can stand for it.
                assert!(misses[1] < separation.abs() + 7.0, "the point is {} from the box", misses[1]);
                assert!(separation < 0.0 || misses[0] < TOLERANCE, "the point is {} from the triangle", misses[0]);
            }
        }
    }

    #[test]
    fn a_ray_stops_at_a_box(shape in hitbox(20.0), origin in vector(80.0), direction in direction()) {
        let ray = Ray { origin, direction, length: Scalar::from_int(100) };
        check_cast(&ray, shape.cast(&ray), |point| distance_to_box(&shape, point));
    }

    #[test]
    fn a_ray_stops_at_a_sphere(origin in vector(120.0), direction in direction()) {
        let ray = Ray { origin, direction, length: Scalar::from_int(100) };
        check_cast(&ray, ray.cast_at_sphere(Vec3::ZERO, Scalar::from_int(91)), |point| point.length() - 91.0);
    }
}
