//! Why rules were refused.

use super::Setting;
use crate::math::Vec3;

/// Why a rule, a preset or a set of rules was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No setting or curve has that name.
    #[error("there is no setting of that name")]
    UnknownName,
    /// The value is not one that this setting accepts.
    #[error("{} must be {}", .0.name, .0.range)]
    OutOfRange(&'static Setting),
    /// An output of this curve is outside its range.
    #[error("each output of {} must be {}", .0.name, .0.range)]
    CurveOutOfRange(&'static Setting),
    /// A list is too short or too long.
    #[non_exhaustive]
    #[error("there must be {least} to {most} {of}")]
    Count {
        /// What it lists.
        of: &'static str,
        /// The fewest allowed.
        least: usize,
        /// The most allowed.
        most: usize,
    },
    /// A preset's name is not 1 to 16 ASCII letters, digits, hyphens and underscores.
    #[error("a preset's name is 1 to 16 ASCII letters, digits, - and _")]
    PresetName,
    /// A pad or a spot is more than 8000 uu out along an axis.
    #[error("{0} is outside the range -8000 to 8000")]
    TooFarOut(Vec3),
    /// A car or the ball would start here, which is not inside the arena.
    #[error(
        "a car or the ball would start at {0}, outside the arena: give it kickoff and respawn spots that fit, \
         over a floor at z = 0"
    )]
    OutsideArena(Vec3),
    /// The mode is not soccer, and the core was built without its feature `modes`.
    #[error("this build has only the mode soccar: it was made without the others")]
    ModeNotBuilt,
    /// The bytes are not encoded rules.
    #[error("these are not encoded rules")]
    Malformed,
    /// The bytes have this format version, from a later release.
    #[error("the rules have format version {0}, from a later release")]
    Version(u16),
}

impl RuleError {
    pub(super) const fn count(of: &'static str, least: usize, most: usize) -> Self {
        Self::Count { of, least, most }
    }
}
