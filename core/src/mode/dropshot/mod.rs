//! Dropshot: a charged ball breaks the opponents' floor, and scores by falling through it.

mod floor;
mod hall;
mod tiles;

pub(crate) use floor::PIT_Z;
use serde::{Deserialize, Serialize};
pub use tiles::{TileState, Tiles};

use super::soccar::SOCCAR;
use super::{Goal, ModeModel, ModeState, Pitch, TIP_OFF, team_ahead};
use crate::MAX_CARS;
use crate::arena::Arena;
use crate::ball::{Ball, BallModel};
use crate::car::Car;
use crate::event::EventKind;
use crate::math::proved::{Scalar, TICK, Vec3};
use crate::roster::Team;
use crate::rules::Values;
use crate::state_error::{StateError, in_range, require};

pub(super) const DROPSHOT: ModeModel = ModeModel {
    state: ModeState::Dropshot(Dropshot::NEW),
    arena: Arena::of_shape(&hall::Hall),
    // The bot takes the hexagon for an octagon inside it.
    pitch: Pitch {
        side_wall_x: Scalar::from_int(4700),
        back_wall_y: hall::WALL,
        corner_wall: Scalar::from_int(6200),
        goal_half_width: Scalar::ZERO,
        basket: None,
    },
    car_floor: hall::FLOOR_Z,
    ball_floor: floor::TOP_Z,
    kickoff_ball: Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::lit("2.0035")),
    toss: Some(TIP_OFF),
    goal: Goal::Below(Scalar::from_int(-166)),
    ..SOCCAR
};

/// A slower hit adds no charge, in uu/s.
const WEAKEST_HIT: Scalar = Scalar::from_int(500);
/// From each of these amounts on, a landing reaches one step further.
const LEVELS: [Scalar; 2] = [Scalar::from_int(2500), Scalar::from_int(11_000)];
/// More would make no difference, and this leaves room to add a hit.
const FULLEST_CHARGE: Scalar = Scalar::from_int(24_000);
/// A ball must come down at least this fast to do damage, in uu/s.
const SOFTEST_LANDING: Scalar = Scalar::from_int(250);
const DAMAGE_COOLDOWN_TICKS: u8 = 12;
/// A tank refills from the 30th tick in a row without firing.
const REFILL_WAIT_TICKS: u8 = 29;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dropshot {
    pub(crate) toss_ticks: u8,
    pub(crate) charge: Option<Charge>,
    /// Until the ball can do damage again.
    pub(crate) cooldown_ticks: u8,
    pub(crate) tiles: Tiles,
    /// Until each slot's tank begins to refill.
    pub(crate) refill_ticks: [u8; MAX_CARS],
}

/// What a Dropshot ball carries once a car has touched it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charge {
    /// The team that touched it last. It damages the other team's tiles.
    pub team: Team,
    /// The sum of the hits' speeds since it last did damage, in uu/s, up to 24,000.
    pub amount: crate::math::Scalar,
}

impl Charge {
    /// 0, or 1 from an amount of 2,500, or 2 from 11,000. A landing damages the tiles within this many steps.
    pub fn level(&self) -> u8 {
        LEVELS.iter().filter(|&&least| self.amount.proved() >= least).count() as u8
    }
}

impl Dropshot {
    pub(super) const NEW: Self =
        Self { toss_ticks: 0, charge: None, cooldown_ticks: 0, tiles: Tiles::WHOLE, refill_ticks: [0; MAX_CARS] };

    pub(super) fn check(&self) -> Result<(), StateError> {
        let amount = self.charge.map_or(Scalar::ZERO, |charge| charge.amount.proved());
        require((Scalar::ZERO..=FULLEST_CHARGE).contains(&amount), "charge", "is outside the range 0 to 24000")?;
        in_range("damage_cooldown_ticks", self.cooldown_ticks, 0, DAMAGE_COOLDOWN_TICKS)?;
        self.refill_ticks.iter().try_for_each(|&ticks| in_range("refill_ticks", ticks, 0, REFILL_WAIT_TICKS))?;
        require(self.tiles.is_valid(), "tiles", "are not all whole, cracked or open")
    }

    /// Both `start` and the cars are as the tick began. `velocity` is the ball's after the hits.
    pub(super) fn take_hits(&mut self, start: &Ball, velocity: Vec3, cars: &[Car]) {
        let team = team_ahead(cars, velocity).or(self.charge.map(|charge| charge.team));
        let gains = cars.iter().filter(|car| car.gave_extra_velocity()).filter_map(|car| {
            let (relative, apart) = (start.velocity - car.velocity, start.position - car.position);
            Some(relative.length()).filter(|&speed| speed >= WEAKEST_HIT && relative.wide_dot(apart).is_negative())
        });
        let before = self.charge.map_or(Scalar::ZERO, |charge| charge.amount.proved());
        let amount = gains.fold(before, |sum, gain| sum + gain.min(FULLEST_CHARGE - sum));
        self.charge = team.map(|team| Charge { team, amount: amount.public() });
    }

    /// Damages the tiles round the one that the ball has landed on, if it may.
    pub(super) fn land(&mut self, start: &Ball, model: &BallModel) -> Option<EventKind> {
        let is_ready = self.cooldown_ticks == 0;
        self.cooldown_ticks = self.cooldown_ticks.saturating_sub(1);
        let charge = self.charge.as_mut().filter(|_| is_ready && start.velocity.z <= -SOFTEST_LANDING)?;
        let team = charge.team.opponent();
        let tile = self.tiles.struck(team, start.position, model.contact_radius)?;
        self.tiles.damage(team, tile, charge.level());
        (charge.amount, self.cooldown_ticks) = (Scalar::ZERO.public(), DAMAGE_COOLDOWN_TICKS);
        Some(EventKind::Damage { team, tile })
    }

    /// In place of the refill that the cars get in other modes, which does not wait.
    pub(super) fn refill(&mut self, cars: &mut [Car], rules: &Values) {
        for (car, wait) in cars.iter_mut().zip(&mut self.refill_ticks) {
            if !car.is_boosting() && !car.is_demolished() && *wait == 0 {
                car.refuel(rules.boost_refill.wide(TICK).round());
            }
            *wait = if car.is_boosting() { REFILL_WAIT_TICKS } else { wait.saturating_sub(1) };
        }
    }
}
