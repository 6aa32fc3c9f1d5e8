//! What happened during a step.

use lockball_core::{Event, EventKind, Events};

/// The most events in one step.
pub const LOCKBALL_MAX_EVENTS: usize = 132;
/// In a field that names a car, pad, team or tile: there is none.
pub const LOCKBALL_NONE: u8 = 255;

/// The kinds of event. Later versions may add more.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum LockballEventKind {
    /// No event.
    #[default]
    Nothing = 0,
    /// The countdown ended.
    Kickoff = 1,
    /// `car` jumped off its wheels.
    Jump = 2,
    /// `car` used its second jump to rise.
    DoubleJump = 3,
    /// `car` used its second jump to flip.
    Dodge = 4,
    /// `car` began to right itself.
    AutoFlip = 5,
    /// `car` got its second jump back from the ball.
    FlipReset = 6,
    /// `car` began to touch the ball.
    BallHit = 7,
    /// The ball bounced off the arena.
    BallBounce = 8,
    /// `car` knocked `victim` away.
    Bump = 9,
    /// `car` destroyed `victim`.
    Demolition = 10,
    /// `car` came back.
    Respawn = 11,
    /// `car` took the boost of `pad`.
    PadPickup = 12,
    /// `team` scored. `car` is the scorer, if there is one.
    Goal = 13,
    /// Time ran out with the score level.
    Overtime = 14,
    /// The match is over.
    MatchEnd = 15,
    /// `car` was not grounded, and set three wheels on the arena.
    Landing = 16,
    /// The body of `car` met any surface of the arena hard.
    WallImpact = 17,
    /// The bounce just before was off a post of the goal that `team` defends.
    PostHit = 18,
    /// The same for the crossbar.
    CrossbarHit = 19,
    /// `car` became fast enough to demolish.
    Supersonic = 20,
    /// In Dropshot, the ball landed on `tile` of those that `team` defends, and did damage.
    Damage = 21,
}

/// Something that happened. Fields that its kind does not name are LOCKBALL_NONE.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct LockballEvent {
    /// The world's tick after the step.
    pub tick: u32,
    /// What it was.
    pub kind: LockballEventKind,
    /// A slot.
    pub car: u8,
    /// A slot.
    pub victim: u8,
    /// A pad's index.
    pub pad: u8,
    /// LOCKBALL_BLUE or LOCKBALL_ORANGE.
    pub team: u8,
    /// A tile's number.
    pub tile: u8,
}

/// The events of one step, in order.
#[repr(C)]
pub struct LockballEvents {
    /// How many there are.
    pub count: u32,
    /// The first `count` are filled in.
    pub items: [LockballEvent; LOCKBALL_MAX_EVENTS],
}

impl From<Event> for LockballEvent {
    fn from(event: Event) -> Self {
        use LockballEventKind as Kind;
        let by = |kind, car| Self {
            tick: event.tick,
            kind,
            car,
            victim: LOCKBALL_NONE,
            pad: LOCKBALL_NONE,
            team: LOCKBALL_NONE,
            tile: LOCKBALL_NONE,
        };
        match event.kind {
            EventKind::Kickoff => by(Kind::Kickoff, LOCKBALL_NONE),
            EventKind::Jump { car } => by(Kind::Jump, car),
            EventKind::DoubleJump { car } => by(Kind::DoubleJump, car),
            EventKind::Dodge { car } => by(Kind::Dodge, car),
            EventKind::AutoFlip { car } => by(Kind::AutoFlip, car),
            EventKind::FlipReset { car } => by(Kind::FlipReset, car),
            EventKind::BallHit { car } => by(Kind::BallHit, car),
            EventKind::BallBounce => by(Kind::BallBounce, LOCKBALL_NONE),
            EventKind::Bump { attacker, victim } => Self { victim, ..by(Kind::Bump, attacker) },
            EventKind::Demolition { attacker, victim } => Self { victim, ..by(Kind::Demolition, attacker) },
            EventKind::Respawn { car } => by(Kind::Respawn, car),
            EventKind::PadPickup { car, pad } => Self { pad, ..by(Kind::PadPickup, car) },
            EventKind::Goal { team, scorer } => {
                Self { team: team.index() as u8, ..by(Kind::Goal, scorer.unwrap_or(LOCKBALL_NONE)) }
            }
            EventKind::Overtime => by(Kind::Overtime, LOCKBALL_NONE),
            EventKind::MatchEnd => by(Kind::MatchEnd, LOCKBALL_NONE),
            EventKind::Landing { car } => by(Kind::Landing, car),
            EventKind::WallImpact { car } => by(Kind::WallImpact, car),
            EventKind::PostHit { team } => Self { team: team.index() as u8, ..by(Kind::PostHit, LOCKBALL_NONE) },
            EventKind::CrossbarHit { team } => {
                Self { team: team.index() as u8, ..by(Kind::CrossbarHit, LOCKBALL_NONE) }
            }
            EventKind::Supersonic { car } => by(Kind::Supersonic, car),
            EventKind::Damage { team, tile } => {
                Self { team: team.index() as u8, tile, ..by(Kind::Damage, LOCKBALL_NONE) }
            }
            _ => by(Kind::Nothing, LOCKBALL_NONE),
        }
    }
}

impl From<&Events> for LockballEvents {
    fn from(events: &Events) -> Self {
        let mut all = Self { count: 0, items: [LockballEvent::default(); LOCKBALL_MAX_EVENTS] };
        for (item, event) in all.items.iter_mut().zip(events.iter()) {
            *item = event.into();
            all.count += 1;
        }
        all
    }
}
