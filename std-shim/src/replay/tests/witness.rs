//! Recordings that do not hold all of their match, or hold what was no part of it.

use lockball_core::simulation::{Command, Sender, TimedCommand};

use super::*;
use crate::replay::witness::Entry;

impl Machine {
    /// Takes the world that every other machine has on this tick.
    fn jump_to(mut self, tick: u32) -> Self {
        self.world = Self::new().play(tick).world;
        self.recorder.restart(&self.world).unwrap();
        self
    }

    fn told(mut self, entry: Entry) -> Self {
        self.recorder.write_entry(&entry).unwrap();
        self
    }

    /// Plays what no other machine does, with a command and a desync.
    fn stray(mut self, ticks: u32) -> Self {
        let next = self.world.tick() + 1;
        self.recorder.record_command(&TimedCommand::new(next, Sender::Server, Command::Resume)).unwrap();
        (0..ticks).for_each(|tick| self.step(&[Input { jump: tick % 9 < 4, ..Input::NEUTRAL }; 2]));
        self.recorder.record_desync(next, None).unwrap();
        self
    }

    fn undo(mut self, after: u32) -> Self {
        self.recorder.undo(after).unwrap();
        self
    }
}

fn left(slot: u8, name: &str, last_tick: u32, back_at: Option<u32>) -> Departure {
    Departure { slot, name: name.into(), last_tick, back_at }
}

#[test]
fn a_jump_is_a_loss_unless_it_skips_no_tick() {
    for (to, gap) in [(10, None), (11, Some(Gap { first: 11, last: 11 })), (50, Some(Gap { first: 11, last: 50 }))] {
        let mut replay = Machine::new().play(10).jump_to(to).play(5).open();
        let (outcome, losses) = (verify(&mut replay), Vec::from_iter(gap.map(Loss::Missing)));
        assert_eq!((outcome.passed(), replay.is_partial()), (gap.is_none(), gap.is_some()));
        assert_eq!(outcome, Verification { agreed_ticks: 15, restarts: 1, losses, ..Verification::default() });
    }
}

#[test]
fn a_late_start_is_partial_and_passes_and_is_a_loss_unless_it_was_chosen() {
    let late = || Machine::starting_at(Machine::new().play(30).world, Game::standard());
    let (chosen, joined, restarted) = (late(), late().told(Entry::Session), Machine::new().jump_to(9).jump_to(30));
    for (machine, is_loss) in [(chosen, false), (joined, true), (restarted, true)] {
        let (mut replay, gap) = (machine.play(5).open(), Gap { first: 1, last: 30 });
        assert_eq!(replay.witness().missing(), [gap]);
        assert_eq!(replay.losses(), is_loss.then_some(Loss::Missing(gap)).as_slice());
        assert!(replay.is_partial() && verify(&mut replay).passed());
    }
}

#[test]
fn undone_ticks_vanish_wherever_the_recording_goes_on() {
    let mut right = Machine::new().play(800).open();
    // Between two poses and on a segment's end, and going on at once, earlier than the last tick, or later.
    for (after, next) in [(0, 0), (101, 101), (101, 200), (240, 241), (243, 700)] {
        let mut replay = Machine::new().play(after).stray(400).undo(after).jump_to(next).play(20).open();
        assert!(replay.ticks().eq((0..=after).chain(next.max(after + 1)..=next + 20)));
        assert_eq!(
            replay.witness().missing(),
            (next > after).then_some(Gap { first: after + 1, last: next }).as_slice()
        );
        let outcome = verify(&mut replay);
        assert_eq!((outcome.mismatch, outcome.agreed_ticks), (None, u64::from(after) + 20));
        assert!(diagnose(&mut replay, &mut right, Arena::built_in()).unwrap().is_agreed());
        assert_eq!(replay.desyncs().count(), 0);

        let never_strayed = Machine::new().play(after).jump_to(next).play(20).open();
        let [shown, due] = [replay, never_strayed].map(|mut replay| {
            let happened =
                replay.ticks().map(|tick| (replay.events_at(tick).unwrap(), replay.commands_at(tick).unwrap()));
            // Between two poses, only the one that stopped there has a pose of that tick.
            (happened.collect::<Vec<_>>(), (after % 4 == 0).then(|| replay.page(Arena::built_in()).unwrap()))
        });
        assert!(shown == due, "undone after {after}");
    }
}

#[test]
fn undoing_can_reach_into_a_gap_and_before_the_start() {
    let replay = Machine::new().play(10).jump_to(50).play(5).undo(30).jump_to(40).play(5).open();
    assert_eq!(replay.losses(), [Loss::Missing(Gap { first: 11, last: 40 })]);

    let late = Machine::starting_at(Machine::new().play(30).world, Game::standard());
    let mut replay = late.stray(9).undo(20).jump_to(25).play(9).open();
    assert!(replay.ticks().eq(25..=34) && verify(&mut replay).passed());
    assert_eq!(replay.witness().missing(), [Gap { first: 1, last: 25 }]);
}

#[test]
fn a_recording_is_alone_if_it_played_on_while_out_or_was_cut_short_then() {
    let out = || Machine::new().play(240).told(Entry::Out { after: 240 });
    let (alone, cut) = (out().play(9).bytes(), out().bytes());
    for bytes in [&alone[..], &cut[..cut.len() - 1], &out().told(Entry::Alone { tick: 240 }).bytes()] {
        let mut replay = open(bytes).unwrap();
        assert_eq!(replay.losses().last(), Some(&Loss::Alone { after: 240 }));
        assert!(!verify(&mut replay).passed());
    }
    for machine in [out(), out().play(9).told(Entry::Back).play(9)] {
        assert_eq!(machine.open().losses(), []);
    }
}

#[test]
fn each_absence_is_kept_with_its_first_name_unless_it_is_undone() {
    let told = [left(1, "Ada", 3, None), left(1, "Bob", 3, Some(5)), left(1, "Bob", 7, None), left(0, "", 10, None)];
    let machine = told.into_iter().map(Entry::Left).fold(Machine::new().play(20), Machine::told);
    let replay = machine.undo(10).jump_to(10).open();
    assert_eq!(replay.witness().left(), [left(1, "Ada", 3, Some(5)), left(1, "Bob", 7, None)]);
}
