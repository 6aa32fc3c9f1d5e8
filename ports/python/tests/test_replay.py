import json
from pathlib import Path

import numpy as np
import pytest

from lockball import Bot, Game, Recorder, Replay

SAMPLES = Path(__file__).parents[3] / "std-shim/tests/samples/release-1"


def test_a_recording_reads_back_and_the_command_verifies_it(command, tmp_path):
    world, bot, events = Game({"mode": "hoops"}).free_play(), Bot(0), []
    with Recorder(tmp_path / "a.lockball", world, title="Drill", names=["Ada"]) as recorder:
        for tick in range(600):
            if tick == 300:
                world.set_ball([0, 0, 800])
            events += recorder.step([bot.play(world)])
    command("replay verify a.lockball")

    replay = Replay(tmp_path / "a.lockball")
    arrays = replay.arrays()
    assert (replay.title, replay.names, replay.losses, replay.verify()) == ("Drill", ["Ada", "Orange 1"], [], True)
    assert (arrays["tick"].tolist(), arrays["hash"][-1]) == (list(range(601)), world.hash())
    assert np.allclose(arrays["car_position"][-1, 0], world.full_car(0)["position"], atol=1)
    assert replay.events() == [{key: event[key] for key in event if key != "impact"} for event in events]
    assert replay.seek(600) == world

    replay.write_page(tmp_path / "b.html")
    command("replay view a.lockball")
    assert (tmp_path / "b.html").read_bytes() == (tmp_path / "a.html").read_bytes()


def test_a_replay_says_what_it_lacks_and_is_not_replaced_by_its_page(tmp_path):
    path, world = tmp_path / "a.lockball", Game().free_play()
    with Recorder(path, world) as recorder:
        recorder.step(ticks=10)
        world.step(ticks=40)
        recorder.step(ticks=10)
    replay = Replay(path)
    assert (replay.missing, replay.partial, replay.alone, replay.verify()) == ([(11, 50)], True, False, False)
    assert "ticks 11 to 50" in replay.losses[0]
    with pytest.raises(ValueError, match="destroy"):
        replay.write_page(path)
    assert Replay(path).missing == [(11, 50)]


def test_a_replay_says_who_left_and_that_it_ended_alone():
    replay = Replay(SAMPLES.parent / "replay-3/alone.lockball")
    assert replay.alone
    assert replay.left == [{"slot": 0, "name": "Ada", "last_tick": 239, "back_at": None}]


def test_a_replay_of_release_1_is_read_and_not_simulated():
    replay = Replay(SAMPLES / "labelled.lockball")
    assert replay.arrays()["inputs"].shape[1:] == (len(replay.names), 8)
    with pytest.raises(ValueError, match="physics revision"):
        replay.verify()


def test_files_are_not_lost_and_errors_name_them(tmp_path):
    path = tmp_path / "a.lockball"
    with pytest.raises(FileNotFoundError, match=r"a\.lockball"):
        Replay(path)
    with pytest.raises(FileNotFoundError, match="missing"):
        Recorder(tmp_path / "missing/a.lockball", Game().free_play())
    path.write_text(json.dumps("something else"))
    with pytest.raises(FileExistsError):
        Recorder(path, Game().free_play())
    with pytest.raises(ValueError, match=r"a\.lockball: .*replay"):
        Replay(path)
