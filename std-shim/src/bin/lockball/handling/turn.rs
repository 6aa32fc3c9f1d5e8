//! One car at full lock and a steady speed.

use std::f64::consts::TAU;

use glam::DVec2;
use lockball::math::{Scalar, Vec3};
use lockball::{BallState, CarState, Game, Input, PresetId, Roster, Seat, StateError, TICK_RATE, Team, World};

/// Time for the suspension to come to rest before the turn begins.
const SETTLING_TICKS: u32 = TICK_RATE;
/// A car that has not come full circle by now hardly turns at all.
const LONGEST_TICKS: u32 = 30 * TICK_RATE;

pub(super) struct Turn {
    pub(super) preset: String,
    /// In uu, a point a tick, from the origin along +x and bending towards +y.
    pub(super) track: Vec<DVec2>,
    /// In uu, over the second half of the track, when the slip has settled.
    radius: f64,
}

impl Turn {
    pub(super) fn radius_text(&self) -> String {
        if self.radius < 1e6 { format!("{:.1}", self.radius) } else { "none".to_owned() }
    }
}

pub(super) fn measure(game: &Game<'_>, preset: PresetId, speed: u16) -> anyhow::Result<Turn> {
    let mut rig = Treadmill::new(game, preset, Scalar::from_int(speed.try_into()?))?;
    for _ in 0..SETTLING_TICKS {
        rig.step(0)?;
    }
    let (mut position, mut heading, mut turned) = (DVec2::ZERO, DVec2::X, 0.0_f64);
    let mut track = vec![position];
    let mut progress = vec![(0.0, turned)];
    let mut driven = 0.0;
    while turned.abs() < TAU && track.len() <= LONGEST_TICKS as usize {
        let stride = rig.step(i8::MAX)?;
        let new_heading = stride.normalize_or(heading);
        position += stride;
        driven += stride.length();
        turned += heading.perp_dot(new_heading).atan2(heading.dot(new_heading));
        heading = new_heading;
        track.push(position);
        progress.push((driven, turned));
    }
    let (driven_halfway, turned_halfway) = progress[progress.len() / 2];
    let radius = ((driven - driven_halfway) / (turned - turned_halfway)).abs();
    Ok(Turn { preset: game.rules().preset(preset).name().to_owned(), track, radius })
}

/// Puts the car back on the centre spot and back up to speed after each tick, so that no turn meets a wall.
struct Treadmill<'a> {
    game: &'a Game<'a>,
    world: World,
    speed: Scalar,
}

impl<'a> Treadmill<'a> {
    fn new(game: &'a Game<'a>, preset: PresetId, speed: Scalar) -> anyhow::Result<Self> {
        let mut roster = Roster::new();
        roster.push(Seat { team: Team::Blue, preset })?;
        let mut world = game.free_play(roster);
        // A ball that is placed at rest stays where it is, even in the air.
        game.set_ball(&mut world, BallState::at(Vec3::from_ints(0, 0, 1000)))?;
        let wheel = game.rules().preset(preset).wheels()[0];
        let on_its_wheels = Vec3::new(Scalar::ZERO, Scalar::ZERO, wheel.rest_length - wheel.mount.z);
        game.set_car(&mut world, 0, CarState::at(on_its_wheels))?;
        Ok(Self { game, world, speed })
    }

    /// Returns how far the car went.
    fn step(&mut self, steer: i8) -> Result<DVec2, StateError> {
        let mut state = self.world.cars()[0].state();
        let heading = Vec3 { z: Scalar::ZERO, ..state.velocity }.direction().unwrap_or(Vec3::X);
        state.velocity = Vec3 { z: state.velocity.z, ..heading.times(self.speed) };
        state.position = Vec3 { z: state.position.z, ..Vec3::ZERO };
        self.game.set_car(&mut self.world, 0, state)?;
        // Just enough throttle to keep the coasting brake off.
        self.game.step(&mut self.world, &[Input { throttle: 3, steer, ..Input::NEUTRAL }]);
        let position = self.world.cars()[0].position();
        Ok(DVec2::new(position.x.to_f64(), position.y.to_f64()))
    }
}
