//! The harness of `lockball fuzz`: it plays the crate `game` as it is asked to on standard input, until that ends.
//!
//! The command holds these files, writes them out beside the game, and builds them for each target. The feature `native` is
//! for the machine that the command runs on, `search` adds coverage to that, and `other-maths` replaces `sin` and its kin.
#![cfg_attr(not(any(unix, windows)), no_main)]
#![cfg_attr(target_os = "none", no_std)]
#![cfg_attr(not(feature = "search"), allow(dead_code, reason = "only the search's build uses every message"))]

extern crate alloc;

#[cfg(feature = "search")]
mod coverage;
#[cfg(feature = "native")]
mod improvise;
#[cfg(feature = "other-maths")]
mod maths;
mod messages;
#[cfg_attr(any(unix, windows), path = "platform/hosted.rs")]
#[cfg_attr(target_arch = "wasm32", path = "platform/wasm.rs")]
#[cfg_attr(target_os = "none", path = "platform/board.rs")]
mod platform;
mod play;
#[cfg(feature = "native")]
mod replay;
mod start;

use alloc::vec;
use core::fmt::Display;

use game::lockball_core::simulation::Simulation;

use crate::messages::{Answer, FailureKind, Request};

#[cfg(any(unix, windows))]
fn main() {
    // A state can be one large value, of which the checks make several copies.
    _ = std::thread::Builder::new().stack_size(64 << 20).spawn(|| start::entry()).map(|thread| thread.join());
}

fn serve<S: Simulation>(start: fn(u64) -> (S, S::State)) -> ! {
    send(&Answer::Ready);
    loop {
        let mut head = [0; 5];
        receive(&mut head);
        let [_, length @ ..] = head;
        let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
        receive(&mut bytes);
        match postcard::from_bytes(&bytes) {
            Ok(Request::Play(request)) => send(&Answer::Done(play::play(start, &request))),
            #[cfg(feature = "search")]
            Ok(Request::Know(features)) => coverage::know(&features),
            #[cfg(feature = "native")]
            Ok(Request::Fields(inputs)) => {
                send(&Answer::Fields(inputs.into_iter().map(|bytes| play::fields(&play::input::<S>(bytes))).collect()));
            }
            #[cfg(feature = "native")]
            Ok(Request::Shape { states, steps }) => send(&Answer::Shape(replay::shape::<S>(&states, &steps))),
            #[cfg(feature = "native")]
            Ok(Request::Adopt { fingerprint, saved, inputs }) => {
                send(&Answer::Adopted(replay::adopt(start, fingerprint, saved, &inputs)));
            }
            _ => fail(FailureKind::Panic, "this build does not know the request"),
        }
    }
}

fn receive(mut buffer: &mut [u8]) {
    while !buffer.is_empty() {
        match platform::read(buffer) {
            0 => platform::exit(0),
            count => buffer = &mut buffer[count..],
        }
    }
}

fn send(answer: &Answer) {
    let mut bytes = &messages::frame(answer)[..];
    while !bytes.is_empty() {
        match platform::write(bytes) {
            0 => platform::exit(0),
            count => bytes = &bytes[count..],
        }
    }
}

fn fail(kind: FailureKind, message: impl Display) -> ! {
    send(&Answer::Failed(kind.saying(message)));
    platform::exit(1)
}
