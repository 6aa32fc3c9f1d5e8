//! What the command cannot do with a replay unless it has the game's types.

#[path = "../src/replay/shape/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the harness only makes shapes")]
mod shape;

use game::lockball_core::simulation::{Simulation, restore};

use self::shape::{Root, Shape};
use crate::messages::{Saved, Start, Step, encode};
use crate::play::input;

/// How many seeds are tried for one that gives a real match's level.
const SEEDS: u64 = 256;

pub(crate) fn shape<S: Simulation>(states: &[&[u8]], steps: &[&[u8]]) -> Vec<u8> {
    let mut shape = Shape::default();
    for state in states.iter().filter_map(|bytes| postcard::from_bytes::<S::State>(bytes).ok()) {
        shape.trace(Root::State, &state);
    }
    for step in steps.iter().filter_map(|bytes| postcard::from_bytes::<Step<&[u8]>>(bytes).ok()) {
        shape.trace(Root::Inputs, &Vec::from_iter(step.inputs.into_iter().map(input::<S>)));
    }
    encode(&shape)
}

/// A match's first state is only of use in its own level. A replay of car soccer has no fingerprint, but all its rules.
pub(crate) fn adopt<S: Simulation>(
    start: fn(u64) -> (S, S::State),
    fingerprint: Option<u64>,
    saved: Saved,
    inputs: &[&[u8]],
) -> Option<(Start, Vec<Vec<Vec<u8>>>)> {
    let by_slot = |bytes: &&[u8]| {
        let (inputs, rest) = postcard::take_from_bytes::<Vec<S::Input>>(bytes).ok()?;
        rest.is_empty().then(|| inputs.iter().map(encode).collect())
    };
    let inputs = inputs.iter().map(by_slot).collect::<Option<_>>()?;
    let is_its_level = |&seed: &u64| {
        let simulation = start(seed).0;
        let simulation = simulation.with_rules(&saved.rules).or(fingerprint.map(|_| simulation));
        simulation.is_some_and(|it| {
            fingerprint.is_none_or(|recorded| recorded == it.fingerprint())
                && restore(&it, saved.revision, &saved.snapshot).is_some()
        })
    };
    let seed = (0..SEEDS).find(is_its_level);
    Some((Start { seed: seed.unwrap_or(0), saved: seed.map(|_| saved) }, inputs))
}
