use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use lockball_core::math::{Gain, Quat, Scalar, Vec3};
use lockball_core::rigid::{BodyDef, Hull, Settings, Shape};
use lockball_core::{Arena, Game, Input, Props, Roster};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};

use super::*;
use crate::arena::{Mesh, bake};
use crate::replay::{Recorder, SimulationRecorder};

fn data(html: &str) -> Value {
    let (before, after) = include_str!("../../../assets/viewer.html").split_once("@MATCH@").unwrap();
    let packed = BASE64_STANDARD.decode(&html[before.len()..html.len() - after.len()]).unwrap();
    serde_json::from_slice(&decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

/// For each path, one column of its keys: 0 is the time, and 1 is x in tenths of a uu.
fn columns(data: &Value, column: usize) -> Vec<Vec<i64>> {
    let unpack = |path: &Value| {
        let keys = path["keys"].as_array().unwrap();
        let (mut slope, mut value) = (0, 0);
        let sum = |packed: &Value| {
            slope += packed.as_i64().unwrap();
            value += slope;
            value
        };
        keys.chunks(keys.len() / 8).nth(column).unwrap().iter().map(sum).collect()
    };
    data["bodies"]["paths"].as_array().unwrap().iter().map(unpack).collect()
}

fn ball() -> Shape<'static> {
    Shape::sphere(Scalar::from_int(20))
}

/// With one body that moves along x by 1 uu a tick.
fn drifting(tick_rate: u32) -> (Scene, BodyId) {
    let mut scene = Scene::new(Settings::new(tick_rate).unwrap());
    let body = scene.add(BodyDef::kinematic(ball()).velocity(Vec3::from_ints(tick_rate as i16, 0, 0))).unwrap();
    (scene, body)
}

fn play(film: &mut Film, scene: &mut Scene, ticks: u32) {
    for _ in 0..ticks {
        scene.step(&[]);
        film.record(scene);
    }
}

#[test]
fn a_moving_body_has_a_key_for_each_sixtieth_of_a_second_and_a_still_one_has_two() {
    for (tick_rate, times) in [(30, vec![0, 1, 2, 3, 4, 5, 6]), (120, vec![0, 2, 4, 6]), (240, vec![0, 4, 6])] {
        let (mut scene, _) = drifting(tick_rate);
        scene.add(BodyDef::fixed(ball()).at(Vec3::from_ints(500, 0, 0))).unwrap();
        let mut film = Film::new(&[], &scene);
        play(&mut film, &mut scene, 6);
        let data = data(&film.page());
        assert_eq!((&data["tickRate"], &data["duration"]), (&json!(tick_rate), &json!(6)));
        assert_eq!(columns(&data, 1), [times.iter().map(|time| time * 10).collect(), vec![5000; 2]]);
        assert_eq!(columns(&data, 0), [times, vec![0, 6]]);
        assert_eq!(data["bodies"]["looks"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_path_ends_when_its_body_goes_teleports_or_becomes_another() {
    let (mut scene, body) = drifting(240);
    let mut film = Film::new(&[], &scene);
    play(&mut film, &mut scene, 2);
    let brief = scene.add(BodyDef::fixed(ball())).unwrap();
    play(&mut film, &mut scene, 1);
    scene.remove(brief).unwrap();
    scene.set_pose(body, Vec3::from_ints(100, 0, 0), Quat::IDENTITY).unwrap();
    play(&mut film, &mut scene, 2);

    let (mut scene, hull) =
        (Scene::new(Settings::new(240).unwrap()), Hull::cylinder(Scalar::from_int(9), Scalar::from_int(9), 5).unwrap());
    assert_eq!(scene.add(BodyDef::kinematic(Shape::hull(&hull)).at(Vec3::from_ints(102, 0, 0))), Ok(body));
    play(&mut film, &mut scene, 2);
    let data = data(&film.page());
    assert_eq!(columns(&data, 0), [vec![0, 3], vec![3], vec![4, 5], vec![6, 7]]);
    assert_eq!(data["bodies"]["hulls"][0].as_array().unwrap().len(), 16 * 9);
}

#[test]
fn neither_a_stand_in_nor_a_ball_that_is_out_of_play_is_drawn() {
    let game = Game::standard();
    let mut world = game.free_play(Roster::teams_of(1));
    let mut props: Props = Props::without_ball(&game, &world).unwrap();
    props.scene.add(BodyDef::fixed(ball()).at(Vec3::from_ints(500, 0, 0))).unwrap();
    let mut film = MatchFilm::new(&game, &world, &props);
    let (events, _) = game.step_among(&mut world, &mut props, &[]);
    film.record(&world, &events, &props).unwrap();
    let data = data(&film.page());
    assert_eq!((columns(&data, 1), &data["soccer"]["layout"]["ballRadius"]), (vec![vec![5000; 2]], &json!(0.0)));
}

#[test]
fn a_film_that_is_too_large_or_too_long_is_cut_and_says_so() {
    let (mut scene, _) = drifting(30);
    let mut film = Film::new(&[], &scene);
    film.paths.room = 200;
    play(&mut film, &mut scene, 50);
    let large = data(&film.page());
    assert_eq!((&large["duration"], columns(&large, 0)[0].last()), (&json!(22), Some(&22)));
    assert_eq!(large["notes"], json!([cut_note(50)]));

    let empty: Scene = Scene::new(Settings::new(30).unwrap());
    let mut film = Film::new(&[], &empty);
    (0..216_005).for_each(|_| film.record(&empty));
    let long = data(&film.page());
    assert_eq!((&long["duration"], &long["notes"]), (&json!(216_000), &json!([cut_note(216_005)])));
}

#[test]
fn a_mesh_and_its_planes_are_drawn_where_they_were_put() {
    let triangle = [Vec3::ZERO, Vec3::from_ints(100, 0, 0), Vec3::from_ints(0, 50, 0)];
    let baked = bake(&Mesh { pieces: vec![vec![triangle]], planes: crate::Plane::standard()[..1].to_vec() }).unwrap();
    let quarter_turn = Quat::from_yaw(Gain::lit("1.570796"));
    let terrain = Terrain::arena(Arena::from_baked(&baked).unwrap(), Vec3::from_ints(1000, 0, 7), quarter_turn);
    let level = &data(&Film::new(&[terrain.unwrap()], &drifting(60).0).page())["level"];
    let whole = |list: &Value| Vec::from_iter(list.as_array().unwrap().iter().map(|at| at.as_f64().unwrap().round()));
    assert_eq!(whole(&level["surface"]), [1000.0, 0.0, 7.0, 1000.0, 100.0, 7.0, 950.0, 0.0, 7.0]);
    assert_eq!(whole(&level["planes"][0]["point"]), [1000.0, 0.0, 7.0]);
    assert_eq!(whole(&level["planes"][0]["normal"]), [0.0, 0.0, 1.0]);
}

#[derive(Clone)]
struct Drift;

impl Simulation for Drift {
    type State = Scene;
    type Input = u8;
    type Event = ();
    const TICK_RATE: u32 = 30;

    fn fingerprint(&self) -> u64 {
        1
    }

    fn step(&self, scene: &mut Scene, _: &[u8], _: &mut impl Extend<()>) {
        scene.step(&[]);
    }
}

#[test]
fn a_replay_is_filmed_with_its_title_its_ticks_and_its_gap() {
    let (mut scene, _) = drifting(30);
    let mut recorder = SimulationRecorder::new(Vec::new(), Drift, 70, &scene, &Labels::new().title("Adrift")).unwrap();
    for step in 0..4 {
        if step == 2 {
            recorder.restart(80, &scene).unwrap();
        }
        scene.step(&[]);
        recorder.record(&[0, 0], &scene).unwrap();
    }
    let mut replay = Replay::new(Cursor::new(recorder.finish().unwrap())).unwrap();
    let data = data(&Film::of_replay(&mut replay, &Drift, &[], |scene| scene).unwrap().page());
    assert_eq!((&data["title"], &data["firstTick"], &data["gaps"]), (&json!("Adrift"), &json!(70), &json!([[2, 11]])));
    assert_eq!(columns(&data, 0), [vec![0, 1, 2], vec![11, 12]]);
    assert_eq!(columns(&data, 1), [vec![0, 10, 20], vec![30, 40]]);
    assert!(data["notes"].to_string().contains("lacks") && !data["notes"].to_string().contains("goals"));
}

#[test]
fn a_match_is_filmed_as_its_replay_shows_it() {
    let game = Game::standard();
    let mut world = game.kickoff(Roster::teams_of(1), 7);
    (0..4).for_each(|_| _ = game.step(&mut world, &[]));
    let mut props: Props = Props::new(&game, &world).unwrap();
    props.scene.add(BodyDef::kinematic(ball().sensor()).velocity(Vec3::from_ints(120, 0, 0))).unwrap();
    let labels = Labels::new().title("Both").names(["Ada"]);
    let mut recorder = Recorder::new(Vec::new(), &game, &world, &labels).unwrap();
    let mut film = MatchFilm::new(&game, &world, &props).with_labels(&labels);
    let mut bot = crate::Bot::new(0, 1);
    for _ in 0..802 {
        let inputs = [bot.play(&game, &world), Input::NEUTRAL];
        let (events, _) = game.step_among(&mut world, &mut props, &inputs);
        recorder.record(&inputs, &world, &events).unwrap();
        film.record(&world, &events, &props).unwrap();
    }
    let refusal = film.record(&world, crate::Events::default(), &props).unwrap_err();
    assert_eq!(refusal.to_string(), "the film's next tick is 807, but the world's is 806");

    let mut replay = Replay::new(Cursor::new(recorder.finish().unwrap())).unwrap();
    let mut filmed = data(&film.page());
    // It stood still through the 360 ticks of the countdown.
    assert_eq!(columns(&filmed, 1)[0].last(), Some(&4460));
    assert_eq!(filmed["marks"][0]["kind"], "hit");
    filmed["bodies"] = Value::Null;
    for (name, shown) in data(&replay.page(game.arena()).unwrap()).as_object().unwrap() {
        assert!(filmed[name] == *shown, "{name}");
    }
}
