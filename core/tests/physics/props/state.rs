//! What props leave as it is, and that no play among them leaves the ranges.

use lockball_core::math::{Quat, Random};
use lockball_core::rigid::{BodyDef, Event, Shape};
use lockball_core::{Bot, Game, Input, Phase, PresetId, Props, Roster, Seat, Simulation, Team};

use super::{block, cube, number};
use crate::scene::{IDLE, Scene, driving, game, mash, pile_up, random_vector, spread, vector};

#[test]
fn a_world_that_touches_no_prop_has_the_bits_that_it_has_alone() {
    for mode in ["soccar", "hoops", "heatseeker", "snowday", "dropshot"] {
        let game = game(&[("mode", mode)]);
        let mut alone = game.kickoff(Roster::teams_of(3), 3);
        let (mut among, mut props) = (alone.clone(), Props::<16>::new(&game, &alone).unwrap());
        props.scene.add(BodyDef::fixed(block([900.0; 3]).sensor())).unwrap();
        props.scene.add(BodyDef::fixed(block([3000.0, 3000.0, 50.0])).at(vector([0.0, 0.0, -200.0]))).unwrap();
        let mut bots: Vec<_> = (0..6).map(|slot| Bot::new(slot, 3)).collect();
        for _ in 0..3000 {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.play(&game, &alone)).collect();
            let (events, mut prop_events) = game.step_among(&mut among, &mut props, &inputs);
            assert!(game.step(&mut alone, &inputs).iter().eq(events.iter()));
            assert!(prop_events.all(|event| matches!(event, Event::Entered { .. } | Event::Left { .. })));
            assert_eq!(alone, among);
        }
    }
}

#[test]
fn props_wait_for_the_kickoff() {
    let game = Game::standard();
    let mut world = game.kickoff(Roster::teams_of(1), 0);
    let mut props = Props::<4>::new(&game, &world).unwrap();
    let prop = props.scene.add(cube(0.0, 0.0, 1.0).at(vector([900.0, 0.0, 500.0]))).unwrap();
    while props.scene.body(prop).unwrap().position().z == number(500.0) {
        game.step_among(&mut world, &mut props, &[]);
    }
    assert_eq!((world.phase(), world.tick()), (Phase::Playing, 361));
}

#[test]
fn stand_ins_follow_the_roster_and_a_full_scene_says_so() {
    let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    let first = scene.props().car(0);
    let seat = Seat { team: Team::Orange, preset: PresetId::new(2) };
    scene.game.add_car(&mut scene.world, seat, driving(500.0, 0.0, 0.0, 0.0)).unwrap();
    assert_eq!(scene.run(1, IDLE).props().car(0), first);
    assert_eq!(scene.props().scene.bodies().len(), 3);
    scene.game.remove_car(&mut scene.world, 0).unwrap();
    let stand_in = scene.run(1, IDLE).props().car(0).unwrap();
    assert_eq!((scene.props().scene.bodies().len(), scene.place_of(stand_in)[0].round()), (2, 500.0));

    (2..32).for_each(|place| _ = scene.add(cube(-2000.0, f64::from(place) * 150.0 - 2400.0, 1.0)));
    scene.game.add_car(&mut scene.world, seat, driving(900.0, 0.0, 0.0, 0.0)).unwrap();
    assert!(scene.run(1, IDLE).prop_events.iter().any(|event| matches!(event, Event::Full { .. })));
}

/// Of any kind, and often from the ends of the ranges.
fn add_any_prop(scene: &mut Scene, random: &mut Random) {
    let either = |random: &mut Random, usual: f64, extremes: [f64; 2]| match random.below(6) {
        choice @ 0..2 => extremes[choice as usize],
        _ => usual * (1.1 + spread(random)),
    };
    let half = [(); 3].map(|()| either(random, 60.0, [2.0, 1100.0]));
    let shape =
        [block(half), Shape::sphere(number(half[0])), Shape::capsule(number(half[0] / 2.0 + 1.0), number(half[1]))];
    let shape = shape[random.below(3) as usize];
    let kind = random.below(6);
    let prop = match kind {
        0 => BodyDef::fixed(shape),
        1 => BodyDef::kinematic(shape),
        2 => scene.game.ball_prop(),
        _ => BodyDef::dynamic(shape).mass(number(either(random, 1.0, [0.0002, 16_000.0]))),
    };
    let [speed, spin] = [either(random, 300.0, [0.0, 5700.0]), either(random, 2.0, [0.0, 140.0])]
        .map(|most| random_vector(random, if kind == 0 { 0.0 } else { most }));
    let near = scene.world.cars()[random.below(8) as usize].position() + vector(random_vector(random, 200.0));
    let turn =
        Quat::from_axis_angle(vector::<fixed::types::extra::U16>(random_vector(random, 1.0)), number(spread(random)));
    let prop = prop.at(near).turned(turn).velocity(vector(speed)).spin(vector(spin));
    let (id, game) = (scene.add(prop.restitution(number(spread(random).abs()))), scene.game.clone());
    if kind == 2 {
        scene.props().mark_as_ball(&game, id).unwrap();
    }
}

#[test]
fn no_pile_up_among_props_leaves_the_ranges_and_each_has_the_same_future_from_its_bytes() {
    let buffer = &mut vec![0; 1 << 18];
    for seed in 0..std::env::var("LOCKBALL_SEEDS").map_or(24, |seeds| seeds.parse().unwrap()) {
        let random = &mut Random::new(seed);
        let (ball, cars) = pile_up(random);
        let changes = [
            [("gravity", "650"), ("ball-radius", "91.25"), ("ball-mass", "30"), ("hit-strength", "1")],
            [("gravity", "-650"), ("ball-radius", "60"), ("ball-mass", "15"), ("hit-strength", "3")],
            [("gravity", "3250"), ("ball-radius", "240"), ("ball-mass", "180"), ("hit-timing", "exact")],
        ];
        let (mut scene, mut inputs) =
            (Scene::in_game(game(&changes[seed as usize % 3]), ball, &cars), [Input::NEUTRAL; 8]);
        for _ in 0..12 {
            add_any_prop(&mut scene, random);
            let mut props: Props<32> =
                postcard::from_bytes(postcard::to_slice(&*scene.props(), buffer).unwrap()).unwrap();
            let mut world = scene.world.clone();
            for _ in 0..12 {
                mash(random, &mut inputs);
                scene.step(&inputs);
                scene.game.step_among(&mut world, &mut props, &inputs);
                assert!(scene.game.is_valid(&world), "seed {seed}: {world:#?}");
            }
            assert!(world == scene.world && props == *scene.props(), "seed {seed}");
        }
    }
}

#[test]
fn stored_props_open_whole() {
    let bytes = include_bytes!("props-1.bin");
    let props: Props<4> = postcard::from_bytes(bytes).unwrap();
    let [car, ball, marked, prop] = [0, 1, 2, 3].map(|index| props.scene.bodies()[index]);
    assert_eq!((props.car(0), props.ball(), prop.mass()), (Some(car.id()), Some(ball.id()), number(2.0)));
    assert!(props.hits().eq([(0, marked.id())]));
    assert_eq!(postcard::to_slice(&props, &mut [0; 4096]).unwrap(), bytes);
}
