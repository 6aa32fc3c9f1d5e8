//! Integers that postcard writes at full width, little-endian. Varints would make hashing cost more than a tick.

use serde::{Deserialize, Serialize};

macro_rules! full_width {
    ($($name:ident($int:ty)),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) struct $name(#[serde(with = "postcard::fixint::le")] pub(crate) $int);
    )*};
}
full_width!(I16(i16), U16(u16), U32(u32), U64(u64));

/// The bits of a fixed-point number, which gives them its own name.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct I32(#[serde(with = "postcard::fixint::le")] pub(crate) i32);
