//! A race of two marbles on rigid bodies: over a seesaw, through a stack of blocks, and into a trigger.

use lockball::Simulation;
use lockball::math::{Gain, Quat, Scalar, Vec3};
use lockball::rigid::{BodyDef, BodyId, Event, JointDef, Scene, SceneError, Settings, Shape, Terrain};
use lockball::simulation::{BotMemory, hash};
use serde::{Deserialize, Serialize};

const FINISH: Vec3 = Vec3::from_ints(2200, 0, 100);

#[derive(Clone)]
pub(crate) struct Marbles {
    pub(crate) level: [Terrain<'static>; 3],
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Race {
    pub(crate) scene: Scene<16>,
    marbles: [BodyId; 2],
    pub(crate) seesaw: BodyId,
    pub(crate) winner: Option<u8>,
}

/// A stick, from −127 to 127 along x and y.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tilt(i8, i8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RaceEvent {
    Clack { player: u8 },
    Won { player: u8 },
}

impl Marbles {
    /// A floor between two walls.
    pub(crate) fn new() -> Result<Self, SceneError> {
        let wall = |y: i16| Terrain::plane(Vec3::from_ints(0, y, 0), Vec3::from_ints(0, -y, 0));
        Ok(Self { level: [Terrain::floor(), wall(-200)?, wall(200)?] })
    }

    pub(crate) fn start(&self) -> Result<Race, SceneError> {
        let mut scene = Scene::new(Settings::new(Self::TICK_RATE)?);
        let marble = BodyDef::dynamic(Shape::sphere(Scalar::from_int(50))).friction(Gain::from_int(2));
        let marbles = [-90, 90].map(|y| scene.add(marble.clone().at(Vec3::from_ints(0, y, 50))));

        // Its weight is a little towards the start, so that end lies on the floor.
        let (pivot, plank) = (Vec3::from_ints(800, 0, 50), Shape::cuboid(Vec3::from_ints(400, 190, 3)));
        let plank =
            BodyDef::dynamic(plank).at(pivot).turned(Quat::from_axis_angle(Vec3::<Scalar>::Y, Gain::lit("-0.11")));
        let seesaw = scene.add(plank.centre_of_mass(Vec3::from_ints(-20, 0, 0)))?;
        scene.add_joint(JointDef::hinge(seesaw, pivot, Vec3::Y))?;

        for (y, z) in [(-120, 30), (-40, 30), (40, 30), (120, 30), (-80, 90), (0, 90), (80, 90)] {
            let block = BodyDef::dynamic(Shape::cuboid(Vec3::from_ints(30, 30, 30))).density(Scalar::lit("0.2"));
            scene.add(block.at(Vec3::from_ints(1700, y, z)))?;
        }
        scene.add(BodyDef::fixed(Shape::cuboid(Vec3::from_ints(10, 200, 100)).sensor()).at(FINISH))?;
        Ok(Race { scene, marbles: [marbles[0]?, marbles[1]?], seesaw, winner: None })
    }
}

impl Simulation for Marbles {
    type State = Race;
    type Input = Tilt;
    type Event = RaceEvent;

    const TICK_RATE: u32 = 60;
    const MAX_SNAPSHOT_BYTES: usize = 16 << 10;

    fn fingerprint(&self) -> u64 {
        hash("marbles 1")
    }

    fn step(&self, race: &mut Race, tilts: &[Tilt], events: &mut impl Extend<RaceEvent>) {
        for (&marble, &Tilt(x, y)) in race.marbles.iter().zip(tilts) {
            // Only a marble that is missing from a damaged snapshot would be refused.
            race.scene.apply_torque(marble, Vec3::from_ints(-100 * i16::from(y), 100 * i16::from(x), 0)).ok();
        }
        let player_of = |body| race.marbles.iter().position(|&marble| marble == body).map(|player| player as u8);
        events.extend(race.scene.step(&self.level).filter_map(|event| match event {
            Event::Touched(touch) => player_of(touch.shape.body).map(|player| RaceEvent::Clack { player }),
            Event::Entered { shape, .. } if race.winner.is_none() => {
                race.winner = player_of(shape.body);
                race.winner.map(|player| RaceEvent::Won { player })
            }
            _ => None,
        }));
    }

    fn is_over(&self, race: &Race) -> bool {
        race.winner.is_some()
    }

    /// It makes for its own side of the finish, and the second one weaves.
    fn bot_input(&self, race: &Race, slot: usize, _: &mut BotMemory) -> Tilt {
        let Ok(marble) = race.scene.body(race.marbles[slot % 2]) else { return Tilt::default() };
        let lane = if slot == 0 { -90 } else { 60 + marble.position().x.to_int() / 200 % 2 * 60 };
        let steer = lane - marble.position().y.to_int() - marble.velocity().y.to_int();
        Tilt(127, steer.clamp(-127, 127) as i8)
    }
}
