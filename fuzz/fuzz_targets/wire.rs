//! Any bytes are refused, or are a message that encodes to no more bytes and reads back the same.

#![no_main]

use lockball::net::{MAX_MESSAGE, Message};

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let byte = |line: &str, at| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
    let lines = include_str!("../../core/src/net/wire/samples-v3.txt").lines();
    lines.map(move |line| (0..line.len()).step_by(2).map(|at| byte(line, at)).collect())
}

libfuzzer_sys::fuzz_target!(init: lockball_fuzz::plant("wire", samples()), |bytes: &[u8]| {
    if let Ok(message) = Message::decode(bytes) {
        let mut buffer = [0; MAX_MESSAGE];
        let again = message.encode(&mut buffer);
        assert!(again.len() <= bytes.len());
        assert_eq!(Message::decode(again), Ok(message));
    }
});
