//! Where the boost pads are, and where cars start.

use serde::{Deserialize, Serialize};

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

pub(super) type Spots = heapless::Vec<Spot, MAX_CARS, u8>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub(super) pads: heapless::Vec<Pad, MOST_PADS, u8>,
    pub(super) kickoff_spots: Spots,
    pub(super) respawn_spots: Spots,
}

impl Layout {
    pub(super) fn standard() -> Self {
        const BIG: [(i16, i16); 2] = [(3584, 0), (3072, 4096)];
        const SMALL: [(i16, i16); 9] = [
            (0, 1024),
            (0, 2816),
            (0, 4240),
            (1024, 0),
            (2048, 1036),
            (1788, 2300),
            (3584, 2484),
            (940, 3308),
            (1792, 4184),
        ];
        let in_quarter =
            (BIG.iter().map(|&at| (at, 73, PadSize::Big))).chain(SMALL.iter().map(|&at| (at, 70, PadSize::Small)));
        let signs = |coordinate: i16| [coordinate, -coordinate].into_iter().take(if coordinate == 0 { 1 } else { 2 });
        let mut pads: heapless::Vec<Pad, MOST_PADS, u8> = in_quarter
            .flat_map(|((x, y), z, size)| {
                signs(x).flat_map(move |x| signs(y).map(move |y| Pad::new(Vec3::from_ints(x, y, z), size)))
            })
            .collect();
        // The customary numbering. The library's sort would cost 7 KB of flash.
        for place in 0..pads.len() {
            let first = (place..pads.len()).min_by_key(|&other| (pads[other].position.y, pads[other].position.x));
            pads.swap(place, first.unwrap_or(place));
        }

        let spot = |(x, y, degrees): (i16, i16, i32)| {
            Spot::new(Scalar::from_int(x), Scalar::from_int(y), Gain::PI * Unit::fraction(degrees, 180))
        };
        let kickoff = [(-2048, -2560, 45), (2048, -2560, 135), (-256, -3840, 90), (256, -3840, 90), (0, -4608, 90)];
        let respawn = [-2688, -2304, 2304, 2688].map(|x| (x, -4608, 90));
        Self {
            pads,
            kickoff_spots: Spots::from_array(kickoff.map(spot)),
            respawn_spots: Spots::from_array(respawn.map(spot)),
        }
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
        Ok(())
    }

    /// Where cars stand at a kickoff, which deals these out at random.
    pub fn kickoff_spots(&self) -> &[Spot] {
        &self.layout.kickoff_spots
    }

    /// Replaces the kickoff spots with 1 to 8. If a team has more cars than that, the rest start above the others.
    pub fn set_kickoff_spots(&mut self, spots: &[Spot]) -> Result<(), RuleError> {
        self.layout.kickoff_spots = checked_spots(spots, "kickoff spots")?;
        Ok(())
    }

    /// Where a demolished car may come back.
    pub fn respawn_spots(&self) -> &[Spot] {
        &self.layout.respawn_spots
    }

    /// Replaces the respawn spots with 1 to 8.
    pub fn set_respawn_spots(&mut self, spots: &[Spot]) -> Result<(), RuleError> {
        self.layout.respawn_spots = checked_spots(spots, "respawn spots")?;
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
