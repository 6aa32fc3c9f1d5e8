//! `lockball host`, with a matchmaker and clients beside it on loopback.

#![cfg(all(feature = "host", target_os = "linux"))]

use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use lockball::Game;
use lockball::net::{Client, ClientSettings, Session};
use lockball::transport::{Link, Transport, random_secret};
use serde_json::{Value, json};

use crate::run::Scratch;
use crate::sockets::{BRISK, Process};

const TOKEN: &str = "0123456789abcdef";

struct Matchmaker(String);

impl Matchmaker {
    fn start(scratch: &Scratch, options: &str) -> (Process, Self) {
        Self::spawn(&mut scratch.command(&format!("host --http 127.0.0.1:0 {BRISK} {options}")))
    }

    fn spawn(command: &mut Command) -> (Process, Self) {
        let mut host = Process::spawn(command.env("LOCKBALL_TOKEN", TOKEN));
        let url = host.await_words("interface is at ");
        (host, Self(url))
    }

    fn send(&self, method: &str, path: &str, body: &Value) -> (u16, Vec<u8>) {
        let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build());
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.0));
        let request = request.header("Authorization", format!("Bearer {TOKEN}"));
        let answer = if method == "POST" {
            agent.run(request.body(body.to_string()).unwrap())
        } else {
            agent.run(request.body(()).unwrap())
        };
        let mut answer = answer.unwrap();
        (answer.status().as_u16(), answer.body_mut().read_to_vec().unwrap())
    }

    fn ask(&self, method: &str, path: &str, body: &Value) -> Value {
        let (status, body) = self.send(method, path, body);
        assert!(status < 300, "{}", String::from_utf8_lossy(&body));
        serde_json::from_slice(&body).unwrap()
    }

    fn open(&self, request: &Value) -> (String, String) {
        let room = self.ask("POST", "/rooms", request);
        (format!("/rooms/{}", room["id"].as_str().unwrap()), room["link"].as_str().unwrap().to_owned())
    }

    fn await_state(&self, room: &str, state: &str) -> Value {
        until(|| Some(self.ask("GET", room, &Value::Null)).filter(|room| room["state"] == state))
    }

    /// Those who have just joined then have a result too.
    fn close_after_a_second(&self, room: &str) -> Value {
        let ticks = || self.ask("GET", room, &Value::Null)["ticks"].as_u64().unwrap();
        let last = ticks() + u64::from(lockball::TICK_RATE);
        until(|| (ticks() >= last).then_some(()));
        self.ask("DELETE", room, &Value::Null);
        self.await_state(room, "ended")
    }

    fn metric(&self, name: &str) -> f64 {
        let metrics = String::from_utf8(self.send("GET", "/metrics", &Value::Null).1).unwrap();
        let value = metrics.lines().find_map(|line| line.strip_prefix(&format!("lockball_{name} ")));
        value.unwrap_or_else(|| panic!("no {name} in {metrics}")).parse().unwrap()
    }
}

fn until<T>(mut happened: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(outcome) = happened() {
            return outcome;
        }
        assert!(began.elapsed() < Duration::from_secs(120), "it does not happen");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn duel(seconds: u32) -> Value {
    json!({ "game": { "team_size": 1, "rules": { "match-seconds": seconds, "gravity": "325" } } })
}

#[test]
fn sigterm_takes_no_new_room_and_lets_a_match_end_with_its_result_and_replay() {
    let scratch = Scratch::new();
    let (host, matchmaker) = Matchmaker::start(&scratch, "");
    let ((room, link), (unused, _)) = (matchmaker.open(&duel(6)), matchmaker.open(&json!({})));
    let seat = &matchmaker.ask("PUT", &format!("{room}/seats/1"), &Value::Null)["seats"][1];
    let player = Process::start(
        &scratch,
        &format!("join {link} --ticket {} --name Ada --json", seat["ticket"].as_str().unwrap()),
    );
    assert_eq!(matchmaker.await_state(&room, "playing")["seats"][1]["connected"], true);
    assert_eq!(["rooms", "players"].map(|name| matchmaker.metric(name)), [2.0, 1.0]);

    host.signal("TERM");
    assert_eq!(matchmaker.await_state(&unused, "ended")["ending"], "closed");
    assert_eq!(matchmaker.send("POST", "/rooms", &json!({})).0, 503);
    let result = matchmaker.await_state(&room, "ended");
    scratch.write("fetched.lockball", matchmaker.send("GET", &format!("{room}/replay"), &Value::Null).1);
    assert_eq!(
        [matchmaker.metric("ticks_total"), matchmaker.metric("desyncs_total")],
        [result["ticks"].as_f64().unwrap(), 0.0]
    );
    assert!(matchmaker.metric("round_trip_seconds_count") > 0.0);

    let (seen, printed) = (player.finish().0, host.end(0).0);
    assert_eq!((&result["ending"], &result["seats"][1]["name"]), (&"finished".into(), &"Ada".into()));
    assert_eq!((&result["hash"], &result["result"]["score"]), (&seen["hash"], &seen["score"]));
    assert_eq!(serde_json::from_str::<Value>(&printed[1]).unwrap(), result);
    scratch.run("replay verify fetched.lockball", 0);
    scratch.run(&format!("replay verify {}", result["replay"].as_str().unwrap()), 0);
}

#[test]
fn a_second_signal_stops_the_matches_and_keeps_their_replays() {
    let scratch = Scratch::new();
    let (mut host, matchmaker) = Matchmaker::start(&scratch, "");
    let (room, link) = matchmaker.open(&duel(300));
    let _player = Process::start(&scratch, &format!("join {link} --json"));
    matchmaker.await_state(&room, "playing");
    host.signal("TERM");
    host.await_words("No new room");
    host.signal("INT");
    let result = host.finish().0;
    assert_eq!(result["ending"], "closed");
    scratch.run(&format!("replay verify {}", result["replay"].as_str().unwrap()), 0);
}

#[test]
fn a_stall_counts_in_full_and_output_that_nobody_reads_holds_nothing_up() {
    let scratch = Scratch::new();
    let (host, matchmaker) = Matchmaker::start(&scratch, "");
    for _ in 0..300 {
        matchmaker.ask("DELETE", &matchmaker.open(&json!({})).0, &Value::Null);
        until(|| (matchmaker.metric("rooms") < 50.0).then_some(()));
    }
    let (room, _) = matchmaker.open(&json!({ "wait_for": 0 }));
    matchmaker.await_state(&room, "playing");
    host.signal("STOP");
    std::thread::sleep(Duration::from_secs(1));
    host.signal("CONT");
    until(|| (matchmaker.metric("late_ticks_total") >= 110.0).then_some(()));
    host.signal("TERM");
    until(|| (matchmaker.ask("GET", "/health", &Value::Null)["draining"] == true).then_some(()));
}

#[test]
fn bad_options_and_bad_rules_are_refused_with_their_cause() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch.assert_refused("host --replays file", &["cannot record in file"]);
    scratch.assert_refused("host --host localhost --certificate file --certificate-key file", &["file", "no PEM"]);
    scratch.assert_refused("host --agones --listen 127.0.0.1:0", &["AGONES_SDK_HTTP_PORT"]);
    let (_host, matchmaker) = Matchmaker::start(&scratch, "");
    for (game, words) in [
        (json!({ "rules": { "gravty": 1 } }), "gravty"),
        (json!({ "rules": { "gravity": [] } }), "gravity must be"),
        (json!({ "team_size": 5 }), "from 1 to 4"),
        (json!({ "presets": ["bus"] }), "bus"),
    ] {
        let (status, body) = matchmaker.send("POST", "/rooms", &json!({ "game": game }));
        assert!(
            status == 400 && String::from_utf8_lossy(&body).contains(words),
            "{game}: {}",
            String::from_utf8_lossy(&body)
        );
    }
}

#[test]
fn memory_is_level_over_a_thousand_rooms() {
    const AT_ONCE: usize = 20;
    let scratch = Scratch::new();
    let mut command = scratch.command("host --http 127.0.0.1:0 --max-rooms 50 --results 50 --threads 1");
    // The allocator then gives back what it can, and does not stay at the size of the busiest moment.
    command.envs([("MALLOC_MMAP_THRESHOLD_", "4096"), ("MALLOC_ARENA_MAX", "1")]);
    let (host, matchmaker) = Matchmaker::spawn(&mut command);
    let play_one = || {
        let (room, link) = matchmaker.open(&duel(300));
        let link: Link = link.parse().unwrap();
        let mut transport = until(|| Transport::connect(&link).ok());
        let mut client = Client::new(Game::standard(), ClientSettings::player(link.key(), random_secret().unwrap()));
        until(|| {
            transport.run_frame(&mut client, |_, _| {});
            (client.stats().agreed_ticks > 0).then_some(())
        });
        transport.leave(&mut client);
        matchmaker.ask("DELETE", &room, &Value::Null);
        matchmaker.await_state(&room, "ended");
    };
    let kilobytes_after = |rooms: usize| {
        std::thread::scope(|scope| {
            (0..AT_ONCE).for_each(|_| drop(scope.spawn(|| (0..rooms / AT_ONCE).for_each(|_| play_one()))))
        });
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    let (warm, after) = (kilobytes_after(200), kilobytes_after(1000));
    println!("{warm} KB after 200 rooms, and {after} KB after 1,000 more");
    // A connection that stayed would be 60 KB for each room, and the room itself 600 KB.
    assert!(after < warm + 6000, "{warm} KB have become {after} KB");
}

/// Every process that it is applied to sees the calendar shifted by the days in the file `days`.
fn with_shifted_clock(scratch: &Scratch, arguments: &str) -> Command {
    let (mut command, library) = (
        scratch.command(arguments),
        format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", std::env::consts::ARCH),
    );
    assert!(std::path::Path::new(&library).exists(), "install libfaketime");
    command.env("LD_PRELOAD", library).env("FAKETIME_TIMESTAMP_FILE", scratch.path("days"));
    command.envs([("FAKETIME_CACHE_DURATION", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
    command
}

fn shift_clock(scratch: &Scratch, days: u32) {
    lockball::files::write(&scratch.path("days"), format!("+{days}d").as_bytes()).unwrap();
}

#[test]
#[ignore = "needs libfaketime"]
fn a_match_plays_through_two_renewals_and_each_link_works_until_its_expiry() {
    let scratch = Scratch::new();
    shift_clock(&scratch, 0);
    let (mut host, matchmaker) =
        Matchmaker::spawn(&mut with_shifted_clock(&scratch, &format!("host --http 127.0.0.1:0 {BRISK}")));
    let mut server = Process::spawn(&mut with_shifted_clock(&scratch, "serve --json"));
    let join = |link: &str| Process::spawn(&mut with_shifted_clock(&scratch, &format!("join {link} --json")));
    let (room, first_link) = matchmaker.open(&json!({}));
    let mut players = vec![join(&first_link)];
    let expiry = matchmaker.await_state(&room, "playing")["link_expiry"].as_u64().unwrap();
    assert_eq!((expiry - SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()).div_ceil(24 * 3600), 24);
    server.link();

    for (days, is_first_link_good) in [(20, true), (30, false)] {
        shift_clock(&scratch, days);
        host.await_words("The certificate is renewed");
        server.await_words("The certificate is renewed");
        join(&format!("lockball://{}", server.await_words("lockball://"))).await_words("joined as");
        let mut arrivals = vec![join(matchmaker.ask("GET", &room, &Value::Null)["link"].as_str().unwrap())];
        if is_first_link_good {
            arrivals.push(join(&first_link))
        } else {
            drop(join(&first_link).end(2))
        }
        arrivals.iter_mut().for_each(|player| drop(player.await_words("joined as")));
        players.extend(arrivals);
    }
    let result = matchmaker.close_after_a_second(&room);
    assert_eq!(result["seats"][0]["absence"], Value::Null);
    for player in players {
        assert_eq!(player.finish().0["hash"], result["hash"]);
    }
}

#[test]
fn a_certificate_from_files_is_replaced_under_the_same_link() {
    let scratch = Scratch::new();
    let install = |name: &str| {
        let identity = wtransport::Identity::self_signed(["localhost"]).unwrap();
        for file in [name, "chain.pem"] {
            scratch.write(file, identity.certificate_chain().as_slice()[0].to_pem());
        }
        scratch.write("key.pem", identity.private_key().to_secret_pem());
    };
    install("old.pem");
    let (_host, matchmaker) =
        Matchmaker::start(&scratch, "--host localhost --certificate chain.pem --certificate-key key.pem");
    let (room, link) = matchmaker.open(&json!({}));
    let join =
        |trusted: &str| Process::spawn(scratch.command(&format!("join {link} --json")).env("SSL_CERT_FILE", trusted));
    let mut early = join("old.pem");
    early.await_words("joined as");
    let expiry = matchmaker.metric("link_expiry_seconds");
    std::thread::sleep(Duration::from_secs(1)); // The next one then expires in another second.
    install("new.pem");
    until(|| (matchmaker.metric("link_expiry_seconds") > expiry).then_some(()));
    assert!(join("old.pem").end(2).1.contains("certificate"));
    let mut late = join("new.pem");
    late.await_words("joined as");
    matchmaker.close_after_a_second(&room);
    assert_eq!(early.finish().0["hash"], late.finish().0["hash"]);
}

/// Stands in for the Agones SDK server. It is written from the REST mapping of `sdk.proto` and `beta.proto` in Agones
/// 1.61, and refuses what they do not have.
#[derive(Default)]
struct Sdk {
    /// With no address while it is empty.
    state: &'static str,
    pings: u32,
    counter: Value,
}

impl Sdk {
    fn serve() -> (Arc<Mutex<Self>>, u16) {
        let (sdk, server) = (Arc::<Mutex<Self>>::default(), tiny_http::Server::http("127.0.0.1:0").unwrap());
        let (shared, port) = (Arc::clone(&sdk), server.server_addr().to_ip().unwrap().port());
        std::thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let body = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let answer = shared.lock().unwrap().answer(request.method().as_str(), request.url(), body);
                let status = if answer.is_some() { 200 } else { 400 };
                request
                    .respond(tiny_http::Response::from_string(json!(answer).to_string()).with_status_code(status))
                    .ok();
            }
        });
        (sdk, port)
    }

    fn answer(&mut self, method: &str, path: &str, body: Value) -> Option<Value> {
        match (method, path, body == json!({})) {
            ("GET", "/gameserver", _) if self.state.is_empty() => {
                self.state = "Scheduled";
                return Some(json!({ "object_meta": { "name": "test" }, "status": { "state": "Starting" } }));
            }
            ("GET", "/gameserver", _) => {
                let ports = json!([{ "name": "default", "port": 7654 }]);
                return Some(json!({ "status": { "state": self.state, "address": "192.0.2.7", "ports": ports } }));
            }
            ("POST", "/ready", true) => self.state = "Ready",
            ("POST", "/allocate", true) => self.state = "Allocated",
            ("POST", "/shutdown", true) => self.state = "Shutdown",
            ("POST", "/health", true) => self.pings += 1,
            ("PATCH", "/v1beta1/counters/rooms", _) => {
                let [(field, value)] = Vec::from_iter(body.as_object()?.clone()).try_into().ok()?;
                self.counter[field] = value;
            }
            _ => return None,
        }
        Some(json!({}))
    }
}

#[test]
fn on_agones_it_is_ready_counts_its_rooms_and_shuts_down_once_they_are_gone() {
    let (scratch, (sdk, port)) = (Scratch::new(), Sdk::serve());
    let mut command =
        scratch.command("host --agones --listen 127.0.0.1:0 --http 127.0.0.1:0 --max-rooms 7 --empty-seconds 5");
    let (host, matchmaker) = Matchmaker::spawn(command.env("AGONES_SDK_HTTP_PORT", port.to_string()));
    let await_report = |state: &str, count: &str| {
        let counter = json!({ "count": count, "capacity": "7" });
        until(|| sdk.lock().ok().filter(|sdk| sdk.state == state && sdk.counter == counter).map(|sdk| sdk.pings))
    };
    await_report("Ready", "0");
    assert!(matchmaker.open(&json!({})).1.starts_with("lockball://192.0.2.7:7654/"));
    await_report("Allocated", "1");
    await_report("Allocated", "0");
    assert!(!host.end(0).1.contains("warning"));
    assert!(await_report("Shutdown", "7") >= 3);
}
