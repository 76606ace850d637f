"""Read a class's choices between two options: go or stay home, A or B."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from twothirds._checks import InputError
from twothirds.classroom.reading import files, text
from twothirds.classroom.reading.answers import quoted
from twothirds.classroom.reading.columns import AmbiguousColumns
from twothirds.classroom.reading.entries import Entry, Reading
from twothirds.classroom.reading.headings import Role, role_of
from twothirds.classroom.reading.result import tabulate, warn_of
from twothirds.classroom.reading.table import Column
from twothirds.classroom.reading.tabular import read_table

if TYPE_CHECKING:
    import pandas as pd

_SPELLINGS = {
    "Go": r"(i'll |i will |i )?go( to the bar| out)?|going|went|yes",
    "Stay home": r"(i'll |i will |i )?stay(ed|ing)?( at)?( home| in)?|home|no",
    "A": r"(urn |side |option )?a",
    "B": r"(urn |side |option )?b",
}
_CHOICE = re.compile(
    rf"(?:{'|'.join(f'(?P<o{n}>{s})' for n, s in enumerate(_SPELLINGS.values()))})[.!]?", re.I
)
_OPTIONS = list(_SPELLINGS)
_IN_ORDER = re.compile(r"(q|question|response) ?\d+", re.I)  # numbered by the form, not by us


def read_choices(
    source: files.Source, column: str | Sequence[str] | None = None, *, sheet: str | None = None
) -> pd.DataFrame:
    """Read choices from the same layouts as `read_guesses`, with the same warnings and limits.

    The result has the columns `player`, `round` and `choice`, which is "Go", "Stay home", "A" or
    "B", however it was spelled. For the urns, `round` is the number of the form's question.

    >>> import io
    >>> read_choices(io.StringIO("Name,Week 1,Week 2\\nRed team,go,stay at home"))
         player  round     choice
    0  Red team      1         Go
    1  Red team      2  Stay home
    """
    choices, notes = choices_and_notes(source, column, sheet=sheet)
    warn_of(notes)
    return choices


def choices_and_notes(
    source: files.Source, column: str | Sequence[str] | None = None, *, sheet: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    content = files.load(source, sheet, _is_choice)
    rows, delimiter = text.split(content) if isinstance(content, str) else (content, "xlsx")
    if not rows:
        raise InputError("No choices were found: it is empty.")
    if not delimiter and column is not None:  # a typed list is one column
        rows = {row: [" ".join(words)] for row, words in rows.items()}
    if (
        column is None
        and len(rows) == 1
        and all(map(_is_choice, cells := next(iter(rows.values()))))
    ):
        reading = Reading([Entry(min(rows), "", 1, cell) for cell in cells])
    elif delimiter or column is not None:
        reading = read_table(rows, delimiter, column, _is_choice, _choice_columns)
    else:
        reading = _read_typed(rows)
    return tabulate(reading, "choice", _read_choice)


def _is_choice(cell: str) -> bool:
    return bool(_CHOICE.fullmatch(cell))


def _read_choice(cell: str) -> str:
    if match := _CHOICE.fullmatch(cell):
        return _OPTIONS[int(str(match.lastgroup)[1:])]
    if cell in ("", "-"):
        raise InputError("there is no answer")
    raise InputError(f"{quoted(cell)} is not Go, Stay home, A or B")


def _choice_columns(columns: list[Column]) -> list[Column]:
    never = (Role.NAME, Role.ADDRESS, Role.ID, Role.OTHER)
    found = [c for c in columns if c.role not in never and c.mostly(_is_choice)]
    if not found:
        raise InputError(
            "No column holds choices such as Go, Stay home, A or B. If the form gave numbers in "
            "their place, export it again with the answers as text."
        )
    if len(found) > 1 and not any(column.heading for column in found):
        return found[1:] if found[0].index == 0 and len(set(found[0].cells)) > 2 else found
    rounds = {column.round for column in found}
    numbered = None not in rounds and len(rounds) == len(found)
    in_order = rounds == {None} and all(_IN_ORDER.fullmatch(column.heading) for column in found)
    if len(found) > 1 and not (numbered or in_order):
        raise AmbiguousColumns(found)
    return found


def _read_typed(rows: files.Rows) -> Reading:
    """A choice on each line, perhaps after a name."""
    reading, round_ = Reading(), 1
    for row, words in rows.items():
        start = next((n for n in range(len(words)) if _is_choice(" ".join(words[n:]))), None)
        if named := text.round_named_by(words):
            round_ = named
        elif start is not None:
            reading.entries.append(
                Entry(row, " ".join(words[:start]), round_, " ".join(words[start:]))
            )
        elif reading.entries or role_of(" ".join(words)) is Role.UNKNOWN:
            reading.leave_out(row, "it does not end in Go, Stay home, A or B")
    return reading
