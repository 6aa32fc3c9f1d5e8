//! Heatseeker and Hoops, and what all modes share.

use std::f64::consts::FRAC_PI_2;

use lockball_core::math::{Random, Scalar};
use lockball_core::{
    BallState, Bot, CarState, FullBallState, Mode, Phase, Roster, Rules, SnapshotError, Statistics, Team, Tiles,
};

use crate::scene::*;

fn heatseeker(ball: BallState, goal: Option<Team>, cars: &[CarState]) -> Scene {
    let mut scene = Scene::with_rules(&[("mode", "heatseeker")], ball, cars);
    let mut state = scene.world.full_ball_state();
    state.seeking = goal;
    state.target_speed = 2985;
    scene.game.set_full_ball(&mut scene.world, state).unwrap();
    scene
}

fn hoops(ball: BallState, cars: &[CarState]) -> Scene {
    Scene::with_rules(&[("mode", "hoops")], ball, cars)
}

#[test]
fn a_seeking_ball_flies_as_in_the_game() {
    let mut scene = heatseeker(ball([1000.0, 0.0, 500.0], [1000.0, 1500.0, 600.0]), Some(Team::Orange), &[]);
    assert_all_near(floats(scene.run(1, IDLE).world.ball().velocity()), [1165.2, 1761.3, 694.9], 0.2);
    assert_all_near(scene.run(119, IDLE).ball_position(), [1764.0, 2772.0, 879.0], 5.0);
}

#[test]
fn an_idle_ball_is_a_soccer_ball() {
    let thrown = ball([1000.0, 0.0, 500.0], [1000.0, 1500.0, 600.0]);
    let [idle, soccer] = [heatseeker(thrown, None, &[]), Scene::new(thrown, &[])];
    assert_eq!({ idle }.run(600, IDLE).world.ball(), { soccer }.run(600, IDLE).world.ball());
}

#[test]
fn the_speed_rises_with_a_return_but_not_twice_in_a_second() {
    let parked = [driving(-3000.0, 0.0, 0.0, 0.0), driving(3000.0, 0.0, 0.0, 0.0)];
    let mut scene = heatseeker(out_of_the_way(), None, &parked);
    let mut touch = |slot: usize, ticks_after| {
        let mut state = scene.world.full_ball_state();
        state.position = scene.world.cars()[slot].position() + vector([0.0, 0.0, 125.0]);
        state.velocity = vector([0.0, 0.0, -100.0]);
        scene.game.set_full_ball(&mut scene.world, state).unwrap();
        let state = scene.run(ticks_after, IDLE).world.full_ball_state();
        (state.seeking.unwrap(), state.target_speed)
    };
    assert_eq!(touch(0, 121), (Team::Orange, 2985));
    assert_eq!(touch(0, 5), (Team::Orange, 2985));
    assert_eq!(touch(1, 120), (Team::Blue, 3070));
    assert_eq!(touch(0, 1), (Team::Orange, 3070));
    assert_eq!(touch(1, 1), (Team::Blue, 3155));
}

#[test]
fn a_miss_turns_round_with_a_kick() {
    let mut scene = heatseeker(ball([2000.0, 4900.0, 1000.0], [0.0, 2985.0, 0.0]), Some(Team::Orange), &[]);
    scene.run_until(IDLE, |scene| scene.world.ball().seeking() == Some(Team::Blue));
    let [_, y, z] = floats(scene.world.ball().velocity());
    assert!(y < -1900.0 && z > 150.0, "{y} back and {z} up");
    assert_eq!(scene.world.full_ball_state().target_speed, 2985);
}

#[test]
fn the_team_that_conceded_serves() {
    let game = game(&[("mode", "heatseeker")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    for side in [-1.0, 1.0] {
        assert_all_near(scene.ball_position(), [1000.0 * side, 2220.0 * side, 92.75], 0.0);
        scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Playing);
        let toss = floats(scene.run(1, IDLE).world.ball().velocity());
        assert_all_near(toss, [0.0, 64.7 * side, 641.2], 0.5);
        scene.game.set_ball(&mut scene.world, ball([0.0, 5300.0, 300.0], [0.0; 3])).unwrap();
        scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Countdown);
    }
}

#[test]
fn the_serve_is_never_in_a_goal() {
    let game = game(&[("mode", "heatseeker"), ("goal-line", "1000")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    assert_eq!(scene.ball_position()[1], -500.0);
    assert_eq!(scene.run(600, IDLE).goals(), []);
}

#[test]
fn a_seeking_ball_keeps_to_the_speed_limit() {
    let mut scene = heatseeker(ball([0.0, -3000.0, 500.0], [0.0, 500.0, 0.0]), Some(Team::Orange), &[]);
    let state = scene.world.full_ball_state();
    scene.game = game(&[("mode", "heatseeker"), ("ball-max-speed", "1000")]);
    scene.game.set_full_ball(&mut scene.world, state).unwrap();
    let [_, y, z] = floats(scene.run(60, IDLE).world.ball().velocity());
    assert_near(y.hypot(z), 1000.0, 5.0);
}

#[test]
fn a_hoops_ball_is_tossed_32_ticks_after_the_cars_are_released() {
    let game = game(&[("mode", "hoops")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Playing);
    assert_all_near(scene.run(32, IDLE).ball_position(), [0.0, 0.0, 98.38], 0.001);
    assert_all_near(floats(scene.run(1, IDLE).world.ball().velocity()), [0.0, 0.0, 994.3], 0.5);
}

#[test]
fn a_ball_scores_through_the_rim_and_not_through_the_net() {
    for (y, team) in [(3000.0, Team::Blue), (-3000.0, Team::Orange)] {
        assert_eq!(hoops(ball([0.0, y, 900.0], [0.0, 0.0, -1.0]), &[]).run(240, IDLE).goals(), [team]);
    }
    for speed in [500.0, 2000.0, 6000.0] {
        let mut scene = hoops(ball([0.0, 1500.0, 98.38], [0.0, speed, 0.0]), &[]);
        // The net turns it back, or throws it up past the rim.
        scene
            .run_until(IDLE, |scene| scene.world.ball().velocity().y.is_negative() || scene.ball_position()[2] > 400.0);
        assert!(scene.goals().is_empty() && scene.ball_position()[1] < 2200.0);
    }
}

#[test]
fn a_car_passes_through_the_net_and_not_through_the_rim() {
    let aside = ball([2000.0, 0.0, 98.38], [0.0; 3]);
    let mut under = hoops(aside, &[driving(0.0, 1500.0, FRAC_PI_2, 1400.0)]);
    under.run_until(THROTTLE, |scene| scene.car().position().y > Scalar::from_int(3000));
    assert_near(under.speed(), 1410.0, 10.0);

    let mut flying = driving(0.0, 2000.0, FRAC_PI_2, 1400.0);
    flying.position.z = Scalar::from_int(340);
    assert!(hoops(aside, &[flying]).run(20, IDLE).car().velocity().y < Scalar::from_int(500));
}

#[test]
fn a_hit_from_the_ground_lifts_a_hoops_ball_more() {
    let rise = |changes: &[(&str, &str)]| {
        let mut scene =
            Scene::with_rules(changes, ball([0.0, 0.0, 98.38], [0.0; 3]), &[driving(-300.0, 0.0, 0.0, 1400.0)]);
        scene.run(30, IDLE).world.ball().velocity().z.to_f64()
    };
    assert!(rise(&[("mode", "hoops")]) > rise(&[("ball-radius", "96.3831")]) + 50.0);
}

#[test]
fn prediction_and_statistics_follow_the_mode() {
    let hitter = |y| [driving(1500.0, y, FRAC_PI_2, 1400.0)];
    let wide_shot = heatseeker(ball([1500.0, -1000.0, 93.15], [0.0; 3]), None, &hitter(-1300.0));
    let lob = hoops(ball([0.0, 1400.0, 700.0], [0.0, 900.0, 400.0]), &hitter(-1300.0));
    for (mut scene, shots) in [(wide_shot, 1), (lob, 0)] {
        let mut statistics = Statistics::new();
        let mut step = |scene: &mut Scene| {
            statistics.record(&scene.game, &scene.world);
            scene.step(&[]);
            *scene.world.ball()
        };
        (0..40).for_each(|_| _ = step(&mut scene));
        let predicted: Vec<_> = scene.game.predict_ball(&scene.world).take(400).collect();
        assert!(predicted.into_iter().all(|ball| ball == step(&mut scene)));
        assert_eq!((scene.goals()[0], statistics.cars()[0].shots), (Team::Blue, shots));
    }
}

#[test]
fn a_mode_sets_defaults_and_keeps_what_was_changed() {
    let mut rules = Rules::default();
    rules.set("boost-start", "50").unwrap();
    rules.set_mode(Mode::Heatseeker);
    assert_eq!([rules.boost_start(), rules.boost_use()], [50, 0].map(Scalar::from_int));
    rules.set_mode(Mode::Hoops);
    assert_eq!((rules.pads().len(), rules.boost_use()), (20, Rules::default().boost_use()));

    assert_eq!(Rules::decode(&rules.encode()).unwrap(), rules);
    rules.set_mode(Mode::Soccar);
    rules.set_boost_start(Rules::default().boost_start()).unwrap();
    assert_eq!(rules, Rules::default());
}

#[test]
fn a_rule_that_was_set_to_one_modes_default_stays_in_any_order() {
    let standard = Rules::default();
    let set = |rules: &mut Rules| {
        rules.set("ball-radius", "91.25").unwrap();
        rules.set_boost_start(standard.boost_start()).unwrap();
        rules.set_pads(standard.pads()).unwrap();
        rules.set_kickoff_spots(standard.kickoff_spots()).unwrap();
        rules.set_respawn_spots(standard.respawn_spots()).unwrap();
    };
    for mode in [Mode::Heatseeker, Mode::Hoops, Mode::Snowday, Mode::Dropshot] {
        let (mut before, mut after) = (Rules::default(), Rules::default());
        set(&mut before);
        [Mode::Hoops, Mode::Soccar, mode].into_iter().for_each(|mode| before.set_mode(mode));
        after.set_mode(mode);
        set(&mut after);
        assert_eq!(before, after);
        assert_eq!((before.ball_radius(), before.pads()), (standard.ball_radius(), standard.pads()));
        assert!(!before.follows_mode("pads") && before.follows_mode("ball-mass"));
    }
    // Bytes do not say what was set, so there it is what differs from the mode's default.
    let mut decoded = Rules::decode(&game(&[("mode", "hoops"), ("boost-start", "100")]).rules().encode()).unwrap();
    [Mode::Heatseeker, Mode::Soccar].into_iter().for_each(|mode| decoded.set_mode(mode));
    assert_eq!(&decoded, game(&[("boost-start", "100")]).rules());
}

#[test]
fn in_free_play_a_basket_counts_once_however_the_ball_bounces() {
    let random = &mut Random::new(1);
    for _ in 0..100 {
        let [x, y, z] = random_vector(random, 400.0);
        let mut scene = hoops(ball([x, 3000.0 + y, 1200.0 + z], [x / 8.0, 0.0, -1.0]), &[]);
        assert_eq!(scene.run(1200, IDLE).goals(), [Team::Blue], "from {x}, {y}, {z}");
        scene.game.set_ball(&mut scene.world, ball([0.0, 3000.0, 600.0], [0.0, 0.0, -1.0])).unwrap();
        assert_eq!(scene.run(240, IDLE).goals().len(), 2);
    }
}

#[test]
fn in_free_play_a_ball_scores_again_only_after_it_was_wholly_out() {
    for (y, goals) in [(5200.0, 1), (5000.0, 2)] {
        let mut scene = Scene::new(ball([0.0, 5200.0, 300.0], [0.0, 500.0, 0.0]), &[]);
        let mut state = scene.run(10, IDLE).world.full_ball_state();
        state.position = vector([0.0, y, 300.0]);
        scene.game.set_full_ball(&mut scene.world, state).unwrap();
        assert_eq!(scene.run(80, IDLE).goals().len(), goals);
    }
}

#[test]
fn a_ball_never_falls_asleep_where_it_would_roll_on() {
    let random = &mut Random::new(2);
    let drops = (0..40).map(|_| random_vector(random, 15.0)).chain([[12.8, 8.3, 0.0]]);
    for [x, y, _] in drops {
        let mut scene = hoops(ball([704.4 + x, 3400.0 + y, 520.9], [-25.2, 12.4, -1.0]), &[]);
        scene.run(7200, IDLE);
        let resting = scene.world.ball().position();
        scene.game.apply_ball_impulse(&mut scene.world, vector([0.0, 0.0, -1.0]), None).unwrap();
        let is_on_floor = resting.z < Scalar::from_int(100);
        assert!(is_on_floor || size(scene.run(240, IDLE).world.ball().position() - resting) < 5.0, "{resting}");
    }
    // The goal's floor slopes by 2.3°.
    let mut in_goal = Scene::new(ball([0.0, 5600.0, 103.0], [0.0, 25.0, 0.0]), &[]);
    assert!(in_goal.run(2400, IDLE).ball_position()[1] < 5360.0);
}

#[test]
fn a_snapshot_opens_only_in_its_own_mode() {
    let games = ["soccar", "heatseeker", "snowday"].map(|mode| game(&[("mode", mode)]));
    for (own, writer) in games.iter().enumerate() {
        let snapshot = writer.kickoff(Roster::teams_of(1), 1).snapshot();
        for (other, reader) in games.iter().enumerate() {
            assert_eq!(reader.restore(&snapshot).err(), (own != other).then_some(SnapshotError::OtherMode));
        }
    }
}

#[test]
fn a_soccer_game_refuses_what_only_another_mode_has() {
    let Scene { game, mut world, .. } = Scene::new(out_of_the_way(), &[]);
    let changes: [(_, fn(&mut FullBallState)); 4] = [
        ("seeking", |state| state.seeking = Some(Team::Blue)),
        ("toss_ticks", |state| state.toss_ticks = 1),
        ("orientation", |state| state.orientation = state.orientation.half_turned()),
        ("charge", |state| state.charge_team = Some(Team::Blue)),
    ];
    for (field, change) in changes {
        let mut state = world.full_ball_state();
        change(&mut state);
        assert_eq!(game.set_full_ball(&mut world, state).unwrap_err().field(), field);
    }
    let mut state = world.match_state();
    state.tiles = Some(Tiles::WHOLE);
    assert_eq!(game.set_match(&mut world, state).unwrap_err().field(), "tiles");
}

#[test]
#[ignore = "it plays 80 matches"]
fn the_bot_scores_in_every_mode() {
    for mode in &MODES[1..] {
        let game = game(&[("mode", mode), ("match-seconds", "180"), ("overtime-seconds", "0")]);
        // In Hoops one match in five has no goal, so it takes many to tell.
        let mut goals = [0; 2];
        for seed in 1..=20 {
            let (mut world, mut bot) = (game.kickoff(Roster::teams_of(1), seed), Bot::new(0, seed));
            while world.phase() != Phase::Ended {
                let input = bot.play(&game, &world);
                game.step(&mut world, &[input]);
            }
            goals = [0, 1].map(|team| goals[team] + world.score()[team]);
        }
        assert!(goals[0] >= 20 && goals[0] > 2 * goals[1], "{mode}: {goals:?}");
    }
}
