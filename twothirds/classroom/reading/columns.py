"""Decide which columns hold the guesses, the rounds and the players."""

import re
from collections.abc import Sequence

from twothirds._checks import InputError
from twothirds.classroom.reading.answers import is_number, to_number
from twothirds.classroom.reading.headings import Role
from twothirds.classroom.reading.table import Column


class AmbiguousColumns(InputError):
    """Several columns could hold the guesses. `columns` maps the letter of each to its heading."""

    def __init__(self, candidates: list[Column]) -> None:
        self.columns = {column.letter: column.heading for column in candidates}
        super().__init__(
            f"The answers could be in any of these columns: {_listed(candidates)}. Choose the "
            "column by its letter or heading, or choose several, one for each round."
        )


def _listed(columns: list[Column]) -> str:
    return ", ".join(map(str, columns[:40])) + (", …" if len(columns) > 40 else "")


def named_columns(columns: list[Column], wanted: str | Sequence[str]) -> list[Column]:
    names = [wanted] if isinstance(wanted, str) else wanted
    if not isinstance(names, Sequence) or not names or not all(isinstance(n, str) for n in names):
        raise TypeError(f"column must be a heading, a letter or a list of them, not {wanted!r}.")
    chosen = []
    for name in names:
        text = " ".join(name.split()).casefold()
        found = [column for column in columns if column.heading.casefold() == text]
        found = found or [column for column in columns if column.letter.casefold() == text]
        if not found:
            raise InputError(f"There is no column {name!r}. The columns are {_listed(columns)}.")
        if len(found) > 1:
            raise AmbiguousColumns(found)
        chosen += found
    return chosen


def _is_an_id(column: Column, limits: tuple[float, float]) -> bool:
    """Does an unlabelled column count up row by row, or hold no possible guess?"""
    numbers = [number for number in map(to_number, column.cells) if number is not None]
    counts_up = len(numbers) > 2 and all(n == numbers[0] + i for i, n in enumerate(numbers))
    return counts_up or not any(limits[0] <= number <= limits[1] for number in numbers)


def _counts_rounds(column: Column) -> bool:
    """Does an unlabelled column hold only 1, 2, 3, …, each of them more than once?"""
    values = set(column.cells)
    return values == {str(n + 1) for n in range(len(values))} and 2 * len(values) <= len(
        column.cells
    )


def guess_columns(columns: list[Column], limits: tuple[float, float]) -> list[Column]:
    """One column, or one for each round."""
    plain = [c for c in columns if c.role is Role.GUESS]
    asked = [c for c in columns if c.role is Role.QUESTION and any(map(is_number, c.cells))]
    unknown = [c for c in columns if c.role is Role.UNKNOWN and c.mostly(is_number)]
    if len(plain + asked + unknown) > 1:
        unknown = [c for c in unknown if c.round or not _is_an_id(c, limits)]
    if plain:  # only a column that speaks of guesses or rounds can rival these
        asked = [c for c in asked if "guess" in (c.heading + c.label).casefold() or c.round]
        unknown = []
    candidates = sorted(plain + asked + unknown, key=lambda column: column.index)
    if not candidates:
        headed = [column for column in columns if column.heading]
        raise InputError(
            f"No column holds guesses: the columns are {_listed(headed)}. Choose the column by its "
            "letter or heading."
            if any(column.role is not Role.UNKNOWN for column in headed)
            else "No guesses were found: there are no numbers in digits."
        )
    rounds = [column.round for column in candidates]
    if len(candidates) == 1 or (None not in rounds and len(set(rounds)) == len(rounds)):
        return candidates
    if any(column.heading for column in columns):
        raise AmbiguousColumns(candidates)
    if any(map(_counts_rounds, candidates)):
        raise InputError(
            "There are no headings, and one column seems to count rounds or groups. Add a row of "
            "headings, such as “player,round,guess”."
        )
    return candidates


def round_numbers(guesses: list[Column]) -> list[int]:
    """The round of each column of guesses: as its heading says, or else in order."""
    rounds = [column.round or 0 for column in guesses]
    if all(rounds) and len(set(rounds)) == len(rounds):
        return rounds
    return list(range(1, len(guesses) + 1))


def read_round(text: str) -> int | None:
    number = to_number(re.sub(r"^(round|week|r) ?", "", text, flags=re.IGNORECASE))
    return int(number) if number is not None and number % 1 == 0 and 0 <= number < 10**6 else None


def players(columns: list[Column]) -> list[str]:
    """Who each row is: a name if there is one, then an address, then an ID, or else ""."""
    groups = [[c for c in columns if c.role is role] for role in (Role.NAME, Role.ADDRESS, Role.ID)]
    names, addresses, ids = groups
    names.sort(key=lambda column: not re.search("first|given|fore|vor", column.heading.casefold()))
    first = next((column for column in columns if any(column.cells)), None)
    if first and first.role is Role.UNKNOWN and not any(groups):
        worded = not any(re.match(r"\d+[-/.:]\d+[-/.:]", cell) for cell in first.cells[:5])
        names = (
            [first]
            if worded and (not first.mostly(is_number) or _is_an_id(first, (0, 100)))
            else []
        )
    choices = [
        [" ".join(filter(None, parts)) for parts in zip(*(c.cells for c in names), strict=True)],
        *(column.cells for column in addresses + ids),
    ]
    return [
        next((label for label in labels if label.casefold() not in ("", "anonymous")), "")
        for labels in zip(*filter(None, choices), strict=True)
    ]
