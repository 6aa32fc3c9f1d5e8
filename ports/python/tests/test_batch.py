import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from lockball import Batch, Game, VectorEnv

WORLDS = 9


def starts():
    return [Game({"countdown_seconds": 0}).kickoff(2, seed) for seed in range(WORLDS)]


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_batch_plays_as_its_worlds_do_alone(threads):
    worlds = starts()
    batch = Batch(worlds, threads=threads)
    for actions in np.random.default_rng(1).uniform(-1, 1, (100, WORLDS, 4, 8)).astype(np.float32):
        actions[..., 5:] = actions[..., 5:] > 0.5
        state = batch.step(np.asfortranarray(actions), ticks=5)
        for world, inputs in zip(worlds, actions, strict=True):
            world.step(inputs, ticks=5)
    assert list(batch) == worlds
    assert batch.hashes().tolist() == [world.hash() for world in worlds]
    assert state["tick"].tolist() == [500] * WORLDS
    for name in ["position", "velocity", "spin", "boost"]:
        expected = [[world.full_car(slot)[name] for slot in range(4)] for world in worlds]
        assert np.array_equal(state[f"car_{name}"], np.float32(expected))
    assert np.allclose(np.cross(state["car_forward"], state["car_right"]), state["car_up"], atol=1e-4)
    assert np.allclose(state["pad_seconds"] * 120, [world.pad_cooldowns() for world in worlds])


def test_goals_and_hits_are_counted_and_chosen_worlds_start_again():
    idle, shot = Game().free_play(), Game().free_play()
    shot.set_ball([0, 4900, 93.15])
    shot.set_car(0, [0, 4700, 17], orientation=[0, 0, 1, 1], velocity=[0, 1500, 0])
    batch = Batch([idle, idle])
    batch[-1] = shot
    state = batch.step(np.zeros((2, 2, 8)), ticks=60)
    assert state["goals"].tolist() == state["score"].tolist() == [[0, 0], [1, 0]]
    assert state["car_hits"].tolist() == [[0, 0], [1, 0]]
    state = batch.reset(state["goals"].any(axis=1))
    assert (state["tick"].tolist(), batch[1], state["goals"].any()) == ([60, 0], shot, False)
    assert batch.step(np.zeros((2, 2, 8)), ticks=60)["goals"].tolist() == [[0, 0], [1, 0]]


def test_snow_day_adds_the_pucks_axes():
    level, on_edge = (Game({"mode": "snowday"}).free_play() for _ in range(2))
    on_edge.set_puck([0, 0, 500], orientation=[1, 0, 0, 1])
    state = Batch([level] * 20 + [on_edge]).state()
    assert np.allclose(state["ball_up"], [[0, 0, 1]] * 20 + [[0, -1, 0]], atol=1e-4)
    assert np.allclose(np.cross(state["ball_forward"], state["ball_right"]), state["ball_up"], atol=1e-4)


def test_dropshot_adds_the_charge_and_the_tiles():
    idle, charged = (Game({"mode": "dropshot"}).free_play() for _ in range(2))
    charged.set_full_ball(charge_team="orange", charge=12000)
    charged.set_match(tiles={"blue": "0" * 70, "orange": "0" * 69 + "2"})
    state = Batch([idle] * 20 + [charged]).step(np.zeros((21, 2, 8)))
    charges = [state[f"ball_{name}"][-2:].tolist() for name in ["charge", "charge_level", "charge_team"]]
    assert charges == [[0, 12000], [0, 2], [-1, 1]]
    assert (state["tiles"].shape, state["tiles"][20, 1, 69], state["tiles"].sum()) == ((21, 2, 70), 2, 2)
    assert state["pad_seconds"].shape == (21, 0)


def runs_beside(work):
    """Whether this thread gets the GIL while another is in `work`, if no thread is ever made to give it up."""
    done, interval = [], sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=lambda: done.append(work()))
        worker.start()
        was_working = not done
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    return was_working


def test_other_threads_run_during_a_step():
    batch, env = Batch(starts() * 8, threads=1), VectorEnv(72, ticks=2400, threads=1)
    env.reset()
    ones, actions = np.ones((len(batch), 4, 8)), np.zeros(env.num_envs)
    assert runs_beside(lambda: batch.step(ones, 2400))
    assert runs_beside(lambda: env.step(actions))
    assert not runs_beside(lambda: starts()[0].step([], 2400))


def test_threads_take_turns():
    shared, alone, ones = Batch(starts()), Batch(starts()), np.ones((WORLDS, 4, 8))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (shared.step(ones), shared[0], shared.hashes(), pickle.dumps(shared)), range(40)))
    alone.step(ones, 320)
    assert list(shared) == list(alone)


def test_a_pickle_keeps_the_worlds_their_last_step_and_their_starts():
    batch = Batch(starts())
    state = batch.step(np.tile([1, 0, 0, 0, 0, 0, 1, 0], (WORLDS, 4, 1)), 400)
    twin = pickle.loads(pickle.dumps(batch))
    assert list(twin) == list(batch)
    assert np.array_equal(twin.state()["car_hits"], state["car_hits"])
    assert state["car_hits"].any()
    twin.reset([True] * WORLDS)
    assert list(twin) == starts()


def test_the_pickle_of_release_3_opens():
    batch = pickle.loads((Path(__file__).parent / "samples/release-3/batch.pickle").read_bytes())
    assert (batch.state()["tick"].tolist(), batch[1].game.rules["gravity"]) == ([100, 100], 500)
    assert batch.reset([False, True])["tick"].tolist() == [100, 0]


def test_packed_records_and_unsigned_numbers_are_read_right():
    records = np.zeros((WORLDS, 4, 8), dtype=[("flag", "u1"), ("action", "f8")])
    records["action"][..., 0] = 1
    packed, plain = Batch(starts()), Batch(starts())
    packed.step(records["action"], np.uint64(8))
    plain.step(records["action"].tolist(), 8)
    assert list(packed) == list(plain)
    assert Game().kickoff(1, np.uint64(2**63)) == Game().kickoff(1, 2**63)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_batch_works_after_a_fork():
    batch = Batch(starts())
    child = multiprocessing.get_context("fork").Process(
        target=batch.step, args=(np.zeros((WORLDS, 4, 8)),), daemon=True
    )
    child.start()
    child.join(timeout=60)
    assert child.exitcode == 0


def test_bad_arguments_are_named_and_change_nothing():
    batch, actions = Batch(starts()), np.zeros((WORLDS, 4, 8))
    with pytest.raises(ValueError, match=r"shape is \[9, 8\], not \[9, 4, 8\]"):
        batch.step(actions[:, 0])
    actions[7, 2, 3] = np.nan
    with pytest.raises(ValueError, match=r"actions\[7, 2\]: yaw is NaN"):
        batch.step(actions)
    with pytest.raises(ValueError, match="chosen"):
        batch.reset([0, 3])
    with pytest.raises(ValueError, match="same rules"):
        batch[0] = Game().free_play(2)
    with pytest.raises(ValueError, match="2 cars"):
        Batch([Game().free_play(1), Game().free_play(2)])
    assert list(batch) == starts()


def test_rays_workers_give_the_hashes_of_one_process(monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    example = Path(__file__).parents[1] / "examples/rollouts.py"
    assert "All 48 worlds agree" in subprocess.check_output([sys.executable, example, "--rollouts=3"], text=True)
