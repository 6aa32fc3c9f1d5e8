//! Letting a server's clients in, and cutting off one that floods.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio::time::sleep;

use super::connection::{Connection, Traffic};
use super::connections::Connections;
use super::gate::{Callers, Source, source_of};
use crate::net::Refusal;
use crate::simulation::MAX_PLAYERS;

/// Of one server.
const MOST_CONNECTIONS: usize = 64;
/// Packets or messages a second. It is six times what a session reads from one client.
const FLOOD_RATE: f64 = 3000.0;
const FLOOD_CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// How long a flood's source is kept out of that one server.
const BAN: Duration = Duration::from_secs(60);

/// Gives each of a server's callers the next address.
pub(crate) async fn admit_clients(mut callers: Callers, connections: Connections) {
    let (mut addresses, mut watches) = (MAX_PLAYERS as u32..u32::MAX, JoinSet::new());
    let mut banned = HashMap::<Source, Instant>::new();
    while let Some(caller) = callers.next().await {
        while let Some(ended) = watches.try_join_next() {
            // All who come through a relay are one source, which a ban would keep out.
            banned.extend(ended.ok().flatten().filter(|(source, _): &(Source, Instant)| source.is_some()));
        }
        banned.retain(|_, since| since.elapsed() < BAN);
        if banned.contains_key(&source_of(caller.connection.remote_ip())) {
            tokio::spawn(caller.refuse(Refusal::Kicked));
        } else if let Some(address) = (watches.len() < MOST_CONNECTIONS).then(|| addresses.next()).flatten() {
            watches.spawn(watch_for_flood(caller.connection.clone()));
            tokio::spawn(connections.attach(address, caller.connection));
        } else {
            tokio::spawn(caller.refuse(Refusal::Full));
        }
    }
}

/// Ends with the connection. If that was for a flood, it gives the source and the time.
async fn watch_for_flood(connection: Connection) -> Option<(Source, Instant)> {
    let (mut before, mut then) = (Traffic::default(), Instant::now());
    loop {
        tokio::select! {
            () = connection.closed() => return None,
            () = sleep(FLOOD_CHECK_INTERVAL) => {}
        }
        let (after, now) = (connection.traffic(), Instant::now());
        // A large state is answered by many acknowledgements, which are no flood.
        let unasked =
            (after.packets_received - before.packets_received).saturating_sub(after.packets_sent - before.packets_sent);
        let count = unasked.max(after.frames_received - before.frames_received);
        if count as f64 > FLOOD_RATE * (now - then).as_secs_f64() {
            connection.close();
            return Some((source_of(connection.remote_ip()), now));
        }
        (before, then) = (after, now);
    }
}
