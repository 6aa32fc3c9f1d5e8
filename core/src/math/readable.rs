//! `#[serde(with = "readable")]`: plain numbers in a format for people, such as JSON, and the bits in any other.
//!
//! An `f64` holds every fixed-point number exactly, so what is written reads back as the same bits.

#![allow(clippy::disallowed_types, reason = "this is the edge")]

use core::fmt::Write;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Fixed, Format, Quat, Unit, Vec3};

pub(crate) trait Readable: Copy + Serialize + DeserializeOwned {
    type Plain: Serialize + DeserializeOwned;
    fn to_plain(self) -> Self::Plain;
    fn from_plain(plain: Self::Plain) -> Result<Self, &'static str>;
}

pub(crate) fn serialize<T: Readable, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() { value.to_plain().serialize(serializer) } else { value.serialize(serializer) }
}

pub(crate) fn deserialize<'de, T: Readable, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    if !deserializer.is_human_readable() {
        return T::deserialize(deserializer);
    }
    T::from_plain(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
}

impl<F: Format> Readable for Fixed<F> {
    type Plain = f64;

    fn to_plain(self) -> f64 {
        self.to_f64()
    }

    fn from_plain(plain: f64) -> Result<Self, &'static str> {
        Self::from_f64(plain).ok_or("is out of range, or not a number")
    }
}

impl<T: Readable + Default, const N: usize> Readable for [T; N]
where
    [T; N]: Serialize + DeserializeOwned,
    [T::Plain; N]: Serialize + DeserializeOwned,
{
    type Plain = [T::Plain; N];

    fn to_plain(self) -> Self::Plain {
        self.map(T::to_plain)
    }

    fn from_plain(plain: Self::Plain) -> Result<Self, &'static str> {
        let mut items = [T::default(); N];
        for (item, plain) in items.iter_mut().zip(plain) {
            *item = T::from_plain(plain)?;
        }
        Ok(items)
    }
}

impl<F: Format> Readable for Vec3<Fixed<F>> {
    type Plain = [f64; 3];

    fn to_plain(self) -> [f64; 3] {
        self.to_array().to_plain()
    }

    fn from_plain(plain: [f64; 3]) -> Result<Self, &'static str> {
        Readable::from_plain(plain).map(Self::from_array)
    }
}

impl Readable for Quat {
    type Plain = [f64; 4];

    fn to_plain(self) -> [f64; 4] {
        self.to_array().map(Unit::to_f64)
    }

    fn from_plain(plain: [f64; 4]) -> Result<Self, &'static str> {
        Self::from_f64_exact(plain).ok_or("has no length, so it is not an orientation")
    }
}

/// As hexadecimal digits, since a JavaScript number holds only 53 bits.
impl Readable for u64 {
    type Plain = heapless::String<16>;

    fn to_plain(self) -> Self::Plain {
        let mut digits = heapless::String::new();
        write!(digits, "{self:016x}").ok();
        digits
    }

    fn from_plain(digits: Self::Plain) -> Result<Self, &'static str> {
        Self::from_str_radix(&digits, 16).map_err(|_| "is not up to 16 hexadecimal digits")
    }
}
