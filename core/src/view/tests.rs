use super::*;
use crate::arena::Arena;
use crate::ball::BallState;
use crate::car::CarState;
use crate::game::Game;
use crate::input::Input;
use crate::math::{Gain, Quat, Vec3};
use crate::roster::{Roster, Team};
use crate::rules::Rules;

const FULL_THROTTLE: Input = Input { throttle: 127, ..Input::NEUTRAL };

struct Watched {
    game: Game<'static>,
    world: World,
    view: View,
}

impl Watched {
    /// One car, settled on its wheels with open field ahead.
    fn new() -> Self {
        let game = Game::standard();
        let mut world = game.free_play(Roster::teams_of(1));
        game.set_car(&mut world, 0, CarState::at(Vec3::from_ints(-3000, -1500, 18))).unwrap();
        let mut watched = Self { view: View::new(&world), game, world };
        watched.play(Input::NEUTRAL, 120);
        watched
    }

    fn play(&mut self, input: Input, ticks: u32) {
        for _ in 0..ticks {
            self.game.step(&mut self.world, &[input]);
            self.view.step(&self.world);
        }
    }

    fn car(&self, fraction: f32) -> CarFrame {
        self.view.frame(fraction).cars()[0]
    }

    fn true_pose(&self) -> Pose {
        let car = &self.world.cars()[0];
        Pose::new(car.position(), car.orientation())
    }

    fn correct_car_by(&mut self, shift: Vec3, orientation: Quat) {
        let mut state = self.world.cars()[0].state();
        (state.position, state.orientation) = (state.position + shift, orientation);
        self.game.set_car(&mut self.world, 0, state).unwrap();
        self.view.correct(&self.world);
    }
}

fn is_near(a: Pose, b: Pose) -> bool {
    a.distance(b) < 0.05 && pose::dot(a.orientation, b.orientation).abs() > 0.99999
}

#[test]
fn a_frame_lies_between_the_last_two_ticks() {
    let mut watched = Watched::new();
    watched.play(FULL_THROTTLE, 90);
    let before = watched.true_pose();
    watched.play(FULL_THROTTLE, 1);
    let after = watched.true_pose();
    assert!(before.distance(after) > 5.0);
    assert!(is_near(watched.car(0.0).pose, before) && is_near(watched.car(1.0).pose, after));
    assert!((watched.car(0.25).pose.distance(before) / before.distance(after) - 0.25).abs() < 0.001);
    for beyond in [7.0, f32::INFINITY, f32::NAN] {
        assert_eq!(watched.car(beyond), watched.car(1.0));
    }
}

#[test]
fn a_correction_causes_no_jump_and_is_gone_in_a_second() {
    let mut watched = Watched::new();
    let shown = watched.car(0.5).pose;
    watched.correct_car_by(Vec3::from_ints(0, 100, 0), Quat::from_yaw(Gain::ONE));
    assert!(is_near(watched.car(0.5).pose, shown));
    for _ in 0..120 {
        watched.play(Input::NEUTRAL, 1);
        assert!(watched.car(0.0).pose.distance(watched.car(1.0).pose) < 10.5);
    }
    assert!(is_near(watched.car(1.0).pose, watched.true_pose()));
}

#[test]
fn a_long_correction_and_a_teleport_are_shown_at_once() {
    let mut watched = Watched::new();
    watched.correct_car_by(Vec3::from_ints(0, 2000, 0), Quat::IDENTITY);
    assert!(is_near(watched.car(0.5).pose, watched.true_pose()));

    watched.game.set_ball(&mut watched.world, BallState::at(Vec3::from_ints(2000, 0, 500))).unwrap();
    watched.play(Input::NEUTRAL, 1);
    assert_eq!(watched.view.frame(0.5).ball.position[0], 2000.0);
}

#[test]
fn the_body_squats_under_power_and_leans_out_of_a_turn() {
    let mut watched = Watched::new();
    watched.play(FULL_THROTTLE, 30);
    assert!(watched.car(1.0).lean[0] > 0.01, "{:?}", watched.car(1.0));
    watched.play(Input { steer: 127, ..FULL_THROTTLE }, 90);
    assert!(watched.car(1.0).lean[1] < -0.01 && watched.car(1.0).steer > 0.6, "{:?}", watched.car(1.0));
}

#[test]
fn the_ball_turns_as_it_spins() {
    let mut watched = Watched::new();
    let mut ball = BallState::at(Vec3::from_ints(0, 0, 1500));
    ball.spin = Vec3::from_ints(0, 0, 2);
    watched.game.set_ball(&mut watched.world, ball).unwrap();
    watched.play(Input::NEUTRAL, 60);
    let shown = watched.view.frame(1.0).ball;
    let one_radian = Quat::from_yaw(Gain::ONE).to_array().map(|part| part.to_f32());
    assert!(is_near(shown, Pose { orientation: one_radian, ..shown }), "{shown:?}");
}

fn rules_with(changes: &[(&str, &str)]) -> Rules {
    let mut rules = Rules::default();
    changes.iter().for_each(|(name, value)| rules.set(name, value).unwrap());
    rules
}

#[test]
fn a_puck_is_shown_as_it_is_turned_and_glides_there_after_a_correction() {
    let game = Game::new(rules_with(&[("mode", "snowday")]), Arena::built_in()).unwrap();
    let world = game.free_play(Roster::teams_of(1));
    let mut watched = Watched { view: View::new(&world), game, world };
    let true_pose = |world: &World| Pose::new(world.ball().position(), world.puck_orientation().unwrap());
    let mut puck = BallState::at(Vec3::from_ints(0, 0, 300));
    puck.spin = Vec3::from_ints(2, 0, 1);
    watched.game.set_puck(&mut watched.world, puck, Quat::from_yaw(Gain::ONE)).unwrap();
    watched.play(Input::NEUTRAL, 30);
    let shown = watched.view.frame(1.0).ball;
    assert!(is_near(shown, true_pose(&watched.world)));

    watched.game.set_ball(&mut watched.world, puck).unwrap();
    watched.view.correct(&watched.world);
    assert!(is_near(watched.view.frame(1.0).ball, shown));
    watched.play(Input::NEUTRAL, 120);
    assert!(is_near(watched.view.frame(1.0).ball, true_pose(&watched.world)));
}

#[test]
fn a_mode_layout_has_the_pucks_size_or_the_tiles_places() {
    let layout = |changes| ModeLayout::new(&rules_with(changes));
    assert_eq!(layout(&[]), ModeLayout { puck: None, floor: None });
    let puck = layout(&[("mode", "snowday"), ("ball-radius", "233.82")]).puck.unwrap();
    assert!((puck.radius - 233.82).abs() < 0.01 && (puck.thickness - 125.0).abs() < 0.01, "{puck:?}");
    let floor = layout(&[("mode", "dropshot")]).floor.unwrap();
    assert_eq!(floor.centres(Team::Blue).len(), 70);
    assert_eq!(floor.centres(Team::Orange)[18].map(|uu| uu as i32), [-383, 791, 3]);
}

#[test]
fn blending_takes_the_short_way_round() {
    let upright = Pose::default();
    assert!(is_near(upright.blend(Pose { orientation: [0.0, 0.0, 0.0, -1.0], ..upright }, 0.5), upright));
}
