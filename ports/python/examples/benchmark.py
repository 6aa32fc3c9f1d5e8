"""Times a step of 8 ticks in RocketSimEngine, LockballEngine and a batch, with the same random actions from kickoffs.

It needs `pip install rlgym[rl-sim]`. The engines take turns, and each figure is the median of the rounds.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rlgym.rocket_league.action_parsers import LookupTableAction
from rlgym.rocket_league.sim import RocketSimEngine
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator

import lockball
from lockball.rlgym import LockballEngine

TICKS, STEPS, ROUNDS = 8, 300, 9
EPISODES, WORLDS = 8, 256


def random_actions(seed: int, worlds: int, cars: int) -> NDArray[Any]:
    """By step, world and car, from RLGym's own table."""
    table = LookupTableAction.make_lookup_table()
    return np.random.default_rng(seed).choice(table, (STEPS, worlds, cars))


def time_engine(engine: Any, team_size: int, seed: int) -> float:
    random.seed(seed)
    seconds = 0.0
    for episode in random_actions(seed, EPISODES, 2 * team_size).swapaxes(0, 1):
        state = engine.create_base_state()
        FixedTeamSizeMutator(team_size, team_size).apply(state, {})
        KickoffMutator().apply(state, {})
        engine.set_state(state, {})
        steps = [dict(zip(engine.agents, step[:, None].repeat(TICKS, 1), strict=True)) for step in episode]
        start = time.perf_counter()
        for actions in steps:
            engine.step(actions, {})
        seconds += time.perf_counter() - start
    return seconds / STEPS / EPISODES


def time_batch(threads: int, team_size: int, seed: int) -> float:
    batch = lockball.Batch([lockball.Game().free_play(team_size)] * WORLDS, threads=threads)
    steps = random_actions(seed, WORLDS, 2 * team_size)
    start = time.perf_counter()
    for actions in steps:
        batch.step(actions, TICKS)
    return (time.perf_counter() - start) / STEPS / WORLDS


def main() -> None:
    contenders: dict[str, Callable[[int, int], float]] = {
        "RocketSimEngine": partial(time_engine, RocketSimEngine()),
        "LockballEngine": partial(time_engine, LockballEngine()),
        "Batch, 1 thread": partial(time_batch, 1),
        "Batch, 2 threads": partial(time_batch, 2),
    }
    for team_size in [1, 3]:
        rounds = [[measure(team_size, seed) for measure in contenders.values()] for seed in range(ROUNDS)]
        medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
        for name, seconds in zip(contenders, medians, strict=True):
            print(f"{team_size}v{team_size}  {name:17}{seconds * 1e6:7.1f} µs a step{medians[0] / seconds:6.1f} times")


if __name__ == "__main__":
    main()
