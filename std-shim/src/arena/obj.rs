//! Wavefront `.obj`, in uu with z up.

use std::collections::HashMap;
use std::fmt::Write;

use lockball_core::math::Vec3;

use super::load::{MeshError, vertex};
use crate::files;

/// The triangles of each object or group in an `.obj` file. Polygons are cut into fans.
pub fn decode_obj(bytes: &[u8]) -> Result<Vec<Vec<[Vec3; 3]>>, MeshError> {
    let shape = shape_statements(&files::text(bytes));
    let options = tobj::LoadOptions { triangulate: true, ignore_points: false, ..Default::default() };
    let mut unread = shape.as_bytes();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
    let (models, _) = loaded.map_err(|error| {
        let line = shape[..shape.len() - unread.len()].lines().count();
        MeshError::Statement { line, cause: describe(error) }
    })?;
    let pieces = models.iter().filter(|model| !model.mesh.indices.is_empty()).map(|model| triangles(&model.mesh));
    let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
    if pieces.is_empty() { Err(MeshError::NoFaces) } else { Ok(pieces) }
}

/// Blanks all but vertices, faces and groups, so that a fault in what only a renderer needs refuses no arena.
fn shape_statements(text: &str) -> String {
    let mut shape = String::with_capacity(text.len());
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let statement = line.split('#').next().unwrap_or_default().trim().to_ascii_lowercase();
        if matches!(statement.split_whitespace().next(), Some("v" | "f" | "o" | "g")) {
            shape.push_str(&statement);
        }
        shape.push('\n');
    }
    shape
}

fn describe(error: tobj::LoadError) -> &'static str {
    use tobj::LoadError::{FaceColorOutOfBounds, FaceParseError, FaceVertexOutOfBounds, InvalidPolygon};
    match error {
        FaceParseError => "a face must be a list of vertex numbers",
        // These are found only when the object is complete.
        FaceVertexOutOfBounds => "a face at or above this line uses a vertex that does not exist",
        InvalidPolygon => "a face at or above this line has no vertices",
        FaceColorOutOfBounds => "only some of the vertices above this line have colours",
        _ => "a vertex must be three numbers, with a point for decimals",
    }
}

fn triangles(mesh: &tobj::Mesh) -> Result<Vec<[Vec3; 3]>, MeshError> {
    let vertices = mesh.positions.as_chunks().0.iter().copied().map(vertex).collect::<Result<Vec<_>, _>>()?;
    Ok(mesh.indices.as_chunks().0.iter().map(|corners| corners.map(|index| vertices[index as usize])).collect())
}

/// An `.obj` file that [`decode_obj`] reads back as exactly these triangles.
pub fn encode_obj(triangles: &[[Vec3; 3]]) -> String {
    let mut vertices = String::from("# Units are uu, z is up, and faces look into the playable space.\no arena\n");
    let mut faces = String::new();
    let mut numbers = HashMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| {
            let next_number = numbers.len() + 1;
            *numbers.entry(corner.to_array().map(|coordinate| coordinate.to_bits())).or_insert_with(|| {
                let _ = writeln!(vertices, "v {} {} {}", corner.x, corner.y, corner.z);
                next_number
            })
        });
        let _ = writeln!(faces, "f {a} {b} {c}");
    }
    vertices + &faces
}
