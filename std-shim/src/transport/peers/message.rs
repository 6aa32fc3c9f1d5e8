//! What is said at a door, before the connection belongs to the session. Each message is a stream.

use std::io;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::Role;
use super::card::{Card, Signature};
use super::roster::{Holder, Roster};
use crate::net::{MAX_MESSAGE, Message, Refusal, WIRE_VERSION, WireError};
use crate::simulation::MAX_PLAYERS;
use crate::transport::connection::{Connection, read_stream};

/// Precedes the version.
const MAGIC: &[u8] = b"lobby";
/// A message's worth of setup, and a roster with the longest host names.
pub(super) const LONGEST: usize = MAX_MESSAGE + 512 * MAX_PLAYERS;
/// How long either side waits for the other's next message.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Asks for a view, and takes no seat.
    Look,
    Knock(Box<Knock>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Knock {
    pub(super) wish: Wish,
    pub(super) card: Card,
    pub(super) proof: Signature,
}

/// Which seat to take, for a ticket that has none in the door's roster.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Wish {
    Any(Role),
    /// The one that another peer gave it.
    Given(u8),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    View(View),
    /// The welcome follows when the match starts.
    Seated,
    /// This other peer gives out the open seats.
    Elsewhere(Holder),
    Welcome(Welcome),
    /// The guest has lost its seat, since neither it nor an earlier one can dial the other.
    Unreachable {
        own: u8,
        other: u8,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct View {
    pub(super) roster: Roster,
    pub(super) setup: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Welcome {
    pub(super) view: View,
    /// The index of the peer that says it.
    pub(super) door: u8,
    pub(super) late: Vec<u8>,
}

pub(super) async fn send(connection: &Connection, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_extend(message, [MAGIC, &[WIRE_VERSION]].concat()).map_err(io::Error::other)?;
    timeout(PATIENCE, connection.send_stream(&bytes)).await?
}

/// The error holds a [`Refusal`] if that is what came, or if what came deserves one.
pub(super) async fn receive<T: DeserializeOwned>(connection: &Connection) -> io::Result<T> {
    let bytes = read_stream(connection.accept_stream().await?, LONGEST).await?;
    match bytes.strip_prefix(MAGIC) {
        Some([WIRE_VERSION, body @ ..]) => postcard::from_bytes(body).map_err(|_| refused(Refusal::Setup)),
        // Only a door gets this, and it says so to the other side.
        Some(_) => Err(refused(Refusal::WireVersion { theirs: WIRE_VERSION })),
        None => Err(refused(match Message::decode(&bytes) {
            Ok(message) => message.refusal().unwrap_or(Refusal::Mode),
            Err(WireError::Version(theirs)) => Refusal::WireVersion { theirs },
            Err(_) => Refusal::Mode,
        })),
    }
}

pub(super) async fn ask(connection: &Connection, request: &Request) -> io::Result<Answer> {
    // A refusal of the key comes unasked, and says more than a failure to send.
    send(connection, request).await.ok();
    let silence = |_| io::Error::new(io::ErrorKind::TimedOut, "no lobby answers; is this a server's link?");
    timeout(PATIENCE, receive(connection)).await.map_err(silence)?
}

pub(super) async fn look(connection: &Connection) -> io::Result<View> {
    if let Answer::View(view) = ask(connection, &Request::Look).await? { Ok(view) } else { Err(unexpected()) }
}

pub(super) fn refused(refusal: Refusal) -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, refusal)
}

pub(super) fn refusal_in(error: &io::Error) -> Option<Refusal> {
    error.get_ref()?.downcast_ref().copied()
}

pub(super) fn unexpected() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the other peer's answer makes no sense")
}
