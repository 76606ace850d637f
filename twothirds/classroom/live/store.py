"""A poll's SQLite file. Each write, or each `transaction`, is on the disk when it returns."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twothirds._checks import InputError
from twothirds.classroom.activities import Answer, Answers

APPLICATION_ID = 0x32337264  # "23rd"
FORMAT = 1  # a change to the tables raises this, and brings a migration from every earlier format

_TABLES = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT, token_hash TEXT UNIQUE NOT NULL, nickname TEXT NOT NULL
);
CREATE TABLE rounds (number INTEGER PRIMARY KEY, open INTEGER NOT NULL);
CREATE TABLE answers (
    round INTEGER NOT NULL REFERENCES rounds,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    question INTEGER NOT NULL,
    value NOT NULL,
    PRIMARY KEY (round, player, question)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""


class Store:
    """`path` is None for a poll kept in memory. `settings` are stored only if the file is new.

    With no `settings`, the file must be a poll already.

    The server's thread and the lecturer's share it. Hold `lock` to make several calls as one.
    """

    def __init__(self, path: Path | None, settings: dict[str, Any] | None) -> None:
        self.lock, self._closed = threading.RLock(), False
        try:
            self._db = sqlite3.connect(
                path or ":memory:", check_same_thread=False, isolation_level=None
            )
        except sqlite3.Error as error:
            raise InputError(
                f"The poll {path} cannot be opened ({error}). Is its folder there?"
            ) from None
        try:
            self._prepare(path, settings)
        except sqlite3.Error as error:
            self._db.close()
            raise InputError(
                f"{path} cannot be opened as a poll ({error}). Name another file."
            ) from None
        except InputError:
            self._db.close()
            raise

    def _prepare(self, path: Path | None, settings: dict[str, Any] | None) -> None:
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        if settings is not None and not self._run("SELECT name FROM sqlite_master"):
            self._db.executescript(_TABLES)
            for name, value in settings.items():
                self.remember(name, value)
            self._run("COMMIT")
        if self._run("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise InputError(f"{path} is some other database, not a poll. Name another file.")
        if self._run("PRAGMA user_version")[0][0] > FORMAT:
            raise InputError(
                f"{path} was made by a newer version of the course. Update to open it."
            )

    def check_open(self) -> None:
        if self._closed:
            raise InputError(
                "This poll has been closed. open_poll picks a stored one up again. A rehearsal is "
                "not stored, so take its results() before closing it."
            )

    def _run(self, sql: str, *values: Any) -> list[Any]:
        with self.lock:
            self.check_open()
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.lock, self._db:
            self._run("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        with self.lock:
            self._closed = True
            self._db.close()

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._run("SELECT * FROM settings")}

    def remember(self, name: str, value: Any) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def add_player(self, token_hash: str, nickname: str) -> int:
        with self.lock:
            self._run(
                "INSERT INTO players (token_hash, nickname) VALUES (?, ?)", token_hash, nickname
            )
            return self._run("SELECT last_insert_rowid()")[0][0]

    def find_player(self, token_hash: str) -> tuple[int, str] | None:
        found = self._run("SELECT id, nickname FROM players WHERE token_hash = ?", token_hash)
        return found[0] if found else None

    def remove_player(self, player: int) -> None:
        self._run("DELETE FROM players WHERE id = ?", player)

    def nicknames(self) -> dict[int, str]:
        return dict(self._run("SELECT id, nickname FROM players ORDER BY id"))

    def count_players(self) -> int:
        return self._run("SELECT count(*) FROM players")[0][0]

    def latest_round(self) -> tuple[int, bool]:
        """Its number, 0 before the first, and whether it is open."""
        found = self._run("SELECT number, open FROM rounds ORDER BY number DESC LIMIT 1")
        return (found[0][0], bool(found[0][1])) if found else (0, False)

    def set_round(self, number: int, is_open: bool) -> None:
        sql = "INSERT INTO rounds VALUES (?, ?) ON CONFLICT (number) DO UPDATE SET open = ?"
        self._run(sql, number, is_open, is_open)

    def put_answer(self, round_: int, player: int, question: int, value: Answer) -> None:
        self._run("REPLACE INTO answers VALUES (?, ?, ?, ?)", round_, player, question, value)

    def answers_of(self, round_: int, player: int) -> dict[int, Answer]:
        sql = "SELECT question, value FROM answers WHERE round = ? AND player = ?"
        return dict(self._run(sql, round_, player))

    def answers(self, round_: int) -> Answers:
        found: Answers = {}
        sql = (
            "SELECT player, question, value FROM answers WHERE round = ? ORDER BY player, question"
        )
        for player, question, value in self._run(sql, round_):
            found.setdefault(player, {})[question] = value
        return found
