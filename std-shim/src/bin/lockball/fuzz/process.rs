//! A running harness.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};

use super::case::{Plan, StepBytes};
use super::messages::{Answer, Ending, Failure, FailureKind, MARK, Part, Play, Request, Way, frame};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Process {
    watched: Arc<Watched>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The last answer.
    buffer: Vec<u8>,
}

struct Watched {
    child: Mutex<Child>,
    /// How many times the watchdog has looked since the last answer. Unlike a clock, it stops while the machine sleeps.
    silence: AtomicU32,
    patience: Duration,
}

/// What came of playing one game.
#[derive(Default)]
pub(super) struct Outcome {
    /// Of the start and of each tick.
    pub(super) digests: Vec<u32>,
    pub(super) made: Vec<StepBytes>,
    pub(super) ending: Ending,
    /// Why it did not get to the end. The process is then of no more use.
    pub(super) failure: Option<Failure>,
}

/// How to play a game: the fields of a [`Play`].
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) way: Way,
    pub(super) interval: u32,
    pub(super) wants_record: bool,
}

impl Process {
    /// It is killed if it says nothing for as long as `patience`, or when `stop` is set.
    pub(super) fn start(mut command: Command, patience: Duration, stop: Arc<AtomicBool>) -> anyhow::Result<Self> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = started.with_context(|| format!("cannot run {command:?}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("there are no pipes")?;
        let watched = Arc::new(Watched { child: child.into(), silence: 0.into(), patience });
        let weak = Arc::downgrade(&watched);
        thread::Builder::new().spawn(move || watch(&weak, &stop))?;
        let mut process =
            Self { watched, input, output: BufReader::with_capacity(1 << 16, output), buffer: Vec::new() };
        match process.receive() {
            Ok(_ready) => Ok(process),
            Err(Failure { message, .. }) => bail!("the harness did not start: {message}. To see why, run {command:?}"),
        }
    }

    pub(super) fn play(&mut self, plan: &Plan, Manner { way, interval, wants_record }: Manner) -> Outcome {
        let parts = plan.parts.iter().map(|part| match *part {
            Part::Given(step) => Part::Given(&step[..]),
            Part::Varied { step, seed } => Part::Varied { step: &step[..], seed },
            Part::Improvised { ticks, seed } => Part::Improvised { ticks, seed },
        });
        self.tell(&Request::Play(Play {
            start: plan.start.clone(),
            parts: parts.collect(),
            way,
            interval,
            wants_record,
        }));
        let mut outcome = Outcome::default();
        loop {
            match self.receive() {
                Ok(Answer::Progress { made, digests }) => {
                    outcome.made.extend(made.into_iter().map(StepBytes::from));
                    outcome.digests.extend(digests);
                }
                Ok(Answer::Done(ending)) => return Outcome { ending, ..outcome },
                Ok(_) => {
                    return Outcome { failure: Some(FailureKind::Panic.saying("it answered out of turn")), ..outcome };
                }
                Err(failure) => return Outcome { failure: Some(failure), ..outcome },
            }
        }
    }

    pub(super) fn ask(&mut self, request: &Request) -> anyhow::Result<Answer<'_>> {
        self.tell(request);
        self.receive().map_err(|failure| anyhow!("the game failed: {}", failure.message))
    }

    /// If the process has ended, the next answer says so.
    pub(super) fn tell(&mut self, request: &Request) {
        self.watched.silence.store(0, Relaxed);
        _ = self.input.write_all(&frame(request));
    }

    fn receive(&mut self) -> Result<Answer<'_>, Failure> {
        let mut length = [0; 4];
        self.buffer.clear();
        let read = (self.output.skip_until(MARK).and_then(|_| self.output.read_exact(&mut length)))
            .and_then(|()| (&mut self.output).take(u32::from_le_bytes(length).into()).read_to_end(&mut self.buffer));
        match read.ok().and_then(|_| postcard::from_bytes(&self.buffer).ok()) {
            Some(Answer::Failed(failure)) => Err(failure),
            Some(answer) => {
                self.watched.silence.store(0, Relaxed);
                Ok(answer)
            }
            None if self.watched.is_hanging() => Err(FailureKind::Hang.saying("it hangs")),
            None => Err(FailureKind::Panic.saying(format_args!("it ended with {}", self.watched.end()))),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.watched.end();
    }
}

impl Watched {
    fn is_hanging(&self) -> bool {
        WATCH_INTERVAL * self.silence.load(Relaxed) > self.patience
    }

    /// Gives the exit status.
    fn end(&self) -> String {
        let mut child = self.child.lock().unwrap_or_else(PoisonError::into_inner);
        _ = child.kill();
        child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

fn watch(watched: &Weak<Watched>, stop: &AtomicBool) {
    loop {
        thread::sleep(WATCH_INTERVAL);
        let Some(watched) = watched.upgrade() else { return };
        watched.silence.fetch_add(1, Relaxed);
        if watched.is_hanging() || stop.load(Relaxed) {
            watched.end();
            return;
        }
    }
}
