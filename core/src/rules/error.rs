//! Why rules were refused.

use core::fmt;

use super::Setting;
use crate::math::Vec3;

/// Why a rule, a preset or a set of rules was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// No setting or curve has that name.
    UnknownName,
    /// The value is not one that this setting accepts.
    OutOfRange(&'static Setting),
    /// An output of this curve is outside its range.
    CurveOutOfRange(&'static Setting),
    /// A list is too short or too long.
    #[non_exhaustive]
    Count {
        /// What it lists.
        of: &'static str,
        /// The fewest allowed.
        least: usize,
        /// The most allowed.
        most: usize,
    },
    /// A preset's name is not 1 to 16 ASCII letters, digits, hyphens and underscores.
    PresetName,
    /// A pad or a spot is more than 8000 uu out along an axis.
    TooFarOut(Vec3),
    /// A car or the ball would start here, which is not inside the arena.
    OutsideArena(Vec3),
    /// The bytes are not encoded rules.
    Malformed,
    /// The bytes have this format version, from a later release.
    Version(u16),
}

impl RuleError {
    pub(super) const fn count(of: &'static str, least: usize, most: usize) -> Self {
        Self::Count { of, least, most }
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownName => formatter.write_str("there is no setting of that name"),
            Self::OutOfRange(setting) => write!(formatter, "{} must be {}", setting.name, setting.range),
            Self::CurveOutOfRange(curve) => write!(formatter, "each output of {} must be {}", curve.name, curve.range),
            Self::Count { of, least, most } => write!(formatter, "there must be {least} to {most} {of}"),
            Self::PresetName => formatter.write_str("a preset's name is 1 to 16 ASCII letters, digits, - and _"),
            Self::TooFarOut(Vec3 { x, y, z }) => {
                write!(formatter, "({x}, {y}, {z}) is outside the range -8000 to 8000")
            }
            Self::OutsideArena(Vec3 { x, y, z }) => write!(
                formatter,
                "a car or the ball would start at ({x}, {y}, {z}), outside the arena: give it kickoff and respawn spots that fit, over a floor at z = 0"
            ),
            Self::Malformed => formatter.write_str("these are not encoded rules"),
            Self::Version(version) => {
                write!(formatter, "the rules have format version {version}, from a later release")
            }
        }
    }
}

impl core::error::Error for RuleError {}
