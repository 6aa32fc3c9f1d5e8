use std::vec::Vec;

use super::Bot;
use super::observation::flat;
use crate::TICK_RATE;
use crate::arena::Arena;
use crate::ball::BallState;
use crate::car::CarState;
use crate::event::EventKind;
use crate::game::Game;
use crate::input::Input;
use crate::math::{Gain, Quat, Random, Scalar, Unit, Vec3};
use crate::roster::{Roster, Seat, Team};
use crate::rules::{Rules, SettingRange};
use crate::world::{Phase, World};

/// What happens in `seconds` with a bot in every car.
fn play(game: &Game<'_>, world: &mut World, seed: u64, seconds: u32) -> Vec<EventKind> {
    let mut bots: Vec<Bot> = (0..world.cars().len()).map(|slot| Bot::new(slot, seed)).collect();
    let mut happened = Vec::new();
    for _ in 0..seconds * TICK_RATE {
        let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.play(game, world)).collect();
        happened.extend(game.step(world, &inputs).iter().map(|event| event.kind));
    }
    happened
}

fn alone(game: &Game<'_>, team: Team) -> World {
    let mut roster = Roster::new();
    roster.push(Seat { team, ..Seat::default() }).unwrap();
    game.kickoff(roster, 0)
}

/// One blue car in free play.
fn scene(game: &Game<'_>, car: CarState, ball: BallState) -> World {
    let mut world = game.free_play(alone(game, Team::Blue).roster());
    game.set_car(&mut world, 0, car).unwrap();
    game.set_ball(&mut world, ball).unwrap();
    world
}

fn goals(events: &[EventKind], side: Team) -> usize {
    events.iter().filter(|kind| matches!(kind, EventKind::Goal { team, .. } if *team == side)).count()
}

#[test]
fn alone_it_scores_again_and_again_for_its_own_team() {
    let game = Game::standard();
    for team in [Team::Blue, Team::Orange] {
        let events = play(&game, &mut alone(&game, team), 1, 360);
        let [scored, conceded] = [team, team.opponent()].map(|side| goals(&events, side));
        assert!(scored >= 12 && conceded <= 1, "{team:?} alone made it {scored} to {conceded}");
    }
}

#[test]
fn it_goes_round_a_ball_that_lies_between_it_and_its_own_goal() {
    let game = Game::standard();
    let mut car = CarState::at(Vec3::from_ints(0, -1000, 17));
    car.orientation = Quat::from_yaw(-Gain::PI.half());
    let mut world = scene(&game, car, BallState::at(Vec3::from_ints(0, -3000, 93)));
    assert_eq!(goals(&play(&game, &mut world, 1, 8), Team::Blue.opponent()), 0);
    assert!(world.ball().position().y.to_int() > -2000);
}

#[test]
fn it_saves_a_shot_at_its_goal() {
    let game = Game::standard();
    let mut ball = BallState::at(Vec3::from_ints(0, -1500, 93));
    ball.velocity = Vec3::from_ints(100, -1800, 0);
    let mut world = scene(&game, CarState::at(Vec3::from_ints(-700, -4900, 17)), ball);
    assert_eq!(goals(&play(&game, &mut world, 1, 4), Team::Orange), 0);
}

#[test]
fn it_gets_off_its_roof() {
    let game = Game::standard();
    let mut car = CarState::at(Vec3::from_ints(0, -2000, 42));
    car.orientation = Quat::from_array([Unit::ONE, Unit::ZERO, Unit::ZERO, Unit::ZERO]).unwrap();
    let mut world = scene(&game, car, BallState::at(Vec3::from_ints(0, 0, 93)));
    assert!(play(&game, &mut world, 1, 8).contains(&EventKind::BallHit { car: 0 }));
}

#[test]
fn a_match_has_goals_for_both_teams_and_all_of_the_moves() {
    let game = Game::standard();
    let events: Vec<_> =
        (1..=3).flat_map(|seed| play(&game, &mut game.kickoff(Roster::teams_of(3), seed), seed, 200)).collect();
    assert!(goals(&events, Team::Blue) > 0 && goals(&events, Team::Orange) > 0);
    for car in 0..6 {
        for wanted in [EventKind::BallHit { car }, EventKind::Jump { car }, EventKind::Dodge { car }] {
            assert!(events.iter().filter(|&&kind| kind == wanted).count() >= 10, "{wanted:?}");
        }
    }
}

#[test]
fn it_keeps_its_hands_off_during_a_countdown_and_without_a_car() {
    let game = Game::standard();
    let world = game.kickoff(Roster::teams_of(1), 1);
    assert_eq!((world.phase(), Bot::new(0, 1).play(&game, &world)), (Phase::Countdown, Input::NEUTRAL));
    let world = game.free_play(Roster::teams_of(1));
    for slot in [2, usize::MAX] {
        let mut bot = Bot::new(slot, 1);
        assert!((0..8).all(|_| bot.play(&game, &world) == Input::NEUTRAL));
    }
}

#[test]
fn no_rules_or_speeds_make_it_overflow() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let mut rules = Rules::default();
        for (index, setting) in Rules::SETTINGS.iter().enumerate() {
            if let SettingRange::Number { least, greatest } = setting.range() {
                rules.set_number(index, [least, greatest][random.below(2) as usize]).unwrap();
            }
        }
        let game = Game::new(rules, Arena::built_in()).unwrap();
        let mut world = game.free_play(Roster::teams_of(2));
        let mut extreme = |size: i16| Vec3::splat(()).map(|()| Scalar::from_int(size * (random.below(3) as i16 - 1)));
        let middle = Vec3::from_ints(0, 0, 20);
        for slot in 0..4 {
            let mut car = CarState::at(middle + flat(extreme(3800).proved()).public());
            (car.velocity, car.spin) = (extreme(16_000), extreme(100).map(Scalar::convert));
            game.set_car(&mut world, slot, car).unwrap();
        }
        world.nudge_ball(extreme(8192).proved());
        for slot in 0..4 {
            Bot::new(slot, 1).decide(&game, &world);
        }
        let mut ball = BallState::at(middle + flat(extreme(3800).proved()).public());
        ball.velocity = extreme(16_000);
        game.set_ball(&mut world, ball).unwrap();
        assert!((0..4).any(|slot| Bot::new(slot, 1).decide(&game, &world) != Input::NEUTRAL));
    }
}

/// Whether the ball will go in against `team` within three seconds, if nobody touches it.
fn is_going_in(game: &Game<'_>, world: &World, team: Team) -> bool {
    let mut path = game.predict_ball(world).take(3 * TICK_RATE as usize).map(|ball| ball.position().y.to_int());
    path.any(|y| if team == Team::Blue { y < -5215 } else { y >= 5215 })
}

#[test]
fn defenders_seldom_put_in_a_ball_that_would_have_missed() {
    let (game, mut random) = (Game::standard(), Random::new(1));
    let mut between = |least: i16, most: i16| least + random.below((most - least) as u32) as i16;
    let mut roster = Roster::new();
    (0..3).for_each(|_| roster.push(Seat::default()).unwrap());
    let mut own_goals = 0;
    for seed in 0..300 {
        // A cross along the goal line, with the defenders out of place.
        let mut world = game.free_play(roster.clone());
        let mut ball = BallState::at(Vec3::from_ints(between(-2500, -1500), between(-4950, -4600), between(100, 300)));
        ball.velocity = Vec3::from_ints(between(800, 2000), between(0, 100), 0);
        game.set_ball(&mut world, ball).unwrap();
        for (slot, x) in [-1000, 0, 1000].into_iter().enumerate() {
            let mut car = CarState::at(Vec3::from_ints(x + between(-400, 400), between(-4700, -3000), 17));
            car.orientation = Quat::from_yaw(Gain::fraction(between(-300, 300).into(), 100));
            game.set_car(&mut world, slot, car).unwrap();
        }
        assert!(!is_going_in(&game, &world, Team::Blue));
        own_goals += goals(&play(&game, &mut world, seed, 3), Team::Orange);
    }
    // A bot that takes no care concedes about twice this many.
    assert!(own_goals < 12, "{own_goals} own goals in 300 crosses");
}

/// An own goal is one whose last hit was by the team that concedes it, on a ball that was not going in.
#[test]
#[ignore = "it plays 300 matches: cargo test -p lockball-core --release own_goals -- --ignored --nocapture"]
fn own_goals_are_under_3_percent_of_all() {
    let (game, mut all, mut own) = (Game::standard(), 0, 0);
    for seed in 1000..1300 {
        let mut world = game.kickoff(Roster::teams_of(3), seed);
        let mut bots: [Bot; 6] = core::array::from_fn(|slot| Bot::new(slot, seed));
        let mut last_hit = None;
        while world.phase() != Phase::Ended {
            let (before, inputs) = (world.clone(), bots.each_mut().map(|bot| bot.play(&game, &world)));
            for event in game.step(&mut world, &inputs).iter() {
                match event.kind {
                    EventKind::BallHit { car } => {
                        last_hit = Some((world.cars()[usize::from(car)].team(), before.clone()))
                    }
                    EventKind::Goal { team, .. } => {
                        let by_defender = last_hit.take().filter(|&(hitter, _)| hitter != team);
                        own +=
                            u32::from(by_defender.is_some_and(|(hitter, before)| !is_going_in(&game, &before, hitter)));
                        all += 1;
                    }
                    _ => {}
                }
            }
        }
    }
    std::println!("{own} own goals in {all}");
    assert!(all > 1000 && 100 * own < 3 * all);
}
