//! Rigid bodies for a game of your own.

/// Runs the same code on a scene of either capacity.
macro_rules! either {
    ($either:expr, |$scene:ident| $body:expr) => {
        match $either {
            $crate::rigid::storage::Either::Small($scene) => $body,
            $crate::rigid::storage::Either::Large($scene) => $body,
        }
    };
}

mod arguments;
pub mod body;
pub mod control;
pub mod hull;
pub mod id;
pub mod joint;
pub mod level;
pub mod query;
mod refusal;
pub mod scene;
pub mod shape;
pub mod step;
pub mod storage;

pub(crate) use storage::{StoredScene, is_scene_size, read_scene};
