"""The parts of a figure: a strip of numbers, pins for the bets, and bars for what they win."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import closest
from twothirds.widgets import style
from twothirds.widgets.controls import slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.touch import handle

GAME = closest.Game(range(50))  # the post's game
SEATS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
# The first four follow the post's red, blue, green and yellow.
COLOURS = (style.RED, style.BLUE, style.GREEN, style.ORANGE, style.PURPLE, style.SKY, "#5B4B8A")
TIE = "#B4B4B4"
ABOVE: dict[str, Any] = {"ha": "center", "va": "baseline"}
Both = tuple[Axes, Axes]
Pin = tuple[float, str, str]  # x, text, colour


def strip_axes(ax: Axes, **options: Any) -> None:
    """The strip fills heights 0 to 1, and its pins stand above it."""
    ax.set(ylim=(0, 4.1), yticks=[], **options)
    ax.spines[:].set_visible(False)


def explorer(draw: Callable[..., str], controls: Mapping[str, Any], **options: Any) -> Explorer:
    """The numbers 0 to 49 above, and a blank panel below that is 1 high."""

    def axes(figure: Figure) -> Both:
        top, bottom = figure.subplots(2, height_ratios=(1, 1.15))
        strip_axes(top, xlim=(-1.5, 50.5), xticks=[*range(0, 50, 5), 49])
        bottom.set(xlim=(-1.5, 50.5), ylim=(0, 1))
        bottom.set_axis_off()
        return top, bottom

    def hover(ax: Axes, x: float, _: float) -> str:
        return str(round(x)) if ax.axison and round(x) in GAME.numbers else ""

    return Explorer(draw, controls, axes=axes, hover=hover, **options)


def bet_handles(ax: Axes, names: Iterable[str], first_seat: int = 0) -> None:
    """Let the reader drag the bets that these sliders hold."""
    for name, colour in zip(names, COLOURS[first_seat:], strict=False):
        handle(ax, name, 0.5, colour=colour)


def bet_slider(label: str, seat: int, value: int) -> Any:
    """A slider over the numbers, with its handle in the seat's colour."""
    control = slider(label, value, GAME.numbers[0], GAME.numbers[-1])
    control.style.handle_color = COLOURS[seat]
    return control


def colours(game: closest.Game, bets: Sequence[int]) -> list[str]:
    """For each number, the colour of the player who wins it."""
    misses = abs(np.subtract.outer(game.numbers, bets))
    nearest = (np.flatnonzero(row == row.min(initial=len(misses))).tolist() for row in misses)
    return [COLOURS[s[0]] if len(s) == 1 else TIE if s else style.PALE for s in nearest]


def draw_strip(
    ax: Axes, cells: Sequence[str], left: float = -0.5, width: float = 50, y: float = 0
) -> None:
    """A row of cells, one for each colour in `cells`."""
    step = width / len(cells)
    spans = [(left + i * step, step) for i in range(len(cells))]
    ax.broken_barh(spans, (y, 1), facecolors=cells, edgecolor="white", linewidth=1.2)


def draw_pins(ax: Axes, pins: Iterable[Pin], hollow: str = "") -> dict[str, list[Any]]:
    """Stand each pin as low as it can without hiding another, and return its parts by its text."""
    inch, parts = ax.viewLim.width * ax.figure.dpi / ax.bbox.width, {}
    levels: list[float] = []  # how far to the right each level is filled
    placed = []
    for x, text, colour in sorted(pins):
        half = inch * (0.08 + 0.047 * len(text))
        level = next((i for i, end in enumerate(levels) if end < x - half), len(levels))
        levels[level : level + 1] = [x + half]
        placed.append((x, text, colour, level))
    for x, text, colour, level in placed:
        y = 1.65 + 0.85 * level if len(levels) < 4 else 1.5 + 2.25 * level / (len(levels) - 1)
        stem = ax.plot([x, x], [0.5, y], color=style.INK, lw=1.2, clip_on=False, in_layout=False)
        foot = ax.plot(x, 0.5, "o", color="white", markeredgecolor=style.INK, markersize=7)
        ink, fill = (colour, "white") if text == hollow else ("white", colour)
        box = {"boxstyle": "round,pad=0.2", "facecolor": fill, "edgecolor": colour}
        head = style.label(ax, x, y, text, ink, ha="center", size=11, weight="bold", bbox=box)
        parts[text] = [*stem, *foot, head]
    return parts


def pins(places: Iterable[float], you: int | None = None) -> list[Pin]:
    """A pin for each seat in turn, for `draw_pins`."""
    return [(x, "you" if s == you else SEATS[s], COLOURS[s]) for s, x in enumerate(places)]


def draw_bets(ax: Axes, bets: Sequence[int], you: int | None = None) -> None:
    """The post's number line. Bets that clash get their pins, and no numbers."""
    draw_strip(ax, colours(GAME, [] if clash(bets) else bets))
    draw_pins(ax, pins(bets, you))


def clash(bets: Sequence[int]) -> str:
    """What to tell the reader if two bets are the same."""
    for seat, bet in enumerate(bets):
        if bet in bets[:seat]:
            return f"The {SEATS[bets.index(bet)]} player has taken {bet}. Each bet must differ."
    return ""


def draw_coverage(ax: Axes, bets: Sequence[int], you: int | None = None) -> None:
    """A bar for each player, on the same scale as the strip."""
    for seat, (bet, won) in enumerate(zip(bets, GAME.coverage(bets), strict=True)):
        y, inside = 0.86 - 0.24 * seat, won > 28
        ax.barh(y, won, 0.19, -0.5, color=COLOURS[seat])
        who = "You bet" if seat == you else f"{SEATS[seat]} bets"
        lead = f"{who[:3]}:" if style.is_narrow(ax.figure) else f"{who} {bet}: covers"
        text = f"{lead} {won} ({won / GAME.total:.0%})"
        ink, side = ("white", "right") if inside else (style.INK, "left")
        style.label(ax, won - 0.5, y, text, ink, (-8 if inside else 8, 0), ha=side)


def draw_groups(ax: Axes, groups: Mapping[str, Sequence[float]], chosen: str | None = None) -> None:
    """Coverage by seat, for several cases side by side. All but the chosen one are faded."""
    tallest = max(25, *(max(coverage) for coverage in groups.values()))
    if chosen and ax.figure.bbox.width < 8.5 * ax.figure.dpi:  # too little room to label them all
        groups = {chosen: groups[chosen]}
    room, widest = 50 / len(groups), 7 if style.is_narrow(ax.figure) else 3.2
    for i, (name, coverage) in enumerate(groups.items()):
        middle, width = room * (i + 0.5) - 0.5, min(widest, 0.86 * room / len(coverage))
        alpha, bars = 1 if chosen in (name, None) else 0.35, []
        for seat, won in enumerate(coverage):
            x, top = middle + width * (seat + 0.5 - len(coverage) / 2), 0.17 + 0.66 * won / tallest
            bars.append((x - 0.48 * width, 0.17, x + 0.48 * width, top))
            style.label(ax, x, top + 0.02, f"{won:.3g}", size=11, **ABOVE)
            if alpha == 1 and top > 0.3:
                style.label(ax, x, 0.2, SEATS[seat], "white", size=11, **ABOVE)
        style.boxes(ax, bars, COLOURS[: len(bars)], alpha)
        weight = "bold" if name == chosen else "normal"
        style.label(ax, middle, 0.02, name, size=11, weight=weight, **ABOVE)
