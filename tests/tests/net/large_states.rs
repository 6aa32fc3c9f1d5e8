//! States of a megabyte: joining, repair and evidence on slow links, and hashing only now and then.

use std::io::Cursor;
use std::time::Duration;

use lockball::math::Random;
use lockball::net::{
    Channel, Client, ClientSettings, Conditions, Ending, MAX_DATAGRAM, Notice, Overflow, Peer, PeerSettings,
    Permissions, Server, ServerSettings, Session, SimulatedNetwork, Throttle,
};
use lockball::replay::{Labels, Replay, SimulationRecorder};
use lockball::simulation::{BotMemory, Command, Sender, Simulation, diff, hash};
use lockball::transport::Transport;
use lockball_tests::network::{Fixture, KEY, Kind, Machine, Mode, Rig, link};
use serde::{Deserialize, Serialize};

const UPSTREAM: Mode = Mode::Served(Throttle::Upstream);
const MEGABIT: u32 = 1_000_000;

/// A map that is large, and a digest of all that has happened. It compares every `INTERVAL` ticks.
#[derive(Clone)]
struct Realm<const RATE: u32, const INTERVAL: u32 = 1> {
    seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Land {
    tick: u32,
    digest: u64,
    gold: u8,
    map: Map,
}

/// Its snapshot has this many bytes. A debug build would be slow to copy and hash real ones on every tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Map(u32);

/// It can be written, but not read.
const INVALID: Map = Map(99_999);

impl<const RATE: u32, const INTERVAL: u32> Simulation for Realm<RATE, INTERVAL> {
    type State = Land;
    type Input = u8;
    type Event = ();

    const TICK_RATE: u32 = RATE;
    const HASH_INTERVAL: u32 = INTERVAL;
    const MAX_SNAPSHOT_BYTES: usize = 2_000_000;
    const MAX_COMMAND_BYTES: usize = 4096;

    fn fingerprint(&self) -> u64 {
        self.seconds.into()
    }

    fn players(&self, _: &Land) -> usize {
        3
    }

    fn step(&self, land: &mut Land, inputs: &[u8], _: &mut impl Extend<()>) {
        (land.tick, land.digest) = (land.tick + 1, hash(&(land.digest, inputs)));
    }

    fn apply_command(&self, land: &mut Land, _: Sender, command: &Command) {
        land.digest = hash(&(land.digest, command));
        land.map = command.read().map_or(land.map, |(_, map): (bool, Map)| map);
    }

    fn bot_input(&self, land: &Land, slot: usize, _: &mut BotMemory) -> u8 {
        (land.tick / 7) as u8 ^ slot as u8
    }

    fn is_over(&self, land: &Land) -> bool {
        land.tick > self.seconds * RATE
    }

    fn write_snapshot<'b>(&self, land: &Land, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        let snapshot = buffer.get_mut(..land.map.0 as usize)?;
        snapshot.iter_mut().enumerate().for_each(|(index, byte)| *byte = (index % 251) as u8);
        postcard::to_slice(land, snapshot).ok()?;
        Some(snapshot)
    }

    fn read_snapshot(&self, snapshot: &[u8]) -> Option<Land> {
        let land = postcard::from_bytes(snapshot).ok().filter(|land: &Land| land.map != INVALID)?;
        (self.write_snapshot(&land, &mut vec![0; snapshot.len()]) == Some(snapshot)).then_some(land)
    }
}

fn realm<const RATE: u32, const INTERVAL: u32>(bytes: u32, seconds: u32) -> Fixture<Realm<RATE, INTERVAL>> {
    Fixture::of(Realm { seconds }, Land { tick: 0, digest: 0, gold: 0, map: Map(bytes) }, 1)
}

/// Two players, and a third machine that is not switched on yet. It gives that one's index.
fn with_a_latecomer<const RATE: u32>(
    fixture: &mut Fixture<Realm<RATE>>,
    mode: Mode,
    link: Conditions,
) -> (Rig<'_, Realm<RATE>>, usize) {
    let late = if mode == UPSTREAM { 3 } else { 2 };
    let mut rig = fixture.build(late + 1, link, |index| match (mode, index) {
        (UPSTREAM, 0) => Kind::Server(ServerSettings::new(KEY).permissions(Permissions::ALL).wait_for(2)),
        (UPSTREAM, _) => Kind::Client(ClientSettings::player(KEY, [index as u8; 16])),
        _ => Kind::Peer(index, mode.peers(3).input_delay(RATE / 6).late(&[2])),
    });
    rig.machines[late].frozen = true;
    rig.run_until(|rig| rig.machines[1].log.ticks.len() > RATE as usize);
    (rig, late)
}

fn join_on_a_slow_link<const RATE: u32>(mode: Mode, bandwidth: u32, loss: u32, is_the_hosts_too: bool) {
    const BYTES: u32 = 1_000_000;
    let case = format!("{mode:?} at {RATE} ticks a second and {bandwidth} bit/s, with {loss} % loss");
    let mut fixture = realm::<RATE, 1>(BYTES, 30);
    let (mut rig, late) = with_a_latecomer(&mut fixture, mode, link(80, 5, loss));
    rig.network.set_bandwidth(late, bandwidth);
    rig.network.set_bandwidth(0, if is_the_hosts_too { bandwidth } else { 0 });
    rig.machines[late].frozen = false;
    let (began, first_tick) = (rig.network.elapsed(), rig.session(1).timeline().confirmed_tick());
    let (mut shown, mut last_tick, mut longest_stall, mut stall) = (Vec::new(), first_tick, 0, 0);
    while rig.machines[late].log.ticks.len() < 2 * RATE as usize {
        if rig.machines[late].log.ticks.is_empty() {
            assert!(rig.session(late).stats().bytes_received < u64::from(BYTES) * 12 / 10, "{case}");
        }
        rig.session(1).command(Command::Resume).unwrap();
        rig.session(1)
            .chat(b"hurry")
            .unwrap_or_else(|error| assert!(loss > 0 || is_the_hosts_too, "{error} in {case}"));
        rig.run_for(250);
        shown.extend(rig.session(late).loading().map(|loading| 100 * loading.received / loading.total));
        let tick = rig.session(1).timeline().confirmed_tick();
        stall = if std::mem::replace(&mut last_tick, tick) == tick { stall + 1 } else { 0 };
        longest_stall = stall.max(longest_stall);
    }
    let (seconds, least) = ((rig.network.elapsed() - began).as_secs_f64(), f64::from(8 * BYTES) / f64::from(bandwidth));
    let pace = f64::from(last_tick - first_tick) / seconds / f64::from(RATE);
    println!(
        "{case}: in after {:.1} s and {} bytes, others at {pace:.3}",
        seconds - 2.0,
        rig.session(late).stats().bytes_received
    );
    assert!(pace > 0.97 && longest_stall == 0, "{case}: the others played at {pace} of the rate");
    assert!(seconds < 2.0 * least + 4.0, "{case}: {seconds} s");
    assert!(shown.len() > 20 && shown[0] < 10 && shown.last() >= Some(&95), "{case}: {shown:?}");
    assert_eq!((rig.session(late).loading(), rig.session(late).stats().snapshots), (None, 1), "{case}");
    rig.assert_all_finish_alike();
    assert!(
        rig.machines.iter().all(|machine| machine.log.departures().iter().all(|&(_, tick)| tick > 30 * RATE)),
        "{case}"
    );
    assert_eq!(rig.network.check_overflow(), Ok(()));
}

#[test]
fn a_joiner_on_a_slow_link_is_sent_the_state_once_and_disturbs_nobody() {
    for mode in [Mode::Lockstep, Mode::Rollback, UPSTREAM] {
        join_on_a_slow_link::<20>(mode, MEGABIT, 0, false);
        join_on_a_slow_link::<20>(mode, MEGABIT, 0, true);
        join_on_a_slow_link::<20>(mode, 700_000, 5, false);
        // The match moves on by four rings of ticks meanwhile.
        join_on_a_slow_link::<120>(mode, MEGABIT, 2, false);
    }
}

#[test]
fn a_state_that_has_outgrown_its_limit_or_cannot_be_read_ends_only_the_joiners_session() {
    for (mode, map) in [Mode::Rollback, UPSTREAM].into_iter().flat_map(|mode| [(mode, Map(2_000_001)), (mode, INVALID)])
    {
        let mut fixture = realm::<20, 1>(100_000, 6);
        let (mut rig, late) = with_a_latecomer(&mut fixture, mode, link(40, 0, 0));
        rig.session(1).command(Command::custom(&(true, map)).unwrap()).unwrap();
        rig.run_for(1000);
        rig.machines[late].frozen = false;
        rig.run_to_end();
        assert!(matches!(rig.machines[late].log.ending, Some(Ending::StateUnreadable(_))), "{mode:?} with {map:?}");
        rig.machines[late].frozen = true;
        rig.assert_all_finish_alike();
    }
}

#[test]
fn a_client_that_is_still_loading_is_told_of_the_end_and_holds_up_no_result() {
    let mut fixture = realm::<20, 1>(1_900_000, 4);
    let (mut rig, late) = with_a_latecomer(&mut fixture, UPSTREAM, link(40, 0, 0));
    rig.network.set_bandwidth(late, MEGABIT);
    rig.machines[late].frozen = false;
    rig.run_for(3500);
    assert!(rig.session(late).loading().is_some());
    assert_eq!((rig.session(1).ending(), rig.session(1).timeline().absence(2)), (Some(Ending::Finished), None));
    rig.run_to_end();
    assert_eq!((rig.session(late).ending(), rig.session(late).loading()), (Some(Ending::Stopped), None));
}

#[test]
fn commands_do_not_flood_a_slow_link_during_a_repair_or_after_an_outage() {
    for (bytes, is_repaired) in [(900, true), (2000, true), (2000, false)] {
        let mut fixture = realm::<20, 1>(200_000, 30);
        let (mut rig, late) = with_a_latecomer(&mut fixture, UPSTREAM, link(200, 0, 0));
        rig.network.set_bandwidth(late, 400_000);
        rig.machines[late].frozen = false;
        rig.run_until(|rig| !rig.machines[late].log.ticks.is_empty());
        if is_repaired {
            rig.machines[late].corrupt_with(170, |land| land.gold += 1);
        }
        let before = rig.session(late).stats().bytes_sent;
        for turn in 0..70 {
            for machine in [1, late] {
                rig.session(machine).command(Command::from_bytes(&vec![turn; bytes]).unwrap()).unwrap();
            }
            rig.network.set_cut(0, late, !is_repaired && (10..28).contains(&turn));
            rig.run_for(166);
        }
        rig.run_to_end();
        let (case, stats) = (format!("{bytes} bytes, repaired: {is_repaired}"), rig.session(late).stats());
        assert_eq!((rig.session(late).ending(), stats.desyncs), (Some(Ending::Finished), is_repaired.into()), "{case}");
        assert_eq!(rig.machines[0].log.commands.len(), 140, "{case}");
        // Each command twice, the reports, and for those in datagrams 12 s of early repeats at 10 KB a second.
        let most = 2 * 70 * bytes + 30_000 + if bytes < MAX_DATAGRAM { 120_000 } else { 0 };
        assert!(stats.bytes_sent - before < most as u64, "{case}: {} bytes", stats.bytes_sent);
    }
}

#[test]
fn a_joiner_that_dies_or_restarts_halfway_costs_the_others_nothing() {
    for mode in [Mode::Rollback, UPSTREAM] {
        let mut fixture = realm::<20, 1>(300_000, 25);
        let (game, start) = (fixture.game.clone(), fixture.start.clone());
        let (mut rig, late) = with_a_latecomer(&mut fixture, mode, link(40, 0, 0));
        rig.network.set_bandwidth(late, MEGABIT);
        for seconds_away in [7, 0] {
            rig.machines[late].frozen = false;
            rig.run_until(|rig| rig.session(late).loading().is_some_and(|loading| loading.received > 150_000));
            let kind = match mode {
                UPSTREAM => Kind::Client(ClientSettings::player(KEY, [3; 16])),
                _ => Kind::Peer(2, mode.peers(3).late(&[2])),
            };
            rig.machines[late] = Machine::new(kind.session(&game, start.clone(), &mut []));
            rig.machines[late].frozen = true;
            let before = rig.session(1).timeline().confirmed_tick();
            rig.run_for(1000 * u64::from(seconds_away));
            assert!(rig.session(1).timeline().confirmed_tick() + 2 >= before + 20 * seconds_away, "{mode:?}");
        }
        rig.machines[late].frozen = false;
        rig.assert_all_finish_alike();
    }
}

#[test]
fn a_server_waits_for_its_players_to_load_each_match() {
    let mut fixture = realm::<20, 1>(1_000_000, 2);
    let start = fixture.start.clone();
    let mut rig = fixture.party(UPSTREAM, &[1, 2], link(40, 0, 0));
    rig.network.set_bandwidth(2, MEGABIT);
    rig.run_to_result(1);
    rig.session(0).rematch(start).unwrap();
    rig.run_to_result(2);
    let log = &rig.machines[2].log;
    assert_eq!((log.earlier_matches[0].len(), log.ticks.len(), rig.machines[1].log.ticks.len()), (41, 41, 41));
    let slot = rig.session(1).slot().unwrap();
    assert_eq!(rig.session(2).timeline().name(slot), "0a");
}

fn trace_a_desync<const INTERVAL: u32>(mode: Mode, bytes: u32, tick: u32) {
    let case = format!("{mode:?} with {bytes} bytes, every {INTERVAL} ticks, at tick {tick}");
    let mut fixture = realm::<20, INTERVAL>(bytes, 12);
    // As the guide says: the 5 ticks that a client predicts, the interval, and two round trips and 200 ms.
    fixture.history = 5 + INTERVAL as usize + 8;
    let mut rig = fixture.rig(mode, link(100, 10, 0).bandwidth(4 * MEGABIT));
    rig.machines[1].corrupt_with(tick, |land| land.gold = 1);
    rig.run_to_end();
    for index in if mode == UPSTREAM { 1..2 } else { 0..3 } {
        assert_eq!(rig.machines[index].log.desync_ticks()[0], tick.next_multiple_of(INTERVAL).min(241), "{case}");
        let evidence = rig.session(index).timeline().evidence().unwrap();
        let mut fields = diff(evidence.ours().expect(&case), evidence.theirs().expect(&case));
        assert_eq!((evidence.tick(), fields.next().unwrap().name().to_string()), (tick, "gold".into()), "{case}");
    }
    assert_eq!(rig.machines[0].log.last_hash == rig.machines[1].log.last_hash, mode == UPSTREAM, "{case}");
}

#[test]
fn a_desync_is_narrowed_to_its_tick_and_field_however_seldom_hashes_are_compared() {
    for mode in [Mode::Lockstep, Mode::Rollback, UPSTREAM] {
        for (bytes, tick) in [(100, 41), (100, 60), (500_000, 47), (500_000, 60), (100, 241)] {
            trace_a_desync::<1>(mode, bytes, tick);
            trace_a_desync::<20>(mode, bytes, tick);
        }
    }
}

#[test]
fn two_replays_name_the_tick_and_field_of_a_desync_that_was_narrowed() {
    let mut fixture = realm::<20, 20>(100_000, 8);
    let (game, start) = (fixture.game.clone(), fixture.start.clone());
    let mut rig = fixture.rig(Mode::Lockstep, link(60, 10, 0));
    rig.machines[1].corrupt_with(47, |land| land.gold = 1);
    let mut recorders =
        [(); 3].map(|()| SimulationRecorder::new(Vec::new(), game.clone(), 0, &start, &Labels::new()).unwrap());
    while (0..3).any(|index| rig.session(index).ending().is_none()) {
        let index = rig.network.next_machine();
        rig.network.run_frame(rig.machines[index].role.session(), |session, notice| {
            recorders[index].handle_notice(session.timeline(), notice).unwrap();
        });
    }
    let [mut sound, mut faulty, _] =
        recorders.map(|recorder| Replay::new(Cursor::new(recorder.finish().unwrap())).unwrap());
    let divergence = sound.diagnose(&mut faulty, &game).unwrap().divergence.unwrap();
    let fields = Vec::from_iter(divergence.fields.iter().map(ToString::to_string));
    assert_eq!((divergence.tick, divergence.fields_tick, fields), (47, 47, vec!["gold: 0 != 1".to_owned()]));
}

#[test]
fn a_megabyte_and_long_commands_cross_real_sockets() {
    let Fixture { game, start, .. } = realm::<20, 1>(1_000_000, 600);
    let (mut listening, link) = Transport::listen("127.0.0.1:0".parse().unwrap()).unwrap();
    let settings = ServerSettings::new(link.key()).permissions(Permissions::CUSTOM);
    let mut server = Server::with_simulation(game.clone(), start.clone(), settings, &mut []).unwrap();
    let mut client = Client::with_simulation(game, start, ClientSettings::player(link.key(), KEY));
    let (mut connected, mut heard) = (Transport::connect(&link).unwrap(), Vec::new());
    let commands =
        Vec::from_iter((0..20).map(|number| Command::from_bytes(&vec![number; 200 * usize::from(number)]).unwrap()));
    while heard.len() < commands.len() {
        listening.run_frame(&mut server, |_, _| {});
        connected.run_frame(&mut client, |client, notice| match notice {
            Notice::Joined { .. } => commands.iter().for_each(|command| client.command(command.clone()).unwrap()),
            Notice::Confirmed { .. } => {
                heard.extend(client.timeline().confirmed_commands().map(|timed| timed.command.clone()))
            }
            _ => {}
        });
        assert_eq!((client.ending(), client.stats().desyncs), (None, 0));
        std::thread::sleep(Duration::from_millis(4));
    }
    assert_eq!((heard, client.stats().snapshots), (commands, 1));
}

#[test]
fn damaged_pieces_and_commands_make_no_session_panic_or_spin() {
    for (mode, seed) in [Mode::Rollback, UPSTREAM].into_iter().flat_map(|mode| (0..40).map(move |seed| (mode, seed))) {
        let (mut fixture, mut random) = (realm::<20, 1>(9000, 60), Random::new(seed));
        let (mut rig, _) = with_a_latecomer(&mut fixture, mode, link(40, 10, 5).frame_rate(30));
        for _ in 0..600 {
            let (index, buffer) = (rig.network.next_machine(), &mut [0; _]);
            let (now, session) = (rig.network.local_time(), rig.machines[index].role.session());
            while let Some((from, bytes)) = rig.network.receive(buffer) {
                let mut damaged = bytes.to_vec();
                // The numbers and the lengths are near the start.
                let place = 3 + random.below(bytes.len().min(40) as u32 - 3) as usize;
                let varint = [0xff, 0xff, 0xff, 0xff, 0x07];
                match random.below(if [13, 15, 16].contains(&bytes[3]) { 6 } else { 60 }) {
                    0 => damaged[place] = random.next_u32() as u8,
                    1 => drop(damaged.splice(place..=place, varint)),
                    _ => {}
                }
                session.handle_message(now, from, &damaged);
            }
            _ = session.command(Command::from_bytes(&vec![0xff; random.below(1500) as usize]).unwrap());
            assert!(std::iter::from_fn(|| session.poll(now)).take(10_000).count() < 10_000);
            for count in 0.. {
                let Some(message) = session.poll_transmit(now, buffer) else { break };
                rig.network.send(message.to, message.channel, message.bytes);
                assert!(count < 1000, "{mode:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn only_the_compared_ticks_are_hashed() {
    thread_local!(static HASHES: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    struct Counted;
    impl Simulation for Counted {
        type State = u32;
        type Input = ();
        type Event = ();

        const HASH_INTERVAL: u32 = 50;

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, tick: &mut u32, _: &[()], _: &mut impl Extend<()>) {
            *tick += 1;
        }

        fn hash(&self, tick: &u32) -> u64 {
            HASHES.set(HASHES.get() + 1);
            hash(tick)
        }
    }
    let mut peers =
        [0, 1].map(|index| Peer::with_simulation(Counted, 0, index, PeerSettings::rollback(2), &mut []).unwrap());
    let storage = &mut vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link(40, 0, 0), 1, storage).unwrap();
    HASHES.set(0);
    while peers[0].stats().agreed_ticks < 500 {
        let peer = &mut peers[network.next_machine()];
        network.run_frame(peer, |_, _| {});
    }
    assert_eq!((HASHES.get(), peers[0].stats().agreed_tick), (20, 500));
    assert_eq!(peers[0].timeline().confirmed_hash(), hash(&peers[0].timeline().confirmed_tick()));
}

#[test]
fn a_session_that_owns_its_history_borrows_nothing() {
    fn resource(index: usize) -> impl Session<Realm<20>> + Send + Sync + 'static {
        let Fixture { game, start, .. } = realm::<20, 1>(100, 5);
        let mut peer = Peer::with_simulation(game, start, index, PeerSettings::rollback(2), &mut []).unwrap();
        peer.own_history(12);
        peer.corrupt_with(30, [|_: &mut Land| {}, |land: &mut Land| land.gold = 1][index]);
        peer
    }
    let (mut peers, storage) = ([0, 1].map(resource), &mut vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE]);
    let (mut network, mut told) = (SimulatedNetwork::new(2, link(100, 0, 0), 1, storage).unwrap(), 0);
    while network.elapsed() < Duration::from_secs(4) {
        let peer = &mut peers[network.next_machine()];
        network.run_frame(peer, |_, notice| told += usize::from(notice == Notice::Evidence));
    }
    let evidence = peers[0].timeline().evidence().unwrap();
    assert_eq!((told, evidence.ours().unwrap().gold, evidence.theirs().unwrap().gold), (2, 0, 1));
}

#[test]
fn the_simulated_network_takes_time_for_bytes_and_says_what_it_had_no_room_for() {
    let storage = &mut [0; 20_000];
    let conditions = Conditions::perfect().bandwidth(80_000).frame_rate(1000);
    let mut network = SimulatedNetwork::new(2, conditions, 1, storage).unwrap();
    while network.next_machine() != 0 {}
    let sent_at = network.elapsed();
    (0..3).for_each(|_| network.send(1, Channel::Stream, &[0; 4000]));
    let mut arrivals = Vec::new();
    while network.elapsed().as_secs() < 2 {
        network.next_machine();
        arrivals.extend(network.receive(&mut [0; _]).map(|_| (network.elapsed() - sent_at).as_millis()));
    }
    assert_eq!(arrivals, [400, 800]);
    assert_eq!(network.check_overflow(), Err(Overflow::Storage { machine: 1, bytes: 12_039 }));

    drop(network);
    let mut network = SimulatedNetwork::new(2, conditions, 1, storage).unwrap();
    network.send(1, Channel::Datagram, &[0; MAX_DATAGRAM + 1]);
    assert_eq!(network.check_overflow(), Err(Overflow::Message { bytes: MAX_DATAGRAM + 1 }));
}
