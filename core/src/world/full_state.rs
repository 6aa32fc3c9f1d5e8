//! Reading and setting the whole state. A setter changes what it is given and nothing else.

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::World;
use super::place::{check_ball, check_car};
use super::referee::{Phase, Referee};
use crate::MAX_CARS;
use crate::arena::PersistentManifold;
use crate::ball::{Ball, BallState, Puck, PuckCorner, SLEEP_TICKS};
use crate::car::{Car, FullCarState};
use crate::fixint::{I16, U16, U32};
use crate::game::Game;
use crate::math::{Gain, Quat, Random, Scalar, Unit, Vec3, readable};
use crate::mode::{Charge, ModeState, Seeking, Tiles};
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
    /// In Snow Day, from the puck's own axes to the world's. A ball's is always the identity.
    #[serde(with = "readable")]
    pub orientation: Quat,
    /// The mean normal of what the puck touched on the last tick, which it is pulled towards, or zero.
    #[serde(with = "readable")]
    pub stick_normal: Vec3<Unit>,
    /// The corners that the puck stands on, from 1 to 40. The unused places are zero.
    pub corners: [u8; 4],
    /// Where in the world each of those was last found, in steps of 1/2 uu.
    pub corner_anchors: [[i16; 3]; 4],
    /// In Dropshot, the team that touched it last.
    pub charge_team: Option<Team>,
    /// The amount of its charge, from 0 to 24,000. Without a team it is 0.
    #[serde(with = "readable")]
    pub charge: Scalar,
    /// Until it can damage tiles again, up to 12.
    pub damage_cooldown_ticks: u8,
}

impl FullBallState {
    /// A mode's state with the ball's part from here. What the mode has no place for must be at its default.
    pub(super) fn written_over(&self, mut mode: ModeState) -> Result<ModeState, StateError> {
        match mode.toss_ticks() {
            Some(ticks) => *ticks = self.toss_ticks,
            None => require(self.toss_ticks == 0, "toss_ticks", "field needs a mode with a toss")?,
        }
        let seeking = Seeking::new(self.seeking, self.target_speed, self.rise_cooldown_ticks)?;
        match &mut mode {
            ModeState::Heatseeker(heatseeker) => heatseeker.seeking = seeking,
            _ => require(seeking.goal().is_none(), "seeking", "field needs the mode heatseeker")?,
        }
        let corner =
            |place: usize| PuckCorner { number: self.corners[place], anchor: self.corner_anchors[place].map(I16) };
        let (orientation, normal) = (self.orientation.proved(), self.stick_normal.proved());
        let puck = Puck { orientation, normal, corners: core::array::from_fn(corner) };
        match mode.puck_mut() {
            Some(own) => *own = puck,
            None => {
                require(orientation == Puck::LEVEL.orientation, "orientation", "field needs the mode snowday")?;
                require(normal == Vec3::ZERO, "stick_normal", "field needs the mode snowday")?;
                require(puck == Puck::LEVEL, "corners", "and their anchors need the mode snowday")?;
            }
        }
        require(self.charge_team.is_some() || self.charge == Scalar::ZERO, "charge", "needs a team")?;
        let charge = (self.charge_team.map(|team| Charge { team, amount: self.charge }), self.damage_cooldown_ticks);
        match mode.dropshot_mut() {
            Some(dropshot) => (dropshot.charge, dropshot.cooldown_ticks) = charge,
            None => {
                require(charge.0.is_none(), "charge", "field needs the mode dropshot")?;
                require(charge.1 == 0, "damage_cooldown_ticks", "field needs the mode dropshot")?;
            }
        }
        mode.check().map(|()| mode)
    }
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
    /// Left of a countdown or a goal pause or, once the clock is at zero, of the wait for the ball to land. In free
    /// play it is 1 from a goal until the ball is well out again.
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
    /// In Dropshot, the floor. As text it is 70 digits for `blue` and 70 for `orange`, as [`Tiles::digits`] gives them.
    #[serde(with = "readable")]
    pub tiles: Option<Tiles>,
    /// In Dropshot, the ticks until each slot's tank begins to refill, up to 29.
    pub refill_ticks: [u8; MAX_CARS],
}

impl World {
    /// Every field of the ball. [`Game::set_full_ball`] takes it back without changing a bit.
    pub fn full_ball_state(&self) -> FullBallState {
        let Ball { position, velocity, spin, slow_ticks, manifold, seeking: _ } = self.ball;
        let (mut mode, seeking, charge) = (self.mode, self.mode.seeking(), self.charge());
        let puck = self.mode.puck().unwrap_or(&Puck::LEVEL);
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
            toss_ticks: mode.toss_ticks().map_or(0, |ticks| *ticks),
            seeking: seeking.goal(),
            target_speed: seeking.speed(),
            rise_cooldown_ticks: seeking.cooldown_ticks,
            orientation: puck.orientation.public(),
            stick_normal: puck.normal.public(),
            corners: puck.corners.map(|corner| corner.number),
            corner_anchors: puck.corners.map(|corner| corner.anchor.map(|part| part.0)),
            charge_team: charge.map(|charge| charge.team),
            charge: charge.map_or(Scalar::ZERO, |charge| charge.amount),
            damage_cooldown_ticks: self.mode.dropshot().map_or(0, |dropshot| dropshot.cooldown_ticks),
        }
    }

    /// Tick, phase, clock and score. [`Game::set_match`] takes it back without changing a bit.
    pub const fn match_state(&self) -> MatchState {
        // The parts that are passed over have calls of their own.
        let Self { tick, ref random, referee, ball: _, pads: _, cars: _, ref mode } = *self;
        let (tiles, refill_ticks) = match mode.dropshot() {
            Some(dropshot) => (Some(dropshot.tiles), dropshot.refill_ticks),
            None => (None, [0; MAX_CARS]),
        };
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
            tiles,
            refill_ticks,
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
        let FullBallState { position, velocity, spin, slow_ticks, last_touches, seeking, .. } = state;
        check_ball(BallState { position, velocity, spin })?;
        let (position, velocity, spin) = (position.proved(), velocity.proved(), spin.proved());
        let mode = state.written_over(world.mode)?;
        in_range("slow_ticks", slow_ticks, 0, SLEEP_TICKS)?;
        for (team, last) in [Team::Blue, Team::Orange].into_iter().zip(last_touches) {
            let is_of_team = |slot: u8| world.cars.get(usize::from(slot)).is_some_and(|car| car.team() == team);
            require(last.is_none_or(is_of_team), "last_touches", "names a slot that has no car of that team")?;
        }
        // A sleeping ball would keep its motion without ever moving.
        let moves = velocity != Vec3::ZERO || spin != Vec3::ZERO || seeking.is_some();
        let slow_ticks = if slow_ticks == SLEEP_TICKS && moves { 0 } else { slow_ticks };
        let points = state.manifold_points.map(|point| point.map(I16));
        let manifold = PersistentManifold { piece: state.manifold_piece, points };
        self.check_ball_fits(position, mode)?;
        (world.ball, world.mode) = (Ball { position, velocity, spin, slow_ticks, manifold, seeking }, mode);
        world.referee.last_touches = last_touches;
        Ok(())
    }

    /// Sets tick, phase, clock, score and tiles. No body moves, even for a countdown.
    pub fn set_match(&self, world: &mut World, state: MatchState) -> Result<(), StateError> {
        let MatchState { tick, phase, phase_ticks, is_overtime, clock, score, serving_team, random, .. } = state;
        let mut mode = world.mode;
        match (mode.dropshot_mut(), state.tiles) {
            (Some(dropshot), Some(tiles)) => (dropshot.tiles, dropshot.refill_ticks) = (tiles, state.refill_ticks),
            (Some(_), None) => {
                return Err(StateError::Invalid { field: "tiles", cause: "are needed in the mode dropshot" });
            }
            (None, tiles) => {
                require(tiles.is_none(), "tiles", "field needs the mode dropshot")?;
                require(state.refill_ticks == [0; MAX_CARS], "refill_ticks", "field needs the mode dropshot")?;
            }
        }
        mode.check()?;
        world.mode = mode;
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
