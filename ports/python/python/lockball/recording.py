"""Which episodes become replays."""

from collections.abc import Container
from os import PathLike
from typing import NamedTuple


class Recording(NamedTuple):
    """Writes each chosen episode, when it ends, as `episode-N.lockball` with its page `episode-N.html`.

    No file is overwritten: a name that is taken gets a further number.
    """

    folder: str | PathLike[str]
    """It is made if it is missing."""
    episodes: Container[int]
    """Their numbers, counted from 0 as they start, such as `range(0, 10**9, 1000)`."""
