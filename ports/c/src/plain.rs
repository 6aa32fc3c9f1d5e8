//! The core's values as C has them. A `double` holds every fixed-point number exactly.

use lockball_core::math::{Fixed, Format, Quat, Vec3};
use lockball_core::{Phase, PresetId, Team};

use crate::event::LOCKBALL_NONE;
use crate::status::{LockballStatus, Outcome};
use crate::text::Why;

pub(crate) trait Plain: Copy {
    type C: Copy;
    fn to_c(self) -> Self::C;
    fn from_c(value: Self::C) -> Option<Self>;
}

/// Converts a value, or names its field as the cause.
pub(crate) fn from_c<T: Plain>(field: &str, value: T::C, why: &mut Why) -> Outcome<T> {
    T::from_c(value).ok_or(format_args!("the {field} is out of range")).map_err(why.because(LockballStatus::State))
}

macro_rules! plain {
    ($($core:ty => $c:ty: $to_c:expr, $from_c:expr;)*) => {$(
        impl Plain for $core {
            type C = $c;
            fn to_c(self) -> $c {
                ($to_c)(self)
            }
            fn from_c(value: $c) -> Option<Self> {
                ($from_c)(value)
            }
        }
    )*};
    ($($same:ty),*) => { plain!($($same => $same: core::convert::identity, Some;)*); };
}

/// In the order of `LockballPhase`.
const PHASES: [Phase; 5] = [Phase::FreePlay, Phase::Countdown, Phase::Playing, Phase::GoalPause, Phase::Ended];

plain!(bool, u8, i8, u16, i16, u32, u64);
plain! {
    Quat => [f64; 4]: |quat: Quat| quat.to_array().to_c(), Quat::from_f64_exact;
    Team => u8: |team: Team| team.index() as u8, |team| [Team::Blue, Team::Orange].get(usize::from(team)).copied();
    PresetId => u8: |preset: PresetId| preset.index() as u8, |preset| Some(PresetId::new(preset));
    Option<u8> => u8: |slot: Self| slot.unwrap_or(LOCKBALL_NONE), |slot| Some((slot != LOCKBALL_NONE).then_some(slot));
    Option<Team> => u8: |team: Self| team.map(Team::to_c).to_c(),
        |team| if team == LOCKBALL_NONE { Some(None) } else { Team::from_c(team).map(Some) };
    Phase => u32: |phase| PHASES.iter().take_while(|&&other| other != phase).count() as u32,
        |phase| PHASES.get(phase as usize).copied();
}

impl<F: Format> Plain for Fixed<F> {
    type C = f64;

    fn to_c(self) -> f64 {
        self.to_f64()
    }

    fn from_c(value: f64) -> Option<Self> {
        Self::from_f64(value)
    }
}

impl<F: Format> Plain for Vec3<Fixed<F>> {
    type C = [f64; 3];

    fn to_c(self) -> [f64; 3] {
        self.to_array().to_c()
    }

    fn from_c(parts: [f64; 3]) -> Option<Self> {
        Plain::from_c(parts).map(Self::from_array)
    }
}

impl<T: Plain, const N: usize> Plain for [T; N] {
    type C = [T::C; N];

    fn to_c(self) -> Self::C {
        self.map(T::to_c)
    }

    fn from_c(values: Self::C) -> Option<Self> {
        let mut items = [T::from_c(*values.first()?)?; N];
        for (item, value) in items.iter_mut().zip(values) {
            *item = T::from_c(value)?;
        }
        Some(items)
    }
}
