//! Getting a seat: in a lobby, late, or again after a restart.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};

use super::mesh::{DIAL_TIMEOUT, Mesh, Own, Stage};
use super::message::{self, Answer, Welcome, Wish};
use super::{Role, Seating, door, reach};
use crate::transport::binding::Place;
use crate::transport::connection::{Closure, Connection};
use crate::transport::dial::ANSWER_TIMEOUT;
use crate::transport::web_transport::facing;
use crate::transport::{Binding, Link, Transport};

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
        let connection = transport.runtime.block_on(transport.dialler.dial(link, ANSWER_TIMEOUT))?;
        let place = match connection.remote_ip() {
            Some(ip) => Place::Port(address.unwrap_or(facing(ip))),
            None => Place::Relay(link.clone()),
        };
        let (own, callers) = transport.open_door(&Binding::at(place), link.key)?;
        let application = Application { link: link.clone(), own: Own::new(&transport, own, ticket), role };
        let (report, outcome) = mpsc::channel();
        transport.spawn(async move {
            let admitted = application.enter(connection).await;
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
    own: Own,
    role: Role,
}

impl Application {
    async fn enter(mut self, mut connection: Connection) -> io::Result<Admitted> {
        let roster = message::look(&connection).await?.roster;
        let seat = roster.seat_of(self.own.card.owner);
        if self.role == Role::Spectator && seat.is_some_and(|seat| seat < roster.players()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "that ticket is a player's, not a spectator's"));
        }
        let latest = seat.and_then(|seat| roster.holder(seat));
        self.own.card = self.own.signer.card(&self.own.link, latest.map(|held| &held.card));
        let mut door = self.link.clone();
        for _ in 0..MOST_KNOCKS {
            let elsewhere = match self.knock(&door, &connection).await {
                Ok(Answer::Welcome(welcome)) => return self.sit(welcome, &door, connection),
                Ok(Answer::Elsewhere(holder)) => holder.heard_at(&door).link(&door),
                Ok(Answer::Unreachable { own, other }) => {
                    let apart = reach::apart(own.into(), other.into());
                    return Err(io::Error::new(
                        io::ErrorKind::HostUnreachable,
                        format!("this is peer {own}, and {apart}"),
                    ));
                }
                Ok(_) => return Err(message::unexpected()),
                Err(error) if message::refusal_in(&error).is_some() => return Err(error),
                Err(error) => match connection.closure() {
                    Some(Closure::Broken) => None,
                    Some(Closure::Deliberate) => {
                        return Err(io::Error::new(io::ErrorKind::ConnectionAborted, "the host closed the lobby"));
                    }
                    None => return Err(error),
                },
            };
            (door, connection) = self.redial(elsewhere).await?;
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "cannot keep a connection to the host"))
    }

    async fn knock(&self, door: &Link, connection: &Connection) -> io::Result<Answer> {
        match message::ask(connection, &self.own.knock(Wish::Any(self.role), door)?).await? {
            Answer::Seated => tokio::select! {
                answer = message::receive(connection) => answer,
                never = reach::answer_probes(connection, door) => never,
            },
            answer => Ok(answer),
        }
    }

    /// The door to which this peer was sent may be that of one who has just gone. The first door soon notices.
    async fn redial(&self, elsewhere: Option<Link>) -> io::Result<(Link, Connection)> {
        if let Some(link) = elsewhere
            && let Ok(connection) = self.own.dialler.dial(&link, DIAL_TIMEOUT).await
        {
            return Ok((link, connection));
        }
        Ok((self.link.clone(), self.own.dialler.dial(&self.link, ANSWER_TIMEOUT).await?))
    }

    fn sit(
        self,
        Welcome { mut view, door, late }: Welcome,
        link: &Link,
        connection: Connection,
    ) -> io::Result<Admitted> {
        view.roster = view.roster.map_holders(|holder| holder.heard_at(link));
        let (door, roster) = (usize::from(door), &view.roster);
        let is_sound = roster.is_sound() && roster.holder(door).is_some();
        let index = roster.seat_of(self.own.card.owner).filter(|&index| index != door && is_sound);
        let mesh = Mesh::new(index.ok_or_else(message::unexpected)?, self.own, Stage::Started, view);
        mesh.change(|state| mesh.adopt(state, door, connection));
        Ok((mesh, late))
    }
}
