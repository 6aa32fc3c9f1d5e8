//! The four flat surfaces that the game keeps out of its meshes.

use crate::geometry::{RayHits, Surface, WheelRays};
use crate::math;
use crate::math::proved::{Axes, Fixed, Format, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

pub(super) const CEILING_Z: Scalar = Scalar::from_int(2048);
pub(super) const SIDE_WALL_X: Scalar = Scalar::from_int(4096);

/// An endless flat surface of the standard arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plane {
    /// z = 0.
    Floor,
    /// z = 2048.
    Ceiling,
    /// x = 4096.
    SideWallPositiveX,
    /// x = −4096.
    SideWallNegativeX,
}

impl Plane {
    /// All four. A plane's place in this list is its bit in a baked arena.
    pub const fn standard() -> [Self; 4] {
        [Self::Floor, Self::Ceiling, Self::SideWallPositiveX, Self::SideWallNegativeX]
    }

    /// Into the playable space.
    #[apply(hottest)]
    #[doc(hidden)]
    pub fn normal(self) -> math::Vec3<math::Unit> {
        self.normal_in(&Axes::WORLD).public()
    }

    /// The normal's dot product with any point of the plane, in uu.
    #[apply(hottest)]
    #[doc(hidden)]
    pub fn offset(self) -> math::Scalar {
        let offset = match self {
            Self::Floor => Scalar::ZERO,
            Self::Ceiling => -CEILING_Z,
            Self::SideWallPositiveX | Self::SideWallNegativeX => -SIDE_WALL_X,
        };
        offset.public()
    }

    /// The normal in a body's axes.
    #[apply(hottest)]
    pub(crate) fn normal_in(self, axes: &Axes) -> Vec3<Unit> {
        Vec3::new(self.along(axes.forward), self.along(axes.right), self.along(axes.up))
    }

    /// How far a point is in front, in uu.
    #[apply(hottest)]
    pub(crate) fn height(self, point: Vec3) -> Scalar {
        self.along(point) - self.offset().proved()
    }

    pub(super) fn surface_from(self, point: Vec3) -> Surface {
        Surface { distance: self.height(point), normal: self.normal().proved() }
    }

    #[apply(hot)]
    pub(super) fn cast(self, wheel_rays: &WheelRays<'_>, hits: &mut RayHits) {
        wheel_rays.cast_at_plane(
            self.height(wheel_rays.position),
            self.normal_in(wheel_rays.axes),
            |index, distance| {
                Surface { distance, normal: self.normal().proved() }.keep_if_nearer(&mut hits[index]);
            },
        );
    }

    /// A point's two coordinates within the plane.
    pub(crate) fn project(self, point: Vec3) -> [Scalar; 2] {
        match self {
            Self::Floor | Self::Ceiling => [point.x, point.y],
            Self::SideWallPositiveX | Self::SideWallNegativeX => [point.y, point.z],
        }
    }

    #[apply(hottest)]
    fn along<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F> {
        match self {
            Self::Floor => vector.z,
            Self::Ceiling => -vector.z,
            Self::SideWallPositiveX => -vector.x,
            Self::SideWallNegativeX => vector.x,
        }
    }
}

/// A set of planes, which is also an iterator over them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Planes(pub(super) u8);

impl Planes {
    pub(super) const ALL: Self = Self(0b1111);
    pub(super) const FLOOR: Self = Self(1);

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those that are nearer to a point than `reach`.
    pub(super) fn near(self, point: Vec3, reach: Scalar) -> Self {
        let bit = |plane: Plane| u8::from(!shortcut(plane.height(point) >= reach)) << plane as u8;
        let [floor, ceiling, right, left] = Plane::standard();
        Self(self.0 & (bit(floor) | bit(ceiling) | bit(right) | bit(left)))
    }
}

impl Iterator for Planes {
    type Item = Plane;
    fn next(&mut self) -> Option<Plane> {
        if self.0 == 0 {
            return None;
        }
        let plane = Plane::standard()[self.0.trailing_zeros() as usize % 4];
        self.0 &= self.0 - 1;
        Some(plane)
    }
}
