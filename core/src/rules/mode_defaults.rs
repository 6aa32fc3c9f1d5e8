//! The rules that come with a mode.

use super::layout::Sites;
use super::{Mode, Rules, Values};
use crate::math::proved::Scalar;

const SOCCAR: Sites = Sites {
    big_pads: (73, &[(3584, 0), (3072, 4096)]),
    small_pads: (
        70,
        &[
            (0, 1024),
            (0, 2816),
            (0, 4240),
            (1024, 0),
            (2048, 1036),
            (1788, 2300),
            (3584, 2484),
            (940, 3308),
            (1792, 4184),
        ],
    ),
    kickoff_spots: &[(-2048, -2560, 45), (2048, -2560, 135), (-256, -3840, 90), (256, -3840, 90), (0, -4608, 90)],
    respawn_spots: &[(-2688, -4608, 90), (-2304, -4608, 90), (2304, -4608, 90), (2688, -4608, 90)],
};

const HEATSEEKER: Sites =
    Sites { kickoff_spots: &[(-1000, -4620, 90), (1000, -4620, 90), (-2000, -4620, 90), (2000, -4620, 90)], ..SOCCAR };

const HOOPS: Sites = Sites {
    big_pads: (72, &[(2432, 0), (2176, 2944)]),
    small_pads: (64, &[(0, 2816), (1280, 2304), (1536, 1024), (512, 512)]),
    kickoff_spots: &[(-1536, -3072, 90), (1536, -3072, 90), (-256, -2816, 90), (256, -2816, 90), (0, -3200, 90)],
    respawn_spots: &[(-1920, -3072, 90), (-1152, -3072, 90), (1152, -3072, 90), (1920, -3072, 90)],
};

impl Mode {
    fn defaults(self) -> Values {
        match self {
            Self::Soccar => Values::DEFAULT,
            Self::Heatseeker => {
                Values { boost_start: Scalar::from_int(100), boost_use: Scalar::ZERO, ..Values::DEFAULT }
            }
            Self::Hoops => Values { ball_radius: const { Scalar::lit("96.3831") }, ..Values::DEFAULT },
        }
    }

    fn sites(self) -> &'static Sites {
        match self {
            Self::Soccar => &SOCCAR,
            Self::Heatseeker => &HEATSEEKER,
            Self::Hoops => &HOOPS,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard(&SOCCAR)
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
            self.replace_default_sites(old.sites(), new.sites());
        }
    }
}
