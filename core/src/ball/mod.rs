//! The ball: flight, bounces and sleep.

mod bounce;
mod model;
pub(crate) mod seeking;

pub(crate) use bounce::ArenaContact;
pub(crate) use model::BallModel;
use seeking::Seeking;
use serde::{Deserialize, Serialize};

use crate::arena::{Arena, PersistentManifold, WORLD_LIMIT};
use crate::contact::{Body, Motion, cut_spin, cut_velocity, round_position};
use crate::math;
use crate::math::proved::{Gain, Quat, Scalar, TICK, Unit, Vec3};
use crate::roster::Team;
use crate::shortcut::shortcut;

pub(crate) const MAX_SPIN: Gain = Gain::from_int(6);
/// The ball falls asleep after this many ticks below both of these, in uu/s and rad/s, once it is supported.
/// The figures are Rocket League's, as RocketSim has them.
pub(crate) const SLEEP_TICKS: u8 = 241;
const SLEEP_SPEED: Scalar = Scalar::from_int(40);
const SLEEP_SPIN: Gain = Gain::ONE;
/// A surface supports the ball if its normal is within this cosine of straight against gravity: 8°.
const LEVEL: Unit = Unit::lit("0.99");
/// It keeps a tick's turn within what `Quat::turned` takes, in rad/s.
const FASTEST_TURN: Gain = Gain::from_int(120);

/// The ball of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ball {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3<Gain>,
    pub(crate) slow_ticks: u8,
    pub(crate) manifold: PersistentManifold,
    /// Until a mode's toss after a kickoff, or zero.
    pub(crate) toss_ticks: u8,
    pub(crate) seeking: Seeking,
}

/// Where a ball is and how it moves, to place one with [`Game::set_ball`](crate::Game::set_ball).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BallState {
    /// Of its centre, in uu.
    pub position: math::Vec3,
    /// In uu/s.
    pub velocity: math::Vec3,
    /// About the world's axes, in rad/s.
    pub spin: math::Vec3<math::Gain>,
}

impl BallState {
    /// At rest. Such a ball stays where it is, even in the air, until something touches it.
    pub const fn at(position: math::Vec3) -> Self {
        Self { position, velocity: math::Vec3::ZERO, spin: math::Vec3::ZERO }
    }
}

/// The ball during a tick. The [`Ball`] itself keeps the start state until the tick ends.
pub(crate) struct BallBody {
    pub(crate) motion: Motion,
    /// Gravity's share, which is deferred.
    deferred_velocity: Vec3,
    pub(crate) arena_contact: Option<ArenaContact>,
    correction: Vec3,
    /// Whether a car has touched it on this tick, with body or wheels.
    pub(crate) is_touched: bool,
}

impl Ball {
    pub(crate) fn new(BallState { position, velocity, spin }: BallState) -> Self {
        let (position, velocity, spin) = (position.proved(), velocity.proved(), spin.proved());
        let is_at_rest = velocity == Vec3::ZERO && spin == Vec3::ZERO;
        Self {
            position,
            velocity,
            spin,
            slow_ticks: if is_at_rest { SLEEP_TICKS } else { 0 },
            manifold: PersistentManifold::EMPTY,
            toss_ticks: 0,
            seeking: Seeking::IDLE,
        }
    }

    /// Of its centre, in uu.
    pub const fn position(&self) -> math::Vec3 {
        self.position.public()
    }

    /// In uu/s. It can be above the top speed, which applies at the start of the next tick.
    pub const fn velocity(&self) -> math::Vec3 {
        self.velocity.public()
    }

    /// About the world's axes, in rad/s.
    pub const fn spin(&self) -> math::Vec3<math::Gain> {
        self.spin.public()
    }

    /// The three together.
    pub const fn state(&self) -> BallState {
        BallState { position: self.position(), velocity: self.velocity(), spin: self.spin() }
    }

    /// In Heatseeker, the team whose goal it flies at. It is `None` until the first touch, and in other modes.
    pub const fn seeking(&self) -> Option<Team> {
        self.seeking.goal()
    }

    fn is_asleep(&self) -> bool {
        self.slow_ticks >= SLEEP_TICKS
    }

    /// The rest of a tick in which no car touches it, after [`Ball::begin`].
    #[apply(hot)]
    pub(crate) fn fly_on(&mut self, body: &mut BallBody, arena: &Arena<'_>, model: &BallModel) {
        self.apply_drag(body, model);
        body.solve_alone(model);
        self.finish(body, arena, model);
    }

    /// Caps and rounds the state, and finds its contact with the arena. On the tick that wakes a sleeping ball, it has
    /// neither that contact nor gravity.
    pub(crate) fn begin(&mut self, body: &mut BallBody, arena: &Arena<'_>, model: &BallModel) {
        if !self.is_asleep() {
            round_position(&mut self.position);
            cut_velocity(&mut self.velocity, model.max_speed);
            cut_spin(&mut self.spin, MAX_SPIN);
            body.motion = Motion { velocity: self.velocity, spin: self.spin };
            body.deferred_velocity.z = -model.gravity_per_tick;
            let near = arena.near(self.position, model.contact_radius);
            body.arena_contact = ArenaContact::find(arena, near, self.position, &mut self.manifold, model);
        }
    }

    pub(crate) fn apply_drag(&self, body: &mut BallBody, model: &BallModel) {
        if !self.is_asleep() {
            body.motion.velocity = body.motion.velocity * model.drag;
        }
    }

    /// Integrates the position, and counts towards sleep.
    #[apply(hot)]
    pub(crate) fn finish(&mut self, body: &BallBody, arena: &Arena<'_>, model: &BallModel) {
        if self.is_asleep() && !body.is_touched {
            return;
        }
        Motion { velocity: self.velocity, spin: self.spin } = body.motion;
        let travel = self.velocity * TICK + body.correction;
        let (to, is_short) = ((self.position + travel).clamped(WORLD_LIMIT), !travel.longer_than(model.radius.half()));
        // Without a correction it overlaps nothing, so a short move cannot take its centre through a surface.
        let stays_inside = is_short && body.correction == Vec3::ZERO && !body.is_touched;
        self.position = if shortcut(stays_inside) { to } else { arena.confine_ball(self.position, to) };

        if !self.manifold.is_empty() {
            self.turn_manifold();
        }

        let is_slow = !body.is_touched
            && self.seeking.goal().is_none()
            && !self.velocity.longer_than(SLEEP_SPEED)
            && !self.spin.longer_than(SLEEP_SPIN);
        // In low gravity a ball is slow for long at the top of its arc, and must not hang there.
        let latest = || if body.is_supported() { SLEEP_TICKS } else { SLEEP_TICKS - 1 };
        self.slow_ticks = if is_slow { (self.slow_ticks + 1).min(latest()) } else { 0 };
        if self.is_asleep() {
            (self.velocity, self.spin) = (Vec3::ZERO, Vec3::ZERO);
        }
    }

    #[inline(never)]
    fn turn_manifold(&mut self) {
        let turn = self.spin.clamped_length(FASTEST_TURN).wide_times(TICK).narrowed();
        self.manifold.turn(&Quat::IDENTITY.turned(turn).axes());
    }
}

impl BallBody {
    /// What [`Ball::begin`] starts from.
    pub(crate) const ASLEEP: Self = Self {
        motion: Motion::REST,
        deferred_velocity: Vec3::ZERO,
        arena_contact: None,
        correction: Vec3::ZERO,
        is_touched: false,
    };

    fn is_supported(&self) -> bool {
        self.arena_contact
            .is_some_and(|contact| contact.normal.z.negated_if(self.deferred_velocity.z.is_positive()) > LEVEL)
    }

    #[apply(hot)]
    pub(crate) fn solve_alone(&mut self, model: &BallModel) {
        match &self.arena_contact {
            Some(arena_contact) => {
                (self.motion, self.correction) =
                    (arena_contact.bounce(self.motion, self.deferred_velocity, model), arena_contact.correction)
            }
            None => self.motion.velocity += self.deferred_velocity,
        }
    }

    /// Takes the solver's answer.
    pub(crate) fn take_solution(&mut self, body: &Body, model: &BallModel) {
        (self.motion, self.correction) = (body.motion, body.correction.velocity.clamped_length(model.radius));
    }

    /// Takes the answer of another solver, in which something touched it. The correction is in uu.
    pub(crate) fn take_move(&mut self, motion: Motion, correction: Vec3, model: &BallModel) {
        (self.motion, self.correction, self.is_touched) = (motion, correction.clamped_length(model.radius), true);
    }

    pub(crate) fn body(&self, model: &BallModel) -> Body {
        Body::new(model.inertia, self.motion, Motion { velocity: self.deferred_velocity, spin: Vec3::ZERO })
    }
}
