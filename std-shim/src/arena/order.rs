//! The order in which the game meets a piece's triangles: that of the leaves of its bounding-volume tree.
//!
//! The ball keeps only four points on a piece, and which four depends on this order. Any other gets one bounce in six
//! on a ramp wrong.
//!
//! The splits follow those of `btQuantizedBvh` in Bullet (Erwin Coumans and contributors, zlib licence).

use lockball_core::math::Vec3;

type Triangle = [Vec3; 3];
/// A triangle, and the middle of its bounds in any one unit.
type Leaf = (Triangle, [i64; 3]);

/// A piece with fewer triangles can be in the rounded order by chance.
const FEWEST_ROUNDED: usize = 16;

/// Which bounds the triangles are sorted by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Exact,
    /// As the game rounds them. Its meshes are regular, so the rounding decides many ties.
    Rounded,
}

/// An order that this could have given is kept, so that an export bakes to the arena that it came from.
pub(super) fn arrange(triangles: &mut [Triangle], order: Order) {
    let exact: Vec<Leaf> =
        triangles.iter().map(|triangle| (*triangle, [0, 1, 2].map(|axis| span(triangle, axis).iter().sum()))).collect();
    let mut leaves = match (triangles.len() >= FEWEST_ROUNDED).then(|| rounded(triangles)) {
        Some(rounded) if order == Order::Rounded || is_arranged(&rounded) => rounded,
        _ => exact,
    };
    if !is_arranged(&leaves) {
        split_down(&mut leaves);
    }
    triangles.iter_mut().zip(leaves).for_each(|(triangle, leaf)| *triangle = leaf.0);
}

fn split_down(triangles: &mut [Leaf]) {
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

fn is_arranged(triangles: &[Leaf]) -> bool {
    split(triangles).is_none_or(|(is_above, cut)| {
        let (first, second) = triangles.split_at(cut);
        (first.iter().all(&is_above) || !second.iter().any(&is_above)) && is_arranged(first) && is_arranged(second)
    })
}

/// Whether a triangle is above the mean along the axis on which they spread most, and so goes first; and where to cut.
fn split(triangles: &[Leaf]) -> Option<(impl Fn(&Leaf) -> bool + use<>, usize)> {
    let count = Some(triangles.len()).filter(|&count| count > 1)?;
    let middle = |leaf: &Leaf, axis: usize| i128::from(leaf.1[axis]);
    let sum = |axis| triangles.iter().map(|triangle| middle(triangle, axis)).sum::<i128>();
    // The variance, times the square of the count.
    let spread = |axis| {
        count as i128 * triangles.iter().map(|triangle| middle(triangle, axis).pow(2)).sum::<i128>() - sum(axis).pow(2)
    };
    let axis = (0..3).rev().max_by_key(|&axis| spread(axis))?;
    let sum = sum(axis);
    let is_above = move |triangle: &Leaf| middle(triangle, axis) * count as i128 > sum;

    let above_mean = triangles.iter().filter(|triangle| is_above(triangle)).count();
    let is_balanced = above_mean > count / 3 && above_mean + 1 + count / 3 < count;
    Some((is_above, if is_balanced { above_mean } else { count / 2 }))
}

/// The game rounds bounds outwards to 16-bit marks across the piece: lower ones to even marks, and upper ones to odd.
fn rounded(triangles: &[Triangle]) -> Vec<Leaf> {
    const LAST_MARK: i64 = 65_533;
    /// 50 uu, in steps. The marks start two of these before the piece, and end one after it.
    const MARGIN: i64 = 50 << 16;
    /// 0.1 uu, in steps. Bounds that are thinner grow by as much.
    const THINNEST: i64 = MARGIN / 500;
    let piece = [0, 1, 2].map(|axis| span(triangles.as_flattened(), axis));
    let middle = |triangle: &Triangle, axis: usize| {
        let (start, end) = (piece[axis][0] - 2 * MARGIN, piece[axis][1] + MARGIN);
        let mark = |at: i64| (at - start) * LAST_MARK / (end - start);
        let [low, high] = span(triangle, axis);
        let growth = if high - low < THINNEST { THINNEST / 2 } else { 0 };
        ((mark(low - growth) & !1) + ((mark(high + growth) + 1) | 1)) * (end - start)
    };
    triangles.iter().map(|triangle| (*triangle, [0, 1, 2].map(|axis| middle(triangle, axis)))).collect()
}

/// The least and the greatest coordinate along an axis, in steps.
fn span(points: &[Vec3], axis: usize) -> [i64; 2] {
    let along = points.iter().map(|point| i64::from(point.to_array()[axis].to_bits()));
    along.fold([i64::MAX, i64::MIN], |[low, high], at| [low.min(at), high.max(at)])
}
