//! Running a session in real time, until the match ends or the user stops it.

use std::cell::Cell;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::bail;
use lockball::net::{CueStatus, Ending, Notice, Session};
use lockball::transport::Transport;
use lockball::{EventKind, Game, Team};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::machine::{Machine, SessionKind};
use super::summary::Summary;
use crate::output::log;

/// Half a tick.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// Counts Ctrl-C and termination signals. The first leaves the match and tells the others; the second exits at once.
pub(super) struct Interrupts {
    pending: Arc<AtomicBool>,
    count: Cell<u32>,
}

impl Interrupts {
    pub(super) fn catch() -> anyhow::Result<Self> {
        let pending = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&pending))?;
        }
        // A hang-up ends only a match that reports to the terminal. `nohup` sends the reports elsewhere.
        #[cfg(unix)]
        signal_hook::flag::register(
            signal_hook::consts::SIGHUP,
            if std::io::IsTerminal::is_terminal(&std::io::stderr()) { Arc::clone(&pending) } else { Arc::default() },
        )?;
        Ok(Self { pending, count: Cell::new(0) })
    }

    pub(super) fn count(&self) -> u32 {
        self.count.set(self.count.get() + u32::from(self.pending.swap(false, Ordering::Relaxed)));
        self.count.get()
    }
}

pub(super) struct Live<'a> {
    pub(super) kind: SessionKind,
    pub(super) transport: Transport,
    pub(super) interrupts: Interrupts,
    pub(super) json: bool,
    /// For the first match.
    pub(super) machine: Machine,
    pub(super) series: &'a dyn Series,
}

/// What a command does about the matches after the first. Their numbers start from 2.
pub(super) trait Series {
    /// What will play and record one.
    fn machine(&self, number: u32) -> anyhow::Result<Machine>;

    /// Runs in each frame before one, when the last has been over for `waited`.
    fn between_matches(
        &self,
        _session: &mut dyn Session<Game<'_>>,
        _number: u32,
        _waited: Duration,
    ) -> anyhow::Result<()> {
        Ok(())
    }
}

/// The match that is being played, and how the earlier ones went.
struct Progress {
    number: u32,
    /// `None` between matches.
    machine: Option<Machine>,
    over_since: Instant,
    status: ExitCode,
}

impl Progress {
    fn sum_up(&mut self, session: &dyn Session<Game<'_>>, kind: SessionKind, json: bool) -> anyhow::Result<()> {
        self.over_since = Instant::now();
        let status = self.machine.take().map(|machine| Summary::new(vec![(machine, session)], kind).print(json));
        self.status = status.transpose()?.filter(|&status| status != ExitCode::SUCCESS).unwrap_or(self.status);
        Ok(())
    }

    /// For a match that has no result to print, but may have a replay.
    fn abandon(&mut self, session: &dyn Session<Game<'_>>) -> anyhow::Result<()> {
        let mut recordings = self.machine.take().into_iter().flat_map(|machine| machine.recordings);
        recordings.try_for_each(|recording| recording.finish(session.timeline().game().arena()).map(drop))
    }
}

impl Live<'_> {
    pub(super) fn play(self, session: &mut dyn Session<Game<'_>>) -> anyhow::Result<ExitCode> {
        let Self { kind, mut transport, interrupts, json, machine, series } = self;
        let mut progress =
            Progress { number: 1, machine: Some(machine), over_since: Instant::now(), status: ExitCode::SUCCESS };
        let (mut outcome, mut joined) = (Ok(()), false);
        let handle = |progress: &mut Progress, session: &mut dyn Session<Game<'_>>, notice| {
            if notice == Notice::Rematch {
                progress.abandon(session)?;
                progress.number += 1;
                progress.machine = Some(series.machine(progress.number)?);
            }
            progress.machine.as_mut().map_or(Ok(()), |machine| machine.handle_notice(session, notice))?;
            if let Notice::MatchOver(_) = notice { progress.sum_up(session, kind, json) } else { Ok(()) }
        };
        while session.ending().is_none() && interrupts.count() < 2 {
            std::thread::sleep(POLL_INTERVAL);
            if interrupts.count() > 0 || outcome.is_err() {
                session.leave();
            } else if progress.machine.is_none() {
                outcome = series.between_matches(session, progress.number + 1, progress.over_since.elapsed());
            }
            transport.run_frame(session, |session, notice| {
                joined |= matches!(notice, Notice::Joined { .. });
                log_line(kind, session, notice).inspect(|line| log(line));
                if outcome.is_ok() {
                    outcome = handle(&mut progress, session, notice);
                }
            });
        }
        let ending = session.ending();
        if let Some(cause) = transport.take_dial_error().filter(|_| ending == Some(Ending::TimedOut) || !joined) {
            log(format_args!("the last attempt to connect failed: {cause}"));
        }
        if transport.refused_connections() > 0 {
            log(format_args!("connections turned away: {}", transport.refused_connections()));
        }
        transport.leave(session);
        if outcome.is_err() || !joined && kind == SessionKind::Client {
            outcome.and(progress.abandon(session))?;
        }
        progress.sum_up(session, kind, json)?;
        match ending {
            Some(ending @ (Ending::TimedOut | Ending::Refused(_) | Ending::ServerRestarted)) => bail!("{ending}"),
            _ => Ok(progress.status),
        }
    }
}

fn log_line(kind: SessionKind, session: &dyn Session<Game<'_>>, notice: Notice) -> Option<String> {
    let world = session.timeline().confirmed();
    let who = |slot: Option<u8>| slot.map_or("a spectator".to_owned(), |slot| format!("the player of car {slot}"));
    let (tick, message) = match notice {
        Notice::Joined { slot, .. } if kind == SessionKind::Client => {
            (world.tick(), format!("joined as {}", who(slot)))
        }
        Notice::Joined { slot, .. } => (world.tick(), format!("{} joined", who(slot))),
        Notice::Left { slot, last_tick, .. } => (last_tick, format!("{} left", who(slot))),
        Notice::Named { slot } => (world.tick(), format!("car {slot} is {:?}", session.timeline().name(slot.into()))),
        Notice::Rematch => (world.tick(), "the next match begins".to_owned()),
        Notice::Resynced { tick } => (tick, "took the server's world".to_owned()),
        Notice::Desync { tick, ours, theirs, .. } => (tick, format!("DESYNC: {ours:016x} here, {theirs:016x} there")),
        Notice::Cue { status: CueStatus::Confirmed, event, .. } => {
            let ([blue, orange], EventKind::Goal { team, .. }) = (world.score(), event.kind) else { return None };
            (event.tick, format!("goal for {}, {blue}-{orange}", if team == Team::Blue { "blue" } else { "orange" }))
        }
        _ => return None,
    };
    Some(format!("tick {tick}: {message}"))
}
