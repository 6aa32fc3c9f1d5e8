//! The two mistakes that an exporter's settings make of a good arena: faces that look out, and y for up.
//!
//! Every match starts with the ball over the origin, so an arena that can be played has ground there that faces up.

use lockball_core::math::Vec3;

use super::load::MeshError;

/// A surface this near to the origin is a floor, in uu. It is the radius of the smallest ball.
const NEAR: i128 = 60;

pub(super) fn check(triangles: &[[Vec3; 3]]) -> Result<(), MeshError> {
    let z_up = ground(triangles, |Vec3 { x, y, z }| [x, y, z]);
    let y_up = ground(triangles, |Vec3 { x, y, z }| [z, x, y]);
    match (z_up, y_up) {
        (Some(LowestSurface { is_floor: true, faces_up: true }), _) => Ok(()),
        (_, Some(LowestSurface { is_floor: true, faces_up })) => Err(MeshError::YUp { is_inside_out: !faces_up }),
        (Some(LowestSurface { faces_up: false, .. }), _) => Err(MeshError::InsideOut),
        _ => Ok(()),
    }
}

struct LowestSurface {
    is_floor: bool,
    faces_up: bool,
}

/// The first triangle under a ball at the origin, if `turned` puts the vertical last. Of two that coincide, the upper
/// side counts.
fn ground(triangles: &[[Vec3; 3]], turned: impl Fn(Vec3<i128>) -> [i128; 3]) -> Option<LowestSurface> {
    let crossings = triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.map(|corner| turned(corner.map(|part| part.to_bits().into())));
        // The origin's barycentric coordinates in plan, times twice the signed area.
        let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| from[0] * to[1] - from[1] * to[0]);
        let area: i128 = weights.iter().sum();
        let is_over_origin = area != 0 && weights.iter().all(|weight| weight * area.signum() >= 0);
        is_over_origin.then(|| (((weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]) / area) >> 16, area > 0))
    });
    let (height, faces_up) = crossings.filter(|&(height, _)| height < NEAR).max()?;
    Some(LowestSurface { is_floor: height > -NEAR, faces_up })
}
