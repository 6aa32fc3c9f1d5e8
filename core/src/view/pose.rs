//! Positions and orientations in floats.

use core::array;

use serde::Serialize;

use crate::math::{Fixed, Format, Quat, Vec3};

/// `[x, y, z, w]`.
type Rotation = [f32; 4];
const NO_ROTATION: Rotation = [0.0, 0.0, 0.0, 1.0];

/// Where a body is and how it is turned, in the simulation's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pose {
    /// In uu.
    pub position: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub orientation: [f32; 4],
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: [0.0; 3], orientation: NO_ROTATION }
    }
}

impl Pose {
    /// A pose of the simulation, with its position in uu.
    pub fn new(position: Vec3, orientation: Quat) -> Self {
        Self { position: floats(position), orientation: orientation.to_array().map(Fixed::to_f32) }
    }

    /// As [`blend`](Self::blend), unless `to` is more than `longest` uu away.
    pub(super) fn glide(self, to: Self, share: f32, longest: f32) -> Option<Self> {
        (self.distance(to) <= longest).then(|| self.blend(to, share))
    }

    /// The pose `share` of the way to `to`, from 0 to 1, turning the short way round.
    pub(super) fn blend(self, to: Self, share: f32) -> Self {
        Self {
            position: mix(self.position, to.position, share),
            orientation: mix_rotations(self.orientation, to.orientation, share),
        }
    }

    pub(super) fn distance(self, to: Self) -> f32 {
        length(Offset::between(self, to).shift)
    }

    /// Turned about the world axis `angle` by its length in rad, which is small.
    pub(super) fn turned(self, [x, y, z]: [f32; 3]) -> Self {
        Offset { shift: [0.0; 3], turn: [x / 2.0, y / 2.0, z / 2.0, 1.0] }.apply(self)
    }
}

/// The move from one pose to another, in the world's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offset {
    shift: [f32; 3],
    turn: Rotation,
}

impl Offset {
    pub(super) const NONE: Self = Self { shift: [0.0; 3], turn: NO_ROTATION };

    pub(super) fn between(from: Pose, to: Pose) -> Self {
        let [x, y, z, w] = from.orientation;
        Self {
            shift: array::from_fn(|axis| to.position[axis] - from.position[axis]),
            turn: product(to.orientation, [-x, -y, -z, w]),
        }
    }

    pub(super) fn scaled(self, share: f32) -> Self {
        // Letting it dwindle for ever would end in subnormal numbers, which are slow.
        if length(self.shift) < 1e-3 && length([self.turn[0], self.turn[1], self.turn[2]]) < 1e-5 {
            return Self::NONE;
        }
        Self { shift: self.shift.map(|part| part * share), turn: mix_rotations(NO_ROTATION, self.turn, share) }
    }

    pub(super) fn apply(self, pose: Pose) -> Pose {
        Pose {
            position: array::from_fn(|axis| pose.position[axis] + self.shift[axis]),
            orientation: normalised(product(self.turn, pose.orientation)),
        }
    }
}

pub(super) fn floats<F: Format>(vector: Vec3<Fixed<F>>) -> [f32; 3] {
    vector.to_array().map(Fixed::to_f32)
}

/// A caller's fraction, brought between 0 and 1.
pub(super) fn share_of(fraction: f32) -> f32 {
    if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) }
}

pub(super) fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    array::from_fn(|index| from[index] * (1.0 - share) + to[index] * share)
}

pub(super) fn dot<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length<const N: usize>(vector: [f32; N]) -> f32 {
    libm::sqrtf(dot(vector, vector))
}

fn mix_rotations(from: Rotation, to: Rotation, share: f32) -> Rotation {
    let nearer = if dot(from, to) < 0.0 { to.map(|part| -part) } else { to };
    normalised(mix(from, nearer, share))
}

fn normalised(rotation: Rotation) -> Rotation {
    let length = length(rotation);
    if length > 0.0 { rotation.map(|part| part / length) } else { NO_ROTATION }
}

/// `b`, and then `a`.
fn product([ax, ay, az, aw]: Rotation, [bx, by, bz, bw]: Rotation) -> Rotation {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by + ay * bw + az * bx - ax * bz,
        aw * bz + az * bw + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}
