//! What bodies look like, each look kept once. `Piece` in ports/web/src/viewer/film.ts reads them.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use lockball_core::rigid::{Faces, Geometry, Outline};
use lockball_core::view::Pose;
use serde::Serialize;

use super::level::floats;

/// About how many numbers a piece takes on the page.
const PIECE_NUMBERS: usize = 24;

#[derive(Default, Serialize)]
pub(super) struct Looks {
    /// The shapes of a body.
    looks: Vec<Vec<Piece>>,
    /// Nine coordinates a triangle, in uu.
    hulls: Vec<Vec<f32>>,
    /// Places in those lists, by hash: an outline borrows from its scene, and so cannot be kept.
    #[serde(skip)]
    known_looks: HashMap<u64, usize>,
    #[serde(skip)]
    known_hulls: HashMap<u64, usize>,
    /// About how many numbers they take on the page.
    #[serde(skip)]
    pub(super) numbers: usize,
}

#[derive(Serialize)]
struct Piece {
    #[serde(flatten)]
    form: Form,
    pose: Pose,
    sensor: bool,
}

/// Lengths are in uu.
#[derive(Serialize)]
#[serde(tag = "form", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Form {
    Sphere { radius: f32 },
    Cuboid { half: [f32; 3] },
    Capsule { radius: f32, half_length: f32 },
    Hull { hull: usize },
}

impl Looks {
    /// The place of the look of a body with these shapes.
    pub(super) fn place_of(&mut self, outlines: &[Outline<'_>]) -> usize {
        let place = *self.known_looks.entry(hash_of(outlines)).or_insert(self.looks.len());
        if place == self.looks.len() {
            let pieces = outlines.iter().map(|outline| self.piece(outline)).collect();
            self.looks.push(pieces);
            self.numbers += PIECE_NUMBERS * outlines.len();
        }
        place
    }

    fn piece(&mut self, outline: &Outline<'_>) -> Piece {
        let form = match outline.geometry {
            Geometry::Sphere { radius } => Form::Sphere { radius: radius.to_f32() },
            Geometry::Cuboid { half } => Form::Cuboid { half: floats(half) },
            Geometry::Capsule { radius, half_length } => {
                Form::Capsule { radius: radius.to_f32(), half_length: half_length.to_f32() }
            }
            Geometry::Hull(faces) => Form::Hull { hull: self.hull(faces) },
        };
        Piece { form, pose: Pose::new(outline.position, outline.orientation), sensor: outline.is_sensor }
    }

    fn hull(&mut self, faces: Faces<'_>) -> usize {
        let place = *self.known_hulls.entry(hash_of(faces)).or_insert(self.hulls.len());
        if place == self.hulls.len() {
            self.hulls.push(faces.triangles().flatten().flat_map(floats).collect());
            self.numbers += self.hulls[place].len();
        }
        place
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
