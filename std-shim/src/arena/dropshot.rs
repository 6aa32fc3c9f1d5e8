//! The Dropshot arena as triangles. The core's `mode/dropshot/hall.rs` has the same shape as distances.
//!
//! The floor is the cars', which is whole. The ball's tiles belong to the mode, and work over any mesh.

use glam::{DVec2, DVec3, dvec2};

use super::sweep::{Station, Triangle, along, arc, fan, four_quarters, mitre, sweep};

const FLOOR_Z: f64 = 2.15;
const CEILING_Z: f64 = 2024.0;
/// From the centre to each of the six.
const WALL: f64 = 4591.7;
const FILLET_RADIUS: f64 = 1480.0;
/// The edges of the facets, as (distance from the wall, height). The floor and the ceiling cut the outer two short.
#[rustfmt::skip]
const PROFILE: [(f64, f64); 18] = [
    (391.5, FLOOR_Z), (214.0, 20.0), (166.0, 35.0), (123.0, 59.0), (85.0, 90.0), (54.0, 128.0), (30.0, 171.0),
    (15.0, 219.0), (0.0, 369.0), (0.0, 1392.0), (22.0, 1607.0), (52.0, 1703.0), (99.0, 1790.0), (161.0, 1865.0),
    (237.0, 1928.0), (324.0, 1975.0), (420.0, 2005.0), (614.5, CEILING_Z),
];

pub(super) fn hall() -> Vec<Triangle> {
    let walls = along(&walls(), &PROFILE.map(|(inwards, z)| dvec2(-inwards, z)));
    let floor_edge: Vec<DVec3> = walls.iter().map(|profile| profile[0]).collect();
    let ceiling_edge: Vec<DVec3> = walls.iter().rev().filter_map(|profile| profile.last().copied()).collect();
    let (floor, ceiling) = (fan(DVec3::Z * FLOOR_Z, &floor_edge), fan(DVec3::Z * CEILING_Z, &ceiling_edge));
    four_quarters(&[sweep(&walls), floor, ceiling].concat())
}

/// From the middle of the corner at +x to that of the back wall, facing outwards.
fn walls() -> Vec<Station> {
    let slant = dvec2(0.75_f64.sqrt(), 0.5);
    let fillet = |sides: [DVec2; 2], turns: Vec<DVec2>| {
        let axis = mitre(sides[0], sides[1]) * (WALL - FILLET_RADIUS);
        turns.into_iter().map(move |outward| (axis + outward * FILLET_RADIUS, outward))
    };
    let side = fillet([slant.with_y(-slant.y), slant], arc(DVec2::X, slant, 3));
    let back = fillet([slant, DVec2::Y], arc(slant, DVec2::Y, 4));
    side.chain(back).chain([(DVec2::Y * WALL, DVec2::Y)]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lockball_core::math::{Scalar, Vec3};
    use lockball_core::{Arena, Mode};

    use crate::arena::surface;

    #[test]
    fn the_surface_is_closed_and_lies_where_the_physics_has_it() {
        let arena = Arena::built_in().for_mode(Mode::Dropshot);
        let edges: HashSet<_> = surface(arena).iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        for &(from, to) in &edges {
            assert!(edges.contains(&(to, from)), "the edge from {from:?} to {to:?} is open");
            assert!(arena.clearance(from).to_f64().abs() < 0.1, "{from:?} is off the surface");
        }
        for [a, b, c] in super::hall() {
            let above_middle = (a + b + c) / 3.0 + (b - a).cross(c - a).normalize() * 10.0;
            let point = Vec3::from_array(above_middle.to_array().map(|uu| Scalar::from_f64(uu).unwrap()));
            let clearance = arena.clearance(point).to_f64();
            assert!((clearance - 10.0).abs() < 1.0, "{point:?} is 10 uu above a triangle, but has {clearance} of room");
        }
    }
}
