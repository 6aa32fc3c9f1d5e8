//! The command on replays of a game that it has never seen.

#[path = "../../examples/magnets/game.rs"]
mod magnets;

use std::fs::File;
use std::time::Duration;

use lockball::net::{Conditions, FULL_HISTORY, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
use lockball::replay::{Labels, SimulationRecorder};
use lockball::{Game, Roster};
use magnets::{FULL_CHARGE, Magnets, State};

use crate::run::Scratch;

#[test]
fn diff_names_a_charge_that_was_corrupted_in_a_live_match() {
    let (scratch, game) = (Scratch::new(), Magnets(Game::standard()));
    let start = State { world: game.0.kickoff(Roster::teams_of(1), 7), charge: [FULL_CHARGE; _] };
    let mut histories = [(); 2].map(|()| vec![start.clone(); FULL_HISTORY]);
    let mut machines = Vec::from_iter(histories.iter_mut().enumerate().map(|(index, history)| {
        let file = File::create(scratch.path(&format!("{index}.lockball"))).unwrap();
        let peer = Peer::with_simulation(game.clone(), start.clone(), index, PeerSettings::rollback(2), history);
        (peer.unwrap(), SimulationRecorder::new(file, game.clone(), 0, &start, &Labels::new()).unwrap())
    }));
    machines[1].0.corrupt_with(100, |state| state.charge[1] = 5);

    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let link = Conditions::perfect().latency(Duration::from_millis(100));
    let mut network = SimulatedNetwork::new(2, link, 1, &mut storage).unwrap();
    while network.elapsed() < Duration::from_secs(3) {
        let (peer, recorder) = &mut machines[network.next_machine()];
        network.run_frame(peer, |peer, notice| {
            let timeline = peer.timeline();
            match notice {
                Notice::Confirmed { .. } => recorder.record(timeline.confirmed_inputs(), timeline.confirmed()),
                Notice::Desync { tick, .. } => recorder.record_desync(tick, timeline.evidence().unwrap().ours()),
                _ => Ok(()),
            }
            .unwrap();
        });
    }
    machines.into_iter().for_each(|(_, recorder)| _ = recorder.finish().unwrap());

    let report = String::from_utf8(scratch.run("replay diff 0.lockball 1.lockball", 1).stdout).unwrap();
    let line = report.lines().find(|line| line.contains("charge[1]")).unwrap_or_default();
    assert!(report.contains("at tick 100") && line.contains("480") && line.contains('5'), "{report}");
}
