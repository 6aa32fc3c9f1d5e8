//! What a renderer needs. These floats only ever leave: nothing here can change a state.

pub mod frame;
pub mod pose;
pub mod smoother;
#[cfg(feature = "replays")]
pub mod triangles;
mod wheel;
