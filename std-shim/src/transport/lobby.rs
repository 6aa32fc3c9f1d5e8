//! How peers find each other. One opens a lobby; once it is full, every pair of peers gets a connection and a key of
//! its own, and the host is a peer like any other.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wtransport::Connection;

use super::link::{Link, random_secret};
use super::listener::Listener;
use super::{Transport, dial};
use crate::net::{Channel, MAX_MESSAGE, Message, Refusal, SERVER, WIRE_VERSION};
use crate::simulation::MAX_PLAYERS;

/// Precedes the version in a lobby's messages.
const MAGIC: &[u8] = b"lobby";
/// The host's answer to a join request, long before the invitation.
const SEATED: &[u8] = b"seated";
const SEATING_TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// What a peer comes to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Play a slot.
    Player,
    /// Only watch.
    Spectator,
}

/// A peer's place in a match, with what [`Peer::new`](crate::net::Peer::new) needs.
#[non_exhaustive]
pub struct Seating {
    /// The connections to the other peers, whose addresses are their indices.
    pub transport: Transport,
    /// This peer's index. The host's is 0.
    pub index: usize,
    /// How many peers play.
    pub players: usize,
    /// How many watch.
    pub spectators: usize,
    /// The host's bytes, such as the rules and the starting state.
    pub setup: Vec<u8>,
}

/// The host's side of gathering peers.
pub struct Lobby {
    transport: Transport,
    listener: Arc<Listener>,
    players: usize,
    /// By index, from 1.
    places: Vec<Option<Member>>,
    /// The tickets for which those places are kept.
    reserved: Vec<Option<[u8; 16]>>,
}

struct Member {
    lobby_address: u32,
    socket: SocketAddr,
    certificate: [u8; 32],
}

/// A newcomer says where the others can reach it.
#[derive(Serialize, Deserialize)]
struct JoinRequest {
    role: Role,
    ticket: Option<[u8; 16]>,
    port: u16,
    certificate: [u8; 32],
}

/// Each peer dials those with lower indices, and is dialled by the rest.
#[derive(Serialize, Deserialize)]
struct Invitation<'a> {
    players: u8,
    host_key: [u8; 16],
    /// The peers between the host and this one.
    lower: Vec<Link>,
    higher: Vec<[u8; 16]>,
    setup: &'a [u8],
}

impl Lobby {
    /// Listens for the other peers of a match. The host is one of the `players`.
    pub fn open(address: SocketAddr, players: usize, spectators: usize) -> io::Result<(Self, Link)> {
        if players == 0 || players.saturating_add(spectators) > MAX_PLAYERS {
            return Err(invalid(format!("a match has at least one player and at most {MAX_PLAYERS} peers")));
        }
        let (transport, listener) = Transport::bind(address)?;
        transport.open(&listener);
        let (link, places) = (listener.link.clone(), (1..players + spectators).map(|_| None).collect());
        Ok((Self { transport, listener, players, places, reserved: vec![None; players + spectators - 1] }, link))
    }

    /// Keeps a player's index, and so that slot, for whoever [`claim`](Self::claim)s it with this ticket. Call it before
    /// the first poll.
    pub fn reserve(&mut self, index: usize, ticket: [u8; 16]) -> io::Result<()> {
        if !(1..self.players).contains(&index) {
            return Err(invalid(format!("the host has slot 0, and its guests have those below {}", self.players)));
        }
        self.reserved[index - 1] = Some(ticket);
        Ok(())
    }

    /// Seats newcomers, frees the places of those who left, and says how many are still awaited. It never blocks.
    pub fn poll(&mut self) -> usize {
        let requests = self.transport.receive();
        for place in &mut self.places {
            place.take_if(|member| !self.transport.connections.lock().contains_key(&member.lobby_address));
        }
        for (from, bytes) in requests {
            let mut buffer = [0; MAX_MESSAGE];
            let answer = self.seat(from, &bytes).map_or_else(|no| Message::from(no).encode(&mut buffer), |()| SEATED);
            self.transport.send(from, Channel::Stream, answer);
        }
        self.places.iter().filter(|place| place.is_none()).count()
    }

    /// Starts the match once [`poll`](Self::poll) has given 0. Everyone gets `setup`, of up to [`MAX_MESSAGE`] bytes.
    pub fn start(mut self, setup: &[u8]) -> io::Result<Seating> {
        let members: Option<Vec<_>> = self.places.into_iter().collect();
        let members = members.ok_or_else(|| invalid("some peers have not come yet"))?;
        if setup.len() > MAX_MESSAGE {
            return Err(invalid(format!("the setup is longer than {MAX_MESSAGE} bytes")));
        }
        // `keys[member][peer]` lets that member, whose index is one more, dial that peer.
        let secrets = |length| (0..length).map(|_| random_secret()).collect::<io::Result<Vec<_>>>();
        let keys = (1..=members.len()).map(secrets).collect::<io::Result<Vec<_>>>()?;
        let keys_to = |peer: usize| keys[peer..].iter().map(|own| own[peer]).collect();
        invite(&self.listener, 0, keys_to(0));
        for (index, (member, own)) in (1..).zip(members.iter().zip(&keys)) {
            let lower = members.iter().zip(&own[1..]).map(|(to, &key)| Link::new(to.socket, to.certificate, key));
            let (players, host_key, higher) = (self.players as u8, own[0], keys_to(index));
            let invitation = Invitation { players, host_key, lower: lower.collect(), higher, setup };
            self.transport.send(member.lobby_address, Channel::Stream, &encode(&invitation)?);
        }
        let (players, spectators) = (self.players, members.len() + 1 - self.players);
        Ok(Seating { transport: self.transport, index: 0, players, spectators, setup: setup.to_vec() })
    }

    /// Joins another machine's lobby, and blocks until the match starts.
    ///
    /// The other peers reach this one at `address`: by default a free port, which is on loopback if the host is.
    pub fn join(link: &Link, role: Role, address: Option<SocketAddr>) -> io::Result<Seating> {
        let mut applicant = Self::apply(link, role, address)?;
        while !applicant.poll()? {
            std::thread::sleep(POLL_INTERVAL);
        }
        applicant.start()
    }

    /// As [`join`](Self::join), but it blocks only to connect, so that the player can give up waiting.
    pub fn apply(link: &Link, role: Role, address: Option<SocketAddr>) -> io::Result<Applicant> {
        Self::request(link, role, None, address)
    }

    /// As [`apply`](Self::apply), for a player with a ticket. One that has no place [`reserve`](Self::reserve)d takes
    /// any that is open.
    pub fn claim(link: &Link, ticket: [u8; 16], address: Option<SocketAddr>) -> io::Result<Applicant> {
        Self::request(link, Role::Player, Some(ticket), address)
    }

    fn request(
        link: &Link,
        role: Role,
        ticket: Option<[u8; 16]>,
        address: Option<SocketAddr>,
    ) -> io::Result<Applicant> {
        let mut lobby = Transport::connect(link)?;
        let host =
            lobby.connections.lock().get(&SERVER).map(|handle| handle.connection.clone()).ok_or_else(host_left)?;
        let (transport, listener) = Transport::bind(address.unwrap_or(dial::facing(host.remote_address().ip())))?;
        let request = JoinRequest { role, ticket, port: listener.link.port, certificate: listener.link.certificate };
        lobby.send(SERVER, Channel::Stream, &encode(&request)?);
        let deadline = Some(Instant::now() + SEATING_TIMEOUT);
        Ok(Applicant { lobby, host, link: link.clone(), transport, listener, deadline, invitation: None })
    }

    fn seat(&mut self, from: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let remote = self.transport.connections.lock().get(&from).map(|handle| handle.connection.remote_address());
        let is_seated = self.places.iter().flatten().any(|member| member.lobby_address == from);
        let Some(remote) = remote.filter(|_| !is_seated) else { return Ok(()) };
        let JoinRequest { role, ticket, port, certificate } = match bytes.strip_prefix(MAGIC) {
            Some([WIRE_VERSION, request @ ..]) => postcard::from_bytes(request).map_err(|_| Refusal::Setup)?,
            Some(_) => return Err(Refusal::WireVersion { theirs: WIRE_VERSION }),
            None => return Err(Refusal::Mode),
        };
        let ticket = ticket.filter(|_| self.reserved.contains(&ticket));
        let mut places = if role == Role::Player { 0..self.players - 1 } else { self.players - 1..self.places.len() };
        let place = places.find(|&place| self.places[place].is_none() && self.reserved[place] == ticket);
        self.places[place.ok_or(Refusal::Full)?] =
            Some(Member { lobby_address: from, socket: (remote.ip(), port).into(), certificate });
        Ok(())
    }
}

/// A peer that waits in another machine's lobby. Dropping it frees its place at once.
pub struct Applicant {
    lobby: Transport,
    host: Connection,
    link: Link,
    /// Where the other peers will reach this one.
    transport: Transport,
    listener: Arc<Listener>,
    /// Until the host has given it a place.
    deadline: Option<Instant>,
    invitation: Option<Vec<u8>>,
}

impl Applicant {
    /// Says whether the match has started, or why it will not. It never blocks.
    pub fn poll(&mut self) -> io::Result<bool> {
        for (_, answer) in self.lobby.receive() {
            self.deadline = None;
            if answer != SEATED {
                decode_invitation(&answer)?;
                self.invitation = Some(answer);
            }
        }
        // Its handle goes only once all that the closed connection brought has been read.
        let is_closed = self.host.quic_connection().close_reason().is_some()
            && self
                .lobby
                .connections
                .lock()
                .get(&SERVER)
                .is_none_or(|handle| handle.connection.stable_id() != self.host.stable_id());
        match &self.invitation {
            Some(_) => Ok(true),
            None if is_closed => Err(host_left()),
            None if self.deadline.is_some_and(|deadline| Instant::now() > deadline) => {
                Err(io::Error::new(io::ErrorKind::TimedOut, "no lobby answers; is this a server's link?"))
            }
            None => Ok(false),
        }
    }

    /// Connects to the other peers, once [`poll`](Self::poll) has given `true`.
    pub fn start(self) -> io::Result<Seating> {
        let Self { link, transport, listener, invitation, .. } = self;
        let invitation = invitation.ok_or_else(|| invalid("the match has not started yet"))?;
        let Invitation { players, host_key, lower, higher, setup } = decode_invitation(&invitation)?;
        let (index, players) = (lower.len() + 1, usize::from(players));
        let spectators = (index + 1 + higher.len()).saturating_sub(players);
        invite(&listener, index, higher);
        transport.open(&listener);
        for (peer, link) in (0..).zip([Link { key: host_key, ..link }].into_iter().chain(lower)) {
            transport.runtime.spawn(dial::keep_dialling(link, peer, transport.connections.clone()));
        }
        Ok(Seating { transport, index, players, spectators, setup: setup.to_vec() })
    }
}

/// From now on, accepts only the peers above `index`.
fn invite(listener: &Listener, index: usize, keys: Vec<[u8; 16]>) {
    let mut admission = listener.admission();
    (admission.next_address, admission.invited) = (None, (index as u32 + 1..).zip(keys).collect());
}

fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_extend(message, [MAGIC, &[WIRE_VERSION]].concat()).map_err(io::Error::other)
}

fn decode_invitation(bytes: &[u8]) -> io::Result<Invitation<'_>> {
    if let Some(refusal) = Message::decode(bytes).ok().and_then(|message| message.refusal()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, refusal));
    }
    let body = bytes.strip_prefix(MAGIC).and_then(|rest| rest.strip_prefix(&[WIRE_VERSION]));
    let invitation = body.and_then(|body| postcard::from_bytes::<Invitation>(body).ok());
    invitation
        .filter(|invitation| invitation.lower.len() + invitation.higher.len() + 2 <= MAX_PLAYERS)
        .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, "the host's answer is not an invitation"))
}

fn invalid(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason.into())
}

fn host_left() -> io::Error {
    io::Error::new(io::ErrorKind::ConnectionAborted, "the host closed the lobby")
}
