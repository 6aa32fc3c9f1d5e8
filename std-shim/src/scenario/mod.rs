//! Scenarios and trajectories: a start state with scripted inputs in, one state a tick out. Both are JSON Lines.
//!
//! ```
//! use lockball::{Game, scenario::Reader};
//!
//! let game = Game::standard();
//! let file = r#"{"name": "drop", "ticks": 60, "ball": {"pos": [0, 0, 500], "vel": [0, 0, -1]}}"#;
//! for scenario in Reader::new(file.as_bytes(), &game) {
//!     let scenario = scenario?;
//!     let mut playback = scenario.play(&game);
//!     while playback.step().is_some() {}
//!     println!("{}", playback.line());
//! }
//! # Ok::<(), lockball::scenario::ScenarioError>(())
//! ```

mod bounded;
mod error;
mod fields;
mod reader;
mod script;
mod state;
mod switch;
mod trajectory;

use lockball_core::{Events, Game, Input, MAX_CARS, Mode, RuleError, World};
pub use reader::{Reader, ScenarioError};
pub use trajectory::TrajectoryLine;

/// A world in free play and the inputs that drive it.
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    ticks: u32,
    mode: Mode,
    start: World,
    /// Of all cars, in order of tick.
    changes: Vec<InputChange>,
}

#[derive(Clone, Copy, Debug)]
struct InputChange {
    tick: u32,
    slot: usize,
    input: Input,
}

impl Scenario {
    /// The label that the trajectory repeats.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many steps it lasts.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Starts it, in the game that the scenario was read for, or in that game with the mode that the scenario names.
    pub fn play<'a>(&'a self, game: &'a Game<'a>) -> Playback<'a> {
        let inputs = [Input::NEUTRAL; MAX_CARS];
        // Only a game that it was not read for can fail here.
        let own_game = in_another_mode(game, self.mode).unwrap_or_default();
        Playback { game, own_game, scenario: self, world: self.start.clone(), inputs, changes_ahead: &self.changes }
    }
}

/// The game with its mode changed, or `None` if it has this mode already.
fn in_another_mode<'a>(game: &Game<'a>, mode: Mode) -> Result<Option<Box<Game<'a>>>, RuleError> {
    if mode == game.rules().mode() {
        return Ok(None);
    }
    let mut rules = game.rules().clone();
    rules.set_mode(mode);
    Ok(Some(Box::new(Game::new(rules, game.arena())?)))
}

/// A scenario part of the way through.
#[derive(Clone)]
pub struct Playback<'a> {
    game: &'a Game<'a>,
    own_game: Option<Box<Game<'a>>>,
    scenario: &'a Scenario,
    world: World,
    inputs: [Input; MAX_CARS],
    changes_ahead: &'a [InputChange],
}

impl Playback<'_> {
    /// Takes one step and returns its events, or `None` once the scenario is over.
    #[inline]
    pub fn step(&mut self) -> Option<Events> {
        if self.is_over() {
            return None;
        }
        while let [change, later @ ..] = self.changes_ahead
            && change.tick <= self.world.tick()
        {
            self.inputs[change.slot] = change.input;
            self.changes_ahead = later;
        }
        Some(self.own_game.as_deref().unwrap_or(self.game).step(&mut self.world, &self.inputs))
    }

    /// The game that it is played in, with the scenario's mode.
    pub fn game(&self) -> &Game<'_> {
        self.own_game.as_deref().unwrap_or(self.game)
    }

    /// Whether the last tick has been reached.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.world.tick() - self.scenario.start.tick() >= self.scenario.ticks
    }

    /// The state after the steps taken so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What drove the latest step, by slot.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs[..self.world.cars().len()]
    }

    /// The present state as a line of the trajectory.
    pub fn line(&self) -> TrajectoryLine<'_> {
        TrajectoryLine { name: &self.scenario.name, world: &self.world, full: None }
    }

    /// The same with every field of the world. Given `ticks`, such a line is a scenario with the same future.
    pub fn full_line(&self) -> TrajectoryLine<'_> {
        TrajectoryLine { full: Some(self.game().rules()), ..self.line() }
    }
}
