//! A value's postcard bytes, in batches. Hashes and snapshots both come from here.

mod serializer;
#[cfg(test)]
mod tests;

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// On bare metal, flash and stack are dearer than speed, so postcard does the work there.
pub(crate) const IS_SMALL: bool = cfg!(target_os = "none");
/// Hashing and copying are quick only on many bytes at once.
const BATCH_BYTES: usize = 2048;

pub(crate) fn encode(value: &(impl Serialize + ?Sized), sink: &mut dyn FnMut(&[u8])) -> postcard::Result<()> {
    let mut encoder = Encoder { sink, batch: [0; _], length: 0 };
    let written = value.serialize(&mut encoder);
    encoder.flush();
    written
}

/// Writes a value at the start of `buffer`, if it fits.
pub(crate) fn encode_into<'b>(value: &impl Serialize, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    if IS_SMALL {
        return postcard::to_slice(value, buffer).ok().map(|bytes| &*bytes);
    }
    let mut length = 0_usize;
    let copy = &mut |bytes: &[u8]| {
        if let Some(room) = buffer.get_mut(length..).and_then(|rest| rest.get_mut(..bytes.len())) {
            room.copy_from_slice(bytes);
        }
        length = length.saturating_add(bytes.len());
    };
    encode(value, copy).ok()?;
    buffer.get(..length)
}

struct Encoder<'a> {
    sink: &'a mut dyn FnMut(&[u8]),
    /// There is room for a whole word at the last byte of a batch.
    batch: [u8; BATCH_BYTES + 8],
    length: usize,
}

impl Encoder<'_> {
    /// Adds the lowest `count` bytes of `word`. Storing all eight takes one instruction, whatever the count.
    #[apply(hot)]
    fn put(&mut self, word: u64, count: usize) {
        let start = self.make_room();
        self.batch[start..start + 8].copy_from_slice(&word.to_le_bytes());
        self.length = start + count;
    }

    /// Seven bits to a byte, with the top bit set on all but the last. A branch for each byte would often mispredict.
    #[apply(hot)]
    fn put_varint(&mut self, number: u32) {
        let (mut word, mut count) = (u64::from(number), 1);
        let mut spread = |byte: usize| {
            let has_more = number >> (7 * byte) != 0;
            word += (word & (u64::MAX << (8 * byte - 1))) + (u64::from(has_more) << (8 * byte - 1));
            count += usize::from(has_more);
        };
        spread(1);
        if number >> 14 != 0 {
            spread(2);
            spread(3);
            spread(4);
        }
        self.put(word, count);
    }

    fn put_by_postcard(&mut self, value: &(impl Serialize + ?Sized)) -> postcard::Result<()> {
        postcard::serialize_with_flavor(value, self)
    }

    /// Gives the place of the next byte.
    #[apply(hot)]
    fn make_room(&mut self) -> usize {
        if self.length < BATCH_BYTES {
            return self.length;
        }
        self.flush();
        0
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self) {
        (self.sink)(self.batch.get(..self.length).unwrap_or_default());
    }
}

impl Flavor for &mut Encoder<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        let start = self.make_room();
        (self.batch[start], self.length) = (byte, start + 1);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
