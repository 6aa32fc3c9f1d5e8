//! Players with no plan: they mash the controls, ram whatever they have picked on, or chase the ball a while.
//!
//! None of them is the real bot, so that a better bot changes no pinned hash.

use super::dice::Dice;
use crate::MAX_CARS;
use crate::input::Input;
use crate::math::{Scalar, Vec3};
use crate::roster::Team;
use crate::world::World;

#[derive(Clone)]
enum Whim {
    Mash(Input),
    Chase,
    RamBall,
    RamCar(usize),
}

#[derive(Clone)]
pub(super) struct Driver {
    slot: usize,
    whim: Whim,
    ticks_left: u32,
}

impl Driver {
    pub(super) fn new(slot: usize) -> Self {
        Self { slot, whim: Whim::RamBall, ticks_left: 0 }
    }

    pub(super) fn play(&mut self, dice: &mut Dice<'_>, world: &World) -> Input {
        if self.ticks_left == 0 {
            self.change_whim(dice);
        }
        self.ticks_left -= 1;
        match &mut self.whim {
            Whim::Mash(held) => *held,
            Whim::Chase => chase(world, self.slot),
            Whim::RamBall => ram(world, self.slot, world.ball().position()),
            Whim::RamCar(other) => ram(world, self.slot, world.cars()[*other % world.cars().len()].position()),
        }
    }

    fn change_whim(&mut self, dice: &mut Dice<'_>) {
        let (whim, most_ticks) = match dice.below(24) {
            0 => (Whim::RamBall, 360),
            1 => (Whim::RamCar(dice.below(MAX_CARS as u32) as usize), 360),
            2 => (Whim::Chase, 240),
            3..=12 => (Whim::Mash(mash(dice)), 8),
            _ => (Whim::Mash(mash(dice)), 60),
        };
        (self.whim, self.ticks_left) = (whim, 1 + dice.below(most_ticks));
    }
}

fn mash(dice: &mut Dice<'_>) -> Input {
    let [throttle, steer, pitch, yaw, roll] =
        [(); 5].map(|()| if dice.one_in(2) { 0 } else { dice.extreme(i8::MIN.into(), i8::MAX.into()) as i8 });
    let [jump, boost, handbrake] = [3, 2, 5].map(|odds| dice.one_in(odds));
    Input { throttle, steer, pitch, yaw, roll, jump, boost, handbrake }
}

/// Drives at the ball from the side of its own goal, and jumps and dodges into it when it is near.
pub(super) fn chase(world: &World, slot: usize) -> Input {
    let (car, ball) = (&world.cars()[slot], world.ball().position());
    let goal = Vec3::from_ints(0, if car.team() == Team::Blue { 5200 } else { -5200 }, 0);
    let distance = (ball - car.position()).length();
    let behind = (ball - goal).direction().unwrap_or(Vec3::X).times(distance.half().min(Scalar::from_int(800)));
    let input = ram(world, slot, ball + behind);
    if distance < Scalar::from_int(300 + 20 * slot as i16) {
        return Input { jump: world.tick() % 16 < 8, pitch: i8::MIN, ..input };
    }
    Input { boost: input.boost && input.steer.unsigned_abs() < 100, ..input }
}

fn ram(world: &World, slot: usize, target: Vec3) -> Input {
    let car = &world.cars()[slot];
    let way = (target - car.position()).direction().unwrap_or(Vec3::X);
    let local = car.orientation().axes().to_local(way);
    // Full lock from 15° off.
    let [_, steer, pitch] = local.to_array().map(|share| (share.to_bits() >> 21).clamp(-128, 127) as i8);
    Input { throttle: i8::MAX, steer, yaw: steer, pitch, boost: local.x.is_positive(), ..Input::NEUTRAL }
}
