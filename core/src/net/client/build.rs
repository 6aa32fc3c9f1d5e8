//! Making a client.

use core::mem::MaybeUninit;

use super::local_players::LocalPlayers;
use super::{Client, ClientSettings};
use crate::net::base::Base;
use crate::net::capacity::Capacity;
use crate::net::clock::Timer;
use crate::net::in_place::InPlace;
use crate::net::mail::Correspondent;
use crate::net::path::Path;
use crate::net::session::SettingsError;
use crate::net::storage::{Borrowed, Lent};
use crate::net::tick::Tick;
use crate::net::timeline::Parts;
use crate::net::types::SessionTypes;
use crate::net::wire::{Feedback, MatchStatus};
use crate::simulation::Simulation;

impl<'a, S: Simulation> Client<'a, S> {
    /// Makes a client, which asks to join at once. Its timeline shows `placeholder` until it has joined.
    pub fn with_simulation(simulation: S, placeholder: S::State, settings: ClientSettings) -> Self {
        Self::build(Parts::inline(simulation, &placeholder, &mut []), &settings)
    }
}

impl<'a, G: SessionTypes> Client<'a, InPlace<'a, G>> {
    /// The bytes of storage that [`in_place`](Self::in_place) needs. They may start at any address.
    pub const fn storage_bytes(capacity: Capacity) -> usize {
        Base::<InPlace<'a, G>>::bytes(capacity) + LocalPlayers::<InPlace<'a, G>>::bytes(capacity)
    }

    /// As [`with_simulation`](Client::with_simulation), in `storage`. The server's rules are written into `simulation`.
    /// A match with more slots than `capacity` is refused as [`Refusal::Setup`](crate::net::Refusal::Setup).
    pub fn in_place(
        storage: &'a mut [MaybeUninit<u8>],
        capacity: Capacity,
        simulation: &'a mut G::Simulation<'a>,
        placeholder: &G::State,
        settings: ClientSettings,
    ) -> Result<Self, SettingsError> {
        let (storage, simulation) = (&Lent::new(storage, Self::storage_bytes(capacity))?, Borrowed::Unique(simulation));
        Ok(Self::build(Parts { storage, capacity, simulation, start: placeholder, history: &mut [] }, &settings))
    }
}

impl<'a, G: SessionTypes> Client<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn build(parts: Parts<'a, '_, G>, settings: &ClientSettings) -> Self {
        Self {
            local_players: LocalPlayers::new(parts.storage, parts.capacity),
            base: Base::new(parts),
            settings: *settings,
            path: Path::new(0),
            link: None,
            mail: Correspondent::new(0),
            status: MatchStatus::Waiting,
            feedback: Feedback::default(),
            newest: Tick(0),
            received: Tick(0),
            awaiting_repair: false,
            hello_timer: Timer::default(),
            report_timer: Timer::default(),
            reported_input: None,
            said_goodbye: false,
        }
    }
}
