//! `#[apply(hot)]`, for the small functions on a tick's hot path.

/// Always inlines a function, except on bare metal and WebAssembly, where size is dearer than calls.
macro_rules! hot {
    ($($function:tt)*) => {
        #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
        $($function)*
    };
}
