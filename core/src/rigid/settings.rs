//! What holds for a whole scene.

use serde::{Deserialize, Serialize};

use super::SceneError;
use super::limits::require;
use crate::math;
use crate::math::proved::{Scalar, Unit, Vec3};

/// What holds for a whole scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings(pub(super) Constants);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Constants {
    pub(super) tick_rate: u32,
    substep_rate: u32,
    pub(super) gravity: Vec3,
    pub(super) bounce_speed: Scalar,
}

impl Settings {
    /// For this many ticks a second, from 30 to 240.
    pub fn new(tick_rate: u32) -> Result<Self, SceneError> {
        let (gravity, bounce_speed) = (Vec3::from_ints(0, 0, -981), Scalar::from_int(100));
        Self::checked(Constants { tick_rate, substep_rate: 240, gravity, bounce_speed })
    }

    /// In uu/s², up to 10,000. By default it is 981 along −z.
    pub fn gravity(self, gravity: math::Vec3) -> Result<Self, SceneError> {
        Self::checked(Constants { gravity: gravity.proved(), ..self.0 })
    }

    /// The least number of solver steps in a second, from 120 to 960: 240 by default. Twice as many take up to twice
    /// the time, and make contacts and joints four times as stiff.
    pub fn substep_rate(self, substep_rate: u32) -> Result<Self, SceneError> {
        Self::checked(Constants { substep_rate, ..self.0 })
    }

    /// Bodies that meet more slowly than this do not bounce. It is in uu/s, from 1 to 10,000: 100 by default.
    pub fn bounce_speed(self, speed: math::Scalar) -> Result<Self, SceneError> {
        Self::checked(Constants { bounce_speed: speed.proved(), ..self.0 })
    }

    fn checked(values: Constants) -> Result<Self, SceneError> {
        values.check().map(|()| Self(values))
    }
}

impl Constants {
    pub(super) fn check(&self) -> Result<(), SceneError> {
        const MOST: Scalar = Scalar::from_int(10_000);
        require((30..=240).contains(&self.tick_rate), "tick_rate", "from 30 to 240")?;
        require((120..=960).contains(&self.substep_rate), "substep_rate", "from 120 to 960")?;
        require(!self.gravity.longer_than(MOST), "gravity", "at most 10000 uu/s²")?;
        require((Scalar::ONE..=MOST).contains(&self.bounce_speed), "bounce_speed", "from 1 to 10000 uu/s")
    }

    /// In seconds.
    pub(super) fn tick(&self) -> Unit {
        Unit::fraction(1, self.tick_rate as i32)
    }

    /// In a tick, for bodies of like mass.
    pub(super) fn substeps(&self) -> u32 {
        self.substep_rate.div_ceil(self.tick_rate)
    }
}
