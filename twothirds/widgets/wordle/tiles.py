"""Wordle's tiles, as HTML and in figures. Yellow ones are round, so colour is not the only cue."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from twothirds.widgets import markup, style

EMPTY = " "
# The fill and the ink of each kind of tile.
LOOKS = {
    "G": ("#00795A", "#FFFFFF"),
    "Y": ("#F2C744", style.INK),
    "B": ("#666B70", "#FFFFFF"),
    EMPTY: ("#FFFFFF", style.INK),
}
NAMES = {"G": "green", "Y": "yellow", "B": "grey"}
MEANINGS = {
    "G": "right letter, right place",
    "Y": "in the word, but elsewhere",
    "B": "not in the word, or no copies left",
}


def spoken(colours: str) -> str:
    """Feedback such as "GYB" in words."""
    return ", ".join(NAMES[colour] for colour in colours)


def tile(letter: str, colour: str) -> str:
    """One tile as HTML, with a label for screen readers."""
    fill, ink = LOOKS[colour]
    css = (
        "display:inline-block;box-sizing:border-box;width:44px;height:44px;margin:2px;flex:none;"
        f"font:700 25px/40px sans-serif;text-align:center;background:{fill};color:{ink};"
        f"border:2px solid {'#B5BBC0' if colour == EMPTY else fill};"
        f"border-radius:{'50%' if colour == 'Y' else '4px'}"
    )
    label = markup.plain(f"{letter.strip()} {NAMES.get(colour, '')}".strip() or "empty")
    shown = markup.plain(letter.upper())
    return f'<span role="img" aria-label="{label}" style="{css}">{shown}</span>'


def tile_axes(figure: Figure, rows: float) -> Axes:
    """Axes in which a tile is one unit square, and rows run downward from 0."""
    width, height = figure.get_size_inches()
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1))
    ax.set(xlim=(-0.9, (rows + 0.5) * width / height - 0.9), ylim=(rows - 0.25, -0.75))
    ax.set_axis_off()
    return ax


def draw_tiles(ax: Axes, x: float, y: float, word: str, colours: str, size: float = 20) -> None:
    """A row of tiles on `tile_axes`, the first centred on (x, y)."""
    for place, (letter, colour) in enumerate(zip(word, colours, strict=True)):
        fill, ink = LOOKS[colour]
        centre = x + place
        shape = Rectangle((centre - 0.45, y - 0.45), 0.9, 0.9)
        patch = ax.add_patch(Circle((centre, y), 0.46) if colour == "Y" else shape)
        patch.set(facecolor=fill, edgecolor="#B5BBC0" if colour == EMPTY else fill, linewidth=1.5)
        ax.text(
            centre,
            y,
            letter.upper(),
            c=ink,
            size=size,
            weight="bold",
            ha="center",
            va="center_baseline",
        )
