"""The ways to a poll: open its file, rehearse one, or just read its results."""

from __future__ import annotations

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.classroom.activities import Activity
from twothirds.classroom.catalogue import find_activity
from twothirds.classroom.export import SIMULATED
from twothirds.classroom.live.poll import Poll, activity_of, tabulate
from twothirds.classroom.live.room import MOST_PLAYERS
from twothirds.classroom.live.store import Store

if TYPE_CHECKING:
    import pandas as pd

_open_polls: dict[Path, Poll] = {}


def open_poll(
    path: str | os.PathLike[str],
    activity: str | None = None,
    *,
    port: int | None = None,
    **settings: Any,
) -> Poll:
    """Start the poll stored at `path`, or a new one, or return it if it is running already.

    `activity` is "two-thirds" (the default, with a setting `p`), "el-farol" (with `share`),
    "minority" or "urns". The poll listens on this computer alone until you call `.share()`.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder, open_poll(f"{folder}/week-1.poll", port=0) as poll:
    ...     poll.open_round()
    ...     poll
    <Poll: two-thirds, round 1>
    """
    path = Path(path).expanduser().resolve()
    if port is not None:
        _checks.whole("port", port, 0, 65535)
    running = path in _open_polls and not _open_polls[path].closed
    held = _open_polls[path]._activity if running else _stored_activity(path)
    wanted = find_activity(activity or (held.name if held else "two-thirds"), **settings)
    if held and (
        held.name != wanted.name or any(vars(held)[k] != vars(wanted)[k] for k in settings)
    ):
        raise InputError(
            f"{path.name} already holds a poll of {held.name!r} with the settings {vars(held)}. "
            "Name another file for a different one."
        )
    if not running:
        _open_polls[path] = Poll(path, wanted, port)
    return _open_polls[path]


def _stored_activity(path: Path) -> Activity | None:
    if not (path.is_file() and path.stat().st_size):
        return None
    with closing(Store(path, None)) as store:
        return activity_of(store)


def rehearse(
    activity: str = "two-thirds", students: int = 40, seed: int = 0, **settings: Any
) -> Poll:
    """A poll whose simulated students answer as soon as a round opens. Nothing is stored.

    >>> with rehearse("minority", students=9) as poll:
    ...     poll.open_round()
    ...     poll.answered
    9
    """
    _checks.whole("students", students, 1, MOST_PLAYERS // 2)
    rng = _checks.generator(seed)
    poll = Poll(None, find_activity(activity, **settings), port=0)
    poll._rng = rng
    poll._simulated = [poll._store.add_player(f"none {n}", SIMULATED) for n in range(students)]
    return poll


def stored_results(path: Path) -> tuple[pd.DataFrame, Activity]:
    """A poll's results and its activity, without starting a server."""
    if not path.stat().st_size:
        raise InputError(f"{path.name} is empty.")
    with closing(Store(path, None)) as store:
        activity = activity_of(store)
        return tabulate(store, activity), activity
