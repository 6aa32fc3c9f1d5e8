//! Plays a case here and on another build, and finds where the two part.

use std::fmt;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use lockball::conformance::RandomPlay;

/// Where a case stands after some ticks.
#[derive(PartialEq)]
pub struct Outcome {
    /// Covers every tick so far, so once two differ they stay different.
    digest: u64,
    snapshot: Vec<u8>,
}

impl Outcome {
    /// Plays the case in this process.
    pub fn native(case: &[u8], ticks: u32) -> Self {
        let mut play = RandomPlay::new(case);
        Self { digest: play.run(ticks), snapshot: play.world().snapshot().as_ref().to_vec() }
    }
}

/// The first sign that two builds differ.
#[derive(Debug)]
pub struct Difference {
    /// Ticks played. Zero means that the case was set up differently.
    pub tick: u32,
    /// Each field that differs, with both values. None does if only the rules, the events or the hash differ.
    pub fields: Vec<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 6;
        writeln!(f, "at tick {} (here != there):", self.tick)?;
        self.fields.iter().take(SHOWN).try_for_each(|field| writeln!(f, "  {field}"))?;
        match self.fields.len() {
            0 => writeln!(f, "  in no field of the world, but in the rules, the events or the hash"),
            1..=SHOWN => Ok(()),
            count => writeln!(f, "  and {} more fields", count - SHOWN),
        }
    }
}

/// Bisects a case that is known to differ after `ticks`. `other` plays it on the other build for a number of ticks.
pub fn locate(case: &[u8], ticks: u32, mut other: impl FnMut(u32) -> io::Result<Outcome>) -> io::Result<Difference> {
    let (mut earliest, mut tick) = (0, ticks);
    while earliest < tick {
        let middle = earliest.midpoint(tick);
        if other(middle)? == Outcome::native(case, middle) {
            earliest = middle + 1;
        } else {
            tick = middle;
        }
    }
    let mut play = RandomPlay::new(case);
    play.run(tick);
    let theirs = other(tick)?.snapshot;
    let fields = match play.world().diff_snapshot(&theirs) {
        Some(fields) => fields.map(|field| field.to_string()).collect(),
        None => vec!["their snapshot cannot be read here".into()],
    };
    Ok(Difference { tick, fields })
}

/// Zeroes a case's bytes for as long as `differs` holds.
///
/// A zero leaves its choice to the seed, so zeros at the end are left off.
pub fn shrink(case: &[u8], mut differs: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    let mut case = case.to_vec();
    lockball::shrink::by_runs(case.len(), usize::MAX, |run| {
        let mut simpler = case.clone();
        simpler[run].fill(0);
        if simpler != case && differs(&simpler) {
            case = simpler;
        }
        case.len()
    });
    case.truncate(case.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    case
}

/// A running build from tests/targets. Its src/requests.rs describes the messages.
pub struct Probe(Child);

impl Probe {
    /// Builds and starts it, and waits until it answers.
    pub fn start(build: &str) -> io::Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("targets/serve");
        let mut probe = Self(Command::new(script).arg(build).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        probe.play(&[], 0).map(|_| probe)
    }

    /// Asks and waits for the answer.
    pub fn play(&mut self, case: &[u8], ticks: u32) -> io::Result<Outcome> {
        self.ask(case, ticks)?;
        self.answer()
    }

    /// Sets it to work on a case.
    pub fn ask(&mut self, case: &[u8], ticks: u32) -> io::Result<()> {
        let case = &case[..case.len().min(RandomPlay::MAX_CASE_BYTES)];
        let request = [b"p", &ticks.to_le_bytes()[..], &(case.len() as u16).to_le_bytes(), case].concat();
        self.0.stdin.as_ref().expect("it is piped").write_all(&request).map_err(|_| stopped(""))
    }

    /// Waits for the outcome of the case last asked for.
    pub fn answer(&mut self) -> io::Result<Outcome> {
        let output = self.0.stdout.as_mut().expect("it is piped");
        let [first] = receive(output)?;
        if first != 0 {
            return Err(stopped(&io::read_to_string([first].chain(output))?));
        }
        let digest = u64::from_le_bytes(receive(output)?);
        let mut snapshot = vec![0; u16::from_le_bytes(receive(output)?).into()];
        output.read_exact(&mut snapshot)?;
        Ok(Outcome { digest, snapshot })
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.wait();
    }
}

fn receive<const N: usize>(output: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    output.read_exact(&mut bytes).map(|()| bytes).map_err(|_| stopped(""))
}

fn stopped(last_words: &str) -> io::Error {
    io::Error::other(format!("the probe stopped. {last_words}").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASE: &[u8] = b"any case";

    /// A build that goes wrong on one tick, in one byte of the ball's height.
    fn faulty_from(first_bad_tick: u32, ticks: u32) -> Outcome {
        let mut outcome = Outcome::native(CASE, ticks);
        if ticks >= first_bad_tick {
            let play = RandomPlay::new(CASE);
            let height = play.world().fields().find(|field| field.name().to_string() == "ball.position.z").unwrap();
            outcome.snapshot[height.bytes().end - 1] ^= 0x40;
            outcome.digest ^= 1;
        }
        outcome
    }

    #[test]
    fn a_case_shrinks_to_the_bytes_that_matter() {
        let shrunk = shrink(&[7; 300], |case| case[2] != 0 && case[11] != 0);
        assert_eq!(shrunk, [0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 7]);
        let padded = [&shrunk[..], &[0; 288]].concat();
        assert!(Outcome::native(&shrunk, 60) == Outcome::native(&padded, 60));
    }

    #[test]
    fn a_difference_is_traced_to_its_tick_and_field() {
        for tick in [0, 1, 37, 60] {
            let found = locate(CASE, 60, |ticks| Ok(faulty_from(tick, ticks))).unwrap();
            assert_eq!(found.tick, tick);
            assert!(matches!(&found.fields[..], [field] if field.starts_with("ball.position.z: ")), "{found:?}");
        }
    }
}
