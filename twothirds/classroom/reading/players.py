"""Given each column's role: who gave each answer, and in which round and group."""

import re
from collections import Counter
from itertools import product
from statistics import mode

from twothirds._checks import InputError
from twothirds.classroom.reading import sums
from twothirds.classroom.reading.account import Account, Column, Role
from twothirds.classroom.reading.answers import to_number
from twothirds.classroom.reading.words import WHO, is_title, round_in
from twothirds.sheets import letter

_DISARMED = re.compile(r"^'(?='*[=+\-@])")  # as exports write text that looks like a formula


class Players:
    def __init__(self, account: Account) -> None:
        self._account, self._answers, names = account, account.answers, account.having(Role.NAME)
        self._rounds, self._groups = account.having(Role.ROUND), account.having(Role.GROUP)
        self._groups.sort(key=lambda c: c.heading != "session.code")  # oTree's come in any order
        parts = [column for column in names if column.says not in WHO[1:]]
        parts.sort(key=lambda c: not c.heading.lower().startswith(("first", "giv", "fore", "vor")))
        self._tiers = [parts, *([c] for said in WHO[1:] for c in names if c.says is said)]
        self._seats, self._first_rows = Counter[object](), dict[object, int]()

    def _name(self, row: int, answer: Column) -> str:
        """A name if there is one, or an address, or an ID. Tables side by side have one each."""
        if self._account.across and (self._rounds or self._answers[len(answer.cells) :]):
            return answer.heading * (not is_title(answer.heading))  # a column for each player
        for tier in self._tiers:
            parts = {c.heading or c: c for c in tier if c.index < answer.index}.values() or tier
            name = " ".join(column.cells[row] for column in parts if row in column.cells)
            if name.casefold() not in ("", "anonymous"):
                return _DISARMED.sub("", name)
        return ""

    def record(self) -> None:
        """Known players start their next round. New ones start a group, unless a round is named."""
        account, answers, alone = self._account, self._answers, len(self._account.blocks) == 1
        apart = len({column.round or n for n, column in enumerate(answers, 1)}) == len(answers)
        numbers = {c: (apart and c.round) or n for n, c in enumerate(answers, start=1)}
        met, latest = dict[str, str](), Counter[str]()  # each player's group; each group's round
        stacked, group = len(answers) == 1 or account.across, "All" if alone else "Block 1"
        for n, (titles, headings, block) in enumerate(account.blocks, start=1):
            own = {c: round_in(headings.get(c.index, "")) for c in answers}  # "Round 3", "Round 4"
            if alone:  # the sheet's own title, such as "Week 3", names no round or group
                titles = [x for x in titles if x[:5].lower() == "round" and not answers[0].heading]
            label = next((title for title in reversed(titles) if title and not round_in(title)), "")
            headed = own[answers[0]] if n > 1 else answers[0].round
            given = next(filter(None, map(round_in, titles)), headed)
            names = {row: self._name(row, answers[0]) for row in block}
            for rows, these in self._passes(sums.set_aside(account, names), names):
                known = [met[name] for name in these if name in met]
                new = is_title(label) or (len(these) > 2 * len(known) and (label or not given))
                group = (label or f"Block {n}") if new and not alone else mode(known or [group])
                round_ = latest[group] = given or latest[group] + 1
                if round_ > 1 and stacked and not (given or self._rounds):
                    account.note(rows[0], f"Row {rows[0]} was taken to begin round {round_}.")
                met, label, given = met | dict.fromkeys(these, group), "", 0
                for row, c in product(rows, answers):
                    if row in c.cells or not account.across:  # lists may differ in length
                        self._add(row, c, round_ if stacked else own[c] or numbers[c], group)
        if not account.records:
            raise InputError(" ".join(["No answers were found.", *account.notes()[:3]]))

    def _passes(self, rows: list[int], names: dict[int, str]) -> list[tuple[list[int], set[str]]]:
        """Split the rows wherever the same players come round again. After a gap, fewer need to."""
        passes = list[tuple[list[int], set[str]]]()
        plain = not (self._rounds or self._groups or self._answers[1:])
        for n, row in enumerate(rows):
            gap, ahead = row - rows[n - 1] > 1, rows[n : n + 5]
            again = n and len(passes[-1][1] & {*map(names.get, ahead)}) > (2 if gap else 4)
            if not n or (plain and again and (gap or len(passes[-1][0]) == len(passes[-1][1]))):
                passes.append(([], set()))
            elif plain and gap and n > 2 and row + 2 in ahead[2:]:
                self._account.note(row, f"Row {row} follows a gap, and was counted.")
            passes[-1][0].append(row)
            passes[-1][1].update({names[row]} - {""})
        return passes

    def _add(self, row: int, answer: Column, round_: float | None, group: str) -> None:
        account, name = self._account, self._name(row, answer)
        for column in self._rounds:
            text = column.cells.get(row, "")
            round_ = round_in(text) or round_in(f"{text} round") or to_number(text)
        own = [c.cells.get(row, "(none)") for c in self._groups if c.round in (None, answer.round)]
        group = answer.heading if account.across and is_title(answer.heading) else group
        group = _DISARMED.sub("", " / ".join(own) or group)
        self._seats[round_] += 1
        try:
            value = account.kind.read(answer.cells.get(row, ""), answer.heading)
            if round_ is None or round_ % 1 or not 0 <= round_ < 1e6:
                raise InputError("its round is not a whole number")
        except InputError as reason:
            where = f", column {letter(answer.index)}," if len(self._answers) > 1 else ""
            account.refused.add((row, answer.index))
            account.note(row, f"Row {row}{where} was left out: {reason}.")
            return
        account.records.append((name or f"Player {self._seats[round_]}", int(round_), value, group))
        if name and (first := self._first_rows.setdefault((name, round_, group), row)) != row:
            account.note(row, f"Rows {first} and {row} have the same player. Both count.")
