//! The sync test finds each common determinism bug, and names the field.

use std::cell::Cell;
use std::collections::HashMap;

use lockball::net::{Peer, PeerSettings, Server, ServerSettings};
use lockball::simulation::{Simulation, SyncError, SyncErrorKind, SyncTest};
use lockball::{Game, Impact, Roster};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Buttons {
    aim: i16,
    fire: bool,
}

/// A game of one function, which returns an event.
struct Toy<'a, State>(&'a dyn Fn(&mut State, Buttons) -> u32);

impl<State: Clone + Serialize + DeserializeOwned + 'static> Simulation for Toy<'_, State> {
    type State = State;
    type Input = Buttons;
    type Event = u32;

    const MAX_SNAPSHOT_BYTES: usize = 100;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, state: &mut State, inputs: &[Buttons], events: &mut impl Extend<u32>) {
        events.extend([self.0(state, inputs[1])]);
    }
}

fn failure<State: Clone + Serialize + DeserializeOwned + 'static>(
    start: State,
    step: impl Fn(&mut State, Buttons) -> u32,
) -> SyncError {
    SyncTest::new(&Toy(&step), start, 1, &mut []).run(1000).unwrap_err()
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Gun {
    shots: u32,
    #[serde(skip)]
    heat: u32,
}

#[test]
fn car_soccer_passes() {
    let (game, buffer) = (Game::standard(), &mut [0; Game::MAX_SNAPSHOT_BYTES]);
    let mut test = SyncTest::new(&game, game.kickoff(Roster::teams_of(2), 1), 1, buffer);
    test.run(1000).unwrap();
    assert_eq!(test.state().tick(), 1000);
}

#[test]
fn a_field_that_serde_skips_is_found_on_the_tick_on_which_it_first_matters() {
    let error = failure(Gun::default(), |gun, _| {
        gun.heat += 1;
        gun.shots += u32::from(gun.heat < 50);
        0
    });
    assert!(matches!(error.kind, SyncErrorKind::RolledBack(_)), "{error}");
    assert!(error.to_string().starts_with("at tick 50, a rollback changes the result (shots: 49 != 50)"), "{error}");
}

#[test]
fn a_match_that_ends_is_played_again() {
    struct Short(Cell<u32>);
    impl Simulation for Short {
        type State = u8;
        type Input = ();
        type Event = ();

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, tick: &mut u8, _: &[()], _: &mut impl Extend<()>) {
            self.0.update(|endings| endings + u32::from(*tick == 8));
            *tick = 9.min(*tick + 1);
        }

        fn is_over(&self, tick: &u8) -> bool {
            *tick == 9
        }
    }
    let game = Short(0.into());
    SyncTest::new(&game, 0, 1, &mut [0; 9]).run(100).unwrap();
    assert_eq!(game.0.get(), 2 * 10, "each of ten matches is stepped twice");
}

#[test]
fn a_step_with_impacts_that_differs_from_the_plain_step_is_found() {
    struct TwoSteps;
    impl Simulation for TwoSteps {
        type State = u8;
        type Input = ();
        type Event = ();

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, _: &mut u8, _: &[()], _: &mut impl Extend<()>) {}

        fn step_with_impacts(&self, n: &mut u8, _: &[()], _: &mut impl Extend<()>, _: &mut impl Extend<((), Impact)>) {
            *n = 1;
        }
    }
    let error = SyncTest::new(&TwoSteps, 0, 1, &mut [0; 9]).run(1).unwrap_err();
    assert!(error.tick == 1 && error.to_string().contains("`step_with_impacts`"), "{error}");
}

#[test]
fn random_inputs_reach_a_bug_behind_a_button() {
    let error = failure(Gun::default(), |gun, buttons| {
        gun.heat += u32::from(buttons.fire && buttons.aim < 0);
        gun.heat
    });
    assert_eq!(error.kind, SyncErrorKind::EventsOrHash);
}

#[test]
fn state_outside_the_state_is_told_from_a_skipped_field() {
    let clock = Cell::new(0);
    let error = failure(Gun::default(), |gun, _| {
        gun.shots = clock.replace(clock.get() + 1);
        0
    });
    assert!(
        matches!(&error.kind, SyncErrorKind::Unrepeatable(field) if field.name().to_string() == "shots"),
        "{error}"
    );
}

#[test]
fn a_float_is_refused_with_its_path_even_if_it_comes_later() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Shells {
        speeds: Vec<Option<f32>>,
    }
    let error = failure(Shells::default(), |shells, _| {
        shells.speeds.push((shells.speeds.len() == 2).then_some(1.5));
        0
    });
    assert!(error.to_string().starts_with("at tick 3, speeds[2].some is a float"), "{error}");

    let (game, start) = (|| Toy(&|_: &mut Shells, _| 0), || Shells { speeds: vec![Some(1.5)] });
    let peer = Peer::with_simulation(game(), start(), 0, PeerSettings::rollback(2), &mut []).err();
    let server = Server::with_simulation(game(), start(), ServerSettings::new([0; 16]), &mut []).err();
    for refusal in [peer, server] {
        assert_eq!(refusal.unwrap().to_string(), "the state's speeds[0].some is a float, which is not deterministic");
    }
}

#[test]
fn a_state_that_postcard_writes_but_cannot_read_is_found_with_its_field() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Order {
        Build { at: u8 },
    }
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Army {
        order: Option<Order>,
    }
    let error = failure(Army::default(), |army, _| {
        army.order = Some(Order::Build { at: 1 });
        0
    });
    assert!(error.to_string().contains("the state does not read back: `order.some` cannot be read"), "{error}");
}

/// A state of any size, for 32 players.
struct Crowd<State>(fn(&mut State, &[Buttons]));

impl<State: Clone + Serialize + DeserializeOwned + 'static> Simulation for Crowd<State> {
    type State = State;
    type Input = Buttons;
    type Event = ();

    const MAX_SNAPSHOT_BYTES: usize = usize::MAX;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn players(&self, _: &State) -> usize {
        32
    }

    fn step(&self, state: &mut State, inputs: &[Buttons], _: &mut impl Extend<()>) {
        self.0(state, inputs);
    }
}

#[test]
fn the_last_of_32_players_gets_random_inputs() {
    let crowd = Crowd(|shots: &mut u32, inputs| *shots += u32::from(inputs[31].fire));
    let mut test = SyncTest::new(&crowd, 0, 1, &mut []);
    test.run(300).unwrap();
    assert!((1..300).contains(test.state()));
}

#[test]
fn a_first_state_of_any_size_must_read_back() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Land {
        terrain: String,
        #[serde(skip_deserializing)]
        gold: u32,
    }
    struct Realm;
    impl Simulation for Realm {
        type State = Land;
        type Input = ();
        type Event = ();

        const MAX_SNAPSHOT_BYTES: usize = 1 << 20;

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, _: &mut Land, _: &[()], _: &mut impl Extend<()>) {}
    }
    let land = Land { terrain: "~".repeat(300_000), gold: 1 };
    let refusal = Peer::with_simulation(Realm, land, 0, PeerSettings::rollback(2), &mut []).err().unwrap();
    assert!(refusal.to_string().contains("`gold` is written but not read"), "{refusal}");
}

#[test]
fn a_hash_map_is_found() {
    let error = failure((0..30).map(|key| (key, key)).collect::<HashMap<u8, u8>>(), |_, _| 0);
    assert!(matches!(error.kind, SyncErrorKind::Restored(_)), "{error}");
}

#[test]
fn a_state_that_outgrows_its_limit_is_found() {
    let error = failure(Vec::new(), |list, _| {
        list.push(0_u8);
        0
    });
    assert_eq!((error.tick, error.kind), (100, SyncErrorKind::Unwritable(100)));
}
