//! The simulation runs without a heap. This is a test binary of its own because it replaces the allocator.

use std::hint::black_box;

use lockball::{Arena, Game, Phase, Rules, arena};
use lockball_tests::BotMatch;

fn play_with_rollbacks(arena: Arena<'_>, rules: Rules) {
    let game = Game::new(rules, arena).unwrap();
    let mut play = BotMatch::new(&game, 4, 1);
    while play.world.phase() != Phase::Ended {
        black_box(play.step(&game).iter().count());
        black_box(play.world.hash());
        if play.world.tick().is_multiple_of(240) {
            play.world = game.restore(play.world.snapshot().as_ref()).unwrap();
            black_box(game.predict_ball(&play.world).nth(120));
        }
    }
}

#[test]
fn a_match_allocates_nothing_on_either_kind_of_arena() {
    let mut rules = Rules::default();
    rules.set("match-seconds", "60").unwrap();
    rules.set("overtime-seconds", "10").unwrap();
    let mesh = arena::Mesh { pieces: vec![arena::surface(Arena::built_in())], planes: Vec::new() };
    let baked = arena::bake(&mesh).unwrap();

    let counted = allocation_counter::measure(|| {
        play_with_rollbacks(Arena::built_in(), rules.clone());
        play_with_rollbacks(Arena::from_baked(&baked).unwrap(), rules.clone());
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}
