//! What a client hears from its server, and what it says.

use super::{Client, Pilot};
use crate::net::clock::{MILLISECOND, Micros, SECOND};
use crate::net::stats::Fault;
use crate::net::tick::Tick;
use crate::net::timeline::RING;
use crate::net::wire::{Body, Build, Hello, Report, Stage, Update, Welcome, unpack_ticks};
use crate::net::{Ending, MAX_MESSAGE, Notice, Refusal, SERVER, Transmit, WireError};
use crate::{Game, Rules, World};

const HELLO_INTERVAL: Micros = 250 * MILLISECOND;
/// After this much silence the server may have dropped us, so we ask to be let in again.
const REJOIN_SILENCE: Micros = 2 * SECOND;
/// A report goes out as soon as there is a new input, and otherwise this often.
const HEARTBEAT: Micros = 30 * MILLISECOND;

impl Client<'_> {
    pub(super) fn receive(&mut self, from: u32, bytes: &[u8]) -> Result<(), Fault> {
        Fault::Stranger.unless(from == SERVER && self.base.ending().is_none())?;
        self.path.admit(self.base.now())?;
        match (Body::decode(bytes), self.stage) {
            (Ok(Body::Refused(refusal)), _) => self.base.end(Ending::Refused(refusal)),
            (Err(WireError::Version(theirs)), None) => self.base.end(Ending::Refused(Refusal::WireVersion { theirs })),
            (Ok(Body::Welcome(welcome)), _) => self.on_welcome(&welcome)?,
            (Ok(_), None) => return Err(Fault::Stranger),
            (Ok(Body::Update(update)), Some(_)) => self.on_update(&update)?,
            (Ok(Body::World(snapshot)), Some(_)) => self.resync(self.base.restore(snapshot)?)?,
            _ => return Err(Fault::Malformed),
        }
        Ok(())
    }

    fn on_welcome(&mut self, welcome: &Welcome) -> Result<(), Fault> {
        let rules = Rules::decode(welcome.rules).map_err(|_| Fault::Malformed)?;
        let game = Game::new(rules, self.base.timeline.game().arena()).map_err(|_| Fault::Malformed)?;
        let world = game.restore(welcome.world).map_err(|_| Fault::Malformed)?;
        let (tick, slot) = (Tick::of(&world), welcome.slot.map(usize::from));
        Fault::Malformed.unless(slot.is_none_or(|slot| slot < world.cars().len()))?;
        let first = self.stage.is_none();
        if first {
            self.base.timeline.restart(game, world);
            (self.stage, self.newest, self.received) = (Some(Stage::Waiting), tick, tick);
            self.base.stats.agreed_tick = tick.0;
            self.base.stats.snapshots += 1;
        } else {
            self.resync(self.base.restore(welcome.world)?)?;
        }
        self.path.heard(self.base.now());
        self.path.expect_restart();
        self.base.timeline.decay = welcome.decay;
        let former = core::mem::replace(&mut self.pilot, slot.map(|slot| Pilot::new(slot, welcome.throttle, tick)));
        if first || slot != former.map(|pilot| pilot.slot) {
            self.base.notify(Notice::Joined { address: SERVER, slot: welcome.slot });
        }
        Ok(())
    }

    /// Takes the server's world if it repairs ours, or saves waiting for ticks that have not come.
    fn resync(&mut self, world: World) -> Result<(), Fault> {
        let tick = Tick::of(&world);
        let ahead = tick - self.base.timeline.confirmed_tick();
        Fault::Ancient.unless(if self.awaiting_repair { ahead >= 0 } else { ahead > 0 && tick > self.received })?;
        self.base.offer_evidence(&world);
        self.base.timeline.replace(world);
        self.awaiting_repair = false;
        (self.newest, self.received) = (tick.max(self.newest), tick);
        self.count_received_ticks();
        self.base.stats.snapshots += 1;
        self.base.notify(Notice::Resynced { tick: tick.0 });
        Ok(())
    }

    fn on_update(&mut self, update: &Update) -> Result<(), Fault> {
        let (confirmed, cars) = (self.base.timeline.confirmed_tick(), self.base.timeline.cars());
        let ticks = unpack_ticks(update.ticks, cars).ok_or(Fault::Malformed)?;
        Fault::Malformed.unless((0..=RING).contains(&(update.newest - update.last)))?;
        let is_news = self.path.observe(self.base.now(), update.stamp);
        // Our reports tell the server when we are out of reach, and it then sends a snapshot.
        Fault::unless_near(update.newest - confirmed, RING, RING - 1)?;
        for (tick, (hash, inputs)) in update.last.backwards().zip(ticks).take_while(|&(tick, _)| tick > self.received) {
            inputs[..cars].iter().enumerate().for_each(|(slot, &input)| self.base.timeline.learn(tick, slot, input));
            self.base.timeline.expect_hash(tick, hash);
        }
        self.count_received_ticks();
        if update.newest > self.newest || is_news && update.newest == self.newest {
            self.take_status(update);
        }
        Ok(())
    }

    fn take_status(&mut self, update: &Update) {
        (self.newest, self.stage, self.feedback) = (update.newest, Some(update.stage), update.feedback);
        if let (Some(pilot), Some(round_trip), Stage::Running) = (&mut self.pilot, self.path.round_trip(), update.stage)
        {
            pilot.follow(update.feedback, update.newest, &mut self.base.timeline);
            pilot.steer(update.feedback, update.newest, round_trip, &mut self.base.clock);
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
            return first.then(|| self.base.transmit(SERVER, &Body::Goodbye, buffer));
        }
        let outside = self.stage.is_none() || self.path.silence(now) > REJOIN_SILENCE;
        if outside && self.hello_timer.fire(now, HELLO_INTERVAL) {
            let build = Build::of(self.base.timeline.game());
            let hello = Hello { build, key: self.settings.key, ticket: self.settings.ticket };
            return Some(self.base.transmit(SERVER, &Body::Hello(hello), buffer));
        }
        let newest_input = self.pilot.as_ref().map(Pilot::newest);
        let news = core::mem::replace(&mut self.reported_input, newest_input) != newest_input;
        (self.stage.is_some() && self.report_timer.fire_or(news, now, HEARTBEAT)).then(|| self.send_report(buffer))
    }

    fn send_report<'b>(&mut self, buffer: &'b mut [u8; MAX_MESSAGE]) -> Transmit<'b> {
        let timeline = &self.base.timeline;
        let awaited = self.received.through(self.newest).zip(0..u128::BITS);
        let missing = awaited.filter(|&(tick, _)| timeline.hash_at(tick).is_none()).map(|(_, bit)| 1 << bit).sum();
        let inputs = self.pilot.as_ref().map(Pilot::latest_inputs).unwrap_or_default();
        let report = Report {
            stamp: self.path.stamp(self.base.now()),
            received: self.received,
            missing,
            desync: self.awaiting_repair.then(|| (timeline.confirmed_tick(), timeline.confirmed_hash())),
            last: self.reported_input.unwrap_or_default(),
            inputs: &inputs,
        };
        self.base.transmit(SERVER, &Body::Report(report), buffer)
    }
}
