//! Gathering peers for a match, and what each learns of its seat.

use core::ffi::c_char;
use std::boxed::Box;

use lockball_std::transport::{Lobby, Role, random_secret};

use super::link::{LOCKBALL_SECRET_SIZE, LockballLink, read_secret};
use super::stage::Stage;
use super::transport::LockballTransport;
use super::{background, binding, failure, socket_address, take_warning};
use crate::memory::{Out, array, deref, deref_mut, write_bytes, write_out};
use crate::status::{LockballStatus, Outcome, status};
use crate::text::{LockballText, Why};

/// The most bytes in the setup that a host gives its guests.
pub const LOCKBALL_MAX_SETUP: usize = 4976;
const _: () = assert!(LOCKBALL_MAX_SETUP == lockball_core::net::MAX_MESSAGE);

/// The host's side of gathering peers. The library allocates it, so end it with `lockball_lobby_close`.
pub struct LockballLobby {
    /// Until the match starts.
    open: Option<Lobby>,
    /// As of the latest poll. Rust's lobby is lost if it is started too soon.
    is_ready: bool,
}

/// A peer's place in a match, with what its session's settings and options need.
#[repr(C)]
pub struct LockballSeating {
    /// This peer's index. The host's is 0.
    pub index: u32,
    /// How many peers play.
    pub players: u32,
    /// How many watch.
    pub spectators: u32,
    /// A bit for each peer that the match starts without, by index. It is 0 for a peer that came after the start.
    pub late_peers: u32,
    /// The secret with which `lockball_lobby_join` gets this seat back after a restart.
    pub ticket: [u8; LOCKBALL_SECRET_SIZE],
}

impl LockballLobby {
    fn open(&mut self, why: &mut Why) -> Outcome<&mut Lobby> {
        self.open.as_mut().ok_or("the match has started").map_err(why.because(LockballStatus::Refused))
    }
}

/// Listens at `address` for the other peers of a match, as `lockball_transport_listen` does. The host is one of the
/// `players`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_open(
    address: *const c_char,
    players: u32,
    spectators: u32,
    lobby: *mut *mut LockballLobby,
    link: *mut LockballLink,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (lobby, link, address) = (Out::new(lobby)?, Out::new(link)?, binding(address, why)?);
        let (open, own) = Lobby::open_on(&address, players as usize, spectators as usize).map_err(failure(why))?;
        lobby.put(Box::into_raw(Box::new(LockballLobby { open: Some(open), is_ready: false })));
        link.put(own.into());
        Ok(())
    })
}

/// Keeps a player's index for whoever joins with this ticket of LOCKBALL_SECRET_SIZE bytes. Call it before the first poll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_reserve(
    lobby: *mut LockballLobby,
    index: u32,
    ticket: *const u8,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        deref_mut(lobby)?.open(why)?.reserve(index as usize, read_secret(ticket)?).map_err(failure(why))
    })
}

/// Lets the match start once this many players are there, the host among them. The other peers can come at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_wait_for(
    lobby: *mut LockballLobby,
    players: u32,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }
        .status(|why| unsafe { deref_mut(lobby) }?.open(why)?.wait_for(players as usize).map_err(failure(why)))
}

/// Says how many peers are still awaited. Guests are seated from the first call on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_poll(lobby: *mut LockballLobby, awaited: *mut u32) -> LockballStatus {
    status(|| unsafe {
        let (lobby, out) = (deref_mut(lobby)?, Out::new(awaited)?);
        let awaited = lobby.open.as_mut().map_or(0, Lobby::poll);
        lobby.is_ready = awaited == 0;
        out.put(awaited as u32);
        Ok(())
    })
}

/// As `lockball_transport_take_warning`, until the start. It also tells of a guest that was turned away, because it and
/// an earlier one cannot reach each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_take_warning(
    lobby: *mut LockballLobby,
    text: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe { take_warning(deref_mut(lobby)?.open.as_ref().map(Lobby::transport), text) })
}

/// Starts the match once a poll has given 0, and gives the host's transport. The lobby must still be closed.
///
/// Every peer gets `setup`, of up to LOCKBALL_MAX_SETUP bytes, such as the rules and the seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_start(
    lobby: *mut LockballLobby,
    setup: *const u8,
    setup_length: usize,
    transport: *mut *mut LockballTransport,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (lobby, setup, transport) = (deref_mut(lobby)?, array(setup, setup_length)?, Out::new(transport)?);
        if !lobby.is_ready {
            return Err(why.because(LockballStatus::Refused)("no poll has found all the peers there yet"));
        }
        // This refuses a long setup while the lobby can still be kept.
        lobby.open(why)?.announce(setup).map_err(failure(why))?;
        let seating = lobby.open.take().ok_or(LockballStatus::Refused)?.start(setup).map_err(failure(why))?;
        transport.put(LockballTransport::allocate(Stage::Seated(seating)));
        Ok(())
    })
}

/// Frees the lobby. Before the start, its guests are told that the host has gone. `wait_ms` is as for a transport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_close(lobby: *mut LockballLobby, wait_ms: u32) -> LockballStatus {
    status(|| unsafe { background::close(lobby, wait_ms, drop) })
}

/// Asks for a seat at the link of a lobby, or of any peer in a match. The transport is ready once the match has started.
///
/// A `ticket` of LOCKBALL_SECRET_SIZE bytes gets the seat that is reserved for it or that it has had, or else an open
/// one. Null draws a new ticket. The other peers reach this one at `address`, and null picks a free port. A link
/// through a relay needs none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_lobby_join(
    link: *const LockballLink,
    is_spectator: bool,
    ticket: *const u8,
    address: *const c_char,
    transport: *mut *mut LockballTransport,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (transport, link) = (Out::new(transport)?, deref(link)?.checked(why)?);
        let role = if is_spectator { Role::Spectator } else { Role::Player };
        let ticket = if ticket.is_null() { random_secret().map_err(failure(why))? } else { read_secret(ticket)? };
        let address = (!address.is_null()).then(|| socket_address(address, why)).transpose()?;
        let stage = Stage::dial(move || Lobby::claim_as(&link, role, ticket, address).map(Stage::InLobby));
        transport.put(LockballTransport::allocate(stage.map_err(failure(why))?));
        Ok(())
    })
}

/// A peer's seat. It is empty until the transport is ready, and for a server or a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_seating(
    transport: *mut LockballTransport,
    seating: *mut LockballSeating,
) -> LockballStatus {
    status(|| unsafe {
        let found = deref_mut(transport)?.stage.seating().ok_or(LockballStatus::Empty)?;
        const { assert!(lockball_core::simulation::MAX_PLAYERS <= u32::BITS as usize) };
        // The late peers are the host's word, which may be wrong.
        let late = (0..found.players + found.spectators).filter(|index| found.late.contains(index));
        let seat = LockballSeating {
            index: found.index as u32,
            players: found.players as u32,
            spectators: found.spectators as u32,
            late_peers: late.map(|index| 1 << index).sum(),
            ticket: found.ticket,
        };
        write_out(seating, seat)
    })
}

/// Writes the host's setup into `buffer`. LOCKBALL_MAX_SETUP bytes are enough. It is empty when the seating is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_setup(
    transport: *mut LockballTransport,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> LockballStatus {
    status(|| unsafe {
        let seating = deref_mut(transport)?.stage.seating().ok_or(LockballStatus::Empty)?;
        write_bytes(&seating.setup, buffer, capacity, length)
    })
}

/// The latest link to the peer at `address`, which lets in latecomers and peers that have restarted for as long as that
/// peer runs. It is empty if none has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_link_to(
    transport: *mut LockballTransport,
    address: u32,
    link: *mut LockballLink,
) -> LockballStatus {
    status(|| unsafe {
        let found = deref_mut(transport)?.stage.transport().and_then(|transport| transport.link_to(address));
        write_out(link, found.ok_or(LockballStatus::Empty)?.into())
    })
}
