//! Contacts side by side in lanes: their rows for one tick, and the way there from their manifolds and back.
//!
//! A contact has a row along its normal for each point. Friction acts at the centre of their load, along two tangents and
//! about the normal. The rows of a contact are solved one after another, but read and write their bodies' motions only
//! once. In between, each row learns from its *couplings* what the earlier ones have done to its speed.

use fixed::types::extra::{U10, U12, U16, U22, U30};

use super::colour::Entry;
use super::mover::{Mover, shares};
use super::{Solver, Substep, WIDEST_GAP};
use crate::math::lanes::{Lanes, Many, ManyShort};
use crate::math::proved::{Fixed, Format, Moment, Scalar, Vec3};
use crate::rigid::body::BodyKind;
use crate::rigid::contact::{Contact, LONGEST_LEVER, Manifold};
use crate::rigid::limits::STRONGEST;

/// In uu/s.
pub(super) type Speed<L> = Many<L, U10>;
pub(super) type Direction<L> = Vec3<Many<L, U30>>;
type Length<L> = Many<L, U16>;

/// An angular Jacobian: r × n in a body's principal axes, over its radii of gyration, within ±8. The same one finds a
/// speed and changes it, so its rounding is only that of the lever.
#[derive(Clone, Copy)]
pub(super) struct Arm<L: Lanes>(Vec3<ManyShort<L, U12>>);

#[derive(Clone, Copy)]
pub(super) struct Row<L: Lanes> {
    pub(super) arms: [Arm<L>; 2],
    /// The impulse that changes its speed by 1. It is zero where a lane has no such row.
    pub(super) mass: Many<L, U16>,
    pub(super) impulse: Speed<L>,
}

/// What decides the work that a batch takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Kind {
    /// The most in any lane.
    pub(super) points: u8,
    /// Whether the second body can move in any lane.
    pub(super) has_second: bool,
    /// Of the substeps.
    pub(super) doublings: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Batch<L: Lanes> {
    /// Their indices. One that is not in the scene is at rest.
    pub(super) bodies: [L; 2],
    pub(super) kind: Kind,
    pub(super) can_bounce: bool,
    pub(super) shares: [Many<L, U30>; 2],
    pub(super) normal: Direction<L>,
    pub(super) tangents: [Direction<L>; 2],
    pub(super) friction: Many<L, U22>,
    /// The sum of the points' impulses over the substeps so far.
    pub(super) total: Speed<L>,
    pub(super) slides: [Row<L>; 2],
    /// How far the slides and the twist are from where they held, as the speed that would bring each back in a substep.
    pub(super) strains: [Speed<L>; 3],
    /// One over the mass of the slides, and of the twist.
    pub(super) gives: [Many<L, U16>; 2],
    /// For each point, the speed that would close its gap in one substep.
    pub(super) gaps: [Speed<L>; 4],
    pub(super) points: [Row<L>; 4],
    pub(super) twist: Row<L>,
    /// By how much a row's impulse falls when an earlier one's rises by 1: that of point j on point i is at
    /// i(i − 1)/2 + j, and those of the slides on the twist are last.
    pub(super) couplings: [ManyShort<L, U12>; 8],
}

/// What only the making of the rows needs. Places are from the first body's centre of mass.
pub(super) struct Geometry<L> {
    axes: [[Direction<L>; 3]; 2],
    apart: Vec3<Length<L>>,
    centre: Vec3<Length<L>>,
    spread: Length<L>,
    levers: [Vec3<Length<L>>; 4],
    point_count: L,
}

/// Runs some work with a batch's kind, which for the usual ones is a constant. The compiler then unrolls the loops, and
/// keeps far more in registers.
macro_rules! with_kind {
    ($of:expr, |$kind:ident| $work:expr) => {
        match $of {
            $kind if cfg!(any(target_os = "none", target_family = "wasm", debug_assertions)) => $work,
            Kind { points: 1, has_second: true, doublings: 0 } => with_kind!(1, true, $kind, $work),
            Kind { points: 2, has_second: true, doublings: 0 } => with_kind!(2, true, $kind, $work),
            Kind { points: 4, has_second: true, doublings: 0 } => with_kind!(4, true, $kind, $work),
            Kind { points: 1, has_second: false, doublings: 0 } => with_kind!(1, false, $kind, $work),
            Kind { points: 2, has_second: false, doublings: 0 } => with_kind!(2, false, $kind, $work),
            Kind { points: 4, has_second: false, doublings: 0 } => with_kind!(4, false, $kind, $work),
            $kind => $work,
        }
    };
    ($points:literal, $has_second:literal, $kind:ident, $work:expr) => {{
        let $kind = Kind { points: $points, has_second: $has_second, doublings: 0 };
        $work
    }};
}
pub(super) use with_kind;

impl Kind {
    #[inline(always)]
    pub(super) fn points(self) -> usize {
        usize::from(self.points).min(4)
    }

    #[inline(always)]
    pub(super) fn sides(self) -> usize {
        1 + usize::from(self.has_second)
    }
}

impl<L: Lanes> Arm<L> {
    #[inline(always)]
    fn new([forward, right, up]: &[Direction<L>; 3], moment: Vec3<Length<L>>) -> Self {
        let (x, y, z) = (moment.wide_dot(*forward), moment.wide_dot(*right), moment.wide_dot(*up));
        Self(Vec3::new(x.round().shortened(), y.round().shortened(), z.round().shortened()))
    }

    #[inline(always)]
    pub(super) fn get(&self) -> Vec3<Many<L, U12>> {
        Vec3::new(self.0.x.get(), self.0.y.get(), self.0.z.get())
    }
}

#[inline(always)]
fn zero<L: Lanes, F: Format>(lanes: L) -> Many<L, F> {
    Many::splat(lanes, Fixed::ZERO)
}

/// One over a number of at least 1/256, with 15 bits after the point. No processor divides integers in lanes.
#[inline(always)]
fn reciprocal<L: Lanes>(mut number: Many<L, U16>) -> Many<L, U16> {
    for steps in number.0.lanes_mut() {
        *steps = ((1 << 31) / (*steps).max(256).cast_unsigned()).cast_signed() << 1;
    }
    number
}

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub(super) fn empty(lanes: L) -> Self {
        let (short, direction) = (zero(lanes).shortened(), Vec3::splat(zero(lanes)));
        let row = Row { arms: [Arm(Vec3::splat(short)); 2], mass: zero(lanes), impulse: zero(lanes) };
        Self {
            bodies: [lanes.splat(u16::MAX.into()); 2],
            kind: Kind::default(),
            can_bounce: false,
            shares: [zero(lanes); 2],
            normal: direction,
            tangents: [direction; 2],
            friction: zero(lanes),
            total: zero(lanes),
            slides: [row; 2],
            strains: [zero(lanes); 3],
            gives: [zero(lanes); 2],
            gaps: [Many::splat(lanes, WIDEST_GAP); 4],
            points: [row; 4],
            twist: row,
            couplings: [short; 8],
        }
    }

    /// Fills an empty batch with some contacts of one colour.
    #[inline(always)]
    pub(super) fn load(&mut self, lanes: L, solver: &Solver<'_>, entries: &[Entry]) -> Geometry<L> {
        let place = Vec3::splat(zero(lanes));
        let mut geometry = Geometry {
            axes: [[Vec3::splat(zero(lanes)); 3]; 2],
            apart: place,
            centre: place,
            spread: zero(lanes),
            levers: [place; 4],
            point_count: lanes.splat(0),
        };
        for (lane, entry) in entries.iter().enumerate().take(L::COUNT) {
            if let Contact { bodies, manifold: Some(manifold), .. } = &solver.contacts[entry.contact as usize] {
                self.load_lane(lane, &mut geometry, solver, *bodies, manifold);
            }
        }
        self.kind.doublings = solver.substep.doublings;
        geometry
    }

    #[inline(always)]
    pub(super) fn make_rows(&mut self, kind: Kind, geometry: &Geometry<L>) {
        self.make_point_rows(kind, geometry);
        self.make_friction_rows(kind, geometry);
        let finer = u32::from(kind.doublings);
        for row in &mut self.points[..kind.points()] {
            row.impulse = row.impulse.halved(finer).clamped(STRONGEST);
        }
        let [x, y] = &mut self.slides;
        for (row, strain) in [x, y, &mut self.twist].into_iter().zip(&mut self.strains) {
            (row.impulse, *strain) = (row.impulse.halved(finer).clamped(STRONGEST), strain.halved(finer));
        }
    }

    #[inline(always)]
    fn load_lane(
        &mut self,
        lane: usize,
        geometry: &mut Geometry<L>,
        solver: &Solver<'_>,
        bodies: [u16; 2],
        manifold: &Manifold,
    ) {
        let first = &solver.bodies[usize::from(bodies[0])];
        let second = solver.bodies.get(usize::from(bodies[1])).filter(|second| second.kind != BodyKind::Fixed);
        let (shares, material) =
            (shares(first.mass, second.map_or(Scalar::ZERO, |second| second.mass)), solver.material(bodies[1]));
        self.kind.has_second |= second.is_some();
        self.can_bounce |= first.material.restitution_with(&material).is_positive();
        self.friction.set(lane, first.material.friction_with(&material));
        self.normal.set(lane, manifold.normal);
        for (side, tangent) in manifold.normal.tangents().into_iter().enumerate() {
            self.tangents[side].set(lane, tangent);
            self.slides[side].impulse.set(lane, manifold.friction[side]);
            self.strains[side].set(lane, manifold.strains[side]);
            self.bodies[side].lanes_mut()[lane] = bodies[side].into();
            self.shares[side].set(lane, shares[side]);
            let axes = &solver.movers.get(usize::from(bodies[side])).unwrap_or(&Mover::REST).axes;
            geometry.axes[side][0].set(lane, axes.forward);
            geometry.axes[side][1].set(lane, axes.right);
            geometry.axes[side][2].set(lane, axes.up);
        }
        geometry.apart.set(lane, manifold.apart);
        geometry.centre.set(lane, manifold.centre);
        if manifold.points.len() > 1 {
            geometry.spread.set(lane, manifold.spread);
            self.twist.impulse.set(lane, manifold.friction[2]);
            self.strains[2].set(lane, manifold.strains[2]);
        }
        geometry.point_count.lanes_mut()[lane] = manifold.points.len() as i32;
        self.kind.points = self.kind.points.max(manifold.points.len() as u8);
        for (index, point) in manifold.points.iter().enumerate() {
            geometry.levers[index].set(lane, point.lever);
            self.gaps[index].set(lane, solver.substep.to_close(point.separation));
            self.points[index].impulse.set(lane, point.impulse);
        }
    }

    /// The moments are r × n for each body, in uu.
    #[inline(always)]
    fn set_arms(row: &mut Row<L>, has_second: bool, geometry: &Geometry<L>, moments: [Vec3<Length<L>>; 2]) {
        row.arms[0] = Arm::new(&geometry.axes[0], moments[0]);
        if has_second {
            row.arms[1] = Arm::new(&geometry.axes[1], moments[1]);
        }
    }

    /// How much the speed of one row rises for each unit of impulse along another, from their arms alone.
    #[inline(always)]
    fn between(&self, kind: Kind, one: &Row<L>, other: &Row<L>) -> Many<L, U16> {
        let own: Many<L, U16> = one.arms[0].get().wide_dot(other.arms[0].get()).floor();
        if !kind.has_second {
            return own;
        }
        let others: Many<L, U16> = one.arms[1].get().wide_dot(other.arms[1].get()).floor();
        (own.wide(self.shares[0]) + others.wide(self.shares[1])).floor()
    }

    /// A real one is rarely over 2. The limit keeps a row's sum in range.
    #[inline(always)]
    fn coupling(between: Many<L, U16>, mass: Many<L, U16>) -> ManyShort<L, U12> {
        between.wide(mass).floor().clamped(Fixed::from_int(4)).shortened()
    }

    #[inline(always)]
    fn make_point_rows(&mut self, kind: Kind, geometry: &Geometry<L>) {
        let lanes = geometry.point_count;
        let (one, across) = (Many::splat(lanes, Scalar::ONE), geometry.apart.cross(self.normal));
        for index in 0..kind.points() {
            let moment = geometry.levers[index].cross(self.normal);
            Self::set_arms(&mut self.points[index], kind.has_second, geometry, [moment, moment + across]);
            let mass = reciprocal(one + self.between(kind, &self.points[index], &self.points[index]));
            let is_used = Length::new(geometry.point_count.minus(lanes.splat(index as i32)));
            self.points[index].mass = is_used.if_positive(mass, zero(lanes));
            for earlier in 0..index {
                let between = one + self.between(kind, &self.points[index], &self.points[earlier]);
                self.couplings[index * (index - 1) / 2 + earlier] = Self::coupling(between, self.points[index].mass);
            }
        }
    }

    #[inline(always)]
    fn make_friction_rows(&mut self, kind: Kind, geometry: &Geometry<L>) {
        for (row, tangent) in self.slides.iter_mut().zip(self.tangents) {
            let moments = [geometry.centre.cross(tangent), (geometry.centre + geometry.apart).cross(tangent)];
            Self::set_arms(row, kind.has_second, geometry, moments);
        }
        // With one mass for both tangents, sliding friction is straight against the slide.
        let [x, y] = &self.slides;
        let (own, mixed) = (self.between(kind, x, x).max(self.between(kind, y, y)), self.between(kind, x, y));
        self.gives[0] = (Many::splat(own.0, Scalar::ONE) + own + mixed.max(-mixed)).at_most(Scalar::from_int(200));
        let mass = reciprocal(self.gives[0]);
        (self.slides[0].mass, self.slides[1].mass) = (mass, mass);
        if kind.points > 1 {
            Self::set_arms(
                &mut self.twist,
                kind.has_second,
                geometry,
                [self.normal.wide_times(geometry.spread).round(); 2],
            );
            self.gives[1] = self.between(kind, &self.twist, &self.twist);
            self.twist.mass = reciprocal(self.gives[1]);
            for slide in 0..2 {
                self.couplings[6 + slide] =
                    Self::coupling(self.between(kind, &self.twist, &self.slides[slide]), self.twist.mass);
            }
        }
    }

    /// Writes the separations and the impulses back.
    #[inline(always)]
    pub(super) fn store(&self, contacts: &mut [Contact], entries: &[Entry], substep: &Substep) {
        for (lane, entry) in entries.iter().enumerate().take(L::COUNT) {
            let Some(manifold) = &mut contacts[entry.contact as usize].manifold else { continue };
            let coarser =
                |speed: &Speed<L>| Moment::from_bits(speed.get(lane).clamped(STRONGEST).to_bits() << substep.doublings);
            let impulse = |row: &Row<L>| coarser(&row.impulse);
            manifold.strains = self.strains.each_ref().map(coarser);
            manifold.impulse = self.total.get(lane);
            manifold.friction = [impulse(&self.slides[0]), impulse(&self.slides[1]), impulse(&self.twist)];
            for ((point, row), gap) in manifold.points.iter_mut().zip(&self.points).zip(&self.gaps) {
                let separation = gap.get(lane).wide(substep.length).round_clamped(LONGEST_LEVER);
                (point.separation, point.impulse) = (separation, impulse(row));
            }
        }
    }
}
