//! One peer's connections to all the others, kept up on the sockets' thread.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::sleep;

use super::card::{Card, Signer};
use super::message::{self, Answer, Knock, Request, View, Wish};
use super::reach;
use super::roster::{Holder, Roster};
use crate::net::Refusal;
use crate::transport::connection::Connection;
use crate::transport::connections::Connections;
use crate::transport::dial::{Dialler, REDIAL_PAUSE};
use crate::transport::warnings::Warnings;
use crate::transport::{Link, Transport};

/// A handshake's packets are repeated ever more rarely, so a new one finds a mended path sooner.
pub(super) const DIAL_TIMEOUT: Duration = Duration::from_secs(4);

pub(in crate::transport) struct Mesh {
    pub(super) index: usize,
    pub(super) own: Own,
    state: watch::Sender<State>,
}

/// What a peer has before it has a seat.
pub(super) struct Own {
    pub(super) signer: Signer,
    /// To its door.
    pub(super) link: Link,
    pub(super) card: Card,
    pub(super) dialler: Dialler,
    pub(super) warnings: Warnings,
    connections: Connections,
}

impl Own {
    pub(super) fn new(transport: &Transport, link: Link, ticket: [u8; 16]) -> Self {
        let (signer, Transport { dialler, warnings, connections, .. }) = (Signer::new(ticket, link.key), transport);
        let (card, dialler, warnings) = (signer.card(&link, None), dialler.clone(), warnings.clone());
        Self { signer, link, card, dialler, warnings, connections: connections.clone() }
    }

    pub(super) fn knock(&self, wish: Wish, door: &Link) -> io::Result<Request> {
        let proof = self.signer.show(&self.card, door.certificates.first().ok_or_else(message::unexpected)?);
        Ok(Request::Knock(Box::new(Knock { wish, card: self.card, proof })))
    }
}

pub(super) struct State {
    pub(super) stage: Stage,
    pub(super) roster: Roster,
    pub(super) setup: Vec<u8>,
    /// The seats that were empty at the start, if this peer was the host then.
    pub(super) late: Vec<u8>,
    /// The guests of a lobby of whom it is not yet known that they and the earlier ones can reach each other.
    pub(super) unchecked: BTreeSet<usize>,
    /// By index, the connection to each seat's present card.
    lines: BTreeMap<usize, Line>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// The host may still reserve seats.
    Preparing,
    Gathering,
    Started,
}

struct Line {
    connection: Connection,
    is_from_higher: bool,
    since: Instant,
}

impl State {
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &Connection)> {
        self.lines.iter().map(|(&index, line)| (index, &line.connection))
    }

    pub(super) fn lowest_connected(&self) -> Option<usize> {
        self.lines.keys().next().copied()
    }

    pub(super) fn is_line(&self, other: usize, connection: &Connection) -> bool {
        self.lines.get(&other).is_some_and(|line| Arc::ptr_eq(&line.connection, connection))
    }

    /// Makes a connection the one to `other`. When two peers dial each other at once, both keep that of the higher.
    pub(super) fn offer_line(&mut self, other: usize, connection: &Connection, is_from_higher: bool) {
        let is_crossed = |line: &Line| line.is_from_higher && line.since.elapsed() < DIAL_TIMEOUT;
        if is_from_higher || !self.lines.get(&other).is_some_and(is_crossed) {
            self.lines.insert(other, Line { connection: connection.clone(), is_from_higher, since: Instant::now() });
        }
    }
}

impl Mesh {
    pub(super) fn new(index: usize, own: Own, stage: Stage, View { roster, setup }: View) -> Arc<Self> {
        let state =
            State { stage, roster, setup, late: Vec::new(), unchecked: BTreeSet::new(), lines: BTreeMap::new() };
        Arc::new(Self { index, own, state: watch::Sender::new(state) })
    }

    /// What the peer at the end of this connection is told.
    pub(super) fn view(&self, state: &State, connection: &Connection) -> View {
        let mut roster = state.roster.clone().map_holders(|holder| holder.told_to(connection.remote_ip()));
        // A peer does not know the name by which others reach it.
        roster.holder_mut(self.index).into_iter().for_each(|own| own.host.clear());
        View { roster, setup: state.setup.clone() }
    }

    pub(in crate::transport) fn link_to(&self, index: usize) -> Option<Link> {
        self.state().roster.holder(index)?.link(&self.own.link)
    }

    pub(super) fn state(&self) -> watch::Ref<'_, State> {
        self.state.borrow()
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut outcome = None;
        self.state.send_modify(|state| outcome = Some(change(state)));
        outcome.expect("the change has run")
    }

    pub(super) async fn until(&self, holds: impl Fn(&State) -> bool) {
        self.state.subscribe().wait_for(holds).await.ok();
    }

    /// Seats a card. Whoever had an older one is no longer heard.
    pub(super) fn put(&self, state: &mut State, other: usize, holder: Holder) -> Result<(), Refusal> {
        if other == self.index {
            return Err(Refusal::Replaced);
        }
        if state.roster.put(other, holder)? {
            state.lines.remove(&other);
            self.own.connections.lock().remove(&(other as u32));
        }
        Ok(())
    }

    /// Hands a connection to the session, if it is the one to `other`. A door's `welcome` goes first.
    pub(super) fn attach(self: &Arc<Self>, state: &State, other: usize, line: Connection, welcome: Option<Answer>) {
        if state.is_line(other, &line) {
            let (mesh, carrying) = (Arc::clone(self), self.own.connections.attach(other as u32, line.clone()));
            tokio::spawn(async move {
                if let Some(welcome) = welcome {
                    message::send(&line, &welcome).await.ok();
                }
                carrying.await;
                mesh.hang_up(other, &line);
            });
        }
    }

    /// Forgets a connection that has ended. Before the start, that frees the seat.
    pub(super) fn hang_up(&self, other: usize, connection: &Connection) {
        self.change(|state| {
            if state.is_line(other, connection) {
                state.lines.remove(&other);
                if state.stage < Stage::Started {
                    state.roster.vacate(other);
                    state.unchecked.remove(&other);
                }
            }
        });
    }

    /// Takes up a connection on which this peer has knocked and been welcomed.
    pub(super) fn adopt(self: &Arc<Self>, state: &mut State, other: usize, connection: Connection) {
        state.offer_line(other, &connection, self.index > other);
        self.attach(state, other, connection, None);
    }

    /// Dials `other` whenever there is no connection to it, for as long as the transport lasts.
    pub(super) async fn keep_connected(self: Arc<Self>, other: usize) {
        let card_in = |state: &State| state.roster.holder(other).map(|holder| holder.card);
        // A peer that was once reached and is now silent has gone, which is for the session to say.
        let mut accounted_for = None;
        loop {
            self.until(|state| card_in(state).is_some()).await;
            if self.state().lines.contains_key(&other) {
                accounted_for = card_in(&self.state());
                self.until(|state| !state.lines.contains_key(&other)).await;
            }
            let Some(holder) = self.state().roster.holder(other).cloned() else { continue };
            let attempt = async {
                let outcome = self.call(other, &holder).await;
                let is_first = accounted_for.replace(holder.card) != Some(holder.card);
                let Err(error) = outcome else { return };
                if is_first && message::refusal_in(&error).is_none() && !self.state().lines.contains_key(&other) {
                    self.own.warnings.push(reach::unreached(self.index, other, holder.link(&self.own.link)));
                }
                let (is_refused, is_silent) =
                    (message::refusal_in(&error).is_some(), error.kind() == io::ErrorKind::TimedOut);
                *self.own.connections.dial_error() = Some(error);
                if is_refused {
                    self.until(|state| state.lines.contains_key(&other)).await;
                } else if !is_silent {
                    sleep(REDIAL_PAUSE).await;
                }
            };
            tokio::select! {
                () = attempt => {}
                () = self.until(|state| card_in(state) != Some(holder.card)) => {}
            }
        }
    }

    async fn call(self: &Arc<Self>, other: usize, holder: &Holder) -> io::Result<()> {
        let link = holder.link(&self.own.link).ok_or_else(message::unexpected)?;
        let connection = tokio::select! {
            connection = self.own.dialler.dial(&link, DIAL_TIMEOUT) => connection?,
            () = self.until(|state| state.lines.contains_key(&other)) => return Ok(()),
        };
        let knock = self.own.knock(Wish::Given(self.index as u8), &link)?;
        let Answer::Welcome(welcome) = message::ask(&connection, &knock).await? else {
            return Err(message::unexpected());
        };
        self.change(|state| {
            // Of two peers that are new to each other, the later to knock at any third learns of the earlier here.
            for index in 0..state.roster.len() {
                welcome.view.roster.holder(index).map(|holder| self.put(state, index, holder.clone().heard_at(&link)));
            }
            if state.roster.holder(other).is_some_and(|present| present.card == holder.card) {
                self.adopt(state, other, connection);
            }
        });
        Ok(())
    }
}
