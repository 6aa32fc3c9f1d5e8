//! Scenes from the ends of every range.

use lockball::conformance::RandomScene;
use lockball::rigid::Scene;

#[test]
fn no_scene_overflows_and_each_has_the_same_future_from_its_bytes() {
    let seeds = std::env::var("LOCKBALL_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    let buffer = &mut vec![0; 1 << 20];
    for seed in (0..seeds).map(u64::to_le_bytes) {
        let mut play: RandomScene<'_, 0> = RandomScene::new(&seed);
        for tick in 0..100 {
            let mut twin = play.clone();
            let read: Result<Scene, _> = postcard::from_bytes(postcard::to_slice(&play.scene, buffer).unwrap());
            twin.scene = read.unwrap_or_else(|_| panic!("seed {seed:?}, tick {tick}: {:#?}", play.scene));
            assert_eq!(twin.step(), play.step(), "seed {seed:?}, tick {tick}");
        }
    }
}
