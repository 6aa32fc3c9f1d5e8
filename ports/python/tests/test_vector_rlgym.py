"""The vector environment beside RLGym on our engine."""

import random

import numpy as np
import pytest
from rlgym.api import RLGym
from rlgym.rocket_league.action_parsers import LookupTableAction, RepeatAction
from rlgym.rocket_league.done_conditions import AnyCondition, GoalCondition, NoTouchTimeoutCondition, TimeoutCondition
from rlgym.rocket_league.obs_builders import DefaultObs
from rlgym.rocket_league.reward_functions import CombinedReward, GoalReward, TouchReward
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator, MutatorSequence
from vector_play import BOOST, FACING_ORANGE, FLIP, hold

from lockball import VectorEnv
from lockball.rlgym import LockballEngine


class Havoc:
    """Kickoffs, shots that are about to score, and cars that are about to be demolished."""

    def apply(self, state, shared_info):
        first, last = (list(state.cars.values())[place].physics for place in [0, -1])
        match random.randrange(3):
            case 0:
                state.ball.linear_velocity = np.float32([0, random.choice([-3500, 3500]), 500])
            case 1:
                first.position, last.position = np.float32([500, -900, 17]), np.float32([500, -500, 17])
                first.linear_velocity, first.rotation_mtx = np.float32([0, 2290, 0]), np.float32(FACING_ORANGE)
                state.ball.position = np.float32([500, 300, 93])


@pytest.mark.parametrize(
    ("blue", "orange", "padding", "delay"), [(1, 1, 3, True), (3, 3, 3, True), (4, 2, 3, False), (2, 1, None, True)]
)
def test_it_gives_what_rlgym_gives_on_our_engine(blue, orange, padding, delay):
    random.seed(1)
    theirs = RLGym(
        state_mutator=MutatorSequence(FixedTeamSizeMutator(blue, orange), KickoffMutator(), Havoc()),
        obs_builder=DefaultObs(padding),
        action_parser=RepeatAction(LookupTableAction(), 8),
        reward_fn=CombinedReward((GoalReward(), 10), (TouchReward(), 0.5)),
        termination_cond=GoalCondition(),
        truncation_cond=AnyCondition(TimeoutCondition(7), NoTouchTimeoutCondition(6.5)),
        transition_engine=LockballEngine(delay),
    )
    options = {"timeout_seconds": 7, "no_touch_seconds": 6.5, "rlbot_delay": delay, "zero_padding": padding}
    choices, seen = np.random.default_rng(1), np.zeros(5)
    for _ in range(20):
        first = np.float32(list(theirs.reset().values()))
        ours = VectorEnv(
            1, (blue, orange), starts=[theirs.transition_engine.world], rewards={"goal": 10, "touch": 0.5}, **options
        )
        assert np.array_equal(ours.reset()[0], first)
        is_over = False
        while not is_over:
            actions = np.where(choices.random(ours.num_envs) < 0.5, BOOST, choices.integers(90, size=ours.num_envs))
            *outcome, info = ours.step(actions)
            expected = theirs.step(dict(zip(theirs.agents, actions[:, None], strict=True)))
            for array, by_agent in zip(outcome, expected, strict=True):
                np.testing.assert_array_equal(array, np.float32(list(by_agent.values())))
            assert_same_state(ours.state(), theirs.state)
            is_over = outcome[2][0] or outcome[3][0]
            seen += [outcome[2][0], outcome[3][0], *(info[name].any() for name in ["demolition", "touch", "boost"])]
        assert np.array_equal(hold(ours, FLIP)[0], first)
    assert min(seen) >= 2, seen


def assert_same_state(arrays, state):
    for key, array in arrays.items():
        owner, _, name = key.partition("_")
        if key == "car_bump_victim_id":
            expected = [[None, *state.cars].index(car.bump_victim_id) - 1 for car in state.cars.values()]
        elif owner == "car":
            expected = [getattr(car if hasattr(car, name) else car.physics, name) for car in state.cars.values()]
        elif key != "exact":
            expected = getattr(state.ball, name) if owner == "ball" else getattr(state, key)
        assert key == "exact" or np.array_equal(array[0], expected), key
