//! An episode that takes RLGym's actions and gives its `GameState`. python/lockball/rlgym.py wraps it.

mod car;
mod objects;

use lockball::math::Quat;
use lockball::{BallState, EventKind, Input, MAX_CARS, Roster};
use numpy::PyArray1;
use numpy::ndarray::Ix2;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use self::car::Memory;
use self::objects::{
    Object, capped, class, field, new_object, orientation, physics_object, seconds, to_ticks, vector_field,
};
use crate::game::Game;
use crate::inputs;
use crate::values::{Dict, float_array, invalid, invalid_field};
use crate::world::World;

/// In rad/s.
const TOP_BALL_SPIN: f32 = 6.0;

/// From one `set_state` to the next. `pad_order` has the game's pad for each of RLGym's places.
#[pyclass(module = "lockball._native")]
pub(crate) struct Episode {
    game: Py<Game>,
    agents: Py<PyTuple>,
    config: Py<PyAny>,
    pad_order: Vec<usize>,
    progress: Progress,
}

#[derive(Clone)]
struct Progress {
    world: lockball::World,
    tick_count: i64,
    memories: Vec<Memory>,
    /// The last actions, which RLBot's delay applies on the next tick.
    held: [Input; MAX_CARS],
    has_goal: bool,
    /// A round ball's has no part in the physics, so it stays as it was set.
    ball_orientation: Quat,
}

/// Says whose field it was.
fn of(owner: impl std::fmt::Display, py: Python<'_>) -> impl Fn(PyErr) -> PyErr {
    move |error| invalid_field(&owner, error.value(py))
}

fn place_ball(game: &lockball::Game, world: &mut lockball::World, ball: &Object<'_>) -> PyResult<()> {
    let mut state = BallState::at(vector_field(ball, "position")?);
    (state.velocity, state.spin) = (vector_field(ball, "linear_velocity")?, vector_field(ball, "angular_velocity")?);
    if world.puck_orientation().is_none() {
        return game.set_ball(world, state).map_err(invalid);
    }
    // RLGym's mutators leave the ball's orientation unset.
    let orientation = if ball.getattr("rotation_mtx").is_ok() { orientation(ball)? } else { Quat::IDENTITY };
    game.set_puck(world, state, orientation).map_err(invalid)?;
    // Its kickoff has the puck at rest at a ball's height. Asleep, it would hang there above the cars.
    let mut awake = world.full_ball_state();
    awake.slow_ticks = 0;
    game.set_full_ball(world, awake).map_err(invalid)
}

fn set_pads(game: &lockball::Game, world: &mut lockball::World, state: &Object<'_>, order: &[usize]) -> PyResult<()> {
    let name = "boost_pad_timers";
    let timers: Vec<f64> = field(state, name)?;
    if timers.len() != order.len() {
        return Err(invalid_field(name, format_args!("there are {} for {} pads", timers.len(), order.len())));
    }
    for (&pad, timer) in order.iter().zip(timers) {
        game.set_pad_cooldown(world, pad, to_ticks(name, timer)?.try_into().unwrap_or(u16::MAX)).map_err(invalid)?;
    }
    Ok(())
}

impl Episode {
    /// For each tick, the input of each slot.
    fn read_actions(&self, actions: &Dict<'_>) -> PyResult<Vec<[Input; MAX_CARS]>> {
        let agents = self.agents.bind(actions.py());
        if actions.len() != agents.len() {
            let message = format!("expected actions for {} agents but received {}", agents.len(), actions.len());
            return Err(PyKeyError::new_err(message));
        }
        let mut ticks = vec![[Input::NEUTRAL; MAX_CARS]];
        for (slot, agent) in agents.iter().enumerate() {
            let action = float_array(&agent, &actions.as_any().get_item(&agent)?)?;
            let action = action.as_array();
            let wrong =
                || invalid_field(&agent, format_args!("the shape is {:?}, and all must be (N, 8)", action.shape()));
            let rows = action.view().into_dimensionality::<Ix2>().map_err(|_| wrong())?;
            if slot == 0 {
                ticks.resize(rows.nrows(), [Input::NEUTRAL; MAX_CARS]);
            } else if rows.nrows() != ticks.len() {
                return Err(wrong());
            }
            for (inputs, row) in ticks.iter_mut().zip(rows.rows()) {
                inputs[slot] = inputs::from_row(row.iter().copied(), &agent)?;
            }
        }
        Ok(ticks)
    }
}

#[pymethods]
impl Episode {
    #[new]
    fn new(game: Py<Game>, state: &Object<'_>, pad_order: Vec<usize>) -> PyResult<Self> {
        let (py, core, ball) = (state.py(), game.get().core(), state.getattr("ball")?);
        let cars: Dict = state.getattr("cars")?.cast_into()?;
        let (agents, mut world) = (cars.keys().to_tuple(), core.free_play(Roster::new()));
        place_ball(core, &mut world, &ball).map_err(of("ball", py))?;
        set_pads(core, &mut world, state, &pad_order)?;
        for (agent, car) in &cars {
            car::add(core, &mut world, &car).map_err(of(agent, py))?;
        }
        let mut memories = Vec::new();
        for (slot, (agent, car)) in cars.iter().enumerate() {
            let victim = Some(car.getattr("bump_victim_id")?).filter(|victim| !victim.is_none());
            let victim = victim.map(|victim| agents.index(victim)).transpose().map_err(of("bump_victim_id", py))?;
            memories.push(car::set_timers(core, &mut world, slot, &car, victim).map_err(of(agent, py))?);
        }
        // Respawn spots then vary between starts, and the same start still gives the same episode.
        let mut seeded = world.match_state();
        seeded.random = world.hash();
        core.set_match(&mut world, seeded).map_err(invalid)?;

        let (tick_count, ball_orientation) =
            (field(state, "tick_count")?, orientation(&ball).unwrap_or(Quat::IDENTITY));
        let held = [Input::NEUTRAL; MAX_CARS];
        let progress = Progress { world, tick_count, memories, held, has_goal: false, ball_orientation };
        Ok(Self { game, agents: agents.unbind(), config: state.getattr("config")?.unbind(), pad_order, progress })
    }

    /// Takes a tick for each row of the agents' actions.
    fn step<'py>(&mut self, actions: &Dict<'py>, rlbot_delay: bool) -> PyResult<Object<'py>> {
        let (ticks, game) = (self.read_actions(actions)?, self.game.get().core());
        let Progress { world, tick_count, memories, held, has_goal, .. } = &mut self.progress;
        memories.iter_mut().for_each(|memory| memory.touches = 0);
        *has_goal = false;
        for inputs in ticks {
            for event in game.step(world, if rlbot_delay { held } else { &inputs }).iter() {
                match event.kind {
                    EventKind::Goal { .. } => *has_goal = true,
                    EventKind::Bump { attacker, victim } | EventKind::Demolition { attacker, victim } => {
                        memories[usize::from(attacker)].strike(victim);
                    }
                    _ => {}
                }
            }
            memories.iter_mut().zip(world.cars()).for_each(|(memory, car)| memory.follow(&car.full_state()));
            (*held, *tick_count) = (inputs, tick_count.saturating_add(1));
        }
        self.state(actions.py())
    }

    /// A new `GameState`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let Progress { world, tick_count, memories, has_goal, ball_orientation, .. } = &self.progress;
        let (game, ball, agents, cars) = (self.game.get().core(), world.ball(), self.agents.bind(py), PyDict::new(py));
        for (slot, (agent, memory)) in agents.iter().zip(memories).enumerate() {
            cars.set_item(agent, car::to_object(game, world, slot, memory, agents)?)?;
        }
        let velocity = capped(ball.velocity(), game.rules().ball_max_speed().to_f32());
        let cooldowns = Vec::from_iter(world.pad_cooldowns());
        let orientation = world.puck_orientation().unwrap_or(*ball_orientation);
        Ok(new_object! { class!(py, GameState);
            tick_count = tick_count,
            goal_scored = *has_goal || game.is_ball_in_goal(world),
            config = &self.config,
            cars = cars,
            ball = physics_object(py, ball.position(), velocity, capped(ball.spin(), TOP_BALL_SPIN), orientation)?,
            boost_pad_timers = PyArray1::from_iter(py, self.pad_order.iter().map(|&pad| seconds(cooldowns[pad]) as f32)),
        })
    }

    /// A copy of the world.
    fn world(&self, py: Python<'_>) -> World {
        World { game: self.game.clone_ref(py), state: self.progress.world.clone() }
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> PyResult<Self> {
        let py = memo.py();
        let (agents, config) =
            py.import("copy")?.call_method1("deepcopy", ((&self.agents, &self.config), memo))?.extract()?;
        let (pad_order, progress) = (self.pad_order.clone(), self.progress.clone());
        Ok(Self { game: self.game.clone_ref(py), agents, config, pad_order, progress })
    }
}
