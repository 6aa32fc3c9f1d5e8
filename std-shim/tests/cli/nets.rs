//! Triangles that only the ball feels.

use lockball::arena::{Scenery, nets};
use lockball::math::{Scalar, Vec3};
use lockball::{Arena, Cast, Game, Roster, Rules};
use serde_json::{Value, json};

use crate::arena::baked;
use crate::modelling::{ROOM, face};
use crate::run::Scratch;
use crate::sim::{number, simulate};

/// `with_net("o net_ball_only")` in version 2 of the baked format, which must keep opening.
const BAKED: &[u8] = include_bytes!("../samples/arena-2/net.arena");

/// The room, with a sheet across it at y = 1000 that faces the centre spot.
fn with_net(names: &str) -> String {
    format!("{ROOM}{names}\n{}", face(&[[-4000, 1000, 0], [4000, 1000, 0], [4000, 1000, 900], [-4000, 1000, 900]]))
}

fn play(scenario: &Value) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("net.arena", BAKED);
    simulate(&scratch, scenario.to_string(), "--arena net.arena")
}

#[test]
fn an_arena_of_version_2_keeps_its_net_and_its_fingerprint() {
    let arena = Arena::from_baked(BAKED).unwrap();
    assert_eq!((BAKED[8], arena.triangles().count(), nets(arena).len()), (2, 12, 2));
    assert_eq!(arena.fingerprint(), 0x068d_f3d2_6da5_ae6f);
    let later = [&BAKED[..8], &[3], &BAKED[9..]].concat();
    assert_eq!(Arena::from_baked(&later).unwrap_err(), lockball::ArenaError::Version(3));
}

#[test]
fn a_net_is_named_by_its_object_or_its_group() {
    let scratch = Scratch::new();
    let bake = |names| {
        scratch.write("net.obj", with_net(names));
        baked(&scratch, "net.obj")
    };
    for names in
        ["o ball_only", "o Hoop_Ball_Only.001", "g ball-only", "o ball only\ng Mesh_Material", "o a\ng b ball_only"]
    {
        assert!(bake(names) == BAKED, "{names}");
    }
    for names in ["o net", "o ball_only\no wall", "g ball_only\ng wall"] {
        let bytes = bake(names);
        assert_eq!((bytes[8], Arena::from_baked(&bytes).unwrap().triangles().count()), (1, 14), "{names}");
    }
    scratch.write("net.arena", BAKED);
    scratch.output("arena export net.arena --out again.obj");
    assert!(baked(&scratch, "again.obj") == BAKED);
}

#[test]
fn an_exported_rim_and_net_grip_the_ball_as_the_built_in_ones_do() {
    let scratch = Scratch::new();
    scratch.output("arena export --rule mode=hoops --out hall.obj");
    // Each ball slips all through its bounce, so its spin measures the friction.
    for (position, velocity) in [([704.4, 3050.0, 520.0], [0, 1500, -300]), ([885.0, 3050.0, 260.0], [-300, 1500, 0])] {
        let glance = json!({"name": "", "ticks": 14, "ball": {"pos": position, "vel": velocity}}).to_string();
        let [built_in, exported] = ["", "--arena hall.obj"].map(|arena| {
            let end = simulate(&scratch, &glance, &format!("--rule mode=hoops {arena}")).pop().unwrap();
            number(&end, "/ball/ang_vel/0").hypot(number(&end, "/ball/ang_vel/2"))
        });
        assert!(built_in > 1.0 && (exported / built_in - 1.0).abs() < 0.1, "{built_in} and {exported}");
    }
}

#[test]
fn a_net_stops_the_ball_from_its_front_only() {
    let end =
        |y, speed| play(&json!({"name": "", "ticks": 60, "ball": {"pos": [0, y, 500], "vel": [0, speed, 0]}})).pop();
    assert!(number(&end(500, 6000).unwrap(), "/ball/vel/1") < -3000.0);
    assert!(number(&end(1500, -6000).unwrap(), "/ball/vel/1") < -5800.0);
}

#[test]
fn a_car_drives_through_a_net_and_cannot_push_the_ball_through() {
    let car = json!({"pos": [0, 300, 17], "quat": [0, 0, 1, 1], "vel": [0, 2200, 0],
        "inputs": [{"tick": 0, "throttle": 1, "boost": true}]});
    let alone = json!({"name": "", "ticks": 90, "ball": {"pos": [2000, 0, 93.15]}, "cars": [car]});
    let scratch = Scratch::new();
    scratch.write("room.obj", ROOM);
    assert_eq!(play(&alone)[90]["cars"], simulate(&scratch, alone.to_string(), "--arena room.obj")[90]["cars"]);
    for x in [0, 15, 40] {
        let frames = play(&json!({"name": "", "ticks": 120, "ball": {"pos": [x, 905, 93.15]}, "cars": [car]}));
        assert!(frames.iter().all(|frame| number(frame, "/ball/pos/1") < 1000.0));
    }
}

#[test]
fn casts_and_clearance_pass_a_net_and_the_pages_draw_it() {
    let arena = Arena::from_baked(BAKED).unwrap();
    for y in [990, 1010] {
        assert!((arena.clearance(Vec3::from_ints(0, y, 300)).to_f64() - 300.0).abs() < 0.01);
    }
    let game = Game::new(Rules::default(), arena).unwrap();
    let ray = Cast::ray(Vec3::from_ints(0, 0, 500), Vec3::<Scalar>::Y, Scalar::from_int(4000));
    assert!(game.cast(&game.free_play(Roster::teams_of(1)), ray.with_radius(Scalar::from_int(50))).unwrap().is_none());
    let scenery = serde_json::to_value(Scenery::new(game.rules(), arena)).unwrap();
    assert_eq!(["surface", "nets"].map(|part| scenery[part].as_array().unwrap().len()), [12 * 9, 2 * 9]);
}

#[test]
fn a_ball_that_rolls_at_an_exported_hoop_comes_back_as_from_the_built_in_one() {
    let scratch = Scratch::new();
    scratch.output("arena export --rule mode=hoops --out hall.obj");
    assert!(baked(&scratch, "hall.obj") == baked(&scratch, "--rule mode=hoops"));
    let rolls = (-6..=6).flat_map(|step| [600, 700, 800, 900, 1000, 1200].map(|speed| (50 * step, speed)));
    let roll = |(x, speed): (i32, i32)| {
        let side = if x % 100 == 0 { 1 } else { -1 };
        format!(
            "{}\n",
            json!({"name": "", "ticks": 240, "ball": {"pos": [side * x, side * 1200, 99], "vel": [0, side * speed, 0]}})
        )
    };
    let [built_in, exported] = ["", "--arena hall.obj"].map(|arena| {
        let frames = simulate(
            &scratch,
            String::from_iter(rolls.clone().map(roll)),
            &format!("--rule mode=hoops --every 4 {arena}"),
        );
        let furthest =
            |frames: &[Value]| frames.iter().map(|frame| number(frame, "/ball/pos/1").abs()).fold(0.0, f64::max);
        frames.chunks(61).map(furthest).collect::<Vec<_>>()
    });
    assert!(built_in.iter().chain(&exported).all(|&y| y < 2300.0), "{exported:?}");
    // At the net's kinks a bounce goes by the order of the triangles, which baking changes.
    let alike =
        built_in.iter().zip(&exported).filter(|(built_in, exported)| (*built_in - *exported).abs() < 10.0).count();
    assert!(2 * alike > built_in.len(), "only {alike} of {} get within 10 uu as far", built_in.len());
}
