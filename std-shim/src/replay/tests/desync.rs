//! Two recordings that part.

use lockball_core::Field;
use lockball_core::math::Scalar;

use super::*;

fn diagnosis_of(first: Machine, second: Machine) -> Diagnosis {
    diagnose(&mut first.open(), &mut second.open(), Arena::built_in()).unwrap()
}

fn names(differences: &[Difference]) -> Vec<&str> {
    differences.iter().map(|difference| difference.name.as_str()).collect()
}

/// A machine whose ball moves by 1 uu on `tick`, and its world of that tick.
fn faulty_at(tick: u32) -> (Machine, World) {
    let mut machine = Machine::new().play(tick - 1);
    let inputs = machine.inputs();
    let events = machine.game.step(&mut machine.world, &inputs);
    let mut ball = machine.world.ball().state();
    ball.position.x += Scalar::ONE;
    machine.game.set_ball(&mut machine.world, ball).unwrap();
    machine.recorder.record(&inputs, &machine.world, &events).unwrap();
    let evidence = machine.world.clone();
    (machine, evidence)
}

/// The world's snapshot with one field changed, and how the names start of any fields that come or go with it.
/// It changes bytes, as a faulty machine can hold values that no setter would take.
fn plant(world: &World, field: &Field) -> (Vec<u8>, String) {
    let (name, at, mut snapshot) = (field.name().to_string(), field.bytes().start, world.snapshot().to_vec());
    if name == "mode" {
        // Hoops, whose state is one byte.
        snapshot.splice(at..=at, [2, 0]);
        return (snapshot, "mode.".to_owned());
    }
    snapshot[at] = snapshot[at].checked_sub(1).unwrap_or(1);
    let dependants = match name.strip_suffix(".len") {
        Some(list) => format!("{list}[{}]", snapshot[at]),
        None => format!("{name}.some"),
    };
    let value = field.value().to_string();
    if value == "none" {
        snapshot.insert(at + 1, 0);
    } else if value == "some" || name.ends_with(".len") {
        let gone = world.fields().filter(|field| field.name().to_string().starts_with(&dependants));
        snapshot.drain(gone.map(|field| field.bytes()).reduce(|first, last| first.start..last.end).unwrap());
    }
    (snapshot, dependants)
}

/// A replay of one segment as it would be if its last tick had been this snapshot, which no recorder would take.
fn ending_on(mut replay: Opened, hash: u64, snapshot: Vec<u8>) -> Opened {
    let (first, last, segment) =
        (replay.first_tick(), replay.last_tick(), replay.segment(replay.index.spans[0]).unwrap());
    let header = replay.header.clone();
    drop(replay);
    let mut segment = std::sync::Arc::into_inner(segment).unwrap();
    *segment.hashes.last_mut().unwrap() = hash;
    let mut out = codec::write_header(Vec::new(), first, &header).unwrap();
    codec::write_segment(&mut out, &header, segment).unwrap();
    codec::write_desync(&mut out, file::Format::CarSoccer, last, Some(stored_state::StoredState::Snapshot(snapshot)))
        .unwrap();
    open(&out.finish(last).unwrap()).unwrap()
}

#[test]
fn a_difference_planted_in_any_field_is_traced_to_its_tick_and_field() {
    let game = Game::standard();
    let machine = |world: &World| Machine::starting_at(world.clone(), game.clone());
    let start = machine(&game.free_play(Roster::teams_of(1))).play(100).world;
    let mut healthy = machine(&start).play(8).open();
    assert!(start.fields().count() > 100);
    for index in 0..start.fields().count() {
        let faulty = machine(&start).play(index as u32 % 8 + 1);
        let (tick, field) = (faulty.world.tick(), faulty.world.fields().nth(index).unwrap());
        let (name, (snapshot, dependants)) = (field.name().to_string(), plant(&faulty.world, &field));
        let hash = xxhash_rust::xxh3::xxh3_64(&snapshot[start.fields().next().unwrap().bytes().start..]);
        assert!(game.restore(&snapshot).ok().is_none_or(|world| world.hash() == hash), "the hash misses {name}");

        let diagnosis = diagnose(&mut ending_on(faulty.open(), hash, snapshot), &mut healthy, game.arena()).unwrap();
        let (parting, mut divergence) = (diagnosis.parting.unwrap(), diagnosis.divergence.unwrap());
        assert_eq!((parting.tick, parting.cause), (tick, Cause::State), "{name}");
        assert_eq!(divergence.resimulation_agrees, [Some(false), Some(true)], "{name}");
        divergence.fields.retain(|found| !found.name.starts_with(&dependants));
        assert_eq!(names(&divergence.fields), [&name]);
        assert_eq!(divergence.fields[0].values[1], field.value().to_string());
    }
}

#[test]
fn the_reproduction_is_one_step_that_fails_in_the_same_way() {
    // Around the end of a segment, where the wrong world is also the next snapshot.
    for tick in [1, 239, 240, 241] {
        let (faulty, evidence) = faulty_at(tick);
        let mut faulty = faulty.play(30);
        faulty.recorder.record_desync(tick, Some(&evidence)).unwrap();
        let diagnosis = diagnosis_of(Machine::new().play(300), faulty);
        assert!(diagnosis.to_string().contains("agrees with A, so B is wrong"), "{diagnosis}");
        assert_eq!(diagnosis.agreed_ticks, u64::from(tick));

        let mut reproduction = open(diagnosis.reproduction().unwrap()).unwrap();
        assert!(reproduction.ticks().eq([tick - 1, tick]));
        let fields = diagnosis.divergence.unwrap().fields;
        assert_eq!(fields[0].to_string(), "ball.position.x: 0 != 1");
        assert_eq!(verify(&mut reproduction).mismatch, Some(Mismatch { tick, kind: MismatchKind::Hash, fields }));
    }
}

#[test]
fn without_evidence_the_fields_come_from_the_next_snapshot() {
    let divergence = diagnosis_of(Machine::new().play(300), faulty_at(200).0.play(100)).divergence.unwrap();
    assert_eq!((divergence.tick, divergence.fields_tick), (200, 240));
    assert!(names(&divergence.fields).contains(&"ball.position.x"));
}

#[test]
fn a_repaired_client_is_still_blamed_for_its_own_tick() {
    let (mut client, evidence) = faulty_at(50);
    client.recorder.record_desync(50, Some(&evidence)).unwrap();
    client.world = Machine::new().play(50).world;
    client.recorder.restart(&client.world).unwrap();
    let divergence = diagnosis_of(client.play(50), Machine::new().play(100)).divergence.unwrap();
    assert_eq!((divergence.tick, divergence.resimulation_agrees), (50, [Some(false), Some(true)]));
    assert_eq!(divergence.fields[0].to_string(), "ball.position.x: 1 != 0");
}

#[test]
fn different_inputs_are_named_even_if_they_change_nothing() {
    let mut other = Machine::new().play(70);
    let mut inputs = other.inputs();
    inputs[1].handbrake = true;
    other.step(&inputs);
    let Parting { tick, cause, inputs } = diagnosis_of(Machine::new().play(99), other.play(9)).parting.unwrap();
    assert_eq!((tick, cause), (71, Cause::Inputs));
    assert_eq!(inputs[0].to_string(), "inputs[1].handbrake: false != true");

    let [mut still, mut rolling] = [(); 2].map(|()| {
        let game = Game::standard();
        Machine::starting_at(game.kickoff(Roster::teams_of(1), 0), game)
    });
    still.step(&[]);
    rolling.step(&[Input { roll: 5, ..Input::NEUTRAL }]);
    let diagnosis = diagnosis_of(still, rolling);
    assert!(!diagnosis.is_agreed() && diagnosis.divergence.is_none(), "{diagnosis}");
}

#[test]
fn different_rules_are_named() {
    let diagnosis = diagnosis_of(Machine::new().play(60), Machine::with_rule("boost-use", "10").play(60));
    assert_eq!(names(&diagnosis.setup), ["boost-use"]);
    assert_eq!(diagnosis.parting.unwrap().cause, Cause::Rules);
    assert_eq!(diagnosis.divergence.unwrap().resimulation_agrees, [Some(true); 2]);
}

#[test]
fn only_the_ticks_that_both_hold_are_compared() {
    let joining_at = |world| Machine::starting_at(world, Game::standard()).play(100);
    let diagnosis = diagnosis_of(Machine::new().play(300), joining_at(Machine::new().play(250).world));
    assert_eq!((diagnosis.is_agreed(), diagnosis.agreed_ticks), (true, 51));

    let diagnosis = diagnosis_of(Machine::new().play(300), joining_at(faulty_at(250).1));
    assert_eq!((diagnosis.reproduction(), diagnosis.parting.as_ref().unwrap().cause), (None, Cause::Start));
    assert!(diagnosis.to_string().ends_with("tick 250 came from a snapshot, not from a step"), "{diagnosis}");

    let (mut early, mut late) = (Machine::new().play(10).open(), joining_at(Machine::new().play(11).world).open());
    assert!(matches!(diagnose(&mut early, &mut late, Arena::built_in()), Err(ReplayError::NoOverlap)));
}
