//! Copies frames from standard input to output, and drops or garbles a byte in one of every hundred.

use std::io::{self, BufRead, Write};

use lockball_core::math::Random;

fn main() -> io::Result<()> {
    let (mut random, mut output) = (Random::new(1), io::stdout().lock());
    let (mut frames, mut bytes, mut damaged) = (0, 0, 0);
    for frame in io::stdin().lock().split(0) {
        let mut frame = frame?;
        frame.push(0);
        frames += 1;
        bytes += frame.len();
        if frames % 100 == 0 {
            damaged += 1;
            let place = random.below(frame.len() as u32) as usize;
            match random.below(2) {
                0 => _ = frame.remove(place),
                _ => frame[place] ^= 1 + random.below(255) as u8,
            }
        }
        // One end stops first, and what is sent to it after that is lost.
        let _ = output.write_all(&frame).and_then(|()| output.flush());
    }
    eprintln!("noise: damaged {damaged} of {frames} frames, which had {bytes} bytes");
    Ok(())
}
