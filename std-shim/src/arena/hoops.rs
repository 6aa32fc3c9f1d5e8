//! The Hoops arena as triangles. The core's `mode/hoops/surfaces.rs` has the same shapes as distances,
//! and `mode/hoops/sheets.rs` has the facets that the ball meets.

use glam::{DVec2, DVec3, dvec2};
use lockball_core::math::{Gain, sin_cos};

use super::sweep::{Station, Triangle, along, arc, fan, four_quarters, mitre, sweep};

const SIDE_WALL_X: f64 = 2966.67;
/// Ramps and fillets are built for the first of these. The second stands in front, and cuts them off.
const BACK_WALL_Y: f64 = 3584.0;
const FLAT_BACK_WALL_Y: f64 = 3581.0;
const CORNER_WALL_X_PLUS_Y: f64 = 5782.3;
const CEILING_Z: f64 = 1820.0;
const FILLET_RADIUS: f64 = 618.0;
/// The edges of a ramp's six facets, as (offset from the wall, height).
const RAMP: [DVec2; 7] = [
    dvec2(-187.4, 0.0),
    dvec2(-141.15, 6.22),
    dvec2(-95.14, 25.66),
    dvec2(-56.14, 55.8),
    dvec2(-26.0, 94.8),
    dvec2(-6.56, 140.82),
    dvec2(0.0, 192.0),
];
const RIM_CENTRE: DVec2 = dvec2(0.0, 2968.6);
const RIM_RADIUS: f64 = 704.4;
const RIM_Z: f64 = 353.5;
const FLARE_AXIS: DVec2 = dvec2(984.4, 3420.0);
const FLARE_RADIUS: f64 = 280.0;
const TUBE_RADIUS: f64 = 43.2;
/// As (offset from the rim's centre line, height).
const NET: [DVec2; 5] =
    [dvec2(43.2, 353.5), dvec2(95.5, 172.6), dvec2(126.0, 85.0), dvec2(229.3, 4.9), dvec2(275.4, -1.4)];

pub(super) fn hall() -> Vec<Triangle> {
    let ceiling_ramp = RAMP.into_iter().rev().map(|edge| dvec2(edge.x, CEILING_Z - edge.y));
    let mut walls = along(&walls(), &RAMP.into_iter().chain(ceiling_ramp).collect::<Vec<_>>());
    walls.iter_mut().flatten().for_each(|point| point.y = point.y.min(FLAT_BACK_WALL_Y));
    let floor = fan(DVec3::ZERO, &walls.iter().map(|profile| profile[0]).collect::<Vec<_>>());
    let ceiling_edge: Vec<DVec3> = walls.iter().rev().filter_map(|profile| profile.last().copied()).collect();
    four_quarters(&[sweep(&walls), floor, fan(DVec3::Z * CEILING_Z, &ceiling_edge)].concat())
}

pub(super) fn rims() -> Vec<Triangle> {
    let turns = [DVec2::X, DVec2::NEG_Y, DVec2::NEG_X, DVec2::Y, DVec2::X];
    let circle = turns.windows(2).flat_map(|ends| arc(ends[0], ends[1], 2));
    let tube: Vec<DVec2> = circle.map(|out| out * TUBE_RADIUS + DVec2::Y * RIM_Z).collect();
    four_quarters(&sweep(&along(&centre_line(16), &tube)))
}

pub(super) fn nets() -> Vec<Triangle> {
    // As many columns as the built-in net has, since a bounce goes by the triangles that the ball touches.
    four_quarters(&sweep(&along(&centre_line(42), &NET)))
}

/// From the middle of the side wall to that of the back wall, facing outwards.
fn walls() -> Vec<Station> {
    let diagonal = DVec2::ONE.normalize();
    let fillet = |corner: DVec2, from, to| {
        let axis = corner - mitre(from, to) * FILLET_RADIUS;
        arc(from, to, 3).into_iter().map(move |outward| (axis + outward * FILLET_RADIUS, outward))
    };
    let side = fillet(dvec2(SIDE_WALL_X, CORNER_WALL_X_PLUS_Y - SIDE_WALL_X), DVec2::X, diagonal);
    let back = fillet(dvec2(CORNER_WALL_X_PLUS_Y - BACK_WALL_Y, BACK_WALL_Y), diagonal, DVec2::Y);
    let ends = [(DVec2::X * SIDE_WALL_X, DVec2::X), (DVec2::Y * BACK_WALL_Y, DVec2::Y)];
    [ends[0]].into_iter().chain(side).chain(back).chain([ends[1]]).collect()
}

/// The rim's, from its front to the wall, facing out of the hoop. Its quarter circle is cut into `columns`.
fn centre_line(columns: i16) -> Vec<Station> {
    // The core's sine is the same on every machine.
    let turns = (0..columns).map(|column| sin_cos(Gain::PI / Gain::from_int(2 * columns) * Gain::from_int(column)));
    let outwards = turns.map(|(sine, cosine)| dvec2(sine.to_f64(), -cosine.to_f64())).chain([DVec2::X]);
    let front = outwards.map(|out| (RIM_CENTRE + out * RIM_RADIUS, out));
    let flare =
        arc(DVec2::X, dvec2(1.0, -1.0).normalize(), 2).into_iter().map(|out| (FLARE_AXIS - out * FLARE_RADIUS, out));
    front.chain(flare).collect()
}
