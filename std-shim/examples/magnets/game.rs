//! Car soccer with one more button, which pulls the ball for as long as the car's charge lasts.

#![allow(unreachable_pub, reason = "tests/targets/magnets exports the types")]

use lockball::math::Scalar;
use lockball::simulation::{BotMemory, ForEach, Simulation, hash};
use lockball::{Event, Game, Impact, Input, MAX_CARS, World};
use serde::{Deserialize, Serialize};

/// Each tick of pulling spends `DRAIN` and gives the ball 12 uu/s. Each tick of rest gives back 1.
pub(crate) const FULL_CHARGE: u16 = 480;
const DRAIN: u16 = 4;

#[derive(Clone)]
pub struct Magnets(pub(crate) Game<'static>);

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(crate) world: World,
    pub(crate) charge: [u16; MAX_CARS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub(crate) car: Input,
    pub(crate) magnet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MagnetEvent {
    Soccer(Event),
    Drained { car: u8 },
}

impl Simulation for Magnets {
    type State = State;
    type Input = Controls;
    type Event = MagnetEvent;

    fn fingerprint(&self) -> u64 {
        hash(&("magnets 1", self.0.fingerprint()))
    }

    fn step(&self, state: &mut State, inputs: &[Controls], events: &mut impl Extend<MagnetEvent>) {
        self.step_with_impacts(state, inputs, events, &mut ForEach(drop));
    }

    /// Passes on where and how hard the cars hit things, for `timeline.impact`.
    fn step_with_impacts(
        &self,
        State { world, charge }: &mut State,
        inputs: &[Controls],
        events: &mut impl Extend<MagnetEvent>,
        impacts: &mut impl Extend<(MagnetEvent, Impact)>,
    ) {
        for (car, (controls, charge)) in (0..).zip(inputs.iter().zip(charge)) {
            if !controls.magnet {
                *charge = charge.saturating_add(1).min(FULL_CHARGE);
            } else if let Some(left) = charge.checked_sub(DRAIN) {
                let way = (world.cars()[usize::from(car)].position() - world.ball().position()).direction();
                way.inspect(|way| _ = self.0.apply_ball_impulse(world, way.times(Scalar::from_int(12)), None));
                events.extend((left < DRAIN).then_some(MagnetEvent::Drained { car }));
                *charge = left;
            }
        }
        let cars: [Input; MAX_CARS] = core::array::from_fn(|slot| inputs.get(slot).copied().unwrap_or_default().car);
        let impacts = &mut ForEach(|(event, impact)| impacts.extend([(MagnetEvent::Soccer(event), impact)]));
        events.extend(self.0.step_with_impacts(world, &cars, impacts).iter().map(MagnetEvent::Soccer));
    }

    /// Car soccer's events hold their tick, which a rollback may change.
    fn is_same_event(&self, first: MagnetEvent, second: MagnetEvent) -> bool {
        match (first, second) {
            (MagnetEvent::Soccer(first), MagnetEvent::Soccer(second)) => self.0.is_same_event(first, second),
            _ => first == second,
        }
    }

    fn players(&self, state: &State) -> usize {
        state.world.cars().len()
    }

    fn is_over(&self, state: &State) -> bool {
        self.0.is_over(&state.world)
    }

    fn is_valid(&self, state: &State) -> bool {
        self.0.is_valid(&state.world)
    }

    /// lockball's bot, which also pulls for two seconds in every four.
    fn bot_input(&self, State { world, .. }: &State, slot: usize, memory: &mut BotMemory) -> Controls {
        Controls { car: self.0.bot_input(world, slot, memory), magnet: world.tick() / 240 % 2 == slot as u32 % 2 }
    }
}
