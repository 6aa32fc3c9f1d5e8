//! Why a value may not enter a world.

use crate::arena::DEEPEST_PLACEMENT;
use crate::contact::Motion;
use crate::math::{Gain, Quat, Scalar, Vec3};

/// Why a state was refused. The world is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is what was given, or its limit")]
pub enum StateError {
    /// The world has no car in this slot.
    #[non_exhaustive]
    #[error("there is no car in slot {slot}")]
    NoSuchCar { slot: usize },
    /// It is more than 30 uu outside the arena, or puts the middle of the ball or the hitbox behind a mesh.
    #[non_exhaustive]
    #[error("the position {position} is more than {DEEPEST_PLACEMENT} uu outside the arena, or behind a mesh")]
    Position { position: Vec3 },
    /// Its length is not 1, which only a deserialised one can be.
    #[non_exhaustive]
    #[error("the orientation is not a unit quaternion")]
    Orientation { orientation: Quat },
    /// A component is beyond ±16,000 uu/s.
    #[non_exhaustive]
    #[error("the velocity {velocity} is outside the range -{limit} to {limit}", limit = Motion::SPEED_LIMIT)]
    Velocity { velocity: Vec3 },
    /// A component is beyond ±100 rad/s.
    #[non_exhaustive]
    #[error("the spin {spin} is outside the range -{limit} to {limit}", limit = Motion::SPIN_LIMIT)]
    Spin { spin: Vec3<Gain> },
    /// It is not from 0 to 100.
    #[non_exhaustive]
    #[error("the boost {boost} is outside the range 0 to 100")]
    Boost { boost: Scalar },
    /// The rules have no pad in this place.
    #[non_exhaustive]
    #[error("there is no pad {pad}")]
    NoSuchPad { pad: usize },
    /// A whole number is outside its range.
    #[non_exhaustive]
    #[error("the {field} {value} is outside the range {least} to {greatest}")]
    OutOfRange { field: &'static str, value: i32, least: i32, greatest: i32 },
    /// A field is wrong in the way that `cause` says.
    #[non_exhaustive]
    #[error("the {field} {cause}")]
    Invalid { field: &'static str, cause: &'static str },
}

impl StateError {
    /// The name of the field or argument that is at fault.
    pub const fn field(&self) -> &'static str {
        match self {
            Self::NoSuchCar { .. } => "slot",
            Self::Position { .. } => "position",
            Self::Orientation { .. } => "orientation",
            Self::Velocity { .. } => "velocity",
            Self::Spin { .. } => "spin",
            Self::Boost { .. } => "boost",
            Self::NoSuchPad { .. } => "pad",
            Self::OutOfRange { field, .. } | Self::Invalid { field, .. } => field,
        }
    }
}

pub(crate) fn in_range<T: Into<i32>>(field: &'static str, value: T, least: T, greatest: T) -> Result<(), StateError> {
    let [value, least, greatest] = [value, least, greatest].map(T::into);
    (least..=greatest).contains(&value).then_some(()).ok_or(StateError::OutOfRange { field, value, least, greatest })
}

pub(crate) fn require(holds: bool, field: &'static str, cause: &'static str) -> Result<(), StateError> {
    holds.then_some(()).ok_or(StateError::Invalid { field, cause })
}
