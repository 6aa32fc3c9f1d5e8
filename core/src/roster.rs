//! Who plays, in which slot.

use serde::{Deserialize, Serialize};

use crate::MAX_CARS;
use crate::rules::PresetId;

/// A side. Scores and other pairs list blue first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Team {
    /// Defends −y.
    #[default]
    Blue,
    /// Defends +y.
    Orange,
}

impl Team {
    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Blue => Self::Orange,
            Self::Orange => Self::Blue,
        }
    }

    /// 0 for blue and 1 for orange.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// One car's team and shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seat {
    /// Whom it plays for.
    pub team: Team,
    /// Its hitbox, wheels and handling. One that the rules do not have is taken as their first.
    pub preset: PresetId,
}

/// The seats of a match. A car's place in it is its *slot*, by which inputs and events name it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub(crate) seats: heapless::Vec<Seat, MAX_CARS, u8>,
}

/// A roster already has [`MAX_CARS`] seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a world holds at most {MAX_CARS} cars")]
#[non_exhaustive]
pub struct RosterFull;

impl Roster {
    /// No cars.
    pub const fn new() -> Self {
        Self { seats: heapless::Vec::new() }
    }

    /// Two teams of octanes, at most four a side: blue in the even slots and orange in the odd ones.
    pub fn teams_of(size: usize) -> Self {
        let teams = [Team::Blue, Team::Orange].into_iter().cycle().take(2 * size.min(MAX_CARS / 2));
        Self { seats: teams.map(|team| Seat { team, preset: PresetId::OCTANE }).collect() }
    }

    /// The same teams with these presets, slot by slot. A short list repeats, so one name is everyone's, and with
    /// [`Roster::teams_of`] two are blue's and orange's. An empty list changes nothing.
    #[must_use]
    pub fn with_presets(mut self, presets: &[PresetId]) -> Self {
        self.seats.iter_mut().zip(presets.iter().cycle()).for_each(|(seat, &preset)| seat.preset = preset);
        self
    }

    /// Adds a seat in the next slot.
    pub fn push(&mut self, seat: Seat) -> Result<(), RosterFull> {
        self.seats.push(seat).map_err(|_| RosterFull)
    }

    /// The seats, by slot.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }
}
