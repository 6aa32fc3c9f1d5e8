//! Car against ball.

use lockball_core::math::{Quat, Random};
use lockball_core::{BallState, CarState, EventKind, Input, PresetId};

use crate::scene::*;

type Vector = [f64; 3];

fn combine(a: Vector, scale: f64, b: Vector) -> Vector {
    [0, 1, 2].map(|i| a[i] + scale * b[i])
}

fn scaled(scale: f64, a: Vector) -> Vector {
    a.map(|part| scale * part)
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

/// An octane and the standard ball, in the game's masses.
struct Pair {
    car: CarState,
    ball: BallState,
    axes: [Vector; 3],
}

impl Pair {
    const SIZE: Vector = [120.507, 86.699, 38.659];
    const OFFSET: Vector = [13.876, 0.0, 20.755];
    const ROUNDING: f64 = 38.659 / 20.0;
    const RADIUS: f64 = 91.25;

    fn in_world(&self, local: Vector) -> Vector {
        (0..3).fold([0.0; 3], |sum, i| combine(sum, local[i], self.axes[i]))
    }

    fn car_spin_from(&self, moment: Vector) -> Vector {
        let inertia = |i: usize| 180.0 * (dot(Self::SIZE, Self::SIZE) - Self::SIZE[i].powi(2)) / 12.0;
        self.in_world([0, 1, 2].map(|i| dot(moment, self.axes[i]) / inertia(i)))
    }

    /// The ball's velocity and spin and the car's, by the formulas of Samuel Mish's notes.
    fn after_hit(&self) -> [Vector; 4] {
        let apart = floats(self.ball.position - self.car.position);
        let local = combine(self.axes.map(|axis| dot(apart, axis)), -1.0, Self::OFFSET);
        let nearest = [0, 1, 2]
            .map(|i| local[i].clamp(Self::ROUNDING - Self::SIZE[i] / 2.0, Self::SIZE[i] / 2.0 - Self::ROUNDING));
        let outward = self.in_world(combine(local, -1.0, nearest));
        let normal = scaled(1.0 / length(outward), outward);
        let car_lever = combine(self.in_world(combine(nearest, 1.0, Self::OFFSET)), Self::ROUNDING, normal);
        let ball_lever = scaled(-Self::RADIUS, normal);

        let changes = |impulse: Vector| {
            let ball_spin = scaled(1.0 / (0.4 * 30.0 * Self::RADIUS.powi(2)), cross(ball_lever, impulse));
            [
                scaled(1.0 / 30.0, impulse),
                ball_spin,
                scaled(-1.0 / 180.0, impulse),
                self.car_spin_from(cross(impulse, car_lever)),
            ]
        };
        let relative = |[ball, ball_spin, car, car_spin]: [Vector; 4]| {
            combine(
                combine(ball, 1.0, cross(ball_spin, ball_lever)),
                -1.0,
                combine(car, 1.0, cross(car_spin, car_lever)),
            )
        };
        let before =
            [floats(self.ball.velocity), floats(self.ball.spin), floats(self.car.velocity), floats(self.car.spin)];
        // Cramer's rule on A·J = −w.
        let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| relative(changes(axis)));
        let stopping =
            [cross(y, z), cross(z, x), cross(x, y)].map(|row| -dot(row, relative(before)) / dot(x, cross(y, z)));
        let (pushing, gripping) = (dot(stopping, normal).max(0.0), combine(stopping, -dot(stopping, normal), normal));
        let impulse = combine(scaled(pushing, normal), (2.0 * pushing / length(gripping)).min(1.0), gripping);

        let mut after = [0, 1, 2, 3].map(|i| combine(before[i], 1.0, changes(impulse)[i]));
        after[0] = combine(after[0], 1.0, self.extra_velocity(apart, length(combine(before[0], -1.0, before[2]))));
        after
    }

    fn extra_velocity(&self, [x, y, z]: Vector, speed: f64) -> Vector {
        let squashed = [x, y, 0.35 * z];
        let direction = combine(squashed, -0.35 * dot(squashed, self.axes[0]), self.axes[0]);
        let speed = speed.min(4600.0);
        let share =
            0.65 - 0.1 * (speed.clamp(500.0, 2300.0) - 500.0) / 1800.0 - 0.25 * (speed.max(2300.0) - 2300.0) / 2300.0;
        scaled(speed * share / length(direction), direction)
    }
}

#[test]
fn off_centre_hits_agree_with_the_notes_in_floating_point() {
    let (game, mut random) = (game(&[("hit-friction", "plane")]), Random::new(2));
    let mut hits = 0;
    while hits < 2000 {
        let mut car = car([0.0, 0.0, 1000.0], random_vector(&mut random, 1300.0));
        car.orientation = Quat::from_f64([(); 4].map(|()| spread(&mut random))).unwrap();
        car.spin = vector(random_vector(&mut random, 3.1));
        let offset = random_vector(&mut random, 170.0).map(f64::round);
        let mut ball = ball(combine([0.0, 0.0, 1000.0], 1.0, offset), random_vector(&mut random, 2500.0));
        ball.spin = vector(random_vector(&mut random, 3.4));
        let prediction = game.predict_hit(PresetId::OCTANE, car, ball).unwrap();
        let Some((car_after, ball_after)) = prediction.filter(|_| length(offset) > 100.0) else { continue };
        hits += 1;

        let axes = car.orientation.axes();
        let expected = Pair { car, ball, axes: [axes.forward, axes.right, axes.up].map(floats) }.after_hit();
        // A tick starts by cutting each speed to a hundredth, which the notes do not.
        assert_all_near(floats(ball_after.velocity), expected[0], 0.08);
        assert_all_near(floats(ball_after.spin), expected[1], 0.002);
        assert_all_near(floats(car_after.velocity), expected[2], 0.03);
        assert_all_near(floats(car_after.spin), expected[3], 0.001);
    }
}

#[test]
fn predicting_a_hit_gives_what_the_world_does_without_gravity_and_drag() {
    for friction in ["plane", "game"] {
        let (striker, struck) =
            (car([0.0, 0.0, 1000.0], [1500.0, 0.0, 0.0]), ball([135.0, 60.0, 1075.0], [-200.0, 50.0, 0.0]));
        let mut scene =
            Scene::with_rules(&[("hit-friction", friction), ("gravity", "0"), ("ball-drag", "0")], struck, &[striker]);
        let (car, ball) = scene.game.predict_hit(PresetId::OCTANE, striker, struck).unwrap().unwrap();
        scene.run(1, IDLE);
        assert_eq!((scene.world.ball().velocity(), scene.world.ball().spin()), (ball.velocity, ball.spin));
        assert_eq!((scene.car().velocity(), scene.car().spin()), (car.velocity, car.spin));
        assert_eq!(scene.game.predict_hit(PresetId::OCTANE, striker, out_of_the_way()), Ok(None));
    }
}

#[test]
fn a_straight_kickoff_hit_has_its_measured_result() {
    let mut scene = Scene::new(ball([0.0, 0.0, 93.15], [0.0; 3]), &[car([-200.0, 0.0, 17.01], [1400.0, 0.0, 0.0])]);
    scene.run(5, Input { throttle: 3, ..IDLE });
    assert_all_near(floats(scene.world.ball().velocity()), [1841.8, 0.0, 565.8], 0.06);
    assert_near(scene.world.ball().spin().y.to_f64(), -3.42, 0.02);
    assert_near(scene.car().velocity().x.to_f64(), 1228.4, 0.06);
    assert_eq!(scene.events, [EventKind::BallHit { car: 0 }]);
}

/// The experiment of Jared Cone's talk: one shot from 20 starts 1 uu apart. Returns the spread in degrees.
fn launch_angle_spread(timing: &str) -> f64 {
    let angles = (0..20).map(|start| {
        let shooter = driving(-600.0 - f64::from(start), 0.0, 0.0, 2300.0);
        let mut scene = Scene::with_rules(&[("hit-timing", timing)], ball([0.0, 0.0, 93.15], [0.0; 3]), &[shooter]);
        scene.run_until(THROTTLE, |scene| !scene.events.is_empty());
        let [x, _, z] = floats(scene.run(5, THROTTLE).world.ball().velocity());
        z.atan2(x).to_degrees()
    });
    let (least, greatest) =
        angles.fold((f64::MAX, f64::MIN), |(least, greatest), angle| (least.min(angle), greatest.max(angle)));
    greatest - least
}

#[test]
fn exact_timing_takes_the_luck_out_of_a_shot() {
    let (by_tick, exact) = (launch_angle_spread("tick"), launch_angle_spread("exact"));
    println!("launch angle spread: {by_tick:.3}° by tick, {exact:.3}° exact");
    assert!(by_tick > 1.0 && exact < by_tick / 10.0);
}

#[test]
fn a_ball_can_be_carried_on_the_roof_and_flicked() {
    let mut scene = Scene::new(ball([14.0, 0.0, 151.0], [500.0, 0.0, 0.0]), &[driving(0.0, 0.0, 0.0, 500.0)]);
    let rolling = Input { throttle: 3, ..IDLE };
    scene.run(120, rolling);
    assert!(scene.world.ball().position().z.to_f64() > 140.0);
    let carried = size(scene.world.ball().velocity());
    scene.run(10, JUMP).run(2, IDLE).run(1, Input { pitch: -128, ..JUMP }).run(30, IDLE);
    assert!(size(scene.world.ball().velocity()) > carried + 100.0 && scene.world.ball().position().z.to_f64() > 200.0);
}

#[test]
fn a_pinch_against_another_car_or_a_wall_beats_a_plain_hit() {
    let fastest = |height, cars: &[CarState]| {
        let mut scene = Scene::new(ball([0.0, 0.0, height], [0.0, 0.0, -1.0]), cars);
        (0..30).map(|_| size(scene.run(1, IDLE).world.ball().velocity())).fold(0.0, f64::max)
    };
    let (first, second) = (driving(-300.0, -75.0, 0.0, 2000.0), driving(300.0, -75.0, std::f64::consts::PI, 2000.0));
    assert!(fastest(93.15, &[first, second]) > fastest(93.15, &[first]) + 200.0);

    let along_the_wall = |x: f64| {
        let mut scene =
            Scene::new(ball([x, 0.0, 800.0], [0.0, 0.0, -1.0]), &[car([x - 210.0, -90.0, 780.0], [2200.0, 0.0, 0.0])]);
        scene.run(12, IDLE).world.ball().velocity().y.to_f64()
    };
    assert!(along_the_wall(4003.0) > along_the_wall(0.0) + 200.0, "{} {}", along_the_wall(4003.0), along_the_wall(0.0));
}
