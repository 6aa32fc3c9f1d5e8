//! `lockball replay info`.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use lockball::replay::{Loss, Replay, ReplayError};
use lockball::{Arena, CarStatistics, EventKind, PHYSICS_REVISION, Phase, Rules, TICK_RATE, Team};
use serde::Serialize;

use super::commands::CommandInfo;
use super::simulation_info::SimulationInfo;
use super::{about, arena, open_simulation, report};
use crate::game_args::ArenaArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .lockball file
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

#[derive(Serialize)]
struct Info {
    title: String,
    machine: String,
    format_version: u16,
    physics_revision: u16,
    arena: String,
    /// `None` if this release cannot read them.
    changed_rules: Option<Vec<String>>,
    players: Vec<Player>,
    first_tick: u32,
    last_tick: u32,
    last_hash: String,
    ended: bool,
    score: [u16; 2],
    goals: Vec<Goal>,
    commands: Vec<CommandInfo>,
    /// By slot. They take a simulation, and without one `statistics_missing` says why.
    statistics: Option<Vec<CarStatistics>>,
    statistics_missing: Option<String>,
    desyncs: Vec<u32>,
    losses: Vec<Loss>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    team: Team,
}

#[derive(Serialize)]
struct Goal {
    tick: u32,
    team: Team,
    scorer: Option<u8>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let baked = args.arena.load()?;
    let arena = arena(baked.as_deref())?;
    match Replay::open(&args.file) {
        Err(ReplayError::NotCarSoccer) => {
            report(&SimulationInfo::read(&mut open_simulation(&args.file)?).map_err(about(&args.file))?, args.json)
        }
        replay => {
            report(&replay.and_then(|mut replay| Info::read(&mut replay, arena)).map_err(about(&args.file))?, args.json)
        }
    }
}

impl Info {
    fn read(replay: &mut Replay, arena: Arena) -> Result<Self, ReplayError> {
        let (mut goals, mut commands) = (Vec::new(), Vec::new());
        for tick in replay.ticks() {
            let step = replay.step_at(tick)?;
            commands.extend(step.commands.into_iter().map(CommandInfo::from));
            goals.extend(step.events.into_iter().filter_map(|event| match event.kind {
                EventKind::Goal { team, scorer } => Some(Goal { tick, team, scorer }),
                _ => None,
            }));
        }
        let statistics = replay.statistics(arena);
        let last = replay.frame_at(replay.last_tick())?;
        let players = replay.names().iter().zip(replay.layout().cars());
        Ok(Self {
            title: replay.title().to_owned(),
            machine: replay.machine().to_owned(),
            format_version: replay.format_version(),
            physics_revision: replay.physics_revision(),
            arena: replay.arena_fingerprint().map_or("built-in".to_owned(), |arena| format!("{arena:016x}")),
            changed_rules: replay.rules().ok().as_ref().map(changes),
            players: players.map(|(name, car)| Player { name: name.clone(), team: car.team }).collect(),
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            last_hash: format!("{:016x}", replay.last_hash()?),
            ended: last.phase == Phase::Ended,
            score: last.score,
            goals,
            commands,
            statistics: statistics.as_ref().ok().map(|statistics| statistics.cars().to_vec()),
            statistics_missing: statistics.err().map(|error| error.to_string()),
            desyncs: replay.desyncs().collect(),
            losses: replay.losses().to_vec(),
        })
    }

    fn time(&self, tick: u32) -> String {
        let seconds = tick.wrapping_sub(self.first_tick) / TICK_RATE;
        format!("{}:{:02}", seconds / 60, seconds % 60)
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

/// Text from the file is escaped, so that it cannot steer the terminal.
impl Display for Info {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (heading, text) in [("title", &self.title), ("machine", &self.machine)] {
            if !text.is_empty() {
                writeln!(f, "{heading:9}{text:?}")?;
            }
        }
        write!(f, "format   {}, physics revision {}", self.format_version, self.physics_revision)?;
        if self.physics_revision != PHYSICS_REVISION {
            write!(f, " (this release has {PHYSICS_REVISION}: it can read this, but not simulate it)")?;
        }
        writeln!(f, "\narena    {}", self.arena)?;
        if let Some(changes) = &self.changed_rules {
            writeln!(f, "rules    {}", if changes.is_empty() { "standard".to_owned() } else { changes.join(", ") })?;
        }
        for (slot, Player { name, team }) in self.players.iter().enumerate() {
            writeln!(f, "car {slot}    {name:?}, {team:?}")?;
        }
        let (first, last) = (self.first_tick, self.last_tick);
        writeln!(f, "ticks    {first} to {last} ({}), ending on hash {}", self.time(last), self.last_hash)?;
        let [blue, orange] = self.score;
        writeln!(f, "score    Blue {blue}, Orange {orange}{}", if self.ended { ", final" } else { "" })?;
        for Goal { tick, team, scorer } in &self.goals {
            let scorer = scorer.and_then(|slot| self.players.get(usize::from(slot)));
            let by = scorer.map(|player| format!(" by {:?}", player.name)).unwrap_or_default();
            writeln!(f, "goal     tick {tick} ({}), for {team:?}{by}", self.time(*tick))?;
        }
        self.commands.iter().try_for_each(|command| writeln!(f, "{command}"))?;
        crate::scoreboard::write(f, self.statistics.as_deref().unwrap_or_default())?;
        self.statistics_missing.iter().try_for_each(|why| writeln!(f, "shots    not counted: {why}"))?;
        self.desyncs.iter().try_for_each(|tick| writeln!(f, "desync   tick {tick} ({})", self.time(*tick)))?;
        let losses: Vec<String> = self.losses.iter().map(Loss::to_string).collect();
        write!(f, "file     {}", if losses.is_empty() { "intact".to_owned() } else { losses.join("; ") })
    }
}
