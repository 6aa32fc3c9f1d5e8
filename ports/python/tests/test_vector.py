import copy
import math
import pickle
import random
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from rlgym.api import RLGym
from rlgym.rocket_league.action_parsers import LookupTableAction, RepeatAction
from rlgym.rocket_league.api import Car
from rlgym.rocket_league.done_conditions import AnyCondition, GoalCondition, NoTouchTimeoutCondition, TimeoutCondition
from rlgym.rocket_league.obs_builders import DefaultObs
from rlgym.rocket_league.reward_functions import CombinedReward, GoalReward, TouchReward
from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator, MutatorSequence

from lockball import Game, Input, Recording, Replay, VectorEnv
from lockball.rlgym import LockballEngine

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


def scored():
    world = Game().free_play()
    world.set_ball([0, 5400, 200])
    return world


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


def test_the_arrays_have_every_field_of_rlgyms_car():
    names = {f"car_{name}" for name in Car.__slots__ if "physics" not in name}
    assert names <= VectorEnv(1).state().keys()
    assert VectorEnv(1).action_table.tolist() == TABLE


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


def jitter(state, generator):
    state["ball_position"][:, :2] = generator.uniform(-1000, 1000, (len(state["ball_position"]), 2))
    return state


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


def height(state):
    return state["car_position"][..., 2]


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


@pytest.mark.parametrize("mode", MODES)
def test_the_arrays_carry_the_whole_state_to_another_environment(mode):
    first, second = (started(6, 2, game=Game({"mode": mode}), starts="random", seed=seed) for seed in [1, 2])
    play(first, 15)
    second.set_state(first.state())
    first.set_state(first.state())
    assert first.worlds() == second.worlds()
    assert play(first, 3) == play(second, 3)


def test_jump_and_flip_timers_are_set_in_chosen_worlds():
    env = started(3, (1, 0))
    untouched = env.worlds()[1]
    state = env.state([True, False, True])
    state["car_position"][..., 2] = 800
    state["car_has_jumped"][:] = True
    state["car_air_time_since_jump"][:, 0] = [1.0, 1.3]
    env.set_state(state, [True, False, True])
    assert env.worlds()[1] == untouched
    assert env.state()["car_wheels_with_contact"].any(axis=-1).tolist() == [[False], [True], [False]]
    hold(env, FLIP)
    assert env.state()["car_has_flipped"].tolist() == [[True], [False], [False]]
    env.set_state({"car_has_flipped": False})
    assert env.worlds()[0].full_car(0)["dodge_ticks"] == 0


def test_the_modes_own_state_is_set_as_arrays():
    env = started(2, game=Game({"mode": "dropshot"}))
    env.set_state(
        {"tiles": [[0], [1]], "ball_charge": [3000, 12000], "ball_charge_team": 1, "ball_position": [0, 0, 900]}
    )
    world = env.worlds()[1]
    assert (world.charge()["level"], [tile["state"] for tile in world.tiles()]) == (2, [0] * 70 + [1] * 70)
    env = started(1, game=Game({"mode": "heatseeker"}))
    env.set_state({"ball_seeking": 1, "ball_target_speed": 3500})
    assert [env.worlds()[0].full_ball()[name] for name in ["seeking", "target_speed"]] == ["orange", 3500]


def test_a_body_outside_is_moved_in_with_one_warning_unless_strict():
    env, outside = started(4), {"ball_position": [5000, 0, 1000]}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        env.set_state(outside), env.set_state(outside)
    assert len(caught) == 1
    assert np.allclose(env.state()["ball_position"], [4096 - 91.25, 0, 1000], atol=2)
    with pytest.raises(ValueError, match="world 0, ball: the position"):
        started(4, strict=True).set_state(outside)


@pytest.mark.parametrize(
    ("state", "named"),
    [
        ({"car_flip_time": [[0, 0], [0, math.nan]]}, "car_flip_time: is NaN"),
        ({"car_boost_amount": [[5, 5], [5, 150]]}, "world 1, car 1: boost_amount"),
        ({"car_team_num": 0}, "world 0, car 1: team_num"),
        ({"car_bump_victim_id": 2}, "bump_victim_id"),
        ({"car_position": np.zeros((3, 2, 3))}, r"car_position: the shape is \[3, 2, 3\], not \[2, 2, 3\]"),
        ({"car_boost": 1}, "car_boost: the state has no such array"),
        ({"exact": np.zeros(9)}, "exact: .*damaged"),
        ({"exact": VectorEnv(2, 2).state()["exact"]}, "exact: .*same teams"),
    ],
)
def test_a_bad_state_is_named_and_changes_nothing(state, named):
    env = started(2)
    before = env.worlds()
    with pytest.raises(ValueError, match=named):
        env.set_state({"ball_position": [0, 0, 900]} | state)
    assert env.worlds() == before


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


@pytest.mark.parametrize("starts", ["random", jitter, [Game().kickoff(1, seed) for seed in range(9)]])
def test_a_pickle_has_the_same_future(starts):
    env = started(5, starts=starts, rewards={height: 1, "touch": 2}, timeout_seconds=1)
    for steps in [7, 8]:
        play(env, steps)
        twins = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env), copy.deepcopy(env)]
        assert play(twins[0], 40) == play(twins[1], 40)
    assert play(twins[2], 40) == play(env, 40)


def test_the_pickle_of_release_3_opens():
    env = pickle.loads((Path(__file__).parent / "samples/release-3/vector-env.pickle").read_bytes())
    state = env.state()
    assert (env.num_envs, env.game.rules["gravity"], state["tick_count"].tolist()) == (6, 500, [32, 32])
    assert (state["car_has_flipped"].all(), state["car_flip_time"][1, 2]) == (True, 7 / 120)
    assert [hold(env, IDLE)[3].all() for _ in range(12)] == [False] * 10 + [True, False]


def test_threads_take_turns():
    shared, alone = started(16), started(16)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (hold(shared, BOOST), shared.state(), pickle.dumps(shared)), range(40)))
    hold(alone, BOOST, 40)
    assert shared.worlds() == alone.worlds()


def test_chosen_episodes_become_replays_with_pages(tmp_path):
    (tmp_path / "episode-1.html").write_text("mine")
    env = started(2, starts=jitter, timeout_seconds=1, record=Recording(tmp_path, {1, 2, 5}))
    env.reset()
    play(env, 15)
    assert Replay(tmp_path / "episode-1-2.lockball").seek(120) == env.worlds()[1]
    hold(env, IDLE)
    earlier = env.state()
    play(env, 4)
    env.set_state(earlier)
    env = pickle.loads(pickle.dumps(env))
    play(env, 14)
    env.close()
    names = [f"episode-{name}" for name in ["1-2", "2", "5"]]
    assert {path.name for path in tmp_path.iterdir()} == {"episode-1.html"} | {
        name + ending for name in names for ending in [".lockball", ".html"]
    }
    replays = [Replay(tmp_path / f"{name}.lockball") for name in names]
    assert [(replay.verify(), replay.arrays()["tick"][-1]) for replay in replays] == [
        (True, 120),
        (True, 120),
        (True, 16),
    ]
    assert (tmp_path / "episode-1.html").read_text() == "mine"


def test_a_recording_that_could_not_be_written_is_tried_again(tmp_path):
    folder = tmp_path / "replays"
    env = started(1, timeout_seconds=0.05, record=Recording(folder, [0]))
    folder.rmdir()
    folder.write_text("in the way")
    with pytest.raises(OSError, match="replays"):
        hold(env, BOOST)
    folder.unlink()
    hold(env, BOOST)
    assert Replay(folder / "episode-0.lockball").verify()
    with pytest.raises(TypeError, match="Recording"):
        VectorEnv(1, record="replays")


@pytest.mark.parametrize(
    ("key", "field"),
    [("car_boost_amount", "boost"), ("car_linear_velocity", "velocity"), ("ball_angular_velocity", "spin")],
)
def test_setting_one_array_changes_nothing_else(key, field):
    env = started(16, 3, starts="random")
    for seed in range(40):
        play(env, 1, seed)
        before = env.worlds()
        env.set_state({key: 3 + seed / 100})
        lines = [line for old, new in zip(before, env.worlds(), strict=True) for line in old.diff(new)]
        assert lines
        assert not [line for line in lines if f".{field}" not in line]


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
