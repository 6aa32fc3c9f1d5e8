//! One machine's notices, held to the promises that every session makes.

use std::collections::{BTreeMap, BTreeSet};

use lockball::net::{CueStatus, Ending, Notice, Session};
use lockball::{Event, Input};

/// What a session has said.
#[derive(Default)]
pub struct Log {
    /// The hash and the inputs of each confirmed tick.
    pub ticks: BTreeMap<u32, (u64, Vec<Input>)>,
    /// The local player's inputs, in order.
    pub given: Vec<Input>,
    /// Joins, leaves, resyncs and desyncs.
    pub news: Vec<Notice>,
    /// Events that were predicted and did not happen.
    pub withdrawn: Vec<Event>,
    /// The most ticks that the prediction was ahead.
    pub longest_lead: u32,
    /// The confirmed world's hash at the end.
    pub last_hash: Option<u64>,
    /// Why it ended.
    pub ending: Option<Ending>,
    last_tick: Option<u32>,
    /// The confirmed tick's events that have had no confirming cue yet.
    uncued: Vec<Event>,
    open_cues: BTreeSet<u32>,
    announced: u32,
}

impl Log {
    pub(super) fn note(&mut self, session: &dyn Session, notice: Notice) {
        assert_eq!(self.ending, None, "{notice:?} came after the end");
        let timeline = session.timeline();
        match notice {
            Notice::Confirmed { tick } => {
                assert!(
                    self.last_tick.replace(tick).is_none_or(|last| last.wrapping_add(1) == tick),
                    "a tick was skipped"
                );
                assert_eq!(self.uncued, [], "events of the tick before {tick} were not confirmed");
                self.uncued.extend(timeline.confirmed_events().iter());
                self.ticks.insert(tick, (timeline.confirmed_hash(), timeline.confirmed_inputs().to_vec()));
            }
            Notice::Stepped => {
                self.longest_lead =
                    self.longest_lead.max(timeline.world().tick().wrapping_sub(timeline.confirmed().tick()));
            }
            Notice::Cue { id, status, event } => self.note_cue(id, status, event),
            Notice::Ended(ending) => {
                assert!(self.open_cues.is_empty(), "cues were neither confirmed nor withdrawn");
                (self.ending, self.last_hash) = (Some(ending), Some(timeline.confirmed_hash()));
            }
            Notice::Resynced { tick } => {
                // A client confirms no event of a tick on which its world was wrong.
                self.uncued.clear();
                self.last_tick = Some(tick);
                self.news.push(notice);
            }
            Notice::NeedInput | Notice::Corrected { .. } => {}
            _ => self.news.push(notice),
        }
    }

    fn note_cue(&mut self, id: u32, status: CueStatus, event: Event) {
        if status == CueStatus::Announced {
            self.announced += 1;
            return assert!(id + 1 == self.announced && self.open_cues.insert(id), "{event:?} was announced twice");
        }
        assert!(self.open_cues.remove(&id), "{event:?} was settled twice, or never announced");
        if status == CueStatus::Withdrawn {
            return self.withdrawn.push(event);
        }
        let real = self.uncued.iter().position(|&real| real == event);
        self.uncued.remove(real.unwrap_or_else(|| panic!("{event:?} was confirmed but did not happen")));
    }

    /// The tick of each desync that was reported.
    pub fn desync_ticks(&self) -> Vec<u32> {
        self.news
            .iter()
            .filter_map(|notice| if let Notice::Desync { tick, .. } = *notice { Some(tick) } else { None })
            .collect()
    }

    /// The address and the last tick of each machine that left.
    pub fn departures(&self) -> Vec<(u32, u32)> {
        let left = |notice: &Notice| match *notice {
            Notice::Left { address, last_tick, .. } => Some((address, last_tick)),
            _ => None,
        };
        self.news.iter().filter_map(left).collect()
    }

    /// The inputs that were used for one car, in order.
    pub fn used(&self, slot: usize) -> Vec<Input> {
        self.ticks.values().map(|(_, inputs)| inputs[slot]).collect()
    }
}
