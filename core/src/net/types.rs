//! What a session's first type parameter stands for.

use core::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::session::{SettingsError, check_start};
use super::storage::{Holder, Inline, Storage};
use crate::simulation::{MAX_EVENTS, Simulation};

/// Names the game that a session plays. Every [`Simulation`] is its own, as in `Peer<'a, Hockey>`, so there is no need
/// to implement this.
///
/// It exists for [`InPlace`](super::InPlace), and for the default, which stands for a simulation that borrows from
/// anywhere. That lets `dyn Session` mean car soccer with no lifetime.
pub trait SessionTypes: Sized {
    /// The simulation, which may borrow for `'a`.
    type Simulation<'a>: Simulation<State = Self::State, Input = Self::Input, Event = Self::Event>;
    /// Its state.
    type State: Clone + Serialize + 'static;
    /// Its input.
    type Input: Copy + Default + PartialEq + Serialize + DeserializeOwned + 'static;
    /// Its event.
    type Event: Copy + PartialEq + 'static;
    /// The events of one tick.
    type Events: Default + 'static;
    /// What a timeline keeps about recent events, beside their identities.
    #[doc(hidden)]
    type Details: Default + 'static;
    #[doc(hidden)]
    type Storage: Storage;
    #[doc(hidden)]
    type Held<'a>: Holder<Self::Simulation<'a>>;

    /// Only a client does this, for the server's rules.
    #[doc(hidden)]
    fn replace<'a>(held: &mut Self::Held<'a>, simulation: Self::Simulation<'a>);

    #[doc(hidden)]
    fn check_start(simulation: &Self::Simulation<'_>, start: &Self::State) -> Result<(), SettingsError>;

    #[doc(hidden)]
    fn run_tick(
        simulation: &Self::Simulation<'_>,
        state: &mut Self::State,
        inputs: &[Self::Input],
        details: &mut Self::Details,
    ) -> Self::Events;

    /// The events of a tick that had none, and led to this state.
    #[doc(hidden)]
    fn no_events(_: &Self::State) -> Self::Events {
        Self::Events::default()
    }

    #[doc(hidden)]
    fn each_event(events: &Self::Events) -> impl Iterator<Item = Self::Event>;

    /// The identity. Only the implementation can show that its simulation is covariant.
    #[doc(hidden)]
    fn shorten<'s, 'a>(timeline: &'s super::Timeline<'a, Self>) -> &'s super::Timeline<'s, Self>;
}

impl<S: Simulation> SessionTypes for S {
    type Simulation<'a> = S;
    type State = S::State;
    type Input = S::Input;
    type Event = S::Event;
    type Events = EventList<S::Event>;
    type Details = ();
    type Storage = Inline;
    type Held<'a> = S;

    fn replace<'a>(held: &mut Self::Held<'a>, simulation: Self::Simulation<'a>) {
        *held = simulation;
    }

    fn check_start(simulation: &S, start: &S::State) -> Result<(), SettingsError> {
        check_start(simulation, start)
    }

    fn run_tick(simulation: &S, state: &mut S::State, inputs: &[S::Input], (): &mut ()) -> Self::Events {
        let mut events = EventList::default();
        simulation.step(state, inputs, &mut events);
        events
    }

    fn each_event(events: &Self::Events) -> impl Iterator<Item = S::Event> {
        events.iter().copied()
    }

    fn shorten<'s, 'a>(timeline: &'s super::Timeline<'a, S>) -> &'s super::Timeline<'s, S> {
        timeline
    }
}

/// The events of one tick, in order, as a slice. It keeps the first [`MAX_EVENTS`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventList<E>(heapless::Vec<E, MAX_EVENTS>);

impl<E> Default for EventList<E> {
    fn default() -> Self {
        Self(heapless::Vec::new())
    }
}

impl<E> Extend<E> for EventList<E> {
    fn extend<I: IntoIterator<Item = E>>(&mut self, events: I) {
        events.into_iter().for_each(|event| _ = self.0.push(event));
    }
}

impl<E> Deref for EventList<E> {
    type Target = [E];

    fn deref(&self) -> &[E] {
        &self.0
    }
}
