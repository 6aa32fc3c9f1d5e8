//! Rules and an arena.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lockball::{Arena, MAX_CARS, PadSize, PresetId, Roster, Rules, SettingValue, arena, files, rules_file};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple, PyType};

use crate::values::{Dict, file_error, floats, invalid, invalid_field};
use crate::world::World;

type Borrowing<'a> = lockball::Game<'a>;
/// `None` is the built-in arena.
pub(crate) type Baked = Option<Arc<[u8]>>;

self_cell::self_cell! {
    struct WithArena {
        owner: Baked,
        #[covariant]
        dependent: Borrowing,
    }
}

/// The rules and the arena: all that never changes in a match.
///
/// `rules` changes single rules by name, such as `{"mode": "hoops", "ball_radius": 120}`, on top of `rules_file`.
/// `arena` is a folder of .cmf files, an .obj file or a baked arena. Without it, the mode's built-in one is used.
#[pyclass(frozen, module = "lockball")]
pub(crate) struct Game(WithArena);

impl Game {
    pub(crate) fn from_parts(rules: Rules, baked: Baked) -> PyResult<Self> {
        WithArena::try_new(baked, |baked| lockball::Game::new(rules, open_arena(baked)?).map_err(invalid)).map(Self)
    }

    pub(crate) fn core(&self) -> &lockball::Game<'_> {
        self.0.borrow_dependent()
    }

    pub(crate) fn preset(&self, name: &str) -> PyResult<PresetId> {
        rules_file::find_preset(self.core().rules(), name).map_err(invalid)
    }

    fn roster(&self, team_size: i64, presets: &[String]) -> PyResult<Roster> {
        let size = usize::try_from(team_size).ok().filter(|&size| size <= MAX_CARS / 2);
        let size = size.ok_or_else(|| invalid_field("team_size", format_args!("must be 0 to {}", MAX_CARS / 2)))?;
        let presets = presets.iter().map(|name| self.preset(name)).collect::<PyResult<Vec<_>>>()?;
        Ok(Roster::teams_of(size).with_presets(&presets))
    }
}

pub(crate) fn load_arena(path: Option<PathBuf>) -> PyResult<Baked> {
    path.map(|path| arena::load(&path).map(Arc::from).map_err(invalid)).transpose()
}

pub(crate) fn open_arena(baked: &Baked) -> PyResult<Arena<'_>> {
    baked.as_deref().map_or(Ok(Arena::built_in()), Arena::from_baked).map_err(invalid)
}

fn read_rules(path: &Path) -> PyResult<Rules> {
    let bytes = files::read(path, rules_file::MAX_FILE_BYTES).map_err(|cause| file_error(path, &cause))?;
    rules_file::parse(&bytes).map_err(|cause| invalid_field(path.display(), cause))
}

fn changed(mut rules: Rules, changes: Option<Dict<'_>>) -> PyResult<Rules> {
    let changes: Vec<_> = changes.into_iter().flatten().map(|(name, value)| format!("{name}={value}")).collect();
    rules_file::apply_all(&mut rules, &changes).map(|()| rules).map_err(invalid)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, *, rules_file = None, arena = None))]
    fn new(rules: Option<Dict<'_>>, rules_file: Option<PathBuf>, arena: Option<PathBuf>) -> PyResult<Self> {
        let base = rules_file.as_deref().map_or(Ok(Rules::default()), read_rules)?;
        Self::from_parts(changed(base, rules)?, load_arena(arena)?)
    }

    /// The same game with some rules changed.
    fn with_rules(&self, rules: Dict<'_>) -> PyResult<Self> {
        Self::from_parts(changed(self.core().rules().clone(), Some(rules))?, self.0.borrow_owner().clone())
    }

    /// Every rule by name.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let all = PyDict::new(py);
        for name in Rules::SETTINGS.iter().map(|setting| setting.name()) {
            let key = name.replace('-', "_");
            match self.core().rules().get(name) {
                Some(SettingValue::Number(number)) => all.set_item(key, number.to_f64())?,
                word => all.set_item(key, word.map(|word| word.to_string()))?,
            }
        }
        Ok(all)
    }

    /// The names of the car presets. A car's `preset` is a place in this list.
    #[getter]
    fn presets(&self) -> Vec<&str> {
        self.core().rules().presets().iter().map(|preset| preset.name()).collect()
    }

    /// Each boost pad's position, and whether it is big.
    #[getter]
    fn pads(&self) -> Vec<((f32, f32, f32), bool)> {
        let pads = self.core().rules().pads().iter();
        pads.map(|pad| (floats(pad.position()).into(), pad.size() == PadSize::Big)).collect()
    }

    /// A hash of the physics revision, the rules and the arena. Games that share it play alike.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.core().fingerprint()
    }

    /// The start of a match. Blue has the even slots. `presets` names the cars by slot, and a short list repeats.
    #[pyo3(signature = (team_size = 1, seed: "int" = 0, presets = Vec::new()))]
    fn kickoff(
        this: Py<Self>,
        team_size: i64,
        #[pyo3(from_py_with = crate::values::seed)] seed: u64,
        presets: Vec<String>,
    ) -> PyResult<World> {
        let state = this.get().core().kickoff(this.get().roster(team_size, &presets)?, seed);
        Ok(World { game: this, state })
    }

    /// Cars as at a kickoff, with no countdown, clock or end. A goal resets nothing.
    #[pyo3(signature = (team_size = 1, presets = Vec::new()))]
    fn free_play(this: Py<Self>, team_size: i64, presets: Vec<String>) -> PyResult<World> {
        let state = this.get().core().free_play(this.get().roster(team_size, &presets)?);
        Ok(World { game: this, state })
    }

    /// Reads a `World.snapshot` from any machine, language or earlier release.
    fn restore(this: Py<Self>, snapshot: &[u8]) -> PyResult<World> {
        let state = this.get().core().restore(snapshot).map_err(|cause| invalid_field("snapshot", cause))?;
        Ok(World { game: this, state })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, game) = (this.py(), this.get());
        let baked = game.0.borrow_owner().as_deref().map(|baked| PyBytes::new(py, baked));
        let rules = PyBytes::new(py, game.core().rules().encode().as_ref());
        (this.get_type().getattr("_unpickle")?, (rules, baked)).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, rules: &[u8], baked: Option<&[u8]>) -> PyResult<Self> {
        Self::from_parts(Rules::decode(rules).map_err(invalid)?, baked.map(Arc::from))
    }
}
