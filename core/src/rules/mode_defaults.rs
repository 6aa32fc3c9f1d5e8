//! The rules that come with a mode, and which of them a user has set instead.

use super::layout::{Sites, spots};
use super::{Mode, Rules, Setting, Values};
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

const DROPSHOT: Sites = Sites {
    big_pads: (0, &[]),
    small_pads: (0, &[]),
    kickoff_spots: &[(-1867, -2379, 45), (1867, -2379, 135), (-256, -3576, 90), (256, -3576, 90), (0, -4088, 90)],
    respawn_spots: &[(-2560, -3100, 90), (-2176, -3408, 90), (2176, -3408, 90), (2560, -3100, 90)],
};

impl Mode {
    fn defaults(self) -> Values {
        match self {
            Self::Soccar => Values::DEFAULT,
            Self::Heatseeker => {
                Values { boost_start: Scalar::from_int(100), boost_use: Scalar::ZERO, ..Values::DEFAULT }
            }
            Self::Hoops => Values { ball_radius: const { Scalar::lit("96.3831") }, ..Values::DEFAULT },
            Self::Snowday => Values {
                ball_radius: const { Scalar::lit("116.91") },
                ball_mass: Scalar::from_int(50),
                ball_bounce: const { Scalar::lit("0.3") },
                ball_friction: const { Scalar::lit("0.1") },
                ..Values::DEFAULT
            },
            Self::Dropshot => Values {
                ball_radius: const { Scalar::lit("100.2565") },
                boost_start: Scalar::from_int(100),
                boost_refill: Scalar::from_int(10),
                ..Values::DEFAULT
            },
        }
    }

    fn sites(self) -> &'static Sites {
        match self {
            Self::Soccar | Self::Snowday => &SOCCAR,
            Self::Heatseeker => &HEATSEEKER,
            Self::Hoops => &HOOPS,
            Self::Dropshot => &DROPSHOT,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard(&SOCCAR)
    }
}

/// A bit for each setting by its place, and then for each of `LISTS`: whether a user has set it.
///
/// It decides only what a change of mode keeps, so it is neither stored nor compared.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Chosen(u32);

impl PartialEq for Chosen {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

const LISTS: [&str; 3] = ["pads", "kickoff-spots", "respawn-spots"];
pub(super) const PADS: usize = Rules::SETTINGS.len();
pub(super) const KICKOFF_SPOTS: usize = PADS + 1;
pub(super) const RESPAWN_SPOTS: usize = PADS + 2;
const _: () = assert!(RESPAWN_SPOTS < u32::BITS as usize, "each needs a bit");

impl Rules {
    pub(super) const fn choose(&mut self, place: usize) {
        self.chosen.0 |= 1 << place;
    }

    /// Whether a setting, or `pads`, `kickoff-spots` or `respawn-spots`, would take on another mode's default. It does
    /// unless it has been set. Of rules that were decoded, whatever has its mode's default counts as not set.
    pub fn follows_mode(&self, name: &str) -> bool {
        let setting = Setting::find(Self::SETTINGS, name).map(|(place, _)| place);
        let place = setting.or_else(|| Some(PADS + LISTS.iter().position(|&list| list == name)?));
        place.is_some_and(|place| self.follows(place, self.mode()))
    }

    fn follows(&self, place: usize, mode: Mode) -> bool {
        self.chosen.0 >> place & 1 == 0
            && match place {
                PADS => self.layout.pads == mode.sites().pads(),
                KICKOFF_SPOTS => self.layout.kickoff_spots == spots(mode.sites().kickoff_spots),
                RESPAWN_SPOTS => self.layout.respawn_spots == spots(mode.sites().respawn_spots),
                _ => self.values.to_array()[place] == mode.defaults().to_array()[place],
            }
    }

    /// Whatever followed the `old` mode gets the default of the present one.
    #[inline(never)]
    pub(crate) fn follow_mode(&mut self, old: Mode) {
        let new = self.mode();
        for place in 0..=RESPAWN_SPOTS {
            match place {
                _ if !self.follows(place, old) => self.choose(place),
                PADS => self.layout.pads = new.sites().pads(),
                KICKOFF_SPOTS => self.layout.kickoff_spots = spots(new.sites().kickoff_spots),
                RESPAWN_SPOTS => self.layout.respawn_spots = spots(new.sites().respawn_spots),
                _ => {
                    let stored = self.set_number(place, Values { mode: new, ..new.defaults() }.to_array()[place]);
                    debug_assert!(stored.is_ok(), "a mode's default is out of range");
                }
            }
        }
    }
}
