//! Meshes as exporters write them.

use std::collections::HashSet;
use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};
use lockball::Arena;
use lockball::arena::{Mesh, MeshError, bake, decode_obj, encode_obj};
use lockball::math::{Scalar, Vec3};

use crate::run::Scratch;

const ROOM: &str = include_str!("../samples/room.obj");

fn with_vertices(suffix: &str) -> String {
    ROOM.lines().map(|line| format!("{line}{}\n", if line.starts_with("v ") { suffix } else { "" })).collect()
}

#[test]
fn weights_colours_and_continued_lines_change_no_triangle() {
    let clean = decode_obj(ROOM.as_bytes());
    let saved = [
        with_vertices(" 1.0"),
        with_vertices(" 0.2 0.4 0.6"),
        with_vertices(" 0.2 0.4 0.6 1"),
        with_vertices(" \\\n 0.2 0.4 0.6 # from C:\\models\\"),
        ROOM.replace("f 1 2 3 4", "f\\\n1 2\\ \r\n  3 \\\n4").replace("o room", "o room\\"),
        ROOM.replace("f 1 2 3 4", "f -8 -7//1 -6/1 -5"),
    ];
    for text in saved {
        assert_eq!(decode_obj(text.as_bytes()), clean, "{text}");
    }
}

#[test]
fn a_bad_statement_is_refused_with_the_line_on_which_it_starts() {
    for bad in ["v 1 2", "v 1 2 3 4 5", "v 1 2 3 v 4 5 6", "f", "f 1 1 \\\n2", "f 0 1 1", "f -2 1 1", "f 1 1 one"] {
        let error = decode_obj(format!("v 0 \\\n0 0\n\n{bad}\n").as_bytes()).unwrap_err();
        assert!(matches!(error, MeshError::Statement { line: 4, .. }), "{bad}: {error}");
    }
}

#[test]
fn a_face_of_too_many_triangles_is_refused_at_the_limit() {
    let face = |triangles| format!("v 0 0 0\nf 1 1{}\n", " 1".repeat(triangles));
    assert_eq!(decode_obj(face(65_535).as_bytes()).unwrap()[0].len(), 65_535);
    assert!(matches!(decode_obj(face(65_536).as_bytes()), Err(MeshError::TooManyTriangles { line: 2, .. })));
}

#[test]
fn an_arena_that_is_inside_out_or_has_y_up_is_told_so() {
    let room = decode_obj(ROOM.as_bytes()).unwrap().concat();
    let flipped = |[a, b, c]: [Vec3; 3]| [a, c, b];
    let y_up = |triangle: [Vec3; 3]| triangle.map(|Vec3 { x, y, z }| Vec3::new(x, z, -y));
    let scratch = Scratch::new();
    let write = |change: &dyn Fn([Vec3; 3]) -> [Vec3; 3]| {
        scratch.write("room.obj", encode_obj(&room.iter().copied().map(change).collect::<Vec<_>>()));
    };
    write(&flipped);
    scratch.assert_refused("arena bake room.obj", &["room.obj", "is inside out"]);
    write(&y_up);
    scratch.assert_refused("match --arena room.obj", &["room.obj", "Y up"]);
    write(&|triangle| flipped(y_up(triangle)));
    scratch.assert_refused("arena export room.obj", &["room.obj", "Y up", "also inside out"]);

    // A floor with an underside is not inside out.
    scratch.write("room.obj", format!("{ROOM}f 4 3 2 1\n"));
    scratch.run("arena bake room.obj", 0);
}

fn float(point: Vec3) -> DVec3 {
    point.map(Scalar::to_f64).to_array().into()
}

fn area(triangle: &[Vec3; 3]) -> f64 {
    let [a, b, c] = triangle.map(float);
    (b - a).cross(c - a).length() / 2.0
}

fn outline(triangles: &[[Vec3; 3]]) -> HashSet<(Vec3, Vec3)> {
    let edges: HashSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    edges.iter().copied().filter(|&(from, to)| !edges.contains(&(to, from))).collect()
}

/// How many triangles a query at a point has to look at, on average: their bounding boxes over their area.
fn overlap(triangles: &[[Vec3; 3]]) -> f64 {
    let bounding_area = |triangle: &[Vec3; 3]| {
        let [a, b, c] = triangle.map(float);
        (a.max(b).max(c) - a.min(b).min(c)).truncate().element_product()
    };
    triangles.iter().map(bounding_area).sum::<f64>() / triangles.iter().map(area).sum::<f64>()
}

fn fan(hub: DVec3, rim: impl Iterator<Item = DVec3>) -> Vec<[Vec3; 3]> {
    let fixed = |point: DVec3| Vec3::from_array(point.to_array().map(|uu| Scalar::from_f64(uu).unwrap()));
    rim.map(fixed).collect::<Vec<_>>().windows(2).map(|edge| [fixed(hub), edge[0], edge[1]]).collect()
}

fn baked(triangles: &[[Vec3; 3]]) -> Vec<[Vec3; 3]> {
    let bytes = bake(&Mesh { pieces: vec![triangles.to_vec()], planes: Vec::new() }).unwrap();
    Arena::from_baked(&bytes).unwrap().triangles().collect()
}

#[test]
fn a_flat_fan_is_baked_as_plump_triangles_with_the_same_area_and_outline() {
    let circle =
        || (0..=1000).map(|step| DQuat::from_rotation_z(f64::from(step % 1000) * TAU / 1000.0) * DVec3::X * 5000.0);
    let square = || circle().map(|point| point * (4000.0 / point.abs().max_element()));
    let slope = DQuat::from_scaled_axis(dvec3(0.1, 0.2, 0.0));
    let fans = [
        fan(DVec3::ZERO, circle()),
        fan(DVec3::X * 5000.0, circle().take(1000).skip(1)),
        fan(DVec3::ZERO, square().map(|point| slope * point)),
        fan(dvec3(-4000.0, -4000.0, 0.0), square().take(376)),
    ];
    for fan in fans {
        let recut = baked(&fan);
        assert!(overlap(&fan) > 100.0 && overlap(&recut) < 12.0, "from {} to {}", overlap(&fan), overlap(&recut));
        assert!((recut.iter().map(area).sum::<f64>() - fan.iter().map(area).sum::<f64>()).abs() < 1.0);
        assert!(outline(&recut) == outline(&fan));
        assert_eq!(baked(&recut).len(), recut.len());
    }
    let cone = fan(DVec3::Z * 100.0, circle());
    assert_eq!(baked(&cone).len(), cone.len());
}
