//! Cars and the ball among rigid bodies.
//!
//! Each solver keeps its own job. The world's finds how its bodies would move by themselves. Their *stand-ins* then make
//! that move in the scene, and a body whose stand-in pressed on a prop takes the scene's answer.

mod balls;
mod ground;
mod stand_ins;

use serde::{Deserialize, Serialize};

use super::World;
use super::bodies::Bodies;
use super::event_log::EventLog;
use super::surroundings::Surroundings;
use crate::car::{Chassis, WheelContacts};
use crate::event::Events;
use crate::game::Game;
use crate::input::Input;
use crate::list::List;
use crate::math::{Quat, Scalar, Vec3};
use crate::rigid::{self, BodyId, GROWING, Scene, SceneError, Settings, Terrain};
use crate::{MAX_CARS, TICK_RATE};

/// A [`Scene`] that a world's cars and ball touch, in the game's arena. Keep it in your state beside the [`World`], and
/// step both with [`Game::step_among`].
///
/// A car has a mass of 1, as has a cubic metre of a prop by default. Each car and the ball take one of the scene's `N` bodies.
///
/// ```
/// use lockball_core::math::Vec3;
/// use lockball_core::rigid::{BodyDef, Shape};
/// use lockball_core::{Game, Input, Props, Roster};
///
/// let game = Game::standard();
/// let mut world = game.free_play(Roster::teams_of(1));
/// let mut props = Props::<8>::new(&game, &world)?;
/// let car = world.cars()[0];
/// let ahead = car.position() + car.orientation().axes().to_world(Vec3::from_ints(300, 0, 33));
/// let cube = props.scene.add(BodyDef::dynamic(Shape::cuboid(Vec3::from_ints(50, 50, 50))).at(ahead))?;
/// for _ in 0..120 {
///     game.step_among(&mut world, &mut props, &[Input { throttle: 127, ..Input::NEUTRAL }]);
/// }
/// assert!((props.scene.body(cube)?.position() - ahead).length().to_int() > 50);
/// # Ok::<(), lockball_core::rigid::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Props<const N: usize = GROWING, const CONTACTS: usize = 4> {
    /// The props, and the stand-ins. It has the game's tick rate and gravity.
    pub scene: Scene<N, CONTACTS>,
    ball: Option<BodyId>,
    /// By slot.
    cars: List<stand_ins::StandIn, MAX_CARS>,
    touches: balls::Touches,
}

/// The layer of the cars' stand-ins. Cars pass through a prop that does not meet it.
pub const CAR_LAYER: u16 = 1 << 15;
/// The layer of the ball's stand-in, and of the props that are marked as balls.
pub const BALL_LAYER: u16 = 1 << 14;

/// Props during a tick.
struct Among<'a, const N: usize, const CONTACTS: usize> {
    game: &'a Game<'a>,
    props: &'a mut Props<N, CONTACTS>,
    /// Under the car whose wheels are acting.
    ground: ground::Ground,
    /// How many contacts found no room, once the scene has stepped.
    lost_contacts: Option<u32>,
}

impl<const N: usize, const CONTACTS: usize> Props<N, CONTACTS> {
    /// No props yet, for the cars and the ball of a world.
    pub fn new(game: &Game<'_>, world: &World) -> Result<Self, SceneError> {
        let mut props = Self::without_ball(game, world)?;
        props.ball = Some(props.add_ball_stand_in(game, world)?);
        Ok(props)
    }

    /// The same with the world's ball out of play. Nothing touches or moves it, so there are no goals.
    pub fn without_ball(game: &Game<'_>, world: &World) -> Result<Self, SceneError> {
        level(game).map(drop)?;
        let gravity = Vec3::new(Scalar::ZERO, Scalar::ZERO, -game.rules().gravity());
        let scene = Scene::new(Settings::new(TICK_RATE)?.gravity(gravity)?);
        let mut props = Self { scene, ball: None, cars: List::EMPTY, touches: List::EMPTY };
        props.seat_stand_ins(game, world.cars()).map(|()| props)
    }

    /// The stand-in of the car in a slot, as events and queries name it. It can be joined to a prop, as by a tow rope.
    pub fn car(&self, slot: usize) -> Option<BodyId> {
        self.cars.get(slot).map(|stand_in| stand_in.body)
    }

    /// The stand-in of the world's ball, if that is in play.
    pub fn ball(&self) -> Option<BodyId> {
        self.ball
    }

    /// Whether a body stands in for a car or for the world's ball, and so is no prop.
    pub fn is_stand_in(&self, body: BodyId) -> bool {
        is_among(body, self.ball, &self.cars)
    }
}

fn is_among(body: BodyId, ball: Option<BodyId>, cars: &[stand_ins::StandIn]) -> bool {
    ball == Some(body) || cars.iter().any(|stand_in| stand_in.body == body)
}

fn level<'a>(game: &Game<'a>) -> Result<Terrain<'a>, SceneError> {
    Terrain::arena(game.arena(), Vec3::ZERO, Quat::IDENTITY)
}

impl Game<'_> {
    /// As [`Game::step`], for a world and its props together. Returns the events of each.
    ///
    /// Props stand still whenever cars do: in a countdown, and once the match has ended.
    pub fn step_among<'a, const N: usize, const CONTACTS: usize>(
        &self,
        world: &mut World,
        props: &'a mut Props<N, CONTACTS>,
        inputs: &[Input],
    ) -> (Events, rigid::Events<'a>) {
        let mut events = Events::at(world.tick().wrapping_add(1));
        let mut among = Among { game: self, props, ground: Default::default(), lost_contacts: None };
        self.advance(world, inputs, &mut EventLog { events: &mut events, impacts: None }, Some(&mut among));
        let Some(lost_contacts) = among.lost_contacts else {
            props.touches = List::EMPTY;
            return (events, rigid::Events::NONE);
        };
        (events, props.scene.events(lost_contacts))
    }
}

impl<const N: usize, const CONTACTS: usize> Surroundings for Among<'_, N, CONTACTS> {
    fn has_ball(&self) -> bool {
        self.props.ball.is_some()
    }

    fn carry(&mut self, chassis: &mut Chassis<'_>, contacts: &mut WheelContacts) -> bool {
        self.props.find_ground(chassis, contacts).map(|ground| self.ground = ground).is_some()
    }

    fn release(&mut self, chassis: &mut Chassis<'_>, contacts: &WheelContacts) {
        self.props.push_ground(&self.ground, chassis, contacts, &self.game.driving);
    }

    fn step(&mut self, world: &mut World, bodies: &mut Bodies<'_>) {
        let (game, props) = (self.game, &mut *self.props);
        let is_short_of_room = props.seat_stand_ins(game, world.cars()).is_err();
        let kicks = props.hit_balls(game, world, &mut bodies.chassis);
        props.lead_stand_ins(world, bodies);
        let lost_contacts = props.scene.advance(level(game).ok().as_slice());
        // The world's own events tell of those.
        props.scene.hush_level_contacts(|body| is_among(body, props.ball, &props.cars));
        props.follow_stand_ins(game, world, bodies);
        props.kick_balls(game, &kicks);
        self.lost_contacts = Some(lost_contacts + u32::from(is_short_of_room));
    }
}
