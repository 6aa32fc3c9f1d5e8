"""A vector environment's pickles and recordings."""

import copy
import pickle
from pathlib import Path

import pytest
from vector_play import BOOST, IDLE, height, hold, jitter, play, started

from lockball import Game, Recording, Replay, VectorEnv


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
