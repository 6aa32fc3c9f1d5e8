//! What should come to rest does, and what should not does not.

use std::f64::consts::PI;

use lockball_core::math::{Gain, Quat, Random, Scalar};
use lockball_core::{Arena, Car, CarState, EventKind, Game, Input, Preset, PresetId, Rules, Seat, SettingRange, Spot};

use crate::scene::*;

/// The furthest that any car's centre or nose gets from where it was, over two seconds, in uu.
fn drift(scene: &mut Scene) -> f64 {
    let marks = |scene: &Scene| -> Vec<_> {
        let nose = |car: &Car| car.position() + car.orientation().axes().forward.times(Scalar::from_int(60));
        let side = |car: &Car| car.position() + car.orientation().axes().right.times(Scalar::from_int(60));
        scene.world.cars().iter().flat_map(|car| [car.position(), nose(car), side(car)]).collect()
    };
    let start = marks(scene);
    let furthest =
        |marks: Vec<_>| marks.into_iter().zip(&start).map(|(now, &then)| size(now - then)).fold(0.0, f64::max);
    (0..240).map(|_| furthest(marks(scene.run(1, IDLE)))).fold(0.0, f64::max)
}

fn tumbled(random: &mut Random, position: [f64; 3]) -> CarState {
    let mut state = car(position, [0.0; 3]);
    state.orientation = Quat::from_f64([(); 4].map(|()| spread(random))).unwrap();
    state
}

#[test]
fn a_slow_ball_falls_asleep_only_on_the_ground() {
    for (gravity, ground) in [("20", 93.15), ("-20", 2048.0 - 93.15)] {
        let mut scene = Scene::with_rules(&[("gravity", gravity)], ball([0.0, 0.0, 1000.0], [0.0, 0.0, 30.0]), &[]);
        scene.run(7200, IDLE);
        assert_eq!(floats(scene.world.ball().velocity()), [0.0; 3]);
        assert_near(scene.world.ball().position().z.to_f64(), ground, 2.0);
    }
}

#[test]
fn a_parked_car_of_any_preset_does_not_shake() {
    let mut random = Random::new(1);
    for trial in 0..200 {
        let mut rules = Rules::default();
        let mut preset = rules.preset(PresetId::OCTANE).clone();
        for setting in Preset::SETTINGS {
            let SettingRange::Number { least, greatest } = setting.range() else { continue };
            // The first is the smallest body on the widest wheelbase.
            let is_least = if trial == 0 {
                setting.name().starts_with("hitbox") || least.is_negative()
            } else {
                random.below(2) == 0
            };
            preset.set(setting.name(), &if is_least { least } else { greatest }.to_string()).unwrap();
        }
        rules.put_preset(preset).unwrap();
        let game = Game::new(rules, Arena::built_in()).unwrap();
        let mut start = car([0.0, 0.0, 70.0], [20.0, 10.0, 0.0]);
        start.spin = vector([0.2, 0.2, 0.5]);
        let mut scene = Scene::in_game(game, out_of_the_way(), &[(Seat::default(), start)]);
        scene.run(1200, IDLE);
        // A tall car on a narrow track leans, and its tyres then let it creep.
        for _ in 0..120 {
            let car = scene.run(1, IDLE).car();
            assert!(size(car.velocity()) < 1.5 && size(car.spin()) < 0.02, "trial {trial}: {car:?}");
        }
    }
}

#[test]
fn a_car_on_its_roof_or_its_side_stops_rocking() {
    let mut random = Random::new(2);
    for trial in 0..40 {
        let moved = drift(Scene::one_car(tumbled(&mut random, [0.0, 0.0, 150.0])).run(900, IDLE));
        assert!(moved < 0.2, "trial {trial} moved by {moved}");
    }
}

#[test]
fn a_car_that_is_held_still_on_its_roof_turns_with_the_stick() {
    let mut start = car([0.0, 0.0, 45.0], [0.0; 3]);
    start.orientation = Quat::from_f64([1.0, 0.0, 0.0, 0.0]).unwrap();
    let mut scene = Scene::one_car(start);
    assert_eq!(floats(scene.run(480, IDLE).car().velocity()), [0.0; 3]);
    let spin = scene.run(60, Input { yaw: 127, ..IDLE }).car().spin();
    assert!(size(spin) > 0.5, "{spin:?}");
}

#[test]
fn a_pile_of_cars_settles() {
    let mut random = Random::new(3);
    for trial in 0..40 {
        let cars: Vec<_> = (0..2 + trial % 5)
            .map(|level| {
                let [x, y, _] = random_vector(&mut random, 35.0);
                tumbled(&mut random, [x, y, 90.0 + 110.0 * f64::from(level)])
            })
            .collect();
        let moved = drift(Scene::new(out_of_the_way(), &cars).run(1800, IDLE));
        assert!(moved < 0.5, "trial {trial} moved by {moved}");
    }
}

#[test]
fn a_car_that_has_settled_on_another_falls_when_that_drives_off() {
    let mut scene = Scene::new(out_of_the_way(), &[driving(0.0, 0.0, 0.0, 0.0), car([5.0, 0.0, 80.0], [0.0; 3])]);
    let upper = |scene: &Scene| scene.world.cars()[1];
    assert_eq!(floats(upper(scene.run(400, IDLE)).velocity()), [0.0; 3]);
    assert!(upper(&scene).position().z.to_f64() > 70.0);
    assert!(upper(scene.run(240, THROTTLE)).position().z.to_f64() < 50.0);
}

#[test]
fn cars_that_are_placed_in_each_other_part_without_sinking() {
    for (count, apart, heading) in [(2, 0.0, 0.0), (2, 5.0, 0.6), (2, 30.0, PI / 2.0), (3, 0.0, 0.0), (4, 10.0, 1.0)] {
        let cars: Vec<_> = (0..count).map(f64::from).map(|n| driving(n * apart, 0.0, n * heading, 0.0)).collect();
        let mut scene = Scene::new(out_of_the_way(), &cars);
        for _ in 0..600 {
            let lowest =
                scene.run(1, IDLE).world.cars().iter().map(|car| car.position().z.to_f64()).fold(99.0, f64::min);
            assert!(lowest > 11.0, "of {count} cars {apart} uu apart, one sank to {lowest}");
        }
    }
}

#[test]
fn cars_that_respawn_together_do_not_overlap() {
    for spot_count in [1, 4] {
        let mut rules = Rules::default();
        let spots = [0, 300, 600, 900].map(|x| Spot::new(Scalar::from_int(x), Scalar::from_int(-3000), Gain::ZERO));
        rules.set_respawn_spots(&spots[..spot_count]).unwrap();
        let cars = [0.0, 300.0, 600.0, 900.0].map(|x| (Seat::default(), driving(x, 0.0, 0.0, 0.0)));
        let mut scene = Scene::in_game(Game::new(rules, Arena::built_in()).unwrap(), out_of_the_way(), &cars);
        (0..4).for_each(|slot| scene.game.demolish(&mut scene.world, slot).unwrap());
        scene.run_until(IDLE, |scene| scene.events.contains(&EventKind::Respawn { car: 0 }));
        let cars = scene.world.cars();
        for (slot, car) in cars.iter().enumerate() {
            assert!(
                !car.is_demolished()
                    && cars[..slot].iter().all(|other| size(other.position() - car.position()) >= 100.0)
            );
            assert!(spot_count == 1 || car.position().z == Scalar::from_int(36), "it is stacked beside a free spot");
        }
    }
}

#[test]
fn a_squeezed_car_reports_no_wild_speed() {
    for seed in 0..40 {
        let (ball, cars) = pile_up(&mut Random::new(seed));
        let mut scene = Scene::in_game(game(&[("demolitions", "off")]), ball, &cars);
        for _ in 0..120 {
            scene.step(&[BOOST; 8]);
            assert!(scene.world.cars().iter().all(|car| size(car.velocity()) < 2400.01));
        }
    }
}
