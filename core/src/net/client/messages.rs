//! The messages that a client receives and sends.

use super::Client;
use super::local_player::LocalPlayer;
use crate::game::Game;
use crate::net::clock::{MILLISECOND, Micros, SECOND};
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::session::{SERVER, Transmit};
use crate::net::stats::DropReason;
use crate::net::tick::Tick;
use crate::net::timeline::RING;
use crate::net::wire::{
    Build, Hello, MAX_MESSAGE, MatchStatus, Payload, Report, Update, Welcome, WireError, unpack_ticks,
};
use crate::rules::Rules;
use crate::world::World;

const HELLO_INTERVAL: Micros = 250 * MILLISECOND;
/// After this much silence the server may have dropped us, so we send `Hello` again.
const REJOIN_SILENCE: Micros = 2 * SECOND;
/// A report goes out as soon as there is a new input, and otherwise this often.
const HEARTBEAT: Micros = 30 * MILLISECOND;

impl Client<'_> {
    pub(super) fn receive(&mut self, from: u32, bytes: &[u8]) -> Result<(), DropReason> {
        DropReason::Stranger.unless(from == SERVER && self.base.ending().is_none())?;
        self.path.admit(self.base.now())?;
        match (Payload::decode(bytes), self.status) {
            (Ok(Payload::Refused(refusal)), _) => self.base.end(Ending::Refused(refusal)),
            (Err(WireError::Version(theirs)), None) => self.base.end(Ending::Refused(Refusal::WireVersion { theirs })),
            (Ok(Payload::Welcome(welcome)), _) => self.on_welcome(&welcome)?,
            (Ok(_), None) => return Err(DropReason::Stranger),
            (Ok(Payload::Update(update)), Some(_)) => self.on_update(&update)?,
            (Ok(Payload::World(snapshot)), Some(_)) => self.resync(self.base.restore(snapshot)?)?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_welcome(&mut self, welcome: &Welcome) -> Result<(), DropReason> {
        let rules = Rules::decode(welcome.rules).map_err(|_| DropReason::Malformed)?;
        let game = Game::new(rules, self.base.timeline.game().arena()).map_err(|_| DropReason::Malformed)?;
        let world = game.restore(welcome.world).map_err(|_| DropReason::Malformed)?;
        let (tick, slot) = (Tick::of(&world), welcome.slot.map(usize::from));
        DropReason::Malformed.unless(slot.is_none_or(|slot| slot < world.cars().len()))?;
        let first = self.status.is_none();
        if first {
            self.base.timeline.restart(game, world);
            (self.status, self.newest, self.received) = (Some(MatchStatus::Waiting), tick, tick);
            self.base.stats.agreed_tick = tick.0;
            self.base.stats.snapshots += 1;
        } else {
            self.resync(self.base.restore(welcome.world)?)?;
        }
        self.path.heard(self.base.now());
        self.path.expect_restart();
        self.base.timeline.decay = welcome.decay;
        let former =
            core::mem::replace(&mut self.local_player, slot.map(|slot| LocalPlayer::new(slot, welcome.throttle, tick)));
        if first || slot != former.map(|local_player| local_player.slot) {
            self.base.notify(Notice::Joined { address: SERVER, slot: welcome.slot });
        }
        Ok(())
    }

    /// Takes the server's world if it repairs ours, or saves waiting for ticks that have not come.
    fn resync(&mut self, world: World) -> Result<(), DropReason> {
        let tick = Tick::of(&world);
        let ahead = tick - self.base.timeline.confirmed_tick();
        DropReason::Ancient.unless(if self.awaiting_repair {
            ahead >= 0
        } else {
            ahead > 0 && tick > self.received
        })?;
        self.base.offer_evidence(&world);
        self.base.timeline.replace(world);
        self.awaiting_repair = false;
        (self.newest, self.received) = (tick.max(self.newest), tick);
        self.count_received_ticks();
        self.base.stats.snapshots += 1;
        self.base.notify(Notice::Resynced { tick: tick.0 });
        Ok(())
    }

    fn on_update(&mut self, update: &Update) -> Result<(), DropReason> {
        let (confirmed, cars) = (self.base.timeline.confirmed_tick(), self.base.timeline.cars());
        let ticks = unpack_ticks(update.ticks, cars).ok_or(DropReason::Malformed)?;
        DropReason::Malformed.unless((0..=RING).contains(&(update.newest - update.last)))?;
        let is_newest = self.path.observe(self.base.now(), update.stamp);
        // Our reports tell the server when we are more than a ring behind, and it then sends a snapshot.
        DropReason::unless_near(update.newest - confirmed, RING, RING - 1)?;
        for (tick, (hash, inputs)) in update.last.backwards().zip(ticks).take_while(|&(tick, _)| tick > self.received) {
            inputs[..cars]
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

    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>> {
        let now = self.base.now();
        if self.base.ending().is_some() {
            let first = !core::mem::replace(&mut self.said_goodbye, true);
            return first.then(|| self.base.transmit(SERVER, &Payload::Goodbye, buffer));
        }
        let outside = self.status.is_none() || self.path.silence(now) > REJOIN_SILENCE;
        if outside && self.hello_timer.fire(now, HELLO_INTERVAL) {
            let build = Build::of(self.base.timeline.game());
            let hello = Hello { build, key: self.settings.key, ticket: self.settings.ticket };
            return Some(self.base.transmit(SERVER, &Payload::Hello(hello), buffer));
        }
        let newest_input = self.local_player.as_ref().map(LocalPlayer::newest);
        let news = core::mem::replace(&mut self.reported_input, newest_input) != newest_input;
        (self.status.is_some() && self.report_timer.fire_or(news, now, HEARTBEAT)).then(|| self.send_report(buffer))
    }

    fn send_report<'b>(&mut self, buffer: &'b mut [u8; MAX_MESSAGE]) -> Transmit<'b> {
        let timeline = &self.base.timeline;
        let awaited = self.received.through(self.newest).zip(0..u128::BITS);
        let missing = awaited.filter(|&(tick, _)| timeline.hash_at(tick).is_none()).map(|(_, bit)| 1 << bit).sum();
        let inputs = self.local_player.as_ref().map(LocalPlayer::latest_inputs).unwrap_or_default();
        let report = Report {
            stamp: self.path.stamp(self.base.now()),
            received: self.received,
            missing,
            desync: self.awaiting_repair.then(|| (timeline.confirmed_tick(), timeline.confirmed_hash())),
            last: self.reported_input.unwrap_or_default(),
            inputs: &inputs,
        };
        self.base.transmit(SERVER, &Payload::Report(report), buffer)
    }
}
