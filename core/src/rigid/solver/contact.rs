//! Contacts in the solver: a row along the normal for each point, and friction at the centre of their load.
//!
//! The rows of a contact are solved one after another, but read and write their bodies' velocities only once. In
//! between, each row learns from its *couplings* what the earlier ones have done to its speed.

use fixed::types::extra::{U10, U12, U16, U30};

use super::mover::{Mover, Share, Twist, Wrench};
use super::{CONTACT_RECOVERY, Pass, Solver, Substep, softened};
use crate::math::proved::{Fixed, Gain, Moment, Scalar, Unit, Vec3, Wide};
use crate::rigid::body::BodyKind;
use crate::rigid::contact::{Contact, LONGEST_LEVER, Manifold};
use crate::rigid::limits::{FIRST_TERRAIN, STRONGEST};
use crate::rigid::material::Material;

/// An angular Jacobian: r × n in a body's principal axes, over its radii of gyration. It is Q4.12 in 16 bits, and the
/// same one finds a speed and changes it, so its rounding is that of the lever.
#[derive(Clone, Copy, Default)]
struct Arm(Vec3<i16>);

#[derive(Clone, Copy, Default)]
struct Row {
    arms: [Arm; 2],
    /// The impulse that changes its speed by 1.
    mass: Gain,
}

/// A contact during one tick. Its impulses and separations stay in its manifold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Constraint {
    contact: u32,
    shares: [Share; 2],
    /// Whether the second body can move.
    has_second: bool,
    friction: Gain,
    tangents: [Vec3<Unit>; 2],
    /// Along the two tangents, and about the normal.
    slides: [Row; 2],
    twist: Row,
    twist_couplings: [Gain; 2],
    points: [Row; 4],
    /// By how much each point's impulse falls when an earlier one's rises by 1: that of j on i is at i(i − 1)/2 + j.
    couplings: [Gain; 6],
}

/// Calls a method that takes the number of points and whether the second body can move as constants.
macro_rules! specialised {
    ($constraint:ident . $method:ident($manifold:ident $(, $argument:expr)*)) => {
        match ($manifold.points.len(), $constraint.has_second) {
            (1, false) => $constraint.$method::<1, false>($manifold $(, $argument)*),
            (1, true) => $constraint.$method::<1, true>($manifold $(, $argument)*),
            (2, false) => $constraint.$method::<2, false>($manifold $(, $argument)*),
            (2, true) => $constraint.$method::<2, true>($manifold $(, $argument)*),
            (3, _) => $constraint.$method::<3, true>($manifold $(, $argument)*),
            (_, false) => $constraint.$method::<4, false>($manifold $(, $argument)*),
            (_, true) => $constraint.$method::<4, true>($manifold $(, $argument)*),
        }
    };
}

impl Arm {
    #[apply(hot)]
    fn new(mover: &Mover, moment: Vec3) -> Self {
        const LONGEST: Fixed<U12> = Fixed::from_bits(i16::MAX as i32);
        let along = |axis: Vec3<Unit>| moment.wide_dot(axis).round_clamped(LONGEST).to_bits() as i16;
        Self(Vec3::from_array(mover.axes.to_array()).map(along))
    }

    #[apply(hot)]
    fn get(self) -> Vec3<Fixed<U12>> {
        self.0.map(|bits| Fixed::from_bits(bits.into()))
    }
}

impl Row {
    /// `linear` is the speed of the centres of mass along its direction.
    #[apply(hot)]
    fn speed<const BOTH: bool>(&self, linear: Wide<U16, U12>, twists: &[Twist; 2]) -> Wide<U16, U12> {
        let own = linear + twists[0].angular.wide_dot(self.arms[0].get());
        if BOTH { own - twists[1].angular.wide_dot(self.arms[1].get()) } else { own }
    }

    #[apply(hot)]
    fn add_to(&self, wrenches: &mut [Wrench; 2], impulse: Moment) {
        for (wrench, arm) in wrenches.iter_mut().zip(self.arms) {
            wrench.angular += arm.get().wide_times(impulse);
        }
    }
}

#[apply(hot)]
fn speed_along(direction: Vec3<Unit>, twists: &[Twist; 2]) -> Wide<U16, U12> {
    (twists[0].linear - twists[1].linear).wide_dot(direction).coarser()
}

/// The second of a contact with the level, or with a fixed body, is at rest.
#[apply(hot)]
fn gather<const BOTH: bool>(movers: &[Mover], bodies: [u16; 2], part: impl Fn(&Mover) -> Twist) -> [Twist; 2] {
    let second = movers.get(usize::from(bodies[1])).filter(|_| BOTH);
    [part(&movers[usize::from(bodies[0])]), second.map_or(Twist::REST, &part)]
}

#[apply(hot)]
fn scatter<const BOTH: bool>(
    movers: &mut [Mover],
    bodies: [u16; 2],
    twists: [Twist; 2],
    part: impl Fn(&mut Mover) -> &mut Twist,
) {
    *part(&mut movers[usize::from(bodies[0])]) = twists[0];
    if let Some(second) = movers.get_mut(usize::from(bodies[1])).filter(|_| BOTH) {
        *part(second) = twists[1];
    }
}

impl Constraint {
    /// How much the speed of one row rises for each unit of impulse along another, from their arms alone.
    #[apply(hot)]
    fn between<const BOTH: bool>(&self, one: &Row, other: &Row) -> Gain {
        let side = |side: usize| one.arms[side].get().wide_dot(other.arms[side].get()).to_bits();
        let sum = if BOTH { self.shares[0].of_steps(side(0)) + self.shares[1].of_steps(side(1)) } else { side(0) };
        Wide::<U12, U12>::from_bits(sum).floor()
    }

    #[apply(hot)]
    fn apply<const BOTH: bool>(
        &self,
        twists: &mut [Twist; 2],
        linear: Vec3<Wide<U30, U10>>,
        mut wrenches: [Wrench; 2],
    ) {
        let linear = linear.map(Wide::coarser);
        (wrenches[0].linear, wrenches[1].linear) = (linear, linear);
        twists[0].take(&wrenches[0], self.shares[0], false);
        if BOTH {
            twists[1].take(&wrenches[1], self.shares[1], true);
        }
    }

    /// Works out the rows, and adds what the last tick's impulses do to the bodies' gains.
    fn start<const N: usize, const BOTH: bool>(
        &mut self,
        manifold: &mut Manifold,
        bodies: [u16; 2],
        movers: &mut [Mover],
        doublings: u8,
    ) {
        let (first, second) =
            (&movers[usize::from(bodies[0])], movers.get(usize::from(bodies[1])).filter(|_| self.has_second));
        let row = |own: Vec3, other: Vec3| Row {
            arms: [
                Arm::new(first, own),
                second.filter(|_| BOTH).map_or(Arm::default(), |second| Arm::new(second, other)),
            ],
            mass: Gain::ZERO,
        };
        let normal = manifold.normal;
        let across = manifold.apart.cross(normal);
        for index in 0..N {
            let moment = manifold.points.all_places()[index].lever.cross(normal);
            let mut own = row(moment, moment + across);
            own.mass = (Gain::ONE + self.between::<BOTH>(&own, &own)).reciprocal();
            for earlier in 0..index {
                let coupling = Gain::ONE + self.between::<BOTH>(&own, &self.points[earlier]);
                self.couplings[index * (index - 1) / 2 + earlier] = coupling * own.mass;
            }
            self.points[index] = own;
        }

        self.tangents = normal.tangents();
        let [x, y] = self
            .tangents
            .map(|along| row(manifold.centre.cross(along), (manifold.centre + manifold.apart).cross(along)));
        // With one mass for both tangents, sliding friction is straight against the slide.
        let greatest =
            self.between::<BOTH>(&x, &x).max(self.between::<BOTH>(&y, &y)) + self.between::<BOTH>(&x, &y).abs();
        let mass = (Gain::ONE + greatest).reciprocal();
        self.slides = [Row { mass, ..x }, Row { mass, ..y }];
        if N > 1 {
            let twist = row(normal.times(manifold.spread), normal.times(manifold.spread));
            let mass = self.between::<BOTH>(&twist, &twist).max(const { Gain::fraction(1, 256) }).reciprocal();
            self.twist = Row { mass, ..twist };
            self.twist_couplings = self.slides.map(|slide| self.between::<BOTH>(&twist, &slide) * mass);
        }

        let finer = |impulse: &mut Moment| {
            *impulse = Moment::from_bits(impulse.to_bits() >> doublings).clamped(STRONGEST);
            *impulse
        };
        let (mut wrenches, mut load) = ([Wrench::default(); 2], Moment::ZERO);
        for (row, point) in self.points[..N].iter().zip(manifold.points.all_places()) {
            load += finer(&mut point.impulse);
            row.add_to(&mut wrenches, point.impulse);
        }
        manifold.impulse = Moment::ZERO;
        let mut gains = gather::<BOTH>(movers, bodies, |mover| mover.gain);
        self.apply::<BOTH>(&mut gains, normal.wide_times(load), wrenches);
        let friction = manifold.friction.each_mut().map(finer);
        self.apply_friction::<N, BOTH>(&mut gains, friction);
        scatter::<BOTH>(movers, bodies, gains, |mover| &mut mover.gain);
    }

    /// Each point's separation after the moves so far, in uu.
    #[apply(hot)]
    fn separations<const N: usize, const BOTH: bool>(
        &self,
        manifold: &mut Manifold,
        moved: &[Twist; 2],
    ) -> [Scalar; N] {
        let linear = speed_along(manifold.normal, moved);
        let points = manifold.points.all_places();
        let mut separations = [Scalar::ZERO; N];
        for index in 0..N {
            separations[index] = points[index].separation + self.points[index].speed::<BOTH>(linear, moved).round();
        }
        separations
    }

    /// One pass over the points and then friction. A point's speed plus its bias must not be negative, and those that
    /// `are_springs` give way a little. Returns the load, which is the sum of the points' impulses.
    #[apply(hot)]
    fn solve<const N: usize, const BOTH: bool>(
        &self,
        manifold: &mut Manifold,
        twists: &mut [Twist; 2],
        biases: [Moment; N],
        are_springs: [bool; N],
    ) -> Moment {
        let linear = speed_along(manifold.normal, twists);
        let (mut changes, mut wrenches) = ([Moment::ZERO; N], [Wrench::default(); 2]);
        let (mut load, mut change) = (Moment::ZERO, Moment::ZERO);
        for index in 0..N {
            let (row, impulse) = (&self.points[index], &mut manifold.points.all_places()[index].impulse);
            let mut excess = (row.speed::<BOTH>(linear, twists).floor() + biases[index]).wide(row.mass);
            for (earlier, &change) in changes.iter().enumerate().take(index) {
                excess += change.wide(self.couplings[index * (index - 1) / 2 + earlier]);
            }
            let rigid = (impulse.wide(Gain::ONE) - excess).floor_between(Moment::ZERO, STRONGEST);
            let new = if are_springs[index] { softened(rigid) } else { rigid };
            (changes[index], *impulse) = (new - *impulse, new);
            row.add_to(&mut wrenches, changes[index]);
            (load, change) = (load + new, change + changes[index]);
        }
        self.apply::<BOTH>(twists, manifold.normal.wide_times(change), wrenches);
        self.solve_friction::<N, BOTH>(manifold, twists, load);
        load
    }

    #[apply(hot)]
    fn solve_friction<const N: usize, const BOTH: bool>(
        &self,
        manifold: &mut Manifold,
        twists: &mut [Twist; 2],
        load: Moment,
    ) {
        let (limit, old) = ((load * self.friction).min(STRONGEST), manifold.friction);
        let sticking = |index: usize| {
            let row = &self.slides[index];
            let speed: Moment = row.speed::<BOTH>(speed_along(self.tangents[index], twists), twists).round();
            old[index] - speed.wide(row.mass).round()
        };
        let Vec3 { x, y, .. } = Vec3::new(sticking(0), sticking(1), Moment::ZERO).clamped_length(limit);
        let mut twist = Moment::ZERO;
        if N > 1 {
            let speed: Moment = self.twist.speed::<BOTH>(Wide::default(), twists).round();
            let [with_x, with_y] = self.twist_couplings;
            let excess = speed.wide(self.twist.mass) + (x - old[0]).wide(with_x) + (y - old[1]).wide(with_y);
            twist = (-excess).added_clamped(old[2], limit);
        }
        manifold.friction = [x, y, twist];
        self.apply_friction::<N, BOTH>(twists, [x - old[0], y - old[1], twist - old[2]]);
    }

    #[apply(hot)]
    fn apply_friction<const N: usize, const BOTH: bool>(&self, twists: &mut [Twist; 2], [x, y, twist]: [Moment; 3]) {
        let mut wrenches = [Wrench::default(); 2];
        self.slides[0].add_to(&mut wrenches, x);
        self.slides[1].add_to(&mut wrenches, y);
        if N > 1 {
            self.twist.add_to(&mut wrenches, twist);
        }
        self.apply::<BOTH>(twists, self.tangents[0].wide_times(x) + self.tangents[1].wide_times(y), wrenches);
    }

    fn substep<const N: usize, const BOTH: bool>(
        &self,
        manifold: &mut Manifold,
        bodies: [u16; 2],
        movers: &mut [Mover],
        substep: &Substep,
    ) {
        let separations = self.separations::<N, BOTH>(manifold, &gather::<BOTH>(movers, bodies, |mover| mover.moved));
        let biases = separations.map(|separation| substep.bias(separation, CONTACT_RECOVERY, Pass::Springy));
        let mut twists = gather::<BOTH>(movers, bodies, |mover| mover.motion);
        let load = self.solve::<N, BOTH>(manifold, &mut twists, biases, separations.map(|gap| !gap.is_positive()));
        manifold.impulse = (manifold.impulse + load).min(Manifold::MOST_STORED);
        scatter::<BOTH>(movers, bodies, twists, |mover| &mut mover.motion);
    }

    /// Stores the separations, and makes the rigid pass.
    fn finish<const N: usize, const BOTH: bool>(
        &self,
        manifold: &mut Manifold,
        bodies: [u16; 2],
        movers: &mut [Mover],
        substep: &Substep,
        bounce: Option<&Bounce>,
    ) {
        let separations = self.separations::<N, BOTH>(manifold, &gather::<BOTH>(movers, bodies, |mover| mover.moved));
        let mut biases = separations.map(|separation| substep.bias(separation, CONTACT_RECOVERY, Pass::Rigid));
        let bounces = bounce.is_some_and(|bounce| bounce.set_biases(self, manifold, &separations, &mut biases));
        for (point, separation) in manifold.points.all_places().iter_mut().zip(separations) {
            point.separation = separation.clamped(LONGEST_LEVER);
        }
        // What has not pushed yet has a gap left, which is the next tick's to close.
        if !manifold.impulse.is_positive() {
            return;
        }
        let mut twists = gather::<BOTH>(movers, bodies, |mover| mover.motion);
        let before = manifold.points.iter().fold(Moment::ZERO, |load, point| load + point.impulse);
        let mut load = before;
        // The corners of a box that bounces flat must agree, and have no later tick to do so in.
        for _ in 0..if bounces { 2 * N } else { 1 } {
            load = self.solve::<N, BOTH>(manifold, &mut twists, biases, [false; N]);
        }
        scatter::<BOTH>(movers, bodies, twists, |mover| &mut mover.motion);
        manifold.impulse = (manifold.impulse + load - before).clamp(Moment::from_bits(1), Manifold::MOST_STORED);
        let impulses = manifold.points.all_places()[..N].iter_mut().map(|point| &mut point.impulse);
        for impulse in impulses.chain(&mut manifold.friction) {
            let coarser = Moment::from_bits(impulse.clamped(STRONGEST).to_bits() << substep.doublings);
            *impulse = if bounces { Moment::ZERO } else { coarser };
        }
    }
}

/// What restitution goes by.
struct Bounce {
    restitution: Unit,
    /// The motions when the tick began.
    start: [Twist; 2],
    /// Of the first body from the second, in uu/s².
    gravity: Vec3,
    /// In uu/s.
    least_speed: Scalar,
}

impl Bounce {
    /// Has the points that touch leave at their share of the speed that they came in with. Returns whether any does.
    #[inline(never)]
    fn set_biases(&self, constraint: &Constraint, manifold: &Manifold, ends: &[Scalar], biases: &mut [Moment]) -> bool {
        const TOUCHING: Scalar = Scalar::ONE.half();
        let (linear, pull) = (speed_along(manifold.normal, &self.start), -self.gravity.dot(manifold.normal));
        let mut bounces = false;
        for ((row, point), (&end, bias)) in constraint.points.iter().zip(&*manifold.points).zip(ends.iter().zip(biases))
        {
            let closing: Scalar = -row.speed::<true>(linear, &self.start).round_clamped(Scalar::from_int(30_000));
            // It fell through the gap before it struck.
            let speed = (closing.squared() + point.separation.max(Scalar::ZERO).wide(pull).doubled()).sqrt();
            if end <= TOUCHING && closing.is_positive() && speed >= self.least_speed {
                (*bias, bounces) = (-(speed * self.restitution).convert(), true);
            }
        }
        bounces
    }
}

impl Solver<'_> {
    fn material(&self, body: u16) -> Material {
        let terrain = || self.level.get(usize::from(body - FIRST_TERRAIN)).map(|terrain| terrain.material);
        self.bodies.get(usize::from(body)).map(|body| body.material).or_else(terrain).unwrap_or_default()
    }

    /// For the contact with this index, if it is of this group. [`Solver::solve`] works out the rest.
    #[inline]
    pub(crate) fn constraint(&self, index: usize) -> Option<Constraint> {
        let Contact { bodies: [first, second], manifold, .. } = &self.contacts[index];
        if manifold.is_none() || !self.has(*first) {
            return None;
        }
        let other = self.bodies.get(usize::from(*second));
        Some(Constraint {
            contact: index as u32,
            shares: Share::of(self.bodies[usize::from(*first)].mass, other.map_or(Scalar::ZERO, |body| body.mass)),
            has_second: other.is_some_and(|body| body.kind != BodyKind::Fixed),
            friction: self.material(*first).friction_with(&self.material(*second)),
            ..Constraint::default()
        })
    }

    pub(super) fn start_contacts(&mut self, constraints: &mut [Constraint]) {
        for constraint in constraints {
            if let Contact { bodies, manifold: Some(manifold), .. } = &mut self.contacts[constraint.contact as usize] {
                specialised!(constraint.start(manifold, *bodies, self.movers, self.substep.doublings));
            }
        }
    }

    pub(super) fn solve_contacts(&mut self, constraints: &[Constraint]) {
        for constraint in constraints {
            if let Contact { bodies, manifold: Some(manifold), .. } = &mut self.contacts[constraint.contact as usize] {
                specialised!(constraint.substep(manifold, *bodies, self.movers, &self.substep));
            }
        }
    }

    pub(super) fn finish_contacts(&mut self, constraints: &[Constraint]) {
        for constraint in constraints {
            let bounce = self.bounce(self.contacts[constraint.contact as usize].bodies);
            if let Contact { bodies, manifold: Some(manifold), .. } = &mut self.contacts[constraint.contact as usize] {
                specialised!(constraint.finish(manifold, *bodies, self.movers, &self.substep, bounce.as_ref()));
            }
        }
    }

    #[inline]
    fn bounce(&self, pair: [u16; 2]) -> Option<Bounce> {
        let restitution = self.material(pair[0]).restitution_with(&self.material(pair[1]));
        restitution.is_positive().then(|| {
            let sides = pair.map(|index| self.bodies.get(usize::from(index)).zip(self.frames.get(usize::from(index))));
            let start = sides
                .map(|side| side.map_or(Twist::REST, |(body, frame)| Twist::of(&body.motion, &frame.axes, body.radii)));
            let [own, other] = sides
                .map(|side| side.filter(|side| side.0.is_dynamic()).map_or(Gain::ZERO, |side| side.0.gravity_scale));
            let gravity = self.settings.gravity * (own - other).clamped(Gain::from_int(3));
            Bounce { restitution, start, gravity, least_speed: self.settings.bounce_speed }
        })
    }
}
