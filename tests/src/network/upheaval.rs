//! A match and its rematch in which machines are frozen, restarted and split, for up to 30 s at a time.

use std::time::Duration;

use lockball::math::Random;
use lockball::net::{ClientSettings, Conditions, Ending, Notice, Permissions, ServerSettings, SimulatedNetwork, Stats};

use super::soak::{meddle, split_screens};
use super::{Fixture, KEY, Kind, Machine, Mode, Playable, Rig};

const LONGEST_FAULT_MS: u32 = 30_000;
/// Faults end this long before the last match can.
const CALM: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Freeze,
    Restart,
    Split,
    /// The victims can send, but not receive.
    Deafness,
}

struct Upheaval<'a, G: Playable> {
    rig: Rig<'a, G>,
    random: Random,
    mode: Mode,
    /// By peer, or by client.
    local_players: Vec<usize>,
    game: G,
    start: G::State,
    /// The earliest tick on which a match can end.
    match_ticks: u32,
    /// When each fault began or ended.
    faults: Vec<(Duration, Fault, Vec<usize>)>,
    /// By machine: when one of the link's own outages last cut it off.
    outages: Vec<Option<Duration>>,
}

/// Panics unless every machine that is connected for the last 10 s ends on the common hash, and any other says that it
/// did not. It gives each machine's figures, and whether it has the common result.
pub(super) fn play<G: Playable>(
    mut fixture: Fixture<G>,
    mode: Mode,
    link: Conditions,
    seconds: u32,
    mut random: Random,
) -> Vec<(Stats, bool)> {
    let (game, start) = (fixture.game.clone(), fixture.start.clone());
    let mut local_players = split_screens(game.players(&start), &mut random);
    local_players.resize((local_players.len() + random.below(2) as usize).min(G::MAX_PLAYERS), 0);
    let count = local_players.len() + usize::from(!Mode::PEERS.contains(&mode));
    let rig = fixture.build(count, link, |index| kind(mode, &local_players, index));
    let (match_ticks, faults, outages) = (seconds * G::TICK_RATE, Vec::new(), vec![None; count]);
    Upheaval { rig, random, mode, local_players, game, start, match_ticks, faults, outages }.play()
}

fn kind(mode: Mode, local_players: &[usize], index: usize) -> Kind {
    let owners: Vec<_> = local_players.iter().enumerate().flat_map(|(peer, &count)| vec![peer; count]).collect();
    let players = local_players.iter().filter(|&&count| count > 0).count();
    let patient = |client: ClientSettings| Kind::Client(client.timeout(Duration::from_secs(120)));
    match (mode, index) {
        (Mode::Served(throttle), 0) => {
            Kind::Server(ServerSettings::new(KEY).throttle(throttle).permissions(Permissions::ALL).matches(2))
        }
        (Mode::Served(_), _) if index > players => patient(ClientSettings::spectator(KEY)),
        (Mode::Served(_), _) => {
            patient(ClientSettings::player(KEY, [index as u8; 16]).local_players(local_players[index - 1]))
        }
        _ => Kind::Peer(
            index,
            mode.peers(players).owners(&owners).spectators(local_players.len() - players).rematches(true),
        ),
    }
}

impl<G: Playable> Upheaval<'_, G> {
    fn play(mut self) -> Vec<(Stats, bool)> {
        let machines = self.rig.machines.len();
        // The last fault of some sessions is never mended.
        let is_lasting = self.random.below(4) == 0;
        while !self.is_calm_due() {
            let calm = self.random.below(12_000);
            self.run_for(calm);
            let (fault, victims) = self.draw_fault();
            self.set(fault, &victims, true);
            let length = self.random.below(LONGEST_FAULT_MS + 1);
            self.run_for(length);
            self.set(fault, &victims, false);
        }
        let server = u32::from(self.is_served());
        let victims =
            Vec::from_iter(is_lasting.then(|| (server + self.random.below(machines as u32 - server)) as usize));
        // On a slow link, 10 s of the match take longer than that. Those who are out do not get the extra time.
        let deadline = self.rig.network.elapsed() + CALM;
        self.run_until(|upheaval| {
            assert!(upheaval.rig.network.elapsed() <= deadline, "some are still out in {}", upheaval.story());
            upheaval.is_whole()
        });
        self.set(Fault::Split, &victims, true);
        self.run_until(|upheaval| {
            let mut others = upheaval.rig.machines.iter().enumerate().filter(|(index, _)| !victims.contains(index));
            others.any(|(_, machine)| machine.log.ending.is_some())
        });
        let cut_off = [self.spectators_cut_off(&victims), victims].concat();
        self.run_until(|upheaval| upheaval.rig.machines.iter().all(|machine| machine.log.ending.is_some()));
        self.check(&cut_off);
        let has_result = |machine: &Machine<G>| machine.log.ending == Some(Ending::Finished);
        self.rig.machines.iter_mut().map(|machine| (machine.role.session().stats(), has_result(machine))).collect()
    }

    fn check(&self, cut_off: &[usize]) {
        let logs: Vec<_> = self.rig.machines.iter().map(|machine| &machine.log).collect();
        let finished: Vec<_> = logs.iter().filter(|log| log.ending == Some(Ending::Finished)).collect();
        // One of two machines cannot know that it is not the one that is out.
        let has_majority = logs.len() - cut_off.len() > 1;
        for (index, log) in logs.iter().enumerate() {
            let says_so = matches!(log.ending, Some(Ending::Alone | Ending::TimedOut | Ending::Stopped));
            let must_finish = has_majority && !cut_off.contains(&index);
            assert!(
                log.ending == Some(Ending::Finished) || says_so && !must_finish,
                "machine {index} in {}",
                self.story()
            );
            assert_eq!(log.desync_ticks(), [0; 0], "machine {index} raised a false alarm in {}", self.story());
        }
        for (log, other) in finished.iter().flat_map(|log| finished.iter().map(move |other| (log, other))) {
            assert_eq!(log.last_hash, other.last_hash, "results differ in {}", self.story());
            let differs = |(tick, ours): &(&u32, _)| other.ticks.get(tick).is_some_and(|theirs| theirs != *ours);
            assert_eq!(
                log.ticks.iter().find(differs).map(|(tick, _)| tick),
                None,
                "a tick that did not happen was kept in {}",
                self.story()
            );
        }
    }

    /// Players wait for each other through the link's outages, but peers drop a spectator that none of them can reach.
    fn spectators_cut_off(&self, victims: &[usize]) -> Vec<usize> {
        let was_hit = |peer: &usize| self.outages[*peer].is_some_and(|at| at + CALM >= self.rig.network.elapsed());
        let peers = (0..self.local_players.len()).filter(|peer| !self.is_served() && !victims.contains(peer));
        let (players, spectators): (Vec<_>, Vec<_>) = peers.partition(|&peer| self.local_players[peer] > 0);
        spectators.into_iter().filter(|spectator| was_hit(spectator) || players.iter().all(was_hit)).collect()
    }

    fn story(&self) -> String {
        let Self { mode, local_players, faults, rig, .. } = self;
        let logs = rig.machines.iter().map(|Machine { log, .. }| format!("\n{:?} after {:?}", log.ending, log.news));
        format!(
            "{mode:?} of {local_players:?} until {:?}: {faults:?}{}",
            rig.network.elapsed(),
            String::from_iter(logs)
        )
    }

    /// Any peer can be hit, and a server only by a split. One player always keeps the match.
    fn draw_fault(&mut self) -> (Fault, Vec<usize>) {
        let fault = [Fault::Freeze, Fault::Restart, Fault::Split, Fault::Deafness][self.random.below(4) as usize];
        let machines = self.rig.machines.len();
        let players = self.local_players.iter().filter(|&&count| count > 0).count();
        let spared = if self.is_served() { 0 } else { self.random.below(players as u32) as usize };
        let first = (spared + 1 + self.random.below(machines as u32 - 1) as usize) % machines;
        let victims = (0..machines).filter(|&index| index == first || index != spared && self.random.below(3) == 0);
        let victims = victims.collect();
        let has_match = is_in_match(&self.rig.machines[spared]);
        (if fault == Fault::Restart && !has_match { Fault::Freeze } else { fault }, victims)
    }

    fn set(&mut self, fault: Fault, victims: &[usize], is_on: bool) {
        self.faults.push((self.rig.network.elapsed(), fault, victims.to_vec()));
        for &victim in victims {
            self.rig.machines[victim].frozen = is_on && matches!(fault, Fault::Freeze | Fault::Restart);
            if fault == Fault::Restart && !is_on {
                let session =
                    kind(self.mode, &self.local_players, victim).session(&self.game, self.start.clone(), &mut []);
                self.rig.machines[victim] = Machine::new(session);
            }
            for other in (0..SimulatedNetwork::MAX_MACHINES).filter(|other| !victims.contains(other)) {
                self.rig.network.set_cut(victim, other, is_on && fault == Fault::Split);
                self.rig.network.set_cut(other, victim, is_on && matches!(fault, Fault::Split | Fault::Deafness));
            }
        }
    }

    fn is_served(&self) -> bool {
        !Mode::PEERS.contains(&self.mode)
    }

    fn is_whole(&self) -> bool {
        self.rig.machines.iter().all(|machine| is_in_match(machine) || machine.log.ending.is_some())
    }

    fn is_calm_due(&mut self) -> bool {
        let latest = self.match_ticks - CALM.as_secs() as u32 * G::TICK_RATE;
        let mut timelines = self.rig.machines.iter_mut().map(|machine| machine.role.session().timeline());
        timelines.any(|timeline| timeline.match_number() == 2 && timeline.confirmed_tick() >= latest)
    }

    fn run_for(&mut self, milliseconds: u32) {
        let end = self.rig.network.elapsed() + Duration::from_millis(milliseconds.into());
        self.run_until(|upheaval| upheaval.rig.network.elapsed() >= end || upheaval.is_calm_due());
    }

    /// Each machine that may do so asks for the rematch, and leaves after it.
    fn run_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        while !done(self) {
            self.rig.run_for(50);
            if let Some(machine) = self.rig.network.machine_in_outage() {
                self.outages[machine] = Some(self.rig.network.elapsed());
            }
            if self.random.below(20) == 0 {
                meddle(&mut self.rig, &mut self.random, &mut Vec::new());
            }
            for machine in self.rig.machines.iter_mut().filter(|machine| !machine.frozen) {
                let (session, log) = (machine.role.session(), &machine.log);
                if session.timeline().match_number() == 1 {
                    session.rematch(self.start.clone()).ok();
                } else if log.is_between_matches {
                    session.leave();
                }
            }
        }
    }
}

fn is_in_match<G: Playable>(Machine { log, .. }: &Machine<G>) -> bool {
    let latest = log.news.iter().rfind(|notice| matches!(notice, Notice::Out | Notice::Back));
    !log.ticks.is_empty() && latest != Some(&Notice::Out)
}
