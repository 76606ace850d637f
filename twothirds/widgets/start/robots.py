"""A first game, against four robots."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds.guessing import Round
from twothirds.guessing.robots import ROBOTS, play_robots
from twothirds.widgets import style
from twothirds.widgets.controls import slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.moves import add_moves
from twothirds.widgets.touch import arrive, handle

ROUNDS = 5
NAMES = ("You", *ROBOTS)
COLOURS = (style.YOU, style.GREY, style.BLUE, style.PURPLE, style.ORANGE)
MARKERS = "os^Dv"
LANES = (-0.33, 0, -0.11, 0.11, 0.33)  # so that equal guesses do not hide each other


def _axes(figure: Figure) -> Axes:
    ax = figure.add_subplot(xlim=(-3, 103), ylim=(ROUNDS + 0.6, 0.4), xlabel="guess")
    ax.set_yticks(range(1, ROUNDS + 1), [f"Round {n + 1}" for n in range(ROUNDS)])
    ax.tick_params(left=False)
    ax.spines["left"].set_visible(False)
    for row in range(1, ROUNDS + 1, 2):
        ax.axhspan(row - 0.5, row + 0.5, color=style.PALE, alpha=0.45, linewidth=0)
    for name, colour, marker in zip(NAMES, COLOURS, MARKERS, strict=True):
        ax.plot([], [], marker, color=colour, markersize=10, label=name)
    ax.plot([], [], "|", color=style.TARGET, markersize=16, markeredgewidth=4, label="target")
    columns, corner = (3, (-0.02, 1.06)) if style.is_narrow(figure) else (6, (-0.02, 1))
    ax.legend(
        ncols=columns, loc="lower left", bbox_to_anchor=corner, handletextpad=0, columnspacing=0.6
    )
    style.mark_simulated(ax)
    return ax


def _draw_round(ax: Axes, row: int, result: Round, latest: bool) -> None:
    (target,) = ax.plot([result.target] * 2, [row - 0.4, row + 0.4], color=style.TARGET, lw=4)
    if latest:
        arrive(target, x=result.average, after=0.5)
    for seat, guess in enumerate(result.guesses):
        y = row + LANES[seat]
        (mark,) = ax.plot(guess, y, MARKERS[seat], color=COLOURS[seat], ms=11, zorder=9 - seat)
        if latest and seat:
            arrive(mark, y=y - 1, after=seat / 20)
        if seat in result.winners:
            ring = ax.scatter(guess, y, 19**2, facecolor="none", edgecolor=style.INK, zorder=2)
            if latest:
                arrive(ring)


def _report(played: list[Round]) -> str:
    if not played:
        return "Drag to your number, then press Play this number. Closest to half the average wins."
    last, wins = played[-1], sum(0 in result.winners for result in played)
    winners = " and ".join(NAMES[seat] for seat in last.winners)
    ending = " Game over. Have you spotted the robots' habits?" if len(played) == ROUNDS else ""
    return (
        f"The average was {last.average:.1f}, so the target was {last.target:.1f}. {winners} won "
        f"(ringed). Your score: {wins} of {len(played)}.{ending}"
    )


def first_game() -> Explorer:
    """Five rounds of "half the average" against four simulated players."""
    played: list[Round] = []

    def draw(ax: Axes, guess: int) -> str:
        for row, result in enumerate(played, start=1):
            _draw_round(ax, row, result, row == len(played))
        if len(played) < ROUNDS:
            y = len(played) + 1 + LANES[0]
            ax.plot(guess, y, "o", color=style.YOU, markerfacecolor="white", markersize=12, mew=2)
            handle(ax, "guess", y)
        return _report(played)

    dial = slider("Your guess", 50, 0, 100)
    game = Explorer(draw, {"guess": dial}, axes=_axes, size=(9, 4.4))
    moves = {"Play this number": lambda: played.append(play_robots(dial.value, played))}
    add_moves(game, moves, lambda: len(played) == ROUNDS, played.clear, dial=dial)
    return game
