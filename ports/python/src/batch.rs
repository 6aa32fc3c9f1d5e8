//! Many worlds stepped in one call.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lockball::{Car, EventKind, Input, MAX_CARS, Mode, Phase, TICK_RATE, Tiles};
use numpy::PyArray1;
use numpy::ndarray::{ArrayView1, Ix3};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyTuple, PyType};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::columns::{self, BALL, Columns, joined};
use crate::dropshot::every_tile;
use crate::game::Game;
use crate::hints::{Arrays, Hashes};
use crate::threads::{SHARE, Threads};
use crate::values::{flags, float_array, floats, invalid_field};
use crate::world::World;
use crate::{inputs, pickles};

/// A minute. A call cannot be interrupted.
pub(crate) const MOST_TICKS: i64 = 60 * TICK_RATE as i64;

const MATCH: Columns = Columns(&[("tick", 1), ("score", 2), ("goals", 2), ("ended", 1)]);
const CAR: Columns = Columns(&[
    ("position", 3),
    ("forward", 3),
    ("right", 3),
    ("up", 3),
    ("velocity", 3),
    ("spin", 3),
    ("boost", 1),
    ("grounded", 1),
    ("has_second_jump", 1),
    ("supersonic", 1),
    ("demolished", 1),
    ("hits", 1),
]);
const PUCK: Columns = Columns(&[("forward", 3), ("right", 3), ("up", 3)]);
const CHARGE: Columns = Columns(&[("charge", 1), ("charge_level", 1), ("charge_team", 1)]);

/// A world, and what happened in its last step. A pickle has snapshots in the place of the worlds.
#[derive(Serialize, Deserialize)]
struct Member<W = lockball::World> {
    world: W,
    start: W,
    goals: [u16; 2],
    hits: [u16; MAX_CARS],
}

impl Member {
    fn new(start: lockball::World) -> Self {
        Self { world: start.clone(), start, goals: [0; 2], hits: [0; MAX_CARS] }
    }

    fn step(&mut self, game: &lockball::Game, inputs: &[Input], ticks: i64) {
        (self.goals, self.hits) = Default::default();
        for _ in 0..ticks {
            for event in game.step(&mut self.world, inputs).iter() {
                match event.kind {
                    EventKind::Goal { team, .. } => self.goals[team.index()] += 1,
                    EventKind::BallHit { car } => self.hits[usize::from(car)] += 1,
                    _ => {}
                }
            }
        }
    }

    fn write(&self, rows: &mut Rows) {
        let world = &self.world;
        let [score, goals] = [world.score(), self.goals].map(|pair| pair.map(f32::from));
        let ended = f32::from(world.phase() == Phase::Ended);
        rows.matches.extend(joined::<{ MATCH.width() }>(&[&[world.tick() as f32], &score, &goals, &[ended]]));
        rows.balls.extend(columns::ball(world.ball()));
        world.cars().iter().zip(self.hits).for_each(|(car, hits)| rows.cars.extend(car_row(car, hits)));
        rows.pads.extend(world.pad_cooldowns().map(|ticks| f32::from(ticks) / TICK_RATE as f32));
        if let Some(axes) = world.puck_orientation().map(|orientation| orientation.axes()) {
            rows.pucks.extend([axes.forward, axes.right, axes.up].into_iter().flat_map(floats));
        }
        if let Some(tiles) = world.tiles() {
            rows.tiles.extend(every_tile().map(|(team, number)| f32::from(tiles.get(team, number) as u8)));
            rows.charges.extend(world.charge().map_or([0.0, 0.0, -1.0], |charge| {
                [charge.amount.to_f32(), charge.level().into(), charge.team.index() as f32]
            }));
        }
    }
}

fn car_row(car: &Car, hits: u16) -> [f32; CAR.width()] {
    let axes = car.orientation().axes();
    let [forward, right, up] = [axes.forward, axes.right, axes.up].map(floats);
    let (position, velocity, spin) = (floats(car.position()), floats(car.velocity()), floats(car.spin()));
    let flags = [car.is_grounded(), car.has_second_jump(), car.is_supersonic(), car.is_demolished()].map(f32::from);
    joined(&[&position, &forward, &right, &up, &velocity, &spin, &[car.boost().to_f32()], &flags, &[hits.into()]])
}

#[derive(Default)]
struct Rows {
    matches: Vec<f32>,
    balls: Vec<f32>,
    cars: Vec<f32>,
    pads: Vec<f32>,
    pucks: Vec<f32>,
    charges: Vec<f32>,
    tiles: Vec<f32>,
}

impl Rows {
    fn followed_by(mut self, later: Self) -> Self {
        self.matches.extend(later.matches);
        self.balls.extend(later.balls);
        self.cars.extend(later.cars);
        self.pads.extend(later.pads);
        self.pucks.extend(later.pucks);
        self.charges.extend(later.charges);
        self.tiles.extend(later.tiles);
        self
    }
}

/// Copies of `worlds`, which share a game and a number of cars, to be stepped together.
///
/// There is a thread for each core unless `threads` says otherwise. Their number changes no result.
/// Python threads that share a batch take turns.
#[pyclass(frozen, module = "lockball", sequence)]
pub(crate) struct Batch {
    game: Py<Game>,
    cars: usize,
    count: usize,
    shared: Mutex<(Vec<Member>, Threads)>,
}

impl Batch {
    fn from_members(game: Py<Game>, members: Vec<Member>, threads: Option<i64>) -> PyResult<Self> {
        let first = members.first().ok_or_else(|| invalid_field("worlds", "there must be at least one"))?;
        let (cars, count) = (first.world.cars().len(), members.len());
        members.iter().try_for_each(|member| check_cars(&member.world, cars))?;
        Ok(Self { game, cars, count, shared: Mutex::new((members, Threads::new(threads, count)?)) })
    }

    /// No Python code may run while this is held, since it could come back to the batch.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, (Vec<Member>, Threads)> {
        self.shared.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn place(&self, index: isize) -> PyResult<usize> {
        let place = if index < 0 { self.count.checked_add_signed(index) } else { Some(index as usize) };
        let missing = || PyIndexError::new_err(format!("there is no world {index} in a batch of {}", self.count));
        place.filter(|&place| place < self.count).ok_or_else(missing)
    }

    /// Changes each world in parallel, and gives the state of all.
    fn after<'py>(&self, py: Python<'py>, change: impl Fn(usize, &mut Member) + Sync) -> PyResult<Arrays<'py>> {
        let add = |mut rows, (index, member): (usize, &mut Member)| {
            change(index, member);
            member.write(&mut rows);
            rows
        };
        let rows = {
            let (members, threads) = &mut *self.lock(py);
            let members = members.par_iter_mut().enumerate().with_max_len(SHARE);
            threads.run(py, || members.fold(Rows::default, add).reduce_with(Rows::followed_by))?
        };
        let (rows, arrays, count) = (rows.unwrap_or_default(), PyDict::new(py), self.count);
        MATCH.add_to(&arrays, "", &[count], rows.matches)?;
        BALL.add_to(&arrays, "ball_", &[count], rows.balls)?;
        CAR.add_to(&arrays, "car_", &[count, self.cars], rows.cars)?;
        let rules = self.game.get().core().rules();
        Columns(&[("pad_seconds", 1)]).add_to(&arrays, "", &[count, rules.pads().len()], rows.pads)?;
        match rules.mode() {
            Mode::Snowday => PUCK.add_to(&arrays, "ball_", &[count], rows.pucks)?,
            Mode::Dropshot => {
                CHARGE.add_to(&arrays, "ball_", &[count], rows.charges)?;
                Columns(&[("tiles", Tiles::COUNT as usize)]).add_to(&arrays, "", &[count, 2], rows.tiles)?;
            }
            _ => {}
        }
        Ok(Arrays(arrays.into_any()))
    }
}

fn check_cars(world: &lockball::World, cars: usize) -> PyResult<()> {
    let wrong = || invalid_field("worlds", format_args!("all must have {cars} cars, as the first has"));
    (world.cars().len() == cars).then_some(()).ok_or_else(wrong)
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (worlds, *, threads = None))]
    fn new(py: Python<'_>, worlds: Vec<PyRef<'_, World>>, threads: Option<i64>) -> PyResult<Self> {
        let game = &worlds.first().ok_or_else(|| invalid_field("worlds", "there must be at least one"))?.game;
        let members = worlds.iter().map(|world| world.state_in("worlds", game.get()).map(Member::new));
        Self::from_members(game.clone_ref(py), members.collect::<PyResult<_>>()?, threads)
    }

    /// Holds `actions`, of shape (worlds, cars, 8), for `ticks` ticks, and returns the state. Other Python threads run meanwhile.
    #[pyo3(signature = (actions, ticks = 8))]
    fn step<'py>(&self, actions: &Bound<'py, PyAny>, ticks: i64) -> PyResult<Arrays<'py>> {
        let actions = float_array("actions", actions)?;
        let (py, actions, cars) = (actions.py(), actions.as_array(), self.cars);
        let (shape, wanted) = (actions.shape().to_vec(), [self.count, cars, inputs::WIDTH]);
        let actions = actions.into_dimensionality::<Ix3>().ok().filter(|_| shape == wanted);
        let actions =
            actions.ok_or_else(|| invalid_field("actions", format_args!("the shape is {shape:?}, not {wanted:?}")))?;
        if !(0..=MOST_TICKS).contains(&ticks) {
            return Err(invalid_field("ticks", format_args!("must be 0 to {MOST_TICKS}")));
        }
        let input = |(index, row): (usize, ArrayView1<f64>)| {
            inputs::from_row(row.iter().copied(), format_args!("actions[{}, {}]", index / cars, index % cars))
        };
        let inputs = actions.rows().into_iter().enumerate().map(input).collect::<PyResult<Vec<_>>>()?;
        self.after(py, |index, member| member.step(self.game.get().core(), &inputs[index * cars..][..cars], ticks))
    }

    /// The state as `step` returns it, with no tick taken.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Arrays<'py>> {
        self.after(py, |_, _| {})
    }

    /// Puts back the start of each world whose place in `chosen` is not zero, and returns the state.
    fn reset<'py>(&self, chosen: &Bound<'py, PyAny>) -> PyResult<Arrays<'py>> {
        let (py, chosen) = (chosen.py(), flags("chosen", chosen, self.count)?);
        self.after(py, |index, member| {
            if chosen[index] {
                *member = Member::new(member.start.clone());
            }
        })
    }

    /// Each world's hash.
    fn hashes<'py>(&self, py: Python<'py>) -> Hashes<'py> {
        let hashes = self.lock(py).0.iter().map(|member| member.world.hash()).collect();
        Hashes(PyArray1::from_vec(py, hashes).into_any())
    }

    fn __len__(&self) -> usize {
        self.count
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<World> {
        let place = self.place(index)?;
        Ok(World { game: self.game.clone_ref(py), state: self.lock(py).0[place].world.clone() })
    }

    fn __setitem__(&self, py: Python<'_>, index: isize, world: &World) -> PyResult<()> {
        let (place, state) = (self.place(index)?, world.state_in("worlds", self.game.get())?);
        check_cars(&state, self.cars)?;
        self.lock(py).0[place] = Member::new(state);
        Ok(())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = {
            let (members, threads) = &*this.get().lock(this.py());
            let members = members.iter().map(|&Member { ref world, ref start, goals, hits }| Member {
                world: pickles::snapshot(world),
                start: pickles::snapshot(start),
                goals,
                hits,
            });
            pickles::encode(&(Vec::from_iter(members), threads.asked_for))
        };
        (this.get_type().getattr("_unpickle")?, (&this.get().game, saved)).into_pyobject(this.py())
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, game: Py<Game>, saved: &[u8]) -> PyResult<Self> {
        let (members, threads): (Vec<Member<Vec<u8>>>, _) = pickles::decode(saved)?;
        let restore = |snapshot: &[u8]| pickles::restore(game.get().core(), snapshot);
        let members = members.into_iter().map(|Member { world, start, goals, hits }| {
            Ok(Member { world: restore(&world)?, start: restore(&start)?, goals, hits })
        });
        let members = members.collect::<PyResult<_>>()?;
        Self::from_members(game, members, threads)
    }
}
