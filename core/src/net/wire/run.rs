//! Runs of inputs, newest first, each coded against the same slot's input in the tick after it.
//!
//! An input is its postcard bytes, padded with zeros. It travels as a varint, whose bit `n` says that byte `n` has
//! changed, and then those bytes. A server's tick is its hash and then one input for each slot.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::few::{Few, push, zeros};
use crate::fields::encoded_size;
use crate::net::protocol::MAX_LOCAL_PLAYERS;
use crate::net::receipt::Number;
use crate::net::repeater::Span;
use crate::net::tick::Tick;
use crate::simulation::{DEFAULT_PLAYERS, MAX_INPUT_BYTES, TimedCommand};

/// A datagram less the longest header.
pub(in crate::net) const RUN_BYTES: usize = 968;
const _: () = assert!(MAX_INPUT_BYTES <= u64::BITS as usize, "the varint has a bit for each byte");

/// All of its bytes, after the longest varint.
const LONGEST_INPUT: usize = MAX_INPUT_BYTES + 10;

/// The bytes for a run between this many peers. Each beyond the eighth adds a presence and a tick to the header.
pub(in crate::net) fn room_among(peers: usize) -> usize {
    RUN_BYTES - 7 * peers.saturating_sub(DEFAULT_PLAYERS)
}

/// Only a single command, or a single tick of more than 8 slots, can be longer than [`RUN_BYTES`].
pub(in crate::net) type Packed = Few<u8, RUN_BYTES>;

/// One tick's inputs of the players at one machine. The places that have no player do not travel.
pub(in crate::net) type LocalInputs<Input> = [Input; MAX_LOCAL_PLAYERS];

/// Some ticks, as bytes.
pub(in crate::net) struct Run {
    pub(in crate::net) bytes: Packed,
    pub(in crate::net) ticks: i32,
}

impl Run {
    /// The run that `pack` makes back from the last tick of a span, or from an earlier one if it would otherwise not
    /// reach the span's first. It gives that tick too.
    pub(in crate::net) fn of((after, mut last): Span, pack: impl Fn(Tick) -> Self) -> (Tick, Self) {
        loop {
            let run = pack(last);
            if last - run.ticks <= after || run.ticks == 0 {
                return (last, run);
            }
            last = after + run.ticks;
        }
    }

    /// Writes ticks of this many slots until one, other than the first, would take the run beyond the bytes given with it.
    fn write<T>(
        players: usize,
        ticks: impl Iterator<Item = (T, usize)>,
        mut write: impl FnMut(T, &mut Unwritten) -> Option<()>,
    ) -> Self {
        let capacity = RUN_BYTES.max(size_of::<u64>() + players * LONGEST_INPUT);
        let (mut run, mut length) = (Self { bytes: zeros(capacity), ticks: 0 }, 0);
        for (tick, budget) in ticks {
            let mut rest = &mut run.bytes[length..];
            let end = write(tick, &mut rest).map(|()| capacity - rest.len());
            let Some(end) = end.filter(|&end| end <= budget || run.ticks == 0) else { break };
            (length, run.ticks) = (end, run.ticks + 1);
        }
        run.bytes.truncate(length);
        run
    }
}

/// The bytes of a run that are not written yet.
type Unwritten<'a> = &'a mut [u8];

fn put(byte: u8, rest: &mut Unwritten) -> Option<()> {
    rest.split_off_first_mut().map(|place| *place = byte)
}

/// One slot's latest input in a run, against which the next is coded.
#[derive(Clone, Copy)]
struct Reference<I> {
    input: Option<I>,
    bytes: [u8; MAX_INPUT_BYTES],
    length: usize,
}

impl<I: Copy + PartialEq + Serialize + DeserializeOwned> Reference<I> {
    const ZEROS: Self = Self { input: None, bytes: [0; _], length: 0 };

    fn for_slots(players: usize) -> Few<Self, DEFAULT_PLAYERS> {
        core::iter::repeat_n(Self::ZEROS, players).collect()
    }

    fn pack(&mut self, input: &I, rest: &mut Unwritten) -> Option<()> {
        if self.input.as_ref() == Some(input) {
            return put(0, rest);
        }
        let mut bytes = [0; MAX_INPUT_BYTES];
        let length = postcard::to_slice(input, &mut bytes).ok()?.len();
        let pairs = bytes.iter().zip(&self.bytes).take(length.max(self.length));
        let changed =
            pairs.enumerate().fold(0, |changed, (index, (new, old))| changed | u64::from(new != old) << index);
        let varint = postcard::to_slice(&changed, rest).ok()?.len();
        rest.split_off_mut(..varint)?;
        *self = Self { input: Some(*input), bytes, length };
        set_bits(changed).try_for_each(|index| put(bytes[index], rest))
    }

    fn unpack(&mut self, run: &mut &[u8]) -> Option<I> {
        if let (Some(unchanged), [0, rest @ ..]) = (self.input, *run) {
            *run = rest;
            return Some(unchanged);
        }
        let changed;
        (changed, *run) = postcard::take_from_bytes(run).ok()?;
        for index in set_bits(changed) {
            *self.bytes.get_mut(index)? = *run.split_off_first()?;
        }
        self.input = postcard::from_bytes(&self.bytes).ok();
        self.input
    }
}

fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The inputs of one machine's `players`, as far as they fit in `budget` bytes.
pub(in crate::net) fn pack_inputs<'i, I>(
    newest_first: impl Iterator<Item: IntoIterator<Item = &'i I>>,
    players: usize,
    budget: usize,
) -> Run
where
    I: Copy + PartialEq + Serialize + DeserializeOwned + 'i,
{
    let mut references = [Reference::ZEROS; MAX_LOCAL_PLAYERS];
    Run::write(players, newest_first.map(|inputs| (inputs, budget)), |inputs, rest| {
        references.iter_mut().zip(inputs).take(players).try_for_each(|(reference, input)| reference.pack(input, rest))
    })
}

/// A server's ticks, each as its hash, its inputs and a budget. It stops at the first that takes the run over its budget.
pub(in crate::net) fn pack_ticks<'i, I>(
    newest_first: impl Iterator<Item = (u64, &'i [I], usize)>,
    players: usize,
) -> Run
where
    I: Copy + PartialEq + Serialize + DeserializeOwned + 'i,
{
    let mut references = Reference::for_slots(players);
    Run::write(players, newest_first.map(|(hash, inputs, budget)| ((hash, inputs), budget)), |(hash, inputs), rest| {
        rest.split_off_mut(..size_of::<u64>())?.copy_from_slice(&hash.to_le_bytes());
        references.iter_mut().zip(inputs).try_for_each(|(reference, input)| reference.pack(input, rest))
    })
}

/// Commands with their numbers, oldest first. It also gives the number of the first that does not fit.
pub(in crate::net) fn pack_commands<'c>(
    commands: impl Iterator<Item = (Number, &'c TimedCommand)>,
) -> (Packed, Option<Number>) {
    let mut packed = Packed::new();
    for numbered in commands {
        let (start, length) = (packed.len(), encoded_size(&numbered));
        if start > 0 && start + length > RUN_BYTES {
            return (packed, Some(numbered.0));
        }
        packed.extend(core::iter::repeat_n(0, length));
        postcard::to_slice(&numbered, &mut packed[start..]).ok();
    }
    (packed, None)
}

/// The inputs of one machine's `players`, newest first, and for how many ticks, if the whole run is valid.
pub(in crate::net) fn unpack_inputs<I>(
    run: &[u8],
    players: usize,
) -> Option<(impl Iterator<Item = LocalInputs<I>> + Clone, usize)>
where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned,
{
    let mut references = [Reference::ZEROS; MAX_LOCAL_PLAYERS];
    checked(run, move |rest| {
        let mut inputs = LocalInputs::default();
        for (input, reference) in inputs.iter_mut().zip(&mut references).take(players) {
            *input = reference.unpack(rest)?;
        }
        (players > 0).then_some(inputs)
    })
}

/// A server's hashes and inputs, newest first, if the whole run is valid.
pub(in crate::net) fn unpack_ticks<I>(
    run: &[u8],
    players: usize,
) -> Option<impl Iterator<Item = (u64, Few<I, DEFAULT_PLAYERS>)>>
where
    I: Copy + PartialEq + Serialize + DeserializeOwned,
{
    let mut references = Reference::for_slots(players);
    let take = move |rest: &mut &[u8]| {
        let hash = u64::from_le_bytes(rest.split_off(..size_of::<u64>())?.try_into().ok()?);
        let mut inputs = Few::new();
        for reference in &mut references {
            push(&mut inputs, reference.unpack(rest)?);
        }
        Some((hash, inputs))
    };
    checked(run, take).map(|(ticks, _)| ticks)
}

/// Commands with their numbers, if all of them decode and are allowed.
pub(in crate::net) fn unpack_commands(
    packed: &[u8],
    is_allowed: impl Fn(&TimedCommand) -> bool + Clone,
) -> Option<impl Iterator<Item = (Number, TimedCommand)>> {
    let take = move |rest: &mut &[u8]| {
        let numbered: (Number, TimedCommand);
        (numbered, *rest) = postcard::take_from_bytes(rest).ok()?;
        is_allowed(&numbered.1).then_some(numbered)
    };
    checked(packed, take).map(|(commands, _)| commands)
}

/// Reads the run through once before handing it out, so that nothing is applied from a bad one.
fn checked<T>(
    mut run: &[u8],
    mut take: impl FnMut(&mut &[u8]) -> Option<T> + Clone,
) -> Option<(impl Iterator<Item = T> + Clone, usize)> {
    let (mut rest, mut trial, mut count) = (run, take.clone(), 0);
    while !rest.is_empty() {
        trial(&mut rest)?;
        count += 1;
    }
    Some((core::iter::from_fn(move || take(&mut run)), count))
}
