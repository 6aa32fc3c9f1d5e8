//! What a session shows: its worlds or states, and its figures.

use core::ffi::c_void;
use core::ptr;

use lockball_core::World;
use lockball_core::simulation::Simulation;

use crate::event::LOCKBALL_NONE;
use crate::game::LockballGame;
use crate::memory::{deref, write_out};
use crate::own::State;
use crate::role::Role;
use crate::session::{Game, LockballSession, Playing, with_role};
use crate::status::{LockballStatus, status};
use crate::world::LockballWorld;

/// What a session has to show. The pointers are into its memory, and good until the next call that changes it. Car
/// soccer has the game and the worlds, and a game of your own has the states.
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
    /// The tick of what is predicted.
    pub tick: u32,
    /// The tick of what is confirmed.
    pub confirmed_tick: u32,
    /// The hash of what is confirmed.
    pub confirmed_hash: u64,
    /// Your state to draw.
    pub predicted_state: *const c_void,
    /// Your latest state that rests on no guess.
    pub confirmed_state: *const c_void,
}

impl LockballSessionView {
    /// What every game has.
    fn of<S: Simulation + 'static>(role: &dyn Role<S>) -> Self {
        let timeline = role.timeline();
        Self {
            game: ptr::null(),
            predicted: ptr::null(),
            confirmed: ptr::null(),
            evidence_ours: ptr::null(),
            evidence_theirs: ptr::null(),
            tick_fraction: role.tick_fraction().to_f32(),
            slot: role.slot().map_or(LOCKBALL_NONE, |slot| slot as u8),
            match_number: timeline.match_number(),
            planned_matches: timeline.planned_matches().unwrap_or(0),
            tick: timeline.tick(),
            confirmed_tick: timeline.confirmed_tick(),
            confirmed_hash: timeline.confirmed_hash(),
            predicted_state: ptr::null(),
            confirmed_state: ptr::null(),
        }
    }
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

/// The session's game and worlds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_view(
    session: *const LockballSession,
    view: *mut LockballSessionView,
) -> LockballStatus {
    status(|| unsafe {
        let seen = match &deref(session)?.0 {
            Game::Soccer(Playing { role, .. }) => {
                let (timeline, evidence) = (role.timeline(), role.timeline().evidence());
                let handle = |world: Option<&World>| world.map_or(ptr::null(), ptr::from_ref).cast();
                LockballSessionView {
                    game: ptr::from_ref(timeline.game()).cast(),
                    predicted: handle(Some(timeline.world())),
                    confirmed: handle(Some(timeline.confirmed())),
                    evidence_ours: handle(evidence.and_then(|evidence| evidence.ours())),
                    evidence_theirs: handle(evidence.and_then(|evidence| evidence.theirs())),
                    ..LockballSessionView::of(&**role)
                }
            }
            Game::Own(Playing { role, .. }, _) => {
                let states = [role.timeline().world(), role.timeline().confirmed()];
                let [predicted_state, confirmed_state] = states.map(|state| State::as_ptr(state).cast_const());
                LockballSessionView { predicted_state, confirmed_state, ..LockballSessionView::of(&**role) }
            }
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
        let all = with_role!(&session, |role| role.stats());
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
