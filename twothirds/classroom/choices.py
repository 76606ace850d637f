"""Choices between a lecturer's own gambles, from a form or an export."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from twothirds import sheets
from twothirds._checks import InputError
from twothirds.classroom.activities.gambles import PROMPT, Gambles
from twothirds.classroom.export import exported, remembered
from twothirds.classroom.readers import AnswerWarning, read_sheet
from twothirds.classroom.reading.account import Account, Hints, Role
from twothirds.classroom.reading.answers import Choices
from twothirds.classroom.reading.columns import AmbiguousColumns

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["player", "question", "repetition", "choice"]


def export_hints(book: sheets.Book, hints: Hints) -> Hints | None:
    """If this is a saved table of results, how to read it: a question as a round, and so on."""
    places = exported(book, "repetition")[0]
    if not set(COLUMNS) <= places.keys():
        return None
    roles = dict(zip(COLUMNS, (Role.NAME, Role.ROUND, Role.GROUP, Role.ANSWER), strict=True))
    return replace(hints, roles={at: roles.get(name, Role.OTHER) for name, at in places.items()})


def read_form(book: sheets.Book, hints: Hints, activity: Gambles | None) -> Account:
    """Headings need no numbers if there is just one column of choices for each question."""
    account = read_sheet(book, Choices(), export_hints(book, hints) or hints)
    if activity and isinstance(doubt := account.error, AmbiguousColumns):
        columns = list(doubt.columns)
        if len(columns) == len(activity.pairs) * activity.repetitions:
            return read_sheet(book, Choices(), replace(hints, column=columns, across=False))
    return account


def mentions(account: Account, text: str) -> bool:
    """Is it in the first rows, where forms put their questions?"""
    top = islice(account.grid.values(), 9)
    return any(text.lower() in x.lower() for cells in top for x in cells.values())


def as_results(
    account: Account, activity: Gambles | None, saved: bool, swapped: bool | None
) -> pd.DataFrame:
    """From what the reader made of an export, or of the form for this `activity`."""
    choices = account.table()
    if not saved:
        if activity is None:
            raise InputError(
                "A form's export does not say what was asked. Give its pairs: add pairs=[...] to "
                "the call, with the list that the form was made from, and run it again."
            )
        if swapped not in (None, True, False):
            raise TypeError(f"swapped must be True or False, not {swapped!r}.")
        table = activity.from_form(choices, swapped is None or bool(swapped))
        if swapped is None and activity.repetitions > 1 and not mentions(account, PROMPT):
            raise InputError(
                "The headings do not say which side each gamble was on. Give swapped=True if the "
                "sides change in every second repetition, or swapped=False if they never do."
            )
    elif choices["group"].str.fullmatch(r"[1-9]\d{0,2}(\.0+)?").all():
        times = choices["group"].astype(float).astype("int64")
        table = choices.assign(question=choices["round"], repetition=times)
    else:
        raise InputError("Each repetition must be a whole number from 1.")
    person = table.groupby("player", sort=False).ngroup()
    order = np.lexsort((table["question"], table["repetition"], person))
    return table[COLUMNS].iloc[order].reset_index(drop=True)


def read_gambles(
    source: sheets.Source,
    pairs: Sequence[Any] | None = None,
    repetitions: int = 2,
    *,
    swapped: bool | None = None,
    column: str | Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read choices between your own `pairs` into `player`, `question`, `repetition` and `choice`.

    `source` is a form's export, with the pairs in order and then again for each repetition. Unless
    `widgets.form_questions` worded it, say whether every second repetition has its sides `swapped`.
    A table saved by `export_answers` needs no pairs. "A" is a pair's first gamble.

    >>> import io
    >>> from twothirds.choice import Gamble
    >>> form = io.StringIO("Name,Choice 1,Choice 2\\nRed team,Urn A,Urn B")
    >>> pairs = [(Gamble.even(40), Gamble.even(0, 100))]
    >>> read_gambles(form, pairs, swapped=True).to_numpy().tolist()
    [['Red team', 1, 1, 'A'], ['Red team', 1, 2, 'A']]
    """
    activity = None if pairs is None else Gambles(pairs=pairs, repetitions=repetitions)
    book, hints = sheets.Book(source, encoding), Hints(column, sheet)
    saved, account = export_hints(book, hints), read_form(book, hints, activity)
    table = as_results(account, activity, bool(saved), swapped)
    for note in account.notes():
        warnings.warn_explicit(note, AnswerWarning, "answers", 1, registry=None)
    table.attrs = remembered(book)
    return table
