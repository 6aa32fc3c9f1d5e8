//! Why a value may not enter a world.

use core::fmt;

use crate::arena::DEEPEST_PLACEMENT;
use crate::contact::Motion;
use crate::math::{Gain, Quat, Scalar, Vec3};

/// Why a state was refused. The world is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is what was given, or its limit")]
pub enum StateError {
    /// The world has no car in this slot.
    #[non_exhaustive]
    NoSuchCar { slot: usize },
    /// It is more than 30 uu outside the arena, or puts the middle of the ball or the hitbox behind a mesh.
    #[non_exhaustive]
    Position { position: Vec3 },
    /// Its length is not 1, which only a deserialised one can be.
    #[non_exhaustive]
    Orientation { orientation: Quat },
    /// A component is beyond ±16,000 uu/s.
    #[non_exhaustive]
    Velocity { velocity: Vec3 },
    /// A component is beyond ±100 rad/s.
    #[non_exhaustive]
    Spin { spin: Vec3<Gain> },
    /// It is not from 0 to 100.
    #[non_exhaustive]
    Boost { boost: Scalar },
    /// The rules have no pad in this place.
    #[non_exhaustive]
    NoSuchPad { pad: usize },
    /// A whole number is outside its range.
    #[non_exhaustive]
    OutOfRange { field: &'static str, value: i32, least: i32, greatest: i32 },
    /// A field is wrong in the way that `cause` says.
    #[non_exhaustive]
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

impl fmt::Display for StateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchCar { slot } => write!(formatter, "there is no car in slot {slot}"),
            Self::Position { position: Vec3 { x, y, z } } => {
                write!(
                    formatter,
                    "the position ({x}, {y}, {z}) is more than {DEEPEST_PLACEMENT} uu outside the arena, or behind a mesh"
                )
            }
            Self::Orientation { .. } => formatter.write_str("the orientation is not a unit quaternion"),
            Self::Velocity { velocity: Vec3 { x, y, z } } => {
                let limit = Motion::SPEED_LIMIT;
                write!(formatter, "the velocity ({x}, {y}, {z}) is outside the range -{limit} to {limit}")
            }
            Self::Spin { spin: Vec3 { x, y, z } } => {
                let limit = Motion::SPIN_LIMIT;
                write!(formatter, "the spin ({x}, {y}, {z}) is outside the range -{limit} to {limit}")
            }
            Self::Boost { boost } => write!(formatter, "the boost {boost} is outside the range 0 to 100"),
            Self::NoSuchPad { pad } => write!(formatter, "there is no pad {pad}"),
            Self::OutOfRange { field, value, least, greatest } => {
                write!(formatter, "the {field} {value} is outside the range {least} to {greatest}")
            }
            Self::Invalid { field, cause } => write!(formatter, "the {field} {cause}"),
        }
    }
}

impl core::error::Error for StateError {}
