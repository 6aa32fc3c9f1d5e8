//! Answers requests on standard input, until it ends. Numbers are little-endian.
//!
//! - `s` runs the conformance suite. The answer is a line of text, and then the probe exits.
//! - `p`, a `u32` of ticks, a `u16` length and that many bytes plays a case. The answer is a zero byte, the `u64`
//!   digest, a `u16` length and the last world's snapshot. A panic answers with its message instead.

use lockball_core::conformance::{self, RandomPlay};

use crate::{Output, start};

pub(crate) fn run() -> bool {
    loop {
        match receive() {
            None => return true,
            Some([b's']) => return check(),
            Some([b'p']) if play().is_some() => {}
            Some(_) => {
                say!("the request is unknown or cut short");
                return false;
            }
        }
    }
}

fn check() -> bool {
    conformance::run().map(|report| say!("{report}")).map_err(|mismatch| say!("{mismatch}")).is_ok()
}

fn play() -> Option<()> {
    let ticks = u32::from_le_bytes(receive()?);
    let mut buffer = [0; RandomPlay::MAX_CASE_BYTES];
    let case = buffer.get_mut(..u16::from_le_bytes(receive()?).into())?;
    fill(case)?;

    let mut play = RandomPlay::new(case);
    let digest = play.run(ticks);
    let snapshot = play.world().snapshot();
    for part in [&[0][..], &digest.to_le_bytes(), &(snapshot.len() as u16).to_le_bytes(), &snapshot] {
        Output::send(part);
    }
    Some(())
}

fn receive<const N: usize>() -> Option<[u8; N]> {
    let mut bytes = [0; N];
    fill(&mut bytes).map(|()| bytes)
}

fn fill(mut buffer: &mut [u8]) -> Option<()> {
    while !buffer.is_empty() {
        match start::read(buffer) {
            0 => return None,
            count => buffer = &mut buffer[count..],
        }
    }
    Some(())
}
