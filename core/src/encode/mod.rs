//! A value's postcard bytes, in batches. Hashes and snapshots both come from here.

mod serializer;
#[cfg(test)]
mod tests;

use postcard::ser_flavors::Flavor;
use postcard::{Error, Result};
use serde::Serialize;

/// On bare metal, flash and stack are dearer than speed, so postcard does the work there.
pub(crate) const IS_SMALL: bool = cfg!(target_os = "none");
/// Hashing and copying are quick only on many bytes at once.
const BATCH_BYTES: usize = 2048;

/// Takes a batch, and says whether it had room.
type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

/// It stops at the first batch that finds no room, so asking whether a large value fits a small buffer is cheap.
pub(crate) fn encode(value: &(impl Serialize + ?Sized), sink: Sink) -> Result<()> {
    let mut encoder = Encoder { sink, batch: [0; _], length: 0 };
    value.serialize(&mut encoder)?;
    encoder.flush()
}

/// Writes a value at the start of `buffer`, if it fits.
pub(crate) fn encode_into<'b>(value: &impl Serialize, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    if IS_SMALL {
        return postcard::to_slice(value, buffer).ok().map(|bytes| &*bytes);
    }
    let mut rest = &mut *buffer;
    let copy = &mut |bytes: &[u8]| rest.split_off_mut(..bytes.len()).map(|room| room.copy_from_slice(bytes)).is_some();
    encode(value, copy).ok()?;
    let unused = rest.len();
    Some(&buffer[..buffer.len() - unused])
}

struct Encoder<'a> {
    sink: Sink<'a>,
    /// There is room for a whole word at the last byte of a batch.
    batch: [u8; BATCH_BYTES + 8],
    length: usize,
}

impl Encoder<'_> {
    /// Adds the lowest `count` bytes of `word`. Storing all eight takes one instruction, whatever the count.
    #[apply(hot)]
    fn put(&mut self, word: u64, count: usize) -> Result<()> {
        let start = self.make_room()?;
        self.batch[start..start + 8].copy_from_slice(&word.to_le_bytes());
        self.length = start + count;
        Ok(())
    }

    /// Seven bits to a byte, with the top bit set on all but the last. A branch for each byte would often mispredict.
    #[apply(hot)]
    fn put_varint(&mut self, number: u32) -> Result<()> {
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
        self.put(word, count)
    }

    fn put_by_postcard(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        postcard::serialize_with_flavor(value, self)
    }

    /// Gives the place of the next byte.
    #[apply(hot)]
    fn make_room(&mut self) -> Result<usize> {
        if self.length < BATCH_BYTES { Ok(self.length) } else { self.flush().map(|()| 0) }
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self) -> Result<()> {
        let has_room = (self.sink)(self.batch.get(..self.length).unwrap_or_default());
        has_room.then_some(()).ok_or(Error::SerializeBufferFull)
    }
}

impl Flavor for &mut Encoder<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> Result<()> {
        let start = self.make_room()?;
        (self.batch[start], self.length) = (byte, start + 1);
        Ok(())
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}
