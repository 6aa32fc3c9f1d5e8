//! What Prometheus is told.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

use super::{RoomEnding, RoomStatus};
use crate::net::{Dropped, Stats};

/// In seconds.
const ROUND_TRIP_BUCKETS: [f64; 9] = [0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.15, 0.25, 0.5];

/// Counters with one label.
type Counters = Family<[(&'static str, String); 1], Counter>;

pub(super) struct Metrics {
    registry: Registry,
    rooms: Gauge,
    players: Gauge,
    spectators: Gauge,
    link_expiry: Gauge,
    endings: Counters,
    ticks: Counter,
    late_ticks: Counter,
    inputs: Counter,
    starved_inputs: Counter,
    desyncs: Counter,
    dropped: Counters,
    refused: Counter,
    round_trips: Histogram,
}

impl Metrics {
    pub(super) fn new() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let (mut registry, round_trips) = (Registry::with_prefix("lockball"), Histogram::new(ROUND_TRIP_BUCKETS));
        let all = &mut registry;
        all.register("round_trip_seconds", "Each client's round trip, once a second", round_trips.clone());
        let metrics = Self {
            rooms: add(all, "rooms", "Rooms that are open"),
            players: add(all, "players", "Slots that have a player connected"),
            spectators: add(all, "spectators", "Clients that watch"),
            link_expiry: add(all, "link_expiry_seconds", "The Unix time at which a link made now stops working, or 0"),
            endings: add(all, "rooms_ended", "Rooms that have ended"),
            ticks: add(all, "ticks", "Ticks played"),
            late_ticks: add(all, "late_ticks", "Ticks that ran more than a tick's time after they were due"),
            inputs: add(all, "inputs", "Inputs that were due from clients"),
            starved_inputs: add(all, "starved_inputs", "Inputs that had not come when they were due"),
            desyncs: add(all, "desyncs", "Times that a client's hash differed"),
            dropped: add(all, "dropped_messages", "Messages that were not used"),
            refused: add(all, "refused_connections", "Connections turned away"),
            round_trips,
            registry,
        };
        // Every label is listed from the start, so that its first count shows as a rise.
        use RoomEnding::{Closed, Empty, Failed, Finished, Forfeited};
        [Finished, Forfeited, Closed, Empty, Failed].into_iter().for_each(|ending| metrics.count_endings(ending, 0));
        metrics.count_session(&Stats::default(), &Stats::default());
        metrics
    }

    pub(super) fn count_ticks(&self, ticks: u64, late: u64) {
        self.ticks.inc_by(ticks);
        self.late_ticks.inc_by(late);
    }

    /// Adds what one server has counted between two moments.
    pub(super) fn count_session(&self, before: &Stats, after: &Stats) {
        self.inputs.inc_by(after.inputs.saturating_sub(before.inputs));
        self.starved_inputs.inc_by(after.starved_inputs.saturating_sub(before.starved_inputs));
        self.desyncs.inc_by(after.desyncs.saturating_sub(before.desyncs));
        for ((cause, before), (_, after)) in by_cause(before.dropped).into_iter().zip(by_cause(after.dropped)) {
            self.dropped.get_or_create(&[("cause", cause.into())]).inc_by(after.saturating_sub(before));
        }
    }

    pub(super) fn count_endings(&self, ending: RoomEnding, rooms: u64) {
        self.endings.get_or_create(&[("ending", format!("{ending:?}").to_lowercase())]).inc_by(rooms);
    }

    /// It is zero until it has been measured.
    pub(super) fn observe_round_trip(&self, round_trip: Duration) {
        if !round_trip.is_zero() {
            self.round_trips.observe(round_trip.as_secs_f64());
        }
    }

    pub(super) fn encode(&self, open: &[RoomStatus], refused: u64, link_expiry: Option<u64>) -> String {
        self.rooms.set(open.len() as i64);
        self.players.set(open.iter().map(|room| room.players() as i64).sum());
        self.spectators.set(open.iter().map(|room| room.spectators as i64).sum());
        self.link_expiry.set(link_expiry.unwrap_or(0) as i64);
        self.refused.inner().fetch_max(refused, std::sync::atomic::Ordering::Relaxed);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}

fn by_cause(dropped: Dropped) -> [(&'static str, u64); 6] {
    let Dropped { malformed, ancient, far_future, flood, stranger, other_match, .. } = dropped;
    [
        ("malformed", malformed),
        ("ancient", ancient),
        ("far_future", far_future),
        ("flood", flood),
        ("stranger", stranger),
        ("other_match", other_match),
    ]
}
