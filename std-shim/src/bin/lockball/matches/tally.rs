//! The goals and statistics of a live match, and how much of it they cover.

use lockball::net::{CueStatus, Notice, Timeline};
use lockball::replay::Witness;
use lockball::{Game, Statistics};

use crate::scoreboard::{Caveats, Goal};

#[derive(Default)]
pub(super) struct Tally {
    pub(super) goals: Vec<Goal>,
    pub(super) statistics: Statistics,
    /// The statistics after each tick that changed a count, to go back to when ticks are undone.
    earlier: Vec<(u32, Statistics)>,
    /// Going back forgets the plays that were under way, which might have become shots or assists.
    went_back: bool,
    witness: Witness,
}

impl Tally {
    pub(super) fn handle_notice(&mut self, timeline: &Timeline<'_, Game<'_>>, notice: Notice) {
        self.witness.handle_notice(timeline, notice);
        match notice {
            Notice::Confirmed { tick } => {
                self.statistics.record(timeline.game(), timeline.confirmed());
                if self.earlier.last().is_none_or(|(_, last)| last.cars() != self.statistics.cars()) {
                    self.earlier.push((tick, self.statistics.clone()));
                }
            }
            Notice::Cue { status: CueStatus::Confirmed, event, .. } => self.goals.extend(Goal::of(event)),
            Notice::Undone { after } => {
                self.goals.retain(|goal| goal.tick <= after);
                self.earlier.retain(|&(tick, _)| tick <= after);
                self.statistics = self.earlier.last().map(|(_, last)| last.clone()).unwrap_or_default();
                self.went_back = true;
            }
            _ => {}
        }
    }

    /// A session that `has_dropped` cues or notices may have dropped a goal.
    pub(super) fn caveats(&self, has_dropped: bool) -> Caveats {
        Caveats::new(&self.witness, has_dropped || self.went_back)
    }
}
