//! `#[apply(hot)]`, for the small functions on a tick's hot path.

/// Always inlines a function, except on bare metal, where flash and stack are dearer than calls.
macro_rules! hot {
    ($($function:tt)*) => {
        #[cfg_attr(not(target_os = "none"), inline(always))]
        $($function)*
    };
}
