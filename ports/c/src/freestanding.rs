//! What `std` would provide.

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "env"))]
unsafe extern "C" {
    safe fn abort() -> !;
}

/// No input makes the core panic. If a bug does, nothing unwinds into the caller.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

/// The `core` that is shipped for hosted targets names this, though it is never called.
/// cbindgen:ignore
#[cfg(not(any(target_os = "none", target_family = "wasm")))]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}
