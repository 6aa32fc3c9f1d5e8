//! Sequential impulses over a group of bodies. Pinches are nothing but contacts that share these passes.

use super::block::Block;
use super::row::{IMPULSE_LIMIT, Row};
use super::{Body, Motion};
use crate::MAX_CARS;
use crate::math::{Gain, Scalar, Unit, Vec3};

const PASSES: u8 = 10;
/// The passes end early once none changes an impulse by more than this, in uu/s.
const SETTLED_IMPULSE: Scalar = Scalar::lit("0.01");
/// The same for the way out of overlaps, in uu.
const SETTLED_SHIFT: Scalar = Scalar::lit("0.002");
/// The share of an overlap that one tick removes.
pub(crate) const OVERLAP_RECOVERY: Unit = Unit::lit("0.8");
const DEEPEST_OVERLAP: Scalar = Scalar::from_int(100);

#[derive(Clone, Copy)]
pub(crate) struct Material {
    /// Coulomb's μ.
    pub(crate) friction: Gain,
    pub(crate) restitution: Unit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Friction {
    /// Only against the way in which the contact slips when the tick begins, as in the game.
    Tangent,
    /// In the whole plane of the contact, solved together with the normal. It takes two bodies and has no bounce.
    Plane,
}

/// Each body is its number in the solver and the lever from its centre of mass, in uu.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub(crate) first: (u8, Vec3),
    /// `None` is the arena.
    pub(crate) second: Option<(u8, Vec3)>,
    /// Towards the first body.
    pub(crate) normal: Vec3<Unit>,
    /// In uu; negative where they overlap.
    pub(crate) gap: Scalar,
    pub(crate) material: Material,
    pub(crate) friction: Friction,
}

#[derive(Clone, Copy)]
enum Grip {
    Tangent(Row),
    Plane(Block),
}

#[derive(Clone, Copy)]
struct Constraint {
    first: u8,
    second: Option<u8>,
    normal: Row,
    /// The speed at which the bodies should part, in uu/s.
    rebound: Scalar,
    /// How far they should be shifted apart, in uu.
    opening: Scalar,
    friction: Gain,
    grip: Grip,
}

/// Contacts are visited in the order in which they were added.
pub(crate) struct Solver {
    bodies: heapless::Vec<Body, { MAX_CARS + 1 }, u8>,
    constraints: heapless::Vec<Constraint, { Self::MOST_CONTACTS }, u8>,
}

impl Solver {
    /// They take most of the stack that a tick needs.
    pub(crate) const MOST_CONTACTS: usize = 20;

    #[inline]
    pub(crate) fn new() -> Self {
        Self { bodies: heapless::Vec::new(), constraints: heapless::Vec::new() }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.constraints.clear();
    }

    /// Returns the body's number.
    #[inline]
    pub(crate) fn add_body(&mut self, body: Body) -> u8 {
        let number = self.bodies.len() as u8;
        let added = self.bodies.push(body);
        debug_assert!(added.is_ok(), "more bodies than a world has");
        number
    }

    #[inline]
    pub(crate) fn body(&self, number: u8) -> &Body {
        &self.bodies[usize::from(number)]
    }

    /// How many more contacts fit.
    pub(crate) fn room(&self) -> usize {
        Self::MOST_CONTACTS - self.constraints.len()
    }

    /// Adds a contact, if there is room.
    pub(crate) fn add(&mut self, contact: &Contact) {
        let with_body = |(number, lever): (u8, Vec3)| (self.body(number), lever);
        let (first, second) = (with_body(contact.first), contact.second.map(with_body));
        let relative = |motion: fn(&Body) -> &Motion| {
            let at = |(body, lever): (&Body, Vec3)| motion(body).at(lever);
            at(first) - second.map_or(Vec3::ZERO, at)
        };
        let handles = ((&first.0.inertia, first.1), second.map(|(body, lever)| (&body.inertia, lever)));

        let closing = -relative(|body| &body.approach).dot(contact.normal);
        let grip = match (contact.friction, handles.1) {
            (Friction::Plane, Some(second)) => Grip::Plane(Block::new(handles.0, second)),
            _ => Grip::Tangent(Row::new(tangent(relative(|body| &body.motion), contact.normal), handles.0, handles.1)),
        };
        let constraint = Constraint {
            first: contact.first.0,
            second: contact.second.map(|(number, _)| number),
            normal: Row::new(contact.normal, handles.0, handles.1),
            rebound: closing.max(Scalar::ZERO).min(IMPULSE_LIMIT) * contact.material.restitution,
            opening: (-contact.gap).min(DEEPEST_OVERLAP) * OVERLAP_RECOVERY,
            friction: contact.material.friction,
            grip,
        };
        self.constraints.push(constraint).ok();
    }

    /// Finds each body's motion, and then its shift.
    pub(crate) fn solve(&mut self) {
        for _ in 0..PASSES {
            if self.relax_normals().max(self.relax_tangents()) <= SETTLED_IMPULSE {
                break;
            }
        }
        for constraint in &mut self.constraints {
            constraint.normal.total = Scalar::ZERO;
        }
        for _ in 0..PASSES {
            if self.relax_overlaps() <= SETTLED_SHIFT {
                break;
            }
        }
    }

    /// Visits each contact, and returns the largest change that was made.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn pass(&mut self, visit: impl Fn(&mut Constraint, &mut Body, Option<&mut Body>) -> Scalar) -> Scalar {
        self.constraints.iter_mut().fold(Scalar::ZERO, |largest, constraint| {
            let first = usize::from(constraint.first);
            let change = match constraint.second {
                None => self.bodies.get_mut(first).map(|first| visit(constraint, first, None)),
                Some(second) => (self.bodies.get_disjoint_mut([first, usize::from(second)]).ok())
                    .map(|[first, second]| visit(constraint, first, Some(second))),
            };
            largest.max(change.unwrap_or_default())
        })
    }

    fn relax_normals(&mut self) -> Scalar {
        self.pass(|constraint, first, second| match (&mut constraint.grip, second) {
            (Grip::Plane(block), Some(second)) => {
                block.relax(first, second, constraint.normal.direction, constraint.friction)
            }
            (_, second) => constraint.normal.relax(moving(first), second.map(moving), constraint.rebound, ONLY_PUSHING),
        })
    }

    fn relax_tangents(&mut self) -> Scalar {
        self.pass(|constraint, first, second| match &mut constraint.grip {
            Grip::Tangent(row) if constraint.normal.total.is_positive() => {
                let grip = constraint.normal.total * constraint.friction;
                row.relax(moving(first), second.map(moving), Scalar::ZERO, (-grip, grip))
            }
            _ => Scalar::ZERO,
        })
    }

    fn relax_overlaps(&mut self) -> Scalar {
        self.pass(|constraint, first, second| {
            if !constraint.opening.is_positive() {
                return Scalar::ZERO;
            }
            constraint.normal.relax(shifting(first), second.map(shifting), constraint.opening, ONLY_PUSHING)
        })
    }
}

const ONLY_PUSHING: (Scalar, Scalar) = (Scalar::ZERO, IMPULSE_LIMIT);

#[cfg_attr(not(target_os = "none"), inline(always))]
fn moving(body: &mut Body) -> (Gain, &mut Motion) {
    (body.inertia.inverse_mass, &mut body.motion)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn shifting(body: &mut Body) -> (Gain, &mut Motion) {
    (body.inertia.inverse_mass, &mut body.shift)
}

/// The way in which a contact slips. If it does not, a tangent whose line turns with the scene, as fairness needs.
fn tangent(relative: Vec3, normal: Vec3<Unit>) -> Vec3<Unit> {
    const LEAST_SLIP: Scalar = Scalar::lit("0.02");
    let slip = relative.map(Scalar::half).across(normal);
    let direction = if slip.longer_than(LEAST_SLIP.half()) {
        slip.direction()
    } else {
        let is_level = normal.z.abs() > const { Unit::lit("0.707") };
        normal.cross(if is_level { Vec3::<Unit>::X } else { Vec3::Z }).direction()
    };
    direction.unwrap_or(Vec3::X)
}
