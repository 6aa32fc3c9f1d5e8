//! The impacts of the latest events, for a game to ask for when a cue arrives.

use crate::simulation::Impact;

const MOST_IMPACTS: usize = 32;

/// The newest is last.
pub(super) struct RecentImpacts<E>(pub(super) heapless::Vec<(E, Impact), MOST_IMPACTS, u8>);

impl<E: PartialEq> Extend<(E, Impact)> for RecentImpacts<E> {
    fn extend<I: IntoIterator<Item = (E, Impact)>>(&mut self, impacts: I) {
        for (event, impact) in impacts {
            // A rollback finds most events again.
            let same = self.0.iter().position(|(known, _)| *known == event);
            if let Some(outdated) = same.or(self.0.is_full().then_some(0)) {
                self.0.remove(outdated);
            }
            self.0.push((event, impact)).ok();
        }
    }
}
