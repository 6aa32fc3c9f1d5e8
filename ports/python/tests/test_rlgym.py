"""RLGym's stock parts on both engines, from the same states and with the same actions."""

import copy
import math
import random

import numpy as np
import pytest
from rlgym.api import RLGym, StateMutator
from rlgym.rocket_league.action_parsers import LookupTableAction, RepeatAction
from rlgym.rocket_league.api import Car, GameState
from rlgym.rocket_league.common_values import BOOST_LOCATIONS
from rlgym.rocket_league.done_conditions import AnyCondition, GoalCondition, NoTouchTimeoutCondition, TimeoutCondition
from rlgym.rocket_league.obs_builders import DefaultObs
from rlgym.rocket_league.reward_functions import CombinedReward, GoalReward, TouchReward
from rlgym.rocket_league.sim import RocketSimEngine
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator, MutatorSequence

from lockball import Game, Input
from lockball.rlgym import LockballEngine

TICK = 1.01 / 120
# Any field that is not here must be equal.
TOLERANCES = {
    "position": 10,
    "linear_velocity": 40,
    "angular_velocity": 0.2,
    "rotation_mtx": 0.06,
    "boost_amount": 0.6,
    "handbrake": 0.001,
    "flip_torque": 0.01,
    "boost_pad_timers": 3 * TICK,
    "demo_respawn_timer": TICK,
    "supersonic_time": TICK,
    "boost_active_time": TICK,
    "jump_time": TICK,
    "air_time_since_jump": TICK,
    "flip_time": TICK,
    "autoflip_timer": TICK,
}
TABLE = LookupTableAction.make_lookup_table().tolist()
IDLE, DRIVE, BOOST, JUMP = Input(), Input(throttle=1), Input(throttle=1, boost=True), Input(jump=True)
FLIP, SIDE_FLIP = Input(pitch=-1, jump=True, handbrake=True), Input(roll=1, jump=True, handbrake=True)


class Arrange(StateMutator):
    def __init__(self, arrange):
        self.arrange = arrange

    def apply(self, state, shared_info):
        place(state.cars["blue-0"], [500, -3000, 17])
        self.arrange(state)


def place(car, position, speed=0, roll=0):
    """Facing +y."""
    car.physics.position, car.physics.linear_velocity = np.float32(position), np.float32([0, speed, 0])
    car.physics.euler_angles = np.float32([0, math.pi / 2, roll])
    car.on_ground = bool(position[2] < 20)


def environment(engine, arrange=lambda state: None, team_size=1):
    random.seed(1)
    env = RLGym(
        state_mutator=MutatorSequence(FixedTeamSizeMutator(team_size, team_size), KickoffMutator(), Arrange(arrange)),
        obs_builder=DefaultObs(),
        action_parser=RepeatAction(LookupTableAction(), 8),
        reward_fn=CombinedReward((GoalReward(), 10), (TouchReward(), 0.1)),
        termination_cond=GoalCondition(),
        truncation_cond=AnyCondition(TimeoutCondition(300), NoTouchTimeoutCondition(30)),
        transition_engine=engine,
    )
    env.reset()
    return env


def step(env, blue):
    return env.step({agent: np.array([TABLE.index(list(blue if agent == "blue-0" else IDLE))]) for agent in env.agents})


def fields(value, path=()):
    """Each field of RLGym's classes, with its path."""
    if isinstance(value, dict):
        parts = value
    elif hasattr(value, "_rotation_mtx"):
        parts = {name: getattr(value, name) for name in [*value.__slots__[:3], "rotation_mtx"]}
    elif hasattr(value, "__slots__"):
        parts = {name: getattr(value, name) for name in value.__slots__ if not name.startswith("_")}
    else:
        return {path: value}
    return {key: leaf for name, part in parts.items() for key, leaf in fields(part, (*path, name)).items()}


def differences(ours: GameState, theirs: GameState):
    ours, theirs = fields(ours), fields(theirs)
    assert ours.keys() == theirs.keys()
    for path, value in ours.items():
        other = theirs[path]
        if isinstance(other, np.ndarray):
            assert (value.shape, value.dtype) == (other.shape, other.dtype)
        tolerance = TOLERANCES.get(path[-1])
        if not (np.allclose(value, other, rtol=0, atol=tolerance) if tolerance else value == other):
            yield f"{'.'.join(path)}: {value} != {other}"


def over_pad(state):
    state.boost_pad_timers[:] = np.linspace(1, 4, 34)
    state.boost_pad_timers[13] = 0
    place(state.cars["blue-0"], np.add(BOOST_LOCATIONS[13], [0, -430, -53]), speed=1000)


def ramming(speed):
    def arrange(state):
        place(state.cars["blue-0"], [500, -3000, 17], speed)
        place(state.cars["orange-0"], [500, -2000, 17])

    return arrange


def shooting(state):
    place(state.cars["blue-0"], [0, 4200, 17], speed=1200)
    state.ball.position[1] = 4600


def on_roof(state):
    place(state.cars["blue-0"], [500, -3000, 41], roll=3.1)


def tilted(state):
    place(state.cars["blue-0"], [500, -3000, 40], roll=0.5)


def configured(state):
    state.config.gravity, state.config.boost_consumption, state.config.dodge_deadzone = 0.5, 2, 2.5
    state.cars["blue-0"].hitbox_type, state.cars["orange-0"].hitbox_type = 1, 5


def blue(state) -> Car:
    return state.cars["blue-0"]


# How each starts, what blue does in steps of 8 ticks, and what must then have happened.
SCENES = {
    "jump": (None, [DRIVE, JUMP, JUMP, IDLE, JUMP] + [IDLE] * 10, lambda state: blue(state).has_double_jumped),
    "flip": (None, [DRIVE, JUMP, JUMP, IDLE, FLIP] + [IDLE] * 10, lambda state: blue(state).is_flipping),
    "pad": (over_pad, [BOOST] * 3 + [DRIVE] * 7, lambda state: state.boost_pad_timers[13] > 3),
    "demolition": (ramming(2150), [BOOST] * 10, lambda state: state.cars["orange-0"].is_demoed),
    "bump": (ramming(1400), [DRIVE] * 12, lambda state: blue(state).bump_victim_id == "orange-0"),
    "goal": (shooting, [DRIVE] * 10, lambda state: state.scoring_team == 0),
    "config": (configured, [BOOST, JUMP, IDLE, FLIP] + [IDLE] * 6, lambda state: blue(state).has_double_jumped),
}


@pytest.mark.parametrize("rlbot_delay", [True, False])
@pytest.mark.parametrize("scene", SCENES)
def test_both_engines_agree_on_every_field(scene, rlbot_delay):
    arrange, actions, has_happened = SCENES[scene]
    engines = [LockballEngine(rlbot_delay), RocketSimEngine(rlbot_delay)]
    ours, theirs = (environment(engine, arrange or (lambda state: None)) for engine in engines)
    found, states = list(differences(ours.state, theirs.state)), []
    for action in actions:
        (observations, *outcome), (their_observations, *their_outcome) = step(ours, action), step(theirs, action)
        found += [f"tick {ours.state.tick_count}: {field}" for field in differences(ours.state, theirs.state)]
        states.append(ours.state)
        assert outcome == their_outcome
        assert observations["orange-0"].shape == their_observations["orange-0"].shape
    assert not found, "\n".join(found)
    assert any(map(has_happened, states))


@pytest.mark.parametrize("scene", SCENES)
def test_a_state_that_is_set_again_reads_the_same_and_goes_on_the_same(scene):
    arrange, actions, _ = SCENES[scene]
    first, second = (environment(LockballEngine(False), arrange or (lambda state: None)) for _ in range(2))
    for action in actions:
        second.set_state(first.state)
        for car in first.state.cars.values():
            car.ball_touches = 0
        found = list(differences(first.state, second.state))
        step(first, action), step(second, action)
        # A state does not say for how much longer a victim is named.
        found += [field for field in differences(first.state, second.state) if "bump_victim_id" not in field]
        assert not found, f"tick {first.state.tick_count}: " + "\n".join(found)


@pytest.mark.parametrize("engine", [LockballEngine, RocketSimEngine])
def test_sides_and_signs_are_the_same_in_both_engines(engine):
    env = environment(engine())
    for action in [JUMP, IDLE, SIDE_FLIP]:
        step(env, action)
    assert blue(env.state).flip_torque.tolist() == [-1, 0, 0]

    env = environment(engine(), tilted)
    step(env, IDLE), step(env, IDLE)
    assert blue(env.state).physics.right[2] < 0
    assert tuple(blue(env.state).wheels_with_contact) == (True, False, True, False)

    env = environment(engine(), on_roof)
    for action in [IDLE, IDLE, JUMP, IDLE]:
        step(env, action)
    env.set_state(env.state)
    step(env, IDLE)
    car = blue(env.state)
    assert (car.is_autoflipping, car.autoflip_timer) == (True, pytest.approx(25 / 120, abs=TICK))
    assert car.autoflip_direction == np.sign(car.physics.angular_velocity @ car.physics.forward)


def test_a_deep_copy_has_the_same_future():
    env = environment(LockballEngine(), team_size=3)
    for action in [BOOST, JUMP, IDLE, FLIP]:
        step(env, action)
    twin = copy.deepcopy(env)
    for each in [env, twin]:
        for _ in range(50):
            step(each, BOOST)
    assert env.transition_engine.world == twin.transition_engine.world
    assert not list(differences(env.state, twin.state))


def test_a_deep_copy_shares_neither_config_nor_agents():
    engine = environment(LockballEngine(), lambda state: state.cars.update({object(): state.cars.pop("orange-0")}))
    engine = engine.transition_engine
    twin = copy.deepcopy(engine)
    twin.step({agent: np.zeros((1, 8)) for agent in twin.agents}, {}).config.gravity = 0.1
    assert engine.state.config.gravity == 1


def test_a_car_on_the_ground_has_none_of_a_flights_flags():
    engine, landings = environment(LockballEngine(), team_size=3).transition_engine, 0
    for rows in np.random.default_rng(1).choice(TABLE, (300, 6)).repeat(8, axis=0):
        before, state = engine.state, engine.step(dict(zip(engine.agents, rows[:, None], strict=True)), {})
        for agent, car in state.cars.items():
            landings += car.on_ground and before.cars[agent].has_flipped
            assert not (car.on_ground and (car.has_flipped or car.has_double_jumped or car.air_time_since_jump))
    assert landings > 10


def ball_alone(mode, position, velocity=(0, 0, 0)):
    engine = LockballEngine(game=Game({"mode": mode}))
    state = engine.create_base_state()
    state.ball.position, state.ball.linear_velocity = np.float32(position), np.float32(velocity)
    state.ball.angular_velocity = np.zeros(3)
    return engine, state


@pytest.mark.parametrize(
    ("mode", "position", "velocity", "pads"),
    [
        ("soccar", [0, 5210, 300], [0, 2000, 0], 34),
        ("hoops", [0, 3000, 280], [0, 0, -2000], 20),
        ("snowday", [0, 5140, 300], [0, 2000, 0], 34),
        ("dropshot", [383, 791, -160], [0, 0, -2000], 0),
    ],
)
def test_each_mode_has_its_own_pads_and_scores_after_every_reset(mode, position, velocity, pads):
    engine, state = ball_alone(mode, position, velocity)
    for _ in range(3):
        assert not engine.set_state(state, {}).goal_scored
        assert (engine.step({}, {}).scoring_team, len(engine.state.boost_pad_timers)) == (0, pads)
        assert engine.world.score == (1, 0)
    assert engine.set_state(engine.state, {}).goal_scored


def test_a_puck_takes_and_reports_its_orientation():
    engine, state = ball_alone("snowday", [0, 0, 1000])
    assert np.array_equal(engine.set_state(state, {}).ball.rotation_mtx, np.eye(3))
    state.ball.quaternion, state.ball.angular_velocity = np.float32([0.8, 0.6, 0, 0]), np.float32([0, 0, math.pi])
    assert np.allclose(engine.set_state(state, {}).ball.rotation_mtx, state.ball.rotation_mtx, atol=1e-4)
    for _ in range(120):
        engine.step({}, {})
    assert np.allclose(engine.state.ball.up, state.ball.up * [-1, -1, 1], atol=0.01)
    state.ball.rotation_mtx = np.zeros((3, 3))
    with pytest.raises(ValueError, match="ball: rotation_mtx"):
        engine.set_state(state, {})


def test_the_puck_of_a_stock_kickoff_drops_to_the_floor():
    env = environment(LockballEngine(game=Game({"mode": "snowday"})))
    for _ in range(20):
        step(env, IDLE)
    assert env.state.ball.position[2] < 35


def test_a_dropshot_episode_damages_tiles_and_the_next_starts_on_a_whole_floor():
    def lob(state):
        place(state.cars["blue-0"], [0, 500, 20], speed=1000)
        place(state.cars["orange-0"], [2000, 2000, 20])
        state.ball.position = np.float32([0, 800, 104])

    env = environment(LockballEngine(game=Game({"mode": "dropshot"})), lob)
    for _ in range(60):
        step(env, IDLE)
    assert any(tile["state"] for tile in env.transition_engine.world.tiles())
    env.reset()
    assert not any(tile["state"] for tile in env.transition_engine.world.tiles())


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda state: blue(state).physics.position.fill(math.nan), "blue-0: position"),
        (lambda state: setattr(blue(state), "boost_amount", 150), "blue-0: boost_amount"),
        (lambda state: setattr(state, "tick_count", math.nan), "tick_count"),
        (lambda state: setattr(blue(state).physics, "rotation_mtx", np.zeros((3, 3))), "blue-0: rotation_mtx"),
        (lambda state: setattr(blue(state), "flip_time", math.nan), "blue-0: flip_time"),
        (lambda state: setattr(blue(state), "boost_amount", None), "blue-0: boost_amount"),
        (lambda state: setattr(blue(state), "hitbox_type", 6), "blue-0: hitbox_type"),
        (lambda state: setattr(blue(state), "bump_victim_id", "nobody"), "bump_victim_id"),
        (lambda state: setattr(state.ball, "linear_velocity", None), "ball: linear_velocity"),
        (lambda state: state.boost_pad_timers.fill(-1), "boost_pad_timers"),
        (lambda state: setattr(state.config, "gravity", 100), "gravity"),
    ],
)
def test_a_bad_state_is_named(spoil, named):
    with pytest.raises(ValueError, match=named):
        environment(LockballEngine(), spoil)


def test_bad_actions_are_refused_as_rocketsims_are_and_take_no_tick():
    engine = environment(LockballEngine()).transition_engine
    fine = np.zeros((8, 8))
    with pytest.raises(KeyError):
        engine.step({"blue-0": fine}, {})
    for wrong, named in [(np.zeros(8), "shape"), (np.zeros((7, 8)), "shape"), (fine + math.nan, "throttle is NaN")]:
        with pytest.raises(ValueError, match=f"orange-0: .*{named}"):
            engine.step({"blue-0": fine, "orange-0": wrong}, {})
    assert engine.world.tick == 0
