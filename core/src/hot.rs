//! `#[apply(hot)]` and `#[apply(hottest)]`, for the small functions on a tick's hot path.
//!
//! Add one, or any other hint, only where callgrind shows a call that costs. Check a build without LTO too.

/// Always inlines a function, except where size is dearer than calls: on bare metal, and in WebAssembly for debugging.
macro_rules! hot {
    ($($function:tt)*) => {
        #[cfg_attr(not(any(target_os = "none", all(target_family = "wasm", debug_assertions))), inline(always))]
        $($function)*
    };
}

/// As `hot`, but on bare metal too. It is for a function whose call costs about as much as its body, or that would pass
/// a large value through memory. A build for size inlines hardly anything by itself.
macro_rules! hottest {
    ($($function:tt)*) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[cfg_attr(debug_assertions, inline)]
        $($function)*
    };
}
