"""The board as HTML."""

import base64

from twothirds.codebreaking import Mastermind
from twothirds.widgets import still, style
from twothirds.widgets.mastermind.pegs import HEADINGS, HOLE, PEGS, WOOD, Row, in_words
from twothirds.widgets.mastermind.picture import code_map
from twothirds.widgets.wording import counted


def board(game: Mastermind, rows: list[Row], left: list[str]) -> str:
    """The rows of play, beside a map of the codes that are `left`."""
    body = _row("th", ["", *(heading.replace(" ", "<br>", 1) for heading in HEADINGS)])
    for number, row in enumerate(rows, start=1):
        pegs = _flex("".join(map(_peg, row.code.ljust(game.pegs))))
        cells = [str(number), pegs, _dots(row.feedback, game.pegs), *row.figures]
        body += _row("td", cells, "background:#fff" if row.current else "")
    chart = base64.b64encode(still.encode(code_map(game, left))).decode()
    caption = f"{counted(len(left), 'code')} left"
    return (
        f'<div style="display:flex;flex-wrap:wrap;gap:8px 24px;padding:8px 14px 12px;'
        f'border-radius:10px;background:{WOOD};color:{style.INK};line-height:1.2">'
        f'<div style="overflow-x:auto"><table style="border-collapse:collapse">{body}</table>'
        f'</div><div><div style="font-size:16px;font-weight:600;padding:9px 0">{caption}</div>'
        f'<img alt="A map of all codes, with {caption}" src="data:image/png;base64,{chart}" '
        f'style="width:{min(288, 36 * len(rows))}px;max-width:100%"></div></div>'
    )


def _flex(inside: str, label: str = "") -> str:
    role = f' role="img" aria-label="{label}"' if label else ""
    return f'<div{role} style="display:flex;gap:4px;justify-content:center">{inside}</div>'


def _peg(digit: str) -> str:
    if digit not in PEGS:
        css = f"width:14px;height:14px;margin:8px;border-radius:50%;background:{HOLE}"
        return f'<div style="{css}"></div>'
    peg = PEGS[digit]
    outline = ",".join(f"{x:.0f}% {y:.0f}%" for x, y in peg.outline)
    return (
        f'<div style="width:30px;height:30px;clip-path:polygon({outline});background:{peg.colour};'
        f'color:{peg.ink};font-weight:700;font-size:15px;line-height:{0.6 * peg.middle:.0f}px">'
        f"{digit}</div>"
    )


def _dots(feedback: tuple[int, int] | None, pegs: int) -> str:
    black, white = feedback or (0, 0)
    edge = f"border:2px solid {style.INK};background:"
    looks = [edge + style.INK] * black + [edge + "#fff"] * white
    looks += [f"background:{HOLE};transform:scale(.5)"] * (pegs - len(looks))
    css = "box-sizing:border-box;width:14px;height:14px;border-radius:50%"
    dots = "".join(f'<div style="{css};{look}"></div>' for look in looks)
    return _flex(dots, in_words(feedback) if feedback else "")


def _row(tag: str, cells: list[str], css: str = "") -> str:
    look = (
        f"font-size:13px;color:{style.GREY};white-space:nowrap" if tag == "th" else "font-size:16px"
    )
    inside = "".join(
        f'<{tag} style="padding:2px 8px;text-align:center;{look if cell else ""}">{cell}</{tag}>'
        for cell in cells
    )
    return f'<tr style="{css}">{inside}</tr>'
