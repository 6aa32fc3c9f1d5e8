//! Runs of inputs, newest first, each coded against the same slot's input in the tick after it.
//!
//! An input is its postcard bytes, padded with zeros. It travels as a varint, whose bit `n` says that byte `n` has
//! changed, and then those bytes. A server's tick is its hash and then one input for each slot.

use heapless::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::net::protocol::MAX_LOCAL_PLAYERS;
use crate::net::schedule::Commands;
use crate::simulation::{MAX_INPUT_BYTES, MAX_PLAYERS};

/// A datagram less the longest header. A run shares them with the commands of its ticks.
pub(in crate::net) const RUN_BYTES: usize = 1000;
const _: () = assert!(MAX_INPUT_BYTES <= u64::BITS as usize, "the varint has a bit for each byte");

pub(in crate::net) type Packed = Vec<u8, RUN_BYTES>;

/// One tick's inputs of the players at one machine. The places that have no player do not travel.
pub(in crate::net) type LocalInputs<Input> = [Input; MAX_LOCAL_PLAYERS];

/// The bytes that are left for a run.
pub(in crate::net) fn room_beside(commands: &Commands) -> usize {
    RUN_BYTES - crate::fields::encoded_size(commands)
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

    fn pack(&mut self, input: I, run: &mut Packed) -> Option<()> {
        if self.input.replace(input) == Some(input) {
            return run.push(0).ok();
        }
        let mut bytes = [0; MAX_INPUT_BYTES];
        let length = postcard::to_slice(&input, &mut bytes).ok()?.len();
        let pairs = bytes.iter().zip(&self.bytes).take(length.max(self.length));
        let changed =
            pairs.enumerate().fold(0, |changed, (index, (new, old))| changed | u64::from(new != old) << index);
        for &byte in &*postcard::to_slice(&changed, &mut [0; 10]).ok()? {
            run.push(byte).ok()?;
        }
        (self.bytes, self.length) = (bytes, length);
        set_bits(changed).try_for_each(|index| run.push(bytes[index]).ok())
    }

    fn unpack(&mut self, run: &mut &[u8]) -> Option<I> {
        let changed;
        (changed, *run) = postcard::take_from_bytes(run).ok()?;
        for index in set_bits(changed) {
            *self.bytes.get_mut(index)? = *run.split_off_first()?;
        }
        if changed != 0 || self.input.is_none() {
            self.input = postcard::from_bytes(&self.bytes).ok();
        }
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

/// The inputs of one machine's `players`, if all of them fit.
pub(in crate::net) fn pack_inputs<I>(
    newest_first: impl Iterator<Item = LocalInputs<I>>,
    players: usize,
) -> Option<Packed>
where
    I: Copy + PartialEq + Serialize + DeserializeOwned,
{
    let (mut references, mut run) = ([Reference::ZEROS; MAX_LOCAL_PLAYERS], Packed::new());
    for inputs in newest_first {
        references
            .iter_mut()
            .zip(inputs)
            .take(players)
            .try_for_each(|(reference, input)| reference.pack(input, &mut run))?;
    }
    Some(run)
}

/// A server's ticks, each as its hash, its inputs and a budget. It stops at the first that takes the run over its budget.
pub(in crate::net) fn pack_ticks<'i, I>(newest_first: impl Iterator<Item = (u64, &'i [I], usize)>) -> Packed
where
    I: Copy + PartialEq + Serialize + DeserializeOwned + 'i,
{
    let (mut references, mut run) = ([Reference::ZEROS; MAX_PLAYERS], Packed::new());
    for (hash, inputs, budget) in newest_first {
        let length = run.len();
        let fits = run.extend_from_slice(&hash.to_le_bytes()).is_ok()
            && references.iter_mut().zip(inputs).all(|(reference, &input)| reference.pack(input, &mut run).is_some());
        if !fits || run.len() > budget {
            run.truncate(length);
            break;
        }
    }
    run
}

/// The inputs of one machine's `players`, newest first, and for how many ticks, if the whole run is valid.
pub(in crate::net) fn unpack_inputs<I>(
    run: &[u8],
    players: usize,
) -> Option<(impl Iterator<Item = LocalInputs<I>>, usize)>
where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned,
{
    let mut references = [Reference::ZEROS; MAX_LOCAL_PLAYERS];
    checked(run, move |rest| unpack_each(&mut references, players, rest).filter(|_| players > 0))
}

fn unpack_each<I, const N: usize>(references: &mut [Reference<I>; N], players: usize, run: &mut &[u8]) -> Option<[I; N]>
where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned,
{
    let mut inputs = [I::default(); N];
    for (input, reference) in inputs.iter_mut().zip(references).take(players) {
        *input = reference.unpack(run)?;
    }
    Some(inputs)
}

/// A server's hashes and inputs, newest first, if the whole run is valid.
pub(in crate::net) fn unpack_ticks<I>(
    run: &[u8],
    players: usize,
) -> Option<impl Iterator<Item = (u64, [I; MAX_PLAYERS])>>
where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned,
{
    let mut references = [Reference::ZEROS; MAX_PLAYERS];
    let take = move |rest: &mut &[u8]| {
        let hash = u64::from_le_bytes(rest.split_off(..size_of::<u64>())?.try_into().ok()?);
        Some((hash, unpack_each(&mut references, players, rest)?))
    };
    checked(run, take).map(|(ticks, _)| ticks)
}

/// Reads the run through once before handing it out, so that nothing is applied from a bad one.
fn checked<T>(
    mut run: &[u8],
    mut take: impl FnMut(&mut &[u8]) -> Option<T> + Clone,
) -> Option<(impl Iterator<Item = T>, usize)> {
    let (mut rest, mut trial, mut count) = (run, take.clone(), 0);
    while !rest.is_empty() {
        trial(&mut rest)?;
        count += 1;
    }
    Some((core::iter::from_fn(move || take(&mut run)), count))
}
