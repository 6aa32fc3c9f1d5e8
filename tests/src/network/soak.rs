//! One seeded match and its rematch, with pauses, commands and split screens, on a link with every fault at once.

use std::time::Duration;

use lockball::BallState;
use lockball::math::Random;
use lockball::math::{Scalar, Vec3};
use lockball::net::{Conditions, Ending, MAX_LOCAL_PLAYERS, Stats};
use lockball::simulation::{Command, DEFAULT_COMMAND_BYTES, DEFAULT_PLAYERS};

use super::{Fixture, Mode, Playable, Rig, link, upheaval};
use crate::air_hockey::AirHockey;
use crate::armies::{Armies, March, UnitId};
use crate::magnets::{FULL_CHARGE, Magnets, State};

/// Which game a trial plays.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
#[expect(missing_docs)]
pub enum Sport {
    CarSoccer,
    Magnets,
    AirHockey,
    /// With a machine for each of 32 players on a server, or of 16 peers. Its snapshots travel in pieces.
    Armies,
}

/// A closure cannot be generic over the game.
macro_rules! with_fixture {
    ($trial:expr, $mode:expr, $sport:expr, $seconds:expr, |$fixture:ident| $play:expr) => {{
        let (soccer, hockey) = (Fixture::new($trial.team_size, $seconds, $trial.seed), AirHockey { seconds: $seconds });
        match $sport {
            Sport::CarSoccer => {
                let $fixture = soccer;
                $play
            }
            Sport::Magnets => {
                let start = State { world: soccer.start, charge: [FULL_CHARGE; _] };
                let $fixture = Fixture::<Magnets>::of(Magnets(soccer.game), start, $trial.seed);
                $play
            }
            Sport::AirHockey => {
                let $fixture = Fixture::<AirHockey>::of(hockey.clone(), hockey.face_off(), $trial.seed);
                $play
            }
            Sport::Armies => {
                let players = if Mode::PEERS.contains(&$mode) { 16 } else { 32 };
                let armies = Armies { players, units: 160, seconds: $seconds };
                let mut $fixture = Fixture::<Armies>::of(armies.clone(), armies.start(), $trial.seed);
                $fixture.history = 32;
                $play
            }
        }
    }};
}

/// What a seed stands for.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    seed: u64,
    /// The network model.
    pub mode: Mode,
    team_size: usize,
    link: Conditions,
}

impl Trial {
    /// Modes take turns. The first of every five rounds has each fault at its worst; the others draw them.
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let team_size = 1 + random.below(4) as usize;
        let frame_rate = [30, 60, 60, 144][random.below(4) as usize];
        let mut up_to = |most: u32| if (seed / 4).is_multiple_of(5) { most } else { random.below(most + 1) };
        let link = link(up_to(300).into(), up_to(50).into(), up_to(30))
            .duplication_permille(up_to(100))
            .outages(Duration::from_secs(10), Duration::from_millis(up_to(2000).into()))
            .drift_permille(up_to(10))
            .frame_rate(frame_rate);
        Self { seed, mode: Mode::ALL[(seed % 4) as usize], team_size, link }
    }

    /// Plays two matches of half of `seconds` each, panics unless all end alike with nobody lost, and gives each machine's figures.
    pub fn run(self, sport: Sport, seconds: u32) -> Vec<Stats> {
        with_fixture!(self, self.mode, sport, seconds.div_ceil(2), |fixture| self.play(fixture))
    }

    /// As [`run`](Self::run), in this mode, while machines are frozen, restarted and split. It also says of each machine
    /// whether it has the common result.
    pub fn run_upheaval(self, mode: Mode, sport: Sport, seconds: u32) -> Vec<(Stats, bool)> {
        let (seconds, random) = (seconds.div_ceil(2), Random::new(self.seed.rotate_left(32)));
        with_fixture!(self, mode, sport, seconds, |fixture| upheaval::play(fixture, mode, self.link, seconds, random))
    }

    fn play<G: Playable>(self, mut fixture: Fixture<G>) -> Vec<Stats> {
        let (mut random, start) = (Random::new(!self.seed), fixture.start.clone());
        let local_players = split_screens(fixture.game.players(&start), &mut random);
        let mut rig = fixture.party(self.mode, &local_players, self.link);
        let (mut said, hosts) = (Vec::new(), if Mode::PEERS.contains(&self.mode) { local_players.len() } else { 1 });
        // Chat goes to those who are there.
        rig.run_until(|rig| rig.machines.iter().all(|machine| !machine.log.ticks.is_empty()));
        for number in 1..=2 {
            while rig.machines.iter().any(|machine| machine.log.results.len() < number) {
                rig.run_for(random.below(2000).into());
                meddle(&mut rig, &mut random, &mut said);
            }
            // Peers take their time, one after the other.
            for host in (0..hosts).filter(|_| number == 1) {
                rig.run_for(random.below(500).into());
                rig.session(host).rematch(start.clone()).unwrap();
            }
        }
        let all_have_heard = |rig: &mut Rig<G>| {
            let from_others = |index| said.iter().filter(|&&author| author != index).count();
            rig.machines.iter().enumerate().all(|(index, machine)| machine.log.chat.len() == from_others(index))
        };
        rig.run_until(all_have_heard);
        for machine in &rig.machines {
            assert_eq!(machine.log.departures(), [], "a machine was given up");
            assert_eq!(machine.log.results, rig.machines[0].log.results);
            assert!(machine.log.commands.iter().all(|command| rig.machines[0].log.commands.contains(command)));
        }
        (0..hosts).for_each(|host| rig.session(host).leave());
        rig.assert_all_end_alike(Ending::Finished);
        (0..rig.machines.len()).map(|index| rig.session(index).stats()).collect()
    }
}

/// Shares the slots out among at least two machines. A match beyond the default size is there to have many.
pub(super) fn split_screens(mut slots: usize, random: &mut Random) -> Vec<usize> {
    if slots > DEFAULT_PLAYERS {
        return vec![1; slots];
    }
    let mut machines = vec![1];
    slots -= 1;
    while slots > 0 {
        let wanted = if random.below(3) == 0 { 1 + random.below(MAX_LOCAL_PLAYERS as u32) as usize } else { 1 };
        machines.push(wanted.min(slots));
        slots -= wanted.min(slots);
    }
    machines
}

/// Some machine chats, and resumes, pauses, drops the ball or marches. `said` gets the author of each message.
pub(super) fn meddle<G: Playable>(rig: &mut Rig<'_, G>, random: &mut Random, said: &mut Vec<usize>) {
    let index = random.below(rig.machines.len() as u32) as usize;
    let session = rig.session(index);
    let height = Scalar::from_int(100 + random.below(900) as i16);
    let commands = match random.below(8) {
        _ if session.is_paused() => vec![Command::Resume],
        0 => vec![Command::Pause],
        1 => vec![Command::set_ball(BallState::at(Vec3::new(Scalar::ZERO, Scalar::ZERO, height))); 6],
        _ if G::MAX_COMMAND_BYTES > DEFAULT_COMMAND_BYTES => {
            let march = March {
                units: (0..random.below(2000)).map(UnitId).collect(),
                to: Vec3::new(height, height, Scalar::ZERO),
            };
            vec![Command::custom(&march).unwrap(); 6]
        }
        _ => Vec::new(),
    };
    // Between matches, or with too many waiting, they are refused.
    commands.into_iter().for_each(|command| _ = session.command(command));
    said.extend(session.chat(b"nice shot").is_ok().then_some(index));
}
