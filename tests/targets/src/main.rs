//! The program that is built for every target. It answers requests, or with a feature measures something on a board.
#![cfg_attr(not(all(feature = "std", any(unix, windows))), no_std, no_main)]

/// Writes a line to standard output.
macro_rules! say {
    ($($text:tt)*) => {{
        let _ = core::fmt::Write::write_fmt(&mut crate::Output, format_args!("{}\n", format_args!($($text)*)));
    }};
}

#[cfg_attr(feature = "budget", path = "budget.rs")]
#[cfg_attr(feature = "rigid", path = "rigid.rs")]
#[cfg_attr(feature = "stack", path = "stack.rs")]
#[cfg_attr(feature = "flash", path = "flash.rs")]
#[cfg_attr(not(feature = "board"), path = "requests.rs")]
mod job;
#[cfg_attr(all(feature = "std", any(unix, windows)), path = "../../../std-shim/harness/platform/hosted.rs")]
mod start;

/// Prints a figure beside its budget, and says whether it is within it.
#[cfg(any(feature = "budget", feature = "rigid", feature = "stack"))]
#[inline(never)]
fn row(name: &str, what: &str, measured: u32, budget: u32) -> bool {
    let fits = measured <= budget;
    say!("{name} {what:30}{measured:9}{budget:9}{}", if fits { "" } else { "  OVER" });
    fits
}

fn main() -> ! {
    start::exit(if job::run() { 0 } else { 1 })
}

struct Output;

impl Output {
    fn send(mut bytes: &[u8]) {
        while !bytes.is_empty() {
            match start::write(bytes) {
                0 => start::exit(2),
                written => bytes = &bytes[written..],
            }
        }
    }
}

impl core::fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        Self::send(text.as_bytes());
        Ok(())
    }
}
