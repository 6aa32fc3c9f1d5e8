//! Snapshot format 1, as release 1 wrote it.
//!
//! The types are frozen. When the state changes, edit only the `upgraded` functions, which list today's fields in
//! today's order. postcard writes a tuple as it writes a struct, so the way they are grouped makes no difference.

use serde::{Deserialize, Serialize};

use crate::ball::seeking::Seeking;
use crate::fixint::{I16, U16, U32, U64};
use crate::math::{Gain, Scalar, Unit};

impl World {
    /// A value with the same bytes as today's `World`.
    pub(super) fn upgraded(&self) -> impl Serialize {
        let Self { tick, random, referee, ball, pads, cars } = self;
        let cars: heapless::Vec<_, 8, u8> = cars.iter().map(Car::upgraded).collect();
        (tick, random, referee.upgraded(), ball.upgraded(), pads, cars)
    }
}

impl Referee {
    fn upgraded(&self) -> impl Serialize {
        let Self { phase, is_overtime, clock, timer, score, last_touches } = self;
        (phase, is_overtime, clock, timer, score, last_touches, Team::Blue)
    }
}

impl Ball {
    fn upgraded(&self) -> impl Serialize {
        let Self { position, velocity, spin, slow_ticks } = self;
        let (empty_manifold, toss_ticks) = ((0_u8, [[I16(0); 3]; 4]), 0_u8);
        (position, velocity, spin, slow_ticks, empty_manifold, toss_ticks, Seeking::IDLE)
    }
}

impl Car {
    fn upgraded(&self) -> impl Serialize {
        (
            (self.team, self.preset),
            (self.position, self.orientation, self.velocity, self.spin),
            (self.boost, self.boost_ticks, self.powerslide),
            (self.support, self.jump, self.dodge, self.auto_flip_ticks_left),
            (self.corners, self.ball_touch),
            (self.supersonic_ticks_left, self.bump_cooldown, self.respawn_ticks),
            (self.pad, self.pad_ticks),
            0_u8, // The ticks in a pile.
        )
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    tick: U32,
    random: U64,
    referee: Referee,
    ball: Ball,
    pads: heapless::Vec<U16, 40, u8>,
    cars: heapless::Vec<Car, 8, u8>,
}

#[derive(Serialize, Deserialize)]
struct Referee {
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
struct Ball {
    position: [Scalar; 3],
    velocity: [Scalar; 3],
    spin: [Gain; 3],
    slow_ticks: u8,
}

#[derive(Serialize, Deserialize)]
struct Car {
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
enum Team {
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
