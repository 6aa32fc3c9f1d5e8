//! `cargo run --release --example armies`: a strategy game with a megabyte of state, on a simulated network.
//!
//! Two players drag boxes and send their armies about. A third joins late over a link of 1 Mbit/s, and shows a loading bar
//! while the others play on.

mod game;

use std::error::Error;
use std::time::Duration;

use game::{Armies, Kind, MAP_WIDTH, March, Orders};
use lockball::math::{Random, Vec3};
use lockball::net::{Conditions, Ending, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
use lockball::simulation::{Command, Simulation};

const LATECOMER: usize = 2;
const BOX_WIDTH: i16 = 400;

/// Stands in for a mouse: now and then it builds, or selects the units in a box and sends them somewhere.
fn give_orders(peer: &mut impl Session<Armies>, random: &mut Random) -> Result<(), Box<dyn Error>> {
    // An order in an input is set once, and reaches exactly one tick.
    peer.set_input(Orders { build: (random.below(100) == 0).then_some(Kind::Archer) });
    if let Some(slot) = peer.slot().filter(|_| random.below(30) == 0) {
        let [corner, to] = [(); 2].map(|()| {
            let [x, y] = [(); 2].map(|()| random.below((MAP_WIDTH - BOX_WIDTH) as u32) as i16);
            Vec3::from_ints(x, y, 0)
        });
        let selected =
            peer.timeline().world().select(slot as u8, corner, corner + Vec3::from_ints(BOX_WIDTH, BOX_WIDTH, 0));
        let march = Command::custom(&March { units: selected.take(1000).collect(), to }).ok_or("too many units")?;
        // It is refused while this peer is not in the match, as a game would show with a sound.
        peer.command(march).ok();
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    play(&Armies { players: 3, units: 17_000, seconds: 20 }).map(drop)
}

/// How a peer ended, and on which hash.
type Outcome = (Option<Ending>, u64);

fn play(game: &Armies) -> Result<Vec<Outcome>, Box<dyn Error>> {
    let settings = PeerSettings::lockstep(3).input_delay(3).late(&[LATECOMER]);
    let mut peers = Vec::new();
    for index in 0..3 {
        let mut peer = Peer::with_simulation(game.clone(), game.start(), index, settings, &mut [])?;
        peer.own_history(6);
        peers.push(peer);
    }
    let link = Conditions::perfect().latency(Duration::from_millis(80)).loss_permille(20);
    let mut storage = vec![0; 3 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(3, link, 7, &mut storage)?;
    network.set_bandwidth(LATECOMER, 1_000_000);

    let (mut random, mut shown, mut marches) = (Random::new(7), None, 0);
    while peers.iter().any(|peer| peer.ending().is_none()) {
        let (index, seconds) = (network.next_machine(), network.elapsed().as_secs());
        if index == LATECOMER && seconds < 2 {
            continue;
        }
        let peer = &mut peers[index];
        if peer.stats().inputs > 0 {
            give_orders(peer, &mut random)?;
        }
        network.run_frame(peer, |peer, notice| match notice {
            Notice::Confirmed { .. } if index == 0 => marches += peer.timeline().confirmed_commands().count(),
            Notice::Resynced { tick } => {
                println!("peer {index} is in at tick {tick}, after {} bytes", peer.stats().bytes_received)
            }
            Notice::Desync { tick, .. } => println!("peer {index} has desynced at tick {tick}"),
            Notice::Ended(why) => println!("peer {index}: {why}, on hash {:016x}", peer.timeline().confirmed_hash()),
            _ => {}
        });
        if let Some(loading) = peer.loading().filter(|_| shown.replace(seconds) != Some(seconds)) {
            let bar = "#".repeat((40 * loading.received / loading.total) as usize);
            println!(
                "[{bar:40}] of {} KB, while the others are at tick {}",
                loading.total / 1000,
                peers[0].timeline().tick()
            );
        }
    }
    network.check_overflow()?;
    let (battle, ticks) = (peers[0].timeline().confirmed(), game.seconds * Armies::TICK_RATE);
    println!(
        "{marches} marches in {ticks} ticks left {:?}",
        Vec::from_iter(battle.players.iter().map(|player| player.alive))
    );
    Ok(peers.iter().map(|peer| (peer.ending(), peer.timeline().confirmed_hash())).collect())
}

#[test]
fn the_latecomer_finishes_on_the_hash_of_the_others() {
    let results = play(&Armies { players: 3, units: 300, seconds: 6 }).unwrap();
    assert_eq!(results, [(Some(Ending::Finished), results[0].1); 3]);
}
