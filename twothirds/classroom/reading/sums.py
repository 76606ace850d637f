"""Tell a lecturer's own sums from the players, by their labels or, in any language, arithmetic."""

from collections import defaultdict, namedtuple
from collections.abc import Iterator
from statistics import fmean, median

from twothirds.classroom.reading.account import Account, Doubt, Role
from twothirds.classroom.reading.answers import to_number
from twothirds.classroom.reading.words import Says, hints_at_sum, is_sum, shape

SURE, ASK, WARN = 6, 3, 2  # points of evidence. Now and then a guess earns a few by chance.
Line = namedtuple("Line", "row label values")


def set_aside(account: Account, names: dict[int, str]) -> list[int]:
    """The rows in `names` that are players'. The rest go into the account."""
    scenes, last = defaultdict(list), max(column.index for column in account.answers)
    for row in names:
        texts = [x for at, x in account.grid[row].items() if at < last and to_number(x) is None]
        values = {c: to_number(c.cells.get(row, "")) for c in account.answers}
        if row not in account.hints.rows and any(map(is_sum, {names[row], *texts[:1]})):
            account.leave_out(row, "it is a summary, not a player", Role.SUM)
        elif row not in account.hints.rows and {"Survey Preview", "preview"} & {*texts[1:]}:
            account.leave_out(row, "it is the form's own preview")
        elif any(account.kind.looks_like(c.cells.get(row, "")) for c in values):
            values = {column: x for column, x in values.items() if x is not None}
            scenes[account.scenes[row]].append(Line(row, names[row] or "".join(texts[:1]), values))
    for lines in () if account.across else scenes.values():
        _judge(account, lines, at_foot=True)
        _judge(account, [x for x in reversed(lines) if x.row not in account.rows], at_foot=False)
    return [row for row in names if row not in account.rows]


def _judge(account: Account, lines: list[Line], at_foot: bool) -> None:
    """Is each of the last few lines a sum? Amid players, only arithmetic beyond doubt shows it."""
    for n in (n for n in range(3, len(lines))[-8:] if lines[n].row not in account.hints.rows):
        line, players = lines[n], [x for x in lines[:n] if x.row not in account.rows]
        fit, oddness = _fit(line, players), _oddness(account, line.row, players)
        trailing = all(_fit(x, players) or hints_at_sum(x.label) for x in lines[n + 1 :])
        hint = hints_at_sum(line.label) or (line.label in ("n", "N") and n in line.values.values())
        points = fit + trailing * (5 * hint + at_foot * oddness)
        if not hint and max(fit, oddness + 1) < SURE and _could_be_luck(line, players[-1]):
            points = min(points, WARN + (not players[-1].label))
        likely = at_foot and players[-1].label  # where a lecturer's sums mostly are
        doubt = f"Row {line.row} could be a player's, or a sum such as the average."
        if points >= SURE:
            account.leave_out(line.row, "it is a summary, not a player", Role.SUM)
        elif trailing and likely and fit and points >= ASK:
            ways = {"A player": {line.row: True}, "A sum": {x.row: False for x in lines[n:]}}
            remedy = f"Give rows={{{line.row}: True}} to count it, or False."
            raise Doubt(doubt, remedy, {text: {"rows": rows} for text, rows in ways.items()})
        elif trailing and oddness >= 0 and points >= (WARN if likely else ASK):
            account.note(line.row, f"{doubt} It was counted.")


def _could_be_luck(line: Line, player: Line) -> bool:
    """Is it named like a player, in a language that we read, with guesses like 21, 12.5 or 33.3?"""
    usual = all(x % 0.5 == 0 or abs(9 * x - round(9 * x, -2)) < 0.7 for x in line.values.values())
    foreign = any(column.heading and column.says is Says.UNKNOWN for column in line.values)
    return usual and not foreign and bool(line.label) == bool(player.label)


def _oddness(account: Account, row: int, players: list[Line]) -> int:
    """Points for standing apart; or against, for having a time, an ID or the like as players do."""
    others = account.having(Role.NAME) + account.having(None)[:50]
    rows = [row, *(x.row for x in players[-10:])]
    own, *theirs = ({(c, shape(c.cells[n])) for c in others if n in c.cells} for n in rows)
    if (usual := set.intersection(*theirs)) & own:
        return -4
    gap = row - 1 not in account.grid and players[-1].row - 1 in account.grid
    return 5 if account.rows.get(row - 1) is Role.SUM else 4 * bool(gap or usual)


def _fit(line: Line, players: list[Line]) -> int:
    """Points for being the same sum in each column, and for more decimals than any guess."""
    pairs = [(x, [p.values[c] for p in players if c in p.values]) for c, x in line.values.items()]
    sums = zip(*(_matches(x, above) for x, above in pairs if len(set(above)) > 2), strict=True)
    finer = all(_places(x) > max(map(_places, set(above)), default=9) for x, above in pairs)
    totals = [sum(points) if max(points) > 1 else 1 for points in sums if all(points)]
    return max(totals, default=0) + 2 * (finer and bool(pairs))


def _places(number: float) -> int:
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])


def _matches(value: float, above: list[float]) -> Iterator[int]:
    """For each sum of the guesses `above`, points for the surprise that it rounds to `value`."""
    mean, low, high = fmean(above), min(above), max(above)
    winner = min(above, key=lambda guess: abs(guess - 2 / 3 * mean))
    sums = mean, 2 / 3 * mean, sum(above), mean / 2, winner, low, high, median(above), len(above)
    for n, miss in enumerate(abs(value - x) for x in sums):
        telling = n < 3 and (high - low >= 20 or value % 1)  # or many a guess would be as near
        points = 2 + (miss < 0.051) + (miss < 0.0051) + 2 * (value > 3 * high) if telling else 1
        yield points if miss <= 0.51 / 10 ** _places(value) else 0
