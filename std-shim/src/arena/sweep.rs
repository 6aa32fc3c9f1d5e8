//! Triangles from profiles that are swept along a wall.
//!
//! Only `+ - * /` and square roots are used, which IEEE 754 pins down, so every machine gets the same vertices.

use glam::{DVec2, DVec3, dvec3};

pub(super) type Triangle = [DVec3; 3];
pub(super) type Profile = Vec<DVec3>;
/// A place on a line in plan, and the level direction across the line.
pub(super) type Station = (DVec2, DVec2);

/// A quarter and its mirror images in x and y.
pub(super) fn four_quarters(quarter: &[Triangle]) -> Vec<Triangle> {
    let mirrored = |x: f64, y: f64| {
        let corners = quarter.iter().map(move |triangle| triangle.map(|corner| corner * dvec3(x, y, 1.0)));
        corners.map(move |[a, b, c]| if x == y { [a, b, c] } else { [a, c, b] })
    };
    mirrored(1.0, 1.0).chain(mirrored(-1.0, 1.0)).chain(mirrored(-1.0, -1.0)).chain(mirrored(1.0, -1.0)).collect()
}

/// Evenly spaced unit vectors, both ends included, found by halving the angle.
pub(super) fn arc(from: DVec2, to: DVec2, halvings: u32) -> Vec<DVec2> {
    if halvings == 0 {
        return vec![from, to];
    }
    let middle = (from + to).normalize();
    [&arc(from, middle, halvings - 1), &arc(middle, to, halvings - 1)[1..]].concat()
}

/// The offset that moves a corner one unit away from both of its sides.
pub(super) fn mitre(normal: DVec2, next_normal: DVec2) -> DVec2 {
    (normal + next_normal) / (1.0 + normal.dot(next_normal))
}

/// A profile of (distance across, height) at each station.
pub(super) fn along(stations: &[Station], profile: &[DVec2]) -> Vec<Profile> {
    let placed = |&(point, across): &Station| profile.iter().map(|at| (point + across * at.x).extend(at.y)).collect();
    stations.iter().map(placed).collect()
}

/// Joins each profile to the next.
pub(super) fn sweep(profiles: &[Profile]) -> Vec<Triangle> {
    let quads = profiles.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
    quads.flat_map(|(near, far)| [[near[0], near[1], far[1]], [near[0], far[1], far[0]]]).collect()
}

pub(super) fn fan(centre: DVec3, edge: &[DVec3]) -> Vec<Triangle> {
    edge.windows(2).map(|side| [centre, side[0], side[1]]).collect()
}
