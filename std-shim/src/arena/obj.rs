//! Wavefront `.obj`, in uu with z up.
//!
//! Only vertices, faces and groups are read, so that a fault in what only a renderer needs refuses no arena.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use lockball_core::baked_layout::MOST_TRIANGLES;
use lockball_core::math::Vec3;

use super::load::{MeshError, vertex};
use crate::files;

/// The triangles of each object or group in an `.obj` file. Polygons are cut into fans.
///
/// It reads more triangles than an arena holds, but past that no more than one for every 16 bytes of the file.
#[doc(hidden)]
pub fn decode_obj(bytes: &[u8]) -> Result<Vec<Vec<[Vec3; 3]>>, MeshError> {
    decode_at_most(bytes, usize::from(MOST_TRIANGLES).max(bytes.len() / 16))
}

/// Two bytes of a face can make a triangle of 36, so it is their count that bounds the memory.
pub(super) fn decode_at_most(bytes: &[u8], most_triangles: usize) -> Result<Vec<Vec<[Vec3; 3]>>, MeshError> {
    let text = files::text(bytes);
    // The vertices come first, since a face may use one from further down.
    let mut vertices = Vec::new();
    for statement in statements(&text).filter(|statement| statement.kind == Kind::Vertex) {
        vertices.push(statement.coordinates()?);
    }
    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    let (mut vertices_above, mut room) = (0, most_triangles);
    for statement in statements(&text) {
        match statement.kind {
            Kind::Vertex => vertices_above += 1,
            Kind::Group if piece.is_empty() => {}
            Kind::Group => pieces.push(std::mem::take(&mut piece)),
            Kind::Face => statement.cut_into_fan(&vertices, vertices_above, |triangle| {
                room = room.checked_sub(1).ok_or(MeshError::TooManyTriangles { line: statement.line })?;
                piece.push(triangle);
                Ok(())
            })?,
        }
    }
    pieces.extend((!piece.is_empty()).then_some(piece));
    if pieces.is_empty() { Err(MeshError::NoFaces) } else { Ok(pieces) }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Vertex,
    Face,
    Group,
}

struct Statement<'a> {
    /// Where it starts, from 1.
    line: usize,
    kind: Kind,
    /// What follows the keyword, with continued lines joined and no comments.
    arguments: Cow<'a, str>,
}

fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines.map(|line| line.split('#').next().unwrap_or_default().trim()));
    let mut lines = lines.filter(|(_, text)| !text.is_empty());
    std::iter::from_fn(move || {
        let (line, kind, arguments) = lines.find_map(|(line, text)| {
            let keyword_end = text.find(|letter: char| letter.is_whitespace() || letter == '\\');
            let (keyword, arguments) = text.split_at(keyword_end.unwrap_or(text.len()));
            let kind = match keyword {
                "v" | "V" => Kind::Vertex,
                "f" | "F" => Kind::Face,
                "o" | "O" | "g" | "G" => Kind::Group,
                _ => return None,
            };
            Some((line, kind, arguments))
        })?;
        let mut arguments = Cow::from(arguments);
        // A name or a Windows path may end in a backslash and continue nothing.
        while kind != Kind::Group && arguments.ends_with('\\') {
            let joined = arguments.to_mut();
            joined.pop();
            joined.extend([" ", lines.next().map_or("", |(_, text)| text)]);
        }
        Some(Statement { line, kind, arguments })
    })
}

impl Statement<'_> {
    fn refuse(&self, cause: &'static str) -> MeshError {
        MeshError::Statement { line: self.line, cause }
    }

    /// A weight, which only shapes curves, and a colour with or without alpha are passed over.
    fn coordinates(&self) -> Result<[f64; 3], MeshError> {
        let mut numbers = [0.0; 8];
        let mut count = 0;
        let wrong_count = self.refuse("a vertex must be three numbers, and then at most a weight and a colour");
        for word in self.arguments.split_whitespace() {
            let number =
                word.parse().map_err(|_| self.refuse("a vertex must be numbers, with a point for decimals"))?;
            *numbers.get_mut(count).ok_or(wrong_count)? = number;
            count += 1;
        }
        let [x, y, z, ..] = numbers;
        matches!(count, 3 | 4 | 6..).then_some([x, y, z]).ok_or(wrong_count)
    }

    /// A point or a line gives one triangle without area.
    fn cut_into_fan(
        &self,
        vertices: &[[f64; 3]],
        vertices_above: usize,
        mut add: impl FnMut([Vec3; 3]) -> Result<(), MeshError>,
    ) -> Result<(), MeshError> {
        let mut corners = self.arguments.split_whitespace().map(|word| {
            // A texture coordinate's number and a normal's may follow, behind slashes.
            let number = word.split('/').next().unwrap_or_default().parse::<isize>();
            let number = number.map_err(|_| self.refuse("a face must be a list of vertex numbers"))?;
            let index = if number < 0 {
                vertices_above.checked_add_signed(number)
            } else {
                number.unsigned_abs().checked_sub(1)
            };
            let found = index.and_then(|index| vertices.get(index));
            vertex(*found.ok_or(self.refuse("the face uses a vertex that does not exist"))?)
        });
        let first = corners.next().ok_or(self.refuse("the face has no vertices"))??;
        let second = corners.next().unwrap_or(Ok(first))?;
        let mut previous = corners.next().unwrap_or(Ok(second))?;
        add([first, second, previous])?;
        corners.try_for_each(|corner| {
            let corner = corner?;
            add([first, std::mem::replace(&mut previous, corner), corner])
        })
    }
}

/// An `.obj` file that [`decode_obj`] reads back as exactly these triangles.
#[doc(hidden)]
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
