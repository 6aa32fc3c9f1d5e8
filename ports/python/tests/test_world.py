import copy
import doctest
import json
import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import lockball
from lockball import Bot, Game, Input

SAMPLES = Path(__file__).parents[3] / "std-shim/tests/samples/release-1"
MODES = ["soccar", "heatseeker", "hoops", "snowday", "dropshot"]


def played(world, ticks):
    bots = [Bot(slot, 7) for slot in range(world.car_count)]
    for _ in range(ticks):
        world.step([bot.play(world) for bot in bots])
    return world


@pytest.mark.parametrize("mode", MODES)
def test_the_commands_match_is_played_to_its_hash(command, tmp_path, mode):
    result = json.loads(
        command(f"match --json --seconds 30 --seed 7 --team-size 2 --rule mode={mode} --out a.lockball")
    )
    world = Game({"match_seconds": 30, "mode": mode}).kickoff(team_size=2, seed=7)
    for inputs in lockball.Replay(tmp_path / "a.lockball").arrays()["inputs"][1:]:
        world.step(inputs)
    assert world.ended
    assert (f"{world.hash():016x}", list(world.score)) == (result["hash"], result["score"])


def test_every_kind_of_copy_has_the_same_future():
    world = played(Game({"gravity": 500}, arena=SAMPLES / "room.arena").kickoff(1, 3), 600)
    copies = [world.copy(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    copies.append(world.game.restore(world.snapshot()))
    played(world, 300)
    assert all(twin != world and played(twin, 300) == world for twin in copies)


@pytest.mark.parametrize("mode", MODES)
def test_a_pickle_keeps_its_mode(mode):
    world = played(Game({"mode": mode}).kickoff(1, 3), 1200)
    game, twin = (pickle.loads(pickle.dumps(each)) for each in [world.game, world])
    assert (game.rules["mode"], game.fingerprint) == (mode, world.game.fingerprint)
    assert played(twin, 100) == played(world, 100)


def test_the_pickles_of_release_2_open():
    folder = Path(__file__).parent / "samples/release-2"
    world, game = (pickle.loads((folder / f"{name}.pickle").read_bytes()) for name in ["world", "game"])
    rules, car = world.game.rules, world.full_car(1)
    assert (rules["gravity"], rules["match_seconds"], rules["ball_radius"]) == (500, 90, 100)
    assert (world.tick, world.car_count, world.match_state()["clock"], world.pad_cooldowns()[4]) == (3000, 4, 8160, 448)
    assert world.full_ball()["position"] == (3483.5755615234375, -786.7686157226562, 270.8566131591797)
    assert (car["team"], world.game.presets[car["preset"]], car["boost"]) == ("orange", "dominus", 12)
    assert (car["velocity"][1], car["ticks_since_jump_hold"]) == (1838.2591400146484, 156)
    assert (game.rules["mode"], game.rules["gravity"]) == ("heatseeker", 325)
    # The built-in arena has a corner here, and the pickled room has none.
    assert game.clearance([3900, 4900, 1000]) > 0 > Game().clearance([3900, 4900, 1000])


def test_a_copied_bot_keeps_its_plans():
    world, bot = Game().free_play(), Bot(0, 1)
    for _ in range(200):
        world.step([bot.play(world)])
    futures = []
    for twin, driver in [(world.copy(), copy.deepcopy(bot)), (world, bot)]:
        futures.append([twin.step([driver.play(twin)]) for _ in range(600)])
    assert futures[0] == futures[1]
    assert any(event["kind"] == "ball-hit" and event["impact"]["strength"] > 0 for tick in futures[0] for event in tick)


@pytest.mark.parametrize("mode", MODES)
def test_the_whole_state_goes_out_and_back(mode):
    game = Game({"mode": mode})
    world, other = played(game.kickoff(2, 1), 900), game.kickoff(2, 2)
    assert any(field.startswith("cars[0].position.x: ") for field in world.diff(other))
    for slot in range(4):
        other.set_full_car(slot, **world.full_car(slot))
    other.set_full_ball(**world.full_ball())
    other.set_match(**world.match_state())
    for pad, ticks in enumerate(world.pad_cooldowns()):
        other.set_pad_cooldown(pad, ticks)
    assert world.diff(other) == []


def test_a_puck_is_placed_at_an_orientation():
    world = Game({"mode": "snowday"}).free_play(0)
    world.set_puck([0, 0, 500], orientation=[0, 2, 0, 0], velocity=[1, 2, 3])
    assert (world.full_ball()["orientation"], world.full_ball()["velocity"]) == ((0, 1, 0, 0), (1, 2, 3))
    assert (world.tiles(), world.charge()) == ([], None)


def test_a_charged_ball_damages_tiles():
    world = Game({"mode": "dropshot"}).free_play(0)
    x, y, _ = world.tiles()[70 + 18]["centre"]
    assert (x, y) == pytest.approx((-383.2, 791.1), abs=0.1)
    world.set_match(tiles={"blue": "0" * 69 + "2", "orange": "0" * 70})
    world.set_ball([x, y, 300], velocity=[0, 0, -100])
    world.set_full_ball(charge_team="blue", charge=3000)
    assert world.charge() == {"team": "blue", "amount": 3000, "level": 1}
    damage = [(event["team"], event["tile"]) for event in world.step(ticks=120) if event["kind"] == "damage"]
    assert damage == [("orange", 18)]
    damaged = [(tile["team"], tile["tile"], tile["state"]) for tile in world.tiles() if tile["state"]]
    assert damaged == [("blue", 69, 2)] + [("orange", tile, 1) for tile in [5, 6, 17, 18, 19, 29, 30]]
    assert pickle.loads(pickle.dumps(world)).tiles() == world.tiles()


def test_changes_take_numpy_values():
    world = Game().free_play(0)
    slot = world.add_car("orange", np.array([100, 0, 500]), "dominus")
    world.set_car(np.int64(slot), np.float32([0, 1000, 500]), orientation=[0, 0, 1, 1], boost=np.float32(40))
    world.set_full_car(slot, velocity=np.float32([1, 2, 3]), has_jumped=np.True_)
    world.apply_car_impulse(slot, [10, 0, 0])
    world.apply_ball_impulse((0, 0, 500))
    car = world.full_car(slot)
    assert (car["team"], world.game.presets[car["preset"]], car["boost"]) == ("orange", "dominus", 40)
    assert (car["velocity"], car["has_jumped"], world.full_ball()["velocity"]) == ((11, 2, 3), True, (0, 0, 500))
    world.demolish(slot)
    assert world.full_car(slot)["respawn_ticks"] > 0
    world.remove_car(slot)
    assert world.car_count == 0


def test_the_prediction_is_the_balls_future():
    world = Game().free_play(0)
    world.set_ball([0, 4000, 300], velocity=[100, 2000, 200], spin=[1, 0, 0])
    path = world.predict_ball(120)
    assert [event["team"] for event in world.step(ticks=120) if event["kind"] == "goal"] == ["blue"]
    for name, values in path.items():
        assert values.shape == (120, 3)
        assert np.array_equal(values[-1], np.float32(world.full_ball()[name]))


def test_casts_find_the_ball_and_the_floor():
    world = Game().free_play()
    assert world.cast([0, 0, 1000], [0, 0, -1], 2000)["collider"] == {"kind": "ball"}
    assert world.cast([0, 0, 1000], [0, 0, -1], 2000, radius=50, ignores_ball=True)["distance"] == pytest.approx(950)
    assert world.cast([0, 0, 1000], [0, 0, -1], 100) is None
    assert world.game.clearance([0, 0, 300]) == 300
    assert [wheel["contact"]["collider"]["kind"] for wheel in world.wheels(0)] == ["arena"] * 4


def test_rules_come_from_a_file_and_by_name(tmp_path):
    (tmp_path / "a.toml").write_text("gravity = 325\nball-mass = 40")
    changes = {"ball_mass": 50, "stability": False, "boost-use": 1e-05, "mode": "Hoops"}
    rules = Game(changes, rules_file=tmp_path / "a.toml").rules
    assert (rules["gravity"], rules["ball_mass"], rules["stability"], rules["mode"]) == (325, 50, "off", "hoops")
    assert Game(Game().rules).fingerprint == Game().fingerprint != Game(changes).fingerprint


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda world: world.step([Input(), Input(steer=math.nan)]), "inputs[1]: steer"),
        (lambda world: world.step([Input(jump=math.inf)]), "inputs[0]: jump"),
        (lambda world: world.step([[1, 0]]), "inputs[0]: must be 8 numbers"),
        (lambda world: world.step([Input()] * 3), "inputs"),
        (lambda world: world.step(ticks=-1), "ticks"),
        (lambda world: world.set_ball([0, math.nan, 100]), "position"),
        (lambda world: world.set_ball([0, 0, 100], spin=[0, 0]), "spin"),
        (lambda world: world.set_ball([0, 0, 3000]), "position"),
        (lambda world: world.set_car(0, [0, 0, 100], orientation=[0, 0, math.nan, 1]), "orientation"),
        (lambda world: world.set_puck([0, 0, 100]), "snowday"),
        (lambda world: world.set_car(0, [0, 0, 100], boost=101), "boost"),
        (lambda world: world.full_car(-1), "slot -1"),
        (lambda world: world.set_full_car(0, velocity=[0, math.nan, 0]), "velocity"),
        (lambda world: world.set_full_car(0, powerslide=1000), "powerslide"),
        (lambda world: world.set_full_car(0, bost=1), "bost"),
        (lambda world: world.set_full_ball(spin=[1, 2, 3, 4]), "spin"),
        (lambda world: world.set_match(phase="half-time"), "phase"),
        (lambda world: world.set_pad_cooldown(34, 1), "pad 34"),
        (lambda world: world.add_car("red", [0, 0, 100]), "team"),
        (lambda world: world.cast([0, 0, 100], [0, 0, 1], math.nan), "length"),
        (lambda world: world.predict_ball(10**9), "ticks"),
        (lambda world: world.game.restore(b"nothing"), "snapshot"),
        (lambda world: world.game.kickoff(5), "team_size"),
        (lambda world: world.game.kickoff(1, -1), "seed"),
        (lambda world: world.game.kickoff(presets=["tank"]), "tank"),
        (lambda world: Game({"gravity": math.nan}), "gravity"),
        (lambda world: Game(arena="no-such.obj"), "no-such.obj"),
        (lambda world: Bot(8), "slot"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, named):
    world = Game().free_play()
    with pytest.raises(ValueError, match=re.escape(named)):
        call(world)
    assert world == Game().free_play()


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    assert doctest.testmod(lockball) == (0, 4)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/python.md").read_text(), re.DOTALL)
    exec("".join(blocks), {})
    assert (tmp_path / "match.html").exists()


def test_the_oldest_maturin_that_is_allowed_is_the_one_that_is_tested():
    folder = Path(__file__).parent
    tested = re.search(r"maturin==(\S+)", (folder / "requirements.txt").read_text())[1]
    assert f'"maturin>={tested},' in (folder.parent / "pyproject.toml").read_text()
