//! What a peer knows of another.

use crate::net::clock::Timer;
use crate::net::notice::Refusal;
use crate::net::path::Path;
use crate::net::reliable::ReliableChannel;
use crate::net::slots::SlotSet;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::simulation::MAX_PLAYERS;

pub(super) struct Remote {
    pub(super) index: usize,
    pub(super) path: Path,
    /// The nonce in its latest greeting, and the link's tag that follows from it.
    pub(super) tags: Option<(Tag, Tag)>,
    /// It has echoed our nonce, so it is no earlier session, and its own nonce stays as it is.
    pub(super) is_linked: bool,
    pub(super) channel: ReliableChannel,
    pub(super) refusal: Option<Refusal>,
    pub(super) said_goodbye: bool,
    pub(super) progress: Progress,
}

/// How far it has come in this match.
pub(super) struct Progress {
    /// Its greeting for this match has arrived, and has our terms.
    pub(super) greeted: bool,
    /// It has sent inputs, so it has our greeting.
    pub(super) playing: bool,
    /// Its own `received` and `disconnected`, as last reported.
    pub(super) received: [Tick; MAX_PLAYERS],
    pub(super) disconnected: SlotSet,
    /// The newest tick whose hash it has checked against ours.
    pub(super) acknowledged: Tick,
    /// The newest tick whose hash we have checked against its.
    pub(super) compared: Tick,
    /// The first tick on which its hash differed.
    pub(super) desync: Option<Tick>,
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
    pub(super) inputs: Timer,
    pub(super) newest_input: Option<Tick>,
    pub(super) relays: [Timer; MAX_PLAYERS],
    pub(super) hashes: Timer,
    pub(super) evidence: Option<Tick>,
}

impl Remote {
    pub(super) fn new(index: usize, start: Tick) -> Self {
        Self {
            index,
            path: Path::new(0),
            tags: None,
            is_linked: false,
            channel: ReliableChannel::new(index as u32),
            refusal: None,
            said_goodbye: false,
            progress: Progress::new(start),
        }
    }

    pub(super) fn nonce(&self) -> Option<Tag> {
        self.tags.map(|(nonce, _)| nonce)
    }

    pub(super) fn link(&self) -> Option<Tag> {
        self.tags.map(|(_, link)| link)
    }

    /// The tick up to which both sides have compared each other's hashes.
    pub(super) fn verified_until(&self) -> Tick {
        self.progress.acknowledged.min(self.progress.compared)
    }
}

impl Progress {
    pub(super) fn new(start: Tick) -> Self {
        Self {
            greeted: false,
            playing: false,
            received: [start; MAX_PLAYERS],
            disconnected: SlotSet::EMPTY,
            acknowledged: start,
            compared: start,
            desync: None,
            our_advantage: 0,
            their_advantage: 0,
            outbox: Outbox::default(),
        }
    }
}
