//! How far apart the two engines end up.

use std::io::Write;

use fastrand::Rng;
use glam::{Mat3A, Quat, Vec3A};
use lockball::{Game, World};
use rocketsim::Arena;

use crate::case::Case;
use crate::manoeuvres::MANOEUVRES;
use crate::rocket::Run;

const CASES: usize = 100;
/// A car is compared at points this far out along its axes, so that a wrong attitude counts too.
const MARKER_UU: f32 = 60.0;

/// `games` are on the built-in arena and on the meshes.
pub fn report(games: &[Game<'_>; 2], seed: u64, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "uu from RocketSim: the worst body at the last tick, {CASES} cases each")?;
    writeln!(out, "{:16}{:>18}{:>8}{:>18}{:>8}", "", "built-in: median", "90%", "meshes: median", "90%")?;
    for (name, make) in MANOEUVRES {
        let mut rng = Rng::with_seed(seed);
        let cases: Vec<Case> = (0..CASES).map(|_| make(&mut rng)).collect();
        write!(out, "{name:16}")?;
        for game in games {
            let mut errors = cases.iter().map(|case| error(case, game)).collect::<anyhow::Result<Vec<_>>>()?;
            errors.sort_by(f32::total_cmp);
            write!(out, "{:18.2}{:8.2}", errors[CASES / 2 - 1], errors[CASES * 9 / 10 - 1])?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn error(case: &Case, game: &Game<'_>) -> anyhow::Result<f32> {
    let mut run = Run::new(case);
    run.play();
    let scenario = case.scenario(game)?;
    let mut playback = scenario.play(game);
    while playback.step().is_some() {}

    let ball = point(playback.world().ball().position()).distance(run.arena.get_ball_state().phys.pos);
    Ok((0..case.cars.len()).map(|slot| car_error(playback.world(), &run.arena, slot)).fold(ball, f32::max))
}

fn car_error(world: &World, arena: &Arena, slot: usize) -> f32 {
    let (ours, theirs) = (&world.cars()[slot], arena.get_car_state(slot));
    match (ours.is_demolished(), theirs.is_demoed) {
        (true, true) => 0.0,
        (false, false) => {
            let rotation = Mat3A::from_quat(Quat::from_array(ours.orientation().to_array().map(|part| part.to_f32())));
            let shift = point(ours.position()) - theirs.phys.pos;
            let marker_error = |axis: Vec3A| (shift + (rotation - theirs.phys.rot_mat) * axis * MARKER_UU).length();
            Vec3A::AXES.map(marker_error).into_iter().fold(0.0, f32::max)
        }
        _ => f32::INFINITY,
    }
}

fn point(position: lockball::math::Vec3) -> Vec3A {
    Vec3A::from_array(position.to_array().map(|uu| uu.to_f32()))
}
