//! Reading and setting the states of a vector environment's worlds.

use numpy::ndarray::Ix2;
use numpy::{AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use super::{Episodes, arrays};
use crate::hints::Arrays;
use crate::pickles;
use crate::rlgym::episode::Episode;
use crate::rlgym::fields::{Object, of};
use crate::rlgym::mend::Mender;
use crate::rlgym::state::{Refusal, State};
use crate::values::{Dict, flags, invalid_field};

/// The key of the saved episodes, which hold what the other arrays round or leave out.
const EXACT: &str = "exact";

impl Episodes {
    fn places(&self, chosen: &Object<'_>) -> PyResult<Vec<usize>> {
        let chosen = flags("worlds", chosen, self.members.len())?;
        Ok((0..chosen.len()).filter(|&place| chosen[place]).collect())
    }

    fn model(&self) -> State {
        self.members[0].episode.state(self.game.get().core(), &self.observer.pad_order)
    }

    /// One for each of `count` worlds, from a row for each or from one for all.
    fn read_exact(&self, exact: &Object<'_>, count: usize) -> PyResult<Vec<Episode>> {
        let exact: PyArrayLikeDyn<u8, AllowTypeChange> = exact.extract()?;
        let exact = exact.as_array();
        let shape = [count, exact.shape().last().copied().unwrap_or_default()];
        let rows = exact.broadcast(&shape[..]).and_then(|rows| rows.into_dimensionality::<Ix2>().ok());
        let rows =
            rows.ok_or_else(|| invalid_field("the shape", format_args!("must have a row for each of {count} worlds")))?;
        let episodes = rows.rows().into_iter().map(|row| {
            let episode = Episode::restore(self.game.get().core(), pickles::decode(&row.to_vec())?)?;
            self.check_teams("the worlds", &episode.world).map(|()| episode)
        });
        episodes.collect()
    }
}

#[pymethods]
impl Episodes {
    /// The chosen worlds' arrays. `exact` takes longer than all the others, so it can be left out.
    fn state<'py>(&mut self, chosen: &Object<'py>, with_exact: bool) -> PyResult<Arrays<'py>> {
        let (py, places, model) = (chosen.py(), self.places(chosen)?, self.model());
        let (game, pad_order, width) =
            (self.game.get().core(), &self.observer.pad_order, Episode::most_bytes(self.cars()));
        let (episodes, arrays) = (places.par_iter().map(|&place| &self.members[place].episode), PyDict::new(py));
        let states: Vec<_> =
            self.threads.run(py, || episodes.clone().map(|one| one.state(game, pad_order)).collect())?;
        arrays::put(&arrays, &model, &states)?;
        if with_exact {
            let mut exact = vec![0; places.len() * width];
            let save = |(episode, row): (&Episode, &mut [u8])| {
                let saved = pickles::encode(&episode.save());
                row[..saved.len()].copy_from_slice(&saved);
            };
            self.threads.run(py, || episodes.zip(exact.par_chunks_mut(width)).for_each(save))?;
            arrays.set_item(EXACT, PyArray1::from_vec(py, exact).reshape([places.len(), width])?)?;
        }
        Ok(Arrays(arrays.into_any()))
    }

    /// Sets the given arrays in the chosen worlds, or none. If it moved a body into the arena, it says what to warn of.
    fn set_state(&mut self, chosen: &Object<'_>, given: &Dict<'_>) -> PyResult<Option<String>> {
        let (py, places, given) = (chosen.py(), self.places(chosen)?, given.copy()?);
        let mut episodes = match given.call_method1("pop", (EXACT, py.None()))? {
            exact if exact.is_none() => places.iter().map(|&place| self.members[place].episode.clone()).collect(),
            exact => self.read_exact(&exact, places.len()).map_err(of(EXACT))?,
        };
        let (model, game, pad_order) = (self.model(), self.game.get().core(), &self.observer.pad_order);
        let old: Vec<_> =
            self.threads.run(py, || episodes.par_iter().map(|one| one.state(game, pad_order)).collect())?;
        let mut new = old.clone();
        arrays::take(&given, &model, &mut new)?;
        if let Some(key) = given.keys().iter().next() {
            return Err(invalid_field(key, "the state has no such array"));
        }

        let strict = self.settings.strict;
        let changes = (&mut episodes, &old, &new).into_par_iter().map(|(episode, old, new)| {
            let mut mender = Mender::new(strict);
            episode.change(game, pad_order, old, new, &mut mender).map(|()| mender.moved)
        });
        let mut moved = None;
        for (place, outcome) in places.iter().zip(self.threads.run(py, || changes.collect::<Vec<_>>())?) {
            moved = moved.or(outcome.map_err(|refusal| match refusal {
                Refusal::Pads(cause) => of(format_args!("world {place}"))(cause),
                Refusal::Ball(cause) => of(format_args!("world {place}, ball"))(cause),
                Refusal::Car(slot, cause) => of(format_args!("world {place}, car {slot}"))(cause),
            })?);
        }
        for (place, episode) in places.into_iter().zip(episodes) {
            let member = &mut self.members[place];
            member.tape.iter_mut().for_each(|tape| tape.cut_to(&episode.world));
            member.episode = episode;
        }
        Ok(moved)
    }
}
