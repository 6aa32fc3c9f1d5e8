//! What a case decides during play: the drivers' inputs and the staged scenes.

use super::checkpoints::Trace;
use super::dice::Dice;
use super::driver::Driver;
use super::scenes;
use crate::MAX_CARS;
use crate::event::Events;
use crate::game::Game;
use crate::input::Input;
use crate::roster::{Roster, Seat, Team};
use crate::rules::PresetId;
use crate::world::{Phase, World};

/// They only borrow the game and the world, so that a small machine holds each once.
#[derive(Clone)]
pub(super) struct Players<'a> {
    dice: Dice<'a>,
    drivers: [Driver; MAX_CARS],
    /// The most ticks between staged scenes. Some faults need a long undisturbed push.
    scene_interval: u32,
    ticks_to_scene: u32,
}

impl<'a> Players<'a> {
    pub(super) fn new(mut dice: Dice<'a>) -> Self {
        let scene_interval = dice.pick(&[20, 120, 120, 600, 6000]);
        let ticks_to_scene = dice.below(20);
        Self { dice, drivers: core::array::from_fn(Driver::new), scene_interval, ticks_to_scene }
    }

    pub(super) fn with_scene_interval(self, scene_interval: u32) -> Self {
        Self { scene_interval, ..self }
    }

    pub(super) fn step(&mut self, game: &Game<'_>, world: &mut World) -> Events {
        let inputs = self.prepare(game, world);
        game.step(world, &inputs)
    }

    #[inline(never)]
    pub(super) fn play(&mut self, trace: &mut dyn Trace, game: &Game<'_>, world: &mut World, ticks: u32) {
        for _ in 0..ticks {
            let events = self.step(game, world);
            trace.stepped(world, &events);
        }
    }

    #[inline(never)] // Or its stack stays taken during the step.
    fn prepare(&mut self, game: &Game<'_>, world: &mut World) -> [Input; MAX_CARS] {
        let dice = &mut self.dice;
        if world.phase() == Phase::Ended && dice.one_in(8) {
            kick_off_again(dice, game, world);
        }
        while world.phase() == Phase::Countdown && world.pause_ticks() > 4 {
            game.step(world, &[]);
        }
        if self.ticks_to_scene == 0 {
            scenes::set_up(dice, game, world);
            self.ticks_to_scene = 1 + dice.below(self.scene_interval);
        }
        self.ticks_to_scene -= 1;
        let mut inputs = [Input::NEUTRAL; MAX_CARS];
        for (input, driver) in inputs.iter_mut().zip(&mut self.drivers).take(world.cars().len()) {
            *input = driver.play(dice, world);
        }
        inputs
    }
}

#[inline(never)]
fn kick_off_again(dice: &mut Dice<'_>, game: &Game<'_>, world: &mut World) {
    *world = game.kickoff(world.roster(), dice.below(u32::MAX).into());
}

/// Any teams and presets, at a kickoff or in free play.
#[inline(never)]
pub(super) fn seat(dice: &mut Dice<'_>, game: &Game<'_>, cars: usize) -> World {
    let mut roster = Roster::new();
    for team in [Team::Blue, Team::Orange].into_iter().cycle().take(cars) {
        let team = if cars < MAX_CARS && dice.one_in(4) { team.opponent() } else { team };
        let preset = PresetId::new(dice.below(game.rules().presets().len() as u32) as u8);
        let _ = roster.push(Seat { team, preset });
    }
    if dice.one_in(3) { game.kickoff(roster, dice.below(u32::MAX).into()) } else { game.free_play(roster) }
}
