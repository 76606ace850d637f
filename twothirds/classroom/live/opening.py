"""The ways to a poll: open its file, rehearse one, or just read its results."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.classroom.activities import Activity
from twothirds.classroom.catalogue import find_activity
from twothirds.classroom.export import SIMULATED
from twothirds.classroom.live.poll import Poll, tabulate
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
    """
    path = Path(path).expanduser().resolve()
    wanted = find_activity(activity or "two-thirds", **settings)
    if port is not None:
        _checks.whole("port", port, 0, 65535)
    running = path in _open_polls and not _open_polls[path].closed
    poll = _open_polls[path] = _open_polls[path] if running else Poll(path, wanted, port)
    stored = vars(poll._activity)
    if activity not in (None, poll.activity) or any(
        stored.get(k) != v for k, v in settings.items()
    ):
        if not running:
            poll.close()
        raise InputError(
            f"{path.name} already holds a poll of {poll.activity!r} with the settings {stored}. "
            "Name another file for a different one."
        )
    return poll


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
    store = Store(path, {})
    try:
        settings = store.settings()
        activity = find_activity(settings["activity"], **settings["options"])
        return tabulate(store, activity), activity
    finally:
        store.close()
