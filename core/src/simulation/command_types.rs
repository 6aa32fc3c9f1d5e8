//! Learns the types of a game's commands, which only its calls of [`Command::read`](super::Command::read) name.
//!
//! It is compiled only into the builds that `lockball fuzz` makes for the machine that it runs on.

use core::cell::RefCell;
use std::vec::Vec;

use serde::de::DeserializeOwned;

use crate::fields::vary;
use crate::math::Random;

/// Takes a command's bytes, or none, and writes those of a varied command of one type.
pub type CommandType = for<'o> fn(&[u8], &mut Random, &'o mut [u8]) -> Option<&'o [u8]>;

std::thread_local! {
    static READ: RefCell<Option<Vec<CommandType>>> = const { RefCell::new(None) };
}

/// The types that `apply` tries to read commands as.
pub fn command_types(apply: impl FnOnce()) -> Vec<CommandType> {
    READ.set(Some(Vec::new()));
    apply();
    READ.take().unwrap_or_default()
}

pub(super) fn note<T: DeserializeOwned>() {
    READ.with_borrow_mut(|read| read.iter_mut().for_each(|types| types.push(vary::<T>)));
}

#[test]
fn a_command_is_made_in_the_type_that_the_game_reads() {
    use super::Command;

    type Order = (bool, [u32; 5]);
    let types = command_types(|| _ = Command::from_bytes(&[]).unwrap().read::<Order>());
    let [make] = types[..] else { panic!("one type was read") };
    let made = Command::from_bytes(make(&[], &mut Random::new(3), &mut [0; 64]).unwrap()).unwrap();
    assert!(made.read::<Order>().is_some());
}
