//! Snapshot format 2, as release 2 wrote it: format 1 with more at the end of the referee, the ball and each car.
//!
//! The types are frozen. When the state changes, edit only `upgraded`, which lists today's fields in today's order.
//! postcard writes a tuple as it writes a struct, so the way they are grouped makes no difference.

use serde::{Deserialize, Serialize};

use super::snapshot_v1 as v1;
use crate::fixint::{I16, U16, U32, U64};
use crate::mode::{Heatseeker, ModeState, Seeking};

impl World {
    /// A value with the same bytes as today's `World`. The format named no mode, so that goes by what the ball does.
    pub(super) fn upgraded(&self) -> impl Serialize {
        let Self { tick, random, referee, ball: (ball, manifold, ModeFields(toss_ticks, target, ticks)), pads, cars } =
            self;
        let (toss_ticks, seeking) = (*toss_ticks, Seeking { target: *target, cooldown_ticks: *ticks });
        let mode = match toss_ticks {
            0 if seeking == Seeking::IDLE => ModeState::Soccar,
            2.. if seeking == Seeking::IDLE => ModeState::Hoops { toss_ticks },
            _ => ModeState::Heatseeker(Heatseeker { toss_ticks, seeking }),
        };
        (tick, random, referee, (ball, manifold), pads, cars, mode)
    }
}

impl From<v1::World> for World {
    fn from(v1::World { tick, random, referee, ball, pads, cars }: v1::World) -> Self {
        let (referee, ball) = ((referee, v1::Team::Blue), (ball, Manifold::default(), ModeFields::default()));
        Self { tick, random, referee, ball, pads, cars: cars.into_iter().map(|car| (car, 0)).collect() }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    tick: U32,
    random: U64,
    /// With the serving team.
    referee: (v1::Referee, v1::Team),
    ball: (v1::Ball, Manifold, ModeFields),
    pads: heapless::Vec<U16, 40, u8>,
    /// Each with its ticks in a pile.
    cars: heapless::Vec<(v1::Car, u8), 8, u8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Manifold {
    piece: u8,
    points: [[I16; 3]; 4],
}

/// The ticks until the toss, the signed target speed, and the ticks until that can rise.
#[derive(Default, Serialize, Deserialize)]
struct ModeFields(u8, I16, u8);
