//! `peer`, `serve` and `join` through a relay that runs in the test's own process, all on loopback.

#![cfg(feature = "test-relay")]

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use tokio::runtime::Runtime;

use crate::run::Scratch;
use crate::sockets::{BRISK, Process, assert_agree, await_play};

/// It runs for as long as the first two are kept. The last is its URL.
fn relay() -> (Server, Runtime, String) {
    let (runtime, mut config) = (Runtime::new().unwrap(), ServerConfig::default());
    config.relay = Some(RelayConfig::new(([127, 0, 0, 1], 0)));
    let server = runtime.block_on(Server::spawn(config)).unwrap();
    let url = format!("http://{}", server.http_addr().unwrap());
    (server, runtime, url)
}

#[test]
fn peers_meet_at_a_relay_and_a_killed_host_comes_back_through_it() {
    let (scratch, (_server, _runtime, url)) = (Scratch::new(), relay());
    let options = format!("--players 3 --team-size 2 --seconds 20 --json -o host.lockball {BRISK}");
    let mut host = Process::start(&scratch, &format!("peer --relay {url} {options}"));
    let link = host.link();
    assert!(link.starts_with(&format!("lockball+{url}/")), "{link}");
    let [first, second] = [(); 2].map(|()| Process::start(&scratch, &format!("peer {link} --json")));
    let (ticket, way_back) = (host.await_words("this ticket: "), host.await_words("the link of peer 1: "));
    await_play(&scratch, "host.lockball");
    drop(host);
    let back = Process::start(&scratch, &format!("peer {way_back} --ticket {ticket} --json"));
    let [back, first, second] = [back, first, second].map(|peer| peer.finish().0);
    assert_agree(&back, &[&first, &second]);
    let machine = &back["machines"][0];
    assert_eq!((&back["finished"], &machine["slot"]), (&true.into(), &0.into()));
    assert_eq!(machine["paths"], serde_json::json!({ "1": "direct", "2": "direct" }));
}

#[test]
fn a_server_behind_a_relay_lets_in_only_its_key() {
    let (scratch, (_server, _runtime, url)) = (Scratch::new(), relay());
    let mut server =
        Process::start(&scratch, &format!("serve --relay {url} --team-size 1 --seconds 3 --wait-for 1 --json {BRISK}"));
    let link = server.link();
    scratch.assert_refused(&format!("join {}{}", &link[..link.len() - 32], "ab".repeat(16)), &["the key is wrong"]);
    scratch.assert_refused(&format!("play {link}"), &["browser", "relay"]);
    let client = Process::start(&scratch, &format!("join {link} --json")).finish().0;
    assert_agree(&server.finish().0, &[&client]);
}

#[test]
fn a_relay_that_does_not_answer_is_named() {
    let (scratch, silent) = (Scratch::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("http://{}", silent.local_addr().unwrap());
    scratch.assert_refused(&format!("peer --relay {url}"), &["cannot reach the relay", &url]);
    scratch.assert_refused("serve --relay relay.example", &["--relay", "https://"]);
}
