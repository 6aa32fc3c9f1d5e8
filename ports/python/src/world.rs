//! A world: stepping, comparing, copying and storing it.

use lockball::{Events, Input, Phase};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::game::Game;
use crate::inputs;
use crate::values::{Dict, event, invalid_field, to_dict, whole};

/// The whole state of a match. `Game.kickoff` and `Game.free_play` make one.
#[pyclass(module = "lockball")]
pub(crate) struct World {
    /// The game that it belongs to.
    #[pyo3(get)]
    pub(crate) game: Py<Game>,
    pub(crate) state: lockball::World,
}

impl World {
    /// A copy of its state, to be played in `game`. `name` is the argument that it came in.
    pub(crate) fn state_in(&self, name: &str, game: &Game) -> PyResult<lockball::World> {
        let is_alike = self.game.get().core().fingerprint() == game.core().fingerprint();
        is_alike
            .then(|| self.state.clone())
            .ok_or_else(|| invalid_field(name, "all must have the same rules and arena"))
    }

    /// Takes one tick, and adds its events to `happened` as Python has them.
    pub(crate) fn tick_on<'py>(
        &mut self,
        py: Python<'py>,
        inputs: &[Input],
        happened: &mut Vec<Dict<'py>>,
    ) -> PyResult<Events> {
        let mut impacts = Vec::new();
        let events = self.game.get().core().step_with_impacts(&mut self.state, inputs, &mut impacts);
        for one in events.iter() {
            let fields = event(py, one)?;
            if let Some((_, impact)) = impacts.iter().find(|(of, _)| *of == one) {
                fields.set_item("impact", to_dict(py, impact)?)?;
            }
            happened.push(fields);
        }
        Ok(events)
    }
}

#[pymethods]
impl World {
    /// Holds `inputs` for some ticks, of which there are 120 a second, and returns what happened.
    ///
    /// There is an `Input`, or any eight numbers, for each slot. Those that are left out at the end are neutral.
    #[pyo3(signature = (inputs = Vec::new(), ticks = 1))]
    fn step<'py>(&mut self, py: Python<'py>, inputs: Vec<Vec<f64>>, ticks: i64) -> PyResult<Vec<Dict<'py>>> {
        let (inputs, mut happened) = (inputs::from_rows(inputs, self.car_count())?, Vec::new());
        for _ in 0..whole::<u32>("ticks", ticks)? {
            self.tick_on(py, &inputs, &mut happened)?;
            py.check_signals()?;
        }
        Ok(happened)
    }

    /// How many ticks it has taken.
    #[getter]
    fn tick(&self) -> u32 {
        self.state.tick()
    }

    /// Blue's goals and orange's.
    #[getter]
    fn score(&self) -> (u16, u16) {
        self.state.score().into()
    }

    /// Whether the match is over.
    #[getter]
    fn ended(&self) -> bool {
        self.state.phase() == Phase::Ended
    }

    /// How many cars it has.
    #[getter]
    pub(crate) fn car_count(&self) -> usize {
        self.state.cars().len()
    }

    /// The same on every machine. The command prints it as `f"{world.hash():016x}"`.
    fn hash(&self) -> u64 {
        self.state.hash()
    }

    /// The bytes that `Game.restore` reads.
    fn snapshot<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.state.snapshot())
    }

    /// The fields in which `theirs` differs, each as `ball.position.x: 12.5 != 13.5`.
    fn diff(&self, theirs: &Self) -> Vec<String> {
        self.state.diff(&theirs.state).map(|field| field.to_string()).collect()
    }

    /// A world that has the same future, bit for bit.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone_ref(py), state: self.state.clone() }
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: Bound<'_, PyAny>) -> Self {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.game.getattr(py, "restore")?, (self.snapshot(py),)).into_pyobject(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.get().core().fingerprint() == other.game.get().core().fingerprint() && self.state == other.state
    }

    fn __repr__(&self) -> String {
        format!("<World at tick {} with {} cars, hash {:016x}>", self.tick(), self.car_count(), self.hash())
    }
}
