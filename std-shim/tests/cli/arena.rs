//! `--arena` and `lockball arena`.

use std::collections::HashSet;
use std::fs;

use lockball::math::{Scalar, Vec3};
use lockball::{Arena, Mode, arena};

use crate::run::Scratch;
use crate::sim::{number, simulate};

const ROOM: &str = include_str!("../samples/room.obj");
/// The room in version 1 of the baked format, which must keep opening.
const BAKED_ROOM: &[u8] = include_bytes!("../samples/release-1/room.arena");
const THROW: &str = r#"{"name": "", "ticks": 66, "ball": {"pos": [0, 4000, 500], "vel": [0, 2000, 0]}}"#;

/// A `.cmf` file. Its unit is 50 uu.
fn cmf(triangles: &[[u32; 3]], vertices: &[[f32; 3]]) -> Vec<u8> {
    let words = [triangles.len() as u32, vertices.len() as u32].into_iter().chain(triangles.iter().flatten().copied());
    words.chain(vertices.iter().flatten().map(|part| part.to_bits())).flat_map(u32::to_le_bytes).collect()
}

/// Across the field at y = 5000.
fn wall() -> Vec<u8> {
    cmf(&[[0, 1, 2]], &[[-80.0, 100.0, -1.0], [80.0, 100.0, -1.0], [0.0, 100.0, 40.0]])
}

fn with_folder(piece: &[u8]) -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("meshes")).unwrap();
    scratch.write("meshes/mesh_0.cmf", piece);
    scratch
}

pub(crate) fn baked(scratch: &Scratch, path: &str) -> Vec<u8> {
    scratch.run(&format!("arena bake {path}"), 0).stdout
}

#[test]
fn the_ball_comes_back_from_a_wall_in_every_format() {
    let scratch = with_folder(&wall());
    scratch.write("meshes/._mesh_0.cmf", "left by a file manager");
    scratch.write("ROOM.OBJ", ROOM);
    scratch.write("room.arena", BAKED_ROOM);
    let last = |options| simulate(&scratch, THROW, options).pop().unwrap();
    assert!(number(&last(""), "/ball/vel/1") > 1900.0);
    assert!(number(&last("--arena meshes"), "/ball/vel/1") < -1100.0);
    assert!(number(&last("--arena ROOM.OBJ"), "/ball/vel/1") < -1100.0);
    assert!(number(&last("--arena room.arena"), "/ball/vel/1") < -1100.0);
}

#[test]
fn baking_gives_the_pinned_bytes_on_every_machine() {
    let pin = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/built-in-baked.xxh3");
    let hash = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&baked(&Scratch::new(), "")));
    if crate::bless::is_blessing() {
        let is_released = lockball::PHYSICS_REVISION <= crate::bless::LAST_RELEASED_REVISION;
        crate::bless::pin(pin.as_ref(), format!("{hash}\n").as_bytes(), is_released);
    }
    assert_eq!(hash, fs::read_to_string(pin).unwrap().trim());
}

#[test]
fn a_mesh_saved_another_way_bakes_to_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("clean.obj", ROOM);
    let clean = baked(&scratch, "clean.obj");
    let with_materials = format!(
        "mtllib absent.mtl\nvt 0 0\nvn 0 0 1\nusemtl grass\n{}",
        ROOM.replace("f 1 2 3 4", "f 1/1/1 2/1/1 3/1/1 4/1/1")
    );
    for saved in [format!("\u{feff}{}", ROOM.replace('\n', " \r\n\r\n")), ROOM.replace('\n', "\r"), with_materials] {
        scratch.write("room.obj", saved);
        assert!(baked(&scratch, "room.obj") == clean);
    }
}

#[test]
fn an_export_bakes_to_the_arena_that_it_came_from() {
    let scratch = Scratch::new();
    scratch.write("room.obj", ROOM);
    scratch.output("arena bake room.obj --out room.arena");
    scratch.output("arena export room.arena --out again.obj");
    assert!(baked(&scratch, "again.obj") == fs::read(scratch.path("room.arena")).unwrap());
    scratch.output("arena export --out built-in.obj");
    assert!(baked(&scratch, "built-in.obj") == baked(&scratch, ""));
}

#[test]
fn an_export_of_cmf_meshes_has_their_four_planes() {
    let pieces = arena::decode_obj(with_folder(&wall()).output("arena export meshes").as_bytes()).unwrap();
    assert_eq!(pieces.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2, 2, 2, 2]);
    let middle = glam::dvec3(0.0, 1500.0, 1000.0);
    assert!(pieces.iter().flatten().all(|&triangle| normal(triangle).dot(middle - float(triangle[0])) > 0.0));
}

/// A bent wall of 24 triangles, whose columns are evenly spaced.
fn grid() -> Vec<u8> {
    let vertex = |index: u8| {
        let (column, row) = (f32::from(index % 5), f32::from(index / 5));
        [4.0 * column, 100.0 - row * row / 4.0, 4.0 * row]
    };
    let corners = (0..15).filter(|corner| corner % 5 < 4);
    let triangles: Vec<_> = corners.flat_map(|at| [[at, at + 1, at + 6], [at, at + 6, at + 5]]).collect();
    cmf(&triangles, &(0..20).map(vertex).collect::<Vec<_>>())
}

#[test]
fn an_export_of_cmf_meshes_keeps_their_pieces_order_and_planes() {
    let scratch = with_folder(&wall());
    scratch.write("meshes/mesh_1.cmf", grid());
    let export = scratch.output("arena export meshes");
    scratch.write("again.obj", &export);
    assert!(baked(&scratch, "again.obj") == baked(&scratch, "meshes"));

    // A plane's rectangle that has been moved is an ordinary face.
    scratch.write("lower.obj", export.replace(" 2048\n", " 1900\n"));
    let lower = baked(&scratch, "lower.obj");
    let lower = Arena::from_baked(&lower).unwrap();
    assert_eq!((lower.planes().count(), lower.triangles().count()), (3, 1 + 24 + 2));
}

#[test]
fn cmf_triangles_are_in_the_order_of_their_rounded_bounds() {
    let (given, bytes) = (arena::decode_cmf(&grid()).unwrap(), baked(&with_folder(&grid()), "meshes"));
    let place = |triangle| given.iter().position(|&other| other == triangle).unwrap();
    let order: Vec<_> = Arena::from_baked(&bytes).unwrap().triangles().map(place).collect();
    // From a floating-point model of the game's tree. Exact bounds give another order.
    assert_eq!(order, [22, 21, 20, 23, 12, 13, 14, 15, 4, 6, 7, 5, 18, 17, 16, 19, 0, 1, 10, 3, 2, 11, 8, 9]);
}

#[test]
fn degenerate_triangles_change_nothing() {
    let scratch = Scratch::new();
    scratch.write("room.obj", ROOM);
    scratch.write(
        "slivers.obj",
        format!("{ROOM}v -50 4500 450\nv 0 4500 450\nv 50 4500 450\nf 9 10 11\nf 9 9 11\nf 10 10 10\n"),
    );
    assert_eq!(simulate(&scratch, THROW, "--arena slivers.obj"), simulate(&scratch, THROW, "--arena room.obj"));
}

#[test]
fn a_bad_mesh_is_refused_with_the_cause_and_nothing_is_written() {
    let far = |x| cmf(&[[0, 1, 2]], &[[x, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    let pieces = [
        (wall()[..40].to_vec(), "truncated"),
        (Vec::new(), "truncated"),
        (vec![0xff; 8], "truncated"),
        ([wall(), vec![0]].concat(), "too long"),
        (cmf(&[[0, 1, 7]], &[[0.0; 3]; 3]), "vertex 7"),
        (far(f32::NAN), "out of range"),
        (far(1e9), "out of range"),
        (far(200.0), "8000"),
        (cmf(&vec![[0, 1, 2]; 70_000], &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]), "65535"),
    ];
    for (piece, cause) in pieces {
        let scratch = with_folder(&piece);
        scratch.assert_refused("arena bake meshes --out out.arena", &["meshes", cause]);
        assert!(!scratch.path("out.arena").exists());
    }
    let scratch = with_folder(&wall());
    for (text, cause) in
        [("v 0 0 0\nv 1,5 0 0\n", "line 2"), ("v 0 0 0\nf 1 2 3\n", "does not exist"), ("", "no faces")]
    {
        scratch.write("bad.obj", text);
        scratch.assert_refused("arena bake bad.obj", &["bad.obj", cause]);
    }
    scratch.write("cut.arena", &BAKED_ROOM[..BAKED_ROOM.len() - 1]);
    scratch.assert_refused("arena export cut.arena", &["cut.arena"]);
    fs::File::create(scratch.path("huge.obj")).unwrap().set_len(arena::MAX_FILE_BYTES + 1).unwrap();
    scratch.assert_refused("arena bake huge.obj", &["limit"]);
    scratch.assert_refused("arena bake meshes/mesh_0.cmf", &["name the folder"]);
    scratch.assert_refused("arena bake .", &["no .cmf files"]);
}

fn float(point: Vec3) -> glam::DVec3 {
    point.map(Scalar::to_f64).to_array().into()
}

fn normal(triangle: [Vec3; 3]) -> glam::DVec3 {
    let [a, b, c] = triangle.map(float);
    (b - a).cross(c - a).normalize()
}

#[test]
fn the_built_in_surface_is_closed() {
    let triangles = arena::surface(Arena::built_in());
    let edges: HashSet<(Vec3, Vec3)> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let open: Vec<_> = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))).collect();
    assert!(open.is_empty(), "{open:?}");
}

#[test]
fn the_built_in_surfaces_are_drawn_where_the_physics_has_them() {
    for built_in in [Mode::Soccar, Mode::Hoops].map(|mode| Arena::built_in().for_mode(mode)) {
        for triangle in arena::surface(built_in) {
            let above_middle = triangle.map(float).iter().sum::<glam::DVec3>() / 3.0 + normal(triangle) * 10.0;
            // Where a rim enters the wall, each hides the other.
            if built_in.fingerprint() != Arena::built_in().fingerprint()
                && above_middle.y.abs() > 3500.0
                && (280.0..420.0).contains(&above_middle.z)
            {
                continue;
            }
            let point = Vec3::from_array(above_middle.to_array().map(|uu| Scalar::from_f64(uu).unwrap()));
            let clearance = built_in.clearance(point).to_f64();
            assert!((clearance - 10.0).abs() < 3.0, "{point:?} is 10 uu above a triangle, but has {clearance} of room");
        }
    }
}
