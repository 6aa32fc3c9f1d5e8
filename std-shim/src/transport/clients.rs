//! Letting a server's clients in, and cutting off those that flood.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::time::{MissedTickBehavior, interval};

use super::connection::{Connection, Traffic};
use super::connections::Connections;
use super::gate::{Callers, Source, source_of};
use crate::net::Refusal;
use crate::simulation::MAX_PLAYERS;

/// Of one server.
const MOST_CONNECTIONS: usize = 64;
/// Packets or messages a second that one server's clients may send in all, and for each of them. One sends about 150.
const BASE_RATE: f64 = 3000.0;
const RATE_PER_CLIENT: f64 = 300.0;
const FLOOD_CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// How long a flood's source is kept out of that one server.
const BAN: Duration = Duration::from_secs(60);

/// Gives each of a server's callers the next address.
pub(crate) async fn admit_clients(mut callers: Callers, connections: Connections) {
    let (mut addresses, mut checks) = (MAX_PLAYERS as u32..u32::MAX, interval(FLOOD_CHECK_INTERVAL));
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut watch = FloodWatch { clients: Vec::new(), checked_at: Instant::now(), banned: HashMap::new() };
    loop {
        let caller = tokio::select! {
            Some(caller) = callers.next() => caller,
            _ = checks.tick() => {
                watch.check();
                continue;
            }
        };
        let has_room = || connections.lock().len() < MOST_CONNECTIONS;
        if watch.banned.contains_key(&source_of(caller.connection.remote_ip())) {
            tokio::spawn(caller.refuse(Refusal::Kicked));
        } else if let Some(address) = (has_room() || connections.evict_stranger()).then(|| addresses.next()).flatten() {
            watch.clients.push((caller.connection.clone(), Traffic::default()));
            tokio::spawn(connections.attach(address, caller.connection));
        } else {
            tokio::spawn(caller.refuse(Refusal::Full));
        }
    }
}

/// The budget is the server's, so that a flood gains little from many connections.
struct FloodWatch {
    /// Each with its traffic at the last check.
    clients: Vec<(Connection, Traffic)>,
    checked_at: Instant,
    banned: HashMap<Source, Instant>,
}

impl FloodWatch {
    /// Cuts off the busiest clients, until the rest are within the budget.
    fn check(&mut self) {
        let seconds = std::mem::replace(&mut self.checked_at, Instant::now()).elapsed().as_secs_f64();
        self.banned.retain(|_, since| since.elapsed() < BAN);
        self.clients.retain(|(connection, _)| connection.closure().is_none());
        let mut loads = Vec::from_iter(self.clients.iter_mut().map(|(connection, last)| {
            let before = std::mem::replace(last, connection.traffic());
            (load(before, *last), connection)
        }));
        loads.sort_by_key(|&(load, _)| load);
        let mut total = 0;
        for (kept, (load, connection)) in loads.into_iter().enumerate() {
            total += load;
            if total as f64 > (BASE_RATE + RATE_PER_CLIENT * kept as f64) * seconds {
                connection.close();
                // All who come through a relay are one source, which a ban would keep out.
                self.banned.extend(connection.remote_ip().map(|ip| (source_of(Some(ip)), self.checked_at)));
            }
        }
    }
}

/// The packets or the messages between two moments. A large state is answered by many acknowledgements, which are none.
fn load(before: Traffic, after: Traffic) -> u64 {
    let (received, sent) = (after.packets_received - before.packets_received, after.packets_sent - before.packets_sent);
    received.saturating_sub(sent).max(after.frames_received - before.frames_received)
}
