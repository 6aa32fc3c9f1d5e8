//! A game that is not car soccer: two bots play air hockey by rollback, over a simulated link with 10% loss.

mod game;

use std::time::Duration;

use game::{AirHockey, HockeyEvent};
use lockball::Simulation;
use lockball::net::{Conditions, CueStatus, Notice, Peer, PeerSettings, Session, SettingsError, SimulatedNetwork};

fn main() -> Result<(), SettingsError> {
    let hockey = AirHockey { seconds: 60 };
    let peer =
        |index| Peer::with_simulation(hockey.clone(), hockey.face_off(), index, PeerSettings::rollback(2), &mut []);
    let (mut peers, mut goals) = ([peer(0)?, peer(1)?], [[0; 2]; 2]);

    let link = Conditions::perfect().latency(Duration::from_millis(120)).loss_permille(100);
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link, 7, &mut storage)?;
    while peers.iter().any(|peer| peer.ending().is_none()) {
        let machine = network.next_machine();
        network.run_frame(&mut peers[machine], |peer, notice| match notice {
            Notice::NeedInput => {
                peer.set_input(hockey.bot_input(peer.timeline().world(), machine, &mut Default::default()))
            }
            Notice::Cue { status: CueStatus::Confirmed, event: HockeyEvent::Goal { player }, .. } => {
                goals[machine][usize::from(player)] += 1;
            }
            Notice::Desync { tick, .. } => panic!("the machines parted at tick {tick}"),
            _ => {}
        });
    }

    for (peer, goals) in peers.iter().zip(goals) {
        let (stats, hash) = (peer.stats(), peer.timeline().confirmed_hash());
        println!(
            "{goals:?} after {} agreed ticks and {} rollbacks, hash {hash:016x}",
            stats.agreed_ticks, stats.rollbacks
        );
        assert_eq!((goals, stats.agreed_ticks), (peer.timeline().confirmed().score, 3600));
        assert!(goals != [0, 0], "a minute with no goal is no game");
    }
    Ok(())
}

#[test]
fn both_peers_agree_on_every_tick_and_every_goal() {
    main().unwrap();
}
