//! Sequential impulses (Erin Catto, GDC 2006) over the bodies that collide. A pinch is solved as ordinary contacts.

use super::block::Block;
use super::row::{IMPULSE_LIMIT, Row};
use super::{Body, Motion};
use crate::MAX_CARS;
use crate::geometry::keep_deepest;
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// Bullet's default, which Rocket League keeps.
const ITERATIONS: u8 = 10;
/// The iterations end early once none changes an impulse by more than this, in uu/s.
const IMPULSE_TOLERANCE: Scalar = Scalar::lit("0.01");
/// The same for the position correction, in uu.
const CORRECTION_TOLERANCE: Scalar = Scalar::lit("0.002");
/// The share of an overlap that one tick removes: Rocket League's error reduction parameter, as RocketSim has it.
pub(crate) const OVERLAP_RECOVERY: Unit = Unit::lit("0.8");
/// The game turns a body out of its overlaps by only a tenth of what the solver finds.
pub(crate) const CORRECTION_TURN_SHARE: Unit = Unit::lit("0.1");
/// A deeper overlap, in uu, is corrected as if it were this deep.
const DEEPEST_OVERLAP: Scalar = Scalar::from_int(100);

#[derive(Clone, Copy)]
pub(crate) struct Material {
    /// Coulomb's μ.
    pub(crate) friction: Gain,
    pub(crate) restitution: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Friction {
    /// Only against the way in which the contact slips when the tick begins, as in the game.
    Tangent,
    /// In the whole plane of the contact, solved together with the normal. It takes two bodies and has no bounce.
    Plane,
}

/// Each body is its index in the solver and the lever from its centre of mass, in uu.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub(crate) first: (u8, Vec3),
    /// `None` is the arena.
    pub(crate) second: Option<(u8, Vec3)>,
    /// Towards the first body.
    pub(crate) normal: Vec3<Unit>,
    /// In uu; negative where they overlap.
    pub(crate) separation: Scalar,
    pub(crate) material: Material,
    pub(crate) friction: Friction,
}

#[derive(Clone, Copy)]
enum FrictionConstraint {
    /// The row and its target speed in uu/s: the slip from this tick's torques, which friction ignores.
    Tangent(Row, Scalar),
    Plane(Block),
}

#[derive(Clone, Copy)]
struct Constraint {
    first: u8,
    second: Option<u8>,
    normal: Row,
    /// The speed at which the bodies should part, in uu/s.
    target_speed: Scalar,
    /// How far they should be moved apart, in uu.
    push_out: Scalar,
    friction: Gain,
    friction_constraint: FrictionConstraint,
}

/// Contacts are visited in the order in which they were added.
pub(crate) struct Solver {
    bodies: heapless::Vec<Body, { MAX_CARS + 1 }, u8>,
    constraints: heapless::Vec<Constraint, { Self::MOST_CONTACTS }, u8>,
}

impl Solver {
    /// They take most of the stack that a tick needs.
    const MOST_CONTACTS: usize = 20;

    pub(crate) fn new() -> Self {
        Self { bodies: heapless::Vec::new(), constraints: heapless::Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.constraints.clear();
    }

    /// Returns the body's index.
    pub(crate) fn add_body(&mut self, body: Body) -> u8 {
        let index = self.bodies.len() as u8;
        let added = self.bodies.push(body);
        debug_assert!(added.is_ok(), "more bodies than a world has");
        index
    }

    pub(crate) fn body(&self, index: u8) -> &Body {
        &self.bodies[usize::from(index)]
    }

    /// Adds a contact. In a pile-up that fills the solver, each pair of bodies keeps its deepest.
    pub(crate) fn add(&mut self, contact: &Contact) {
        let with_body = |(index, lever): (u8, Vec3)| (self.body(index), lever);
        let (first, second) = (with_body(contact.first), contact.second.map(with_body));
        let relative = |motion: fn(&Body) -> &Motion| {
            let at = |(body, lever): (&Body, Vec3)| motion(body).at(lever);
            at(first) - second.map_or(Vec3::ZERO, at)
        };
        let anchors = ((&first.0.inertia, first.1), second.map(|(body, lever)| (&body.inertia, lever)));

        let closing = -relative(|body| &body.before_deferred).dot(contact.normal);
        let friction_constraint = match (contact.friction, anchors.1) {
            (Friction::Plane, Some(second)) => FrictionConstraint::Plane(Block::new(anchors.0, second)),
            _ => {
                let row = Row::new(tangent(relative(|body| &body.motion), contact.normal), anchors.0, anchors.1);
                // The game's friction does not see the spin that this tick's torques add, which shows in a flip.
                let added_spin = |(body, _): (&Body, Vec3)| body.motion.spin - body.before_deferred.spin;
                FrictionConstraint::Tangent(row, row.speed_from_spins(added_spin(first), second.map(added_spin)))
            }
        };
        let constraint = Constraint {
            first: contact.first.0,
            second: contact.second.map(|(index, _)| index),
            normal: Row::new(contact.normal, anchors.0, anchors.1),
            target_speed: closing.max(Scalar::ZERO).min(IMPULSE_LIMIT) * contact.material.restitution,
            push_out: (-contact.separation).min(DEEPEST_OVERLAP) * OVERLAP_RECOVERY,
            friction: contact.material.friction,
            friction_constraint,
        };
        keep_deepest(&mut self.constraints, constraint, |kept| ((kept.first, kept.second), -kept.push_out));
    }

    /// Finds each body's motion, and then its position correction.
    pub(crate) fn solve(&mut self) {
        for _ in 0..ITERATIONS {
            if self.solve_normals().max(self.solve_tangents()) <= IMPULSE_TOLERANCE {
                break;
            }
        }
        self.correct_positions();
    }

    /// Finds only the position corrections.
    pub(crate) fn correct_positions(&mut self) {
        for constraint in &mut self.constraints {
            constraint.normal.accumulated = Scalar::ZERO;
        }
        for _ in 0..ITERATIONS {
            if self.solve_overlaps() <= CORRECTION_TOLERANCE {
                break;
            }
        }
    }

    /// Visits each contact, and returns the largest change that was made.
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

    fn solve_normals(&mut self) -> Scalar {
        self.pass(|constraint, first, second| match (&mut constraint.friction_constraint, second) {
            (FrictionConstraint::Plane(block), Some(second)) => {
                block.solve(first, second, constraint.normal.direction, constraint.friction)
            }
            (_, second) => constraint.normal.solve(
                real_motion(first),
                second.map(real_motion),
                constraint.target_speed,
                ONLY_PUSHING,
            ),
        })
    }

    fn solve_tangents(&mut self) -> Scalar {
        self.pass(|constraint, first, second| match &mut constraint.friction_constraint {
            FrictionConstraint::Tangent(row, ignored_slip) if constraint.normal.accumulated.is_positive() => {
                let limit = constraint.normal.accumulated * constraint.friction;
                row.solve(real_motion(first), second.map(real_motion), *ignored_slip, (-limit, limit))
            }
            _ => Scalar::ZERO,
        })
    }

    fn solve_overlaps(&mut self) -> Scalar {
        self.pass(|constraint, first, second| {
            if !constraint.push_out.is_positive() {
                return Scalar::ZERO;
            }
            constraint.normal.solve(correction(first), second.map(correction), constraint.push_out, ONLY_PUSHING)
        })
    }
}

const ONLY_PUSHING: (Scalar, Scalar) = (Scalar::ZERO, IMPULSE_LIMIT);

fn real_motion(body: &mut Body) -> (Gain, &mut Motion) {
    (body.inertia.inverse_mass, &mut body.motion)
}

fn correction(body: &mut Body) -> (Gain, &mut Motion) {
    (body.inertia.inverse_mass, &mut body.correction)
}

/// The slip direction or, without slip, a tangent chosen to keep the scene's 180° symmetry.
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
