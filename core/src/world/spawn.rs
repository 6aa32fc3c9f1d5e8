//! New worlds, kickoffs and respawns.

use super::World;
use super::referee::Referee;
use crate::MAX_CARS;
use crate::ball::{Ball, BallState};
use crate::car::{Car, CarState};
use crate::event::{EventKind, Events};
use crate::fixint::{U16, U32};
use crate::game::Game;
use crate::math::{Quat, Random, Scalar, Vec3};
use crate::roster::{Roster, Team};
use crate::rules::{Rules, Spot};

/// Of a car's centre of mass, in uu.
const KICKOFF_HEIGHT: Scalar = Scalar::from_int(17);
const RESPAWN_HEIGHT: Scalar = Scalar::from_int(36);
/// A car for which no spot is left starts this far above another, in uu.
const STACKING_HEIGHT: Scalar = Scalar::from_int(100);
/// Under the ball, in uu: just inside the standard ball's contact margin.
const BALL_GAP: Scalar = Scalar::lit("1.9");

/// Every place where the rules can put a body.
pub(crate) fn starting_positions(rules: &Rules) -> impl Iterator<Item = Vec3> {
    let kickoffs = (0..MAX_CARS).map(|place| kickoff_spot(rules, place));
    let respawns = rules.respawn_spots().iter().map(|&spot| (spot, RESPAWN_HEIGHT));
    let states = kickoffs
        .chain(respawns)
        .flat_map(|(spot, height)| [Team::Blue, Team::Orange].map(|team| on_spot(rules, spot, height, team)));
    states.map(|state| state.position).chain([centre_spot(rules)])
}

fn centre_spot(rules: &Rules) -> Vec3 {
    Vec3 { z: rules.ball_radius() + BALL_GAP, ..Vec3::ZERO }
}

fn kickoff_spot(rules: &Rules, place: usize) -> (Spot, Scalar) {
    let spots = rules.kickoff_spots();
    (spots[place % spots.len()], KICKOFF_HEIGHT + STACKING_HEIGHT * Scalar::from_int((place / spots.len()) as i16))
}

fn on_spot(rules: &Rules, spot: Spot, height: Scalar, team: Team) -> CarState {
    let (is_turned, orientation) = (team == Team::Orange, Quat::from_yaw(spot.heading()));
    CarState {
        orientation: if is_turned { orientation.half_turned() } else { orientation },
        boost: rules.boost_start(),
        ..CarState::at(Vec3::new(spot.x().negated_if(is_turned), spot.y().negated_if(is_turned), height))
    }
}

impl Game<'_> {
    /// A match at the start of its first countdown. The seed decides who stands where, at kickoffs and respawns.
    #[inline(never)]
    pub fn kickoff(&self, roster: Roster, seed: u64) -> World {
        let mut world = self.empty_world(&roster, seed);
        self.start_match(&mut world);
        world
    }

    /// Bodies as at a kickoff, but with no countdown, clock or end. A goal resets nothing.
    pub fn free_play(&self, roster: Roster) -> World {
        let mut world = self.empty_world(&roster, 0);
        self.line_up(&mut world);
        world
    }

    fn empty_world(&self, roster: &Roster, seed: u64) -> World {
        World {
            tick: U32(0),
            random: Random::new(seed),
            referee: Referee::FREE_PLAY,
            ball: Ball::new(BallState::at(Vec3::ZERO)),
            pads: self.rules.pads().iter().map(|_| U16(0)).collect(),
            cars: roster.seats().iter().map(|&seat| Car::new(seat, CarState::at(Vec3::ZERO))).collect(),
        }
    }

    /// Deals the spots out once, so that each orange car stands opposite the blue car of the same rank.
    pub(super) fn line_up(&self, world: &mut World) {
        world.ball = Ball::new(BallState::at(centre_spot(&self.rules)));
        world.pads.fill(U16(0));
        world.referee.last_touches = [None; 2];

        let mut places: [usize; MAX_CARS] = core::array::from_fn(|place| place);
        for last in (1..self.rules.kickoff_spots().len()).rev() {
            places.swap(last, world.random.below(last as u32 + 1) as usize);
        }
        let mut ranks = [0; 2];
        for car in world.cars.iter_mut() {
            let rank = &mut ranks[car.team().index()];
            let (spot, height) = kickoff_spot(&self.rules, places[*rank]);
            *rank += 1;
            *car = self.placed_car(car.seat, on_spot(&self.rules, spot, height, car.team()));
        }
    }

    pub(super) fn wait_for_respawn(&self, world: &mut World, slot: usize, events: &mut Events) {
        let car = &mut world.cars[slot];
        car.respawn_ticks.0 -= 1;
        if !car.is_demolished() {
            let spots = self.rules.respawn_spots();
            let spot = spots[world.random.below(spots.len() as u32) as usize];
            *car = self.placed_car(car.seat, on_spot(&self.rules, spot, RESPAWN_HEIGHT, car.team()));
            events.push(EventKind::Respawn { car: slot as u8 });
        }
    }
}
