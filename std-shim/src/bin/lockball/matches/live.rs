//! Running a session in real time, until the match ends or the user stops it.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::bail;
use lockball::net::{CueStatus, Ending, Notice, Session};
use lockball::transport::Transport;
use lockball::{EventKind, Team};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::machine::{Machine, SessionKind};
use super::summary::Summary;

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
            if io::IsTerminal::is_terminal(&io::stderr()) { Arc::clone(&pending) } else { Arc::default() },
        )?;
        Ok(Self { pending, count: Cell::new(0) })
    }

    pub(super) fn count(&self) -> u32 {
        self.count.set(self.count.get() + u32::from(self.pending.swap(false, Ordering::Relaxed)));
        self.count.get()
    }
}

/// Prints to standard error. A closed pipe does not stop the match.
pub(super) fn log(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(super) struct Live {
    pub(super) kind: SessionKind,
    pub(super) transport: Transport,
    pub(super) machine: Machine,
    pub(super) interrupts: Interrupts,
}

impl Live {
    pub(super) fn play(self, session: &mut dyn Session, json: bool) -> anyhow::Result<ExitCode> {
        let Self { kind, mut transport, mut machine, interrupts } = self;
        let (mut outcome, mut joined) = (Ok(()), false);
        while session.ending().is_none() && interrupts.count() < 2 {
            std::thread::sleep(POLL_INTERVAL);
            if interrupts.count() > 0 || outcome.is_err() {
                session.leave();
            }
            transport.run_frame(session, |session, notice| {
                joined |= matches!(notice, Notice::Joined { .. });
                log_line(kind, session, notice).inspect(|line| log(line));
                if outcome.is_ok() {
                    outcome = machine.handle_notice(session, notice);
                }
            });
        }
        if let Some(cause) =
            transport.take_dial_error().filter(|_| session.ending() == Some(Ending::TimedOut) || !joined)
        {
            log(format_args!("the last attempt to connect failed: {cause}"));
        }
        if transport.refused_connections() > 0 {
            log(format_args!("connections turned away: {}", transport.refused_connections()));
        }
        drop(transport);
        let summary = Summary::new(vec![(machine, session)], kind);
        outcome?;
        let status = if joined || kind != SessionKind::Client { summary.print(json)? } else { ExitCode::SUCCESS };
        match session.ending() {
            Some(ending @ (Ending::TimedOut | Ending::Refused(_))) => bail!("{ending}"),
            _ => Ok(status),
        }
    }
}

fn log_line(kind: SessionKind, session: &dyn Session, notice: Notice) -> Option<String> {
    let world = session.timeline().confirmed();
    let who = |slot: Option<u8>| slot.map_or("a spectator".to_owned(), |slot| format!("the player of car {slot}"));
    let (tick, message) = match notice {
        Notice::Joined { slot, .. } if kind == SessionKind::Client => {
            (world.tick(), format!("joined as {}", who(slot)))
        }
        Notice::Joined { slot, .. } => (world.tick(), format!("{} joined", who(slot))),
        Notice::Left { slot, last_tick, .. } => (last_tick, format!("{} left", who(slot))),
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
