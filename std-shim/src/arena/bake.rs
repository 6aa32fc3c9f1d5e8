//! From triangles to the bytes that [`Arena::from_baked`](crate::Arena::from_baked) reads in place.
//!
//! Only integers are used, so every machine gets the same bytes. `docs/formats.md` has the layout.

use std::collections::BTreeMap;

use lockball_core::Plane;
use lockball_core::baked_layout::{
    self, CELL_BITS, EdgeKind, FARTHEST_VERTEX, MAGIC, MOST_TRIANGLES, PLAIN_VERSION, PieceKind, VERSION,
};
use lockball_core::math::{Scalar, Unit, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use super::fans;
use super::normal::normal;
use super::order::{Order, arrange};
use super::pieces::{Bounds, Numbers, joined};

/// A triangle is listed in each cell that its bounds reach, so many long diagonal ones would fill any memory.
const MOST_ENTRIES: u64 = 8 << 20;
/// Faces that bend away from each other by less than this sine count as level.
const LEVEL: Unit = Unit::lit("0.01");

/// An arena as triangles and planes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mesh {
    /// Triangles in uu, whose (b − a) × (c − a) points into the playable space, in the groups that they came in.
    pub pieces: Vec<Vec<[Vec3; 3]>>,
    /// Endless surfaces beside those.
    pub planes: Vec<Plane>,
}

/// Why a mesh cannot be baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// This vertex is more than 8000 uu out along an axis.
    #[error("the vertex {0} is outside the range -{FARTHEST_VERTEX} to {FARTHEST_VERTEX} uu")]
    OutOfRange(Vec3),
    /// It has this many triangles, which is more than 65,535.
    #[error("{0} triangles, but at most {MOST_TRIANGLES} fit")]
    TooManyTriangles(usize),
    /// So many of its triangles are large and slanted that the search grid would pass 8 million entries.
    #[error("too many triangles are large and slanted: between them, their bounding boxes may reach into \
         {MOST_ENTRIES} cells of {} uu. Subdivide them", 1 << CELL_BITS)]
    GridTooLarge,
    /// It has no plane and no triangle with any area.
    #[error("the mesh has no triangle with any area")]
    Empty,
}

struct Face {
    vertices: [Vec3; 3],
    normal: Vec3<Unit>,
    edge_normals: [Vec3<Unit>; 3],
    piece: u8,
    kind: PieceKind,
    bounds: Bounds,
}

/// Bakes a mesh. Triangles without area are left out, and large flat fans are cut into plumper triangles.
pub fn bake(mesh: &Mesh) -> Result<Vec<u8>, BakeError> {
    bake_with(mesh, &[])
}

/// Bakes a mesh together with further pieces of any kind, such as nets.
pub fn bake_with(mesh: &Mesh, further: &[(PieceKind, Vec<[Vec3; 3]>)]) -> Result<Vec<u8>, BakeError> {
    bake_in_order(mesh, further, Order::Exact)
}

pub(super) fn bake_in_order(
    mesh: &Mesh,
    further: &[(PieceKind, Vec<[Vec3; 3]>)],
    order: Order,
) -> Result<Vec<u8>, BakeError> {
    let faces = faces(mesh, further, order)?;
    let grid = Grid::new(&faces)?;
    let planes =
        Plane::standard().iter().rev().fold(0, |bits, plane| bits << 1 | i32::from(mesh.planes.contains(plane)));

    let header = [[planes, faces.len() as i32, grid.entries().count() as i32], grid.first_cell, grid.counts];
    let mut body: Vec<u8> = header.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
    let ends = grid.cells.iter().scan(0, |end, cell| {
        *end += cell.len() as u32;
        Some(*end)
    });
    body.extend([0].into_iter().chain(ends).flat_map(u32::to_le_bytes));
    body.extend(grid.entries().flat_map(u16::to_le_bytes));
    body.extend(
        faces.iter().flat_map(|face| baked_layout::write_bounds(face.bounds[0], face.bounds[1], face.is_net())),
    );
    let edges = edges(&faces);
    for face in &faces {
        let edge_kinds = [0, 1, 2].map(|edge| edge_kind(face, edge, &faces, &edges));
        body.extend(baked_layout::write_record(
            face.normal,
            face.vertices,
            face.edge_normals,
            edge_kinds,
            (face.piece, face.kind),
        ));
    }
    let version = if faces.iter().all(|face| face.kind == PieceKind::Solid) { PLAIN_VERSION } else { VERSION };
    Ok([&MAGIC[..], &version.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat())
}

fn faces(mesh: &Mesh, further: &[(PieceKind, Vec<[Vec3; 3]>)], order: Order) -> Result<Vec<Face>, BakeError> {
    let given = || mesh.pieces.iter().chain(further.iter().map(|(_, triangles)| triangles));
    let count = given().map(Vec::len).sum();
    if count > usize::from(MOST_TRIANGLES) {
        return Err(BakeError::TooManyTriangles(count));
    }
    let is_outside =
        |vertex: &&Vec3| vertex.to_array().iter().any(|at| !(-FARTHEST_VERTEX..=FARTHEST_VERTEX).contains(at));
    if let Some(&vertex) = given().flatten().flatten().find(is_outside) {
        return Err(BakeError::OutOfRange(vertex));
    }
    let mut pieces: Vec<_> = given().map(|triangles| fans::recut(triangles)).collect();
    if pieces.iter().map(Vec::len).sum::<usize>() > usize::from(MOST_TRIANGLES) {
        pieces = given().cloned().collect();
    }
    let (mut faces, mut numbers) = (Vec::new(), Numbers::new());
    for (index, mut triangles) in pieces.into_iter().enumerate() {
        // Those that are left out must not sway the order.
        triangles.retain(|&triangle| Face::new(triangle).is_some());
        arrange(&mut triangles, order);
        let own: Vec<Face> = triangles.into_iter().filter_map(Face::new).collect();
        let Some(bounds) = own.iter().map(|face| face.bounds).reduce(joined) else { continue };
        let kind = index.checked_sub(mesh.pieces.len()).map_or(PieceKind::Solid, |index| further[index].0);
        let piece = numbers.take(bounds);
        faces.extend(own.into_iter().map(|face| Face { piece, kind, ..face }));
    }
    if faces.is_empty() && mesh.planes.is_empty() { Err(BakeError::Empty) } else { Ok(faces) }
}

impl Face {
    fn is_net(&self) -> bool {
        self.kind == PieceKind::Net
    }

    fn new(vertices: [Vec3; 3]) -> Option<Self> {
        let sides = [0, 1, 2].map(|edge| vertices[(edge + 1) % 3] - vertices[edge]);
        let normal = normal(vertices)?;
        let [first, second, third] = sides.map(|side| side.direction()?.cross(normal).direction());
        let whole = vertices.map(|vertex| vertex.to_array().map(|at| at.to_bits() >> 16));
        let bound = |pick: fn(i32, i32) -> i32| {
            [0, 1, 2].map(|axis| pick(pick(whole[0][axis], whole[1][axis]), whole[2][axis]))
        };
        Some(Self {
            vertices,
            normal,
            edge_normals: [first?, second?, third?],
            piece: 0,
            kind: PieceKind::Solid,
            bounds: [bound(i32::min), bound(i32::max)],
        })
    }
}

/// The first face that has an edge from one vertex to another, among the nets or among the rest.
type Edges = BTreeMap<(bool, [[Scalar; 3]; 2]), u16>;

fn edges(faces: &[Face]) -> Edges {
    let mut edges = Edges::new();
    for (index, face @ Face { vertices, .. }) in faces.iter().enumerate() {
        for edge in 0..3 {
            edges
                .entry((face.is_net(), [vertices[edge], vertices[(edge + 1) % 3]].map(Vec3::to_array)))
                .or_insert(index as u16);
        }
    }
    edges
}

fn edge_kind(face: &Face, edge: usize, faces: &[Face], edges: &Edges) -> EdgeKind {
    // A neighbour that faces the same way runs along the shared edge backwards.
    match edges.get(&(face.is_net(), [face.vertices[(edge + 1) % 3], face.vertices[edge]].map(Vec3::to_array))) {
        None => EdgeKind::Open,
        Some(&index) if faces[usize::from(index)].normal.dot(face.edge_normals[edge]) > LEVEL => {
            EdgeKind::Convex(index)
        }
        Some(&index) => EdgeKind::Concave(index),
    }
}

struct Grid {
    first_cell: [i32; 3],
    counts: [i32; 3],
    /// The faces that reach into each, x fastest.
    cells: Vec<Vec<u16>>,
}

impl Grid {
    fn new(faces: &[Face]) -> Result<Self, BakeError> {
        let cells_of =
            |face: &Face, axis: usize| (face.bounds[0][axis] >> CELL_BITS)..(face.bounds[1][axis] >> CELL_BITS) + 1;
        let entries = faces.iter().map(|face| (0..3).map(|axis| cells_of(face, axis).len() as u64).product::<u64>());
        if entries.sum::<u64>() > MOST_ENTRIES {
            return Err(BakeError::GridTooLarge);
        }
        let first_cell = [0, 1, 2].map(|axis| faces.iter().map(|face| cells_of(face, axis).start).min().unwrap_or(0));
        let counts = [0, 1, 2]
            .map(|axis| faces.iter().map(|face| cells_of(face, axis).end).max().unwrap_or(1) - first_cell[axis]);

        let mut cells = vec![Vec::new(); counts.iter().product::<i32>() as usize];
        for (index, face) in faces.iter().enumerate() {
            let steps = |axis: usize| cells_of(face, axis).map(move |cell| cell - first_cell[axis]);
            for z in steps(2) {
                for y in steps(1) {
                    steps(0).for_each(|x| cells[((z * counts[1] + y) * counts[0] + x) as usize].push(index as u16));
                }
            }
        }
        Ok(Self { first_cell, counts, cells })
    }

    fn entries(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().flatten().copied()
    }
}
