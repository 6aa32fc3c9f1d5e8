//! A scene as part of a game's state.

use lockball::math::Vec3;
use lockball::rigid::{BodyDef, BodyId, Hull, JointDef, Scene, SceneError, Settings, Shape, Terrain};
use lockball::simulation::{diff, hash};

use crate::setup::*;

/// Some of everything, in a heap.
fn heap<const N: usize>() -> Scene<N> {
    let mut scene = Scene::new(Settings::new(60).unwrap());
    let cylinder = Hull::cylinder(number(30), number(20), 8).unwrap();
    let shapes = [ball(30), cube(25), Shape::capsule(number(15), number(30)), Shape::hull(&cylinder)];
    scene.add(BodyDef::fixed(cube(100).sensor())).unwrap();
    for (index, shape) in (0..24).zip(shapes.into_iter().cycle()) {
        let body = BodyDef::dynamic(shape).at(vector(index % 3 * 45, index % 2 * 50, 40 + 35 * index));
        let body =
            scene.add(body.restitution(number(f64::from(index % 2) / 2.0)).density(number(1 + index % 7 * 9))).unwrap();
        if index == 5 {
            scene.add_joint(JointDef::hinge(body, vector(0, 0, 200), Vec3::Y).angles(number(-1), number(1))).unwrap();
        }
    }
    scene
}

fn bytes<const N: usize>(scene: &Scene<N>) -> Vec<u8> {
    postcard::to_slice(scene, &mut vec![0; 1 << 16]).unwrap().to_vec()
}

#[test]
fn a_scene_has_one_future_whether_it_is_copied_read_from_bytes_or_held_in_place() {
    let (level, mut growing, mut held) = ([Terrain::floor()], heap::<0>(), heap::<32>());
    // So large a scene has no room on the stack for lanes, and is solved one contact at a time.
    let mut one_by_one = heap::<129>();
    for _ in 0..300 {
        let mut restored: Scene = postcard::from_bytes(&bytes(&held)).unwrap();
        let events: Vec<_> = growing.step(&level).collect();
        assert!(held.step(&level).eq(events.iter().copied()) && restored.step(&level).eq(events.iter().copied()));
        one_by_one.step(&level);
        assert_eq!([hash(&held), hash(&restored), hash(&one_by_one)], [hash(&growing); 3]);
    }
}

#[test]
fn a_scene_with_a_capacity_never_allocates() {
    let mut scene = heap::<32>();
    let made = allocation_counter::measure(|| (0..120).for_each(|_| _ = scene.step(&[Terrain::floor()]).count()));
    assert_eq!(made.count_total, 0);
}

#[test]
fn a_difference_is_named_by_its_field() {
    let (scene, mut other) = (heap::<0>(), heap::<0>());
    other.set_velocity(scene.bodies()[3].id(), vector(0, 2, 0)).unwrap();
    assert_eq!(
        diff(&scene, &other).map(|field| field.to_string()).collect::<Vec<_>>(),
        ["bodies[3].motion.velocity.y: 0 != 2"]
    );
}

#[test]
fn a_handle_outlives_other_bodies_and_a_stale_one_is_refused() {
    let (mut scene, level) = (heap::<0>(), [Terrain::floor()]);
    (0..100).for_each(|_| _ = scene.step(&level));
    let (saved, gone) = (scene.clone(), scene.bodies()[4].id());
    scene.remove(gone).unwrap();
    let later = scene.add(BodyDef::dynamic(ball(5))).unwrap();
    for body in saved.bodies().iter().filter(|body| body.id() != gone) {
        assert_eq!(scene.body(body.id()).unwrap().position(), body.position());
    }
    for result in [scene.remove(gone), scene.set_velocity(gone, Vec3::X), scene.wake(BodyId::default())] {
        assert_eq!(result, Err(SceneError::NoSuchBody));
    }
    assert_eq!((saved.body(gone).is_ok(), saved.body(later)), (true, Err(SceneError::NoSuchBody)));
}

#[test]
fn removing_every_body_leaves_nothing_behind() {
    let mut scene = heap::<0>();
    while let Some(body) = scene.bodies().get(scene.bodies().len() / 3) {
        scene.remove(body.id()).unwrap();
        (0..5).for_each(|_| _ = scene.step(&[Terrain::floor()]));
        assert_eq!(postcard::from_bytes(&bytes(&scene)).as_ref(), Ok(&scene));
    }
    assert_eq!(bytes(&scene).len(), bytes(&Scene::<0>::new(Settings::new(60).unwrap())).len());
}

#[test]
fn damaged_bytes_are_refused_or_safe_to_step() {
    let (mut scene, level) = (heap::<0>(), [Terrain::floor()]);
    (0..40).for_each(|_| _ = scene.step(&level));
    let (whole, mut refused) = (bytes(&scene), 0);
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 1 << (index % 7 + 1);
        let Ok(mut scene) = postcard::from_bytes::<Scene>(&damaged) else {
            refused += 1;
            continue;
        };
        scene.step(&level);
        assert!(postcard::from_bytes::<Scene>(&bytes(&scene)).is_ok(), "after damage to byte {index}: {scene:#?}");
    }
    assert!(refused > whole.len() / 10 && refused < whole.len());
    assert!(postcard::from_bytes::<Scene<8>>(&whole).is_err(), "it has more bodies than that");
}

#[test]
fn many_shapes_whose_bounds_overlap_give_the_same_bytes_at_any_capacity() {
    fn rods<const N: usize>() -> Vec<u8> {
        let mut scene = Scene::<N>::new(Settings::new(60).unwrap());
        let rod = Shape::capsule(number(2), number(500)).turned(turn(glam::DVec3::X, 0.8));
        (0..16).for_each(|index| _ = scene.add(BodyDef::dynamic(rod).at(vector(0, 20 * index, 0))).unwrap());
        scene.step(&[]);
        bytes(&scene)
    }
    assert_eq!(rods::<16>(), rods::<0>());
}

/// It is `heap` after 100 ticks.
#[test]
fn a_stored_scene_opens_whole() {
    let stored = include_bytes!("scene-1.bin");
    let mut scene: Scene = postcard::from_bytes(stored).unwrap();
    assert_eq!(bytes(&scene), stored);
    let masses = |scene: &Scene| scene.bodies().iter().map(|body| (body.id(), body.mass())).collect::<Vec<_>>();
    assert_eq!(masses(&scene), masses(&heap()));
    (0..60).for_each(|_| _ = scene.step(&[Terrain::floor()]));
    assert!(scene.touching().count() > 20 && scene.bodies().iter().all(|body| !body.position().z.is_negative()));
}
