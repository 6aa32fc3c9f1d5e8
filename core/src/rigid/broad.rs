//! The broad phase: which boxes overlap, by sorting them along one axis and sweeping along it.

use crate::geometry::Bounds;

/// A shape's bounds in the form that is quick to test, with its number in the place of the last zero.
pub(super) type Entry = [i16; 8];

/// Reports each pair of overlapping bounds once, by their numbers. `keys` and `entries` are room for one for each.
pub(super) fn sweep(bounds: &[Bounds], keys: &mut [u32], entries: &mut [Entry], mut report: impl FnMut(u16, u16)) {
    let axis = widest_axis(bounds);
    for ((key, own), number) in keys.iter_mut().zip(bounds).zip(0..) {
        *key = ((own.least().to_array()[axis] + (1 << 15)) as u32) << 16 | number;
    }
    // No two keys are equal, so every way of sorting gives one order.
    keys.sort_unstable();
    for (entry, &key) in entries.iter_mut().zip(&*keys) {
        *entry = bounds[usize::from(key as u16)].stored();
    }
    for (place, &key) in keys.iter().enumerate() {
        let own = bounds[usize::from(key as u16)];
        let last_key = ((own.greatest().to_array()[axis] + (1 << 15)) as u32) << 16 | 0xffff;
        for (&other_key, &other) in keys[place + 1..].iter().zip(&entries[place + 1..]) {
            if other_key > last_key {
                break;
            } else if own.overlaps(other) {
                report(key as u16, other_key as u16);
            }
        }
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
