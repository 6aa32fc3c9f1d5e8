//! Many episodes stepped in one call, with their observations and rewards. python/lockball/vector.py wraps it, and
//! lets one thread in at a time.

mod arrays;
mod member;
mod observation;
mod reward;
mod start;
mod states;

use std::path::PathBuf;

use lockball::math::Random;
use lockball::{Input, Roster, Seat};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use pythonize::depythonize;
use rayon::prelude::*;

use self::member::{Member, Settings};
use self::observation::Observer;
use self::reward::Rewards;
use self::start::{Starts, next_seed};
use crate::batch::MOST_TICKS;
use crate::game::Game;
use crate::hints::Arrays;
use crate::rlgym::episode::SavedEpisode;
use crate::rlgym::fields::Object;
use crate::rlgym::state::pad_order;
use crate::rlgym::tape::Tape;
use crate::threads::{SHARE, Threads};
use crate::values::{Dict, flags, float_array, invalid, invalid_field};
use crate::world::World;
use crate::{inputs, pickles};

/// The worlds of a `VectorEnv`. Each `chosen` has a flag for each world.
#[pyclass(module = "lockball._native")]
pub(crate) struct Episodes {
    game: Py<Game>,
    settings: Settings,
    table: Vec<Input>,
    starts: Starts,
    members: Vec<Member>,
    roster: Roster,
    observer: Observer,
    threads: Threads,
}

/// All that a pickle holds beside the game.
type Saved = (Settings, Vec<Input>, Starts<Vec<u8>>, Vec<Seat>, Vec<Member<SavedEpisode>>);

impl Episodes {
    fn from_parts(
        game: Py<Game>,
        settings: Settings,
        table: Vec<Input>,
        starts: Starts,
        roster: Roster,
        members: Vec<Member>,
    ) -> PyResult<Self> {
        let observer = Observer::new(pad_order(game.get().core()), roster.seats(), settings.zero_padding.into());
        let threads = Threads::new(settings.threads, members.len())?;
        Ok(Self { game, settings, table, starts, members, roster, observer, threads })
    }

    fn cars(&self) -> usize {
        self.roster.seats().len()
    }

    fn check_teams(&self, name: &str, world: &lockball::World) -> PyResult<()> {
        let is_alike =
            world.cars().iter().map(lockball::Car::team).eq(self.roster.seats().iter().map(|seat| seat.team));
        is_alike.then_some(()).ok_or_else(|| invalid_field(name, "all must have the same teams, in the same order"))
    }

    fn read_actions(&self, actions: &Object<'_>) -> PyResult<Vec<Input>> {
        let (actions, agents) = (float_array("actions", actions)?, self.members.len() * self.cars());
        let actions = actions.as_array();
        if !matches!(*actions.shape(), [count] | [count, 1] if count == agents) {
            return Err(invalid_field("actions", format_args!("the shape is {:?}, not [{agents}]", actions.shape())));
        }
        let input = |(agent, &action): (usize, &f64)| {
            let input = self.table.get(action as usize).filter(|_| action as usize as f64 == action);
            let last = self.table.len() - 1;
            input.copied().ok_or_else(|| {
                invalid(format_args!("actions[{agent}]: {action} is not a whole number from 0 to {last}"))
            })
        };
        actions.iter().enumerate().map(input).collect()
    }
}

#[pymethods]
impl Episodes {
    /// The names of the built-in rewards, in the order of their weights.
    #[classattr]
    const REWARDS: [&str; reward::NAMES.len()] = reward::NAMES;

    /// With no `pool`, the cars are those of `model`, and start at a kickoff or, if `scatters`, anywhere.
    #[new]
    fn new(
        py: Python<'_>,
        count: usize,
        model: &World,
        pool: Vec<PyRef<'_, World>>,
        scatters: bool,
        table: Vec<Vec<f64>>,
        settings: &Dict<'_>,
    ) -> PyResult<Self> {
        let (game, roster, settings): (_, _, Settings) =
            (model.game.get(), model.state.roster(), depythonize(settings).map_err(invalid)?);
        if !(1..=MOST_TICKS).contains(&settings.ticks) {
            return Err(invalid_field("ticks", format_args!("must be 1 to {MOST_TICKS}")));
        }
        if count == 0 || roster.seats().is_empty() || table.is_empty() {
            return Err(invalid("there must be at least one world, one car and one action"));
        }
        let table = table
            .into_iter()
            .enumerate()
            .map(|(row, action)| inputs::from_row(action, format_args!("action_table[{row}]")));
        if let Some(place) = pool.iter().position(|world| game.core().is_ball_in_goal(&world.state)) {
            return Err(invalid(format_args!(
                "starts[{place}]: the ball is in a goal, so the episode would be over at once"
            )));
        }
        let starts = match pool.iter().map(|world| world.state_in("starts", game)).collect::<PyResult<Vec<_>>>()? {
            pool if !pool.is_empty() => Starts::Pool(pool),
            _ if scatters => Starts::Random,
            _ => Starts::Kickoff,
        };
        let members = vec![Member::new(game.core(), &starts, &roster, Random::new(0)); count];
        let episodes = Self::from_parts(
            model.game.clone_ref(py),
            settings,
            table.collect::<PyResult<_>>()?,
            starts,
            roster,
            members,
        )?;
        pool.iter().try_for_each(|world| episodes.check_teams("starts", &world.state))?;
        Ok(episodes)
    }

    /// Seeds the starts that the chosen worlds draw from now on.
    #[pyo3(signature = (chosen, seed: "int"))]
    fn seed(&mut self, chosen: &Object<'_>, #[pyo3(from_py_with = crate::values::seed)] seed: u64) -> PyResult<()> {
        let (chosen, mut seeds) = (flags("chosen", chosen, self.members.len())?, Random::new(seed));
        for (member, is_chosen) in self.members.iter_mut().zip(chosen) {
            let random = Random::new(next_seed(&mut seeds));
            if is_chosen {
                member.random = random;
            }
        }
        Ok(())
    }

    /// Starts the chosen worlds again. The others take a step if there are `actions`.
    ///
    /// It gives each agent's `observation`, weighted `reward` and `parts` of that, and for each world whether it is
    /// `terminated` and `truncated`.
    fn advance<'py>(&mut self, chosen: &Object<'py>, actions: Option<&Object<'py>>) -> PyResult<Arrays<'py>> {
        let (py, count, cars, width) = (chosen.py(), self.members.len(), self.cars(), self.observer.width());
        let (chosen, actions) =
            (flags("chosen", chosen, count)?, actions.map(|actions| self.read_actions(actions)).transpose()?);
        let (mut observations, mut parts) = (vec![0.0; count * cars * width], vec![Rewards::default(); count * cars]);
        let Self { game, settings, starts, members, roster, observer, threads, .. } = self;
        let game = game.get().core();
        let rows = (members, observations.par_chunks_mut(cars * width), parts.par_chunks_mut(cars));
        let worlds = rows.into_par_iter().enumerate().with_max_len(SHARE);
        let advance = |(index, (member, observations, parts)): (usize, (&mut Member, &mut [f32], &mut [Rewards]))| {
            let mut ending = (false, false);
            if chosen[index] {
                *member = Member::new(game, starts, roster, member.random.clone());
            } else if let Some(actions) = &actions {
                ending = member.step(game, settings, &actions[index * cars..][..cars], parts);
            }
            observer.observe(game, &member.episode, observations);
            ending
        };
        let (terminated, truncated): (Vec<_>, Vec<_>) = threads.run(py, || worlds.map(advance).unzip())?;

        let weighted =
            |parts: &Rewards| parts.iter().zip(self.settings.weights).map(|(part, weight)| part * weight).sum::<f32>();
        let arrays = PyDict::new(py);
        arrays.set_item("observation", PyArray1::from_vec(py, observations).reshape([count * cars, width])?)?;
        arrays.set_item("reward", PyArray1::from_iter(py, parts.iter().map(weighted)))?;
        arrays.set_item(
            "parts",
            PyArray1::from_vec(py, parts.into_flattened()).reshape([count * cars, reward::NAMES.len()])?,
        )?;
        arrays.set_item("terminated", PyArray1::from_vec(py, terminated))?;
        arrays.set_item("truncated", PyArray1::from_vec(py, truncated))?;
        Ok(Arrays(arrays.into_any()))
    }

    /// A copy of each world.
    fn worlds(&self, py: Python<'_>) -> Vec<World> {
        self.members
            .iter()
            .map(|member| World { game: self.game.clone_ref(py), state: member.episode.world.clone() })
            .collect()
    }

    /// Records a world from here on, as the episode with this number.
    fn record(&mut self, world: usize, number: u64) {
        self.members
            .get_mut(world)
            .into_iter()
            .for_each(|member| member.tape = Some(Tape::new(number, &member.episode.world)));
    }

    /// Ends the recordings of the chosen worlds, and writes their files.
    fn write_recordings(&mut self, chosen: &Object<'_>, folder: PathBuf) -> PyResult<()> {
        let (py, game, chosen) = (chosen.py(), self.game.get().core(), flags("chosen", chosen, self.members.len())?);
        let mut members = self.members.iter_mut().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        py.detach(|| members.try_for_each(|(member, _)| Tape::finish(&mut member.tape, game, &folder)))
    }

    /// The bytes that `load` reads.
    fn save<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let starts = self.starts.try_map(|world| PyResult::Ok(pickles::snapshot(world)))?;
        let members = self.members.iter().map(Member::save).collect();
        let saved: Saved = (self.settings.clone(), self.table.clone(), starts, self.roster.seats().to_vec(), members);
        Ok(PyBytes::new(py, &pickles::encode(&saved)))
    }

    #[staticmethod]
    fn load(game: Py<Game>, saved: &[u8]) -> PyResult<Self> {
        let (core, (settings, table, starts, seats, members)): (_, Saved) =
            (game.get().core(), pickles::decode(saved)?);
        let starts = starts.try_map(|snapshot| pickles::restore(core, snapshot))?;
        let members = members.into_iter().map(|member| Member::restore(core, member)).collect::<PyResult<_>>()?;
        let mut roster = Roster::new();
        seats.into_iter().try_for_each(|seat| roster.push(seat)).map_err(|_| pickles::damaged())?;
        Self::from_parts(game, settings, table, starts, roster, members)
    }
}
