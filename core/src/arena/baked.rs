//! The bytes of a baked arena: checked once, then read in place. `docs/formats.md` has the layout.

use xxhash_rust::xxh3::xxh3_64;

use super::Arena;
use super::layout::{
    BOUNDS_BYTES, CELL_BITS, EdgeKind, FARTHEST_VERTEX, MAGIC, MOST_CELLS_ALONG, MOST_TRIANGLES, PLAIN_VERSION,
    PieceKind, RECORD_BYTES, Record, VERSION, read_bounds,
};
use super::plane::Planes;
use crate::geometry::{Bounds, Triangle};
use crate::math;
use crate::math::proved::{Scalar, Unit, Vec3};

/// No edge of a mesh that convex shapes meet is longer, in uu. It is the diagonal of a square floor as large as any.
pub(super) const LONGEST_EDGE: Scalar = Scalar::from_int(23_000);

/// Why some bytes are not a baked arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// They do not start as one.
    #[error("this is not a baked arena")]
    NotAnArena,
    /// They have this format version, from a later release.
    #[error("the baked arena has format version {0}, but this release reads up to {VERSION}")]
    Version(u32),
    /// There are fewer than the header calls for.
    #[error("the baked arena is truncated")]
    Truncated,
    /// There are more than the header calls for.
    #[error("the baked arena is longer than its header says")]
    TooLong,
    /// They have changed since they were baked.
    #[error("the baked arena is damaged: its checksum does not match")]
    Checksum,
    /// The header or the search grid is out of range.
    #[error("the baked arena's header or search grid is out of range")]
    Grid,
    /// The triangle with this index is out of range, or its normals do not fit it.
    #[error("triangle {0} of the baked arena is out of range")]
    Triangle(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Baked<'a> {
    pub(super) checksum: u64,
    pub(super) planes: Planes,
    /// Whether none is longer than `LONGEST_EDGE`.
    pub(super) has_short_edges: bool,
    first_cell: Vec3<i32>,
    cell_counts: Vec3<i32>,
    /// How far a wide box and a long one reach from the centre spot, in uu. They hold no triangle, and most of the play.
    open_spaces: [Vec3<i32>; 2],
    /// Where each cell's entries start, x fastest, and where the last one's end.
    starts: &'a [[u8; 4]],
    entries: &'a [[u8; 2]],
    bounds: &'a [[u8; BOUNDS_BYTES]],
    records: &'a [[u8; RECORD_BYTES]],
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8], count: u32) -> Result<&'a [[u8; N]], ArenaError> {
    let length = usize::try_from(count).ok().and_then(|count| count.checked_mul(N));
    Ok(length.and_then(|length| bytes.split_off(..length)).ok_or(ArenaError::Truncated)?.as_chunks().0)
}

fn take_one<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ArenaError> {
    take(bytes, 1)?.first().copied().ok_or(ArenaError::Truncated)
}

impl<'a> Baked<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, ArenaError> {
        let rest = &mut bytes.strip_prefix(&MAGIC).ok_or(ArenaError::NotAnArena)?;
        let version = u32::from_le_bytes(take_one(rest)?);
        if !(PLAIN_VERSION..=VERSION).contains(&version) {
            return Err(ArenaError::Version(version));
        }
        let checksum = u64::from_le_bytes(take_one(rest)?);
        let checked = *rest;
        let mut word = || take_one(rest).map(u32::from_le_bytes);
        let (planes, triangle_count, entry_count) = (word()?, word()?, word()?);
        let mut vector = || Ok(Vec3::new(word()?, word()?, word()?).map(u32::cast_signed));
        let (first_cell, cell_counts) = (vector()?, vector()?);
        let is_in_range = planes <= u32::from(Planes::ALL.0)
            && triangle_count <= u32::from(MOST_TRIANGLES)
            && first_cell.all(|cell| (-MOST_CELLS_ALONG..=MOST_CELLS_ALONG).contains(&cell))
            && cell_counts.all(|count| (1..=MOST_CELLS_ALONG).contains(&count));
        if !is_in_range {
            return Err(ArenaError::Grid);
        }
        let baked = Self {
            checksum,
            planes: Planes(planes as u8),
            has_short_edges: false,
            first_cell,
            cell_counts,
            open_spaces: [Vec3::splat(0); 2],
            starts: take(rest, (cell_counts.x * cell_counts.y * cell_counts.z + 1).cast_unsigned())?,
            entries: take(rest, entry_count)?,
            bounds: take(rest, triangle_count)?,
            records: take(rest, triangle_count)?,
        };
        if !rest.is_empty() {
            return Err(ArenaError::TooLong);
        }
        if xxh3_64(checked) != checksum {
            return Err(ArenaError::Checksum);
        }
        baked.check(entry_count)?;
        let is_short = |from: Vec3, to: Vec3| !(to - from).longer_than(LONGEST_EDGE);
        let mut triangles = baked.records().map(|record| record.triangle().vertices);
        let has_short_edges = triangles.all(|[a, b, c]| is_short(a, b) && is_short(b, c) && is_short(c, a));
        let open_spaces = [[0, 1, 2], [1, 0, 2]].map(|axes| baked.find_open_space(axes));
        Ok(Self { open_spaces, has_short_edges, ..baked })
    }

    fn check(&self, entry_count: u32) -> Result<(), ArenaError> {
        let starts = self.starts.iter().map(|&start| u32::from_le_bytes(start));
        let is_known = |index: u16| usize::from(index) < self.records.len();
        if !starts.chain([entry_count]).is_sorted()
            || !self.entries.iter().all(|&entry| is_known(u16::from_le_bytes(entry)))
        {
            return Err(ArenaError::Grid);
        }
        let is_in_range = |record: Record<'_>| {
            let has_neighbours =
                (0..3).all(|edge| !matches!(record.edge_kind(edge), EdgeKind::Convex(index) if !is_known(index)));
            has_neighbours && fits_together(&record.triangle())
        };
        self.records()
            .position(|record| !is_in_range(record))
            .map_or(Ok(()), |index| Err(ArenaError::Triangle(index as u32)))
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.records.iter().map(Record)
    }

    pub(super) fn record(&self, index: u16) -> Option<Record<'a>> {
        self.records.get(usize::from(index)).map(Record)
    }

    /// The least and the greatest cell that `bounds` reaches into, counted from the grid's first, if there are any.
    fn cells(&self, bounds: &Bounds) -> Option<(Vec3<i32>, Vec3<i32>)> {
        let cell = |corner: Vec3<i32>| corner.map(|coordinate| coordinate >> CELL_BITS) - self.first_cell;
        let least = cell(bounds.least()).map(|cell| cell.max(0));
        let greatest = cell(bounds.greatest()).zip(self.cell_counts, |cell, count| cell.min(count - 1));
        (greatest - least).all(|span| span >= 0).then_some((least, greatest))
    }

    /// The entries of the cells from `first_x` to `last_x` in one row.
    fn entries(&self, (first_x, last_x): (i32, i32), y: i32, z: i32) -> &'a [[u8; 2]] {
        let row = (z * self.cell_counts.y + y) * self.cell_counts.x;
        let start = |x: i32| self.starts.get((row + x) as usize).map_or(0, |&start| u32::from_le_bytes(start) as usize);
        self.entries.get(start(first_x)..start(last_x + 1)).unwrap_or_default()
    }

    /// Widens a narrow box round the centre spot along each axis in turn, as far as no triangle is in it.
    fn find_open_space(&self, axes: [usize; 3]) -> Vec3<i32> {
        /// In uu. Nearly all play is below that z, and ramps to a ceiling are above it.
        const NARROW: [i32; 3] = [512, 512, 1024];
        // How far a triangle's bounds are from the centre spot, along each axis.
        let gaps = |own: [i16; 8]| [0, 1, 2].map(|axis| i32::from(own[axis].max(own[axis + 3])));
        let mut reach = NARROW;
        for axis in axes {
            let is_in_line = |gaps: &[i32; 3]| (0..3).all(|other| other == axis || gaps[other] <= reach[other]);
            let in_line = self.bounds.iter().map(read_bounds).map(gaps).filter(is_in_line);
            reach[axis] = in_line.map(|gaps| gaps[axis]).fold(i16::MAX.into(), i32::min).max(0) - 1;
        }
        Vec3::from_array(reach)
    }

    /// Whether no triangle is within `reach` of a point. It may say no when in doubt.
    pub(super) fn is_clear(&self, centre: Vec3, reach: Scalar) -> bool {
        let farthest = centre.map(|coordinate| (coordinate.abs() + reach).to_int());
        let holds = |open: &Vec3<i32>| farthest.x < open.x && farthest.y < open.y && farthest.z < open.z;
        self.open_spaces.iter().any(holds) || self.are_cells_empty(centre, reach)
    }

    #[inline(never)]
    fn are_cells_empty(&self, centre: Vec3, reach: Scalar) -> bool {
        self.cells(&Bounds::around(centre, Vec3::splat(reach))).is_none_or(|(least, greatest)| {
            (least.z..greatest.z + 1)
                .all(|z| (least.y..greatest.y + 1).all(|y| self.entries((least.x, greatest.x), y, z).is_empty()))
        })
    }

    /// A triangle's own bounds, as they are stored.
    pub(super) fn stored_bounds(&self, index: u16) -> Option<[i16; 8]> {
        self.bounds.get(usize::from(index)).map(read_bounds)
    }

    /// Visits each triangle whose own bounds overlap these, once.
    #[inline(never)]
    pub(super) fn visit(&self, bounds: &Bounds, visit: &mut dyn FnMut(u16, Record<'a>)) {
        let Some((least, greatest)) = self.cells(bounds) else { return };
        for z in least.z..greatest.z + 1 {
            for y in least.y..greatest.y + 1 {
                for x in least.x..greatest.x + 1 {
                    let entries = self.entries((x, x), y, z);
                    if entries.is_empty() {
                        continue;
                    }
                    // A triangle that begins below this cell has been met, along each axis on which this is not the first.
                    let corner = (Vec3::new(x, y, z) + self.first_cell).map(|cell| cell << CELL_BITS);
                    let is_first = Vec3::new(x == least.x, y == least.y, z == least.z);
                    let start =
                        corner.zip(is_first, |corner, is_first| if is_first { i16::MIN.into() } else { corner });
                    self.visit_entries(entries, bounds, start, visit);
                }
            }
        }
    }

    /// Visits the triangles that overlap `bounds` and have no part below `start`, in uu.
    #[inline(never)]
    fn visit_entries(
        &self,
        entries: &[[u8; 2]],
        bounds: &Bounds,
        start: Vec3<i32>,
        visit: &mut dyn FnMut(u16, Record<'a>),
    ) {
        for index in entries.iter().map(|&entry| u16::from_le_bytes(entry)) {
            if let Some(own) = self.stored_bounds(index)
                && bounds.overlaps(own)
                && let Some(record) = self.record(index)
                && (Vec3::new(own[0], own[1], own[2]).map(i32::from) - start).all(|past| past >= 0)
            {
                visit(index, record);
            }
        }
    }
}

impl<'a> Arena<'a> {
    /// All of a baked arena's triangles in their order, each with its piece's number and kind.
    #[doc(hidden)]
    pub fn triangles_by_piece(&self) -> impl Iterator<Item = ([math::Vec3; 3], u8, PieceKind)> + use<'a> {
        let records = self.mesh().copied().into_iter().flat_map(|mesh| mesh.records());
        records.map(|record| (record.triangle().vertices.map(Vec3::public), record.piece(), record.kind()))
    }
}

/// The queries' arithmetic stays in range only for a triangle whose parts agree with each other.
fn fits_together(triangle: &Triangle) -> bool {
    const SQUARE: Unit = Unit::lit("0.00001");
    let is_on = |distance: Scalar| distance.is_within(Scalar::ONE);
    triangle.vertices.iter().all(|vertex| vertex.is_within(FARTHEST_VERTEX.proved()))
        && triangle.normal.is_unit()
        && triangle.edge_normals.iter().all(|normal| normal.is_unit() && normal.dot(triangle.normal).is_within(SQUARE))
        && (0..3).all(|edge| {
            let end = triangle.vertices[(edge + 1) % 3];
            is_on(triangle.height(end)) && is_on(triangle.beyond(edge, end))
        })
}
