//! Fixed-point maths for a game of your own. Nothing here can fail, so calls take and return plain values.

pub mod number;
pub mod random;
pub mod rotation;
pub mod vector;
pub mod wide;
