//! Short matches over a bad simulated link. Every byte sent is folded in, so the wire format is checked too.

use core::time::Duration;

use super::checkpoints::{Trace, fold};
use super::driver::chase;
use crate::arena::Arena;
use crate::game::Game;
use crate::input::Input;
use crate::net::{
    Client, ClientSettings, Conditions, Ending, MAX_MESSAGE, Notice, Peer, PeerSettings, Server, ServerSettings,
    Session, SimulatedNetwork,
};
use crate::roster::Roster;
use crate::rules::Rules;
use crate::simulation::{BotMemory, BotPolicy};
use crate::world::World;

const SEED: u64 = 7;
/// Several times what a match needs.
const PATIENCE: Duration = Duration::from_secs(30);

struct Chaser;

impl BotPolicy<World, Input> for Chaser {
    fn fingerprint(&self) -> u64 {
        0
    }

    fn input(&self, world: &World, slot: usize, _: &mut BotMemory) -> Input {
        chase(world, slot)
    }
}

pub(super) fn rollback(trace: &mut dyn Trace) -> Option<()> {
    let game = short_game()?;
    let start = game.kickoff(Roster::teams_of(1), SEED);
    let peer = |index| Peer::new(game.clone(), start.clone(), index, PeerSettings::rollback(2), &mut []).ok();
    play([&mut peer(0)?, &mut peer(1)?], trace)
}

pub(super) fn server(trace: &mut dyn Trace) -> Option<()> {
    let (game, key) = (short_game()?, [7; 16]);
    let start = game.kickoff(Roster::teams_of(1), SEED);
    let mut server = Server::new(game, start, ServerSettings::new(key), &mut []).ok()?;
    let mut client = Client::new(Game::standard(), ClientSettings::player(key, key));
    server.set_bot(&Chaser);
    client.corrupt_at(150);
    play([&mut server, &mut client], trace)
}

fn short_game() -> Option<Game<'static>> {
    let mut rules = Rules::default();
    for (name, value) in [("countdown-seconds", "0"), ("match-seconds", "3"), ("overtime-seconds", "1")] {
        rules.set(name, value).ok()?;
    }
    Game::new(rules, Arena::built_in()).ok()
}

fn play(sessions: [&mut dyn Session; 2], trace: &mut dyn Trace) -> Option<()> {
    let link = Conditions::perfect().latency(Duration::from_millis(100)).jitter(Duration::from_millis(20));
    let link = link.loss_permille(100).duplication_permille(50).drift_permille(10);
    let (mut storage, mut buffer, mut traffic) = ([0; 8 * MAX_MESSAGE], [0; MAX_MESSAGE], 0);
    let mut network = SimulatedNetwork::new(2, link, SEED, &mut storage).ok()?;
    while sessions.iter().any(|session| session.ending().is_none()) && network.elapsed() < PATIENCE {
        let machine = network.next_machine();
        let session = &mut *sessions[machine];
        while let Some((from, bytes)) = network.receive(&mut buffer) {
            traffic = fold(traffic, bytes);
            session.handle_message(network.local_time(), from, bytes);
        }
        network.run_frame(session, |session, notice| match (notice, session.slot()) {
            (Notice::NeedInput, Some(slot)) => session.set_input(chase(session.timeline().world(), slot)),
            (Notice::Confirmed { .. }, _) if machine == 1 => {
                trace.record(session.timeline().confirmed_hash() ^ traffic)
            }
            _ => {}
        });
    }
    let [first, second] = sessions.map(|session| (session.ending(), session.timeline().confirmed_hash()));
    (first == second && first.0 == Some(Ending::Finished)).then_some(())
}
