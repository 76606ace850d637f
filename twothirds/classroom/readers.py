"""Read a class's answers from whatever they were collected in."""

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from twothirds import _checks, sheets
from twothirds._checks import InputError
from twothirds.classroom.export import remembered
from twothirds.classroom.reading import columns, players, rows, typed
from twothirds.classroom.reading.account import Account, Doubt, Hints
from twothirds.classroom.reading.answers import Choices, Guesses, Kind

if TYPE_CHECKING:
    import pandas as pd


class AnswerWarning(UserWarning):
    """An answer was left out, or needs a second look."""


def read_guesses(
    source: sheets.Source,
    column: str | Sequence[str] | None = None,
    limits: tuple[float, float] | None = None,
    *,
    sheet: str | None = None,
    group: bool | str = False,
    rows: dict[int, bool] | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Read a typed list, a spreadsheet or a form's export into `player`, `round` and `guess`.

    `group=True`, or a heading, adds `group`. An `AnswerWarning` tells of whatever was left out. An
    ambiguous file's error asks for a `sheet`, a `column` (or several), or whether `rows` count.
    An export's rules become the table's `attrs`. The `limits` are the export's, or else 0 to 100.

    >>> import io
    >>> read_guesses(io.StringIO("Red team 33,5\\nBlue team 22%")).to_numpy().tolist()
    [['Red team', 1, 33.5], ['Blue team', 1, 22.0]]
    """
    rules = remembered(book := sheets.Book(source, encoding))
    limits = rules.get("limits", (0, 100)) if limits is None else limits
    kind = Guesses(_checks.interval("limits", limits))
    return _told(read_sheet(book, kind, Hints(column, sheet, group, rows or {})), rules)


def read_choices(
    source: sheets.Source,
    column: str | Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    group: bool | str = False,
    rows: dict[int, bool] | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Like `read_guesses`, with a `choice` of "Go", "Stay home", "A" or "B", however spelled.

    >>> import io
    >>> read_choices(io.StringIO("Name,Week 1,Week 2\\nRed team,go,don't go")).choice.tolist()
    ['Go', 'Stay home']
    """
    hints, book = Hints(column, sheet, group, rows or {}), sheets.Book(source, encoding)
    return _told(read_sheet(book, Choices(), hints), remembered(book))


def _told(account: Account, rules: dict[str, Any]) -> "pd.DataFrame":
    table, notes = account.table(), account.notes()
    if not account.hints.group and (groups := table.pop("group").nunique()) > 1:
        notes.append(f"{groups:,} groups were pooled. To keep them apart, give group=True.")
    for note in notes:  # with no registry, Python shows a warning again when the cell is run again
        warnings.warn_explicit(note, AnswerWarning, "answers", 1, registry=None)
    table.attrs = rules
    return table


def read_sheet(book: sheets.Book, kind: Kind, hints: Hints) -> Account:
    """If the sheet cannot be read, the account goes as far as it got, and holds the `error`."""
    account = Account(kind, hints)
    try:
        (typed.lay_out if book.text and hints.sheet is None else _choose_sheet)(book, account)
        rows.Rows(account).lay_out()
        columns.assign_roles(account)
        players.Players(account).record()
    except InputError as error:
        account.error = error
    return account


def _choose_sheet(book: sheets.Book, account: Account) -> None:
    name, is_answer, grids = account.hints.sheet, account.kind.looks_like, book.sheets
    if name is not None and name not in grids:
        names = ": it is not a workbook" if book.text else f", only {str([*grids])[1:-1]}"
        raise InputError(f"There is no sheet {name!r}{names}.")
    found = [n for n in grids if any(any(map(is_answer, x.values())) for x in grids[n].values())]
    account.sheet = name or [*found, *grids, ""][0]
    account.grid = grids.get(account.sheet, {})
    if name is None and len(found) > 1:
        question = f"Several sheets hold answers: {', '.join(map(repr, found))}."
        raise Doubt(question, "Name one as the sheet.", {n: {"sheet": n} for n in found[:12]})
