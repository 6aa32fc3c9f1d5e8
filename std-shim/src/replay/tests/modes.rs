//! What the modes add to the track.

use std::io::Cursor;

use lockball_core::math::{Gain, Quat, Scalar, Vec3};
use lockball_core::view::View;
use lockball_core::{Arena, BallState, EventKind, Game, Roster, Rules, Team, TileState, World};

use crate::replay::{Labels, Recorder, Replay};

fn game_of(mode: &str) -> Game<'static> {
    let mut rules = Rules::default();
    rules.set("mode", mode).unwrap();
    Game::new(rules, Arena::built_in()).unwrap()
}

/// Records several segments, and checks them. It gives the world of each tick too.
fn recorded(game: &Game, mut world: World) -> (Replay<Cursor<Vec<u8>>>, Vec<World>) {
    let mut recorder = Recorder::new(Vec::new(), game, &world, &Labels::new()).unwrap();
    let mut worlds = vec![world.clone()];
    for _ in 0..601 {
        let events = game.step(&mut world, &[]);
        recorder.record(&[], &world, &events).unwrap();
        worlds.push(world.clone());
    }
    let mut replay = Replay::new(Cursor::new(recorder.finish().unwrap())).unwrap();
    assert!(replay.verify(game.arena()).unwrap().passed());
    (replay, worlds)
}

#[test]
fn the_track_has_the_goal_that_a_ball_seeks() {
    let game = game_of("heatseeker");
    let mut world = game.free_play(Roster::teams_of(1));
    let above_blue = world.cars()[0].position() + Vec3::from_ints(0, 0, 300);
    let mut falling = BallState::at(above_blue);
    falling.velocity = Vec3::from_ints(0, 0, -100);
    game.set_ball(&mut world, falling).unwrap();
    let (mut replay, worlds) = recorded(&game, world);
    let sought = [0, 120].map(|tick| (replay.frame_at(tick).unwrap().seeking, worlds[tick as usize].ball().seeking()));
    assert_eq!(sought, [(None, None), (Some(Team::Orange), Some(Team::Orange))]);
}

#[test]
fn the_track_has_the_tiles_and_the_charge_of_dropshot() {
    let game = game_of("dropshot");
    let mut world = game.free_play(Roster::teams_of(1));
    game.set_ball(&mut world, BallState::at(Vec3::from_ints(-383, 791, 900))).unwrap();
    let (mut ball, mut state) = (world.full_ball_state(), world.match_state());
    ball.velocity = Vec3::from_ints(0, 0, -100);
    (ball.charge_team, ball.charge) = (Some(Team::Blue), Scalar::from_int(12_000));
    for (number, tile) in [(0, TileState::Cracked), (13, TileState::Open), (69, TileState::Open)] {
        state.tiles.as_mut().unwrap().set(Team::Blue, number, tile);
    }
    game.set_full_ball(&mut world, ball).unwrap();
    game.set_match(&mut world, state).unwrap();

    let (mut replay, worlds) = recorded(&game, world);
    for world in worlds.iter().step_by(4) {
        let frame = replay.frame_at(world.tick()).unwrap();
        assert_eq!((frame.tiles.as_ref(), frame.charge), (world.tiles(), View::new(world).frame(1.0).charge));
    }
    let levels = [0, 600].map(|tick| replay.frame_at(tick).unwrap().charge.map(|charge| (charge.team, charge.level)));
    assert_eq!(levels, [Some((Team::Blue, 2)), Some((Team::Blue, 0))]);
    let mut events = (1..600).flat_map(|tick| replay.events_at(tick).unwrap());
    assert!(events.any(|event| event.kind == EventKind::Damage { team: Team::Orange, tile: 18 }));
}

#[test]
fn the_track_has_the_pucks_own_orientation_and_no_tiles() {
    let game = game_of("snowday");
    let mut world = game.free_play(Roster::teams_of(1));
    let mut puck = BallState::at(Vec3::from_ints(0, 0, 600));
    puck.spin = Vec3::from_ints(3, 1, 0);
    game.set_puck(&mut world, puck, Quat::from_yaw(Gain::ONE)).unwrap();

    let (mut replay, worlds) = recorded(&game, world);
    for world in worlds.iter().step_by(4) {
        let (frame, own) = (replay.frame_at(world.tick()).unwrap(), world.puck_orientation().unwrap().to_array());
        let likeness: f32 = frame.ball.orientation.iter().zip(own).map(|(shown, own)| shown * own.to_f32()).sum();
        assert!(likeness.abs() > 0.9999 && frame.tiles.is_none() && frame.charge.is_none(), "{frame:?}");
    }
}
