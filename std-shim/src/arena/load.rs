//! From a path that a user names to a baked arena.

use std::path::{Path, PathBuf};
use std::{error, fs, io};

use lockball_core::baked_layout::MOST_TRIANGLES;
use lockball_core::math::{Scalar, Vec3};
use lockball_core::{Arena, Plane};

use super::bake::bake_in_order;
use super::names::{Role, stands_for};
use super::order::Order;
use super::{Mesh, PieceKind, bake_with, decode_cmf, obj, upright};
use crate::files;

/// The most that is read for one arena, be it one file or a folder of them.
#[doc(hidden)]
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads a folder of `.cmf` files, an `.obj` file or a baked file, and returns bytes for [`Arena::from_baked`].
pub fn load(path: &Path) -> Result<Vec<u8>, LoadError> {
    if path.is_dir() {
        let mesh = Mesh { pieces: read_cmf_folder(path)?, planes: Plane::standard().to_vec() };
        return bake_in_order(&mesh, &[], Order::Rounded).map_err(at(path));
    }
    if has_extension(path, "cmf") {
        return Err(LoadError::new(path, "this is one piece of an arena: name the folder that holds them all"));
    }
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(at(path))?;
    if has_extension(path, "obj") {
        return bake_obj(path, &bytes);
    }
    Arena::from_baked(&bytes).map_err(at(path))?;
    Ok(bytes)
}

fn bake_obj(path: &Path, bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
    // The planes' stand-ins are not baked.
    let most_triangles = usize::from(MOST_TRIANGLES) + 2 * Plane::standard().len();
    let groups = obj::decode_at_most(bytes, most_triangles).map_err(at(path))?;
    let solid = groups.iter().filter(|group| group.role != Role::Net).flat_map(|group| &group.triangles);
    upright::check(&solid.copied().collect::<Vec<_>>()).map_err(at(path))?;
    let (mut mesh, mut further) = (Mesh::default(), Vec::new());
    for obj::Group { role, triangles } in groups {
        match role {
            Role::Rim => further.push((PieceKind::Rim, triangles)),
            Role::Net => further.push((PieceKind::Net, triangles)),
            Role::Plane(plane) if stands_for(plane, &triangles) => mesh.planes.push(plane),
            Role::Plane(_) | Role::Solid => mesh.pieces.push(triangles),
        }
    }
    bake_with(&mesh, &further).map_err(at(path))
}

fn read_cmf_folder(folder: &Path) -> Result<Vec<Vec<[Vec3; 3]>>, LoadError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(at::<io::Error>(folder))?;
    paths.retain(|path| has_extension(path, "cmf") && !is_hidden(path));
    if paths.is_empty() {
        return Err(LoadError::new(folder, "the folder holds no .cmf files"));
    }
    // Shorter names first puts mesh_2 before mesh_10, and no file system or locale has a say.
    paths.sort_by_cached_key(|path| (path.as_os_str().len(), path.as_os_str().to_ascii_lowercase(), path.clone()));
    let mut bytes_read = 0;
    let read_piece = |path: &PathBuf| {
        let bytes = files::read(path, MAX_FILE_BYTES).map_err(at(path))?;
        bytes_read += bytes.len() as u64;
        if bytes_read > MAX_FILE_BYTES {
            return Err(LoadError::new(folder, format!("the files exceed the limit of {MAX_FILE_BYTES} bytes")));
        }
        decode_cmf(&bytes).map_err(at(path))
    };
    paths.iter().map(read_piece).collect()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// macOS leaves a `._mesh_0.cmf` beside each file that it copies.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(super) fn vertex(coordinates: [f64; 3]) -> Result<Vec3, MeshError> {
    match coordinates.map(Scalar::from_f64) {
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err(MeshError::OutOfRange(coordinates)),
    }
}

/// Why the bytes of a mesh file were refused. Lines count from 1, and indices from 0.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[doc(hidden)]
pub enum MeshError {
    #[error("{}: {actual} bytes, where the header calls for {expected}", if actual < expected { "truncated" } else { "too long" })]
    WrongLength { expected: u64, actual: u64 },
    #[error("a triangle uses vertex {index} of only {vertices}")]
    NoSuchVertex { index: u32, vertices: usize },
    #[error("the vertex ({:?}, {:?}, {:?}) is out of range", .0[0], .0[1], .0[2])]
    OutOfRange([f64; 3]),
    #[error("line {line}: {cause}")]
    Statement { line: usize, cause: &'static str },
    #[error("the file has no faces")]
    NoFaces,
    #[error("line {line}: at most {MOST_TRIANGLES} triangles fit in an arena")]
    TooManyTriangles { line: usize },
    #[error(
        "the arena is inside out: its floor faces down. Flip the normals, so that faces look into the playable space"
    )]
    InsideOut,
    #[error("the arena has Y up: its floor lies at y = 0. Export it with Z up and Y forward{}",
        if *is_inside_out { ". It is also inside out: flip the normals" } else { "" })]
    YUp { is_inside_out: bool },
}

/// The file at fault, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LoadError {
    path: PathBuf,
    cause: Box<dyn error::Error + Send + Sync>,
}

impl LoadError {
    fn new(path: &Path, cause: impl Into<Box<dyn error::Error + Send + Sync>>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

fn at<E: error::Error + Send + Sync + 'static>(path: &Path) -> impl Fn(E) -> LoadError {
    move |cause| LoadError::new(path, cause)
}
