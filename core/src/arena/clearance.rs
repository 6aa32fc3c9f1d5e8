//! How far a point is from the arena's surfaces, and which side of them it is on.

use super::baked::Baked;
use super::layout::{EdgeKind, PieceKind};
use super::{Arena, DEEPEST_PLACEMENT, WORLD_LIMIT};
use crate::geometry::{Bounds, Ray, Triangle};
use crate::math;
use crate::math::proved::{Scalar, Unit, Vec3};

/// A mesh is first searched this far round a point, in uu.
const NEAR: Scalar = Scalar::from_int(128);
/// Faces that are nearer to each other than this lie in the same place, in uu.
const FLUSH: Scalar = Scalar::lit("0.05");

/// What a ray from a point meets first.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Front,
    Back,
    Plane,
    Nothing,
}

impl Arena<'_> {
    /// The distance from a point to the nearest surface, in uu: positive inside the arena and negative outside.
    ///
    /// On a mesh, a point is outside if it is behind the nearest triangle or within a solid, such as a block that
    /// stands on the floor. Nets do not count. The further the surface is, the longer this takes.
    pub fn clearance(&self, point: math::Vec3) -> math::Scalar {
        self.clearance_by(point.proved(), |mesh, point| self.far_clearance(mesh, point)).public()
    }

    /// As `clearance`, but a point that is further than `NEAR` from all triangles counts as that far in front.
    pub(crate) fn near_clearance(&self, point: Vec3) -> Scalar {
        self.clearance_by(point, |mesh, point| mesh.clearance(point, NEAR))
    }

    fn clearance_by(&self, point: Vec3, to_mesh: impl Fn(&Baked<'_>, Vec3) -> Scalar) -> Scalar {
        let point = point.clamped(WORLD_LIMIT);
        let to_planes = self.plane_clearance(point);
        let Some(mesh) = self.mesh() else { return self.shell.distance(point).min(to_planes) };
        // A mesh's open edges run on behind the planes, where they say nothing of how far out a point is.
        if to_planes.is_negative() && !to_mesh(mesh, self.onto_planes(point)).is_negative() {
            return to_planes;
        }
        to_mesh(mesh, point).min(to_planes)
    }

    fn plane_clearance(&self, point: Vec3) -> Scalar {
        self.planes.map(|plane| plane.height(point)).fold(Scalar::MAX, Scalar::min)
    }

    fn far_clearance(&self, mesh: &Baked<'_>, point: Vec3) -> Scalar {
        let (sights, to_planes) = (self.sights(mesh, point), self.plane_clearance(point));
        let backs = sights.iter().filter(|&&sight| sight == Sight::Back).count();
        // Once a plane is nearer than any triangle, it is enough to know that the point is inside.
        let is_inside = backs == 0 && sights.contains(&Sight::Front);
        let clearance = widening(|radius| {
            let clearance = mesh.clearance(point, radius);
            if is_inside && to_planes <= clearance.abs() {
                return Some(clearance.abs());
            }
            (clearance.abs() < radius || radius > WORLD_LIMIT).then_some(clearance)
        });
        let clearance = clearance.unwrap_or(WORLD_LIMIT);
        // The floor runs on under a block, so the nearest face can be a front. Where the mesh has holes, a back or two
        // may be only loose sheets.
        let is_in_a_solid = backs > 2 || (backs > 0 && clearance.is_positive() && !self.has_a_hole(mesh));
        if !is_in_a_solid {
            return clearance;
        }
        -widening(|radius| self.depth(mesh, point, radius)).unwrap_or(clearance.abs())
    }

    /// The distance to the nearest bare face that a point is behind, if that is within `radius`.
    fn depth(&self, mesh: &Baked<'_>, point: Vec3, radius: Scalar) -> Option<Scalar> {
        let mut depth = None;
        mesh.visit(&Bounds::around(point, Vec3::splat(radius)), &mut |_, record| {
            let triangle = record.triangle();
            if !triangle.height(point).is_positive()
                && let Some(place) = triangle.nearest(point, depth.unwrap_or(radius))
                && !self.is_covered(mesh, &triangle, point - place.offset)
            {
                depth = Some(place.offset.length());
            }
        });
        depth
    }

    /// Whether a place on a face lies against another surface, as a block's underside does.
    fn is_covered(&self, mesh: &Baked<'_>, face: &Triangle, place: Vec3) -> bool {
        const OPPOSITE: Unit = Unit::lit("-0.999");
        let mut is_covered = self.plane_clearance(place + face.normal.times(FLUSH)) < -FLUSH.half();
        mesh.visit(&Bounds::around(place, Vec3::splat(FLUSH)), &mut |_, record| {
            let other = record.triangle();
            is_covered |= other.normal.dot(face.normal) < OPPOSITE && other.nearest(place, FLUSH).is_some();
        });
        is_covered
    }

    /// Looks all the way along each axis, first of all downwards.
    fn sights(&self, mesh: &Baked<'_>, point: Vec3) -> [Sight; 6] {
        /// In uu, and along no edge that a model is likely to have.
        const ASIDE: Vec3 = Vec3::new(Scalar::lit("0.11"), Scalar::lit("0.17"), Scalar::lit("0.29"));
        [-Vec3::Z, Vec3::Z, Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y].map(|direction| {
            match self.sight(mesh, point, direction) {
                // A ray that grazes a ridge can miss the near face and meet the back of the far one.
                Sight::Back => self.sight(mesh, point + ASIDE, direction),
                sight => sight,
            }
        })
    }

    fn sight(&self, mesh: &Baked<'_>, point: Vec3, direction: Vec3<Unit>) -> Sight {
        let mut planes = self.planes.map(|plane| plane.surface_from(point));
        let plane = planes.find(|plane| plane.normal == -direction);
        let length = plane.map_or(WORLD_LIMIT - point.dot(direction), |plane| plane.distance.max(Scalar::ZERO));
        let ray = Ray { origin: point, direction, length };
        match mesh.front_and_back(&ray) {
            [None, None] if plane.is_some() => Sight::Plane,
            [None, None] => Sight::Nothing,
            // Two faces in one place are a thin wall, or a floor and the block on it. What lies beyond tells which.
            [Some(front), Some(back)] if (front - back).is_within(FLUSH) => {
                let past = (front.max(back) + FLUSH).min(length);
                nearer_side(mesh.front_and_back(&Ray { origin: ray.at(past), direction, length: length - past }))
            }
            distances => nearer_side(distances),
        }
    }

    /// Whether a body may be placed at a point. On a mesh this is slow, as it looks all the way along each axis.
    pub(crate) fn allows_placement(&self, point: Vec3) -> bool {
        if !point.is_within(WORLD_LIMIT) {
            return false;
        }
        let clearance = self.near_clearance(point);
        let Some(mesh) = self.mesh().filter(|_| clearance.is_positive()) else {
            return clearance >= -DEEPEST_PLACEMENT;
        };
        // Walls and a roof may be missing, but there must be ground.
        let sights = self.sights(mesh, point);
        !sights.contains(&Sight::Back) && sights[0] != Sight::Nothing
    }

    /// Whether a body with its middle here would fall out: a triangle does not push on what is behind it.
    pub(crate) fn lets_fall_through(&self, middle: Vec3) -> bool {
        /// A tick begins by rounding each coordinate to 0.01 uu, which must not carry the body across.
        const LEAST_CLEARANCE: Scalar = Scalar::lit("0.01");
        !self.is_built_in() && (self.near_clearance(middle) <= LEAST_CLEARANCE || !self.allows_placement(middle))
    }

    /// Whether neither placing nor play can have brought a body here. Through a mesh with a hole, it can get anywhere.
    ///
    /// A world that is wrongly refused would end a match, so on a mesh every test must agree.
    pub(crate) fn is_out_of_reach(&self, point: Vec3) -> bool {
        let is_deep = || self.clearance(point.public()).proved() < -DEEPEST_PLACEMENT;
        match self.mesh().filter(|_| self.plane_clearance(point) >= -DEEPEST_PLACEMENT) {
            None => is_deep(),
            Some(mesh) => !self.sights(mesh, point).contains(&Sight::Front) && is_deep() && !self.has_a_hole(mesh),
        }
    }

    /// Whether the middle of some edge meets neither another triangle nor a plane.
    fn has_a_hole(&self, mesh: &Baked<'_>) -> bool {
        const SEALED: Scalar = Scalar::ONE;
        (0..=u16::MAX).zip(mesh.records()).filter(|(_, record)| record.kind() != PieceKind::Net).any(
            |(index, record)| {
                (0..3).filter(|&edge| record.edge_kind(edge) == EdgeKind::Open).any(|edge| {
                    let edge = record.triangle().edge(edge);
                    let middle = edge.at(edge.length.half());
                    let mut is_sealed = self.plane_clearance(middle) <= SEALED;
                    mesh.visit(&Bounds::around(middle, Vec3::splat(SEALED)), &mut |other, record| {
                        is_sealed |= other != index && record.triangle().nearest(middle, SEALED).is_some();
                    });
                    !is_sealed
                })
            },
        )
    }
}

impl Baked<'_> {
    /// How far along a ray the first front of a triangle is, and the first back.
    fn front_and_back(&self, ray: &Ray) -> [Option<Scalar>; 2] {
        let mut firsts = [None; 2];
        self.visit(&Bounds::between(ray.origin, ray.at(ray.length)), &mut |_, record| {
            if let Some(surface) = record.triangle().crossing(ray) {
                surface.keep_if_nearer(&mut firsts[usize::from(!surface.normal.dot(ray.direction).is_negative())]);
            }
        });
        firsts.map(|first| first.map(|surface| surface.distance))
    }
}

/// A back counts only where it is clearly the nearer.
fn nearer_side([front, back]: [Option<Scalar>; 2]) -> Sight {
    if back.is_some_and(|back| front.is_none_or(|front| back + FLUSH < front)) { Sight::Back } else { Sight::Front }
}

/// Searches twice as far each time, until the radius passes the world's.
fn widening(search: impl FnMut(Scalar) -> Option<Scalar>) -> Option<Scalar> {
    core::iter::successors(Some(NEAR), |&radius| (radius <= WORLD_LIMIT).then(|| radius + radius)).find_map(search)
}
