//! The games that the network tests play, and how their machines are made.

use std::fmt::Debug;

use lockball::net::{
    Client, ClientSettings, Conditions, FULL_HISTORY, Name, Peer, PeerSettings, Permissions, Server, ServerSettings,
    SimulatedNetwork,
};
use lockball::{Arena, Game, Roster, Rules, Simulation};

use super::rig::{AnySession, Machine, Rig};
use super::{KEY, Mode};

/// A simulation that the tests can copy and print.
pub trait Playable: Simulation<Input: Debug, Event: Debug> + Clone + 'static {}

impl<S: Simulation<Input: Debug, Event: Debug> + Clone + 'static> Playable for S {}

/// A kind of session, with its settings.
#[expect(missing_docs)]
pub enum Kind {
    Peer(usize, PeerSettings),
    Server(ServerSettings),
    Client(ClientSettings),
}

impl Kind {
    /// Makes a session of this kind.
    pub fn session<'a, S: Playable>(self, game: &S, start: S::State, history: &'a mut [S::State]) -> AnySession<'a, S> {
        let game = game.clone();
        match self {
            Kind::Peer(index, settings) => {
                AnySession::Peer(boxed(|| Peer::with_simulation(game, start, index, settings, history).unwrap()))
            }
            Kind::Server(settings) => {
                AnySession::Server(boxed(|| Server::with_simulation(game, start, settings, history).unwrap()))
            }
            Kind::Client(settings) => {
                let mut client = boxed(|| Client::with_simulation(game, start, settings));
                client.set_history(history);
                AnySession::Client(client)
            }
        }
    }
}

/// Gives each session a stack frame of its own. A debug build would otherwise make room for all three, many times over.
fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
    Box::new(make())
}

/// A match that is about to be played, and the memory that its machines borrow.
pub struct Fixture<G: Playable = Game<'static>> {
    /// The simulation.
    pub game: G,
    /// The first state.
    pub start: G::State,
    /// How many states each machine is lent.
    pub history: usize,
    seed: u64,
    wire: Vec<u8>,
    histories: Vec<Vec<G::State>>,
}

impl Fixture {
    /// Car soccer with this many seconds on the clock, short pauses and hardly any overtime.
    pub fn new(team_size: usize, seconds: u32, seed: u64) -> Self {
        let mut rules = Rules::default();
        for (name, value) in
            [("match-seconds", seconds), ("overtime-seconds", 1), ("countdown-seconds", 0), ("goal-pause-seconds", 1)]
        {
            rules.set(name, &value.to_string()).unwrap();
        }
        let game = Game::new(rules, Arena::built_in()).unwrap();
        let start = game.kickoff(Roster::teams_of(team_size), seed);
        Self::of(game, start, seed)
    }
}

impl<G: Playable> Fixture<G> {
    /// Any game. The seed is the network's.
    pub fn of(game: G, start: G::State, seed: u64) -> Self {
        Self { game, start, history: FULL_HISTORY, seed, wire: Vec::new(), histories: Vec::new() }
    }

    /// A machine for every slot.
    pub fn rig(&mut self, mode: Mode, link: Conditions) -> Rig<'_, G> {
        let players = self.game.players(&self.start);
        match mode {
            Mode::Served(throttle) => {
                self.served(ServerSettings::new(KEY).throttle(throttle).wait_for(players), players, link)
            }
            _ => self.peers(mode.peers(players), players, link),
        }
    }

    /// Machines that stay for rematches and may give any command, with these numbers of players each.
    pub fn party(&mut self, mode: Mode, local_players: &[usize], link: Conditions) -> Rig<'_, G> {
        let owners: Vec<_> = local_players.iter().enumerate().flat_map(|(peer, &count)| vec![peer; count]).collect();
        let names =
            |machine: usize| ["a", "b", "c", "d"].map(|letter| Name::new(&format!("{machine}{letter}")).unwrap());
        let Mode::Served(throttle) = mode else {
            let settings = mode.peers(local_players.len()).owners(&owners).rematches(true);
            return self.build(local_players.len(), link, |index| Kind::Peer(index, settings.names(&names(index))));
        };
        let server = ServerSettings::new(KEY).throttle(throttle).wait_for(owners.len());
        self.build(1 + local_players.len(), link, |index| match index.checked_sub(1) {
            None => Kind::Server(server.permissions(Permissions::ALL).rematches(true)),
            Some(client) => {
                let settings = ClientSettings::player(KEY, [index as u8; 16]);
                Kind::Client(settings.local_players(local_players[client]).names(&names(client)))
            }
        })
    }

    /// This many peers.
    pub fn peers(&mut self, settings: PeerSettings, count: usize, link: Conditions) -> Rig<'_, G> {
        self.build(count, link, |index| Kind::Peer(index, settings))
    }

    /// A server, and this many clients that each want a slot.
    pub fn served(&mut self, settings: ServerSettings, clients: usize, link: Conditions) -> Rig<'_, G> {
        self.build(1 + clients, link, |index| match index {
            0 => Kind::Server(settings),
            _ => Kind::Client(ClientSettings::player(KEY, [index as u8; 16])),
        })
    }

    /// Any machines.
    pub fn build(&mut self, count: usize, link: Conditions, kind: impl Fn(usize) -> Kind) -> Rig<'_, G> {
        self.wire = vec![0; count * SimulatedNetwork::STORAGE_PER_MACHINE];
        self.histories = vec![vec![self.start.clone(); self.history]; count];
        let histories = self.histories.iter_mut().enumerate();
        let sessions = histories.map(|(index, history)| kind(index).session(&self.game, self.start.clone(), history));
        let machines = sessions.map(Machine::new).collect();
        Rig { network: SimulatedNetwork::new(count, link, self.seed, &mut self.wire).unwrap(), machines }
    }
}
