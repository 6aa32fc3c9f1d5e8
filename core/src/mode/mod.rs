//! Game modes. What stays the same in one is its [`ModeModel`], and what changes is its [`ModeState`].

mod dropshot;
mod heatseeker;
mod hoops;
mod snowday;
mod soccar;
mod state;

pub(crate) use dropshot::PIT_Z;
pub use dropshot::{Charge, TileState, Tiles};
pub(crate) use heatseeker::{Heatseeker, Seeking};
pub(crate) use state::{Court, ModeState};

use crate::HAS_MODES;
use crate::arena::Arena;
use crate::ball::half_height;
use crate::car::Car;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::roster::Team;
use crate::rules::{Mode, Values};

/// All in which a mode may differ from soccer, apart from the defaults of its rules.
pub(crate) struct ModeModel {
    /// As a match begins.
    pub(crate) state: ModeState,
    /// The built-in arena.
    arena: Arena<'static>,
    pub(crate) pitch: Pitch,
    /// The z that cars stand on, and that the ball does, in uu.
    pub(crate) car_floor: Scalar,
    pub(crate) ball_floor: Scalar,
    /// Where the ball waits at a kickoff if blue serves, with z as the gap under it, in uu.
    kickoff_ball: Vec3,
    pub(crate) toss: Option<Toss>,
    /// Whether a kickoff deals the spots out at random. If not, a team fills them in order.
    pub(crate) deals_spots: bool,
    /// What the z of a hit's direction is scaled by if the car is on its wheels.
    pub(crate) grounded_hit_lift: Unit,
    pub(crate) goal: Goal,
}

/// The arena in a few numbers, for the bot. They are in uu, as blue sees them.
pub(crate) struct Pitch {
    pub(crate) side_wall_x: Scalar,
    pub(crate) back_wall_y: Scalar,
    /// The corner walls are where |x| + |y| is this.
    pub(crate) corner_wall: Scalar,
    /// Of the opening in the back wall.
    pub(crate) goal_half_width: Scalar,
    /// The middle of a goal that the ball must drop into.
    pub(crate) basket: Option<Vec3>,
}

/// What sets the ball moving after a kickoff.
#[derive(Clone, Copy)]
pub(crate) struct Toss {
    /// On which tick after a countdown, from 1.
    pub(crate) tick: u8,
    /// In uu/s, for a ball in blue's half.
    velocity: Vec3,
}

/// Straight up, 32 ticks after the first on which the cars move.
const TIP_OFF: Toss = Toss { tick: 33, velocity: Vec3::from_ints(0, 0, 1000) };

/// Where the ball's centre must get to. Lengths are in uu.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// Past the rule `goal-line` by the ball's radius.
    PastLine,
    PastLineBy(Scalar),
    InHoop,
    Below(Scalar),
}

impl Goal {
    /// Whether a ball with its centre here is in either goal.
    #[apply(hot)]
    pub(crate) fn holds(self, ball: Vec3, rules: &Values) -> bool {
        match self {
            Self::PastLine => ball.y.abs() > rules.goal_line + rules.ball_radius,
            Self::PastLineBy(depth) => ball.y.abs() > rules.goal_line + depth,
            Self::InHoop => hoops::is_in_a_hoop(ball),
            Self::Below(z) => ball.z < z,
        }
    }

    /// Whether a ball that has scored is so far out again that its next entry is another goal, and no mere rebound.
    pub(crate) fn has_let_go(self, ball: Vec3, rules: &Values) -> bool {
        match self {
            Self::InHoop => hoops::is_clear_of_the_hoops(ball, rules.ball_radius),
            Self::Below(_) => ball.z.is_positive(),
            _ => ball.y.abs() < (rules.goal_line - rules.ball_radius).max(rules.goal_line.half()),
        }
    }

    /// Whether it has posts and a crossbar.
    pub(crate) const fn has_frame(self) -> bool {
        matches!(self, Self::PastLine | Self::PastLineBy(_))
    }
}

impl Mode {
    pub(crate) fn model(self) -> &'static ModeModel {
        match self {
            _ if !HAS_MODES => &soccar::SOCCAR,
            Self::Soccar => &soccar::SOCCAR,
            Self::Heatseeker => &heatseeker::HEATSEEKER,
            Self::Hoops => &hoops::HOOPS,
            Self::Snowday => &snowday::SNOWDAY,
            Self::Dropshot => &dropshot::DROPSHOT,
        }
    }
}

impl Arena<'_> {
    /// The arena that a [`Game`](crate::Game) of this mode makes of this one: a baked arena stays, and a built-in one
    /// becomes the mode's own.
    #[must_use]
    #[doc(hidden)]
    pub fn for_mode(self, mode: Mode) -> Self {
        if self.is_built_in() { mode.model().arena } else { self }
    }
}

impl ModeModel {
    /// Where the ball's centre waits at a kickoff, in uu. In a goal, it would score for ever.
    pub(crate) fn kickoff_ball(&self, rules: &Values, serving: Team) -> Vec3 {
        let Vec3 { x, y, z } = self.kickoff_ball;
        let place = Vec3::new(x, y.max(-rules.goal_line.half()), self.ball_floor + z + half_height(rules));
        turned_if(serving == Team::Orange, place)
    }
}

/// The team whose hitboxes touched the ball on this tick. If both did, it is the one that left it with a `velocity`
/// towards its opponents. The x settles a tie, and turns with the scene.
fn team_ahead(cars: &[Car], velocity: Vec3) -> Option<Team> {
    match [Team::Blue, Team::Orange].map(|team| cars.iter().any(|car| car.team() == team && car.touched_ball())) {
        [false, false] => None,
        [true, false] => Some(Team::Blue),
        [false, true] => Some(Team::Orange),
        [true, true] => {
            let lead = [velocity.y, velocity.x].into_iter().find(|&part| part != Scalar::ZERO)?;
            Some(if lead.is_positive() { Team::Blue } else { Team::Orange })
        }
    }
}

/// Half a turn about the centre of the field.
fn turned_if(is_turned: bool, vector: Vec3) -> Vec3 {
    Vec3::new(vector.x.negated_if(is_turned), vector.y.negated_if(is_turned), vector.z)
}
