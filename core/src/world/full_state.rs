//! Reading and setting the whole state. A setter changes what it is given and nothing else.

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::World;
use super::place::{check_ball, check_car};
use super::referee::{Phase, Referee};
use crate::arena::PersistentManifold;
use crate::ball::seeking::Seeking;
use crate::ball::{Ball, BallState, SLEEP_TICKS};
use crate::car::{Car, FullCarState};
use crate::fixint::{I16, U16, U32};
use crate::game::Game;
use crate::math::{Gain, Random, Vec3, readable};
use crate::roster::Team;
use crate::state_error::{StateError, in_range, require};

/// All that a world knows of the ball. Read one with [`World::full_ball_state`], change it, and give it to
/// [`Game::set_full_ball`].
#[macro_rules_derive(crate::derive_patch!)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FullBallState {
    /// Of its centre, in uu.
    #[serde(with = "readable")]
    pub position: Vec3,
    /// In uu/s.
    #[serde(with = "readable")]
    pub velocity: Vec3,
    /// About the world's axes, in rad/s.
    #[serde(with = "readable")]
    pub spin: Vec3<Gain>,
    /// For how long it has been nearly still. At 241 it sleeps, even in the air, until it is touched or given a motion.
    pub slow_ticks: u8,
    /// The piece of the arena's shell that it had most contact points with on the last tick.
    pub manifold_piece: u8,
    /// Those points from its centre, in steps of 1/128 uu. The unused places are zero, and so are all for a new ball.
    pub manifold_points: [[i16; 3]; 4],
    /// For blue and for orange, the slot of its car that last touched the ball. That car gets the team's next goal.
    pub last_touches: [Option<u8>; 2],
    /// Until it is tossed after a kickoff, in a mode that does so. Zero is never.
    pub toss_ticks: u8,
    /// In Heatseeker, the team whose goal it flies at.
    pub seeking: Option<Team>,
    /// The speed that it then takes on, in uu/s, from 1 to 4,600. An idle ball's is always 2,900.
    pub target_speed: u16,
    /// Until a return can raise that speed again, up to 121.
    pub rise_cooldown_ticks: u8,
}

/// What a world holds beside its bodies and pads. Read one with [`World::match_state`], change it, and give it to
/// [`Game::set_match`].
#[macro_rules_derive(crate::derive_patch!)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchState {
    /// How many steps have been taken.
    pub tick: u32,
    /// Where the match stands.
    pub phase: Phase,
    /// Left of a countdown or a goal pause or, once the clock is at zero, of the wait for the ball to land.
    pub phase_ticks: u16,
    /// Whether the next goal wins.
    pub is_overtime: bool,
    /// The ticks that are left, or in overtime the ticks that have been played.
    pub clock: u32,
    /// Blue's goals and orange's.
    pub score: [u16; 2],
    /// The team that conceded last, or at first blue. In Heatseeker the next kickoff is its serve.
    pub serving_team: Team,
    /// The state of the generator that picks kickoff and respawn spots. Any value is a valid seed. As text it is 16
    /// hexadecimal digits.
    #[serde(with = "readable")]
    pub random: u64,
}

impl World {
    /// Every field of the ball. [`Game::set_full_ball`] takes it back without changing a bit.
    pub fn full_ball_state(&self) -> FullBallState {
        let Ball { position, velocity, spin, slow_ticks, manifold, toss_ticks, seeking } = self.ball;
        let (position, velocity, spin) = (position.public(), velocity.public(), spin.public());
        let (manifold_piece, manifold_points) = (manifold.piece, manifold.points.map(|point| point.map(|part| part.0)));
        FullBallState {
            position,
            velocity,
            spin,
            slow_ticks,
            manifold_piece,
            manifold_points,
            last_touches: self.referee.last_touches,
            toss_ticks,
            seeking: seeking.goal(),
            target_speed: seeking.speed(),
            rise_cooldown_ticks: seeking.cooldown_ticks,
        }
    }

    /// Tick, phase, clock and score. [`Game::set_match`] takes it back without changing a bit.
    pub const fn match_state(&self) -> MatchState {
        // The parts that are passed over have calls of their own.
        let Self { tick, ref random, referee, ball: _, pads: _, cars: _ } = *self;
        let Referee { phase, is_overtime, clock, timer, score: [blue, orange], last_touches: _, serving_team } =
            referee;
        MatchState {
            tick: tick.0,
            phase,
            phase_ticks: timer.0,
            is_overtime,
            clock: clock.0,
            score: [blue.0, orange.0],
            serving_team,
            random: random.state(),
        }
    }

    /// The ticks until each pad is back, in the order of [`Rules::pads`](crate::Rules::pads). Zero is ready.
    pub fn pad_cooldowns(&self) -> impl ExactSizeIterator<Item = u16> + Clone + '_ {
        self.pads.iter().map(|ticks| ticks.0)
    }

    pub(super) fn car_mut(&mut self, slot: usize) -> Result<&mut Car, StateError> {
        self.cars.get_mut(slot).ok_or(StateError::NoSuchCar { slot })
    }
}

impl Game<'_> {
    /// Sets every field of a car, its team and preset too. A car that changes teams loses its last touch of the ball.
    ///
    /// The next tick goes by the given wheel contacts. To move a car elsewhere, call [`Game::set_car`], which finds
    /// them, and then change what [`Car::full_state`] gives.
    pub fn set_full_car(&self, world: &mut World, slot: usize, state: FullCarState) -> Result<(), StateError> {
        let place = world.car_mut(slot)?;
        check_car(state.state())?;
        let car = Car::from_full_state(&state)?;
        if car.preset() != place.preset() {
            self.check_preset(car.preset())?;
        }
        in_range("pad", state.pad.into(), 0, (self.rules.pads().len() as i32 - 1).max(0))?;
        self.check_car_is_inside(&car)?;
        *place = car;
        world.referee.last_touches[car.team().opponent().index()].take_if(|last| usize::from(*last) == slot);
        Ok(())
    }

    /// Sets every field of the ball. Unlike [`Game::set_ball`], it leaves the cars as they are.
    pub fn set_full_ball(&self, world: &mut World, state: FullBallState) -> Result<(), StateError> {
        let FullBallState { position, velocity, spin, slow_ticks, last_touches, toss_ticks, .. } = state;
        check_ball(BallState { position, velocity, spin })?;
        let (position, velocity, spin) = (position.proved(), velocity.proved(), spin.proved());
        let seeking = Seeking::new(state.seeking, state.target_speed, state.rise_cooldown_ticks)?;
        in_range("slow_ticks", slow_ticks, 0, SLEEP_TICKS)?;
        for (team, last) in [Team::Blue, Team::Orange].into_iter().zip(last_touches) {
            let is_of_team = |slot: u8| world.cars.get(usize::from(slot)).is_some_and(|car| car.team() == team);
            require(last.is_none_or(is_of_team), "last_touches", "names a slot that has no car of that team")?;
        }
        // A sleeping ball would keep its motion without ever moving.
        let moves = velocity != Vec3::ZERO || spin != Vec3::ZERO || seeking.goal().is_some();
        let slow_ticks = if slow_ticks == SLEEP_TICKS && moves { 0 } else { slow_ticks };
        let points = state.manifold_points.map(|point| point.map(I16));
        let manifold = PersistentManifold { piece: state.manifold_piece, points };
        let ball = Ball { position, velocity, spin, slow_ticks, manifold, toss_ticks, seeking };
        self.check_ball_fits(&ball)?;
        world.ball = ball;
        world.referee.last_touches = last_touches;
        Ok(())
    }

    /// Sets tick, phase, clock and score. No body moves, even for a countdown.
    pub fn set_match(&self, world: &mut World, state: MatchState) -> Result<(), StateError> {
        let MatchState { tick, phase, phase_ticks, is_overtime, clock, score, serving_team, random } = state;
        (world.tick, world.random) = (U32(tick), Random::new(random));
        world.referee = Referee {
            phase,
            is_overtime,
            clock: U32(clock),
            timer: U16(phase_ticks),
            score: score.map(U16),
            last_touches: world.referee.last_touches,
            serving_team,
        };
        Ok(())
    }

    /// Sets the ticks until the pad with this place in [`Rules::pads`](crate::Rules::pads) is back. Zero is ready.
    pub fn set_pad_cooldown(&self, world: &mut World, pad: usize, ticks: u16) -> Result<(), StateError> {
        *world.pads.get_mut(pad).ok_or(StateError::NoSuchPad { pad })? = U16(ticks);
        Ok(())
    }
}
