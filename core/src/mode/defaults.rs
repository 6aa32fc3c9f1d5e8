//! The rules that come with a mode.

use crate::rules::{Mode, Rules, Values};

impl Mode {
    fn defaults(self) -> Values {
        let mut values = Values::DEFAULT;
        (self.model().defaults)(&mut values);
        values
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard(&super::soccar::SOCCAR.sites)
    }
}

impl Rules {
    /// Whatever still has the default of the `old` mode gets that of the present one.
    #[inline(never)]
    pub(crate) fn follow_mode(&mut self, old: Mode) {
        let new = self.mode();
        if new != old {
            let [own, from, to] = [self.values, old.defaults(), new.defaults()].map(Values::to_array);
            for index in (0..own.len()).filter(|&index| own[index] == from[index] && from[index] != to[index]) {
                let stored = self.set_number(index, to[index]);
                debug_assert!(stored.is_ok(), "a mode's default is out of range");
            }
            self.replace_default_sites(&old.model().sites, &new.model().sites);
        }
    }
}
