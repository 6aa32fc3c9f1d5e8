//! New worlds, kickoffs and respawns.

use super::ranks::Order;
use super::referee::Referee;
use super::{Cars, World};
use crate::MAX_CARS;
use crate::ball::{Ball, BallState};
use crate::car::{Car, CarState};
use crate::event::{EventKind, Events};
use crate::fixint::{U16, U32};
use crate::game::Game;
use crate::game::spots::{RESPAWN_HEIGHT, STACKING_HEIGHT, centre_spot, kickoff_spot, on_spot, serve_spot};
use crate::math::{Random, Scalar, Vec3};
use crate::roster::{Roster, Team};

/// A respawn spot is taken by a car that is nearer to it than this, seen from above, in uu. No hitbox is as long.
const SPOT_RADIUS: Scalar = Scalar::from_int(200);

impl Game<'_> {
    /// A match at the start of its first countdown. The seed decides who stands where, at kickoffs and respawns.
    #[inline(never)]
    pub fn kickoff(&self, roster: Roster, seed: u64) -> World {
        let mut world = self.empty_world(&roster, seed);
        self.start_match(&mut world);
        world
    }

    /// Cars as at a kickoff and the ball on the centre spot, with no countdown, toss, clock or end. A goal resets nothing.
    pub fn free_play(&self, roster: Roster) -> World {
        let mut world = self.empty_world(&roster, 0);
        self.line_up(&mut world);
        world
    }

    /// The ball on the centre spot and no cars: what a client shows until it has joined.
    #[doc(hidden)]
    pub fn placeholder(&self) -> World {
        World {
            tick: U32(0),
            random: Random::new(0),
            referee: Referee::FREE_PLAY,
            ball: Ball::new(BallState::at(centre_spot(&self.rules))),
            pads: self.rules.pads().iter().map(|_| U16(0)).collect(),
            cars: Cars::EMPTY,
            mode: self.mode.state,
        }
    }

    fn empty_world(&self, roster: &Roster, seed: u64) -> World {
        let mut world = self.placeholder();
        world.random = Random::new(seed);
        world.cars = roster.seats().iter().map(|&seat| Car::new(seat, CarState::at(Vec3::ZERO))).collect();
        world
    }

    /// Deals the spots out once, so that each orange car stands opposite the blue car with the same number in its team.
    pub(super) fn line_up(&self, world: &mut World) {
        world.ball = Ball::new(BallState::at(centre_spot(&self.rules)));
        world.mode.forget_ball(self.mode);
        world.pads.fill(U16(0));
        world.referee.last_touches = [None; 2];

        let mut places: [usize; MAX_CARS] = core::array::from_fn(|place| place);
        for last in (1..self.rules.kickoff_spots().len()).rev().filter(|_| self.mode.deals_spots) {
            places.swap(last, world.random.below(last as u32 + 1) as usize);
        }
        world.mode.dropshot_mut().into_iter().for_each(|dropshot| dropshot.refill_ticks.fill(0));
        let mut team_sizes = [0; 2];
        for car in world.cars.iter_mut() {
            let number = &mut team_sizes[car.team().index()];
            let (spot, height) = kickoff_spot(&self.rules, places[*number]);
            *number += 1;
            *car = self.placed_car(car.seat, on_spot(&self.rules, spot, height, car.team()));
        }
    }

    /// Puts the ball where the mode has it at a kickoff.
    pub(super) fn serve(&self, world: &mut World) {
        world.ball.position = serve_spot(&self.rules, world.referee.serving_team).proved();
        if let Some((ticks, toss)) = world.mode.toss_ticks().zip(self.mode.toss) {
            *ticks = toss.tick;
        }
    }

    #[inline(never)]
    pub(super) fn wait_for_respawns(&self, world: &mut World, order: &Order, events: &mut Events) {
        for &slot in order {
            let Car { seat, respawn_ticks: U16(ticks_left), .. } = world.cars[usize::from(slot)];
            if ticks_left == 1 {
                let state = self.respawn_state(world, seat.team);
                world.cars[usize::from(slot)] = self.placed_car(seat, state);
                events.push(EventKind::Respawn { car: slot });
            } else {
                world.cars[usize::from(slot)].respawn_ticks.0 = ticks_left.saturating_sub(1);
            }
        }
    }

    /// On a spot drawn at random or, if a car is there, on the next one. If all are taken, above the cars on them.
    fn respawn_state(&self, world: &mut World, team: Team) -> CarState {
        let spots = self.rules.respawn_spots();
        let drawn = world.random.below(spots.len() as u32) as usize;
        let candidate = |number: usize| {
            let height = RESPAWN_HEIGHT + STACKING_HEIGHT * Scalar::from_int((number / spots.len()) as i16);
            on_spot(&self.rules, spots[(drawn + number) % spots.len()], height, team)
        };
        let is_free = |state: &CarState| {
            world.cars.iter().filter(|car| !car.is_demolished()).all(|car| {
                let apart = car.position.public() - state.position;
                apart.z.abs() >= STACKING_HEIGHT || Vec3 { z: Scalar::ZERO, ..apart }.longer_than(SPOT_RADIUS)
            })
        };
        let free = (0..2 * MAX_CARS * spots.len()).map(candidate).find(is_free);
        let is_inside = |state: &CarState| {
            state.position.z < STACKING_HEIGHT || self.arena.allows_placement(state.position.proved())
        };
        free.filter(is_inside).unwrap_or_else(|| candidate(0))
    }
}
