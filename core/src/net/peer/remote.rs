//! What a peer knows of another.

use crate::net::clock::{Micros, SECOND, Timer};
use crate::net::command_feed::CommandFeed;
use crate::net::notice::Refusal;
use crate::net::path::Path;
use crate::net::presence::Presences;
use crate::net::reliable::ReliableChannel;
use crate::net::repeater::Repeater;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::wire::{Apart, Received};

/// Across a split, a greeting counts for this long.
pub(super) const CONTACT: Micros = SECOND;

pub(super) struct Remote {
    pub(super) index: usize,
    pub(super) path: Path,
    /// The nonce in its latest greeting, and when that came.
    pub(super) nonce: Option<Tag>,
    pub(super) greeted_at: Micros,
    /// Tells this link from our earlier ones. It is 0 until either of us is let in.
    pub(super) serial: u16,
    /// It has echoed our nonce on this link, so it is no earlier session.
    pub(super) is_linked: bool,
    /// A new session has taken the place of the one that we met.
    pub(super) has_restarted: bool,
    /// From its greeting.
    pub(super) longest_delay: u8,
    /// Only while it is not a member.
    pub(super) contact: Option<Contact>,
    pub(super) channel: ReliableChannel,
    pub(super) refusal: Option<Refusal>,
    pub(super) said_goodbye: bool,
    pub(super) progress: Progress,
}

/// Its latest greeting across a split.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) at: Micros,
    pub(super) apart: Apart,
    pub(super) results: u32,
    /// Up to this tick, its match is known to be ours.
    pub(super) common: Option<Tick>,
    pub(super) has_our_bot: bool,
}

/// How far it has come in this match.
pub(super) struct Progress {
    /// Its greeting for this match has arrived, and has our terms.
    pub(super) greeted: bool,
    /// It has sent inputs, so it has our greeting.
    pub(super) playing: bool,
    /// Its own `received` and `presences`, as last reported.
    pub(super) received: Received,
    pub(super) presences: Presences,
    /// The newest tick whose hash it has checked against ours.
    pub(super) acknowledged: Tick,
    /// The newest tick whose hash we have checked against its.
    pub(super) compared: Tick,
    /// The first tick on which its hash differed.
    pub(super) desync: Option<Tick>,
    /// Its trace of that has been answered.
    pub(super) has_traced: bool,
    /// GGPO's frame advantage: how far each side seems to be ahead of the other, in subticks. Both include the
    /// one-way trip.
    pub(super) our_advantage: i32,
    pub(super) their_advantage: i32,
    pub(super) outbox: Outbox,
}

/// What is due to be sent to a peer, and when.
#[derive(Default)]
pub(super) struct Outbox {
    pub(super) greeting: Timer,
    pub(super) heartbeat: Timer,
    pub(super) feeds: Feeds,
    pub(super) hashes: Timer,
    pub(super) trace: Option<Tick>,
    pub(super) evidence: Option<Tick>,
    pub(super) handover: bool,
}

#[derive(Default)]
pub(super) struct Feeds {
    pub(super) own: Feed,
    /// The disconnected peer whose inputs and commands are being passed on.
    pub(super) relay: Option<(u8, Feed)>,
}

impl Feeds {
    /// `owner` is this peer, or the one that it relays.
    pub(super) fn of(&mut self, owner: usize) -> &mut Feed {
        match &mut self.relay {
            Some((relayed, feed)) if usize::from(*relayed) == owner => feed,
            _ => &mut self.own,
        }
    }
}

/// How far one peer's inputs and commands have been sent.
#[derive(Default)]
pub(super) struct Feed {
    pub(super) inputs: Repeater,
    pub(super) commands: CommandFeed,
}

impl Feed {
    pub(super) fn new(start: Tick) -> Self {
        Self { inputs: Repeater::new(start), commands: CommandFeed::default() }
    }
}

impl Remote {
    pub(super) fn new(index: usize, progress: Progress) -> Self {
        Self {
            index,
            path: Path::new(0),
            nonce: None,
            greeted_at: 0,
            serial: 0,
            is_linked: false,
            has_restarted: false,
            longest_delay: 0,
            contact: None,
            channel: ReliableChannel::new(index as u32),
            refusal: None,
            said_goodbye: false,
            progress,
        }
    }

    pub(super) fn link(&self, our_nonce: Tag) -> Option<Tag> {
        Some(self.nonce?.link(our_nonce, self.serial))
    }

    /// Whether we have been in a match together, so that it is not being waited for to start one.
    pub(super) fn has_met(&self) -> bool {
        self.is_linked || self.serial != 0
    }

    pub(super) fn meet_session(&mut self, nonce: Tag) {
        self.has_restarted = self.has_met();
        (self.nonce, self.contact, self.progress.outbox.greeting) = (Some(nonce), None, Timer::default());
    }

    pub(super) fn fresh_contact(&self, now: Micros) -> Option<Contact> {
        self.contact.filter(|contact| now - contact.at < CONTACT)
    }

    /// Makes a new link, since one of us has been let in at `tick`.
    pub(super) fn begin_stay(&mut self, tick: Tick, serial: u16, progress: Progress, now: Micros) {
        let (nonce, path) = (self.nonce, self.path);
        *self = Self { nonce, path, serial, longest_delay: self.longest_delay, ..Self::new(self.index, progress) };
        // Even if that tick is the last, neither finishes before it has heard from the other.
        self.progress.acknowledged = tick - 1;
        self.path.expect_restart();
        self.path.heard(now);
    }

    /// The tick up to which both sides have compared each other's hashes.
    pub(super) fn verified_until(&self) -> Tick {
        self.progress.acknowledged.min(self.progress.compared)
    }
}

impl Progress {
    /// For one that has confirmed `start`, and has not yet reported anyone to be away.
    pub(super) fn new(start: Tick, received: &Received, presences: &Presences) -> Self {
        Self {
            greeted: false,
            playing: false,
            received: received.clone(),
            presences: presences.iter().map(|presence| presence.at_entry()).collect(),
            acknowledged: start,
            compared: start,
            desync: None,
            has_traced: false,
            our_advantage: 0,
            their_advantage: 0,
            outbox: Outbox { feeds: Feeds { own: Feed::new(start), relay: None }, ..Outbox::default() },
        }
    }
}
