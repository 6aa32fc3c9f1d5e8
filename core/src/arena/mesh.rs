//! Spheres, boxes and rays against the triangles of a baked arena.

use super::Surfaces;
use super::baked::{Baked, Bounds};
use super::layout::{EdgeKind, Record};
use super::manifold::Manifold;
use crate::geometry::{
    ContactPoint, OrientedBox, Ray, RayHits, Surface, Triangle, WheelRays, distance_to_plane, keep_deepest,
};
use crate::math::proved::{Scalar, Unit, Vec3};

impl Baked<'_> {
    pub(super) fn cast_wheel_rays(&self, wheel_rays: &WheelRays<'_>, hits: &mut RayHits) {
        let rays = wheel_rays.rays();
        let bounds = Bounds::of(rays.iter().flat_map(|ray| [ray.origin, ray.at(ray.length)]));
        self.visit(&bounds, |_, record| {
            let triangle = record.triangle();
            let (height, normal) = (triangle.height(wheel_rays.position), wheel_rays.axes.to_local(triangle.normal));
            for (index, (ray, hit)) in rays.iter().zip(&mut *hits).enumerate() {
                if let Some(distance) = wheel_rays.distance_to_plane(index, height, normal)
                    && hit.is_none_or(|hit| distance < hit.distance)
                    && triangle.covers(ray.at(distance))
                {
                    *hit = Some(Surface { distance, normal: triangle.normal });
                }
            }
        });
    }

    /// The first triangle that a ray passes through, from either side.
    pub(super) fn first_crossing(&self, ray: &Ray) -> Option<Surface> {
        let mut first = None;
        self.visit(&Bounds::of([ray.origin, ray.at(ray.length)]), |_, record| {
            let triangle = record.triangle();
            let (height, descent) = (triangle.height(ray.origin), -ray.direction.dot(triangle.normal));
            let from_behind = descent.is_negative();
            if let Some(distance) = distance_to_plane(height.negated_if(from_behind), descent.abs(), ray.length)
                && triangle.covers(ray.at(distance))
            {
                Surface { distance, normal: triangle.normal }.keep_if_nearer(&mut first);
            }
        });
        first
    }

    /// The distance to the nearest triangle, up to `radius`; negative behind it.
    pub(super) fn clearance(&self, point: Vec3, radius: Scalar) -> Scalar {
        const TIE: Scalar = Scalar::lit("0.01");
        // Of the two sides of a thin wall, the front wins.
        let squareness = |height: Scalar| if height.is_negative() { -height - TIE } else { height };
        let (mut nearest, mut height) = (radius, radius);
        self.visit(&Bounds::around(point, Vec3::splat(radius)), |_, record| {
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

    pub(super) fn collide_sphere(&self, centre: Vec3, radius: Scalar, reach: Scalar, surfaces: &mut Surfaces) {
        // Which points are kept depends on the order, so it is the one that baking gave, not the grid's.
        let mut touched: heapless::Vec<u16, 96, u8> = heapless::Vec::new();
        self.visit(&Bounds::around(centre, Vec3::splat(reach)), |index, record| {
            let triangle = record.triangle();
            if (Scalar::ZERO..reach).contains(&triangle.height(centre)) && triangle.nearest(centre, reach).is_some() {
                touched.insert(touched.partition_point(|&earlier| earlier < index), index).ok();
            }
        });
        let mut manifold = Manifold::new((reach - radius).over(radius));
        let mut records = touched.iter().filter_map(|&index| self.record(index)).peekable();
        while let Some(record) = records.next() {
            let triangle = record.triangle();
            let Some(place) = triangle.nearest(centre, reach) else { continue };
            let (direction, distance) = place.offset.direction_and_length().unwrap_or((triangle.normal, Scalar::ZERO));
            let normal = place.edge.map_or(triangle.normal, |edge| self.normal_at_edge(record, edge, direction));
            manifold.add(direction.map(Unit::convert), Surface { distance, normal });
            if records.peek().is_none_or(|next| next.piece() != record.piece()) {
                manifold.drain().for_each(|surface| keep_deepest(surfaces, surface, |surface| surface.distance));
            }
        }
    }

    /// An edge may only push in directions between those of its two faces, or internal edges would act as kerbs.
    fn normal_at_edge(&self, record: Record<'_>, edge: usize, direction: Vec3<Unit>) -> Vec3<Unit> {
        let own = record.triangle();
        match record.edge_kind(edge) {
            EdgeKind::Open | EdgeKind::Concave(_) => own.normal,
            EdgeKind::Convex(index) => {
                let neighbour = self.record(index).map_or(own.normal, |neighbour| neighbour.triangle().normal);
                if direction.dot(own.normal) < neighbour.dot(own.normal) { neighbour } else { direction }
            }
        }
    }

    /// Reports where a box that is padded by `rounding` comes within `margin` of the triangles.
    #[inline(never)]
    pub(super) fn collide_box(
        &self,
        core: &OrientedBox,
        rounding: Scalar,
        margin: Scalar,
        mut report: impl FnMut(ContactPoint),
    ) {
        let reach = rounding + margin;
        let mut corners = None;
        let mut under_corners: [Option<Surface>; 8] = [None; 8];
        // The game leaves the margin out of these bounds, so it has no effect against walls that are square to the axes.
        self.visit(&Bounds::around(core.centre, core.world_extents() + Vec3::splat(rounding)), |_, record| {
            let triangle = record.triangle();
            let height = triangle.height(core.centre);
            if height.is_negative() || height >= core.extent(triangle.normal) + reach {
                return;
            }
            let corners = corners.get_or_insert_with(|| core.corners()).iter().zip(&mut under_corners);
            let heights = corners.map(|(&corner, under)| (triangle.height(corner), corner, under));
            let touching =
                heights.filter(|&(height, corner, _)| height < reach && lies_under(record, &triangle, corner, height));
            if let Some((distance, _, under)) = touching.min_by_key(|&(height, ..)| height) {
                Surface { distance, normal: triangle.normal }.keep_if_nearer(under);
            }
            // A convex edge can come between the corners.
            for edge in (0..3).filter(|&edge| matches!(record.edge_kind(edge), EdgeKind::Convex(_))) {
                if let Some(contact) = core.collide_edge(&triangle.edge(edge), rounding)
                    && contact.normal.dot(triangle.normal).is_positive()
                {
                    report(ContactPoint { normal: self.normal_at_edge(record, edge, contact.normal), ..contact });
                }
            }
        });
        for (corner, under) in corners.into_iter().flatten().zip(under_corners) {
            if let Some(Surface { distance, normal }) = under {
                report(ContactPoint {
                    point: corner - normal.times(rounding),
                    normal,
                    separation: distance - rounding,
                });
            }
        }
    }
}

/// Behind a concave edge there is a wedge that neither triangle covers, so there each reaches as far out as it is deep.
fn lies_under(record: Record<'_>, triangle: &Triangle, point: Vec3, height: Scalar) -> bool {
    let depth = (-height).max(Scalar::ZERO);
    (0..3).all(|edge| {
        let overhang = if matches!(record.edge_kind(edge), EdgeKind::Concave(_)) { depth } else { Scalar::ZERO };
        triangle.beyond(edge, point) <= overhang + Triangle::SEAM_TOLERANCE
    })
}
