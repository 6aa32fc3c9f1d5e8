//! Rules and arena together, with the constants that follow from them.

mod pad_zones;
pub(crate) mod spots;

use core::fmt;

use pad_zones::PadIndex;
use spots::starting_positions;

use crate::arena::Arena;
use crate::ball::BallModel;
use crate::car::{CarModel, CarRules, HitRules};
use crate::mode::ModeModel;
use crate::rules::{MOST_PRESETS, Mode, PresetId, RuleError, Rules};
use crate::{HAS_MODES, PHYSICS_REVISION};

/// All that stays the same for a match. It makes [`World`](crate::World)s and steps them, and never changes.
#[derive(Clone)]
pub struct Game<'a> {
    pub(crate) rules: Rules,
    pub(crate) arena: Arena<'a>,
    pub(crate) mode: &'static ModeModel,
    pub(crate) ball: BallModel,
    pub(crate) driving: CarRules,
    pub(crate) hitting: HitRules,
    pub(crate) pads: PadIndex,
    /// By preset, and so never empty.
    cars: heapless::Vec<CarModel, MOST_PRESETS, u8>,
    fingerprint: u64,
}

impl Game<'static> {
    /// Standard car soccer in the built-in arena.
    #[inline(never)] // Or what it takes to build one stays on a small machine's stack for the whole match.
    pub fn standard() -> Self {
        Self::unchecked(Rules::default(), Arena::built_in())
    }
}

impl<'a> Game<'a> {
    /// Fails if the rules would start the ball or a car outside the arena. A built-in arena becomes that of the rules' mode.
    #[inline(never)]
    pub fn new(rules: Rules, arena: Arena<'a>) -> Result<Self, RuleError> {
        let arena = arena.for_mode(rules.mode());
        check_starts(&rules, arena).map(|()| Self::unchecked(rules, arena))
    }

    /// For a [`Client`](crate::net::Client), which plays by its server's rules. Until those come it has the standard
    /// ones, whose spots need not lie inside `arena`, so start no match of your own from it.
    pub fn for_joining(arena: Arena<'a>) -> Self {
        let rules = Rules::default();
        let arena = arena.for_mode(rules.mode());
        Self::unchecked(rules, arena)
    }

    /// [`Game::new`] in place, with half the stack. After an error the game is not to be played.
    #[cfg(feature = "conformance")]
    #[inline(never)]
    pub(crate) fn remake(
        &mut self,
        arena: Arena<'a>,
        change: &mut dyn FnMut(&mut Rules) -> Result<(), RuleError>,
    ) -> Result<(), RuleError> {
        change(&mut self.rules)?;
        self.arena = arena.for_mode(self.rules.mode());
        check_starts(&self.rules, self.arena)?;
        self.derive();
        Ok(())
    }

    /// Works out again all that follows from the rules and the arena.
    #[cfg(feature = "conformance")]
    #[inline(never)]
    fn derive(&mut self) {
        let Self { rules, arena, mode, ball, driving, hitting, pads, cars, fingerprint } = self;
        *mode = rules.mode().model();
        (*ball, *driving, *hitting) =
            (BallModel::new(rules), CarRules::new(rules), HitRules::new(rules, mode.grounded_hit_lift));
        (*pads, *cars) = (PadIndex::new(rules.pads()), rules.presets().iter().map(CarModel::new).collect());
        *fingerprint = rules.fingerprint(arena.fingerprint() ^ u64::from(PHYSICS_REVISION));
    }

    fn unchecked(rules: Rules, arena: Arena<'a>) -> Self {
        let mode = rules.mode().model();
        Self {
            mode,
            ball: BallModel::new(&rules),
            driving: CarRules::new(&rules),
            hitting: HitRules::new(&rules, mode.grounded_hit_lift),
            pads: PadIndex::new(rules.pads()),
            cars: rules.presets().iter().map(CarModel::new).collect(),
            fingerprint: rules.fingerprint(arena.fingerprint() ^ u64::from(PHYSICS_REVISION)),
            rules,
            arena,
        }
    }

    /// The rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The arena.
    pub const fn arena(&self) -> Arena<'a> {
        self.arena
    }

    /// A hash of the physics revision, the rules with their presets, and the arena. Compare it before the first tick.
    pub const fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn car_model(&self, preset: PresetId) -> &CarModel {
        self.cars.get(preset.index()).unwrap_or(&self.cars[0])
    }
}

fn check_starts(rules: &Rules, arena: Arena<'_>) -> Result<(), RuleError> {
    if !HAS_MODES && rules.mode() != Mode::Soccar {
        return Err(RuleError::ModeNotBuilt);
    }
    let outside = starting_positions(rules).find(|&position| !arena.allows_placement(position.proved()));
    outside.map_or(Ok(()), |position| Err(RuleError::OutsideArena(position)))
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("rules", &self.rules).field("arena", &self.arena).finish_non_exhaustive()
    }
}
