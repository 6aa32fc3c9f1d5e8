"""Which episodes become replays."""

from collections.abc import Container
from os import PathLike
from pathlib import Path
from typing import NamedTuple


class Recording(NamedTuple):
    """Writes each chosen episode, when it ends, as `episode-N.lockball` with its page `episode-N.html`.

    No file is overwritten: a name that is taken gets a further number.
    """

    folder: str | PathLike[str]
    """It is made if it is missing."""
    episodes: Container[int]
    """Their numbers, counted from 0 as they take their first step, such as `range(0, 10**9, 1000)`."""


def prepared(record: Recording | None) -> Recording | None:
    """Checks it and makes its folder, so that a mistake shows now and not hours into a run."""
    if record is None:
        return None
    if not (isinstance(record, Recording) and isinstance(record.episodes, Container)):
        raise TypeError('record: must be like Recording("replays", episodes=range(0, 10**9, 1000))')
    folder = Path(record.folder).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return Recording(str(folder), record.episodes)
