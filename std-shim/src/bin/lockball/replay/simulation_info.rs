//! `lockball replay info` for a game of one's own.

use std::fmt::{self, Display, Formatter};

use lockball::replay::{Loss, ReplayError, SimulationReplay};
use serde::Serialize;

use super::commands::CommandInfo;

#[derive(Serialize)]
pub(super) struct SimulationInfo {
    title: String,
    machine: String,
    format_version: u16,
    fingerprint: String,
    revision: u16,
    tick_rate: u32,
    players: Vec<Player>,
    first_tick: u32,
    last_tick: u32,
    last_hash: String,
    commands: Vec<CommandInfo>,
    desyncs: Vec<u32>,
    losses: Vec<Loss>,
}

#[derive(Serialize)]
struct Player {
    name: String,
}

impl SimulationInfo {
    pub(super) fn read(replay: &mut SimulationReplay) -> Result<Self, ReplayError> {
        let mut commands = Vec::new();
        for tick in replay.ticks() {
            commands.extend(replay.commands_at(tick)?.into_iter().map(CommandInfo::from));
        }
        Ok(Self {
            title: replay.title().to_owned(),
            machine: replay.machine().to_owned(),
            format_version: replay.format_version(),
            fingerprint: format!("{:016x}", replay.fingerprint()),
            revision: replay.revision(),
            tick_rate: replay.tick_rate(),
            players: replay.names().iter().map(|name| Player { name: name.clone() }).collect(),
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            last_hash: format!("{:016x}", replay.hash_at(replay.last_tick())?),
            commands,
            desyncs: replay.desyncs().collect(),
            losses: replay.losses().to_vec(),
        })
    }
}

/// Text from the file is escaped, so that it cannot steer the terminal.
impl Display for SimulationInfo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { fingerprint, revision, tick_rate, first_tick, last_tick, last_hash, .. } = self;
        let labels = [("title", &self.title), ("machine", &self.machine)];
        labels
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .try_for_each(|(heading, text)| writeln!(f, "{heading:9}{text:?}"))?;
        writeln!(f, "format   {}, of a game other than car soccer", self.format_version)?;
        writeln!(f, "game     fingerprint {fingerprint}, revision {revision}, {tick_rate} ticks a second")?;
        self.players
            .iter()
            .enumerate()
            .try_for_each(|(slot, player)| writeln!(f, "slot {slot}   {:?}", player.name))?;
        writeln!(f, "ticks    {first_tick} to {last_tick}, ending on hash {last_hash}")?;
        self.commands.iter().try_for_each(|command| writeln!(f, "{command}"))?;
        self.desyncs.iter().try_for_each(|tick| writeln!(f, "desync   tick {tick}"))?;
        let losses: Vec<String> = self.losses.iter().map(Loss::to_string).collect();
        write!(f, "file     {}", if losses.is_empty() { "intact".to_owned() } else { losses.join("; ") })
    }
}
