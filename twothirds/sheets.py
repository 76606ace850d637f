"""Any file to a grid of cells, once, for every reader. What the cells mean is not decided here."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Any

from twothirds._checks import IN_BROWSER, InputError

Source = str | os.PathLike[str] | IO[str] | IO[bytes]
Cells = dict[int, str]  # those that are not empty, by column from 0
Grid = dict[int, Cells]  # by row, from 1
Rows = Iterable[tuple[int, Iterable[tuple[int, str]]]]

MOST_BYTES, MOST_CELLS, MOST_ROWS = 25_000_000, 2_000_000, 250_000  # these fit in 1 GB
# With a wider choice, a short list of Western names is often taken for something else.
LIKELY = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1254", "cp1251")


def check_size(count: int, most: int, things: str) -> None:
    if count > most + 100:  # with room for titles and headings
        raise InputError(f"There are too many {things}: the limit is {most:,}. Split the file.")


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


class Book:
    """A workbook's `sheets`, or a `text` as one sheet. Spaces are tidied, unless `as_typed`."""

    def __init__(self, source: Source, encoding: str | None = None, as_typed: bool = False) -> None:
        import chardet  # like each library below, it is slow to import

        self.text = self.encoding = ""
        self._tidy = str if as_typed else lambda text: " ".join(text.split())
        content = _read(source)
        try:
            if content[:4] in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
                with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
                    if isinstance(content := _unpack(content), dict):
                        self.sheets = self._grids(content)
                        return
        except Exception as error:  # damage can surface from zip, zlib, XML or a format's library
            advice = f"The file is damaged, or has a password ({error}). Save it as CSV or xlsx."
            raise error if isinstance(error, InputError) else InputError(advice) from None
        if isinstance(content, bytes):
            found = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=LIKELY)
            self.encoding = encoding or found["encoding"] or "utf-8"
            try:
                content = content.decode(self.encoding, "replace")
            except LookupError:
                raise InputError(f"encoding must be like 'cp1250', not {encoding!r}.") from None
        text = content.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
        if text.startswith("SQLite format 3"):
            raise InputError("This looks like a poll's own file. Read the CSV that it exports.")
        if "\0" in text or re.match(r"(?i)%PDF|\{\\rtf|\s*<(\?xml|!doctype|html|table)", text):
            raise InputError("This is not plain text or a workbook. Save it as CSV or xlsx.")
        declared = re.match(r'"?sep=(.)"?(?=\n)', text)  # Excel's way of naming the delimiter
        self.text = text[declared.end() :] if declared else text
        self.delimiter = declared[1] if declared else _delimiter(text)

    @cached_property
    def sheets(self) -> dict[str, Grid]:  # split on demand, as a typed list need not be good CSV
        return self._grids({"": _delimited(self.text, self.delimiter)})

    def _grids(self, sheets: dict[str, Rows]) -> dict[str, Grid]:
        grids, count = {name: Grid() for name in sheets}, 0
        for name, rows in sheets.items():
            for number, row in rows:
                filled = ((at, self._tidy(text)) for at, text in row if text and not text.isspace())
                if cells := dict(islice(filled, 2 * MOST_ROWS)):
                    grids[name][number] = cells
                    check_size(count := count + len(cells), MOST_CELLS, "cells")
                    check_size(max(len(grids[name]), len(cells)), MOST_ROWS, "rows or columns")
        return grids


def _read(source: Source) -> Any:
    if isinstance(source, str | os.PathLike) and "\n" not in str(source):
        with Path(source).expanduser().open("rb") as file:
            return _read(file)
    if not hasattr(source, "read"):
        wrong = InputError if isinstance(source, str) else TypeError
        raise wrong("Give a path or an open file. Wrap text in io.StringIO(text).")
    try:
        content = source.read(MOST_BYTES + 1)
    except UnicodeDecodeError:  # Windows opens text as Windows-1252, whatever the file holds
        raise InputError("The file was opened in the wrong encoding. Give its path.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is over the limit of {MOST_BYTES // 10**6} MB. Split it.")
    return content


def _delimiter(text: str) -> str:
    """The mark that most lines hold, outside quotes. A comma loses ties, as it may be a decimal."""
    lines = re.findall(r".*\S.*", re.sub(r'"[^"\n]*"', "x", text[:200_000]))[:500]
    count, best = max((sum(mark in x for x in lines), n) for n, mark in enumerate(",|;\t"))
    return ",|;\t"[best] if 3 * count >= len(lines) > 0 else ","


def _delimited(text: str, delimiter: str) -> Rows:
    # Spaces after a closing quote are harmless, but strict reading would stop at them.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for number, row in enumerate(reader, start=1):
            yield number, enumerate(row)
            line = reader.line_num + 1
    except csv.Error:  # read leniently, one stray quote would swallow the rows after it
        raise InputError(f"Line {line} has a stray quotation mark, or an overlong cell.") from None


def _unpack(content: bytes) -> bytes | dict[str, Rows]:
    """A workbook's sheets, or the zipped CSV that Google Forms and Qualtrics hand out."""
    import openpyxl
    import xlrd

    if not content.startswith(b"PK"):
        options: Any = {"formatting_info": True, "ragged_rows": True, "logfile": io.StringIO()}
        return {x.name: _xls(x) for x in xlrd.open_workbook(file_contents=content, **options)}
    archive = zipfile.ZipFile(file := io.BytesIO(content))
    sizes = {m.filename: m.file_size for m in archive.infolist() if "__MACOSX" not in m.filename}
    check_size(sum(sizes[x] for x in sizes if ".xml" in x), 2 * MOST_BYTES, "bytes when unzipped")
    if "xl/workbook.xml" in sizes:
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        return {sheet.title: _xlsx(sheet) for sheet in book.worksheets}
    if "content.xml" in sizes:
        if IN_BROWSER:
            raise InputError("The website cannot read an ods file. Save it as xlsx or CSV.")
        import odfdo

        return {str(table.name): _ods(table) for table in odfdo.Document(file).body.tables}
    if len(tables := [name for name in sizes if name.lower().endswith((".csv", ".tsv"))]) != 1:
        raise InputError("This is not a workbook or one zipped CSV. Save it as CSV or xlsx.")
    return _read(archive.open(tables[0]))


def _shown(value: Any, number_format: str) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        percent = "%" in re.sub(r'"[^"]*"|[\\_].', "", number_format)  # 22% is stored as 0.22
        return f"{100 * value:.15g}%" if percent else f"{value:.15g}"
    return "" if value is None else str(value)


def _xlsx(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # or every row is padded out to the farthest formatted cell
    for number, row in filter(lambda pair: pair[1], enumerate(sheet.rows, start=1)):
        filled = (cell for cell in row if cell.value is not None)
        yield number, ((c.column - 1, _shown(c.value, c.number_format)) for c in filled)


def _xls(sheet: Any) -> Rows:
    from xlrd import XL_CELL_BOOLEAN, XL_CELL_DATE, XL_CELL_ERROR, xldate_as_datetime

    def shown(cell: Any, book: Any = sheet.book) -> str:
        if cell.ctype == XL_CELL_DATE:
            return str(xldate_as_datetime(cell.value, book.datemode))
        special = {XL_CELL_BOOLEAN: bool(cell.value), XL_CELL_ERROR: "#ERROR"}
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return _shown(special.get(cell.ctype, cell.value), number_format or "")

    return ((n, enumerate(map(shown, row))) for n, row in enumerate(sheet.get_rows(), start=1))


def _ods(table: Any) -> Rows:
    def spread(parent: Any, path: str, read: Any, place: int) -> Iterator[tuple[int, Any]]:
        for element in parent.get_elements(path):  # a run of like rows or cells is stored once
            places = range(place, place := place + (element.repeated or 1))
            if content := read(element):
                yield from ((at, content) for at in places)

    def shown(cell: Any) -> str:
        numeric = cell.type in ("float", "percentage", "currency")
        return _shown(cell.float if numeric else cell.value, "%" * (cell.type == "percentage"))

    cell, row = "table:table-cell|table:covered-table-cell", "descendant::table:table-row"
    return spread(table, row, lambda x: [*islice(spread(x, cell, shown, 0), 16384)], 1)
