//! The messages that a client receives and sends.

use super::Client;
use super::local_player::LocalPlayer;
use crate::net::clock::{MILLISECOND, Micros, SECOND};
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::session::{SERVER, Transmit};
use crate::net::stats::DropReason;
use crate::net::timeline::RING;
use crate::net::types::SessionTypes;
use crate::net::wire::{
    Build, Hello, MatchStatus, Payload, Report, Snapshot, Update, Welcome, WireError, game_fingerprint, unpack_ticks,
};
use crate::simulation::{MAX_PLAYERS, Simulation};

const HELLO_INTERVAL: Micros = 250 * MILLISECOND;
/// After this much silence the server may have dropped us, so we send `Hello` again.
const REJOIN_SILENCE: Micros = 2 * SECOND;
/// A report goes out as soon as there is a new input, and otherwise this often.
const HEARTBEAT: Micros = 30 * MILLISECOND;

impl<G: SessionTypes> Client<'_, G> {
    pub(super) fn receive(&mut self, from: u32, bytes: &[u8]) -> Result<(), DropReason> {
        DropReason::Stranger.unless(from == SERVER && self.base.ending().is_none())?;
        self.path.admit(self.base.now())?;
        match (self.base.decode(bytes), self.status) {
            (Ok(Payload::Refused(refusal)), _) => self.base.end(Ending::Refused(refusal)),
            (Err(WireError::Version(theirs)), None) => self.base.end(Ending::Refused(Refusal::WireVersion { theirs })),
            (Ok(Payload::Welcome(welcome)), _) => self.on_welcome(&welcome)?,
            (Ok(_), None) => return Err(DropReason::Stranger),
            (Ok(Payload::Update(update)), Some(_)) => self.on_update(&update)?,
            (Ok(Payload::State(snapshot)), Some(_)) => self.resync(snapshot)?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_welcome(&mut self, welcome: &Welcome) -> Result<(), DropReason> {
        let (tick, slot, first) = (welcome.snapshot.tick, welcome.slot.map(usize::from), self.status.is_none());
        let has_new_state = if first {
            self.join(welcome)?;
            true
        } else {
            let is_this_game = welcome.game == game_fingerprint(self.base.timeline.game());
            DropReason::Malformed.unless(is_this_game && slot < Some(self.base.timeline.players()))?;
            // A server that has not moved on sends no state that we need, but the rest of its welcome still counts.
            match self.resync(welcome.snapshot) {
                Err(DropReason::Ancient) => false,
                outcome => outcome.map(|()| true)?,
            }
        };
        self.path.heard(self.base.now());
        self.path.expect_restart();
        self.base.timeline.decay = welcome.decay;
        let has_new_slot = slot != self.local_player.as_ref().map(|former| former.slot);
        if has_new_state || has_new_slot {
            self.local_player = slot.map(|slot| LocalPlayer::new(slot, welcome.throttle, tick));
        }
        if first || has_new_slot {
            self.base.notify(Notice::Joined { address: SERVER, slot: welcome.slot });
        }
        Ok(())
    }

    /// Takes the server's rules and state, or refuses them if they are of another game.
    fn join(&mut self, welcome: &Welcome) -> Result<(), DropReason> {
        let with_their_rules = self.base.timeline.game().with_rules(welcome.rules);
        let simulation = with_their_rules.as_ref().unwrap_or(self.base.timeline.game());
        if game_fingerprint(simulation) != welcome.game {
            self.base.end(Ending::Refused(Refusal::Setup));
            return Err(DropReason::Stranger);
        }
        let (tick, state) = (welcome.snapshot.tick, welcome.snapshot.read(simulation).ok_or(DropReason::Malformed)?);
        let players = simulation.players(&state);
        DropReason::Malformed.unless(players <= MAX_PLAYERS && welcome.slot.map(usize::from) < Some(players))?;
        self.base.timeline.restart(with_their_rules, tick, state);
        (self.status, self.newest, self.received) = (Some(MatchStatus::Waiting), tick, tick);
        self.base.stats.agreed_tick = tick.0;
        self.base.stats.snapshots += 1;
        Ok(())
    }

    /// Takes the server's state if it repairs ours, or saves waiting for ticks that have not come.
    fn resync(&mut self, snapshot: Snapshot) -> Result<(), DropReason> {
        let (tick, state) = (snapshot.tick, self.base.restore(snapshot)?);
        let ahead = tick - self.base.timeline.last_confirmed();
        DropReason::Ancient.unless(if self.awaiting_repair {
            ahead >= 0
        } else {
            ahead > 0 && tick > self.received
        })?;
        self.base.offer_evidence(tick, &state);
        self.base.timeline.replace(tick, state);
        self.awaiting_repair = false;
        (self.newest, self.received) = (tick.max(self.newest), tick);
        self.count_received_ticks();
        self.base.stats.snapshots += 1;
        self.base.notify(Notice::Resynced { tick: tick.0 });
        Ok(())
    }

    fn on_update(&mut self, update: &Update) -> Result<(), DropReason> {
        let (confirmed, players) = (self.base.timeline.last_confirmed(), self.base.timeline.players());
        let ticks = unpack_ticks(update.ticks, players).ok_or(DropReason::Malformed)?;
        DropReason::Malformed.unless((0..=RING).contains(&(update.newest - update.last)))?;
        let is_newest = self.path.observe(self.base.now(), update.stamp);
        // Our reports tell the server when we are more than a ring behind, and it then sends a snapshot.
        DropReason::unless_near(update.newest - confirmed, RING, RING - 1)?;
        for (tick, (hash, inputs)) in update.last.backwards().zip(ticks).take_while(|&(tick, _)| tick > self.received) {
            inputs[..players]
                .iter()
                .enumerate()
                .for_each(|(slot, &input)| self.base.timeline.add_input(tick, slot, input));
            self.base.timeline.expect_hash(tick, hash);
        }
        self.count_received_ticks();
        if update.newest > self.newest || is_newest && update.newest == self.newest {
            self.take_status(update);
        }
        Ok(())
    }

    fn take_status(&mut self, update: &Update) {
        (self.newest, self.status, self.feedback) = (update.newest, Some(update.status), update.feedback);
        if let (Some(local_player), Some(round_trip), MatchStatus::Running) =
            (&mut self.local_player, self.path.round_trip(), update.status)
        {
            local_player.apply_feedback(update.feedback, update.newest, &mut self.base.timeline);
            local_player.steer(update.feedback, update.newest, round_trip, &mut self.base.clock);
        }
    }

    fn count_received_ticks(&mut self) {
        while self.base.timeline.hash_at(self.received + 1).is_some() {
            self.received = self.received + 1;
        }
    }

    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let now = self.base.now();
        if self.base.ending().is_some() {
            let first = !core::mem::replace(&mut self.said_goodbye, true);
            return first.then(|| self.base.transmit(SERVER, &Payload::Goodbye, buffer))?;
        }
        let outside = self.status.is_none() || self.path.silence(now) > REJOIN_SILENCE;
        if outside && self.hello_timer.fire(now, HELLO_INTERVAL) {
            let (build, game) = (Build::of(self.base.timeline.game()), game_fingerprint(self.base.timeline.game()));
            let hello = Hello { build, game, key: self.settings.key, ticket: self.settings.ticket };
            return self.base.transmit(SERVER, &Payload::Hello(hello), buffer);
        }
        let newest_input = self.local_player.as_ref().map(LocalPlayer::newest);
        let news = core::mem::replace(&mut self.reported_input, newest_input) != newest_input;
        (self.status.is_some() && self.report_timer.fire_or(news, now, HEARTBEAT)).then(|| self.send_report(buffer))?
    }

    fn send_report<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let timeline = &self.base.timeline;
        let awaited = self.received.through(self.newest).zip(0..u128::BITS);
        let missing = awaited.filter(|&(tick, _)| timeline.hash_at(tick).is_none()).map(|(_, bit)| 1 << bit).sum();
        let inputs = self.local_player.as_ref().map(LocalPlayer::latest_inputs).unwrap_or_default();
        let report = Report {
            stamp: self.path.stamp(self.base.now()),
            received: self.received,
            missing,
            desync: self.awaiting_repair.then(|| (timeline.last_confirmed(), timeline.confirmed_hash())),
            last: self.reported_input.unwrap_or_default(),
            inputs: &inputs,
        };
        self.base.transmit(SERVER, &Payload::Report(report), buffer)
    }
}
