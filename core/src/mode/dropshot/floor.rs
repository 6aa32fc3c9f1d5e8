//! The ball's queries against an arena whose floor is tiles. They hold for a baked arena too.
//!
//! The closed tiles, the strip, and all that lies under the hall's ramp or beyond are one slab. Cars never meet it: they have the arena's own floor.

use super::hall::out_from_ramp;
use super::tiles::{Cell, STRIP_Y, TileState, Tiles};
use crate::arena::{Arena, PersistentManifold, Surfaces};
use crate::ball::BallModel;
use crate::geometry::{Surface, keep_deepest};
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::mode::turned_if;
use crate::roster::Team;

/// Of the slab, in uu.
pub(super) const TOP_Z: Scalar = Scalar::lit("3.25");
const BOTTOM_Z: Scalar = Scalar::lit("-21.75");
/// A ball that has fallen through stops with its centre here, in uu.
pub(crate) const PIT_Z: Scalar = Scalar::from_int(-1000);

impl Tiles {
    /// As `Arena::collide_sphere`, with the slab in place of the arena's floor. Below that there is no arena.
    pub(in crate::mode) fn collide_ball(
        &self,
        arena: &Arena<'_>,
        centre: Vec3,
        model: &BallModel,
        manifold: &mut PersistentManifold,
    ) -> Surfaces {
        /// The first facet of the ramp leans further than this cosine.
        const LEVEL: Unit = Unit::lit("0.999");
        let (mut surfaces, reach) = (Surfaces::new(), model.contact_radius);
        if centre.z < TOP_Z {
            *manifold = PersistentManifold::EMPTY;
        } else {
            arena.collide_sphere(arena.near(centre, reach), centre, model.radius, reach, manifold, &mut surfaces);
            surfaces.retain(|surface| surface.normal.z < LEVEL || centre.z - surface.distance > TOP_Z);
        }
        if let Some(slab) = self.slab_within(centre, reach) {
            keep_deepest(&mut *surfaces, slab, |surface| ((), surface.distance));
        }
        surfaces
    }

    /// As `Arena::confine_ball`, but a hole lets the centre down. From there it never comes back, since it could
    /// come up behind a ramp, and stays on its side, or it would score for the team whose floor it fell through.
    pub(in crate::mode) fn confine_ball(&self, arena: &Arena<'_>, from: Vec3, to: Vec3) -> Vec3 {
        if from.z < TOP_Z {
            let crosses = from.y != Scalar::ZERO && to.y.negated_if(from.y.is_negative()) < Scalar::ONE;
            let z = to.z.clamp(PIT_Z, TOP_Z - const { Scalar::lit("0.02") });
            return Vec3::new(to.x, if crosses { from.y } else { to.y }, z);
        }
        let above = arena.confine_ball(from, Vec3 { z: to.z.max(TOP_Z), ..to });
        let falls = above.z == TOP_Z && self.out_from_edge(above) != Vec3::ZERO;
        Vec3 { z: if falls { to.z.min(TOP_Z) } else { above.z.max(TOP_Z) }, ..above }
    }

    /// The number of the nearest of a team's closed tiles, if it is within `reach`.
    pub(super) fn struck(&self, team: Team, centre: Vec3, reach: Scalar) -> Option<u8> {
        let (cell, offset) = self.nearest_closed(team, centre, |cell| cell.number().is_some())?;
        cell.number().filter(|_| from_slab(offset, centre.z).distance < reach)
    }

    fn slab_within(&self, centre: Vec3, reach: Scalar) -> Option<Surface> {
        let is_near = centre.z - TOP_Z < reach;
        is_near.then(|| from_slab(self.out_from_edge(centre), centre.z)).filter(|slab| slab.distance < reach)
    }

    /// From the nearest point of the slab to this one, as seen from above. It is zero except over a hole.
    fn out_from_edge(&self, point: Vec3) -> Vec3 {
        let team = if point.y.is_negative() { Team::Blue } else { Team::Orange };
        let from_strip = Vec3 { y: point.y - point.y.clamped(STRIP_Y), ..Vec3::ZERO };
        let from_tile = self.nearest_closed(team, point, |_| true).map(|(_, offset)| offset);
        let edges = from_tile.into_iter().chain([from_strip, out_from_ramp(point)]);
        edges.min_by_key(|offset| offset.wide_dot(*offset)).unwrap_or_default()
    }

    /// The nearest cell of a team's half that counts and is not open, and the level way from it to the point. Only the
    /// cell under the point and its neighbours are tried, since no ball reaches further.
    fn nearest_closed(&self, team: Team, point: Vec3, counts: fn(Cell) -> bool) -> Option<(Cell, Vec3)> {
        let is_turned = team == Team::Blue;
        let point = turned_if(is_turned, Vec3 { z: Scalar::ZERO, ..point });
        let off_strip = |point: Vec3| Vec3 { y: point.y.max(STRIP_Y), ..point };
        let is_closed =
            |&cell: &Cell| counts(cell) && cell.number().is_none_or(|number| self.get(team, number) != TileState::Open);
        let own = Cell::at(off_strip(point));
        let (cell, offset) = if is_closed(&own) {
            (own, point - off_strip(point))
        } else {
            let closed = own.neighbours().into_iter().filter(is_closed);
            let offsets = closed.map(|cell| (cell, point - off_strip(own.nearest_on_edge(cell, point))));
            offsets.min_by_key(|(_, offset)| offset.wide_dot(*offset))?
        };
        Some((cell, turned_if(is_turned, offset)))
    }
}

/// The slab as seen from a point at height `z`, which is `offset` from it as seen from above.
fn from_slab(offset: Vec3, z: Scalar) -> Surface {
    if offset == Vec3::ZERO && z >= BOTTOM_Z {
        // A centre that is inside can only have come from the side, and is on its way down.
        let is_above = z >= TOP_Z;
        return Surface {
            distance: if is_above { z - TOP_Z } else { BOTTOM_Z - z },
            normal: Vec3::Z.negated_if(!is_above),
        };
    }
    let way = Vec3 { z: z - z.clamp(BOTTOM_Z, TOP_Z), ..offset };
    let (normal, distance) = way.direction_and_length().unwrap_or((-Vec3::Z, Scalar::ZERO));
    Surface { distance, normal }
}
