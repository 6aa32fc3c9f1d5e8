//! Cutting a face of any outline into triangles that wind as it does.

use earcut::Earcut;
use lockball_core::math::{Scalar, Unit, Vec3};

use super::normal::{cross, direction};

type Triangle = [Vec3; 3];

/// The time that cutting takes can grow with the cube of the corners.
const MOST_CONCAVE_CORNERS: usize = 2048;
const TOO_MANY: &str = "a concave face may have at most 2048 corners. Split or triangulate it";
const CROSSES_ITSELF: &str = "the face's outline crosses itself. Mend or triangulate it";
/// A triangle that is narrower than this, in uu, comes from rounding corners that are in line.
const SLIVER: Scalar = Scalar::lit("0.01");

/// Takes at least three corners. A face that a fan from its first corner covers, as any convex one, is cut into that.
pub(super) fn triangulate(corners: &[Vec3]) -> Result<Vec<Triangle>, &'static str> {
    let fan: Vec<Triangle> = corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]).collect();
    let area = fan.iter().fold(Vec3::default(), |sum, &triangle| sum + cross(triangle));
    // Without area there is no front, and any triangle that is more than a sliver folds over another.
    let folds_back = |&triangle: &Triangle| {
        let back = direction(area).map_or(direction(cross(triangle)), |front| Some(-front));
        back.is_some_and(|back| area_along(triangle, back) > sliver_area(triangle))
    };
    if !fan.iter().any(folds_back) {
        return Ok(fan);
    }
    if corners.len() > MOST_CONCAVE_CORNERS {
        return Err(TOO_MANY);
    }
    cut_ears(corners, area.to_array())
}

/// Works in the face's shadow along the axis that it faces most. Earcut uses only `+ - * /`, so every machine agrees.
fn cut_ears(corners: &[Vec3], area: [i128; 3]) -> Result<Vec<Triangle>, &'static str> {
    let axis = (0..3).max_by_key(|&axis| area[axis].abs()).unwrap_or(0);
    let shadow = corners.iter().map(|corner| [1, 2].map(|next| corner.to_array()[(axis + next) % 3].to_f64()));
    let mut indices: Vec<usize> = Vec::new();
    Earcut::new().earcut(shadow, &[], &mut indices);
    let (mut triangles, mut covered) = (Vec::new(), 0);
    for [a, b, c] in indices.as_chunks::<3>().0.iter().map(|ear| ear.map(|index| corners[index])) {
        let own = cross([a, b, c]).to_array()[axis];
        triangles.push(if (own < 0) == (area[axis] < 0) { [a, b, c] } else { [a, c, b] });
        covered += own.abs();
    }
    // To a millionth, for corners that rounding has pushed across an edge.
    let is_covered = covered > 0 && (covered - area[axis].abs()).abs() <= covered >> 20;
    if is_covered { Ok(triangles) } else { Err(CROSSES_ITSELF) }
}

/// Twice the area that a triangle shows from a direction, in steps squared.
fn area_along(triangle: Triangle, direction: Vec3<Unit>) -> i128 {
    let parts = cross(triangle).to_array().into_iter().zip(direction.to_array());
    parts.map(|(area, share)| area * i128::from(share.to_bits())).sum::<i128>() / i128::from(Unit::ONE.to_bits())
}

/// Twice the area of a sliver that is as long as this triangle, in steps squared.
fn sliver_area([a, b, c]: Triangle) -> i128 {
    let length = (b - a).length().max((c - b).length()).max((a - c).length());
    i128::from(length.to_bits()) * i128::from(SLIVER.to_bits())
}
