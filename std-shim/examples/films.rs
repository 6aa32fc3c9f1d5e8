//! Writes three pages into a folder: every kind of shape, a heap of 1,000 bodies, and crates beside cars.
//!
//! `cargo run --release --example films -- FOLDER`. The browser tests of the page watch these.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use lockball::arena::{Mesh, bake};
use lockball::math::{Gain, Quat, Scalar, Vec3};
use lockball::replay::{Film, Labels, MatchFilm};
use lockball::rigid::{BodyDef, Hull, Scene, Settings, Shape, Terrain};
use lockball::{Arena, Bot, Game, Props, Roster, TICK_RATE};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pages")?);
    fs::create_dir_all(&folder)?;
    for (name, page) in [("shapes", shapes()?), ("heap", heap()?), ("crates", crates()?)] {
        fs::write(folder.join(name).with_extension("html"), page)?;
    }
    Ok(())
}

fn uu(length: i16) -> Scalar {
    Scalar::from_int(length)
}

fn at(x: i16, y: i16, z: i16) -> Vec3 {
    Vec3::from_ints(x, y, z)
}

/// Four seconds at 240 ticks a second. A pillar is there for the second of them.
fn shapes() -> Outcome<String> {
    let [a, b, c, d] = [at(0, -300, 0), at(0, 300, 0), at(-600, 300, 250), at(-600, -300, 250)];
    let sides = [[b, at(-600, 300, 0), c], [a, d, at(-600, -300, 0)]];
    let ramp = bake(&Mesh { pieces: vec![vec![[a, b, c], [a, c, d], sides[0], sides[1]]], planes: Vec::new() })?;
    let level = [
        Terrain::floor(),
        Terrain::plane(at(700, 0, 0), at(-1, 0, 0))?,
        Terrain::arena(Arena::from_baked(&ramp)?, at(-200, 0, 0), Quat::IDENTITY)?,
    ];
    let mut scene: Scene = Scene::new(Settings::new(240)?);
    let (barrel, across) =
        (Hull::cylinder(uu(45), uu(55), 12)?, Quat::from_axis_angle(Vec3::<Scalar>::X, Gain::lit("1.57")));
    let weight = |x| Shape::sphere(uu(35)).at(at(x, 0, 0));
    scene.add(BodyDef::dynamic(Shape::sphere(uu(50))).at(at(-700, 200, 300)))?;
    scene.add(BodyDef::dynamic(Shape::hull(&barrel)).at(at(-650, 20, 280)).turned(across))?;
    scene.add(BodyDef::dynamic(Shape::capsule(uu(30), uu(50))).at(at(-600, -180, 260)).turned(across))?;
    scene.add(
        BodyDef::dynamic([weight(0), weight(160), Shape::cuboid(at(80, 8, 8)).at(at(80, 0, 0))]).at(at(0, 0, 300)),
    )?;
    scene.add(BodyDef::dynamic(Shape::cuboid(at(40, 40, 40))).at(at(100, 200, 40)))?;
    scene
        .add(BodyDef::kinematic(Shape::cuboid(at(150, 12, 35))).at(at(400, -100, 40)).spin(Vec3::from_ints(0, 0, 2)))?;
    scene.add(BodyDef::fixed(Shape::cuboid(at(200, 30, 60))).at(at(300, -400, 60)))?;
    scene.add(BodyDef::fixed(Shape::cuboid(at(80, 80, 80)).sensor()).at(at(400, 300, 80)))?;

    let mut film = Film::new(&level, &scene).with_labels(&Labels::new().title("<b>Shapes</b>"));
    let mut play = |scene: &mut Scene, ticks| {
        for _ in 0..ticks {
            scene.step(&level);
            film.record(scene);
        }
    };
    play(&mut scene, 240);
    let pillar = scene.add(BodyDef::kinematic(Shape::capsule(uu(30), uu(80))).at(at(0, -600, 110)))?;
    play(&mut scene, 240);
    scene.remove(pillar)?;
    play(&mut scene, 480);
    Ok(film.page())
}

/// Two seconds at 30 ticks a second, with bodies of 20 cm, 200 m from the origin.
fn heap() -> Outcome<String> {
    let level = [Terrain::floor()];
    let mut scene: Scene = Scene::new(Settings::new(30)?);
    let shapes = [Shape::sphere(uu(10)), Shape::cuboid(at(10, 10, 10)), Shape::capsule(uu(7), uu(6))];
    for index in 0..1000 {
        let place = at(20_000 + index % 10 * 30 + index % 7, index / 10 % 10 * 30 + index % 9, 30 + index / 100 * 35);
        scene.add(BodyDef::dynamic(shapes[index as usize % 3]).at(place))?;
    }
    let mut film = Film::new(&level, &scene).with_labels(&Labels::new().title("Heap"));
    for _ in 0..60 {
        scene.step(&level);
        film.record(&scene);
    }
    Ok(film.page())
}

fn crates() -> Outcome<String> {
    let game = Game::standard();
    let mut world = game.kickoff(Roster::teams_of(1), 7);
    let mut props: Props = Props::new(&game, &world)?;
    for index in 0..12 {
        let place = at(-600 + index % 3 * 20, 400 + index % 3 * 150, 100 + index / 3 * 200);
        props.scene.add(BodyDef::dynamic(Shape::cuboid(at(60, 60, 60))).at(place))?;
    }
    let mut film = MatchFilm::new(&game, &world, &props).with_labels(&Labels::new().title("Crates"));
    let mut bots = [Bot::new(0, 1), Bot::new(1, 2)];
    for _ in 0..7 * TICK_RATE {
        let inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
        let (events, _) = game.step_among(&mut world, &mut props, &inputs);
        film.record(&world, &events, &props)?;
    }
    Ok(film.page())
}
