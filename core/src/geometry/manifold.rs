//! Which contact points are kept when there are too many.

use core::ops::{Deref, DerefMut};

use super::ContactPoint;
use crate::math::proved::{Moment, Scalar, Vec3};

/// What a [`Manifold`] needs to know of a point.
pub(crate) trait ManifoldPoint: Copy {
    /// On the body, in uu. The points of one manifold are less than 600 uu apart.
    fn position(&self) -> Vec3;
    /// In uu; negative where the two overlap.
    fn separation(&self) -> Scalar;
}

impl ManifoldPoint for ContactPoint {
    fn position(&self) -> Vec3 {
        self.point
    }

    fn separation(&self) -> Scalar {
        self.separation
    }
}

/// The game keeps at most four points between two shapes: the deepest, and those that span the widest area.
///
/// The reduction follows that of `btPersistentManifold` in Bullet (Erwin Coumans and contributors, zlib licence).
pub(crate) struct Manifold<P = ContactPoint>(heapless::Vec<P, 4, u8>);

impl<P: ManifoldPoint> Manifold<P> {
    pub(crate) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// A point that is within `threshold` of an earlier one takes its place.
    pub(crate) fn add(&mut self, new: P, threshold: Scalar) {
        let apart = |old: &P| old.position() - new.position();
        let nearest = self.0.iter_mut().min_by_key(|old| apart(old).wide_dot(apart(old)));
        if let Some(same) = nearest.filter(|old| !apart(old).longer_than(threshold)) {
            *same = new;
        } else if self.0.push(new).is_err() {
            let old = [0, 1, 2, 3].map(|index| (self.0[index].position(), self.0[index].separation()));
            self.0[point_to_replace(&old, new.position(), new.separation())] = new;
        }
    }
}

/// The point that, replaced by a new one, leaves the widest quadrilateral. The deepest one always stays.
fn point_to_replace(old: &[(Vec3, Scalar); 4], position: Vec3, separation: Scalar) -> usize {
    let deepest = (0..4).min_by_key(|&index| old[index].1).filter(|&index| old[index].1 < separation);
    let area_without = |index: usize| {
        let [first, second, third] = [0, 1, 2].map(|kept| old[kept + usize::from(kept >= index)].0);
        let normal: Vec3<Moment> = (position - first).wide_cross(third - second).round();
        normal.wide_dot(normal)
    };
    (0..4).rev().filter(|&index| Some(index) != deepest).max_by_key(|&index| area_without(index)).unwrap_or(0)
}

impl<P> Deref for Manifold<P> {
    type Target = heapless::Vec<P, 4, u8>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<P> DerefMut for Manifold<P> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Adds a contact to a list of limited size, which the game does not have. `describe` gives its pair of bodies and its
/// separation.
///
/// A full list loses the shallowest contact of the pair that has most, so in a pile-up every pair keeps its deepest.
#[inline]
pub(crate) fn keep_deepest<T, Pair: PartialEq>(
    list: &mut heapless::VecView<T, u8>,
    contact: T,
    describe: impl Fn(&T) -> (Pair, Scalar),
) {
    let Err(contact) = list.push(contact) else { return };
    let all = || list.iter().chain([&contact]).map(&describe);
    let spare = all().map(|(pair, separation)| (all().filter(|other| other.0 == pair).count(), separation));
    if let Some((index, _)) = spare.enumerate().max_by_key(|&(_, spare)| spare).filter(|&(index, _)| index < list.len())
    {
        list.remove(index);
        list.push(contact).ok();
    }
}
