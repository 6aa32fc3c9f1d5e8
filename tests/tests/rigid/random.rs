//! Scenes from the ends of every range.

use lockball::conformance::RandomScene;
use lockball::rigid::Scene;

#[test]
fn no_scene_overflows_and_each_has_the_same_future_from_its_bytes() {
    let seeds = std::env::var("LOCKBALL_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    let buffer = &mut vec![0; 1 << 20];
    for seed in (0..seeds).map(u64::to_le_bytes) {
        let mut play = RandomScene::new(&seed);
        let mut scene: Scene = Scene::new(play.settings());
        for tick in 0..100 {
            let read: Result<Scene, _> = postcard::from_bytes(postcard::to_slice(&scene, buffer).unwrap());
            let mut twin = read.unwrap_or_else(|_| panic!("seed {seed:?}, tick {tick}: {scene:#?}"));
            assert_eq!(play.clone().step(&mut twin), play.step(&mut scene), "seed {seed:?}, tick {tick}");
        }
    }
}
