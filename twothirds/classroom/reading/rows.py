"""The role of each row: a title, headings, or part of a block of answers."""

import re
from collections import Counter
from itertools import islice

from twothirds._checks import InputError
from twothirds.classroom.reading.account import Account, Block, Column, Role
from twothirds.classroom.reading.answers import to_number
from twothirds.classroom.reading.words import GROUP, UNCLEAR, Says, is_title, round_in, says, shape
from twothirds.sheets import Cells

_SERIES = re.compile(rf"(?i)(?!q\d|question|response|player|student|{GROUP})\D*(\d\d?)\D*")


def _counts_rounds(cells: Cells) -> bool:
    """Are these headings such as "Name, 1, 2, 3"? The corner may be empty."""
    numbers = [text for text in cells.values() if text.isdigit()]
    counting = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    corner = cells.get(0, "name")
    return counting and not corner.isdigit() and (len(numbers) > 2 or says(corner) != Says.UNKNOWN)


class Rows:
    """Finds a sheet's blocks and their columns, starting from the column with most answers."""

    def __init__(self, account: Account) -> None:
        if absent := account.hints.rows.keys() - account.grid.keys():
            raise InputError(f"There is nothing in row {min(absent)}.")
        self._account, self._kind = account, account.kind
        self._grid = {row: cells for row, cells in account.grid.items() if row not in account.rows}
        sample = dict(islice(self._grid.items(), 500))
        body = [*sample.values()][len(sample) > 3 :]  # a heading may be a number
        found = Counter(at for cells in body for at in cells if self._kind.looks_like(cells[at]))
        self._anchor = min(found, key=lambda at: (-found[at], at), default=0)
        self._wordy = set(filter(self._is_wordy, self._grid.keys() - account.hints.rows.keys()))
        filled = Counter(at for row in sample.keys() - self._wordy for at in sample[row])
        self._main = {at for at, count in filled.items() if 2 * count > filled[self._anchor]}
        self._edge = min(max(self._main, default=0), 200)  # side notes are beyond it
        self._top, self._labels = self._find_headings(found[self._anchor])

    def _is_wordy(self, row: int) -> object:
        cells, text = self._grid[row], self._grid[row].get(self._anchor, "")
        named = {"name", "student", "player"} & {*map(str.lower, cells.values())} and text.isalpha()
        return named or _counts_rounds(cells) or not self._kind.looks_like(text)  # "Name, Went"

    def _find_headings(self, answers: int) -> tuple[int, Cells]:
        """The likeliest row, or 0; and the questions' text, which Qualtrics gives below it."""
        top, merits, above = dict(islice(self._grid.items(), 40)), {}, 0
        for row, cells in top.items():
            if row - 2 in top and any('{"ImportId"' in cell for cell in cells.values()):
                self._account.rows |= {row - 1: Role.HEADING, row: Role.HEADING}
                return row - 2, top.get(row - 1, {})
            known = sum(says(cells[at]) is not Says.UNKNOWN for at in cells if at <= self._edge)
            covered = len(self._main & cells.keys())
            fits = self._anchor in cells and 2 * covered > len(self._main)
            # A title may hold a number, so plain headings count even below a few.
            plain = known > 1 or (fits and covered > 1 and row - 1 not in top)
            if row not in self._wordy:
                above += self._kind.is_valid(cells.get(self._anchor, ""))
            elif (fits and not above) or (plain and 2 * above <= answers):
                merits[row] = covered, known, row + 1 in top and row + 1 not in self._wordy, -row
        rows = [row for row in merits if len(top[row]) > 1 or not is_title(*top[row].values())]
        best = max(rows, key=merits.__getitem__, default=0)
        return next((row for row in rows if self._alike(top[row], top[best])), best), {}

    def _alike(self, cells: Cells, headings: Cells) -> bool:
        pairs = [(cells.get(at, ""), text) for at, text in headings.items() if at in self._main]
        same = [shape(a) == shape(b) or says(a) is says(b) is Says.GUESS for a, b in pairs]
        return 2 * sum(same) > len(same)

    def _titles(self, heads: set[int]) -> dict[int, str]:
        """The rows above the table, and lone words further down that are not a silent player's."""
        grid, lone = self._grid, {}
        for row, cells in grid.items():
            text = " ".join(texts := [cells[at] for at in cells if at <= self._edge])
            if (len(texts) < 2 and row in self._wordy) or (is_title(text) and round_in(text)):
                lone[row] = text
        start = self._top or next((row for row in grid if row not in lone), 0)
        titles = {row: lone.get(row, "") for row in grid if row < start}
        opening = {shape(text) for text in titles.values() if "0" in shape(text)}
        for row, text in lone.items():
            placed = row + 1 in heads or (row - 1 not in grid and row + 2 in grid)
            worded = is_title(text) or says(text) is Says.GUESS or shape(text) in opening
            akin = shape(text) in map(shape, grid.get(row - 1, {}).values())
            if row not in heads and (placed or worded) and not akin:  # "Team 9" under "Team 8"
                titles[row] = text
        return titles

    def lay_out(self) -> None:
        grid, account, blocks = self._grid, self._account, list[Block]()
        headings = grid.get(self._top, {})
        heads = {row for row in self._wordy if row == self._top or self._alike(grid[row], headings)}
        titles, foreign = self._titles(heads), False
        for row, cells in ((row, cells) for row, cells in grid.items() if row not in account.rows):
            if not blocks or ((row in titles or row in heads) and blocks[-1].rows):
                blocks.append(Block([], {}, []))
            worded = row in self._wordy and len(cells) > 1
            if row in titles:
                account.rows[row] = Role.TITLE
                blocks[-1].titles.append(titles[row])
            elif row in heads:
                account.rows[row], foreign = Role.HEADING, False
                blocks[-1].headings.update(cells.items() - headings.items())
            elif foreign := foreign or (worded and not UNCLEAR & {*map(says, cells.values())}):
                account.leave_out(row, "it belongs to a table with other headings")
            else:
                blocks[-1].rows.append(row)
        account.blocks = [block for block in blocks if block.rows]
        account.scenes = {row: n for n, block in enumerate(blocks) for row in block.rows}
        if not account.scenes:
            raise InputError(f"It has no answers. {self._kind.advice}" if grid else "It is empty.")
        for row in (row for row in titles if not is_title(titles[row])):  # or was it an answer?
            last = " ".join(grid[row].values()).split()[-1]
            if row not in self._wordy or self._kind.is_valid(last) or row + 1 in account.scenes:
                account.leave_out(row, "it was taken for a title")
        self._find_columns(account, headings)

    def _find_columns(self, account: Account, headings: Cells) -> None:
        if not _counts_rounds(headings):  # then a number among them is a side note
            headings = {at: text for at, text in headings.items() if to_number(text) is None}
        cells = {at: dict[int, str]() for at in (*headings, *range(self._edge))}
        for row in account.scenes:
            for at, text in self._grid[row].items():
                cells.setdefault(at, {})[row] = text
        nth = {x: match[1] for x in headings.values() if (match := _SERIES.fullmatch(x))}
        series = {x: int(n) for x, n in nth.items() if x.replace(n, str(int(n) - 1 or 2)) in nth}
        for at in sorted(cells):
            heading, label = headings.get(at, ""), self._labels.get(at, "")
            said = says(label if says(heading) in UNCLEAR and label else heading)
            number = round_in(label) or series.get(heading) or round_in(heading)  # "Go 1", "Go 2"
            account.columns.append(Column(at, heading, cells[at], said, number))
        if self._top and not any(c.says != Says.UNKNOWN or c.round for c in account.columns):
            account.note(self._top, f"Row {self._top} was taken for headings.")
