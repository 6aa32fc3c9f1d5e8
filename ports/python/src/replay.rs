//! Reading a replay.

use std::path::{Path, PathBuf};

use lockball::files;
use lockball::replay::{self, ReplayError};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::columns::Columns;
use crate::game::{Baked, Game, load_arena, open_arena};
use crate::hints::Arrays;
use crate::inputs;
use crate::values::{Dict, event, file_error, invalid_field, to_dict, whole};
use crate::world::World;

const BALL: Columns = Columns(&[("position", 3)]);
const CAR: Columns = Columns(&[("position", 3), ("orientation", 4), ("boost", 1), ("demolished", 1)]);
const INPUT: Columns = Columns(&[("inputs", inputs::WIDTH)]);
const SCORE: Columns = Columns(&[("score", 2)]);

/// A .lockball file. `arena` is the one that it was played in, unless that was a built-in one.
#[pyclass(module = "lockball")]
pub(crate) struct Replay {
    path: PathBuf,
    file: replay::Replay,
    arena: Baked,
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(ReplayError) -> PyErr + Copy {
    move |cause| match cause {
        ReplayError::Io(cause) => file_error(path, &cause),
        other => invalid_field(path.display(), other),
    }
}

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (path, *, arena = None))]
    fn new(path: PathBuf, arena: Option<PathBuf>) -> PyResult<Self> {
        let file = replay::Replay::open(&path).map_err(unreadable(&path))?;
        Ok(Self { path, file, arena: load_arena(arena)? })
    }

    /// What the match is called.
    #[getter]
    fn title(&self) -> &str {
        self.file.title()
    }

    /// One for each car.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.file.names().to_vec()
    }

    /// What could not be read of a file that is damaged or cut short, the ticks that are missing from it, and an end
    /// that was played alone.
    #[getter]
    fn losses(&self) -> Vec<String> {
        self.file.losses().iter().map(ToString::to_string).collect()
    }

    /// The first and the last tick of each stretch whose inputs and events it lacks, those before its start included.
    #[getter]
    fn missing(&self) -> Vec<(u32, u32)> {
        self.file.witness().missing().iter().map(|gap| (gap.first, gap.last)).collect()
    }

    /// Whether ticks are missing or the file is cut short, so that `events` may not be all.
    #[getter]
    fn partial(&self) -> bool {
        self.file.is_partial()
    }

    /// Each time that a player left: the `slot`, their `name`, their `last_tick`, and `back_at` or `None`.
    #[getter]
    fn left<'py>(&self, py: Python<'py>) -> PyResult<Vec<Dict<'py>>> {
        self.file.witness().left().iter().map(|departure| to_dict(py, departure)).collect()
    }

    /// Whether the recording machine lost touch with the others and played on, so that its end is not the match's.
    #[getter]
    fn alone(&self) -> bool {
        self.file.witness().alone_after().is_some()
    }

    /// A row for each tick, with the inputs that led to it. Nothing is simulated, so any replay can be read.
    ///
    /// Poses are rounded, and interpolated between every fourth tick. `seek` gives the exact state.
    fn arrays<'py>(&mut self, py: Python<'py>) -> PyResult<Arrays<'py>> {
        let (ticks, cars, failed) =
            (Vec::from_iter(self.file.ticks()), self.file.names().len(), unreadable(&self.path));
        let ([mut scores, mut balls, mut poses, mut given], mut hashes) = ([const { Vec::new() }; 4], Vec::new());
        for &tick in &ticks {
            let frame = self.file.frame_at(tick).map_err(failed)?;
            let inputs = self.file.inputs_at(tick).map_err(failed)?;
            hashes.push(self.file.hash_at(tick).map_err(failed)?);
            scores.extend(frame.score.map(f32::from));
            balls.extend(frame.ball.position);
            for (slot, car) in frame.cars().iter().enumerate() {
                poses.extend(
                    [&car.pose.position[..], &car.pose.orientation, &[car.boost, car.demolished.into()]].concat(),
                );
                given.extend(inputs::to_row(inputs.get(slot).copied().unwrap_or_default()));
            }
        }
        let (arrays, count) = (PyDict::new(py), ticks.len());
        arrays.set_item("tick", PyArray1::from_vec(py, ticks))?;
        arrays.set_item("hash", PyArray1::from_vec(py, hashes))?;
        INPUT.add_to(&arrays, "", &[count, cars], given)?;
        SCORE.add_to(&arrays, "", &[count], scores)?;
        BALL.add_to(&arrays, "ball_", &[count], balls)?;
        CAR.add_to(&arrays, "car_", &[count, cars], poses)?;
        Ok(Arrays(arrays.into_any()))
    }

    /// All that happened, in order.
    fn events<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Dict<'py>>> {
        let mut all = Vec::new();
        for tick in self.file.ticks() {
            all.extend(self.file.events_at(tick).map_err(unreadable(&self.path))?);
        }
        all.into_iter().map(|one| event(py, one)).collect()
    }

    /// The world of a tick, simulated again. It needs the physics revision that the file was recorded with.
    fn seek(&mut self, py: Python<'_>, tick: i64) -> PyResult<World> {
        let failed = unreadable(&self.path);
        let game = Game::from_parts(self.file.rules().map_err(failed)?, self.arena.clone())?;
        let state = self.file.seek(game.core(), whole("tick", tick)?).map_err(failed)?;
        Ok(World { game: Py::new(py, game)?, state })
    }

    /// Simulates it all again, and says whether every hash and pose agrees and nothing is lost but a late start.
    fn verify(&mut self) -> PyResult<bool> {
        Ok(self.file.verify(open_arena(&self.arena)?).map_err(unreadable(&self.path))?.passed())
    }

    /// Writes one HTML page that plays it in 3D, in the place of any file of that name but the replay itself.
    fn write_page(&mut self, path: PathBuf) -> PyResult<()> {
        if path.is_file() && self.path.is_file() && same_file::is_same_file(&path, &self.path).unwrap_or(false) {
            return Err(invalid_field(path.display(), "the page would destroy its own replay"));
        }
        let page = self.file.page(open_arena(&self.arena)?).map_err(unreadable(&self.path))?;
        files::write(&path, page.as_bytes()).map_err(|cause| file_error(&path, &cause))
    }
}
