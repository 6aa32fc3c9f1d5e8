//! The replay reader. Checksums and compression would stop nearly every mutation at the door, so each input is read
//! both as a file and as a list of bare blocks, which are then sealed as docs/formats.md describes.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use lockball::replay::{Labels, Recorder, Replay, diagnose};
use lockball::{Arena, Game, Input, Roster};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

const SIGNATURE: &[u8] = b"LOCKBALL\x03\0";

fuzz_target!(init: lockball_fuzz::plant("replay", [recording(), unseal(&recording())]), |bytes: &[u8]| {
    exercise(bytes);
    exercise(&seal(bytes));
});

fn exercise(file: &[u8]) {
    let open = |file: &[u8]| Replay::new(Cursor::new(file.to_vec()));
    let Ok(mut replay) = open(file) else { return };
    let arena = Arena::built_in();
    let verification = replay.verify(arena);
    let passed = verification.as_ref().is_ok_and(|outcome| outcome.passed());
    let game = replay.game(arena).ok();

    for tick in replay.ticks().step_by(5) {
        let (hash, frame) = (replay.hash_at(tick), replay.frame_at(tick));
        assert!(frame.is_ok_and(|frame| frame.tick == tick) == (hash.is_ok() && replay.layout().is_ok()));
        let world = game.as_ref().and_then(|game| replay.seek(game, tick).ok());
        assert!(world.is_some() || !passed, "a verified replay seeks anywhere");
        assert!(world.is_none_or(|world| world.hash() == hash.unwrap()));
    }
    if let Ok(diagnosis) = diagnose(&mut replay, &mut open(file).unwrap(), arena) {
        assert!(diagnosis.is_agreed(), "a replay agrees with itself");
    }
    thread_local!(static ORIGINAL: Vec<u8> = recording());
    if let Ok(diagnosis) = ORIGINAL.with(|original| diagnose(&mut replay, &mut open(original).unwrap(), arena))
        && let Some(reproduction) = diagnosis.reproduction()
    {
        assert!(open(reproduction).unwrap().verify(arena).unwrap().mismatch.is_some(), "{diagnosis}");
    }
    // A page is slow to make, mostly for the arena's sake.
    if crc32fast::hash(file).is_multiple_of(64) {
        assert!(replay.page(arena).is_ok() || !passed);
    }
}

fn recording() -> Vec<u8> {
    let game = Game::standard();
    let mut world = game.free_play(Roster::teams_of(1));
    let mut recorder = Recorder::new(Vec::new(), &game, &world, &Labels::new()).unwrap();
    for tick in 1..=12 {
        let inputs = [Input { throttle: 127, jump: tick > 3, ..Input::NEUTRAL }; 2];
        let events = game.step(&mut world, &inputs);
        recorder.record(&inputs, &world, &events).unwrap();
        if tick == 6 {
            recorder.record_desync(tick, Some(&world)).unwrap();
        }
    }
    recorder.finish().unwrap()
}

/// A bare block is its kind, tick and steps, a two-byte length, and its contents.
fn seal(mut bare: &[u8]) -> Vec<u8> {
    let mut file = SIGNATURE.to_vec();
    while let Some((&[ref start @ .., low, high], rest)) = bare.split_first_chunk::<9>() {
        let (contents, rest) = rest.split_at(usize::from(u16::from_le_bytes([low, high])).min(rest.len()));
        let contents = compress_to_vec(contents, 0);
        for part in [[start, &(contents.len() as u32).to_le_bytes()[..]].concat(), contents] {
            file.extend(&part);
            file.extend(crc32fast::hash(&part).to_le_bytes());
        }
        bare = rest;
    }
    file
}

fn unseal(file: &[u8]) -> Vec<u8> {
    let (mut blocks, mut bare) = (&file[SIGNATURE.len()..], Vec::new());
    while !blocks.is_empty() {
        let length = u32::from_le_bytes(blocks[7..11].try_into().unwrap()) as usize;
        let contents = decompress_to_vec(&blocks[15..][..length]).unwrap();
        bare.extend([&blocks[..7], &(contents.len() as u16).to_le_bytes(), &contents].concat());
        blocks = &blocks[15 + length + 4..];
    }
    bare
}
