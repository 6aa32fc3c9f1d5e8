//! The ways to play a game that must all give what a fresh native process gives.

use std::fmt::{self, Display, Formatter};

use super::builds::{Build, NATIVE};
use super::case::Case;
use super::messages::{Failure, Way};
use super::process::{Manner, Outcome};
use super::programs::Programs;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Check {
    /// The same once more.
    Again,
    /// In a process that has played other games.
    Used,
    /// With rollbacks of this many ticks.
    Rollback(u8),
    SyncTest,
    Build(&'static Build),
}

/// The first tick on which a check differs from the native build, or either of them fails.
pub(super) struct Split {
    pub(super) tick: usize,
    /// The native one first.
    pub(super) outcomes: [Outcome; 2],
}

impl Check {
    /// A finding goes to the first of these that shows it, so the more telling come first.
    pub(super) fn all(programs: Programs) -> Vec<Self> {
        let native = [Self::Again, Self::Used, Self::Rollback(1), Self::Rollback(8), Self::SyncTest];
        native.into_iter().chain(programs.builds().iter().map(|&build| Self::Build(build))).collect()
    }

    pub(super) fn build(self) -> &'static Build {
        if let Self::Build(build) = self { build } else { &NATIVE }
    }

    pub(super) fn way(self) -> Way {
        match self {
            Self::Rollback(ticks) => Way::Rollback(ticks),
            Self::SyncTest => Way::SyncTest,
            _ => Way::Plain,
        }
    }

    /// About how many times as long as the native build it takes.
    pub(super) fn slowness(self) -> u64 {
        match self {
            Self::Again | Self::Used => 1,
            Self::Rollback(_) => 2,
            Self::SyncTest => 10,
            Self::Build(build) => build.slowness,
        }
    }

    /// Plays the last of the `games` both ways, each in a new process, after the others.
    pub(super) fn compare(self, programs: Programs, games: &[Case]) -> anyhow::Result<Option<Split>> {
        Ok(self.play_both(programs, games, false)?.and_then(Split::of))
    }

    /// Gives nothing if one of the earlier games fails.
    pub(super) fn play_both(
        self,
        programs: Programs,
        games: &[Case],
        wants_record: bool,
    ) -> anyhow::Result<Option<[Outcome; 2]>> {
        let Some((case, earlier)) = games.split_last() else { return Ok(None) };
        let native = Self::Again.play(programs, if self == Self::Used { &[] } else { earlier }, case, wants_record)?;
        // Nothing can be compared with a native build that fails, and each try of one that hangs is slow.
        if let Some(Outcome { failure: Some(_), digests, .. }) = &native {
            let same = Outcome { digests: digests.clone(), ..Outcome::default() };
            return Ok(native.map(|native| [native, same]));
        }
        Ok(native.zip(self.play(programs, earlier, case, wants_record)?).map(Into::into))
    }

    pub(super) fn play(
        self,
        programs: Programs,
        earlier: &[Case],
        case: &Case,
        wants_record: bool,
    ) -> anyhow::Result<Option<Outcome>> {
        let manner = programs.manner(self.build(), self.way());
        let play = |interval| {
            let mut process = programs.start(self.build())?;
            let got_there = earlier.iter().all(|game| process.play(&game.plan(), manner).failure.is_none());
            anyhow::Ok(got_there.then(|| process.play(&case.plan(), Manner { interval, wants_record, ..manner })))
        };
        match play(manner.interval)? {
            // Only a report of every tick shows which one failed.
            Some(Outcome { failure: Some(_), .. }) if manner.interval > 1 => play(1),
            outcome => Ok(outcome),
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Again => f.write_str("second-run"),
            Self::Used => f.write_str("used-process"),
            Self::Rollback(ticks) => write!(f, "rollback-{ticks}"),
            Self::SyncTest => f.write_str("sync-test"),
            Self::Build(build) => f.write_str(build.name),
        }
    }
}

impl Split {
    pub(super) fn of(outcomes: [Outcome; 2]) -> Option<Self> {
        let [native, other] = &outcomes;
        let tick = native.digests.iter().zip(&other.digests).take_while(|(ours, theirs)| ours == theirs).count();
        let is_split = outcomes.iter().any(|outcome| outcome.failure.is_some() || outcome.digests.len() > tick);
        is_split.then_some(Self { tick, outcomes })
    }

    /// Why a side did not get to the tick, if that is the difference.
    pub(super) fn failure(&self, side: usize) -> Option<&Failure> {
        self.outcomes[side].failure.as_ref().filter(|_| self.outcomes[side].digests.len() <= self.tick)
    }
}
