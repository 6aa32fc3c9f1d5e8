//! The hitbox against the arena.
//!
//! Against a plane the game finds only the deepest corner on each tick, and remembers earlier ones until they lift or
//! slide away. So a flat landing first acts on one corner, and a sliding car rocks. Tumbles go quite differently
//! without that memory, which is why it is part of the state.

use serde::{Deserialize, Serialize};

use super::{Car, CarModel, Chassis};
use crate::arena::WORLD_LIMIT;
use crate::contact::Material;
use crate::geometry::{Touch, keep_deepest, mean_normal};
use crate::math::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;
use crate::{Arena, Plane};

pub(crate) const HULL_MATERIAL: Material = Material { friction: Gain::lit("0.3"), restitution: Unit::lit("0.3") };

pub(crate) type HullTouches = heapless::Vec<Touch, 6, u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Corner {
    number: u8,
    /// Where on the plane it was last found.
    anchor: [Scalar; 2],
}

/// The corners that touch one plane. The unused places are zero, so that equal states have equal bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Corners {
    plane: u8,
    count: u8,
    list: [Corner; 4],
}

impl Corners {
    pub(super) const NONE: Self =
        Self { plane: 0, count: 0, list: [Corner { number: 0, anchor: [Scalar::ZERO; 2] }; 4] };

    pub(super) fn are_sound(&self) -> bool {
        let is_sound = |corner: &Corner| {
            corner.number < 8 && corner.anchor.iter().all(|at| at.is_within(WORLD_LIMIT + WORLD_LIMIT))
        };
        self.count <= 4 && self.list.iter().all(is_sound) && (self.count > 0 || *self == Self::NONE)
    }

    /// The corners that touch `plane` now, given those that touched a plane before.
    fn updated(&self, plane: Plane, chassis: &Chassis<'_>) -> heapless::Vec<(Corner, Touch), 4, u8> {
        let (hitbox, margin, normal) = (&chassis.hitbox, chassis.model.margin, plane.normal());
        let touch = |number: u8| {
            let point = hitbox.corner(number);
            Touch { point, normal, gap: plane.height(point) }
        };
        let remembered = self.list.iter().take(if self.plane == plane as u8 { self.count.into() } else { 0 });
        let mut kept: heapless::Vec<_, 4, u8> = remembered.map(|&corner| (corner, touch(corner.number))).collect();

        let number = hitbox.deepest_corner(normal);
        let deepest = touch(number);
        let found = (Corner { number, anchor: plane.footprint(deepest.point) }, deepest);
        match kept.iter_mut().find(|(corner, _)| corner.number == number) {
            Some(same) => *same = found,
            None => keep_deepest(&mut kept, found, |(_, touch)| touch.gap),
        }
        kept.retain(|(Corner { anchor, .. }, touch)| {
            let now = plane.footprint(touch.point);
            touch.gap < margin && !Vec3::new(now[0] - anchor[0], now[1] - anchor[1], Scalar::ZERO).longer_than(margin)
        });
        kept
    }
}

impl Car {
    /// Finds where the hitbox touches the arena, and remembers that. It comes after `stand_on`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn touch_arena(&mut self, chassis: &Chassis<'_>, arena: &Arena<'_>, touches: &mut HullTouches) {
        if shortcut(self.corners.count == 0 && chassis.near.is_at_most_floor() && chassis.is_off(Plane::Floor)) {
            return;
        }
        self.find_touches(chassis, arena, touches);
    }

    fn find_touches(&mut self, chassis: &Chassis<'_>, arena: &Arena<'_>, touches: &mut HullTouches) {
        let mut corners = Corners::NONE;
        for plane in chassis.near.planes.filter(|&plane| !shortcut(chassis.is_off(plane))) {
            // Only a custom arena lets a car touch two planes at once. The later one is then remembered.
            for (index, (corner, touch)) in self.corners.updated(plane, chassis).into_iter().enumerate() {
                if index == 0 {
                    corners = Corners { plane: plane as u8, ..Corners::NONE };
                }
                (corners.list[index], corners.count) = (corner, index as u8 + 1);
                keep_deepest(touches, touch, |touch| touch.gap);
            }
        }
        self.corners = corners;
        let CarModel { rounding, margin, .. } = *chassis.model;
        arena.touch_shell(chassis.near, &chassis.hitbox, rounding, margin, |touch| {
            keep_deepest(touches, touch, |touch| touch.gap)
        });
        if self.support.wheels_on_arena == 0 {
            self.support.normal = mean_normal(touches.iter().map(|touch| touch.normal)).unwrap_or_default();
        }
    }
}

impl Chassis<'_> {
    /// Whether every corner is sure to be outside the margin of a plane.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn is_off(&self, plane: Plane) -> bool {
        let extent = self.hitbox.half.dot(plane.normal_in(self.axes()).map(Unit::abs));
        plane.height(self.hitbox.centre) - extent > self.model.margin + const { Scalar::lit("0.01") }
    }
}
