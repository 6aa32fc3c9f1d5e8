//! Gathering peers for a match.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use super::card::Signer;
use super::mesh::{Mesh, Own, Stage};
use super::message::{self, View};
use super::roster::{Holder, Roster};
use super::{Applicant, Role, Seating, door};
use crate::net::MAX_MESSAGE;
use crate::simulation::MAX_PLAYERS;
use crate::transport::dial::ANSWER_TIMEOUT;
use crate::transport::{Binding, Link, Transport, random_secret};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The host's side of gathering peers. Once the match has started, the host is a peer like any other.
pub struct Lobby {
    /// Dropped before the transport, which then closes the guests' connections.
    mesh: Arc<Mesh>,
    transport: Transport,
    ticket: [u8; 16],
    /// `None` waits for every player and spectator.
    least_players: Option<usize>,
    /// As of the latest poll.
    is_ready: bool,
}

impl Lobby {
    /// As [`open_on`](Self::open_on) a UDP port.
    pub fn open(address: SocketAddr, players: usize, spectators: usize) -> io::Result<(Self, Link)> {
        Self::open_on(&Binding::port(address), players, spectators)
    }

    /// Listens for the other peers of a match. The host is one of the `players`. If it is at a relay, all use that one.
    pub fn open_on(binding: &Binding, players: usize, spectators: usize) -> io::Result<(Self, Link)> {
        if players == 0 || players.saturating_add(spectators) > MAX_PLAYERS {
            return Err(invalid(format!("a match has at least one player and at most {MAX_PLAYERS} peers")));
        }
        let (mut transport, ticket) = (Transport::new()?, random_secret()?);
        let (link, callers) = transport.open_door(binding, random_secret()?)?;
        let own = Own::new(&transport, link.clone(), ticket);
        let roster = Roster::new(players, spectators, Holder { card: own.card, host: link.host.clone() });
        let mesh = Mesh::new(0, own, Stage::Preparing, View { roster, setup: Vec::new() });
        transport.spawn(door::serve(Arc::clone(&mesh), callers));
        Ok((Self { mesh, transport, ticket, least_players: None, is_ready: false }, link))
    }

    /// For [`Transport::is_online`] and [`Transport::take_warning`], which tells of a guest that was turned away.
    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    /// Keeps a player's index, and so that slot, for whoever [`claim`](Self::claim)s it with this ticket. Call it before
    /// the first poll.
    pub fn reserve(&mut self, index: usize, ticket: [u8; 16]) -> io::Result<()> {
        let owner = Signer::new(ticket, self.mesh.own.link.key).owner();
        self.mesh.change(|state| {
            let players = state.roster.players();
            if !(1..players).contains(&index) {
                Err(invalid(format!("the host has slot 0, and its guests have those below {players}")))
            } else if state.roster.seat_of(owner).is_some_and(|own| own != index) {
                Err(invalid("that ticket has another slot"))
            } else {
                state.roster.reserve(index, owner);
                Ok(())
            }
        })
    }

    /// Lets the match start once this many players are there, the host among them. The other players and the spectators
    /// can come at any time, so pass [`Seating::late`] to the session.
    pub fn wait_for(&mut self, players: usize) -> io::Result<()> {
        let most = self.mesh.state().roster.players();
        if !(1..=most).contains(&players) {
            return Err(invalid(format!("the match has from 1 to {most} players")));
        }
        self.least_players = Some(players);
        Ok(())
    }

    /// Shows a setup of up to [`MAX_MESSAGE`] bytes to guests who ask for a [`preview`](Self::preview). Call it before
    /// the link is handed out.
    pub fn announce(&mut self, setup: &[u8]) -> io::Result<()> {
        if setup.len() > MAX_MESSAGE {
            return Err(invalid(format!("the setup is longer than {MAX_MESSAGE} bytes")));
        }
        self.mesh.change(|state| state.setup = setup.to_vec());
        Ok(())
    }

    /// Says how many peers are still awaited. Guests are seated from the first call on. It never blocks.
    pub fn poll(&mut self) -> usize {
        let awaited = self.mesh.change(|state| {
            state.stage = Stage::Gathering;
            let (players, empty) = (state.roster.players(), state.roster.empty().chain(state.unchecked.clone()));
            match self.least_players {
                Some(least) => (least + empty.filter(|&index| index < players).count()).saturating_sub(players),
                None => empty.count(),
            }
        });
        self.is_ready = awaited == 0;
        awaited
    }

    /// Starts the match once [`poll`](Self::poll) has given 0. Everyone gets `setup`, of up to [`MAX_MESSAGE`] bytes.
    pub fn start(mut self, setup: &[u8]) -> io::Result<Seating> {
        if !self.is_ready && self.poll() > 0 {
            return Err(invalid("some peers have not come yet"));
        }
        self.announce(setup)?;
        let late = self.mesh.change(|state| {
            (state.stage, state.late) = (Stage::Started, state.roster.empty().map(|index| index as u8).collect());
            state.late.clone()
        });
        Ok(Seating::new(self.transport, &self.mesh, self.ticket, &late))
    }

    /// Fetches the setup of the linked match, and takes no seat, so that a guest who cannot play it need not join.
    /// Before the start, that is what the host has [`announce`](Self::announce)d, or else empty.
    pub fn preview(link: &Link) -> io::Result<Vec<u8>> {
        let transport = Transport::new()?;
        let connection = transport.runtime.block_on(transport.dialler.dial(link, ANSWER_TIMEOUT))?;
        let view = transport.runtime.block_on(message::look(&connection));
        connection.close();
        Ok(view?.setup)
    }

    /// Takes an open seat in the linked match with a new ticket, and blocks until the match has started.
    ///
    /// The other peers reach this one at `address`: by default a free port, which is on loopback if the host is.
    /// A link through a relay needs none.
    pub fn join(link: &Link, role: Role, address: Option<SocketAddr>) -> io::Result<Seating> {
        let mut applicant = Self::apply(link, role, address)?;
        while !applicant.poll()? {
            std::thread::sleep(POLL_INTERVAL);
        }
        applicant.start()
    }

    /// As [`join`](Self::join), but it blocks only to connect, so that the player can give up waiting.
    pub fn apply(link: &Link, role: Role, address: Option<SocketAddr>) -> io::Result<Applicant> {
        Self::claim_as(link, role, random_secret()?, address)
    }

    /// As [`apply`](Self::apply), for the seat that is [`reserve`](Self::reserve)d for this ticket or that it has had,
    /// before or after the start. A ticket that has none takes any player's seat that is open.
    pub fn claim(link: &Link, ticket: [u8; 16], address: Option<SocketAddr>) -> io::Result<Applicant> {
        Self::claim_as(link, Role::Player, ticket, address)
    }

    /// As [`claim`](Self::claim), but a ticket that has no seat takes an open one in this role. A spectator cannot
    /// use a player's ticket.
    pub fn claim_as(link: &Link, role: Role, ticket: [u8; 16], address: Option<SocketAddr>) -> io::Result<Applicant> {
        Applicant::new(link, role, ticket, address)
    }
}

fn invalid(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason.into())
}
