//! What happened during a step.

use serde::{Deserialize, Serialize};

use crate::MAX_CARS;
use crate::roster::Team;

/// Something that happened. It holds nothing continuous, so a re-simulation that finds it again gives an equal value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    /// The world's tick after the step in which it happened.
    pub tick: u32,
    /// What it was.
    pub kind: EventKind,
}

/// The kinds of [`Event`]. Cars are named by slot.
#[macro_rules_attribute::macro_rules_derive(crate::tagged::derive_tagged!)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum EventKind {
    /// The countdown ended, and the cars can move.
    Kickoff,
    /// A car jumped off its wheels.
    Jump { car: u8 },
    /// A car used its second jump to rise.
    DoubleJump { car: u8 },
    /// A car used its second jump to flip.
    Dodge { car: u8 },
    /// A car on its roof began to right itself.
    AutoFlip { car: u8 },
    /// A flying car set three wheels on the ball, which gives back its second jump.
    FlipReset { car: u8 },
    /// A car's body began to touch the ball.
    BallHit { car: u8 },
    /// The ball met the arena at 100 uu/s or more.
    BallBounce,
    /// One car knocked another away.
    Bump { attacker: u8, victim: u8 },
    /// One car destroyed another.
    Demolition { attacker: u8, victim: u8 },
    /// A demolished car came back.
    Respawn { car: u8 },
    /// A car took the boost of the pad with this place in [`Rules::pads`](crate::Rules::pads).
    PadPickup { car: u8, pad: u8 },
    /// A team scored. The scorer is the last of its cars to touch the ball since the kickoff.
    Goal { team: Team, scorer: Option<u8> },
    /// Time ran out with the score level.
    Overtime,
    /// The match is over.
    MatchEnd,
    /// A car that was not grounded set three wheels on the arena.
    Landing { car: u8 },
    /// A car's body met any surface of the arena at 250 uu/s or more.
    WallImpact { car: u8 },
    /// The [`BallBounce`](Self::BallBounce) just before was off a post of the goal that this team defends.
    PostHit { team: Team },
    /// The same for the crossbar.
    CrossbarHit { team: Team },
    /// A car became fast enough to demolish.
    Supersonic { car: u8 },
    /// In Dropshot, the ball landed on the tile with this number of those that this team defends, and did damage.
    Damage { team: Team, tile: u8 },
}

/// Each car can jump, land or reset, hit the ball and a wall, go supersonic, take a pad and strike each of the others.
/// The rest are the ball's and the referee's.
const MOST_EVENTS: usize = MAX_CARS * (6 + MAX_CARS - 1) + 6;

/// The events of one step, in the order in which they happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events {
    tick: u32,
    kinds: heapless::Vec<EventKind, MOST_EVENTS, u8>,
}

impl Events {
    #[inline]
    pub(crate) const fn at(tick: u32) -> Self {
        Self { tick, kinds: heapless::Vec::new() }
    }

    pub(crate) const fn tick(&self) -> u32 {
        self.tick
    }

    pub(crate) fn push(&mut self, kind: EventKind) {
        let pushed = self.kinds.push(kind);
        debug_assert!(pushed.is_ok(), "a tick had more events than can happen");
    }

    /// The events.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.kinds.iter().map(|&kind| Event { tick: self.tick, kind })
    }

    /// Whether nothing happened.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }
}

/// The iterator that [`Events`] turns into.
#[derive(Clone, Debug)]
pub struct EventsIter {
    events: Events,
    next: usize,
}

impl Iterator for EventsIter {
    type Item = Event;
    fn next(&mut self) -> Option<Event> {
        let kind = *self.events.kinds.get(self.next)?;
        self.next += 1;
        Some(Event { tick: self.events.tick, kind })
    }
}

impl IntoIterator for &Events {
    type Item = Event;
    type IntoIter = EventsIter;
    fn into_iter(self) -> EventsIter {
        self.clone().into_iter()
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = EventsIter;
    fn into_iter(self) -> EventsIter {
        EventsIter { events: self, next: 0 }
    }
}
