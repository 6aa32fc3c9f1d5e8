//! Rigid bodies for a game of your own.

/// Names a body of a scene. It can be kept in your state, and is never given out again.
pub type LockballBodyId = u32;
/// Names a joint of a scene. It can be kept in your state, and is never given out again.
pub type LockballJointId = u32;
