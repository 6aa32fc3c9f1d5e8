//! The ball's constants, worked out once from the rules.

use super::{Puck, prism, puck};
use crate::HAS_MODES;
use crate::contact::{Inertia, Material};
use crate::math::proved::{Gain, Scalar, TICK, Unit};
use crate::rules::{Mode, Rules, Values};

const CAR_MASS: Scalar = Scalar::from_int(180);
/// Bullet's contact breaking threshold is 2 % of the size. The 4 uu make the standard ball rest at Rocket League's 93.15.
const THRESHOLD_SHARE: Unit = Unit::lit("0.02");
const THRESHOLD_PADDING: Scalar = Scalar::from_int(4);

#[derive(Clone)]
pub(crate) struct BallModel {
    /// In uu.
    pub(crate) radius: Scalar,
    /// The radius and the contact threshold: what is nearer than this to the centre touches the ball. A puck
    /// touches nothing that is further.
    pub(crate) contact_radius: Scalar,
    /// With no overlap, no shorter move takes its centre through a surface. A puck's contacts cannot promise
    /// that, and a ball under the tiles is confined without any.
    pub(super) short_move: Scalar,
    /// The size that a puck of this radius has, against the standard one.
    pub(super) puck_scale: Gain,
    /// Of a sphere.
    pub(crate) inertia: Inertia,
    /// Against the arena.
    pub(crate) material: Material,
    /// In uu/s.
    pub(crate) max_speed: Scalar,
    /// The share of the velocity that is left after a tick.
    pub(super) drag: Unit,
    /// What gravity adds to the downward speed in a tick, in uu/s.
    pub(crate) gravity_per_tick: Scalar,
    /// 2.5/R: the spin in rad/s from 1 uu/s of friction at the surface of a solid sphere.
    pub(crate) spin_per_friction: Unit,
}

impl BallModel {
    pub(crate) fn new(rules: &Rules) -> Self {
        let rules = &rules.values;
        let radius = rules.ball_radius;
        let (inertia, spin_per_friction) = solid_sphere(radius, CAR_MASS.over(rules.ball_mass));
        let puck_scale = radius.over(prism::RADIUS);
        let contact_radius = match rules.mode {
            Mode::Snowday => (prism::BOUNDING_RADIUS + puck::MARGIN) * puck_scale,
            _ => radius + (radius + THRESHOLD_PADDING) * THRESHOLD_SHARE,
        };
        let short_move =
            if matches!(rules.mode, Mode::Snowday | Mode::Dropshot) { Scalar::ZERO } else { radius.half() };
        Self {
            radius,
            contact_radius,
            short_move,
            puck_scale,
            inertia,
            material: Material { friction: rules.ball_friction.convert(), restitution: rules.ball_bounce.convert() },
            max_speed: rules.ball_max_speed,
            drag: left_after_a_tick(rules.ball_drag.convert()),
            gravity_per_tick: rules.gravity.wide(TICK).round(),
            spin_per_friction,
        }
    }

    /// With another contact radius in uu, and another mass in cars, if the rules could give a ball those.
    pub(crate) fn resized(&self, contact_radius: Scalar, mass: Scalar) -> Option<Self> {
        let radius = (contact_radius - THRESHOLD_PADDING * THRESHOLD_SHARE) / (Unit::ONE + THRESHOLD_SHARE);
        let is_in_range = (const { Scalar::lit("59.99") }..=const { Scalar::lit("240.01") }).contains(&radius)
            && (const { Scalar::lit("0.0833") }..=Scalar::ONE).contains(&mass);
        let (inertia, spin_per_friction) = is_in_range.then(|| solid_sphere(radius, mass.reciprocal()))?;
        Some(Self { radius, contact_radius, inertia, spin_per_friction, ..*self })
    }

    #[apply(hot)]
    pub(crate) fn inertia_of(&self, puck: Option<&Puck>) -> Inertia {
        puck.filter(|_| HAS_MODES).map_or(self.inertia, |puck| puck.inertia(self.inertia.inverse_mass, self))
    }

    /// The rate at which it loses speed, in 1/s.
    pub(crate) fn drag_rate(&self) -> Gain {
        (Unit::ONE - self.drag).over(self.drag * TICK)
    }
}

/// How far the centre of a ball or a level puck is above its underside, in uu.
pub(crate) fn half_height(rules: &Values) -> Scalar {
    let scale: Gain = rules.ball_radius.over(prism::RADIUS);
    if rules.mode == Mode::Snowday { (prism::HALF_HEIGHT + prism::ROUNDING) * scale } else { rules.ball_radius }
}

/// Its inertia, and its spin for each unit of friction.
fn solid_sphere(radius: Scalar, inverse_mass: Gain) -> (Inertia, Unit) {
    let spin_per_friction: Unit = const { Scalar::lit("2.5") }.over(radius);
    (Inertia::of_sphere(inverse_mass, spin_per_friction * inverse_mass / radius), spin_per_friction)
}

/// (1 − `lost_in_a_second`)^h, from the series of the logarithm and of the exponential. At most half is lost.
fn left_after_a_tick(lost_in_a_second: Unit) -> Unit {
    let minus_log = (1..=30).rev().fold(Unit::ZERO, |rest, power| (Unit::fraction(1, power) + rest) * lost_in_a_second);
    let rate = minus_log * TICK;
    Unit::ONE - rate + (rate * rate).half()
}
