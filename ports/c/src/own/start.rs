//! Starting a session of a game of the caller's own. Its memory holds the session, the history's list and the pool.

use core::ffi::c_void;

use lockball_core::net::{Capacity, Client, FULL_HISTORY, InPlace, Peer, Server};

use super::description::LockballSimulation;
use super::pool::{Pool, State, WORKING_STATES};
use super::simulation::Own;
use crate::capacity::{LockballCapacity, SessionMemory, head_bytes};
use crate::memory::{LOCKBALL_ALIGNMENT, deref, fill, write_out};
use crate::options::{LockballSessionOptions, Options};
use crate::role::Role;
use crate::session::{Game, LockballSession};
use crate::start::{LockballClientSettings, LockballPeerSettings, LockballServerSettings};
use crate::status::{LockballStatus, Outcome, require, status};
use crate::text::{LockballText, Why};

/// With a history of this many states a desync always has its evidence, and a right guess is never stepped again.
pub const LOCKBALL_FULL_HISTORY: usize = 256;
const _: () = assert!(LOCKBALL_FULL_HISTORY == FULL_HISTORY);

type Types = InPlace<'static, Own>;
type OwnPeer = Peer<'static, Types>;
type OwnClient = Client<'static, Types>;
type OwnServer = Server<'static, Types>;

/// Where the parts of a session's memory start, and where it ends.
struct Plan {
    capacity: Capacity,
    history: usize,
    list: usize,
    pool: usize,
    end: usize,
}

impl Plan {
    fn new(game: &LockballSimulation, capacity: Option<Capacity>, history: usize) -> Option<Self> {
        let capacity = capacity.unwrap_or(Capacity::full(game.description.players as usize));
        let list = (head_bytes::<Own, OwnPeer>() + OwnPeer::storage_bytes(capacity))
            .max(head_bytes::<Own, OwnClient>() + OwnClient::storage_bytes(capacity))
            .max(head_bytes::<Own, OwnServer>() + OwnServer::storage_bytes(capacity))
            .next_multiple_of(LOCKBALL_ALIGNMENT);
        let pool = list + (history * size_of::<State>()).next_multiple_of(LOCKBALL_ALIGNMENT);
        let end = Pool::bytes(game, WORKING_STATES + history)?.checked_add(pool)?;
        Some(Self { capacity, history, list, pool, end })
    }
}

/// What the three roles are made from.
struct Start<'a> {
    memory: *mut c_void,
    game: &'static LockballSimulation,
    state: &'a [u8],
    plan: Plan,
    options: Options,
    session: *mut *mut LockballSession,
}

/// What a role is made with, beside its storage.
struct Parts<'a> {
    capacity: Capacity,
    game: &'static mut Own,
    state: &'a State,
    history: &'static mut [State],
}

impl Start<'_> {
    /// The history is as long as `size` allows.
    unsafe fn new(
        (memory, size): (*mut c_void, usize),
        simulation: *const LockballSimulation,
        (start, start_size): (*const c_void, usize),
        given: *const LockballSessionOptions,
        session: *mut *mut LockballSession,
        why: &mut Why,
    ) -> Outcome<Self> {
        let (game, mut options) = (unsafe { deref(simulation) }?, Options::default());
        unsafe { options.read(given, why) }?;
        let mut plans = (0..=FULL_HISTORY).rev().filter_map(|history| Plan::new(game, options.capacity, history));
        let plan = plans.find(|plan| plan.end <= size).ok_or(LockballStatus::Short)?;
        Ok(Self { memory, game, state: unsafe { game.state_at(start, start_size) }?, plan, options, session })
    }

    unsafe fn make<R: Role<Own> + 'static>(
        &self,
        storage_bytes: fn(Capacity) -> usize,
        make: impl FnOnce(&'static mut [core::mem::MaybeUninit<u8>], Parts) -> Outcome<R>,
    ) -> Outcome {
        let Plan { capacity, history, list, pool, end } = self.plan;
        unsafe {
            let memory = SessionMemory::new(self.memory, list, self.session, Some(capacity), storage_bytes)?;
            let pool = Pool::new(self.game, self.memory.byte_add(pool).cast(), end - pool);
            let state = pool.copy_of(self.state);
            let history = fill(self.memory.byte_add(list).cast(), history, || state.clone())?;
            let made = pool.check().and_then(|()| {
                let make = |storage, capacity, game| make(storage, Parts { capacity, game, state: &state, history });
                memory.fill(&Own(pool), |playing| Game::Own(playing, pool), make)
            });
            drop(state);
            made.inspect_err(|_| pool.release())
        }
    }
}

/// The bytes of memory for a peer, a client or a server of this game. `capacity` is the one in its options, or null.
///
/// `history` is how many past states it keeps, up to LOCKBALL_FULL_HISTORY. With none, a desync is still reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_session_size(
    simulation: *const LockballSimulation,
    capacity: *const LockballCapacity,
    history: usize,
    size: *mut usize,
) -> LockballStatus {
    status(|| unsafe {
        require(history <= FULL_HISTORY, LockballStatus::Argument)?;
        let capacity = (!capacity.is_null()).then(|| LockballCapacity::read(capacity)).transpose()?;
        write_out(size, Plan::new(deref(simulation)?, capacity, history).ok_or(LockballStatus::Argument)?.end)
    })
}

/// Makes one of up to 8 peers of a game of your own. All need the same `start`, which is copied. `options` may be null.
///
/// `memory` is overwritten even if the settings are refused. End the session with `lockball_session_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_peer_init(
    memory: *mut c_void,
    size: usize,
    simulation: *const LockballSimulation,
    start: *const c_void,
    start_size: usize,
    settings: *const LockballPeerSettings,
    options: *const LockballSessionOptions,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let start = Start::new((memory, size), simulation, (start, start_size), options, session, why)?;
        let (index, settings) = deref(settings).map(|given| (given.index as usize, given.with(&start.options)))?;
        start.make(OwnPeer::storage_bytes, |storage, Parts { capacity, game, state, history }| {
            let peer = Peer::in_place(storage, capacity, &*game, state, index, settings, history);
            peer.map_err(why.because(LockballStatus::Settings))
        })
    })
}

/// As `lockball_own_peer_init`, for a client. It asks to join at once, and shows `start` until it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_client_init(
    memory: *mut c_void,
    size: usize,
    simulation: *const LockballSimulation,
    start: *const c_void,
    start_size: usize,
    settings: *const LockballClientSettings,
    options: *const LockballSessionOptions,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let start = Start::new((memory, size), simulation, (start, start_size), options, session, why)?;
        let settings = deref(settings)?.with(&start.options);
        start.make(OwnClient::storage_bytes, |storage, Parts { capacity, game, state, history }| {
            let client = Client::in_place(storage, capacity, game, state, settings);
            let mut client = client.map_err(why.because(LockballStatus::Settings))?;
            client.set_history(history);
            Ok(client)
        })
    })
}

/// As `lockball_own_peer_init`, for a server. The game's bot plays every slot that no client has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_server_init(
    memory: *mut c_void,
    size: usize,
    simulation: *const LockballSimulation,
    start: *const c_void,
    start_size: usize,
    settings: *const LockballServerSettings,
    options: *const LockballSessionOptions,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let start = Start::new((memory, size), simulation, (start, start_size), options, session, why)?;
        let settings = deref(settings)?.with(&start.options);
        start.make(OwnServer::storage_bytes, |storage, Parts { capacity, game, state, history }| {
            let server = Server::in_place(storage, capacity, &*game, state, settings, history);
            server.map_err(why.because(LockballStatus::Settings))
        })
    })
}
