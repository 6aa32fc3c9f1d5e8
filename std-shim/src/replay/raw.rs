//! A replay as bytes, for `lockball fuzz`, which has the game only in another process.

use std::io::{self, Read, Seek};

use lockball_core::simulation::TimedCommand;

use super::codec;
use super::error::ReplayError;
use super::file::{Format, Kind, MAX_STEPS, Prefix, decode, read_block};
use super::header::{Header, Identity};
use super::labels::Labels;
use super::reader::Replay;
use super::segment::Segment;
use super::shape::Shape;

/// A game that has been played. Each field is as the [`Replay`] gives it back.
#[expect(missing_docs, reason = "the methods of `Replay` say what they are")]
pub struct RawReplay<'a> {
    pub fingerprint: u64,
    pub revision: u16,
    pub tick_rate: u32,
    pub rules: &'a [u8],
    pub labels: Labels,
    pub players: u32,
    /// The postcard bytes of what names the fields.
    pub shape: &'a [u8],
    pub fuzz_case: &'a [u8],
    pub first_tick: u32,
    /// The snapshot and the postcard bytes of the first state, and of the last.
    pub states: &'a [[Vec<u8>; 2]; 2],
    /// Of the first state, and then one for each of the `inputs`.
    pub hashes: &'a [u64],
    pub inputs: Vec<Vec<u8>>,
    pub commands: Vec<TimedCommand>,
}

impl RawReplay<'_> {
    /// The bytes of its file.
    pub fn write(self) -> io::Result<Vec<u8>> {
        let Self { fingerprint, revision, tick_rate, first_tick, hashes, .. } = self;
        let labels = self.labels.or_names((1..=self.players).map(|number| format!("Player {number}")));
        let game = Identity::Simulation { fingerprint };
        let header = Header { game, revision, tick_rate, rules: self.rules.to_vec(), labels };
        let mut out = codec::write_header(Vec::new(), first_tick, &header)?;
        let prefix = |kind| Prefix { kind, tick: first_tick, steps: 0 };
        out.write(prefix(Kind::Shape), &decode::<Shape>(self.shape).unwrap_or_default())?;
        out.write(prefix(Kind::FuzzCase), &self.fuzz_case)?;

        let steps = self.inputs.len();
        let segment_at = |step: usize, state: Option<&[Vec<u8>; 2]>| Segment {
            tick: first_tick.wrapping_add(step as u32),
            continues: step > 0,
            snapshot: state.map(|[snapshot, _]| snapshot.clone()),
            postcard: state.filter(|[snapshot, postcard]| snapshot != postcard).map(|[_, postcard]| postcard.clone()),
            hashes: vec![hashes[step]],
            ..Segment::default()
        };
        codec::write_segment(&mut out, &header, segment_at(0, Some(&self.states[0])))?;
        for (step, inputs) in (0..).step_by(MAX_STEPS).zip(self.inputs.chunks(MAX_STEPS)) {
            let hashes = hashes[step..=step + inputs.len()].to_vec();
            let mut segment = Segment { hashes, inputs: inputs.to_vec(), ..segment_at(step, None) };
            let is_within = |timed: &&TimedCommand| (1..=inputs.len()).contains(&segment.steps_to(timed.tick));
            segment.commands = self.commands.iter().filter(is_within).cloned().collect();
            codec::write_segment(&mut out, &header, segment)?;
        }
        if steps > 0 {
            codec::write_segment(&mut out, &header, segment_at(steps, Some(&self.states[1])))?;
        }
        out.drain()?;
        out.finish(first_tick.wrapping_add(steps as u32))
    }
}

#[doc(hidden)]
impl<R: Read + Seek> Replay<R> {
    /// What `lockball fuzz` needs to find the same again, if it made this replay.
    pub fn fuzz_case(&mut self) -> Result<Option<Vec<u8>>, ReplayError> {
        let Some(offset) = self.index.fuzz_case else { return Ok(None) };
        let (_, bytes) = read_block(&mut self.source, Format::Simulation, offset)?;
        decode(&bytes).map(Some).ok_or(ReplayError::Malformed(offset))
    }

    /// The postcard bytes of the list of inputs that led to `tick`, unless no step did.
    pub fn input_bytes_at(&mut self, tick: u32) -> Option<Vec<u8>> {
        self.segment_at(tick).ok()?.input_bytes(tick).map(<[u8]>::to_vec)
    }
}
