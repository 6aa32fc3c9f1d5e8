//! Keeping one client supplied with the server's ticks.
//!
//! Each update repeats as many earlier ticks as its budget allows, which hides most loss. A client asks again for what
//! still goes missing, and one that has fallen behind the ring gets a snapshot. Nothing is queued for a client, so one
//! that stops acknowledging costs no more than any other.

use super::packed_ticks::Ticks;
use crate::net::base::Base;
use crate::net::capacity::RING;
use crate::net::clock::{MILLISECOND, Micros, SECOND, Timer};
use crate::net::command_feed::CommandFeed;
use crate::net::command_log::FIRST_ISSUER;
use crate::net::path::Path;
use crate::net::reliable::ReliableChannel;
use crate::net::repeater::Span;
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::timeline::Timeline;
use crate::net::types::SessionTypes;
use crate::net::wire::{ClientStatus, Hashes, Report};

/// An update goes out for every second tick, and this often when there are none.
const TICKS_PER_UPDATE: i32 = 2;
const HEARTBEAT: Micros = 40 * MILLISECOND;
/// Earlier ticks that an update repeats, as far as `BYTES_PER_TICK` for each new one allows: 12 KB a second
/// at 120 ticks a second.
const REPEATED_TICKS: i32 = 6;
const BYTES_PER_TICK: usize = 100;
/// Missing ticks are sent again in at most this many runs of this length, at most this often.
const RESEND_RUNS: u8 = 8;
const RESEND_RUN_TICKS: u32 = 16;
const RESEND_INTERVAL: Micros = 50 * MILLISECOND;
/// The least time between two snapshots to one client.
const SNAPSHOT_INTERVAL: Micros = SECOND;

pub(super) struct Connection {
    pub(super) address: u32,
    /// The client's nonce, and the link's tag.
    pub(super) nonce: Tag,
    pub(super) link: Tag,
    pub(super) serial: u16,
    pub(super) accepted_at: Micros,
    /// A spectator has none.
    pub(super) slots: SlotSet,
    pub(super) path: Path,
    pub(super) channel: ReliableChannel,
    /// It has been sent this match's welcome.
    pub(super) is_welcomed: bool,
    /// It is being sent its first state, and has no link yet.
    pub(super) is_loading: bool,
    /// It has reported, so it has a link.
    pub(super) has_link: bool,
    /// False from a rematch until the client's first report in it.
    pub(super) is_in_match: bool,
    pub(super) said_goodbye: bool,
    pub(super) commands: CommandFeed,
    feed: Feed,
}

/// What a client has of this match, and what it is due.
#[derive(Default)]
struct Feed {
    /// The client has every tick up to `received`, and has been sent every tick up to `sent`.
    received: Tick,
    sent: Tick,
    /// The last update had no room for all the new ticks.
    is_behind: bool,
    /// Bit `n` is the tick `received + 1 + n`, which is to be sent again.
    missing: u128,
    resend_runs: u8,
    /// A welcome or a snapshot that is waiting to be sent.
    pending: Option<Due>,
    reported_desync: Option<Tick>,
    knows_end: bool,
    update_timer: Timer,
    resend_timer: Timer,
    welcome_timer: Timer,
    snapshot_timer: Timer,
    trace_timer: Timer,
}

#[derive(Clone, Copy)]
pub(super) enum Due {
    Welcome,
    State(Tick),
    Commands(Span),
    Update(Ticks),
}

impl Connection {
    pub(super) fn new(
        address: u32,
        nonce: Tag,
        serial: u16,
        slots: SlotSet,
        channel: ReliableChannel,
        base: &Base<'_, impl SessionTypes>,
    ) -> Self {
        let (now, link) = (base.now(), nonce.link(base.nonce, serial));
        let (path, feed) = (Path::new(now), Feed::new(base.timeline.last_confirmed(), now));
        Self {
            address,
            nonce,
            link,
            serial,
            accepted_at: now,
            slots,
            path,
            channel,
            is_welcomed: false,
            is_loading: false,
            has_link: false,
            is_in_match: true,
            said_goodbye: false,
            commands: CommandFeed::default(),
            feed,
        }
    }

    pub(super) fn begin_rematch(&mut self, start: Tick, now: Micros) {
        (self.feed, self.commands) = (Feed::new(start, now), CommandFeed::default());
        (self.is_in_match, self.is_welcomed) = (false, false);
    }

    /// Its place among the commands that wait for a tick. A spectator has none.
    pub(super) fn issuer(&self) -> Option<usize> {
        self.slots.iter().next().map(|slot| slot + 1)
    }

    /// A client also says hello when it has not heard us for a while. Its reports then show what it needs.
    pub(super) fn on_hello(&mut self, now: Micros) {
        if self.has_link && self.is_in_match { self.path.heard(now) } else { self.queue_welcome(now) }
    }

    pub(super) fn queue_welcome(&mut self, now: Micros) {
        self.path.heard(now);
        self.feed.queue_welcome(now);
    }

    /// The tick after which the client may still be sent ticks. One that is further behind gets a snapshot.
    pub(super) fn received(&self, timeline: &Timeline<'_, impl SessionTypes>) -> Tick {
        self.feed.received.max(timeline.last_confirmed() - timeline.greatest_lag())
    }

    /// Whether it has a player in the match, and lacks a tick up to `last`.
    pub(super) fn is_player_behind(&self, last: Tick) -> bool {
        !self.slots.is_empty() && !self.is_loading && self.feed.received != last
    }

    /// Whether the client has every tick, has found no fault in them, and knows that the match ended on `last`.
    pub(super) fn has_result(&self, last: Tick) -> bool {
        self.feed.received == last && self.feed.knows_end
    }

    pub(super) fn on_acknowledgement(
        &mut self,
        base: &mut Base<'_, impl SessionTypes>,
        report: &Report,
    ) -> Result<(), DropReason> {
        let (now, newest, feed) = (base.now(), base.timeline.last_confirmed(), &mut self.feed);
        DropReason::FarFuture.unless(newest - report.received >= 0)?;
        if !self.path.observe(now, report.stamp) {
            return Ok(());
        }
        (self.is_in_match, self.has_link, feed.knows_end) = (true, true, report.status == ClientStatus::Over);
        self.commands.receipt = report.receipt;
        if base.transfers.is_uploading(self.address) {
            return Ok(());
        }
        let behind = newest - report.received > base.timeline.greatest_lag();
        feed.received = report.received.max(newest - base.timeline.greatest_lag());
        let existing = !u128::MAX.unbounded_shl((newest - feed.received).cast_unsigned());
        feed.missing = if behind { 0 } else { report.missing & existing };
        let resend_interval = RESEND_INTERVAL.max(self.path.round_trip().unwrap_or(0) / 3);
        if feed.missing != 0 && feed.resend_timer.fire(now, resend_interval) {
            feed.resend_runs = RESEND_RUNS;
        }
        let desync = if let ClientStatus::Desynced(tick, hash) = report.status { Some((tick, hash)) } else { None };
        if (behind || desync.is_some()) && feed.pending.is_none() && feed.snapshot_timer.fire(now, SNAPSHOT_INTERVAL) {
            feed.pending = Some(Due::State(desync.filter(|_| !behind).map_or(newest, |(tick, _)| tick)));
            desync.inspect(|&(tick, theirs)| self.report_desync(base, tick, theirs));
        }
        Ok(())
    }

    /// The answer is the state of the first tick that differs.
    pub(super) fn on_trace(&mut self, base: &mut Base<'_, impl SessionTypes>, trace: Hashes) -> Result<(), DropReason> {
        DropReason::Flood
            .unless(self.feed.pending.is_none() && self.feed.trace_timer.fire(base.now(), SNAPSHOT_INTERVAL))?;
        let (last, theirs, first) = base.timeline.compare_trace(trace).ok_or(DropReason::Malformed)?;
        self.report_desync(base, last, theirs);
        base.timeline.narrow_evidence(first);
        self.feed.pending = Some(Due::State(first));
        Ok(())
    }

    fn report_desync(&mut self, base: &mut Base<'_, impl SessionTypes>, tick: Tick, theirs: u64) {
        let ours = base.timeline.hash_at(tick).filter(|&ours| ours != theirs);
        if let Some(ours) = ours.filter(|_| self.feed.reported_desync.replace(tick) != Some(tick)) {
            base.timeline.keep_evidence(tick);
            base.report_desync(tick, self.address, ours, theirs);
        }
    }

    pub(super) fn due(&mut self, base: &mut Base<'_, impl SessionTypes>) -> Option<Due> {
        if let Some(due) = self.due_snapshot(base) {
            return Some(due);
        } else if base.transfers.is_following(self.address) {
            return None;
        }
        let (now, timeline) = (base.now(), &base.timeline);
        let (newest, received) = (timeline.last_confirmed(), self.received(timeline));
        if self.feed.received != received {
            // The commands of the ticks that it lacks may be gone.
            (self.feed.received, self.feed.missing) = (received, 0);
        }
        let issued = timeline.schedule.count(FIRST_ISSUER);
        let needed = (self.commands.receipt.count < issued).then(|| timeline.schedule.count_at(FIRST_ISSUER, received));
        let commands = needed.and_then(|floor| self.commands.due(now, self.path.round_trip(), (floor, issued)));
        commands.map(Due::Commands).or_else(|| self.feed.due_update(now, newest)).or_else(|| self.feed.due_resend())
    }

    /// The welcome or the state that is waiting, once it can be sent.
    fn due_snapshot(&mut self, base: &mut Base<'_, impl SessionTypes>) -> Option<Due> {
        let (now, newest, feed) = (base.now(), base.timeline.last_confirmed(), &mut self.feed);
        if base.transfers.is_uploading(self.address) {
            // The client goes on asking until it has all of it.
            feed.welcome_timer.fire(now, 0);
            feed.snapshot_timer.fire(now, 0);
        }
        let wanted = if let Due::State(tick) = feed.pending? { tick } else { newest };
        if !base.prepare_snapshot((self.address, self.nonce), wanted) {
            return None;
        }
        let (due, is_followed) = (feed.pending.take()?, base.transfers.is_following(self.address));
        if is_followed {
            (feed.received, feed.sent, feed.missing) = (newest, newest, 0);
        }
        let is_kept = !is_followed && base.timeline.state_at(wanted).is_some();
        Some(if matches!(due, Due::State(_)) && !is_kept { Due::State(newest) } else { due })
    }

    /// An update has carried a span as far as `last`.
    pub(super) fn on_sent(&mut self, (after, end): Span, last: Tick) {
        let feed = &mut self.feed;
        if after == feed.sent {
            (feed.sent, feed.is_behind) = (last, last < end);
        }
        feed.missing &= !Feed::bits(after - feed.received, last - after);
    }
}

impl Feed {
    fn new(start: Tick, now: Micros) -> Self {
        let mut feed = Self { received: start, sent: start, ..Self::default() };
        feed.queue_welcome(now);
        feed
    }

    fn queue_welcome(&mut self, now: Micros) {
        if self.welcome_timer.fire(now, SNAPSHOT_INTERVAL) {
            self.pending = Some(Due::Welcome);
        }
    }

    /// The bits of `missing` for `length` ticks after the first `skipped`.
    fn bits(skipped: i32, length: i32) -> u128 {
        (!u128::MAX.unbounded_shl(length.cast_unsigned())).unbounded_shl(skipped.cast_unsigned())
    }

    fn due_update(&mut self, now: Micros, newest: Tick) -> Option<Due> {
        self.sent = self.sent.max(self.received);
        let new_ticks = newest - self.sent;
        let news = new_ticks >= TICKS_PER_UPDATE || core::mem::take(&mut self.is_behind);
        self.update_timer.fire_or(news, now, HEARTBEAT).then(|| {
            let budget = BYTES_PER_TICK * new_ticks.clamp(TICKS_PER_UPDATE, RING) as usize;
            let floor = self.received.max(self.sent - REPEATED_TICKS);
            Due::Update(Ticks { span: (self.sent, newest), floor, budget })
        })
    }

    fn due_resend(&mut self) -> Option<Due> {
        if self.resend_runs == 0 || self.missing == 0 {
            self.resend_runs = 0;
            return None;
        }
        self.resend_runs -= 1;
        let skipped = self.missing.trailing_zeros();
        let length = (self.missing >> skipped).trailing_ones().min(RESEND_RUN_TICKS);
        let after = self.received + skipped.cast_signed();
        Some(Due::Update(Ticks { span: (after, after + length.cast_signed()), floor: after, budget: 0 }))
    }
}
