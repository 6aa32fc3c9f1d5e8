//! Tracks that show something else than what was played.

use std::sync::Arc;

use lockball_core::PresetId;
use lockball_core::view::Layout;

use super::*;
use crate::replay::header::{Header, Identity};
use crate::replay::track::Keyframe;

/// Verifies a recording of 12 ticks, which is written anew with sound checksums after `edit`.
fn mismatch_after(edit: impl FnOnce(&mut Header, &mut Vec<Keyframe>)) -> Option<Mismatch> {
    let mut replay = Machine::new().play(12).open();
    let (mut header, segment) = (replay.header.clone(), replay.segment(replay.index.spans[0]).unwrap());
    drop(replay);
    let mut segment = Arc::into_inner(segment).unwrap();
    edit(&mut header, &mut segment.track.keyframes);
    let mut out = codec::write_header(Vec::new(), 0, &header).unwrap();
    codec::write_segment(&mut out, &header, segment).unwrap();
    verify(&mut open(&out.finish(12).unwrap()).unwrap()).mismatch
}

#[test]
fn a_change_in_any_column_is_found_on_its_tick() {
    let mut columns = 0;
    assert_eq!(mismatch_after(|_, rows| columns = rows[0].len()), None);
    for column in 1..columns {
        let found = mismatch_after(|_, rows| rows[column % 4][column] ^= 1).expect("the change went unnoticed");
        assert_eq!((found.tick as usize, found.kind, found.fields.len()), (column % 4 * 4, MismatchKind::Poses, 1));
    }
    assert_eq!(mismatch_after(|_, rows| rows[3][5] = 7).unwrap().fields[0].to_string(), "score[0]: 0 != 7");
}

#[test]
fn a_row_that_is_left_out_and_a_car_of_another_size_are_found() {
    let found = mismatch_after(|_, rows| drop(rows.remove(2))).unwrap();
    assert_eq!((found.tick, found.kind), (8, MismatchKind::Poses));

    let layout = Layout::new(&Game::standard(), &Roster::teams_of(1).with_presets(&[PresetId::DOMINUS]));
    let found = mismatch_after(|header, _| header.game = Identity::CarSoccer { arena: None, layout: layout.into() });
    assert!(found.unwrap().fields[0].name.starts_with("cars[0].hitbox"));
}
