//! Answering those who dial a peer: guests of its lobby, latecomers, peers that have restarted, and those that redial.

use std::io;
use std::sync::Arc;

use tokio::task::JoinSet;
use tokio::time::timeout;

use super::mesh::{Mesh, Stage, State};
use super::message::{self, Answer, Knock, PATIENCE, Request, Welcome, Wish, refused};
use super::reach;
use super::roster::Holder;
use crate::net::Refusal;
use crate::transport::connection::Connection;
use crate::transport::gate::Callers;

/// All of a peer's work on the sockets' thread. Dropping it closes the connections that no session has yet.
pub(super) async fn serve(mesh: Arc<Mesh>, mut callers: Callers) {
    let (mut tasks, peers) = (JoinSet::new(), mesh.state().roster.len());
    for other in (0..peers).filter(|&other| other != mesh.index) {
        tasks.spawn(Arc::clone(&mesh).keep_connected(other));
    }
    while let Some(caller) = callers.next().await {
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
    /// In the lobby, with the guests that came earlier.
    Wait {
        index: usize,
        earlier: Vec<reach::Guest>,
    },
    Enter {
        index: usize,
    },
    Elsewhere(Holder),
}

async fn answer(mesh: &Arc<Mesh>, connection: &Connection) -> io::Result<()> {
    let knock = timeout(PATIENCE, hear(mesh, connection)).await??;
    if !knock.card.is_shown_at(&mesh.own.card.certificate, &knock.proof) {
        return Err(refused(Refusal::Key));
    }
    timeout(PATIENCE, mesh.until(|state| state.stage > Stage::Preparing)).await?;
    match mesh.change(|state| seat(mesh, state, &knock, connection)).map_err(refused)? {
        Verdict::Wait { index, earlier } => wait_in_lobby(mesh, index, connection, earlier).await,
        Verdict::Enter { index } => {
            welcome(mesh, &mesh.state(), index, connection, Vec::new());
            Ok(())
        }
        Verdict::Elsewhere(holder) => send_away(connection, &Answer::Elsewhere(holder)).await,
    }
}

async fn send_away(connection: &Connection, answer: &Answer) -> io::Result<()> {
    message::send(connection, answer).await?;
    Ok(timeout(PATIENCE, connection.closed()).await?)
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
        let view = mesh.view(&mesh.state(), connection);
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
            match lower.and_then(|lowest| state.roster.holder(lowest).cloned()) {
                Some(holder) => return Ok(Verdict::Elsewhere(holder.told_to(connection.remote_ip()))),
                None => open,
            }
        }
    };
    let host = connection.remote_ip().map(|ip| ip.to_string()).unwrap_or_default();
    mesh.put(state, index, Holder { card: knock.card, host })?;
    state.offer_line(index, connection, index > mesh.index);
    if state.stage == Stage::Started {
        return Ok(Verdict::Enter { index });
    }
    state.unchecked.insert(index);
    let guests = state.lines().filter_map(|(index, line)| reach::Guest::new(state, index, line));
    Ok(Verdict::Wait { index, earlier: guests.filter(|guest| guest.index != index).collect() })
}

async fn wait_in_lobby(
    mesh: &Arc<Mesh>,
    index: usize,
    connection: &Connection,
    earlier: Vec<reach::Guest>,
) -> io::Result<()> {
    message::send(connection, &Answer::Seated).await.ok();
    let unreachable = async {
        let newcomer = reach::Guest::new(&mesh.state(), index, connection);
        let apart = reach::first_apart(newcomer, earlier).await;
        if apart.is_none() {
            mesh.change(|state| state.is_line(index, connection) && state.unchecked.remove(&index));
        }
        apart
    };
    tokio::select! {
        () = connection.closed() => mesh.hang_up(index, connection),
        () = mesh.until(|state| state.stage == Stage::Started || !state.is_line(index, connection)) => {}
        Some(other) = unreachable => {
            mesh.hang_up(index, connection);
            mesh.own.warnings.push(format!("peer {index} was turned away: {}", reach::apart(index, other)));
            return send_away(connection, &Answer::Unreachable { own: index as u8, other: other as u8 }).await;
        }
    }
    let state = mesh.state();
    if !state.is_line(index, connection) && connection.closure().is_none() {
        return Err(refused(Refusal::Replaced));
    }
    welcome(mesh, &state, index, connection, state.late.clone());
    Ok(())
}

fn welcome(mesh: &Arc<Mesh>, state: &State, index: usize, connection: &Connection, late: Vec<u8>) {
    let welcome = Welcome { view: mesh.view(state, connection), door: mesh.index as u8, late };
    mesh.attach(state, index, connection.clone(), Some(Answer::Welcome(welcome)));
}
