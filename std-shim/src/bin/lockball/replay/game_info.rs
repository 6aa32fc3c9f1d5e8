//! What `lockball replay info` says of the game that was played. It can say more of car soccer, whose code it has.

use lockball::replay::{Replay, ReplayError};
use lockball::{Arena, CarStatistics, Phase, Rules};
use serde::Serialize;

use crate::scoreboard::Goal;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum GameInfo {
    CarSoccer(SoccerInfo),
    Other { fingerprint: String, revision: u16, tick_rate: u32 },
}

#[derive(Serialize)]
pub(super) struct SoccerInfo {
    pub(super) physics_revision: u16,
    pub(super) arena: String,
    /// `None` if this release cannot read them.
    pub(super) changed_rules: Option<Vec<String>>,
    pub(super) ended: bool,
    pub(super) score: [u16; 2],
    pub(super) goals: Vec<Goal>,
    /// By slot. They take a simulation, and without one `statistics_missing` says why.
    pub(super) statistics: Option<Vec<CarStatistics>>,
    pub(super) statistics_missing: Option<String>,
}

impl GameInfo {
    pub(super) fn read(replay: &mut Replay, arena: Arena) -> Result<Self, ReplayError> {
        if let Some(fingerprint) = replay.fingerprint() {
            let (revision, tick_rate) = (replay.revision(), replay.tick_rate());
            return Ok(Self::Other { fingerprint: format!("{fingerprint:016x}"), revision, tick_rate });
        }
        let mut goals = Vec::new();
        for tick in replay.ticks() {
            goals.extend(replay.events_at(tick)?.into_iter().filter_map(Goal::of));
        }
        let (statistics, last) = (replay.statistics(arena), replay.frame_at(replay.last_tick())?);
        Ok(Self::CarSoccer(SoccerInfo {
            physics_revision: replay.revision(),
            arena: replay.arena_fingerprint()?.map_or("built-in".to_owned(), |arena| format!("{arena:016x}")),
            changed_rules: replay.rules().ok().as_ref().map(changes),
            ended: last.phase == Phase::Ended && replay.witness().alone_after().is_none(),
            score: last.score,
            goals,
            statistics: statistics.as_ref().ok().map(|statistics| statistics.cars().to_vec()),
            statistics_missing: statistics.err().map(|error| error.to_string()),
        }))
    }
}

/// The mode unless it is soccer, and how `rules` depart from that mode's defaults.
fn changes(rules: &Rules) -> Vec<String> {
    let mut standard = Rules::default();
    let mode = rules.get("mode").filter(|_| rules.mode() != standard.mode());
    let mut changes = Vec::from_iter(mode.map(|mode| format!("mode={mode}")));
    standard.set_mode(rules.mode());
    for name in Rules::SETTINGS.iter().map(|setting| setting.name()) {
        let [value, usual] = [rules, &standard].map(|rules| rules.get(name).map(|value| value.to_string()));
        changes.extend(value.filter(|value| Some(value) != usual.as_ref()).map(|value| format!("{name}={value}")));
    }
    let others = [
        ("presets", rules.presets() != standard.presets()),
        ("pads", rules.pads() != standard.pads()),
        ("kickoff spots", rules.kickoff_spots() != standard.kickoff_spots()),
        ("respawn spots", rules.respawn_spots() != standard.respawn_spots()),
    ];
    changes.extend(others.into_iter().filter(|&(_, differs)| differs).map(|(name, _)| format!("other {name}")));
    changes
}
