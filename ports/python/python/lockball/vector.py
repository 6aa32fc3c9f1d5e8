"""Many worlds as one Gymnasium vector environment."""

import itertools
import math
import operator
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CARS, TICK_RATE, Episodes, Game, World
from .recording import Recording, prepared

Array = NDArray[Any]
State = dict[str, Array]
"""An array for each field of RLGym's `GameState`, by world and, for a `car_` key, then by car."""
Formula = Callable[[State], ArrayLike]
Starter = Callable[[State, np.random.Generator], Mapping[str, ArrayLike]]


def _rlgym_actions() -> Array:
    """The 90 rows of RLGym's `LookupTableAction`, in its order: 24 for the ground and 66 for the air."""
    axis, button = [-1, 0, 1], [0, 1]
    ground = [
        (throttle, steer, 0, steer, 0, 0, boost, handbrake)
        for throttle, steer, boost, handbrake in itertools.product(axis, axis, button, button)
        if throttle == 1 or not boost
    ]
    air = [
        (boost, yaw, pitch, yaw, roll, jump, boost, jump and (pitch or roll) != 0)
        for pitch, yaw, roll, jump, boost in itertools.product(axis, axis, axis, button, button)
        if (not yaw if jump else pitch or roll)
    ]
    return np.array(ground + air, dtype=np.float32)


def _line_up(game: Game, team_size: int | tuple[int, int], presets: Sequence[str]) -> World:
    """Blue's cars and then orange's, as RLGym orders them."""
    blue, orange = np.broadcast_to(team_size, 2).tolist()
    if min(blue, orange) < 0 or not 1 <= blue + orange <= MAX_CARS:
        raise ValueError(f"team_size: there must be 1 to {MAX_CARS} cars")
    world, names = game.free_play(0), np.atleast_1d(presets).tolist() or game.presets[:1]
    for team, preset in zip(["blue"] * blue + ["orange"] * orange, itertools.cycle(names)):
        world.add_car(team, world.full_ball()["position"], preset)
    return world


def _is_of(world: World, game: Game | None, team_size: int | tuple[int, int] | None) -> bool:
    """Whether it agrees with whichever of the two is given."""
    teams = [world.full_car(slot)["team"] for slot in range(world.car_count)]
    is_sized = team_size is None or np.all(np.equal(team_size, [teams.count("blue"), teams.count("orange")]))
    return bool(is_sized) and (game or world.game).fingerprint == world.game.fingerprint


def _ticks(name: str, seconds: float | None) -> int | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"{name}: must be finite and above zero, or None")
    return None if seconds is None else math.ceil(round(seconds * TICK_RATE, 6))


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """`worlds` games of car soccer, with an agent for each car: agent `i` drives car `i % cars` of world `i // cars`.

    An episode ends for all cars of a world at once. That world's next step starts it again, and ignores its actions.
    Python threads that share an environment take turns.

    :param team_size: The cars of each team, or those of blue and those of orange. The default is 1.
    :param game: Other rules, another mode or another arena than standard soccer's.
    :param presets: The cars' presets by slot. A short list repeats.
    :param rewards: The weight of each reward. A key is one of `REWARDS`, or a function of the state that gives an array
        of shape (worlds, cars). The default is `{"goal": 1}`.
    :param observation: In the place of RLGym's `DefaultObs`, a function of the state that gives an array of shape
        (worlds, cars, ...).
    :param termination: A function of the state that flags the worlds whose episodes end, beside those with a goal.
    :param starts: `"kickoff"`, `"random"`, a pool of worlds to draw from, or a function. That is given the state of the
        worlds that are starting, at their kickoffs, and a generator. It returns the arrays to set.
        A pool brings its own game and cars.
    :param timeout_seconds: Truncates an episode that has lasted this long.
    :param no_touch_seconds: Truncates an episode in which nobody has touched the ball for this long.
    :param ticks: For how many ticks a step holds each action.
    :param action_table: In the place of RLGym's, a row of eight controls, as in `Input`, for each action.
    :param rlbot_delay: Applies each action one tick late, as RLBot does.
    :param zero_padding: As for `DefaultObs`: how many cars of each team an observation has room for.
    :param record: Which episodes become replays.
    :param strict: Refuses a state that is off by rounding or has a body outside the arena, rather than mend it.
    :param seed: Stands until `reset` is given another.
    :param threads: By default one for each core. Their number changes no result.
    """

    REWARDS = tuple(Episodes.REWARDS)

    def __init__(
        self,
        worlds: int,
        team_size: int | tuple[int, int] | None = None,
        *,
        game: Game | None = None,
        presets: Sequence[str] = (),
        rewards: Mapping[Any, float] | None = None,
        observation: Formula | None = None,
        termination: Formula | None = None,
        starts: Literal["kickoff", "random"] | Sequence[World] | Starter = "kickoff",
        timeout_seconds: float | None = 300,
        no_touch_seconds: float | None = 30,
        ticks: int = 8,
        action_table: ArrayLike | None = None,
        rlbot_delay: bool = True,
        zero_padding: int | None = 3,
        record: Recording | None = None,
        strict: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        rewards = {"goal": 1} if rewards is None else rewards
        for reward, weight in rewards.items():
            if not (callable(reward) or reward in self.REWARDS) or not abs(weight) <= np.finfo(np.float32).max:
                raise ValueError(
                    f"rewards: {reward!r} needs a finite weight, and to be a function or in {self.REWARDS}"
                )
        pool = [] if isinstance(starts, str) or callable(starts) else list(starts)
        if not (pool or callable(starts) or starts in ("kickoff", "random")):
            raise ValueError('starts: must be "kickoff", "random", a function, or at least one world')
        if pool and (len(presets) or not _is_of(pool[0], game, team_size)):
            raise ValueError("starts: a pool brings its own game and cars, so leave out game, team_size and presets")
        if worlds < 1:
            raise ValueError("worlds: must be at least 1")
        if not 0 <= (zero_padding or 0) <= MAX_CARS:
            raise ValueError(f"zero_padding: must be 0 to {MAX_CARS}, or None")
        model = pool[0] if pool else _line_up(game or Game(), 1 if team_size is None else team_size, presets)
        scatters = not pool and starts == "random"
        settings = {
            "ticks": operator.index(ticks),
            "rlbot_delay": bool(rlbot_delay),
            "zero_padding": int(zero_padding or 0),
            "weights": [float(rewards.get(name, 0)) for name in self.REWARDS],
            "timeout_ticks": _ticks("timeout_seconds", timeout_seconds),
            "no_touch_ticks": _ticks("no_touch_seconds", no_touch_seconds),
            "strict": bool(strict),
            "threads": threads and operator.index(threads),
        }
        self.game, self.world_count, self.car_count = model.game, worlds, model.car_count
        self.action_table = _rlgym_actions() if action_table is None else np.array(action_table, dtype=np.float32)
        self._episodes = Episodes(worlds, model, pool, scatters, self.action_table.tolist(), settings)
        self._rewards = [(reward, weight) for reward, weight in rewards.items() if callable(reward)]
        self._observation, self._termination = observation, termination
        self._starter = starts if callable(starts) else None
        self._recording, self._episode_count, self._has_warned = prepared(record), 0, False
        self._is_over, self._is_uncounted, self._was_reset = self._all(), ~self._all(), False
        self._lock = threading.RLock()

        self.num_envs = worlds * self.car_count
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
        self._seed(self._all(), seed)
        self._make_spaces(self._observe().shape[1:])

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """Starts every world again, or those whose agents are flagged in `options["reset_mask"]`."""
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), dtype=bool)
        chosen = mask[:: self.car_count] if mask.shape == (self.num_envs,) else self._all()
        if not np.array_equal(mask, chosen.repeat(self.car_count)):
            raise ValueError(f"reset_mask: must have a flag for each of {self.num_envs} agents, alike within a world")
        with self._lock:
            if seed is not None:
                self._seed(chosen, seed)
            self._write_recordings(chosen)
            self._episodes.advance(chosen, None)
            self._is_over |= chosen
            self._begin(chosen)
            return self._observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Takes each agent's row of `action_table`. The info has every built-in reward by name, without its weight."""
        with self._lock:
            starting = self._is_over
            self._write_recordings(starting)
            self._count_episodes(self._is_uncounted & ~starting)
            result = self._episodes.advance(starting, np.asarray(actions))
            observation, reward, terminated = result["observation"], result["reward"], result["terminated"]
            self._is_over = starting | terminated | result["truncated"]
            self._begin(starting)
            if self._rewards or self._termination or self._observation:
                state = self._shared_state()
                for formula, weight in self._rewards:
                    values = self._evaluate("rewards", formula, state, (self.world_count, self.car_count))
                    reward += weight * np.where(starting[:, None], 0, values).ravel()
                if self._termination:
                    flags = self._evaluate("termination", self._termination, state, (self.world_count,))
                    terminated |= (flags != 0) & ~starting
                    self._is_over |= terminated
                if self._observation:
                    observation = self._own_observation(self._observation, state)
            if self._starter and not self._observation and starting.any():
                observation = self._observe()
            self._write_recordings(self._is_over)

        everyone = np.ones(self.num_envs, dtype=bool)
        info = dict(zip(self.REWARDS, result["parts"].T, strict=True)) | {f"_{name}": everyone for name in self.REWARDS}
        return observation, reward, terminated.repeat(self.car_count), result["truncated"].repeat(self.car_count), info

    def state(self, worlds: ArrayLike | None = None) -> State:
        """New arrays with the whole state of every world, or of those that `worlds` flags."""
        with self._lock:
            return self._episodes.state(self._flags(worlds), with_exact=True)

    def set_state(self, state: Mapping[str, ArrayLike], worlds: ArrayLike | None = None) -> Array:
        """Sets any of the arrays of `state(worlds)`, and returns the new observations. The episodes go on.

        Values are broadcast. A state that is refused changes nothing.
        """
        with self._lock:
            if not self._was_reset:
                raise gymnasium.error.ResetNeeded("there is no episode to set before the first reset")
            self._set(state, self._flags(worlds))
            return self._observe()

    def worlds(self) -> list[World]:
        """A copy of each world, for its hash, casts or a pool of starts."""
        with self._lock:
            return self._episodes.worlds()

    def close_extras(self, **_: Any) -> None:
        """Writes the recordings of the episodes that are still running."""
        with self._lock:
            self._write_recordings(self._all())

    def __getstate__(self) -> dict[str, Any]:
        # A generator's pickle, such as each space holds, does not open in another version of NumPy.
        with self._lock:
            return {name: value for name, value in vars(self).items() if not isinstance(value, gymnasium.Space)} | {
                "_lock": None,
                "_episodes": self._episodes.save(),
                "_is_over": self._is_over.copy(),
                "_is_uncounted": self._is_uncounted.copy(),
                "_np_random": self.np_random.bit_generator.state,
            }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._lock, self._episodes = threading.RLock(), Episodes.load(self.game, saved["_episodes"])
        # Ray hands arrays over read-only.
        self._is_over, self._is_uncounted = self._is_over.copy(), self._is_uncounted.copy()
        self._np_random = np.random.default_rng(0)
        self._np_random.bit_generator.state = saved["_np_random"]
        self._make_spaces(self._shape)

    def _make_spaces(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
        self.single_observation_space = gymnasium.spaces.Box(-np.inf, np.inf, shape, np.float32)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.action_table))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _all(self) -> Array:
        return np.ones(self.world_count, dtype=bool)

    def _flags(self, worlds: ArrayLike | None) -> Array:
        flags = self._all() if worlds is None else np.asarray(worlds)
        if flags.dtype != bool:
            raise ValueError("worlds: must be True or False for each world")
        return flags

    def _seed(self, chosen: Array, seed: int) -> None:
        self._episodes.seed(chosen, seed)
        super().reset(seed=int(seed))

    def _set(self, state: Mapping[str, ArrayLike], worlds: ArrayLike) -> None:
        moved = self._episodes.set_state(worlds, dict(state))
        if moved and not self._has_warned:
            self._has_warned = True
            warnings.warn(moved, stacklevel=3)

    def _begin(self, chosen: Array) -> None:
        """What is left to do for worlds that have just started again. If it raises, they are still over."""
        if self._starter and chosen.any():
            arrays = self._starter(self.state(chosen), self.np_random)
            if not isinstance(arrays, Mapping):
                raise TypeError("starts: the function must return the arrays to set")
            self._set(arrays, chosen)
        self._is_over, self._is_uncounted, self._was_reset = self._is_over & ~chosen, self._is_uncounted | chosen, True

    def _count_episodes(self, chosen: Array) -> None:
        """Numbers episodes as they take their first step, so that a second reset uses up no recording."""
        if self._recording:
            for world in np.flatnonzero(chosen).tolist():
                if self._episode_count in self._recording.episodes:
                    self._episodes.record(world, self._episode_count)
                self._episode_count, self._is_uncounted[world] = self._episode_count + 1, False

    def _shared_state(self) -> State:
        """For the user's functions, which must not change it for one another."""
        state = self._episodes.state(self._all(), with_exact=False)
        for array in state.values():
            array.flags.writeable = False
        return state

    def _write_recordings(self, chosen: Array) -> None:
        if self._recording:
            self._episodes.write_recordings(chosen, self._recording.folder)

    def _observe(self) -> Array:
        if self._observation:
            return self._own_observation(self._observation, self._shared_state())
        return self._episodes.advance(~self._all(), None)["observation"]

    def _own_observation(self, formula: Formula, state: State) -> Array:
        values = np.array(formula(dict(state)), dtype=np.float32)
        if values.shape[:2] != (self.world_count, self.car_count):
            raise ValueError(f"observation: the shape is {values.shape}, and must begin with the worlds and the cars")
        return values.reshape(self.num_envs, *values.shape[2:])

    @staticmethod
    def _evaluate(name: str, formula: Formula, state: State, shape: tuple[int, ...]) -> Array:
        values = np.asarray(formula(dict(state)), dtype=np.float32)
        if values.shape != shape:
            raise ValueError(f"{name}: {formula} gave the shape {values.shape}, not {shape}")
        return values
