//! Runs of inputs, newest first, each coded against the same car's input in the tick after it.
//!
//! An input is one byte, whose bits 0 to 4 say which axes changed and whose bits 5 to 7 are the buttons, and then one
//! byte for each changed axis. A server's tick is its hash and then one input for each car.

use heapless::Vec;

use crate::MAX_CARS;
use crate::input::Input;

/// A datagram less the longest header.
pub(in crate::net) const RUN_BYTES: usize = 1024;
const AXES: usize = 5;

pub(in crate::net) type Packed = Vec<u8, RUN_BYTES>;

fn axes(input: Input) -> [i8; AXES] {
    [input.throttle, input.steer, input.pitch, input.yaw, input.roll]
}

#[derive(Default)]
pub(in crate::net) struct Packer {
    bytes: Packed,
    later: [Input; MAX_CARS],
}

impl Packer {
    /// Packs one car's inputs, of which at least 170 fit.
    pub(in crate::net) fn inputs(newest_first: impl Iterator<Item = Input>) -> Packed {
        let mut packer = Self::default();
        newest_first.take(RUN_BYTES / (1 + AXES)).for_each(|input| packer.push_input(0, input));
        packer.bytes
    }

    /// Adds a server's tick if the run then stays within `budget` bytes. After a refusal, add no more.
    pub(in crate::net) fn push_tick(&mut self, hash: u64, inputs: &[Input], budget: usize) -> bool {
        let length = self.bytes.len();
        if length + size_of::<u64>() + inputs.len() * (1 + AXES) > RUN_BYTES {
            return false;
        }
        self.bytes.extend(hash.to_le_bytes());
        inputs.iter().enumerate().for_each(|(slot, &input)| self.push_input(slot, input));
        let fits = self.bytes.len() <= budget;
        if !fits {
            self.bytes.truncate(length);
        }
        fits
    }

    pub(in crate::net) fn finish(self) -> Packed {
        self.bytes
    }

    fn push_input(&mut self, slot: usize, input: Input) {
        let (new, old) = (axes(input), axes(core::mem::replace(&mut self.later[slot], input)));
        let changed = (0..AXES).filter(|&axis| new[axis] != old[axis]);
        let buttons = u8::from(input.jump) << 5 | u8::from(input.boost) << 6 | u8::from(input.handbrake) << 7;
        self.bytes.extend([changed.clone().fold(buttons, |flags, axis| flags | 1 << axis)]);
        self.bytes.extend(changed.map(|axis| new[axis].cast_unsigned()));
    }
}

/// One car's inputs, newest first, if the whole run is sound.
pub(in crate::net) fn unpack_inputs(bytes: &[u8]) -> Option<impl Iterator<Item = Input> + Clone> {
    let mut later = Input::NEUTRAL;
    checked(bytes, move |rest| {
        later = take_input(rest, later)?;
        Some(later)
    })
}

/// A server's hashes and inputs, newest first, if the whole run is sound.
pub(in crate::net) fn unpack_ticks(
    bytes: &[u8],
    cars: usize,
) -> Option<impl Iterator<Item = (u64, [Input; MAX_CARS])>> {
    let mut later = [Input::NEUTRAL; MAX_CARS];
    checked(bytes, move |rest| {
        let hash = u64::from_le_bytes(rest.split_off(..size_of::<u64>())?.try_into().ok()?);
        for input in &mut later[..cars] {
            *input = take_input(rest, *input)?;
        }
        Some((hash, later))
    })
}

/// Reads the run through once before handing it out, so that nothing is applied from a bad one.
fn checked<T>(
    mut bytes: &[u8],
    mut take: impl FnMut(&mut &[u8]) -> Option<T> + Clone,
) -> Option<impl Iterator<Item = T> + Clone> {
    let (mut rest, mut trial) = (bytes, take.clone());
    while !rest.is_empty() {
        trial(&mut rest)?;
    }
    Some(core::iter::from_fn(move || take(&mut bytes)))
}

fn take_input(rest: &mut &[u8], later: Input) -> Option<Input> {
    let flags = *rest.split_off_first()?;
    let is_set = |bit: usize| flags >> bit & 1 == 1;
    let mut values = axes(later);
    for axis in (0..AXES).filter(|&axis| is_set(axis)) {
        values[axis] = rest.split_off_first()?.cast_signed();
    }
    let [throttle, steer, pitch, yaw, roll] = values;
    Some(Input { throttle, steer, pitch, yaw, roll, jump: is_set(5), boost: is_set(6), handbrake: is_set(7) })
}
