//! Car soccer's own commands, for training online.

use serde::{Deserialize, Serialize};

use crate::ball::BallState;
use crate::car::CarState;
use crate::game::Game;
use crate::math::{Gain, Quat, Scalar, Vec3};
use crate::simulation::Command;
use crate::world::World;

/// Comes first, so that a game's own bytes are not taken for a placement. The rest is part of the replay format.
const MAGIC: [u8; 3] = *b"put";

#[derive(Serialize, Deserialize)]
enum Placement {
    Ball(Vec3, Vec3, Vec3<Gain>),
    Car(u8, Vec3, Quat, Vec3, Vec3<Gain>, Scalar),
}

impl Placement {
    fn into_command(self) -> Command {
        Command::custom(&(MAGIC, self)).expect("a placement is at most 61 bytes")
    }
}

impl Command {
    /// In car soccer, does [`Game::set_ball`]. A state which that refuses changes nothing.
    pub fn set_ball(BallState { position, velocity, spin }: BallState) -> Self {
        Placement::Ball(position, velocity, spin).into_command()
    }

    /// In car soccer, does [`Game::set_car`]. A slot or a state which that refuses changes nothing.
    pub fn set_car(slot: u8, CarState { position, orientation, velocity, spin, boost }: CarState) -> Self {
        Placement::Car(slot, position, orientation, velocity, spin, boost).into_command()
    }
}

impl Game<'_> {
    pub(super) fn obey(&self, world: &mut World, command: &Command) {
        match command.read() {
            Some((MAGIC, Placement::Ball(position, velocity, spin))) => {
                self.set_ball(world, BallState { position, velocity, spin }).ok();
            }
            Some((MAGIC, Placement::Car(slot, position, orientation, velocity, spin, boost))) => {
                self.set_car(world, slot.into(), CarState { position, orientation, velocity, spin, boost }).ok();
            }
            _ if matches!(command, Command::Forfeit { .. }) => world.abandon_match(),
            _ => {}
        }
    }
}
