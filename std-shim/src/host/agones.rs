//! One host of an Agones fleet, through the REST form of the Agones SDK. The gRPC form would need `protoc` to build.

use std::io;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use ureq::Agent;

use super::{HostedGame, Rooms};
use crate::transport::Binding;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// The Fleet must declare it.
const COUNTER: &str = "rooms";
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// An allocation adds one to the counter before its room is made. One whose room never comes is undone after this long.
const RECOUNT_INTERVAL: Duration = Duration::from_secs(10);
const CALL_TIMEOUT: Duration = Duration::from_secs(2);
/// The SDK's server may start after the game's, and learns its address only once the pod is scheduled.
const START_TIMEOUT: Duration = Duration::from_secs(60);

/// The connection to the Agones SDK server in this pod, for [`Host::run`](super::Host::run).
///
/// The host says that it is ready, and then each second that it is healthy. It keeps the counter `rooms`, and has itself
/// allocated when it has a room. Once it has been allocated, and then without a room for as long as a room may be empty,
/// it drains and shuts down, since only then can a fleet shrink or be updated.
pub struct Agones {
    agent: Agent,
    url: String,
    is_ready: bool,
    is_failing: bool,
    reported_at: Option<Instant>,
    /// The count that was last set, and when.
    counted: Option<(usize, Instant)>,
    /// Since when it has been allocated and without a room.
    idle_since: Option<Instant>,
}

#[derive(Deserialize)]
struct GameServer {
    status: Status,
}

/// Fields that are empty are left out.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    state: String,
    address: String,
    ports: Vec<Port>,
}

#[derive(Deserialize)]
struct Port {
    port: u16,
}

impl Agones {
    /// Waits for the SDK server, at the port that Agones puts in the environment. `binding` comes back with the node's
    /// address and the GameServer's first port, which links need.
    pub fn connect(binding: Binding) -> io::Result<(Self, Binding)> {
        let port: Option<u16> = std::env::var(PORT_VARIABLE).ok().and_then(|port| port.parse().ok());
        let port =
            port.ok_or_else(|| io::Error::other(format!("{PORT_VARIABLE} holds no port, so this is no Agones pod")))?;
        let agent = Agent::config_builder().proxy(None).timeout_global(Some(CALL_TIMEOUT)).build().into();
        let url = format!("http://localhost:{port}");
        let agones =
            Self { agent, url, is_ready: false, is_failing: false, reported_at: None, counted: None, idle_since: None };
        let began = Instant::now();
        loop {
            let cause = match agones.status() {
                Ok(Status { address, ports, .. }) if !address.is_empty() && !ports.is_empty() => {
                    return Ok((agones, binding.host(&address).map_err(io::Error::other)?.public_port(ports[0].port)));
                }
                Ok(_) => "the GameServer has no address and port".into(),
                Err(error) => error.to_string(),
            };
            if began.elapsed() > START_TIMEOUT {
                return Err(io::Error::other(format!("the Agones SDK at {}: {cause}", agones.url)));
            }
            std::thread::sleep(REPORT_INTERVAL / 4);
        }
    }

    /// A failure is tried again with the next report, and stops no match.
    pub(super) fn report<G: HostedGame>(&mut self, rooms: &Rooms<G>) {
        if self.reported_at.is_none_or(|then| then.elapsed() >= REPORT_INTERVAL) {
            // Each of these is tried even if another fails.
            let outcome = self.report_health(rooms).and(self.report_use(rooms)).and(self.report_count(rooms));
            if let (false, Err(cause)) = (std::mem::replace(&mut self.is_failing, outcome.is_err()), outcome) {
                rooms.warnings.push(format!("the Agones SDK: {cause}"));
            }
            self.reported_at = Some(Instant::now());
        }
    }

    pub(super) fn shut_down(self) -> Result<(), String> {
        self.call("shutdown").map_err(|cause| format!("the Agones SDK: {cause}"))
    }

    fn report_health<G: HostedGame>(&self, rooms: &Rooms<G>) -> Result<(), String> {
        if rooms.is_healthy() { self.call("health") } else { Ok(()) }
    }

    /// One that drains counts as full, so that it is not allocated again.
    fn report_count<G: HostedGame>(&mut self, rooms: &Rooms<G>) -> Result<(), String> {
        let count = if rooms.is_draining() { rooms.settings.max_rooms } else { rooms.count() };
        if self.counted.is_none_or(|(counted, then)| counted != count || then.elapsed() >= RECOUNT_INTERVAL) {
            self.set_counter("count", count)?;
            self.counted = Some((count, Instant::now()));
        }
        Ok(())
    }

    fn report_use<G: HostedGame>(&mut self, rooms: &Rooms<G>) -> Result<(), String> {
        if !self.is_ready {
            self.set_counter("capacity", rooms.settings.max_rooms)?;
            self.call("ready")?;
            self.is_ready = true;
        }
        let state = self.status().map_err(|cause| format!("cannot read the GameServer: {cause}"))?.state;
        let is_idle = state == "Allocated" && rooms.count() == 0;
        self.idle_since = is_idle.then(|| self.idle_since.unwrap_or_else(Instant::now));
        if self.idle_since.is_some_and(|since| since.elapsed() >= rooms.settings.empty_timeout) {
            rooms.drain();
        }
        // Agones may delete a server that is only ready.
        if state == "Ready" && rooms.count() > 0 { self.call("allocate") } else { Ok(()) }
    }

    fn status(&self) -> Result<Status, ureq::Error> {
        Ok(self.agent.get(format!("{}/gameserver", self.url)).call()?.body_mut().read_json::<GameServer>()?.status)
    }

    /// The SDK takes one field at a time.
    fn set_counter(&self, field: &str, value: usize) -> Result<(), String> {
        let request = self.agent.patch(format!("{}/v1beta1/counters/{COUNTER}", self.url));
        let sent = request.send_json(json!({ field: value.to_string() }));
        sent.map(drop).map_err(|cause| format!("cannot set the {field} of the counter `{COUNTER}`: {cause}"))
    }

    fn call(&self, name: &str) -> Result<(), String> {
        let sent = self.agent.post(format!("{}/{name}", self.url)).send_json(json!({}));
        sent.map(drop).map_err(|cause| format!("`{name}` failed: {cause}"))
    }
}
