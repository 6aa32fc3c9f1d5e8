//! What the fuzzers and the soak run have found.

use lockball::arena::{Mesh, bake, surface};
use lockball::math::{Quat, Random, Scalar, Unit, Vec3};
use lockball::{Arena, BallState, CarState, Game, Plane, Roster, Rules, StateError};
use lockball_tests::soak::baked_field;

/// A triangle does not push on what is behind it, so such a body fell for ever.
#[test]
fn no_body_is_placed_with_its_middle_behind_a_mesh() {
    let baked = baked_field();
    let game = Game::new(Rules::default(), Arena::from_baked(&baked).unwrap()).unwrap();
    let mut world = game.free_play(Roster::teams_of(1));
    let under_floor = Vec3::from_ints(0, 0, -10);
    assert!(matches!(game.set_ball(&mut world, BallState::at(under_floor)), Err(StateError::Position { .. })));

    // The hitbox is above the centre of mass, so it is inside while the car is upright.
    let mut car = CarState::at(under_floor);
    assert_eq!(game.set_car(&mut world, 0, car), Ok(()));
    car.orientation = Quat::from_array([Unit::ONE, Unit::ZERO, Unit::ZERO, Unit::ZERO]).unwrap();
    assert!(matches!(game.set_car(&mut world, 0, car), Err(StateError::Position { .. })));
}

/// In the game's goals, a car's centre of mass 4 uu under the floor was taken to be 108 uu behind the slope beyond it.
#[test]
fn a_point_just_under_the_floor_is_not_far_behind_a_nearby_ramp() {
    let slope = [[-200, 100, 0], [200, 100, 0], [0, 500, 4]].map(|[x, y, z]| Vec3::from_ints(x, y, z));
    let baked = bake(&Mesh { pieces: vec![vec![slope]], planes: vec![Plane::Floor] }).unwrap();
    let arena = Arena::from_baked(&baked).unwrap();
    assert_eq!(arena.clearance(Vec3::from_ints(0, 0, -4)), Scalar::from_int(-4));
    assert!(arena.clearance(Vec3::from_ints(0, 400, -4)) < Scalar::from_int(-6));
}

/// With its centre of mass just under the endless floor, a car was let in far behind the walls.
#[test]
fn no_car_is_placed_on_the_floor_outside_a_mesh() {
    let baked = bake(&Mesh { pieces: vec![surface(Arena::built_in())], planes: vec![Plane::Floor] }).unwrap();
    let game = Game::new(Rules::default(), Arena::from_baked(&baked).unwrap()).unwrap();
    let beside_goal = CarState::at(Vec3::from_ints(1200, 5700, -1));
    let placed = game.set_car(&mut game.free_play(Roster::teams_of(1)), 0, beside_goal);
    assert!(matches!(placed, Err(StateError::Position { .. })));
}

/// Rounding at the start of the next tick put such a ball behind the wall.
#[test]
fn no_body_is_placed_a_hair_in_front_of_a_mesh() {
    let baked = baked_field();
    let game = Game::new(Rules::default(), Arena::from_baked(&baked).unwrap()).unwrap();
    let place = |y| {
        let position = Vec3 { y: Scalar::lit(y), ..Vec3::from_ints(2000, 0, 400) };
        game.set_ball(&mut game.free_play(Roster::new()), BallState::at(position)).is_ok()
    };
    assert_eq!(["5119.996", "5119.98"].map(place), [false, true]);
}

/// Looking along the x axis, it grazed the peak, met the back of the far slope and took itself to be outside.
#[test]
fn a_ball_level_with_a_distant_peak_is_inside() {
    let game = Game::new(Rules::default(), small_arena()).unwrap();
    for bits in -100..100 {
        let position = Vec3 { z: Scalar::from_int(150) + Scalar::from_bits(bits), ..Vec3::ZERO };
        assert_eq!(game.set_ball(&mut game.free_play(Roster::new()), BallState::at(position)), Ok(()));
    }
}

/// The solver had no room for a car's contacts with the wall, so the car was taken to be clear of it.
#[test]
fn no_car_of_a_pile_up_goes_through_a_mesh() {
    let baked = baked_field();
    let game = Game::new(Rules::default(), Arena::from_baked(&baked).unwrap()).unwrap();
    let mut world = game.free_play(Roster::teams_of(4));
    let mut roof_in_wall = CarState::at(Vec3::from_ints(2000, 5095, 720));
    roof_in_wall.orientation = Quat::from_f64([-1.0, 0.0, 0.0, 1.0]).unwrap();
    roof_in_wall.velocity = Vec3::from_ints(0, 1200, 0);
    game.set_car(&mut world, 0, roof_in_wall).unwrap();
    // These graze it, and overlap each other far more.
    for slot in 1..8 {
        game.set_car(&mut world, slot, CarState::at(Vec3::from_ints(2000 + slot as i16, 5057, 700))).unwrap();
    }
    game.step(&mut world, &[]);
    let car = world.cars()[0];
    let middle = car.orientation().axes().to_world(game.rules().preset(car.preset()).hitbox_centre());
    assert!((car.position() + middle).y <= Scalar::from_int(5120));
}

fn small_arena() -> Arena<'static> {
    Arena::from_baked(include_bytes!("../../../core/src/conformance/pinned/small.arena")).unwrap()
}

/// The order came out differently the second time, and with triangles that have no area among the rest.
#[test]
fn the_triangles_of_a_baked_arena_bake_to_the_same_bytes() {
    let baked = |triangles| bake(&Mesh { pieces: vec![triangles], planes: Vec::new() }).unwrap();
    let mut random = Random::new(1);
    for count in 2..60 {
        let mut vertex = || Vec3::from_array([(); 3].map(|()| Scalar::from_int(1 << random.below(10))));
        let triangles: Vec<_> = (0..count).map(|_| [vertex(), vertex(), vertex()]).collect();
        let first = baked([vec![[Vec3::ZERO; 3]; 5], triangles].concat());
        assert!(baked(Arena::from_baked(&first).unwrap().triangles().collect()) == first, "{count} triangles");
    }
}
