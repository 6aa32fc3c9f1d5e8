//! The hash of anything that serialises.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use crate::encode::encode;

/// XXH3 of a value's postcard bytes, which is equal on every machine. It also makes a good fingerprint, of a name and
/// some settings in a tuple.
///
/// A value that postcard cannot write, such as a struct with `#[serde(flatten)]`, has the hash 0. No session takes one.
pub fn hash(value: &(impl Serialize + ?Sized)) -> u64 {
    let mut stream = Xxh3Default::new();
    encode(value, &mut |bytes| stream.update(bytes)).map_or(0, |()| stream.digest())
}
