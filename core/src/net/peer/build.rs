//! Making a peer.

use core::mem::MaybeUninit;

use super::remote::{Progress, Remote};
use super::{Peer, PeerSettings, ReadSnapshot, SendHandover, Stage, TakeHandover};
use crate::few::Few;
use crate::net::base::{Base, shared_bytes};
use crate::net::capacity::Capacity;
use crate::net::room::rooms;
use crate::net::settings_error::{SettingsError, check_start};
use crate::net::slots::SlotSet;
use crate::net::storage::{Borrowed, InPlace, Storage};
use crate::net::timeline::Parts;
use crate::net::types::SessionTypes;
use crate::net::wire::{Build, Terms, game_fingerprint};
use crate::simulation::{DEFAULT_PLAYERS, Simulation};

rooms! {
    struct Rooms<G>(capacity) {
        settings: [PeerSettings; 1],
        remotes: [Remote; capacity.peers().saturating_sub(1)],
    }
}

impl<'a, S: Simulation> Peer<'a, S> {
    /// Makes the peer with this `index`, which by default plays that slot. All peers need the same simulation and start.
    ///
    /// `history` is overwritten with the latest confirmed states, so that one is at hand when its hash proves to differ.
    /// [`FULL_HISTORY`](crate::net::FULL_HISTORY) always suffice; with none, a desync is still reported but has no states.
    /// It holds the predicted states too, so that a tick is run again only from the first wrong guess on.
    pub fn with_simulation(
        simulation: S,
        start: S::State,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        Self::build(Parts::inline(simulation, &start, history), index, &settings)
    }
}

impl<'a, S: Simulation> Peer<'a, InPlace<'a, S>> {
    /// The bytes of storage that [`in_place`](Self::in_place) needs. They may start at any address.
    pub const fn storage_bytes(capacity: Capacity) -> usize {
        shared_bytes::<S>(capacity) + Rooms::<S>::new(capacity).bytes()
    }

    /// As [`with_simulation`](Peer::with_simulation), in `storage`.
    #[cfg_attr(not(debug_assertions), inline(always))] // So that what `capacity` leaves out is not linked.
    pub fn in_place(
        storage: &'a mut [MaybeUninit<u8>],
        capacity: Capacity,
        simulation: &'a S,
        start: &S::State,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        let (storage, simulation) =
            (&InPlace::new(storage, Self::storage_bytes(capacity))?, Borrowed::Shared(simulation));
        Self::build(Parts { storage, capacity, simulation, start, history }, index, &settings)
    }
}

impl<'a, G: SessionTypes> Peer<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn build(parts: Parts<'a, '_, G>, index: usize, settings: &PeerSettings) -> Result<Self, SettingsError> {
        let (storage, simulation) = (parts.storage, &*parts.simulation);
        check_start(simulation, parts.start)?;
        let slots = simulation.players(parts.start);
        settings.check(index, slots, parts.capacity)?;
        let owned: Few<_, DEFAULT_PLAYERS> = (0..settings.peers()).map(|peer| settings.slots_of(peer)).collect();
        let unowned = owned.iter().fold(SlotSet::first(slots), |rest, &owned| rest - owned);
        // If one of only two peers goes, the other is alone with its bot.
        let shares_bot = !unowned.is_empty() || settings.peers() > 2;
        let terms = Terms {
            build: Build::of(simulation),
            game: game_fingerprint(simulation),
            origin: simulation.hash(parts.start),
            shares_bot,
            players: settings.players as u8,
            spectators: settings.spectators as u8,
            slots: owned,
            rematches: settings.rematches,
        };
        let read_evidence: ReadSnapshot<G> = |base, snapshot| base.restore(snapshot);
        let send_handover: SendHandover<G> = |peer, to, buffer| peer.send_handover(to, buffer);
        let take_handover: TakeHandover<G> = |peer, from, handover| peer.on_handover(from, handover);
        let (bot, Capacity { keeps_evidence, rejoins, .. }) = (simulation.bot_fingerprint(), parts.capacity);
        let rooms = Rooms::<G>::new(parts.capacity);
        let mut base = Base::new(parts, unowned, settings.seed);
        base.timeline.schedule.share_among(settings.players);
        terms.slots[index].iter().zip(&settings.names).for_each(|(slot, &name)| base.set_name(slot, name));
        let tick = base.timeline.last_confirmed();
        let received = core::iter::repeat_n(tick, settings.players).collect();
        let presences = settings.presences(index);
        let remote =
            |other| Remote::new(other + usize::from(other >= index), Progress::new(tick, &received, &presences));
        Ok(Self {
            base,
            settings: storage.one(rooms.settings, || *settings),
            index,
            start: (tick, terms.origin),
            terms,
            bot,
            remotes: storage.many(rooms.remotes.at_most(settings.peers() - 1), remote),
            received,
            presences,
            departed: SlotSet::EMPTY,
            told_gone: settings.late - SlotSet::only(index),
            uncounted: SlotSet::EMPTY,
            results: 0,
            told_host: 0,
            admission: None,
            ready_since: None,
            stage: Stage::Starting,
            has_played: false,
            last_starved: tick,
            desynced_at: None,
            read_evidence: keeps_evidence.then_some(read_evidence),
            send_handover: rejoins.then_some(send_handover),
            take_handover: rejoins.then_some(take_handover),
        })
    }
}
