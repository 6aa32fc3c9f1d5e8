//! Cars among props: two bots play by rollback, over a simulated link with 10% loss.
//!
//! `cargo run --example crates -- crates.html` also writes a page on which to watch them.

mod game;

use std::error::Error;
use std::time::Duration;

use game::{CrateEvent, Crates};
use lockball::net::{Conditions, CueStatus, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
use lockball::replay::MatchFilm;
use lockball::{Arena, Events, Game, Rules, Simulation};

/// On the heap, since a peer holds many states.
const BODIES: usize = lockball::rigid::GROWING;

fn main() -> Result<(), Box<dyn Error>> {
    let page = play()?.page();
    Ok(std::env::args_os().nth(1).map_or(Ok(()), |path| std::fs::write(path, page))?)
}

fn play() -> Result<MatchFilm, Box<dyn Error>> {
    let mut rules = Rules::default();
    for (name, value) in [("match-seconds", "20"), ("overtime-seconds", "0"), ("countdown-seconds", "1")] {
        rules.set(name, value)?;
    }
    let crates = Crates(Game::new(rules, Arena::built_in())?);
    let (start, settings) = (crates.start(4)?, PeerSettings::rollback(2));
    let peer = |index| Peer::with_simulation(crates.clone(), start.clone(), index, settings, &mut []).map(Box::new);
    let (mut peers, mut memories, mut heard) = ([peer(0)?, peer(1)?], <[_; 2]>::default(), [vec![], vec![]]);
    let mut film = MatchFilm::new(&crates.0, &start.world, &start.props);

    let link = Conditions::perfect().latency(Duration::from_millis(60)).loss_permille(100);
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link, 7, &mut storage)?;
    while peers.iter().any(|peer| peer.ending().is_none()) {
        let machine = network.next_machine();
        network.run_frame(&mut *peers[machine], |peer, notice| match notice {
            Notice::NeedInput => {
                peer.set_input(crates.bot_input(peer.timeline().world(), machine, &mut memories[machine]))
            }
            Notice::Cue { status: CueStatus::Confirmed, event, .. } => heard[machine].push(event),
            Notice::Confirmed { .. } if machine == 0 => {
                let state = peer.timeline().confirmed();
                film.record(&state.world, Events::default(), &state.props).expect("no tick is left out");
            }
            Notice::Desync { tick, .. } => panic!("the machines parted at tick {tick}"),
            _ => {}
        });
    }

    let (end, rollbacks) = (peers[0].timeline().confirmed(), peers[0].stats().rollbacks);
    let crashes = heard[0].iter().filter(|&&event| event == CrateEvent::Crash).count();
    let hits = heard[0].iter().filter(|event| matches!(event, CrateEvent::Hit { .. })).count();
    println!(
        "{:?} with the ball and {:?} with the other two, which were hit {hits} times",
        end.world.score(),
        end.score
    );
    println!("{crashes} crashes and {rollbacks} rollbacks, hash {:016x}", peers[0].timeline().confirmed_hash());
    assert!(
        peers[0].timeline().confirmed_hash() == peers[1].timeline().confirmed_hash()
            && heard[0].len() == heard[1].len()
    );
    assert!(crashes > 0 && hits > 0 && rollbacks > 0);
    Ok(film)
}

#[test]
fn both_peers_see_the_same_crashes() {
    play().unwrap();
}
