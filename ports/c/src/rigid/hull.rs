//! Convex hulls, which are slow to make and so are made once.

use lockball_core::math::{Scalar, Vec3};
use lockball_core::rigid::{Hull, HullError};

use super::refusal::{Attempt, attempt, must_be};
use crate::math::number::LockballScalar;
use crate::math::vector::LockballVector;
use crate::memory::{Out, array};
use crate::status::LockballStatus;
use crate::text::LockballText;

const MOST_POINTS: usize = 64;

/// A convex solid with flat faces. It is a plain value, but no part of your state: a scene copies what it needs.
#[repr(C)]
pub struct LockballHull {
    /// The library's own.
    pub opaque: [u64; 320],
}

#[repr(C)]
struct Tagged {
    tag: u64,
    hull: Hull,
}

const TAG: u64 = u64::from_le_bytes(*b"\0\0\0lhull");
const _: () = assert!(size_of::<Tagged>() <= size_of::<LockballHull>() && align_of::<Tagged>() == align_of::<u64>());

pub(super) fn hull_at(hulls: &[LockballHull], index: u32) -> Attempt<&Hull> {
    let made = hulls.get(index as usize).filter(|hull| hull.opaque[0] == TAG);
    let made = made.ok_or(must_be("shape.hull", "the index of a hull that is made and given"))?;
    Ok(unsafe { &(*core::ptr::from_ref(made).cast::<Tagged>()).hull })
}

unsafe fn put(place: *mut LockballHull, hull: Hull) -> Attempt {
    unsafe { Out::new(place.cast()) }?.put(Tagged { tag: TAG, hull });
    Ok(())
}

/// Makes the hull of 4 to 64 points in uu, in any order. With 64 it takes a few milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_hull_init(
    hull: *mut LockballHull,
    points: *const LockballVector,
    point_count: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let mut room = [Vec3::ZERO; MOST_POINTS];
            let converted = room.get_mut(..point_count).ok_or(HullError::TooManyPoints)?;
            converted.iter_mut().zip(array(points, point_count)?).for_each(|(to, from)| *to = from.to_core());
            put(hull, Hull::new(converted)?)
        })
    }
}

/// Makes a cylinder along z, as a prism of 3 to 32 sides whose edges are at the radius. Lengths are in uu.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_hull_init_cylinder(
    hull: *mut LockballHull,
    radius: LockballScalar,
    half_height: LockballScalar,
    sides: u32,
    why: *mut LockballText,
) -> LockballStatus {
    let (radius, half_height) = (Scalar::from_bits(radius), Scalar::from_bits(half_height));
    unsafe { attempt(why, || put(hull, Hull::cylinder(radius, half_height, sides.try_into().unwrap_or(u8::MAX))?)) }
}
