//! Two machines of a game that was accepted, made and called with sizes that may be wrong.

use std::mem::zeroed;
use std::ptr::{null, null_mut};

use lockball_c::capacity::LockballCapacity;
use lockball_c::command::*;
use lockball_c::desync::*;
use lockball_c::notice::{LockballNotice, LockballNoticeKind};
use lockball_c::options::LockballSessionOptions;
use lockball_c::own::description::LockballSimulation;
use lockball_c::own::session::*;
use lockball_c::own::start::*;
use lockball_c::session::*;
use lockball_c::start::*;

use crate::{Case, is_ok, memory};

const FRAME_US: u64 = 16_667;

unsafe fn machine(
    case: &mut Case,
    game: *const LockballSimulation,
    start: &[u8],
    (is_served, index): (bool, u32),
) -> Option<(Vec<u8>, *mut LockballSession)> {
    let (players, window, spectators) = (case.near(2) as u32, case.near(12) as u32, case.near(0) as u32);
    let capacity = LockballCapacity { size: 0, players, window, spectators, evidence: true, rejoining: case.any() };
    let capacity = if case.any() { &raw const capacity } else { null() };
    let (history, mut size, mut session) = ([0, 3, 40][case.below(3)], 0, null_mut());
    unsafe {
        let options =
            &LockballSessionOptions { capacity, rematches: true, players_may_command: true, seed: 1, ..zeroed() };
        is_ok(lockball_own_session_size(game, capacity, case.near(history), &mut size)).then_some(())?;
        let mut own = memory(case.up_to(size));
        let (room, size, first, bytes) =
            (own.as_mut_ptr().cast(), own.len(), start.as_ptr().cast(), case.near(start.len()));
        let (out, why) = (&raw mut session, &mut zeroed());
        let status = if !is_served {
            let (input_delay, prediction_window) = (case.near(2) as u32, case.near(8) as u32);
            let settings = LockballPeerSettings { index, players: 2, input_delay, prediction_window, ..zeroed() };
            lockball_own_peer_init(room, size, game, first, bytes, &settings, options, out, why)
        } else if index == 0 {
            let settings = LockballServerSettings { wait_for: case.near(0) as u32, ..zeroed() };
            lockball_own_server_init(room, size, game, first, bytes, &settings, options, out, why)
        } else {
            let settings = LockballClientSettings { ticket: [1; 16], ..zeroed() };
            lockball_own_client_init(room, size, game, first, bytes, &settings, options, out, why)
        };
        is_ok(status).then_some((own, session))
    }
}

pub unsafe fn play(case: &mut Case, game: *const LockballSimulation, start: &[u8], input_size: usize) {
    let is_served = case.any();
    let [Some(first), Some(second)] = [0, 1].map(|index| unsafe { machine(case, game, start, (is_served, index)) })
    else {
        return;
    };
    let (sessions, mut is_sound, mut message) = ([first.1, second.1], true, memory(LOCKBALL_MAX_MESSAGE));
    for frame in 0..(20 + case.0.len() as u64 / 2).min(400) {
        let (index, now) = (frame as usize % 2, frame / 2 * FRAME_US);
        let session = sessions[index];
        unsafe {
            is_sound &= act(case, session, start, input_size);
            let (mut notice, mut envelope): (LockballNotice, LockballEnvelope) = zeroed();
            while is_ok(lockball_session_poll(session, now, &mut notice)) {
                assert!(!is_sound || !matches!(notice.kind, LockballNoticeKind::Desync));
            }
            while is_ok(lockball_session_poll_transmit(
                session,
                now,
                message.as_mut_ptr(),
                message.len(),
                &mut envelope,
            )) {
                match case.any::<u8>() {
                    250.. => (message[case.below(envelope.length)], is_sound) = (case.any(), false),
                    230.. if envelope.reliable == 0 => continue,
                    _ => {}
                }
                lockball_session_handle_message(
                    sessions[1 - index],
                    now,
                    index as u32,
                    message.as_ptr(),
                    envelope.length,
                );
            }
        }
    }
    sessions.into_iter().for_each(|session| assert!(is_ok(unsafe { lockball_session_destroy(session, null_mut()) })));
}

/// Makes one call, and says whether the machines should still agree.
unsafe fn act(case: &mut Case, session: *mut LockballSession, start: &[u8], input_size: usize) -> bool {
    unsafe {
        match case.below(16) {
            1..8 => {
                let input: Vec<u8> = (0..input_size).map(|_| case.any()).collect();
                lockball_own_set_input(session, case.near(0), input.as_ptr().cast(), case.near(input_size));
            }
            8 => {
                let (kind, slot, length) = (case.below(6) as u8, case.below(3) as u8, case.near(3) as u8);
                lockball_session_command(session, &LockballCommand { kind, slot, length, ..zeroed() });
            }
            9 => _ = lockball_own_rematch(session, start.as_ptr().cast(), case.near(start.len())),
            10 => {
                let letters = b"abcxw[].0123\xff";
                let mut name: Vec<u8> = (0..=case.below(12)).map(|_| letters[case.below(letters.len())]).collect();
                name.push(0);
                let tick = case.any::<u8>().into();
                return !is_ok(lockball_own_corrupt_at(session, tick, name.as_ptr().cast(), &mut zeroed()));
            }
            11 => {
                let mut fields: Vec<LockballDifference> = (0..case.below(4)).map(|_| zeroed()).collect();
                lockball_session_differences(session, fields.as_mut_ptr(), fields.len(), &mut 0);
            }
            _ => {}
        }
    }
    true
}
