//! Whole messages over a line that drops and garbles bytes.
//!
//! A frame is a message and its CRC-32 in COBS, so it ends at the only zero byte. Damage costs that frame, or two if it
//! hits the zero. Peers repeat all that a match needs, so nothing is sent again here.

use core::time::Duration;

use crc::{CRC_32_ISO_HDLC, Crc};
use embedded_io::{Read, ReadReady, Write};
use lockball_core::net::{MAX_DATAGRAM, Session, SessionTypes};
use postcard::accumulator::{CobsAccumulator, FeedResult};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
/// Bytes. Beside the message there are its length, the CRC, and COBS's own.
const LONGEST_FRAME: usize = MAX_DATAGRAM + 16;

/// The frame that is arriving.
pub(crate) struct Line(CobsAccumulator<LONGEST_FRAME>);

impl Line {
    pub(crate) const fn new() -> Self {
        Self(CobsAccumulator::new())
    }

    /// Hands over every sound message that has arrived, without waiting for more.
    pub(crate) fn receive<P: Read + ReadReady>(
        &mut self,
        port: &mut P,
        mut deliver: impl FnMut(&[u8]),
    ) -> Result<(), P::Error> {
        let mut byte = [0];
        while port.read_ready()? && port.read(&mut byte)? > 0 {
            if let FeedResult::Success { data: (message, crc), .. } = self.0.feed_ref::<(&[u8], u32)>(&byte)
                && crc == CRC.checksum(message)
            {
                deliver(message);
            }
        }
        Ok(())
    }
}

/// Sends all that the session has to send. Not inlined, so that its buffers are off the stack while ticks run.
#[inline(never)]
pub(crate) fn send<P: Write, G: SessionTypes>(
    port: &mut P,
    session: &mut impl Session<G>,
    now: Duration,
) -> Result<(), P::Error> {
    let mut buffer = [0; MAX_DATAGRAM];
    while let Some(message) = session.poll_transmit(now, &mut buffer) {
        write_frame(port, message.bytes)?;
    }
    port.flush()
}

#[inline(never)]
fn write_frame<P: Write>(port: &mut P, message: &[u8]) -> Result<(), P::Error> {
    let frame = &mut [0; LONGEST_FRAME];
    port.write_all(postcard::to_slice_cobs(&(message, CRC.checksum(message)), frame).expect("a datagram fits a frame"))
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    fn frame(message: &[u8]) -> Vec<u8> {
        let mut line = [0; LONGEST_FRAME];
        let mut rest = &mut line[..];
        write_frame(&mut rest, message).unwrap();
        let length = LONGEST_FRAME - rest.len();
        line[..length].to_vec()
    }

    fn received(mut bytes: &[u8]) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        Line::new().receive(&mut bytes, |message| messages.push(message.to_vec())).unwrap();
        messages
    }

    #[test]
    fn the_longest_datagram_arrives_whatever_it_holds() {
        for message in [[0; MAX_DATAGRAM], [255; MAX_DATAGRAM]] {
            assert_eq!(received(&frame(&message)), [message]);
        }
    }

    #[test]
    fn damage_to_any_byte_gives_no_false_message_and_the_line_recovers() {
        let (first, next) = (frame(b"in\0puts"), frame(b"next"));
        for place in 0..first.len() {
            let garbled = (0..=255).map(|byte| [&first[..place], &[byte], &first[place + 1..]].concat());
            for damaged in garbled.chain([[&first[..place], &first[place + 1..]].concat()]) {
                let messages = received(&[&damaged[..], &next, &next].concat());
                assert!(messages.iter().all(|message| message == b"next" || message == b"in\0puts"), "{messages:?}");
                assert_eq!(messages.last().unwrap(), b"next");
            }
        }
        assert_eq!(received(&[&[7; 5000][..], &next, &next].concat()).last().unwrap(), b"next");
    }
}
