"""Reading and setting a vector environment's arrays."""

import math
import warnings

import numpy as np
import pytest
from rlgym.rocket_league.api import Car
from vector_play import FLIP, MODES, TABLE, hold, play, started

from lockball import Game, VectorEnv


def test_the_arrays_have_every_field_of_rlgyms_car():
    names = {f"car_{name}" for name in Car.__slots__ if "physics" not in name}
    assert names <= VectorEnv(1).state().keys()
    assert VectorEnv(1).action_table.tolist() == TABLE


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
