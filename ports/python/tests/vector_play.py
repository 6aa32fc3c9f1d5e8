"""What the tests of the vector environment share."""

import numpy as np
from rlgym.rocket_league.action_parsers import LookupTableAction

from lockball import Input, VectorEnv

TABLE = LookupTableAction.make_lookup_table().tolist()
IDLE, BOOST, JUMP = (TABLE.index(list(row)) for row in [Input(), Input(throttle=1, boost=True), Input(jump=True)])
FLIP = TABLE.index(list(Input(pitch=-1, jump=True, handbrake=True)))
MODES = ["soccar", "heatseeker", "hoops", "snowday", "dropshot"]
FACING_ORANGE = [[0, -1, 0], [1, 0, 0], [0, 0, 1]]


def play(env, steps, seed=0):
    """Random actions. It gives all that the steps returned but their infos, as bytes."""
    choices = np.random.default_rng(seed).integers(90, size=(steps, env.num_envs))
    return [part.tobytes() for actions in choices for part in env.step(actions)[:4]]


def hold(env, action, steps=1):
    return [env.step(np.full(env.num_envs, action)) for _ in range(steps)][-1]


def started(*arguments, **options):
    env = VectorEnv(*arguments, **options)
    env.reset()
    return env


def jitter(state, generator):
    state["ball_position"][:, :2] = generator.uniform(-1000, 1000, (len(state["ball_position"]), 2))
    return state


def height(state):
    return state["car_position"][..., 2]
