//! The readings of each wheel.

use lockball_core::math::Random;
use lockball_core::{Collider, Game, Input, WheelReading};

use crate::scene::*;

fn wheels(scene: &Scene, input: Input) -> [WheelReading; 4] {
    scene.game.wheels(&scene.world, 0, input).unwrap()
}

#[test]
fn the_springs_of_a_parked_car_carry_its_weight() {
    let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 0.0));
    let layout = scene.game.rules().presets()[0].wheels();
    for (reading, wheel) in wheels(scene.run(240, IDLE), IDLE).into_iter().zip(layout) {
        let contact = reading.contact.unwrap();
        assert_eq!((contact.collider, floats(contact.normal)), (Collider::Arena, [0.0, 0.0, 1.0]));
        assert_all_near(floats(contact.point), [wheel.mount.x.to_f64(), wheel.mount.y.to_f64(), 0.0], 0.3);
        // Gravity and the sticky force, over the spring's rate.
        assert_near(reading.compression.to_f64(), (650.0 + 325.0) / 500.0, 0.05);
        assert_eq!((reading.slip.to_f64(), reading.steering_angle.to_f64()), (0.0, 0.0));
    }
}

#[test]
fn wheels_in_the_air_hang_and_steer() {
    let readings = wheels(&Scene::one_car(car([0.0, 0.0, 500.0], [0.0; 3])), Input { steer: -128, ..IDLE });
    assert!(readings.iter().all(|wheel| wheel.contact.is_none() && wheel.compression.to_f64() == -12.0));
    for (wheel, angle) in readings.iter().zip([-0.53356, -0.53356, 0.0, 0.0]) {
        assert_near(wheel.steering_angle.to_f64(), angle, 1e-4);
    }
}

#[test]
fn slip_is_the_sideways_share_of_the_motion() {
    let mut state = driving(0.0, 0.0, 0.0, 0.0);
    state.velocity = vector([600.0, -200.0, 0.0]);
    let scene = Scene::one_car(state);
    for wheel in wheels(&scene, IDLE) {
        assert_near(wheel.slip.to_f64(), 0.25, 1e-3);
        assert_near(wheel.slip_speed.to_f64(), 200.0, 0.1);
    }
    let [front, _, rear, _] = wheels(&scene, Input { steer: -128, ..IDLE });
    assert!(front.slip.to_f64() < 0.05 && rear.slip.to_f64() > 0.24, "it steers into the slide");
}

#[test]
fn the_contacts_are_those_that_the_next_tick_finds() {
    let (mut random, mut on_bodies, mut differences) = (Random::new(8), 0, 0);
    for _ in 0..20 {
        let (ball, cars) = pile_up(&mut random);
        let (mut scene, mut inputs) = (Scene::in_game(Game::standard(), ball, &cars), [BOOST; 8]);
        for _ in 0..300 {
            mash(&mut random, &mut inputs);
            let before = scene.world.clone();
            scene.step(&inputs);
            for (slot, car) in scene.world.cars().iter().enumerate().filter(|(_, car)| !car.is_demolished()) {
                let contacts = scene.game.wheels(&before, slot, inputs[slot]).unwrap().map(|wheel| wheel.contact);
                let touching = contacts.iter().flatten().count();
                let on_arena = contacts.iter().flatten().filter(|hit| hit.collider == Collider::Arena).count();
                let state = car.full_state();
                on_bodies += touching - on_arena;
                differences +=
                    usize::from((touching, on_arena) != (state.wheels_touching.into(), state.wheels_on_arena.into()));
            }
        }
    }
    // A ray that ends within 0.01 uu of a body may go either way.
    assert!(on_bodies > 500 && differences <= 3, "{differences} differences, {on_bodies} wheels on bodies");
}
