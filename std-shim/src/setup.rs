//! An owner for what a [`Game`] borrows.

use std::fmt::{self, Display, Formatter};

use lockball_core::{Arena, ArenaError, Game, RuleError, Rules};

/// Rules and an arena that are known to make a game, as one value that can be cloned and sent to other threads.
#[derive(Clone, Debug, Default)]
pub struct GameSetup {
    rules: Rules,
    baked_arena: Option<Vec<u8>>,
}

impl GameSetup {
    /// Checks the rules and the baked arena. Without one, the arena is the built-in one.
    pub fn new(rules: Rules, baked_arena: Option<Vec<u8>>) -> Result<Self, SetupError> {
        let setup = Self { rules, baked_arena };
        setup.checked_game()?;
        Ok(setup)
    }

    /// The game. This goes over the whole arena, so keep the result for as long as the match lasts.
    pub fn game(&self) -> Game<'_> {
        self.checked_game().expect("`new` accepted these same rules and bytes")
    }

    fn checked_game(&self) -> Result<Game<'_>, SetupError> {
        let arena = self.baked_arena.as_deref().map_or(Ok(Arena::built_in()), Arena::from_baked);
        Game::new(self.rules.clone(), arena.map_err(SetupError::Arena)?).map_err(SetupError::Rules)
    }
}

/// Why rules and an arena make no game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SetupError {
    /// The rules contradict each other.
    Rules(RuleError),
    /// The bytes are not a baked arena.
    Arena(ArenaError),
}

impl Display for SetupError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(error) => error.fmt(f),
            Self::Arena(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SetupError {}
