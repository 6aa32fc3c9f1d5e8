//! What one car does to another beyond the ordinary contact: a bump, or at supersonic speed a demolition.

use serde::{Deserialize, Serialize};

use super::{Car, Chassis};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, interpolate};
use crate::rules::BumpCones;

/// Supersonic starts at the first of these speeds, in uu/s. It survives for a while down to the second.
const SUPERSONIC_SPEED: Scalar = Scalar::from_int(2200);
const LEAST_SUPERSONIC_SPEED: Scalar = Scalar::from_int(2100);
pub(super) const GRACE_TICKS: u8 = 121;
pub(super) const COOLDOWN_TICKS: u8 = 30;

/// The tangent of both cones' half angle up and down, 36.87°.
const ELEVATION: Gain = Gain::lit("0.75");
/// The tangent of the half angle to the sides, whose cosine is 0.7: 45.57°.
const DEMOLITION_BEARING: Gain = Gain::lit("1.020204");
/// The same for a bump: 70°.
const BUMP_BEARING: Gain = Gain::lit("2.747477");

/// What the victim gains, by the attacker's speed; all in uu/s.
const fn gains(at_rest: &str, at_1400: &str, at_2200: &str) -> [(Scalar, Scalar); 3] {
    [
        (Scalar::ZERO, Scalar::lit(at_rest)),
        (Scalar::from_int(1400), Scalar::lit(at_1400)),
        (SUPERSONIC_SPEED, Scalar::lit(at_2200)),
    ]
}
const GROUND_BUMP: [(Scalar, Scalar); 3] = gains("0.833", "1111.11", "1527.78");
const GROUND_LIFT: [(Scalar, Scalar); 3] = gains("0.278", "277.78", "416.67");
const AIR_BUMP: [(Scalar, Scalar); 3] = gains("0.833", "1388.89", "1944.44");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Supersonic {
    /// For how long it can last without full speed; zero when it is off.
    pub(super) ticks_left: u8,
}

impl Supersonic {
    pub(super) const OFF: Self = Self { ticks_left: 0 };

    pub(super) const fn is_on(self) -> bool {
        self.ticks_left > 0
    }

    pub(super) fn update(&mut self, velocity: Vec3) {
        let squared = velocity.wide_dot(velocity);
        self.ticks_left = match () {
            () if squared >= SUPERSONIC_SPEED.squared() => GRACE_TICKS,
            () if squared >= LEAST_SUPERSONIC_SPEED.squared() => self.ticks_left.saturating_sub(1),
            () => 0,
        };
    }
}

/// A car cannot bump its latest victim again at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cooldown {
    pub(super) ticks_left: u8,
    pub(super) victim: u8,
}

impl Cooldown {
    pub(super) const NONE: Self = Self { ticks_left: 0, victim: 0 };
}

/// One car driving into another that it touches, going by their start states.
pub(crate) struct Attack {
    /// From the attacker's hitbox centre to the victim's, in the attacker's axes.
    aim: Vec3,
    direction: Vec3<Unit>,
    speed: Scalar,
    forward_speed: Scalar,
}

impl Attack {
    /// There is none unless the attacker moves towards the victim, and faster than that gets away.
    pub(crate) fn new(
        (attacker, own): (&Car, &Chassis<'_>),
        (victim, other): (&Car, &Chassis<'_>),
        cones: BumpCones,
    ) -> Option<Self> {
        let (direction, speed) = attacker.velocity.direction_and_length()?;
        let closing = attacker.velocity.dot((victim.position - attacker.position).direction()?);
        (!closing.is_negative() && closing > victim.velocity.dot(direction)).then(|| Self {
            aim: own.axes().to_local(cone_centre(other, direction, cones) - cone_centre(own, direction, cones)),
            direction,
            speed,
            forward_speed: attacker.velocity.dot(own.axes().forward),
        })
    }

    /// Whether it destroys the victim, if the attacker is supersonic and the rules allow that.
    pub(crate) fn demolishes(&self) -> bool {
        let ahead = self.aim.x.negated_if(self.forward_speed.is_negative());
        self.forward_speed.abs() >= LEAST_SUPERSONIC_SPEED && self.is_in_cone(ahead, DEMOLITION_BEARING)
    }

    /// The velocity that the victim gains, if the attacker struck with its nose.
    pub(crate) fn bump_velocity(&self, victim: &Car, other: &Chassis<'_>) -> Option<Vec3> {
        let gain = |curve: &[(Scalar, Scalar)]| interpolate(curve, self.speed);
        self.is_in_cone(self.aim.x, BUMP_BEARING).then(|| {
            if victim.is_grounded() {
                self.direction.times(gain(&GROUND_BUMP)) + other.axes().up.times(gain(&GROUND_LIFT))
            } else {
                self.direction.times(gain(&AIR_BUMP))
            }
        })
    }

    fn is_in_cone(&self, ahead: Scalar, bearing: Gain) -> bool {
        self.aim.z.abs() <= ahead * ELEVATION && self.aim.y.abs() <= ahead * bearing
    }
}

/// Where the cones take a hitbox's centre to be, for an attacker that moves along `direction`.
///
/// The game turns the hitbox's offset by the inverse of the car's rotation. For a car that is not level, the result
/// depends on which end of the field is which, so to be fair each attack is judged as if it went towards +y.
fn cone_centre(chassis: &Chassis<'_>, direction: Vec3<Unit>, cones: BumpCones) -> Vec3 {
    let is_turned = match cones {
        BumpCones::Game => (direction.y, direction.x) < (Unit::ZERO, Unit::ZERO),
        BumpCones::GameUnfair => false,
        BumpCones::Geometric => return chassis.hitbox.centre,
    };
    let turned = |v: Vec3| Vec3::new(v.x.negated_if(is_turned), v.y.negated_if(is_turned), v.z);
    chassis.position + turned(chassis.axes().to_local(turned(chassis.model.offset)))
}

impl Car {
    pub(crate) fn update_supersonic(&mut self) {
        self.supersonic.update(self.velocity);
    }

    /// At the start of a tick.
    pub(crate) fn cool_down(&mut self) {
        match self.bump_cooldown.ticks_left {
            0 | 1 => self.bump_cooldown = Cooldown::NONE,
            _ => self.bump_cooldown.ticks_left -= 1,
        }
    }

    /// Whether no cooldown is running against the car in this slot.
    pub(crate) fn may_bump(&self, victim: u8) -> bool {
        self.bump_cooldown.ticks_left == 0 || self.bump_cooldown.victim != victim
    }

    pub(crate) fn start_bump_cooldown(&mut self, victim: u8) {
        self.bump_cooldown = Cooldown { ticks_left: COOLDOWN_TICKS + 1, victim };
    }

    /// Forgets a bump of the car in this slot.
    pub(crate) fn forget_car(&mut self, slot: u8) {
        if self.bump_cooldown.victim == slot {
            self.bump_cooldown = Cooldown::NONE;
        }
    }
}
