//! Where the rules put the ball and the cars, at a kickoff and after a demolition.

use crate::MAX_CARS;
use crate::car::CarState;
use crate::math::{Quat, Scalar, Vec3};
use crate::roster::Team;
use crate::rules::{Rules, Spot};

/// Of a car's centre of mass above the floor, in uu.
const KICKOFF_HEIGHT: Scalar = Scalar::from_int(17);
pub(crate) const RESPAWN_HEIGHT: Scalar = Scalar::from_int(36);
/// A car for which no spot is left starts this far above another, in uu.
pub(crate) const STACKING_HEIGHT: Scalar = Scalar::from_int(100);

/// Every place where the rules can put a body.
pub(super) fn starting_positions(rules: &Rules) -> impl Iterator<Item = Vec3> {
    let kickoffs = (0..MAX_CARS).map(|place| kickoff_spot(rules, place));
    let respawns = rules.respawn_spots().iter().map(|&spot| (spot, RESPAWN_HEIGHT));
    let states = kickoffs
        .chain(respawns)
        .flat_map(|(spot, height)| [Team::Blue, Team::Orange].map(|team| on_spot(rules, spot, height, team)));
    let serves = [Team::Blue, Team::Orange].map(|team| serve_spot(rules, team));
    states.map(|state| state.position).chain(serves).chain([centre_spot(rules)])
}

pub(crate) fn centre_spot(rules: &Rules) -> Vec3 {
    let serve = serve_spot(rules, Team::Blue);
    Vec3 { z: serve.z, ..Vec3::ZERO }
}

pub(crate) fn serve_spot(rules: &Rules, team: Team) -> Vec3 {
    rules.mode().model().kickoff_ball(&rules.values, team).public()
}

pub(crate) fn kickoff_spot(rules: &Rules, place: usize) -> (Spot, Scalar) {
    let spots = rules.kickoff_spots();
    (spots[place % spots.len()], KICKOFF_HEIGHT + STACKING_HEIGHT * Scalar::from_int((place / spots.len()) as i16))
}

pub(crate) fn on_spot(rules: &Rules, spot: Spot, height: Scalar, team: Team) -> CarState {
    let (is_turned, orientation) = (team == Team::Orange, Quat::from_yaw(spot.heading()));
    let floor = rules.mode().model().car_floor.public();
    CarState {
        orientation: if is_turned { orientation.half_turned() } else { orientation },
        boost: rules.boost_start(),
        ..CarState::at(Vec3::new(spot.x().negated_if(is_turned), spot.y().negated_if(is_turned), floor + height))
    }
}
