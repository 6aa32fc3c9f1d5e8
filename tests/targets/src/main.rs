//! The program that is built for every target. It answers requests, or with the `budget` feature measures a match.
#![cfg_attr(not(all(feature = "std", any(unix, windows))), no_std, no_main)]

/// Writes a line to standard output.
macro_rules! say {
    ($($text:tt)*) => {{
        let _ = core::fmt::Write::write_fmt(&mut crate::Output, format_args!("{}\n", format_args!($($text)*)));
    }};
}

#[cfg_attr(feature = "budget", path = "budget.rs")]
#[cfg_attr(not(feature = "budget"), path = "requests.rs")]
mod job;
#[cfg_attr(all(feature = "std", any(unix, windows)), path = "start_std.rs")]
mod start;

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
