//! Congestion control for iroh: CUBIC, with a window that always has room for a match's inputs.
//!
//! CUBIC alone would hold a lossy link below the few KB/s that a match needs. So does iroh's BBR, whose pacing made half
//! of the inputs late at a loss of 10 %.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use iroh::endpoint::{Controller, ControllerFactory, RttEstimator};
use noq::congestion::{Cubic, CubicConfig};

/// In bytes: 80 KB/s at a round trip of 200 ms.
const LEAST_WINDOW: u64 = 16 << 10;

pub(super) struct Factory;

impl ControllerFactory for Factory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(Floored(Cubic::new(Arc::new(CubicConfig::default()), now, mtu)))
    }
}

#[derive(Clone, Debug)]
struct Floored(Cubic);

impl Controller for Floored {
    fn window(&self) -> u64 {
        self.0.window().max(LEAST_WINDOW)
    }

    fn initial_window(&self) -> u64 {
        LEAST_WINDOW
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        packet: u64,
        is_app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, packet, is_app_limited, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, lasts: bool, is_ecn: bool, bytes: u64, packet: u64) {
        self.0.on_congestion_event(now, sent, lasts, is_ecn, bytes, packet);
    }

    fn on_spurious_congestion_event(&mut self) {
        self.0.on_spurious_congestion_event();
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
