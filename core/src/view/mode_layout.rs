//! The sizes and places that only some modes have. They follow from the rules, so replays do not store them.

use serde::Serialize;

use super::pose::floats;
use crate::ball::half_height;
use crate::mode::Tiles;
use crate::roster::Team;
use crate::rules::{Mode, Rules};

/// What a mode adds to the [`Layout`](super::Layout). Lengths are in uu.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModeLayout {
    /// In Snow Day, what is drawn in place of the ball.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puck: Option<PuckShape>,
    /// In Dropshot, where the tiles lie.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<FloorShape>,
}

/// A cylinder about its own z axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PuckShape {
    /// From the axis to the rim.
    pub radius: f32,
    /// From one face to the other.
    pub thickness: f32,
}

/// A honeycomb of hexagons on each team's half.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FloorShape {
    /// From a tile's centre to its corners. Two of those lie along y.
    pub tile_radius: f32,
    /// The part of a tile that is nearer to y = 0 than this never breaks.
    pub strip: f32,
    /// The middle of each tile's top, by number: blue's, and then orange's.
    centres: [heapless::Vec<[f32; 3], { Tiles::COUNT as usize }, u8>; 2],
}

impl ModeLayout {
    /// That of a match under these rules.
    pub fn new(rules: &Rules) -> Self {
        let puck = || PuckShape {
            radius: rules.ball_radius().to_f32(),
            thickness: 2.0 * half_height(&rules.values).public().to_f32(),
        };
        let centres = |team| (0..Tiles::COUNT).filter_map(|number| Tiles::centre(team, number)).map(floats).collect();
        let floor = || FloorShape {
            tile_radius: Tiles::RADIUS.to_f32(),
            strip: Tiles::STRIP.to_f32(),
            centres: [Team::Blue, Team::Orange].map(centres),
        };
        Self { puck: (rules.mode() == Mode::Snowday).then(puck), floor: (rules.mode() == Mode::Dropshot).then(floor) }
    }
}

impl FloorShape {
    /// The middle of the top of each tile that a team defends, by number.
    pub fn centres(&self, team: Team) -> &[[f32; 3]] {
        &self.centres[team.index()]
    }
}
