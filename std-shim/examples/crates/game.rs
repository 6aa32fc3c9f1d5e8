//! Car soccer among props: three balls, a stack of crates and a lift.

#![allow(unreachable_pub, reason = "tests/targets/crates exports the types")]

use lockball::math::{Quat, Scalar, Vec3, WideScalar};
use lockball::rigid::{self, BodyDef, BodyId, SceneError, Shape};
use lockball::simulation::{BotMemory, hash};
use lockball::{Game, Input, Props, Roster, Simulation, World};
use serde::{Deserialize, Serialize};

const BALL_SPOTS: [Vec3; 2] = [Vec3::from_ints(-150, 500, 94), Vec3::from_ints(700, 900, 94)];

#[derive(Clone)]
pub struct Crates(pub(crate) Game<'static>);

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(crate) world: World,
    pub(crate) props: Props<{ crate::BODIES }>,
    balls: [BodyId; 2],
    /// Where blue scores, and where orange does.
    goals: [BodyId; 2],
    lift: BodyId,
    /// With the two further balls. The world counts the goals of its own.
    pub(crate) score: [u16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CrateEvent {
    Soccer(lockball::EventKind),
    Hit { car: u8 },
    Crash,
}

impl Crates {
    pub(crate) fn start(&self, seed: u64) -> Result<State, SceneError> {
        let world = self.0.kickoff(Roster::teams_of(1), seed);
        let mut props = Props::new(&self.0, &world)?;
        let mut balls = [BodyId::default(); 2];
        for (ball, spot) in balls.iter_mut().zip(BALL_SPOTS) {
            *ball = props.scene.add(self.0.ball_prop().at(spot))?;
            props.mark_as_ball(&self.0, *ball)?;
        }
        let cube = BodyDef::dynamic(Shape::cuboid(Vec3::from_ints(50, 50, 50))).mass(Scalar::lit("0.2"));
        for (storey, place) in (0..4).flat_map(|storey| (storey..4).map(move |place| (storey, place))) {
            let spot = Vec3::from_ints(110 * place - 55 * storey - 165, -500, 50 + 100 * storey);
            props.scene.add(cube.clone().at(spot))?;
        }
        // At its lowest it is level with the floor.
        let lift = BodyDef::kinematic(Shape::cuboid(Vec3::from_ints(400, 400, 20))).at(Vec3::from_ints(700, 900, -20));
        let goal =
            |y| BodyDef::fixed(Shape::cuboid(Vec3::from_ints(900, 300, 400)).sensor()).at(Vec3::from_ints(0, y, 300));
        let (lift, goals) = (props.scene.add(lift)?, [props.scene.add(goal(5610))?, props.scene.add(goal(-5610))?]);
        Ok(State { world, props, balls, goals, lift, score: [0; 2] })
    }
}

impl Simulation for Crates {
    type State = State;
    type Input = Input;
    type Event = CrateEvent;

    const MAX_SNAPSHOT_BYTES: usize = 24 << 10;

    fn fingerprint(&self) -> u64 {
        hash(&("crates 1", self.0.fingerprint()))
    }

    // Only a body that is missing from a damaged snapshot would be refused.
    fn step(&self, state: &mut State, inputs: &[Input], events: &mut impl Extend<CrateEvent>) {
        let State { world, props, balls, goals, lift, score } = state;
        match props.scene.body(*lift).map(|lift| lift.position().z.to_int()) {
            Ok(..=-20) => _ = props.scene.set_velocity(*lift, Vec3::from_ints(0, 0, 100)),
            Ok(380..) => _ = props.scene.set_velocity(*lift, Vec3::from_ints(0, 0, -100)),
            _ => {}
        }

        let (soccer, prop_events) = self.0.step_among(world, props, inputs);
        events.extend(soccer.iter().map(|event| CrateEvent::Soccer(event.kind)));
        let mut scored = [None; 2];
        for event in prop_events {
            match event {
                rigid::Event::Touched(touch) if touch.impulse > WideScalar::from_int(100) => {
                    events.extend([CrateEvent::Crash])
                }
                rigid::Event::Entered { sensor, shape } => {
                    let ball = balls.iter().position(|&ball| ball == shape.body);
                    ball.inspect(|&ball| scored[ball] = Some(usize::from(sensor.body != goals[0])));
                }
                _ => {}
            }
        }
        events.extend(props.hits().map(|(car, _)| CrateEvent::Hit { car }));
        for ((&ball, spot), team) in balls.iter().zip(BALL_SPOTS).zip(scored) {
            let Some(team) = team else { continue };
            score[team] = score[team].saturating_add(1);
            props.scene.set_pose(ball, spot + Vec3::from_ints(0, 0, 900), Quat::IDENTITY).ok();
            props.scene.set_velocity(ball, Vec3::ZERO).ok();
        }
    }

    fn is_over(&self, state: &State) -> bool {
        self.0.is_over(&state.world)
    }

    fn is_valid(&self, state: &State) -> bool {
        self.0.is_valid(&state.world)
    }

    fn bot_input(&self, state: &State, slot: usize, memory: &mut BotMemory) -> Input {
        self.0.bot_input(&state.world, slot, memory)
    }
}
