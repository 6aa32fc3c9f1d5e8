//! A value of any type with one number, flag, variant or length changed at random.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::build::{Source, build};
use super::ends::Leaf;
use crate::math::Random;

/// The most items in a new list or string.
const MOST_ITEMS: u32 = 16;

/// Takes the postcard bytes of a `T`, and writes those of a varied one. What `bytes` lack is made up, so none give a wholly
/// random value. `None` means that the type refused the value, or that `out` has no room for it.
pub(crate) fn vary<'o, T: DeserializeOwned>(bytes: &[u8], random: &mut Random, out: &'o mut [u8]) -> Option<&'o [u8]> {
    let changed_byte = bytes.len().saturating_sub(1 + random.below(bytes.len() as u32) as usize);
    // Few games take a point whose every byte is random.
    let zeros_in_eight = [0, 0, 4, 7][random.below(4) as usize];
    let mut source = Varying {
        rest: bytes,
        change_at: Some(changed_byte),
        new_variants: 0,
        zeros_in_eight,
        random,
        out,
        written: 0,
    };
    build::<T>(&mut source).ok()?;
    source.out.get(..source.written)
}

struct Varying<'b, 'o> {
    rest: &'b [u8],
    /// The part to change is the first that leaves no more than this many bytes.
    change_at: Option<usize>,
    /// How many variants deep it is in one that the old value did not have.
    new_variants: u8,
    zeros_in_eight: u32,
    random: &'b mut Random,
    out: &'o mut [u8],
    written: usize,
}

impl Varying<'_, '_> {
    /// The next part as it was, or one that `change` makes of that.
    fn part<T: Leaf>(&mut self, change: impl FnOnce(T, &mut Random) -> T) -> Option<(T, bool)> {
        let old = postcard::take_from_bytes(self.rest).ok().filter(|_| self.new_variants == 0);
        let (old, is_changed) = match old {
            Some((old, rest)) => {
                self.rest = rest;
                (old, self.change_at.take_if(|&mut at| rest.len() <= at).is_some())
            }
            None => (T::default(), self.random.below(8) >= self.zeros_in_eight),
        };
        let new = if is_changed { change(old, self.random) } else { old };
        self.write(&new).map(|()| (new, is_changed))
    }

    fn write(&mut self, part: &impl Serialize) -> Option<()> {
        self.written += postcard::to_slice(part, self.out.get_mut(self.written..)?).ok()?.len();
        Some(())
    }
}

impl Source for Varying<'_, '_> {
    fn leaf<T: Leaf>(&mut self) -> Option<T> {
        self.part(T::varied).map(|(leaf, _)| leaf)
    }

    fn length(&mut self) -> Option<usize> {
        let (length, _) = self.part(|_: u16, random| (random.below(MOST_ITEMS + 1) >> random.below(4)) as u16)?;
        Some(length.into())
    }

    fn bytes(&mut self) -> Option<&[u8]> {
        let (length, start) = (self.length()?, self.written);
        (0..length).try_for_each(|_| self.leaf::<u8>().map(drop))?;
        self.out.get(start..self.written)
    }

    fn variant(&mut self, count: usize) -> Option<u32> {
        let (index, is_changed) = self.part(|_, random| random.below(count as u32))?;
        self.new_variants += u8::from(is_changed || self.new_variants > 0);
        Some(index)
    }

    fn end_variant(&mut self) {
        self.new_variants = self.new_variants.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::vec::Vec;

    use serde::Deserialize;

    use super::*;

    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Order {
        Wait,
        March(Vec<u16>),
        Build { kind: u8, is_queued: bool },
    }

    fn variations<T: Serialize + DeserializeOwned + Ord>(bytes: &[u8]) -> BTreeSet<T> {
        let (random, out) = (&mut Random::new(1), &mut [0; 256]);
        let exactly = |(value, rest): (T, &[u8])| rest.is_empty().then_some(value).unwrap();
        (0..2000).map(|_| exactly(postcard::take_from_bytes(vary::<T>(bytes, random, out).unwrap()).unwrap())).collect()
    }

    #[test]
    fn one_part_changes_and_each_can() {
        let found = variations::<(bool, u32, bool)>(&[0, 0x80, 0x01, 1]);
        assert!(found.iter().all(|&(a, b, c)| u8::from(a) + u8::from(b != 128) + u8::from(!c) <= 1));
        for expected in [(true, 128, true), (false, 128, false), (false, 129, true), (false, u32::MAX, true)] {
            assert!(found.contains(&expected), "{expected:?}");
        }
    }

    #[test]
    fn a_new_variant_gets_contents_of_its_own_and_leaves_what_follows() {
        let found = variations::<(Order, u8)>(&[0, 77]);
        assert!(found.iter().all(|(order, last)| *order == Order::Wait || *last == 77));
        assert!(found.iter().any(|(order, _)| matches!(order, Order::March(units) if units.len() > 4)));
        assert!(found.contains(&(Order::Build { kind: 3, is_queued: true }, 77)));
    }
}
