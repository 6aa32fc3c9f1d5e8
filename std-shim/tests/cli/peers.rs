//! Peers that come late, are killed, or should not get in, as separate processes on loopback.

use crate::run::Scratch;
use crate::sockets::{BRISK, Process, assert_agree, await_play};

/// Long enough for a busy machine to restart a peer in.
const MATCH: &str = "--team-size 2 --seconds 12 --json -o host.lockball";

/// All must end on one hash, and the first must have driven this car.
fn assert_ends_in_car<const N: usize>(peers: [Process; N], car: usize) {
    let results = peers.map(|peer| peer.finish().0);
    assert_agree(&results[0], &Vec::from_iter(&results[1..]));
    let machine = &results[0]["machines"][0];
    assert_eq!((&machine["slot"], &results[0]["finished"]), (&car.into(), &true.into()));
    assert!(machine["inputs"].as_u64().unwrap() > 0, "{machine}");
}

/// A match of three that is under way, and its link.
fn three_peers(scratch: &Scratch) -> ([Process; 3], String) {
    let mut host = Process::start(scratch, &format!("peer --players 3 {MATCH} {BRISK}"));
    let link = host.link();
    let first = Process::start(scratch, &format!("peer {link} --json"));
    host.await_words("Waiting for 1 more");
    let second = Process::start(scratch, &format!("peer {link} --json"));
    await_play(scratch, "host.lockball");
    ([host, first, second], link)
}

#[test]
fn a_killed_peer_gets_its_car_back_and_a_wrong_ticket_does_not() {
    let scratch = Scratch::new();
    let ([host, mut doomed, steady], link) = three_peers(&scratch);
    let ticket = doomed.await_words("this ticket: ");
    drop(doomed);
    scratch.assert_refused(&format!("peer {link} --ticket {}", "ab".repeat(16)), &["full", "ticket"]);
    let back = Process::start(&scratch, &format!("peer {link} --ticket {ticket} --json -o back.lockball"));
    assert_ends_in_car([back, host, steady], 1);
    scratch.run("replay verify host.lockball", 0);
}

#[test]
fn a_killed_host_gets_its_car_back_through_the_next_host() {
    let scratch = Scratch::new();
    let ([mut host, first, mut second], _) = three_peers(&scratch);
    let (ticket, way_back) = (host.await_words("this ticket: "), host.await_words("the link of peer 1: "));
    drop(host);
    assert_eq!(second.await_words("The new host's link, for `lockball peer -`: "), way_back);
    let back = Process::start(&scratch, &format!("peer {way_back} --ticket {ticket} --json"));
    assert_ends_in_car([back, first, second], 0);
}

#[test]
fn a_peer_that_ends_alone_exits_with_status_1() {
    let scratch = Scratch::new();
    let mut host = Process::start(&scratch, &format!("peer --team-size 1 --seconds 4 --json -o host.lockball {BRISK}"));
    let doomed = Process::start(&scratch, &format!("peer {} --json", host.link()));
    await_play(&scratch, "host.lockball");
    drop(doomed);
    let (results, said) = host.end(1);
    assert!(results[0].contains(r#""alone":true"#), "{results:?} {said}");
}

#[test]
fn a_player_and_a_spectator_join_a_match_that_has_started() {
    let scratch = Scratch::new();
    let mut host = Process::start(&scratch, &format!("peer --players 3 --spectators 1 --wait-for 2 {MATCH} {BRISK}"));
    let link = host.link();
    let early = Process::start(&scratch, &format!("peer {link} --json"));
    await_play(&scratch, "host.lockball");
    let [late, watcher] = ["", "--spectate"].map(|how| Process::start(&scratch, &format!("peer {link} --json {how}")));
    assert_ends_in_car([late, watcher, host, early], 2);
}

#[test]
fn a_guest_who_cannot_play_takes_no_seat() {
    let scratch = Scratch::new();
    // Soccer's own spots are outside this arena.
    scratch.output("arena export --rule mode=hoops -o hall.obj");
    let options = format!("--rule mode=hoops --arena hall.obj --seconds 1 --json {BRISK}");
    let mut host = Process::start(&scratch, &format!("peer {options}"));
    let link = host.link();
    scratch.assert_refused(&format!("peer {link}"), &["different arena", "--arena"]);
    scratch.assert_refused(&format!("peer {link} --arena hall.obj -o absent/seen.lockball"), &["cannot write"]);
    assert_ends_in_car([Process::start(&scratch, &format!("peer {link} --arena hall.obj --json")), host], 1);
}

#[test]
fn a_ticket_takes_back_its_seat_in_a_lobby() {
    let (scratch, ticket) = (Scratch::new(), "ab".repeat(16));
    let options = format!("--players 3 --team-size 2 --seconds 1 --reserve 1={ticket} --json {BRISK}");
    let mut host = Process::start(&scratch, &format!("peer {options}"));
    let guest = format!("peer {} --json", host.link());
    let mut stale = Process::start(&scratch, &format!("{guest} --ticket {ticket}"));
    host.await_words("Waiting for 1 more");
    scratch.assert_refused(&format!("{guest} --ticket {ticket} --spectate"), &["a player's"]);
    // The host cannot tell a killed peer from one that still runs, and only the latter shows when it is replaced.
    let back = Process::start(&scratch, &format!("{guest} --ticket {ticket}"));
    stale.await_words("the same ticket");
    assert_ends_in_car([back, Process::start(&scratch, &guest), host], 1);
}

#[test]
fn a_lobby_cannot_wait_for_more_players_than_it_has() {
    Scratch::new().assert_refused("peer --players 3 --wait-for 4", &["--wait-for 4", "3 players"]);
}
