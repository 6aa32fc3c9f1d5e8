//! What the name of an object or a group says about its faces. Names are what an editor keeps.

use lockball_core::Plane;
use lockball_core::math::{Scalar, Vec3};

use super::normal::normal;

pub(super) const NET: &str = "ball_only";
pub(super) const RIM: &str = "half_grip";
/// In the order of [`Plane::standard`].
const PLANES: [&str; 4] = ["endless_floor", "endless_ceiling", "endless_wall_plus_x", "endless_wall_minus_x"];

/// What a group's faces stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    Rim,
    Net,
    Plane(Plane),
}

impl Role {
    /// Editors add to names, as in `Hoop_ball_only.001`, so the words may stand anywhere.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace(['-', ' '], "_");
        let plane = || planes().find(|(_, words)| name.contains(words)).map(|(plane, _)| Self::Plane(plane));
        name.contains(NET).then_some(Self::Net).or(name.contains(RIM).then_some(Self::Rim)).or_else(plane)
    }
}

/// Each plane, and its name.
pub(super) fn planes() -> impl Iterator<Item = (Plane, &'static str)> {
    Plane::standard().into_iter().zip(PLANES)
}

/// Whether a plane's stand-in is still two triangles in that plane. One that was moved or cut is meant as it is drawn.
pub(super) fn stands_for(plane: Plane, triangles: &[[Vec3; 3]]) -> bool {
    /// In uu: more than an editor's floats round by.
    const NEAR: Scalar = Scalar::lit("0.01");
    let is_on = |corner: &Vec3| (corner.dot(plane.normal()) - plane.offset()).abs() <= NEAR;
    let faces_out = |&triangle: &[Vec3; 3]| normal(triangle).is_some_and(|own| own.dot(plane.normal()).is_negative());
    triangles.len() == 2 && triangles.iter().flatten().all(is_on) && !triangles.iter().any(faces_out)
}
