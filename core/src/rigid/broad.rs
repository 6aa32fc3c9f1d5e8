//! The broad phase: which boxes overlap, by sorting them along one axis and sweeping along it.

use crate::geometry::Bounds;

/// The top bit of each of four numbers of 16 bits.
const TOP_BITS: u64 = 0x8000_8000_8000_8000;

/// A key holds, from the top: whether the box is calm, its lower end along the axis in 16 bits, and its number in 15.
const CALM: u32 = 1 << 31;
const NUMBER: u32 = (1 << 15) - 1;

/// Some boxes in order, as their keys and entries.
type Sorted<'a> = (&'a [u32], &'a [u64]);

/// Reports each pair of overlapping bounds once, by their numbers, and a few that nearly overlap. It leaves out pairs
/// of which both are calm. `keys` has 1 for each that is and 0 for the rest, and `entries` is room for one for each.
pub(super) fn sweep(bounds: &[Bounds], keys: &mut [u32], entries: &mut [u64], mut report: impl FnMut(u16, u16)) {
    let axis = widest_axis(bounds);
    for ((key, own), number) in keys.iter_mut().zip(bounds).zip(0..) {
        *key = key_of(own.least().to_array()[axis], number) | (*key * CALM);
    }
    // No two keys are equal, so every way of sorting gives one order.
    keys.sort_unstable();
    for (entry, &key) in entries.iter_mut().zip(&*keys) {
        *entry = entry_of(&bounds[(key & NUMBER) as usize], axis);
    }
    let count = keys.partition_point(|&key| key < CALM);
    let (restless, calm) = ((&keys[..count], &entries[..count]), (&keys[count..], &entries[count..]));
    for (earlier, later) in [(restless, restless), (restless, calm), (calm, restless)] {
        scan(bounds, axis, earlier, later, &mut report);
    }
}

/// Reports the overlapping pairs in which the box from the first list begins earlier along the axis.
fn scan(bounds: &[Bounds], axis: usize, own: Sorted<'_>, mut others: Sorted<'_>, report: &mut impl FnMut(u16, u16)) {
    for (&key, &entry) in own.0.iter().zip(own.1) {
        let passed = others.0.iter().take_while(|&&other| other & !CALM <= key & !CALM).count();
        others = (&others.0[passed..], &others.1[passed..]);
        let last_key = key_of(bounds[(key & NUMBER) as usize].greatest().to_array()[axis], NUMBER);
        // Its upper ends and its lower ends negated, which none of another's lower and negated upper ends may pass.
        let own = !entry.rotate_left(32) | TOP_BITS;
        let count = others.0.partition_point(|&other| other & !CALM <= last_key);
        for (chunk, keys) in others.1[..count].chunks(32).zip(others.0.chunks(32)) {
            // A branch for each would often mispredict.
            let mut overlapping = chunk
                .iter()
                .rev()
                .fold(0_u32, |bits, other| bits << 1 | u32::from((own - other) & TOP_BITS == TOP_BITS));
            while overlapping != 0 {
                report((key & NUMBER) as u16, (keys[overlapping.trailing_zeros() as usize] & NUMBER) as u16);
                overlapping &= overlapping - 1;
            }
        }
    }
}

fn key_of(coordinate: i32, number: u32) -> u32 {
    ((coordinate + (1 << 15)) as u32) << 15 | number
}

/// A box's ends along the other two axes, in 15 bits and steps of 2 uu: the lower, and then the upper negated.
fn entry_of(bounds: &Bounds, axis: usize) -> u64 {
    let pack = |ends: [i32; 3]| {
        [1, 2].into_iter().fold(0, |bits, turn| bits << 16 | u64::from(key_of(ends[(axis + turn) % 3], 0) >> 16))
    };
    pack(bounds.least().to_array()) << 32 | pack(bounds.greatest().to_array()) ^ 0x7fff_7fff
}

/// That along which the middles vary most.
fn widest_axis(bounds: &[Bounds]) -> usize {
    let (mut sums, mut squares) = ([0_i64; 3], [0_i64; 3]);
    for own in bounds {
        for (axis, middle) in (own.least() + own.greatest()).to_array().into_iter().map(i64::from).enumerate() {
            (sums[axis], squares[axis]) = (sums[axis] + middle, squares[axis] + middle * middle);
        }
    }
    (0..3).max_by_key(|&axis| squares[axis] - sums[axis] * sums[axis] / bounds.len().max(1) as i64).unwrap_or(0)
}
