//! Three machines under a network that the fuzzer runs: it delays, drops, repeats and rewrites their messages, and
//! makes their clocks jump. No session may panic or spin, and until a message is rewritten none may raise an alarm.

#![no_main]

use std::collections::VecDeque;
use std::time::Duration;

use lockball::net::{
    Channel, Client, ClientSettings, MAX_DATAGRAM, MAX_MESSAGE, Message, Notice, Peer, PeerSettings, Server,
    ServerSettings, Session, Throttle,
};
use lockball::{Arena, Game, Input, Roster, Rules};

const MACHINES: usize = 3;
const MOST_STEPS: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(1);

struct Network {
    sessions: [Box<dyn Session>; MACHINES],
    clocks: [Duration; MACHINES],
    /// The sender, the receiver and the bytes.
    in_flight: VecDeque<(u32, usize, Vec<u8>)>,
    honest: bool,
}

fn session(mode: u8, index: usize) -> Box<dyn Session> {
    let mut rules = Rules::default();
    for (name, value) in [("countdown-seconds", "0"), ("match-seconds", "1"), ("overtime-seconds", "1")] {
        rules.set(name, value).unwrap();
    }
    let game = Game::new(rules, Arena::built_in()).unwrap();
    let start = game.kickoff(Roster::teams_of(if mode % 8 == 2 { 2 } else { 1 }), 1);
    let throttle = if mode & 1 == 0 { Throttle::Upstream } else { Throttle::Downstream };
    let peers =
        |settings: PeerSettings| settings.input_delay(u32::from(mode >> 3)).timeout(TIMEOUT).start_timeout(TIMEOUT);
    let peer = |settings| Box::new(Peer::new(game.clone(), start.clone(), index, peers(settings), &mut []).unwrap());
    match (mode % 8, index) {
        (0, _) => peer(PeerSettings::lockstep(2).spectators(1)),
        (1 | 3, _) => peer(PeerSettings::rollback(2).prediction_window(8).spectators(1)),
        (2, _) => peer(PeerSettings::rollback(3).prediction_window(8)),
        (_, 0) => {
            let settings = ServerSettings::new([0; 16]).throttle(throttle).timeout(TIMEOUT);
            Box::new(Server::new(game, start, settings, &mut []).unwrap())
        }
        (6 | 7, 2) => Box::new(Client::new(game, ClientSettings::spectator([0; 16]))),
        _ => Box::new(Client::new(game, ClientSettings::player([0; 16], [index as u8; 16]))),
    }
}

impl Network {
    fn step(&mut self, [action, a, b, c]: [u8; 4]) {
        let (machine, place) = (usize::from(a) % MACHINES, usize::from(a) % self.in_flight.len().max(1));
        match action % 16 {
            0..=5 => (0..MACHINES).for_each(|machine| self.frame(machine, 16 + u64::from(c), b, true)),
            6 | 7 => self.frame(machine, b.into(), c, action < 128),
            8 => self.frame(machine, 10_000, c, true),
            9 => drop(self.in_flight.remove(place)),
            10 => self.in_flight.clear(),
            11 => self.in_flight.extend(self.in_flight.get(place).cloned()),
            12 => self.in_flight.rotate_left(place),
            13 if b == 0 => self.sessions[machine].leave(),
            _ => self.rewrite(place, action >> 4, b.into(), c),
        }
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

/// For each mode: the handshake, the first ticks, and a whole match in long frames.
fn calm_matches() -> impl Iterator<Item = Vec<u8>> {
    let calm = |mode, (frames, length)| [vec![mode], [0, 0, 0, length].repeat(frames)].concat();
    (0..8).flat_map(move |mode| [(2, 0), (8, 0), (40, 80)].map(|frames| calm(mode, frames)))
}

libfuzzer_sys::fuzz_target!(init: lockball_fuzz::plant("sessions", calm_matches()), |bytes: &[u8]| {
    let Some((&mode, steps)) = bytes.split_first() else { return };
    let sessions = std::array::from_fn(|index| session(mode, index));
    let mut network = Network { sessions, clocks: Default::default(), in_flight: VecDeque::new(), honest: true };
    steps.as_chunks().0.iter().take(MOST_STEPS).for_each(|&step| network.step(step));
});
