//! What the commands do with a session's notices: drive its car with the bot, record, and keep the tally and the desyncs.

use std::collections::BTreeMap;

use lockball::net::{Ending, Evidence, Notice, Session, Timeline};
use lockball::transport::Path;
use lockball::{Bot, Game};

use super::recording::Recording;
use super::tally::Tally;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SessionKind {
    Server,
    Client,
    Peer,
}

pub(super) struct Machine {
    pub(super) name: String,
    pub(super) recordings: Vec<Recording>,
    pub(super) tally: Tally,
    pub(super) desyncs: Vec<Desync>,
    /// Ticks confirmed here, which after a late join is not all of them.
    pub(super) ticks_present: u32,
    /// How the match ended, once it has.
    pub(super) result: Option<Ending>,
    /// By address, the latest to each machine that it was connected to over a real network.
    pub(super) paths: BTreeMap<u32, Path>,
    seed: u64,
    /// The slot that it drives, and the bot.
    bot: Option<(usize, Bot)>,
}

#[derive(Clone)]
pub(super) struct Desync {
    pub(super) tick: u32,
    /// The fields that differ, once the other machine's world has come.
    pub(super) fields: Vec<String>,
}

impl Machine {
    pub(super) fn new(name: impl Into<String>, seed: u64, recording: Option<Recording>) -> Self {
        let recordings = recording.into_iter().collect();
        Self {
            name: name.into(),
            recordings,
            tally: Tally::default(),
            desyncs: Vec::new(),
            ticks_present: 0,
            result: None,
            paths: BTreeMap::new(),
            seed,
            bot: None,
        }
    }

    /// A peer or a server can start at once. A client has no match to record until it has joined.
    pub(super) fn start_recording(&mut self, timeline: &Timeline<'_, Game<'_>>) {
        self.recordings.iter_mut().for_each(|recording| recording.start(timeline, &self.name));
    }

    pub(super) fn handle_notice(&mut self, session: &mut dyn Session<Game<'_>>, notice: Notice) {
        let timeline = session.timeline();
        self.recordings.iter_mut().for_each(|recording| recording.handle_notice(timeline, notice));
        self.tally.handle_notice(timeline, notice);
        match notice {
            Notice::NeedInput => self.drive(session),
            Notice::Confirmed { .. } => self.ticks_present += 1,
            Notice::Joined { .. } | Notice::Rematch => self.start_recording(timeline),
            Notice::MatchOver(ending) | Notice::Ended(ending) => self.result = Some(ending),
            Notice::Undone { after } => self.desyncs.retain(|desync| desync.tick <= after),
            Notice::Desync { tick, .. } if self.desyncs.iter().all(|desync| desync.tick != tick) => {
                self.desyncs.push(Desync { tick, fields: Vec::new() });
            }
            Notice::Evidence => timeline.evidence().into_iter().for_each(|evidence| self.explain(evidence)),
            _ => {}
        }
    }

    fn drive(&mut self, session: &mut dyn Session<Game<'_>>) {
        let Some(slot) = session.slot() else { return };
        self.bot.take_if(|(driven, _)| *driven != slot);
        let (_, bot) = self.bot.get_or_insert_with(|| (slot, Bot::new(slot, self.seed)));
        let input = bot.play(session.timeline().game(), session.timeline().world());
        session.set_input(input);
    }

    fn explain(&mut self, evidence: &Evidence) {
        let desync = self.desyncs.iter_mut().find(|desync| desync.tick == evidence.tick());
        if let (Some(desync), Some(ours), Some(theirs)) = (desync, evidence.ours(), evidence.theirs()) {
            desync.fields = ours.diff(theirs).map(|field| field.to_string()).collect();
        }
    }
}
