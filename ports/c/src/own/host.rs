//! The caller's side: its byte order and its callbacks. In the portable C, both are outside the WebAssembly module.

/// What `portable/own_game.c` provides. Each callback is called with the context that its description has.
/// cbindgen:ignore
#[cfg(feature = "portable")]
pub(super) mod imports {
    use core::ffi::c_void;

    use crate::own::simulation::LockballOwnEvents;

    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        pub(super) safe fn is_big_endian() -> bool;
        pub(crate) fn step(state: *mut c_void, inputs: *const c_void, events: *mut LockballOwnEvents);
        pub(crate) fn is_over(state: *const c_void) -> bool;
        pub(crate) fn is_valid(state: *const c_void) -> bool;
        pub(crate) fn apply_command(state: *mut c_void, sender: u8, bytes: *const u8, length: usize);
        pub(crate) fn bot_input(state: *const c_void, slot: u32, input: *mut c_void);
        pub(crate) fn guess_input(input: *mut c_void);
        pub(crate) fn save(state: *const c_void, buffer: *mut u8, capacity: usize) -> usize;
        pub(crate) fn load(state: *mut c_void, bytes: *const u8, length: usize) -> bool;
        pub(crate) fn release(state: *mut c_void);
    }
}

/// Calls one of a description's callbacks, if it has that one.
macro_rules! call {
    ($description:expr, $callback:ident($($argument:expr),*)) => {{
        let description = &$description;
        #[cfg(feature = "portable")]
        let result = description.$callback.map(|_| unsafe { $crate::own::host::imports::$callback($($argument),*) });
        #[cfg(not(feature = "portable"))]
        let result = description.$callback.map(|callback| unsafe { callback(description.context, $($argument),*) });
        result
    }};
}
pub(super) use call;

fn is_big_endian() -> bool {
    #[cfg(feature = "portable")]
    return imports::is_big_endian();
    #[cfg(not(feature = "portable"))]
    return cfg!(target_endian = "big");
}

/// An integer of 1, 2, 4 or 8 bytes, as the caller keeps it.
#[inline(always)]
pub(super) fn load(bytes: &[u8]) -> u64 {
    let bits = match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => bytes.try_into().map_or(0, u64::from_le_bytes),
    };
    if is_big_endian() { bits.swap_bytes() >> (64 - 8 * bytes.len()) } else { bits }
}

/// The reverse of [`load`].
#[inline(always)]
pub(super) fn store(bytes: &mut [u8], bits: u64) {
    bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
    if is_big_endian() {
        bytes.reverse();
    }
}

/// Where the byte of this significance is, in an integer of the caller's.
pub(super) fn place_of_byte(significance: usize, width: usize) -> usize {
    if is_big_endian() { width - 1 - significance } else { significance }
}
