"""lockball as the physics of RLGym 2. It needs the extra: `pip install lockball[rlgym]`."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rlgym.api import AgentID, TransitionEngine
from rlgym.rocket_league.api import GameConfig, GameState, PhysicsObject
from rlgym.rocket_league.common_values import BOOST_LOCATIONS

from ._native import MAX_CARS, Episode, Game, World

__all__ = ["LockballEngine"]

_SAME_PAD = 5
"""How far RLGym's table may be from a pad, in uu."""


def _pad_order(game: Game) -> list[int]:
    """The game's pad for each of RLGym's places. Pads of another layout keep their own order."""
    pads = [position for position, _ in game.pads]
    order = [index for place in BOOST_LOCATIONS for index, pad in enumerate(pads) if math.dist(pad, place) < _SAME_PAD]
    return order if len(order) == len(pads) == len(BOOST_LOCATIONS) else list(range(len(pads)))


class LockballEngine(TransitionEngine[AgentID, GameState[AgentID], NDArray[Any]]):
    """Stands in for `RocketSimEngine`. `copy.deepcopy` gives an engine with the same future, bit for bit.

    :param rlbot_delay: Applies each action one tick late, as RLBot does. The first tick of an episode is then neutral.
    :param game: Other rules, another mode or another arena than standard soccer's.
    """

    def __init__(self, rlbot_delay: bool = True, game: Game | None = None) -> None:
        self._rlbot_delay = rlbot_delay
        self._base_game = self._game = game or Game()
        self._pad_order = _pad_order(self._game)
        self._changed_rules: dict[str, float] = {}
        self._episode: Episode | None = None
        self._state: GameState[AgentID] = GameState()

    @property
    def agents(self) -> list[AgentID]:
        return list(self._state.cars or {})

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
        state.boost_pad_timers = np.zeros(len(self._pad_order), dtype=np.float32)
        return state

    def set_state(self, desired_state: GameState[AgentID], shared_info: dict[str, Any]) -> GameState[AgentID]:
        self._episode = Episode(self._game_for(desired_state.config), desired_state, self._pad_order)
        self._state = self._episode.state()
        return self.state

    def step(self, actions: dict[AgentID, NDArray[Any]], shared_info: dict[str, Any]) -> GameState[AgentID]:
        self._state = self._started().step(actions, bool(self._rlbot_delay))
        return self.state

    def close(self) -> None:
        """There is nothing to release."""

    def _started(self) -> Episode:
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
