//! No scene of rigid bodies panics or overflows, and each has the same future once it has been through bytes. Those
//! bytes, damaged, are refused or safe to step.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomScene;

fuzz_target!(|case: &[u8]| {
    match case.first() {
        Some(first) if first % 2 == 0 => play::<{ lockball::rigid::GROWING }>(case),
        _ => play::<4>(case),
    }
});

fn play<const N: usize>(case: &[u8]) {
    let (mut play, buffer) = (RandomScene::<N>::new(case), &mut [0; 1 << 18]);
    for round in 0..8 {
        let mut rolled_back = play.clone();
        let bytes = postcard::to_slice(&play.scene, buffer).unwrap();
        rolled_back.scene = postcard::from_bytes(bytes).unwrap();
        for _ in 0..8 {
            assert_eq!(play.step(), rolled_back.step());
        }

        for damage in case.rchunks_exact(3).skip(2 * round).take(2) {
            bytes[usize::from(u16::from_le_bytes([damage[0], damage[1]])) % bytes.len()] = damage[2];
        }
        if let Ok(damaged) = postcard::from_bytes(bytes) {
            rolled_back.scene = damaged;
            rolled_back.step();
            rolled_back.scene = postcard::from_bytes(postcard::to_slice(&rolled_back.scene, buffer).unwrap()).unwrap();
        }
    }
}
