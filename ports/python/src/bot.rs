//! The built-in bot.

use lockball::MAX_CARS;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::hints::InputTuple;
use crate::inputs;
use crate::values::invalid_field;
use crate::world::World;

/// A computer player for the car in `slot`. The same slot, seed and worlds give the same inputs on every machine.
#[pyclass(module = "lockball")]
pub(crate) struct Bot(lockball::Bot);

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (slot, seed: "int" = 0))]
    fn new(slot: i64, #[pyo3(from_py_with = crate::values::seed)] seed: u64) -> PyResult<Self> {
        let slot = usize::try_from(slot).ok().filter(|&slot| slot < MAX_CARS);
        let slot = slot.ok_or_else(|| invalid_field("slot", format_args!("must be 0 to {}", MAX_CARS - 1)))?;
        Ok(Self(lockball::Bot::new(slot, seed)))
    }

    /// Its input for the next tick. Call it once a tick.
    fn play<'py>(&mut self, py: Python<'py>, world: &World) -> PyResult<InputTuple<'py>> {
        static INPUT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let input = self.0.play(world.game.get().core(), &world.state);
        let [throttle, steer, pitch, yaw, roll, ..] = inputs::to_row(input);
        let fields = (throttle, steer, pitch, yaw, roll, input.jump, input.boost, input.handbrake);
        INPUT.import(py, "lockball", "Input")?.call1(fields).map(InputTuple)
    }

    /// A bot with the same plans, to go with a copy of the world.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: Bound<'_, PyAny>) -> Self {
        self.copy()
    }
}
