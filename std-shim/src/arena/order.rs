//! The order in which the game meets a piece's triangles: that of the leaves of its bounding-volume tree.
//!
//! The ball keeps only four points on a piece, and which four depends on this order. Any other gets one bounce in six
//! on a ramp wrong.
//!
//! The splits follow those of `btQuantizedBvh` in Bullet (Erwin Coumans and contributors, zlib licence).

use lockball_core::math::Vec3;

type Triangle = [Vec3; 3];

/// An order that this could have given is kept, so that an export bakes to the arena that it came from.
pub(super) fn arrange(triangles: &mut [Triangle]) {
    if !is_arranged(triangles) {
        split_down(triangles);
    }
}

fn split_down(triangles: &mut [Triangle]) {
    let Some((is_above, cut)) = split(triangles) else { return };
    let mut moved = 0;
    for index in 0..triangles.len() {
        if is_above(&triangles[index]) {
            triangles.swap(index, moved);
            moved += 1;
        }
    }
    let (first, second) = triangles.split_at_mut(cut);
    split_down(first);
    split_down(second);
}

fn is_arranged(triangles: &[Triangle]) -> bool {
    split(triangles).is_none_or(|(is_above, cut)| {
        let (first, second) = triangles.split_at(cut);
        (first.iter().all(&is_above) || !second.iter().any(&is_above)) && is_arranged(first) && is_arranged(second)
    })
}

/// Whether a triangle is above the mean along the axis on which they spread most, and so goes first; and where to cut.
fn split(triangles: &[Triangle]) -> Option<(impl Fn(&Triangle) -> bool + use<>, usize)> {
    let count = Some(triangles.len()).filter(|&count| count > 1)?;
    let sum = |axis| triangles.iter().map(|triangle| middle(triangle, axis)).sum::<i128>();
    // The variance, times the square of the count.
    let spread = |axis| {
        count as i128 * triangles.iter().map(|triangle| middle(triangle, axis).pow(2)).sum::<i128>() - sum(axis).pow(2)
    };
    let axis = (0..3).rev().max_by_key(|&axis| spread(axis))?;
    let sum = sum(axis);
    let is_above = move |triangle: &Triangle| middle(triangle, axis) * count as i128 > sum;

    let above_mean = triangles.iter().filter(|triangle| is_above(triangle)).count();
    let is_balanced = above_mean > count / 3 && above_mean + 1 + count / 3 < count;
    Some((is_above, if is_balanced { above_mean } else { count / 2 }))
}

/// Twice the middle of a triangle's extent along an axis.
fn middle(triangle: &Triangle, axis: usize) -> i128 {
    let [a, b, c] = triangle.map(|vertex| i128::from(vertex.to_array()[axis].to_bits()));
    a.min(b).min(c) + a.max(b).max(c)
}
