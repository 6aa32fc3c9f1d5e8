//! Bots play Magnets in all three modes, over real sockets. Each machine is a thread, and each host records a replay.

mod game;

use std::{error::Error, fs::File, thread, time::Duration};

use game::{FULL_CHARGE, Magnets, State};
use lockball::net::{Client, ClientSettings, Notice, Peer, PeerSettings, Server, ServerSettings, Session};
use lockball::replay::{Labels, Replay, SimulationRecorder};
use lockball::transport::{Lobby, Role, Seating, Transport, random_secret};
use lockball::{Arena, Game, Roster, Rules, Simulation};

type Outcome<T = u64> = Result<T, Box<dyn Error + Send + Sync>>;
type Recorder = SimulationRecorder<Magnets, File>;

/// One machine's game loop, the same in every mode. It gives the final hash.
fn play(mut transport: Transport, session: &mut dyn Session<Magnets>, mut recorder: Option<Recorder>) -> Outcome {
    let mut bot = Default::default();
    while session.ending().is_none() {
        transport.run_frame(session, |session, notice| {
            let now = session.timeline();
            recorder.iter_mut().try_for_each(|file| file.handle_notice(now, notice)).expect("the disk has room");
            if let (Notice::NeedInput, Some(slot)) = (notice, session.slot()) {
                session.set_input(now.game().bot_input(now.world(), slot, &mut bot));
            }
        });
        thread::sleep(Duration::from_millis(4));
    }
    recorder.map(Recorder::finish).transpose()?;
    Ok(session.timeline().confirmed_hash())
}

fn main() -> Outcome<()> {
    let mut rules = Rules::default();
    ["countdown-seconds", "match-seconds", "overtime-seconds"].iter().try_for_each(|name| rules.set(name, "1"))?;
    let game = Magnets(Game::new(rules, Arena::built_in())?);
    let start = State { world: game.0.kickoff(Roster::teams_of(1), 7), charge: [FULL_CHARGE; _] };
    let (address, folder) = ("127.0.0.1:0".parse()?, tempfile::Builder::new().disable_cleanup(!cfg!(test)).tempdir()?);
    for mode in ["lockstep", "rollback", "server"] {
        let path = folder.path().join(format!("magnets-{mode}.lockball"));
        let recorder = Some(Recorder::new(File::create(&path)?, game.clone(), 0, &start, &Labels::new())?);
        let settings = if mode == "lockstep" { PeerSettings::lockstep(2) } else { PeerSettings::rollback(2) };
        let peer = |Seating { transport, index, .. }, recorder| {
            let mut peer = Peer::with_simulation(game.clone(), start.clone(), index, settings, &mut [])?;
            play(transport, &mut peer, recorder)
        };
        let (ours, theirs) = thread::scope(|scope| -> Outcome<_> {
            if mode == "server" {
                let (listening, link) = Transport::listen(address)?;
                let rules = ServerSettings::new(link.key()).wait_for(1);
                let player = ClientSettings::player(link.key(), random_secret()?);
                let mut server = Server::with_simulation(game.clone(), start.clone(), rules, &mut [])?;
                let mut client = Client::with_simulation(game.clone(), start.clone(), player);
                let other = scope.spawn(move || play(Transport::connect(&link)?, &mut client, None));
                return Ok((play(listening, &mut server, recorder)?, other.join().unwrap()?));
            }
            let (mut lobby, link) = Lobby::open(address, 2, 0)?;
            let other = scope.spawn(move || peer(Lobby::join(&link, Role::Player, None)?, None));
            while lobby.poll() > 0 && !other.is_finished() {
                thread::sleep(Duration::from_millis(4));
            }
            Ok((peer(lobby.start(&[])?, recorder)?, other.join().unwrap()?))
        })?;
        println!("{mode}: the machines ended on {ours:016x} and {theirs:016x}; see {}", path.display());
        assert!(ours == theirs && Replay::open(path)?.verify(&game)?.passed());
    }
    Ok(())
}

#[test]
fn every_mode_ends_on_one_hash_and_leaves_a_true_replay() {
    main().unwrap();
}
