//! No scene of rigid bodies panics or overflows, and each has the same future once it has been through bytes. Those
//! bytes, damaged, are refused or safe to step. Nor do cars leave their ranges among such bodies.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomScene;
use lockball::math::Vec3;
use lockball::rigid::{GROWING, Scene};
use lockball::{BallState, CarState, Game, Input, Props, Roster, Simulation};

fuzz_target!(|case: &[u8]| {
    match case.first() {
        Some(first) if first % 3 == 0 => play::<GROWING>(case),
        Some(first) if first % 3 == 1 => drive(case),
        _ => play::<4>(case),
    }
});

fn play<const N: usize>(case: &[u8]) {
    let (mut play, buffer) = (RandomScene::new(case), &mut [0; 1 << 18]);
    let mut scene = Scene::<N>::new(play.settings());
    for round in 0..8 {
        let bytes = postcard::to_slice(&scene, buffer).unwrap();
        let mut rolled_back: Scene<N> = postcard::from_bytes(bytes).unwrap();
        for _ in 0..8 {
            assert_eq!(play.clone().step(&mut rolled_back), play.step(&mut scene));
        }

        for damage in case.rchunks_exact(3).skip(2 * round).take(2) {
            bytes[usize::from(u16::from_le_bytes([damage[0], damage[1]])) % bytes.len()] = damage[2];
        }
        if let Ok(mut damaged) = postcard::from_bytes::<Scene<N>>(bytes) {
            play.clone().step(&mut damaged);
            postcard::from_bytes::<Scene<N>>(postcard::to_slice(&damaged, buffer).unwrap()).unwrap();
        }
    }
}

/// The random game also pushes, joins and removes the stand-ins, and steps the scene in a level of its own.
fn drive(case: &[u8]) {
    let (game, mut play) = (Game::standard(), RandomScene::new(case));
    let mut world = game.free_play(Roster::teams_of(1));
    game.set_ball(&mut world, BallState::at(Vec3::from_ints(3600, 3900, 300))).unwrap();
    for (slot, x) in [(0, 3400), (1, 3650)] {
        game.set_car(&mut world, slot, CarState::at(Vec3::from_ints(x, 3900, 100))).unwrap();
    }
    let mut props: Props = Props::new(&game, &world).unwrap();
    for tick in 0..32 {
        play.step(&mut props.scene);
        props.scene.bodies().last().map(|body| body.id()).inspect(|&last| _ = props.mark_as_ball(&game, last));
        let byte = case[tick % case.len()];
        let input = Input { throttle: 127, steer: byte.cast_signed(), jump: byte.is_multiple_of(4), ..Input::NEUTRAL };
        game.step_among(&mut world, &mut props, &[input; 2]);
        assert!(game.is_valid(&world));
    }
}
