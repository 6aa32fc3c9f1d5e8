//! A surface that is made by carrying a profile from station to station, cut into triangles as the game's are.
//!
//! The ball's normal is the mean over the triangles that it touches, so their sizes, diagonals and order all show.
//! Sheets lie in the quarter where x and y are positive. Lengths are in uu.

mod face;

pub(super) use face::Face;
use face::plane_of;

use super::mirrored;
use crate::geometry::Surface;
use crate::math::proved::{Fixed, Format, Scalar, Unit, Vec3};

/// A column and a row. As a cell, it lies between that vertex and the next of each.
type Place = (i32, i32);

/// A grid of cells, each of two triangles. Seen from the front with the rows counting up, the columns count to the left.
pub(crate) struct Sheet {
    /// The game's mesh comes in pieces, and the ball has a manifold on each.
    pub(crate) piece: u8,
    /// By column and row. Where neighbours coincide, a cell has one triangle or none.
    pub(crate) vertex: fn(i32, i32) -> Vec3,
    /// Whether a cell's diagonal leads from its own vertex to the next column and row.
    pub(crate) rises: fn(i32, i32) -> bool,
    /// How many columns and rows of cells it has, if some of its edges are convex.
    pub(crate) convex_size: Option<Place>,
}

/// Rows of `/` for a cell that rises and `\` for one that falls, with the last row and the first column first.
pub(crate) struct Diagonals<const ROWS: usize>([u32; ROWS]);

impl<const ROWS: usize> Diagonals<ROWS> {
    pub(crate) const fn new(picture: [&str; ROWS]) -> Self {
        let (mut rows, mut row) = ([0; ROWS], 0);
        while row < ROWS {
            let (line, mut column) = (picture[ROWS - 1 - row].as_bytes(), 0);
            while column < line.len() {
                rows[row] |= ((line[column] == b'/') as u32) << column;
                column += 1;
            }
            row += 1;
        }
        Self(rows)
    }

    pub(crate) fn rises(&self, column: i32, row: i32) -> bool {
        self.0[row as usize] >> column & 1 == 1
    }
}

/// Where a profile stands.
#[derive(Clone, Copy)]
pub(crate) struct Station {
    pub(crate) point: Vec3,
    /// Level, and longer than 1 where it is a mitre.
    pub(crate) across: Vec3<Unit>,
}

impl Station {
    /// A place on the profile, as (offset, height).
    #[apply(hot)]
    pub(crate) fn place(&self, (offset, height): (Scalar, Scalar)) -> Vec3 {
        let Self { point, across } = self;
        Vec3::new(point.x + offset * across.x, point.y + offset * across.y, point.z + height)
    }

    /// How far a point is past the profile's plane, to the right of `across`, where a wall's next columns are.
    pub(crate) fn passed_by(&self, point: Vec3) -> Scalar {
        (point - self.point).wide_cross(self.across).z.floor()
    }
}

/// One of the arena's four mirror images of the sheets.
#[derive(Clone, Copy)]
pub(crate) struct Quarter {
    flips_x: bool,
    flips_y: bool,
}

impl Quarter {
    /// That of a point, and then the one beside it if that is within `reach`.
    pub(crate) fn around(point: Vec3, reach: Scalar) -> impl Iterator<Item = Self> {
        let signs = mirrored(Vec3::splat(Scalar::ONE), point);
        let (flips_x, flips_y) = (signs.x.is_negative(), signs.y.is_negative());
        let (by_x, by_y) = (point.x.is_within(reach), point.y.is_within(reach));
        (0..1 + u8::from(by_x || by_y))
            .map(move |turn| Self { flips_x: flips_x != (by_x && turn == 1), flips_y: flips_y != (by_y && turn == 1) })
    }

    /// Between the world and the sheets, either way.
    pub(crate) fn mirror<F: Format>(self, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        Vec3::new(vector.x.negated_if(self.flips_x), vector.y.negated_if(self.flips_y), vector.z)
    }

    /// Whether it is a mirror image, and not a turned copy.
    pub(super) fn is_reflected(self) -> bool {
        self.flips_x != self.flips_y
    }

    /// A number for a sheet's piece here, which differs from that beside it, and is the same after a half turn.
    pub(super) fn piece(self, sheet: &Sheet) -> u8 {
        2 * sheet.piece + u8::from(self.is_reflected())
    }
}

/// Looks for the triangles that face a point, and may be within `reach` of it.
pub(crate) struct Search<'a> {
    pub(crate) centre: Vec3,
    pub(crate) reach: Scalar,
    /// How far the body reaches along a direction, if it is no sphere.
    pub(super) extent: Option<&'a dyn Fn(Vec3<Unit>) -> Scalar>,
    pub(super) report: &'a mut dyn FnMut(&Face<'_>),
}

impl Search<'_> {
    /// Whether something between two values of a coordinate may be within reach, given the centre's.
    pub(crate) fn spans(&self, own: Scalar, low: i16, high: i16) -> bool {
        own + self.reach > Scalar::from_int(low) && own - self.reach < Scalar::from_int(high)
    }

    /// Goes through a column, with a bit in `rows` for each cell to try.
    ///
    /// The last row comes first, and the lower triangle of each cell. The game's order differs between quarters that
    /// a half turn swaps, and of the orders that are fair this is about the nearest.
    #[inline]
    pub(crate) fn column(&mut self, sheet: &Sheet, column: i32, rows: u32) {
        if rows != 0 {
            self.cells(sheet, column, rows);
        }
    }

    #[inline(never)]
    fn cells(&mut self, sheet: &Sheet, column: i32, mut rows: u32) {
        /// A cell whose fourth corner is within this of the others' plane is flat.
        const FLAT: Scalar = Scalar::lit("0.01");
        let edge = |row| [(sheet.vertex)(column, row) - self.centre, (sheet.vertex)(column + 1, row) - self.centre];
        let (mut bottom, mut last_row) = ([Vec3::ZERO; 2], 0);
        while let Some(row) = rows.checked_ilog2().map(|row| row as i32) {
            rows ^= 1 << row;
            let top = if last_row == row + 1 { bottom } else { edge(row + 1) };
            (bottom, last_row) = (edge(row), row);
            let corners = [bottom[0], bottom[1], top[0], top[1]];
            let is_out = |axis: fn(&Vec3) -> Scalar| {
                corners.iter().all(|at| axis(at) >= self.reach) || corners.iter().all(|at| axis(at) <= -self.reach)
            };
            if is_out(|at| at.z) || is_out(|at| at.x) || is_out(|at| at.y) {
                continue;
            }
            let halves = if (sheet.rises)(column, row) { [[0, 3, 1], [0, 2, 3]] } else { [[0, 2, 1], [1, 2, 3]] };
            let mut plane: Option<Surface> = None;
            for half in halves {
                let vertices = [corners[half[0]], corners[half[1]], corners[half[2]]];
                let holds = |plane: &Surface| {
                    vertices[1..].iter().all(|at| (at.dot(plane.normal) + plane.distance).is_within(FLAT))
                };
                let has_area = vertices[0] != vertices[1] && vertices[1] != vertices[2] && vertices[2] != vertices[0];
                plane = plane.filter(|plane| has_area && holds(plane)).or_else(|| plane_of(&vertices));
                if let Some(surface) = plane.filter(|plane| (Scalar::ZERO..self.reach).contains(&plane.distance)) {
                    (self.report)(&Face {
                        sheet,
                        cell: (column, row),
                        half: half.map(|corner| corner as u8),
                        vertices,
                        surface,
                    });
                }
            }
        }
    }
}
