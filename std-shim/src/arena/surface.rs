//! Any arena as triangles, for drawing.

use glam::DVec3;
use lockball_core::math::{Scalar, Vec3};
use lockball_core::{Arena, Mode, Plane};

use super::sweep::Triangle;
use super::{PieceKind, dropshot, hoops, outline};

/// The triangles of an arena, in uu, with normals that point into the playable space.
///
/// A built-in arena is a closed surface. A baked one gives its own triangles, and each of its planes as a rectangle
/// that is as large as they are. Neither gives its [`nets`].
pub fn surface(arena: Arena<'_>) -> Vec<[Vec3; 3]> {
    let solid = pieces(arena).into_iter().filter(|&(kind, _)| kind != PieceKind::Net).flat_map(|(_, piece)| piece);
    solid.chain(rectangles(arena).flat_map(|(_, rectangle)| rectangle)).collect()
}

/// The triangles of an arena that only the ball feels, in uu.
pub fn nets(arena: Arena<'_>) -> Vec<[Vec3; 3]> {
    pieces(arena).into_iter().filter(|&(kind, _)| kind == PieceKind::Net).flat_map(|(_, piece)| piece).collect()
}

/// All of an arena's triangles, piece by piece, without its planes.
pub fn pieces(arena: Arena<'_>) -> Vec<(PieceKind, Vec<[Vec3; 3]>)> {
    if !arena.is_built_in() {
        let baked: Vec<_> = arena.triangles_by_piece().collect();
        let pieces = baked.chunk_by(|before, next| (before.1, before.2) == (next.1, next.2));
        return pieces.map(|piece| (piece[0].2, piece.iter().map(|&(triangle, ..)| triangle).collect())).collect();
    }
    let pieces = if is_that_of(Mode::Hoops, arena) {
        vec![(PieceKind::Solid, hoops::hall()), (PieceKind::Rim, hoops::rims()), (PieceKind::Net, hoops::nets())]
    } else {
        vec![(PieceKind::Solid, if is_that_of(Mode::Dropshot, arena) { dropshot::hall() } else { outline::built_in() })]
    };
    pieces.into_iter().map(|(kind, triangles)| (kind, with_area(triangles))).collect()
}

/// Each plane of a baked arena, and the two triangles that it is drawn as.
pub(super) fn rectangles(arena: Arena<'_>) -> impl Iterator<Item = (Plane, [[Vec3; 3]; 2])> {
    let corners = arena.triangles().flatten().map(to_float).chain(arena.planes().map(nearest_to_origin));
    let bounds = corners.fold([DVec3::ZERO; 2], |[least, most], corner| [least.min(corner), most.max(corner)]);
    let planes = arena.planes().filter(move |_| !arena.is_built_in());
    planes.map(move |plane| (plane, rectangle(plane, bounds).map(to_fixed)))
}

fn is_that_of(mode: Mode, arena: Arena<'_>) -> bool {
    arena.fingerprint() == Arena::built_in().for_mode(mode).fingerprint()
}

/// Profiles that meet in a point leave triangles with two corners the same.
fn with_area(triangles: Vec<Triangle>) -> Vec<[Vec3; 3]> {
    triangles.into_iter().map(to_fixed).filter(|[a, b, c]| a != b && b != c && c != a).collect()
}

fn normal(plane: Plane) -> DVec3 {
    DVec3::from_array(plane.normal().map(|part| part.to_f64()).to_array())
}

/// Positive on the free side.
pub(super) fn distance(plane: Plane, point: DVec3) -> f64 {
    normal(plane).dot(point) - plane.offset().to_f64()
}

fn nearest_to_origin(plane: Plane) -> DVec3 {
    normal(plane) * plane.offset().to_f64()
}

/// The part of a plane that is inside a box. Every plane lies across an axis.
fn rectangle(plane: Plane, [least, most]: [DVec3; 2]) -> [Triangle; 2] {
    let normal = normal(plane);
    let along = if normal.x == 0.0 { DVec3::X } else { DVec3::Y };
    let centre = least.midpoint(most).reject_from_normalized(normal) + nearest_to_origin(plane);
    let [u, v] = [along, normal.cross(along)].map(|axis| axis * (most - least) / 2.0);
    [[centre - u - v, centre + u - v, centre + u + v], [centre - u - v, centre + u + v, centre - u + v]]
}

pub(super) fn to_float(point: Vec3) -> DVec3 {
    DVec3::from_array(point.map(Scalar::to_f64).to_array())
}

fn to_fixed(triangle: Triangle) -> [Vec3; 3] {
    let number = |uu| Scalar::from_f64(uu).expect("an arena is far smaller than the range of a length");
    triangle.map(|corner| Vec3::from_array(corner.to_array().map(number)))
}
