//! Random cases of each kind.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{EulerRot, Quat, Vec2, Vec3, vec3};

use crate::case::{Car, Case, Controls, Motion};
use crate::rocket::PRESETS;

pub type Maker = fn(&mut Rng) -> Case;

/// For speed: a name, how many cases, and their maker.
pub const WORKLOADS: [(&str, usize, Maker); 4] = [
    ("ball", 100, |rng| Case::new(720, launched_ball(rng), Vec::new())),
    ("1v1", 8, |rng| roam(rng, 2)),
    ("3v3", 4, |rng| roam(rng, 6)),
    ("scrum", 40, scrum),
];

/// For accuracy. Each lasts a second or two, since errors grow with every contact.
pub const MANOEUVRES: [(&str, Maker); 11] = [
    ("ball, 3 s", |rng| Case::new(360, launched_ball(rng), Vec::new())),
    ("drive", |rng| alone(rng, |held| Controls { jump: false, handbrake: false, ..held })),
    ("powerslide", |rng| alone(rng, |held| Controls { jump: false, handbrake: true, ..held })),
    ("jump and dodge", jump_and_dodge),
    ("fly", fly),
    ("climb a wall", climb),
    ("tumble", tumble),
    ("shot", shot),
    ("dribble", dribble),
    ("bump", |rng| collide(rng, 600.0, 1800.0)),
    ("demolition", |rng| collide(rng, 2250.0, 2290.0)),
];

const BALL_REST_Z: f32 = 93.15;
const CAR_REST_Z: f32 = 17.0;
const BALL_OUT_OF_THE_WAY: Motion = still(vec3(3000.0, 3000.0, 1800.0));
const KICKOFF_BALL: Motion = still(vec3(0.0, 0.0, BALL_REST_Z));

const fn still(pos: Vec3) -> Motion {
    Motion { pos, vel: Vec3::ZERO, ang_vel: Vec3::ZERO }
}

fn between(rng: &mut Rng, least: f32, greatest: f32) -> f32 {
    least + rng.f32() * (greatest - least)
}

fn either_way(rng: &mut Rng, size: f32) -> f32 {
    between(rng, -size, size)
}

fn in_cube(rng: &mut Rng, half_size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| either_way(rng, half_size)))
}

fn launched_ball(rng: &mut Rng) -> Motion {
    let vel = vec3(either_way(rng, 3000.0), either_way(rng, 3000.0), between(rng, 0.0, 1500.0));
    Motion { vel, ..KICKOFF_BALL }
}

/// New controls every 2 to 60 ticks, which is how RocketSim benchmarks itself.
fn random_inputs(rng: &mut Rng, ticks: u32) -> Vec<Controls> {
    let mut inputs = Vec::new();
    let mut tick = 0;
    while tick < ticks {
        let [steer, pitch, yaw, roll] = [(); 4].map(|()| either_way(rng, 1.0));
        let [jump, boost, handbrake] = [0.15, 0.3, 0.1].map(|chance| rng.f32() < chance);
        let throttle = [1.0, 1.0, 1.0, 0.0, -1.0][rng.usize(..5)];
        inputs.push(Controls { tick, throttle, steer, pitch, yaw, roll, jump, boost, handbrake });
        tick += rng.u32(2..=60);
    }
    inputs
}

/// A blue car of any preset at full throttle on the floor.
fn driving(rng: &mut Rng, from: Vec2, heading: f32, speed: f32) -> Car {
    let vel = (Vec2::from_angle(heading) * speed).extend(0.0);
    Car {
        team: "blue",
        preset: PRESETS[rng.usize(..PRESETS.len())].0,
        motion: Motion { vel, ..still(from.extend(CAR_REST_Z)) },
        quat: Quat::from_rotation_z(heading),
        inputs: vec![Controls { throttle: 1.0, ..Controls::default() }],
    }
}

/// Aimed at the centre spot from `distance` away, and up to `miss` to one side.
fn approaching(rng: &mut Rng, distance: f32, miss: f32, speed: f32) -> Car {
    let heading = either_way(rng, PI);
    let from = Vec2::from_angle(heading).rotate(Vec2::new(-distance, either_way(rng, miss)));
    driving(rng, from, heading, speed)
}

fn in_midfield(rng: &mut Rng) -> Car {
    let speed = between(rng, 0.0, 1400.0);
    approaching(rng, 1000.0, 500.0, speed)
}

/// Octanes of both teams that stand on a circle and face the ball.
fn ring(rng: &mut Rng, cars: usize, radius: f32, inputs: impl Fn(&mut Rng) -> Vec<Controls>) -> Vec<Car> {
    let place = |slot: usize| {
        let heading = TAU * (slot as f32 + either_way(rng, 0.2)) / cars as f32;
        let car = driving(rng, Vec2::from_angle(heading) * -radius, heading, 0.0);
        Car { team: ["blue", "orange"][slot % 2], preset: "octane", inputs: inputs(rng), ..car }
    };
    (0..cars).map(place).collect()
}

pub fn roam(rng: &mut Rng, cars: usize) -> Case {
    const TICKS: u32 = 3600;
    Case::new(TICKS, launched_ball(rng), ring(rng, cars, 2500.0, |rng| random_inputs(rng, TICKS)))
}

fn scrum(rng: &mut Rng) -> Case {
    let charge = Controls { throttle: 1.0, boost: true, ..Controls::default() };
    Case::new(180, Motion { vel: Vec3::NEG_Z, ..KICKOFF_BALL }, ring(rng, 6, 600.0, |_| vec![charge]))
}

fn alone(rng: &mut Rng, restrict: fn(Controls) -> Controls) -> Case {
    let inputs = random_inputs(rng, 180).into_iter().map(restrict).collect();
    Case::new(180, BALL_OUT_OF_THE_WAY, vec![Car { inputs, ..in_midfield(rng) }])
}

fn jump_and_dodge(rng: &mut Rng) -> Case {
    let release = rng.u32(12..36);
    let press = |tick| Controls { tick, jump: true, ..Controls::default() };
    let dodge = Controls { pitch: either_way(rng, 1.0), yaw: either_way(rng, 1.0), ..press(release + rng.u32(2..30)) };
    let inputs = vec![press(10), Controls { jump: false, ..press(release) }, dodge];
    Case::new(120, BALL_OUT_OF_THE_WAY, vec![Car { inputs, ..in_midfield(rng) }])
}

fn airborne(rng: &mut Rng, height: f32) -> Car {
    let [yaw, pitch, roll] = in_cube(rng, PI).to_array();
    let motion = Motion { pos: Vec3::Z * height, vel: in_cube(rng, 400.0), ang_vel: in_cube(rng, 2.0) };
    Car { motion, quat: Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll), ..in_midfield(rng) }
}

fn fly(rng: &mut Rng) -> Case {
    let inputs = random_inputs(rng, 120).into_iter().map(|held| Controls { jump: false, ..held }).collect();
    Case::new(120, BALL_OUT_OF_THE_WAY, vec![Car { inputs, ..airborne(rng, 1200.0) }])
}

fn tumble(rng: &mut Rng) -> Case {
    Case::new(150, BALL_OUT_OF_THE_WAY, vec![airborne(rng, 150.0)])
}

fn climb(rng: &mut Rng) -> Case {
    let from = Vec2::new(3300.0, either_way(rng, 1500.0));
    let (heading, speed) = (either_way(rng, 0.9), between(rng, 700.0, 1400.0));
    Case::new(150, BALL_OUT_OF_THE_WAY, vec![driving(rng, from, heading, speed)])
}

fn shot(rng: &mut Rng) -> Case {
    let speed = between(rng, 800.0, 2200.0);
    Case::new(72, KICKOFF_BALL, vec![approaching(rng, 400.0, 100.0, speed)])
}

fn dribble(rng: &mut Rng) -> Case {
    let speed = between(rng, 300.0, 1000.0);
    let mut car = approaching(rng, 0.0, 0.0, speed);
    car.inputs[0].throttle = between(rng, 0.05, 0.3);
    let on_roof = car.motion.pos + Vec3::Z * 150.0 + in_cube(rng, 15.0).with_z(0.0);
    Case::new(120, Motion { pos: on_roof, ..car.motion }, vec![car])
}

fn collide(rng: &mut Rng, least_speed: f32, greatest_speed: f32) -> Case {
    let speed = between(rng, least_speed, greatest_speed);
    let attacker = approaching(rng, 350.0, 50.0, speed);
    let victim = Car { team: "orange", inputs: Vec::new(), ..approaching(rng, 0.0, 0.0, 0.0) };
    Case::new(90, BALL_OUT_OF_THE_WAY, vec![attacker, victim])
}
