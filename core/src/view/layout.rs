//! The sizes and places that stay the same throughout a match. Replays store these structs as they stand.

use serde::{Deserialize, Serialize};

use super::pose::floats;
use crate::MAX_CARS;
use crate::game::Game;
use crate::roster::{Roster, Team};
use crate::rules::{PadSize, Rules};

/// As many pads as a [`Frame`](super::Frame) has room for.
const MOST_PADS: usize = u64::BITS as usize;

/// What a renderer builds its scene from, besides the arena and the [`ModeLayout`](super::ModeLayout). Lengths are in uu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    ball_radius: f32,
    pads: heapless::Vec<PadShape, MOST_PADS, u8>,
    cars: heapless::Vec<CarShape, MAX_CARS, u8>,
}

/// A boost pad in a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PadShape {
    /// The centre of its pickup zone.
    pub position: [f32; 3],
    /// Whether it fills the tank.
    pub big: bool,
}

/// A car in a [`Layout`], in its own axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CarShape {
    /// Whom it plays for.
    pub team: Team,
    /// Length, width and height.
    pub hitbox_size: [f32; 3],
    /// From the car's position.
    pub hitbox_centre: [f32; 3],
    /// Front left, front right, rear left, rear right.
    pub wheels: [WheelShape; 4],
}

/// A wheel of a [`CarShape`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WheelShape {
    /// Where its suspension is fixed to the car.
    pub mount: [f32; 3],
    /// Of the suspension, with no load.
    pub rest_length: f32,
    /// Of the tyre.
    pub radius: f32,
}

impl Layout {
    /// The layout of a match between these seats.
    pub fn new(game: &Game, roster: &Roster) -> Self {
        Self::with_rules(game.rules(), roster)
    }

    /// The same without an arena, for a reader of replays.
    #[doc(hidden)]
    pub fn with_rules(rules: &Rules, roster: &Roster) -> Self {
        let pads = rules.pads().iter().take(MOST_PADS);
        let cars = roster.seats().iter().map(|seat| {
            let preset = rules.preset(seat.preset);
            let wheels = preset.wheels().map(|wheel| WheelShape {
                mount: floats(wheel.mount),
                rest_length: wheel.rest_length.to_f32(),
                radius: wheel.radius.to_f32(),
            });
            let (hitbox_size, hitbox_centre) = (floats(preset.hitbox_size()), floats(preset.hitbox_centre()));
            CarShape { team: seat.team, hitbox_size, hitbox_centre, wheels }
        });
        Self {
            ball_radius: rules.ball_radius().to_f32(),
            pads: pads
                .map(|pad| PadShape { position: floats(pad.position()), big: pad.size() == PadSize::Big })
                .collect(),
            cars: cars.collect(),
        }
    }

    /// For a world whose ball is [out of play](crate::Props::without_ball).
    #[must_use]
    pub fn without_ball(self) -> Self {
        Self { ball_radius: 0.0, ..self }
    }

    /// The ball's radius, or zero if there is none to draw.
    pub fn ball_radius(&self) -> f32 {
        self.ball_radius
    }

    /// The pads, in the rules' order.
    pub fn pads(&self) -> &[PadShape] {
        &self.pads
    }

    /// The cars, by slot.
    pub fn cars(&self) -> &[CarShape] {
        &self.cars
    }
}
