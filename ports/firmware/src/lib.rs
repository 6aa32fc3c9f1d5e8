//! A 1v1 rollback match over a serial line. The board and the desktop both run this, with a port and a clock of their own.
#![no_std]

mod line;

use core::mem::MaybeUninit;
use core::time::Duration;

use embedded_io::{Read, ReadReady, Write};
use lockball_core::math::Scalar;
use lockball_core::net::{Capacity, Ending, InPlace, Notice, Peer, PeerSettings, Session};
use lockball_core::{Bot, Game, Roster, World};

use crate::line::Line;

const SEED: u64 = 7;
/// In ticks.
const INPUT_DELAY: u32 = 3;
const PREDICTION_WINDOW: u32 = 12;
const CAPACITY: Capacity = Capacity::new(2, INPUT_DELAY + PREDICTION_WINDOW);

type SmallPeer<'a> = Peer<'a, InPlace<'a>>;

/// What a match needs from the machine.
pub trait Machine: Read + ReadReady + Write {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// A number that differs each time the machine starts, so that a new match is not taken for the last one.
    fn seed(&self) -> u64;

    /// Shows a frame, and waits until the next is due.
    fn present(&mut self, world: &World);
}

/// One minute, with no overtime. It is made apart from the match, so that its rules leave the stack before that starts.
#[inline(never)]
pub fn game() -> Game<'static> {
    let mut rules = lockball_core::Rules::default();
    let changed = rules
        .set_value("match-seconds", Scalar::from_int(60))
        .and_then(|()| rules.set_value("overtime-seconds", Scalar::ZERO));
    // `expect` would cost the flash for printing the error.
    let Ok(game) = changed.and_then(|()| Game::new(rules, lockball_core::Arena::built_in())) else {
        panic!("bad rules")
    };
    game
}

/// Plays the car in `slot` until the match ends. Gives the reason, and the hash of the last confirmed tick.
#[inline(never)]
pub fn play<M: Machine>(game: &Game<'static>, slot: usize, machine: &mut M) -> Result<(Ending, u64), M::Error> {
    let storage = &mut [MaybeUninit::uninit(); SmallPeer::storage_bytes(CAPACITY)];
    let mut peer = join(storage, game, slot, machine.seed());
    let (mut line, mut player) = (Line::new(), Bot::new(slot, SEED));
    loop {
        let now = machine.now();
        line.receive(machine, |message| peer.handle_message(now, 1 - slot as u32, message))?;
        while let Some(notice) = peer.poll(now) {
            if notice == Notice::NeedInput {
                // A game reads its controls here.
                peer.set_input(player.play(game, peer.timeline().world()));
            }
        }
        line::send(machine, &mut peer, now)?;
        if let Some(ending) = peer.ending() {
            return Ok((ending, peer.timeline().confirmed_hash()));
        }
        machine.present(peer.timeline().world());
    }
}

#[inline(never)]
fn join<'a>(storage: &'a mut [MaybeUninit<u8>], game: &'a Game<'a>, slot: usize, seed: u64) -> SmallPeer<'a> {
    let start = game.kickoff(Roster::teams_of(1), SEED);
    let settings = PeerSettings::rollback(2).input_delay(INPUT_DELAY).prediction_window(PREDICTION_WINDOW).seed(seed);
    let Ok(peer) = SmallPeer::in_place(storage, CAPACITY, game, &start, slot, settings, &mut []) else {
        panic!("bad settings")
    };
    peer
}
