//! `lockball replay info`.

use std::fmt::{self, Display, Formatter};

use lockball::replay::{Loss, Replay, ReplayError};
use lockball::simulation::{Command, Sender, TimedCommand};
use lockball::{Arena, PHYSICS_REVISION, Team};
use serde::Serialize;

use super::game_info::{GameInfo, SoccerInfo};
use super::{ReportArgs, about, open, report};
use crate::names::Names;
use crate::scoreboard::{Caveats, Goal};

#[derive(Serialize)]
struct Info {
    title: String,
    machine: String,
    format_version: u16,
    #[serde(flatten)]
    game: GameInfo,
    players: Vec<Player>,
    first_tick: u32,
    last_tick: u32,
    last_hash: String,
    commands: Vec<CommandInfo>,
    desyncs: Vec<u32>,
    losses: Vec<Loss>,
    #[serde(flatten)]
    caveats: Caveats,
    #[serde(skip)]
    tick_rate: u32,
    #[serde(skip)]
    names: Names,
}

#[derive(Serialize)]
struct Player {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<Team>,
}

pub(super) fn run(args: &ReportArgs) -> anyhow::Result<()> {
    let arena = args.arena.load()?;
    report(&Info::read(&mut open(&args.file)?, arena).map_err(about(&args.file))?, args.json)
}

impl Info {
    fn read(replay: &mut Replay, arena: Arena) -> Result<Self, ReplayError> {
        let mut commands = Vec::new();
        for tick in replay.ticks() {
            commands.extend(replay.commands_at(tick)?.into_iter().map(CommandInfo::from));
        }
        let team = |slot: usize| Some(replay.layout().ok()?.cars()[slot].team);
        let players =
            replay.names().iter().enumerate().map(|(slot, name)| Player { name: name.clone(), team: team(slot) });
        Ok(Self {
            players: players.collect(),
            names: Names::new((0..replay.names().len()).map_while(team), replay.names().to_vec()),
            title: replay.title().to_owned(),
            machine: replay.machine().to_owned(),
            format_version: replay.format_version(),
            game: GameInfo::read(replay, arena)?,
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            last_hash: format!("{:016x}", replay.hash_at(replay.last_tick())?),
            commands,
            desyncs: replay.desyncs().collect(),
            losses: replay.losses().to_vec(),
            caveats: Caveats::new(replay.witness(), replay.is_partial()),
            tick_rate: replay.tick_rate(),
        })
    }

    fn time(&self, tick: u32) -> String {
        let seconds = tick.wrapping_sub(self.first_tick) / self.tick_rate;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    fn write_setup(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "format   {}, ", self.format_version)?;
        match &self.game {
            GameInfo::Other { fingerprint, revision, tick_rate } => {
                writeln!(f, "of a game other than car soccer")?;
                writeln!(f, "game     fingerprint {fingerprint}, revision {revision}, {tick_rate} ticks a second")
            }
            GameInfo::CarSoccer(SoccerInfo { physics_revision, arena, changed_rules, .. }) => {
                write!(f, "physics revision {physics_revision}")?;
                if *physics_revision != PHYSICS_REVISION {
                    write!(f, " (this release has {PHYSICS_REVISION}: it can read this, but not simulate it)")?;
                }
                writeln!(f, "\narena    {arena}")?;
                match changed_rules.as_deref() {
                    None => Ok(()),
                    Some([]) => writeln!(f, "rules    standard"),
                    Some(changes) => writeln!(f, "rules    {}", changes.join(", ")),
                }
            }
        }
    }

    fn write_result(&self, f: &mut Formatter<'_>, soccer: &SoccerInfo) -> fmt::Result {
        let [blue, orange] = soccer.score;
        writeln!(f, "score    Blue {blue}, Orange {orange}{}", if soccer.ended { ", final" } else { "" })?;
        for Goal { tick, team, scorer } in &soccer.goals {
            let by = scorer.map(|slot| format!(" by {}", self.names.get(slot.into()))).unwrap_or_default();
            writeln!(f, "goal     tick {tick} ({}), for {team:?}{by}", self.time(*tick))?;
        }
        crate::scoreboard::write(f, soccer.statistics.as_deref().unwrap_or_default(), &self.names)?;
        soccer.statistics_missing.iter().try_for_each(|why| writeln!(f, "shots    not counted: {why}"))
    }
}

/// Text from the file is escaped, so that it cannot steer the terminal.
impl Display for Info {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (heading, text) in [("title", &self.title), ("machine", &self.machine)] {
            if !text.is_empty() {
                writeln!(f, "{heading:9}{text:?}")?;
            }
        }
        self.write_setup(f)?;
        self.players.iter().enumerate().try_for_each(|(slot, Player { name, team })| match team {
            Some(team) => writeln!(f, "car {slot}    {name:?}, {team:?}"),
            None => writeln!(f, "slot {slot}   {name:?}"),
        })?;
        let (first, last) = (self.first_tick, self.last_tick);
        writeln!(f, "ticks    {first} to {last} ({}), ending on hash {}", self.time(last), self.last_hash)?;
        if let GameInfo::CarSoccer(soccer) = &self.game {
            self.write_result(f, soccer)?;
        }
        self.caveats.write(f, &self.names)?;
        self.commands.iter().try_for_each(|command| writeln!(f, "{command}"))?;
        self.desyncs.iter().try_for_each(|tick| writeln!(f, "desync   tick {tick} ({})", self.time(*tick)))?;
        let damage = self.losses.iter().filter(|loss| !matches!(loss, Loss::Missing(_) | Loss::Alone { .. }));
        match damage.map(Loss::to_string).collect::<Vec<_>>().join("; ") {
            _ if self.losses.is_empty() => write!(f, "file     intact"),
            damage if damage.is_empty() => write!(f, "file     undamaged, but not the whole match"),
            damage => write!(f, "file     {damage}"),
        }
    }
}

#[derive(Serialize)]
struct CommandInfo {
    tick: u32,
    /// `None` for the server.
    by: Option<u8>,
    kind: &'static str,
    /// The slot that forfeits, or a custom command's bytes in hexadecimal.
    detail: Option<String>,
}

impl From<TimedCommand> for CommandInfo {
    fn from(TimedCommand { tick, sender, command, .. }: TimedCommand) -> Self {
        let (kind, detail) = match command {
            Command::Pause => ("pause", None),
            Command::Resume => ("resume", None),
            Command::Forfeit { slot } => ("forfeit", Some(slot.to_string())),
            Command::Custom(bytes) => ("custom", Some(hex::encode(&*bytes))),
            _ => ("other", None),
        };
        Self { tick, by: if let Sender::Player(slot) = sender { Some(slot) } else { None }, kind, detail }
    }
}

impl Display for CommandInfo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let by = self.by.map_or("the server".to_owned(), |slot| format!("slot {slot}"));
        write!(f, "command  tick {}, from {by}: {}", self.tick, self.kind)?;
        self.detail.iter().try_for_each(|detail| write!(f, " {detail}"))
    }
}
