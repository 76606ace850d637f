"""Open whatever a lecturer brings, as text or as the rows of a worksheet."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import bs4

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.classroom.reading.answers import IsAnswer

Source = str | os.PathLike[str] | IO[str] | IO[bytes]
Rows = dict[int, list[str]]  # the rows that are not blank, by their number in the file

MOST_BYTES = 100_000_000
MOST_ANSWERS = 250_000


def check_count(count: int, things: str) -> None:
    if count > MOST_ANSWERS + 100:  # with room for titles and headings
        raise InputError(
            f"There are {count:,} {things}, and the limit is {MOST_ANSWERS:,}. Split the file."
        )


def _check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"The file is over the limit of {MOST_BYTES // 10**6} MB. Delete the columns you do "
            "not need, or split it."
        )


def numbered(rows: Iterable[Iterable[str]]) -> Rows:
    """Number rows as a spreadsheet does, tidy their spaces, and drop blank rows and endings."""
    kept = {}
    for number, row in enumerate(rows, start=1):
        cells = [" ".join(cell.split()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept[number] = cells
    return kept


def load(source: Source, sheet: str | None, is_answer: IsAnswer) -> str | Rows:
    """A file's text, with plain line endings, or the rows of a workbook's sheet."""
    content = _read(source)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        content = _unzip(content, sheet, is_answer)
    if isinstance(content, dict):
        return content
    if sheet is not None:
        raise InputError(f"sheet={sheet!r} is for xlsx workbooks, and this is not one.")
    if isinstance(content, bytes):
        encodings = ["utf-8", "windows-1252"]  # tried after a byte-order mark, if there is one
        content = content and bs4.UnicodeDammit(content, user_encodings=encodings).unicode_markup
    text = str(content or "").lstrip("\ufeff").rstrip("\x1a")
    if text.startswith("SQLite format 3"):
        raise InputError("This looks like a poll's own file. Read the CSV that the poll exports.")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise InputError("This is not a text file or an xlsx workbook. Save it as CSV or xlsx.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_ANSWERS:
        check_count(sum(bool(line.strip(",;\t ")) for line in text.split("\n")), "rows")
    return text


def _read(source: Source) -> Any:
    if hasattr(source, "read"):
        content = _checks.contents(source, MOST_BYTES + 1)
        _check_bytes(len(content))
        return content
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"source must be a path or an open file, not {type(source).__name__}.")
    if "\n" in str(source):
        raise InputError("source must be a path or an open file. Wrap text in io.StringIO(text).")
    with Path(source).expanduser().open("rb") as file:
        _check_bytes(os.fstat(file.fileno()).st_size)
        return _read(file)


def _unzip(content: bytes, sheet: str | None, is_answer: IsAnswer) -> bytes | Rows:
    """A workbook, or the zipped CSV that Google Forms and Qualtrics hand out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            names = [n for n in archive.namelist() if not n.startswith("__MACOSX")]
            tables = [n for n in names if n.lower().endswith((".csv", ".tsv"))]
            if "xl/workbook.xml" in names:
                _check_bytes(size // 3)  # XML is wordier than CSV
                for name in names:
                    if name.startswith("xl/worksheets/"):  # far quicker than parsing the rows
                        check_count(archive.read(name).count(b"</c></row>"), "rows")
                return _pick_sheet(_worksheets(content), sheet, is_answer)
            if len(tables) == 1:
                _check_bytes(size)
                return archive.read(tables[0])
    except InputError:
        raise
    except Exception as error:  # damage can surface from zip, zlib, XML or openpyxl
        raise InputError(f"The file is damaged ({error}). Download or save it again.") from error
    raise InputError("This is not an xlsx workbook or one zipped CSV. Save it as CSV or xlsx.")


def _worksheets(content: bytes) -> dict[str, Rows]:
    import openpyxl  # slow to import, and most files are not workbooks

    with warnings.catch_warnings(action="ignore"):  # about styles and other things we do not read
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()  # some exporters state a wrong size
            sheets[worksheet.title] = numbered(map(_as_shown, row) for row in worksheet.rows)
        return sheets


def _as_shown(cell: Any) -> str:
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        percent = cell.number_format.endswith("%")  # a typed 22% is stored as 0.22
        return f"{100 * cell.value:.15g}%" if percent else f"{cell.value:.15g}"
    return "" if cell.value is None else str(cell.value)


def _pick_sheet(sheets: dict[str, Rows], sheet: str | None, is_answer: IsAnswer) -> Rows:
    if sheet is not None:
        if sheet not in sheets:
            raise InputError(f"There is no sheet {sheet!r}, only {', '.join(map(repr, sheets))}.")
        return sheets[sheet]
    names = [n for n, rows in sheets.items() if any(any(map(is_answer, r)) for r in rows.values())]
    if len(names) > 1:
        raise InputError(
            f"Several sheets hold answers: {', '.join(map(repr, names))}. Name one as the sheet "
            "to read, or save it alone as CSV."
        )
    return sheets[names[0]] if names else max(sheets.values(), key=len)
