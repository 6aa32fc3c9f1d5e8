//! A game of its own in many rooms, on loopback. The tests wait for what must happen, never for a time.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Host, HostSettings, HostedGame, RoomEnding, RoomError, RoomSettings, RoomState, RoomStatus};
use crate::Simulation;
use crate::net::{Channel, Client, ClientSettings, Ending, Refusal, SERVER, Session};
use crate::replay::Replay;
use crate::transport::{Binding, Link, Transport, random_secret, until};

const TOKEN: &str = "a-token-for-tests";
const ENDLESS: u32 = u32::MAX;

/// Adds up its two players' inputs for some ticks.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sum {
    ticks: u32,
    /// On the server alone.
    panics_at: Option<u32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Total {
    tick: u32,
    sum: u32,
}

impl Simulation for Sum {
    type State = Total;
    type Input = u8;
    type Event = ();

    fn fingerprint(&self) -> u64 {
        self.ticks.into()
    }

    fn step(&self, total: &mut Total, inputs: &[u8], _: &mut impl Extend<()>) {
        assert_ne!(Some(total.tick), self.panics_at, "on purpose");
        *total = Total { tick: total.tick + 1, sum: total.sum + u32::from(inputs[0]) + u32::from(inputs[1]) };
    }

    fn is_over(&self, total: &Total) -> bool {
        total.tick >= self.ticks
    }
}

struct Sums;

impl HostedGame for Sums {
    type Simulation = Sum;
    type Setup = Sum;

    fn start(&self, sum: Sum) -> Result<(Sum, Total), String> {
        assert_ne!(sum.panics_at, Some(0), "at once");
        Ok((sum, Total::default()))
    }

    fn result(&self, total: &Total) -> impl Serialize {
        total.sum
    }
}

fn host(settings: HostSettings) -> Host<Sums> {
    Host::listen(Sums, &Binding::port(([127, 0, 0, 1], 0).into()), settings).unwrap()
}

fn room(ticks: u32) -> RoomSettings<Sum> {
    RoomSettings::new(Sum { ticks, panics_at: None })
}

fn ended(host: &Host<Sums>, room: &RoomStatus) -> RoomStatus {
    until(|| host.rooms().get(&room.id).ok().filter(|room| room.state == RoomState::Ended))
}

struct Player(Transport, Box<Client<'static, Sum>>);

impl Player {
    fn join(room: &RoomStatus, ticks: u32) -> Self {
        let link = room.link.as_ref().unwrap();
        Self::show(link, link.key(), random_secret().unwrap(), ticks)
    }

    fn show(link: &Link, key: [u8; 16], ticket: [u8; 16], ticks: u32) -> Self {
        let client = Client::with_simulation(
            Sum { ticks, panics_at: None },
            Total::default(),
            ClientSettings::player(key, ticket),
        );
        Self(Transport::connect(link).unwrap(), Box::new(client))
    }

    fn frame(&mut self) -> &Client<'static, Sum> {
        self.1.set_input(3);
        self.0.run_frame(&mut *self.1, |_, _| {});
        &self.1
    }

    fn finish(&mut self) -> Ending {
        until(|| self.frame().ending())
    }
}

#[test]
fn each_room_has_its_own_rules_result_and_replay() {
    let folder = tempfile::tempdir().unwrap();
    let host = host(HostSettings::new().replays(folder.path().join("new")));
    let rooms = [120, 240].map(|ticks| (ticks, host.rooms().open(room(ticks)).unwrap()));
    let mut players = rooms.each_ref().map(|(ticks, room)| Player::join(room, *ticks));
    until(|| players.each_mut().map(|player| player.frame().ending()).iter().all(Option::is_some).then_some(()));
    for ((ticks, room), Player(_, client)) in rooms.iter().zip(&players) {
        let (room, timeline) = (ended(&host, room), client.timeline());
        assert_eq!((room.ending, room.ticks, room.desyncs), (Some(RoomEnding::Finished), (*ticks).into(), 0));
        assert_eq!(room.hash, Some(format!("{:016x}", timeline.confirmed_hash())));
        assert_eq!(room.result.unwrap().get(), timeline.confirmed().sum.to_string());
        assert!(Replay::open(room.replay.unwrap()).unwrap().verify(timeline.game()).unwrap().passed());
    }
}

#[test]
fn a_key_opens_only_its_own_room_and_only_while_that_is_open() {
    let host = host(HostSettings::new());
    let [ours, theirs] = [(); 2].map(|()| host.rooms().open(room(ENDLESS)).unwrap());
    let [our_link, their_link] = [&ours, &theirs].map(|room| room.link.clone().unwrap());
    let refused = Ending::Refused(Refusal::Key);
    assert_eq!(Player::show(&our_link, their_link.key(), [1; 16], ENDLESS).finish(), refused);

    let mut player = Player::join(&ours, ENDLESS);
    until(|| (player.frame().stats().agreed_ticks > 0).then_some(()));
    let state = |room: &RoomStatus| host.rooms().get(&room.id).map(|room| (room.players(), room.state)).unwrap();
    assert_eq!([state(&ours), state(&theirs)], [(1, RoomState::Playing), (0, RoomState::Waiting)]);

    host.rooms().close(&ours.id).unwrap();
    assert_eq!((player.finish(), ended(&host, &ours).ending), (Ending::Stopped, Some(RoomEnding::Closed)));
    assert_eq!(Player::join(&ours, ENDLESS).finish(), refused);
    assert_eq!(state(&theirs), (0, RoomState::Waiting));
}

#[test]
fn a_reserved_seat_goes_only_to_its_ticket() {
    let host = host(HostSettings::new());
    let made = host.rooms().open(room(ENDLESS).reserve([0])).unwrap();
    let room = host.rooms().reserve(&made.id, 1, true).unwrap();
    assert_eq!(Player::join(&room, ENDLESS).finish(), Ending::Refused(Refusal::Full));
    let (link, ticket) = (room.link.as_ref().unwrap(), hex::FromHex::from_hex(room.seats[1].ticket.as_ref().unwrap()));
    let mut owner = Player::show(link, link.key(), ticket.unwrap(), ENDLESS);
    assert_eq!(until(|| owner.frame().slot()), 1);
    host.rooms().reserve(&room.id, 0, false).unwrap();
    let mut anyone = Player::join(&room, ENDLESS);
    assert_eq!(until(|| anyone.frame().slot()), 0);
    for (slot, is_reserved) in [(0, true), (1, false)] {
        assert!(matches!(host.rooms().reserve(&room.id, slot, is_reserved), Err(RoomError::NotNow(_))));
    }
    anyone.0.leave(&mut *anyone.1);
    until(|| host.rooms().reserve(&room.id, 0, false).ok());
    let mut successor = Player::join(&room, ENDLESS);
    assert_eq!(until(|| successor.frame().slot()), 0);
    assert!(matches!(host.rooms().reserve(&room.id, 2, true), Err(RoomError::Invalid(_))));
}

#[test]
fn a_game_that_panics_costs_only_its_own_room() {
    let folder = tempfile::tempdir().unwrap();
    let host = host(HostSettings::new().threads(1.try_into().unwrap()).replays(folder.path()));
    let open = |ticks, panics_at| host.rooms().open(RoomSettings::new(Sum { ticks, panics_at }));
    assert!(open(1, Some(0)).unwrap_err().to_string().contains("at once"));
    let (doomed, sound) = (open(ENDLESS, Some(60)).unwrap(), open(240, None).unwrap());
    let (mut victim, mut bystander) = (Player::join(&doomed, ENDLESS), Player::join(&sound, 240));
    let endings = until(|| victim.frame().ending().zip(bystander.frame().ending()));
    assert_eq!(endings, (Ending::Stopped, Ending::Finished));
    let doomed = ended(&host, &doomed);
    assert!(doomed.ending == Some(RoomEnding::Failed) && doomed.error.unwrap().contains("on purpose"));
    let verification = Replay::open(doomed.replay.unwrap()).unwrap().verify(victim.1.timeline().game());
    assert!(verification.unwrap().passed() && host.rooms().take_warning().unwrap().contains(&doomed.id));
}

#[test]
fn a_client_that_floods_is_cut_off_and_one_that_never_reads_holds_up_nobody() {
    let host = host(HostSettings::new().threads(1.try_into().unwrap()));
    let [flooded, quiet] = [(); 2].map(|()| host.rooms().open(room(ENDLESS)).unwrap());
    let [mut flooder, mut bystander, mut slow] = [&flooded, &quiet, &flooded].map(|room| Player::join(room, ENDLESS));
    until(|| slow.frame().slot());
    until(|| {
        bystander.frame();
        (0..1000).for_each(|_| flooder.0.send(SERVER, Channel::Datagram, b"x"));
        let refusals = flooder
            .0
            .receive()
            .into_iter()
            .filter_map(|(_, bytes)| crate::net::Message::decode(&bytes).ok()?.refusal());
        refusals.into_iter().find(|&refusal| refusal == Refusal::Kicked)
    });
    let agreed = bystander.frame().stats().agreed_ticks;
    until(|| (bystander.frame().stats().agreed_ticks > agreed + 60).then_some(()));
    let mut newcomer = Player::join(&quiet, ENDLESS);
    until(|| newcomer.frame().slot());
    assert!(!host.rooms().metrics().contains("lockball_refused_connections_total 0"));
}

#[test]
fn connections_that_say_nothing_keep_nobody_out() {
    let host = host(HostSettings::new());
    let room = host.rooms().open(room(ENDLESS)).unwrap();
    let mut first = Player::join(&room, ENDLESS);
    until(|| first.frame().slot());
    let idle = Vec::from_iter(
        (0..70).map(|_| (first.frame().slot(), Transport::connect(room.link.as_ref().unwrap()).unwrap())),
    );
    let mut second = Player::join(&room, ENDLESS);
    until(|| first.frame().slot().and(second.frame().slot()));
    assert_eq!(host.rooms().get(&room.id).unwrap().seats[0].absence, None);
    std::thread::scope(|scope| idle.into_iter().for_each(|idle| drop(scope.spawn(|| drop(idle)))));
}

#[test]
fn an_empty_room_goes_away_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let settings = HostSettings::new().max_rooms(1).results(1).empty_timeout(Duration::from_millis(500));
    let host = host(settings.replays(folder.path()));
    let first = host.rooms().open(room(ENDLESS)).unwrap();
    let first = ended(&host, &first);
    assert_eq!((first.ending, &first.hash), (Some(RoomEnding::Empty), &None));
    ended(&host, &host.rooms().open(room(ENDLESS)).unwrap());
    assert!(matches!(host.rooms().get(&first.id), Err(RoomError::Unknown)));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_replay_that_cannot_be_written_is_reported_and_the_match_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let host = host(HostSettings::new().replays(folder.path()));
    drop(folder);
    let room = host.rooms().open(room(60)).unwrap();
    assert_eq!(Player::join(&room, 60).finish(), Ending::Finished);
    let room = ended(&host, &room);
    assert_eq!((room.ending, room.replay), (Some(RoomEnding::Finished), None));
    assert!(room.error.unwrap().contains("not recorded") && host.rooms().take_warning().unwrap().contains(&room.id));
}

#[test]
fn dropping_a_host_finishes_its_replays() {
    let folder = tempfile::tempdir().unwrap();
    let host = host(HostSettings::new().replays(folder.path()));
    let room = host.rooms().open(room(ENDLESS)).unwrap();
    let mut player = Player::join(&room, ENDLESS);
    until(|| (player.frame().stats().agreed_ticks > 0).then_some(()));
    let dropping = std::thread::spawn(|| drop(host));
    assert_eq!(player.finish(), Ending::Stopped);
    dropping.join().unwrap();
    let mut replay = Replay::open(folder.path().join(room.id + ".lockball")).unwrap();
    assert!(replay.verify(player.1.timeline().game()).unwrap().passed());
}

/// The status and the body. Both are empty if the connection was closed unanswered.
fn request(address: SocketAddr, line: &str, token: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let head =
        format!("{line} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    let mut answer = String::new();
    _ = (stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()), stream.read_to_string(&mut answer));
    answer
        .split_once("\r\n\r\n")
        .map(|(head, body)| (head[9..12].parse().unwrap(), body.to_owned()))
        .unwrap_or_default()
}

#[test]
fn every_request_needs_the_token_and_bad_ones_are_told_why() {
    let mut host = host(HostSettings::new().max_rooms(1));
    assert!(host.serve_http(([127, 0, 0, 1], 0).into(), "").is_err());
    let address = host.serve_http(([127, 0, 0, 1], 0).into(), TOKEN).unwrap();
    for line in ["GET /health", "GET /metrics", "GET /rooms", "POST /rooms", "DELETE /rooms/1", "GET /other"] {
        assert_eq!(["", &TOKEN[1..]].map(|token| request(address, line, token, "").0), [401; 2]);
    }
    for (line, body, status, words) in [
        ("POST /rooms", r#"{"wait_fro": 2}"#, 400, "wait_fro"),
        ("POST /rooms", "{\n\"game\": {\"ticks\": -1}}", 400, "game.ticks"),
        ("POST /rooms", r#"{"wait_for": 3}"#, 400, "wait for"),
        ("POST /rooms", r#"{"reserve": [2]}"#, 400, "no slot 2"),
        ("POST /rooms", "{} {}", 400, "line 1 column 4"),
        ("POST /rooms", &" ".repeat(65 << 10), 413, "limit"),
        ("GET /rooms/1", "", 404, "no such room"),
        ("POST /rooms", "\u{feff}{\"game\": {\"ticks\": 9}}\r\n", 201, "lockball://"),
        ("POST /rooms", "", 503, "full"),
    ] {
        let answer = request(address, line, TOKEN, body);
        assert!(answer.0 == status && answer.1.contains(words), "{line} {body}: {answer:?}");
    }
    let health: Value = serde_json::from_str(&request(address, "GET /health", TOKEN, "").1).unwrap();
    assert_eq!(health, json!({ "rooms": 1, "max_rooms": 1, "draining": false }));
}

#[test]
fn connections_past_the_limit_are_closed_at_once() {
    let mut host = host(HostSettings::new());
    let address = host.serve_http(([127, 0, 0, 1], 0).into(), TOKEN).unwrap();
    let idle: Vec<_> = (0..super::http::MOST_CONNECTIONS).map(|_| TcpStream::connect(address).unwrap()).collect();
    assert_eq!(request(address, "GET /health", TOKEN, "").0, 0);
    drop(idle);
    until(|| (request(address, "GET /health", TOKEN, "").0 == 200).then_some(()));
}
