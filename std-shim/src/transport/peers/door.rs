//! Answering those who dial a peer: guests of its lobby, latecomers, peers that have restarted, and those that redial.

use std::io;
use std::sync::Arc;

use tokio::task::JoinSet;
use tokio::time::timeout;
use wtransport::Connection;

use super::mesh::{Mesh, Stage, State};
use super::message::{self, Answer, Knock, PATIENCE, Request, Welcome, Wish, refused};
use super::roster::Holder;
use crate::net::Refusal;
use crate::transport::Link;
use crate::transport::listener::Callers;

/// All of a peer's work on the sockets' thread. Dropping it closes the connections that no session has yet.
pub(super) async fn serve(mesh: Arc<Mesh>, mut callers: Callers) {
    let (mut tasks, peers) = (JoinSet::new(), mesh.state().roster.len());
    for other in (0..peers).filter(|&other| other != mesh.index) {
        tasks.spawn(Arc::clone(&mesh).keep_connected(other));
    }
    while let Some(caller) = callers.recv().await {
        while tasks.try_join_next().is_some() {}
        let mesh = Arc::clone(&mesh);
        tasks.spawn(async move {
            if let Some(refusal) = answer(&mesh, &caller.connection).await.err().as_ref().and_then(message::refusal_in)
            {
                caller.refuse(refusal).await;
            }
        });
    }
}

enum Verdict {
    Seat { index: usize, is_in_lobby: bool },
    Elsewhere(Link),
}

async fn answer(mesh: &Arc<Mesh>, connection: &Connection) -> io::Result<()> {
    let knock = timeout(PATIENCE, hear(mesh, connection)).await??;
    if !knock.card.is_shown_at(&mesh.card.certificate, &knock.proof) {
        return Err(refused(Refusal::Key));
    }
    timeout(PATIENCE, mesh.until(|state| state.stage > Stage::Preparing)).await?;
    match mesh.change(|state| seat(mesh, state, &knock, connection)).map_err(refused)? {
        Verdict::Seat { index, is_in_lobby } => welcome(mesh, index, connection, is_in_lobby).await,
        Verdict::Elsewhere(link) => {
            message::send(connection, &Answer::Elsewhere(link)).await?;
            timeout(PATIENCE, connection.closed()).await?;
            Ok(())
        }
    }
}

async fn hear(mesh: &Mesh, connection: &Connection) -> io::Result<Box<Knock>> {
    loop {
        let request = tokio::select! {
            request = message::receive(connection) => request?,
            Ok(_) = connection.receive_datagram() => return Err(refused(Refusal::Mode)),
        };
        if let Request::Knock(knock) = request {
            return Ok(knock);
        }
        let view = mesh.state().view();
        message::send(connection, &Answer::View(view)).await?;
    }
}

fn seat(mesh: &Mesh, state: &mut State, knock: &Knock, connection: &Connection) -> Result<Verdict, Refusal> {
    let index = match (state.roster.seat_of(knock.card.owner), knock.wish) {
        (Some(own), _) => own,
        (None, Wish::Given(index)) if state.stage == Stage::Started => index.into(),
        (None, Wish::Given(_)) => return Err(Refusal::Full),
        (None, Wish::Any(role)) => {
            let open = state.roster.open_seat(role).ok_or(Refusal::Full)?;
            // One peer gives out the open seats, so that two newcomers at different doors do not get the same.
            let lower = state.lowest_connected().filter(|&lowest| lowest < mesh.index);
            match lower.and_then(|lowest| state.roster.holder(lowest)?.link(mesh.signer.key)) {
                Some(link) => return Ok(Verdict::Elsewhere(link)),
                None => open,
            }
        }
    };
    let host = connection.remote_address().ip().to_canonical().to_string();
    mesh.put(state, index, Holder { card: knock.card, host })?;
    state.offer_line(index, connection, index > mesh.index);
    Ok(Verdict::Seat { index, is_in_lobby: state.stage < Stage::Started })
}

async fn welcome(mesh: &Arc<Mesh>, index: usize, connection: &Connection, is_in_lobby: bool) -> io::Result<()> {
    if is_in_lobby {
        message::send(connection, &Answer::Seated).await.ok();
        tokio::select! {
            _ = connection.closed() => mesh.hang_up(index, connection),
            () = mesh.until(|state| state.stage == Stage::Started || !state.is_line(index, connection)) => {}
        }
    }
    let state = mesh.state();
    if is_in_lobby && !state.is_line(index, connection) && connection.quic_connection().close_reason().is_none() {
        return Err(refused(Refusal::Replaced));
    }
    let late = if is_in_lobby { state.late.clone() } else { Vec::new() };
    let welcome = Answer::Welcome(Welcome { view: state.view(), door: mesh.index as u8, late });
    mesh.attach(&state, index, connection.clone(), Some(welcome));
    Ok(())
}
