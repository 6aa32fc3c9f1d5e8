//! The layout of a baked arena, for the baker in `lockball` and the reader here. `docs/formats.md` describes it.
//!
//! It is public only because the two are separate crates, and may change in any release.

use crate::geometry::Triangle;
use crate::math::{Format, Scalar, Unit, Vec3, proved};

/// The first bytes.
pub const MAGIC: [u8; 8] = *b"LBARENA\0";
/// The latest format version, which has rims and nets.
pub const VERSION: u32 = 2;
/// An arena without those is written in this version, which every release reads.
pub const PLAIN_VERSION: u32 = 1;
/// A grid cell is 2⁸ uu wide.
pub const CELL_BITS: u32 = 8;
/// No coordinate of a vertex passes this, in uu.
pub const FARTHEST_VERTEX: Scalar = Scalar::from_int(8000);
/// A triangle's index is 16 bits.
pub const MOST_TRIANGLES: u16 = u16::MAX;
pub(super) const MOST_CELLS_ALONG: i32 = 64;

pub(super) const BOUNDS_BYTES: usize = size_of::<[i16; 8]>();

// A triangle's record: seven vectors, and then these.
const NEIGHBOURS: usize = 7 * 3 * size_of::<i32>();
const EDGE_KINDS: usize = NEIGHBOURS + 3 * size_of::<u16>();
const PIECE: usize = EDGE_KINDS + 1;
pub(super) const RECORD_BYTES: usize = PIECE + 1;

/// What a piece of a mesh is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// As the walls are.
    Solid,
    /// Solid, with half the usual friction for the ball, as the rim in Hoops.
    Rim,
    /// Only the ball feels it, from its front and with 0.7 of the usual friction.
    Net,
}

/// How a triangle meets the one across an edge, whose index this holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// There is none.
    Open,
    /// Level or in a hollow, so the edge cannot be touched before a face.
    Concave(u16),
    /// In a ridge.
    Convex(u16),
}

/// A triangle's least corner, its greatest corner negated, in whole uu; 1 for a net; and a zero. One vector compare
/// tests them.
pub fn write_bounds(least: [i32; 3], greatest: [i32; 3], is_net: bool) -> impl Iterator<Item = u8> {
    let numbers = least.into_iter().chain(greatest.map(|bound| -bound)).chain([is_net.into(), 0]);
    numbers.flat_map(|number| (number as i16).to_le_bytes())
}

pub(super) fn read_bounds(bytes: &[u8; BOUNDS_BYTES]) -> [i16; 8] {
    core::array::from_fn(|index| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
}

/// A triangle's record. Edge `i` runs from vertex `i` to the next.
pub fn write_record(
    normal: Vec3<Unit>,
    vertices: [Vec3; 3],
    edge_normals: [Vec3<Unit>; 3],
    edge_kinds: [EdgeKind; 3],
    (piece, kind): (u8, PieceKind),
) -> [u8; RECORD_BYTES] {
    let mut record = [0; _];
    let vectors = [normal.map(Unit::to_bits)]
        .into_iter()
        .chain(vertices.map(|vertex| vertex.map(Scalar::to_bits)))
        .chain(edge_normals.map(|normal| normal.map(Unit::to_bits)));
    for (word, bits) in record.as_chunks_mut().0.iter_mut().zip(vectors.flat_map(Vec3::to_array)) {
        *word = bits.to_le_bytes();
    }
    for (edge, kind) in edge_kinds.into_iter().enumerate() {
        let (code, neighbour) = match kind {
            EdgeKind::Open => (0, 0),
            EdgeKind::Concave(neighbour) => (1, neighbour),
            EdgeKind::Convex(neighbour) => (2, neighbour),
        };
        record[NEIGHBOURS + 2 * edge..][..2].copy_from_slice(&neighbour.to_le_bytes());
        record[EDGE_KINDS] |= code << (2 * edge);
    }
    record[EDGE_KINDS] |= (kind as u8) << 6;
    record[PIECE] = piece;
    record
}

/// A triangle's record, read in place.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(pub(super) &'a [u8; RECORD_BYTES]);

impl Record<'_> {
    /// The number of its piece of the mesh, which differs from those of the piece before and of the pieces near it.
    pub(super) fn piece(self) -> u8 {
        self.0[PIECE]
    }

    pub(super) fn kind(self) -> PieceKind {
        match self.0[EDGE_KINDS] >> 6 {
            0 => PieceKind::Solid,
            1 => PieceKind::Rim,
            _ => PieceKind::Net,
        }
    }

    fn vector<F: Format>(self, index: usize) -> Vec3<proved::Fixed<F>> {
        let words = self.0.as_chunks::<4>().0;
        Vec3::new(0, 1, 2).map(|axis| proved::Fixed::from_bits(i32::from_le_bytes(words[3 * index + axis])))
    }

    pub(super) fn triangle(self) -> Triangle {
        Triangle {
            normal: self.vector(0),
            vertices: [self.vector(1), self.vector(2), self.vector(3)],
            edge_normals: [self.vector(4), self.vector(5), self.vector(6)],
        }
    }

    pub(super) fn edge_kind(self, edge: usize) -> EdgeKind {
        let neighbour = u16::from_le_bytes([self.0[NEIGHBOURS + 2 * edge], self.0[NEIGHBOURS + 2 * edge + 1]]);
        match (self.0[EDGE_KINDS] >> (2 * edge)) & 3 {
            0 => EdgeKind::Open,
            1 => EdgeKind::Concave(neighbour),
            _ => EdgeKind::Convex(neighbour),
        }
    }
}
