//! Spheres, capsules, boxes, hulls and triangles as one kind of thing: a *core* with a radius all round it.

use super::hull::Polytope;
use super::{OrientedBox, Triangle};
use crate::math::proved::{Axes, Scalar, Unit, Vec3};

/// Lengths are in uu, in the shape's own axes.
#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    Point,
    /// It reaches this far each way along z.
    Segment(Scalar),
    /// Half its size.
    Box(Vec3),
    Hull(Polytope<'a>),
    /// This one lies where its vertices say.
    Triangle(&'a Triangle),
}

#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    /// Inside the core.
    pub(crate) centre: Vec3,
    pub(crate) axes: Axes,
    pub(crate) core: Core<'a>,
    /// In uu.
    pub(crate) radius: Scalar,
}

impl<'a> Convex<'a> {
    pub(crate) fn sphere(centre: Vec3, radius: Scalar) -> Self {
        Self { centre, axes: Axes::WORLD, core: Core::Point, radius }
    }

    pub(crate) fn triangle(triangle: &'a Triangle) -> Self {
        Self { centre: triangle.vertices[0], axes: Axes::WORLD, core: Core::Triangle(triangle), radius: Scalar::ZERO }
    }

    pub(crate) fn moved(&self, by: Vec3) -> Self {
        Self { centre: self.centre + by, ..*self }
    }

    pub(super) fn as_box(&self, half: Vec3) -> OrientedBox {
        OrientedBox { centre: self.centre, axes: self.axes, half }
    }

    pub(super) fn to_world(self, local: Vec3) -> Vec3 {
        self.centre + self.axes.to_world(local)
    }

    /// The point of the core that lies furthest in a direction.
    #[inline]
    pub(crate) fn support(&self, direction: Vec3<Unit>) -> Vec3 {
        let furthest = |vertices: &[Vec3], direction: Vec3<Unit>| {
            vertices.iter().copied().max_by_key(|vertex| vertex.wide_dot(direction)).unwrap_or_default()
        };
        match self.core {
            Core::Point => self.centre,
            Core::Segment(half) => {
                self.centre + self.axes.up.times(half.negated_if(self.axes.up.dot(direction).is_negative()))
            }
            Core::Box(half) => {
                self.to_world(half.zip(self.axes.to_local(direction), |half, side| half.negated_if(side.is_negative())))
            }
            Core::Hull(hull) => self.to_world(furthest(hull.vertices, self.axes.to_local(direction))),
            Core::Triangle(triangle) => furthest(&triangle.vertices, direction),
        }
    }

    /// Visits the core's corners.
    pub(crate) fn for_each_corner(&self, mut visit: impl FnMut(Vec3)) {
        match self.core {
            Core::Point => visit(self.centre),
            Core::Segment(half) => [half, -half].into_iter().for_each(|z| visit(self.centre + self.axes.up.times(z))),
            Core::Box(half) => self.as_box(half).corners().into_iter().for_each(visit),
            Core::Hull(hull) => hull.vertices.iter().for_each(|&vertex| visit(self.to_world(vertex))),
            Core::Triangle(triangle) => triangle.vertices.into_iter().for_each(visit),
        }
    }

    /// Visits the outward normal of each of the core's faces.
    pub(super) fn for_each_normal(&self, mut visit: impl FnMut(Vec3<Unit>)) {
        match self.core {
            Core::Point | Core::Segment(_) => {}
            Core::Box(_) => self.axes.to_array().into_iter().flat_map(|axis| [axis, -axis]).for_each(visit),
            Core::Hull(hull) => hull.normals.iter().for_each(|&normal| visit(self.axes.to_world(normal))),
            Core::Triangle(triangle) => visit(triangle.normal),
        }
    }

    /// How far it reaches from its centre along each axis of the world, either way, in uu.
    #[inline]
    pub(crate) fn extents(&self) -> Vec3 {
        let mut of_core = Vec3::ZERO;
        match self.core {
            Core::Point => {}
            Core::Segment(half) => of_core = self.axes.up.map(Unit::abs).times(half),
            Core::Box(half) => of_core = self.as_box(half).world_extents(),
            _ => self
                .for_each_corner(|corner| of_core = of_core.zip(corner - self.centre, |most, to| most.max(to.abs()))),
        }
        of_core + Vec3::splat(self.radius)
    }
}
