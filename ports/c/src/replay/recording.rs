//! Recording a session. The session hands every notice to its recording, so a game cannot lose one.

use core::ffi::c_char;
use std::boxed::Box;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use lockball_core::net::{InPlace, Notice, Timeline};
use lockball_core::simulation::Simulation;
use lockball_std::replay::{Labels, Recorder, SimulationRecorder};

use super::{in_file, path_at};
use crate::memory::string;
use crate::own::simulation::Own;
use crate::session::{LockballSession, Playing, Soccer, with_playing};
use crate::status::{LockballStatus, Outcome, require};
use crate::text::{LockballText, Why};

type TimelineOf<'t, S> = Timeline<'t, InPlace<'static, S>>;

/// A recorder of either format. Behind a pointer, it is linked only into programs that record.
trait Writer<S: Simulation + 'static> {
    fn handle_notice(&mut self, timeline: &TimelineOf<S>, notice: Notice<S::Event>) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Makes the recorder that suits a game.
type Start<S> = fn(File, &TimelineOf<S>, &Labels) -> io::Result<Box<dyn Writer<S>>>;

trait Recorded: Simulation + 'static {
    const START: Start<Self>;
}

macro_rules! recorded {
    ($($game:ty => $recorder:ty: |$file:ident, $timeline:ident, $labels:ident| $new:expr;)*) => {$(
        impl Recorded for $game {
            const START: Start<Self> = |$file, $timeline, $labels| {
                let mut recorder = $new?;
                let mut named = (0..$timeline.game().players($timeline.confirmed())).map(|slot| (slot, $timeline.name(slot)));
                named.try_for_each(|(slot, name)| if name.is_empty() { Ok(()) } else { recorder.rename(slot, name) })?;
                Ok(Box::new(recorder))
            };
        }

        impl Writer<$game> for $recorder {
            fn handle_notice(&mut self, timeline: &TimelineOf<$game>, notice: Notice<<$game as Simulation>::Event>) -> io::Result<()> {
                self.handle_notice(timeline, notice)
            }

            fn finish(self: Box<Self>) -> io::Result<()> {
                (*self).finish().map(drop)
            }
        }
    )*};
}
recorded! {
    Soccer => Recorder<File>: |file, timeline, labels| Recorder::new(file, timeline.game(), timeline.confirmed(), labels);
    Own => SimulationRecorder<Own, File>: |file, timeline, labels| {
        SimulationRecorder::new(file, *timeline.game(), timeline.confirmed_tick(), timeline.confirmed(), labels)
    };
}

enum Stage<S> {
    /// A client has no match until it has joined.
    Waiting(File, Labels),
    /// With the tick that it started from, whose notice may still be to come.
    Open(Box<dyn Writer<S>>, Option<u32>),
    /// A full disk ends the recording, but not the match.
    Ended(io::Result<()>),
}

pub(crate) struct Recording<S: Simulation + 'static> {
    path: PathBuf,
    start: Start<S>,
    stage: Stage<S>,
}

impl<S: Simulation> Recording<S> {
    fn begin(&mut self, timeline: &TimelineOf<S>) {
        self.stage = match core::mem::replace(&mut self.stage, Stage::Ended(Ok(()))) {
            Stage::Waiting(file, labels) => match (self.start)(file, timeline, &labels) {
                Ok(writer) => Stage::Open(writer, Some(timeline.confirmed_tick())),
                Err(error) => Stage::Ended(Err(error)),
            },
            other => other,
        };
    }

    fn end(&mut self) {
        self.stage = Stage::Ended(match core::mem::replace(&mut self.stage, Stage::Ended(Ok(()))) {
            Stage::Waiting(file, _) => {
                drop(file);
                fs::remove_file(&self.path)
            }
            Stage::Open(writer, _) => writer.finish(),
            Stage::Ended(outcome) => outcome,
        });
    }

    /// Says whether the recording is complete, with no error to keep.
    pub(crate) fn handle_notice(&mut self, timeline: &TimelineOf<S>, notice: Notice<S::Event>) -> bool {
        match (&mut self.stage, notice) {
            (Stage::Waiting(..), Notice::Joined { .. }) => self.begin(timeline),
            (_, Notice::Rematch) => self.end(),
            (Stage::Open(_, first), Notice::Confirmed { tick }) if *first == Some(tick) => *first = None,
            (Stage::Open(writer, _), _) => {
                if let Err(error) = writer.handle_notice(timeline, notice) {
                    self.stage = Stage::Ended(Err(error));
                }
            }
            _ => {}
        }
        if let Notice::Ended(_) = notice {
            self.end();
        }
        matches!(self.stage, Stage::Ended(Ok(())))
    }
}

impl<S: Simulation> Playing<S> {
    pub(crate) fn stop_recording(&mut self, why: &mut Why) -> Outcome {
        let Some(mut recording) = self.recording.take() else { return Ok(()) };
        recording.end();
        let Stage::Ended(Err(error)) = recording.stage else { return Ok(()) };
        Err(in_file(&recording.path, LockballStatus::Io, why)(error))
    }
}

fn record<S: Recorded>(playing: &mut Playing<S>, path: PathBuf, labels: Labels, why: &mut Why) -> Outcome {
    require(playing.recording.is_none() && playing.role.ending().is_none(), LockballStatus::Refused)?;
    let file = File::create_new(&path).map_err(in_file(&path, LockballStatus::Io, why))?;
    let recording =
        playing.recording.insert(Box::new(Recording { path, start: S::START, stage: Stage::Waiting(file, labels) }));
    if playing.has_match {
        recording.begin(playing.role.timeline());
    }
    if let Stage::Ended(_) = recording.stage { playing.stop_recording(why) } else { Ok(()) }
}

/// Records the match from now on, or a client's from when it joins, in a new file. One that exists is left alone.
///
/// `machine` may be null, and is what `lockball replay diff` calls this side. The file is complete when the session has
/// ended, or at the notice of a rematch, which is the time to record the next match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_record(
    session: *mut LockballSession,
    path: *const c_char,
    machine: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (path, machine) = (path_at(path)?.into(), if machine.is_null() { "" } else { string(machine)? });
        require(machine.len() <= Labels::MAX_BYTES, LockballStatus::Argument)?;
        with_playing!(&mut session, |playing| record(playing, path, Labels::new().machine(machine), why))
    })
}

/// Completes the recording now, if it still runs. A file that could not be written does not stop the match, so this is
/// also the call that reports it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_stop_recording(
    session: *mut LockballSession,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe { with_playing!(&mut session, |playing| playing.stop_recording(why)) })
}
