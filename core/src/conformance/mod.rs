//! Proof that a build gives the same bits as every other: call [`run`] once on each new platform or compiler.
//!
//! The suite needs no allocator and no input or output. It plays fixed cases and compares every tick with hashes that
//! are pinned in this crate. Where flash is short there is [`run_small`], and where a watchdog must be fed, [`cases`].
//! [`RandomPlay`] and [`RandomScene`] make endless further cases, for fuzzing and for comparing two builds.
//!
//! ```no_run
//! match lockball_core::conformance::run() {
//!     Ok(report) => println!("ok: {report}"),
//!     Err(mismatch) => println!("this build cannot play with others: {mismatch}"),
//! }
//! ```

#[cfg(test)]
mod bless;
mod checkpoints;
mod dice;
mod driver;
mod games;
mod maths;
mod network;
mod odd_rules;
mod players;
mod random_play;
mod random_scene;
mod rigid;
mod scenes;
mod stored;
#[cfg(test)]
mod tests;

use core::fmt;

use checkpoints::{Comparison, Trace, fold};
pub use random_play::RandomPlay;
pub use random_scene::RandomScene;

use crate::arena::Arena;

/// A stadium of 84 triangles, baked by tests/tests/determinism/small_arena.rs.
fn small_arena() -> Option<Arena<'static>> {
    Arena::from_baked(include_bytes!("pinned/small.arena")).ok()
}

/// One case of the suite.
pub struct Case {
    /// Its name.
    pub name: &'static str,
    /// Gives up with `None` if this build refuses something valid, which shows as a case that stopped early.
    play: fn(&mut dyn Trace) -> Option<()>,
    pinned: &'static [u8],
}

impl Case {
    /// Plays it, and compares every tick with its pinned hashes.
    pub fn run(&self) -> Result<Report, Mismatch> {
        let mut comparison = Comparison::new(self.pinned);
        (self.play)(&mut comparison);
        let (ticks, digest) = comparison.finish().map_err(|tick| Mismatch { case: self.name, tick })?;
        Ok(Report { cases: 1, ticks, digest })
    }
}

macro_rules! cases {
    ($($name:literal => $play:expr,)*) => {
        &[$(Case { name: $name, play: $play, pinned: include_bytes!(concat!("pinned/", $name, ".bin")) }),*]
    };
}

/// Each list goes from the simplest up, so that the first case to fail is the nearest to the cause. A new case starts
/// with an empty file in `pinned/`, which `LOCKBALL_BLESS=1 cargo test` fills.
const SMALL_TIER: &[Case] = cases! {
    "numbers" => maths::numbers,
    "vectors" => maths::vectors,
    "ball" => games::ball,
    "random-play" => games::random_play,
    "bots" => games::bots,
};

/// These need floats, decoders, a mesh, another mode, rigid bodies or the netcode.
const THE_REST: &[Case] = cases! {
    "conversions" => maths::conversions,
    "stored-rules" => stored::rules,
    "stored-snapshot" => stored::snapshot,
    "random-play-plane-friction" => games::random_play_plane_friction,
    "random-play-mesh" => games::random_play_mesh,
    "random-play-mesh-exact-timing" => games::random_play_mesh_exact_timing,
    "heatseeker" => games::heatseeker,
    "hoops" => games::hoops,
    "snowday" => games::snowday,
    "dropshot" => games::dropshot,
    "random-rules" => games::random_rules,
    "bots-overtime-mesh" => games::bots_overtime_mesh,
    "rigid" => rigid::usual,
    "rigid-extreme" => rigid::extreme,
    "network-rollback" => network::rollback,
    "network-server" => network::server,
};

/// The cases of [`run`], to play one at a time.
pub fn cases() -> impl Iterator<Item = &'static Case> {
    SMALL_TIER.iter().chain(THE_REST)
}

/// Plays every case, and stops at the first that differs from its pinned hashes. It needs the default feature `modes`.
pub fn run() -> Result<Report, Mismatch> {
    run_each(cases())
}

/// As [`run`], for the maths and for standard play in the built-in arena. It takes little flash beyond the physics.
pub fn run_small() -> Result<Report, Mismatch> {
    run_each(SMALL_TIER.iter())
}

fn run_each(mut cases: impl Iterator<Item = &'static Case>) -> Result<Report, Mismatch> {
    cases.try_fold(Report { cases: 0, ticks: 0, digest: 0 }, |sum, case| {
        let Report { ticks, digest, .. } = case.run()?;
        Ok(Report { cases: sum.cases + 1, ticks: sum.ticks + ticks, digest: fold(sum.digest, digest.to_le_bytes()) })
    })
}

/// What a build that passed has played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many cases there were.
    pub cases: u32,
    /// How many ticks were compared.
    pub ticks: u32,
    /// A hash of all that this build computed. It is the same for every build of one version of this crate.
    pub digest: u64,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} cases, {} ticks, digest {:016x}", self.cases, self.ticks, self.digest)
    }
}

/// Where a build first parts from the pinned hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("case {case} differs at tick {tick}")]
#[non_exhaustive]
pub struct Mismatch {
    /// The name of the case.
    pub case: &'static str,
    /// The tick of the case, from 1. A tick's checkpoint is one byte, so one time in 256 this is a tick late.
    pub tick: u32,
}
