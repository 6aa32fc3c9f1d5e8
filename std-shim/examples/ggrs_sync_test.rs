//! A whole 3v3 match driven by GGRS, in place of lockball's own netcode.
//!
//! `SyncTestSession` rolls back on every frame and fails if a checksum changes. A `P2PSession` makes the same three
//! requests, so `fulfil` serves it unchanged.

use ggrs::{GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use lockball::{Bot, Game, Input, Phase, Roster, World};

const PLAYERS: usize = 6;
const SEED: u64 = 7;

struct Lockball;

impl ggrs::Config for Lockball {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = std::net::SocketAddr;
}

fn fulfil(request: GgrsRequest<Lockball>, game: &Game<'_>, world: &mut World) {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(world.clone()), Some(world.hash().into())),
        GgrsRequest::LoadGameState { cell, .. } => *world = cell.load().expect("GGRS loads only what it has saved"),
        GgrsRequest::AdvanceFrame { inputs } => {
            game.step(world, &inputs.into_iter().map(|(input, _)| input).collect::<Vec<_>>());
        }
    }
}

fn main() -> Result<(), GgrsError> {
    let game = Game::standard();
    let mut world = game.kickoff(Roster::teams_of(PLAYERS / 2), SEED);
    let mut bots: [_; PLAYERS] = std::array::from_fn(|slot| Bot::new(slot, SEED));
    let builder = SessionBuilder::<Lockball>::new().with_num_players(PLAYERS)?;
    let mut session = builder.with_check_distance(4).start_synctest_session()?;

    while world.phase() != Phase::Ended {
        for (player, bot) in bots.iter_mut().enumerate() {
            session.add_local_input(player, bot.play(&game, &world))?;
        }
        session.advance_frame()?.into_iter().for_each(|request| fulfil(request, &game, &mut world));
    }
    let [blue, orange] = world.score();
    println!("{} ticks passed GGRS's check: blue {blue}, orange {orange}, hash {:016x}", world.tick(), world.hash());
    Ok(())
}

#[test]
fn a_full_match_passes_the_sync_test() {
    main().unwrap();
}
