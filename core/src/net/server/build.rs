//! Making a server.

use core::mem::MaybeUninit;

use super::connection::Connection;
use super::lacking::Lacking;
use super::packed_ticks::PackedTicks;
use super::reservations::Reservation;
use super::{Goodbyes, KickedLately, Refusals, Server, ServerSettings};
use crate::net::base::{Base, shared_bytes};
use crate::net::capacity::Capacity;
use crate::net::list::List;
use crate::net::room::rooms;
use crate::net::settings_error::{SettingsError, check_start};
use crate::net::slots::SlotSet;
use crate::net::storage::{Borrowed, InPlace, Storage};
use crate::net::timeline::Parts;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::MatchStatus;
use crate::simulation::Simulation;

rooms! {
    struct Rooms<G>(capacity) {
        connections: [Option<Connection>; capacity.machines()],
        reservations: [Reservation<InputOf<G>>; capacity.players],
        latest_run: [Option<PackedTicks>; 0],
        refusals: [Refusals; 1],
        goodbyes: [Goodbyes; 1],
        kicked: [KickedLately; 1],
    }
}

impl<'a, S: Simulation> Server<'a, S> {
    /// Makes a server that plays on from `start`.
    ///
    /// `history` is overwritten with the latest states. A client whose hash differs is sent the state of that very tick
    /// if it is there, and so can tell which fields differ; otherwise it is sent the present one.
    /// [`FULL_HISTORY`](crate::net::FULL_HISTORY) always suffice.
    pub fn with_simulation(
        simulation: S,
        start: S::State,
        settings: ServerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        Self::build(Parts::inline(simulation, &start, history), &settings)
    }
}

impl<'a, S: Simulation> Server<'a, InPlace<'a, S>> {
    /// The bytes of storage that [`in_place`](Self::in_place) needs. They may start at any address.
    pub const fn storage_bytes(capacity: Capacity) -> usize {
        shared_bytes::<S>(capacity) + Rooms::<S>::new(capacity).bytes()
    }

    /// As [`with_simulation`](Server::with_simulation), in `storage`.
    pub fn in_place(
        storage: &'a mut [MaybeUninit<u8>],
        capacity: Capacity,
        simulation: &'a S,
        start: &S::State,
        settings: ServerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        let (storage, simulation) =
            (&InPlace::new(storage, Self::storage_bytes(capacity))?, Borrowed::Shared(simulation));
        Self::build(Parts { storage, capacity, simulation, start, history }, &settings)
    }
}

impl<'a, G: SessionTypes> Server<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn build(parts: Parts<'a, '_, G>, settings: &ServerSettings) -> Result<Self, SettingsError> {
        let (storage, capacity, simulation) = (parts.storage, parts.capacity, &*parts.simulation);
        check_start(simulation, parts.start)?;
        let slots = simulation.players(parts.start);
        settings.check(slots, capacity)?;
        let rooms = Rooms::<G>::new(capacity);
        let mut base = Base::new(parts, SlotSet::first(slots), settings.seed);
        base.timeline.planned_matches = settings.matches as u16;
        let mut latest_run = storage.many(rooms.latest_run, |_| None);
        G::Storage::grow(&mut latest_run, core::iter::once(None));
        Ok(Self {
            base,
            settings: *settings,
            status: MatchStatus::Waiting,
            status_since: 0,
            connections: List::new(storage, rooms.connections),
            last_served: 0,
            latest_run,
            serial: 0,
            reservations: storage.many(rooms.reservations.at_most(slots), |_| Reservation::FREE),
            lacking_names: Lacking::default(),
            lacking_absences: Lacking::default(),
            has_shared_result: false,
            refusals: storage.one(rooms.refusals, Refusals::new),
            goodbyes: storage.one(rooms.goodbyes, Goodbyes::new),
            kicked: storage.one(rooms.kicked, KickedLately::new),
        })
    }
}
