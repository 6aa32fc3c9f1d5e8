//! Values of any small type at the ends of its ranges, made by answering its `Deserialize`.
//!
//! A value is a list of picks, one for each number, flag, variant and length that is asked for.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::build::{Built, Source, build};
use super::misread::{Cause, Flaw, Misread};
use super::walk::encoded_size;
use crate::math::Random;

/// Each pick and each item takes a byte, so this many are more than an input can hold.
const MOST_PICKS: usize = 80;
/// How often a value is changed before a type that refuses it is given up on.
const MOST_REFUSALS: usize = 1000;

/// Shows `visit` every end of every number, every variant, every length of a list, and the longest value that they make
/// together. It gets an error for a part of the type that no value can travel in.
pub(crate) fn for_each_end<T: Serialize + DeserializeOwned, E>(
    mut visit: impl FnMut(Result<T, Misread>) -> Result<(), E>,
) -> Result<(), E> {
    // A `Scalar` is four bytes to serde. Its largest value differs from all ones in one of them, and its least from zeros.
    for first in [0, 1] {
        let mut picks = Picks { first, ..Picks::default() };
        while explore(&mut picks, 0, &mut visit)?.is_some() {}
    }
    Ok(())
}

/// A value whose parts are mostly at the same end.
pub(crate) fn random_end<T: DeserializeOwned>(random: &mut Random) -> Option<T> {
    let mut picks = Picks { first: random.below(2), ..Picks::default() };
    let mut pick = || Pick { option: if random.below(4) == 0 { random.below(1 << 16) } else { 0 }, count: 1, depth: 0 };
    picks.list.extend((0..MOST_PICKS).map(|_| pick()));
    build(&mut picks).ok().map(|built| built.value)
}

/// Tries each option of the pick after `settled`, if it lies within `depth` variants or more, and all that the option
/// holds. It settles them on the longest value, and gives its size.
fn explore<T: Serialize + DeserializeOwned, E>(
    settled: &mut Picks,
    depth: u8,
    visit: &mut impl FnMut(Result<T, Misread>) -> Result<(), E>,
) -> Result<Option<usize>, E> {
    let (index, mut probe) = (settled.list.len(), settled.clone());
    // The options of this pick show even if the type refuses the value. A type that has no picks can still be flawed.
    let outcome = build::<T>(&mut probe);
    let Some(&next) = probe.list.get(index).filter(|next| next.depth >= depth) else {
        return if index == 0 { show(outcome, visit).map(|_| None) } else { Ok(None) };
    };
    let mut longest: Option<(usize, Picks)> = None;
    for option in 0..next.count {
        let mut picks = settled.clone();
        picks.list.extend([Pick { option, ..next }]);
        let Some(mut size) = show(picks.clone().complete(), visit)? else { continue };
        while let Some(longer) = explore(&mut picks, next.depth + 1, visit)? {
            size = longer;
        }
        if longest.as_ref().is_none_or(|&(most, _)| size > most) {
            longest = Some((size, picks));
        }
    }
    Ok(longest.map(|(size, picks)| {
        *settled = picks;
        size
    }))
}

/// Gives the value's size, unless the type refused it.
fn show<T: Serialize, E>(
    outcome: Result<Built<T>, Flaw>,
    visit: &mut impl FnMut(Result<T, Misread>) -> Result<(), E>,
) -> Result<Option<usize>, E> {
    let (size, flaw) = match outcome {
        Ok(Built { value, hidden, .. }) => {
            let size = encoded_size(&value);
            visit(Ok(value))?;
            (Some(size), hidden)
        }
        Err(flaw) => (None, Some(flaw).filter(|flaw| flaw.cause == Cause::NeedsNames)),
    };
    flaw.map_or(Ok(()), |flaw| visit(Err(flaw.within::<T>())))?;
    Ok(size)
}

#[derive(Clone, Copy)]
struct Pick {
    option: u32,
    count: u32,
    /// How many variants it lies within.
    depth: u8,
}

#[derive(Clone, Default)]
struct Picks {
    /// A build adds those that it lacks.
    list: heapless::Vec<Pick, MOST_PICKS>,
    /// The option that every pick counts from.
    first: u32,
    /// Where the build is.
    next: usize,
    depth: u8,
}

impl Picks {
    fn pick(&mut self, count: usize) -> Option<u32> {
        let count = count as u32;
        if self.next == self.list.len() {
            self.list.push(Pick { option: 0, count, depth: self.depth }).ok();
        }
        self.next += 1;
        (self.first + self.list.get(self.next - 1).map_or(0, |pick| pick.option)).checked_rem(count)
    }

    /// Builds a value that begins with these picks. If the type refuses one, it changes the latest of the others.
    #[expect(clippy::result_large_err, reason = "there is no heap to put a field's name on")]
    fn complete<T: DeserializeOwned>(mut self) -> Result<Built<T>, Flaw> {
        let (settled, mut refusals) = (self.list.len(), 0);
        loop {
            (self.next, self.depth) = (0, 0);
            let outcome = build(&mut self);
            let is_refused = outcome.as_ref().is_err_and(|flaw| flaw.cause == Cause::Undecodable);
            match self.list.iter().rposition(|pick| pick.option + 1 < pick.count) {
                Some(latest) if is_refused && latest >= settled && refusals < MOST_REFUSALS => {
                    self.list.truncate(latest + 1);
                    self.list[latest].option += 1;
                    refusals += 1;
                }
                _ => return outcome,
            }
        }
    }
}

impl Source for Picks {
    fn leaf<T: Leaf>(&mut self) -> Option<T> {
        self.pick(T::ENDS).map(T::end)
    }

    fn length(&mut self) -> Option<usize> {
        self.pick(MOST_PICKS).map(|length| length as usize)
    }

    fn bytes(&mut self) -> Option<&[u8]> {
        [b'z'; MOST_PICKS].get(..self.length()?)
    }

    fn variant(&mut self, count: usize) -> Option<u32> {
        let index = self.pick(count)?;
        self.depth += 1;
        Some(index)
    }

    fn end_variant(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }
}

/// A type that serde does not take apart, and the values of it that are worth a try.
pub(super) trait Leaf: Copy + Default + Serialize + DeserializeOwned {
    const ENDS: usize;

    fn end(index: u32) -> Self;

    /// A random value, which may depend on this one.
    fn varied(self, random: &mut Random) -> Self {
        Self::end(random.below(Self::ENDS as u32))
    }
}

macro_rules! leaves {
    ({ $($varied:item)? }) => { $($varied)? };
    ($($($leaf:ty),+: $count:expr, |$index:pat_param| $end:expr, $varied:tt;)*) => {$($(
        #[allow(clippy::disallowed_types, reason = "a game's input can hold a float by mistake")]
        impl Leaf for $leaf {
            const ENDS: usize = $count;

            fn end($index: u32) -> Self {
                $end
            }

            leaves!($varied);
        }
    )+)*};
}

leaves! {
    // The halves of the largest come near the end of a type that takes only part of the range.
    u8, u16, u32, u64, u128, i8, i16, i32, i64, i128: Self::BITS as usize + 2, |index| match index {
        0 => Self::MAX,
        1 => Self::MIN,
        2 => Self::MAX / 2 + 1,
        _ => Self::MAX >> (index - 2),
    }, {
        // A number can be a stick, a count, a choice or a set of buttons.
        fn varied(self, random: &mut Random) -> Self {
            let bits = u64::from(random.next_u32()) << 32 | u64::from(random.next_u32());
            match random.below(8) {
                _ if self == 0 && Self::MIN == 0 && random.below(2) == 0 => 1 << random.below(8),
                0 => Self::end(random.below(Self::ENDS as u32) >> random.below(8)),
                1 => self.wrapping_sub(1),
                2 | 3 => self ^ 1 << random.below(Self::BITS),
                4 | 5 => (bits >> (60 + random.below(3))) as Self,
                6 => bits as Self >> random.below(Self::BITS),
                _ => bits as Self,
            }
        }
    };
    bool: 2, |index| index == 0, {
        fn varied(self, _: &mut Random) -> Self {
            !self
        }
    };
    char: 3, |index| [Self::MAX, Self::MIN, 'z'][index as usize], {};
    f32, f64: 1, |_| 0.0, {};
}
