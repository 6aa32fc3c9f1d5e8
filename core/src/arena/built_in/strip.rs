//! A long flat facet, cut into triangles as a mesh's would be.
//!
//! The ball's normal is the mean over the triangles that it touches, so a facet counts for as many as it has in reach.

use crate::geometry::{Surface, Triangle};
use crate::math::proved::{Scalar, Unit, Vec3};

/// A facet as seen from a point. Lengths are in uu.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) surface: Surface,
    /// In its plane, from one long edge to the other.
    pub(super) across: Vec3<Unit>,
    /// How far the point is that way from the strip's middle.
    pub(super) offset: Scalar,
    pub(super) half_width: Scalar,
}

/// How a strip is cut along its length: into equal cells, each of two triangles. Lengths are in uu.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub(super) tangent: Vec3<Unit>,
    /// How far the point is that way from the start of the first cell.
    pub(super) along: Scalar,
    pub(super) length: Scalar,
    pub(super) count: i32,
    /// Whether the diagonals run towards `across` as they run along the tangent.
    pub(super) rises: bool,
}

/// The nearest place on one triangle.
pub(super) struct Nearest {
    /// From that place to the point.
    pub(super) offset: Vec3,
    /// Whether the place is on a long edge, and if so, whether that is the one towards `across`.
    pub(super) edge: Option<bool>,
}

impl Strip {
    /// With `across` pointing upwards.
    pub(super) fn upright(self) -> Self {
        let is_reversed = self.across.z.is_negative();
        Self { across: self.across.negated_if(is_reversed), offset: self.offset.negated_if(is_reversed), ..self }
    }

    /// Reports the nearest place on each triangle that is within `reach`. With no cells, the strip is one endless face.
    pub(super) fn nearest_places(&self, cells: Option<Cells>, reach: Scalar, mut report: impl FnMut(Nearest)) {
        let Self { surface: Surface { distance: height, normal }, across, offset, half_width } = *self;
        let tangent = cells.map_or(Vec3::ZERO, |cells| cells.tangent);
        let nearest_offset = offset.clamped(half_width);
        let is_in_reach = |along: Scalar, aside: Scalar| !Vec3::new(along, aside, height).longer_than(reach);
        if !is_in_reach(Scalar::ZERO, offset - nearest_offset) {
            return;
        }
        let mut offer = |along: Scalar, aside: Scalar, edge| {
            if is_in_reach(along, aside) {
                let offset =
                    (tangent.wide_times(along) + across.wide_times(aside) + normal.wide_times(height)).narrowed();
                report(Nearest { offset, edge });
            }
        };
        let edge = (nearest_offset != offset).then_some(offset.is_positive());
        let Some(cells @ Cells { length, rises, .. }) = cells else {
            return offer(Scalar::ZERO, offset - nearest_offset, edge);
        };
        let diagonal = Vec3::new(length, (half_width + half_width).negated_if(!rises), Scalar::ZERO);
        let Some((direction, diagonal_length)) = diagonal.direction_and_length() else { return };
        for from_middle in cells.within(reach) {
            let point = Vec3::new(from_middle, offset, Scalar::ZERO);
            // One triangle has the cell's nearest place, and the other's is on the diagonal.
            let from_diagonal = point - direction.times(point.dot(direction).clamped(diagonal_length.half()));
            offer(from_diagonal.x, from_diagonal.y, None);
            offer(point.x - point.x.clamped(length.half()), offset - nearest_offset, edge);
        }
    }

    /// Reports the triangles of the cells that are within `reach`, placed with the point at the origin.
    pub(super) fn triangles(&self, cells: Cells, reach: Scalar, mut report: impl FnMut(&Triangle)) {
        let Self { surface: Surface { distance: height, normal }, across, offset, half_width } = *self;
        if !offset.is_within(half_width + reach) {
            return;
        }
        // Square to the normal, which leans a little on a ramp that widens.
        let Some(tangent) = cells.tangent.across(normal).direction() else { return };
        let left = normal.cross(tangent);
        let is_reversed = left.dot(across).is_negative();
        let (long, short) = (tangent.times(cells.length.half()), left.times(half_width));
        for from_middle in cells.within(reach) {
            let middle = -(tangent.times(from_middle) + across.times(offset) + normal.times(height));
            let mut corners =
                [middle - long - short, middle + long - short, middle + long + short, middle - long + short];
            corners.rotate_left(usize::from(cells.rises == is_reversed));
            let [a, b, c, d] = corners;
            [[a, b, c], [c, d, a]]
                .into_iter()
                .filter_map(|vertices| Triangle::new(vertices, normal))
                .for_each(|triangle| report(&triangle));
        }
    }
}

impl Cells {
    /// For each cell that reaches to within `reach` of the point along the strip, how far the point is past its middle.
    fn within(self, reach: Scalar) -> impl Iterator<Item = Scalar> {
        let Self { along, length, count, .. } = self;
        let cell_at = move |along: Scalar| (along / length).to_int().clamp(0, count - 1);
        (cell_at(along - reach)..=cell_at(along + reach))
            .rev()
            .map(move |cell| along - length * Scalar::from_int(cell as i16) - length.half())
    }
}
