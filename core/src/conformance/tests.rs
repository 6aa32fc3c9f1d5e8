//! Pins the cases, and shows that they reach every part of the game.

use std::collections::BTreeSet;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{env, format};

use super::bless::{self, LAST_RELEASED_REVISION, LAST_RELEASED_WIRE_VERSION, is_blessing};
use super::checkpoints::tests::pin;
use super::*;
use crate::math::{Scalar, Unit, Vec3};
use crate::{Car, EventKind, Events, Game, World};

#[test]
fn every_case_gives_its_pinned_hashes() {
    if is_blessing() {
        return bless();
    }
    let report = run().unwrap();
    assert_eq!(report.ticks as usize, cases().map(|case| case.pinned.len() - size_of::<u64>()).sum::<usize>());
}

fn bless() {
    let write = |name: &str, bytes: &[u8]| {
        // The network cases play a game of their own, so the physics has no part in them.
        let is_released = match name.starts_with("network-") {
            true => crate::net::WIRE_VERSION <= LAST_RELEASED_WIRE_VERSION,
            false => crate::PHYSICS_REVISION <= LAST_RELEASED_REVISION,
        };
        bless::pin(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/conformance/pinned").join(name),
            bytes,
            is_released,
        );
    };
    let rules = RandomPlay::new(b"stored").game().rules().encode();
    let game = Game::standard();
    let mut world = game.kickoff(games::full_roster().unwrap(), 1);
    players::Players::new(dice::Dice::new(b"stored")).with_scene_interval(30).play(
        &mut Vec::new(),
        &game,
        &mut world,
        900,
    );
    let snapshot = world.snapshot();
    write("stored.rules", rules.as_ref());
    write("stored.snapshot", &snapshot);

    for case in cases() {
        let mut values = Vec::new();
        // This build still carries the bytes that were just replaced.
        let played = match case.name {
            "stored-rules" => stored::play_rules(&mut values, rules.as_ref()),
            "stored-snapshot" => stored::play_snapshot(&mut values, &snapshot),
            _ => (case.play)(&mut values),
        };
        assert!(played.is_some(), "{} gave up", case.name);
        write(&format!("{}.bin", case.name), &pin(&values));
    }
}

/// The names of everything that has happened.
#[derive(Default)]
struct Seen(BTreeSet<String>);

impl Trace for Seen {
    fn record(&mut self, _: u64) {}

    fn stepped(&mut self, world: &World, events: &Events) {
        self.0.extend(events.iter().map(|event| event_name(event.kind).to_string()));
        self.0.insert(format!("{:?}", world.phase()));
        for car in world.cars().iter().filter(|car| !car.is_demolished()) {
            self.0.insert(format!("preset {}", car.preset().index()));
            self.0.extend(MECHANICS.iter().filter(|(_, shows)| shows(world, car)).map(|(name, _)| name.to_string()));
        }
    }
}

/// The match has no catch-all, so a new kind of event does not compile until it is listed, and so demanded.
macro_rules! event_kinds {
    ($($kind:ident)*) => {
        const EVENT_KINDS: &[&str] = &[$(stringify!($kind)),*];
        fn event_name(kind: EventKind) -> &'static str {
            match kind {
                $(EventKind::$kind { .. } => stringify!($kind)),*
            }
        }
    };
}
event_kinds!(Kickoff Jump DoubleJump Dodge AutoFlip FlipReset BallHit BallBounce Bump Demolition Respawn PadPickup Goal Overtime MatchEnd Landing WallImpact PostHit CrossbarHit Supersonic Damage);

type Sign = fn(&World, &Car) -> bool;

/// What leaves no event.
const MECHANICS: &[(&str, Sign)] = &[
    ("boosting", |_, car| car.is_boosting()),
    ("an empty tank", |_, car| car.boost() == Scalar::ZERO),
    ("supersonic", |_, car| car.is_supersonic()),
    ("reversing", |_, car| car.is_grounded() && local_velocity(car).x < Scalar::from_int(-200)),
    ("driving on a wall", |_, car| car.is_grounded() && up(car).is_within(Unit::lit("0.01"))),
    ("driving on the ceiling", |_, car| car.is_grounded() && car.position().z > Scalar::from_int(2000)),
    ("driving in a goal", |_, car| car.is_grounded() && !car.position().y.is_within(Scalar::from_int(5200))),
    ("a ball under the tiles", |world, _| world.tiles().is_some() && world.ball().position().z.is_negative()),
    ("a puck on several corners", |world, _| world.full_ball_state().corners[1] > 0),
    ("lying on the roof", |_, car| up(car) < Unit::lit("-0.99") && car.position().z < Scalar::from_int(50)),
];

fn up(car: &Car) -> Unit {
    car.orientation().axes().up.z
}

fn local_velocity(car: &Car) -> Vec3 {
    car.orientation().axes().to_local(car.velocity())
}

#[test]
fn the_cases_trigger_every_mechanic_and_every_kind_of_event() {
    let mut seen = Seen::default();
    cases().for_each(|case| _ = (case.play)(&mut seen));
    let phases = ["FreePlay", "Countdown", "Playing", "GoalPause", "Ended"];
    let names = EVENT_KINDS.iter().copied().chain(phases).chain(MECHANICS.iter().map(|&(name, _)| name));
    let wanted = names.map(String::from).chain((0..6).map(|index| format!("preset {index}")));
    assert_eq!(wanted.filter(|name| !seen.0.contains(name)).collect::<Vec<_>>(), [""; 0], "these never happen");
}
