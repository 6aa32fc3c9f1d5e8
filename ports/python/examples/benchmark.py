"""Times a whole step of 8 ticks, with observations, rewards and resets, in RLGym on each engine and in VectorEnv.

It needs `pip install rlgym[rl-sim]`. All play random actions from kickoffs. They take turns, and each figure is the
median of the rounds.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from rlgym.api import RLGym
from rlgym.rocket_league.action_parsers import LookupTableAction, RepeatAction
from rlgym.rocket_league.done_conditions import AnyCondition, GoalCondition, NoTouchTimeoutCondition, TimeoutCondition
from rlgym.rocket_league.obs_builders import DefaultObs
from rlgym.rocket_league.reward_functions import CombinedReward, GoalReward, TouchReward
from rlgym.rocket_league.sim import RocketSimEngine
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator, MutatorSequence

import lockball
from lockball.rlgym import LockballEngine

TICKS, ACTIONS, ROUNDS, WORLDS = 8, 90, 9, 256
TIMEOUT_SECONDS, NO_TOUCH_SECONDS, GOAL_WEIGHT, TOUCH_WEIGHT = 300, 30, 10, 0.1
STEPS = 900
"""Two episodes, if nobody touches the ball."""


def time_rlgym(engine: Any, team_size: int, seed: int) -> float:
    random.seed(seed)
    env = RLGym(
        state_mutator=MutatorSequence(FixedTeamSizeMutator(team_size, team_size), KickoffMutator()),
        obs_builder=DefaultObs(),
        action_parser=RepeatAction(LookupTableAction(), TICKS),
        reward_fn=CombinedReward((GoalReward(), GOAL_WEIGHT), (TouchReward(), TOUCH_WEIGHT)),
        termination_cond=GoalCondition(),
        truncation_cond=AnyCondition(TimeoutCondition(TIMEOUT_SECONDS), NoTouchTimeoutCondition(NO_TOUCH_SECONDS)),
        transition_engine=engine,
    )
    agents = list(env.reset())
    choices = np.random.default_rng(seed).integers(ACTIONS, size=(4 * STEPS, len(agents), 1))
    steps = [dict(zip(agents, step, strict=True)) for step in choices]
    start = time.perf_counter()
    for actions in steps:
        _, _, terminated, truncated = env.step(actions)
        if terminated[agents[0]] or truncated[agents[0]]:
            env.reset()
    return (time.perf_counter() - start) / len(steps)


def time_vector(threads: int, team_size: int, seed: int) -> float:
    env = lockball.VectorEnv(
        WORLDS,
        team_size,
        rewards={"goal": GOAL_WEIGHT, "touch": TOUCH_WEIGHT},
        timeout_seconds=TIMEOUT_SECONDS,
        no_touch_seconds=NO_TOUCH_SECONDS,
        ticks=TICKS,
        threads=threads,
    )
    env.reset(seed=seed)
    steps, ends = np.random.default_rng(seed).integers(ACTIONS, size=(STEPS, env.num_envs)), 0
    start = time.perf_counter()
    for actions in steps:
        _, _, terminated, truncated, _ = env.step(actions)
        ends += np.count_nonzero(terminated | truncated)
    # The step after an end is a reset, which takes its time and counts for nothing.
    return (time.perf_counter() - start) / (STEPS * WORLDS - ends / env.car_count)


def main() -> None:
    contenders: dict[str, Callable[[int, int], float]] = {
        "RLGym on RocketSimEngine": partial(time_rlgym, RocketSimEngine()),
        "RLGym on LockballEngine": partial(time_rlgym, LockballEngine()),
        "VectorEnv, 1 thread": partial(time_vector, 1),
        "VectorEnv, 2 threads": partial(time_vector, 2),
    }
    for team_size in [1, 3]:
        rounds = [[measure(team_size, seed) for measure in contenders.values()] for seed in range(ROUNDS)]
        medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
        for name, seconds in zip(contenders, medians, strict=True):
            print(f"{team_size}v{team_size}  {name:25}{seconds * 1e6:7.1f} µs a step{medians[0] / seconds:6.1f} times")
        print(f"{team_size}v{team_size}  a second thread gains {medians[2] / medians[3]:.2f} times")


if __name__ == "__main__":
    main()
