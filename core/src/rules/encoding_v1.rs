//! Rules format 1, as release 1 wrote it.
//!
//! The tables and types are frozen. Every stored value is set by name, so it is kept whatever today's defaults, order
//! and representation are. When the rules change, edit only the `upgraded` functions.

use serde::Deserialize;

use super::error::RuleError;
use super::layout::{Pad, PadSize, Spot};
use super::preset::{Preset, PresetId};
use super::{Rules, Setting};
use crate::math::{Curve, Gain, Scalar, Vec3};

impl StoredRules<'_> {
    pub(super) fn upgraded(&self) -> Result<Rules, RuleError> {
        // A rule added since release 1 keeps its default. If that is not how release 1 played, set it here.
        let mut rules = Rules::default();
        for (&(name, choices), &number) in SETTINGS.iter().zip(&self.settings) {
            let (index, setting) = Setting::find(Rules::SETTINGS, name).ok_or(RuleError::UnknownName)?;
            if choices.is_empty() {
                rules.set_number(index, number)?;
            } else {
                let choice = (0..).map(Scalar::from_int).zip(choices).find(|&(place, _)| place == number);
                rules.set(name, choice.ok_or(RuleError::OutOfRange(setting))?.1)?;
            }
        }
        rules.set_pads(&self.pads.iter().map(StoredPad::upgraded).collect::<List<_, 40>>())?;
        let spots =
            |spots: &Spots| spots.iter().map(|&(x, y, heading)| Spot::new(x, y, heading)).collect::<List<_, 8>>();
        rules.set_kickoff_spots(&spots(&self.kickoff_spots))?;
        rules.set_respawn_spots(&spots(&self.respawn_spots))?;
        for (id, stored) in (0..).map(PresetId::new).zip(&self.presets) {
            let preset = stored.upgraded(rules.preset(id))?;
            if rules.put_preset(preset)? != id {
                return Err(RuleError::Malformed);
            }
        }
        Ok(rules)
    }
}

impl StoredPreset<'_> {
    /// What release 1 did not store comes from `base`.
    fn upgraded(&self, base: &Preset) -> Result<Preset, RuleError> {
        let mut preset = base.renamed(self.name)?;
        for (name, &number) in PRESET_SETTINGS.iter().zip(&self.settings) {
            preset.set_number(Setting::find(Preset::SETTINGS, name).ok_or(RuleError::UnknownName)?.0, number)?;
        }
        for (name, points) in CURVES.iter().zip(&self.curves) {
            preset.set_curve(name, Curve::new(points).map_err(|_| RuleError::Malformed)?)?;
        }
        Ok(preset)
    }
}

impl StoredPad {
    fn upgraded(&self) -> Pad {
        let [x, y, z] = self.position;
        Pad::new(Vec3::new(x, y, z), if self.is_small { PadSize::Small } else { PadSize::Big })
    }
}

/// Each setting's name and, for a choice, the words that its stored number counts through.
pub(super) const SETTINGS: [(&str, &[&str]); 23] = [
    ("gravity", &[]),
    ("ball-radius", &[]),
    ("ball-mass", &[]),
    ("ball-bounce", &[]),
    ("ball-friction", &[]),
    ("ball-drag", &[]),
    ("ball-max-speed", &[]),
    ("hit-strength", &[]),
    ("hit-friction", &["plane", "game"]),
    ("hit-timing", &["tick", "exact"]),
    ("boost-strength", &[]),
    ("boost-use", &[]),
    ("boost-start", &[]),
    ("boost-refill", &[]),
    ("demolitions", &["on", "off", "friendly-fire"]),
    ("respawn-seconds", &[]),
    ("stability", &["on", "off"]),
    ("sticky-force", &[]),
    ("goal-line", &[]),
    ("match-seconds", &[]),
    ("overtime-seconds", &[]),
    ("countdown-seconds", &[]),
    ("goal-pause-seconds", &[]),
];

pub(super) const PRESET_SETTINGS: [&str; 13] = [
    "hitbox-length",
    "hitbox-width",
    "hitbox-height",
    "hitbox-centre-x",
    "hitbox-centre-z",
    "front-axle-x",
    "front-wheel-y",
    "front-wheel-radius",
    "front-rest-length",
    "rear-axle-x",
    "rear-wheel-y",
    "rear-wheel-radius",
    "rear-rest-length",
];

pub(super) const CURVES: [&str; 4] = ["throttle-curve", "steer-curve", "slide-steer-curve", "side-grip-curve"];

type List<T, const N: usize> = heapless::Vec<T, N, u8>;
/// x, y and heading.
type Spots = List<(Scalar, Scalar, Gain), 8>;

#[derive(Deserialize)]
pub(super) struct StoredRules<'a> {
    settings: List<Scalar, { SETTINGS.len() }>,
    pads: List<StoredPad, 40>,
    kickoff_spots: Spots,
    respawn_spots: Spots,
    #[serde(borrow)]
    presets: List<StoredPreset<'a>, 8>,
}

#[derive(Deserialize)]
struct StoredPad {
    position: [Scalar; 3],
    is_small: bool,
}

#[derive(Deserialize)]
struct StoredPreset<'a> {
    name: &'a str,
    settings: List<Scalar, { PRESET_SETTINGS.len() }>,
    curves: List<List<(Scalar, Gain), 6>, { CURVES.len() }>,
}
