//! An episode that is to become a replay. Only inputs are kept, so a step does no I/O and a recording can be pickled.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use lockball::replay::{Labels, Recorder, Replay};
use lockball::{Game, World, files};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::episode::Inputs;
use crate::pickles;
use crate::replay::unreadable;
use crate::values::{file_error, invalid};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// Which episode it is.
    number: u64,
    /// The snapshot of each world that was set, and the inputs that followed it.
    takes: Vec<(Vec<u8>, Vec<Inputs>)>,
}

impl Tape {
    pub(crate) fn new(number: u64, start: &World) -> Self {
        Self { number, takes: vec![(pickles::snapshot(start), Vec::new())] }
    }

    /// Carries on from a world that no step led to.
    pub(crate) fn cut_to(&mut self, world: &World) {
        self.takes.push((pickles::snapshot(world), Vec::new()));
    }

    pub(super) fn push(&mut self, inputs: Inputs) {
        self.takes.last_mut().into_iter().for_each(|(_, take)| take.push(inputs));
    }

    /// Writes a tape, if there is one, and then drops it. After a failure it is there for another try.
    pub(crate) fn finish(tape: &mut Option<Self>, game: &Game, folder: &Path) -> PyResult<()> {
        tape.iter().try_for_each(|tape| tape.write(game, folder)).map(|()| *tape = None)
    }

    /// Plays it again into a replay and its page. An episode that took no tick leaves neither.
    fn write(&self, game: &Game, folder: &Path) -> PyResult<()> {
        let mut takes = self.takes.iter().filter(|(_, inputs)| !inputs.is_empty()).peekable();
        let Some((start, _)) = takes.peek() else { return Ok(()) };
        let mut world = pickles::restore(game, start)?;
        let (path, file) = self.new_file(folder).map_err(|cause| file_error(folder, &cause))?;
        let failed = |cause| file_error(&path, &cause);
        let labels = Labels::new().title(format!("Episode {}", self.number));
        let mut recorder = Recorder::new(file, game, &world, &labels).map_err(failed)?;
        for (snapshot, inputs) in takes {
            // A replay cannot go back in time, as a state that is set can.
            let mut set = pickles::restore(game, snapshot)?;
            let mut state = set.match_state();
            state.tick = world.tick();
            game.set_match(&mut set, state).map_err(invalid)?;
            if set != world {
                world = set;
                recorder.restart(&world).map_err(failed)?;
            }
            for inputs in inputs {
                let events = game.step(&mut world, inputs);
                recorder.record(inputs, &world, &events).map_err(failed)?;
            }
        }
        recorder.finish().map_err(failed)?;
        let page = Replay::open(&path).and_then(|mut replay| replay.page(game.arena())).map_err(unreadable(&path))?;
        let path = path.with_extension("html");
        files::write(&path, page.as_bytes()).map_err(|cause| file_error(&path, &cause))
    }

    /// Workers and runs may share a folder, so a name that is taken gets a further number.
    fn new_file(&self, folder: &Path) -> io::Result<(PathBuf, File)> {
        std::fs::create_dir_all(folder)?;
        let further = (2..).map(|copy: u64| format!("-{copy}"));
        let paths = [String::new()]
            .into_iter()
            .chain(further)
            .map(|copy| folder.join(format!("episode-{}{copy}.lockball", self.number)));
        let mut files = paths
            .filter(|path| !path.with_extension("html").exists())
            .map(|path| Ok((path.clone(), File::create_new(path)?)));
        let is_taken =
            |file: &io::Result<_>| file.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::AlreadyExists);
        files.find(|file| !is_taken(file)).expect("the names never end")
    }
}
