//! Sessions in the caller's memory.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::session::SettingsError;
use super::storage::{Borrowed, Lent};
use super::timeline::Timeline;
use super::types::SessionTypes;
use crate::DefaultGame;

/// Stands for the game `G` in a session that is built in memory of the caller's, which lasts for `'m`.
///
/// Such a session takes only what its [`Capacity`](super::Capacity) needs, borrows its simulation, and is itself a small
/// handle, so making one takes little stack. It plays with sessions of any kind. Its states are never dropped.
///
/// ```
/// use core::mem::MaybeUninit;
/// use lockball_core::net::{Capacity, InPlace, Peer, PeerSettings, Session};
/// use lockball_core::{Game, Roster};
///
/// type SmallPeer<'a> = Peer<'a, InPlace<'a>>;
/// const CAPACITY: Capacity = Capacity::new(2, 10);
/// let mut storage = [MaybeUninit::uninit(); SmallPeer::storage_bytes(CAPACITY)];
///
/// let game = Game::standard();
/// let start = game.kickoff(Roster::teams_of(1), 7);
/// let settings = PeerSettings::rollback(2).input_delay(2).prediction_window(8);
/// let peer = SmallPeer::in_place(&mut storage, CAPACITY, &game, &start, 0, settings, &mut [])?;
/// assert_eq!(peer.slot(), Some(0));
/// # Ok::<(), lockball_core::net::SettingsError>(())
/// ```
pub struct InPlace<'m, G = DefaultGame>(Infallible, PhantomData<&'m G>);

impl<'m, G: SessionTypes> SessionTypes for InPlace<'m, G> {
    type Simulation<'a> = G::Simulation<'m>;
    type State = G::State;
    type Input = G::Input;
    type Event = G::Event;
    type Events = G::Events;
    type Details = G::Details;
    type Storage = Lent<'m>;
    type Held<'a> = Borrowed<'m, G::Simulation<'m>>;

    fn replace<'a>(held: &mut Self::Held<'a>, simulation: Self::Simulation<'a>) {
        if let Borrowed::Unique(place) = held {
            **place = simulation;
        }
    }

    fn check_start(simulation: &G::Simulation<'m>, start: &G::State) -> Result<(), SettingsError> {
        G::check_start(simulation, start)
    }

    fn run_tick(
        simulation: &G::Simulation<'m>,
        state: &mut G::State,
        inputs: &[G::Input],
        details: &mut G::Details,
    ) -> G::Events {
        G::run_tick(simulation, state, inputs, details)
    }

    fn no_events(state: &G::State) -> G::Events {
        G::no_events(state)
    }

    fn each_event(events: &G::Events) -> impl Iterator<Item = G::Event> {
        G::each_event(events)
    }

    fn shorten<'s, 'a>(timeline: &'s Timeline<'a, Self>) -> &'s Timeline<'s, Self> {
        timeline
    }
}
