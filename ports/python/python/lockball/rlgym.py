"""lockball as the physics of RLGym 2. It needs the extra: `pip install lockball[rlgym]`."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rlgym.api import AgentID, SharedInfoProvider, TransitionEngine
from rlgym.rocket_league.api import GameConfig, GameState, PhysicsObject

from ._native import MAX_CARS, TICK_RATE, Game, NamedEpisode, World
from .recording import Recording, prepared

__all__ = ["BallPredictionProvider", "LockballEngine"]


class LockballEngine(TransitionEngine[AgentID, GameState[AgentID], NDArray[Any]]):
    """Stands in for `RocketSimEngine`. `copy.deepcopy` gives an engine with the same future, bit for bit.

    :param rlbot_delay: Applies each action one tick late, as RLBot does. The first tick of an episode is then neutral.
    :param game: Other rules, another mode or another arena than standard soccer's.
    :param record: Which episodes become replays. Each `set_state` starts one, and the next or `close` writes it.
    :param strict: Refuses a state that is off by rounding or has a body outside the arena, rather than mend it.
    """

    def __init__(
        self,
        rlbot_delay: bool = True,
        game: Game | None = None,
        *,
        record: Recording | None = None,
        strict: bool = False,
    ) -> None:
        self._rlbot_delay, self._strict, self._has_warned = rlbot_delay, strict, False
        self._base_game = self._game = game or Game()
        self._changed_rules: dict[str, float] = {}
        self._recording, self._episode_count, self._is_counted = prepared(record), 0, False
        self._episode: NamedEpisode | None = None
        self._state: GameState[AgentID] = GameState()

    @property
    def agents(self) -> list[AgentID]:
        return list(self._episode.agents) if self._episode else []

    @property
    def max_num_agents(self) -> int:
        return MAX_CARS

    @property
    def state(self) -> GameState[AgentID]:
        return self._state

    @property
    def config(self) -> dict[str, Any]:
        return {"rlbot_delay": self._rlbot_delay}

    @config.setter
    def config(self, value: dict[str, Any]) -> None:
        self._rlbot_delay = value.get("rlbot_delay", self._rlbot_delay)

    @property
    def world(self) -> World:
        """A copy of the world, for its hash, casts or the ball's prediction."""
        return self._started().world()

    def create_base_state(self) -> GameState[AgentID]:
        state: GameState[AgentID] = GameState()
        state.tick_count, state.goal_scored = 0, False
        state.config = GameConfig()
        state.config.gravity = state.config.boost_consumption = 1
        state.config.dodge_deadzone = self._base_game.rules["dodge_dead_zone"]
        state.ball, state.cars = PhysicsObject(), {}
        state.boost_pad_timers = np.zeros(len(self._base_game.pads), dtype=np.float32)
        return state

    def set_state(self, desired_state: GameState[AgentID], shared_info: dict[str, Any]) -> GameState[AgentID]:
        episode = NamedEpisode(self._game_for(desired_state.config), desired_state, bool(self._strict))
        if episode.moved and not self._has_warned:
            self._has_warned = True
            warnings.warn(episode.moved, stacklevel=2)
        self.close()
        self._episode, self._state, self._is_counted = episode, episode.state(), False
        return self.state

    def step(self, actions: dict[AgentID, NDArray[Any]], shared_info: dict[str, Any]) -> GameState[AgentID]:
        if self._recording and not self._is_counted:
            if self._episode_count in self._recording.episodes:
                self._started().record(self._episode_count)
            self._episode_count, self._is_counted = self._episode_count + 1, True
        self._state = self._started().step(actions, bool(self._rlbot_delay))
        return self.state

    def close(self) -> None:
        """Writes the episode's recording, if it has one."""
        if self._recording and self._episode:
            self._episode.write_recording(self._recording.folder)

    def _started(self) -> NamedEpisode:
        if self._episode is None:
            raise RuntimeError("there is no episode before set_state")
        return self._episode

    def _game_for(self, config: GameConfig) -> Game:
        base = self._base_game.rules
        changes = {
            "gravity": base["gravity"] * float(config.gravity),
            "boost_use": base["boost_use"] * float(config.boost_consumption),
            "dodge_dead_zone": float(config.dodge_deadzone),
        }
        if changes != self._changed_rules:
            try:
                self._game, self._changed_rules = self._base_game.with_rules(changes), changes
            except ValueError as error:
                raise ValueError(f"{config} gives {error}") from None
        return self._game


class BallPredictionProvider(SharedInfoProvider[AgentID, GameState[AgentID]]):
    """Stands in for the class of this name in rlgym-tools, with the rules and the arena of `engine`.

    `shared_info["ball_prediction"]` lists the ball now, and after each `step_seconds` that is short of `limit_seconds`.
    """

    def __init__(self, engine: LockballEngine[AgentID], limit_seconds: float, step_seconds: float) -> None:
        self._engine = engine
        self._limit_ticks, self._step_ticks = round(limit_seconds * TICK_RATE), round(step_seconds * TICK_RATE)
        if not 0 < self._step_ticks <= self._limit_ticks or self._limit_ticks % self._step_ticks:
            raise ValueError("limit_seconds must be a multiple of step_seconds, and that at least a tick")

    def create(self, shared_info: dict[str, Any]) -> dict[str, Any]:
        shared_info.setdefault("ball_prediction", None)
        return shared_info

    def set_state(
        self, agents: list[AgentID], initial_state: GameState[AgentID], shared_info: dict[str, Any]
    ) -> dict[str, Any]:
        return self.step(agents, initial_state, shared_info)

    def step(self, agents: list[AgentID], state: GameState[AgentID], shared_info: dict[str, Any]) -> dict[str, Any]:
        world, now = self._engine.world, (state.ball.position, state.ball.linear_velocity, state.ball.angular_velocity)
        if state is not self._engine.state:
            world.set_ball(now[0].tolist(), velocity=now[1].tolist(), spin=now[2].tolist())
        path = world.predict_ball(self._limit_ticks - self._step_ticks)
        later = (path[name][self._step_ticks - 1 :: self._step_ticks] for name in ["position", "velocity", "spin"])
        shared_info["ball_prediction"] = balls = []
        for motion in [[part.copy() for part in now], *zip(*later, strict=True)]:
            ball = PhysicsObject()
            ball.position, ball.linear_velocity, ball.angular_velocity = motion
            ball.rotation_mtx = state.ball.rotation_mtx
            balls.append(ball)
        return shared_info
