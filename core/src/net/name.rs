//! What a player is called.

use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Text of up to [`Name::MAX_BYTES`] with no control characters, so that it cannot steer a terminal. By default it is
/// empty. It may hold markup, and need not be unique.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Name {
    length: u8,
    bytes: [u8; Self::MAX_BYTES],
}

impl Name {
    /// The most bytes of UTF-8.
    pub const MAX_BYTES: usize = 32;

    /// Checks `text`.
    pub fn new(text: &str) -> Result<Self, NameError> {
        let mut name = Self { length: text.len() as u8, ..Self::default() };
        name.bytes.get_mut(..text.len()).ok_or(NameError(()))?.copy_from_slice(text.as_bytes());
        if text.contains(char::is_control) { Err(NameError(())) } else { Ok(name) }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

/// Text is too long for a [`Name`], or holds a control character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a name is at most {} bytes of UTF-8, with no control characters", Name::MAX_BYTES)]
pub struct NameError(());

impl core::str::FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::new(text)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&heapless::String::<{ Self::MAX_BYTES }>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
