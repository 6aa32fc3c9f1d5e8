//! The hash of anything that serialises.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use crate::encode::{IS_SMALL, encode};

/// XXH3 of a value's postcard bytes, which is equal on every machine. It also makes a good fingerprint, of a name and
/// some settings in a tuple.
///
/// A value that postcard cannot write, such as a struct with `#[serde(flatten)]`, has the hash 0. No session takes one.
pub fn hash(value: &(impl Serialize + ?Sized)) -> u64 {
    if IS_SMALL {
        return hash_by_bytes(value);
    }
    let mut stream = Xxh3Default::new();
    let take = &mut |bytes: &[u8]| {
        stream.update(bytes);
        true
    };
    encode(value, take).map_or(0, |()| stream.digest())
}

/// The same value at half the speed, in the least code.
fn hash_by_bytes(value: &(impl Serialize + ?Sized)) -> u64 {
    let hasher = Hasher { stream: &mut Xxh3Default::new(), pending: &mut [0; _], length: 0 };
    postcard::serialize_with_flavor(value, hasher).unwrap_or(0)
}

/// postcard hands over a byte at a time, and XXH3 is quick only on many.
struct Hasher<'a> {
    stream: &'a mut Xxh3Default,
    pending: &'a mut [u8; 256],
    length: u8,
}

impl Flavor for Hasher<'_> {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.pending[usize::from(self.length)] = byte;
        self.length = self.length.wrapping_add(1);
        if self.length == 0 {
            self.stream.update(self.pending);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        self.stream.update(&self.pending[..self.length.into()]);
        Ok(self.stream.digest())
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    #[test]
    fn the_hash_is_that_of_the_bytes_at_every_length() {
        for length in 0..1100_u32 {
            let value: Vec<u8> = (0..length).map(|index| (index * 7) as u8).collect();
            let buffer = &mut [0; 1200];
            let expected = xxhash_rust::xxh3::xxh3_64(postcard::to_slice(&value, buffer).unwrap());
            assert_eq!([super::hash(&value), super::hash_by_bytes(&value)], [expected; 2]);
        }
    }
}
