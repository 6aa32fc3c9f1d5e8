//! Inputs and states that do not come back from their bytes.

use std::num::NonZeroU8;

use lockball::net::{Ending, Notice, Peer, PeerSettings, Server, ServerSettings, Throttle};
use lockball::simulation::{BotMemory, Simulation};
use lockball_tests::network::{Fixture, KEY, Mode, Rig, link};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const UPSTREAM: Mode = Mode::Served(Throttle::Upstream);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Controls {
    #[serde(skip_serializing_if = "is_first")]
    gear: Option<u8>,
    order: Option<Order>,
    #[serde(skip)]
    fire: bool,
}

fn is_first(gear: &Option<u8>) -> bool {
    *gear == Some(0)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Order {
    Build { at: u8 },
}

const IDLE: Controls = Controls { gear: None, order: None, fire: false };
const ORDER: Option<Order> = Some(Order::Build { at: 1 });

/// Lasts 240 ticks. After 30 its state becomes `later`, and its bot gives the input `bot`.
#[derive(Clone)]
struct Toy<Extra, Input = Controls> {
    later: Extra,
    bot: Input,
}

#[derive(Clone, Serialize, Deserialize)]
struct State<Extra> {
    tick: u32,
    extra: Extra,
}

trait Value: Clone + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + 'static> Value for T {}

impl<Extra: Value, Input: Value + Copy + Default + PartialEq> Simulation for Toy<Extra, Input> {
    type State = State<Extra>;
    type Input = Input;
    type Event = ();

    const MAX_SNAPSHOT_BYTES: usize = 50_000;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn players(&self, _: &State<Extra>) -> usize {
        3
    }

    fn step(&self, state: &mut State<Extra>, _: &[Input], _: &mut impl Extend<()>) {
        state.tick += 1;
        if state.tick == 30 {
            state.extra = self.later.clone();
        }
    }

    fn is_over(&self, state: &State<Extra>) -> bool {
        state.tick >= 240
    }

    fn is_valid(&self, state: &State<Extra>) -> bool {
        state.tick < 1000
    }

    /// Of the tick alone while the match runs, since a debug build is slow over a large state.
    fn hash(&self, state: &State<Extra>) -> u64 {
        if state.tick == 0 { lockball::simulation::hash(state) } else { state.tick.into() }
    }

    fn bot_input(&self, state: &State<Extra>, _: usize, _: &mut BotMemory) -> Input {
        if state.tick < 30 { Input::default() } else { self.bot }
    }
}

fn fixture<Extra: Value>(first: Extra, later: Extra, bot: Controls) -> Fixture<Toy<Extra>> {
    Fixture::of(Toy { later, bot }, State { tick: 0, extra: first }, 1)
}

/// Why neither a peer nor a server can be made.
fn refusal<Input: Value + Copy + Default + PartialEq>(tick: u32, extra: impl Value) -> String {
    let (game, start) = (Toy { later: extra.clone(), bot: Input::default() }, State { tick, extra });
    let peer = || Peer::with_simulation(game.clone(), start.clone(), 0, PeerSettings::rollback(2), &mut []).err();
    let server = || Server::with_simulation(game.clone(), start.clone(), ServerSettings::new(KEY), &mut []).err();
    assert_eq!(peer(), server());
    peer().unwrap().to_string()
}

#[track_caller]
fn assert_says(text: impl ToString, start: &str) {
    assert!(text.to_string().starts_with(start), "{}", text.to_string());
}

#[test]
fn a_first_state_that_does_not_read_back_is_refused_with_its_field() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Unread {
        #[serde(skip_deserializing)]
        score: u8,
        lives: u8,
    }
    let state = "the state does not read back:";
    assert_says(refusal::<u8>(0, ORDER), &format!("{state} `extra.some` cannot be read by postcard"));
    assert_says(refusal::<u8>(0, (vec![0_u8; 40_000], ORDER)), &format!("{state} `extra[1].some` cannot be read"));
    assert_says(refusal::<u8>(0, Unread { score: 0, lives: 0 }), &format!("{state} `extra.score` is written but not"));
    assert_says(refusal::<u8>(0, Flat::default()), &format!("{state} `extra` cannot be written"));
    assert_says(refusal::<u8>(0, Halved(3)), &format!("{state} `extra` comes back changed"));
    assert_says(refusal::<u8>(1000, ()), &format!("{state} `is_valid` or `read_snapshot` refuses it"));
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    controls: Controls,
}

#[derive(Clone, Serialize, Deserialize)]
struct Halved(#[serde(deserialize_with = "halve")] u8);

fn halve<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    u8::deserialize(deserializer).map(|number| number / 2)
}

#[test]
fn a_default_input_that_does_not_read_back_is_refused_with_its_field() {
    /// The zeros that pad an input on the wire stand in for a last field, but a replay has none.
    #[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
    struct Sparse {
        steer: i8,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<NonZeroU8>,
    }
    assert_says(refusal::<Sparse>(0, ()), "the default input does not read back: `target` is read but not written");
    assert_says(refusal::<[[u8; 32]; 3]>(0, ()), "the bytes of an input must be from 0 to 64");
}

type Script = fn(usize) -> Controls;

#[test]
fn an_input_that_does_not_read_back_ends_only_its_own_session_and_is_never_played() {
    let scripts: [(Script, _); 3] = [
        (|n| Controls { gear: (n > 30).then_some(0), ..IDLE }, "`gear` is read but not written"),
        (|n| Controls { order: ORDER.filter(|_| n > 30), ..IDLE }, "`order.some` cannot be read by postcard"),
        (|n| Controls { fire: n > 30, ..IDLE }, "`net::types::Controls` holds more than is written"),
    ];
    for (mode, (script, finding)) in Mode::ALL.into_iter().flat_map(|mode| scripts.map(|script| (mode, script))) {
        let mut fixture = fixture((), (), IDLE);
        let mut rig = fixture.rig(mode, link(40, 0, 0));
        rig.machines[1].script = Some(script);
        rig.run_to_end();
        assert_says(rig.machines[1].log.ending.unwrap(), &format!("an input does not read back: {finding}"));
        let log = &rig.machines[0].log;
        assert!(log.ticks.len() == 240 && log.desync_ticks().is_empty(), "{mode:?}");
        assert!(log.ticks.values().all(|(_, inputs)| *inputs == [IDLE; 3]), "{mode:?}");
    }
}

#[test]
fn a_servers_bot_whose_input_does_not_read_back_ends_the_match_with_the_reason() {
    let mut fixture = fixture((), (), Controls { order: ORDER, ..IDLE });
    let mut rig = fixture.served(ServerSettings::new(KEY).wait_for(1), 1, link(40, 0, 0));
    rig.machines[1].script = Some(|_| IDLE);
    rig.run_to_end();
    assert_says(rig.machines[0].log.ending.unwrap(), "an input does not read back: `order.some` cannot be read");
    assert_eq!(rig.machines[1].log.ending, Some(Ending::Stopped));
}

/// Plays to the end, and gives the ending of the last machine. All the others must finish, with no long wait.
fn ending_of_last<Extra: Value>(mut rig: Rig<'_, Toy<Extra>>) -> Ending {
    rig.run_to_end();
    assert!(rig.network.elapsed().as_millis() < 3000, "{:?}", rig.network.elapsed());
    let last = rig.machines.pop().unwrap();
    assert!(rig.machines.iter().all(|machine| machine.log.ending == Some(Ending::Finished)));
    last.log.ending.unwrap()
}

/// The ending of a machine that comes when the state is `later`.
fn latecomer<Extra: Value>(mode: Mode, first: Extra, later: Extra) -> Ending {
    let mut fixture = fixture(first, later, IDLE);
    let mut rig = match mode {
        Mode::Served(_) => fixture.served(ServerSettings::new(KEY).wait_for(1), 2, link(40, 0, 0)),
        _ => fixture.peers(mode.peers(3).late(&[2]), 3, link(40, 0, 0)),
    };
    rig.machines[2].frozen = true;
    rig.run_for(700);
    rig.machines[2].frozen = false;
    ending_of_last(rig)
}

#[test]
fn a_state_that_has_become_unreadable_ends_a_joiner_with_the_reason_and_nobody_else() {
    let unreadable = "the match's state cannot be read: `extra.some` cannot be read by postcard";
    let unsent = "the match's state cannot be read: the other side cannot write it, or it is longer";
    for mode in Mode::ALL {
        assert_says(latecomer(mode, None, ORDER), unreadable);
        assert_says(latecomer(mode, None, Some(Flat::default())), unsent);
        assert_says(latecomer(mode, vec![], vec![0_u8; 50_000]), unsent);
    }
}

#[test]
fn a_client_that_cannot_read_its_repair_ends_with_the_reason() {
    let mut fixture = fixture(None, ORDER, IDLE);
    let mut rig = fixture.rig(UPSTREAM, link(40, 0, 0));
    rig.machines[3].corrupt_with(50, |state| state.tick += 1);
    assert_says(ending_of_last(rig), "the match's state cannot be read: `extra.some`");
}

#[test]
fn evidence_that_cannot_be_written_ends_no_peer() {
    let mut fixture = fixture(None, Some(Flat::default()), IDLE);
    let mut rig = fixture.rig(Mode::Rollback, link(40, 0, 0));
    rig.machines[1].corrupt_with(50, |state| state.tick += 1);
    rig.run_for(1500);
    assert!(
        rig.machines.iter().all(|machine| machine.log.ending.is_none() && machine.log.desync_ticks().contains(&50))
    );
}

#[test]
fn a_long_name_is_cut_to_its_end_so_that_a_notice_stays_small() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Army {
        orders_of_the_général: Vec<Option<Order>>,
    }
    let [first, later] = [vec![], vec![ORDER]].map(|orders_of_the_général| Army { orders_of_the_général });
    let Ending::StateUnreadable(misread) = latecomer(UPSTREAM, first, later) else { panic!("another ending") };
    assert_eq!(misread.field(), "..he_général[0].some");
    assert_eq!(size_of::<Notice<()>>(), 32);
}
