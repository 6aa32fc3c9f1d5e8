//! Peers in one process, on loopback. They wait for what must happen, never for a time.

use super::card::{Card, Signer};
use super::message::{self, Knock, Request, Wish, refusal_in};
use super::roster::Holder;
use super::{Applicant, Lobby, Role, Seating};
use crate::net::{Channel, Refusal};
use crate::transport::dial::ANSWER_TIMEOUT;
use crate::transport::web_transport::dial;
use crate::transport::{Link, Transport, until};

fn open(players: usize, spectators: usize) -> (Lobby, Link) {
    Lobby::open("127.0.0.1:0".parse().unwrap(), players, spectators).unwrap()
}

fn outcome(mut applicant: Applicant) -> Result<Seating, Refusal> {
    let answer = until(|| applicant.poll().map(|is_in| is_in.then_some(())).transpose());
    answer.map(|()| applicant.start().unwrap()).map_err(|error| refusal_in(&error).expect("a refusal"))
}

fn claim(link: &Link, ticket: [u8; 16]) -> Applicant {
    Lobby::claim(link, ticket, None).unwrap()
}

fn door(peer: &Seating) -> Link {
    peer.transport.link_to(peer.index as u32).unwrap()
}

/// A match that starts with the first `N` of its players, in order.
fn start<const N: usize>(players: usize, spectators: usize) -> [Seating; N] {
    let (mut lobby, link) = open(players, spectators);
    lobby.wait_for(N).unwrap();
    let guests = Vec::from_iter((1..N).map(|index| {
        let guest = Lobby::apply(&link, Role::Player, None).unwrap();
        until(|| (lobby.poll() == N - 1 - index).then_some(()));
        guest
    }));
    let host = lobby.start(b"setup").unwrap();
    let mut peers = [host].into_iter().chain(guests.into_iter().map(|guest| outcome(guest).unwrap()));
    std::array::from_fn(|_| peers.next().unwrap())
}

/// Waits until each has heard each other one, under that one's index.
fn assert_connected<const N: usize>(mut peers: [&mut Seating; N]) {
    let (indices, word) = (peers.each_ref().map(|peer| peer.index), crate::transport::random_secret().unwrap());
    let mut heard = std::collections::BTreeSet::new();
    until(|| {
        for peer in &mut peers {
            for to in indices {
                peer.transport.send(to as u32, Channel::Stream, &[&word[..], &[peer.index as u8]].concat());
            }
            for (from, bytes) in peer.transport.receive().into_iter().filter(|(_, bytes)| bytes.starts_with(&word)) {
                assert_eq!(bytes[word.len()..], [from as u8]);
                heard.insert((from, peer.index));
            }
        }
        (heard.len() == N * (N - 1)).then_some(())
    });
}

#[test]
fn every_peer_can_restart_through_any_other() {
    let [mut host, mut first, second] = start(3, 0);
    let ticket = second.ticket;
    drop(second);
    let mut second = outcome(claim(&door(&first), ticket)).unwrap();
    assert_eq!((second.index, second.players, &second.setup[..]), (2, 3, &b"setup"[..]));
    assert_connected([&mut host, &mut first, &mut second]);

    let (ticket, way_back) = (host.ticket, host.transport.link_to(2).unwrap());
    drop(host);
    let mut host = outcome(claim(&way_back, ticket)).unwrap();
    assert_eq!((host.index, &host.setup[..]), (0, &b"setup"[..]));
    assert_connected([&mut host, &mut first, &mut second]);
    assert_eq!(first.transport.link_to(0), Some(door(&host)));
}

#[test]
fn two_that_restart_at_once_through_different_doors_find_each_other() {
    let [host, first, mut second, mut third] = start(4, 0);
    let tickets = [host, first].map(|peer| peer.ticket);
    let applicants = [claim(&door(&second), tickets[0]), claim(&door(&third), tickets[1])];
    let [mut host, mut first] = applicants.map(|applicant| outcome(applicant).unwrap());
    assert_connected([&mut host, &mut first, &mut second, &mut third]);
}

#[test]
fn a_broken_connection_is_made_again() {
    let [mut host, mut first, mut second] = start(3, 0);
    assert_connected([&mut host, &mut first, &mut second]);
    first.transport.connections.lock().values().for_each(|handle| handle.connection.close());
    assert_connected([&mut host, &mut first, &mut second]);
}

#[test]
fn latecomers_take_the_open_seats_which_then_stay_theirs() {
    let [mut host, mut first] = start(4, 1);
    assert_eq!([&host.late, &first.late], [&[2, 3, 4]; 2]);
    let applicants = [&host, &first].map(|peer| Lobby::apply(&door(peer), Role::Player, None).unwrap());
    let [mut one, mut other] = applicants.map(|applicant| outcome(applicant).unwrap());
    let mut watcher = Lobby::join(&door(&one), Role::Spectator, None).unwrap();
    assert_eq!((one.index + other.index, watcher.index, one.late.len()), (2 + 3, 4, 0));
    assert_connected([&mut host, &mut first, &mut one, &mut other, &mut watcher]);

    let ticket = watcher.ticket;
    drop((one, watcher));
    for role in [Role::Player, Role::Spectator] {
        assert_eq!(outcome(Lobby::apply(&door(&other), role, None).unwrap()).err(), Some(Refusal::Full));
    }
    assert_eq!(outcome(claim(&door(&other), ticket)).unwrap().index, 4);
}

#[test]
fn the_next_peer_gives_out_open_and_reserved_seats_when_the_host_has_gone() {
    let (mut lobby, link) = open(4, 0);
    lobby.reserve(2, [7; 16]).and_then(|()| lobby.wait_for(2)).unwrap();
    let guest = Lobby::apply(&link, Role::Player, None).unwrap();
    until(|| (lobby.poll() == 0).then_some(()));
    let (host, guest) = (lobby.start(&[]).unwrap(), outcome(guest).unwrap());
    drop(host);
    assert_eq!([8, 7].map(|byte| outcome(claim(&door(&guest), [byte; 16])).unwrap().index), [3, 2]);
}

#[test]
fn a_ticket_takes_its_seat_from_its_earlier_run() {
    let (mut lobby, link) = open(2, 0);
    let stale = claim(&link, [7; 16]);
    until(|| (lobby.poll() == 0).then_some(()));
    let fresh = claim(&link, [7; 16]);
    assert_eq!(outcome(stale).err(), Some(Refusal::Replaced));
    let (mut host, mut stale) = (lobby.start(&[]).unwrap(), outcome(fresh).unwrap());

    let mut fresh = outcome(claim(&link, [7; 16])).unwrap();
    until(|| stale.transport.take_dial_error().filter(|error| refusal_in(error) == Some(Refusal::Replaced)));
    assert_connected([&mut host, &mut fresh]);
}

#[test]
fn a_preview_shows_the_setup_and_takes_no_seat() {
    let (mut lobby, link) = open(2, 0);
    lobby.announce(b"rules").unwrap();
    assert_eq!((lobby.poll(), Lobby::preview(&link).unwrap(), lobby.poll()), (1, b"rules".to_vec(), 1));
}

fn card_of(peer: &Seating) -> Card {
    peer.transport.mesh.upgrade().unwrap().own.card
}

#[test]
fn a_peer_cannot_knock_as_another() {
    let [mut host, mut first, mut second] = start(3, 0);
    let (link, honest) = (door(&host), card_of(&second));
    let [ours, theirs] = [&first, &second].map(|peer| Signer::new(peer.ticket, link.key));
    let stranger = Signer::new([7; 16], link.key);
    let unseated = stranger.card(&door(&first), None);
    for (card, proof, refusal) in [
        (honest, ours.show(&honest, &link.certificates[0]), Refusal::Key),
        // The knock that it got from the other at its own door.
        (honest, theirs.show(&honest, &door(&first).certificates[0]), Refusal::Key),
        (unseated, stranger.show(&unseated, &link.certificates[0]), Refusal::Full),
    ] {
        let knock = Request::Knock(Box::new(Knock { wish: Wish::Given(2), card, proof }));
        let ask = async { message::ask(&dial(&link, ANSWER_TIMEOUT).await?, &knock).await };
        let answer = Transport::new().unwrap().runtime.block_on(ask);
        assert_eq!(answer.err().as_ref().and_then(refusal_in), Some(refusal));
    }
    assert_connected([&mut host, &mut first, &mut second]);
}

#[test]
fn a_roster_takes_only_a_newer_card_that_its_owner_signed() {
    let link = Link { certificates: vec![[1; 32]], ..Link::direct(([127, 0, 0, 1], 1).into()) };
    let (signer, holder) = (Signer::new([7; 16], link.key), |card| Holder { card, host: link.host.clone() });
    let mut ahead = signer.card(&link, None);
    ahead.generation = u64::MAX / 2;
    let old = signer.card(&link, Some(&ahead));
    let (new, mut roster) = (signer.card(&link, Some(&old)), super::roster::Roster::new(2, 0, holder(old)));
    let mut forged = new;
    forged.certificate = [3; 32];
    let outcomes = [(0, forged), (1, new), (0, new), (0, old)].map(|(index, card)| roster.put(index, holder(card)));
    assert_eq!(outcomes, [Err(Refusal::Key), Err(Refusal::Full), Ok(true), Err(Refusal::Replaced)]);
}

#[test]
fn an_address_is_told_only_to_those_for_whom_it_means_the_same() {
    let link = Link { certificates: vec![[1; 32]], ..Link::direct(([198, 51, 100, 1], 1).into()) };
    let card = Signer::new([7; 16], link.key).card(&link, None);
    let told = |host: &str, to: &str| Holder { card, host: host.into() }.told_to(to.parse().ok()).heard_at(&link).host;
    for (host, hidden_from) in [("127.0.0.1", 1), ("localhost", 1), ("::1", 1), ("192.168.1.5", 2), ("203.0.113.9", 3)]
    {
        for (index, to) in ["127.0.0.2", "10.0.0.2", "192.0.2.2"].into_iter().enumerate() {
            assert_eq!(told(host, to), if index < hidden_from { host } else { "198.51.100.1" }, "{host} to {to}");
        }
    }
}

/// Each guest is seen at 127.0.0.1, so one that listens at another address is as if behind a router.
#[cfg(target_os = "linux")]
#[test]
fn a_lobby_turns_away_a_guest_that_cannot_meet_an_earlier_one() {
    let (mut lobby, link) = open(3, 0);
    let hidden = || Lobby::apply(&link, Role::Player, Some(([127, 0, 0, 2], 0).into())).unwrap();
    let first = hidden();
    until(|| (lobby.poll() == 1).then_some(()));
    let mut second = hidden();
    let error = until(|| {
        assert_eq!(lobby.poll(), 1);
        second.poll().err()
    });
    for told in [error.to_string(), lobby.transport().take_warning().unwrap()] {
        assert!(told.contains("peer 2 and peer 1 cannot reach each other"), "{told}");
    }

    // It is enough that one of the two can be reached.
    let second = Lobby::apply(&link, Role::Player, None).unwrap();
    until(|| (lobby.poll() == 0).then_some(()));
    let mut host = lobby.start(&[]).unwrap();
    let [mut first, mut second] = [first, second].map(|guest| outcome(guest).unwrap());
    assert_connected([&mut host, &mut first, &mut second]);

    let ticket = second.ticket;
    drop(second);
    let back = outcome(claim(&link, ticket)).unwrap();
    assert!(until(|| back.transport.take_warning()).contains("peer 2 cannot reach peer 1 at 127.0.0.1:"));
}
