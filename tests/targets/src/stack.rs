//! Holds against their budgets the stack that each conformance case takes, and the stack to make a session.

use core::hint::black_box;
use core::mem::MaybeUninit;

use lockball_core::net::{Capacity, Client, ClientSettings, InPlace, Peer, PeerSettings, Server, ServerSettings};
use lockball_core::{Game, Roster, conformance};

use crate::row;
use crate::start::board;

const CASE_BYTES: u32 = 21 * 1024;
const SESSION_BYTES: u32 = 4 * 1024;

pub(crate) fn run() -> bool {
    let mut fits = sessions();
    for case in conformance::cases() {
        let bytes = board::stack_bytes(&mut || fits &= case.run().is_ok());
        fits &= row("RAM", case.name, bytes, CASE_BYTES);
    }
    say!("all {:30}{:9}", "flash with these, bytes", board::flash_bytes());
    fits
}

#[inline(never)]
fn sessions() -> bool {
    let (game, capacity, key) = (Game::standard(), black_box(Capacity::FULL), [1; 16]);
    let start = game.kickoff(Roster::teams_of(4), 1);
    let storage = &mut [MaybeUninit::uninit(); Server::<InPlace>::storage_bytes(Capacity::FULL)];
    let mut made = 0;
    let peer = board::stack_bytes(&mut || {
        let peer = Peer::<InPlace>::in_place(storage, capacity, &game, &start, 0, PeerSettings::rollback(8), &mut []);
        made += u8::from(black_box(&peer).is_ok());
    });
    let server = board::stack_bytes(&mut || {
        let server = Server::<InPlace>::in_place(storage, capacity, &game, &start, ServerSettings::new(key), &mut []);
        made += u8::from(black_box(&server).is_ok());
    });
    let mut copy = game.clone();
    let mut lent = Some((&mut copy, storage));
    let client = board::stack_bytes(&mut || {
        let Some((game, storage)) = lent.take() else { return };
        let client = Client::<InPlace>::in_place(storage, capacity, game, &start, ClientSettings::player(key, key));
        made += u8::from(black_box(&client).is_ok());
    });
    let rows = [("to make a peer", peer), ("to make a server", server), ("to make a client", client)];
    rows.into_iter().fold(made == 3, |fits, (what, bytes)| fits & row("RAM", what, bytes, SESSION_BYTES))
}
