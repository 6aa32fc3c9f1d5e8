//! A car during a tick, from its start state to its move.

use super::{Car, CarModel, MAX_SPEED, MAX_SPIN};
use crate::arena::{Arena, Nearby, WORLD_LIMIT};
use crate::contact::{Body, CORRECTION_TURN_SHARE, Inertia, Motion, cut_spin, cut_velocity, round_position};
use crate::geometry::OrientedBox;
use crate::math::proved::{Axes, Gain, Scalar, TICK, Unit, Vec3};
use crate::shortcut::shortcut;

/// Far above the caps of the start state, and only reached in a pinch: they keep a move short. In uu/s and rad/s.
const PINCH_SPEED_LIMIT: Scalar = Scalar::from_int(4000);
const PINCH_SPIN_LIMIT: Gain = Gain::from_int(90);
/// No speed that a tick leaves passes this, in uu/s: the top speed and room for a tick's forces. The next tick would cap it
/// anyway, so a pinch or a bump loses nothing.
const REPORTED_SPEED_LIMIT: Scalar = Scalar::from_int(2400);
/// In rad. Its share and a tick at the pinch's spin limit add up to 1 rad, the most that `Quat::turned` takes.
const LARGEST_CORRECTION_TURN: Gain = Gain::lit("2.5");

/// A car's rigid body. The [`Car`] itself keeps the start state until the tick ends, since hits and bumps go by that.
pub(crate) struct Chassis<'a> {
    pub(crate) slot: u8,
    pub(crate) model: &'a CarModel,
    pub(crate) position: Vec3,
    pub(crate) hitbox: OrientedBox,
    /// The parts of the arena that a wheel or the hitbox might touch.
    pub(crate) near: Nearby,
    /// Whether the hitbox might touch the shell, as far as the wheels' search has shown.
    pub(super) is_by_shell: bool,
    /// With the immediate changes so far.
    pub(crate) motion: Motion,
    /// A tick's worth of the accelerations so far. Wheels and restitution do not see it.
    pub(super) deferred: Motion,
    /// What moves it out of its overlaps, in uu and rad.
    pub(super) correction: Option<Motion>,
    /// Whether a wheel is on something that it is not leaving fast.
    pub(super) is_landing: bool,
    /// The greatest compression of a spring whose wheel is on the arena, in uu, and the arena's normal there. It is
    /// only found near other bodies.
    pub(super) lowest_wheel: Option<(Scalar, Vec3<Unit>)>,
    /// The next value of `Car::pile_ticks`: zero unless `lie_in_pile` runs.
    pub(super) pile_ticks: u8,
    /// Whether it has neither throttle nor boost. Its tyres then lose their grip on steep ground, and it may settle.
    pub(super) is_idle: bool,
    /// Whether pitch, yaw or roll is turning it.
    pub(super) has_air_input: bool,
    /// Whether it was solved together with the ball or another car.
    pub(crate) shares_solver: bool,
}

impl Car {
    /// Caps and rounds the state, which makes it the tick's *start state*.
    pub(crate) fn begin(&mut self) {
        round_position(&mut self.position);
        cut_velocity(&mut self.velocity, MAX_SPEED);
        cut_spin(&mut self.spin, MAX_SPIN);
    }

    /// Integrates the position and orientation, then updates what depends on the new velocity.
    #[apply(hot)]
    pub(crate) fn finish(&mut self, chassis: &Chassis<'_>, arena: &Arena<'_>) {
        Motion { velocity: self.velocity, spin: self.spin } = chassis.motion;
        self.pile_ticks = chassis.pile_ticks;
        if shortcut(chassis.has_usual_move(arena)) {
            self.move_on(&Motion::REST);
        } else {
            self.move_with_care(chassis, arena);
        }
        self.update_supersonic();
        self.jump.try_to_arm(self.support.is_grounded(), chassis.is_landing);
    }

    /// A tick's move, with a `correction` in uu and rad.
    #[apply(hot)]
    fn move_on(&mut self, correction: &Motion) {
        let turn = self.spin.wide_times(TICK).narrowed() + correction.spin.wide_times(CORRECTION_TURN_SHARE).narrowed();
        self.orientation = self.orientation.turned(turn);
        self.position = (self.position + self.velocity * TICK + correction.velocity).clamped(WORLD_LIMIT);
    }

    /// Keeps the move short, and the hitbox's centre in front of every surface.
    #[inline(never)]
    fn move_with_care(&mut self, chassis: &Chassis<'_>, arena: &Arena<'_>) {
        let mut correction = chassis.correction.unwrap_or_default();
        correction.velocity.clamp_length(chassis.model.bounding_radius);
        correction.spin.clamp_length(LARGEST_CORRECTION_TURN);
        self.velocity.clamp_length(PINCH_SPEED_LIMIT);
        self.spin.clamp_length(PINCH_SPIN_LIMIT);
        self.move_on(&correction);

        let centre = chassis.model.hitbox(self.position, self.orientation.axes()).centre;
        let allowed = arena.confine(chassis.hitbox.centre, centre);
        self.position = (self.position + (allowed - centre)).clamped(WORLD_LIMIT);
        self.velocity.clamp_length(REPORTED_SPEED_LIMIT);
    }

    /// Adds what a bump gives, in uu/s, after the move.
    pub(crate) fn take_bump(&mut self, velocity: Vec3) {
        self.velocity = (self.velocity + velocity).clamped_length(REPORTED_SPEED_LIMIT);
    }
}

impl<'a> Chassis<'a> {
    #[apply(hottest)]
    pub(crate) fn new(slot: u8, car: &Car, model: &'a CarModel, arena: &Arena<'_>) -> Self {
        let hitbox = model.hitbox(car.position, car.orientation.axes());
        Self {
            slot,
            model,
            position: car.position,
            hitbox,
            near: arena.near(hitbox.centre, model.bounding_radius),
            is_by_shell: true,
            motion: car.motion(),
            deferred: Motion::REST,
            correction: None,
            is_landing: false,
            lowest_wheel: None,
            is_idle: false,
            has_air_input: false,
            pile_ticks: 0,
            shares_solver: false,
        }
    }

    pub(super) fn axes(&self) -> &Axes {
        &self.hitbox.axes
    }

    /// In uu/s.
    pub(super) fn forward_speed(&self) -> Scalar {
        self.motion.velocity.dot(self.axes().forward)
    }

    /// The centre and the radius of a sphere that holds the hitbox and the wheel rays.
    #[apply(hottest)]
    pub(crate) fn bounding_sphere(&self) -> (Vec3, Scalar) {
        (self.hitbox.centre, self.model.bounding_radius)
    }

    /// Whether its move needs no limit, and cannot take the hitbox's centre through a surface.
    #[apply(hot)]
    fn has_usual_move(&self, arena: &Arena<'_>) -> bool {
        // With no more than these, the hitbox's centre moves under 24 uu, of which 3.3 uu come from the turn.
        let Motion { velocity, spin } = self.motion;
        let is_slow = !velocity.longer_than(REPORTED_SPEED_LIMIT) && !spin.longer_than(Gain::from_int(12));
        // Without a correction the hitbox overlaps nothing, so its centre is at least half its height from any surface.
        // That is not so in a pile-up, where the solver may have had no room for its contacts.
        let is_short = || {
            !self.shares_solver
                && !(velocity * TICK).longer_than(self.model.half.z - Scalar::from_int(7))
                && arena.finds_every_overlap(&self.hitbox)
        };
        is_slow
            && self.correction.is_none()
            && (self.near.is_beyond(self.hitbox.centre, Scalar::from_int(24)) || is_short())
    }

    /// Adds to the velocity at once, and caps that again.
    pub(super) fn apply_impulse(&mut self, change: Vec3) {
        self.motion.velocity = (self.motion.velocity + change).clamped_length(MAX_SPEED);
    }

    /// Defers a tick's worth of an acceleration, in uu/s.
    pub(super) fn accelerate(&mut self, direction: Vec3<Unit>, change: Scalar) {
        self.deferred.velocity += direction.times(change);
    }

    pub(crate) fn inertia(&self) -> Inertia {
        Inertia::along(self.axes(), Gain::ONE, self.model.inverse_moments)
    }

    pub(crate) fn body(&self) -> Body {
        Body::new(self.inertia(), self.motion, self.deferred)
    }

    /// Takes the solver's answer.
    pub(crate) fn take_solution(&mut self, body: &Body) {
        (self.motion, self.correction) =
            (body.motion, Some(body.correction).filter(|&correction| correction != Motion::REST));
    }

    /// For a second solver, once it has the answer of the first.
    pub(crate) fn solved_body(&self) -> Body {
        let mut body = Body::new(self.inertia(), self.motion - self.deferred, self.deferred);
        body.correction = self.correction.unwrap_or_default();
        body
    }

    /// Takes the answer of a solver that had other bodies too.
    pub(crate) fn take_shared_solution(&mut self, body: &Body) {
        self.take_solution(body);
        self.keep_on_wheels();
        self.shares_solver = true;
    }

    /// Takes a motion, and a further move in uu and rad that it is to make in full.
    pub(crate) fn take_move(&mut self, motion: Motion, Motion { velocity, spin }: Motion) {
        let spin = spin.map(|angle| angle / CORRECTION_TURN_SHARE);
        (self.motion, self.correction, self.pile_ticks) = (motion, Some(Motion { velocity, spin }), 0);
    }

    /// The solver knows no wheels, so an overlap with a body above would push the car through its springs into the ground.
    fn keep_on_wheels(&mut self) {
        /// In uu: twice where the bump stop begins.
        const BOTTOMED_OUT: Scalar = Scalar::from_int(5);
        if let (Some(correction), Some((compression, normal))) = (&mut self.correction, self.lowest_wheel) {
            let travel = (BOTTOMED_OUT - compression).max(Scalar::ZERO);
            correction.velocity += normal.times((-correction.velocity.dot(normal) - travel).max(Scalar::ZERO));
        }
    }

    /// What the solver would answer with no contacts.
    pub(crate) fn apply_deferred(&mut self) {
        self.motion = self.motion + self.deferred;
    }
}

impl CarModel {
    #[apply(hottest)]
    pub(crate) fn hitbox(&self, position: Vec3, axes: Axes) -> OrientedBox {
        let offset = (axes.forward.wide_times(self.offset.x) + axes.up.wide_times(self.offset.z)).narrowed();
        OrientedBox { centre: position + offset, axes, half: self.half }
    }
}
