//! Running a peer, a client or a server.

use core::ptr;
use core::time::Duration;

use lockball_core::World;
use lockball_core::net::{self, Channel, Client, InPlace, Peer, Server, Session};

use crate::event::LOCKBALL_NONE;
use crate::game::LockballGame;
use crate::memory::{Out, array, deref, deref_mut, fill, write_out};
use crate::notice::LockballNotice;
use crate::status::{LockballStatus, Outcome, require, status};
use crate::text::{LockballText, Why};
use crate::world::{LockballInput, LockballWorld};

/// The most bytes in a message. A buffer for one must be this long.
pub const LOCKBALL_MAX_MESSAGE: usize = 8192;
/// The most bytes in a message that is not reliable.
pub const LOCKBALL_MAX_DATAGRAM: usize = 1100;
/// The address by which a client knows its server.
pub const LOCKBALL_SERVER: u32 = 0;
const _: () = assert!(net::MAX_MESSAGE <= LOCKBALL_MAX_MESSAGE && net::MAX_DATAGRAM <= LOCKBALL_MAX_DATAGRAM);
const _: () = assert!(net::SERVER == LOCKBALL_SERVER);

/// One machine's part in a networked match.
///
/// In each frame: hand it what has arrived, poll until that is empty, send until that is empty too, and draw.
/// `now_us` is microseconds since any fixed moment.
pub struct LockballSession(pub(crate) Role);

/// Car soccer in the caller's memory.
pub(crate) type Soccer = InPlace<'static>;

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
pub(crate) enum Role {
    Peer(Peer<'static, Soccer>),
    Client(Client<'static, Soccer>),
    Server(Server<'static, Soccer>),
}

/// Whom a message is to or from, and how it travels.
#[repr(C)]
pub struct LockballEnvelope {
    /// Bytes in the message. It must arrive whole or not at all, in any order.
    pub length: usize,
    /// A peer's index, LOCKBALL_SERVER, or any number that a server's transport gives a connection.
    pub address: u32,
    /// If not 0, it must be sent again until it arrives. Such messages are rare.
    pub reliable: u32,
}

/// What a session has to show. The pointers are into its memory, and good until the next call that changes it.
#[repr(C)]
pub struct LockballSessionView {
    /// The rules and arena. A client has the server's rules once it has joined.
    pub game: *const LockballGame,
    /// The world to draw.
    pub predicted: *const LockballWorld,
    /// The latest world that rests on no guess.
    pub confirmed: *const LockballWorld,
    /// After a desync, this machine's world of that tick, or null.
    pub evidence_ours: *const LockballWorld,
    /// After a desync, the other machine's world of that tick, or null.
    pub evidence_theirs: *const LockballWorld,
    /// How far the clock has come towards the next tick, from 0 to 1, for interpolation.
    pub tick_fraction: f32,
    /// The car that this machine steers, or LOCKBALL_NONE.
    pub slot: u8,
    /// Which match of the session this is, from 1.
    pub match_number: u32,
    /// How many matches the server has planned, or 0.
    pub planned_matches: u32,
}

/// How a session has gone. Counts are totals; where there are several links, the rest are of the worst one.
#[repr(C)]
pub struct LockballStats {
    /// Inputs that came too late for their tick.
    pub starved_inputs: u64,
    /// Times that the predicted world was rewound.
    pub rollbacks: u64,
    /// Rollbacks that moved a body by at least 1 uu.
    pub corrections: u64,
    /// Ticks whose hash was found equal to the others'.
    pub agreed_ticks: u64,
    /// Hashes that were found to differ.
    pub desyncs: u64,
    /// Messages that were malformed, ancient, too far ahead, too many, from a stranger or of another match.
    pub dropped_messages: u64,
    /// Bytes of messages.
    pub bytes_sent: u64,
    /// Bytes of messages.
    pub bytes_received: u64,
    /// The last tick whose hash was found equal.
    pub agreed_tick: u32,
    /// Inputs that wait for their tick.
    pub buffer_depth: u32,
    /// The smoothed round trip.
    pub round_trip_ms: f32,
    /// The share of incoming datagrams that were lost, from 0 to 1.
    pub loss: f32,
    /// The furthest that a rollback moved a body, in uu.
    pub largest_correction: f32,
    /// Events and other notices that the session had no room for.
    pub dropped_notices: u64,
}

pub(crate) unsafe fn session_mut<'a>(session: *mut LockballSession) -> Outcome<&'a mut dyn Session<Soccer>> {
    Ok(match &mut unsafe { deref_mut(session) }?.0 {
        Role::Peer(peer) => peer,
        Role::Client(client) => client,
        Role::Server(server) => server,
    })
}

pub(crate) unsafe fn session_ref<'a>(session: *const LockballSession) -> Outcome<&'a dyn Session<Soccer>> {
    Ok(match &unsafe { deref(session) }?.0 {
        Role::Peer(peer) => peer,
        Role::Client(client) => client,
        Role::Server(server) => server,
    })
}

/// The caller's buffer, for a message to be written into.
pub(crate) unsafe fn message_buffer<'a>(buffer: *mut u8, capacity: usize) -> Outcome<&'a mut [u8; net::MAX_MESSAGE]> {
    require(!buffer.is_null(), LockballStatus::Null)?;
    require(capacity >= LOCKBALL_MAX_MESSAGE, LockballStatus::Short)?;
    unsafe { fill(buffer, net::MAX_MESSAGE, || 0) }?.first_chunk_mut().ok_or(LockballStatus::Short)
}

/// Takes in a message from the machine at `address`. A bad one is dropped and counted, which is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_handle_message(
    session: *mut LockballSession,
    now_us: u64,
    address: u32,
    bytes: *const u8,
    length: usize,
) -> LockballStatus {
    status(|| unsafe {
        session_mut(session)?.handle_message(Duration::from_micros(now_us), address, array(bytes, length)?);
        Ok(())
    })
}

/// Simulates what is due, up to the next thing that the game may want to know. It is empty when nothing is due.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_poll(
    session: *mut LockballSession,
    now_us: u64,
    notice: *mut LockballNotice,
) -> LockballStatus {
    status(|| unsafe {
        let out = Out::new(notice)?;
        out.put(session_mut(session)?.poll(Duration::from_micros(now_us)).ok_or(LockballStatus::Empty)?.into());
        Ok(())
    })
}

/// Writes the next message to send into `buffer`. It is empty, and the buffer blank, when there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_poll_transmit(
    session: *mut LockballSession,
    now_us: u64,
    buffer: *mut u8,
    capacity: usize,
    envelope: *mut LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let (session, out) = (session_mut(session)?, Out::new(envelope)?);
        let message = session.poll_transmit(Duration::from_micros(now_us), message_buffer(buffer, capacity)?);
        let message = message.ok_or(LockballStatus::Empty)?;
        let reliable = (message.channel == Channel::Stream).into();
        out.put(LockballEnvelope { length: message.bytes.len(), address: message.to, reliable });
        Ok(())
    })
}

/// Sets the local player's controls, which hold until they are set again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_set_input(
    session: *mut LockballSession,
    input: *const LockballInput,
) -> LockballStatus {
    status(|| unsafe {
        session_mut(session)?.set_input(deref(input)?.checked()?);
        Ok(())
    })
}

/// Changes a peer's input delay during the match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_peer_set_input_delay(
    session: *mut LockballSession,
    ticks: u32,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        match &mut deref_mut(session)?.0 {
            Role::Peer(peer) => peer.set_input_delay(ticks).map_err(why.because(LockballStatus::Settings)),
            _ => Err(LockballStatus::Argument),
        }
    })
}

/// Plants a desync in a peer or a client, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_corrupt_at(session: *mut LockballSession, tick: u32) -> LockballStatus {
    status(|| {
        match &mut unsafe { deref_mut(session) }?.0 {
            Role::Peer(peer) => peer.corrupt_with(tick, World::displace_ball),
            Role::Client(client) => client.corrupt_with(tick, World::displace_ball),
            Role::Server(_) => return Err(LockballStatus::Argument),
        }
        Ok(())
    })
}

/// Leaves the match, or on a server stops it. Keep running frames until it has ended, to tell the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_leave(session: *mut LockballSession) -> LockballStatus {
    status(|| unsafe { session_mut(session) }.map(Session::leave))
}

/// Ends the session at once. All its goodbyes are ready for `lockball_session_poll_transmit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_leave_now(session: *mut LockballSession) -> LockballStatus {
    status(|| unsafe { session_mut(session) }.map(Session::leave_now))
}

/// After a notice that the match is over, plays again from `start`. A server calls it for its clients. Peers each call
/// it, with the same world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_rematch(
    session: *mut LockballSession,
    start: *const LockballWorld,
) -> LockballStatus {
    status(|| unsafe { Ok(session_mut(session)?.rematch(deref(start)?.0.clone())?) })
}

/// Why the session is over, in words. It is empty until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_ending(
    session: *const LockballSession,
    text: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe {
        Out::new(text)?.put(LockballText::of(session_ref(session)?.ending().ok_or(LockballStatus::Empty)?));
        Ok(())
    })
}

/// The session's game and worlds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_view(
    session: *const LockballSession,
    view: *mut LockballSessionView,
) -> LockballStatus {
    status(|| unsafe {
        let session = session_ref(session)?;
        let timeline = session.timeline();
        let handle = |world: Option<&World>| world.map_or(ptr::null(), ptr::from_ref).cast();
        let seen = LockballSessionView {
            game: ptr::from_ref(timeline.game()).cast(),
            predicted: handle(Some(timeline.world())),
            confirmed: handle(Some(timeline.confirmed())),
            evidence_ours: handle(timeline.evidence().and_then(|evidence| evidence.ours())),
            evidence_theirs: handle(timeline.evidence().and_then(|evidence| evidence.theirs())),
            tick_fraction: session.tick_fraction().to_f32(),
            slot: session.slot().map_or(LOCKBALL_NONE, |slot| slot as u8),
            match_number: timeline.match_number(),
            planned_matches: timeline.planned_matches().unwrap_or(0),
        };
        write_out(view, seen)
    })
}

/// The session's figures so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_stats(
    session: *const LockballSession,
    stats: *mut LockballStats,
) -> LockballStatus {
    status(|| unsafe {
        let all = session_ref(session)?.stats();
        let figures = LockballStats {
            starved_inputs: all.starved_inputs,
            rollbacks: all.rollbacks,
            corrections: all.corrections,
            agreed_ticks: all.agreed_ticks,
            desyncs: all.desyncs,
            dropped_messages: all.dropped.total(),
            bytes_sent: all.bytes_sent,
            bytes_received: all.bytes_received,
            agreed_tick: all.agreed_tick,
            buffer_depth: all.buffer_depth,
            round_trip_ms: all.round_trip.as_secs_f32() * 1000.0,
            loss: all.loss_permille() as f32 / 1000.0,
            largest_correction: all.largest_correction.to_f32(),
            dropped_notices: all.dropped_cues + all.dropped_notices,
        };
        write_out(stats, figures)
    })
}
