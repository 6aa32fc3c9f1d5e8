//! A game with a large state, many players and long commands.

use std::cell::RefCell;
use std::io::{self, Write};

use lockball_core::Simulation;
use lockball_core::simulation::{Command, MAX_COMMAND_BYTES, Sender, TimedCommand};
use serde::{Deserialize, Serialize};

use super::*;

/// The terrain is text, which even a debug build writes quickly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Land {
    gold: u32,
    terrain: Vec<String>,
    relic: Option<i8>,
}

struct Realm;

impl Simulation for Realm {
    type State = Land;
    type Input = u8;
    type Event = ();

    const TICK_RATE: u32 = 20;
    const MAX_SNAPSHOT_BYTES: usize = usize::MAX;

    fn fingerprint(&self) -> u64 {
        1
    }

    fn players(&self, _: &Land) -> usize {
        32
    }

    fn step(&self, land: &mut Land, inputs: &[u8], _: &mut impl Extend<()>) {
        land.gold += u32::from(inputs[31]);
    }

    fn apply_command(&self, land: &mut Land, _: Sender, _: &Command) {
        land.gold += 1;
    }

    fn hash(&self, land: &Land) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(land).unwrap())
    }
}

/// It can be read while it is written, as after a kill, and it is not `Send`.
struct Disk<'a>(&'a RefCell<Vec<u8>>);

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Ruler<'a> {
    tick: u32,
    land: Land,
    disk: &'a RefCell<Vec<u8>>,
    recorder: SimulationRecorder<Realm, Disk<'a>>,
}

impl<'a> Ruler<'a> {
    fn new(disk: &'a RefCell<Vec<u8>>, kilobytes: usize) -> Self {
        let land = Land { gold: 0, terrain: vec!["~".repeat(998); kilobytes], relic: None };
        let recorder = SimulationRecorder::new(Disk(disk), Realm, 0, &land, &Labels::new()).unwrap();
        Self { tick: 0, land, disk, recorder }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick += 1;
            Realm.step(&mut self.land, &[1; 32], &mut Vec::new());
            self.recorder.record(&[1; 32], &self.land).unwrap();
        }
    }

    fn killed(&self) -> Opened {
        open(&self.disk.borrow()).unwrap()
    }

    fn finish(self) -> Opened {
        open(&self.recorder.finish().unwrap().0.borrow()).unwrap()
    }
}

#[test]
fn snapshots_are_spaced_by_their_size_and_a_kill_still_loses_little() {
    let disk = RefCell::default();
    let mut ruler = Ruler::new(&disk, 300);
    for _ in 0..100 {
        ruler.play(11);
        assert!(ruler.tick - ruler.killed().last_tick() < 2 * Realm::TICK_RATE);
    }
    let mut replay = ruler.finish();
    assert_eq!(Vec::from_iter(replay.snapshot_ticks()), [0, 960, 1100]);
    assert_eq!([959, 1001].map(|tick| replay.seek(&Realm, tick).unwrap().gold), [959, 1001]);
    assert_eq!((replay.verify(&Realm).unwrap().agreed_ticks, replay.names().len()), (1100, 32));
}

#[test]
fn a_desync_is_written_at_once_and_its_large_state_on_later_ticks() {
    let disks = [(); 2].map(|()| RefCell::default());
    let [mut healthy, mut faulty] = disks.each_ref().map(|disk| Ruler::new(disk, 300));
    faulty.play(4);
    faulty.land.gold = 100;
    faulty.play(1);
    faulty.recorder.record_desync(5, Some(&faulty.land)).unwrap();
    assert!(faulty.killed().desyncs().eq([5]) && faulty.killed().stored_states(5).unwrap().is_empty());
    faulty.play(7);
    healthy.play(12);
    let divergence = healthy.finish().diagnose(&mut faulty.killed(), &Realm).unwrap().divergence.unwrap();
    assert_eq!((divergence.fields_tick, divergence.fields[0].to_string()), (5, "gold: 5 != 101".into()));

    faulty.play(480);
    assert!(faulty.killed().snapshot_ticks().eq([0, 240]), "one snapshot comes early");
}

#[test]
fn a_field_that_only_one_large_state_ever_has_is_named() {
    for (tick, is_desync) in [(5, true), (480, false)] {
        let disks = [(); 2].map(|()| RefCell::default());
        let [mut healthy, mut faulty] = [(0, None), (1, Some(-3))].map(|(side, relic)| {
            let mut ruler = Ruler::new(&disks[side], 100);
            ruler.play(tick - 1);
            ruler.land.relic = relic;
            ruler.play(1);
            if is_desync {
                ruler.recorder.record_desync(tick, Some(&ruler.land)).unwrap();
            }
            ruler.land.relic = None;
            ruler.play(5);
            ruler.killed()
        });
        let fields = healthy.diagnose(&mut faulty, Arena::built_in()).unwrap().divergence.unwrap().fields;
        assert_eq!(fields[1].to_string(), "relic.some: absent != -3");
    }
}

#[test]
fn the_waiting_state_of_an_undone_desync_is_not_written() {
    let disk = RefCell::default();
    let mut ruler = Ruler::new(&disk, 100);
    ruler.play(5);
    ruler.recorder.record_desync(5, Some(&ruler.land)).unwrap();
    ruler.recorder.undo(2).unwrap();
    ruler.recorder.restart(9, &ruler.land).unwrap();
    assert_eq!(ruler.finish().desyncs().count(), 0);
}

#[test]
fn a_state_of_twenty_megabytes_is_recorded_however_well_it_compresses() {
    let disk = RefCell::default();
    let ruler = Ruler::new(&disk, 20_000);
    assert!(ruler.land.clone() == ruler.finish().seek(&Realm, 0).unwrap());
}

#[test]
fn a_small_file_cannot_inflate_to_a_large_state() {
    let disk = RefCell::default();
    let ruler = Ruler::new(&disk, 0);
    let snapshot = postcard::to_allocvec(&(false, 0_u64, None::<()>, "~".repeat(17 << 20))).unwrap();
    disk.borrow_mut().extend(file::framed(file::Prefix { kind: file::Kind::Segment, tick: 1, steps: 0 }, &snapshot));
    assert!(matches!(ruler.killed().snapshot_at(1), Err(ReplayError::Malformed(_))));
}

#[test]
fn a_tick_takes_132_commands_of_the_longest_kind_in_either_format() {
    let command =
        |tick| TimedCommand::new(tick, Sender::Player(0), Command::from_bytes(&[255; MAX_COMMAND_BYTES]).unwrap());
    let (disk, mut soccer) = (RefCell::default(), Machine::new());
    let mut ruler = Ruler::new(&disk, 0);
    for tick in 1..=3 {
        for _ in 0..132 {
            ruler.recorder.record_command(&command(tick)).unwrap();
            soccer.recorder.record_command(&command(tick)).unwrap();
        }
        assert!(ruler.recorder.record_command(&command(tick)).is_err());
        ruler.land.gold += 132;
        ruler.play(1);
        soccer = soccer.play(1);
    }
    let [mut realm, soccer] = [ruler.finish(), soccer.open()];
    assert!(realm.verify(&Realm).unwrap().passed());
    for mut replay in [realm, soccer] {
        assert_eq!(replay.commands_at(3).unwrap(), vec![command(3); 132]);
    }
}

#[test]
fn after_a_damaged_block_the_steps_are_read_and_simulating_goes_on_at_the_next_snapshot() {
    let disk = RefCell::default();
    let mut ruler = Ruler::new(&disk, 0);
    ruler.play(300);
    let spans = ruler.finish().index.spans;
    disk.borrow_mut()[spans.iter().find(|span| span.start == 40).unwrap().offset as usize + 20] ^= 1;
    let mut replay = open(&disk.borrow()).unwrap();
    assert_eq!(replay.inputs_at::<u8>(100).unwrap(), [1; 32]);
    assert!(matches!(replay.seek(&Realm, 100), Err(ReplayError::NoSnapshot(100))));
    assert_eq!(replay.seek(&Realm, 240).unwrap().gold, 240);
    let outcome = replay.verify(&Realm).unwrap();
    assert_eq!((outcome.passed(), outcome.agreed_ticks, outcome.mismatch), (false, 100, None));
}
