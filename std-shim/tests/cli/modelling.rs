//! Concave faces, many groups and solid blocks, as a modeller makes them.

use lockball::Arena;
use lockball::arena::{Mesh, bake, decode_obj};
use lockball::math::{Scalar, Vec3};

use crate::arena::baked;
use crate::run::Scratch;
use crate::sim::{number, simulate};

pub(crate) const ROOM: &str = include_str!("../samples/room.obj");

pub(crate) fn face(corners: &[[i32; 3]]) -> String {
    let vertices: String = corners.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    let numbers: String = (1..=corners.len()).rev().map(|back| format!(" -{back}")).collect();
    format!("{vertices}f{numbers}\n")
}

/// The top and the sides of a solid with an anticlockwise outline.
pub(crate) fn prism(outline: &[[i32; 2]], [bottom, top]: [i32; 2]) -> String {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let sides = sides.map(|(&[x, y], &[u, v])| face(&[[x, y, bottom], [u, v, bottom], [u, v, top], [x, y, top]]));
    face(&outline.iter().map(|&[x, y]| [x, y, top]).collect::<Vec<_>>()) + &sides.collect::<String>()
}

/// 900 by 900 uu, less a notch of 300 by 600. One corner is in line with its neighbours.
const U: [[i32; 2]; 9] =
    [[1000, 0], [1400, 0], [1900, 0], [1900, 900], [1600, 900], [1600, 300], [1300, 300], [1300, 900], [1000, 900]];

#[test]
fn a_ball_falls_through_the_notch_of_a_concave_face_and_rests_on_its_arms() {
    let scratch = Scratch::new();
    scratch.write("u.obj", format!("{ROOM}o platform\n{}", prism(&U, [0, 300])));
    for (x, height) in [(1450, 93.15), (1150, 393.15), (1750, 393.15)] {
        let drop = format!(r#"{{"name": "", "ticks": 900, "ball": {{"pos": [{x}, 700, 500], "vel": [0, 0, -1]}}}}"#);
        let last = simulate(&scratch, drop, "--arena u.obj --every 900").pop().unwrap();
        assert!((number(&last, "/ball/pos/2") - height).abs() < 1.0, "{last}");
    }
}

#[test]
fn a_concave_face_keeps_its_area_its_front_and_its_edges_from_any_corner_and_along_any_axis() {
    for (axis, first, sign) in
        (0..3).flat_map(|axis| (0..18).map(move |case| (axis, case / 2, 1 - case as i32 % 2 * 2)))
    {
        let mut corners = U.map(|[u, v]| [50, u, v * sign]);
        corners.iter_mut().for_each(|corner| corner.rotate_right(axis));
        corners.rotate_left(first);
        let triangles = decode_obj(face(&corners).as_bytes()).unwrap().concat();
        let triangles: Vec<_> =
            triangles.iter().map(|triangle| triangle.map(|at| at.map(Scalar::to_int).to_array())).collect();
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let areas =
            triangles.iter().map(|[a, b, c]| sign * ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])));
        assert!(areas.clone().all(|area| area >= 0));
        assert_eq!(areas.sum::<i32>(), 2 * (900 * 900 - 300 * 600));
        let edges: Vec<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert!((0..9).all(|corner| edges.contains(&(corners[corner], corners[(corner + 1) % 9]))), "{triangles:?}");
    }
}

#[test]
fn a_convex_face_is_a_fan_even_where_rounding_dents_it() {
    let text = "v 0 0 0\nv 100 0.001 0\nv 200 0 0\nv 200 200 30\nv 0 200 0\n";
    let [whole, fan] = ["f 1 2 3 4 5", "f 1 2 3\nf 1 3 4\nf 1 4 5"].map(|faces| format!("{text}{faces}"));
    assert_eq!(decode_obj(whole.as_bytes()), decode_obj(fan.as_bytes()));
}

#[test]
fn a_face_that_crosses_itself_or_is_too_intricate_is_refused_with_its_line() {
    let comb = |corners: i32| {
        let teeth = (0..corners - 2).map(|index| [3000 - index, 100 + index % 2 * 500, 0]);
        face(&[[0, 0, 0], [3000, 0, 0]].into_iter().chain(teeth).collect::<Vec<_>>())
    };
    assert_eq!(decode_obj(comb(2048).as_bytes()).unwrap()[0].len(), 2046);
    let scratch = Scratch::new();
    scratch.write("bad.obj", comb(2049));
    scratch.assert_refused("arena bake bad.obj", &["bad.obj", "line 2050", "2048 corners"]);
    for width in [100, 300] {
        scratch.write("bad.obj", face(&[[0, 0, 0], [width, 100, 0], [100, 0, 0], [0, 100, 0]]));
        scratch.assert_refused("arena bake bad.obj", &["bad.obj", "line 5", "crosses itself"]);
    }
}

#[test]
fn two_pieces_that_meet_have_different_numbers_however_many_groups_lie_between() {
    let tile = |x, y| vec![[[x, y], [x + 9, y], [x, y + 9]].map(|[x, y]| Vec3::from_ints(x, y, 0))];
    let numbers = |between: Vec<_>| {
        let pieces = [vec![tile(0, 0)], between, vec![tile(10, 0)]].concat();
        let bytes = bake(&Mesh { pieces, planes: Vec::new() }).unwrap();
        Arena::from_baked(&bytes).unwrap().triangles_by_piece().map(|(_, piece, _)| piece).collect::<Vec<_>>()
    };
    assert_eq!(numbers(vec![vec![[Vec3::ZERO; 3]]; 255]), [0, 1]);
    for count in [254, 255, 256, 511, 767] {
        let numbers = numbers((0..count).map(|index| tile(index % 30 * 10, 3000 + index / 30 * 10)).collect());
        assert!(numbers.iter().copied().take(256).eq(0..=255));
        assert!(numbers.first() != numbers.last() && numbers.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn an_export_of_many_groups_bakes_to_the_same_bytes() {
    let tile = |index: i32| {
        let (x, y) = (index % 30 * 100, index / 30 * 100);
        format!("g tile\n{}g empty\nf 1 1 1\n", face(&[[x, y, 900], [x, y + 90, 900], [x + 90, y, 900]]))
    };
    let scratch = Scratch::new();
    scratch.write("tiles.obj", ROOM.to_owned() + &(0..600).map(tile).collect::<String>());
    scratch.output("arena export tiles.obj --out again.obj");
    assert!(baked(&scratch, "again.obj") == baked(&scratch, "tiles.obj"));
}

fn assert_clearances(obj: &str, expected: &[([i16; 3], f64)]) {
    let scratch = Scratch::new();
    scratch.write("solid.obj", obj);
    let bytes = baked(&scratch, "solid.obj");
    for &([x, y, z], expected) in expected {
        let found = Arena::from_baked(&bytes).unwrap().clearance(Vec3::from_ints(x, y, z)).to_f64();
        assert!((found - expected).abs() < 0.01, "{found} for {expected} at {x}, {y}, {z} in\n{obj}");
    }
}

#[test]
fn clearance_within_a_block_is_minus_the_way_out() {
    let square = [[1000, 0], [1600, 0], [1600, 600], [1000, 600]];
    let underside = face(&[[1000, 0, 0], [1000, 600, 0], [1600, 600, 0], [1600, 0, 0]]);
    let plane = format!("o endless_floor\n{}", face(&[[-9, -9, 0], [9, -9, 0], [9, 9, 0], [-9, 9, 0]]));
    for ground in [ROOM, &plane] {
        for block in [prism(&square, [0, 400]), prism(&square, [0, 400]) + &underside, prism(&square, [-50, 400])] {
            let inside = [([1200, 300, 10], -200.0), ([1200, 300, 350], -50.0), ([1020, 300, 100], -20.0)];
            let outside = [([900, 300, 10], 10.0), ([950, 300, 200], 50.0), ([1200, 300, 430], 30.0)];
            assert_clearances(&format!("{ground}o block\n{block}"), &[inside, outside].concat());
        }
    }
    // Along a whole wall, a step needs only two faces.
    let top = face(&[[3000, -5000, 300], [4000, -5000, 300], [4000, 5000, 300], [3000, 5000, 300]]);
    let riser = face(&[[3000, 5000, 0], [3000, -5000, 0], [3000, -5000, 300], [3000, 5000, 300]]);
    assert_clearances(&format!("{ROOM}{top}{riser}"), &[([3900, 0, 20], -280.0), ([2900, 0, 20], 20.0)]);
}

#[test]
fn a_loose_sheet_or_a_thin_wall_encloses_nothing() {
    let mut corners = [[1000, 0, 0], [1000, 600, 0], [1000, 600, 400], [1000, 0, 400]];
    let sheet = face(&corners);
    corners.reverse();
    for wall in [sheet.clone(), sheet + &face(&corners)] {
        assert_clearances(&format!("{ROOM}{wall}"), &[([500, 300, 20], 20.0), ([1500, 300, 20], 20.0)]);
    }
}
