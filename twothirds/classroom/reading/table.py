"""Find the headings of a table, under any titles, and the rows that belong to them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from twothirds.classroom.reading.answers import IsAnswer, is_number, quoted
from twothirds.classroom.reading.files import Rows
from twothirds.classroom.reading.headings import Role, role_of, round_of


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table: its place from 0, its heading, and a cell for each row."""

    index: int
    heading: str
    cells: list[str]
    label: str = ""  # Qualtrics heads a column "Q1", and gives the question's text below

    @cached_property
    def role(self) -> Role:
        role = role_of(self.heading)
        if role in (Role.QUESTION, Role.UNKNOWN) and role_of(self.label) is not Role.UNKNOWN:
            return role_of(self.label)
        return role

    @cached_property
    def round(self) -> int | None:
        return round_of(self.label) or round_of(self.heading)

    @property
    def letter(self) -> str:
        """A, B, … Z, AA, …, as in a spreadsheet."""
        letters, rest = "", self.index + 1
        while rest:
            rest, digit = divmod(rest - 1, 26)
            letters = chr(ord("A") + digit) + letters
        return letters

    def mostly(self, is_answer: IsAnswer) -> bool:
        """Are at least half of its filled cells answers?"""
        filled = [cell for cell in self.cells if cell not in ("", "-")]
        return bool(filled) and 2 * sum(map(is_answer, filled)) >= len(filled)

    def __str__(self) -> str:
        return f"{self.letter} {quoted(self.heading)}" if self.heading else self.letter


@dataclass(frozen=True)
class Table:
    """`titles` are the rows above the headings, and `rows` those below."""

    titles: Rows
    heading_row: int | None
    headings: list[str]
    rows: Rows
    width: int
    labels: Sequence[str] = ()

    def columns(self) -> list[Column]:
        widest = max([self.width, *map(len, self.rows.values())])
        return [
            Column(
                index,
                self.headings[index] if index < len(self.headings) else "",
                [cells[index] if index < len(cells) else "" for cells in self.rows.values()],
                self.labels[index] if index < len(self.labels) else "",
            )
            for index in range(widest)
        ]


def _usual_width(rows: Rows, is_answer: IsAnswer) -> int:
    """The most common width, and the narrowest of those equally common."""
    widths = Counter(len(cells) for cells in rows.values() if any(map(is_answer, cells)))
    return min(widths, key=lambda width: (-widths[width], width), default=1)


def _known(cells: list[str]) -> int:
    return sum(role_of(cell) is not Role.UNKNOWN for cell in cells if cell)


def _could_be_headings(cells: list[str], is_answer: IsAnswer) -> bool:
    numbers = [cell for cell in cells if is_number(cell)]
    counts_rounds = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return not any(map(is_answer, cells)) or (counts_rounds and _known(cells[:1]) == 1)


def find_table(rows: Rows, is_answer: IsAnswer) -> Table:
    """Take the likeliest of the first 30 rows as the headings, if any could be."""
    top = dict(islice(rows.items(), 30))
    width = _usual_width(dict(islice(rows.items(), 500)), is_answer)
    wordy = [row for row, cells in top.items() if _could_be_headings(cells, is_answer)]
    first_answer = next(
        (row for row, cells in top.items() if row not in wordy and len(cells) >= width - 1),
        max(top) + 1,
    )

    def merit(row: int) -> tuple[int, int]:
        return _known(top[row]), sum(map(bool, top[row]))

    # A title may hold a number, so headings that are plain enough count even below one.
    candidates = [row for row in wordy if row < first_answer or _known(top[row]) > 1]
    candidates = [row for row in candidates if 2 * len(top[row]) > width or _known(top[row]) > 1]
    if not candidates:
        titles = {row: cells for row, cells in top.items() if row < first_answer and len(cells) < 2}
        return Table(titles, None, [], {r: c for r, c in rows.items() if r not in titles}, width)
    start = max(candidates, key=merit)
    end, labels = start, []
    for n, row in enumerate(order := list(top)):
        if n > 1 and any('{"ImportId"' in cell for cell in top[row]):
            start, labels, end = order[n - 2], top[order[n - 1]], row  # Qualtrics's three rows
    titles = {row: cells for row, cells in top.items() if row < start}
    body = {row: cells for row, cells in rows.items() if row > end}
    return Table(titles, start, top[start], body, len(top[start]), labels)
