"""The look of the pegs. Each colour has a shape and a digit too, so none relies on colour alone."""

from dataclasses import dataclass

import numpy as np

from twothirds.widgets import style

WOOD, HOLE = "#F5F1E8", "#DDD5C4"  # on any theme, so that black pegs always show
HEADINGS = ("guess", "feedback", "codes left", "bits gained", "expected", "best on offer")

Outline = list[tuple[float, float]]  # corners in a square from 0 to 100, with y downward


def _star(points: int, inner: float = 1) -> Outline:
    """A regular polygon, or a star if every other corner is drawn in to `inner`."""
    angles = 2 * np.pi * np.arange(points) / points
    radii = 50 * np.resize([1, inner], points)
    return [(50 + r * np.sin(a), 50 - r * np.cos(a)) for r, a in zip(radii, angles, strict=True)]


_CROSS: Outline = [
    *[(26, 2), (74, 2), (74, 26), (98, 26), (98, 74), (74, 74)],
    *[(74, 98), (26, 98), (26, 74), (2, 74), (2, 26), (26, 26)],
]


@dataclass(frozen=True)
class Peg:
    """A `symbol` for its button, an `outline` for the board, and `ink` for its digit."""

    symbol: str
    colour: str
    ink: str
    outline: Outline
    middle: float = 50  # the height at which the digit sits


PEGS = {
    "1": Peg("●", style.RED, "white", _star(28)),
    "2": Peg("■", style.GREEN, "white", [(7, 7), (93, 7), (93, 93), (7, 93)]),
    "3": Peg("◆", style.BLUE, "white", _star(4)),
    "4": Peg("▲", "#E69F00", style.INK, [(50, 0), (100, 94), (0, 94)], 64),
    "5": Peg("✚", style.PURPLE, style.INK, _CROSS),
    "6": Peg("▼", style.SKY, style.INK, [(0, 6), (100, 6), (50, 100)], 36),
    "7": Peg("★", "#7A4A21", "white", _star(10, 0.6)),
    "8": Peg("⬟", "#DCCB1E", style.INK, _star(5)),
    "9": Peg("✸", style.GREY, "white", _star(16, 0.7)),
}


@dataclass(frozen=True)
class Row:
    """One row of the board. Its `figures` go under the last four headings."""

    code: str = ""
    feedback: tuple[int, int] | None = None
    figures: tuple[str, ...] = ("", "", "", "")
    current: bool = False


def keys(feedback: tuple[int, int]) -> str:
    """Feedback as black and white dots, for use on a light background."""
    return "●" * feedback[0] + "○" * feedback[1]


def in_words(feedback: tuple[int, int]) -> str:
    """Feedback such as "1 black and 2 white"."""
    return "{} black and {} white".format(*feedback)
