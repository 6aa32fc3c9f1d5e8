//! Moving the states on: predicting, confirming and rolling back.

use super::Timeline;
use crate::math::Scalar;
use crate::net::bots::Side;
use crate::net::evidence::UNHASHED;
use crate::net::tick::Tick;
use crate::net::types::SessionTypes;
use crate::simulation::{Command, ForEach, Simulation, TimedCommand};

impl<G: SessionTypes> Timeline<'_, G> {
    /// Moves one side on by a tick, and writes into its record the inputs that had to be made up. A predicted tick's
    /// events become cues at once, and a confirmed tick's are kept until its hash has been checked.
    ///
    /// A tick that was predicted with the same inputs is copied from the history. That has no room for events, so the few
    /// ticks with any are run again.
    ///
    /// It gives the number of events that there was no room for.
    fn step(&mut self, side: Side) -> u64 {
        let (branch, lead) = match (side, self.lead().unsigned_abs() as usize) {
            (Side::Confirmed, _) => (&mut *self.confirmed, 1),
            (Side::Predicted, lead) => (&mut *self.predicted, lead + 1),
        };
        branch.tick = branch.tick + 1;
        let bots = self.bots.slots_at(branch.tick);
        let (simulation, decay, (record, inputs)) = (&*self.simulation, self.decay, self.ring.entry(branch.tick));
        for (slot, (input, (latest, age))) in inputs[..self.players].iter_mut().zip(&mut branch.latest).enumerate() {
            let last_simulated = *input;
            if record.known.contains(slot) {
                (*latest, *age) = (*input, 0);
            } else if bots.contains(slot) {
                *input = self.bots.input(simulation, &branch.state, slot, side);
            } else {
                (*latest, *age) = (simulation.guess_input(*latest), age.saturating_add(1));
                *input = if decay == 0 {
                    *latest
                } else {
                    simulation.fade_input(*latest, decay.saturating_sub(*age), decay)
                };
            }
            if *input != last_simulated {
                self.history.truncate(lead);
                self.mispredicted |= matches!(side, Side::Confirmed);
            }
        }
        let is_sound = matches!(side, Side::Confirmed) || !self.mispredicted;
        if let Some(kept) = self.history.future(lead).filter(|_| is_sound && !record.had_events) {
            branch.state.clone_from(kept);
            return 0;
        }
        for TimedCommand { sender, command, .. } in self.schedule.at(branch.tick) {
            simulation.apply_command(&mut branch.state, *sender, command);
        }
        let (tick, mut had_events, mut dropped) = (branch.tick, false, 0);
        let events = &mut ForEach(|event| {
            had_events = true;
            match side {
                Side::Confirmed => dropped += u64::from(self.confirmed_events.push(event).is_err()),
                Side::Predicted => self.cues.predict(tick, event, |other| simulation.is_same_event(other, event)),
            }
        });
        simulation.step_with_impacts(&mut branch.state, &inputs[..self.players], events, &mut *self.impacts);
        if is_sound {
            record.had_events = had_events;
            self.history.extend(lead, &branch.state);
        }
        dropped
    }

    /// Moves the predicted state on by a tick.
    pub(in crate::net) fn predict(&mut self) {
        if self.lead() == 0 {
            self.bots.begin_prediction();
        }
        self.step(Side::Predicted);
    }

    /// Moves the confirmed state on by a tick, and the predicted one with it if that was no further. It gives the number
    /// of events that there was no room for.
    pub(in crate::net) fn confirm(&mut self) -> u64 {
        self.confirmed_events.clear();
        let dropped = self.step(Side::Confirmed);
        let tick = self.confirmed.tick;
        for timed in self.schedule.at(tick) {
            match timed.command {
                Command::Pause | Command::Resume => self.is_paused = timed.command == Command::Pause,
                Command::Forfeit { slot } => _ = self.forfeit.get_or_insert(slot),
                Command::Custom(_) => {}
            }
        }
        self.schedule.expire(tick);
        self.bots.expire(tick);
        if let Some((_, corrupt)) = self.corruption.take_if(|(at, _)| *at == tick) {
            corrupt(&mut self.confirmed.state);
            self.history.truncate(1);
            self.mispredicted = true;
        }
        self.is_over = self.simulation.is_over(&self.confirmed.state);
        let is_compared = tick.0.is_multiple_of(G::Simulation::HASH_INTERVAL) || self.is_finished();
        self.confirmed_hash = if is_compared { self.simulation.hash(&self.confirmed.state) } else { UNHASHED };
        let expected = self.ring.entry(tick).0.set_hash(self.confirmed_hash);
        // Events of a tick on which this client has desynced may never have happened on the server.
        if expected.is_none_or(|expected| expected == self.confirmed_hash) {
            self.cues.confirm(tick, &self.confirmed_events, |one, other| self.simulation.is_same_event(one, other));
        }
        self.cues.expire(tick);
        self.history.push(&self.confirmed.state);
        if self.lead() < 0 {
            self.predicted.copy(&self.confirmed);
            self.mispredicted = false;
        }
        dropped
    }

    /// Rolls back to the confirmed state, predicts again up to `head`, and says how far that moved things.
    pub(in crate::net) fn resimulate_to(&mut self, head: Tick) -> Scalar {
        let before = self.predicted.state.clone();
        self.predicted.copy(&self.confirmed);
        self.mispredicted = false;
        self.cues.rewind();
        while self.predicted.tick < head {
            self.predict();
        }
        self.simulation.correction(&before, self.world())
    }
}
