"""A sheet on the page, each cell coloured by its role. `sheet.js` draws it."""

from itertools import islice
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from twothirds import sheets
from twothirds.classroom import report
from twothirds.classroom.reading.account import Account, Role

TOP, NOTED, BOTTOM, COLUMNS = 150, 100, 20, 40  # how much is shown: more would stall the page
ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European (old Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
}


class Sheet(anywidget.AnyWidget):
    """It sends a message for each thing that the reader changes, or file that they drop."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    view = traitlets.Dict().tag(sync=True)
    most_bytes = traitlets.Int(sheets.MOST_BYTES).tag(sync=True)

    def display(self, book: sheets.Book, account: Account) -> None:
        grid, lost = account.grid, report.left_out(account) | account.rows.keys()
        asked = report.rows_in_doubt(account)
        named = sorted({row for kind in account.noted.values() for row in kind.values() if row})
        noted = sorted({*account.rows, *account.hints.rows, *named})
        chosen = {*islice(grid, TOP), *noted[:NOTED], *islice(reversed(grid), BOTTOM), *asked}
        rows = sorted(chosen & grid.keys())
        roles = {column.index: column.role or Role.OTHER for column in account.columns}
        filled = sorted(
            {at for row in rows for at in grid[row]} | {c.index for c in account.answers}
        )
        places = sorted(sorted(filled, key=lambda at: roles.get(at) not in report.HOLDS)[:COLUMNS])

        def role(row: int, at: int) -> str:
            own = Role.DOUBT if (row, at) in account.refused or row in asked else None
            return (account.rows.get(row) or own or roles.get(at, Role.OTHER)).name

        self.view = {
            "columns": [
                {"index": at, "letter": sheets.letter(at), "role": roles.get(at, Role.OTHER).name}
                for at in places
            ],
            "rows": [
                {
                    "number": row,
                    "counts": account.hints.rows.get(
                        row, row in account.scenes and row not in lost
                    ),
                    "cells": [[grid[row].get(at, "")[:200], role(row, at)] for at in places],
                }
                for row in rows
            ],
            "hidden": {"rows": len(grid) - len(rows), "columns": len(filled) - len(places)},
            "asked": asked[:1] or named[:1] * (not account.hints.rows),  # to scroll to
            "menus": _menus(book, account),
        }


def _menus(book: sheets.Book, account: Account) -> list[dict[str, Any]]:
    if book.encoding and not book.text.isascii():
        options = ENCODINGS | {book.encoding: ENCODINGS.get(book.encoding, book.encoding)}
        return [{"key": "encoding", "value": book.encoding, "options": [*options.items()]}]
    if not book.text and len(book.sheets) > 1:
        return [{"key": "sheet", "value": account.sheet, "options": [(n, n) for n in book.sheets]}]
    return []
