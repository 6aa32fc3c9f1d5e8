//! Starting a session as a peer, a client or a server.

use core::ffi::c_void;
use core::ptr;
use core::time::Duration;

use lockball_core::World;
use lockball_core::net::{Client, ClientSettings, Peer, PeerSettings, Server, ServerSettings, Throttle};

use crate::capacity::{SessionMemory, SoccerPeer, SoccerServer, client_bytes, split_placeholder};
use crate::game::LockballGame;
use crate::memory::{LOCKBALL_WORLD_SIZE, deref, fill_memory};
use crate::options::{LockballSessionOptions, Options};
use crate::session::{Game, LockballSession};
use crate::status::{LockballStatus, Outcome};
use crate::text::{LockballText, Why};
use crate::world::LockballWorld;

/// Settings for a peer. All peers need the same numbers of players and spectators; the rest may differ.
#[repr(C)]
pub struct LockballPeerSettings {
    /// This peer's address, and the slot of its car. Spectators follow the players.
    pub index: u32,
    /// The first `players` cars have a peer each, and the bot drives the rest.
    pub players: u32,
    /// Peers that only watch.
    pub spectators: u32,
    /// Ticks between taking an input and using it, up to 60: about 3 for rollback.
    pub input_delay: u32,
    /// Ticks that may be run on guesses, up to 120: about 30 for rollback, and 0 for lockstep.
    pub prediction_window: u32,
    /// The silence after which a peer is given up. 0 means 5 s.
    pub timeout_ms: u32,
}

/// Settings for a client.
#[repr(C)]
pub struct LockballClientSettings {
    /// The server's key.
    pub key: [u8; 16],
    /// This player's secret: draw it at random, and keep it to get the same car back. All zero asks only to watch.
    pub ticket: [u8; 16],
    /// The silence after which the server is given up. 0 means 10 s.
    pub timeout_ms: u32,
}

/// Settings for a server.
#[repr(C)]
pub struct LockballServerSettings {
    /// Only clients that have it are let in. Draw it at random.
    pub key: [u8; 16],
    /// The start is held until this many players have joined.
    pub wait_for: u32,
    /// The silence after which a client is dropped. 0 means 5 s.
    pub timeout_ms: u32,
    /// 0 steers the clients' clocks. Anything else takes 0, 1 or 2 inputs a tick instead.
    pub throttle_downstream: u32,
}

// These are not inlined, so that their copies of the settings leave the stack before the session is made.

impl LockballPeerSettings {
    #[inline(never)]
    pub(crate) fn with(&self, options: &Options) -> PeerSettings {
        let settings = PeerSettings::lockstep(self.players as usize)
            .spectators(self.spectators as usize)
            .input_delay(self.input_delay)
            .prediction_window(self.prediction_window);
        options.for_peer(with_timeout(settings, self.timeout_ms, PeerSettings::timeout))
    }
}

impl LockballClientSettings {
    #[inline(never)]
    pub(crate) fn with(&self, options: &Options) -> ClientSettings {
        let &Self { key, ticket, timeout_ms } = self;
        let settings =
            if ticket == [0; 16] { ClientSettings::spectator(key) } else { ClientSettings::player(key, ticket) };
        options.for_client(with_timeout(settings, timeout_ms, ClientSettings::timeout))
    }
}

impl LockballServerSettings {
    #[inline(never)]
    pub(crate) fn with(&self, options: &Options) -> ServerSettings {
        let throttle = if self.throttle_downstream == 0 { Throttle::Upstream } else { Throttle::Downstream };
        let settings = ServerSettings::new(self.key).wait_for(self.wait_for as usize).throttle(throttle);
        options.for_server(with_timeout(settings, self.timeout_ms, ServerSettings::timeout))
    }
}

fn with_timeout<S>(settings: S, milliseconds: u32, set: fn(S, Duration) -> S) -> S {
    if milliseconds == 0 { settings } else { set(settings, Duration::from_millis(milliseconds.into())) }
}

unsafe fn worlds(history: *mut c_void, size: usize, start: &World) -> Outcome<&'static mut [World]> {
    if (1..LOCKBALL_WORLD_SIZE).contains(&size) {
        return Err(LockballStatus::Short);
    }
    unsafe { fill_memory(history, size / LOCKBALL_WORLD_SIZE, start) }
}

/// Makes one of up to 8 peers. All need the same game and starting world, which are copied.
///
/// `history` is more memory for the session, LOCKBALL_WORLD_SIZE bytes for each past world, and is overwritten even if
/// the settings are refused. With 256 worlds a desync always has its evidence; with none it is still reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_peer_init(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    start: *const LockballWorld,
    settings: *const LockballPeerSettings,
    history: *mut c_void,
    history_size: usize,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        lockball_peer_init_with(memory, size, game, start, settings, ptr::null(), history, history_size, session, why)
    }
}

/// As `lockball_peer_init`, with `options`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_peer_init_with(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    start: *const LockballWorld,
    settings: *const LockballPeerSettings,
    options: *const LockballSessionOptions,
    history: *mut c_void,
    history_size: usize,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let mut chosen = Options::default();
        chosen.read(options, why)?;
        let memory = SessionMemory::new(memory, size, session, chosen.capacity, SoccerPeer::storage_bytes)?;
        let (game, start, given) = (&deref(game)?.0, &deref(start)?.0, deref(settings)?);
        let settings = given.with(&chosen);
        let (index, history) = (given.index as usize, worlds(history, history_size, start)?);
        settings.check(index, start.cars().len(), memory.capacity).map_err(why.because(LockballStatus::Settings))?;
        memory.fill(game, Game::Soccer, |storage, capacity, game| {
            Peer::in_place(storage, capacity, game, start, index, settings, history)
                .map_err(|_| LockballStatus::Settings)
        })
    })
}

/// Makes a client, which asks to join at once. The game's arena must be the server's; the rules come from the server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_client_init(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    settings: *const LockballClientSettings,
    session: *mut *mut LockballSession,
) -> LockballStatus {
    unsafe { lockball_client_init_with(memory, size, game, settings, ptr::null(), session, ptr::null_mut()) }
}

/// As `lockball_client_init`, with `options`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_client_init_with(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    settings: *const LockballClientSettings,
    options: *const LockballSessionOptions,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let mut chosen = Options::default();
        chosen.read(options, why)?;
        let memory = SessionMemory::new(memory, size, session, chosen.capacity, client_bytes)?;
        let (game, settings) = (&deref(game)?.0, deref(settings)?.with(&chosen));
        memory.fill(game, Game::Soccer, |storage, capacity, game| {
            let (placeholder, storage) = split_placeholder(storage, game);
            Client::in_place(storage, capacity, game, placeholder, settings).map_err(|_| LockballStatus::Settings)
        })
    })
}

/// Makes a server, whose bot drives every car that no client has. `history` is as for a peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_server_init(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    start: *const LockballWorld,
    settings: *const LockballServerSettings,
    history: *mut c_void,
    history_size: usize,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        lockball_server_init_with(memory, size, game, start, settings, ptr::null(), history, history_size, session, why)
    }
}

/// As `lockball_server_init`, with `options`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_server_init_with(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    start: *const LockballWorld,
    settings: *const LockballServerSettings,
    options: *const LockballSessionOptions,
    history: *mut c_void,
    history_size: usize,
    session: *mut *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let mut chosen = Options::default();
        chosen.read(options, why)?;
        let memory = SessionMemory::new(memory, size, session, chosen.capacity, SoccerServer::storage_bytes)?;
        let (game, start, settings) = (&deref(game)?.0, &deref(start)?.0, deref(settings)?.with(&chosen));
        let history = worlds(history, history_size, start)?;
        settings.check(start.cars().len(), memory.capacity).map_err(why.because(LockballStatus::Settings))?;
        memory.fill(game, Game::Soccer, |storage, capacity, game| {
            Server::in_place(storage, capacity, game, start, settings, history).map_err(|_| LockballStatus::Settings)
        })
    })
}
