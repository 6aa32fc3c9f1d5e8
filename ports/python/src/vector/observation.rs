//! RLGym's `DefaultObs`. It is worked out in the same floats, so that the two are equal to the last bit.

use std::f64::consts::PI;

use lockball::{Game, Seat, Team};

use crate::rlgym::car::Status;
use crate::rlgym::episode::Episode;
use crate::rlgym::physics::Physics;

const PER_UU: f32 = (1.0 / 2300.0_f64) as f32;
const PER_RADIAN: f32 = (1.0 / PI) as f32;
const PER_PAD_SECOND: f32 = 0.1;
const PER_BOOST: f64 = 0.01;
/// For how long RLGym takes a flip to last, and a second jump to be allowed, in seconds.
const FLIP_SECONDS: f64 = 0.65;
const SECOND_JUMP_SECONDS: f64 = 1.25;

const BALL_WIDTH: usize = 9;
const CONTROLS_WIDTH: usize = 9;
const CAR_WIDTH: usize = 20;

/// The ball, the pads, the agent's own jumps, its car, its team's others and its opponents.
pub(super) struct Observer {
    pub(super) pad_order: Vec<usize>,
    /// How many cars of blue and of orange have room. The rest of it is zero.
    places: [usize; 2],
}

/// Orange sees the field turned by half, so that both teams attack +y.
fn seen(vector: [f32; 3], team: Team, scale: f32) -> [f32; 3] {
    let turn = if team == Team::Orange { -scale } else { scale };
    [vector[0] * turn, vector[1] * turn, vector[2] * scale]
}

fn car(status: &Status, physics: &Physics, is_grounded: bool, team: Team) -> [f32; CAR_WIDTH] {
    let axis = |column: usize| seen(physics.rotation_mtx.map(|row| row[column]), team, 1.0);
    let vectors = [
        seen(physics.position, team, PER_UU),
        axis(0),
        axis(2),
        seen(physics.linear_velocity, team, PER_UU),
        seen(physics.angular_velocity, team, PER_RADIAN),
    ];
    let rest = [
        (status.boost_amount * PER_BOOST) as f32,
        status.demo_respawn_timer as f32,
        is_grounded.into(),
        (status.boost_active_time > 0.0).into(),
        (status.supersonic_time > 0.0).into(),
    ];
    let mut whole = [0.0; CAR_WIDTH];
    let mut row = Row(&mut whole);
    row.add(vectors.as_flattened());
    row.add(&rest);
    whole
}

fn controls(status: &Status, is_grounded: bool) -> [f32; CONTROLS_WIDTH] {
    let has_flip = !status.has_double_jumped && !status.has_flipped && status.air_time_since_jump < SECOND_JUMP_SECONDS;
    [
        status.is_holding_jump.into(),
        status.handbrake as f32,
        status.has_jumped.into(),
        status.is_jumping.into(),
        status.has_flipped.into(),
        (status.has_flipped && status.flip_time < FLIP_SECONDS).into(),
        status.has_double_jumped.into(),
        (!is_grounded && !status.is_holding_jump && has_flip).into(),
        status.air_time_since_jump as f32,
    ]
}

/// What is left to fill of an observation.
struct Row<'a>(&'a mut [f32]);

impl<'a> Row<'a> {
    fn next(&mut self, width: usize) -> Row<'a> {
        Row(self.0.split_off_mut(..width).expect("the width counts every part"))
    }

    fn add(&mut self, numbers: &[f32]) {
        self.next(numbers.len()).0.copy_from_slice(numbers);
    }
}

impl Observer {
    pub(super) fn new(pad_order: Vec<usize>, seats: &[Seat], padding: usize) -> Self {
        let size = |team| seats.iter().filter(|seat| seat.team == team).count().max(padding);
        Self { pad_order, places: [Team::Blue, Team::Orange].map(size) }
    }

    pub(super) fn width(&self) -> usize {
        BALL_WIDTH + self.pad_order.len() + CONTROLS_WIDTH + CAR_WIDTH * (self.places[0] + self.places[1])
    }

    /// `rows` has a row of zeros for each car.
    pub(super) fn observe(&self, game: &Game, episode: &Episode, rows: &mut [f32]) {
        let (ball, mut pads) = (episode.ball(game), episode.pad_timers(&self.pad_order));
        pads.iter_mut().for_each(|timer| *timer *= PER_PAD_SECOND);
        let cars = Vec::from_iter(episode.world.cars().iter().enumerate().map(|(slot, one)| {
            let (status, physics, is_grounded) =
                (episode.car_status(slot), episode.car_physics(slot), episode.is_grounded(slot));
            let views = [Team::Blue, Team::Orange].map(|team| car(&status, &physics, is_grounded, team));
            (one.team(), controls(&status, is_grounded), views)
        }));
        for (slot, (row, &(team, ref controls, ref views))) in
            rows.chunks_exact_mut(self.width()).zip(&cars).enumerate()
        {
            let mut row = Row(row);
            row.add(&seen(ball.position, team, PER_UU));
            row.add(&seen(ball.linear_velocity, team, PER_UU));
            row.add(&seen(ball.angular_velocity, team, PER_RADIAN));
            let timers = row.next(pads.len()).0;
            timers.copy_from_slice(&pads);
            if team == Team::Orange {
                timers.reverse();
            }
            row.add(controls);
            let mut own_team = row.next(CAR_WIDTH * self.places[team.index()]);
            own_team.add(&views[team.index()]);
            for (_, (other_team, _, views)) in cars.iter().enumerate().filter(|&(other, _)| other != slot) {
                if *other_team == team { &mut own_team } else { &mut row }.add(&views[team.index()]);
            }
        }
    }
}
