//! The ball as RLGym has it, and what the modes add to it.

use lockball::math::{Scalar, Vec3};
use lockball::{BallState, Game, Team, TileState, Tiles};
use pyo3::prelude::*;

use super::episode::Episode;
use super::fields::fields;
use super::mend::Mender;
use super::physics::{Physics, matrix};
use crate::dropshot::every_tile;
use crate::values::{invalid, invalid_field, number, whole};

fields! {
    /// A team is 0 for blue, 1 for orange and −1 for neither.
    struct Heatseeker {
        ball_seeking: i64,
        ball_target_speed: i64,
    }
}

fields! {
    struct Dropshot {
        ball_charge: f64,
        ball_charge_team: i64,
        tiles: [[i64; Tiles::COUNT as usize]; 2],
    }
}

fn team_number(team: Option<Team>) -> i64 {
    team.map_or(-1, |team| team.index() as i64)
}

pub(super) fn numbered_team(name: &str, number: i64) -> PyResult<Option<Team>> {
    let team = [None, Some(Team::Blue), Some(Team::Orange)].into_iter().find(|&team| team_number(team) == number);
    team.ok_or_else(|| invalid_field(name, "must be -1, 0 or 1"))
}

impl Episode {
    pub(crate) fn ball(&self, game: &Game) -> Physics {
        let (ball, rotation) =
            (self.world.ball(), self.world.puck_orientation().map_or(self.past.ball_rotation, matrix));
        let top_speed = game.rules().ball_max_speed();
        Physics::new(ball.position(), (ball.velocity(), top_speed), (ball.spin(), BallState::MAX_SPIN), rotation)
    }

    pub(super) fn place_ball(&mut self, game: &Game, ball: &Physics, mender: &mut Mender) -> PyResult<()> {
        let (world, mut state) = (&mut self.world, BallState::at(Vec3::ZERO));
        (state.velocity, state.spin) = ball.motion()?;
        let puck = world.puck_orientation().map(|_| ball.orientation()).transpose()?;
        let sphere: (Vec3, Scalar) = (Vec3::ZERO, game.rules().ball_radius());
        mender.place(game, ball.position, &[sphere], |position| {
            state.position = position;
            let Some(orientation) = puck else { return game.set_ball(world, state) };
            game.set_puck(world, state, orientation)?;
            // RLGym's kickoff has the puck at rest at a ball's height. Asleep, it would hang there above the cars.
            let mut awake = world.full_ball_state();
            awake.slow_ticks = 0;
            game.set_full_ball(world, awake)
        })?;
        self.past.ball_rotation = ball.rotation_mtx;
        Ok(())
    }

    pub(super) fn heatseeker(&self) -> Heatseeker {
        let ball = self.world.full_ball_state();
        Heatseeker { ball_seeking: team_number(ball.seeking), ball_target_speed: ball.target_speed.into() }
    }

    pub(super) fn set_heatseeker(&mut self, game: &Game, given: &Heatseeker) -> PyResult<()> {
        let mut ball = self.world.full_ball_state();
        ball.seeking = numbered_team("ball_seeking", given.ball_seeking)?;
        ball.target_speed = whole("ball_target_speed", given.ball_target_speed)?;
        game.set_full_ball(&mut self.world, ball).map_err(invalid)
    }

    pub(super) fn dropshot(&self, floor: &Tiles) -> Dropshot {
        let ball = self.world.full_ball_state();
        let tiles =
            [Team::Blue, Team::Orange].map(|team| std::array::from_fn(|tile| floor.get(team, tile as u8) as i64));
        Dropshot { ball_charge: ball.charge.to_f64(), ball_charge_team: team_number(ball.charge_team), tiles }
    }

    pub(super) fn set_dropshot(&mut self, game: &Game, given: &Dropshot) -> PyResult<()> {
        let (mut ball, mut state, mut floor) = (self.world.full_ball_state(), self.world.match_state(), Tiles::WHOLE);
        ball.charge = number("ball_charge", given.ball_charge)?;
        ball.charge_team = numbered_team("ball_charge_team", given.ball_charge_team)?;
        for (team, tile) in every_tile() {
            let number = given.tiles[team.index()][usize::from(tile)];
            let damage = [TileState::Whole, TileState::Cracked, TileState::Open]
                .into_iter()
                .find(|&state| state as i64 == number);
            floor.set(team, tile, damage.ok_or_else(|| invalid_field("tiles", "each must be 0, 1 or 2"))?);
        }
        state.tiles = Some(floor);
        game.set_match(&mut self.world, state).and_then(|()| game.set_full_ball(&mut self.world, ball)).map_err(invalid)
    }
}
