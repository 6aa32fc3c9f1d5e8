//! No scene of rigid bodies panics or overflows, and each has the same future once it has been through bytes. Those
//! bytes, damaged, are refused or safe to step.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomScene;
use lockball::rigid::{GROWING, Scene};

fuzz_target!(|case: &[u8]| {
    match case.first() {
        Some(first) if first % 2 == 0 => play::<GROWING>(case),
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
