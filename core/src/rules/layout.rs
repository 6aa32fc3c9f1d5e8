//! Where the boost pads are, and where cars start.

use serde::{Deserialize, Serialize};

use super::mode_defaults::{KICKOFF_SPOTS, PADS, RESPAWN_SPOTS};
use super::{RuleError, Rules};
use crate::MAX_CARS;
use crate::math::{Gain, Scalar, Unit, Vec3};

pub(crate) const MOST_PADS: usize = 40;
const FARTHEST: Scalar = Scalar::from_int(8000);

/// The two kinds of boost pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadSize {
    /// Fills the tank, and returns after 10 s.
    Big,
    /// Gives 12, and returns after 4 s.
    Small,
}

/// A boost pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    position: Vec3,
    size: PadSize,
}

impl Pad {
    /// A pad whose zone has its centre at `position`. That of a standard one is about 70 uu above the floor.
    pub const fn new(position: Vec3, size: PadSize) -> Self {
        Self { position, size }
    }

    /// The centre of the zone in which a car takes it, in uu.
    pub const fn position(&self) -> Vec3 {
        self.position
    }

    /// Its kind.
    pub const fn size(&self) -> PadSize {
        self.size
    }
}

/// A place on the floor where a blue car starts. An orange car's is turned half a turn about the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    x: Scalar,
    y: Scalar,
    heading: Gain,
}

impl Spot {
    /// A spot at (`x`, `y`) in uu, with a heading in rad from +x towards +y.
    pub const fn new(x: Scalar, y: Scalar, heading: Gain) -> Self {
        Self { x, y, heading }
    }

    /// In uu.
    pub const fn x(&self) -> Scalar {
        self.x
    }

    /// In uu.
    pub const fn y(&self) -> Scalar {
        self.y
    }

    /// In rad from +x towards +y.
    pub const fn heading(&self) -> Gain {
        self.heading
    }
}

pub(super) type Pads = heapless::Vec<Pad, MOST_PADS, u8>;
pub(super) type Spots = heapless::Vec<Spot, MAX_CARS, u8>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub(super) pads: Pads,
    pub(super) kickoff_spots: Spots,
    pub(super) respawn_spots: Spots,
}

/// A mode's own pads and spots, in whole uu.
pub(crate) struct Sites {
    /// The height, and each x and y. There is a pad for every choice of their signs.
    pub(crate) big_pads: (i16, &'static [(i16, i16)]),
    pub(crate) small_pads: (i16, &'static [(i16, i16)]),
    /// Each x, y and heading in degrees.
    pub(crate) kickoff_spots: &'static [(i16, i16, i16)],
    pub(crate) respawn_spots: &'static [(i16, i16, i16)],
}

impl Sites {
    pub(super) fn pads(&self) -> Pads {
        let mut pads = Pads::new();
        let signs = |coordinate: i16| [coordinate, -coordinate].into_iter().take(if coordinate == 0 { 1 } else { 2 });
        for ((z, places), size) in [(self.big_pads, PadSize::Big), (self.small_pads, PadSize::Small)] {
            let places = places.iter().flat_map(|&(x, y)| signs(x).flat_map(move |x| signs(y).map(move |y| (x, y))));
            pads.extend(places.map(|(x, y)| Pad::new(Vec3::from_ints(x, y, z), size)));
        }
        // The customary numbering. The library's sort would cost 7 KB of flash.
        for place in 0..pads.len() {
            let first = (place..pads.len()).min_by_key(|&other| (pads[other].position.y, pads[other].position.x));
            pads.swap(place, first.unwrap_or(place));
        }
        pads
    }
}

pub(super) fn spots(list: &[(i16, i16, i16)]) -> Spots {
    let heading = |degrees: i16| Gain::PI * Unit::fraction(degrees.into(), 180);
    list.iter().map(|&(x, y, degrees)| Spot::new(Scalar::from_int(x), Scalar::from_int(y), heading(degrees))).collect()
}

impl Layout {
    pub(super) fn new(sites: &Sites) -> Self {
        let (kickoff_spots, respawn_spots) = (spots(sites.kickoff_spots), spots(sites.respawn_spots));
        Self { pads: sites.pads(), kickoff_spots, respawn_spots }
    }
}

impl Rules {
    /// The boost pads. The standard ones are in the customary order: by y, then x.
    pub fn pads(&self) -> &[Pad] {
        &self.layout.pads
    }

    /// Replaces the pads with up to 40.
    pub fn set_pads(&mut self, pads: &[Pad]) -> Result<(), RuleError> {
        check_reach(pads.iter().map(Pad::position))?;
        self.layout.pads = pads.try_into().map_err(|_| RuleError::count("pads", 0, MOST_PADS))?;
        self.choose(PADS);
        Ok(())
    }

    /// Where cars stand at a kickoff, which deals these out at random or, in Heatseeker, in order.
    pub fn kickoff_spots(&self) -> &[Spot] {
        &self.layout.kickoff_spots
    }

    /// Replaces the kickoff spots with 1 to 8. If a team has more cars than that, the rest start above the others.
    pub fn set_kickoff_spots(&mut self, spots: &[Spot]) -> Result<(), RuleError> {
        self.layout.kickoff_spots = checked_spots(spots, "kickoff spots")?;
        self.choose(KICKOFF_SPOTS);
        Ok(())
    }

    /// Where a demolished car may come back.
    pub fn respawn_spots(&self) -> &[Spot] {
        &self.layout.respawn_spots
    }

    /// Replaces the respawn spots with 1 to 8.
    pub fn set_respawn_spots(&mut self, spots: &[Spot]) -> Result<(), RuleError> {
        self.layout.respawn_spots = checked_spots(spots, "respawn spots")?;
        self.choose(RESPAWN_SPOTS);
        Ok(())
    }
}

fn checked_spots(spots: &[Spot], name: &'static str) -> Result<Spots, RuleError> {
    check_reach(spots.iter().map(|spot| Vec3::new(spot.x, spot.y, Scalar::ZERO)))?;
    Spots::from_slice(spots).ok().filter(|spots| !spots.is_empty()).ok_or(RuleError::count(name, 1, MAX_CARS))
}

fn check_reach(mut positions: impl Iterator<Item = Vec3>) -> Result<(), RuleError> {
    positions
        .find(|position| !position.is_within(FARTHEST))
        .map_or(Ok(()), |position| Err(RuleError::TooFarOut(position)))
}
