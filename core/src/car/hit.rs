//! A car's hitbox against the ball: where they touch, and the extra velocity that makes shots fly.

use serde::{Deserialize, Serialize};

use super::{Car, CarModel, Chassis};
use crate::HAS_MODES;
use crate::ball::{Ball, BallModel, Puck};
use crate::contact::{Contact, Friction, Material};
use crate::geometry::{ContactPoint, OrientedBox};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, interpolate};
use crate::rules::{HitFriction, HitTiming, Rules};
use crate::shortcut::shortcut;
use crate::simulation::Impact;

const MATERIAL: Material = Material { friction: Gain::from_int(2), restitution: Unit::ZERO };
/// The extra velocity's direction has its z scaled by this, and then loses this share of its forward component.
const SQUASH: Unit = Unit::lit("0.35");
/// The extra velocity as a share of the relative speed, by that speed in uu/s.
const EXTRA_SHARE: [(Scalar, Unit); 4] = [
    (Scalar::from_int(500), Unit::lit("0.65")),
    (Scalar::from_int(1400), Unit::lit("0.6")),
    (Scalar::from_int(2300), Unit::lit("0.55")),
    (FASTEST_HIT, Unit::lit("0.3")),
];
const FASTEST_HIT: Scalar = Scalar::from_int(4600);

/// What the rules say about hits.
#[derive(Clone)]
pub(crate) struct HitRules {
    friction: Friction,
    is_exact: bool,
    strength: Scalar,
    /// In place of `SQUASH` on z, for a car that is on its wheels and not on a wall.
    grounded_lift: Unit,
}

impl HitRules {
    pub(crate) fn new(rules: &Rules, grounded_lift: Unit) -> Self {
        Self {
            friction: if rules.values.hit_friction == HitFriction::Plane { Friction::Plane } else { Friction::Tangent },
            is_exact: rules.values.hit_timing == HitTiming::Exact,
            strength: rules.values.hit_strength,
            grounded_lift,
        }
    }
}

/// What the hitbox did to the ball on the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BallTouch {
    pub(super) touched: bool,
    /// It never gives the extra velocity on two ticks in a row.
    pub(super) gave_extra: bool,
}

impl BallTouch {
    pub(crate) const NONE: Self = Self { touched: false, gave_extra: false };
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    meeting: Meeting,
    /// For the ball alone, in uu/s.
    pub(crate) extra_velocity: Vec3,
    /// Whether they were apart on the last tick.
    pub(crate) is_new: bool,
}

/// Where the hitbox and the ball touch. Lengths are in uu.
#[derive(Clone, Copy)]
struct Meeting {
    /// Towards the ball.
    normal: Vec3<Unit>,
    /// From the car's centre of mass, and from the ball's.
    lever: Vec3,
    ball_lever: Vec3,
    separation: Scalar,
}

/// The ball that a car may hit. With a puck, it has that shape.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) ball: &'a Ball,
    pub(crate) puck: Option<&'a Puck>,
    pub(crate) model: &'a BallModel,
}

/// The two bodies at one moment.
struct Poses {
    position: Vec3,
    hitbox: OrientedBox,
    ball: Vec3,
}

impl Poses {
    #[apply(hot)]
    fn meeting(&self, car: &CarModel, Target { puck, model, .. }: Target<'_>) -> Option<Meeting> {
        if let Some(puck) = puck.filter(|_| HAS_MODES) {
            return self.meeting_with_puck(car, puck, model);
        }
        let ContactPoint { point, normal, separation } = self.hitbox.shrunk(car.edge_radius).nearest(self.ball);
        let distance = separation - car.edge_radius;
        (distance < model.contact_radius).then(|| Meeting {
            normal,
            lever: point + normal.times(car.edge_radius) - self.position,
            ball_lever: normal.times(-model.radius),
            separation: distance - model.radius,
        })
    }

    #[inline(never)]
    fn meeting_with_puck(&self, car: &CarModel, puck: &Puck, model: &BallModel) -> Option<Meeting> {
        let hitbox = OrientedBox { centre: self.hitbox.centre - self.ball, ..self.hitbox };
        if shortcut(hitbox.nearest(Vec3::ZERO).separation > model.contact_radius + car.contact_threshold) {
            return None;
        }
        let prism = puck.prism(model, &[hitbox.centre, hitbox.axes.forward.times(Scalar::ONE)]);
        let ContactPoint { point, normal, separation } =
            prism.touch_box(&hitbox, car.edge_radius, car.contact_threshold)?;
        let lever = self.ball + point - normal.times(separation) - self.position;
        Some(Meeting { normal, lever, ball_lever: point, separation })
    }
}

impl Car {
    /// Tests the start states for a touch, and remembers the answer.
    pub(crate) fn collide_ball(&mut self, chassis: &Chassis<'_>, target: Target<'_>, rules: &HitRules) -> Option<Hit> {
        let (before, ball) = (core::mem::replace(&mut self.ball_touch, BallTouch::NONE), target.ball);
        let mut poses = Poses { position: chassis.position, hitbox: chassis.hitbox, ball: ball.position };
        let mut meeting = poses.meeting(chassis.model, target)?;
        if rules.is_exact && !before.touched {
            poses = self.moment_of_touch(chassis.model, target);
            let first = poses.meeting(chassis.model, target).unwrap_or(meeting);
            meeting = Meeting { separation: meeting.separation, ..first };
        }
        self.ball_touch = BallTouch { touched: true, gave_extra: !before.gave_extra };
        let is_on_ground = self.is_grounded() && poses.hitbox.axes.up.z > const { Unit::lit("0.1") };
        let lift = if is_on_ground { rules.grounded_lift } else { SQUASH };
        let extra_velocity = if before.gave_extra {
            Vec3::ZERO
        } else {
            extra_velocity(&poses, ball.velocity - self.velocity, lift, rules)
        };
        Some(Hit { meeting, extra_velocity, is_new: !before.touched })
    }

    /// The same for a ball that is not the world's, of which the caller keeps the `memory`.
    pub(crate) fn collide_other_ball(
        mut self,
        memory: &mut BallTouch,
        chassis: &Chassis<'_>,
        target: Target<'_>,
        rules: &HitRules,
    ) -> Option<Hit> {
        self.ball_touch = *memory;
        let hit = self.collide_ball(chassis, target, rules);
        *memory = self.ball_touch;
        hit
    }

    /// Winds both bodies back to when the ball first touched, by halving the time. A puck keeps its orientation.
    fn moment_of_touch(&self, model: &CarModel, target @ Target { ball, .. }: Target<'_>) -> Poses {
        /// A little more than a tick, since the last one may have moved them further than these velocities say.
        const EARLIEST: Unit = Unit::per_tick("1.25");
        const HALVINGS: u8 = 10;
        let seconds_ago = |seconds: Unit| {
            let position = self.position - self.velocity * seconds;
            let axes = self.orientation.turned(self.spin.wide_times(-seconds).narrowed()).axes();
            Poses { position, hitbox: model.hitbox(position, axes), ball: ball.position - ball.velocity * seconds }
        };
        let (mut touching, mut step) = (Unit::ZERO, EARLIEST);
        for _ in 0..HALVINGS {
            step = step.half();
            if seconds_ago(touching + step).meeting(model, target).is_some() {
                touching += step;
            }
        }
        seconds_ago(touching)
    }

    /// Whether its hit on this tick gave the extra velocity.
    pub(crate) const fn gave_extra_velocity(&self) -> bool {
        self.ball_touch.gave_extra
    }

    pub(crate) fn forget_ball(&mut self) {
        self.ball_touch = BallTouch::NONE;
    }
}

fn extra_velocity(poses: &Poses, relative_velocity: Vec3, lift: Unit, rules: &HitRules) -> Vec3 {
    let (apart, forward) = (poses.ball - poses.position, poses.hitbox.axes.forward);
    let flattened = Vec3 { z: apart.z * lift, ..apart };
    let direction = (flattened - forward.times(flattened.dot(forward) * SQUASH)).direction().unwrap_or_default();
    let speed = relative_velocity.length().min(FASTEST_HIT);
    direction.times(speed * interpolate(&EXTRA_SHARE, speed) * rules.strength)
}

impl Hit {
    pub(crate) fn impact(&self, car: &Car, ball: &Ball) -> Impact {
        let (point, normal) = (car.position + self.meeting.lever, self.meeting.normal);
        Impact::proved(point, normal, (car.velocity_at(point) - ball.velocity).dot(normal))
    }

    /// For a solver in which the ball and the car have these indices.
    pub(crate) fn contact(&self, ball: u8, car: u8, rules: &HitRules) -> Contact {
        let Meeting { normal, lever, ball_lever, separation } = self.meeting;
        let (first, second) = ((ball, ball_lever), Some((car, lever)));
        Contact { first, second, normal, separation, material: MATERIAL, friction: rules.friction }
    }
}
