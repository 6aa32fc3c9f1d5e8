//! The command on replays of a game that it has never seen.

#[path = "../../examples/magnets/game.rs"]
mod magnets;

use std::fs::File;
use std::time::Duration;

use lockball::net::{
    Client, ClientSettings, Conditions, FULL_HISTORY, Notice, Peer, PeerSettings, Server, ServerSettings, Session,
    SimulatedNetwork,
};
use lockball::replay::{Labels, Loss, Replay, SimulationRecorder};
use lockball::{Game, Roster};
use magnets::{FULL_CHARGE, Magnets, State};

use crate::releases::tug::{Rope, Tug};
use crate::run::Scratch;

/// Records three seconds of two machines as `0.lockball` and `1.lockball`.
fn record(scratch: &Scratch, sessions: [&mut dyn Session<Magnets>; 2]) {
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let link = Conditions::perfect().latency(Duration::from_millis(100));
    let mut network = SimulatedNetwork::new(2, link, 1, &mut storage).unwrap();
    let mut recorders = [None, None];
    while network.elapsed() < Duration::from_secs(3) {
        let index = network.next_machine();
        network.run_frame(&mut *sessions[index], |session, notice| {
            let now = session.timeline();
            if let Some(recorder) = &mut recorders[index] {
                SimulationRecorder::handle_notice(recorder, now, notice).unwrap();
            } else if let Notice::Joined { .. } = notice {
                let file = File::create(scratch.path(&format!("{index}.lockball"))).unwrap();
                let (tick, labels) = (now.confirmed_tick(), Labels::new().names(["\u{1b}[2J"]));
                recorders[index] =
                    SimulationRecorder::new(file, now.game().clone(), tick, now.confirmed(), &labels).ok();
            }
        });
    }
    recorders.into_iter().for_each(|recorder| _ = recorder.unwrap().finish().unwrap());
}

#[test]
fn diff_names_a_charge_that_was_corrupted_in_a_live_match() {
    let game = Magnets(Game::standard());
    let start = State { world: game.0.kickoff(Roster::teams_of(1), 7), charge: [FULL_CHARGE; _] };
    let [first, second, third] = &mut [(); 3].map(|()| vec![start.clone(); FULL_HISTORY]);
    let [mut healthy, mut faulty] = [(0, first), (1, second)].map(|(index, history)| {
        Peer::with_simulation(game.clone(), start.clone(), index, PeerSettings::rollback(2), history).unwrap()
    });
    let settings = ServerSettings::new([1; 16]).wait_for(1);
    let mut server = Server::with_simulation(game.clone(), start.clone(), settings, third).unwrap();
    let mut client = Client::with_simulation(game, start, ClientSettings::player([1; 16], [2; 16]));
    faulty.corrupt_with(100, |state| state.charge[0] = 5);
    client.corrupt_with(100, |state| state.charge[0] = 5);

    for sessions in [[&mut healthy as &mut dyn Session<Magnets>, &mut faulty], [&mut server, &mut client]] {
        let scratch = Scratch::new();
        record(&scratch, sessions);
        let report = String::from_utf8(scratch.run("replay diff 0.lockball 1.lockball", 1).stdout).unwrap();
        let lines: Vec<_> = report.lines().collect();
        assert_eq!(lines[1], "Fields at tick 100 (A != B):", "{report}");
        assert!(
            lines[2].starts_with("  charge[0]: ") && lines[2].ends_with(" != 5") && !lines[3].starts_with(' '),
            "{report}"
        );
        assert!(scratch.output("replay diff 1.lockball 1.lockball").contains("agree on all"));

        let info = scratch.output("replay info 1.lockball");
        assert!(info.contains("desync   tick 100") && info.contains("intact") && !info.contains('\u{1b}'), "{info}");
        assert!(scratch.output("replay info 1.lockball --json").contains(r#""desyncs":[100]"#));
        for command in ["verify", "view", "export"] {
            scratch.assert_refused(&format!("replay {command} 0.lockball"), &["0.lockball", "another game"]);
        }
    }
}

#[test]
fn info_shows_what_a_peer_missed_and_that_it_ended_alone() {
    let (scratch, start) = (Scratch::new(), Rope::default());
    let settings = PeerSettings::rollback(2).timeout(Duration::from_secs(1));
    let mut peers = [0, 1].map(|index| Peer::with_simulation(Tug, start.clone(), index, settings, &mut []).unwrap());
    let mut recorders = ["0.lockball", "1.lockball"].map(|name| {
        SimulationRecorder::new(File::create(scratch.path(name)).unwrap(), Tug, 0, &start, &Labels::new()).unwrap()
    });
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, Conditions::perfect(), 1, &mut storage).unwrap();
    let mut has_undone = false;
    while network.elapsed() < Duration::from_secs(10) {
        let index = network.next_machine();
        network.set_cut(index, 1 - index, matches!(network.elapsed().as_secs(), 1..4 | 7..));
        peers[index].set_input(1 + index as u8);
        network.run_frame(&mut peers[index], |peer, notice| {
            has_undone |= index == 1 && matches!(notice, Notice::Undone { .. });
            recorders[index].handle_notice(peer.timeline(), notice).unwrap();
        });
    }
    recorders.into_iter().for_each(|recorder| _ = recorder.finish().unwrap());

    let [mut host, mut guest] = ["0.lockball", "1.lockball"].map(|name| Replay::open(scratch.path(name)).unwrap());
    let [Loss::Missing(gap), Loss::Alone { after }] = *guest.losses() else { panic!("{:?}", guest.losses()) };
    assert!(has_undone && guest.verify(&Tug).unwrap().mismatch.is_none());
    for tick in guest.ticks().take_while(|&tick| tick <= gap.last + 60) {
        assert_eq!(guest.hash_at(tick).unwrap(), host.hash_at(tick).unwrap(), "tick {tick}");
    }
    let info = scratch.output("replay info 1.lockball");
    for words in [&format!("missing  {gap}"), "left     the player of slot 0", &format!("others after tick {after}")] {
        assert!(info.contains(words) && !info.contains("intact"), "no {words} in {info}");
    }
    assert!(scratch.output("replay info 1.lockball --json").contains(r#""alone":true"#));
}
