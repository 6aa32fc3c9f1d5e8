//! The hitbox against the arena, with a persistent manifold as in Bullet.
//!
//! Against a plane the game finds only the deepest corner on each tick, and remembers earlier ones until they lift or
//! slide away. So a flat landing first acts on one corner, and a sliding car rocks. Tumbles go quite differently
//! without that memory, which is why it is part of the state.

use serde::{Deserialize, Serialize};

use super::{Car, CarModel, Chassis};
use crate::arena::{Arena, Plane, WORLD_LIMIT};
use crate::contact::Material;
use crate::geometry::{ContactPoint, Manifold, ManifoldPoint, keep_deepest, mean_normal};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

pub(crate) const HITBOX_MATERIAL: Material = Material { friction: Gain::lit("0.3"), restitution: Unit::lit("0.3") };

pub(crate) type HitboxContacts = heapless::Vec<ContactPoint, 8, u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Corner {
    pub(super) number: u8,
    /// Where on the plane it was last found.
    pub(super) anchor: [Scalar; 2],
}

impl ManifoldPoint for (Corner, ContactPoint) {
    fn position(&self) -> Vec3 {
        self.1.point
    }

    fn separation(&self) -> Scalar {
        self.1.separation
    }
}

/// The corners that touch one plane. The unused places are zero, so that equal states have equal bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Corners {
    pub(super) plane: u8,
    pub(super) count: u8,
    pub(super) list: [Corner; 4],
}

impl Corners {
    pub(super) const NONE: Self =
        Self { plane: 0, count: 0, list: [Corner { number: 0, anchor: [Scalar::ZERO; 2] }; 4] };

    pub(super) fn are_in_range(&self) -> bool {
        let is_in_range = |corner: &Corner| {
            corner.number < 8 && corner.anchor.iter().all(|at| at.is_within(WORLD_LIMIT + WORLD_LIMIT))
        };
        self.count <= 4 && self.list.iter().all(is_in_range) && (self.count > 0 || *self == Self::NONE)
    }

    /// The corners that touch `plane` now, given those that touched a plane before.
    fn updated(&self, plane: Plane, chassis: &Chassis<'_>) -> Manifold<(Corner, ContactPoint)> {
        let (hitbox, threshold, normal) = (&chassis.hitbox, chassis.model.contact_threshold, plane.normal().proved());
        let contact = |number: u8| {
            let point = hitbox.corner(number);
            ContactPoint { point, normal, separation: plane.height(point) }
        };
        let remembered = self.list.iter().take(if self.plane == plane as u8 { self.count.into() } else { 0 });
        let mut kept = Manifold::new();
        kept.extend(remembered.map(|&corner| (corner, contact(corner.number))));

        let others = (0..8).filter(|&number| chassis.is_settling() && contact(number).separation < threshold);
        for number in others.chain([hitbox.deepest_corner(normal)]) {
            let found = contact(number);
            kept.add((Corner { number, anchor: plane.project(found.point) }, found), threshold);
        }
        kept.retain(|(Corner { anchor, .. }, contact)| {
            let now = plane.project(contact.point);
            contact.separation < threshold
                && !Vec3::new(now[0] - anchor[0], now[1] - anchor[1], Scalar::ZERO).longer_than(threshold)
        });
        kept
    }
}

impl Car {
    /// Finds where the hitbox touches the arena, and remembers that. It comes after `remember_wheels`.
    #[apply(hot)]
    pub(crate) fn collide_arena(&mut self, chassis: &Chassis<'_>, arena: &Arena<'_>, points: &mut HitboxContacts) {
        let is_off_planes = match chassis.near.is_at_most_floor() {
            true => chassis.near.planes.is_empty() || chassis.is_off(Plane::Floor),
            false => chassis.is_off_planes(),
        };
        if !shortcut(self.corners.count == 0 && is_off_planes) {
            self.collide_planes(chassis, points);
        }
        if chassis.is_by_shell {
            chassis.collide_shell(arena, points);
        }
        if !points.is_empty() && self.support.wheels_on_arena == 0 {
            self.support.normal = mean_normal(points.iter().map(|contact| contact.normal)).unwrap_or_default();
        }
    }

    #[inline(never)]
    fn collide_planes(&mut self, chassis: &Chassis<'_>, points: &mut HitboxContacts) {
        let mut corners = Corners::NONE;
        for plane in chassis.near.planes.filter(|&plane| !shortcut(chassis.is_off(plane))) {
            // Only a custom arena lets a car touch two planes at once. The later one is then remembered.
            for (index, &(corner, contact)) in self.corners.updated(plane, chassis).iter().enumerate() {
                if index == 0 {
                    corners = Corners { plane: plane as u8, ..Corners::NONE };
                }
                (corners.list[index], corners.count) = (corner, index as u8 + 1);
                keep_deepest(points, contact, |contact| ((), contact.separation));
            }
        }
        self.corners = corners;
    }
}

impl Chassis<'_> {
    #[inline(never)]
    fn collide_shell(&self, arena: &Arena<'_>, points: &mut HitboxContacts) {
        let CarModel { edge_radius, contact_threshold: threshold, .. } = *self.model;
        arena.collide_shell(&self.hitbox, edge_radius, threshold, self.is_settling(), |contact| {
            keep_deepest(points, contact, |contact| ((), contact.separation))
        });
    }

    #[inline(never)]
    fn is_off_planes(&self) -> bool {
        self.near.planes.into_iter().all(|plane| self.is_off(plane))
    }

    /// Whether every corner is sure to be outside the contact threshold of a plane.
    fn is_off(&self, plane: Plane) -> bool {
        let extent = self.hitbox.half.dot(plane.normal_in(self.axes()).map(Unit::abs));
        plane.height(self.hitbox.centre) - extent > self.model.contact_threshold + const { Scalar::lit("0.01") }
    }
}
