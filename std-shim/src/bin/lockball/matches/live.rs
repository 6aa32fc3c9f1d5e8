//! Running a session in real time, until the match ends or the user stops it.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::bail;
use lockball::net::{CueStatus, Ending, Notice, Session};
use lockball::transport::Transport;
use lockball::{EventKind, Team};

use super::machine::{Machine, Part};
use super::summary::Summary;

/// Half a tick.
pub(super) const FRAME: Duration = Duration::from_millis(4);

/// Counts Ctrl-C and termination signals. The first leaves in good order; the second waits for nobody.
pub(super) struct Interrupts(Arc<AtomicU32>);

impl Interrupts {
    pub(super) fn catch() -> anyhow::Result<Self> {
        let count = Arc::new(AtomicU32::new(0));
        let counter = Arc::clone(&count);
        ctrlc::set_handler(move || _ = counter.fetch_add(1, Ordering::Relaxed))?;
        Ok(Self(count))
    }

    fn count(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A line of commentary. A match goes on without a reader for it.
pub(super) fn say(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(super) struct Live {
    pub(super) part: Part,
    pub(super) transport: Transport,
    pub(super) machine: Machine,
    pub(super) interrupts: Interrupts,
}

impl Live {
    pub(super) fn play(self, session: &mut dyn Session, json: bool) -> anyhow::Result<ExitCode> {
        let Self { part, mut transport, mut machine, interrupts } = self;
        let (mut outcome, mut joined) = (Ok(()), part != Part::Client);
        while session.ending().is_none() && interrupts.count() < 2 {
            std::thread::sleep(FRAME);
            if interrupts.count() > 0 || outcome.is_err() {
                session.leave();
            }
            transport.run_frame(session, |session, notice| {
                joined |= matches!(notice, Notice::Joined { .. });
                commentary(part, session, notice).inspect(|line| say(line));
                if outcome.is_ok() {
                    outcome = machine.follow(session, notice);
                }
            });
        }
        if transport.refused_connections() > 0 {
            say(format_args!("connections turned away: {}", transport.refused_connections()));
        }
        drop(transport);
        let summary = Summary::conclude(vec![(machine, session)], part);
        outcome?;
        let status = if joined { summary.print(json)? } else { ExitCode::SUCCESS };
        match session.ending() {
            Some(ending @ (Ending::TimedOut | Ending::Refused(_))) => bail!("{ending}"),
            _ => Ok(status),
        }
    }
}

fn commentary(part: Part, session: &dyn Session, notice: Notice) -> Option<String> {
    let world = session.timeline().confirmed();
    let who = |slot: Option<u8>| slot.map_or("a spectator".to_owned(), |slot| format!("the player of car {slot}"));
    let (tick, news) = match notice {
        Notice::Joined { slot, .. } if part == Part::Client => (world.tick(), format!("joined as {}", who(slot))),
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
    Some(format!("tick {tick}: {news}"))
}
