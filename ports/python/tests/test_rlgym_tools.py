"""The engine with the states that RLGym's own engine and rlgym-tools produce."""

import math
import random
import warnings
from importlib.resources import files

import numpy as np
import pytest
from rlgym.rocket_league.sim import RocketSimEngine
from rlgym_tools.rocket_league.shared_info_providers import ball_prediction_provider
from rlgym_tools.rocket_league.state_mutators.training_pack_mutator import TrainingPackMutator
from test_rlgym import BOOST, DRIVE, FLIP, IDLE, JUMP, TABLE, blue, environment, place, ramming, step

from lockball import Game, Recording, Replay
from lockball.rlgym import BallPredictionProvider, LockballEngine


@pytest.mark.parametrize(
    ("spoil", "read", "mended", "named"),
    [
        (
            lambda state: setattr(state, "tick_count", np.float64(1234.6)),
            lambda state: state.tick_count,
            1235,
            "tick_count",
        ),
        (
            lambda state: setattr(blue(state), "autoflip_timer", -0.0065),
            lambda state: blue(state).autoflip_timer,
            0,
            "autoflip",
        ),
        (
            lambda state: setattr(blue(state), "boost_amount", 100.00001),
            lambda state: blue(state).boost_amount,
            100,
            "boost",
        ),
        (lambda state: setattr(blue(state), "boost_amount", -0.01), lambda state: blue(state).boost_amount, 0, "boost"),
        (
            lambda state: setattr(blue(state), "handbrake", 1.000001),
            lambda state: blue(state).handbrake,
            1,
            "handbrake",
        ),
        (lambda state: state.boost_pad_timers.fill(-0.001), lambda state: state.boost_pad_timers[3], 0, "pad_timers"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_rounding_is_rounded_unless_strict(spoil, read, mended, named):
    assert read(environment(LockballEngine(), spoil).state) == mended
    with pytest.raises(ValueError, match=named):
        environment(LockballEngine(strict=True), spoil)


@pytest.mark.filterwarnings("error")
def test_every_state_of_rocketsims_play_is_taken():
    theirs, ours, least = environment(RocketSimEngine(), team_size=3), LockballEngine(), 0
    for actions in np.random.default_rng(1).integers(len(TABLE), size=(1500, 6, 1)):
        theirs.step(dict(zip(theirs.agents, actions, strict=True)))
        ours.set_state(theirs.state, {})
        least = min(least, *(car.autoflip_timer for car in theirs.state.cars.values()))
    assert least < 0


@pytest.mark.parametrize(
    ("position", "ball", "car"),
    [
        ([5000, 100, 900], [4005, 100, 900], [4052, 100, 900]),
        ([100, 200, -300], [100, 200, 91], [100, 200, 17]),
        ([0, 0, 1e9], [0, 0, 1957], [0, 0, 2008]),
        ([2000, -5400, 1000], [2000, -5029, 1000], [2000, -5074, 1000]),
    ],
)
def test_a_body_outside_moves_to_the_nearest_place_inside(position, ball, car):
    def arrange(state):
        state.ball.position = np.float32(position)
        place(blue(state), position)

    with pytest.warns(UserWarning, match="outside the arena"):
        state = environment(LockballEngine(), arrange).state
    assert np.allclose([state.ball.position, blue(state).physics.position], [ball, car], atol=2)
    with pytest.raises(ValueError, match=r"ball: .*position"):
        environment(LockballEngine(strict=True), arrange)


@pytest.mark.parametrize(
    "game",
    [
        Game(),
        Game({"mode": "hoops"}),
        Game({"mode": "dropshot"}),
        Game(arena=files("rlgym.rocket_league.sim") / "collision_meshes/soccar"),
    ],
)
@pytest.mark.filterwarnings("ignore:a body")
def test_a_body_from_anywhere_ends_inside(game):
    engine = LockballEngine(game=game)
    state = environment(LockballEngine()).state
    state.boost_pad_timers = np.zeros(len(game.pads))
    for places in np.random.default_rng(1).uniform([-7000, -8000, -1000], [7000, 8000, 3000], (150, 3, 3)):
        state.ball.position, blue(state).physics.position, state.cars["orange-0"].physics.position = places
        assert game.clearance(blue(engine.set_state(state, {})).physics.position) >= -30


def test_ten_thousand_training_pack_resets_raise_nothing_and_warn_once():
    packs = TrainingPackMutator(
        str(files("rlgym_tools.rocket_league.state_mutators") / "training_pack_states.jsonl.gz")
    )
    env = environment(LockballEngine())
    env.state_mutator.mutators += (packs,)
    random.seed(1)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(10_000):
            env.reset()
    assert len(caught) == 1


def test_a_bumps_victim_clears_when_every_step_is_set_again():
    state, victims = environment(LockballEngine(), ramming(1400)).state, []
    for _ in range(20):
        engine = LockballEngine(False)
        engine.set_state(state, {})
        state = engine.step({"blue-0": np.tile(DRIVE, (8, 1)), "orange-0": np.zeros((8, 8))}, {})
        victims.append(blue(state).bump_victim_id)
    assert ("orange-0" in victims, victims[-1]) == (True, None)


@pytest.mark.parametrize("engine", [LockballEngine, RocketSimEngine])
@pytest.mark.parametrize("is_set_again", [False, True])
def test_a_car_demolished_in_a_flip_has_flipped_and_not_double_jumped(engine, is_set_again):
    def arrange(state):
        place(state.cars["orange-0"], [500, -3300, 17], speed=2250)
        place(blue(state), [500, -3000, 50])
        blue(state).has_jumped = blue(state).has_flipped = True

    env, flags = environment(engine(False), arrange), []
    for _ in range(5):
        env.step({"blue-0": np.array([TABLE.index(list(IDLE))]), "orange-0": np.array([TABLE.index(list(BOOST))])})
        if blue(env.state).is_demoed:
            flags.append((blue(env.state).has_flipped, blue(env.state).has_double_jumped))
            if is_set_again:
                env.set_state(env.state)
    assert set(flags) == {(True, False)}


def test_editing_a_state_leaves_the_agents():
    engine = environment(LockballEngine()).transition_engine
    del engine.state.cars["orange-0"]
    assert engine.agents == ["blue-0", "orange-0"]


def test_the_balls_prediction_comes_true_and_is_like_that_of_rlgym_tools():
    def lob(state):
        state.ball.linear_velocity = np.float32([3000, 500, 1200])

    env = environment(LockballEngine(), lob)
    env.shared_info_provider = BallPredictionProvider(env.transition_engine, 2, 0.2)
    env.reset()
    ours = env.shared_info["ball_prediction"]
    RocketSimEngine()
    theirs = ball_prediction_provider.BallPredictionProvider(2, 0.2).set_state([], env.state, {})["ball_prediction"]
    assert len(ours) == 10
    for ball, other in zip(ours, theirs, strict=False):
        assert np.array_equal(ball.position, env.state.ball.position)
        assert np.array_equal(env.shared_info["ball_prediction"][0].position, ball.position)
        assert math.dist(ball.position, other.position) < 30
        for _ in range(3):
            step(env, IDLE)
    assert ours[-1].linear_velocity[0] < 0
    other = environment(LockballEngine(), lob).state
    assert np.array_equal(env.shared_info_provider.step([], other, {})["ball_prediction"][5].position, ours[5].position)


def test_chosen_episodes_become_replays_with_pages(tmp_path):
    env, ends = environment(LockballEngine(record=Recording(tmp_path / "new", [0, 2]))), []
    env.reset()
    for _ in range(3):
        for action in [BOOST, JUMP, IDLE, FLIP]:
            step(env, action)
        ends.append(env.transition_engine.world)
        env.close() if len(ends) == 3 else env.reset()
    assert len(list(tmp_path.glob("new/*"))) == 4
    for number in [0, 2]:
        assert Replay(tmp_path / f"new/episode-{number}.lockball").seek(32) == ends[number]
        assert (tmp_path / f"new/episode-{number}.html").read_bytes().startswith(b"<!doctype html>")
