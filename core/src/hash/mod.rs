//! The hash of anything that serialises.

mod serializer;
#[cfg(test)]
mod tests;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// On bare metal, flash and stack are dearer than speed.
const IS_SMALL: bool = cfg!(target_os = "none");
/// XXH3 is quick only on many bytes at once.
const BATCH_BYTES: usize = if IS_SMALL { 128 } else { 2048 };

/// XXH3 of a value's postcard bytes, which is equal on every machine. It also makes a good fingerprint, of a name and
/// some settings in a tuple.
///
/// A value that postcard cannot write, such as a struct with `#[serde(flatten)]`, has the hash 0. No session takes one.
pub fn hash(value: &(impl Serialize + ?Sized)) -> u64 {
    let mut hasher = Hasher { stream: &mut Xxh3Default::new(), batch: [0; _], length: 0 };
    let written = if IS_SMALL { hasher.put_by_postcard(value) } else { value.serialize(&mut hasher) };
    hasher.flush();
    written.map_or(0, |()| hasher.stream.digest())
}

struct Hasher<'a> {
    stream: &'a mut Xxh3Default,
    /// There is room for a whole word at the last byte of a batch.
    batch: [u8; BATCH_BYTES + 8],
    length: usize,
}

impl Hasher<'_> {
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
        self.stream.update(self.batch.get(..self.length).unwrap_or_default());
    }
}

impl Flavor for &mut Hasher<'_> {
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
