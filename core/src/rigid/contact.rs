//! What a scene remembers of two shapes that are near each other.
//!
//! A contact is found anew only when its bodies have moved enough to matter. Until then the solver keeps its
//! separations up to date, so a stack at rest needs no narrow phase, and nor do two shapes with a wide gap.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::limits::{FIRST_TERRAIN, STRONGEST};
use super::shape::Part;
use crate::geometry::Patch;
use crate::math::proved::{Moment, Scalar, Unit, Vec3, WideScalar};

/// No component of a lever passes this, in uu, nor does a separation.
pub(super) const LONGEST_LEVER: Scalar = Scalar::from_int(4000);
/// Nor one of the way between two centres of mass.
const FURTHEST_APART: Scalar = Scalar::from_int(9000);

/// The slack of what must be found anew.
pub(super) const STALE: Scalar = Scalar::from_int(-1);

/// Two shapes whose bounds overlap, but that need no test until they have travelled this far, in uu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Gap {
    pub(super) shapes: [u16; 2],
    pub(super) slack: Scalar,
}

/// Impulses are in uu/s for each unit of the pair's reduced mass, and for one of the tick's usual substeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Contact {
    /// The first is dynamic, unless one of the shapes is a sensor. From `FIRST_TERRAIN` on, the second is of the level.
    pub(super) bodies: [u16; 2],
    pub(super) shapes: [u16; 2],
    /// How much further the two may travel before this must be found anew, in uu. Then it is `STALE`.
    pub(super) slack: Scalar,
    pub(super) touch: Touch,
    pub(super) is_sensor: bool,
    pub(super) manifold: Option<Manifold>,
}

/// Whether two shapes touched on the last tick, and on the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Touch {
    #[default]
    Apart,
    Began,
    Lasts,
    Ended,
}

/// Vectors are in the world's axes, and places are from the first body's centre of mass, in uu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Manifold {
    /// Towards the first body.
    pub(super) normal: Vec3<Unit>,
    /// From the second body's centre of mass to the first's.
    pub(super) apart: Vec3,
    /// Where the load is centred, and how far from there it lies on average. Friction acts there.
    pub(super) centre: Vec3,
    pub(super) spread: Scalar,
    /// Along the normal's two tangents, and about the normal at the distance of the spread.
    pub(super) friction: [Moment; 3],
    /// How far those three have given way, as speeds that would take them back in a substep.
    pub(super) strains: [Moment; 3],
    /// All that it gave along the normal in the last tick.
    pub(super) impulse: Moment,
    pub(super) points: Points,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Point {
    pub(super) lever: Vec3,
    pub(super) separation: Scalar,
    pub(super) impulse: Moment,
}

pub(super) type Points = crate::list::List<Point, 4>;

impl crate::list::Filler for Point {
    const FILLER: Self = Self { lever: Vec3::ZERO, separation: Scalar::ZERO, impulse: Moment::ZERO };
}

impl Touch {
    pub(super) fn is_touching(self) -> bool {
        matches!(self, Self::Began | Self::Lasts)
    }

    pub(super) fn then(self, is_touching: bool) -> Self {
        match (self.is_touching(), is_touching) {
            (false, false) => Self::Apart,
            (false, true) => Self::Began,
            (true, true) => Self::Lasts,
            (true, false) => Self::Ended,
        }
    }
}

impl Gap {
    pub(super) fn is_in_range(&self, shapes: usize) -> bool {
        self.shapes.iter().all(|&shape| usize::from(shape) < shapes)
            && (Scalar::ZERO..=LONGEST_LEVER).contains(&self.slack)
    }
}

impl Contact {
    /// The one order in which a contact or a gap has two shapes.
    #[inline]
    pub(super) fn order(one: u16, other: u16, is_dynamic: impl Fn(u16) -> bool) -> [u16; 2] {
        let (lower, upper) = (one.min(other), one.max(other));
        if is_dynamic(lower) { [lower, upper] } else { [upper, lower] }
    }

    pub(super) fn is_in_range(&self, bodies: &[Body], shapes: &[Part]) -> bool {
        let has_part =
            |side: usize| shapes.get(usize::from(self.shapes[side])).is_some_and(|part| part.body == self.bodies[side]);
        let is_on_terrain = self.bodies[1] >= FIRST_TERRAIN && self.shapes[1] == self.bodies[1] && !self.is_sensor;
        has_part(0)
            && (has_part(1) || is_on_terrain)
            && self.bodies[0] != self.bodies[1]
            && (STALE..=LONGEST_LEVER).contains(&self.slack)
            && self.manifold.as_ref().is_none_or(|manifold| {
                !self.is_sensor && bodies[usize::from(self.bodies[0])].is_dynamic() && manifold.is_in_range()
            })
    }
}

impl Manifold {
    /// From a patch whose points are from the first body's centre of mass. It starts from the impulses of the last one.
    pub(super) fn new(patch: &Patch, apart: Vec3, last: Option<&Self>) -> Self {
        let points = patch.points().iter().map(|point| Point {
            lever: point.point.clamped(LONGEST_LEVER),
            separation: point.separation.clamped(LONGEST_LEVER),
            impulse: Moment::ZERO,
        });
        let (normal, apart) = (patch.normal, apart.clamped(FURTHEST_APART));
        let mut manifold = Self { normal, apart, points: points.collect(), ..Self::default() };
        if let Some(last) = last {
            manifold.take_impulses(last);
        }
        manifold.find_centre();
        manifold
    }

    /// Each old point hands its load to the nearest new one, so none is lost when the points change.
    fn take_impulses(&mut self, last: &Self) {
        for old in last.points.iter() {
            let distance = |new: &&mut Point| (new.lever - old.lever).wide_dot(new.lever - old.lever);
            if let Some(nearest) = self.points.iter_mut().min_by_key(distance) {
                nearest.impulse = (nearest.impulse + old.impulse).min(Self::MOST_STORED);
            }
        }
        let ([x, y], [old_x, old_y]) = (self.normal.tangents(), last.normal.tangents());
        let turned = |[along_x, along_y, twist]: [Moment; 3]| {
            let vector: Vec3<Moment> = (old_x.wide_times(along_x) + old_y.wide_times(along_y)).round();
            [vector.dot(x), vector.dot(y), twist].map(|impulse| impulse.clamped(Self::MOST_STORED))
        };
        (self.friction, self.strains) = (turned(last.friction), turned(last.strains));
        self.impulse = last.impulse;
    }

    /// The next tick then starts from none.
    pub(super) fn forget_impulses(&mut self) {
        (self.friction, self.strains) = Default::default();
        self.points.iter_mut().for_each(|point| point.impulse = Moment::ZERO);
    }

    /// By the loads, or with none yet, by which points will touch first.
    fn find_centre(&mut self) {
        if let [only] = *self.points {
            return self.centre = only.lever;
        }
        let touching = self.separation().max(Scalar::ZERO) + Scalar::ONE.half();
        let has_load = self.points.iter().any(|point| point.impulse.is_positive());
        let load = |point: &Point| match has_load {
            true => point.impulse.half(),
            false => Moment::from_int((point.separation <= touching).into()),
        };
        let total = self.points.iter().map(load).fold(Moment::from_bits(1), |sum, load| sum + load);
        let first = self.points.first().map_or(Vec3::ZERO, |point| point.lever);
        let (mut mean, mut mean_square) = (Vec3::default(), WideScalar::default());
        for point in self.points.iter() {
            let (share, offset): (Unit, _) = (load(point).over(total), point.lever - first);
            mean += offset.wide_times(share);
            mean_square += (offset * share).wide_dot(offset);
        }
        let mean: Vec3 = mean.round();
        self.centre = (first + mean).clamped(LONGEST_LEVER);
        self.spread = (mean_square - mean.wide_dot(mean)).sqrt().min(LONGEST_LEVER);
    }

    /// An island with finer substeps has up to 16 of them in a usual one.
    pub(super) const MOST_STORED: Moment = Moment::from_bits(16 * STRONGEST.to_bits());

    /// The least, in uu.
    pub(super) fn separation(&self) -> Scalar {
        self.points.iter().map(|point| point.separation).fold(LONGEST_LEVER, Scalar::min)
    }

    fn is_in_range(&self) -> bool {
        const LONGEST_NORMAL: Unit = Unit::lit("1.01");
        let is_impulse = |impulse: Moment| (Moment::ZERO..=Self::MOST_STORED).contains(&impulse);
        // The rounding of several orientations and of a hull can add up in it.
        (const { Unit::lit("0.99") }..LONGEST_NORMAL).contains(&self.normal.clamped(LONGEST_NORMAL).length())
            && self.apart.is_within(FURTHEST_APART)
            && self.centre.is_within(LONGEST_LEVER)
            && (Scalar::ZERO..=LONGEST_LEVER).contains(&self.spread)
            && self.friction.iter().chain(&self.strains).all(|impulse| impulse.is_within(Self::MOST_STORED))
            && is_impulse(self.impulse)
            && !self.points.is_empty()
            && self.points.iter().all(|point| {
                point.lever.is_within(LONGEST_LEVER)
                    && point.separation.is_within(LONGEST_LEVER)
                    && is_impulse(point.impulse)
            })
    }
}
