"""Two views of a crowd in play: its rounds so far, and its players in the latest one."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds.guessing import Round
from twothirds.widgets import style
from twothirds.widgets.touch import arrive

SKILLED, UNSKILLED = style.SKY, style.GREY


def crowd_axes(
    figure: Figure, rounds: int, limits: tuple[int, int] = (-3, 103)
) -> tuple[Axes, Axes]:
    """A panel for `draw_rounds`, and beside it one for `draw_players`."""
    past, now = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    right = (1.75 if style.is_narrow(figure) else 1.4) * rounds
    past.set(title="Round by round", xlim=(0, right), ylim=limits, xlabel="round", ylabel="guess")
    past.set_xticks(np.linspace(0, rounds, 3))
    past.spines["bottom"].set_bounds(0, rounds)
    style.mark_simulated(past)
    now.set(title="The players now", xticks=[], xlim=(-0.06, 1.06))
    now.spines["bottom"].set_visible(False)
    key = {"● skilled": style.CROWD, "× unskilled": UNSKILLED, "★ winner": style.INK}
    for (text, colour), x, y in zip(key.items(), (0, 0.45, 0), (-14, -14, -31), strict=True):
        style.label(now, x, 0, text, colour, (0, y), xycoords="axes fraction", size=12)
    return past, now


def draw_rounds(ax: Axes, played: Sequence[Round], label_at: float) -> None:
    """The average and the target in each round, with their labels at round `label_at`."""
    ends = []
    for name, colour in (("average", style.CROWD), ("target", style.TARGET)):
        values = [getattr(result, name) for result in played]
        ax.plot(range(1, len(played) + 1), values, "o-", color=colour, markevery=[-1])
        ends.append((values[-1], f"{name} {values[-1]:.1f}", colour))
    style.label_ends(ax, label_at, ends)


def draw_players(ax: Axes, result: Round, skilled: int, moving: bool = False) -> None:
    """A dot for each player, always above the same seat, with the winners starred."""
    seats, winners = np.linspace(0, 1, len(result.guesses)), list(result.winners)
    (target,) = ax.plot([-0.06, 1.06], [result.target] * 2, color=style.TARGET, linewidth=2)
    dots = ax.plot(seats[:skilled], result.guesses[:skilled], "o", color=SKILLED, ms=5)
    dots += ax.plot(seats[skilled:], result.guesses[skilled:], "x", color=UNSKILLED, ms=5, mew=1.6)
    stars = ax.scatter(seats[winners], result.guesses[winners], 150, style.INK, marker="*")
    stars.set_zorder(3)
    if moving:
        for dot in dots:
            arrive(dot, y=100)
        arrive(target, y=result.average, after=0.5)
        arrive(stars)
