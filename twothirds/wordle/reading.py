"""Turn the contest's workbook, or a spreadsheet's CSV of it, into a table."""

import csv
import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from twothirds import _checks
from twothirds._checks import InputError

if TYPE_CHECKING:
    import pandas as pd

Source = str | os.PathLike[str] | IO[str] | IO[bytes]

TRIES = [*(f"tries_{n}" for n in range(1, 7)), "tries_x"]
# Each column by the contest's heading or by our own name, with all but letters and digits removed.
HEADINGS = {
    "date": "date",
    "contest": "contest(number)?",
    "word": "word",
    "reports": "numberofreportedresults|reports",
    "hard_mode": "(numberin)?hardmode",
    **{f"tries_{n}": f"{n}tr(y|ies)|tries{n}" for n in range(1, 7)},
    "tries_x": "7ormoretriesx?|triesx",
}
FIRST_PUZZLE = datetime(2021, 6, 19)  # the date of contest 0
SPREADSHEET_DAY_0 = datetime(1899, 12, 30)
MOST_BYTES = 10_000_000


def read_table(source: Source) -> "pd.DataFrame":
    """The rows below the header, oldest first, with the words exactly as typed."""
    import pandas as pd

    closest: dict[str, int] = {}
    for rows in _layouts(_content(source)):
        for above, row in enumerate(rows, start=1):
            columns = _columns(row)
            closest = max(closest, columns, key=len)
            if len(columns) == len(HEADINGS):
                days = list(_days(rows, above, columns))
                if not days:
                    raise InputError("The table has its headings, but no days below them.")
                table = pd.DataFrame(days, columns=list(HEADINGS))
                return table.sort_values("date", kind="stable", ignore_index=True)
    absent = ", ".join(name for name in HEADINGS if name not in closest)
    raise InputError(
        f"This is not the contest's table: no row of headings names {absent}. Give "
        "Problem_C_Data_Wordle.xlsx, or the same table saved as CSV."
    )


def _content(source: Source) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return _content(file)
    if not hasattr(source, "read"):
        raise TypeError(f"path must be a path or an open file, not {type(source).__name__}.")
    content = _checks.contents(source, MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is over {MOST_BYTES // 10**6} MB. A year of reports is 40 kB.")
    return content


def _layouts(content: str | bytes) -> Iterator[list[list[str]]]:
    """Each worksheet of a workbook, or a text split at each likely separator."""
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        yield from _worksheets(content)
        return
    if isinstance(content, bytes):
        import bs4

        encodings = ["utf-8", "windows-1252"]  # tried after a byte-order mark, if there is one
        content = bs4.UnicodeDammit(content or b" ", user_encodings=encodings).unicode_markup or ""
    text = content.rstrip("\x1a")
    for separator in ",;\t|":
        with suppress(csv.Error):
            lines = io.StringIO(text, newline=None)
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _worksheets(content: bytes) -> list[list[list[str]]]:
    import openpyxl

    def as_shown(cell: Any) -> str:
        if isinstance(cell.value, int | float) and cell.number_format.endswith("%"):
            return f"{100 * cell.value:.10g}"  # 22% is stored as 0.22
        return "" if cell.value is None else str(cell.value)

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            workbook = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except Exception as error:  # damage can surface from zip, zlib, XML or openpyxl
        raise InputError(f"The workbook is damaged ({error}). Save it again.") from error
    return [[list(map(as_shown, row)) for row in sheet.rows] for sheet in workbook.worksheets]


def _columns(row: list[str]) -> dict[str, int]:
    plain = [re.sub("[^a-z0-9]", "", cell.lower()) for cell in row]
    return {
        name: position
        for name, pattern in HEADINGS.items()
        for position, cell in enumerate(plain)
        if re.fullmatch(pattern, cell)
    }


def _days(rows: list[list[str]], above: int, columns: dict[str, int]) -> Iterator[dict[str, Any]]:
    for number, row in enumerate(rows[above:], start=above + 1):
        cells = {name: row[at] if at < len(row) else "" for name, at in columns.items()}
        filled = [cell for cell in cells.values() if cell.strip()]
        if not filled or (len(filled) == 1 and not filled[0].strip()[0].isdigit()):
            continue  # a blank row, or a line of text such as a footnote
        day: dict[str, Any] = {"word": cells["word"]}
        for name in ("contest", "date", "reports", "hard_mode", *TRIES):
            text = cells[name].strip()
            try:
                if name == "date":
                    day[name] = _date(text, day["contest"])
                else:
                    day[name] = _percentage(text) if name in TRIES else _count(text)
            except (ValueError, OverflowError) as error:
                wanted = "a percentage" if name in TRIES else "a whole number"
                wanted = "a date, best written as 2022-12-31" if name == "date" else wanted
                raise InputError(
                    f"Row {number}: {name} must be {wanted}, not {text[:30]!r}. Mend or delete "
                    "the row."
                ) from error
        yield day


def _count(text: str) -> int:
    if re.fullmatch(r"\d{1,3}([,.'’\s]\d{3})+([.,]0{1,2})?", text):  # counts have no fractions
        return int(re.sub(r"[.,]0{1,2}$|\D", "", text))
    value = float(text.replace(",", "."))
    if not 0 <= value < 1e15 or value % 1:
        raise ValueError(text)
    return int(value)


def _percentage(text: str) -> float:
    value = float(text.removesuffix("%").replace(",", "."))
    if not 0 <= value <= 100:
        raise ValueError(text)
    return value if value % 1 else int(value)


def _date(text: str, contest: int) -> datetime:
    """Is 01/02/22 in January or February? The contest's number settles it."""
    from dateutil.parser import parse

    if re.fullmatch(r"\d{5}([.,]0+)?", text):
        return SPREADSHEET_DAY_0 + timedelta(int(text[:5]))
    expected = FIRST_PUZZLE + timedelta(contest)
    iso = re.match(r"\d{4}\D", text)
    orders = [(False, True)] if iso else [(False, False), (True, False), (False, True)]
    readings = {
        datetime(*parse(text, default=expected, dayfirst=d, yearfirst=y).timetuple()[:3])
        for d, y in orders
    }
    if expected in readings:
        return expected
    (only,) = readings  # a ValueError if the text is ambiguous
    return only
