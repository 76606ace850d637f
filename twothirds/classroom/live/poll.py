"""The lecturer's side of a poll."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.classroom.activities import Activity, Guessing
from twothirds.classroom.catalogue import find_activity
from twothirds.classroom.live import network
from twothirds.classroom.live.rehearsal import simulate_round
from twothirds.classroom.live.room import Room, player_name
from twothirds.classroom.live.store import Store
from twothirds.classroom.urns import Urns

if TYPE_CHECKING:
    import pandas as pd

FIRST_PORT = 8023
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that could be taken for another


class Poll:
    """A room that students join from their phones. `open_poll` and `rehearse` make one."""

    def __init__(self, path: Path | None, activity: Activity, port: int | None) -> None:
        from twothirds.classroom.live.server import Server  # tornado is slow to import

        new = {
            "activity": activity.name,
            "options": vars(activity),
            "code": "".join(secrets.choice(_LETTERS) for _ in range(6)),
            "key": secrets.token_urlsafe(12),
            "port": FIRST_PORT,
            "simulated": path is None,
        }
        self.path, self.closed, self.shared = path, False, False
        self._store = Store(path, new)
        stored = self._store.settings()
        self._activity = activity_of(self._store)
        self._room = Room(self._store, self._activity)
        self._server = Server(self._room, stored["port"] if port is None else port)
        self._address = network.LOOPBACK
        self._simulated: list[int] = []
        self._rng = np.random.default_rng(0)
        self.moved = bool(self.players()) and self._server.port != stored["port"]
        self._store.remember("port", self._server.port)

    @property
    def activity(self) -> str:
        """What is being played: "two-thirds", "el-farol", "minority" or "urns"."""
        return self._activity.name

    @property
    def code(self) -> str:
        """The code that students type at `url`."""
        return self._room.settings["code"]

    @property
    def url(self) -> str:
        """The address that students type. Phones can reach it only after `share`."""
        return f"http://{self._address}:{self._server.port}/"

    @property
    def link(self) -> str:
        """A link that needs no code, for the QR code."""
        return f"{self.url}#{self._room.settings['key']}"

    @property
    def round(self) -> int:
        """The latest round's number, or 0 before the first."""
        return self._store.latest_round()[0]

    @property
    def is_open(self) -> bool:
        """Is a round taking answers?"""
        return self._store.latest_round()[1]

    @property
    def answered(self) -> int:
        """How many have answered all of the latest round."""
        asked = len(self._activity.questions(0))
        return sum(len(given) == asked for given in self._store.answers(self.round).values())

    def share(self, address: str | None = None) -> None:
        """Let phones on the local network in, at one of this computer's addresses."""
        if network.on_a_hub():
            raise InputError(network.HUB_ADVICE)
        addresses = network.local_addresses()
        if not addresses:
            raise InputError(
                "This computer is on no network. Join the students' Wi-Fi, or use a form."
            )
        address = _checks.one_of("address", address or addresses[0], addresses)
        self.unshare()
        self._server.share(address)
        self._address, self.shared = address, True

    def unshare(self) -> None:
        """Go back to listening on this computer alone."""
        self._store.check_open()
        self._server.share(None)
        self._address, self.shared = network.LOOPBACK, False

    def open_round(self) -> None:
        """Start the next round. An empty round reopens, and so does the urns' only round."""
        with self._store.lock:
            number, last = self.round, self._store.answers(self.round)
            if self.is_open:
                raise InputError(f"Round {number} is still open. Close it first.")
            number += not number or (bool(last) and not isinstance(self._activity, Urns))
            self._store.set_round(number, True)
            self._room.forget_feedback()
            present = [player for player in self._simulated if player in self._store.nicknames()]
            if present:
                for player, given in simulate_round(
                    self._activity, present, last, self._rng
                ).items():
                    for question, value in given.items():
                        self._store.put_answer(number, player, question, value)

    def close_round(self) -> None:
        """Stop taking answers, and show each student how they did."""
        with self._store.lock:
            if not self.is_open:
                raise InputError("No round is open.")
            self._store.set_round(self.round, False)

    def players(self) -> dict[int, str]:
        """Everyone who has joined, by number."""
        return {n: player_name(n, nickname) for n, nickname in self._store.nicknames().items()}

    def remove(self, player: int) -> None:
        """Delete a player, by number, with their nickname and all their answers."""
        with self._store.lock:
            if _checks.whole("player", player) not in self._store.nicknames():
                raise InputError(f"There is no player {player}. players() lists their numbers.")
            self._store.remove_player(player)
            self._room.forget_feedback()

    def results(self) -> pd.DataFrame:
        """The closed rounds, as `read_guesses` or `read_choices` would return them."""
        return tabulate(self._store, self._activity)

    def close(self) -> None:
        """Stop the server. The file keeps everything, and `open_poll` picks it up again."""
        if not self.closed:
            self._server.stop()
            with self._store.lock:
                self.closed = True
                self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Poll: {self.activity}, {'closed' if self.closed else f'round {self.round}'}>"


def activity_of(store: Store) -> Activity:
    settings = store.settings()
    return find_activity(settings["activity"], **settings["options"])


def tabulate(store: Store, activity: Activity) -> pd.DataFrame:
    """The closed rounds as a table of player, round and guess or choice."""
    import pandas as pd  # slow to import

    with store.lock:
        nicknames, (latest, is_open) = store.nicknames(), store.latest_round()
        rows = [
            (
                player_name(player, nicknames[player]),
                question if isinstance(activity, Urns) else number,
                value,
            )
            for number in range(1, latest + 1 - is_open)
            for player, given in store.answers(number).items()
            for question, value in given.items()
        ]
    columns = ["player", "round", "guess" if isinstance(activity, Guessing) else "choice"]
    return pd.DataFrame(rows, columns=columns).sort_values(
        "round", kind="stable", ignore_index=True
    )
