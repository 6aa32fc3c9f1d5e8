//! A rollback match over a transport that lockball has never heard of.
//!
//! Here it is a channel between two threads. Steam's sockets or a console's go in the same two places: where messages
//! come in, and where they go out. The transport must say truly who sent each message.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use lockball::net::{Channel, MAX_MESSAGE, Notice, Peer, PeerSettings, Session};
use lockball::{Arena, Bot, Game, Roster, Rules};

const SEED: u64 = 7;

/// A stand-in for a platform's messaging, which loses every fifth unreliable message.
struct Platform {
    incoming: Receiver<Vec<u8>>,
    outgoing: Sender<Vec<u8>>,
    sent: u32,
}

impl Platform {
    fn send(&mut self, bytes: &[u8], reliable: bool) {
        self.sent += 1;
        if reliable || !self.sent.is_multiple_of(5) {
            self.outgoing.send(bytes.to_vec()).ok();
        }
    }
}

/// One player's game loop. It gives the final hash.
fn play(game: &Game<'_>, index: usize, mut platform: Platform) -> u64 {
    let start = game.kickoff(Roster::teams_of(1), SEED);
    let mut peer = Peer::new(game.clone(), start, index, PeerSettings::rollback(2), &mut []).expect("sound settings");
    let (mut bot, clock, mut buffer) = (Bot::new(index, SEED), Instant::now(), [0; MAX_MESSAGE]);
    let other = 1 - index as u32;

    while peer.ending().is_none() {
        let now = clock.elapsed();
        for bytes in platform.incoming.try_iter() {
            peer.handle_message(now, other, &bytes);
        }
        while let Some(notice) = peer.poll(now) {
            match notice {
                Notice::NeedInput => peer.set_input(bot.play(game, peer.timeline().world())),
                Notice::Desync { tick, .. } => panic!("the machines parted at tick {tick}"),
                _ => {}
            }
        }
        while let Some(message) = peer.poll_transmit(now, &mut buffer) {
            // With more peers, `message.to` says whose it is.
            platform.send(message.bytes, message.channel == Channel::Stream);
        }
        // A game would draw `peer.timeline().world()` here.
        thread::sleep(Duration::from_millis(16));
    }
    println!(
        "peer {index}: {} ticks agreed, hash {:016x}",
        peer.stats().agreed_ticks,
        peer.timeline().confirmed_hash()
    );
    peer.timeline().confirmed_hash()
}

fn main() -> Result<(), lockball::RuleError> {
    let mut rules = Rules::default();
    for name in ["countdown-seconds", "match-seconds", "overtime-seconds"] {
        rules.set(name, "1")?;
    }
    let game = &Game::new(rules, Arena::built_in())?;
    let ((to_second, from_first), (to_first, from_second)) = (channel(), channel());
    thread::scope(|scope| {
        let second = scope.spawn(|| play(game, 1, Platform { incoming: from_first, outgoing: to_first, sent: 0 }));
        let first = play(game, 0, Platform { incoming: from_second, outgoing: to_second, sent: 0 });
        assert_eq!(second.join().ok(), Some(first));
    });
    Ok(())
}

#[test]
fn both_peers_end_on_one_hash() {
    main().unwrap();
}
