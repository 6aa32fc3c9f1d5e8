//! Machines on the simulated network, each with a player and a log.

use std::time::Duration;

use lockball::Game;
use lockball::net::{
    Client, ClientSettings, Ending, MAX_LOCAL_PLAYERS, Notice, Peer, Server, Session, SimulatedNetwork,
};
use lockball::simulation::BotMemory;

use super::fixture::Playable;
use super::log::Log;

/// A session of any kind.
#[expect(missing_docs)]
pub enum AnySession<'a, G: Playable = Game<'static>> {
    Peer(Box<Peer<'a, G>>),
    Client(Box<Client<'a, G>>),
    Server(Box<Server<'a, G>>),
}

impl<G: Playable> AnySession<'_, G> {
    /// What all kinds share.
    pub fn session(&mut self) -> &mut dyn Session<G> {
        match self {
            Self::Peer(peer) => peer.as_mut(),
            Self::Client(client) => client.as_mut(),
            Self::Server(server) => server.as_mut(),
        }
    }
}

/// A session, its player and its log.
pub struct Machine<'a, G: Playable = Game<'static>> {
    /// The session.
    pub role: AnySession<'a, G>,
    /// What it has said.
    pub log: Log<G>,
    /// While this is set, it runs no frames.
    pub frozen: bool,
    /// Gives the first player's `n`th input, in place of the bot.
    pub script: Option<fn(usize) -> G::Input>,
    /// By local player.
    bots: [BotMemory; MAX_LOCAL_PLAYERS],
}

impl<'a, G: Playable> Machine<'a, G> {
    /// A machine that has just been switched on.
    pub fn new(role: AnySession<'a, G>) -> Self {
        Self { role, log: Log::new(), frozen: false, script: None, bots: Default::default() }
    }

    /// Plants a desync on a peer or a client.
    pub fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut G::State)) {
        match &mut self.role {
            AnySession::Peer(peer) => peer.corrupt_with(tick, corrupt),
            AnySession::Client(client) => client.corrupt_with(tick, corrupt),
            AnySession::Server(_) => panic!("a server is right by definition"),
        }
    }

    fn run_frame(&mut self, network: &mut SimulatedNetwork<'_>) {
        let session = self.role.session();
        network.run_frame(session, |session, notice| {
            self.log.note(session, notice);
            if notice == Notice::NeedInput {
                for (player, memory) in self.bots.iter_mut().enumerate() {
                    let (Some(slot), timeline) = (session.local_slot(player), session.timeline()) else { break };
                    let mut input = timeline.game().bot_input(timeline.world(), slot, memory);
                    if player == 0 {
                        input = self.script.map_or(input, |script| script(self.log.given.len()));
                        self.log.given.push(input);
                    }
                    session.set_local_input(player, input);
                }
            }
        });
    }
}

impl<'a> Machine<'a> {
    /// A client that has just been switched on.
    pub fn client(game: Game<'static>, settings: ClientSettings) -> Self {
        Self::new(AnySession::Client(Client::new(game, settings).into()))
    }
}

/// Machines on a network.
pub struct Rig<'a, G: Playable = Game<'static>> {
    /// What joins them.
    pub network: SimulatedNetwork<'a>,
    /// By address.
    pub machines: Vec<Machine<'a, G>>,
}

impl<G: Playable> Rig<'_, G> {
    /// No match in these tests needs this much time, so a livelock fails instead of hanging.
    const PATIENCE: Duration = Duration::from_secs(3600);

    /// The session at an address.
    pub fn session(&mut self, index: usize) -> &mut dyn Session<G> {
        self.machines[index].role.session()
    }

    /// Runs frames until `done`.
    pub fn run_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        while !done(self) {
            assert!(self.network.elapsed() < Self::PATIENCE, "the match is stuck");
            let machine = &mut self.machines[self.network.next_machine()];
            if !machine.frozen {
                machine.run_frame(&mut self.network);
            }
        }
    }

    /// Lets this many milliseconds pass.
    pub fn run_for(&mut self, milliseconds: u64) {
        let end = self.network.elapsed() + Duration::from_millis(milliseconds);
        self.run_until(|rig| rig.network.elapsed() >= end);
    }

    /// Runs until every machine that is not frozen has seen this many matches end, and stayed for a rematch.
    pub fn run_to_result(&mut self, count: usize) {
        self.run_until(|rig| rig.machines.iter().all(|machine| machine.frozen || machine.log.results.len() >= count));
    }

    /// Runs until every machine that is not frozen has ended.
    pub fn run_to_end(&mut self) {
        self.run_until(|rig| rig.machines.iter().all(|machine| machine.frozen || machine.log.ending.is_some()));
    }

    /// Plays to the end, and asserts that every machine that is not frozen finished on the same hash, had the same hash
    /// for every tick that it confirmed, and raised no alarm.
    pub fn assert_all_finish_alike(&mut self) {
        self.assert_all_end_alike(Ending::Finished);
    }

    /// The same for any ending, and for the matches before the last too.
    pub fn assert_all_end_alike(&mut self, ending: Ending) {
        self.run_to_end();
        let awake = self.machines.iter().enumerate().filter(|(_, machine)| !machine.frozen);
        let (_, first) = awake.clone().next().unwrap();
        for (index, Machine { log, .. }) in awake {
            assert_eq!(log.ending, Some(ending), "machine {index}");
            assert_eq!(log.desync_ticks(), [0; 0], "machine {index} raised a false alarm");
            assert_eq!(log.last_hash, first.log.last_hash, "machine {index} ended on another hash");
            let firsts = first.log.earlier_matches.iter().chain([&first.log.ticks]).rev();
            for (ticks, firsts) in log.earlier_matches.iter().chain([&log.ticks]).rev().zip(firsts) {
                assert!(ticks.iter().all(|(tick, ours)| firsts.get(tick) == Some(ours)), "machine {index}");
            }
        }
    }
}
