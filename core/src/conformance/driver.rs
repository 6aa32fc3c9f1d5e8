//! Players with no plan: they mash the controls, ram whatever they have picked on, or let a bot drive a while.

use super::dice::Dice;
use crate::MAX_CARS;
use crate::bot::Bot;
use crate::game::Game;
use crate::input::Input;
use crate::math::Vec3;
use crate::world::World;

#[derive(Clone)]
enum Whim {
    Mash(Input),
    Bot(Bot),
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

    pub(super) fn play(&mut self, dice: &mut Dice<'_>, game: &Game<'_>, world: &World) -> Input {
        if self.ticks_left == 0 {
            self.change_whim(dice);
        }
        self.ticks_left -= 1;
        match &mut self.whim {
            Whim::Mash(held) => *held,
            Whim::Bot(bot) => bot.play(game, world),
            Whim::RamBall => ram(world, self.slot, world.ball().position()),
            Whim::RamCar(other) => ram(world, self.slot, world.cars()[*other % world.cars().len()].position()),
        }
    }

    fn change_whim(&mut self, dice: &mut Dice<'_>) {
        let (whim, most_ticks) = match dice.below(24) {
            0 => (Whim::RamBall, 360),
            1 => (Whim::RamCar(dice.below(MAX_CARS as u32) as usize), 360),
            2 => (Whim::Bot(Bot::new(self.slot, dice.below(256).into())), 240),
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

fn ram(world: &World, slot: usize, target: Vec3) -> Input {
    let car = &world.cars()[slot];
    let way = (target - car.position()).direction().unwrap_or(Vec3::X);
    let local = car.orientation().axes().to_local(way);
    // Full lock from 15° off.
    let [_, steer, pitch] = local.to_array().map(|share| (share.to_bits() >> 21).clamp(-128, 127) as i8);
    Input { throttle: i8::MAX, steer, yaw: steer, pitch, boost: local.x.is_positive(), ..Input::NEUTRAL }
}
