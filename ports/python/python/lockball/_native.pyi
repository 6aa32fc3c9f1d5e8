from _typeshed import SupportsGetItem
from lockball import Input
from numpy import uint64
from numpy.typing import NDArray
from os import PathLike
from typing import Any, Final, SupportsFloat, SupportsIndex, final

__all__ = ["MAX_CARS", "PHYSICS_REVISION", "TICK_RATE", "Batch", "Bot", "Episodes", "Game", "NamedEpisode", "Recorder", "Replay", "World"]

MAX_CARS: Final[int]
PHYSICS_REVISION: Final[int]
TICK_RATE: Final[int]

@final
class Batch:
    """
    Copies of `worlds`, which share a game and a number of cars, to be stepped together.

    There is a thread for each core unless `threads` says otherwise. Their number changes no result.
    Python threads that share a batch take turns.
    """
    def __getitem__(self, index: SupportsIndex, /) -> World: ...
    def __len__(self, /) -> int: ...
    def __new__(cls, /, worlds: SupportsGetItem[int, World], *, threads: SupportsIndex | None = None) -> Batch: ...
    def __reduce__(self, /) -> tuple: ...
    def __setitem__(self, index: SupportsIndex, world: World, /) -> None: ...
    @classmethod
    def _unpickle(cls, /, game: Game, saved: bytes) -> Batch: ...
    def hashes(self, /) -> NDArray[uint64]:
        """
        Each world's hash.
        """
    def reset(self, /, chosen: Any) -> dict[str, NDArray[Any]]:
        """
        Puts back the start of each world whose place in `chosen` is not zero, and returns the state.
        """
    def state(self, /) -> dict[str, NDArray[Any]]:
        """
        The state as `step` returns it, with no tick taken.
        """
    def step(self, /, actions: Any, ticks: SupportsIndex = 8) -> dict[str, NDArray[Any]]:
        """
        Holds `actions`, of shape (worlds, cars, 8), for `ticks` ticks, and returns the state. Other Python threads run meanwhile.
        """

@final
class Bot:
    """
    A computer player for the car in `slot`. The same slot, seed and worlds give the same inputs on every machine.
    """
    def __copy__(self, /) -> Bot: ...
    def __deepcopy__(self, /, _memo: Any) -> Bot: ...
    def __new__(cls, /, slot: SupportsIndex, seed: "int" = 0) -> Bot: ...
    def copy(self, /) -> Bot:
        """
        A bot with the same plans, to go with a copy of the world.
        """
    def play(self, /, world: World) -> Input:
        """
        Its input for the next tick. Call it once a tick.
        """

@final
class Episodes:
    """
    The worlds of a `VectorEnv`. Each `chosen` has a flag for each world.
    """
    REWARDS: Final[list[str]]
    """
    The names of the built-in rewards, in the order of their weights.
    """
    def __new__(cls, /, count: SupportsIndex, model: World, pool: SupportsGetItem[int, World], scatters: bool, table: SupportsGetItem[int, SupportsGetItem[int, SupportsFloat | SupportsIndex]], settings: dict) -> Episodes:
        """
        With no `pool`, the cars are those of `model`, and start at a kickoff or, if `scatters`, anywhere.
        """
    def advance(self, /, chosen: Any, actions: Any | None) -> dict[str, NDArray[Any]]:
        """
        Starts the chosen worlds again. The others take a step if there are `actions`.

        It gives each agent's `observation`, weighted `reward` and `parts` of that, and for each world whether it is
        `terminated` and `truncated`.
        """
    @staticmethod
    def load(game: Game, saved: bytes) -> Episodes: ...
    def record(self, /, world: SupportsIndex, number: SupportsIndex) -> None:
        """
        Records a world from here on, as the episode with this number.
        """
    def save(self, /) -> bytes:
        """
        The bytes that `load` reads.
        """
    def seed(self, /, chosen: Any, seed: "int") -> None:
        """
        Seeds the starts that the chosen worlds draw from now on.
        """
    def set_state(self, /, chosen: Any, given: dict) -> str | None:
        """
        Sets the given arrays in the chosen worlds, or none. If it moved a body into the arena, it says what to warn of.
        """
    def state(self, /, chosen: Any, with_exact: bool) -> dict[str, NDArray[Any]]:
        """
        The chosen worlds' arrays. `exact` takes longer than all the others, so it can be left out.
        """
    def worlds(self, /) -> list[World]:
        """
        A copy of each world.
        """
    def write_recordings(self, /, chosen: Any, folder: str | PathLike[str]) -> None:
        """
        Ends the recordings of the chosen worlds, and writes their files.
        """

@final
class Game:
    """
    The rules and the arena: all that never changes in a match.

    `rules` changes single rules by name, such as `{"mode": "hoops", "ball_radius": 120}`, on top of `rules_file`.
    `arena` is a folder of .cmf files, an .obj file or a baked arena. Without it, the mode's built-in one is used.
    """
    def __new__(cls, /, rules: dict | None = None, *, rules_file: str | PathLike[str] | None = None, arena: str | PathLike[str] | None = None) -> Game: ...
    def __reduce__(self, /) -> tuple: ...
    @classmethod
    def _unpickle(cls, /, rules: bytes, baked: bytes | None) -> Game: ...
    def clearance(self, /, point: SupportsGetItem[int, SupportsFloat | SupportsIndex]) -> float:
        """
        The distance from a point to the arena's nearest surface, in uu: negative outside.
        """
    @property
    def fingerprint(self, /) -> int:
        """
        A hash of the physics revision, the rules and the arena. Games that share it play alike.
        """
    def free_play(self, /, team_size: SupportsIndex = 1, presets: SupportsGetItem[int, str] = ...) -> World:
        """
        Cars as at a kickoff, with no countdown, clock or end. A goal resets nothing.
        """
    def kickoff(self, /, team_size: SupportsIndex = 1, seed: "int" = 0, presets: SupportsGetItem[int, str] = ...) -> World:
        """
        The start of a match. Blue has the even slots. `presets` names the cars by slot, and a short list repeats.
        """
    @property
    def pads(self, /) -> list[tuple[tuple[float, float, float], bool]]:
        """
        Each boost pad's position, and whether it is big.
        """
    @property
    def presets(self, /) -> list[str]:
        """
        The names of the car presets. A car's `preset` is a place in this list.
        """
    def restore(self, /, snapshot: bytes) -> World:
        """
        Reads a `World.snapshot` from any machine, language or earlier release.
        """
    @property
    def rules(self, /) -> dict:
        """
        Every rule by name.
        """
    def with_rules(self, /, rules: dict) -> Game:
        """
        The same game with some rules changed.
        """

@final
class NamedEpisode:
    """
    From one `set_state` to the next, with an agent's name for each car.
    """
    def __deepcopy__(self, /, memo: Any) -> NamedEpisode: ...
    def __new__(cls, /, game: Game, state: Any, strict: bool) -> NamedEpisode: ...
    @property
    def agents(self, /) -> tuple:
        """
        By slot.
        """
    @property
    def moved(self, /) -> str | None:
        """
        What to warn of, if a body was moved into the arena.
        """
    def record(self, /, number: SupportsIndex) -> None:
        """
        Records from here on, as the episode with this number.
        """
    def state(self, /) -> Any:
        """
        A new `GameState`.
        """
    def step(self, /, actions: dict, rlbot_delay: bool) -> Any:
        """
        Takes a tick for each row of the agents' actions.
        """
    def world(self, /) -> World:
        """
        A copy of the world.
        """
    def write_recording(self, /, folder: str | PathLike[str]) -> None:
        """
        Ends the recording, if there is one, and writes its files.
        """

@final
class Recorder:
    """
    Records `world` into a new file, as `Recorder.step` steps it. Use it in a `with` block, or call `close`.

    The world may be changed between two steps, but keeps its cars and never goes back in time.
    """
    def __enter__(self, /) -> Recorder: ...
    def __exit__(self, /, *_exception: "object") -> None: ...
    def __new__(cls, /, path: str | PathLike[str], world: World, *, title: str = "", names: SupportsGetItem[int, str] = ...) -> Recorder: ...
    def close(self, /) -> None:
        """
        Completes the file.
        """
    def step(self, /, inputs: SupportsGetItem[int, SupportsGetItem[int, SupportsFloat | SupportsIndex]] = ..., ticks: SupportsIndex = 1) -> list[dict]:
        """
        As `World.step`.
        """

@final
class Replay:
    """
    A .lockball file. `arena` is the one that it was played in, unless that was a built-in one.
    """
    def __new__(cls, /, path: str | PathLike[str], *, arena: str | PathLike[str] | None = None) -> Replay: ...
    @property
    def alone(self, /) -> bool:
        """
        Whether the recording machine lost touch with the others and played on, so that its end is not the match's.
        """
    def arrays(self, /) -> dict[str, NDArray[Any]]:
        """
        A row for each tick, with the inputs that led to it. Nothing is simulated, so any replay can be read.

        Poses are rounded, and interpolated between every fourth tick. `seek` gives the exact state.
        """
    def events(self, /) -> list[dict]:
        """
        All that happened, in order.
        """
    @property
    def left(self, /) -> list[dict]:
        """
        Each time that a player left: the `slot`, their `name`, their `last_tick`, and `back_at` or `None`.
        """
    @property
    def losses(self, /) -> list[str]:
        """
        What could not be read of a file that is damaged or cut short, the ticks that are missing from it, and an end
        that was played alone.
        """
    @property
    def missing(self, /) -> list[tuple[int, int]]:
        """
        The first and the last tick of each stretch whose inputs and events it lacks, those before its start included.
        """
    @property
    def names(self, /) -> list[str]:
        """
        One for each car.
        """
    @property
    def partial(self, /) -> bool:
        """
        Whether ticks are missing or the file is cut short, so that `events` may not be all.
        """
    def seek(self, /, tick: SupportsIndex) -> World:
        """
        The world of a tick, simulated again. It needs the physics revision that the file was recorded with.
        """
    @property
    def title(self, /) -> str:
        """
        What the match is called.
        """
    def verify(self, /) -> bool:
        """
        Simulates it all again, and says whether every hash and pose agrees and nothing is lost but a late start.
        """
    def write_page(self, /, path: str | PathLike[str]) -> None:
        """
        Writes one HTML page that plays it in 3D, in the place of any file of that name but the replay itself.
        """

@final
class World:
    """
    The whole state of a match. `Game.kickoff` and `Game.free_play` make one.
    """
    def __copy__(self, /) -> World: ...
    def __deepcopy__(self, /, _memo: Any) -> World: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple: ...
    def __repr__(self, /) -> str: ...
    def add_car(self, /, team: "str", position: SupportsGetItem[int, SupportsFloat | SupportsIndex], preset: str = "octane") -> int:
        """
        Places a new car in the next slot, upright and at rest, and returns that slot.
        """
    def apply_ball_impulse(self, /, impulse: SupportsGetItem[int, SupportsFloat | SupportsIndex], point: SupportsGetItem[int, SupportsFloat | SupportsIndex] | None = None) -> None:
        """
        Adds `impulse` to the ball's velocity, in uu/s, and wakes it. Given a `point` in the world, it also spins it.
        """
    def apply_car_impulse(self, /, slot: SupportsIndex, impulse: SupportsGetItem[int, SupportsFloat | SupportsIndex], point: SupportsGetItem[int, SupportsFloat | SupportsIndex] | None = None) -> None:
        """
        The same for a car. A demolished one feels nothing.
        """
    @property
    def car_count(self, /) -> int:
        """
        How many cars it has.
        """
    def cast(self, /, origin: SupportsGetItem[int, SupportsFloat | SupportsIndex], direction: SupportsGetItem[int, SupportsFloat | SupportsIndex], length: SupportsFloat | SupportsIndex, *, radius: SupportsFloat | SupportsIndex = 0.0, ignored_cars: SupportsGetItem[int, SupportsIndex] = ..., ignores_ball: bool = False, ignores_arena: bool = False) -> dict | None:
        """
        The first thing that a ray, or a moving sphere of `radius`, meets within `length` uu.

        It passes through demolished cars, the backs of the arena's surfaces, and a body that holds its origin.
        """
    def charge(self, /) -> dict | None:
        """
        In Dropshot, once a car has touched the ball: its `team`, the `amount` in uu/s, and the `level` from 0 to 2.
        """
    def copy(self, /) -> World:
        """
        A world that has the same future, bit for bit.
        """
    def demolish(self, /, slot: SupportsIndex) -> None:
        """
        Takes a car off the field for the rules' respawn time, with no event.
        """
    def diff(self, /, theirs: World) -> list[str]:
        """
        The fields in which `theirs` differs, each as `ball.position.x: 12.5 != 13.5`.
        """
    @property
    def ended(self, /) -> bool:
        """
        Whether the match is over.
        """
    def full_ball(self, /) -> dict:
        """
        Every field of the ball.
        """
    def full_car(self, /, slot: SupportsIndex) -> dict:
        """
        Every field of a car.
        """
    @property
    def game(self, /) -> Game:
        """
        The game that it belongs to.
        """
    def hash(self, /) -> int:
        """
        The same on every machine. The command prints it as `f"{world.hash():016x}"`.
        """
    def match_state(self, /) -> dict:
        """
        Tick, phase, clock, score and tiles.
        """
    def pad_cooldowns(self, /) -> list[int]:
        """
        The ticks until each of `Game.pads` is back. Zero is ready.
        """
    def predict_ball(self, /, ticks: SupportsIndex) -> dict[str, NDArray[Any]]:
        """
        The ball on each of the next `ticks` ticks, as it will be unless a car touches it or a kickoff puts it back.
        """
    def remove_car(self, /, slot: SupportsIndex) -> None:
        """
        Takes a car out. Those in later slots move down by one.
        """
    @property
    def score(self, /) -> tuple[int, int]:
        """
        Blue's goals and orange's.
        """
    def set_ball(self, /, position: SupportsGetItem[int, SupportsFloat | SupportsIndex], *, velocity: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., spin: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ...) -> None:
        """
        Places the ball as if nothing had ever touched it. A puck lies level, and Dropshot's tiles stay as they are.
        """
    def set_car(self, /, slot: SupportsIndex, position: SupportsGetItem[int, SupportsFloat | SupportsIndex], *, orientation: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., velocity: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., spin: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., boost: SupportsFloat | SupportsIndex = 100.0) -> None:
        """
        Places a car with its jumps unused and no timer running. `orientation` is a quaternion: x, y, z, w.
        """
    def set_full_ball(self, /, **fields: "Any") -> None:
        """
        Sets the given fields of the ball, and nothing else.
        """
    def set_full_car(self, /, slot: SupportsIndex, **fields: "Any") -> None:
        """
        Sets the given fields of a car, and nothing else. To move one elsewhere, call `set_car` first.
        """
    def set_match(self, /, **fields: "Any") -> None:
        """
        Sets the given fields of the match. No body moves, even for a countdown.
        """
    def set_pad_cooldown(self, /, pad: SupportsIndex, ticks: SupportsIndex) -> None:
        """
        Sets the ticks until a pad is back. Zero is ready.
        """
    def set_puck(self, /, position: SupportsGetItem[int, SupportsFloat | SupportsIndex], *, orientation: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., velocity: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ..., spin: SupportsGetItem[int, SupportsFloat | SupportsIndex] = ...) -> None:
        """
        As `set_ball`, in Snow Day only. `orientation` is a quaternion: x, y, z, w. The puck is round about its own z.
        """
    def snapshot(self, /) -> bytes:
        """
        The bytes that `Game.restore` reads.
        """
    def step(self, /, inputs: SupportsGetItem[int, SupportsGetItem[int, SupportsFloat | SupportsIndex]] = ..., ticks: SupportsIndex = 1) -> list[dict]:
        """
        Holds `inputs` for some ticks, of which there are 120 a second, and returns what happened.

        There is an `Input`, or any eight numbers, for each slot. Those that are left out at the end are neutral.
        """
    @property
    def tick(self, /) -> int:
        """
        How many ticks it has taken.
        """
    def tiles(self, /) -> list[dict]:
        """
        Dropshot's floor, or in another mode an empty list. Blue's 70 tiles come first, and then orange's.

        Each has the `team` that defends it, its number `tile`, its `centre` in uu, and its `state`: 0 if it is whole,
        1 if cracked and 2 if open.
        """
    def wheels(self, /, slot: SupportsIndex) -> list[dict]:
        """
        A car's wheels with no steering: front left, front right, rear left and rear right.
        """
