//! An input as it travels: its fields' bytes with no padding, little-endian. Any bytes are some input, so serde needs
//! no description to read one.

use core::ops::Range;

use lockball_core::simulation::MAX_INPUT_BYTES;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::LockballFieldType as Kind;
use super::host::place_of_byte;
use super::layout::Node;

/// One byte goes to the length.
pub(super) const MAX_FIELD_BYTES: usize = MAX_INPUT_BYTES - 1;

/// The zeros at its end do not travel, so hands off is the same in every game.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    bytes: [u8; MAX_FIELD_BYTES],
    length: u8,
}

impl Input {
    /// `bytes` are at most [`MAX_FIELD_BYTES`].
    #[inline]
    fn new(bytes: impl Iterator<Item = u8>) -> Self {
        let mut input = Self::default();
        for (length, (place, byte)) in (1..).zip(input.bytes.iter_mut().zip(bytes)) {
            (*place, input.length) = (byte, if byte == 0 { input.length } else { length });
        }
        input
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl Default for Input {
    fn default() -> Self {
        Self { bytes: [0; _], length: 0 }
    }
}

impl PartialEq for Input {
    /// Most inputs are short, and a session compares many.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        const HEAD: usize = 8;
        (self.length, self.bytes.first_chunk::<HEAD>()) == (other.length, other.bytes.first_chunk())
            && (usize::from(self.length) <= HEAD || self.bytes == other.bytes)
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.bytes())
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <&[u8]>::deserialize(deserializer)? {
            bytes if bytes.len() <= MAX_FIELD_BYTES => Ok(Self::new(bytes.iter().copied())),
            _ => Err(D::Error::custom("the input is too long")),
        }
    }
}

/// One byte of an [`Input`].
#[derive(Clone, Copy, Default)]
struct Source {
    /// In the caller's struct.
    place: u8,
    /// The bits that it can have, since the network must not give a `bool` any other value than 0 or 1.
    mask: u8,
    has_buttons: bool,
}

/// Moves inputs to and from the caller's struct.
pub(super) struct InputCodec {
    sources: [Source; MAX_FIELD_BYTES],
    count: usize,
}

impl InputCodec {
    /// `None` if the fields have too many bytes.
    pub(super) fn new(nodes: &[Node], root: &Node) -> Option<Self> {
        let mut codec = Self { sources: [Source::default(); _], count: 0 };
        root.for_each_leaf(nodes, 0, &mut |kind, Range { start, end }| {
            let (width, mask) = if kind == Kind::Bool { (1, 1) } else { (end - start, u8::MAX) };
            (0..width).try_for_each(|significance| {
                let place = (start + place_of_byte(significance, end - start)) as u8;
                let has_buttons = matches!(kind, Kind::Bool | Kind::Buttons);
                *codec.sources.get_mut(codec.count)? = Source { place, mask, has_buttons };
                codec.count += 1;
                Some(())
            })
        })?;
        Some(codec)
    }

    fn sources(&self) -> &[Source] {
        &self.sources[..self.count]
    }

    pub(super) fn read(&self, own: &[u8]) -> Input {
        Input::new(self.sources().iter().map(|source| match (own[usize::from(source.place)], source.mask) {
            (flag, 1) => (flag != 0).into(),
            (byte, _) => byte,
        }))
    }

    /// `own` must be zeros.
    #[inline]
    pub(super) fn write(&self, input: &Input, own: &mut [u8]) {
        for (source, byte) in self.sources().iter().zip(input.bytes()) {
            own[usize::from(source.place)] = byte & source.mask;
        }
    }

    /// Whether some button changes from `before` to `middle`, and back from there to `after`.
    pub(super) fn has_button_that_changes_twice(&self, before: &Input, middle: &Input, after: &Input) -> bool {
        let twice =
            |index: usize| (before.bytes[index] ^ middle.bytes[index]) & (middle.bytes[index] ^ after.bytes[index]);
        self.sources().iter().enumerate().any(|(index, source)| source.has_buttons && twice(index) != 0)
    }
}
