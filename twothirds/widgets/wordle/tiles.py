"""Wordle's tiles. Yellow ones are round, so colour is not the only cue."""

from twothirds.widgets.tabletop.scene import Piece

EMPTY = " "
_SQUARE = ((0, 0), (100, 0), (100, 100), (0, 100))
LOOKS = {
    "G": Piece("#47824A", "#FFFFFF", "green", _SQUARE),
    "Y": Piece("#F4D35E", "#000000", "yellow"),
    "B": Piece("#666B70", "#FFFFFF", "grey", _SQUARE),
    EMPTY: Piece("#E6E2D8", "#222222", "", _SQUARE),
}


def spoken(colours: str) -> str:
    """Feedback such as "GYB" in words."""
    return ", ".join(LOOKS[colour].name for colour in colours)
