//! What is wrong with a simulated network.

use core::time::Duration;

use crate::net::setters::setters;
use crate::net::settings_error::SettingsError;

/// The faults of a [`SimulatedNetwork`](super::SimulatedNetwork), added one by one to a perfect one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Conditions {
    pub(super) latency: Duration,
    pub(super) jitter: Duration,
    pub(super) loss_permille: u32,
    pub(super) duplication_permille: u32,
    pub(super) outage_interval: Duration,
    pub(super) outage_length: Duration,
    pub(super) drift_permille: u32,
    pub(super) frame_rate: u32,
    pub(super) bandwidth: u32,
}

impl Conditions {
    /// Every message arrives at once, every clock is true, and every machine runs 60 frames a second.
    pub fn perfect() -> Self {
        Self {
            latency: Duration::ZERO,
            jitter: Duration::ZERO,
            loss_permille: 0,
            duplication_permille: 0,
            outage_interval: Duration::from_secs(1),
            outage_length: Duration::ZERO,
            drift_permille: 0,
            frame_rate: 60,
            bandwidth: 0,
        }
    }

    setters! {
        /// The round trip, up to 10 s. Each way takes half.
        latency: Duration,
        /// Each one-way trip is longer or shorter by up to this much, at most 10 s, which reorders messages.
        jitter: Duration,
        /// The thousandths of datagrams that are lost each way. A stream's message is late by a round trip instead.
        loss_permille: u32,
        /// The thousandths of datagrams that arrive twice.
        duplication_permille: u32,
        /// Clocks are wrong by this many thousandths, up to 100: those of even machines fast, those of odd ones slow.
        drift_permille: u32,
        /// Frames that each machine runs in a second, from 1 to 1,000.
        frame_rate: u32,
        /// The bits a second that each machine can send, and can receive. 0 is no limit. Messages queue for it, and a
        /// datagram that would wait for over half a second is lost.
        bandwidth: u32,
    }

    /// At the end of every `interval`, of up to an hour, one machine can for `length` either not send or not receive.
    pub fn outages(self, interval: Duration, length: Duration) -> Self {
        Self { outage_interval: interval, outage_length: length, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SettingsError> {
        SettingsError::check("the latency in milliseconds", self.latency.as_millis(), 0..=10_000)?;
        SettingsError::check("the jitter in milliseconds", self.jitter.as_millis(), 0..=10_000)?;
        SettingsError::check("the loss in thousandths", self.loss_permille, 0..=1000)?;
        SettingsError::check("the duplication in thousandths", self.duplication_permille, 0..=1000)?;
        SettingsError::check("the outage interval in milliseconds", self.outage_interval.as_millis(), 1..=3_600_000)?;
        SettingsError::check("the drift in thousandths", self.drift_permille, 0..=100)?;
        SettingsError::check("the frame rate", self.frame_rate, 1..=1000)
    }
}
