//! Makes steps: inputs as the sync test does, and commands of the types that the game reads.

use game::lockball_core::math::Random;
use game::lockball_core::simulation::fuzzing::{RandomInputs, command_types, tapped, varied};
use game::lockball_core::simulation::{Command, Sender, Simulation};

use crate::messages::Part;
use crate::play::{Match, Tick};

const LONGEST_SOLO: u32 = 256;

pub(crate) fn play<S: Simulation>(game: &mut Match<S>, part: Part<&[u8]>) {
    match part {
        Part::Given(_) => unreachable!("the caller plays it"),
        Part::Varied { step, seed } => vary(game, Tick::read(step, game.last.len()), &mut Random::new(seed)),
        Part::Improvised { ticks, seed } if ticks <= LONGEST_SOLO && seed.is_multiple_of(2) => {
            tap(game, ticks, &mut Random::new(seed))
        }
        Part::Improvised { ticks, seed } => improvise(game, ticks, &mut Random::new(seed)),
    }
}

fn improvise<S: Simulation>(game: &mut Match<S>, ticks: u32, random: &mut Random) {
    // Some bugs need one way of playing for minutes on end, and others a mixture (Groce and others, "Swarm testing").
    let mut players = RandomInputs::in_any_way(random.next_u32().into(), [1, 10, u32::MAX][random.below(3) as usize]);
    let ticks_per_command = [4, 64, 1024, u32::MAX][random.below(4) as usize];
    for _ in 0..ticks {
        if game.is_over {
            break;
        }
        let mut inputs = game.last.clone();
        players.advance(&game.simulation, &game.state, &mut inputs);
        let command = (random.below(ticks_per_command) == 0).then(|| new_command(game, ticks, random));
        game.step_made(Tick { commands: command.flatten().into_iter().collect(), inputs });
    }
}

/// One player presses one control after another, and the others rest. It is most often the one who did so last.
fn tap<S: Simulation>(game: &mut Match<S>, ticks: u32, random: &mut Random) {
    let (neutral, players) = (S::Input::default(), game.last.len());
    let slot = if random.below(4) > 0 { game.soloist } else { random.below(players as u32) as usize };
    for _ in 0..ticks {
        let Some(&held) = game.last.get(slot).filter(|_| !game.is_over) else { break };
        let mut inputs = vec![neutral; players];
        inputs[slot] = tapped(held, random);
        game.step_made(Tick { commands: Vec::new(), inputs });
    }
}

fn vary<S: Simulation>(game: &mut Match<S>, mut tick: Tick<S>, random: &mut Random) {
    let slot = random.below(tick.inputs.len() as u32) as usize;
    match (tick.commands.last_mut(), tick.inputs.get_mut(slot)) {
        (Some((_, command @ Command::Custom(_))), _) if random.below(4) > 0 => {
            let Command::Custom(bytes) = command.clone() else { return };
            *command = custom_command(game, &bytes, random).unwrap_or(Command::Pause);
        }
        (_, Some(input)) if random.below(2) == 0 => *input = varied(*input, random),
        (_, Some(input)) => *input = varied(S::Input::default(), random),
        _ => {}
    }
    game.step_made(tick);
}

/// A forfeit ends the match, so it is rare among many `ticks`.
fn new_command<S: Simulation>(game: &Match<S>, ticks: u32, random: &mut Random) -> Option<(Sender, Command)> {
    let slot = random.below(game.last.len() as u32) as u8;
    let sender = [Sender::Server, Sender::Spectator].get(random.below(16) as usize).copied();
    let command = match random.below(16) {
        0 => Command::Pause,
        1 => Command::Resume,
        2 if random.below(ticks) == 0 => Command::Forfeit { slot },
        _ => custom_command(game, &[], random)?,
    };
    Some((sender.unwrap_or(Sender::Player(slot)), command))
}

/// A variation of the command with these bytes, or with none a new one.
fn custom_command<S: Simulation>(game: &Match<S>, old: &[u8], random: &mut Random) -> Option<Command> {
    let (trial, sender) = (Command::from_bytes(old)?, Sender::Player(0));
    let types = command_types(|| game.simulation.apply_command(&mut game.state.clone(), sender, &trial));
    let mut room = vec![0; S::MAX_COMMAND_BYTES];
    if let Some(vary) = types.get(random.below(types.len() as u32) as usize).filter(|_| random.below(8) > 0) {
        return Command::from_bytes(vary(old, random, &mut room)?);
    }
    // A game can take the bytes apart by itself, and must cope with any.
    let mut bytes = old.to_vec();
    if bytes.is_empty() || random.below(4) == 0 {
        bytes.resize(random.below(room.len().min(16) as u32 + 1) as usize, 0);
    }
    for _ in 0..if old.is_empty() { bytes.len() } else { 1 } {
        let index = random.below(bytes.len() as u32) as usize;
        *bytes.get_mut(index)? = varied(*bytes.get(index)?, random);
    }
    Command::from_bytes(&bytes)
}
