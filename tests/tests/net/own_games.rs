//! Games other than car soccer: the two examples, and one that presses against every limit.

use lockball::net::{ClientSettings, Ending, Notice, Peer, PeerSettings, Refusal, ServerSettings, Throttle};
use lockball::simulation::{BotMemory, BotPolicy, Simulation, diff};
use lockball::{Input, World};
use lockball_tests::network::soak::{Sport, Trial};
use lockball_tests::network::{AnySession, Fixture, KEY, Kind, Machine, Mode, link};

use crate::magnets::{FULL_CHARGE, MagnetEvent, Magnets, State};

const UPSTREAM: Mode = Mode::Served(Throttle::Upstream);

fn magnets(team_size: usize, seconds: u32) -> Fixture<Magnets> {
    let Fixture { game, start, .. } = Fixture::new(team_size, seconds, 1);
    Fixture::of(Magnets(game), State { world: start, charge: [FULL_CHARGE; _] }, 1)
}

#[test]
fn both_examples_end_on_one_hash_on_the_worst_link_of_the_soak() {
    for (sport, seed) in
        [Sport::Magnets, Sport::AirHockey].into_iter().flat_map(|sport| (0..4).map(move |seed| (sport, seed)))
    {
        let figures = Trial::new(seed).run(sport, 12);
        assert!(figures.iter().all(|stats| stats.messages_lost > 0), "{sport:?}, seed {seed}");
    }
}

#[test]
fn a_corrupted_charge_is_reported_at_its_own_tick_by_its_name() {
    for (mode, tick) in Mode::ALL.into_iter().flat_map(|mode| [1, 333].map(|tick| (mode, tick))) {
        let mut fixture = magnets(2, 4);
        let mut rig = fixture.rig(mode, link(200, 30, 20));
        rig.machines[2].corrupt_with(tick, |state| state.charge[3] ^= 1);
        rig.run_to_end();
        assert_eq!(rig.machines[0].log.desync_ticks(), [tick], "{mode:?}");
        let evidence = rig.session(2).timeline().evidence().unwrap();
        let fields = diff(evidence.ours().unwrap(), evidence.theirs().unwrap()).map(|field| field.name().to_string());
        assert_eq!((evidence.tick(), fields.collect()), (tick, vec!["charge[3]".to_owned()]), "{mode:?}");
    }
}

#[test]
fn a_game_of_ones_own_has_impacts_in_its_timeline() {
    let mut fixture = magnets(1, 10);
    let mut rig = fixture.rig(Mode::Rollback, link(100, 10, 5));
    rig.run_until(|rig| rig.session(0).timeline().impacts().next().is_some());
    let timeline = rig.session(0).timeline();
    let (event, impact) = timeline.impacts().next().unwrap();
    assert!(matches!(event, MagnetEvent::Soccer(_)) && impact.strength.to_f64() > 0.0, "{event:?}");
    assert_eq!((timeline.impact(event), timeline.impact(MagnetEvent::Drained { car: 0 })), (Some(impact), None));
}

#[test]
fn a_magnet_pulls_the_ball_until_its_charge_is_gone() {
    let Fixture { game, mut start, .. } = magnets(1, 10);
    let (pull, mut events) = (crate::magnets::Controls { magnet: true, ..Default::default() }, Vec::new());
    (0..200).for_each(|_| game.step(&mut start, &[pull, Default::default()], &mut events));
    assert_eq!(start.charge[..2], [0, FULL_CHARGE]);
    assert!(start.world.ball().position().y.to_f64() < -200.0, "{:?}", start.world.ball());
    assert_eq!(events.iter().filter(|&&event| event == MagnetEvent::Drained { car: 0 }).count(), 1);
}

/// A state of 40 KB, inputs of any length and a rate of its own. It lasts two seconds.
#[derive(Clone)]
struct Ledger {
    edition: u64,
}

type Pages = (u32, Vec<u8>);

impl Simulation for Ledger {
    type State = Pages;
    /// Each number takes from 1 to 10 bytes.
    type Input = [u64; 7];
    type Event = ();

    const TICK_RATE: u32 = 100;
    const MAX_SNAPSHOT_BYTES: usize = 50_000;

    fn fingerprint(&self) -> u64 {
        self.edition
    }

    fn step(&self, (tick, pages): &mut Pages, inputs: &[[u64; 7]], _: &mut impl Extend<()>) {
        *tick += 1;
        pages[*tick as usize] = lockball::simulation::hash(inputs) as u8;
    }

    fn is_over(&self, &(tick, _): &Pages) -> bool {
        tick == 200
    }

    /// Of only the bytes that these tests change, since a debug build is slow over 40,000.
    fn hash(&self, (tick, pages): &Pages) -> u64 {
        lockball::simulation::hash(&(tick, &pages[..=200], pages.last()))
    }
}

fn ledger() -> Fixture<Ledger> {
    Fixture::of(Ledger { edition: 1 }, (0, vec![7; 40_000]), 1)
}

#[test]
fn the_longest_inputs_arrive_whole_and_on_the_games_own_clock() {
    // Six numbers of 10 bytes and one of 4, all of which change on every tick.
    let longest = |n: usize| {
        [1, 2, 3, 4, 5, 6, 0]
            .map(|i| if i == 0 { 1 << 27 | n as u64 } else { lockball::simulation::hash(&(n as u64, i)) | 1 << 63 })
    };
    let mut fixture = ledger();
    let mut rig = fixture.peers(PeerSettings::rollback(2).prediction_window(60), 2, link(300, 20, 10));
    rig.machines.iter_mut().for_each(|machine| machine.script = Some(longest));
    rig.assert_all_finish_alike();
    assert!(rig.machines[1].log.used(0).into_iter().eq((0..200).map(longest)));

    drop(rig);
    let mut rig = fixture.rig(UPSTREAM, link(20, 0, 0));
    rig.machines.iter_mut().for_each(|machine| machine.script = Some(longest));
    rig.run_until(|rig| !rig.machines[0].log.ticks.is_empty());
    let began = rig.network.elapsed();
    rig.assert_all_finish_alike();
    assert!((2000..2300).contains(&(rig.network.elapsed() - began).as_millis()), "{:?}", rig.network.elapsed());
    assert!(rig.machines[0].log.used(0)[20..].iter().all(|input| input[0] >> 63 == 1));
}

#[test]
fn a_large_state_is_joined_repaired_and_compared() {
    for mode in [Mode::Rollback, UPSTREAM] {
        let mut fixture = ledger();
        let mut rig = fixture.rig(mode, link(60, 10, 5));
        rig.machines[1].corrupt_with(50, |(_, pages)| pages[39_999] = 8);
        rig.run_to_end();
        let evidence = rig.session(1).timeline().evidence().unwrap();
        let fields: Vec<_> =
            diff(evidence.ours().unwrap(), evidence.theirs().unwrap()).map(|field| field.to_string()).collect();
        assert_eq!((evidence.tick(), fields), (50, vec!["[1][39999]: 8 != 7".to_owned()]));
        assert_eq!(rig.machines[0].log.last_hash == rig.machines[1].log.last_hash, mode == UPSTREAM);
    }
}

#[test]
fn a_state_that_is_too_long_is_refused() {
    let too_large =
        Peer::with_simulation(Ledger { edition: 1 }, (0, vec![0; 50_000]), 0, PeerSettings::rollback(2), &mut []);
    assert!(too_large.err().unwrap().to_string().contains("MAX_SNAPSHOT_BYTES"));
}

#[test]
fn an_input_that_is_too_long_ends_the_session_with_the_reason() {
    let mut fixture = ledger();
    let mut rig = fixture.rig(Mode::Lockstep, link(20, 0, 0));
    rig.machines[0].script = Some(|_| [u64::MAX; 7]);
    rig.run_to_end();
    assert_eq!(rig.machines[0].log.ending, Some(Ending::InputTooLong));
}

#[test]
fn machines_with_different_games_refuse_each_other() {
    let strangers = [Kind::Peer(1, PeerSettings::rollback(2)), Kind::Client(ClientSettings::player(KEY, KEY))];
    for (mode, kind) in [Mode::Rollback, UPSTREAM].into_iter().zip(strangers) {
        let mut fixture = ledger();
        let stranger = kind.session(&Ledger { edition: 2 }, fixture.start.clone(), &mut []);
        let mut rig = fixture.rig(mode, link(20, 0, 0));
        rig.machines[1] = Machine::new(stranger);
        rig.run_for(500);
        assert_eq!(rig.machines[1].log.ending, Some(Ending::Refused(Refusal::Setup)), "{mode:?}");
        assert!(!rig.machines[0].log.news.iter().any(|notice| matches!(notice, Notice::Joined { address: 1, .. })));
    }
}

/// Counts its ticks in its memory, and steers by that.
struct Counter(u64);

impl BotPolicy<World, Input> for Counter {
    fn fingerprint(&self) -> u64 {
        self.0
    }

    fn input(&self, _: &World, _: usize, memory: &mut BotMemory) -> Input {
        let ticks = memory.load().unwrap_or(0);
        assert!(memory.store(&(ticks + 1)));
        crate::numbered(ticks)
    }
}

#[test]
fn a_replaced_bot_plays_each_tick_once_however_often_it_is_rolled_back() {
    for mode in [Mode::Rollback, UPSTREAM] {
        let mut fixture = Fixture::new(2, 3, 1);
        let mut rig = match mode {
            Mode::Rollback => fixture.peers(mode.peers(2), 2, link(200, 20, 10)),
            _ => fixture.served(ServerSettings::new(KEY).wait_for(1), 1, link(200, 20, 10)),
        };
        for machine in &mut rig.machines {
            match &mut machine.role {
                AnySession::Peer(peer) => peer.set_bot(&Counter(1)),
                AnySession::Server(server) => server.set_bot(&Counter(1)),
                AnySession::Client(_) => {}
            }
        }
        rig.assert_all_finish_alike();
        let used = rig.machines[1].log.used(3);
        assert!(rig.session(1).stats().rollbacks > 10 && used.len() >= 360);
        assert!(used.iter().copied().eq((0..used.len()).map(crate::numbered)), "{mode:?}");
    }
}

#[test]
fn peers_compare_their_bots_only_if_they_may_share_one() {
    let refused = Ending::Refused(Refusal::Bot);
    for (team_size, spectators, ending) in [(1, 0, Ending::Finished), (1, 1, refused), (2, 0, refused)] {
        let mut fixture = Fixture::new(team_size, 1, 1);
        let mut rig = fixture.peers(PeerSettings::rollback(2).spectators(spectators), 2 + spectators, link(40, 0, 0));
        let AnySession::Peer(peer) = &mut rig.machines[1].role else { unreachable!() };
        peer.set_bot(&Counter(77));
        rig.run_to_end();
        assert_eq!(rig.machines[1].log.ending, Some(ending));
    }
}
