//! Where a session keeps its simulation and its larger parts: inside itself, or in memory that the caller lends.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use bump_into::BumpInto;

use super::room::Room;
use super::settings_error::SettingsError;
use crate::DefaultGame;
use crate::few::{CAN_GROW, Few, empty};
use crate::simulation::Simulation;

/// Gives each part its place, once, when a session is made.
pub trait Storage {
    type Simulation: Simulation;
    /// The session's hold on its simulation.
    type Held: Deref<Target = Self::Simulation>;
    /// One value.
    type One<T: 'static>: DerefMut<Target = T>;
    /// A number of values that is chosen at the start. With the default sizes it is at most `N`.
    type Many<T: 'static, const N: usize>: DerefMut<Target = [T]>;

    /// Whether [`grow`](Self::grow) does anything.
    const CAN_GROW: bool;

    /// Only a client does this, to take the server's rules.
    fn replace(held: &mut Self::Held, simulation: Self::Simulation);

    fn one<T>(&self, room: Room<T>, make: impl FnOnce() -> T) -> Self::One<T>;

    fn many<T, const N: usize>(&self, room: Room<T>, make: impl FnMut(usize) -> T) -> Self::Many<T, N>;

    /// Adds values at the end.
    fn grow<T, const N: usize>(_: &mut Self::Many<T, N>, _: impl Iterator<Item = T>) {}
}

pub(super) type Held<M> = <M as Storage>::Held;
pub(super) type One<M, T> = <M as Storage>::One<T>;
pub(super) type Many<M, T, const N: usize> = <M as Storage>::Many<T, N>;

/// Every part is inside the session, unless it outgrows the default sizes.
pub struct Inline<S>(pub(super) PhantomData<S>);

/// A part inside the session.
pub struct Owned<T>(pub(super) T);

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Owned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<S: Simulation> Storage for Inline<S> {
    type Simulation = S;
    type Held = Owned<S>;
    type One<T: 'static> = Owned<T>;
    type Many<T: 'static, const N: usize> = Few<T, N>;

    const CAN_GROW: bool = CAN_GROW;

    fn replace(held: &mut Owned<S>, simulation: S) {
        held.0 = simulation;
    }

    fn one<T: 'static>(&self, _: Room<T>, make: impl FnOnce() -> T) -> Owned<T> {
        Owned(make())
    }

    fn many<T: 'static, const N: usize>(&self, room: Room<T>, make: impl FnMut(usize) -> T) -> Few<T, N> {
        // `collect` would leave several copies on the stack of an unoptimised build.
        let mut values = const { empty() };
        values.extend((0..room.count).map(make));
        values
    }

    fn grow<T: 'static, const N: usize>(values: &mut Few<T, N>, more: impl Iterator<Item = T>) {
        values.extend(more.filter(|_| CAN_GROW));
    }
}

/// Stands for the game `S` in a session that is built in memory of the caller's, which lasts for `'m`.
///
/// Such a session takes only what its [`Capacity`](super::Capacity) needs, borrows its simulation, and is itself a small
/// handle, so making one takes little stack. It plays with sessions of any kind. What it holds is never dropped, so it is
/// not for a game that uses the heap: in its state, or through more than 8 players or commands of more than 64 bytes.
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
pub struct InPlace<'m, S = DefaultGame<'m>>(BumpInto<'m>, PhantomData<&'m S>);

impl<'m, S> InPlace<'m, S> {
    /// `needed` is the sum of the rooms of all the parts.
    pub(super) fn new(memory: &'m mut [MaybeUninit<u8>], needed: usize) -> Result<Self, SettingsError> {
        SettingsError::check_storage(memory.len(), needed).map(|()| Self(BumpInto::from_slice(memory), PhantomData))
    }
}

/// A simulation that stays with the caller.
pub enum Borrowed<'m, S> {
    Shared(&'m S),
    Unique(&'m mut S),
}

impl<S> Deref for Borrowed<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        match self {
            Self::Shared(simulation) => simulation,
            Self::Unique(simulation) => simulation,
        }
    }
}

impl<'m, S: Simulation> Storage for InPlace<'m, S> {
    type Simulation = S;
    type Held = Borrowed<'m, S>;
    type One<T: 'static> = &'m mut T;
    type Many<T: 'static, const N: usize> = &'m mut [T];

    const CAN_GROW: bool = false;

    fn replace(held: &mut Borrowed<'m, S>, simulation: S) {
        if let Borrowed::Unique(place) = held {
            **place = simulation;
        }
    }

    // Not inlined, so that the stack holds one part at a time.
    #[inline(never)]
    fn one<T: 'static>(&self, _: Room<T>, make: impl FnOnce() -> T) -> &'m mut T {
        self.0.alloc_with(make).unwrap_or_else(|_| unreachable!("the storage was measured"))
    }

    #[inline(never)]
    fn many<T: 'static, const N: usize>(&self, room: Room<T>, make: impl FnMut(usize) -> T) -> &'m mut [T] {
        self.0.alloc_n_with(room.count, (0..).map(make)).unwrap_or_else(|_| unreachable!("the storage was measured"))
    }
}
