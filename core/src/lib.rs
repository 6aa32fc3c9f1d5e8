//! Car soccer as a fixed-point simulation that gives the same bits on every CPU and compiler.
//!
//! A [`Game`] is what stays the same for a match: the [`Rules`] and the [`Arena`]. A [`World`] is all that changes, as
//! one plain value. Machines that step equal worlds with equal [`Input`]s get equal worlds, and [`World::hash`] shows it.
//!
//! ```
//! use lockball_core::{Game, Input, Roster};
//!
//! let game = Game::standard();
//! let mut world = game.kickoff(Roster::teams_of(1), 7);
//! let mut twin = world.clone();
//! let inputs = [Input { throttle: 127, boost: true, ..Input::NEUTRAL }; 2];
//! for _ in 0..1200 {
//!     game.step(&mut world, &inputs);
//!     game.step(&mut twin, &inputs);
//! }
//! assert_eq!(world.hash(), twin.hash());
//! ```
//!
//! Lengths are in uu (about 1 cm) and angles in rad. The axes are left-handed, z is up, and blue defends −y.
//! The crate needs no allocator.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, lockball_fuzz, feature = "seeds"))]
extern crate std;
#[macro_use(apply)]
extern crate macro_rules_attribute;

#[macro_use]
mod hot;

mod arena;
mod ball;
mod bot;
mod car;
#[cfg(feature = "conformance")]
pub mod conformance;
mod contact;
mod encode;
mod event;
mod few;
mod fields;
mod fixint;
mod game;
mod geometry;
mod hash;
mod input;
mod list;
pub mod math;
mod mode;
pub mod net;
mod patch;
pub mod rigid;
mod roster;
mod rules;
mod shortcut;
pub mod simulation;
mod soccer;
mod state_error;
mod statistics;
mod tagged;
pub mod view;
mod world;

#[doc(hidden)]
pub use arena::layout as baked_layout;
pub use arena::{Arena, ArenaError, Plane};
pub use ball::{Ball, BallState};
pub use bot::Bot;
pub use car::{Car, CarState, FullCarState};
pub use event::{Event, EventKind, Events, EventsIter};
pub use fields::{Field, FieldDifference};
pub use game::Game;
pub use input::Input;
pub use mode::{Charge, TileState, Tiles};
#[doc(hidden)]
pub use patch::Patch;
pub use roster::{Roster, RosterFull, Seat, Team};
pub use rules::{
    BumpCones, Demolitions, EncodedRules, HitFriction, HitTiming, Mode, Pad, PadSize, Preset, PresetId, RuleError,
    Rules, Setting, SettingRange, SettingValue, Spot, Wheel,
};
pub use simulation::{Impact, Simulation};
pub use state_error::StateError;
pub use statistics::{CarStatistics, Statistics};
pub use world::{
    BALL_LAYER, CAR_LAYER, Cast, CastHit, Collider, FullBallState, MatchState, Phase, Props, Snapshot, SnapshotError,
    WheelReading, World,
};

// The defaults of `net`'s type parameters. They are all that it has of car soccer.
type DefaultGame<'a> = Game<'a>;
type DefaultState = World;
type DefaultEvent = Event;

/// Whether this build has the modes other than soccer. A test of it leaves their code out of one that has not.
const HAS_MODES: bool = cfg!(feature = "modes");

/// Ticks in a second.
pub const TICK_RATE: u32 = 120;
/// The most cars in a world.
pub const MAX_CARS: usize = 8;
/// Rises with every change to the simulated bits. Builds of one revision stay in step with each other.
pub const PHYSICS_REVISION: u16 = 3;
