//! How an error of the rigid bodies becomes a status and its cause.

use lockball_core::ArenaError;
use lockball_core::rigid::{HullError, SceneError};

use crate::status::LockballStatus;
use crate::text::{LockballText, Why};

pub(super) enum Refusal {
    Status(LockballStatus),
    Scene(SceneError),
    Hull(HullError),
    Arena(ArenaError),
}

pub(super) type Attempt<T = ()> = Result<T, Refusal>;

/// Lets a call's body use `?` on any of these errors.
pub(super) unsafe fn attempt(why: *mut LockballText, body: impl FnOnce() -> Attempt) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| body().map_err(|refusal| refusal.explain(why)))
}

pub(super) fn must_be(field: &'static str, range: &'static str) -> Refusal {
    SceneError::OutOfRange { field, range }.into()
}

impl Refusal {
    fn explain(self, why: &mut Why) -> LockballStatus {
        match self {
            Self::Status(status) => status,
            Self::Scene(SceneError::OutOfRange { field, range }) => {
                why.because(LockballStatus::Scene)(SceneError::OutOfRange { field: name_in_c(field), range })
            }
            Self::Scene(error) => why.because(LockballStatus::Scene)(error),
            Self::Hull(error) => why.because(LockballStatus::Scene)(error),
            Self::Arena(error) => why.because(LockballStatus::Arena)(error),
        }
    }
}

/// The core names the method of its builder.
fn name_in_c(field: &'static str) -> &'static str {
    match field {
        "at" => "position",
        "shape.at" => "shape.position",
        "to" => "other",
        "motor.speed" => "motor_speed",
        "motor.torque" => "motor_torque",
        same => same,
    }
}

macro_rules! causes {
    ($($variant:ident($error:ty)),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Self::$variant(error)
            }
        }
    )*};
}
causes!(Status(LockballStatus), Scene(SceneError), Hull(HullError), Arena(ArenaError));
