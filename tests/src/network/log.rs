//! One machine's notices, held to the promises that every session makes.

use std::collections::{BTreeMap, BTreeSet};

use lockball::net::{CueStatus, Ending, Notice, Session};
use lockball::simulation::{Sender, TimedCommand};

use super::fixture::Playable;

/// The hash and the inputs of each confirmed tick.
pub type Ticks<Input> = BTreeMap<u32, (u64, Vec<Input>)>;

/// What a session has said.
pub struct Log<G: Playable> {
    /// Of the latest match.
    pub ticks: Ticks<G::Input>,
    /// Of each match before that.
    pub earlier_matches: Vec<Ticks<G::Input>>,
    /// How each match ended that left the session open, and on which hash.
    pub results: Vec<(Ending, u64)>,
    /// The confirmed commands of all matches.
    pub commands: Vec<TimedCommand>,
    /// What the others have written.
    pub chat: Vec<(Sender, Vec<u8>)>,
    /// The local player's inputs, in order.
    pub given: Vec<G::Input>,
    /// Joins, leaves, resyncs and desyncs.
    pub news: Vec<Notice<G::Event>>,
    /// Events that were predicted and did not happen.
    pub withdrawn: Vec<G::Event>,
    /// The most ticks that the prediction was ahead.
    pub longest_lead: u32,
    /// The confirmed world's hash at the end.
    pub last_hash: Option<u64>,
    /// A match is over, and the next has not begun.
    pub is_between_matches: bool,
    /// Why it ended.
    pub ending: Option<Ending>,
    last_tick: Option<u32>,
    /// The confirmed tick's events that have had no confirming cue yet.
    uncued: Vec<G::Event>,
    open_cues: BTreeSet<u32>,
    announced: u32,
}

impl<G: Playable> Log<G> {
    pub(super) fn new() -> Self {
        Self {
            ticks: BTreeMap::new(),
            earlier_matches: Vec::new(),
            results: Vec::new(),
            commands: Vec::new(),
            chat: Vec::new(),
            given: Vec::new(),
            news: Vec::new(),
            withdrawn: Vec::new(),
            longest_lead: 0,
            last_hash: None,
            is_between_matches: false,
            ending: None,
            last_tick: None,
            uncued: Vec::new(),
            open_cues: BTreeSet::new(),
            announced: 0,
        }
    }

    pub(super) fn note(&mut self, session: &dyn Session<G>, notice: Notice<G::Event>) {
        assert_eq!(self.ending, None, "{notice:?} came after the end");
        let timeline = session.timeline();
        match notice {
            Notice::Confirmed { tick } => {
                assert!(
                    self.last_tick.replace(tick).is_none_or(|last| last.wrapping_add(1) == tick),
                    "a tick was skipped"
                );
                assert_eq!(self.uncued, [], "events of the tick before {tick} were not confirmed");
                self.uncued.extend(timeline.confirmed_events());
                self.commands.extend(timeline.confirmed_commands().cloned());
                self.ticks.insert(tick, (timeline.confirmed_hash(), timeline.confirmed_inputs().to_vec()));
            }
            Notice::Stepped => {
                self.longest_lead = self.longest_lead.max(timeline.tick().wrapping_sub(timeline.confirmed_tick()));
            }
            Notice::Cue { id, status, event } => self.note_cue(id, status, event),
            Notice::Ended(ending) => {
                assert!(self.open_cues.is_empty(), "cues were neither confirmed nor withdrawn");
                (self.ending, self.last_hash) = (Some(ending), Some(timeline.confirmed_hash()));
            }
            Notice::Resynced { tick } => {
                // A client confirms no event of a tick on which its world was wrong.
                self.uncued.clear();
                (self.last_tick, self.is_between_matches) = (Some(tick), false);
                self.news.push(notice);
            }
            Notice::Undone { after } => {
                self.ticks.retain(|&tick, _| tick <= after);
                self.news.push(notice);
            }
            Notice::MatchOver(ending) => {
                assert!(self.open_cues.is_empty(), "cues were neither confirmed nor withdrawn");
                self.results.push((ending, timeline.confirmed_hash()));
                self.is_between_matches = true;
            }
            Notice::Rematch => {
                self.earlier_matches.push(std::mem::take(&mut self.ticks));
                (self.last_tick, self.is_between_matches) = (Some(timeline.confirmed_tick()), false);
            }
            Notice::Chat { sender, .. } => self.chat.push((sender, session.chat_message().to_vec())),
            Notice::NeedInput | Notice::Corrected { .. } => {}
            _ => self.news.push(notice),
        }
    }

    fn note_cue(&mut self, id: u32, status: CueStatus, event: G::Event) {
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
        let left = |notice: &Notice<G::Event>| match *notice {
            Notice::Left { address, last_tick, .. } => Some((address, last_tick)),
            _ => None,
        };
        self.news.iter().filter_map(left).collect()
    }

    /// The inputs that were used for one slot, in order.
    pub fn used(&self, slot: usize) -> Vec<G::Input> {
        self.ticks.values().map(|(_, inputs)| inputs[slot]).collect()
    }
}
