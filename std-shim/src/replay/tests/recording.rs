//! What goes in comes out.

use std::io::ErrorKind;

use lockball_core::view::Pose;
use lockball_core::{Event, EventKind, Events, PHYSICS_REVISION, PresetId};

use super::*;

#[test]
fn every_tick_comes_back_with_its_inputs_events_world_and_poses() {
    let mut replay = Machine::new().play(601).open();
    assert!(replay.ticks().eq(0..=601));
    assert_eq!(verify(&mut replay), Verification { agreed_ticks: 601, ..Verification::default() });

    let mut machine = Machine::new();
    for tick in 1..=601 {
        let inputs = machine.inputs();
        let events = machine.game.step(&mut machine.world, &inputs).iter().collect();
        let recorded =
            (replay.hash_at(tick).unwrap(), replay.inputs_at(tick).unwrap(), replay.events_at(tick).unwrap());
        assert_eq!(recorded, (machine.world.hash(), inputs, events));
        assert_eq!(replay.commands_at(tick).unwrap(), []);
        assert_eq!(replay.seek(&machine.game, tick).unwrap(), machine.world);

        let car = &machine.world.cars()[1];
        let (shown, real) =
            (replay.frame_at(tick).unwrap().cars()[1].pose, Pose::new(car.position(), car.orientation()));
        let tolerance = if tick % 4 == 0 || tick == 601 { 0.06 } else { 20.0 };
        assert!((0..3).all(|axis| (shown.position[axis] - real.position[axis]).abs() < tolerance), "tick {tick}");
    }
    assert!(matches!(replay.frame_at(602), Err(ReplayError::NoSuchTick(602))));
}

#[test]
fn a_recording_of_no_steps_holds_its_start() {
    let mut replay = Machine::new().open();
    assert_eq!(replay.hash_at(0).unwrap(), Machine::new().world.hash());
    assert!(verify(&mut replay).passed());
}

#[test]
fn the_tick_may_wrap() {
    let Machine { game, world, .. } = Machine::new();
    let (mut bytes, start) = (world.snapshot().to_vec(), u32::MAX - 300);
    let tick = world.fields().find(|field| field.name().to_string() == "tick").unwrap();
    bytes[tick.bytes()].copy_from_slice(&start.to_le_bytes());

    let mut replay = Machine::starting_at(game.restore(&bytes).unwrap(), game.clone()).play(600).open();
    assert_eq!((replay.first_tick(), replay.last_tick()), (start, 299));
    assert!(verify(&mut replay).passed());
    assert_eq!(replay.seek(&game, 3).unwrap().tick(), 3);
}

#[test]
fn a_world_that_is_changed_between_two_steps_has_a_snapshot_on_that_tick() {
    let mut machine = Machine::new().play(10);
    machine.world.displace_ball();
    machine.recorder.restart(&machine.world).unwrap();
    let mut replay = machine.play(5).open();
    for tick in replay.snapshot_ticks() {
        assert_eq!(Game::standard().restore(&replay.snapshot_at(tick).unwrap()).unwrap().tick(), tick);
    }
}

#[test]
fn misuse_is_refused_and_spoils_nothing() {
    let Machine { game, world, mut recorder } = Machine::new().play(10);
    let too_long = Labels::new().title("x".repeat(Labels::MAX_BYTES + 1));
    let mut other_cars = game.free_play(Roster::teams_of(1).with_presets(&[PresetId::DOMINUS]));
    (0..11).for_each(|_| _ = game.step(&mut other_cars, &[]));
    let refusals = [
        recorder.record(&[], &world, Events::default()),
        recorder.restart(&Machine::new().world),
        recorder.add_step(&[Input::NEUTRAL; 2], &other_cars, &[]),
        recorder.record_desync(9, Some(&world)),
        Recorder::new(Vec::new(), &game, &world, &too_long).map(drop),
    ];
    assert_eq!(refusals.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::InvalidInput; 5]);
    assert!(verify(&mut Machine { game, world, recorder }.play(10).open()).passed());
}

#[test]
fn an_existing_file_is_left_alone() {
    let (Machine { game, world, .. }, file) = (Machine::new(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "precious").unwrap();
    let refusal = Recorder::create(&file, &game, &world, &Labels::new()).map(drop);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(std::fs::read(&file).unwrap(), b"precious");
}

#[test]
fn other_physics_or_another_arena_can_be_shown_but_not_simulated() {
    let mut replay = Machine::new().play(100).open();
    let frame = replay.frame_at(50).unwrap();
    replay.header.game =
        header::Identity::CarSoccer { arena: Some(0xabc), layout: replay.layout().unwrap().clone().into() };
    let refusal = replay.verify(Arena::built_in()).unwrap_err().to_string();
    assert!(refusal.contains("0000000000000abc"), "{refusal}");
    assert_eq!(replay.seek(&Game::standard(), 9).unwrap_err().to_string(), refusal);

    (replay.header.revision, replay.header.rules) = (PHYSICS_REVISION + 1, b"of a later release".to_vec());
    let refusal = replay.verify(Arena::built_in()).unwrap_err().to_string();
    assert!(refusal.contains(&format!("physics revision {}", PHYSICS_REVISION + 1)), "{refusal}");
    assert_eq!(replay.frame_at(50).unwrap(), frame);
    assert_eq!(replay.verify_snapshots().unwrap().agreed_snapshots, Some(2));
    assert!(replay.page(Arena::built_in()).unwrap().starts_with("<!doctype html>"));
}

#[test]
fn other_rules_are_refused_and_other_events_found_out() {
    let mut machine = Machine::new().play(10);
    machine.game.step(&mut machine.world, &[]);
    machine.recorder.record(&[], &machine.world, [Event { tick: 11, kind: EventKind::Overtime }]).unwrap();
    let (game, mut replay) = (machine.game.clone(), machine.open());
    for outcome in [verify(&mut replay), replay.verify(&game).unwrap()] {
        assert_eq!(outcome.mismatch.map(|found| (found.tick, found.kind)), Some((11, MismatchKind::Events)));
    }
    assert!(matches!(replay.verify(&Machine::with_rule("gravity", "1").game), Err(ReplayError::OtherSimulation)));
}
