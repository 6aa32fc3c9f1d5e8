//! The same recorder and reader, on a game that is not car soccer.

use std::io::{Cursor, ErrorKind};

use lockball_core::math::Random;
use lockball_core::{Arena, Simulation};
use serde::{Deserialize, Serialize};

use crate::replay::{Cause, Labels, MismatchKind, Replay, ReplayError, SimulationRecorder};

/// Its fingerprint.
struct Duel(u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct State {
    charge: [u16; 2],
    shots: Vec<i8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Controls {
    fire: Option<i8>,
}

impl Simulation for Duel {
    type State = State;
    type Input = Controls;
    type Event = ();

    fn fingerprint(&self) -> u64 {
        self.0
    }

    fn step(&self, state: &mut State, inputs: &[Controls], _: &mut impl Extend<()>) {
        state.charge = state.charge.map(|charge| charge.wrapping_add(1));
        state.shots.extend(inputs.iter().filter_map(|input| input.fire));
        state.shots.drain(..state.shots.len().saturating_sub(5));
    }
}

fn inputs(tick: u32) -> [Controls; 2] {
    let mut random = Random::new(tick.into());
    [(); 2].map(|()| Controls { fire: (random.below(9) == 0).then(|| random.below(100) as i8) })
}

struct Machine {
    tick: u32,
    state: State,
    recorder: SimulationRecorder<Duel, Vec<u8>>,
}

impl Machine {
    fn at(tick: u32, state: State) -> Self {
        Self {
            tick,
            recorder: SimulationRecorder::new(Vec::new(), Duel(1), tick, &state, &Labels::new()).unwrap(),
            state,
        }
    }

    fn new() -> Self {
        Self::at(0, State::default())
    }

    fn step(mut self, inputs: [Controls; 2], fault: u16) -> Self {
        self.tick = self.tick.wrapping_add(1);
        Duel(1).step(&mut self.state, &inputs, &mut Vec::new());
        self.state.charge[1] += fault;
        self.recorder.record(&inputs, &self.state).unwrap();
        self
    }

    fn play(self, ticks: u32) -> Self {
        (0..ticks).fold(self, |machine, _| {
            let inputs = inputs(machine.tick.wrapping_add(1));
            machine.step(inputs, 0)
        })
    }

    fn faulty_at(tick: u32) -> Self {
        Self::new().play(tick - 1).step(inputs(tick), 7)
    }

    fn open(self) -> Replay<Cursor<Vec<u8>>> {
        Replay::new(Cursor::new(self.recorder.finish().unwrap())).unwrap()
    }
}

#[test]
fn every_tick_comes_back_even_across_the_wrap() {
    for first in [0, u32::MAX - 300] {
        let mut machine = Machine::at(first, State::default());
        let mut replay = Machine::at(first, State::default()).play(600).open();
        let outcome = replay.verify(&Duel(1)).unwrap();
        assert_eq!((outcome.passed(), outcome.agreed_ticks, replay.ticks().count()), (true, 600, 601));
        for tick in replay.ticks().skip(1) {
            machine = machine.play(1);
            assert_eq!(replay.seek(&Duel(1), tick).unwrap(), machine.state);
            assert_eq!(replay.inputs_at::<Controls>(tick).unwrap(), inputs(tick));
        }
    }
}

#[test]
fn a_repaired_client_names_the_field_on_its_tick_for_both_sides() {
    for tick in [1, 239, 240, 241] {
        let (mut client, right) = (Machine::faulty_at(tick), Machine::new().play(tick).state);
        let wrong = client.state.clone();
        client = client.play(10);
        for state in [&wrong, &right] {
            client.recorder.record_desync(tick, Some(state)).unwrap();
        }
        (client.tick, client.state) = (tick + 20, Machine::new().play(tick + 20).state);
        client.recorder.restart(client.tick, &client.state).unwrap();
        let (mut server, mut client) = (Machine::new().play(500).open(), client.play(50).open());
        assert!(client.desyncs().eq([tick]));

        let divergence = server.diagnose(&mut client, Arena::built_in()).unwrap().divergence.unwrap();
        let expected = format!("charge[1]: {tick} != {}", tick + 7);
        assert_eq!((divergence.tick, divergence.fields_tick), (tick, tick));
        assert_eq!(divergence.fields.iter().map(ToString::to_string).collect::<Vec<_>>(), [expected]);
        let diagnosis = server.diagnose(&mut client, &Duel(1)).unwrap();
        let mut reproduction = Replay::new(Cursor::new(diagnosis.reproduction().unwrap().to_vec())).unwrap();
        assert!(reproduction.ticks().eq([tick - 1, tick]));
        let blamed = diagnosis.divergence.unwrap();
        assert_eq!((blamed.resimulation_agrees, blamed.obstacle), ([Some(true), Some(false)], None));
        let mismatch = client.verify(&Duel(1)).unwrap().mismatch.unwrap();
        assert_eq!(reproduction.verify(&Duel(1)).unwrap().mismatch.as_ref(), Some(&mismatch));
        assert_eq!((mismatch.tick, mismatch.kind, mismatch.fields), (tick, MismatchKind::Hash, divergence.fields));
    }
}

#[test]
fn without_evidence_the_fields_are_of_the_next_snapshot_or_the_end() {
    for (last_tick, fields_tick) in [(300, 240), (200, 200)] {
        let mut late = Machine::at(33, Machine::new().play(33).state).play(last_tick - 33).open();
        let diagnosis =
            late.diagnose(&mut Machine::faulty_at(100).play(last_tick - 100).open(), Arena::built_in()).unwrap();
        let divergence = diagnosis.divergence.unwrap();
        assert_eq!((diagnosis.parting.unwrap().cause, divergence.tick), (Cause::State, 100));
        assert_eq!((divergence.fields_tick, &divergence.fields[0].name[..]), (fields_tick, "charge[1]"));
    }
}

#[test]
fn different_inputs_are_named() {
    let [mut first, mut second] = [None, Some(-3)]
        .map(|fire| Machine::new().play(50).step([Controls { fire: None }, Controls { fire }], 0).open());
    let parting = first.diagnose(&mut second, Arena::built_in()).unwrap().parting.unwrap();
    assert_eq!((parting.tick, parting.cause), (51, Cause::Inputs));
    let named: Vec<_> = parting.inputs.iter().map(ToString::to_string).collect();
    assert_eq!(named, ["inputs[1].fire: none != some", "inputs[1].fire.some: absent != -3"]);
}

#[test]
fn another_game_and_the_other_kind_of_file_are_refused() {
    let (mut duel, mut soccer) = (Machine::new().open(), super::Machine::new().open());
    assert!(matches!(duel.verify(&Duel(2)), Err(ReplayError::OtherSimulation)));
    assert!(matches!(soccer.verify(&Duel(1)), Err(ReplayError::OtherSimulation)));
    let refusals = [
        duel.verify(Arena::built_in()).err(),
        duel.verify_snapshots().err(),
        duel.frame_at(0).err(),
        duel.diagnose(&mut soccer, &Duel(1)).err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Some(ReplayError::NotCarSoccer))), "{refusals:?}");
}

#[test]
fn a_file_cut_anywhere_keeps_its_complete_blocks() {
    let bytes = Machine::new().play(250).recorder.finish().unwrap();
    let mut last_ticks: Vec<_> = (0..bytes.len())
        .step_by(7)
        .filter_map(|length| Replay::new(Cursor::new(&bytes[..length])).ok())
        .inspect(|replay| assert_eq!(replay.losses().len(), 1))
        .map(|replay| replay.last_tick())
        .collect();
    last_ticks.dedup();
    assert_eq!(last_ticks, [0, 240, 250]);
}

#[test]
fn misuse_is_refused_and_spoils_nothing() {
    let mut machine = Machine::new().play(10);
    let too_large = State { shots: vec![0; Duel::MAX_SNAPSHOT_BYTES], ..State::default() };
    let recorder = &mut machine.recorder;
    let refusals =
        [recorder.record(&[], &machine.state), recorder.restart(9, &machine.state), recorder.restart(11, &too_large)];
    assert_eq!(refusals.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::InvalidInput; 3]);
    assert!(machine.play(10).open().verify(&Duel(1)).unwrap().passed());
}

#[test]
fn a_state_that_outgrows_its_snapshot_stops_the_recording_and_keeps_what_came_before() {
    let (mut bytes, mut state) = (Vec::new(), State::default());
    let mut recorder = SimulationRecorder::new(&mut bytes, Duel(1), 0, &state, &Labels::new()).unwrap();
    state.shots = vec![0; Duel::MAX_SNAPSHOT_BYTES];
    let refused = (1..=242).filter(|_| recorder.record(&inputs(0), &state).is_err());
    assert!(refused.eq(240..=242));
    assert_eq!(recorder.finish().unwrap_err().kind(), ErrorKind::InvalidInput);
    let replay = Replay::new(Cursor::new(bytes)).unwrap();
    assert_eq!((replay.last_tick(), replay.losses().len()), (240, 1));
}

#[test]
fn a_float_is_refused_with_its_path() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Puck {
        speed: [f32; 2],
    }
    impl Simulation for Puck {
        type State = Self;
        type Input = ();
        type Event = ();

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, _: &mut Self, _: &[()], _: &mut impl Extend<()>) {}
    }
    let puck = Puck { speed: [0.0; 2] };
    let refusal = SimulationRecorder::new(Vec::new(), puck.clone(), 0, &puck, &Labels::new()).map(drop).unwrap_err();
    assert!(refusal.to_string().contains("speed[0] is a float"), "{refusal}");
}
