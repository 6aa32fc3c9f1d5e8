//! The game of the samples `tug-*.lockball`. Like them, it never changes.

use lockball::simulation::{Command, Sender, Simulation};
use serde::{Deserialize, Serialize};

pub(crate) struct Tug;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rope {
    pub(crate) offset: i32,
    pub(crate) bonus: [u8; 2],
}

impl Simulation for Tug {
    type State = Rope;
    type Input = u8;
    type Event = ();

    const TICK_RATE: u32 = 60;
    const REVISION: u16 = 7;

    fn fingerprint(&self) -> u64 {
        0x746f_7567
    }

    fn step(&self, rope: &mut Rope, pulls: &[u8], _: &mut impl Extend<()>) {
        let [left, right] = [0, 1].map(|slot| i32::from(pulls[slot]) + i32::from(rope.bonus[slot]));
        rope.offset += right - left;
    }

    fn apply_command(&self, rope: &mut Rope, sender: Sender, command: &Command) {
        if let (Sender::Player(slot), Some(bonus)) = (sender, command.read()) {
            rope.bonus[usize::from(slot)] = bonus;
        }
    }
}
