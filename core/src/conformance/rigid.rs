//! The cases of rigid bodies.

use super::RandomScene;
use super::checkpoints::Trace;
use super::dice::Dice;
use crate::rigid::Scene;

/// So few that the case takes no more memory than the others.
const BODIES: usize = 5;

pub(super) fn usual(trace: &mut dyn Trace) -> Option<()> {
    play(trace, false, 6, 150)
}

pub(super) fn extreme(trace: &mut dyn Trace) -> Option<()> {
    play(trace, true, 10, 40)
}

fn play(trace: &mut dyn Trace, is_extreme: bool, scenes: u8, ticks: u16) -> Option<()> {
    for seed in 0..scenes {
        let seed = [seed];
        let mut play = RandomScene::with(Dice::new(&seed), is_extreme);
        let mut scene = Scene::<BODIES>::new(play.settings());
        (0..ticks).for_each(|_| trace.record(play.step(&mut scene)));
    }
    Some(())
}
