//! Making a server.

use core::mem::MaybeUninit;

use super::reservations::Reservation;
use super::{Connections, Goodbyes, KickedLately, Refusals, Server, ServerSettings};
use crate::net::base::Base;
use crate::net::capacity::Capacity;
use crate::net::in_place::InPlace;
use crate::net::list::List;
use crate::net::session::SettingsError;
use crate::net::slots::SlotSet;
use crate::net::storage::{Borrowed, Holder, Lent, Storage, room_for};
use crate::net::timeline::Parts;
use crate::net::types::SessionTypes;
use crate::net::wire::MatchStatus;
use crate::simulation::Simulation;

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

impl<'a, G: SessionTypes> Server<'a, InPlace<'a, G>> {
    /// The bytes of storage that [`in_place`](Self::in_place) needs. They may start at any address.
    pub const fn storage_bytes(capacity: Capacity) -> usize {
        Base::<InPlace<'a, G>>::bytes(capacity)
            + Connections::<Lent<'a>>::bytes(capacity.machines())
            + room_for::<Reservation<G::Input>>(capacity.players)
            + room_for::<Refusals>(1)
            + room_for::<Goodbyes>(1)
            + room_for::<KickedLately>(1)
    }

    /// As [`with_simulation`](Server::with_simulation), in `storage`.
    pub fn in_place(
        storage: &'a mut [MaybeUninit<u8>],
        capacity: Capacity,
        simulation: &'a G::Simulation<'a>,
        start: &G::State,
        settings: ServerSettings,
        history: &'a mut [G::State],
    ) -> Result<Self, SettingsError> {
        let (storage, simulation) = (&Lent::new(storage, Self::storage_bytes(capacity))?, Borrowed::Shared(simulation));
        Self::build(Parts { storage, capacity, simulation, start, history }, &settings)
    }
}

impl<'a, G: SessionTypes> Server<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn build(parts: Parts<'a, '_, G>, settings: &ServerSettings) -> Result<Self, SettingsError> {
        let (storage, capacity, simulation) = (parts.storage, parts.capacity, parts.simulation.held());
        G::check_start(simulation, parts.start)?;
        let slots = simulation.players(parts.start);
        settings.check(slots, capacity)?;
        let mut base = Base::new(parts);
        base.timeline.give_to_bots(SlotSet::ALL);
        Ok(Self {
            base,
            settings: *settings,
            status: MatchStatus::Waiting,
            status_since: 0,
            connections: List::new(storage, capacity.machines()),
            serial: 0,
            reservations: storage.many(slots, |_| Reservation::FREE),
            lacking_names: 0,
            refusals: storage.one(Refusals::new),
            goodbyes: storage.one(Goodbyes::new),
            kicked: storage.one(KickedLately::new),
        })
    }
}
