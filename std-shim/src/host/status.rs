//! What a matchmaker sees of a room.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::net::Absence;
use crate::transport::Link;

/// A room as it was within the last second, or as it ended. It is also the JSON that a matchmaker gets.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RoomStatus {
    /// 16 hexadecimal digits, drawn at random. It is no secret.
    pub id: String,
    /// How far the match has come.
    pub state: RoomState,
    /// What its clients need, until it has ended.
    pub link: Option<Link>,
    /// The Unix time in seconds at which that link stops working, if it has one. Ask again for a newer link.
    pub link_expiry: Option<u64>,
    /// By slot.
    pub seats: Vec<Seat>,
    /// How many clients watch.
    pub spectators: usize,
    /// How many ticks have been played.
    pub ticks: u64,
    /// How many of them ran more than a tick's time after they were due.
    pub late_ticks: u64,
    /// How often a client's hash differed from the server's.
    pub desyncs: u64,
    /// Why it ended.
    pub ending: Option<RoomEnding>,
    /// The slot whose player gave the match up.
    pub forfeit: Option<u8>,
    /// The last state's hash in hexadecimal, once it has ended, if a tick was played and it has not failed.
    pub hash: Option<String>,
    /// The JSON of [`HostedGame::result`](super::HostedGame::result), when there is a hash.
    pub result: Option<Box<RawValue>>,
    /// Its replay, once it has ended, if a tick was played and recorded.
    pub replay: Option<PathBuf>,
    /// Why it failed, or why its replay is missing or cut short.
    pub error: Option<String>,
}

/// How far a room's match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomState {
    /// For its players.
    Waiting,
    /// It has played a tick.
    Playing,
    /// Its key opens nothing any more.
    Ended,
}

/// Why a room ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RoomEnding {
    /// The match was played to its end.
    Finished,
    /// A player gave it up.
    Forfeited,
    /// The matchmaker closed it, or the host was stopped.
    Closed,
    /// Nobody was in it for too long.
    Empty,
    /// The game panicked, or gave an input that cannot be sent.
    Failed,
}

/// One slot of a room.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Seat {
    /// What its latest player chose to be called.
    pub name: String,
    /// Whether a player is connected, until the room has ended.
    pub connected: bool,
    /// The ticket for which it is reserved, in hexadecimal, until the room has ended.
    pub ticket: Option<String>,
    /// The latest part of the match that the bot played because the player had left.
    pub absence: Option<Absence>,
}

impl RoomStatus {
    pub(super) fn new(id: String, slots: usize) -> Self {
        Self {
            id,
            state: RoomState::Waiting,
            link: None,
            link_expiry: None,
            seats: vec![Seat::default(); slots],
            spectators: 0,
            ticks: 0,
            late_ticks: 0,
            desyncs: 0,
            ending: None,
            forfeit: None,
            hash: None,
            result: None,
            replay: None,
            error: None,
        }
    }

    /// How many slots have a player connected.
    pub fn players(&self) -> usize {
        self.seats.iter().filter(|seat| seat.connected).count()
    }
}
