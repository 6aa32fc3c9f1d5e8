//! Running a session in real time, until the match ends or the user stops it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use lockball::Game;
use lockball::net::{Ending, Notice, Session};
use lockball::transport::{Link, Path, Transport};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::machine::{Machine, SessionKind};
use super::series::{Progress, Series};
use crate::output::log;

/// Half a tick.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(4);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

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
        // A limit on the size of files is then an error of the write, as a full disk is, and costs only the replay.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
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

impl Live<'_> {
    pub(super) fn play(self, session: &mut dyn Session<Game<'_>>) -> anyhow::Result<ExitCode> {
        let Self { kind, mut transport, interrupts, json, machine, series } = self;
        let (mut progress, mut outcome) = (Progress::new(series, kind, json, machine), Ok(()));
        let mut watch = Watch { link: transport.link(), paths: BTreeMap::new(), looked_at: Instant::now() };
        while session.ending().is_none() && interrupts.count() < 2 {
            std::thread::sleep(POLL_INTERVAL);
            if interrupts.count() > 0 || outcome.is_err() {
                session.leave();
            } else {
                outcome = progress.before_frame(session);
            }
            if watch.looked_at.elapsed() >= WATCH_INTERVAL {
                watch.look(&transport);
                progress.note_paths(&watch.paths);
            }
            let mut arrivals = Vec::new();
            transport.run_frame(session, |session, notice| {
                if let Notice::Joined { .. } | Notice::Host { .. } = notice {
                    arrivals.push(notice);
                }
                if outcome.is_ok() {
                    outcome = progress.handle_notice(session, notice);
                }
            });
            arrivals.into_iter().for_each(|notice| series.introduce(&transport, notice));
        }
        let is_unreached = matches!(session.ending(), Some(Ending::TimedOut | Ending::Alone)) || !progress.has_joined;
        if let Some(cause) = transport.take_dial_error().filter(|_| is_unreached) {
            log(format_args!("the last attempt to connect failed: {cause}"));
        }
        if transport.refused_connections() > 0 {
            log(format_args!("connections turned away: {}", transport.refused_connections()));
        }
        transport.leave(session);
        let status = progress.finish(session, interrupts.count() > 0 || outcome.is_err());
        outcome.and(status)
    }
}

/// What the transport had to say when it was last asked.
struct Watch {
    /// A server's.
    link: Option<Link>,
    paths: BTreeMap<u32, Path>,
    looked_at: Instant,
}

impl Watch {
    fn look(&mut self, transport: &Transport) {
        self.looked_at = Instant::now();
        log_warnings(transport);
        let before = std::mem::replace(&mut self.paths, transport.paths().into_iter().collect());
        for (address, &path) in &self.paths {
            if before.get(address).copied().unwrap_or(Path::Direct) != path {
                log(format_args!("the path to machine {address} is {path}"));
            }
        }
        if let Some(link) = transport.link().filter(|link| self.link.as_ref() != Some(link)) {
            let left = transport.link_expiry().and_then(|expiry| expiry.duration_since(SystemTime::now()).ok());
            let days = left.unwrap_or_default().as_secs() / (24 * 3600);
            log(format_args!(
                "The certificate is renewed. This new link works for {days} days, and the last one until the next renewal:"
            ));
            log(&link);
            self.link = Some(link);
        }
    }
}

pub(super) fn log_warnings(transport: &Transport) {
    std::iter::from_fn(|| transport.take_warning()).for_each(|warning| log(format_args!("warning: {warning}")));
}
