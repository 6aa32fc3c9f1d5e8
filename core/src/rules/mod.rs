//! What stays the same for a whole match, apart from the arena: settings, pads, spawn spots and car presets.

mod choice;
mod encoding;
mod encoding_v1;
mod error;
mod layout;
mod mode_defaults;
mod preset;
mod setting;
mod standard_presets;
mod table;

pub use choice::{BumpCones, Demolitions, HitFriction, HitTiming, Mode};
pub use encoding::EncodedRules;
pub use error::RuleError;
pub(crate) use layout::{MOST_PADS, Sites};
pub use layout::{Pad, PadSize, Spot};
pub use preset::{Preset, PresetId, Wheel};
pub use setting::{Setting, SettingRange, SettingValue};
use table::settings;

use crate::math::Scalar;

pub(crate) const MOST_PRESETS: usize = 8;

// Stored rules list these by position, so new ones go at the end.
settings! {
    Rules, Values => choose:
    gravity set_gravity "gravity" = 650 in -650..=3250, "Downward acceleration of cars and ball, in uu/s².";
    ball_radius set_ball_radius "ball-radius" = 91.25 in 60..=240, "In uu. A puck grows with it in every direction.";
    ball_mass set_ball_mass "ball-mass" = 30 in 15..=180, "A car's is 180.";
    ball_bounce set_ball_bounce "ball-bounce" = 0.6 in 0..=1, "The share of its speed into the arena that the ball gets back.";
    ball_friction set_ball_friction "ball-friction" = 0.35 in 0..=2, "The coefficient of friction between ball and arena.";
    ball_drag set_ball_drag "ball-drag" = 0.03 in 0..=0.5, "The share of its speed that the ball loses in a second.";
    ball_max_speed set_ball_max_speed "ball-max-speed" = 6000 in 100..=7000, "In uu/s. At most, the smallest ball moves less than its radius in a tick.";
    hit_strength set_hit_strength "hit-strength" = 1 in 0..=3, "A factor on the extra velocity that a car's hit gives the ball.";
    hit_friction set_hit_friction "hit-friction": HitFriction = HitFriction::Game, "Friction in a hit: in the whole plane of contact, or along one tangent as in the game.";
    hit_timing set_hit_timing "hit-timing": HitTiming = HitTiming::Tick, "Where a hit's direction comes from: the tick that finds the overlap, as in the game, or the moment of touch.";
    boost_strength set_boost_strength "boost-strength" = 991.66667 in 0..=6000, "The acceleration while boosting, in uu/s².";
    boost_use set_boost_use "boost-use" = 33.3 in 0..=200, "What a second of boosting takes from a tank of 100. 0 is unlimited boost.";
    boost_start set_boost_start "boost-start" = 33.33333 in 0..=100, "The tank at a kickoff and after a respawn.";
    boost_refill set_boost_refill "boost-refill" = 0 in 0..=200, "What a tank gains in a second while it is not in use. In Dropshot it waits a quarter of a second.";
    demolitions set_demolitions "demolitions": Demolitions = Demolitions::On, "Whether supersonic cars destroy opponents, nobody, or anybody.";
    respawn_seconds set_respawn_seconds "respawn-seconds" = 3 in 0.1..=60, "How long a demolished car is away.";
    stability set_stability "stability": bool = true, "Whether throttle rolls a tilted car onto its wheels.";
    sticky_force set_sticky_force "sticky-force" = 325 in 0..=1300, "The pull of the wheels towards the ground, in uu/s². On a wall it is three times this.";
    goal_line set_goal_line "goal-line" = 5124.25 in 100..=7900, "A goal is scored when the whole ball is past this |y|, in uu. A puck needs less, and Hoops and Dropshot do not use it.";
    match_seconds set_match_seconds "match-seconds" = 300 in 1..=32000, "The time on the clock.";
    overtime_seconds set_overtime_seconds "overtime-seconds" = 300 in 0..=32000, "The longest overtime, after which the match is a draw. 0 is no overtime.";
    countdown_seconds set_countdown_seconds "countdown-seconds" = 3 in 0..=60, "How long the cars stand still before a kickoff.";
    goal_pause_seconds set_goal_pause_seconds "goal-pause-seconds" = 3 in 0..=60, "How long play runs on after a goal, with the clock stopped.";
    bump_cones set_bump_cones "bump-cones": BumpCones = BumpCones::Game, "Where bumps and demolitions take a hitbox's centre to be: where the game does but alike at both ends, where it truly is, or exactly where the game does.";
    mode set_mode "mode": Mode = Mode::Soccar => follow_mode, "The game that is played. It brings its own defaults for the settings, pads and spots that have not been set.";
    dodge_dead_zone set_dodge_dead_zone "dodge-dead-zone" = 0.5 in 0..=3, "With less pitch, yaw and roll than this in all, a second jump is no dodge.";
}

/// The settings, pads, spawn spots and car presets of a match. The default is standard car soccer.
///
/// Each value is checked as it is set, against a range within which nothing can overflow.
///
/// ```
/// use lockball_core::{Demolitions, Rules, math::Scalar};
///
/// let mut rules = Rules::default();
/// rules.set_gravity(Scalar::from_int(325))?;
/// rules.set_demolitions(Demolitions::FriendlyFire);
/// rules.set("stability", "off")?;
/// assert!(!rules.stability());
/// assert!(rules.set("ball-radius", "5").is_err());
/// # Ok::<(), lockball_core::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) values: Values,
    layout: layout::Layout,
    /// Never empty.
    presets: heapless::Vec<Preset, MOST_PRESETS, u8>,
    chosen: mode_defaults::Chosen,
}

impl Rules {
    #[inline]
    pub(crate) fn standard(sites: &Sites) -> Self {
        Self {
            values: Values::DEFAULT,
            layout: layout::Layout::new(sites),
            presets: standard_presets::all().collect(),
            chosen: Default::default(),
        }
    }

    /// The presets, in the order of their [`PresetId`]s.
    pub fn presets(&self) -> &[Preset] {
        &self.presets
    }

    /// A preset, or the first if there is none with this identity.
    #[inline]
    pub fn preset(&self, id: PresetId) -> &Preset {
        self.presets.get(id.index()).unwrap_or(&self.presets[0])
    }

    /// The preset with this name, in any letter case.
    pub fn find_preset(&self, name: &str) -> Option<PresetId> {
        let index = self.presets.iter().position(|preset| preset.name().eq_ignore_ascii_case(name))?;
        Some(PresetId::new(index as u8))
    }

    /// Replaces the preset of the same name, or else adds this one. There is room for eight.
    pub fn put_preset(&mut self, preset: Preset) -> Result<PresetId, RuleError> {
        if let Some(id) = self.find_preset(preset.name()) {
            self.presets[id.index()] = preset;
            return Ok(id);
        }
        self.presets.push(preset).map_err(|_| RuleError::count("presets", 1, MOST_PRESETS))?;
        Ok(PresetId::new(self.presets.len() as u8 - 1))
    }
}
