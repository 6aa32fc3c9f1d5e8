"""Prints how far LockballEngine ends from RocketSimEngine after one step of 8 ticks from the same state.

It needs `pip install rlgym[rl-sim]`. RocketSim plays on, and lockball is set to its state before each step. RLBot's
delay is off, since `set_state` would drop lockball's delayed action. A car counts under the first kind that fits it.
"""

import math
import random
from typing import Any

import numpy as np
from numpy.linalg import norm
from rlgym.rocket_league.action_parsers import LookupTableAction
from rlgym.rocket_league.api import Car, GameState
from rlgym.rocket_league.sim import RocketSimEngine
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator

from lockball.rlgym import LockballEngine

TICKS, STEPS, EPISODES = 8, 300, 100
TOLERANCES = {"position": 10, "linear_velocity": 40, "angular_velocity": 0.2}
KINDS = ["near a car", "ball touch", "jump or landing", "flip", "free flight", "driving on the floor", "other"]
TABLE = LookupTableAction.make_lookup_table()


def choose(car: Car[str], state: GameState[str]) -> Any:
    """A random action from RLGym's table, except that a car on the ground drives at the ball nine times in ten."""
    if not car.on_ground or random.random() < 0.1:
        return random.choice(TABLE)
    to_ball = state.ball.position - car.physics.position
    angle = math.atan2(to_ball @ car.physics.right, to_ball @ car.physics.forward)
    steer = np.sign(angle) * (abs(angle) > 0.1)
    return np.array([1, steer, 0, steer, 0, 0, abs(angle) < 0.3, abs(angle) > 2])


def kind(before: Car[str], after: Car[str], is_near_car: bool) -> str:
    wheels = sum(before.wheels_with_contact) + sum(after.wheels_with_contact)
    x, y, z = np.abs([before.physics.position, after.physics.position]).T
    is_clear = max(x) < 3750 and max(y) < 4850 and max(x + y) < 7600 and max(z) < 1900
    is_jump = (after.is_jumping and not before.is_jumping) or before.on_ground != after.on_ground
    is_flip = wheels == 0 and (before.is_flipping or after.is_flipping)
    is_flight, is_drive = wheels == 0 and is_clear and min(z) > 90, wheels == 8 and is_clear
    return KINDS[[is_near_car, after.ball_touches > 0, is_jump, is_flip, is_flight, is_drive, True].index(True)]


def main() -> None:
    random.seed(0)
    theirs: RocketSimEngine[str] = RocketSimEngine(rlbot_delay=False)
    ours: LockballEngine[str] = LockballEngine(rlbot_delay=False)
    errors: dict[str, list[Any]] = {name: [] for name in KINDS}
    for _ in range(EPISODES):
        state = theirs.create_base_state()
        FixedTeamSizeMutator(1, 1).apply(state, {})
        KickoffMutator().apply(state, {})
        state = theirs.set_state(state, {})
        for _ in range(STEPS):
            actions = {agent: np.tile(choose(car, state), (TICKS, 1)) for agent, car in state.cars.items()}
            ours.set_state(state, {})
            before, state, got = state, theirs.step(actions, {}), ours.step(actions, {})
            is_near_car = math.dist(*(car.physics.position for car in state.cars.values())) < 250
            for agent, car in state.cars.items():
                error = [norm(getattr(car.physics, key) - getattr(got.cars[agent].physics, key)) for key in TOLERANCES]
                errors[kind(before.cars[agent], car, is_near_car)].append(error)
            # RocketSim respawns a car at a spot that no seed fixes.
            if state.goal_scored or any(car.is_demoed for car in state.cars.values()):
                break
    print("| step | count | position, uu | velocity, uu/s | spin, rad/s | over |\n| --- |" + " --: |" * 5)
    for name, rows in errors.items():
        cells = [f"{median:.2f} / {p95:.2f}" for median, p95 in np.percentile(rows, [50, 95], axis=0).T]
        over = np.greater(rows, list(TOLERANCES.values())).any(axis=1).mean()
        print(f"| {name} | {len(rows)} | {' | '.join(cells)} | {100 * over:.1f} % |")


if __name__ == "__main__":
    main()
