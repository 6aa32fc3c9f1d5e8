//! How a server is set up.

use core::time::Duration;

use crate::net::capacity::Capacity;
use crate::net::request::Permissions;
use crate::net::setters::setters;
use crate::net::settings_error::SettingsError;
use crate::net::wire::Throttle;

/// Settings for a [`Server`](super::Server). Clients are told the ones that concern them.
#[derive(Clone, Copy)]
#[must_use]
pub struct ServerSettings {
    pub(super) key: [u8; 16],
    pub(super) throttle: Throttle,
    pub(super) input_decay: u8,
    pub(super) wait_for: usize,
    pub(super) timeout: Duration,
    pub(super) hold_seat: Duration,
    pub(super) permissions: Permissions,
    pub(super) rematches: bool,
    pub(super) matches: u32,
    pub(super) seed: Option<u64>,
}

impl ServerSettings {
    /// Only clients that have `key` are let in. Draw it from the system's random generator.
    pub fn new(key: [u8; 16]) -> Self {
        Self {
            key,
            throttle: Throttle::Upstream,
            input_decay: 18,
            wait_for: 0,
            timeout: Duration::from_secs(5),
            hold_seat: Duration::from_secs(60),
            permissions: Permissions::NONE,
            rematches: false,
            matches: 0,
            seed: None,
        }
    }

    setters! {
        /// Upstream by default.
        throttle: Throttle,
        /// Ticks of prediction over which clients fade other players' analog inputs: by default 18, or 150 ms. 0 holds them.
        input_decay: u8,
        /// Holds each start until this many slots have a player. By default the bots start at once.
        wait_for: usize,
        /// The silence after which a client is dropped, 5 s by default. If it wakes, it joins again by itself.
        timeout: Duration,
        /// How long an absent player's slot is kept from newcomers, 60 s by default.
        hold_seat: Duration,
        /// The commands that players may give: by default none. The server itself may give any.
        permissions: Permissions,
        /// Keeps the session open when a match is over, for a [`rematch`](crate::net::Session::rematch).
        rematches: bool,
        /// Plans a series of this many matches, up to 65,535, with a rematch between each two. The session ends with
        /// the last, and one that is left before that ends as [`Stopped`](crate::net::Ending::Stopped), for the clients too.
        matches: u32,
    }

    /// Tells this session from earlier ones at its address, so it should differ each time. With the `std` feature it is
    /// drawn for you.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// What making a server would say, for a match with this many slots.
    pub fn check(&self, slots: usize, capacity: Capacity) -> Result<(), SettingsError> {
        capacity.check_slots(slots)?;
        SettingsError::check("the number of matches", self.matches, 0..=u16::MAX.into())?;
        SettingsError::check("the number of players to wait for", self.wait_for, 0..=slots)
    }
}
