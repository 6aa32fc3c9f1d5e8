//! Peers that are given up, restart or come late, and what each machine then knows.

use std::mem::MaybeUninit;
use std::time::Duration;

use lockball::net::{
    Absence, Capacity, Channel, Ending, InPlace, Name, Notice, Peer, PeerSettings, Refusal, RequestError, Session,
    SimulatedNetwork,
};
use lockball::simulation::{BotMemory, BotPolicy, Command};
use lockball::{Game, Input, World};
use lockball_tests::network::soak::{Sport, Trial};
use lockball_tests::network::{AnySession, Fixture, Kind, Log, Machine, Mode, Rig, link};

use crate::numbered;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) fn settings(mode: Mode, players: usize) -> PeerSettings {
    mode.peers(players).timeout(TIMEOUT)
}

fn restart(rig: &mut Rig<'_>, index: usize, fixture: &Fixture, settings: PeerSettings) {
    rig.machines[index] =
        Machine::new(Kind::Peer(index, settings).session(&fixture.game, fixture.start.clone(), &mut []));
}

pub(crate) fn freeze(rig: &mut Rig<'_>, index: usize, milliseconds: u64) {
    rig.machines[index].frozen = true;
    rig.run_for(milliseconds);
    rig.machines[index].frozen = false;
}

pub(crate) fn split(rig: &mut Rig<'_>, part: &[usize], is_cut: bool) {
    for (&one, other) in part.iter().flat_map(|one| (0..8).map(move |other| (one, other))) {
        rig.network.set_cut(one, other, is_cut && !part.contains(&other));
        rig.network.set_cut(other, one, is_cut && !part.contains(&other));
    }
}

/// What it said of being out, in order.
pub(crate) fn story(log: &Log<Game<'static>>) -> Vec<&'static str> {
    let word = |notice: &Notice| match notice {
        Notice::Out => Some("out"),
        Notice::Undone { .. } => Some("undone"),
        Notice::Resynced { .. } => Some("resynced"),
        Notice::Back => Some("back"),
        _ => None,
    };
    log.news.iter().filter_map(word).collect()
}

pub(crate) fn endings(rig: &mut Rig<'_>) -> Vec<Option<Ending>> {
    rig.run_to_end();
    rig.machines.iter().map(|machine| machine.log.ending).collect()
}

/// All end on one hash, and each keeps only ticks that the others have too, or lack.
pub(crate) fn assert_one_match(rig: &mut Rig<'_>) {
    assert!(endings(rig).iter().all(|&ending| ending == Some(Ending::Finished)), "{:?}", endings(rig));
    for (one, other) in rig.machines.iter().flat_map(|one| rig.machines.iter().map(move |other| (&one.log, &other.log)))
    {
        assert_eq!((one.last_hash, one.desync_ticks()), (other.last_hash, vec![]));
        assert!(one.ticks.iter().all(|(tick, ours)| other.ticks.get(tick).is_none_or(|theirs| theirs == ours)));
    }
}

#[test]
fn a_frozen_player_gets_its_slot_back_on_an_agreed_tick() {
    for (mode, frozen) in Mode::PEERS.into_iter().flat_map(|mode| [(mode, 0), (mode, 2)]) {
        let mut fixture = Fixture::new(2, 8, 1);
        let mut rig = fixture.peers(settings(mode, 3), 3, link(60, 20, 10));
        rig.run_for(1000);
        freeze(&mut rig, frozen, 3000);
        rig.machines[frozen].script = Some(numbered);
        assert_one_match(&mut rig);
        assert_eq!(story(&rig.machines[frozen].log), ["out", "undone", "resynced", "back"]);
        assert_eq!(story(&rig.machines[1].log), [""; 0]);
        let absences = [0, 1, 2].map(|index| rig.session(index).timeline().absence(frozen).unwrap());
        let [Absence { last_tick, back_at: Some(back_at) }, ..] = absences else { panic!("{absences:?}") };
        assert_eq!((absences, rig.machines[1].log.departures()), ([absences[0]; 3], vec![(frozen as u32, last_tick)]));
        let used = rig.machines[1].log.used(frozen).split_off(back_at as usize);
        assert!(used.len() > 120 && rig.machines[frozen].log.given.windows(used.len()).any(|given| given == used));
    }
}

#[test]
fn the_others_do_not_wait_while_a_peer_is_let_in() {
    let mut fixture = Fixture::new(2, 10, 1);
    let mut rig = fixture.peers(settings(Mode::Rollback, 3), 3, link(100, 0, 0));
    rig.run_for(1000);
    freeze(&mut rig, 2, 2000);
    let before = rig.session(1).timeline().tick();
    rig.run_for(4000);
    let timeline = rig.session(1).timeline();
    assert!(timeline.absence(2).unwrap().back_at < Some(timeline.confirmed_tick()));
    assert!(timeline.tick() - before >= 470, "{} of 480 ticks", timeline.tick() - before);
}

#[test]
fn a_restarted_peer_is_back_before_it_would_have_timed_out_and_keeps_its_name() {
    for (players, restarted) in [(3, 1), (3, 0), (2, 0)] {
        let (mut fixture, copy) = (Fixture::new(2, 6, 1), Fixture::new(2, 6, 1));
        let plain = PeerSettings::rollback(players);
        let mut rig = fixture.peers(plain.names(&[Name::new("Ada").unwrap()]), players, link(40, 10, 2));
        rig.run_for(1500);
        restart(&mut rig, restarted, &copy, plain);
        rig.run_for(2500);
        let timeline = rig.session(restarted).timeline();
        assert!(timeline.absence(restarted).unwrap().back_at.unwrap() < timeline.confirmed_tick());
        assert_one_match(&mut rig);
        assert_eq!(story(&rig.machines[restarted].log), ["out", "resynced", "back"]);
        assert!((0..players).all(|index| rig.session(index).timeline().name(restarted) == "Ada"));
    }
}

#[test]
fn a_restarted_peer_waits_for_a_snapshot_that_is_slow() {
    let Fixture { game, start, .. } = Fixture::new(1, 20, 1);
    let peer =
        |index| Box::new(Peer::new(game.clone(), start.clone(), index, PeerSettings::rollback(2), &mut []).unwrap());
    let (mut peers, mut on_their_way) = ([peer(0), peer(1)], Vec::<(u64, usize, Vec<u8>)>::new());
    for (milliseconds, index) in (0..6000).step_by(10).flat_map(|time| [(time, 0), (time, 1)]) {
        if (milliseconds, index) == (1000, 0) {
            peers[0] = peer(0);
        }
        let (session, now) = (&mut peers[index], Duration::from_millis(milliseconds));
        for (_, _, bytes) in on_their_way.extract_if(.., |(arrival, to, _)| *arrival <= milliseconds && *to == index) {
            session.handle_message(now, 1 - index as u32, &bytes);
        }
        while session.poll(now).is_some() {}
        while let Some(message) = session.poll_transmit(now, &mut [0; lockball::net::MAX_MESSAGE]) {
            let delay = if message.channel == Channel::Stream { 3000 } else { 0 };
            on_their_way.push((milliseconds + delay, 1 - index, message.bytes.to_vec()));
        }
    }
    assert!(peers[0].stats().agreed_ticks > 120, "{:?}", peers[0].stats());
}

#[test]
fn a_late_peer_is_not_waited_for() {
    let mut fixture = Fixture::new(2, 6, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(3).spectators(1).late(&[2, 3]), 4, link(60, 10, 5));
    rig.machines[3].frozen = true;
    freeze(&mut rig, 2, 2000);
    assert!(rig.session(0).timeline().confirmed_tick() > 150);
    rig.run_for(500);
    rig.machines[3].frozen = false;
    assert_one_match(&mut rig);
    assert!(matches!(rig.session(3).timeline().absence(2), Some(Absence { last_tick: 0, back_at: Some(240..) })));
    assert_eq!((story(&rig.machines[0].log), rig.machines[0].log.departures()), (vec![], vec![]));
}

#[test]
fn a_host_that_starts_by_itself_again_does_not_replace_the_match() {
    let (mut fixture, copy) = (Fixture::new(1, 6, 1), Fixture::new(1, 6, 1));
    let settings = PeerSettings::rollback(2).late(&[1]);
    let mut rig = fixture.peers(settings, 2, link(60, 10, 5));
    rig.run_for(2500);
    restart(&mut rig, 0, &copy, settings);
    assert_one_match(&mut rig);
    assert_eq!(story(&rig.machines[0].log), ["out", "undone", "resynced", "back"]);
    assert_eq!(story(&rig.machines[1].log), ["out", "resynced", "back", "out", "back"]);
}

#[test]
fn a_spectator_that_is_cut_off_stops_and_comes_back_or_says_that_it_did_not() {
    for is_mended in [true, false] {
        let mut fixture = Fixture::new(1, 8, 1);
        let mut rig = fixture.peers(settings(Mode::Rollback, 2).spectators(1), 3, link(60, 10, 5));
        rig.run_for(1000);
        split(&mut rig, &[2], true);
        rig.run_for(4000);
        assert!(rig.session(2).timeline().confirmed_tick() < 120);
        assert_eq!(story(&rig.machines[2].log), ["out"]);
        split(&mut rig, &[2], !is_mended);
        if is_mended {
            assert_one_match(&mut rig);
        } else {
            assert_eq!(endings(&mut rig), [Ending::Finished, Ending::Finished, Ending::TimedOut].map(Some));
        }
    }
}

#[test]
fn bots_play_no_match_for_a_spectator_whose_players_left() {
    let mut fixture = Fixture::new(1, 8, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(2).spectators(1), 3, link(60, 10, 5));
    rig.run_for(1000);
    (0..2).for_each(|player| rig.session(player).leave());
    assert_eq!(endings(&mut rig), [Some(Ending::Stopped); 3]);
}

#[test]
fn a_peer_that_reaches_nobody_plays_no_match() {
    let mut fixture = Fixture::new(1, 1, 1);
    let mut rig = fixture.peers(PeerSettings::rollback(2), 2, link(60, 10, 5));
    rig.machines[0].frozen = true;
    assert_eq!((endings(&mut rig)[1], rig.machines[1].log.ticks.len()), (Some(Ending::TimedOut), 0));
}

#[test]
fn a_peer_that_is_let_in_on_the_last_tick_shares_the_result() {
    let mut fixture = Fixture::new(1, 2, 1);
    // It gives the match's last tick, and whether the peer was let in on that.
    let mut play = |thaw_tick: u32| {
        let mut rig = fixture.peers(settings(Mode::Rollback, 2), 2, link(60, 0, 0).frame_rate(240));
        rig.run_for(500);
        rig.machines[1].frozen = true;
        rig.run_until(|rig| rig.session(0).timeline().tick() >= thaw_tick || rig.session(0).ending().is_some());
        rig.machines[1].frozen = false;
        rig.run_to_end();
        if story(&rig.machines[1].log).contains(&"resynced") {
            assert_one_match(&mut rig);
        }
        let tick = rig.session(0).timeline().confirmed_tick();
        (tick, rig.machines[1].log.news.contains(&Notice::Resynced { tick }))
    };
    let (last, _) = play(u32::MAX);
    assert!((last - 40..last).any(|thaw_tick| play(thaw_tick).1));
}

#[test]
fn peers_that_restart_between_matches_wait_for_the_next() {
    let (mut fixture, copy) = (Fixture::new(2, 2, 1), Fixture::new(2, 2, 1));
    let settings = settings(Mode::Rollback, 3).rematches(true).start_timeout(3 * TIMEOUT);
    let mut rig = fixture.peers(settings, 3, link(60, 10, 5));
    rig.run_to_result(1);
    (0..2).for_each(|index| restart(&mut rig, index, &copy, settings));
    rig.run_for(10_000);
    assert!((0..2).all(|index| rig.machines[index].log.ending.is_none() && rig.machines[index].log.ticks.is_empty()));
    rig.session(2).rematch(copy.start.clone()).unwrap();
    rig.run_to_result(1);
    (0..3).for_each(|index| rig.session(index).leave());
    assert_one_match(&mut rig);
    assert_eq!(rig.session(0).timeline().match_number(), 2);
}

#[test]
fn peers_that_all_restart_one_after_the_other_begin_a_new_match() {
    let (mut fixture, copy) = (Fixture::new(1, 1, 1), Fixture::new(1, 1, 1));
    let mut rig = fixture.peers(PeerSettings::rollback(2).rematches(true), 2, link(60, 10, 5));
    rig.run_to_result(1);
    restart(&mut rig, 0, &copy, PeerSettings::rollback(2).rematches(true));
    rig.run_for(2000);
    restart(&mut rig, 1, &copy, PeerSettings::rollback(2).rematches(true));
    rig.run_for(6000);
    assert_eq!((rig.machines[0].log.results.len(), &rig.machines[0].log.results), (1, &rig.machines[1].log.results));
    assert_eq!(rig.machines[0].log.results[0].0, Ending::Finished);
}

#[test]
fn the_player_who_stays_is_not_alone_if_the_other_says_goodbye() {
    let mut fixture = Fixture::new(1, 2, 1);
    let mut rig = fixture.rig(Mode::Rollback, link(60, 10, 5));
    rig.run_for(1000);
    rig.session(0).leave();
    assert_eq!(endings(&mut rig), [Some(Ending::Stopped), Some(Ending::Finished)]);
    assert!(matches!(rig.session(1).timeline().absence(0), Some(Absence { last_tick: 60.., back_at: None })));
}

#[test]
fn the_next_peer_takes_over_from_a_host_that_left_and_a_kick_lasts() {
    let (mut fixture, copy) = (Fixture::new(2, 15, 1), Fixture::new(2, 15, 1));
    let mut rig = fixture.peers(settings(Mode::Rollback, 4), 4, link(60, 10, 5));
    rig.run_for(1000);
    assert_eq!(rig.session(1).kick(2), Err(RequestError::NotAllowed));
    rig.session(0).kick(3).unwrap();
    rig.run_for(3000);
    rig.machines[0].frozen = true;
    rig.run_for(2000);
    assert!((1..3).all(|index| rig.machines[index].log.news.contains(&Notice::Host { address: 1 })));
    (2..4).for_each(|index| restart(&mut rig, index, &copy, settings(Mode::Rollback, 4)));
    rig.run_for(3000);
    assert_eq!(rig.machines[3].log.ending, Some(Ending::Refused(Refusal::Kicked)));
    assert_eq!(story(&rig.machines[2].log), ["out", "resynced", "back"]);
    rig.session(1).kick(2).unwrap();
    rig.run_for(500);
    assert_eq!(rig.machines[2].log.ending, Some(Ending::Refused(Refusal::Kicked)));
}

#[test]
fn a_peer_is_let_into_a_paused_match_and_can_resume_it() {
    let (mut fixture, copy) = (Fixture::new(2, 4, 1), Fixture::new(2, 4, 1));
    let mut rig = fixture.peers(settings(Mode::Rollback, 3), 3, link(60, 10, 5));
    rig.run_for(1000);
    rig.session(2).command(Command::Pause).unwrap();
    rig.run_for(500);
    restart(&mut rig, 2, &copy, settings(Mode::Rollback, 3));
    rig.run_for(5000);
    assert!(rig.session(2).is_paused() && rig.session(0).timeline().confirmed_tick() < 160);
    rig.session(2).command(Command::Resume).unwrap();
    rig.session(2).chat(b"back").unwrap();
    assert_one_match(&mut rig);
    assert_eq!(rig.machines[1].log.chat.len(), 1);
}

#[test]
fn a_peer_that_cannot_reach_everyone_holds_nobody_up() {
    let mut fixture = Fixture::new(2, 10, 1);
    let mut rig = fixture.peers(settings(Mode::Rollback, 3), 3, link(60, 10, 5));
    rig.run_for(1000);
    rig.network.set_cut(2, 1, true);
    freeze(&mut rig, 2, 2000);
    rig.run_for(4000);
    assert_eq!((rig.machines[0].log.departures().len(), story(&rig.machines[2].log)), (1, vec!["out"]));
    rig.network.set_cut(2, 1, false);
    assert_one_match(&mut rig);
}

#[test]
fn two_peers_with_bots_of_their_own_can_rejoin() {
    struct Reverse;
    impl BotPolicy<World, Input> for Reverse {
        fn fingerprint(&self) -> u64 {
            1
        }

        fn input(&self, _: &World, _: usize, _: &mut BotMemory) -> Input {
            Input { throttle: -128, ..Input::NEUTRAL }
        }
    }
    let mut fixture = Fixture::new(1, 6, 1);
    let mut rig = fixture.peers(settings(Mode::Rollback, 2), 2, link(60, 10, 5));
    let AnySession::Peer(host) = &mut rig.machines[0].role else { unreachable!() };
    host.set_bot(&Reverse);
    rig.run_for(1000);
    freeze(&mut rig, 1, 2000);
    assert_one_match(&mut rig);
}

#[test]
fn a_late_peer_with_another_match_is_refused_and_disturbs_nobody() {
    let (mut fixture, other) = (Fixture::new(2, 6, 1), Fixture::new(2, 7, 1));
    let mut rig = fixture.peers(settings(Mode::Rollback, 3), 3, link(60, 10, 5));
    rig.run_for(1000);
    restart(&mut rig, 2, &other, settings(Mode::Rollback, 3));
    assert_eq!(endings(&mut rig), [Ending::Finished, Ending::Finished, Ending::Refused(Refusal::Setup)].map(Some));
}

#[test]
fn a_small_session_rejoins_only_if_it_and_the_host_have_the_capacity() {
    let Fixture { game, start, .. } = Fixture::new(2, 6, 1);
    let refused = Ending::Refused(Refusal::NoRejoining);
    for (rejoining, ending) in
        [([true, false, true], Ending::Finished), ([true, true, false], refused), ([false, true, true], refused)]
    {
        let capacities = [0, 1, 2].map(|peer| Capacity::new(4, [80, 8, 80][peer]).rejoining(rejoining[peer]));
        let mut storages = capacities.map(|room| vec![MaybeUninit::uninit(); Peer::<InPlace>::storage_bytes(room)]);
        let settings = settings(Mode::Rollback, 3).prediction_window(5);
        let make = |(index, storage): (usize, _)| {
            Peer::<InPlace>::in_place(storage, capacities[index], &game, &start, index, settings, &mut []).unwrap()
        };
        let mut peers: Vec<_> = storages.iter_mut().map(Vec::as_mut_slice).enumerate().map(make).collect();
        let wire = &mut vec![0; 3 * SimulatedNetwork::STORAGE_PER_MACHINE];
        let mut network = SimulatedNetwork::new(3, link(20, 5, 2), 1, wire).unwrap();
        while network.elapsed().as_secs() < 30 {
            let index = network.next_machine();
            let seconds = network.elapsed().as_secs();
            // It comes back in a pause, which it then ends with its first input, however short any ring is.
            let command = [(1, Command::Pause), (6, Command::Resume)].into_iter().find(|(at, _)| *at == seconds);
            let giver = if ending == Ending::Finished { 2 } else { 1 };
            if let Some((_, command)) = command.filter(|_| index == giver && network.elapsed().subsec_millis() < 17) {
                peers[index].command(command).unwrap();
            }
            if index != 2 || !(2..4).contains(&seconds) {
                network.run_frame(&mut peers[index], |_, _| {});
            }
        }
        let endings: Vec<_> = peers.iter().map(|peer| peer.ending()).collect();
        assert_eq!(endings, [Ending::Finished, Ending::Finished, ending].map(Some), "{rejoining:?}");
    }
}

#[test]
fn the_soak_survives_freezes_restarts_and_splits() {
    for seed in 0..24 {
        let trial = Trial::new(seed);
        let machines = trial.run_upheaval(trial.mode, Sport::AirHockey, 60);
        assert!(machines.iter().any(|(stats, _)| stats.agreed_ticks > 0), "{trial:?}");
    }
}
