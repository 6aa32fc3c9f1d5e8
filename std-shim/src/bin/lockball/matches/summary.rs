//! How a match went, for a person or as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::process::ExitCode;

use lockball::net::{Ending, Session};
use lockball::transport::Path;
use lockball::{CarStatistics, Game, TICK_RATE, Team};
use serde::Serialize;

use super::machine::{Machine, SessionKind};
use super::recording::Written;
use crate::names::Names;
use crate::scoreboard::{Caveats, Goal};

#[cfg(test)]
mod tests;

/// Differing fields shown to a person. JSON has them all.
const FIELDS_SHOWN: usize = 8;

/// The result on the first machine, with the desyncs that any machine found.
#[derive(Serialize)]
pub(super) struct Summary {
    /// From 1.
    #[serde(rename = "match")]
    match_number: u32,
    /// How many are planned, if the server has said.
    matches: Option<u32>,
    ticks: u32,
    score: [u16; 2],
    overtime: bool,
    hash: String,
    /// The fewest ticks that any machine found equal. A server compares nothing itself.
    agreed_ticks: Option<u64>,
    /// Whether every machine that compares hashes found the last one equal.
    final_hash_agreed: bool,
    /// The number of ticks at which machines were found to differ.
    desyncs: usize,
    first_desync_tick: Option<u32>,
    first_desync_fields: Vec<String>,
    /// Whether the match was played to its end, and not by this machine alone.
    finished: bool,
    /// The slot that gave it up.
    forfeit: Option<u8>,
    goals: Vec<Goal>,
    /// By slot.
    statistics: Vec<CarStatistics>,
    #[serde(flatten)]
    caveats: Caveats,
    machines: Vec<MachineStats>,
    replays: Vec<String>,
    page: Option<String>,
    #[serde(skip)]
    names: Names,
    /// Whether late inputs were predicted, and so did not stall the match.
    #[serde(skip)]
    predicts: bool,
    #[serde(skip)]
    write_failure: Option<anyhow::Error>,
}

#[derive(Serialize)]
struct MachineStats {
    name: String,
    slot: Option<usize>,
    ticks: u32,
    ticks_present: u32,
    hash: String,
    round_trip_ms: u128,
    loss_percent: f64,
    buffer_depth: u32,
    inputs: u64,
    starved_inputs: u64,
    rollbacks: u64,
    resimulated_ticks: u64,
    corrections: u64,
    total_correction_uu: u64,
    largest_correction_uu: f64,
    snapshots: u64,
    bytes_sent: u64,
    bytes_received: u64,
    dropped_messages: u64,
    dropped_cues: u64,
    dropped_notices: u64,
    paths: BTreeMap<u32, Path>,
}

impl MachineStats {
    fn of(machine: &Machine, session: &dyn Session<Game<'_>>) -> Self {
        let (stats, timeline) = (session.stats(), session.timeline());
        Self {
            name: machine.name.clone(),
            slot: session.slot(),
            ticks: timeline.confirmed().tick(),
            ticks_present: machine.ticks_present,
            hash: format!("{:016x}", timeline.confirmed_hash()),
            round_trip_ms: stats.round_trip.as_millis(),
            loss_percent: f64::from(stats.loss_permille()) / 10.0,
            buffer_depth: stats.buffer_depth,
            inputs: stats.inputs,
            starved_inputs: stats.starved_inputs,
            rollbacks: stats.rollbacks,
            resimulated_ticks: stats.resimulated_ticks,
            corrections: stats.corrections,
            total_correction_uu: stats.total_correction,
            largest_correction_uu: stats.largest_correction.to_f64(),
            snapshots: stats.snapshots,
            bytes_sent: stats.bytes_sent,
            bytes_received: stats.bytes_received,
            dropped_messages: stats.dropped.total(),
            dropped_cues: stats.dropped_cues,
            dropped_notices: stats.dropped_notices,
            paths: machine.paths.clone(),
        }
    }
}

impl Summary {
    /// Sums up, and finishes the recordings. The first machine gives the result, and `kind` is its kind.
    pub(super) fn new(machines: Vec<(Machine, &dyn Session<Game<'_>>)>, kind: SessionKind) -> Self {
        let (first, session) = &machines[0];
        let world = session.timeline().confirmed();
        let mut desyncs: Vec<_> = machines.iter().flat_map(|(machine, _)| machine.desyncs.clone()).collect();
        desyncs.sort_by_key(|desync| (desync.tick, desync.fields.is_empty()));
        desyncs.dedup_by_key(|desync| desync.tick);
        let comparers = machines.iter().skip((kind == SessionKind::Server).into());
        let agreed_ticks = comparers.clone().map(|(_, session)| session.stats().agreed_ticks).min();
        let mut last_agreed = comparers.map(|(_, session)| session.stats().agreed_tick);
        let caveats = first.tally.caveats(session.stats().dropped_cues > 0 || session.stats().dropped_notices > 0);
        let mut summary = Self {
            match_number: session.timeline().match_number(),
            matches: session.timeline().planned_matches(),
            ticks: world.tick(),
            score: world.score(),
            overtime: world.is_overtime(),
            hash: format!("{:016x}", world.hash()),
            agreed_ticks,
            final_hash_agreed: !caveats.alone && agreed_ticks > Some(0) && last_agreed.all(|tick| tick == world.tick()),
            desyncs: desyncs.len(),
            first_desync_tick: desyncs.first().map(|desync| desync.tick),
            first_desync_fields: desyncs.first().map(|desync| desync.fields.clone()).unwrap_or_default(),
            finished: first.result == Some(Ending::Finished),
            forfeit: if let Some(Ending::Forfeited { slot }) = first.result { Some(slot) } else { None },
            goals: first.tally.goals.clone(),
            statistics: first.tally.statistics.cars().to_vec(),
            caveats,
            machines: machines.iter().map(|(machine, session)| MachineStats::of(machine, *session)).collect(),
            replays: Vec::new(),
            page: None,
            names: Names::of(session.timeline()),
            predicts: kind == SessionKind::Peer && session.stats().rollbacks > 0,
            write_failure: None,
        };
        for (machine, session) in machines {
            machine
                .recordings
                .into_iter()
                .for_each(|recording| summary.note(recording.finish(session.timeline().game().arena())));
        }
        summary
    }

    fn note(&mut self, written: anyhow::Result<Option<Written>>) {
        match written {
            Ok(Some(Written { replay, page })) => {
                self.replays.push(replay.display().to_string());
                self.page = self.page.take().or(page.map(|page| page.display().to_string()));
            }
            Ok(None) => {}
            Err(error) => drop(self.write_failure.get_or_insert(error)),
        }
    }

    /// Prints the result even if a recording failed, which is then the command's error.
    pub(super) fn print(self, json: bool) -> anyhow::Result<ExitCode> {
        let text = if json { serde_json::to_string(&self)? + "\n" } else { self.to_string() };
        let printed = io::stdout().write_all(text.as_bytes());
        let has_failed = self.has_failed();
        self.write_failure.map_or(Ok(()), Err)?;
        if has_failed {
            return Ok(ExitCode::FAILURE);
        }
        Ok(printed.map(|()| ExitCode::SUCCESS)?)
    }

    fn has_failed(&self) -> bool {
        self.desyncs > 0 || self.caveats.alone
    }

    fn write_goal(&self, f: &mut Formatter<'_>, Goal { tick, team, scorer }: Goal) -> fmt::Result {
        let (seconds, team) = (tick / TICK_RATE, if team == Team::Blue { "blue" } else { "orange" });
        let by = scorer.map(|slot| format!(", by {}", self.names.get(slot.into()))).unwrap_or_default();
        writeln!(f, "goal     {:>2}:{:02}  {team}{by}", seconds / 60, seconds % 60)
    }

    fn write_stats(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let starved = if self.predicts { "guessed" } else { "starved" };
        write!(f, "\n            round trip   loss  {starved}  rollbacks")?;
        writeln!(f, "  corrections (mean, largest)  KB/s out    in")?;
        for machine in &self.machines {
            let MachineStats { name, round_trip_ms, loss_percent, rollbacks, corrections, .. } = machine;
            let starved = 100.0 * machine.starved_inputs as f64 / machine.inputs.max(1) as f64;
            let mean = machine.total_correction_uu / corrections.max(&1);
            let corrections = format!("{corrections} ({mean} uu, {:.0} uu)", machine.largest_correction_uu);
            let rate =
                |bytes: u64| bytes as f64 / 1000.0 * f64::from(TICK_RATE) / f64::from(machine.ticks_present.max(1));
            let (sent, received) = (rate(machine.bytes_sent), rate(machine.bytes_received));
            write!(f, "{name:<12}{round_trip_ms:>7} ms{loss_percent:>6.1}%{starved:>8.1}%{rollbacks:>11}")?;
            writeln!(f, "{corrections:>29}{sent:>10.1}{received:>6.1}")?;
        }
        for MachineStats { paths, .. } in self.machines.iter().filter(|machine| !machine.paths.is_empty()) {
            let paths: Vec<_> = paths.iter().map(|(address, path)| format!("{path} to machine {address}")).collect();
            writeln!(f, "paths       {}", paths.join(", "))?;
        }
        for MachineStats { name, dropped_cues: cues, dropped_notices: notices, .. } in &self.machines {
            if cues + notices > 0 {
                writeln!(f, "dropped  {cues} events and {notices} notices, for which {name} had no room")?;
            }
        }
        writeln!(f)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_stats(f)?;
        crate::scoreboard::write(f, &self.statistics, &self.names)?;
        writeln!(f)?;
        self.goals.iter().try_for_each(|&goal| self.write_goal(f, goal))?;
        match (self.match_number, self.matches) {
            (1, None | Some(1)) => {}
            (number, None) => writeln!(f, "match    {number}")?,
            (number, Some(planned)) => writeln!(f, "match    {number} of {planned}")?,
        }
        let remark = match (self.finished, self.overtime) {
            _ if self.caveats.alone => ", played alone",
            (false, _) if self.forfeit.is_some() => ", forfeited",
            (false, _) => ", unfinished",
            (true, true) => ", after overtime",
            (true, false) => "",
        };
        writeln!(f, "score    blue {}, orange {}{remark}", self.score[0], self.score[1])?;
        self.caveats.write(f, &self.names)?;
        match self.agreed_ticks {
            Some(agreed) => writeln!(f, "agreed   {agreed} of {} ticks", self.ticks)?,
            None => writeln!(f, "ticks    {}", self.ticks)?,
        }
        writeln!(f, "hash     {}", self.hash)?;
        if !self.final_hash_agreed && self.desyncs == 0 && !self.caveats.alone {
            let why = if self.agreed_ticks.is_some() {
                "could not be compared on every machine"
            } else {
                "is compared by the clients, not here"
            };
            writeln!(f, "note     the final hash {why}")?;
        }
        if let Some(tick) = self.first_desync_tick {
            writeln!(f, "DESYNC   first at tick {tick}, {} in all", self.desyncs)?;
            self.first_desync_fields.iter().take(FIELDS_SHOWN).try_for_each(|field| writeln!(f, "         {field}"))?;
        }
        self.replays.iter().try_for_each(|replay| writeln!(f, "replay   {replay}"))?;
        self.page.iter().try_for_each(|page| writeln!(f, "page     {page} (open it in a browser)"))
    }
}
