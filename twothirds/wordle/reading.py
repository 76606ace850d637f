"""Turn the contest's workbook, or a spreadsheet's copy of it, into a table."""

import re
from datetime import datetime, timedelta
from itertools import islice
from statistics import median
from typing import Any

from twothirds._checks import InputError
from twothirds.sheets import Book, Cells, Grid, Source

TRIES, COUNTS = [f"tries_{n}" for n in "123456x"], ["contest", "hard_mode", "reports"]
# Each column by the contest's heading or by our own name, with all but letters and digits removed.
HEADINGS = {"date": "date", "contest": "contest(number)?", "word": "word"}
HEADINGS |= {"reports": "numberofreportedresults|reports", "hard_mode": "(numberin)?hardmode"}
HEADINGS |= {x: f"{n}(ormore)?tr(y|ies)x?|(tries)?{x[-1]}" for n, x in enumerate(TRIES, 1)}
_FIVE, _DATED = re.compile(r" *[^\W\d]{5} *$"), re.compile(r"\w+\W+\w+\W+\d\d")
FIRST_PUZZLE, SPREADSHEET_DAY_0 = datetime(2021, 6, 19), datetime(1899, 12, 30)


def read_table(source: Source) -> Any:
    """The days, oldest first, with the words exactly as typed."""
    import pandas as pd

    found = [(*_columns(grid), grid) for grid in Book(source, as_typed=True).sheets.values()]
    columns, start, grid = max(found, key=lambda sheet: len(sheet[0]), default=({}, 0, {}))
    if absent := ", ".join(name for name in HEADINGS if name not in columns):
        raise InputError(f"This is not the contest's table: no column holds {absent}.")
    rows = {n: {name: grid[n].get(at, "") for name, at in columns.items()} for n in grid}
    days = [_day(n, x) for n, x in rows.items() if n > start and sum(map(bool, x.values())) > 1]
    if (table := pd.DataFrame(days, columns=list(HEADINGS))).empty:
        raise InputError("The table has its headings, but no days below them.")
    if ((table.date - FIRST_PUZZLE).dt.days != table.contest).mean() > 0.5:
        raise InputError("The dates do not fit the contest numbers: 202 was on 7 January 2022.")
    if abs(table[TRIES].sum(axis=1).median() - 1) < 0.05:  # shares, not percentages
        table[TRIES] = (100 * table[TRIES]).round(8)
    whole = {name: "int64" for name in table.select_dtypes("number") if not any(table[name] % 1)}
    return table.astype(whole).sort_values("date", kind="stable", ignore_index=True)


def _headed(row: Cells) -> dict[str, int]:
    plain = {re.sub(r"[\W_]", "", x.lower()): at for at, x in row.items() if "mode %" not in x}
    return {name: plain[x] for name in HEADINGS for x in plain if re.fullmatch(HEADINGS[name], x)}


def _columns(grid: Grid) -> tuple[dict[str, int], int]:
    """Where each column is, by its heading or else by what it holds; and the row above the days."""
    top = {n: dict(islice(row.items(), 100)) for n, row in islice(grid.items(), 100)}
    days = [n for n, row in top.items() if sum(_number(x) >= 0 for x in row.values()) > 7]
    start = max((n for n in top if n not in days), key=lambda n: len(_headed(top[n])), default=0)
    if len(found := _headed(top.get(start, {}))) == len(HEADINGS) or not days:
        return found, start
    day = {at: text for at, text in top[days[0]].items() if at not in found.values()}
    sizes = {at: median(_number(top[n].get(at, "0")) for n in days) for at in day}
    words, dates = ([at for at in day if form.match(day[at])] for form in (_FIVE, _DATED))
    counts = sorted((at for at in day if sizes[at] > 100), key=sizes.__getitem__)
    shares = [at for at in day if sizes[at] <= 100]
    in_order = all(sizes[at] >= sizes[shares[0]] for at in shares)  # 1 try is the rarest
    for names, places in (["word"], words), (["date"], dates), (COUNTS, counts), (TRIES, shares):
        missing = [name for name in names if name not in found]
        if len(missing) == len(places) and (in_order or missing != TRIES):
            found |= zip(missing, places, strict=True)
    return found, days[0] - 1


def _number(text: str) -> float:
    """NaN if it is none. Only counts pass 100, and they have no fractions: "1.234" is 1,234."""
    if re.fullmatch(r"[1-9]\d{0,2}([,.'’\s]\d{3})+([.,]0{1,2})?", text := text.strip()):
        return int(re.sub(r"[.,]0{1,2}$|\D", "", text))
    plain = re.fullmatch(r"(\d*[.,]?\d+(e[-+]?\d\d?)?) ?%?", text, re.IGNORECASE)
    return float(plain[1].replace(",", ".") if plain else "nan")


def _day(row: int, cells: dict[str, str]) -> dict[str, Any]:
    day: dict[str, Any] = {name: _number(cells[name].strip(" %") + "%") for name in TRIES}
    day |= {name: _number(cells[name]) for name in COUNTS}
    day |= {"word": cells["word"], "date": _date(cells["date"].strip(), day["contest"])}
    faults = {x: "a whole number" for x in COUNTS if not (day[x] % 1 == 0 and day[x] < 1e15)}
    faults |= {} if day["date"] else {"date": "a date, such as 2022-12-31"}
    for name, wanted in (faults | {x: "a percentage" for x in TRIES if not day[x] <= 100}).items():
        raise InputError(f"Row {row}: {name} must be {wanted}, not {cells[name][:30]!r}.")
    return day


def _date(text: str, contest: float) -> Any:
    """Is 01/02/22 in January or February? The contest's number settles it. None if it cannot."""
    from dateutil.parser import parse

    orders = [(False, True), *[(False, False), (True, False)] * (not re.match(r"\d{4}\D", text))]
    try:
        due = FIRST_PUZZLE + timedelta(contest)
        if days := re.fullmatch(r"(\d{1,5})([.,]0+)?", text):  # a spreadsheet's, or a row's number
            return SPREADSHEET_DAY_0 + timedelta(int(days[1])) if len(days[1]) > 4 else due
        dates = {parse(text, default=due, dayfirst=d, yearfirst=y).date() for d, y in orders}
        (only,) = dates & {due.date()} or dates
    except (ValueError, OverflowError):
        return None
    return datetime(only.year, only.month, only.day)
