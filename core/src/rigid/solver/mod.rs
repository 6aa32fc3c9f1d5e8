//! The impulses of contacts and joints, by sequential impulses over substeps.
//!
//! It follows Erin Catto's *soft step* ("Solver2D", 2024), which builds on "Small Steps in Physics Simulation" (Macklin
//! and others, 2019). Each substep starts from the last one's impulses, and makes one pass in which an overlap acts as
//! a stiff, damped spring. A last pass without the springs takes away the speed that they gave.

mod contact;
mod joint;
mod mover;

pub(super) use contact::Constraint;
pub(super) use mover::Mover;

use super::Settings;
use super::body::Body;
use super::contact::Contact;
use super::frame::Frame;
use super::islands::Node;
use super::joint::Joint;
use super::terrain::Terrain;
use crate::math::proved::{Moment, Scalar, Unit};

/// The share of an overlap that a contact's spring removes in a substep.
const CONTACT_RECOVERY: Unit = Unit::lit("0.06");
/// No overlap is removed faster, in uu/s.
const FASTEST_RECOVERY: Moment = Moment::from_int(300);
/// A spring loses 2⁻ⁿ of its impulse on each pass, which damps it where one pass is far from enough.
const SOFTNESS: u32 = 4;

/// How finely one group of islands is stepped.
#[derive(Clone, Copy)]
pub(super) struct Substep {
    doublings: u8,
    /// In a tick.
    count: u32,
    /// In seconds, and in 1/s.
    length: Unit,
    rate: Scalar,
}

/// Whether a pass removes overlaps and joints' errors.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Springy,
    Rigid,
}

/// All that the solver works on. The first four lists are by body.
pub(super) struct Solver<'a> {
    pub(super) bodies: &'a [Body],
    pub(super) frames: &'a [Frame],
    pub(super) nodes: &'a [Node],
    pub(super) movers: &'a mut [Mover],
    pub(super) contacts: &'a mut [Contact],
    pub(super) joints: &'a mut [Joint],
    pub(super) level: &'a [Terrain<'a>],
    pub(super) settings: &'a Settings,
    pub(super) substep: Substep,
}

impl Substep {
    pub(super) fn new(settings: &Settings, doublings: u8) -> Self {
        let count = settings.substeps() << doublings;
        let rate = (count * settings.tick_rate) as i32;
        Self { doublings, count, length: Unit::fraction(1, rate), rate: Scalar::fraction(rate, 1) }
    }

    /// The speed at which a gap may close, or, negated, at which an overlap must open, in uu/s.
    #[inline]
    fn bias(&self, gap: Scalar, recovery: Unit, pass: Pass) -> Moment {
        /// In uu: more than can close in any substep.
        const WIDE_GAP: Scalar = Scalar::from_int(30_000);
        match pass {
            _ if gap.is_positive() => gap.wide(self.rate).min(WIDE_GAP.wide(Scalar::from_int(16))).floor(),
            Pass::Springy => {
                (gap * recovery).wide(self.rate).max(-WIDE_GAP.wide(Scalar::ONE)).floor().max(-FASTEST_RECOVERY)
            }
            Pass::Rigid => Moment::ZERO,
        }
    }
}

/// What is left of an impulse on a springy pass.
#[inline]
fn softened(impulse: Moment) -> Moment {
    impulse - Moment::from_bits(impulse.to_bits() / (1 << SOFTNESS))
}

impl Solver<'_> {
    /// Whether the body is dynamic, awake, and in an island of this group.
    pub(super) fn has(&self, body: u16) -> bool {
        self.nodes.get(usize::from(body)).is_some_and(|node| node.doublings == Some(self.substep.doublings))
    }

    /// Steps this group's bodies through a tick. The constraints are those of its contacts.
    pub(super) fn solve(&mut self, constraints: &mut [Constraint]) {
        let (bodies, substep) = (self.bodies, self.substep);
        let group = |nodes: &'_ [Node], index: usize| nodes[index].doublings == Some(substep.doublings);
        for (index, (mover, body)) in self.movers.iter_mut().zip(bodies).enumerate() {
            if group(self.nodes, index) || !body.is_dynamic() {
                mover.begin(body, self.settings, &substep);
            }
        }
        self.start_contacts(constraints);
        for _ in 0..substep.count {
            self.for_each_mover(Mover::accelerate);
            if !self.joints.is_empty() {
                self.solve_joints(Pass::Springy);
                self.for_each_mover(Mover::forget_joints);
            }
            self.solve_contacts(constraints);
            self.for_each_mover(|mover| mover.advance(substep.length));
        }
        self.solve_joints(Pass::Rigid);
        self.finish_contacts(constraints);
    }

    /// This group's bodies, and those that move by themselves.
    #[inline]
    fn for_each_mover(&mut self, mut change: impl FnMut(&mut Mover)) {
        for (mover, node) in self.movers.iter_mut().zip(self.nodes) {
            if node.doublings == Some(self.substep.doublings) || mover.is_kinematic {
                change(mover);
            }
        }
    }
}
