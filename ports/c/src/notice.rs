//! What a session tells the game.

use lockball_core::Event;
use lockball_core::net::{CueStatus, Ending, Notice};

use crate::command::slot_of;
use crate::event::{LOCKBALL_NONE, LockballEvent};
use crate::own::simulation::LockballOwnEvent;

/// The kinds of notice. Later versions may add more.
#[derive(Default)]
#[repr(u32)]
pub enum LockballNoticeKind {
    /// Nothing that needs an answer.
    #[default]
    Nothing = 0,
    /// The next poll takes the local input for a tick. A game that sets the input once a frame can ignore this.
    NeedInput = 1,
    /// The predicted world moved on by a tick.
    Stepped = 2,
    /// A guess was wrong: `ticks` ticks were simulated again, and no body moved further than `distance`.
    Corrected = 3,
    /// The confirmed world moved on to `tick`.
    Confirmed = 4,
    /// `event` happened, perhaps only in a prediction. Play its sound. Its `cue` is later confirmed or withdrawn.
    EventAnnounced = 5,
    /// The `event` of `cue` really happened. Count it.
    EventConfirmed = 6,
    /// The `event` of `cue` was a wrong prediction.
    EventWithdrawn = 7,
    /// The link to `address` is up, and whoever joined has `slot`.
    Joined = 8,
    /// The machine at `address` has gone. The bot drives `slot` after `tick`.
    Left = 9,
    /// This machine took the server's or the host's snapshot of `tick`.
    Resynced = 10,
    /// The hash of `tick` is `ours` here and `theirs` at `address`.
    Desync = 11,
    /// The other machine's world has arrived, for `lockball_session_differences` and the session's view.
    Evidence = 12,
    /// The match was played to its end. Send what is left, then drop the session.
    Finished = 13,
    /// The session is over in any other way. `lockball_session_ending` says why.
    Aborted = 14,
    /// The car in `slot` has a new `lockball_session_name`.
    Named = 15,
    /// `lockball_session_chat_message` has bytes from the machine whose first car is `slot`: LOCKBALL_NONE for a
    /// spectator, or LOCKBALL_FROM_SERVER. They came by way of `address`.
    Chat = 16,
    /// The match is over, and the session stays open for a rematch. `slot` forfeited, unless it is LOCKBALL_NONE.
    MatchOver = 17,
    /// The session's worlds are now the start of the next match.
    Rematch = 18,
    /// The player of `slot` has left the match or come back: see `lockball_session_absence`.
    Absence = 19,
    /// The peer at `address` has taken over the host's duties.
    Host = 20,
    /// This machine has lost touch with the match, and tries to get back.
    Out = 21,
    /// It is in touch again.
    Back = 22,
    /// What this peer confirmed after `tick` is no part of the match, since it was cut off.
    Undone = 23,
    /// The session had no room for some notices. Its statistics count them.
    Dropped = 24,
}

/// Something that happened in a session. Only the fields that its kind names mean anything.
#[derive(Default)]
#[repr(C)]
pub struct LockballNotice {
    /// A hash.
    pub ours: u64,
    /// A hash.
    pub theirs: u64,
    /// What it was.
    pub kind: LockballNoticeKind,
    /// A tick's number.
    pub tick: u32,
    /// A count of ticks.
    pub ticks: u32,
    /// In uu.
    pub distance: f32,
    /// Another machine.
    pub address: u32,
    /// The same in both notices of one event.
    pub cue: u32,
    /// A game event.
    pub event: LockballEvent,
    /// A car, or LOCKBALL_NONE for a spectator.
    pub slot: u8,
    /// When a match or the session is over: this machine finished it out of touch, so the others may have another result.
    pub alone: bool,
    /// In the place of `event`, in a game of your own.
    pub own_event: LockballOwnEvent,
}

impl From<Event> for LockballNotice {
    fn from(event: Event) -> Self {
        Self { event: event.into(), ..Self::default() }
    }
}

impl From<LockballOwnEvent> for LockballNotice {
    fn from(own_event: LockballOwnEvent) -> Self {
        Self { own_event, ..Self::default() }
    }
}

impl<E: Into<Self>> From<Notice<E>> for LockballNotice {
    fn from(notice: Notice<E>) -> Self {
        use LockballNoticeKind as Kind;
        let alone = matches!(notice, Notice::MatchOver(Ending::Alone) | Notice::Ended(Ending::Alone));
        let of = |kind| Self { kind, alone, ..Self::default() };
        match notice {
            Notice::NeedInput => of(Kind::NeedInput),
            Notice::Stepped => of(Kind::Stepped),
            Notice::Corrected { ticks, distance } => Self { ticks, distance: distance.to_f32(), ..of(Kind::Corrected) },
            Notice::Confirmed { tick } => Self { tick, ..of(Kind::Confirmed) },
            Notice::Cue { id, status, event } => {
                let kind = match status {
                    CueStatus::Announced => Kind::EventAnnounced,
                    CueStatus::Confirmed => Kind::EventConfirmed,
                    CueStatus::Withdrawn => Kind::EventWithdrawn,
                };
                Self { kind, cue: id, ..event.into() }
            }
            Notice::Joined { address, slot } => {
                Self { address, slot: slot.unwrap_or(LOCKBALL_NONE), ..of(Kind::Joined) }
            }
            Notice::Left { address, slot, last_tick } => {
                Self { address, slot: slot.unwrap_or(LOCKBALL_NONE), tick: last_tick, ..of(Kind::Left) }
            }
            Notice::Resynced { tick } => Self { tick, ..of(Kind::Resynced) },
            Notice::Desync { tick, address, ours, theirs } => Self { tick, address, ours, theirs, ..of(Kind::Desync) },
            Notice::Evidence => of(Kind::Evidence),
            Notice::Named { slot } => Self { slot, ..of(Kind::Named) },
            Notice::Chat { address, sender } => Self { address, slot: slot_of(sender), ..of(Kind::Chat) },
            Notice::MatchOver(Ending::Forfeited { slot }) => Self { slot, ..of(Kind::MatchOver) },
            Notice::MatchOver(_) => Self { slot: LOCKBALL_NONE, ..of(Kind::MatchOver) },
            Notice::Rematch => of(Kind::Rematch),
            Notice::Absence { slot } => Self { slot, ..of(Kind::Absence) },
            Notice::Host { address } => Self { address, ..of(Kind::Host) },
            Notice::Out => of(Kind::Out),
            Notice::Back => of(Kind::Back),
            Notice::Undone { after } => Self { tick: after, ..of(Kind::Undone) },
            Notice::Dropped => of(Kind::Dropped),
            Notice::Ended(Ending::Finished) => of(Kind::Finished),
            Notice::Ended(_) => of(Kind::Aborted),
            _ => of(Kind::Nothing),
        }
    }
}
