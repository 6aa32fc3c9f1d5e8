//! Running a peer, a client or a server.

use core::ptr;
use core::time::Duration;

use lockball_core::World;
use lockball_core::net::{self, Channel, Notice};
use lockball_core::simulation::Simulation;

use crate::memory::{Out, array, buffer_at, deref, deref_mut};
use crate::notice::LockballNotice;
use crate::own::Pool;
use crate::own::simulation::Own;
use crate::role::Role;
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
pub struct LockballSession(pub(crate) Game);

pub(crate) type Soccer = lockball_core::Game<'static>;

pub(crate) enum Game {
    Soccer(Playing<Soccer>),
    Own(Playing<Own>, &'static Pool),
}

pub(crate) struct Playing<S: Simulation + 'static> {
    pub(crate) role: &'static mut dyn Role<S>,
    #[cfg(feature = "replays")]
    pub(crate) recording: Option<std::boxed::Box<crate::replay::recording::Recording<S>>>,
    #[cfg(feature = "replays")]
    pub(crate) has_match: bool,
}

impl<S: Simulation> Playing<S> {
    pub(crate) fn new(role: &'static mut dyn Role<S>) -> Self {
        Self {
            #[cfg(feature = "replays")]
            recording: None,
            #[cfg(feature = "replays")]
            has_match: role.starts_with_match(),
            role,
        }
    }

    #[inline]
    fn poll(&mut self, now: Duration) -> Option<Notice<S::Event>> {
        let notice = self.role.poll(now)?;
        #[cfg(feature = "replays")]
        {
            self.has_match |= matches!(notice, Notice::Joined { .. });
            self.recording.take_if(|recording| recording.handle_notice(self.role.timeline(), notice));
        }
        Some(notice)
    }

    #[cfg_attr(not(feature = "replays"), expect(unused_variables))]
    unsafe fn end(&mut self, why: &mut Why) -> Outcome {
        unsafe { ptr::drop_in_place(self.role) };
        #[cfg(feature = "replays")]
        self.stop_recording(why)?;
        Ok(())
    }
}

/// Runs `$body` on the part of a session that is the same for every game.
macro_rules! with_playing {
    (&mut $session:ident, |$playing:ident| $body:expr) => {
        match &mut $crate::memory::deref_mut($session)?.0 {
            $crate::session::Game::Soccer($playing) => $body,
            $crate::session::Game::Own($playing, _) => $body,
        }
    };
}
#[cfg(feature = "replays")]
pub(crate) use with_playing;

/// Runs `$body` on the peer, the client or the server, whichever game it plays.
macro_rules! with_role {
    (&mut $session:ident, |$role:ident| $body:expr) => {
        with_role!(&mut $crate::memory::deref_mut($session)?.0 => $role, $body)
    };
    (&$session:ident, |$role:ident| $body:expr) => {
        with_role!(&$crate::memory::deref($session)?.0 => $role, $body)
    };
    ($game:expr => $role:ident, $body:expr) => {
        match $game {
            $crate::session::Game::Soccer($crate::session::Playing { role: $role, .. }) => $body,
            $crate::session::Game::Own($crate::session::Playing { role: $role, .. }, _) => $body,
        }
    };
}
pub(crate) use with_role;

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

/// For the calls that only car soccer has.
pub(crate) unsafe fn soccer_mut<'a>(session: *mut LockballSession) -> Outcome<&'a mut dyn Role<Soccer>> {
    let Game::Soccer(playing) = &mut unsafe { deref_mut(session) }?.0 else { return Err(LockballStatus::Argument) };
    Ok(playing.role)
}

pub(crate) unsafe fn soccer<'a>(session: *const LockballSession) -> Outcome<&'a dyn Role<Soccer>> {
    let Game::Soccer(playing) = &unsafe { deref(session) }?.0 else { return Err(LockballStatus::Argument) };
    Ok(playing.role)
}

/// The caller's buffer, for a message to be written into.
pub(crate) unsafe fn message_buffer<'a>(buffer: *mut u8, capacity: usize) -> Outcome<&'a mut [u8; net::MAX_MESSAGE]> {
    require(!buffer.is_null(), LockballStatus::Null)?;
    require(capacity >= LOCKBALL_MAX_MESSAGE, LockballStatus::Short)?;
    unsafe { buffer_at(buffer, net::MAX_MESSAGE) }?.first_chunk_mut().ok_or(LockballStatus::Short)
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
        let (now, bytes) = (Duration::from_micros(now_us), array(bytes, length)?);
        with_role!(&mut session, |role| role.handle_message(now, address, bytes));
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
        let (out, now) = (Out::new(notice)?, Duration::from_micros(now_us));
        match &mut deref_mut(session)?.0 {
            Game::Soccer(playing) => out.put(playing.poll(now).ok_or(LockballStatus::Empty)?.into()),
            Game::Own(playing, pool) => {
                pool.check()?;
                out.put(playing.poll(now).ok_or(LockballStatus::Empty)?.into());
            }
        }
        Ok(())
    })
}

/// Writes the next message to send into `buffer`. It is empty when there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_poll_transmit(
    session: *mut LockballSession,
    now_us: u64,
    buffer: *mut u8,
    capacity: usize,
    envelope: *mut LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let (out, now) = (Out::new(envelope)?, Duration::from_micros(now_us));
        let message = with_role!(&mut session, |role| role.poll_transmit(now, message_buffer(buffer, capacity)?));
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
        soccer_mut(session)?.set_input(deref(input)?.checked()?);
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
    unsafe { Why::at(why) }.status(|why| unsafe { with_role!(&mut session, |role| role.set_input_delay(ticks, why)) })
}

/// Plants a desync in a peer or a client, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_corrupt_at(session: *mut LockballSession, tick: u32) -> LockballStatus {
    status(|| unsafe { soccer_mut(session) }?.corrupt_with(tick, World::displace_ball))
}

/// Leaves the match, or on a server stops it. Keep running frames until it has ended, to tell the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_leave(session: *mut LockballSession) -> LockballStatus {
    status(|| unsafe {
        with_role!(&mut session, |role| role.leave());
        Ok(())
    })
}

/// Ends the session at once. All its goodbyes are ready for `lockball_session_poll_transmit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_leave_now(session: *mut LockballSession) -> LockballStatus {
    status(|| unsafe {
        with_role!(&mut session, |role| role.leave_now());
        Ok(())
    })
}

/// Frees what a session holds outside its memory, and completes its recording. It tells nobody, so leave first. Only a
/// session of a game of your own, or one that records, needs it. The handle is then no longer good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_destroy(
    session: *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let recorded = with_playing!(&mut session, |playing| playing.end(why));
        if let Game::Own(_, pool) = deref(session)?.0 {
            pool.release();
        }
        recorded
    })
}

/// After a notice that the match is over, plays again from `start`. A server calls it for its clients. Peers each call
/// it, with the same world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_rematch(
    session: *mut LockballSession,
    start: *const LockballWorld,
) -> LockballStatus {
    status(|| unsafe { Ok(soccer_mut(session)?.rematch(deref(start)?.0.clone())?) })
}

/// Why the session is over, in words. It is empty until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_ending(
    session: *const LockballSession,
    text: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe {
        let (out, ending) = (Out::new(text)?, with_role!(&session, |role| role.ending()));
        out.put(LockballText::of(ending.ok_or(LockballStatus::Empty)?));
        Ok(())
    })
}
