"""Deterministic car soccer: the same bits on every machine.

>>> import lockball
>>> world = lockball.Game().free_play(team_size=1)
>>> events = world.step([lockball.Input(throttle=1, jump=True)], ticks=8)
>>> events[0]["kind"]
'jump'

Lengths are in uu (about 1 cm) and angles in rad. The axes are left-handed, z is up, and blue defends -y.
"""

from typing import NamedTuple

from ._native import MAX_CARS, PHYSICS_REVISION, TICK_RATE, Batch, Bot, Game, Recorder, Replay, World
from .recording import Recording
from .vector import VectorEnv

__all__ = [
    "MAX_CARS",
    "PHYSICS_REVISION",
    "TICK_RATE",
    "Batch",
    "Bot",
    "Game",
    "Input",
    "Recorder",
    "Recording",
    "Replay",
    "VectorEnv",
    "World",
]


class Input(NamedTuple):
    """One player's controls, in the order of an RLGym action. An axis runs from -1 to 1, and is rounded to a byte."""

    throttle: float = 0
    """Positive drives forward."""
    steer: float = 0
    """Positive turns right, on the ground."""
    pitch: float = 0
    """Positive lifts the nose, in the air. A forward dodge is negative."""
    yaw: float = 0
    """Positive turns the nose right, in the air."""
    roll: float = 0
    """Positive drops the right side, in the air."""
    jump: bool = False
    boost: bool = False
    handbrake: bool = False
