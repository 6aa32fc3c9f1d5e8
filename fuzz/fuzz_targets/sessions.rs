//! Three machines under a network that the fuzzer runs: it delays, drops, repeats and rewrites their messages, and
//! makes their clocks jump, while they chat, give commands, kick and play rematches. It also freezes and restarts them.
//! No session may panic or spin, and until a message is rewritten none may raise an alarm.
//!
//! The sessions are built in place with no room to spare, which is where an index would run out first.

#![no_main]

use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::time::Duration;

use lockball::net::{
    Capacity, Channel, Client, ClientSettings, InPlace, MAX_DATAGRAM, MAX_MESSAGE, Message, Name, Notice, Peer,
    PeerSettings, Permissions, Server, ServerSettings, Session, Throttle,
};
use lockball::simulation::Command;
use lockball::{Arena, BallState, Game, Input, Roster, Rules, World};

const MACHINES: usize = 3;
/// One machine steps every tick, so a stale state that another has kept raises an alarm.
const HISTORIES: [usize; MACHINES] = [0, 24, 3];
const MOST_STEPS: usize = 64;
/// Each restart needs memory of its own.
const MOST_RESTARTS: usize = 2;
const TIMEOUT: Duration = Duration::from_millis(600);

type AnySession<'a> = Box<dyn Session<InPlace<'a>> + 'a>;

type Memory<'a> = (&'a mut Game<'a>, &'a mut [MaybeUninit<u8>], &'a mut [World]);

struct Network<'a> {
    sessions: [AnySession<'a>; MACHINES],
    clocks: [Duration; MACHINES],
    /// The sender, the receiver and the bytes.
    in_flight: VecDeque<(u32, usize, Vec<u8>)>,
    honest: bool,
    mode: u8,
    spare: Vec<Memory<'a>>,
}

fn short_game<'a>() -> Game<'a> {
    let mut rules = Rules::default();
    for (name, value) in [("countdown-seconds", "0"), ("match-seconds", "2"), ("overtime-seconds", "1")] {
        rules.set(name, value).unwrap();
    }
    Game::new(rules, Arena::built_in()).unwrap()
}

fn session<'a>(mode: u8, index: usize, seed: u64, (game, storage, history): Memory<'a>) -> AnySession<'a> {
    let start = game.kickoff(Roster::teams_of(if mode % 8 >= 2 { 2 } else { 1 }), 1);
    let throttle = if mode & 1 == 0 { Throttle::Upstream } else { Throttle::Downstream };
    let (rematches, names) = (mode >= 128, [Name::new("Ada").unwrap(); 2]);
    let input_delay = u32::from(mode >> 3);
    let capacity = Capacity::new(start.cars().len(), input_delay + 8)
        .spectators(matches!(mode % 8, 0 | 1 | 6 | 7).into())
        .evidence(index > 0)
        .rejoining(index != 1 || mode >= 8);
    let peers = match (mode % 8, index) {
        (0, _) => PeerSettings::lockstep(2).spectators(1),
        (1, _) => PeerSettings::rollback(2).prediction_window(8).spectators(1),
        (2, _) => PeerSettings::rollback(3).prediction_window(8),
        (3, _) => PeerSettings::rollback(3).prediction_window(8).owners(&[2, 0, 1, 2]),
        (_, 0) => {
            let settings = ServerSettings::new([0; 16]).throttle(throttle).timeout(TIMEOUT);
            let settings = settings.permissions(Permissions::ALL).rematches(rematches).seed(seed);
            return Box::new(Server::<InPlace>::in_place(storage, capacity, game, &start, settings, history).unwrap());
        }
        (kind, _) => {
            let player = ClientSettings::player([0; 16], [index as u8; 16]).local_players(index).names(&names);
            let settings = if kind >= 6 && index == 2 { ClientSettings::spectator([0; 16]) } else { player };
            let mut client =
                Box::new(Client::<InPlace>::in_place(storage, capacity, game, &start, settings.seed(seed)).unwrap());
            client.set_history(history);
            return client;
        }
    };
    let settings = peers
        .rematches(rematches)
        .names(&names)
        .input_delay(input_delay)
        .timeout(TIMEOUT)
        .start_timeout(5 * TIMEOUT)
        .seed(seed);
    Box::new(Peer::<InPlace>::in_place(storage, capacity, game, &start, index, settings, history).unwrap())
}

impl Network<'_> {
    fn step(&mut self, [action, a, b, c]: [u8; 4]) {
        let (machine, place) = (usize::from(a) % MACHINES, usize::from(a) % self.in_flight.len().max(1));
        match action % 16 {
            0..=3 => (0..MACHINES).for_each(|machine| self.frame(machine, 16 + u64::from(c), b, true)),
            4 => self.split_off(machine, b),
            5 => self.restart(machine),
            6 | 7 => self.frame(machine, b.into(), c, action < 128),
            8 => self.frame(machine, 10_000, c, true),
            9 => drop(self.in_flight.remove(place)),
            10 => self.in_flight.clear(),
            11 => self.in_flight.extend(self.in_flight.get(place).cloned()),
            12 => self.in_flight.rotate_left(place),
            13 => self.request(machine, b, c),
            _ => self.rewrite(place, action >> 4, b.into(), c),
        }
    }

    /// For longer than the timeout, `machine` is frozen or, with an odd `stick`, cut off.
    fn split_off(&mut self, machine: usize, stick: u8) {
        for other in (0..4).flat_map(|_| 0..MACHINES).filter(|&other| other != machine || stick % 2 == 1) {
            self.frame(other, 200, stick, true);
            self.in_flight.retain(|&(from, to, _)| to != machine && from as usize != machine);
        }
    }

    fn restart(&mut self, machine: usize) {
        if let Some(memory) = self.spare.pop() {
            self.sessions[machine] = session(self.mode, machine, 1 + self.spare.len() as u64, memory);
        }
    }

    /// Any of these may be refused.
    fn request(&mut self, machine: usize, what: u8, value: u8) {
        let session = &mut self.sessions[machine];
        let _ = match what % 16 {
            0 if value < 128 => return session.leave(),
            0 => return session.leave_now(),
            1 => session.kick(u32::from(value) % 4),
            2 => session.command(Command::Forfeit { slot: value % 4 }),
            3 | 4 => session.command(Command::Pause),
            5..=7 => session.command(Command::Resume),
            8 | 9 => {
                let Some(car) = session.timeline().world().cars().first() else { return };
                session.command(Command::set_ball(BallState::at(car.position())))
            }
            10..=12 => session.chat(&vec![value; value.into()]),
            _ => {
                let timeline = session.timeline();
                session.rematch(timeline.game().kickoff(timeline.world().roster(), 2))
            }
        };
    }

    fn rewrite(&mut self, place: usize, how: u8, offset: usize, byte: u8) {
        let Some((from, _, bytes)) = self.in_flight.get_mut(place) else { return };
        let offset = offset % (bytes.len() + 1);
        self.honest = false;
        match how {
            0 => *from = byte.into(),
            1 => bytes.truncate(offset),
            // This turns a short varint into a long one.
            2..=5 => drop(bytes.splice(offset..offset, vec![byte | 0x80; usize::from(how) - 1])),
            _ => bytes.get_mut(offset).into_iter().for_each(|old| *old = byte),
        }
    }

    fn frame(&mut self, machine: usize, milliseconds: u64, stick: u8, deliver: bool) {
        self.clocks[machine] += Duration::from_millis(milliseconds);
        let (session, now) = (&mut self.sessions[machine], self.clocks[machine]);
        self.in_flight.retain(|(from, to, bytes)| {
            let arrives = deliver && *to == machine;
            arrives.then(|| session.handle_message(now, *from, bytes)).is_none()
        });
        session.set_input(Input { throttle: 127, steer: stick as i8, jump: stick % 4 == 1, ..Input::NEUTRAL });
        for (count, notice) in std::iter::from_fn(|| session.poll(now)).enumerate() {
            assert!(count < 10_000, "poll does not come to an end");
            assert!(!self.honest || !matches!(notice, Notice::Desync { .. }), "a false alarm: {notice:?}");
        }
        let (mut buffer, queued) = ([0; MAX_MESSAGE], self.in_flight.len());
        while let Some(message) = session.poll_transmit(now, &mut buffer) {
            assert!(self.in_flight.len() < queued + 100, "poll_transmit does not come to an end");
            assert!(message.channel == Channel::Stream || message.bytes.len() <= MAX_DATAGRAM);
            assert!(Message::decode(message.bytes).is_ok());
            self.in_flight.push_back((machine as u32, message.to as usize, message.bytes.to_vec()));
        }
        session.stats();
    }
}

/// For each mode: the handshake, the first ticks, a whole match in long frames, and one with a pause, chat, a forfeit and
/// a rematch. Then each machine is frozen, cut off or restarted, and gets back in.
fn calm_matches() -> impl Iterator<Item = Vec<u8>> {
    let frames = |count, length| [0, 0, 0, length].repeat(count);
    let ask = move |machine, what, value| [vec![13, machine, what, value], frames(4, 20)].concat();
    let requests = [ask(1, 3, 0), ask(2, 10, 9), ask(1, 8, 0), ask(0, 5, 0), ask(0, 2, 1), ask(0, 2, 0)];
    let eventful = [frames(8, 20), requests.concat(), ask(0, 13, 0), ask(1, 13, 0), ask(2, 13, 0)].concat();
    let plain = [frames(2, 0), frames(8, 0), frames(40, 80)];
    (0..8).flat_map(move |mode| {
        let plain = plain.clone().map(|steps| [vec![mode], steps].concat());
        let upset = move |fault: [u8; 4]| [vec![136 + mode], frames(5, 0), fault.into(), frames(30, 100)].concat();
        let upsets =
            (0..3).flat_map(move |machine| [[4, machine, 0, 0], [4, machine, 1, 0], [5, machine, 0, 0]].map(upset));
        plain.into_iter().chain([[vec![128 + mode], eventful.clone()].concat()]).chain(upsets)
    })
}

libfuzzer_sys::fuzz_target!(init: lockball_fuzz::plant("sessions", calm_matches()), |bytes: &[u8]| {
    let Some((&mode, steps)) = bytes.split_first() else { return };
    let memory = |states| {
        let storage = vec![MaybeUninit::uninit(); Server::<InPlace>::storage_bytes(Capacity::FULL)];
        (short_game(), storage, vec![short_game().placeholder(); states])
    };
    let mut memories: Vec<_> = HISTORIES.into_iter().chain([0; MOST_RESTARTS]).map(memory).collect();
    let mut spare = memories.iter_mut().map(|(game, storage, history)| (game, &mut storage[..], &mut history[..]));
    let sessions = std::array::from_fn(|index| session(mode, index, 0, spare.next().unwrap()));
    let (clocks, in_flight, spare) = (Default::default(), VecDeque::new(), spare.collect());
    let mut network = Network { sessions, clocks, in_flight, honest: true, mode, spare };
    steps.as_chunks().0.iter().take(MOST_STEPS).for_each(|&step| network.step(step));
});
