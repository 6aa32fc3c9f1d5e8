//! Files that are cut short, damaged or made to mislead.

use std::io::ErrorKind;

use super::*;
use crate::replay::file::{self, Kind, Prefix};

/// A short file with every kind of block.
fn small_file() -> Vec<u8> {
    let mut machine = Machine::new().play(6);
    machine.recorder.record_desync(6, Some(&machine.world)).unwrap();
    machine.recorder.write_entry(&crate::replay::witness::Entry::Session).unwrap();
    machine.play(6).bytes()
}

/// A file of three segments, and where each starts.
fn long_file() -> (Vec<u8>, Vec<usize>) {
    let bytes = Machine::new().play(720).bytes();
    let offsets = open(&bytes).unwrap().index.spans.iter().map(|span| span.offset as usize).collect();
    (bytes, offsets)
}

#[test]
fn every_flipped_bit_is_reported() {
    let mut bytes = small_file();
    assert!(verify(&mut open(&bytes).unwrap()).passed());
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(!open(&bytes).is_ok_and(|replay| replay.losses().is_empty()), "bit {bit} went unnoticed");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn a_file_cut_anywhere_keeps_its_complete_blocks_and_reports_the_loss() {
    let (bytes, mut last_ticks) = (small_file(), Vec::new());
    for length in 0..bytes.len() {
        last_ticks.push(open(&bytes[..length]).ok().map(|mut replay| {
            let outcome = verify(&mut replay);
            assert!(matches!(outcome.losses[..], [Loss::Unfinished { .. }]) && outcome.mismatch.is_none());
            replay.last_tick()
        }));
    }
    last_ticks.dedup();
    assert_eq!(last_ticks, [None, Some(6), Some(12)]);
}

#[test]
fn a_full_disk_is_an_error_and_leaves_what_was_written() {
    let (mut machine, mut disk) = (Machine::new(), vec![0; long_file().1[2] + 100]);
    let mut recorder = Recorder::new(&mut disk[..], &machine.game, &machine.world, &Labels::new()).unwrap();
    let failure = (0..720).find_map(|_| {
        let inputs = machine.inputs();
        let events = machine.game.step(&mut machine.world, &inputs);
        recorder.record(&inputs, &machine.world, &events).err()
    });
    assert_eq!(failure.unwrap().kind(), ErrorKind::WriteZero);
    let outcome = verify(&mut open(&disk).unwrap());
    assert_eq!((outcome.agreed_ticks, outcome.passed()), (480, false));
}

#[test]
fn play_goes_on_after_a_damaged_block() {
    let (mut bytes, offsets) = long_file();
    bytes[offsets[1] + 100] ^= 1;
    let mut replay = open(&bytes).unwrap();
    assert!(replay.ticks().eq((0..=240).chain(480..=720)));
    let damage = Loss::Damaged { offset: offsets[1] as u64, bytes: (offsets[2] - offsets[1]) as u64 };
    let losses = vec![damage, Loss::Missing(Gap { first: 241, last: 480 })];
    assert_eq!(verify(&mut replay), Verification { agreed_ticks: 480, losses, ..Verification::default() });
}

#[test]
fn damage_at_either_end_names_the_ticks_that_it_cost() {
    let (bytes, at) = long_file();
    for (blocks, first, last) in [(&at[..1], 1, 240), (&at[2..], 481, 720)] {
        let mut bytes = bytes.clone();
        blocks.iter().for_each(|offset| bytes[offset + 30] ^= 1);
        let mut replay = open(&bytes).unwrap();
        assert_eq!(replay.losses().last(), Some(&Loss::Missing(Gap { first, last })));
        let outcome = verify(&mut replay);
        assert!(replay.is_partial() && outcome.mismatch.is_none() && !outcome.passed());
    }
}

#[test]
fn whole_blocks_cannot_be_dropped_repeated_swapped_or_added() {
    let (bytes, at) = long_file();
    let (head, first, second, tail) = (&bytes[..at[0]], &bytes[at[0]..at[1]], &bytes[at[1]..at[2]], &bytes[at[2]..]);
    let edits: [&[&[u8]]; 4] =
        [&[head, second, tail], &[head, first, first, tail], &[head, second, first, tail], &[&bytes, b"\n"]];
    for parts in edits {
        assert!(!verify(&mut open(&parts.concat()).unwrap()).passed());
    }
}

#[test]
fn a_segment_of_another_match_is_found_out() {
    let (bytes, at) = long_file();
    let mut other = Machine::new();
    other.step(&[]);
    let other = other.play(719).bytes();
    let from = open(&other).unwrap().index.spans[1].offset as usize;
    let mut spliced = open(&[&bytes[..at[1]], &other[from..]].concat()).unwrap();
    for outcome in [verify(&mut spliced), spliced.verify_snapshots().unwrap()] {
        let mismatch = outcome.mismatch.unwrap();
        assert_eq!((mismatch.tick, mismatch.kind), (240, MismatchKind::Snapshot));
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let signature = &small_file()[..file::SIGNATURE_BYTES as usize];
    let prefix = [&b"H\0\0\0\0\0\0"[..], &u32::MAX.to_le_bytes()].concat();
    let four_gigabytes = [signature, &prefix, &crc32fast::hash(&prefix).to_le_bytes()].concat();
    assert!(matches!(open(&four_gigabytes), Err(ReplayError::Unusable(Loss::Damaged { .. }))));

    let (mut bomb, header) = (signature.to_vec(), Machine::new().open().header);
    let header = (header.revision, None::<u64>, vec![0u8; 2 << 20], &header.labels, header.layout().unwrap());
    let prefix = Prefix { kind: Kind::Header, tick: 0, steps: 0 };
    bomb.extend(file::framed(prefix, &postcard::to_allocvec(&header).unwrap()));
    assert!(matches!(open(&bomb), Err(ReplayError::Malformed(file::SIGNATURE_BYTES))));
}
