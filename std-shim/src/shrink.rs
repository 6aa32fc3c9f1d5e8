//! Makes a failing case simpler. It is public only for `lockball fuzz` and the project's own differential tests.

use std::ops::Range;

/// Offers `simplify` ever shorter runs of `length` items, as in delta debugging (Zeller and Hildebrandt), down to single
/// items or to `most_runs` runs. It goes from the last run to the first, so `simplify` may remove one, and gives the
/// length that is left.
pub fn by_runs(mut length: usize, most_runs: usize, mut simplify: impl FnMut(Range<usize>) -> usize) {
    let mut run = length.next_power_of_two();
    while run > 0 && length.div_ceil(run) <= most_runs {
        for start in (0..length).step_by(run).rev() {
            if start < length {
                length = simplify(start..length.min(start + run));
            }
        }
        run /= 2;
    }
}

#[test]
fn removing_runs_leaves_the_items_that_matter_after_few_tries() {
    let (mut items, mut tries) = (Vec::from_iter(0..10_000), 0);
    by_runs(items.len(), usize::MAX, |run| {
        tries += 1;
        if !items[run.clone()].iter().any(|item| [3, 4, 7000].contains(item)) {
            items.drain(run);
        }
        items.len()
    });
    assert_eq!(items, [3, 4, 7000]);
    assert!(tries < 100, "{tries}");
}
