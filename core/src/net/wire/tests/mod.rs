//! The format's samples and limits.

mod drops;
mod odd_values;

use core::time::Duration;
use std::format;
use std::string::String;

use super::*;
use crate::net::occupant::Occupant;
use crate::net::presence::{Exit, Presence};
use crate::net::protocol::LONGEST_WHOLE_SNAPSHOT;
use crate::net::receipt::{Number, Receipt};
use crate::net::slots::SlotSet;
use crate::net::tick::Tick;
use crate::net::{
    Absence, Client, ClientSettings, Name, Peer, PeerSettings, Permissions, SERVER, Server, ServerSettings, Session,
};
use crate::simulation::{
    BotMemory, Command, DEFAULT_PLAYERS, MAX_COMMAND_BYTES, MAX_PLAYERS, MAX_RULES_BYTES, Sender, TimedCommand,
};
use crate::{Game, Input, PHYSICS_REVISION, Roster};

const STAMP: Stamp = Stamp { sequence: 300, time: 4000, echo: Some(3600) };
const BUILD: Build = Build { revision: 1, arena: 0x0123_4567_89ab_cdef };
const KEY: [u8; 16] = [7; 16];
const NONCE: Tag = Tag(0x1234);

fn encoded(tag: Tag, payload: &Payload) -> std::vec::Vec<u8> {
    let mut buffer = [0; MAX_MESSAGE];
    let length = payload.encode(tag, &mut buffer).unwrap();
    buffer[..length].to_vec()
}

fn decoded(bytes: &[u8]) -> Result<(Tag, Payload<'_>), WireError> {
    Payload::decode::<true>(bytes, MAX_MESSAGE)
}

/// They are numbered from 1.
fn commands(tag: Tag, owner: Option<u8>, sender: Sender, ticks: &[u32], command: &Command) -> std::vec::Vec<u8> {
    let timed: std::vec::Vec<_> = ticks.iter().map(|&tick| TimedCommand::new(tick, sender, command.clone())).collect();
    let (commands, owner) =
        (&pack_commands((1..).map(Tick).zip(&timed)).0, owner.map(|peer| (peer, Presence::default())));
    encoded(tag, &Payload::Commands(Commands { owner, commands }))
}

fn few<T, List: FromIterator<T>>(items: impl IntoIterator<Item = T>) -> List {
    items.into_iter().collect()
}

fn update(tick: Tick, ticks: &[u8]) -> Update<'_> {
    let (status, issued, receipt, feedback) = (MatchStatus::Running, Tick(0), Receipt::default(), Feedback::default());
    Update { stamp: STAMP, status, newest: tick, issued, receipt, feedback, last: tick, ticks }
}

fn state(tick: u32, bytes: &[u8]) -> Payload<'_> {
    Payload::State(Snapshot { bytes, ..Snapshot::at(Tick(tick)) })
}

fn report(received: u32, last: u32, inputs: &[u8]) -> Payload<'_> {
    Payload::Report(Report {
        stamp: STAMP,
        received: Tick(received),
        missing: 0,
        receipt: Receipt::default(),
        status: ClientStatus::Following,
        left_out: None,
        last: Tick(last),
        inputs,
    })
}

/// Of three peers, the last of which has gone.
fn presences(exit: Exit) -> crate::net::presence::Presences {
    few([Presence::default(), Presence::default(), Presence::default().after(exit)])
}

fn inputs(owner: u8, last: u32, inputs: &[u8]) -> Inputs<'_> {
    let (zero, received) = (Tick(0), few([Tick(0); 3]));
    Inputs {
        stamp: STAMP,
        predicted: zero,
        advantage: -5,
        compared: zero,
        presences: few([Presence::default(); 3]),
        received,
        owner,
        last: Tick(last),
        inputs,
        receipt: Receipt::default(),
        issued: Number::default(),
        admission: None,
    }
}

/// These bytes are version 3. If they must change, so must [`WIRE_VERSION`].
#[test]
fn every_kind_of_message_keeps_its_bytes() {
    let feedback = Feedback { taken: Tick(203), depth: 3, starved: 1, margin: 2, surplus: -8, lag: None };
    let (newest, last) = (Tick(200), Tick(199));
    let (name, sender) = (Name::new("Ada").unwrap(), Sender::Player(1));
    let slots = few([SlotSet::only(0), SlotSet::only(1), SlotSet::only(2), SlotSet::EMPTY]);
    let terms =
        Terms { build: BUILD, game: 1, origin: 2, shares_bot: true, players: 3, spectators: 1, slots, rematches: true };
    let status = MatchStatus::Over { forfeit: Some(1), stays_open: true };
    let [forfeit, custom] = [Command::Forfeit { slot: 1 }, Command::from_bytes(b"c").unwrap()];
    let timed = [forfeit, custom].map(|command| TimedCommand::new(199, sender, command));
    let (commands, receipt) = (&pack_commands((4..).map(Tick).zip(&timed)).0, Receipt { count: Tick(3), gaps: 0x201 });
    let absences = core::array::from_fn(|slot| (slot == 1).then_some(Absence { last_tick: 9, back_at: Some(200) }));
    let surroundings = Surroundings {
        rematches: 1,
        start: (Tick(0), 3),
        results: 1,
        uncounted: SlotSet::only(1),
        serial: 9,
        is_paused: false,
        forfeit: None,
        presences: presences(Exit::Kicked),
        received: few([newest, last, Tick(9)]),
        issued: few([Tick(5), Tick(0), Tick(1)]),
        occupants: few([(Occupant { name, absence: absences[1] }, BotMemory::default())]),
    };
    let room = &mut [0; SURROUNDINGS_BYTES];
    let surroundings = postcard::to_slice(&surroundings, room).unwrap();
    let samples = [
        Payload::Refused(Refusal::PhysicsRevision { theirs: 2 }),
        Payload::Goodbye,
        state(300, b"state"),
        Payload::Hello(Hello { build: BUILD, game: 1, key: KEY, ticket: Some([9; 16]), names: [name].into() }),
        Payload::Welcome(Welcome {
            nonce: Tag(0x5678),
            serial: 3,
            rematches: 1,
            planned_matches: 3,
            slots: SlotSet::only(2),
            permissions: Permissions::PAUSE,
            throttle: Throttle::Downstream,
            decay: 18,
            commands: Tick(2),
            game: 1,
            rules: b"r",
            snapshot: Snapshot { tick: newest, issued: Tick(5), bytes: b"s" },
        }),
        report(190, 205, &[0x41, 127, 0x40]),
        Payload::Update(Update { stamp: STAMP, status, newest, feedback, last, ticks: b"t", issued: Tick(5), receipt }),
        Payload::Greeting(Greeting {
            echo: Some(Tag(0x5678)),
            serial: 9,
            apart: Some(Apart {
                part: SlotSet::only(2),
                asks: SlotSet::first(2),
                hears: SlotSet::first(3),
                compared: last,
            }),
            rematches: 1,
            results: 1,
            start: 3,
            bot: 4,
            longest_delay: 120,
            index: 2,
            names: [name].into(),
            terms,
        }),
        Payload::Inputs(Inputs {
            issued: Tick(5),
            receipt,
            presences: presences(Exit::Lost),
            admission: Some(Admission { tick: Tick(2), peers: SlotSet::only(2), delay: 120 }),
            ..inputs(1, 2, &[0x20, 0])
        }),
        Payload::Hashes(Hashes { after: Tick(5), hashes: &[1, 2, 3, 4, 5, 6, 7, 8] }),
        Payload::Reliable { number: 4, contents: Contents::Message { sender, bytes: (*b"gg").into() } },
        Payload::Reliable { number: 6, contents: Contents::Names { page: 1, names: [name; _] } },
        Payload::Reliable { number: 7, contents: Contents::Absences { rematches: 1, page: 1, absences } },
        Payload::Ack { expecting: 7 },
        Payload::Handover(Handover {
            nonce: Tag(0x5678),
            surroundings,
            snapshot: Snapshot { tick: newest, issued: Tick(5), bytes: b"s" },
        }),
        Payload::Commands(Commands { owner: Some((1, Presence::default())), commands }),
        Payload::Trace(Hashes { after: Tick(5), hashes: &[1, 2, 3, 4, 5, 6, 7, 8] }),
        Payload::Piece(Piece { nonce: Tag(0x5678), serial: 1, number: Tick(4), total: 9000, bytes: b"p" }),
        Payload::PieceAck(PieceAck { serial: 1, receipt, reached: Some(newest) }),
    ];
    let hexadecimal = |payload| encoded(NONCE, payload).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let lines: std::vec::Vec<_> = samples.iter().map(hexadecimal).collect();
    assert!(lines.iter().eq(include_str!("../samples-v3.txt").lines()), "they are now\n{}", lines.join("\n"));
    for payload in &samples {
        let bytes = encoded(NONCE, payload);
        assert_eq!(decoded(&bytes), Ok((NONCE, payload.clone())));
        // A snapshot runs to the end of its message, and is checked by whoever reads it.
        let fields = bytes.len() - payload.snapshot().map_or(0, |snapshot| snapshot.bytes.len());
        assert!((0..fields).all(|length| decoded(&bytes[..length]).is_err()));
        assert_eq!(decoded(&[&bytes[..], &[0]].concat()).is_ok(), payload.snapshot().is_some());
    }
}

#[test]
fn a_run_of_inputs_stores_only_the_bytes_that_change() {
    let later = Input { throttle: 127, steer: -1, boost: true, ..Input::NEUTRAL };
    let run = [later, later, Input { steer: 0, jump: true, ..later }];
    let run = run.map(|input| [input, Input::NEUTRAL, Input::NEUTRAL, Input::NEUTRAL]);
    let packed = pack_inputs(run.iter(), 1, RUN_BYTES).bytes;
    assert_eq!(packed[..], [0x43, 127, 255, 1, 0, 0x22, 0, 1]);
    assert!(unpack_inputs::<Input>(&packed, 1).unwrap().0.eq(run));
    assert!(unpack_inputs::<Input>(&packed[..7], 1).is_none());
    assert!(unpack_inputs::<Input>(&[0x20, 2], 1).is_none(), "a button is 0 or 1");
}

#[test]
fn the_longest_messages_fit_their_channels() {
    let most = Tick(u32::MAX);
    let (run, receipt) = (&[0; RUN_BYTES], Receipt { count: most, gaps: u128::MAX });
    let stamp = Stamp { sequence: u16::MAX, time: u16::MAX, echo: Some(u16::MAX) };
    let feedback =
        Feedback { taken: most, depth: 0, starved: u32::MAX, margin: 0, surplus: i16::MIN, lag: Some(i32::MIN) };
    let status = MatchStatus::Over { forfeit: Some(0), stays_open: true };
    let update = Update { stamp, status, newest: most, feedback, issued: most, receipt, last: most, ticks: run };
    let inputs = |peers| Inputs {
        stamp,
        predicted: most,
        advantage: i16::MIN,
        compared: most,
        presences: few(core::iter::repeat_n(Presence::default(), peers)),
        received: few(core::iter::repeat_n(most, peers)),
        receipt,
        issued: most,
        admission: Some(Admission { tick: most, peers: SlotSet::ALL, delay: u8::MAX }),
        ..inputs(0, most.0, &run[..room_among(peers)])
    };
    let report = Report {
        stamp,
        received: most,
        missing: u128::MAX,
        receipt,
        left_out: Some(most),
        status: ClientStatus::Desynced(most, u64::MAX),
        last: most,
        inputs: &[0; RUN_BYTES],
    };
    let inputs = (1..=MAX_PLAYERS).map(inputs).map(Payload::Inputs);
    for payload in inputs.chain([Payload::Update(update), Payload::Report(report)]) {
        assert!(encoded(NONCE, &payload).len() <= MAX_DATAGRAM, "{payload:?}");
    }
    let longest = Command::from_bytes(&[0; MAX_COMMAND_BYTES]).unwrap();
    assert!(decoded(&commands(NONCE, Some(0), Sender::Player(0), &[most.0; 100], &longest)).is_ok());
    assert_eq!(decoded(&encoded(NONCE, &self::report(0, 0, &[0; MAX_DATAGRAM]))), Err(WireError::TooLong));
    let welcome = Welcome {
        nonce: NONCE,
        serial: u16::MAX,
        rematches: 0,
        planned_matches: 0,
        slots: SlotSet::ALL,
        permissions: Permissions::ALL,
        throttle: Throttle::Upstream,
        decay: 0,
        commands: most,
        game: u64::MAX,
        rules: &[0; MAX_RULES_BYTES],
        snapshot: Snapshot { tick: most, issued: most, bytes: &[0; Game::MAX_SNAPSHOT_BYTES] },
    };
    assert!(encoded(NONCE, &Payload::Welcome(welcome)).len() <= MAX_MESSAGE);
    let (name, mut memory) = (Name::new(&"n".repeat(Name::MAX_BYTES)).unwrap(), BotMemory::default());
    assert!(memory.store(&&[0u8; BotMemory::CAPACITY - 1][..]));
    let occupant = Occupant { name, absence: Some(Absence { last_tick: most.0, back_at: Some(most.0) }) };
    let surroundings = |peers| Surroundings {
        rematches: u16::MAX,
        start: (most, u64::MAX),
        results: u32::MAX,
        uncounted: SlotSet::ALL,
        serial: u16::MAX,
        is_paused: true,
        forfeit: Some(0),
        presences: few(core::iter::repeat_n(Presence::default(), peers)),
        received: few(core::iter::repeat_n(most, peers)),
        issued: few(core::iter::repeat_n(most, peers)),
        occupants: few(core::iter::repeat_n((occupant, memory.clone()), peers)),
    };
    let [usual, longest] =
        [DEFAULT_PLAYERS, MAX_PLAYERS].map(|peers| crate::fields::encoded_size(&surroundings(peers)));
    assert!(
        usual <= SURROUNDINGS_BYTES.min(MAX_RULES_BYTES) && longest <= LONGEST_WHOLE_SNAPSHOT,
        "{usual}, {longest}"
    );
}

fn hello(ticket: Option<[u8; 16]>) -> Hello {
    let names = ticket.iter().map(|_| Name::default()).collect();
    Hello { build: Build::of(&Game::standard()), game: 0, key: KEY, ticket, names }
}

/// Hands over all that `from` has to say, and gives the match's tag if that was among it.
fn pass(from: &mut impl Session<Game<'static>>, address: u32, to: &mut impl Session<Game<'static>>) -> Option<Tag> {
    let (mut buffer, mut seen) = ([0; MAX_MESSAGE], None);
    while let Some(message) = from.poll_transmit(Duration::ZERO, &mut buffer) {
        if let Ok((tag, Payload::Report(_) | Payload::Inputs(_))) = decoded(message.bytes) {
            seen = Some(tag);
        }
        // Peer 0 also writes to a peer that is not there.
        if message.to <= 1 || address == SERVER && !message.bytes.starts_with(MAGIC) {
            to.handle_message(Duration::ZERO, address, message.bytes);
        }
    }
    seen
}

/// Shakes hands between machine 0 and the one at `address`, and gives their match's tag.
fn connect(first: &mut impl Session<Game<'static>>, other: &mut impl Session<Game<'static>>, address: u32) -> Tag {
    (0..3).find_map(|_| pass(other, address, first).or(pass(first, 0, other))).unwrap()
}

fn server(throttle: Throttle) -> Server<'static> {
    let game = Game::standard();
    let settings = ServerSettings::new(KEY).throttle(throttle).permissions(Permissions::PAUSE);
    Server::new(game.clone(), game.kickoff(Roster::teams_of(1), 1), settings, &mut []).unwrap()
}

fn client(ticket: Option<u8>) -> Client<'static> {
    let settings = ticket.map_or(ClientSettings::spectator(KEY), |ticket| ClientSettings::player(KEY, [ticket; 16]));
    Client::new(Game::standard(), settings.seed(1))
}

/// Peer 0 of three, which has shaken hands with peer 1, and their match's tag.
fn peer() -> (Peer<'static>, Tag) {
    let (game, settings) = (Game::standard(), PeerSettings::rollback(3).start_timeout(Duration::from_millis(200)));
    let start = game.kickoff(Roster::teams_of(2), 1);
    let [mut peer, mut other] = [0, 1].map(|at| Peer::new(game.clone(), start.clone(), at, settings, &mut []).unwrap());
    let tag = connect(&mut peer, &mut other, 1);
    (peer, tag)
}
