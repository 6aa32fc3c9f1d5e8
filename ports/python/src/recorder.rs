//! Writing a replay.

use std::fs::File;
use std::path::PathBuf;

use lockball::replay::{self, Labels};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::inputs;
use crate::values::{Dict, file_error, invalid, whole};
use crate::world::World;

/// Records `world` into a new file, as `Recorder.step` steps it. Use it in a `with` block, or call `close`.
///
/// The world may be changed between two steps, but keeps its cars and never goes back in time.
#[pyclass(module = "lockball")]
pub(crate) struct Recorder {
    path: PathBuf,
    world: Py<World>,
    recorded: lockball::World,
    file: Option<replay::Recorder<File>>,
}

#[pymethods]
impl Recorder {
    #[new]
    #[pyo3(signature = (path, world, *, title = "", names = Vec::new()))]
    fn new(path: PathBuf, world: Bound<'_, World>, title: &str, names: Vec<String>) -> PyResult<Self> {
        let (start, labels) = (world.try_borrow()?, Labels::new().title(title).names(names));
        let file = replay::Recorder::create(&path, start.game.get().core(), &start.state, &labels);
        let file = Some(file.map_err(|cause| file_error(&path, &cause))?);
        Ok(Self { path, recorded: start.state.clone(), world: world.clone().unbind(), file })
    }

    /// As `World.step`.
    #[pyo3(signature = (inputs = Vec::new(), ticks = 1))]
    fn step<'py>(&mut self, py: Python<'py>, inputs: Vec<Vec<f64>>, ticks: i64) -> PyResult<Vec<Dict<'py>>> {
        let file = self.file.as_mut().ok_or_else(|| invalid("the recorder is closed"))?;
        let (mut world, failed) = (self.world.try_borrow_mut(py)?, |cause| file_error(&self.path, &cause));
        let (inputs, mut happened) = (inputs::from_rows(inputs, world.car_count())?, Vec::new());
        for _ in 0..whole::<u32>("ticks", ticks)? {
            if world.state != self.recorded {
                file.restart(&world.state).map_err(failed)?;
            }
            let events = world.tick_on(py, &inputs, &mut happened)?;
            file.record(&inputs, &world.state, &events).map_err(failed)?;
            self.recorded.clone_from(&world.state);
            py.check_signals()?;
        }
        Ok(happened)
    }

    /// Completes the file.
    fn close(&mut self) -> PyResult<()> {
        self.file.take().map_or(Ok(()), |file| file.finish().map(drop)).map_err(|cause| file_error(&self.path, &cause))
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception: "object"))]
    fn __exit__(&mut self, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close()
    }
}
