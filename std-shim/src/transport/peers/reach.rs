//! Without a relay, a lobby finds out before the start whether each two of its guests can reach each other.
//!
//! The host asks both to dial the other, each on a two-way stream. It is enough that one gets through.

use std::io;

use tokio::task::JoinSet;

use super::mesh::{DIAL_TIMEOUT, State};
use super::message::{self, LONGEST};
use super::roster::Holder;
use crate::transport::Link;
use crate::transport::connection::{Connection, read_stream};
use crate::transport::gate::PROBE_KEY;
use crate::transport::web_transport;

const REMEDY: &str = "use a relay, or have one of them listen on a UDP port that the other can reach";

#[derive(Clone)]
pub(super) struct Guest {
    pub(super) index: usize,
    holder: Holder,
    line: wtransport::Connection,
}

impl Guest {
    /// `None` behind a relay, where all can reach all.
    pub(super) fn new(state: &State, index: usize, line: &Connection) -> Option<Self> {
        Some(Self { index, holder: state.roster.holder(index)?.clone(), line: line.web_transport()?.clone() })
    }

    /// Whether it says so. One that has gone says nothing, and is no reason to turn another away.
    async fn cannot_dial(&self, other: &Self) -> bool {
        let ask = async {
            let holder = other.holder.clone().told_to(Some(self.line.remote_address().ip().to_canonical()));
            let (mut question, answer) = self.line.open_bi().await.ok()?.await.ok()?;
            question.write_all(&postcard::to_allocvec(&holder).ok()?).await.ok()?;
            question.finish().await.ok()?;
            read_stream(answer, 1).await.ok()
        };
        ask.await.is_some_and(|answer| answer == [0])
    }
}

/// The index of an earlier guest that neither reaches the newcomer nor is reached by it.
pub(super) async fn first_apart(newcomer: Option<Guest>, earlier: Vec<Guest>) -> Option<usize> {
    let (newcomer, mut checks) = (newcomer?, JoinSet::new());
    for other in earlier {
        let newcomer = newcomer.clone();
        checks.spawn(async move {
            tokio::select! {
                false = newcomer.cannot_dial(&other) => None,
                false = other.cannot_dial(&newcomer) => None,
                else => Some(other.index),
            }
        });
    }
    loop {
        if let Ok(Some(index)) = checks.join_next().await? {
            return Some(index);
        }
    }
}

/// A guest's side, while it waits at `door`.
pub(super) async fn answer_probes(line: &Connection, door: &Link) -> ! {
    let mut probes = JoinSet::<io::Result<()>>::new();
    while let Some(line) = line.web_transport()
        && let Ok((mut answer, question)) = line.accept_bi().await
    {
        while probes.try_join_next().is_some() {}
        let door = Link { key: PROBE_KEY, ..door.clone() };
        probes.spawn(async move {
            let holder: Holder =
                postcard::from_bytes(&read_stream(question, LONGEST).await?).map_err(io::Error::other)?;
            let link = holder.heard_at(&door).link(&door).ok_or_else(message::unexpected)?;
            let reached = web_transport::dial(&link, DIAL_TIMEOUT).await.map(|connection| connection.close());
            answer.write_all(&[reached.is_ok().into()]).await.map_err(io::Error::other)?;
            answer.finish().await.map_err(io::Error::other)
        });
    }
    std::future::pending().await
}

pub(super) fn apart(newcomer: usize, other: usize) -> String {
    format!("peer {newcomer} and peer {other} cannot reach each other, though both reach the host; {REMEDY}")
}

/// After the start, when a peer that is silent may also have left.
pub(super) fn unreached(own: usize, other: usize, link: Option<Link>) -> String {
    match link.filter(|link| link.relay().is_none()) {
        Some(link) => {
            format!("peer {own} cannot reach peer {other} at {}; unless that peer has left, {REMEDY}", link.authority())
        }
        None => format!("peer {own} cannot reach peer {other}, which may have left"),
    }
}
