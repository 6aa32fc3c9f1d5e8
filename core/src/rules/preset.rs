//! A kind of car: its hitbox, its wheels and its handling curves.

use serde::{Deserialize, Serialize};

use super::table::settings;
use super::{RuleError, Setting, SettingRange, SettingValue};
use crate::math::{Curve, Gain, Scalar, Vec3, interpolate, proved};

pub(super) type Name = heapless::String<16, u8>;

/// Names a [`Preset`] by its place in [`Rules::presets`](crate::Rules::presets).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PresetId(u8);

#[expect(missing_docs, reason = "the six standard presets, which all rules have in these places")]
impl PresetId {
    pub const OCTANE: Self = Self(0);
    pub const DOMINUS: Self = Self(1);
    pub const PLANK: Self = Self(2);
    pub const BREAKOUT: Self = Self(3);
    pub const HYBRID: Self = Self(4);
    pub const MERC: Self = Self(5);
}

impl PresetId {
    /// The preset in this place.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its place.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// The defaults are the octane's. Stored rules list these by position, so new ones go at the end.
settings! {
    Preset, Dimensions:
    hitbox_length set_hitbox_length "hitbox-length" = 120.507 in 80..=160, "In uu.";
    hitbox_width set_hitbox_width "hitbox-width" = 86.699 in 60..=110, "In uu.";
    hitbox_height set_hitbox_height "hitbox-height" = 38.659 in 25..=60, "In uu.";
    hitbox_centre_x set_hitbox_centre_x "hitbox-centre-x" = 13.876 in -16..=16, "How far the hitbox's centre is ahead of the centre of mass, in uu.";
    hitbox_centre_z set_hitbox_centre_z "hitbox-centre-z" = 20.755 in 0..=25, "How far the hitbox's centre and the wheel mounts are above the centre of mass, in uu.";
    front_axle_x set_front_axle_x "front-axle-x" = 51.25 in 20..=70, "How far the front wheels are ahead of the centre of mass, in uu.";
    front_wheel_y set_front_wheel_y "front-wheel-y" = 25.9 in 10..=50, "How far each front wheel is from the middle, in uu.";
    front_wheel_radius set_front_wheel_radius "front-wheel-radius" = 12.5 in 5..=25, "In uu. It is only drawn.";
    front_rest_length set_front_rest_length "front-rest-length" = 39.255 in 30..=60, "From a front mount to the ground with the spring relaxed, in uu.";
    rear_axle_x set_rear_axle_x "rear-axle-x" = -33.75 in -70..=-20, "How far the rear wheels are ahead of the centre of mass, in uu.";
    rear_wheel_y set_rear_wheel_y "rear-wheel-y" = 29.5 in 10..=50, "How far each rear wheel is from the middle, in uu.";
    rear_wheel_radius set_rear_wheel_radius "rear-wheel-radius" = 15 in 5..=25, "In uu. It is only drawn.";
    rear_rest_length set_rear_rest_length "rear-rest-length" = 40.055 in 30..=60, "From a rear mount to the ground with the spring relaxed, in uu.";
}

/// A kind of car. To make your own, take [`Preset::renamed`] of a standard one, change it, and put it in the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    pub(super) name: Name,
    pub(super) values: Dimensions,
    pub(super) curves: [Curve; 4],
}

/// One wheel of a [`Preset`], in the car's axes and in uu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wheel {
    /// Where its spring is fixed, from the centre of mass.
    pub mount: Vec3,
    /// From the mount down to the ground, with the spring relaxed.
    pub rest_length: Scalar,
    /// For drawing.
    pub radius: Scalar,
}

const fn curve(name: &'static str, greatest: i16, description: &'static str) -> Setting {
    Setting {
        name,
        description,
        range: SettingRange::Number { least: Scalar::ZERO, greatest: Scalar::from_int(greatest) },
    }
}

impl Preset {
    /// Everything that [`Preset::set_curve`] can change. Each range is that of the curve's outputs.
    pub const CURVES: &'static [Setting] = &[
        curve("throttle-curve", 4, "The engine's force by forward speed in uu/s, where 1 gives 1600 uu/s²."),
        curve("steer-curve", 1, "The front wheels' greatest angle in rad, by forward speed in uu/s."),
        curve("slide-steer-curve", 1, "The same in a full powerslide."),
        curve(
            "side-grip-curve",
            2,
            "A tyre's sideways grip by its slip, from 0 when rolling straight to 1 when sliding sideways.",
        ),
    ];

    /// In lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A copy under a name of 1 to 16 ASCII letters, digits, hyphens and underscores.
    pub fn renamed(&self, name: &str) -> Result<Self, RuleError> {
        let is_plain =
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let mut name = Name::try_from(name).ok().filter(|_| is_plain).ok_or(RuleError::PresetName)?;
        name.make_ascii_lowercase();
        Ok(Self { name, ..self.clone() })
    }

    /// One of [`Preset::CURVES`].
    pub fn curve(&self, name: &str) -> Option<&Curve> {
        self.curves.get(Setting::find(Self::CURVES, name)?.0)
    }

    /// Replaces one of [`Preset::CURVES`], or on an error changes nothing.
    pub fn set_curve(&mut self, name: &str, curve: Curve) -> Result<(), RuleError> {
        let (index, setting) = Setting::find(Self::CURVES, name).ok_or(RuleError::UnknownName)?;
        let is_allowed = |output: Gain| !output.is_negative() && setting.value(output.convert()).is_some();
        if !curve.points().iter().all(|&(_, output)| is_allowed(output)) {
            return Err(RuleError::CurveOutOfRange(setting));
        }
        self.curves[index] = curve;
        Ok(())
    }

    /// The hitbox's length, width and height, in uu.
    pub fn hitbox_size(&self) -> Vec3 {
        Vec3::new(self.hitbox_length(), self.hitbox_width(), self.hitbox_height())
    }

    /// The hitbox's centre from the centre of mass, in the car's axes and in uu.
    pub fn hitbox_centre(&self) -> Vec3 {
        Vec3::new(self.hitbox_centre_x(), Scalar::ZERO, self.hitbox_centre_z())
    }

    /// Front left, front right, rear left and rear right.
    pub fn wheels(&self) -> [Wheel; 4] {
        let wheel =
            |x, y, rest_length, radius| Wheel { mount: Vec3::new(x, y, self.hitbox_centre_z()), rest_length, radius };
        let front = |y| wheel(self.front_axle_x(), y, self.front_rest_length(), self.front_wheel_radius());
        let rear = |y| wheel(self.rear_axle_x(), y, self.rear_rest_length(), self.rear_wheel_radius());
        [
            front(-self.front_wheel_y()),
            front(self.front_wheel_y()),
            rear(-self.rear_wheel_y()),
            rear(self.rear_wheel_y()),
        ]
    }

    #[inline]
    pub(crate) fn throttle_at(&self, speed: proved::Scalar) -> proved::Gain {
        interpolate(self.curves[0].points(), speed)
    }

    #[inline]
    pub(crate) fn steer_at(&self, speed: proved::Scalar) -> proved::Gain {
        interpolate(self.curves[1].points(), speed)
    }

    #[inline]
    pub(crate) fn slide_steer_at(&self, speed: proved::Scalar) -> proved::Gain {
        interpolate(self.curves[2].points(), speed)
    }

    /// The side grip at no slip and its slope, if it runs straight from there to a slip of 1.
    pub(crate) fn side_grip_line(&self) -> Option<(proved::Gain, proved::Gain)> {
        match *self.curves[3].points() {
            [(Scalar::ZERO, first), (Scalar::ONE, last)] => Some((first.proved(), (last - first).proved())),
            _ => None,
        }
    }

    #[inline(never)]
    pub(crate) fn side_grip_at(&self, slip: proved::Scalar) -> proved::Gain {
        interpolate(self.curves[3].points(), slip)
    }
}
