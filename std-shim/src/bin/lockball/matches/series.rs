//! The matches of one session: who plays and records each, which of them get a result, and the status that follows.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use lockball::net::{Ending, Notice, Session};
use lockball::transport::{Path, Transport};
use lockball::{Game, Simulation};

use super::commentary;
use super::machine::{Machine, SessionKind};
use super::recording::Written;
use super::summary::Summary;
use crate::output::{ERROR_STATUS, is_closed_pipe, log};

/// What a command does as its matches go by. Their numbers are the server's, from 1.
pub(super) trait Series {
    /// What will play and record one.
    fn machine(&self, number: u32) -> anyhow::Result<Machine>;

    /// Runs once on a client, when it has learnt which match it is in and how many are planned.
    fn joined(&self, _number: u32, _planned: Option<u32>) {}

    /// Runs in each frame before one, when the last has been over for `waited`.
    fn between_matches(
        &self,
        _session: &mut dyn Session<Game<'_>>,
        _number: u32,
        _waited: Duration,
    ) -> anyhow::Result<()> {
        Ok(())
    }

    /// Runs after a frame, for each machine that has joined or become the host in it.
    fn introduce(&self, _transport: &Transport, _notice: Notice) {}
}

/// The match that is being played, and how the earlier ones went.
pub(super) struct Progress<'a> {
    series: &'a dyn Series,
    kind: SessionKind,
    json: bool,
    number: u32,
    /// `None` between matches.
    machine: Option<Machine>,
    /// Whether a tick of this match was confirmed here. Without one there is no result, and nothing to record.
    has_played: bool,
    pub(super) has_joined: bool,
    has_any_result: bool,
    over_since: Instant,
    status: ExitCode,
}

impl<'a> Progress<'a> {
    /// `machine` is for the first match.
    pub(super) fn new(series: &'a dyn Series, kind: SessionKind, json: bool, machine: Machine) -> Self {
        Self {
            series,
            kind,
            json,
            number: 1,
            machine: Some(machine),
            has_played: false,
            has_joined: false,
            has_any_result: false,
            over_since: Instant::now(),
            status: ExitCode::SUCCESS,
        }
    }

    pub(super) fn before_frame(&self, session: &mut dyn Session<Game<'_>>) -> anyhow::Result<()> {
        if self.machine.is_some() {
            return Ok(());
        }
        self.series.between_matches(session, self.number + 1, self.over_since.elapsed())
    }

    pub(super) fn note_paths(&mut self, paths: &BTreeMap<u32, Path>) {
        self.machine.iter_mut().for_each(|machine| machine.paths.extend(paths));
    }

    pub(super) fn handle_notice(&mut self, session: &mut dyn Session<Game<'_>>, notice: Notice) -> anyhow::Result<()> {
        if notice == Notice::Rematch {
            self.give_up_missed_matches(session);
        }
        commentary::line(self.kind, session, notice).inspect(|line| log(line));
        match notice {
            Notice::Joined { .. } if !self.has_joined => {
                self.has_joined = true;
                if self.kind == SessionKind::Client {
                    self.begin_match(session)?;
                    self.series.joined(self.number, session.timeline().planned_matches());
                }
            }
            Notice::Rematch => self.begin_match(session)?,
            Notice::Confirmed { .. } => self.has_played = true,
            _ => {}
        }
        if let Some(machine) = &mut self.machine {
            machine.handle_notice(session, notice);
        }
        if let Notice::MatchOver(_) = notice {
            self.sum_up(session);
        }
        Ok(())
    }

    /// `is_own_choice` says that the user stopped this machine, which is no failure.
    pub(super) fn finish(mut self, session: &dyn Session<Game<'_>>, is_own_choice: bool) -> anyhow::Result<ExitCode> {
        self.sum_up(session);
        let planned = session.timeline().planned_matches().filter(|&planned| planned > 1);
        match (session.ending(), planned) {
            (Some(ending @ (Ending::TimedOut | Ending::Refused(_) | Ending::ServerRestarted)), _) => bail!("{ending}"),
            (Some(ending @ Ending::StateUnreadable(_)), _) => bail!("{ending}"),
            (_, Some(planned)) if self.number == planned && is_over(session) => {
                log(format_args!("the series is over, after all {planned} matches"));
            }
            (_, Some(planned)) => {
                let place =
                    format!("{} match {} of {planned}", if is_over(session) { "after" } else { "in" }, self.number);
                ensure!(is_own_choice, "the server stopped the series {place}");
                log(format_args!("left the series {place}"));
            }
            _ => {}
        }
        ensure!(self.has_any_result || is_own_choice, "there is no result: this machine played no tick of a match");
        Ok(self.status)
    }

    fn begin_match(&mut self, session: &dyn Session<Game<'_>>) -> anyhow::Result<()> {
        (self.number, self.has_played, self.machine) = (session.timeline().match_number(), false, None);
        if is_over(session) {
            log(format_args!("match {} is already over, so there is no result for it here", self.number));
        } else {
            self.machine = Some(self.series.machine(self.number)?);
        }
        Ok(())
    }

    fn sum_up(&mut self, session: &dyn Session<Game<'_>>) {
        self.over_since = Instant::now();
        if self.machine.is_some() && !self.has_played && is_over(session) {
            self.miss(self.number);
        }
        let Some(machine) = self.machine.take_if(|_| self.has_played) else { return self.abandon(session) };
        self.has_any_result = true;
        match Summary::new(vec![(machine, session)], self.kind).print(self.json) {
            Ok(ExitCode::SUCCESS) => {}
            Ok(status) => self.status = status,
            // The players have their series whether or not its results are read.
            Err(error) if is_closed_pipe(&error) => {}
            Err(error) => self.fail(&error),
        }
    }

    /// For a rematch that finds this machine still in an earlier match, or that is not the next one.
    fn give_up_missed_matches(&mut self, session: &dyn Session<Game<'_>>) {
        let first = self.number + u32::from(self.machine.is_none());
        (first..session.timeline().match_number()).for_each(|number| self.miss(number));
        self.abandon(session);
    }

    fn miss(&mut self, number: u32) {
        log(format_args!("there is no result for match {number}: this machine was out of touch at its end"));
        self.status = ExitCode::FAILURE;
    }

    /// For a match that has no result to print, but may have a replay.
    fn abandon(&mut self, session: &dyn Session<Game<'_>>) {
        for recording in self.machine.take().into_iter().flat_map(|machine| machine.recordings) {
            let arena = session.timeline().game().arena();
            match if self.has_played { recording.finish(arena) } else { recording.discard().map(|()| None) } {
                Ok(Some(Written { replay, .. })) => log(format_args!("what it saw is in {}", replay.display())),
                Ok(None) => {}
                Err(error) => self.fail(&error),
            }
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        log(format_args!("error: {error:#}"));
        self.status = ERROR_STATUS.into();
    }
}

fn is_over(session: &dyn Session<Game<'_>>) -> bool {
    session.timeline().game().is_over(session.timeline().confirmed())
}
