"""How a sheet was read: the role of each cell, what was left out, and any question."""

import re
from collections import defaultdict, namedtuple
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from twothirds._checks import InputError
from twothirds.classroom.reading.answers import Kind, quoted
from twothirds.classroom.reading.words import Says
from twothirds.sheets import Grid, letter

Role = Enum("Role", "ANSWER NAME ROUND GROUP OTHER TITLE HEADING SUM DOUBT")
Block = namedtuple("Block", "titles headings rows")  # of its headings, those that are new


class Doubt(InputError):
    """Two readings are reasonable. `options` maps each to the hints that would settle on it."""

    def __init__(self, question: str, remedy: str, options: dict[str, dict[str, Any]]) -> None:
        super().__init__(f"{question} {remedy}".strip())
        self.question, self.options = question, options


@dataclass
class Hints:
    """What the user has settled."""

    column: Any = None  # the answers: a heading or a letter, or one for each round
    sheet: str | None = None
    group: bool | str = False
    rows: dict[int, bool] = field(default_factory=dict)  # does it count?
    roles: dict[int, Role] = field(default_factory=dict)  # by column
    across: bool | None = None  # is a line of answers one round?

    def __post_init__(self) -> None:
        if not isinstance(self.column, list | tuple):
            self.column = [] if self.column is None else [self.column]
        self.across = bool(self.across) if self.column[1:] else self.across
        if not isinstance(self.rows, dict) or not all(isinstance(row, int) for row in self.rows):
            raise TypeError(f"rows must be like {{7: False, 9: True}}, not {self.rows!r}.")


@dataclass(eq=False, slots=True)
class Column:
    index: int
    heading: str
    cells: dict[int, str]  # by row
    says: Says
    round: int | None
    role: Role | None = None

    def mostly(self, test: Callable[[str], object]) -> bool:
        filled = [cell for cell in self.cells.values() if cell != "-"]
        return bool(filled) and 2 * sum(map(bool, map(test, filled))) >= len(filled)

    def __str__(self) -> str:
        return f"{letter(self.index)} {quoted(self.heading)}".removesuffix(" “”")


class Account:
    """Each stage of reading adds to it. Its notes get saved, so they give rows and never names."""

    def __init__(self, kind: Kind, hints: Hints) -> None:
        self.kind, self.hints, self.across = kind, hints, bool(hints.across)
        self.grid, self.sheet = Grid(), ""
        self.blocks, self.columns, self.answers = list[Block](), list[Column](), list[Column]()
        self.rows = {row: Role.DOUBT for row, counts in hints.rows.items() if not counts}
        self.scenes: dict[int, object] = {}  # equal for rows of one block and round
        self.refused = set[tuple[int, int]]()  # cells, by row and column
        self.records: list[tuple[str, int, Any, str]] = []  # player, round, answer and group
        self.error: InputError | None = None
        self.noted = defaultdict[str, dict[str, int]](dict)  # by kind, each note and its row

    def having(self, role: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role is role]

    def variety(self, column: Column) -> float:
        """1 if its cells all differ within each round, and near 0 if they are much the same."""
        different = {(self.scenes[row], text) for row, text in column.cells.items()}
        return len(different) / max(len(column.cells), 1)

    def note(self, row: int, text: str) -> None:
        self.noted[re.sub(r"“.*”|(?<=olumn )\w+|[-+\d.]+", "", text)][text] = row

    def leave_out(self, row: int, reason: str, role: Role = Role.DOUBT) -> None:
        self.rows[row] = role
        self.note(row, f"Row {row} was left out: {reason}.")

    def notes(self) -> list[str]:
        """A sentence for each thing noted. Three or more of a kind become one."""
        gathered = []
        for alike in self.noted.values():
            (row, first), *others = sorted(zip(alike.values(), alike, strict=True))
            rows = ", ".join(dict.fromkeys(str(n) for n, _ in others[:8])) + " …" * bool(others[8:])
            more = f"{first} Likewise {len(others):,} more{f' (rows {rows})' if row else ''}."
            gathered += [(row, more)] if len(others) > 1 else [(row, first), *others]
        return [note for _, note in sorted(gathered)]

    def table(self) -> Any:
        import pandas as pd  # slow to import

        if self.error:
            raise self.error
        table = pd.DataFrame(self.records, columns=["player", "round", self.kind.name, "group"])
        table["round"] += int(table["round"].min() == 0)  # counted from 0, as programs do
        return table.sort_values("round", kind="stable", ignore_index=True)
