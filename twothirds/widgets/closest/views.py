"""The parts of a figure: a strip of numbers, pins for the bets, and bars for what they win."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import closest
from twothirds.widgets import style
from twothirds.widgets.controls import slider

GAME = closest.Game(range(50))  # the post's game
SEATS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
# The first four follow the post's red, blue, green and yellow.
COLOURS = (style.RED, style.BLUE, style.GREEN, style.ORANGE, style.PURPLE, style.SKY, "#5B4B8A")
TIE = "#B4B4B4"
ABOVE: dict[str, Any] = {"ha": "center", "va": "baseline"}
Both = tuple[Axes, Axes]


def strip_axes(ax: Axes, **options: Any) -> None:
    """The strip fills heights 0 to 1, and its pins stand above it."""
    ax.set(ylim=(0, 4.1), yticks=[], **options)
    ax.spines[:].set_visible(False)


def line_and_bars(figure: Figure) -> Both:
    """The numbers 0 to 49 above, and a blank panel below that is 1 high."""
    top, bottom = figure.subplots(2, height_ratios=(1, 1.15))
    strip_axes(top, xlim=(-1.5, 50.5), xticks=[*range(0, 50, 5), 49])
    bottom.set(xlim=(-1.5, 50.5), ylim=(0, 1))
    bottom.set_axis_off()
    return top, bottom


def bet_slider(label: str, seat: int, value: int) -> Any:
    """A slider over the numbers, with its handle in the seat's colour."""
    control = slider(label, value, GAME.numbers[0], GAME.numbers[-1])
    control.style.handle_color = COLOURS[seat]
    return control


def colours(game: closest.Game, bets: Sequence[int]) -> list[str]:
    """For each number, the colour of the player who wins it."""
    nearest = (game.closest_to(number, bets) for number in game.numbers)
    return [COLOURS[s[0]] if len(s) == 1 else TIE if s else style.PALE for s in nearest]


def draw_strip(
    ax: Axes, cells: Sequence[str], left: float = -0.5, width: float = 50, y: float = 0
) -> None:
    """A row of cells, one for each colour in `cells`."""
    step = width / len(cells)
    spans = [(left + i * step, step) for i in range(len(cells))]
    ax.broken_barh(spans, (y, 1), facecolors=cells, edgecolor="white", linewidth=1.2)


def draw_pins(ax: Axes, pins: Iterable[tuple[float, str, str]], hollow: str = "") -> None:
    """Each pin is (x, text, colour), and stands as low as it can without hiding another."""
    low, high = ax.get_xlim()
    levels: list[float] = []  # how far to the right each level is filled
    for x, text, colour in sorted(pins):
        half = (high - low) * (0.009 + 0.0053 * len(text))
        level = next((i for i, end in enumerate(levels) if end < x - half), len(levels))
        levels[level : level + 1] = [x + half]
        y = 1.65 + 0.85 * level
        ax.plot([x, x], [0.5, y], color=style.INK, linewidth=1.2, clip_on=False)
        ax.plot(x, 0.5, "o", color="white", markeredgecolor=style.INK, markersize=7)
        ink, fill = (colour, "white") if text == hollow else ("white", colour)
        box = {"boxstyle": "round,pad=0.2", "facecolor": fill, "edgecolor": colour}
        style.label(ax, x, y, text, ink, ha="center", size=11, weight="bold", bbox=box)


def pins(places: Iterable[float], you: int | None = None) -> list[tuple[float, str, str]]:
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
        text = f"{who} {bet}: covers {won} ({won / GAME.total:.0%})"
        ink, side = ("white", "right") if inside else (style.INK, "left")
        style.label(ax, won - 0.5, y, text, ink, (-8 if inside else 8, 0), ha=side)


def draw_groups(ax: Axes, groups: Mapping[str, Sequence[float]], chosen: str | None = None) -> None:
    """Coverage by seat, for several cases side by side. All but the chosen one are faded."""
    room = 50 / len(groups)
    tallest = max(25, *(max(coverage) for coverage in groups.values()))
    for i, (name, coverage) in enumerate(groups.items()):
        middle, width = room * (i + 0.5) - 0.5, min(3.2, 0.86 * room / len(coverage))
        xs = [middle + width * (seat + 0.5 - len(coverage) / 2) for seat in range(len(coverage))]
        heights = [0.66 * won / tallest for won in coverage]
        alpha = 1 if chosen in (name, None) else 0.35
        bars = [
            (x - 0.48 * width, 0.17, x + 0.48 * width, 0.17 + height)
            for x, height in zip(xs, heights, strict=True)
        ]
        style.boxes(ax, bars, COLOURS[: len(xs)], alpha)
        size = 12 if len(xs) * len(groups) < 16 else 10
        for x, height, won, seat in zip(xs, heights, coverage, SEATS, strict=False):
            style.label(ax, x, 0.19 + height, f"{won:.3g}", size=size, **ABOVE)
            if alpha == 1 and height > 0.13:
                style.label(ax, x, 0.2, seat, "white", size=size - 1, **ABOVE)
        weight = "bold" if name == chosen else "normal"
        style.label(ax, middle, 0.02, name, size=12, weight=weight, **ABOVE)
