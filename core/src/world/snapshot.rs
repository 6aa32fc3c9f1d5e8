//! A world's canonical bytes, which serve the hash, the wire and stored snapshots alike.

use core::fmt;
use core::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, de};
use xxhash_rust::xxh3::xxh3_64;

use super::encode::Buffer;
use super::place::{check_ball, check_car};
use super::{Cars, World, pads, referee, snapshot_v1, snapshot_v2};
use crate::ball::Ball;
use crate::car::Car;
use crate::fixint::U32;
use crate::game::Game;
use crate::math::Random;
use crate::mode::ModeState;
use crate::state_error::StateError;

const MAGIC: [u8; 4] = *b"LBWD";
/// Raise it when the state changes, and give the new fields their values in `snapshot_v2.rs`.
const VERSION: u16 = 3;
const HEADER_BYTES: usize = MAGIC.len() + size_of_val(&VERSION);

/// A world as bytes that are the same on every machine. [`Game::restore`] reads them.
#[derive(Clone)]
pub struct Snapshot {
    bytes: Buffer,
    length: u16,
}

/// Why some bytes are no world of this game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// They do not start as a snapshot.
    #[error("this is not a snapshot")]
    NotASnapshot,
    /// They have this format version, from a later release.
    #[error("the snapshot has format version {0}, from a later release")]
    Version(u16),
    /// They are cut short, too long, or not what any world would give.
    #[error("the snapshot is cut short or damaged")]
    Malformed,
    /// The ball is out of range.
    #[error("the snapshot's ball: {0}")]
    Ball(StateError),
    /// The car in this slot is out of range.
    #[error("the snapshot's car {0}: {1}")]
    Car(u8, StateError),
    /// They are for rules with another number of pads.
    #[error("the snapshot is for rules with another number of pads")]
    OtherPads,
    /// They are for another mode.
    #[error("the snapshot is for another mode")]
    OtherMode,
}

/// Reads a world without the range checks.
#[derive(Deserialize)]
#[serde(remote = "World")]
struct Unchecked {
    tick: U32,
    random: Random,
    referee: referee::Referee,
    ball: Ball,
    pads: pads::Timers,
    cars: Cars,
    mode: ModeState,
}

/// For a state that holds a world. It checks every range, and `Simulation::is_valid` on a [`Game`] checks that the world
/// is one for its rules. These bytes have no version: to keep a world across releases, store its snapshot.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Unchecked::deserialize(deserializer)?;
        world.ball.seeking = world.mode.seeking().goal();
        world.check_ranges().map(|()| world).map_err(de::Error::custom)
    }
}

impl Snapshot {
    /// No snapshot is longer. That of a standard 3v3 fits in 1,000 bytes.
    pub const MAX_BYTES: usize = 1344;
}

impl World {
    /// A hash of the whole state, equal on every machine: XXH3 of the snapshot without its header.
    pub fn hash(&self) -> u64 {
        let buffer = &mut [0; _];
        let length = self.encode(buffer, 0);
        xxh3_64(&buffer[..length])
    }

    /// The whole state as bytes, to store or to send. Within one program, `clone` is faster.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot { bytes: [0; _], length: 0 };
        snapshot.bytes[..MAGIC.len()].copy_from_slice(&MAGIC);
        snapshot.bytes[MAGIC.len()..HEADER_BYTES].copy_from_slice(&VERSION.to_le_bytes());
        snapshot.length = self.encode(&mut snapshot.bytes, HEADER_BYTES) as u16;
        snapshot
    }

    /// Reads a snapshot without checking its values. Such a world may be looked at, but never stepped.
    pub(crate) fn decode_unchecked(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let (version, body) = split(snapshot)?;
        match version {
            1 => Self::decode_old::<snapshot_v1::World>(body),
            2 => Self::decode_old::<snapshot_v2::World>(body),
            VERSION => Self::decode_body(body),
            version => Err(SnapshotError::Version(version)),
        }
    }

    fn check_ranges(&self) -> Result<(), SnapshotError> {
        check_ball(self.ball.state()).and(self.mode.check()).map_err(SnapshotError::Ball)?;
        for (slot, car) in (0..).zip(self.cars()) {
            check_car(car.state()).map_err(|error| SnapshotError::Car(slot, error))?;
        }
        let is_in_range = self.cars.iter().all(Car::is_in_range)
            && self.referee.last_touches.iter().flatten().all(|&slot| usize::from(slot) < self.cars.len());
        is_in_range.then_some(()).ok_or(SnapshotError::Malformed)
    }

    /// postcard also reads padded varints and ignores what follows, but a world has only one encoding.
    fn decode_body(body: &[u8]) -> Result<Self, SnapshotError> {
        match Unchecked::deserialize(&mut postcard::Deserializer::from_bytes(body)) {
            Ok(mut world) if world.is_encoded_as(body) => {
                world.ball.seeking = world.mode.seeking().goal();
                Ok(world)
            }
            _ => Err(SnapshotError::Malformed),
        }
    }

    #[inline(never)]
    fn is_encoded_as(&self, body: &[u8]) -> bool {
        let buffer = &mut [0; _];
        let length = self.encode(buffer, 0);
        buffer[..length] == *body
    }

    #[inline(never)] // Its buffers stay off the stack unless an old snapshot is read.
    fn decode_old<Old: Serialize + DeserializeOwned + Into<snapshot_v2::World>>(
        body: &[u8],
    ) -> Result<Self, SnapshotError> {
        let old: Old = postcard::from_bytes(body).or(Err(SnapshotError::Malformed))?;
        let buffer = &mut [0; Snapshot::MAX_BYTES];
        if !postcard::to_slice(&old, buffer).is_ok_and(|again| again == body) {
            return Err(SnapshotError::Malformed);
        }
        Self::decode_body(postcard::to_slice(&old.into().upgraded(), buffer).or(Err(SnapshotError::Malformed))?)
    }
}

/// A snapshot's format version, and what follows that.
fn split(snapshot: &[u8]) -> Result<(u16, &[u8]), SnapshotError> {
    let rest = snapshot.strip_prefix(&MAGIC).ok_or(SnapshotError::NotASnapshot)?;
    let (&version, body) = rest.split_first_chunk().ok_or(SnapshotError::Malformed)?;
    Ok((u16::from_le_bytes(version), body))
}

impl Game<'_> {
    /// Reads [`World::snapshot`], and checks that every value is in range and every body inside the arena. The world
    /// then has the same future.
    ///
    /// A snapshot of an earlier release is converted. Its hash and its future are then those of today's physics.
    #[inline(never)] // Or its copies of the world stay on the caller's stack.
    pub fn restore(&self, snapshot: &[u8]) -> Result<World, SnapshotError> {
        let mut decoded = World::decode_unchecked(snapshot);
        if let Ok(world) = &mut decoded {
            if split(snapshot).is_ok_and(|(version, _)| version < VERSION) {
                world.mode = self.adopt_mode(world).map_err(SnapshotError::Ball)?;
            }
            world.check_ranges().and_then(|()| self.check_fits(world))?;
        }
        decoded
    }

    /// The earlier formats named no mode, so the game's takes over what the ball did.
    #[inline(never)]
    fn adopt_mode(&self, world: &World) -> Result<ModeState, StateError> {
        world.full_ball_state().written_over(self.mode.state)
    }

    /// Whether a world that is in range is also one for these rules and this arena.
    pub(crate) fn check_fits(&self, world: &World) -> Result<(), SnapshotError> {
        if core::mem::discriminant(&world.mode) != core::mem::discriminant(&self.mode.state) {
            return Err(SnapshotError::OtherMode);
        }
        self.check_ball_fits(world.ball.position, world.mode).map_err(SnapshotError::Ball)?;
        for (slot, car) in (0..).zip(world.cars()) {
            self.check_car_is_inside(car).map_err(|error| SnapshotError::Car(slot, error))?;
        }
        (world.pads.len() == self.rules.pads().len()).then_some(()).ok_or(SnapshotError::OtherPads)
    }
}

impl Deref for Snapshot {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl AsRef<[u8]> for Snapshot {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Snapshot {}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Snapshot").field(&&**self).finish()
    }
}
