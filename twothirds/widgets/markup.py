"""HTML for widgets, in which text stays text."""

import html
import re
from collections.abc import Iterable


def plain(text: object) -> str:
    """Escape text. JupyterLab typesets $…$ and \\(…\\) too, but not across elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(text)))


def paragraph(text: str, css: str = "", role: str = "status") -> str:
    """Text as a paragraph, or nothing if it is empty. Screen readers announce a status."""
    base = (
        "font-size:16px;line-height:1.45;margin:4px 0;white-space:pre-line;overflow-wrap:anywhere"
    )
    return f'<p role="{role}" style="{base};{css}">{plain(text)}</p>' if text else ""


def callout(text: str, colour: str) -> str:
    """A paragraph with a coloured bar, for advice or news."""
    return paragraph(text, f"border-left:5px solid {colour};padding:4px 10px", role="alert")


def scrolling(inside: str, height: int) -> str:
    """HTML in a box that scrolls once it is `height` pixels tall."""
    return f'<div style="max-height:{height}px;overflow:auto">{inside}</div>'


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table of text that follows the light or dark theme."""

    def row(tag: str, cells: Iterable[object]) -> str:
        css = "padding:2px 18px 2px 0;text-align:left;border-bottom:1px solid #8884"
        return f"<tr>{''.join(f'<{tag} style={css!r}>{plain(c)}</{tag}>' for c in cells)}</tr>"

    body = row("th", headings) + "".join(row("td", cells) for cells in rows)
    return f'<table style="font-size:15px;line-height:1.5;border-collapse:collapse">{body}</table>'
