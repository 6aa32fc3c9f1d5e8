//! Wavefront `.obj`, in uu with z up.
//!
//! Only vertices, faces and groups are read, so that a fault in what only a renderer needs refuses no arena.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use lockball_core::baked_layout::MOST_TRIANGLES;
use lockball_core::math::Vec3;

use super::load::{MeshError, vertex};
use super::names::Role;
use super::polygon::triangulate;
use crate::files;

/// The faces from one `o` or `g` statement to the next.
pub(super) struct Group {
    pub(super) role: Role,
    pub(super) triangles: Vec<[Vec3; 3]>,
}

/// The triangles of each object or group in an `.obj` file.
///
/// It reads more triangles than an arena holds, but past that no more than one for every 16 bytes of the file.
#[doc(hidden)]
pub fn decode_obj(bytes: &[u8]) -> Result<Vec<Vec<[Vec3; 3]>>, MeshError> {
    let groups = decode_at_most(bytes, usize::from(MOST_TRIANGLES).max(bytes.len() / 16))?;
    Ok(groups.into_iter().map(|group| group.triangles).collect())
}

/// Two bytes of a face can make a triangle of 36, so it is their count that bounds the memory.
pub(super) fn decode_at_most(bytes: &[u8], most_triangles: usize) -> Result<Vec<Group>, MeshError> {
    let text = files::text(bytes);
    // The vertices come first, since a face may use one from further down.
    let mut vertices = Vec::new();
    for statement in statements(&text).filter(|statement| statement.kind == Kind::Vertex) {
        vertices.push(statement.coordinates()?);
    }
    let (mut groups, mut group) = (Vec::new(), Group { role: Role::Solid, triangles: Vec::new() });
    let (mut vertices_above, mut room, mut object_role) = (0, most_triangles, Role::Solid);
    for statement in statements(&text) {
        match statement.kind {
            Kind::Vertex => vertices_above += 1,
            Kind::Object | Kind::Group => {
                let named = Role::named(&statement.arguments);
                if statement.kind == Kind::Object {
                    object_role = named.unwrap_or(Role::Solid);
                }
                let next = Group { role: named.unwrap_or(object_role), triangles: Vec::new() };
                groups.extend(Some(std::mem::replace(&mut group, next)).filter(|ended| !ended.triangles.is_empty()));
            }
            Kind::Face => {
                let triangles = statement.triangles(&vertices, vertices_above, room)?;
                room -= triangles.len().min(room);
                group.triangles.extend(triangles);
            }
        }
    }
    groups.extend((!group.triangles.is_empty()).then_some(group));
    if groups.is_empty() { Err(MeshError::NoFaces) } else { Ok(groups) }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Vertex,
    Face,
    Object,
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
                "o" | "O" => Kind::Object,
                "g" | "G" => Kind::Group,
                _ => return None,
            };
            Some((line, kind, arguments))
        })?;
        let mut arguments = Cow::from(arguments);
        // A name or a Windows path may end in a backslash and continue nothing.
        while matches!(kind, Kind::Vertex | Kind::Face) && arguments.ends_with('\\') {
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
    fn triangles(
        &self,
        vertices: &[[f64; 3]],
        vertices_above: usize,
        room: usize,
    ) -> Result<Vec<[Vec3; 3]>, MeshError> {
        let corners = self.arguments.split_whitespace().map(|word| {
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
        let mut corners = corners.take(room + 3).collect::<Result<Vec<_>, _>>()?;
        let last = *corners.last().ok_or(self.refuse("the face has no vertices"))?;
        corners.resize(corners.len().max(3), last);
        if corners.len() - 2 > room {
            return Err(MeshError::TooManyTriangles { line: self.line });
        }
        triangulate(&corners).map_err(|cause| self.refuse(cause))
    }
}

/// An `.obj` file that [`decode_obj`] reads back as exactly these triangles.
#[doc(hidden)]
pub fn encode_obj(triangles: &[[Vec3; 3]]) -> String {
    encode_objects([("arena".to_owned(), triangles.to_vec())].into_iter())
}

/// Each object has its own vertices, as editors expect.
pub(super) fn encode_objects(objects: impl Iterator<Item = (String, Vec<[Vec3; 3]>)>) -> String {
    let mut text =
        String::from("# Units are uu, z is up, axes are left-handed, and faces look into the playable space.\n");
    let mut vertices_above = 0;
    for (name, triangles) in objects {
        let _ = writeln!(text, "o {name}");
        let (mut faces, mut numbers) = (String::new(), HashMap::new());
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| {
                *numbers.entry(corner.to_array().map(|coordinate| coordinate.to_bits())).or_insert_with(|| {
                    let _ = writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z);
                    vertices_above += 1;
                    vertices_above
                })
            });
            let _ = writeln!(faces, "f {a} {b} {c}");
        }
        text += &faces;
    }
    text
}
