//! Why a scene refuses a call.

/// Why a scene refused a call, which then changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// A value is outside the range that the engine works in.
    #[error("`{field}` must be {range}")]
    OutOfRange {
        /// The name of the field or argument.
        field: &'static str,
        /// What it must be, in words.
        range: &'static str,
    },
    /// There is no room for more of what this names.
    #[error("the scene has no room for more {0}")]
    Full(&'static str),
    /// The body has been removed, or is from a future that was rolled back.
    #[error("the scene has no such body")]
    NoSuchBody,
    /// The same for a joint.
    #[error("the scene has no such joint")]
    NoSuchJoint,
}
