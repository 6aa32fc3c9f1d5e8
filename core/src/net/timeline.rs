//! A confirmed world, a predicted one ahead of it, and the inputs around them. Every network model is built on this.

use super::cues::Cues;
use super::evidence::{Evidence, History};
use super::slots::SlotSet;
use super::tick::Tick;
use crate::MAX_CARS;
use crate::bot::Bot;
use crate::car::Car;
use crate::event::Events;
use crate::game::Game;
use crate::input::Input;
use crate::math::{Scalar, Vec3};
use crate::world::World;

/// How many ticks of inputs and hashes are held: a little over two seconds.
pub(super) const RING: i32 = 256;
/// Ticks before the ring is full at which a machine that lags is dealt with: 133 ms, for the messages still under way.
pub(super) const RING_MARGIN: i32 = 16;
/// A spectator with more confirmed ticks waiting than this, 100 ms of them, plays them without waiting for its clock.
pub(super) const SPECTATOR_BACKLOG: i32 = 12;

/// A session's worlds.
pub struct Timeline<'a> {
    game: Game<'a>,
    confirmed: Branch,
    confirmed_hash: u64,
    confirmed_events: Events,
    predicted: Branch,
    /// An input has arrived that differs from its prediction, so a rollback is due.
    mispredicted: bool,
    records: [TickRecord; RING as usize],
    history: History<'a>,
    /// The cars that the bot drives on ticks for which they have no input.
    bots: SlotSet,
    /// Ticks over which a guess fades to neutral. With none it is held.
    pub(super) decay: u8,
    pub(super) corrupt_at: Option<Tick>,
    pub(super) cues: Cues,
    pub(super) evidence: Option<Evidence>,
}

/// What is known of one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct TickRecord {
    tick: Tick,
    known: SlotSet,
    /// For a slot that is not `known`, the prediction that was last simulated.
    pub(super) inputs: [Input; MAX_CARS],
    /// This machine's hash once the tick is confirmed. Before that, on a client, the server's.
    pub(super) hash: Option<u64>,
}

/// A world, and all else that a rollback must put back with it.
#[derive(Clone)]
struct Branch {
    world: World,
    bots: [Bot; MAX_CARS],
    /// Each car's last known input, and its age in ticks.
    latest: [(Input, u8); MAX_CARS],
}

impl Branch {
    fn new(world: World) -> Self {
        let seed = world.hash();
        Self { world, bots: core::array::from_fn(|slot| Bot::new(slot, seed)), latest: Default::default() }
    }

    /// Runs the tick of `row`, and writes into it the inputs that had to be made up.
    fn step(&mut self, game: &Game, record: &mut TickRecord, bots: SlotSet, decay: u8) -> Events {
        let cars = self.world.cars().len();
        for (slot, input) in record.inputs[..cars].iter_mut().enumerate() {
            let (latest, age) = &mut self.latest[slot];
            if record.known.contains(slot) {
                (*latest, *age) = (*input, 0);
            } else if bots.contains(slot) {
                *input = self.bots[slot].play(game, &self.world);
            } else {
                *age = age.saturating_add(1);
                *input = faded(*latest, *age, decay);
            }
        }
        game.step(&mut self.world, &record.inputs[..cars])
    }
}

/// Sticks and pedals return to rest; buttons stay as they were, since a release could make a false jump.
fn faded(input: Input, age: u8, decay: u8) -> Input {
    if decay == 0 {
        return input;
    }
    let fade = |axis: i8| (i32::from(axis) * i32::from(decay.saturating_sub(age)) / i32::from(decay)) as i8;
    let [throttle, steer, pitch, yaw, roll] =
        [input.throttle, input.steer, input.pitch, input.yaw, input.roll].map(fade);
    Input { throttle, steer, pitch, yaw, roll, ..input }
}

impl<'a> Timeline<'a> {
    /// The rules and the arena. A client has the server's rules once it has joined.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The world to draw. Where nothing is predicted, it is the confirmed one.
    pub fn world(&self) -> &World {
        &self.predicted.world
    }

    /// The latest world that rests on no guess.
    pub fn confirmed(&self) -> &World {
        &self.confirmed.world
    }

    /// The confirmed world's hash.
    pub fn confirmed_hash(&self) -> u64 {
        self.confirmed_hash
    }

    /// The inputs of the tick that was just confirmed, one for each car.
    pub fn confirmed_inputs(&self) -> &[Input] {
        self.record(self.confirmed_tick()).map_or(&[], |record| &record.inputs[..self.cars()])
    }

    /// The events of the tick that was just confirmed.
    pub fn confirmed_events(&self) -> &Events {
        &self.confirmed_events
    }

    /// The worlds behind a peer's first desync, or a client's or a server's latest. A server has only its own.
    pub fn evidence(&self) -> Option<&Evidence> {
        self.evidence.as_ref()
    }

    pub(super) fn new(game: Game<'a>, start: World, history: &'a mut [World]) -> Self {
        Self {
            game,
            confirmed_hash: start.hash(),
            confirmed_events: Events::default(),
            predicted: Branch::new(start.clone()),
            confirmed: Branch::new(start),
            mispredicted: false,
            records: [TickRecord::default(); RING as usize],
            history: History::new(history),
            bots: SlotSet::EMPTY,
            decay: 0,
            corrupt_at: None,
            cues: Cues::default(),
            evidence: None,
        }
    }

    pub(super) fn cars(&self) -> usize {
        self.confirmed().cars().len()
    }

    pub(super) fn confirmed_tick(&self) -> Tick {
        Tick::of(self.confirmed())
    }

    pub(super) fn predicted_tick(&self) -> Tick {
        Tick::of(self.world())
    }

    /// How many ticks the prediction is ahead.
    pub(super) fn lead(&self) -> i32 {
        self.predicted_tick() - self.confirmed_tick()
    }

    pub(super) fn record(&self, tick: Tick) -> Option<&TickRecord> {
        Some(&self.records[tick.index(self.records.len())]).filter(|record| record.tick == tick)
    }

    pub(super) fn hash_at(&self, tick: Tick) -> Option<u64> {
        self.record(tick)?.hash
    }

    /// The confirmed world of `tick`, if it is still kept.
    pub(super) fn world_at(&self, tick: Tick) -> Option<&World> {
        if tick == self.confirmed_tick() { Some(self.confirmed()) } else { self.history.get(tick) }
    }

    /// Keeps this machine's world of a tick whose hash has proved to differ.
    pub(super) fn keep_evidence(&mut self, tick: Tick) {
        self.evidence = Some(Evidence { tick, ours: self.world_at(tick).cloned(), theirs: None });
    }

    /// Whether `tick` can be run without a guess.
    pub(super) fn is_complete(&self, tick: Tick) -> bool {
        let known = self.record(tick).map_or(SlotSet::EMPTY, |record| record.known);
        (SlotSet::first(self.cars()) - known - self.bots).is_empty()
    }

    /// Stores an input for a tick after the confirmed one. Its record overwrites that of the tick `RING` before it.
    pub(super) fn add_input(&mut self, tick: Tick, slot: usize, input: Input) {
        let simulated = tick <= self.predicted_tick();
        let record = record_mut(&mut self.records, tick);
        self.mispredicted |= simulated && record.inputs[slot] != input;
        record.inputs[slot] = input;
        record.known |= SlotSet::only(slot);
    }

    pub(super) fn expect_hash(&mut self, tick: Tick, hash: u64) {
        record_mut(&mut self.records, tick).hash = Some(hash);
    }

    pub(super) fn give_to_bots(&mut self, cars: SlotSet) {
        self.bots |= cars;
        self.mispredicted |= self.lead() > 0;
    }

    /// Moves the predicted world on by a tick.
    pub(super) fn predict(&mut self) {
        let tick = self.predicted_tick() + 1;
        let events = self.predicted.step(&self.game, record_mut(&mut self.records, tick), self.bots, self.decay);
        events.iter().for_each(|event| self.cues.predict(event));
    }

    /// Moves the confirmed world on by a tick, and the predicted one with it if that was no further.
    pub(super) fn confirm(&mut self) {
        let tick = self.confirmed_tick() + 1;
        let record = record_mut(&mut self.records, tick);
        self.confirmed_events = self.confirmed.step(&self.game, record, self.bots, self.decay);
        if self.corrupt_at.take_if(|at| *at == tick).is_some() {
            move_ball(&mut self.confirmed.world);
            self.mispredicted = true;
        }
        self.confirmed_hash = self.confirmed.world.hash();
        // Events of a tick on which this client has desynced may never have happened on the server.
        if record.hash.replace(self.confirmed_hash).is_none_or(|expected| expected == self.confirmed_hash) {
            self.confirmed_events.iter().for_each(|event| self.cues.confirm(event));
        }
        self.cues.expire(tick);
        self.history.push(&self.confirmed.world);
        if self.lead() < 0 {
            self.predicted.clone_from(&self.confirmed);
            self.mispredicted = false;
        }
    }

    /// Puts the server's world in the place of the confirmed one.
    pub(super) fn replace(&mut self, world: World) {
        self.confirmed_hash = world.hash();
        self.confirmed.world = world;
        if !(0..RING).contains(&self.lead()) {
            self.predicted.clone_from(&self.confirmed);
        }
        self.cues.expire(self.confirmed_tick());
        self.mispredicted = true;
    }

    /// Takes the rules and the world of a match that a client has joined.
    pub(super) fn restart(&mut self, game: Game<'a>, world: World) {
        self.game = game;
        self.records.fill(TickRecord::default());
        self.replace(world);
        self.rewind_to(self.confirmed_tick());
    }

    pub(super) fn is_mispredicted(&self) -> bool {
        self.mispredicted
    }

    /// Rolls back to the confirmed world, re-simulates up to `head`, and says how far that moved any body.
    pub(super) fn rewind_to(&mut self, head: Tick) -> Scalar {
        let before = core::mem::replace(&mut self.predicted, self.confirmed.clone()).world;
        self.mispredicted = false;
        self.cues.rewind();
        while self.predicted_tick() < head {
            self.predict();
        }
        let after = self.world();
        let cars = before.cars().iter().map(Car::position).zip(after.cars().iter().map(Car::position));
        let bodies = cars.chain([(before.ball().position(), after.ball().position())]);
        bodies.map(|(from, to)| (to - from).length()).max().unwrap_or_default()
    }
}

/// The record of `tick`, cleared first if it still holds an older tick.
fn record_mut(records: &mut [TickRecord], tick: Tick) -> &mut TickRecord {
    let record = &mut records[tick.index(records.len())];
    if record.tick != tick {
        *record = TickRecord { tick, ..TickRecord::default() };
    }
    record
}

/// Moves the ball 1 uu along x, towards the middle so that it stays in range.
fn move_ball(world: &mut World) {
    let x = if world.ball().position().x.is_positive() { -Scalar::ONE } else { Scalar::ONE };
    world.nudge_ball(Vec3::new(x, Scalar::ZERO, Scalar::ZERO).proved());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_fades_to_rest_but_keeps_its_buttons() {
        let input = Input { throttle: 126, steer: -126, boost: true, ..Input::NEUTRAL };
        assert_eq!(faded(input, 9, 18), Input { throttle: 63, steer: -63, ..input });
        assert_eq!(faded(input, 18, 18), Input { boost: true, ..Input::NEUTRAL });
        assert_eq!(faded(input, 200, 0), input);
    }
}
