//! What a game must be, to be hashed, compared, rolled back and played over a network.
//!
//! Implement [`Simulation`]. Its state is any value that serde can write and read: the hash, the snapshot and the
//! names of its fields all follow from that.

mod bot;
mod command;
#[cfg(any(test, lockball_fuzz))]
mod command_types;
mod impact;
mod random_inputs;
pub(crate) mod read_back;
#[cfg(feature = "alloc")]
mod snapshot;
mod sync_test;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::bot::{BotMemory, BotPolicy};
pub use self::command::{Command, CommandBytes, DEFAULT_COMMAND_BYTES, MAX_COMMAND_BYTES, Sender, TimedCommand};
pub use self::impact::Impact;
#[cfg(feature = "alloc")]
pub use self::snapshot::snapshot;
pub use self::sync_test::{SyncError, SyncErrorKind, SyncTest};
use crate::encode::encode_into;
use crate::fields::has_choice_that_changes_twice;
pub use crate::fields::{Misread, diff, first_float, for_each_field, for_each_field_by_position};
pub use crate::hash::hash;
use crate::math::Scalar;

/// What the harness of `lockball fuzz` shares with the [`SyncTest`].
#[doc(hidden)]
pub mod fuzzing {
    #[cfg(any(test, lockball_fuzz))]
    pub use crate::simulation::command_types::{CommandType, command_types};
    pub use crate::simulation::random_inputs::{RandomInputs, tapped, varied};
}

/// The default of [`Simulation::MAX_PLAYERS`].
pub const DEFAULT_PLAYERS: usize = 8;
/// The most players in a match of any game: 32 with the `alloc` feature, and otherwise 8.
pub const MAX_PLAYERS: usize = if crate::few::CAN_GROW { 32 } else { DEFAULT_PLAYERS };
/// The most bytes that postcard may make of one input.
pub const MAX_INPUT_BYTES: usize = 64;
/// The most events of one tick that a session reports. It counts any more in `Stats::dropped_cues`.
pub const MAX_EVENTS: usize = 128;
/// The most bytes that [`Simulation::write_rules`] may write.
pub const MAX_RULES_BYTES: usize = 3584;

/// A deterministic game. `self` holds what stays the same for a match, and a [`State`](Self::State) all that changes.
///
/// Only the three types, [`fingerprint`](Self::fingerprint) and [`step`](Self::step) are required. Every method must give
/// the same result on every machine: no floats, `usize`-dependent values, clocks, hash-map order or unseeded randomness.
///
/// ```
/// use lockball_core::simulation::{Simulation, diff};
/// use serde::{Deserialize, Serialize};
///
/// struct TugOfWar;
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Rope {
///     offset: i32,
/// }
///
/// impl Simulation for TugOfWar {
///     type State = Rope;
///     type Input = bool;
///     type Event = ();
///
///     fn fingerprint(&self) -> u64 {
///         lockball_core::simulation::hash("tug of war 1")
///     }
///
///     fn step(&self, rope: &mut Rope, pulls: &[bool], _: &mut impl Extend<()>) {
///         rope.offset = rope.offset.saturating_add(i32::from(pulls[0]) - i32::from(pulls[1]));
///     }
/// }
///
/// let start = Rope { offset: 0 };
/// let mut rope = start.clone();
/// TugOfWar.step(&mut rope, &[true, false], &mut Vec::new());
/// assert_ne!(TugOfWar.hash(&rope), TugOfWar.hash(&start));
/// assert_eq!(diff(&rope, &start).next().unwrap().to_string(), "offset: 1 != 0");
/// ```
#[expect(unused_variables, reason = "the defaults ignore arguments whose names belong in the docs")]
pub trait Simulation: Sized {
    /// All that changes. Whatever [`step`](Self::step) reads must be in here or in `self`, and serde must not skip it.
    type State: Clone + Serialize + DeserializeOwned + 'static;
    /// One player's controls for one tick, of up to [`MAX_INPUT_BYTES`]. The default value is hands off.
    /// It must read back from its postcard bytes as an equal value, so serde must not skip any of it.
    type Input: Copy + Default + PartialEq + Serialize + DeserializeOwned + 'static;
    /// Something to play a sound for, or to count. Use `()` for none.
    type Event: Copy + PartialEq + 'static;

    /// Ticks in a second, from 10 to 240.
    const TICK_RATE: u32 = 120;
    /// The version of the code behind [`step`](Self::step). Machines that differ in it refuse each other, and say so.
    const REVISION: u16 = 0;
    /// No snapshot is longer. It is only a limit: with the `alloc` feature, a high one costs nothing.
    const MAX_SNAPSHOT_BYTES: usize = 4096;
    /// The most slots in a match, and the most peers. Up to 32 are possible with the `alloc` feature.
    const MAX_PLAYERS: usize = DEFAULT_PLAYERS;
    /// The most bytes in a [custom](Command::custom) command. Up to 4,096 are possible with the `alloc` feature.
    const MAX_COMMAND_BYTES: usize = DEFAULT_COMMAND_BYTES;
    /// A session hashes and compares every tick that is a multiple of this, and a match's last. It is from 1 to 64.
    const HASH_INTERVAL: u32 = 1;
    /// Whether a session searches its first state for floats. The search takes about 14 KB of a firmware's flash.
    const CHECKS_FOR_FLOATS: bool = true;
    /// Whether a session checks that its first state and each input read back from their bytes, and names the field of
    /// one that does not. A firmware that passes the [`SyncTest`] can save the flash and the stack for that.
    const CHECKS_READ_BACK: bool = true;

    /// Tells this game and its rules from any other. Machines play together only if theirs are equal.
    fn fingerprint(&self) -> u64;

    /// Runs one tick, with one input for each of the [`players`](Self::players). The inputs come from the network, so
    /// it must take any value of their type.
    fn step(&self, state: &mut Self::State, inputs: &[Self::Input], events: &mut impl Extend<Self::Event>);

    /// As [`step`](Self::step), and also says where and how hard its events happened. Sessions call this one, and keep
    /// the impacts for [`Timeline::impact`](crate::net::Timeline::impact). By default there are none.
    fn step_with_impacts(
        &self,
        state: &mut Self::State,
        inputs: &[Self::Input],
        events: &mut impl Extend<Self::Event>,
        impacts: &mut impl Extend<(Self::Event, Impact)>,
    ) {
        self.step(state, inputs, events);
    }

    /// Changes the state as a command says, just before a step. By default it changes nothing: a session pauses and
    /// forfeits by itself. Commands come from the network, so it must take any, and leave [`tick`](Self::tick) and
    /// [`players`](Self::players) as they are.
    fn apply_command(&self, state: &mut Self::State, sender: Sender, command: &Command) {}

    /// How many slots the match has, up to [`MAX_PLAYERS`](Self::MAX_PLAYERS): 2 by default. It must not change during a match.
    fn players(&self, state: &Self::State) -> usize {
        2
    }

    /// Whether the match has ended. By default it goes on until the machines leave.
    fn is_over(&self, state: &Self::State) -> bool {
        false
    }

    /// Whether a state that was decoded from bytes is safe to step. By default any is.
    fn is_valid(&self, state: &Self::State) -> bool {
        true
    }

    /// The state's own count of ticks, if it has one that every step raises by 1. Otherwise a match starts at tick 0.
    fn tick(&self, state: &Self::State) -> Option<u32> {
        None
    }

    /// What a player probably does on the tick after `last`: by default the same.
    ///
    /// Clear here what must not repeat, such as "build here". An input that this changes is an *order*: each one that is
    /// set reaches exactly one tick, in the order in which they were set.
    fn guess_input(&self, last: Self::Input) -> Self::Input {
        last
    }

    /// Weakens a guess to `remaining / total` of itself, as a client predicts further. By default it is held.
    fn fade_input(&self, guess: Self::Input, remaining: u8, total: u8) -> Self::Input {
        guess
    }

    /// One input that does the work of `first` and `second`, which follow `previous`, unless a press would be lost. This
    /// is how a session keeps every press when it has more inputs than ticks.
    ///
    /// By default it is `second`, unless a `bool` or an enum changes on both. Numbers are taken for sticks, so override
    /// it if buttons are bits in a number.
    fn merge_inputs(&self, previous: Self::Input, first: Self::Input, second: Self::Input) -> Option<Self::Input> {
        if first == previous || first == second {
            return Some(second);
        }
        (!has_choice_that_changes_twice(&previous, &first, &second)).then_some(second)
    }

    /// Plays a slot that has no player: by default, hands off. `memory` is that slot's own, and starts empty.
    fn bot_input(&self, state: &Self::State, slot: usize, memory: &mut BotMemory) -> Self::Input {
        Self::Input::default()
    }

    /// Tells this bot from any that plays differently. Peers compare it if the bot may play on more than one of them.
    fn bot_fingerprint(&self) -> u64 {
        0
    }

    /// Whether a re-simulation has found the same event again, perhaps a few ticks off. By default, if they are equal.
    fn is_same_event(&self, first: Self::Event, second: Self::Event) -> bool {
        first == second
    }

    /// How far a rollback moved things, in the game's own unit of length. It only feeds notices and statistics.
    fn correction(&self, before: &Self::State, after: &Self::State) -> Scalar {
        Scalar::ZERO
    }

    /// Tells apart the levels or meshes that each machine must bring for itself, for a more telling refusal.
    fn arena_fingerprint(&self) -> u64 {
        0
    }

    /// Writes what a server sends its clients so that they need not know it beforehand. By default there is nothing,
    /// and a client must be made with the server's simulation.
    fn write_rules<'b>(&self, buffer: &'b mut [u8; MAX_RULES_BYTES]) -> &'b [u8] {
        &[]
    }

    /// This simulation under the rules that [`write_rules`](Self::write_rules) wrote, or `None` if they are not valid.
    fn with_rules(&self, rules: &[u8]) -> Option<Self> {
        None
    }

    /// A hash of the whole state: XXH3 of its postcard bytes. Override it only to get the same value sooner.
    fn hash(&self, state: &Self::State) -> u64 {
        hash(state)
    }

    /// Writes the state at the start of `buffer`, as bytes that are the same on every machine, if it fits.
    fn write_snapshot<'b>(&self, state: &Self::State, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        encode_into(state, buffer)
    }

    /// Reads [`write_snapshot`](Self::write_snapshot), if the bytes are one whole state that [`is_valid`](Self::is_valid).
    fn read_snapshot(&self, snapshot: &[u8]) -> Option<Self::State> {
        let (state, rest) = postcard::take_from_bytes(snapshot).ok()?;
        (rest.is_empty() && self.is_valid(&state)).then_some(state)
    }

    /// Converts a snapshot that another [`REVISION`](Self::REVISION) wrote, for [`restore`]. By default none can be.
    fn migrate(&self, revision: u16, snapshot: &[u8]) -> Option<Self::State> {
        None
    }

    /// For the ports, where one type stands for every game that is described at run time.
    #[doc(hidden)]
    fn tick_rate(&self) -> u32 {
        Self::TICK_RATE
    }

    /// For the ports, as `tick_rate`.
    #[doc(hidden)]
    fn revision(&self) -> u16 {
        Self::REVISION
    }
}

/// The state in a save or a replay, from a snapshot that this `revision` of the game wrote. One of another revision goes
/// through [`Simulation::migrate`], and must then be [valid](Simulation::is_valid) as well.
pub fn restore<S: Simulation>(simulation: &S, revision: u16, snapshot: &[u8]) -> Option<S::State> {
    if revision == simulation.revision() {
        return simulation.read_snapshot(snapshot);
    }
    simulation.migrate(revision, snapshot).filter(|state| simulation.is_valid(state))
}

/// Hands each event or impact of a step to a function, with no list in between. `ForEach(drop)` ignores them.
pub struct ForEach<F>(pub F);

impl<T, F: FnMut(T)> Extend<T> for ForEach<F> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(&mut self.0);
    }
}
