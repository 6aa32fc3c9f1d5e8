//! No description of a game, however wrong, and no wrong size makes the C library panic or leave its memory. A game
//! that it accepts has snapshots that read back, and sessions that do not desync.
#![no_main]

mod fields;
mod scenes;
mod sessions;

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use libfuzzer_sys::fuzz_target;
use lockball_c::own::description::*;
use lockball_c::own::saves::*;
use lockball_c::own::simulation::LockballOwnEvents;
use lockball_c::own::sync_test::*;
use lockball_c::status::LockballStatus;

/// The fuzzer's choices. They are zeros once it has made all.
struct Case<'a>(Unstructured<'a>);

impl<'a> Case<'a> {
    fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.choose_index(bound).unwrap_or(0)
    }

    /// Mostly the right number.
    fn near(&mut self, right: usize) -> usize {
        match self.any::<u8>() {
            255 => self.any(),
            254 => usize::MAX >> self.below(64),
            253 => right.wrapping_add(self.any::<i8>() as usize),
            252 => self.below(20),
            _ => right,
        }
    }

    /// Mostly `right`, and never more.
    fn up_to(&mut self, right: usize) -> usize {
        self.near(right).min(right)
    }
}

/// Memory of exactly this size, so that a sanitizer sees any step outside it.
fn memory(bytes: usize) -> Vec<u8> {
    vec![0xa5; bytes]
}

fn is_ok(status: LockballStatus) -> bool {
    matches!(status, LockballStatus::Ok)
}

/// Changes the first byte of the state, which every description covers. The context is the bytes of all inputs.
unsafe extern "C" fn step(
    context: *mut c_void,
    state: *mut c_void,
    inputs: *const c_void,
    events: *mut LockballOwnEvents,
) {
    unsafe {
        let inputs = std::slice::from_raw_parts(inputs.cast::<u8>(), context.addr());
        let parity = inputs.iter().fold(*state.cast::<u8>(), |all, byte| all ^ byte) & 1;
        state.cast::<u8>().write(parity);
        if inputs.first() == Some(&255) {
            (*events).items.fill(Default::default());
            (*events).count = 200;
        }
    }
}

/// Its state is a struct of two bytes, of which the second says how many are saved.
unsafe extern "C" fn save(_: *mut c_void, state: *const c_void, buffer: *mut u8, capacity: usize) -> usize {
    let [parity, extra] = unsafe { state.cast::<[u8; 2]>().read() };
    let length = 1 + usize::from(extra);
    unsafe { buffer.write_bytes(parity, length.min(capacity)) };
    length
}

unsafe extern "C" fn load(_: *mut c_void, state: *mut c_void, bytes: *const u8, length: usize) -> bool {
    (1..=256)
        .contains(&length)
        .then(|| unsafe { state.cast::<[u8; 2]>().write([*bytes, (length - 1) as u8]) })
        .is_some()
}

fuzz_target!(|bytes: &[u8]| unsafe {
    let (case, arrays) = (&mut Case(Unstructured::new(bytes)), &mut Vec::new());
    if case.below(4) == 3 {
        return scenes::play(case);
    }
    let saves_itself = case.below(8) == 7;
    let (mut state, input) = (fields::layout(case, arrays, 6), fields::layout(case, arrays, 2));
    if saves_itself {
        (state.bytes, state.field_count) = (2, case.near(0));
    }
    let (players, state_size, input_size) = (case.near(2) as u32, state.bytes, input.bytes);
    let description = LockballDescription {
        name: if case.near(1) == 1 { c"fuzz".as_ptr() } else { null() },
        revision: case.near(0) as u32,
        tick_rate: case.near(60) as u32,
        players,
        state,
        input,
        context: null_mut::<c_void>().with_addr(input_size.wrapping_mul(players as usize)),
        step: (case.near(1) == 1).then_some(step as _),
        is_over: None,
        is_valid: None,
        apply_command: None,
        bot_input: None,
        guess_input: None,
        saved_bytes: case.near(200),
        save: saves_itself.then_some(save as _),
        load: (case.near(saves_itself.into()) == 1).then_some(load as _),
        release: None,
    };
    let (mut own, mut game) = (memory(case.up_to(LOCKBALL_SIMULATION_SIZE)), null_mut());
    let status =
        lockball_simulation_init(own.as_mut_ptr().cast(), own.len(), &description, &mut game, &mut std::mem::zeroed());
    // A snapshot of more would travel in pieces, for which a build with no replays has no states to spare.
    if !is_ok(status) || state_size > 600 || saves_itself && description.saved_bytes > 1000 {
        return;
    }

    let mut start: Vec<u8> = (0..state_size).map(|_| case.any()).collect();
    if !saves_itself {
        read_back(case, game, &mut start);
    }
    let mut size = 0;
    assert!(is_ok(lockball_sync_test_size(game, &mut size)));
    let (mut scratch, first) = (memory(case.up_to(size)), start.as_ptr().cast());
    let (room, why) = (scratch.as_mut_ptr().cast(), &mut std::mem::zeroed());
    let status = lockball_sync_test(room, scratch.len(), game, first, case.near(state_size), case.any(), 4, why);
    assert!(!matches!(status, LockballStatus::Nondeterministic));
    sessions::play(case, game, &start, input_size);
});

/// Any bytes are refused or are a state, and a state has the same hash once it has been through its snapshot.
unsafe fn read_back(case: &mut Case, game: *const LockballSimulation, state: &mut [u8]) {
    let (size, own) = (state.len(), state.as_mut_ptr().cast::<c_void>());
    let (mut snapshot, mut length, mut hashes) = (memory(2 * size), 0, [0, 1]);
    unsafe {
        let mut short = memory(case.up_to(2 * size));
        lockball_state_snapshot(game, own, case.near(size), short.as_mut_ptr(), short.len(), &mut length);
        assert!(is_ok(lockball_state_snapshot(game, own, size, snapshot.as_mut_ptr(), snapshot.len(), &mut length)));
        assert!(is_ok(lockball_state_hash(game, own, size, &mut hashes[0])));
        let mut damaged = snapshot[..case.up_to(length)].to_vec();
        damaged.iter_mut().skip(case.below(length)).take(2).for_each(|byte| *byte = case.any());
        lockball_state_restore(game, own, case.near(size), damaged.as_ptr(), damaged.len());
        assert!(is_ok(lockball_state_restore(game, own, size, snapshot.as_ptr(), length)));
        assert!(is_ok(lockball_state_hash(game, own, size, &mut hashes[1])));
    }
    assert_eq!(hashes[0], hashes[1]);
}
