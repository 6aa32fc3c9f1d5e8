//! The narrow phase: where a shape will touch a solid during the coming tick.
//!
//! Contacts are *speculative*: one is made while there is still a gap, and the solver lets just that gap close. So
//! nothing passes through what it had a contact with. A fast shape is first moved to where it will touch, so that its
//! contact has the normal of that moment, and one that will fly past gets none.

use core::ops::{Deref, DerefMut};

use crate::geometry::{Convex, Patch, Ray, Separation, Solid};
use crate::math::proved::{Scalar, Unit, Vec3};

/// The patches between a shape and a piece of the level, each with its own normal.
#[derive(Default)]
pub(super) struct Patches(heapless::Vec<Patch, 6, u8>);

/// The way that a tick's travel makes.
pub(super) fn way_of(travel: Vec3) -> Ray {
    let (direction, length) = travel.direction_and_length().unwrap_or_default();
    Ray { origin: Vec3::ZERO, direction, length }
}

/// The patch, with its points on the shape and its separations as they are now, and how far along the way it was found.
/// If the shape stays beyond `reach`, the error is a gap that is sure to be there now. Lengths are in uu.
#[inline]
pub(super) fn meet(
    solid: &(impl Solid + ?Sized),
    shape: &Convex<'_>,
    way: &Ray,
    reach: Scalar,
    may_have_seams: bool,
) -> Result<(Patch, Vec3), Scalar> {
    /// In uu: near enough for the normal.
    const TOUCHING: Scalar = Scalar::lit("0.25");
    let (travelled, apart) = solid.approach(shape, way, TOUCHING, reach);
    if apart.distance > reach {
        return Err(if travelled.is_positive() { Scalar::ZERO } else { apart.distance });
    }
    let skimmed = may_have_seams.then(|| skim(solid, shape, way, (travelled, apart), reach)).flatten();
    let (travelled, apart) = skimmed.unwrap_or((travelled, apart));
    let offset = way.at(travelled);
    // The other corners of a box that lands on one may come down in the same tick.
    let still_to_close = ((way.length - travelled) * -way.direction.dot(apart.normal)).max(Scalar::ZERO);
    let mut patch = solid.patch(&shape.moved(offset), apart, reach + still_to_close);
    let closed = -offset.dot(patch.normal);
    for point in patch.points_mut() {
        (point.point, point.separation) = (point.point - offset, point.separation + closed);
    }
    if patch.points().is_empty() { Err(Scalar::ZERO) } else { Ok((patch, offset)) }
}

/// A shape that rests on one solid is a little sunk, and would strike the edge of the next though the two are flush. So
/// if it gets past its first touch without going deep, this gives the distance and the separation further on.
fn skim(
    solid: &(impl Solid + ?Sized),
    shape: &Convex<'_>,
    way: &Ray,
    (travelled, first): (Scalar, Separation),
    reach: Scalar,
) -> Option<(Scalar, Separation)> {
    /// In uu.
    const SHALLOW: Scalar = Scalar::ONE.half();
    const ALIKE: Unit = Unit::lit("0.99999");
    if way.direction.dot(first.normal) > const { Unit::lit("-0.005") } {
        return None;
    }
    // A slow shape keeps its contact for several ticks, so it looks beyond this one.
    let end = way.length + reach + Scalar::ONE;
    let last = solid.separation(&shape.moved(way.at(end)), reach);
    // The gap is a convex function of the distance, so it is nowhere less than its tangent.
    let least = last.distance - (end - travelled) * way.direction.dot(last.normal).max(Unit::ZERO);
    (least > -SHALLOW && last.distance <= reach && last.normal.dot(first.normal) < ALIKE).then_some((end, last))
}

impl Patches {
    /// The triangles of a flat floor give one patch. With too many normals, the shallowest patch is lost.
    pub(super) fn merge(&mut self, new: Patch) {
        const ALIKE: Unit = Unit::lit("0.9995");
        if let Some(same) = self.0.iter_mut().find(|old| old.normal.dot(new.normal) > ALIKE) {
            new.points().iter().for_each(|point| same.add(point.point, point.separation));
        } else if let Err(new) = self.0.push(new)
            && let Some(shallowest) = self.0.iter_mut().max_by_key(|old| old.separation())
            && new.separation() < shallowest.separation()
        {
            *shallowest = new;
        }
    }
}

impl Deref for Patches {
    type Target = [Patch];
    fn deref(&self) -> &[Patch] {
        &self.0
    }
}

impl DerefMut for Patches {
    fn deref_mut(&mut self) -> &mut [Patch] {
        &mut self.0
    }
}
