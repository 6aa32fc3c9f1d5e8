//! Where each body was, and when. ports/web/src/viewer/paths.ts reads it.

use std::collections::BTreeMap;

use glam::Vec3;
use lockball_core::rigid::{BodyId, BodyKind, Scene};
use lockball_core::view::{Pose, PoseView};
use serde::{Serialize, Serializer};

use super::looks::Looks;
use crate::replay::track::{pack, pose_columns};

/// Of a key: the time in ticks, and a pose.
const COLUMNS: usize = 8;
/// Three million keys. A browser holds them all in memory.
const MOST_NUMBERS: usize = 3_000_000 * COLUMNS;
/// About how many numbers a path takes on the page, beside its keys.
const PATH_NUMBERS: usize = 32;
/// At twice this rate and above, some ticks are left to interpolation.
const KEYS_A_SECOND: u32 = 60;

type Key = [i32; COLUMNS];

#[derive(Serialize)]
pub(in crate::replay) struct Paths {
    #[serde(flatten)]
    looks: Looks,
    paths: Vec<Path>,
    /// The place of each body's last path.
    #[serde(skip)]
    latest: BTreeMap<BodyId, usize>,
    #[serde(skip)]
    tick_rate: u32,
    /// How many more numbers fit on the page, beside the looks.
    #[serde(skip)]
    pub(super) room: usize,
}

/// One body over unbroken ticks. A teleport starts a new path, so the page interpolates between any two keys.
#[derive(Serialize)]
struct Path {
    body: BodyId,
    kind: BodyKind,
    look: usize,
    /// The first and the last are of its first and last tick.
    #[serde(serialize_with = "packed")]
    keys: Vec<Key>,
    /// On its last tick, in uu.
    #[serde(skip)]
    position: Vec3,
}

impl Paths {
    pub(super) fn new(tick_rate: u32) -> Self {
        let (looks, paths, latest) = Default::default();
        Self { looks, paths, latest, tick_rate: tick_rate.max(1), room: MOST_NUMBERS }
    }

    pub(super) fn is_full(&self) -> bool {
        self.room <= self.looks.numbers
    }

    /// `time` is in ticks since the start, and later than the last.
    pub(super) fn record<const N: usize, const CONTACTS: usize>(
        &mut self,
        time: u32,
        scene: &Scene<N, CONTACTS>,
        is_shown: impl Fn(BodyId) -> bool,
    ) {
        let (time, stride) = (time.cast_signed(), (self.tick_rate / KEYS_A_SECOND).cast_signed());
        let longest_step = PoseView::TELEPORT_SPEED / self.tick_rate as f32;
        let mut outlines = Vec::new();
        for body in scene.bodies().iter().filter(|body| is_shown(body.id())) {
            outlines.clear();
            outlines.extend(scene.outlines(body.id()).into_iter().flatten());
            let (look, kind) = (self.looks.place_of(&outlines), body.kind());
            let pose = Pose::new(body.position(), body.orientation());
            let (position, mut key) = (Vec3::from_array(pose.position), [time; COLUMNS]);
            key[1..].copy_from_slice(&pose_columns(pose));

            // A game that starts a new scene gives the same handles to other bodies.
            let path = self.latest.get(&body.id()).map(|&place| &mut self.paths[place]).filter(|path| {
                (path.look, path.kind) == (look, kind)
                    && path.keys.last().is_some_and(|last| last[0] == time - 1)
                    && path.position.distance(position) <= longest_step
            });
            let numbers = if let Some(path) = path {
                path.position = position;
                COLUMNS * usize::from(path.extend(key, stride))
            } else {
                self.latest.insert(body.id(), self.paths.len());
                self.paths.push(Path { body: body.id(), kind, look, keys: vec![key], position });
                COLUMNS + PATH_NUMBERS
            };
            self.room = self.room.saturating_sub(numbers);
        }
    }
}

impl Path {
    /// The last key gives way if it is fewer than `stride` ticks after the one before, or the body has not moved since
    /// that one. Returns whether there is now one more.
    fn extend(&mut self, key: Key, stride: i32) -> bool {
        if let [.., before, last] = &mut self.keys[..]
            && (last[0] - before[0] < stride || (before[1..] == last[1..] && last[1..] == key[1..]))
        {
            *last = key;
            return false;
        }
        self.keys.push(key);
        true
    }
}

fn packed<S: Serializer>(keys: &[Key], serializer: S) -> Result<S::Ok, S::Error> {
    pack(keys).serialize(serializer)
}
