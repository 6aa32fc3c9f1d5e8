//! How much memory a session takes, and what goes where in it.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use lockball_core::World;
use lockball_core::net::{Capacity, Client, InPlace, Peer, Server};
use lockball_core::simulation::{DEFAULT_PLAYERS, Simulation};

use crate::memory::{LOANS_BYTES, LOCKBALL_SESSION_SIZE, Out, check_memory, deref, footprint, place, write_out};
use crate::role::Role;
use crate::session::{Game, LockballSession, Playing, Soccer};
use crate::status::{LockballStatus, Outcome, require, status};

pub(crate) type SoccerPeer = Peer<'static, InPlace<'static>>;
pub(crate) type SoccerClient = Client<'static, InPlace<'static>>;
pub(crate) type SoccerServer = Server<'static, InPlace<'static>>;

/// What a session has room for. Machines in one match may differ in it.
#[repr(C)]
pub struct LockballCapacity {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// Cars in the match, the bots' included.
    pub players: u32,
    /// The most ticks ahead of the confirmed one. For a peer that is its input delay and prediction window together. For
    /// a client it is the round trip and a few ticks more, and for a server the same of its furthest client.
    pub window: u32,
    /// Machines that only watch.
    pub spectators: u32,
    /// Room for the two worlds of a desync. Without it a desync is still reported.
    pub evidence: bool,
    /// A peer can take a snapshot to enter a match that has begun, and as the host send one. Without it, it is refused.
    pub rejoining: bool,
}

impl LockballCapacity {
    pub(crate) unsafe fn read(capacity: *const Self) -> Outcome<Capacity> {
        let given = unsafe { deref(capacity) }?;
        // With more, a session would keep some of its parts on the heap.
        let capacity = Capacity::new((given.players as usize).min(DEFAULT_PLAYERS), given.window);
        Ok(capacity.spectators(given.spectators as usize).evidence(given.evidence).rejoining(given.rejoining))
    }
}

/// The start of a session's memory. Its storage follows.
#[repr(C)]
struct Head<S, R> {
    session: LockballSession,
    games_loans: [u8; LOANS_BYTES],
    game: S,
    role: R,
}

pub(crate) const fn head_bytes<S, R>() -> usize {
    footprint::<Head<S, R>>()
}

const _: () = {
    assert!(head_bytes::<Soccer, SoccerPeer>() + SoccerPeer::storage_bytes(Capacity::FULL) <= LOCKBALL_SESSION_SIZE);
    assert!(head_bytes::<Soccer, SoccerClient>() + client_bytes(Capacity::FULL) <= LOCKBALL_SESSION_SIZE);
    assert!(
        head_bytes::<Soccer, SoccerServer>() + SoccerServer::storage_bytes(Capacity::FULL) <= LOCKBALL_SESSION_SIZE
    );
};

/// A client's storage starts with the world that it shows until it has joined, which is too large for its stack.
pub(crate) const fn client_bytes(capacity: Capacity) -> usize {
    size_of::<World>() + SoccerClient::storage_bytes(capacity)
}

/// Puts that world in its place, and gives the rest of the storage.
#[inline(never)]
pub(crate) unsafe fn split_placeholder<'m>(
    storage: &'m mut [MaybeUninit<u8>],
    game: &Soccer,
) -> (&'m World, &'m mut [MaybeUninit<u8>]) {
    const { assert!(align_of::<World>() <= align_of::<Head<Soccer, SoccerClient>>()) };
    let (room, rest) = storage.split_at_mut(size_of::<World>());
    (unsafe { &mut *room.as_mut_ptr().cast::<MaybeUninit<World>>() }.write(game.placeholder()), rest)
}

/// Memory that is large enough for a session, and has not been written yet.
pub(crate) struct SessionMemory<S, R> {
    head: *mut Head<S, R>,
    storage_bytes: usize,
    handle: Out<*mut LockballSession>,
    pub(crate) capacity: Capacity,
}

impl<S: Simulation + 'static, R: Role<S> + 'static> SessionMemory<S, R> {
    pub(crate) unsafe fn new(
        memory: *mut c_void,
        size: usize,
        handle: *mut *mut LockballSession,
        capacity: Option<Capacity>,
        storage_bytes: fn(Capacity) -> usize,
    ) -> Outcome<Self> {
        let handle = unsafe { Out::new(handle) }?;
        check_memory(memory)?;
        let needed = capacity.map_or(LOCKBALL_SESSION_SIZE, |capacity| head_bytes::<S, R>() + storage_bytes(capacity));
        require(size >= needed, LockballStatus::Short)?;
        let head = place(memory);
        let capacity = capacity.unwrap_or(Capacity::FULL);
        Ok(Self { head, storage_bytes: storage_bytes(capacity), handle, capacity })
    }

    /// Overwrites the memory, so the settings must have been checked.
    pub(crate) unsafe fn fill(
        self,
        game: &S,
        name_game: impl FnOnce(Playing<S>) -> Game,
        make: impl FnOnce(&'static mut [MaybeUninit<u8>], Capacity, &'static mut S) -> Outcome<R>,
    ) -> Outcome {
        unsafe {
            let (session, role, copy) =
                (&raw mut (*self.head).session, &raw mut (*self.head).role, &raw mut (*self.head).game);
            // A game owns nothing, and `clone` would pass it through the stack.
            ptr::copy(game, copy, 1);
            let storage = slice::from_raw_parts_mut(self.head.add(1).cast(), self.storage_bytes);
            role.write(make(storage, self.capacity, &mut *copy)?);
            session.write(LockballSession(name_game(Playing::new(&mut *role))));
            self.handle.put(session);
        }
        Ok(())
    }
}

unsafe fn measure<R>(
    capacity: *const LockballCapacity,
    size: *mut usize,
    storage_bytes: fn(Capacity) -> usize,
) -> LockballStatus {
    status(|| unsafe { write_out(size, head_bytes::<Soccer, R>() + storage_bytes(LockballCapacity::read(capacity)?)) })
}

/// The bytes of memory for a peer with this capacity in its options. They depend on the target and the release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_peer_size(capacity: *const LockballCapacity, size: *mut usize) -> LockballStatus {
    unsafe { measure::<SoccerPeer>(capacity, size, SoccerPeer::storage_bytes) }
}

/// As `lockball_peer_size`, for a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_client_size(capacity: *const LockballCapacity, size: *mut usize) -> LockballStatus {
    unsafe { measure::<SoccerClient>(capacity, size, client_bytes) }
}

/// As `lockball_peer_size`, for a server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_server_size(capacity: *const LockballCapacity, size: *mut usize) -> LockballStatus {
    unsafe { measure::<SoccerServer>(capacity, size, SoccerServer::storage_bytes) }
}
