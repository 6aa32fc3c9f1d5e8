//! Getting a seat: in a lobby, late, or again after a restart.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};

use wtransport::Connection;
use wtransport::quinn::ConnectionError;

use super::card::{Card, Signer};
use super::mesh::{DIAL_TIMEOUT, Mesh, Stage};
use super::message::{self, Answer, Knock, Request, Welcome, Wish};
use super::{IDLE_TIMEOUT, Role, Seating, door};
use crate::transport::connection::Connections;
use crate::transport::dial::{ANSWER_TIMEOUT, dial, facing};
use crate::transport::{Link, Transport};

/// How often an applicant knocks, when it is sent to another door or its connection breaks.
const MOST_KNOCKS: usize = 8;

/// The mesh, and the peers that the match starts without.
type Admitted = (Arc<Mesh>, Vec<u8>);

/// A peer that waits to be let into a match. Dropping it frees its place in a lobby at once.
pub struct Applicant {
    transport: Transport,
    ticket: [u8; 16],
    outcome: mpsc::Receiver<io::Result<Admitted>>,
    admitted: Option<Admitted>,
}

impl Applicant {
    pub(super) fn new(link: &Link, role: Role, ticket: [u8; 16], address: Option<SocketAddr>) -> io::Result<Self> {
        let mut transport = Transport::new()?;
        let connection = transport.runtime.block_on(dial(link, ANSWER_TIMEOUT))?;
        let address = address.unwrap_or(facing(connection.remote_address().ip()));
        let (own, callers) = transport.bind(address, link.key, IDLE_TIMEOUT)?;
        let application = Application { link: link.clone(), own, role, signer: Signer::new(ticket, link.key) };
        let ((report, outcome), connections) = (mpsc::channel(), transport.connections.clone());
        transport.spawn(async move {
            let admitted = application.enter(connection, connections).await;
            let mesh = admitted.as_ref().ok().map(|(mesh, _)| Arc::clone(mesh));
            report.send(admitted).ok();
            if let Some(mesh) = mesh {
                door::serve(mesh, callers).await;
            }
        });
        Ok(Self { transport, ticket, outcome, admitted: None })
    }

    /// Says whether the match has started with this peer in it, or why it will not. It never blocks.
    pub fn poll(&mut self) -> io::Result<bool> {
        if self.admitted.is_none() {
            self.admitted = match self.outcome.try_recv() {
                Ok(outcome) => Some(outcome?),
                Err(mpsc::TryRecvError::Empty) => None,
                Err(mpsc::TryRecvError::Disconnected) => return Err(io::Error::other("the application has failed")),
            };
        }
        Ok(self.admitted.is_some())
    }

    /// Takes the seat, once [`poll`](Self::poll) has given `true`.
    pub fn start(self) -> io::Result<Seating> {
        let early = || io::Error::new(io::ErrorKind::InvalidInput, "the match has not started yet");
        let (mesh, late) = self.admitted.ok_or_else(early)?;
        Ok(Seating::new(self.transport, &mesh, self.ticket, &late))
    }
}

struct Application {
    link: Link,
    /// Of this peer's listener.
    own: Link,
    role: Role,
    signer: Signer,
}

impl Application {
    async fn enter(self, mut connection: Connection, connections: Connections) -> io::Result<Admitted> {
        let roster = message::look(&connection).await?.roster;
        let own = roster.seat_of(self.signer.owner());
        if self.role == Role::Spectator && own.is_some_and(|own| own < roster.players()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "that ticket is a player's, not a spectator's"));
        }
        let latest = own.and_then(|own| roster.holder(own));
        let (card, mut door) = (self.signer.card(&self.own, latest.map(|held| &held.card)), self.link.clone());
        for _ in 0..MOST_KNOCKS {
            let elsewhere = match self.knock(card, &door, &connection).await {
                Ok(Answer::Welcome(welcome)) => return self.sit(card, welcome, door, connection, connections),
                Ok(Answer::Elsewhere(link)) => Some(link),
                Ok(_) => return Err(message::unexpected()),
                Err(error) if message::refusal_in(&error).is_some() => return Err(error),
                Err(error) => match connection.quic_connection().close_reason() {
                    Some(ConnectionError::TimedOut | ConnectionError::Reset) => None,
                    Some(_) => {
                        return Err(io::Error::new(io::ErrorKind::ConnectionAborted, "the host closed the lobby"));
                    }
                    None => return Err(error),
                },
            };
            (door, connection) = self.redial(elsewhere).await?;
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "cannot keep a connection to the host"))
    }

    async fn knock(&self, card: Card, door: &Link, connection: &Connection) -> io::Result<Answer> {
        let knock = Knock { wish: Wish::Any(self.role), card, proof: self.signer.show(&card, &door.certificate) };
        match message::ask(connection, &Request::Knock(Box::new(knock))).await? {
            Answer::Seated => message::receive(connection).await,
            answer => Ok(answer),
        }
    }

    /// The door to which this peer was sent may be that of one who has just gone. The first door soon notices.
    async fn redial(&self, elsewhere: Option<Link>) -> io::Result<(Link, Connection)> {
        if let Some(link) = elsewhere
            && let Ok(connection) = dial(&link, DIAL_TIMEOUT).await
        {
            return Ok((link, connection));
        }
        Ok((self.link.clone(), dial(&self.link, ANSWER_TIMEOUT).await?))
    }

    fn sit(
        self,
        card: Card,
        Welcome { mut view, door, late }: Welcome,
        link: Link,
        connection: Connection,
        connections: Connections,
    ) -> io::Result<Admitted> {
        let (door, roster) = (usize::from(door), &mut view.roster);
        let index = roster.seat_of(card.owner).filter(|&index| index != door && roster.is_sound());
        let index = index.ok_or_else(message::unexpected)?;
        // The peer that opened the lobby does not know the name by which others reach it.
        roster.holder_mut(door).ok_or_else(message::unexpected)?.host = link.host;
        let mesh = Mesh::new(index, self.signer, card, Stage::Started, view, connections);
        mesh.change(|state| mesh.adopt(state, door, connection));
        Ok((mesh, late))
    }
}
