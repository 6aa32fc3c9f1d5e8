//! One triangle of a sheet, and where a sphere touches it.

use fixed::types::extra::U16;

use super::{Place, Sheet};
use crate::geometry::{Surface, Triangle};
use crate::math::proved::{Moment, Scalar, Unit, Vec3};

/// A triangle's plane as seen from the origin, if it has any area.
#[apply(hot)]
pub(super) fn plane_of(&[a, b, c]: &[Vec3; 3]) -> Option<Surface> {
    let area: Vec3<Moment> = (b - a).wide_cross(c - a).round();
    area.direction().map(|normal| Surface { distance: -a.dot(normal), normal })
}

/// A triangle that a search has found, placed with the search's centre at the origin.
pub(in crate::arena) struct Face<'a> {
    pub(in crate::arena) sheet: &'a Sheet,
    pub(super) cell: Place,
    /// Its corners of the cell: 1 more in the next column, and 2 more in the next row.
    pub(super) half: [u8; 3],
    pub(super) vertices: [Vec3; 3],
    pub(in crate::arena) surface: Surface,
}

impl Face<'_> {
    pub(in crate::arena) fn triangle(&self) -> Option<Triangle> {
        Triangle::new(self.vertices, self.surface.normal)
    }

    /// Where a sphere at the origin touches it: the direction from there to the centre, and how far and which way it pushes.
    ///
    /// In the game a vertex belongs to the edge that starts there, which in a mirror image is the one that ends there.
    pub(in crate::arena) fn touch(&self, reach: Scalar, is_reflected: bool) -> Option<(Vec3<Unit>, Surface)> {
        let mut nearest: Option<(Vec3, usize)> = None;
        for edge in 0..3 {
            let (start, side) = self.edge(edge);
            if start.wide_dot(side.wide_cross(self.surface.normal).floor::<U16>()).is_negative() {
                let share = share_to_nearest(start, side);
                let place = start + side * share;
                let owner = match share {
                    Unit::ZERO if is_reflected => edge + 2,
                    Unit::ONE if !is_reflected => edge + 1,
                    _ => edge,
                };
                if nearest.is_none_or(|(other, _)| place.wide_dot(place) < other.wide_dot(other)) {
                    nearest = Some((place, owner % 3));
                }
            }
        }
        let Some((place, edge)) = nearest else { return Some((self.surface.normal, self.surface)) };
        if place.longer_than(reach) {
            return None;
        }
        let (direction, distance) = (-place).direction_and_length().unwrap_or((self.surface.normal, Scalar::ZERO));
        let normal = self.sheet.convex_size.and_then(|size| self.normal_at_convex_edge(size, edge, direction));
        Some((direction, Surface { distance, normal: normal.unwrap_or(self.surface.normal) }))
    }

    /// Its start, and the way from there to its end.
    fn edge(&self, edge: usize) -> (Vec3, Vec3) {
        (self.vertices[edge], self.vertices[(edge + 1) % 3] - self.vertices[edge])
    }

    /// Such an edge pushes in the directions between those of its two faces. Any other pushes as its own face does.
    #[inline(never)]
    fn normal_at_convex_edge(&self, size: Place, edge: usize, direction: Vec3<Unit>) -> Option<Vec3<Unit>> {
        /// Faces that bend away from each other by less than this sine count as level.
        const LEVEL: Unit = Unit::lit("0.01");
        let line = self.edge(edge).1.direction()?;
        let neighbour =
            self.neighbour(size, edge).filter(|other| other.dot(line.cross(self.surface.normal)) > LEVEL)?;
        let turned_back = || line.times(direction.dot(line)) + neighbour.times(direction.across(line).length());
        Some(if neighbour.cross(direction).dot(line).is_positive() { turned_back() } else { direction })
    }

    /// The normal of the triangle beyond an edge, on a sheet of so many columns and rows.
    fn neighbour(&self, (columns, rows): Place, edge: usize) -> Option<Vec3<Unit>> {
        /// More than any sheet has triangles without area side by side.
        const MOST_SKIPPED: u8 = 16;
        let Self { sheet, cell, half, .. } = self;
        let corner = |index: usize| i32::from(half[(edge + index) % 3]);
        let [mut from, mut to, mut own] = [0, 1, 2].map(corner).map(|at| (cell.0 + at % 2, cell.1 + at / 2));
        let vertex = |(column, row): Place| (sheet.vertex)(column, row);
        let (start, end) = (vertex(from), vertex(to));
        for _ in 0..MOST_SKIPPED {
            // A step across a side of the cell, away from the triangle. There is none across the diagonal.
            let step =
                (if from.0 == to.0 { from.0 - own.0 } else { 0 }, if from.1 == to.1 { from.1 - own.1 } else { 0 });
            let (column, row) = (from.0.min(to.0) + step.0.min(0), from.1.min(to.1) + step.1.min(0));
            if !((0..columns).contains(&column) && (0..rows).contains(&row)) {
                return None;
            }
            let [first, second] = [from, to].map(|at| (at.0 + step.0, at.1 + step.1));
            let third = match step {
                (0, 0) => (from.0 + to.0 - own.0, from.1 + to.1 - own.1),
                _ if (first.0 - column == first.1 - row) == (sheet.rises)(column, row) => first,
                _ => second,
            };
            match vertex(third) {
                apex if apex == start => (own, from) = (from, third),
                apex if apex == end => (own, to) = (to, third),
                apex => return plane_of(&[end, start, apex]).map(|plane| plane.normal),
            }
        }
        None
    }
}

/// How much of `side` leads from `start` to the place that is nearest to the origin. It takes no root.
fn share_to_nearest(start: Vec3, side: Vec3) -> Unit {
    match (-start.wide_dot(side).to_bits(), side.wide_dot(side).to_bits()) {
        (..=0, _) => Unit::ZERO,
        (part, whole) if part >= whole => Unit::ONE,
        (part, whole) => {
            let excess = 33_u32.saturating_sub(whole.leading_zeros());
            Unit::fraction((part >> excess) as i32, (whole >> excess) as i32)
        }
    }
}
