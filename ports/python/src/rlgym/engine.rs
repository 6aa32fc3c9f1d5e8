//! An episode that takes RLGym's actions and gives its objects. python/lockball/rlgym.py wraps it.

use std::path::PathBuf;

use lockball::{Input, MAX_CARS, PresetId, Roster, Seat};
use numpy::ndarray::Ix2;
use pyo3::exceptions::PyKeyError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::ball::numbered_team;
use super::car::Car;
use super::episode::{Episode, Inputs};
use super::fields::{Fields, Object, of, read_field};
use super::mend::Mender;
use super::state::{Refusal, pad_order};
use super::tape::Tape;
use crate::game::Game;
use crate::inputs;
use crate::values::{Dict, float_array, invalid, invalid_field};
use crate::world::World;

/// `object!(py, Car, fields)` is an object of that class of RLGym's, with those fields.
macro_rules! object {
    ($py:expr, $class:ident, $fields:expr) => {{
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let object = CLASS.import($py, "rlgym.rocket_league.api", stringify!($class))?.call0()?;
        $fields.write(&object)?;
        object
    }};
}

/// From one `set_state` to the next, with an agent's name for each car.
#[pyclass(module = "lockball._native")]
pub(crate) struct NamedEpisode {
    game: Py<Game>,
    /// By slot.
    #[pyo3(get)]
    agents: Py<PyTuple>,
    /// What to warn of, if a body was moved into the arena.
    #[pyo3(get)]
    moved: Option<String>,
    config: Py<PyAny>,
    pad_order: Vec<usize>,
    episode: Episode,
    tape: Option<Tape>,
}

fn roster(cars: &Dict<'_>) -> PyResult<Roster> {
    let mut roster = Roster::new();
    for (agent, car) in cars {
        let mut number = 0_i64;
        read_field(&mut number, &car, "team_num").map_err(of(&agent))?;
        let team = numbered_team("team_num", number).ok().flatten();
        let team = team.ok_or_else(|| invalid_field(&agent, "team_num: must be 0 or 1"))?;
        roster.push(Seat { team, preset: PresetId::new(0) }).map_err(|cause| invalid_field("cars", cause))?;
    }
    Ok(roster)
}

fn read_car(car: &mut Car, object: &Object<'_>, agents: &Bound<'_, PyTuple>) -> PyResult<()> {
    car.physics.read(&object.getattr("physics")?)?;
    let victim = Some(object.getattr("bump_victim_id")?).filter(|victim| !victim.is_none());
    let victim = victim.map(|victim| agents.index(victim)).transpose();
    let victim = victim.map_err(|_| invalid_field("bump_victim_id", "there is no such car"))?;
    car.contacts.bump_victim_id = victim.map_or(-1, |slot| slot as i64);
    car.status.read(object)
}

fn car_object<'py>(car: &Car, agents: &Bound<'py, PyTuple>) -> PyResult<Object<'py>> {
    let (py, victim) = (agents.py(), usize::try_from(car.contacts.bump_victim_id).ok());
    let object = object!(py, Car, car.status);
    object.setattr(intern!(py, "physics"), object!(py, PhysicsObject, car.physics))?;
    object.setattr(intern!(py, "ball_touches"), car.contacts.ball_touches)?;
    object.setattr(intern!(py, "bump_victim_id"), victim.map(|slot| agents.get_item(slot)).transpose()?)?;
    object.setattr(intern!(py, "wheels_with_contact"), PyTuple::new(py, car.contacts.wheels_with_contact)?)?;
    Ok(object)
}

impl NamedEpisode {
    fn read_actions(&self, actions: &Dict<'_>) -> PyResult<Vec<Inputs>> {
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
impl NamedEpisode {
    #[new]
    fn new(game: Py<Game>, state: &Object<'_>, strict: bool) -> PyResult<Self> {
        let (core, cars): (_, Dict) = (game.get().core(), state.getattr("cars")?.cast_into()?);
        let (agents, pad_order) = (cars.keys().to_tuple(), pad_order(core));
        let mut episode = Episode::new(core, core.free_play(roster(&cars)?));
        let mut old = episode.state(core, &pad_order);
        // With no rotation to keep, every car is placed anew, and one whose own is not set is refused.
        old.cars.iter_mut().for_each(|car| car.physics.rotation_mtx = Default::default());

        let mut new = old.clone();
        if strict {
            state.getattr("tick_count")?.extract::<i64>().map_err(of("tick_count"))?;
        }
        new.summary.read(state)?;
        // RLGym's mutators leave the ball's orientation unset, and it then stays level.
        new.ball.read(&state.getattr("ball")?).map_err(of("ball"))?;
        for (car, (agent, object)) in new.cars.iter_mut().zip(&cars) {
            read_car(car, &object, &agents).map_err(of(agent))?;
        }
        let mut mender = Mender::new(strict);
        episode.change(core, &pad_order, &old, &new, &mut mender).map_err(|refusal| match refusal {
            Refusal::Pads(cause) => cause,
            Refusal::Ball(cause) => of("ball")(cause),
            Refusal::Car(slot, cause) => agents.get_item(slot).map_or_else(|error| error, |agent| of(agent)(cause)),
        })?;

        // Respawn spots then vary between starts, and the same start still gives the same episode.
        let mut seeded = episode.world.match_state();
        seeded.random = episode.world.hash();
        core.set_match(&mut episode.world, seeded).map_err(invalid)?;
        let (agents, config) = (agents.unbind(), state.getattr("config")?.unbind());
        Ok(Self { game, agents, moved: mender.moved, config, pad_order, episode, tape: None })
    }

    /// Takes a tick for each row of the agents' actions.
    fn step<'py>(&mut self, actions: &Dict<'py>, rlbot_delay: bool) -> PyResult<Object<'py>> {
        let ticks = self.read_actions(actions)?;
        self.episode.step(self.game.get().core(), ticks, rlbot_delay, &mut self.tape);
        self.state(actions.py())
    }

    /// A new `GameState`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (state, agents) = (self.episode.state(self.game.get().core(), &self.pad_order), self.agents.bind(py));
        let (object, cars) = (object!(py, GameState, state.summary), PyDict::new(py));
        agents.iter().zip(&state.cars).try_for_each(|(agent, car)| cars.set_item(agent, car_object(car, agents)?))?;
        object.setattr(intern!(py, "cars"), cars)?;
        object.setattr(intern!(py, "ball"), object!(py, PhysicsObject, state.ball))?;
        object.setattr(intern!(py, "config"), &self.config)?;
        Ok(object)
    }

    /// A copy of the world.
    fn world(&self, py: Python<'_>) -> World {
        World { game: self.game.clone_ref(py), state: self.episode.world.clone() }
    }

    /// Records from here on, as the episode with this number.
    fn record(&mut self, number: u64) {
        self.tape = Some(Tape::new(number, &self.episode.world));
    }

    /// Ends the recording, if there is one, and writes its files.
    fn write_recording(&mut self, folder: PathBuf) -> PyResult<()> {
        Tape::finish(&mut self.tape, self.game.get().core(), &folder)
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> PyResult<Self> {
        let py = memo.py();
        let (agents, config) =
            py.import("copy")?.call_method1("deepcopy", ((&self.agents, &self.config), memo))?.extract()?;
        let (pad_order, episode, tape) = (self.pad_order.clone(), self.episode.clone(), self.tape.clone());
        Ok(Self { game: self.game.clone_ref(py), agents, moved: None, config, pad_order, episode, tape })
    }
}
