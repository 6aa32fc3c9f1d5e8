//! Rigid bodies with no cars: two bots race marbles by rollback, over a simulated link with 10% loss.
//!
//! `cargo run --example marbles -- race.html` also writes a page on which to watch the race.

mod game;

use std::error::Error;
use std::time::Duration;

use game::{Marbles, RaceEvent};
use lockball::Simulation;
use lockball::net::{Conditions, CueStatus, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
use lockball::replay::{Film, Labels};

fn main() -> Result<(), Box<dyn Error>> {
    let film = race()?;
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, film.page())?;
    }
    Ok(())
}

fn race() -> Result<Film, Box<dyn Error>> {
    let marbles = Marbles::new()?;
    let start = marbles.start()?;
    let peer = |index| {
        Peer::with_simulation(marbles.clone(), start.clone(), index, PeerSettings::rollback(2), &mut []).map(Box::new)
    };
    let (mut peers, mut winners) = ([peer(0)?, peer(1)?], [None; 2]);
    let mut film = Film::new(&marbles.level, &start.scene).with_labels(&Labels::new().title("Marbles"));

    let link = Conditions::perfect().latency(Duration::from_millis(120)).loss_permille(100);
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link, 7, &mut storage)?;
    while peers.iter().any(|peer| peer.ending().is_none()) {
        let machine = network.next_machine();
        network.run_frame(&mut *peers[machine], |peer, notice| match notice {
            Notice::NeedInput => {
                assert!(peer.timeline().tick() < 1800, "half a minute is too long for this race");
                peer.set_input(marbles.bot_input(peer.timeline().world(), machine, &mut Default::default()))
            }
            Notice::Cue { status: CueStatus::Confirmed, event: RaceEvent::Won { player }, .. } => {
                winners[machine] = Some(player)
            }
            Notice::Confirmed { .. } if machine == 0 => film.record(&peer.timeline().confirmed().scene),
            Notice::Desync { tick, .. } => panic!("the machines parted at tick {tick}"),
            _ => {}
        });
    }

    for (peer, winner) in peers.iter().zip(winners) {
        let (stats, race, hash) = (peer.stats(), peer.timeline().confirmed(), peer.timeline().confirmed_hash());
        println!(
            "{winner:?} won after {} ticks and {} rollbacks, hash {hash:016x}",
            stats.agreed_ticks, stats.rollbacks
        );
        assert!(winner.is_some() && winner == race.winner && hash == peers[0].timeline().confirmed_hash());
        assert!(
            stats.rollbacks > 0
                && race.scene.body(race.seesaw)?.position() != start.scene.body(race.seesaw)?.position()
        );
    }
    Ok(film)
}

#[test]
fn both_peers_see_one_marble_win() {
    race().unwrap();
}
