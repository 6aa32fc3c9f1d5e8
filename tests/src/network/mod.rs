//! Matches over the simulated network, with every machine's notices checked as they come.

mod log;
pub mod soak;

use std::time::Duration;

use lockball::net::{
    Client, ClientSettings, Conditions, Ending, FULL_HISTORY, Notice, Peer, PeerSettings, Server, ServerSettings,
    Session, SimulatedNetwork, Throttle,
};
use lockball::{Bot, Game, Input, Roster, Rules, World};

pub use self::log::Log;

/// The key of every simulated server.
pub const KEY: [u8; 16] = *b"the key to tests";

/// A network model with its usual settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Peers that wait.
    Lockstep,
    /// Peers that guess.
    Rollback,
    /// A server, which is machine 0, and its clients.
    Served(Throttle),
}

impl Mode {
    /// The modes between peers.
    pub const PEERS: [Self; 2] = [Self::Lockstep, Self::Rollback];
    /// The modes with a server.
    pub const SERVED: [Self; 2] = [Self::Served(Throttle::Upstream), Self::Served(Throttle::Downstream)];
    /// Every mode.
    pub const ALL: [Self; 4] = [Self::PEERS[0], Self::PEERS[1], Self::SERVED[0], Self::SERVED[1]];

    /// The settings of a mode between peers.
    pub fn peers(self, players: usize) -> PeerSettings {
        if self == Self::Lockstep { PeerSettings::lockstep(players) } else { PeerSettings::rollback(players) }
    }
}

/// A link with this round trip and jitter in milliseconds, and this loss in percent.
pub fn link(latency: u64, jitter: u64, loss: u32) -> Conditions {
    let [latency, jitter] = [latency, jitter].map(Duration::from_millis);
    Conditions::perfect().latency(latency).jitter(jitter).loss_permille(10 * loss)
}

/// A match that is about to be played, and the memory that its machines borrow.
pub struct Fixture {
    /// The rules and the arena.
    pub game: Game<'static>,
    /// The first world.
    pub start: World,
    seed: u64,
    wire: Vec<u8>,
    histories: Vec<World>,
}

impl Fixture {
    /// A match with this many seconds on the clock, short pauses and hardly any overtime.
    pub fn new(team_size: usize, seconds: u32, seed: u64) -> Self {
        let mut rules = Rules::default();
        for (name, value) in
            [("match-seconds", seconds), ("overtime-seconds", 1), ("countdown-seconds", 0), ("goal-pause-seconds", 1)]
        {
            rules.set(name, &value.to_string()).unwrap();
        }
        let game = Game::new(rules, lockball::Arena::built_in()).unwrap();
        let start = game.kickoff(Roster::teams_of(team_size), seed);
        Self { game, start, seed, wire: Vec::new(), histories: Vec::new() }
    }

    /// A machine for every car.
    pub fn rig(&mut self, mode: Mode, link: Conditions) -> Rig<'_> {
        let players = self.start.cars().len();
        match mode {
            Mode::Served(throttle) => {
                self.served(ServerSettings::new(KEY).throttle(throttle).wait_for(players), players, link)
            }
            _ => self.peers(mode.peers(players), players, link),
        }
    }

    /// This many peers.
    pub fn peers(&mut self, settings: PeerSettings, count: usize, link: Conditions) -> Rig<'_> {
        self.build(count, link, |game, start, index, history| {
            AnySession::Peer(Peer::new(game, start, index, settings, history).unwrap().into())
        })
    }

    /// A server, and this many clients that each want a car.
    pub fn served(&mut self, settings: ServerSettings, clients: usize, link: Conditions) -> Rig<'_> {
        self.build(1 + clients, link, |game, start, index, history| match index {
            0 => AnySession::Server(Server::new(game, start, settings, history).unwrap().into()),
            _ => AnySession::Client(Client::new(game, ClientSettings::player(KEY, [index as u8; 16])).into()),
        })
    }

    fn build<'a>(
        &'a mut self,
        count: usize,
        link: Conditions,
        role: impl Fn(Game<'a>, World, usize, &'a mut [World]) -> AnySession<'a>,
    ) -> Rig<'a> {
        self.wire = vec![0; count * SimulatedNetwork::STORAGE_PER_MACHINE];
        self.histories = vec![self.start.clone(); count * FULL_HISTORY];
        let histories = self.histories.chunks_mut(FULL_HISTORY).enumerate();
        let roles = histories.map(|(index, history)| role(self.game.clone(), self.start.clone(), index, history));
        let machines = roles.map(Machine::new).collect();
        Rig { network: SimulatedNetwork::new(count, link, self.seed, &mut self.wire).unwrap(), machines }
    }
}

/// A session of any kind.
#[expect(missing_docs)]
pub enum AnySession<'a> {
    Peer(Box<Peer<'a>>),
    Client(Box<Client<'a>>),
    Server(Box<Server<'a>>),
}

impl AnySession<'_> {
    /// What all kinds share.
    pub fn session(&mut self) -> &mut dyn Session {
        match self {
            Self::Peer(peer) => peer.as_mut(),
            Self::Client(client) => client.as_mut(),
            Self::Server(server) => server.as_mut(),
        }
    }
}

/// A session, its player and its log.
pub struct Machine<'a> {
    /// The session.
    pub role: AnySession<'a>,
    /// What it has said.
    pub log: Log,
    /// While this is set, it runs no frames.
    pub frozen: bool,
    /// Gives the player's `n`th input, in place of the bot.
    pub script: Option<fn(usize) -> Input>,
    bot: Option<Bot>,
}

impl<'a> Machine<'a> {
    /// A machine that has just been switched on.
    pub fn new(role: AnySession<'a>) -> Self {
        Self { role, log: Log::default(), frozen: false, script: None, bot: None }
    }

    /// A client that has just been switched on.
    pub fn client(game: Game<'a>, settings: ClientSettings) -> Self {
        Self::new(AnySession::Client(Client::new(game, settings).into()))
    }

    /// Plants a desync on a peer or a client.
    pub fn corrupt_at(&mut self, tick: u32) {
        match &mut self.role {
            AnySession::Peer(peer) => peer.corrupt_at(tick),
            AnySession::Client(client) => client.corrupt_at(tick),
            AnySession::Server(_) => panic!("a server is right by definition"),
        }
    }

    fn run_frame(&mut self, network: &mut SimulatedNetwork<'_>) {
        network.run_frame(self.role.session(), |session, notice| {
            self.log.note(session, notice);
            if notice == Notice::NeedInput {
                let bot = self.bot.get_or_insert_with(|| Bot::new(session.slot().unwrap(), 0));
                let played = bot.play(session.timeline().game(), session.timeline().world());
                let input = self.script.map_or(played, |script| script(self.log.given.len()));
                self.log.given.push(input);
                session.set_input(input);
            }
        });
    }
}

/// Machines on a network.
pub struct Rig<'a> {
    /// What joins them.
    pub network: SimulatedNetwork<'a>,
    /// By address.
    pub machines: Vec<Machine<'a>>,
}

impl Rig<'_> {
    /// No match in these tests needs this much time, so a livelock fails instead of hanging.
    const PATIENCE: Duration = Duration::from_secs(3600);

    /// The session at an address.
    pub fn session(&mut self, index: usize) -> &mut dyn Session {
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

    /// Runs until every machine that is not frozen has ended.
    pub fn run_to_end(&mut self) {
        self.run_until(|rig| rig.machines.iter().all(|machine| machine.frozen || machine.log.ending.is_some()));
    }

    /// Plays to the end, and asserts that every machine that is not frozen finished on the same hash, had the same hash
    /// for every tick that it confirmed, and raised no alarm.
    pub fn assert_all_finish_alike(&mut self) {
        self.run_to_end();
        let awake = self.machines.iter().enumerate().filter(|(_, machine)| !machine.frozen);
        let (_, first) = awake.clone().next().unwrap();
        for (index, Machine { log, .. }) in awake {
            assert_eq!(log.ending, Some(Ending::Finished), "machine {index}");
            assert_eq!(log.desync_ticks(), [0; 0], "machine {index} raised a false alarm");
            assert_eq!(log.last_hash, first.log.last_hash, "machine {index} ended on another hash");
            assert!(log.ticks.iter().all(|(tick, ours)| first.log.ticks.get(tick) == Some(ours)), "machine {index}");
        }
    }
}
