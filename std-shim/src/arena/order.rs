//! The order in which the game meets a piece's triangles: that of the leaves of its bounding-volume tree.
//!
//! The ball keeps only four points on a piece, and which four depends on this order. Any other gets one bounce in six
//! on a ramp wrong.
//!
//! The splits follow those of `btQuantizedBvh` in Bullet (Erwin Coumans and contributors, zlib licence).

use lockball_core::math::Vec3;

/// Splits the triangles at their mean along the axis on which they spread most, and then each half again.
pub(super) fn arrange(triangles: &mut [[Vec3; 3]]) {
    let count = triangles.len();
    if count < 2 {
        return;
    }
    let sum = |axis| triangles.iter().map(|triangle| middle(triangle, axis)).sum::<i128>();
    // The variance, times the square of the count.
    let spread = |axis| {
        count as i128 * triangles.iter().map(|triangle| middle(triangle, axis).pow(2)).sum::<i128>() - sum(axis).pow(2)
    };
    let axis = (0..3).rev().max_by_key(|&axis| spread(axis)).unwrap_or(0);
    let sum = sum(axis);

    let mut above_mean = 0;
    for index in 0..count {
        if middle(&triangles[index], axis) * count as i128 > sum {
            triangles.swap(index, above_mean);
            above_mean += 1;
        }
    }
    let is_balanced = above_mean > count / 3 && above_mean + 1 + count / 3 < count;
    let (first, second) = triangles.split_at_mut(if is_balanced { above_mean } else { count / 2 });
    arrange(first);
    arrange(second);
}

/// Twice the middle of a triangle's extent along an axis.
fn middle(triangle: &[Vec3; 3], axis: usize) -> i128 {
    let [a, b, c] = triangle.map(|vertex| i128::from(vertex.to_array()[axis].to_bits()));
    a.min(b).min(c) + a.max(b).max(c)
}
