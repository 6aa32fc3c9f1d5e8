//! The broad phase: which boxes overlap, by sorting them along one axis and sweeping along it.

use crate::geometry::Bounds;

/// The top bit of each of four numbers of 16 bits.
const TOP_BITS: u64 = 0x8000_8000_8000_8000;

/// Reports each pair of overlapping bounds once, by their numbers, and a few that nearly overlap. `keys` and `entries`
/// are room for one for each.
pub(super) fn sweep(bounds: &[Bounds], keys: &mut [u32], entries: &mut [u64], mut report: impl FnMut(u16, u16)) {
    let axis = widest_axis(bounds);
    sort(bounds, axis, keys, entries);
    for (place, (&key, &entry)) in keys.iter().zip(&*entries).enumerate() {
        let last_key = key_of(bounds[usize::from(key as u16)].greatest().to_array()[axis], u16::MAX);
        let (keys, entries) = (&keys[place + 1..], &entries[place + 1..]);
        // Its upper ends and its lower ends negated, which none of another's lower and negated upper ends may pass.
        let own = !entry.rotate_left(32) | TOP_BITS;
        let count = keys.partition_point(|&other| other <= last_key);
        for (chunk, keys) in entries[..count].chunks(32).zip(keys.chunks(32)) {
            // A branch for each would often mispredict.
            let mut overlapping = chunk
                .iter()
                .rev()
                .fold(0_u32, |bits, other| bits << 1 | u32::from((own - other) & TOP_BITS == TOP_BITS));
            while overlapping != 0 {
                report(key as u16, keys[overlapping.trailing_zeros() as usize] as u16);
                overlapping &= overlapping - 1;
            }
        }
    }
}

fn key_of(coordinate: i32, number: u16) -> u32 {
    ((coordinate + (1 << 15)) as u32) << 16 | u32::from(number)
}

/// An entry holds a box's ends along the other two axes, in 15 bits and steps of 2 uu: the lower, then the upper negated.
fn sort(bounds: &[Bounds], axis: usize, keys: &mut [u32], entries: &mut [u64]) {
    for ((key, own), number) in keys.iter_mut().zip(bounds).zip(0..) {
        *key = key_of(own.least().to_array()[axis], number);
    }
    // No two keys are equal, so every way of sorting gives one order.
    keys.sort_unstable();
    for (entry, &key) in entries.iter_mut().zip(&*keys) {
        let own = &bounds[usize::from(key as u16)];
        let pack = |ends: [i32; 3]| {
            [1, 2].into_iter().fold(0, |bits, turn| bits << 16 | u64::from(key_of(ends[(axis + turn) % 3], 0) >> 17))
        };
        *entry = pack(own.least().to_array()) << 32 | pack(own.greatest().to_array()) ^ 0x7fff_7fff;
    }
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
