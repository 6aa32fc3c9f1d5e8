//! The bytes of a baked arena: checked once, then read in place. `docs/formats.md` has the layout.

use core::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::layout::{
    BOUNDS_BYTES, CELL_BITS, EdgeKind, FARTHEST_VERTEX, MAGIC, MOST_CELLS_ALONG, MOST_TRIANGLES, RECORD_BYTES, Record,
    VERSION, read_bounds,
};
use super::plane::Planes;
use crate::geometry::Triangle;
use crate::math::proved::{Scalar, Unit, Vec3};

/// Why some bytes are not a baked arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArenaError {
    /// They do not start as one.
    NotAnArena,
    /// They have this format version, from a later release.
    Version(u32),
    /// There are fewer than the header calls for.
    Truncated,
    /// There are more than the header calls for.
    TooLong,
    /// They have changed since they were baked.
    Checksum,
    /// The header or the search grid is out of range.
    Grid,
    /// The triangle with this index is out of range, or its normals do not fit it.
    Triangle(u32),
}

/// The least and the greatest corner of a box along the world's axes, in whole uu.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    least: Vec3<i32>,
    greatest: Vec3<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Baked<'a> {
    pub(super) checksum: u64,
    pub(super) planes: Planes,
    first_cell: Vec3<i32>,
    cell_counts: Vec3<i32>,
    /// A box of empty cells round the centre spot, where most play is. It is in the form of `Bounds::limits`.
    open_space: [i16; 8],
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
        if version != VERSION {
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
            first_cell,
            cell_counts,
            open_space: [i16::MIN; 8],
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
        baked.check(entry_count).map(|()| Self { open_space: baked.find_open_space(), ..baked })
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

    #[inline]
    pub(super) fn record(&self, index: u16) -> Option<Record<'a>> {
        self.records.get(usize::from(index)).map(Record)
    }

    /// The grid's cells that `bounds` reaches into, counted from its first, or `None` if there are none.
    #[inline]
    fn cells(&self, bounds: &Bounds) -> Option<Bounds> {
        let cell = |corner: Vec3<i32>| corner.map(|coordinate| coordinate >> CELL_BITS) - self.first_cell;
        let least = cell(bounds.least).map(|cell| cell.max(0));
        let greatest = cell(bounds.greatest).zip(self.cell_counts, |cell, count| cell.min(count - 1));
        (greatest - least).all(|span| span >= 0).then_some(Bounds { least, greatest })
    }

    /// The entries of the cells from `first_x` to `last_x` in one row.
    #[inline]
    fn entries(&self, (first_x, last_x): (i32, i32), y: i32, z: i32) -> &'a [[u8; 2]] {
        let row = (z * self.cell_counts.y + y) * self.cell_counts.x;
        let start = |x: i32| self.starts.get((row + x) as usize).map_or(0, |&start| u32::from_le_bytes(start) as usize);
        self.entries.get(start(first_x)..start(last_x + 1)).unwrap_or_default()
    }

    /// Grows a box from the centre spot, a cell at a time on each side in turn.
    fn find_open_space(&self) -> [i16; 8] {
        let mut open = Bounds { least: Vec3::splat(0), greatest: Vec3::splat(-1) };
        for _ in 0..MOST_CELLS_ALONG / 2 {
            for step in [[1, 1, 1], [0, 0, 1], [1, 0, 0], [0, 1, 0]].map(Vec3::from_array) {
                let step = step.map(|cells| cells << CELL_BITS);
                let grown = Bounds { least: open.least - step, greatest: open.greatest + step };
                if (grown.greatest - grown.least).all(|size| (0..=i16::MAX.into()).contains(&size))
                    && self.are_cells_empty(&grown)
                {
                    open = grown;
                }
            }
        }
        open.limits()
    }

    /// Whether no triangle reaches into `bounds`. It may say no when in doubt.
    #[apply(hot)]
    pub(super) fn is_clear(&self, bounds: &Bounds) -> bool {
        !is_any_above(bounds.limits(), self.open_space) || self.are_cells_empty(bounds)
    }

    #[inline(never)]
    fn are_cells_empty(&self, bounds: &Bounds) -> bool {
        self.cells(bounds).is_none_or(|Bounds { least, greatest }| {
            (least.z..greatest.z + 1)
                .all(|z| (least.y..greatest.y + 1).all(|y| self.entries((least.x, greatest.x), y, z).is_empty()))
        })
    }

    /// Visits each triangle whose own bounds overlap these, once.
    #[inline]
    pub(super) fn visit(&self, bounds: &Bounds, mut visit: impl FnMut(u16, Record<'a>)) {
        let Some(Bounds { least, greatest }) = self.cells(bounds) else { return };
        let limits = bounds.limits();
        for z in least.z..greatest.z + 1 {
            for y in least.y..greatest.y + 1 {
                for x in least.x..greatest.x + 1 {
                    for &entry in self.entries((x, x), y, z) {
                        let index = u16::from_le_bytes(entry);
                        let Some(own) = self.bounds.get(usize::from(index)).map(read_bounds) else { continue };
                        if is_any_above(own, limits) {
                            continue;
                        }
                        // Of all the cells that hold both, only the first counts.
                        let own_first =
                            Vec3::new(0, 1, 2).map(|axis| i32::from(own[axis]) >> CELL_BITS) - self.first_cell;
                        if let Some(record) =
                            self.record(index).filter(|_| own_first.zip(least, i32::max) == Vec3::new(x, y, z))
                        {
                            visit(index, record);
                        }
                    }
                }
            }
        }
    }
}

/// With no early exit, this is one vector compare.
#[apply(hot)]
fn is_any_above(numbers: [i16; 8], limits: [i16; 8]) -> bool {
    numbers.iter().zip(limits).fold(false, |is_above, (&number, limit)| is_above | (number > limit))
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

impl Bounds {
    /// The box that reaches `extents` from `centre` along each axis.
    #[inline]
    pub(super) fn around(centre: Vec3, extents: Vec3) -> Self {
        Self { least: (centre - extents).map(Scalar::to_int), greatest: (centre + extents).map(Scalar::to_int) }
    }

    /// The box that holds some points.
    #[inline]
    pub(super) fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let nothing = Self { least: Vec3::splat(i16::MAX.into()), greatest: Vec3::splat(i16::MIN.into()) };
        points.into_iter().map(|point| point.map(Scalar::to_int)).fold(nothing, |bounds, point| Self {
            least: bounds.least.zip(point, i32::min),
            greatest: bounds.greatest.zip(point, i32::max),
        })
    }

    /// What no number of a triangle's stored bounds is above, if it overlaps these.
    #[inline]
    fn limits(&self) -> [i16; 8] {
        let (greatest, least) = (self.greatest, self.least);
        [greatest.x, greatest.y, greatest.z, -least.x, -least.y, -least.z, 0, 0].map(|limit| limit as i16)
    }
}

impl fmt::Display for ArenaError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnArena => formatter.write_str("this is not a baked arena"),
            Self::Version(version) => {
                write!(formatter, "the baked arena has format version {version}, but this release reads {VERSION}")
            }
            Self::Truncated => formatter.write_str("the baked arena is truncated"),
            Self::TooLong => formatter.write_str("the baked arena is longer than its header says"),
            Self::Checksum => formatter.write_str("the baked arena is damaged: its checksum does not match"),
            Self::Grid => formatter.write_str("the baked arena's header or search grid is out of range"),
            Self::Triangle(index) => write!(formatter, "triangle {index} of the baked arena is out of range"),
        }
    }
}

impl core::error::Error for ArenaError {}
