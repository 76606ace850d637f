"""The board as a picture, for readers without a kernel, and the map of codes."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from twothirds.codebreaking import Mastermind
from twothirds.widgets import lettering, style
from twothirds.widgets.mastermind.pegs import HEADINGS, HOLE, PEGS, WOOD, Row, keys
from twothirds.widgets.wording import counted

# In pixels, at twice the final size: shrinking the picture smooths the edges of the pegs.
_WIDTH, _TOP, _STEP, _PEG, _MAP_AT = 2304, 132, 84, 72, 1560
_COLUMNS = (300, 670, 870, 1040, 1220, 1410)


def code_map(game: Mastermind, left: list[str]) -> Image.Image:
    """A square for each code, lowest first, lit while the code is still possible."""
    across = game.colours ** ((game.pegs + 1) // 2)
    alive = np.isin(game.secrets, left).reshape(-1, across)
    side = 576 // across
    gap = max(1, side // 8)
    square = np.pad(np.ones((side - gap, side - gap), np.uint8), (0, gap))
    chart = Image.fromarray(np.kron(1 + alive, square).astype(np.uint8))
    chart.putpalette([part for c in (WOOD, HOLE, style.BLUE) for part in ImageColor.getrgb(c)])
    return chart.convert("RGB")


def board(game: Mastermind, rows: list[Row], left: list[str]) -> Image.Image:
    """The rows of play, beside a map of the codes that are `left`."""
    picture = Image.new("RGB", (_WIDTH, _TOP + _STEP * len(rows) + 24), WOOD)
    pen = ImageDraw.Draw(picture)
    font = lettering.font(36)

    def write(x: float, y: float, text: str, colour: str = style.INK) -> None:
        pen.text((x, y), text, colour, font, anchor="mm", align="center")

    def place_peg(x: float, y: float, digit: str) -> None:
        if peg := PEGS.get(digit):
            corners = (np.array(peg.outline) - 50) * _PEG / 100 + (x, y)
            pen.polygon(corners.ravel().tolist(), peg.colour)
            write(x, y + (peg.middle - 50) * _PEG / 100, digit, peg.ink)
        else:
            pen.ellipse((x - 18, y - 18, x + 18, y + 18), HOLE)

    if not rows[0].code:  # nothing has been played, so show what there is to play with
        write(1130, picture.height / 2 - _STEP, "the pegs", style.GREY)
        for place, digit in enumerate(list(PEGS)[: game.colours]):
            place_peg(1130 + _STEP * (place - (game.colours - 1) / 2), picture.height / 2, digit)
    for column, heading in zip(_COLUMNS, HEADINGS, strict=True):
        write(column, _TOP / 2, heading.replace(" ", "\n", 1), style.GREY)
    for number, row in enumerate(rows):
        y = _TOP + _STEP * (number + 0.5)
        for place, digit in enumerate(row.code.ljust(game.pegs)):
            place_peg(_COLUMNS[0] + _STEP * (place - (game.pegs - 1) / 2), y, digit)
        dots = keys(row.feedback or (0, 0)).ljust(game.pegs, "·")
        for column, text in zip(_COLUMNS[1:], [dots, *row.figures], strict=True):
            write(column, y, text)
    chart, side = code_map(game, left), min(700, _STEP * len(rows))
    picture.paste(chart.resize((side, side * chart.height // chart.width)), (_MAP_AT, _TOP))
    write(_MAP_AT + side / 2, _TOP / 2, f"{counted(len(left), 'code')} left")
    return picture.reduce(2)
