//! The built-in arena's facets near a point, cut into triangles of the sizes that the game's are.

use super::goal::{self, CHAMFER, GOAL_HALF_WIDTH, GOAL_HEIGHT};
use super::ramp_at;
use super::strip::{Cells, Strip};
use super::walls::{BACK_WALL_Y, CEILING_RAMP_RADIUS, FILLET_OVERRUN, GOAL_RADIUS, TAPER_START_X, Wall, uu};
use crate::arena::plane::CEILING_Z;
use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

/// The usual size of a cell, in uu, and the height of a row of them on a wall.
const CELL: Scalar = uu(256);
const COS_45: Unit = Unit::lit("0.70710678");

/// The game's mesh comes in these parts, and the ball has a manifold on each.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    SideRamp,
    Corner,
    BackWall,
}

pub(super) struct Facet {
    pub(super) piece: Piece,
    pub(super) strip: Strip,
    pub(super) cells: Option<Cells>,
    /// The normals of the faces beyond the strip's two long edges, where those are convex.
    pub(super) neighbours: [Option<Vec3<Unit>>; 2],
}

/// Reports the facets that may be within `reach` of a point in the positive quarter.
pub(super) fn near(centre: Vec3, reach: Scalar, report: &mut dyn FnMut(&Facet)) {
    /// Further than this from a post, in uu, the back wall is as plain as elsewhere.
    const BESIDE_POST: Scalar = uu(64);
    let (wall, mut search) = (Wall::nearest(centre), Search { centre, reach, report });
    if !goal::is_in_line_with(centre) || wall.part.is_plane {
        return wall.with_neighbours().for_each(|wall| search.wall(&wall));
    }
    let (opening, is_low) = (goal::opening(centre), centre.z < GOAL_RADIUS + CHAMFER);
    if (goal::holds(centre, opening) && centre.y > BACK_WALL_Y + reach) || (is_low && opening.distance > -CHAMFER) {
        search.plain_facets();
    } else if !is_low && opening.distance > -CHAMFER - reach && centre.x < GOAL_HALF_WIDTH + BESIDE_POST {
        search.frame(opening, wall.part.surface);
    } else {
        search.wall(&wall);
    }
}

struct Search<'a> {
    centre: Vec3,
    reach: Scalar,
    report: &'a mut dyn FnMut(&Facet),
}

impl Search<'_> {
    fn offer(&mut self, piece: Piece, strip: Strip, cells: Option<Cells>, neighbours: [Option<Vec3<Unit>>; 2]) {
        (self.report)(&Facet { piece, strip, cells, neighbours });
    }

    /// A panel and its ramp.
    fn wall(&mut self, wall: &Wall) {
        let (piece, start, length, count) = match wall.index {
            0 if !wall.is_mirrored && self.centre.z >= CEILING_Z.half() => (Piece::SideRamp, uu(0), uu(3840), 1),
            0 if !wall.is_mirrored && self.centre.y > uu(3072) + self.reach.half() => {
                (Piece::SideRamp, uu(3072), uu(768), 1)
            }
            0 if !wall.is_mirrored => (Piece::SideRamp, uu(0), uu(512), 7),
            0 if self.centre.x < TAPER_START_X && self.centre.z < CELL => (Piece::BackWall, uu(896), uu(64), 8),
            0 => (Piece::BackWall, uu(0), CELL, 11),
            1 => (Piece::Corner, -FILLET_OVERRUN, wall.length() + FILLET_OVERRUN, 1),
            _ if wall.is_corner() => (Piece::Corner, uu(0), wall.length().half().half(), 4),
            _ => (Piece::Corner, uu(0), wall.length(), 1),
        };
        let cells =
            Cells { tangent: wall.tangent(), along: wall.along() - start, length, count, rises: wall.is_mirrored };
        let ramp = wall.ramp(self.centre.z);
        if !wall.part.is_plane && wall.part.surface.distance < self.reach {
            let lowest = if self.centre.z < CEILING_Z.half() { ramp.radius() } else { CELL };
            let row_at =
                |z: Scalar| (z / CELL).to_int().clamp(1, ((CEILING_Z - CEILING_RAMP_RADIUS) / CELL).to_int() - 1);
            for row in (row_at(self.centre.z - self.reach)..=row_at(self.centre.z + self.reach)).rev() {
                let top = CELL * Scalar::from_int(row as i16 + 1);
                let half_width = if row == 1 { top - lowest } else { CELL }.half();
                let offset = self.centre.z - top + half_width;
                self.offer(
                    piece,
                    Strip { surface: wall.part.surface, across: Vec3::Z, offset, half_width },
                    Some(cells),
                    [None; 2],
                );
            }
        }
        // A fillet turns by 5.6° from facet to facet, so its cells are shorter further in: by tan 2.8° at each end.
        let inset = (wall.part.surface.distance - self.reach).max(Scalar::ZERO) * const { Unit::lit("0.05") };
        let is_mitred = wall.index > 1 && !wall.is_corner() && inset + inset < length.half();
        let cells = if is_mitred {
            Cells { along: cells.along - inset, length: length - inset - inset, ..cells }
        } else {
            cells
        };
        ramp.facets_within(self.reach, |strip| self.offer(piece, strip.upright(), Some(cells), [None; 2]));
    }

    /// A post or the crossbar: the back wall beside it, its chamfer, and the goal's side or roof behind it.
    fn frame(&mut self, opening: Surface, wall: Surface) {
        /// How far the faces beside the chamfer reach, in uu.
        const FRONT_HALF_WIDTH: Scalar = uu(60);
        const INSIDE_HALF_WIDTH: Scalar = uu(108);
        let is_post = opening.normal.z == Unit::ZERO;
        let cells = |rises| match () {
            () if is_post => Some(Cells {
                tangent: Vec3::Z,
                along: self.centre.z - GOAL_RADIUS,
                length: GOAL_HEIGHT - GOAL_RADIUS - GOAL_RADIUS,
                count: 2,
                rises,
            }),
            () if opening.normal.x == Unit::ZERO => {
                Some(Cells { tangent: Vec3::X, along: self.centre.x, length: CELL, count: 4, rises })
            }
            () => None,
        };
        let (inward, forward) = (opening.normal, wall.normal);
        let chamfer = Surface {
            distance: (opening.distance + wall.distance + CHAMFER) * COS_45,
            normal: inward * COS_45 + forward * COS_45,
        };
        let faces = [
            (
                wall,
                -inward,
                -opening.distance - CHAMFER - FRONT_HALF_WIDTH,
                FRONT_HALF_WIDTH,
                cells(true),
                [Some(chamfer.normal), None],
            ),
            (
                chamfer,
                (inward - forward) * COS_45,
                (opening.distance - wall.distance) * COS_45,
                CHAMFER * COS_45,
                cells(!is_post),
                [Some(forward), Some(inward)],
            ),
            (
                opening,
                -forward,
                -wall.distance - CHAMFER - INSIDE_HALF_WIDTH,
                INSIDE_HALF_WIDTH,
                cells(true),
                [Some(chamfer.normal), None],
            ),
        ];
        // Only a centre that is inside the frame is behind all three, and the chamfer then pushes it out.
        let is_inside = faces.iter().all(|face| face.0.distance.is_negative());
        for (surface, across, offset, half_width, cells, neighbours) in faces {
            if !surface.distance.is_negative() || is_inside {
                self.offer(Piece::BackWall, Strip { surface, across, offset, half_width }, cells, neighbours);
            }
        }
    }

    /// Inside the goal and round the foot of a post, each facet gives one point.
    fn plain_facets(&mut self) {
        let ramp = ramp_at(self.centre);
        ramp.flats().for_each(|strip| self.offer(Piece::BackWall, strip, None, [None; 2]));
        ramp.facets_within(self.reach, |strip| self.offer(Piece::BackWall, strip, None, [None; 2]));
    }
}
