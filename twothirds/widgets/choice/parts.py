"""Pieces that several figures of choice share."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds.choice import Gamble
from twothirds.widgets import style
from twothirds.widgets.choice import urns
from twothirds.widgets.touch import arrive

COLOURS = {
    "EU": style.GREY,
    "CPT": style.ORANGE,
    "TAX": style.GREEN,
    "Priority heuristic": style.PURPLE,
    "None of these": style.RED,
    "You": style.YOU,
    "People": style.CROWD,
}
LETTERS = {1: "A", -1: "B", 0: "tie"}
Pair = tuple[Gamble, Gamble]
WASH = "#EEF1F4"


def blank(figure: Figure, box: style.Box = (0, 0, 1, 1)) -> Axes:
    """Axes to write on, from 0 to 1 each way."""
    figure.set_layout_engine("none")
    ax = figure.add_axes(box, xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def footer(figure: Figure, left: float, right: float, bottom: float, height: float) -> Axes:
    """Axes under some urns. All four are inches, and `right` is the margin on that side."""
    wide, tall = figure.get_size_inches()
    return figure.add_axes((left / wide, bottom / tall, 1 - (left + right) / wide, height / tall))


def rows_of_bars(ax: Axes, names: Sequence[str], **settings: Any) -> Axes:
    """Prepare for a horizontal bar beside each name, from the top down."""
    ax.set(ylim=(len(names) - 0.4, -0.6), **settings)
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(left=False)
    ax.spines["left"].set_visible(False)
    return ax


def strip(
    ax: Axes, shares: Sequence[float], box: style.Box, colours: Sequence[str] = urns.BRANCH_COLOURS
) -> list[float]:
    """Fill a box from the left with a length for each branch. Return the edges."""
    left, bottom, right, top = box
    edges = (left + (right - left) * np.cumsum([0, *shares])).tolist()
    style.boxes(ax, [(edges[i], bottom, edges[i + 1], top) for i in range(len(shares))], colours)
    return edges


def board(ax: Axes, rows: int, inches: float) -> Axes:
    """Make `blank` axes `inches` tall, or more if each pair must stack. Row n runs down from n."""
    inches = 0.45 + 1.3 * rows if urns.is_tight(ax.figure) else inches
    ax.figure.figure.set_figheight(inches)
    ax.set_ylim(rows, -0.45 * rows / (inches - 0.45))
    return ax


def scoreboard(
    ax: Axes,
    choices: Sequence[Pair],
    columns: Mapping[str, Sequence[str]],
    titles: Sequence[str] = urns.TITLES,
    outline_common: bool = False,
    drawn: Sequence[tuple[int, float]] = (),
) -> None:
    """Fill a `board` with a row for each choice. A ticket `drawn` is (urn, how far along it)."""
    colours = urns.prize_colours(gamble for pair in choices for gamble in pair)
    tight, head = urns.is_tight(ax.figure), ax.get_ylim()[1] / 2
    if tight and min(colours) < 0:  # losses take up to four lines
        ax.figure.figure.set_figheight(2.5 * len(choices))
    places = [(0.1, 0.31), (0.1, 0.74)] if tight else [(0.04, 0.58), (0.38, 0.58)]
    length, depth = (0.47, 0.1) if tight else (0.31, 0.25)
    letters = (length + 0.02) * ax.bbox.width / ax.figure.dpi * 72 / 6.6  # at 11 points
    write_columns(ax, columns)
    for side, ((left, drop), title) in enumerate(zip(places, titles, strict=True)):
        ax.text(left, head, "" if tight else title, weight="bold", va="center")
        for row, pair in enumerate(choices):
            gamble, y = pair[side], row + drop
            if tight or not side:
                ax.text(0.008, y, f"{row + 1}{title.split()[-1][0] * tight}", color=style.GREY)
            words = _in_lines(gamble, int(letters), spelt_out=min(colours) < 0)
            size = np.clip(10.3 * letters / len(words), 11, 13)
            style.label(ax, left, y, words, offset=(0, 2), size=size, va="bottom", linespacing=1)
            fills = [colours[prize] for prize in gamble.outcomes]
            edges = strip(ax, gamble.probabilities, (left, y, left + length, y + depth), fills)
            for branch, a, b in zip(gamble.branches, edges, edges[1:], strict=False):
                if outline_common and branch in pair[1 - side].branches:
                    corners = [a, b, b, a], [y, y, y + depth, y + depth]
                    for colour, width in ("white", 5), (style.RED, 2):  # to show on any prize
                        ax.fill(*corners, "none", ec=colour, lw=width, zorder=2)
            if drawn and drawn[row][0] == side:
                at = left + length * drawn[row][1], y + depth / 2
                (ticket,) = ax.plot(*at, "o", color=style.YOU, mec="white", mew=2, markersize=13)
                arrive(ticket, x=left, after=row / 8)


def write_columns(ax: Axes, columns: Mapping[str, Sequence[str]]) -> None:
    """The right-hand side of a `scoreboard`."""
    tight, head = urns.is_tight(ax.figure), ax.get_ylim()[1] / 2
    centres = np.linspace(0.58 if tight else 0.71, 0.99, 2 * len(columns) + 1)[1::2]
    for x, (name, entries) in zip(centres, columns.items(), strict=True):
        write = partial(ax.text, color=COLOURS.get(name, style.INK), size=11 if tight else 13)
        write(x, head, name.replace(" ", "\n"), **urns.HEADING)
        for row, entry in enumerate(entries):
            text = write(x, row + 0.55, entry, **urns.HEADING)
            if name == "Won":
                arrive(text)


def _in_lines(gamble: Gamble, letters: int, spelt_out: bool) -> str:
    """Such as "90×$96  10×$12". Losses are spelt out, since "25×−$800" would read as a sum."""
    branches = zip(urns.tickets(gamble), gamble.outcomes, strict=True)
    brief = "  ".join(f"{n:g}×{urns.money(x, short=True)}" for n, x in branches)
    full = ", ".join(x.replace(" ", "\N{NO-BREAK SPACE}") for x in urns.branch_labels(gamble))
    return textwrap.fill(full, letters + 2) if spelt_out else textwrap.fill(brief, letters)
