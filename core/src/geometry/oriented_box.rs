//! A box at any orientation: against points, planes and rays.

use super::{ContactPoint, Ray, Surface};
use crate::math::proved::{Axes, Scalar, Unit, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct OrientedBox {
    pub(crate) centre: Vec3,
    pub(crate) axes: Axes,
    /// Half the length, width and height, in uu.
    pub(crate) half: Vec3,
}

impl OrientedBox {
    /// A world point in the box's axes, from its centre.
    pub(crate) fn to_local(self, point: Vec3) -> Vec3 {
        self.axes.to_local(point - self.centre)
    }

    pub(crate) fn to_world(self, local: Vec3) -> Vec3 {
        self.centre + self.axes.to_world(local)
    }

    /// The box that gives this one, with rounded edges, when it is padded by `radius`.
    pub(crate) fn shrunk(&self, radius: Scalar) -> Self {
        Self { half: self.half - Vec3::splat(radius), ..*self }
    }

    /// How far the box reaches from its centre along `direction`, in uu.
    pub(crate) fn extent(&self, direction: Vec3<Unit>) -> Scalar {
        self.half.dot(self.axes.to_local(direction).map(Unit::abs))
    }

    /// How far it reaches along each world axis.
    pub(crate) fn world_extents(&self) -> Vec3 {
        let [forward, right, up] = self.axes.to_array().map(|axis| axis.map(Unit::abs));
        (forward.wide_times(self.half.x) + right.wide_times(self.half.y) + up.wide_times(self.half.z)).floor()
    }

    /// A corner in the world. Bits 0, 1 and 2 of its number are set at the back, left and bottom.
    pub(crate) fn corner(&self, number: u8) -> Vec3 {
        self.to_world(self.half.zip(Vec3::new(1, 2, 4), |half, bit| half.negated_if(number & bit != 0)))
    }

    /// All the corners, by number. Each may be a step or two from what `corner` gives.
    pub(crate) fn corners(&self) -> [Vec3; 8] {
        let Axes { forward, right, up } = self.axes;
        let (x, y, z) = (forward.times(self.half.x), right.times(self.half.y), up.times(self.half.z));
        core::array::from_fn(|number| {
            self.centre + x.negated_if(number & 1 != 0) + y.negated_if(number & 2 != 0) + z.negated_if(number & 4 != 0)
        })
    }

    /// The number of the corner that lies furthest against `normal`.
    pub(crate) fn deepest_corner(&self, normal: Vec3<Unit>) -> u8 {
        let bits = self.axes.to_local(normal).map(|part| u8::from(part.is_positive()));
        bits.x | bits.y << 1 | bits.z << 2
    }

    /// The point of the surface nearest to `point`, with the normal towards that and the distance to it.
    pub(crate) fn nearest(&self, point: Vec3) -> ContactPoint {
        let local = self.to_local(point);
        let clamped = local.zip(self.half, Scalar::clamped);
        if let Some((normal, separation)) = (local - clamped).direction_and_length() {
            return ContactPoint { point: self.to_world(clamped), normal: self.axes.to_world(normal), separation };
        }
        let faces = [(local.x, self.half.x, self.axes.forward), (local.y, self.half.y, self.axes.right)];
        let face = |(offset, half, axis): (Scalar, Scalar, Vec3<Unit>)| Surface {
            distance: half - offset.abs(),
            normal: axis.negated_if(offset.is_negative()),
        };
        let exit = faces.into_iter().map(face).fold(face((local.z, self.half.z, self.axes.up)), Surface::nearer);
        ContactPoint {
            point: point + exit.normal.times(exit.distance),
            normal: exit.normal,
            separation: -exit.distance,
        }
    }

    /// Where a ray that starts outside enters.
    #[inline(never)]
    pub(crate) fn cast(&self, ray: &Ray) -> Option<Surface> {
        let (origin, axes) = (ray.origin - self.centre, self.axes.to_array());
        // Along each axis, mirrored so that the ray runs up it: where the ray starts, its rate, and half the box.
        let mut slabs = [(Scalar::ZERO, Unit::ZERO, Scalar::ZERO); 3];
        for ((slab, &axis), half) in slabs.iter_mut().zip(&axes).zip(self.half.to_array()) {
            let rate = ray.direction.dot(axis);
            let (start, rate) = (origin.dot(axis).negated_if(rate.is_negative()), rate.abs());
            if start > half || start + ray.length * rate < -half {
                return None;
            }
            *slab = (start, rate, half);
        }
        let (mut distance, mut entry) = (Scalar::ZERO, None);
        for (&(start, rate, half), &axis) in slabs.iter().zip(&axes).filter(|&(&(start, _, half), _)| start < -half) {
            let enters = (-half - start).div_clamped(rate, ray.length);
            if enters > distance {
                (distance, entry) = (enters, Some(axis));
            }
        }
        let axis = entry.filter(|_| slabs.iter().all(|&(start, rate, half)| start + distance * rate <= half))?;
        Some(Surface { distance, normal: axis.negated_if(!ray.direction.dot(axis).is_negative()) })
    }
}
