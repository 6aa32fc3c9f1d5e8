//! How the cost of a tick is spread: `cargo bench -p lockball-tests --bench tick_times [-- ARENA]`.
//!
//! A run is deterministic, so it is repeated and each tick keeps its least time, which removes the scheduler's share.
//! Only ticks in play count: a countdown would flatter the median.

use std::error::Error;
use std::f64::consts::TAU;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use lockball::math::{Gain, Quat, Scalar, Vec3};
use lockball::{Arena, CarState, Game, Input, MAX_CARS, Phase, Roster, Rules, TICK_RATE, World, arena};
use lockball_tests::BotMatch;

const REPEATS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let baked = path.map(|path| arena::load(Path::new(&path))).transpose()?;
    let arena = baked.as_deref().map_or(Ok(Arena::built_in()), Arena::from_baked)?;
    let setup = |name, value| {
        let mut rules = Rules::default();
        rules.set(name, value)?;
        Ok::<_, Box<dyn Error>>(Game::new(rules, arena)?)
    };

    println!(
        "{:34}{:>8}{:>9}{:>9}{:>9}{:>9}{:>12}",
        "µs a tick", "ticks", "mean", "median", "99.9%", "worst", "99.9%/med."
    );
    let usual = setup("match-seconds", "300")?;
    report("3v3 match", least(|| bot_match(&usual, Timed::Step)));
    report("its six bots", least(|| bot_match(&usual, Timed::Bots)));

    let long = setup("match-seconds", "3000")?;
    let times = least(|| bot_match(&long, Timed::Step));
    let tenth = times.len() / 10;
    report("ten times as long: first tenth", times[..tenth].to_vec());
    report("ten times as long: last tenth", times[times.len() - tenth..].to_vec());

    let game = setup("demolitions", "off")?;
    let rings: Vec<World> = (2..=12).map(|hundreds| ring(&game, f64::from(hundreds) * 100.0)).collect();
    report("8 cars piling onto the ball", least(|| rings.iter().flat_map(|start| charge(&game, start)).collect()));
    Ok(())
}

enum Timed {
    Step,
    Bots,
}

fn bot_match(game: &Game<'_>, timed: Timed) -> Vec<Duration> {
    let mut play = BotMatch::new(game, 3, 1);
    let mut times = Vec::new();
    while play.world.phase() != Phase::Ended {
        let in_play = play.world.phase() == Phase::Playing;
        let (inputs, thinking) = time(|| play.inputs(game));
        let (_, stepping) = time(|| game.step(&mut play.world, &inputs));
        if in_play {
            times.push(match timed {
                Timed::Step => stepping,
                Timed::Bots => thinking,
            });
        }
    }
    times
}

/// Eight cars that face the ball from `radius` uu away.
fn ring(game: &Game<'_>, radius: f64) -> World {
    let mut world = game.free_play(Roster::teams_of(MAX_CARS / 2));
    for slot in 0..MAX_CARS {
        let heading = TAU * slot as f64 / MAX_CARS as f64;
        let position = [-radius * heading.cos(), -radius * heading.sin(), 17.0].map(|uu| Scalar::from_f64(uu).unwrap());
        let mut state = CarState::at(Vec3::from_array(position));
        state.orientation = Quat::from_yaw(Gain::from_f64(heading).unwrap());
        state.boost = Scalar::from_int(100);
        game.set_car(&mut world, slot, state).unwrap();
    }
    world
}

fn charge(game: &Game<'_>, start: &World) -> Vec<Duration> {
    let inputs = [Input { throttle: i8::MAX, boost: true, ..Input::NEUTRAL }; MAX_CARS];
    let mut world = start.clone();
    (0..3 * TICK_RATE).map(|_| time(|| game.step(&mut world, &inputs)).1).collect()
}

fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}

fn least(run: impl Fn() -> Vec<Duration>) -> Vec<Duration> {
    (1..REPEATS).fold(run(), |least, _| least.into_iter().zip(run()).map(|(old, new)| old.min(new)).collect())
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let ticks = times.len();
    let microseconds = |time: Duration| time.as_secs_f64() * 1e6;
    let mean = microseconds(times.iter().sum()) / ticks as f64;
    let [median, rare, worst] =
        [500, 999, 1000].map(|permille| microseconds(times[(ticks * permille).div_ceil(1000) - 1]));
    println!("{name:34}{ticks:8}{mean:9.2}{median:9.2}{rare:9.2}{worst:9.2}{:12.1}", rare / median);
}
