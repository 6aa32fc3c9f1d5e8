//! The `.cmf` collision meshes of RocketSim and RLGym.

use lockball_core::math::Vec3;

use super::load::{MeshError, vertex};

const UU_PER_UNIT: f64 = 50.0;

/// Three little-endian 32-bit words: a triangle's indices, or a vertex's coordinates.
type Record = [[u8; 4]; 3];

/// The triangles of one `.cmf` file, in uu.
#[doc(hidden)]
pub fn decode_cmf(bytes: &[u8]) -> Result<Vec<[Vec3; 3]>, MeshError> {
    let (triangles, vertices) = split_records(bytes)?;
    let vertices =
        vertices.iter().map(|words| vertex(words.map(|word| f64::from(f32::from_le_bytes(word)) * UU_PER_UNIT)));
    let vertices = vertices.collect::<Result<Vec<_>, _>>()?;
    let corner = |word| {
        let index = u32::from_le_bytes(word);
        vertices.get(index as usize).copied().ok_or(MeshError::NoSuchVertex { index, vertices: vertices.len() })
    };
    // Sized at once, since growing by doubling could take twice the memory.
    let mut decoded = Vec::with_capacity(triangles.len());
    for &[a, b, c] in triangles {
        decoded.push([corner(a)?, corner(b)?, corner(c)?]);
    }
    Ok(decoded)
}

fn split_records(bytes: &[u8]) -> Result<(&[Record], &[Record]), MeshError> {
    let actual = bytes.len() as u64;
    let [triangles, vertices, words @ ..] = bytes.as_chunks::<4>().0 else {
        return Err(MeshError::WrongLength { expected: 8, actual });
    };
    let [triangles, vertices] = [triangles, vertices].map(|count| u32::from_le_bytes(*count));
    let expected = 8 + size_of::<Record>() as u64 * (u64::from(triangles) + u64::from(vertices));
    if expected != actual {
        return Err(MeshError::WrongLength { expected, actual });
    }
    Ok(words.as_chunks().0.split_at(triangles as usize))
}
