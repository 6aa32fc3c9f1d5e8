//! What one machine saw of a match. A live result and a replay both get it from the same entries.

use std::fmt::{self, Display, Formatter};

use lockball_core::net::{Ending, Notice, SessionTypes, Timeline};
use serde::{Deserialize, Serialize};

/// What one machine saw of a match: the ticks that it missed, who left, and whether it ended alone.
///
/// [`Replay::witness`](super::Replay::witness) gives a recording's. To follow a live match, make a new one for each match
/// and give it every notice. A match starts at tick 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witness {
    last_tick: u32,
    missing: Vec<Gap>,
    left: Vec<Departure>,
    /// The last tick before it lost touch, while it has.
    out_after: Option<u32>,
    is_alone: bool,
    in_session: bool,
}

/// Ticks whose inputs and events a machine never had. It may have had the state of the last, from a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// The first of them.
    pub first: u32,
    /// The last of them.
    pub last: u32,
}

/// A player who left a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Departure {
    /// Their slot.
    pub slot: u8,
    /// What they were called. It is empty if they gave no name.
    pub name: String,
    /// The last tick with their input.
    pub last_tick: u32,
    /// The tick after which the slot had a player again.
    pub back_at: Option<u32>,
}

/// What a machine learns besides its ticks. Replays store these as they stand.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Entry {
    /// The match is a session's, so a late start was not the recorder's choice.
    Session,
    Out {
        after: u32,
    },
    Back,
    Undone {
        after: u32,
    },
    Left(Departure),
    /// The match ended while it was out.
    Alone {
        tick: u32,
    },
}

impl Entry {
    pub(super) fn of<G: SessionTypes, E>(timeline: &Timeline<'_, G>, notice: &Notice<E>) -> Option<Self> {
        Some(match *notice {
            Notice::Out => Self::Out { after: timeline.confirmed_tick() },
            Notice::Back => Self::Back,
            Notice::Undone { after } => Self::Undone { after },
            Notice::Absence { slot } => {
                let (absence, name) = (timeline.absence(slot.into())?, timeline.name(slot.into()).to_owned());
                Self::Left(Departure { slot, name, last_tick: absence.last_tick, back_at: absence.back_at })
            }
            Notice::MatchOver(Ending::Alone) | Notice::Ended(Ending::Alone) => {
                Self::Alone { tick: timeline.confirmed_tick() }
            }
            _ => return None,
        })
    }
}

impl Witness {
    /// One that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a session's notice.
    pub fn handle_notice<G: SessionTypes, E>(&mut self, timeline: &Timeline<'_, G>, notice: Notice<E>) {
        self.in_session = true;
        match notice {
            Notice::Confirmed { tick } => self.saw(tick.wrapping_sub(1), tick),
            Notice::Resynced { tick } => self.saw(tick, tick),
            Notice::MatchOver(_) | Notice::Ended(_) => self.saw(timeline.confirmed_tick(), timeline.confirmed_tick()),
            _ => {}
        }
        Entry::of(timeline, &notice).into_iter().for_each(|entry| self.apply(entry));
    }

    /// The ticks that it lacks, in order, those before it came included. Goals and statistics leave them out.
    pub fn missing(&self) -> &[Gap] {
        &self.missing
    }

    /// Each time that a player left, in the order in which it was told.
    pub fn left(&self) -> &[Departure] {
        &self.left
    }

    /// The last tick before it lost touch with the others, if it played on and never got back. Its result is then not
    /// the match's.
    pub fn alone_after(&self) -> Option<u32> {
        self.out_after.filter(|_| self.is_alone)
    }

    /// It had the state of tick `from`, and each step from there to `to`.
    pub(super) fn saw(&mut self, from: u32, to: u32) {
        match self.missing.last_mut() {
            _ if from == self.last_tick => {}
            Some(gap) if gap.last == self.last_tick => gap.last = from,
            _ => self.missing.push(Gap { first: self.last_tick.wrapping_add(1), last: from }),
        }
        self.is_alone |= from != to && self.out_after.is_some_and(|after| is_after(to, after));
        self.last_tick = to;
    }

    pub(super) fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Session => self.in_session = true,
            Entry::Out { after } => _ = self.out_after.get_or_insert(after),
            Entry::Back => (self.out_after, self.is_alone) = (None, false),
            Entry::Undone { after } => self.undo(after),
            Entry::Left(new) => {
                match self.left.iter_mut().rfind(|old| (old.slot, old.last_tick) == (new.slot, new.last_tick)) {
                    // The name stays, since whoever came back may be another player.
                    Some(old) => old.back_at = new.back_at,
                    None => self.left.push(new),
                }
            }
            Entry::Alone { tick } => (self.out_after, self.is_alone) = (self.out_after.or(Some(tick)), true),
        }
    }

    /// Nothing more is known, so a machine that was out may have played on.
    pub(super) fn cut_short(&mut self) {
        self.is_alone |= self.out_after.is_some();
    }

    pub(super) fn is_in_session(&self) -> bool {
        self.in_session
    }

    fn undo(&mut self, after: u32) {
        self.left.retain(|departure| is_after(after, departure.last_tick));
        (self.out_after, self.is_alone) = (self.out_after.map(|_| after), false);
        if is_after(self.last_tick, after) {
            self.last_tick = after;
            self.missing.retain(|gap| !is_after(gap.first, after));
            self.missing.iter_mut().filter(|gap| is_after(gap.last, after)).for_each(|gap| gap.last = after);
        }
    }
}

impl Gap {
    /// Whether these are the match's first ticks, as for a machine that joined late.
    pub fn is_at_start(self) -> bool {
        self.first == 1
    }
}

impl Display for Gap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "tick {first}") } else { write!(f, "ticks {first} to {last}") }
    }
}

impl Departure {
    /// If the player gave no name, with the one that `defaults` has for the slot.
    #[doc(hidden)]
    #[must_use]
    pub fn or_named(&self, defaults: &[String]) -> Self {
        let default = defaults.get(usize::from(self.slot)).filter(|_| self.name.is_empty());
        Self { name: default.unwrap_or(&self.name).clone(), ..*self }
    }
}

/// The name is escaped, so that it cannot steer a terminal.
impl Display for Departure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.name[..] {
            "" => write!(f, "the player of slot {}", self.slot)?,
            name => write!(f, "{name:?}")?,
        }
        write!(f, " left after tick {}", self.last_tick)?;
        self.back_at.map_or(Ok(()), |tick| write!(f, ", and was back after tick {tick}"))
    }
}

/// Ticks wrap, so the nearer way round decides.
pub(super) fn is_after(tick: u32, other: u32) -> bool {
    tick.wrapping_sub(other).cast_signed() > 0
}
