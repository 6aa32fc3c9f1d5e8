//! What is out of range is refused by name, and changes nothing.

use lockball::math::{Quat, Scalar, Vec3};
use lockball::rigid::{BodyDef, Hull, JointDef, Probe, Scene, SceneError, Settings, Shape, Terrain};

use crate::setup::*;

#[track_caller]
fn field<T>(result: Result<T, SceneError>) -> &'static str {
    match result {
        Err(SceneError::OutOfRange { field, .. }) => field,
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it was taken"),
    }
}

#[test]
fn a_definition_out_of_range_names_its_field() {
    let mut scene: Scene = Scene::new(Settings::new(60).unwrap());
    let (empty, body) = (scene.clone(), BodyDef::dynamic(cube(50)));
    let bent: Quat = postcard::from_bytes(&[0; 16]).unwrap();
    let cases = [
        ("radius", BodyDef::dynamic(ball(1.9))),
        ("half", BodyDef::dynamic(Shape::cuboid(vector(5, -5, 5)))),
        ("half_length", BodyDef::dynamic(Shape::capsule(number(5), Scalar::MIN))),
        ("shapes", BodyDef::dynamic(cube(1200))),
        ("shapes", BodyDef::fixed(cube(3000))),
        ("shape.at", BodyDef::dynamic(cube(50).at(Vec3::new(Scalar::MAX, Scalar::MIN, Scalar::MAX)))),
        ("shape.turned", BodyDef::dynamic(cube(50).turned(bent))),
        ("velocity", BodyDef::fixed(cube(50)).velocity(Vec3::X)),
        ("at", body.clone().at(vector(0, 25_601, 0))),
        ("turned", body.clone().turned(bent)),
        ("velocity", body.clone().velocity(vector(8000, 8000, 0))),
        ("spin", body.clone().spin(vector(0, 251, 0))),
        ("friction", body.clone().friction(number(-1))),
        ("restitution", body.clone().restitution(number(1.1))),
        ("density", body.clone().density(number(20_000))),
        ("density", body.clone().density(number(-1))),
        ("mass", body.clone().mass(Scalar::ZERO)),
        ("centre_of_mass", body.clone().centre_of_mass(vector(30_000, 0, 0))),
        ("radii_of_gyration", body.clone().radii_of_gyration(vector(40, 9, 40))),
        ("damping", body.clone().damping(number(101))),
        ("spin_damping", body.clone().spin_damping(number(-1))),
        ("gravity_scale", body.clone().gravity_scale(number(4))),
    ];
    for (name, definition) in cases {
        assert_eq!(field(scene.add(definition)), name);
    }
    assert_eq!(field(scene.add(BodyDef::dynamic([cube(5); 65]))), "shapes");
    assert_eq!(field(scene.add(BodyDef::dynamic(Vec::new()))), "shapes");
    assert_eq!(scene, empty);
    assert_eq!(scene.add(body.friction(number(5))).unwrap_err().to_string(), "`friction` must be from 0 to 4");
}

#[test]
fn so_do_settings_joints_levels_and_probes() {
    let settings = Settings::new(60).unwrap();
    assert_eq!([29, 241].map(|rate| field(Settings::new(rate))), ["tick_rate"; 2]);
    assert_eq!(field(settings.substep_rate(0)), "substep_rate");
    assert_eq!(field(settings.gravity(vector(0, 0, -10_001))), "gravity");
    assert_eq!(field(settings.bounce_speed(Scalar::ZERO)), "bounce_speed");

    let mut scene = Scene::<4>::new(settings);
    let (body, wall) = (scene.add(BodyDef::dynamic(ball(5))).unwrap(), scene.add(BodyDef::fixed(ball(5))).unwrap());
    let (before, hinge, socket) =
        (scene.clone(), JointDef::hinge(body, Vec3::ZERO, Vec3::Z), JointDef::ball(body, Vec3::ZERO));
    let cases = [
        ("axis", JointDef::hinge(body, Vec3::ZERO, Vec3::ZERO)),
        ("angles", hinge.angles(number(1), number(0))),
        ("angles", socket.angles(number(0), number(1))),
        ("motor.speed", hinge.motor(number(300), Scalar::ONE)),
        ("motor.torque", hinge.motor(number(1), -Scalar::ONE)),
        ("lengths", JointDef::distance(body, Vec3::ZERO, vector(20_000, 0, 0))),
        ("point", JointDef::ball(body, vector(1000, 0, 0))),
        ("point", JointDef::ball(body, Vec3::new(Scalar::MIN, Scalar::MAX, Scalar::MIN))),
        ("to", socket.to(body)),
        ("to", JointDef::ball(wall, Vec3::ZERO)),
    ];
    for (name, definition) in cases {
        assert_eq!(field(scene.add_joint(definition)), name);
    }
    assert_eq!(field(scene.set_velocity(wall, Vec3::X)), "body");
    assert_eq!(field(scene.set_pose(body, vector(30_000, 0, 0), Quat::IDENTITY)), "at");
    assert_eq!(field(scene.cast(&[], &Probe::point(Vec3::ZERO), vector(30_000, 30_000, 0))), "travel");
    assert_eq!(field(scene.overlaps(&[], &Probe::shape(ball(2001), Vec3::ZERO))), "shape");
    assert_eq!(field(Terrain::plane(Vec3::ZERO, Vec3::ZERO)), "normal");
    assert_eq!(field(Terrain::floor().material(number(9), number(0))), "friction");
    assert_eq!(scene, before);
}

#[test]
fn a_full_scene_says_what_it_has_no_room_for() {
    let mut scene = Scene::<2>::new(Settings::new(60).unwrap());
    let [small, large] = [3, 5].map(|sides| Hull::cylinder(number(50), number(50), sides).unwrap());
    let empty = scene.clone();
    assert_eq!(scene.add(BodyDef::dynamic([ball(5); 5])), Err(SceneError::Full("shapes")));
    assert_eq!(scene.add(BodyDef::dynamic([Shape::hull(&small), Shape::hull(&large)])), Err(SceneError::Full("hulls")));
    assert_eq!(scene, empty);

    let [body, _] = [(); 2].map(|()| scene.add(BodyDef::dynamic(Shape::hull(&small))).unwrap());
    assert_eq!(scene.add(BodyDef::dynamic(ball(5))), Err(SceneError::Full("bodies")));
    let results = [(); 3].map(|()| scene.add_joint(JointDef::ball(body, Vec3::ZERO)).err());
    assert_eq!(results, [None, None, Some(SceneError::Full("joints"))]);
}
