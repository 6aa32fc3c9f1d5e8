//! The ball: flight, bounces and sleep.

mod bounce;
mod model;
mod prism;
mod puck;

pub(crate) use bounce::ArenaContact;
pub(crate) use model::{BallModel, half_height};
pub(crate) use puck::{Corner as PuckCorner, Puck, PuckContacts};
use serde::{Deserialize, Serialize};

use crate::arena::{Arena, PersistentManifold, WORLD_LIMIT};
use crate::contact::{Body, CORRECTION_TURN_SHARE, Inertia, Motion, cut_spin, cut_velocity, round_position};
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
/// Off the floor a slow ball may be about to roll off, so it counts as slow only below this, in uu/s.
const STILL_SPEED: Scalar = Scalar::ONE;
/// The floor is what has a normal within this cosine of straight up, 0.8°, and lies no higher than this, in uu.
const LEVEL: Unit = Unit::lit("0.9999");
const HIGHEST_FLOOR: Scalar = Scalar::from_int(4);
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
    /// Heatseeker's own state decides this. It is repeated here so that a predicted ball can tell it too.
    #[serde(skip)]
    pub(crate) seeking: Option<Team>,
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
    /// What a tick first limits the spin to, in rad/s. The speed's limit is a rule.
    pub const MAX_SPIN: math::Gain = MAX_SPIN.public();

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
    /// What moves it out of its overlaps, in uu and in rad.
    correction: Vec3,
    correction_turn: Vec3<Gain>,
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
            seeking: None,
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
        self.seeking
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.slow_ticks >= SLEEP_TICKS
    }

    /// Caps and rounds the state, and finds its contact with the arena. On the tick that wakes a sleeping ball, it has
    /// neither that contact nor gravity.
    pub(crate) fn begin(&mut self, body: &mut BallBody, arena: &Arena<'_>, model: &BallModel) {
        if self.wake_body(body, model) {
            let near = arena.near(self.position, model.contact_radius);
            body.arena_contact = ArenaContact::find(arena, near, self.position, &mut self.manifold, model);
        }
    }

    /// Caps and rounds the state, and gives the body its motion and gravity. Returns false if it is asleep.
    #[apply(hot)]
    pub(crate) fn wake_body(&mut self, body: &mut BallBody, model: &BallModel) -> bool {
        if self.is_asleep() {
            return false;
        }
        round_position(&mut self.position);
        cut_velocity(&mut self.velocity, model.max_speed);
        cut_spin(&mut self.spin, MAX_SPIN);
        body.motion = Motion { velocity: self.velocity, spin: self.spin };
        body.deferred_velocity.z = -model.gravity_per_tick;
        true
    }

    /// Adds to the velocity, in uu/s.
    pub(crate) fn kick(&mut self, change: Vec3) {
        self.velocity = (self.velocity + change).clamped(Motion::SPEED_LIMIT);
    }

    pub(crate) fn apply_drag(&self, body: &mut BallBody, model: &BallModel) {
        if !self.is_asleep() {
            body.motion.velocity = body.motion.velocity * model.drag;
        }
    }

    /// Integrates the position, and counts towards sleep. `confine` keeps a move from passing through the arena.
    #[apply(hot)]
    pub(crate) fn finish(&mut self, body: &BallBody, model: &BallModel, confine: impl FnOnce(Vec3, Vec3) -> Vec3) {
        if self.is_asleep() && !body.is_touched {
            return;
        }
        Motion { velocity: self.velocity, spin: self.spin } = body.motion;
        let travel = self.velocity * TICK + body.correction;
        let (to, is_short) = ((self.position + travel).clamped(WORLD_LIMIT), !travel.longer_than(model.short_move));
        // Without a correction it overlaps nothing, so a short move cannot take its centre through a surface.
        let stays_inside = is_short && body.correction == Vec3::ZERO && !body.is_touched;
        self.position = if shortcut(stays_inside) { to } else { confine(self.position, to) };

        if !self.manifold.is_empty() {
            self.turn_manifold();
        }

        let is_slow = !body.is_touched
            && !self.velocity.longer_than(SLEEP_SPEED)
            && !self.spin.longer_than(SLEEP_SPIN)
            && self.seeking.is_none();
        self.slow_ticks = if is_slow { (self.slow_ticks + 1).min(self.most_slow_ticks(body, model)) } else { 0 };
        if self.is_asleep() {
            (self.velocity, self.spin) = (Vec3::ZERO, Vec3::ZERO);
        }
    }

    /// It sleeps only where it would stay: on the floor, or where it has lain still for all that time.
    #[inline(never)]
    fn most_slow_ticks(&self, body: &BallBody, model: &BallModel) -> u8 {
        // In low gravity a ball is slow for long at the top of its arc, and must not hang there.
        let Some(ArenaContact { normal, .. }) = body.arena_contact else { return SLEEP_TICKS - 1 };
        let is_on_floor = normal.z > LEVEL
            && self.position.z < model.contact_radius + HIGHEST_FLOOR
            && !model.gravity_per_tick.is_negative();
        if is_on_floor || !self.velocity.longer_than(STILL_SPEED) { SLEEP_TICKS } else { 0 }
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
        correction_turn: Vec3::ZERO,
        is_touched: false,
    };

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
        self.correction_turn = body.correction.spin * CORRECTION_TURN_SHARE;
    }

    /// Takes the answer of another solver, in which something touched it. The correction is in uu and rad.
    pub(crate) fn take_move(&mut self, motion: Motion, correction: Motion, model: &BallModel) {
        (self.motion, self.is_touched) = (motion, true);
        (self.correction, self.correction_turn) = (correction.velocity.clamped_length(model.radius), correction.spin);
    }

    pub(crate) fn body(&self, inertia: Inertia) -> Body {
        Body::new(inertia, self.motion, Motion { velocity: self.deferred_velocity, spin: Vec3::ZERO })
    }
}
