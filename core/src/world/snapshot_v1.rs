//! Snapshot format 1, as release 1 wrote it.
//!
//! The types are frozen. `snapshot_v2.rs` builds on them, and converts them.

use serde::{Deserialize, Serialize};

use crate::fixint::{I16, U16, U32, U64};
use crate::math::{Gain, Scalar, Unit};

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub(super) tick: U32,
    pub(super) random: U64,
    pub(super) referee: Referee,
    pub(super) ball: Ball,
    pub(super) pads: heapless::Vec<U16, 40, u8>,
    pub(super) cars: heapless::Vec<Car, 8, u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Referee {
    phase: Phase,
    is_overtime: bool,
    clock: U32,
    timer: U16,
    score: [U16; 2],
    last_touches: [Option<u8>; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Phase {
    FreePlay,
    Countdown,
    Playing,
    GoalPause,
    Ended,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ball {
    position: [Scalar; 3],
    velocity: [Scalar; 3],
    spin: [Gain; 3],
    slow_ticks: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Car {
    team: Team,
    preset: u8,
    position: [Scalar; 3],
    orientation: [Unit; 4],
    velocity: [Scalar; 3],
    spin: [Gain; 3],
    boost: Scalar,
    boost_ticks: u8,
    powerslide: u8,
    support: Support,
    jump: Jump,
    dodge: Dodge,
    auto_flip_ticks_left: i8,
    corners: Corners,
    ball_touch: BallTouch,
    supersonic_ticks_left: u8,
    bump_cooldown: BumpCooldown,
    respawn_ticks: U16,
    pad: u8,
    pad_ticks: U16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Team {
    Blue,
    Orange,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Support {
    wheels: u8,
    wheels_on_arena: u8,
    normal: [Unit; 3],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Jump {
    was_down: bool,
    began_grounded: bool,
    is_armed: bool,
    second_is_used: bool,
    hold_ticks: u8,
    ticks_since_hold: u8,
    window_ticks: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Dodge {
    tick: u8,
    lock_ticks: u8,
    pitch_torque: I16,
    roll_torque: I16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Corners {
    plane: u8,
    count: u8,
    list: [Corner; 4],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Corner {
    number: u8,
    anchor: [Scalar; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct BallTouch {
    touched: bool,
    gave_extra: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct BumpCooldown {
    ticks_left: u8,
    victim: u8,
}
