"""The vector environment's interface, starts and rewards."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from vector_play import BOOST, FACING_ORANGE, IDLE, JUMP, MODES, height, hold, jitter, play, started

from lockball import Game, VectorEnv


def scored():
    world = Game().free_play()
    world.set_ball([0, 5400, 200])
    return world


def test_it_follows_gymnasiums_interface():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(3, 2, timeout_seconds=1, rewards={"boost": 1}))
    env = gymnasium.wrappers.vector.DictInfoToList(gymnasium.wrappers.vector.NormalizeObservation(env))
    env.reset(seed=1)
    for step in range(1, 33):
        observation, reward, terminated, truncated, infos = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert (reward.shape, terminated.dtype, truncated.tolist()) == ((12,), bool, [step in (15, 31)] * 12)
        assert step not in (15, 31) or infos[11]["episode"]["l"] == 15
        assert step != 16 or not reward.any()


def test_a_mask_starts_some_worlds_again():
    env = started(3)
    hold(env, BOOST, 5)
    env.reset(options={"reset_mask": np.repeat([False, True, False], 2)})
    assert env.state()["tick_count"].tolist() == [40, 0, 40]
    with pytest.raises(ValueError, match="alike within a world"):
        env.reset(options={"reset_mask": np.arange(6) == 3})


@pytest.mark.parametrize("starts", ["kickoff", "random", jitter, [Game().kickoff(1, seed) for seed in range(9)]])
def test_the_seed_decides_everything_and_the_threads_nothing(starts):
    def future(seed, threads):
        env = VectorEnv(
            20, starts=starts, timeout_seconds=1, rewards=dict.fromkeys(VectorEnv.REWARDS, 1), threads=threads
        )
        return env.reset(seed=seed)[0].tobytes(), play(env, 40)

    assert future(1, threads=1) == future(1, threads=3) != future(2, threads=1)
    assert len({row.tobytes() for row in VectorEnv(20, starts=starts).reset()[0]}) > 3


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("starts", ["kickoff", "random"])
def test_every_mode_starts_inside_and_in_play(mode, starts):
    game = Game({"mode": mode})
    env = started(100, 4, game=game, starts=starts)
    before = env.state()
    assert min(map(game.clearance, before["car_position"].reshape(-1, 3))) > 10
    assert not before["goal_scored"].any()
    if starts == "random":
        apart = np.linalg.norm(before["car_position"][:, :, None] - before["car_position"][:, None], axis=-1)
        assert np.sort(apart)[..., 1].min() > 300
        assert 0.4 < before["car_wheels_with_contact"].all(axis=-1).mean() < 0.6
        assert (np.ptp(before["ball_position"], axis=0) > [4000, 4000, 1000]).all()
    hold(env, BOOST, 5)
    after = env.state()
    assert (after["car_position"] != before["car_position"]).any(axis=-1).all()
    if mode in ("hoops", "dropshot") and starts == "kickoff":
        assert (after["ball_linear_velocity"][:, 2] > 900).all()
    if mode == "heatseeker" and starts == "kickoff":
        assert set(np.sign(before["ball_position"][:, 1])) == {-1, 1}


def test_each_built_in_reward():
    env = started(1, rewards={"demolition": 3, "boost": 100}, rlbot_delay=False)
    cars = {"car_position": [[0, -4400, 17], [0, -3900, 17]], "car_linear_velocity": [[0, 2290, 0], [0, 0, 0]]}
    ball = {"ball_position": [0, 0, 500], "ball_linear_velocity": [0, 3000, 0]}
    env.set_state(cars | ball | {"car_rotation_mtx": FACING_ORANGE})
    _, reward, _, _, info = hold(env, IDLE)
    assert info["speed_to_ball"] == pytest.approx([0.97, 0], abs=0.02)
    assert info["ball_to_goal"] == pytest.approx([0.5, -0.5], abs=0.01)
    assert (info["boost"].tolist(), reward.tolist()) == (pytest.approx([0.12, 0]), pytest.approx([12, 0]))
    steps = [hold(env, IDLE) for _ in range(40)]
    assert sum(step[1] - 100 * step[4]["boost"] for step in steps).round().tolist() == [3, -3]
    assert [(step[2].all(), step[4]["goal"].tolist()) for step in steps if step[2].any()] == [(True, [1, -1])]


def test_a_respawns_boost_is_no_reward():
    env = started(1)
    env.set_state({"car_boost_amount": 0, "car_demo_respawn_timer": 0.02})
    assert not hold(env, IDLE)[4]["boost"].any()
    assert (env.state()["car_boost_amount"] > 30).all()


def is_high(state):
    return height(state).max(axis=1) > 100


def test_own_observations_rewards_endings_and_starts():
    def lift_the_ball(state, generator):
        return {"ball_position": [0, 0, 1500], "car_hitbox_type": [1, 5]}

    env = VectorEnv(
        2,
        observation=lambda state: state["car_position"] - state["ball_position"][:, None],
        rewards={height: 2},
        termination=is_high,
        starts=lift_the_ball,
    )
    first, _ = env.reset()
    assert (env.single_observation_space.shape, first[:, 2].tolist()) == ((3,), [17 - 1500] * 4)
    assert env.state()["car_hitbox_type"].tolist() == [[1, 5]] * 2
    terminated = [False]
    while not any(terminated):
        _, reward, terminated, _, _ = env.step([IDLE, IDLE, IDLE, JUMP])
        assert np.array_equal(reward, 2 * height(env.state()).ravel())
    assert terminated.tolist() == [False, False, True, True]
    observation, reward, terminated, _, _ = hold(env, IDLE)
    assert (observation[3, 2], reward[3], terminated.any()) == (17 - 1500, 0, False)
    assert reward[0] > 0


def test_a_step_that_starts_a_world_shows_the_users_start():
    env = started(1, starts=lambda state, generator: {"ball_position": [0, 0, 1150]}, timeout_seconds=0.1)
    assert hold(env, IDLE, 3)[0][0, 2] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"worlds": 0}, "worlds"),
        ({"team_size": 5}, "team_size"),
        ({"rewards": {"gaol": 1}}, "gaol"),
        ({"rewards": {"goal": math.nan}}, "finite"),
        ({"starts": []}, "starts"),
        ({"starts": "anywhere"}, "starts"),
        ({"starts": [Game().free_play(1), Game().free_play(2)]}, "same teams"),
        ({"starts": [Game().free_play(), Game({"gravity": 1}).free_play()]}, "same rules"),
        ({"starts": [Game().free_play()], "team_size": 3}, "leave out"),
        ({"starts": [Game().free_play(), scored()]}, r"starts\[1\]: the ball is in a goal"),
        ({"rewards": {"goal": 1e39}}, "finite"),
        ({"timeout_seconds": 0}, "timeout_seconds"),
        ({"ticks": 0}, "ticks"),
        ({"ticks": -1}, "ticks"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
        ({"action_table": [[1, 2]]}, r"action_table\[0\]"),
        ({"observation": lambda state: state["ball_position"]}, "observation"),
    ],
)
def test_bad_options_are_named(options, named):
    with pytest.raises(ValueError, match=named):
        VectorEnv(**{"worlds": 2} | options)


def test_bad_actions_are_named_and_take_no_tick():
    env = started(2)
    for actions, named in [
        ([0] * 3, "shape"),
        ([0, 0, 90, 0], r"\[2\]: 90"),
        ([0, -1, 0, 0], "-1"),
        ([0.5] * 4, "0.5"),
        (None, "shape"),
    ]:
        with pytest.raises(ValueError, match=named):
            env.step(actions)
    assert not env.state()["tick_count"].any()


def test_threads_take_turns():
    shared, alone = started(16), started(16)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (hold(shared, BOOST), shared.state(), pickle.dumps(shared)), range(40)))
    hold(alone, BOOST, 40)
    assert shared.worlds() == alone.worlds()


@pytest.mark.parametrize(("mode", "past"), [("soccar", 5200), ("hoops", 3300), ("dropshot", 3000)])
def test_the_ball_is_to_go_to_the_modes_own_goal(mode, past):
    env = started(2, game=Game({"mode": mode}))
    env.set_state({"ball_position": [[0, 1000, 400], [0, past, 400]], "ball_linear_velocity": [0, 60, 0]})
    assert hold(env, IDLE)[4]["ball_to_goal"][::2] == pytest.approx([0.01, -0.01], abs=0.001)


def test_a_goal_is_the_scorers_wherever_a_long_step_leaves_the_ball():
    env = started(1, ticks=480)
    env.set_state({"ball_position": [0, 5000, 300], "ball_linear_velocity": [0, 5900, 0]})
    assert hold(env, IDLE)[1].tolist() == [1, -1]
    assert env.state()["ball_position"][0, 1] < 0


def test_a_users_function_cannot_change_the_state_for_the_next():
    with pytest.raises(ValueError, match="read-only"):
        hold(started(1, rewards={lambda state: state["car_position"].fill(0): 1}), IDLE)


def test_a_start_that_failed_is_made_again():
    outcomes = [{"ball_position": [0, 0, 900]}, None]
    env = VectorEnv(1, starts=lambda state, generator: outcomes.pop())
    with pytest.raises(TypeError, match="must return"):
        env.reset()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.set_state({})
    hold(env, IDLE)
    assert env.state()["ball_position"].tolist() == [[0, 0, 900]]
    with pytest.raises(ValueError, match="True or False"):
        env.state([0])
