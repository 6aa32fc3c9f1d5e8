//! What a rollback game asks of a world: `cargo bench -p lockball-tests --bench world`.
//!
//! Each benchmark goes round moments taken from all over a bot match, so none times a single lucky state.

use divan::{Bencher, black_box, black_box_drop};
use lockball::{Game, Input, MAX_CARS, Phase, TICK_RATE, World};
use lockball_tests::BotMatch;

/// A 200 ms round trip.
const ROLLBACK_TICKS: usize = 24;
const MOMENTS: u32 = 256;

fn main() {
    divan::Divan::default().sample_size(MOMENTS).config_with_args().main();
}

/// A world in play, and the inputs that followed it.
struct Moment {
    world: World,
    inputs: [[Input; MAX_CARS]; ROLLBACK_TICKS],
}

fn moments(game: &Game<'_>, team_size: usize) -> Vec<Moment> {
    let mut play = BotMatch::new(game, team_size, 1);
    let mut moments = Vec::new();
    while moments.len() < MOMENTS as usize {
        let world = play.world.clone();
        let inputs = std::array::from_fn(|_| {
            let inputs = play.inputs(game);
            game.step(&mut play.world, &inputs);
            inputs
        });
        if world.phase() == Phase::Playing {
            moments.push(Moment { world, inputs });
        }
        for _ in 0..TICK_RATE / 2 {
            play.step(game);
        }
    }
    moments
}

/// Times `work` on the moments of a 3v3.
fn bench_3v3<T>(bencher: Bencher<'_, '_>, mut work: impl FnMut(&Game<'_>, &Moment) -> T) {
    let game = Game::standard();
    let moments = moments(&game, 3);
    let mut moments = moments.iter().cycle();
    bencher.bench_local(|| moments.next().map(|moment| black_box_drop(work(&game, black_box(moment)))));
}

#[divan::bench(args = [1, 3, 4])]
fn step(bencher: Bencher<'_, '_>, team_size: usize) {
    let game = Game::standard();
    let moments = moments(&game, team_size);
    let mut moments = moments.iter().cycle().map(|moment| (moment.world.clone(), moment.inputs[0]));
    bencher
        .with_inputs(|| moments.next().expect("a cycle has no end"))
        .bench_local_refs(|(world, inputs)| black_box_drop(game.step(world, inputs)));
}

#[divan::bench]
fn hash(bencher: Bencher<'_, '_>) {
    bench_3v3(bencher, |_, moment| moment.world.hash());
}

#[divan::bench]
fn copy(bencher: Bencher<'_, '_>) {
    bench_3v3(bencher, |_, moment| moment.world.clone());
}

#[divan::bench]
fn snapshot(bencher: Bencher<'_, '_>) {
    bench_3v3(bencher, |_, moment| moment.world.snapshot());
}

#[divan::bench]
fn restore(bencher: Bencher<'_, '_>) {
    let game = Game::standard();
    let snapshots: Vec<_> = moments(&game, 3).iter().map(|moment| moment.world.snapshot()).collect();
    let mut snapshots = snapshots.iter().cycle();
    bencher.bench_local(|| snapshots.next().map(|snapshot| black_box_drop(game.restore(black_box(snapshot.as_ref())))));
}

#[divan::bench]
fn predict_ball_6_seconds(bencher: Bencher<'_, '_>) {
    bench_3v3(bencher, |game, moment| game.predict_ball(&moment.world).take(6 * TICK_RATE as usize).last());
}

/// Going back, then stepping and hashing each tick again.
#[divan::bench]
fn rollback_24_ticks(bencher: Bencher<'_, '_>) {
    bench_3v3(bencher, |game, moment| {
        let mut world = moment.world.clone();
        moment.inputs.each_ref().map(|inputs| {
            game.step(&mut world, inputs);
            world.hash()
        })
    });
}
