//! Spheres, boxes and rays against the triangles of a baked arena.

use super::baked::Baked;
use super::layout::{EdgeKind, PieceKind, Record};
use super::sphere::SphereContacts;
use crate::geometry::{
    Bounds, ContactPoint, Manifold, OrientedBox, Ray, RayHits, Surface, Triangle, WheelRays, collide_either_side,
    distance_to_plane,
};
use crate::math::proved::{Scalar, Unit, Vec3};

impl Baked<'_> {
    /// Casts the rays, and returns whether a triangle might be within `threshold` of the hitbox. If not, the hitbox
    /// needs no search.
    pub(super) fn cast_wheel_rays(
        &self,
        wheel_rays: &WheelRays<'_>,
        (hitbox, threshold): (&OrientedBox, Scalar),
        hits: &mut RayHits,
    ) -> bool {
        /// In uu: far more than any rounding.
        const SLACK: Scalar = Scalar::lit("0.1");
        let (ends, [front, rear], reach) = (wheel_rays.ends(), wheel_rays.pairs, threshold + SLACK);
        let rise = wheel_rays.axes.up.times(front.length.max(rear.length));
        let hitbox_bounds = Bounds::around(hitbox.centre, hitbox.world_extents() + Vec3::splat(reach));
        let (mut all, mut ray_bounds) = (hitbox_bounds, [Bounds::EMPTY; 4]);
        for (bounds, &end) in ray_bounds.iter_mut().zip(&ends) {
            *bounds = Bounds::around(end, Vec3::ZERO).swept(rise);
            all = all.with(*bounds);
        }
        let mut is_by_hitbox = false;
        self.visit(&all, &mut |index, record| {
            let Some(own) = self.stored_bounds(index) else { return };
            if !is_by_hitbox && hitbox_bounds.overlaps(own) {
                let triangle = record.triangle();
                let extent = hitbox.extent(triangle.normal);
                is_by_hitbox = triangle.height(hitbox.centre).is_within(extent + reach);
            }
            for (wheel, hit) in hits.iter_mut().enumerate() {
                if ray_bounds[wheel].overlaps(own) {
                    cast_back(record, &wheel_rays.reversed(wheel, ends[wheel]), hit);
                }
            }
        });
        is_by_hitbox
    }

    /// The first triangle that a ray passes through: a solid one from either side, or a net from its front.
    pub(super) fn first_crossing(&self, ray: &Ray, feels_nets: bool) -> Option<Surface> {
        let mut first = None;
        self.visit(&Bounds::between(ray.origin, ray.at(ray.length)).with_nets_if(feels_nets), &mut |_, record| {
            if let Some(surface) = record.triangle().crossing(ray)
                && (surface.normal.dot(ray.direction).is_negative() || record.kind() != PieceKind::Net)
            {
                surface.keep_if_nearer(&mut first);
            }
        });
        first
    }

    /// A move at a shallow angle can end so near a triangle that the next tick's rounding would carry it across.
    pub(super) fn lifted_off(&self, mut point: Vec3, feels_nets: bool) -> Vec3 {
        /// In uu: several times that rounding.
        const SKIN: Scalar = Scalar::lit("0.05");
        self.visit(&Bounds::around(point, Vec3::splat(SKIN)).with_nets_if(feels_nets), &mut |_, record| {
            let triangle = record.triangle();
            let height = triangle.height(point);
            if (Scalar::ZERO..SKIN).contains(&height) && triangle.covers(point) {
                point += triangle.normal.times(SKIN - height);
            }
        });
        point
    }

    /// The distance to the nearest triangle, up to `radius`; negative behind it.
    pub(super) fn clearance(&self, point: Vec3, radius: Scalar) -> Scalar {
        const TIE: Scalar = Scalar::lit("0.01");
        // Of the two sides of a thin wall, the front wins.
        let squareness = |height: Scalar| if height.is_negative() { -height - TIE } else { height };
        let (mut nearest, mut height) = (radius, radius);
        self.visit(&Bounds::around(point, Vec3::splat(radius)), &mut |_, record| {
            let triangle = record.triangle();
            if let Some(distance) = triangle.nearest(point, nearest + TIE).map(|place| place.offset.length())
                // Of triangles that share the nearest edge, the one that faces the point most squarely knows its side.
                && (distance < nearest - TIE || squareness(triangle.height(point)) > squareness(height))
            {
                (nearest, height) = (distance.min(radius), triangle.height(point));
            }
        });
        nearest.negated_if(height.is_negative())
    }

    /// Visits the triangles that pass a test in the order that baking gave them, which decides what a manifold keeps.
    fn visit_in_order(
        &self,
        bounds: &Bounds,
        is_wanted: impl Fn(&Triangle) -> bool,
        mut visit: impl FnMut(Record<'_>),
    ) {
        let mut first_index = 0;
        loop {
            // The grid finds them in another order. Nearly always they all fit in one batch.
            let mut batch: heapless::Vec<u16, 64, u8> = heapless::Vec::new();
            self.visit(bounds, &mut |index, record| {
                let place = batch.partition_point(|&earlier| earlier < index);
                if index >= first_index && place < batch.capacity() && is_wanted(&record.triangle()) {
                    batch.truncate(batch.capacity() - 1);
                    batch.insert(place, index).ok();
                }
            });
            batch.iter().filter_map(|&index| self.record(index)).for_each(&mut visit);
            let Some(&last) = batch.last().filter(|_| batch.is_full()) else { return };
            first_index = last + 1;
        }
    }

    pub(super) fn collide_sphere(&self, contacts: &mut SphereContacts<'_>) {
        let (centre, reach) = (contacts.centre, contacts.reach);
        let is_touched = |triangle: &Triangle| {
            (Scalar::ZERO..reach).contains(&triangle.height(centre)) && triangle.nearest(centre, reach).is_some()
        };
        self.visit_in_order(&Bounds::around(centre, Vec3::splat(reach)).with_nets_if(true), is_touched, |record| {
            let triangle = record.triangle();
            let Some(place) = triangle.nearest(centre, reach) else { return };
            let (direction, distance) = place.offset.direction_and_length().unwrap_or((triangle.normal, Scalar::ZERO));
            let edge = place.edge.map(|edge| triangle.ruling_edge(edge, centre - place.offset));
            let normal = edge.map_or(triangle.normal, |edge| self.normal_at_edge(record, edge, direction));
            contacts.add(record.piece(), direction, Surface { distance, normal });
            contacts.kind = record.kind();
        });
    }

    /// An edge may only push in directions between those of its two faces, or internal edges would act as kerbs.
    fn normal_at_edge(&self, record: Record<'_>, edge: usize, direction: Vec3<Unit>) -> Vec3<Unit> {
        let own = record.triangle();
        let EdgeKind::Convex(index) = record.edge_kind(edge) else { return own.normal };
        let neighbour = self.record(index).map_or(own.normal, |neighbour| neighbour.triangle().normal);
        let line = own.edge(edge).direction;
        if !neighbour.cross(direction).dot(line).is_positive() {
            return direction;
        }
        // Turned back about the edge, as far as the neighbour's normal.
        line.times(direction.dot(line)) + neighbour.times(direction.across(line).length())
    }

    /// Whether a point is beyond one of a triangle's ridges, and in front of the face on the other side.
    ///
    /// A box there can hook the triangle from behind its plane. Anywhere else behind it, the box would be pulled through
    /// a thin wall.
    fn is_round_a_ridge(&self, record: Record<'_>, point: Vec3) -> bool {
        (0..3).any(|edge| {
            let EdgeKind::Convex(index) = record.edge_kind(edge) else { return false };
            record.triangle().beyond(edge, point).is_positive()
                && self.record(index).is_some_and(|neighbour| neighbour.triangle().height(point).is_positive())
        })
    }

    /// Reports where a box that is padded by `edge_radius` comes within `threshold` of the triangles.
    ///
    /// As in the game, each triangle gives one point, and pushes along its own normal whichever part of it is touched.
    #[inline(never)]
    pub(super) fn collide_box(
        &self,
        core: &OrientedBox,
        edge_radius: Scalar,
        threshold: Scalar,
        wants_all_corners: bool,
        mut report: impl FnMut(ContactPoint),
    ) {
        let reach = edge_radius + threshold;
        // The game leaves the contact threshold out of these bounds, so it has no effect against walls that are square to the axes.
        let padding = Vec3::splat(if wants_all_corners { reach } else { edge_radius });
        let extents = OrientedBox { half: core.half + padding, ..*core }.world_extents();
        let is_near = |triangle: &Triangle| {
            triangle.height(core.centre).is_within(core.extent(triangle.normal) + reach)
                && triangle.reaches_into(core.centre, extents)
        };
        let (mut manifold, mut piece) = (Manifold::new(), 0);
        self.visit_in_order(&Bounds::around(core.centre, extents), is_near, |record| {
            let triangle = record.triangle();
            if triangle.height(core.centre).is_negative() && !self.is_round_a_ridge(record, core.centre) {
                return;
            }
            let Some((on_triangle, distance)) = collide_either_side(core, &triangle, reach) else { return };
            if core::mem::replace(&mut piece, record.piece()) != piece {
                manifold.drain(..).for_each(&mut report);
            }
            let mut add = |on_triangle: Vec3, distance: Scalar| {
                let (normal, separation) = (triangle.normal, distance - edge_radius);
                manifold
                    .add(ContactPoint { point: on_triangle + normal.times(separation), normal, separation }, threshold);
            };
            add(on_triangle, distance);
            for corner in (0..8).filter(|_| wants_all_corners).map(|number| core.corner(number)) {
                let height = triangle.height(corner);
                if (distance..reach).contains(&height) && triangle.covers(corner) {
                    add(corner - triangle.normal.times(height), height);
                }
            }
        });
        manifold.drain(..).for_each(report);
    }
}

/// Keeps where a wheel's ray enters the front of a triangle, if that is its nearest hit. `back` is the ray reversed.
#[inline(never)]
fn cast_back(record: Record<'_>, back: &Ray, hit: &mut Option<Surface>) {
    let triangle = record.triangle();
    let (depth, normal) = (-triangle.height(back.origin), triangle.normal);
    if let Some(rise) = distance_to_plane(depth, back.direction.dot(normal), back.length)
        && hit.is_none_or(|hit| back.length - rise < hit.distance)
        && triangle.covers(back.at(rise))
    {
        *hit = Some(Surface { distance: back.length - rise, normal });
    }
}
