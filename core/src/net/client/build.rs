//! Making a client.

use core::mem::MaybeUninit;

use super::local_players::{LocalPlayers, MOST_INPUTS};
use super::{Client, ClientSettings, Trace};
use crate::net::base::{Base, shared_bytes};
use crate::net::capacity::{Capacity, least};
use crate::net::clock::Timer;
use crate::net::command_feed::CommandFeed;
use crate::net::path::Path;
use crate::net::receipt::Number;
use crate::net::reliable::ReliableChannel;
use crate::net::room::rooms;
use crate::net::settings_error::SettingsError;
use crate::net::slots::SlotSet;
use crate::net::storage::{Borrowed, InPlace};
use crate::net::tick::Tick;
use crate::net::timeline::Parts;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::{Feedback, LocalInputs, MatchStatus};
use crate::simulation::Simulation;

rooms! {
    struct Rooms<G>(capacity) {
        inputs: [LocalInputs<InputOf<G>>; least(capacity.ring(), MOST_INPUTS)],
    }
}

impl<'a, S: Simulation> Client<'a, S> {
    /// Makes a client, which asks to join at once. Its timeline shows `placeholder` until it has joined.
    pub fn with_simulation(simulation: S, placeholder: S::State, settings: ClientSettings) -> Self {
        Self::build(Parts::inline(simulation, &placeholder, &mut []), &settings)
    }
}

impl<'a, S: Simulation> Client<'a, InPlace<'a, S>> {
    /// The bytes of storage that [`in_place`](Self::in_place) needs. They may start at any address.
    pub const fn storage_bytes(capacity: Capacity) -> usize {
        shared_bytes::<S>(capacity) + Rooms::<S>::new(capacity).bytes()
    }

    /// As [`with_simulation`](Client::with_simulation), in `storage`. The server's rules are written into `simulation`.
    /// A match with more slots than `capacity` is refused as [`Refusal::Setup`](crate::net::Refusal::Setup).
    pub fn in_place(
        storage: &'a mut [MaybeUninit<u8>],
        capacity: Capacity,
        simulation: &'a mut S,
        placeholder: &S::State,
        settings: ClientSettings,
    ) -> Result<Self, SettingsError> {
        let (storage, simulation) =
            (&InPlace::new(storage, Self::storage_bytes(capacity))?, Borrowed::Unique(simulation));
        Ok(Self::build(Parts { storage, capacity, simulation, start: placeholder, history: &mut [] }, &settings))
    }
}

impl<'a, G: SessionTypes> Client<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn build(parts: Parts<'a, '_, G>, settings: &ClientSettings) -> Self {
        // No tick is waiting to be confirmed, whichever the placeholder's is.
        let tick = Tick(parts.simulation.tick(parts.start).unwrap_or(0));
        Self {
            local_players: LocalPlayers::new(parts.storage, Rooms::<G>::new(parts.capacity).inputs, parts.capacity),
            base: Base::new(parts, SlotSet::EMPTY, settings.seed),
            settings: *settings,
            path: Path::new(0),
            link: None,
            channel: ReliableChannel::new(0),
            status: MatchStatus::Waiting,
            feedback: Feedback::default(),
            newest: tick,
            received: tick,
            issued: Number::default(),
            commands: CommandFeed::default(),
            awaiting_repair: false,
            trace: Trace::None,
            has_seen_play: false,
            hello_timer: Timer::default(),
            report_timer: Timer::default(),
            said_goodbye: false,
        }
    }
}
