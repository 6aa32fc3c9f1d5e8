//! The ball's contact points on the shell, with what the game remembers of them from one tick to the next.
//!
//! Their normals are averaged, so the choice shows. The last tick's points have rolled away, but the game throws them
//! out only after the new ones have competed with them for a manifold's four places. Without that, two in five of the
//! ticks on which a ball rolls up a ramp come out differently.

use core::num::NonZeroU8;
use core::ops::{Deref, DerefMut};

use fixed::types::extra::U30;
use serde::{Deserialize, Serialize};

use super::layout::PieceKind;
use super::sheet::{Face, Quarter, Search};
use crate::fixint::I16;
use crate::geometry::{Manifold, ManifoldPoint, Surface, keep_deepest};
use crate::math::proved::{Axes, Gain, Scalar, Unit, Vec3};

/// What a sphere touches, with distances from its centre.
pub(crate) struct Surfaces {
    list: heapless::Vec<Surface, 16, u8>,
    /// The sum of what their grips lack.
    lost_grip: u16,
}

impl Surfaces {
    pub(crate) const fn new() -> Self {
        Self { list: heapless::Vec::new(), lost_grip: 0 }
    }

    /// Notes that those past the first `before` are of this kind.
    fn lose_grip(&mut self, kind: PieceKind, before: usize) {
        self.lost_grip += (self.len() - before) as u16 * u16::from(Grip::FULL.0.get() - Grip::of(kind).0.get());
    }

    /// The mean over them, as with the normal.
    pub(crate) fn grip(&self) -> Grip {
        if self.lost_grip == 0 {
            return Grip::FULL;
        }
        let lost = u8::try_from(self.lost_grip / self.len().max(1) as u16).unwrap_or(u8::MAX);
        Grip::new(Grip::FULL.0.get().saturating_sub(lost))
    }
}

impl Deref for Surfaces {
    type Target = heapless::Vec<Surface, 16, u8>;
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl DerefMut for Surfaces {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.list
    }
}

/// The share of the ball's usual friction that a surface has, in steps of 1/128. It is never zero, to keep options small.
#[derive(Clone, Copy)]
pub(crate) struct Grip(NonZeroU8);

impl Grip {
    pub(crate) const FULL: Self = Self::new(128);

    /// In replays, the ball's friction is 0.175 on Hoops' rim and about 0.245 on its net, where elsewhere it is 0.35.
    const fn of(kind: PieceKind) -> Self {
        match kind {
            PieceKind::Solid => Self::FULL,
            PieceKind::Rim => Self::new(64),
            PieceKind::Net => Self::new(90),
        }
    }

    const fn new(steps: u8) -> Self {
        Self(NonZeroU8::MIN.saturating_add(steps.saturating_sub(1)))
    }

    pub(crate) fn times(self, friction: Gain) -> Gain {
        friction * Unit::from_bits(i32::from(self.0.get()) << 23)
    }
}

/// A remembered coordinate is in steps of 1/128 uu, which is this many of a `Scalar`'s.
const STEP: i32 = 512;

/// The points that a sphere had on one piece of the shell: the piece on which it had most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PersistentManifold {
    pub(crate) piece: u8,
    /// From the centre to the shell, in steps of 1/128 uu. The unused places are zero. Any value is valid.
    pub(crate) points: [[I16; 3]; 4],
}

impl PersistentManifold {
    pub(crate) const EMPTY: Self = Self { piece: 0, points: [[I16(0); 3]; 4] };

    pub(crate) fn is_empty(&self) -> bool {
        self.points[0] == [I16(0); 3]
    }

    fn offsets(&self) -> impl Iterator<Item = Vec3> + use<> {
        let offset = |point| Vec3::from_array(point).map(|I16(steps)| Scalar::from_bits(i32::from(steps) * STEP));
        self.points.into_iter().take_while(|&point| point != [I16(0); 3]).map(offset)
    }

    fn new(piece: u8, offsets: impl Iterator<Item = Vec3>) -> Self {
        let mut manifold = Self { piece, ..Self::EMPTY };
        for (point, offset) in manifold.points.iter_mut().zip(offsets) {
            *point = offset.map(|part| I16((part.to_bits() / STEP).clamp(-32_767, 32_767) as i16)).to_array();
        }
        manifold
    }

    /// The points are fixed to the sphere, and so turn with it.
    pub(crate) fn turn(&mut self, rotation: &Axes) {
        *self = Self::new(self.piece, self.offsets().map(|offset| rotation.to_world(offset)));
    }
}

#[derive(Clone, Copy)]
struct Point {
    /// From the centre to the sphere's own surface, in uu.
    position: Vec3,
    distance: Scalar,
    /// A point of the last tick has none.
    normal: Option<Vec3<Unit>>,
}

impl ManifoldPoint for Point {
    fn position(&self) -> Vec3 {
        self.position
    }

    fn separation(&self) -> Scalar {
        self.distance
    }
}

/// Takes a sphere's points on the shell, piece by piece, and keeps those that the game would.
pub(crate) struct SphereContacts<'a> {
    pub(crate) centre: Vec3,
    radius: Scalar,
    /// What is nearer than this to the centre touches it, in uu.
    pub(crate) reach: Scalar,
    previous: PersistentManifold,
    next: PersistentManifold,
    piece: Option<u8>,
    /// Of that piece. A new one starts as solid.
    pub(super) kind: PieceKind,
    manifold: Manifold<Point>,
    pub(crate) surfaces: &'a mut Surfaces,
}

impl<'a> SphereContacts<'a> {
    pub(super) fn new(
        centre: Vec3,
        radius: Scalar,
        reach: Scalar,
        previous: PersistentManifold,
        surfaces: &'a mut Surfaces,
    ) -> Self {
        let (next, manifold) = (PersistentManifold::EMPTY, Manifold::new());
        Self { centre, radius, reach, previous, next, piece: None, kind: PieceKind::Solid, manifold, surfaces }
    }

    /// Adds a point that lies `surface.distance` from the centre, against `direction`.
    pub(super) fn add(&mut self, piece: u8, direction: Vec3<Unit>, Surface { distance, normal }: Surface) {
        if self.piece != Some(piece) {
            self.end_piece();
            self.begin_piece(piece);
        }
        let point = Point { position: direction.times(-self.radius), distance, normal: Some(normal) };
        self.manifold.add(point, self.reach - self.radius);
    }

    /// Adds a point for each triangle that the sphere touches, of those that `find` comes upon.
    ///
    /// Returns whether one is sure to overlap it.
    pub(crate) fn add_sheets(&mut self, find: impl Fn(&mut Search<'_>)) -> bool {
        let (centre, reach) = (self.centre, self.reach);
        for quarter in Quarter::around(centre, reach) {
            let report = &mut |face: &Face<'_>| self.add_face(quarter, face);
            find(&mut Search { centre: quarter.mirror(centre), reach, extent: None, report });
        }
        self.manifold.iter().any(|point| point.normal.is_some() && point.distance < self.radius)
    }

    fn add_face(&mut self, quarter: Quarter, face: &Face<'_>) {
        if let Some((direction, Surface { distance, normal })) = face.touch(self.reach, quarter.is_reflected()) {
            let surface = Surface { distance, normal: quarter.mirror(normal) };
            self.add(quarter.piece(face.sheet), quarter.mirror(direction), surface);
        }
    }

    /// Gives whatever `add` adds the grip of this kind.
    pub(crate) fn with_grip(&mut self, kind: PieceKind, add: impl FnOnce(&mut Self)) {
        self.end_piece();
        let before = self.surfaces.len();
        add(self);
        self.end_piece();
        self.surfaces.lose_grip(kind, before);
    }

    /// Returns what to remember.
    pub(super) fn finish(mut self) -> PersistentManifold {
        self.end_piece();
        self.next
    }

    fn begin_piece(&mut self, piece: u8) {
        self.piece = Some(piece);
        if self.previous.piece == piece {
            for (direction, distance) in self.previous.offsets().filter_map(Vec3::direction_and_length) {
                self.manifold.push(Point { position: direction.times(self.radius), distance, normal: None }).ok();
            }
        }
    }

    fn end_piece(&mut self) {
        let Some(piece) = self.piece.take() else { return };
        for index in (0..self.manifold.len()).rev() {
            if self.manifold[index].normal.is_none() {
                self.manifold.swap_remove(index);
            }
        }
        if self.manifold.len() > self.next.offsets().count() {
            let offset = |point: &Point| point.position * point.distance.max(Scalar::ONE).over::<U30>(self.radius);
            self.next = PersistentManifold::new(piece, self.manifold.iter().map(offset));
        }
        let before = self.surfaces.len();
        for Point { distance, normal, .. } in self.manifold.drain(..) {
            let surface = Surface { distance, normal: normal.unwrap_or_default() };
            keep_deepest(&mut self.surfaces.list, surface, |surface| ((), surface.distance));
        }
        if self.kind != PieceKind::Solid {
            self.surfaces.lose_grip(core::mem::replace(&mut self.kind, PieceKind::Solid), before);
        }
    }
}
