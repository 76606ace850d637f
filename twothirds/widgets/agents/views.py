"""Two views of a crowd in play: its rounds so far, and its players in the latest one."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds.guessing import Round
from twothirds.widgets import style

SKILLED, UNSKILLED = style.SKY, style.GREY


def crowd_axes(
    figure: Figure, rounds: int, limits: tuple[int, int] = (-3, 103)
) -> tuple[Axes, Axes]:
    """A panel for `draw_rounds`, and beside it one for `draw_players`."""
    past, now = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    past.set(
        title="Round by round", xlim=(0, 1.3 * rounds), ylim=limits, xlabel="round", ylabel="guess"
    )
    past.set_xticks(np.linspace(0, rounds, 6))
    past.spines["bottom"].set_bounds(0, rounds)
    style.mark_simulated(past)
    now.set(title="The players now", xticks=[], xlim=(-0.05, 1.04))
    now.spines["bottom"].set_visible(False)
    for x, y, text, colour in (
        (0, -14, "● skilled", style.CROWD),
        (0.45, -14, "× unskilled", UNSKILLED),
        (0, -31, "★ winner", style.INK),
    ):
        style.label(now, x, 0, text, colour, (0, y), xycoords="axes fraction", size=12)
    return past, now


def draw_rounds(ax: Axes, played: Sequence[Round], label_at: float, marker: str = "") -> None:
    """The average and the target in each round, with their labels at round `label_at`."""
    ends = []
    for name, colour in (("average", style.CROWD), ("target", style.TARGET)):
        values = [getattr(result, name) for result in played]
        ax.plot(
            range(1, len(played) + 1),
            values,
            color=colour,
            marker=marker if len(played) > 1 else "o",
        )
        ends.append((values[-1], f"{name} {values[-1]:.1f}", colour))
    style.label_ends(ax, label_at, ends)


def draw_players(ax: Axes, result: Round, skilled: int) -> None:
    """A dot for each player, always above the same seat, with the winners starred."""
    seats, winners = np.linspace(0, 1, len(result.guesses)), list(result.winners)
    ax.axhline(result.target, color=style.TARGET, linewidth=1.5)
    ax.plot(seats[:skilled], result.guesses[:skilled], "o", color=SKILLED, markersize=5)
    ax.plot(seats[skilled:], result.guesses[skilled:], "x", color=UNSKILLED, markersize=5, mew=1.6)
    ax.plot(
        seats[winners], result.guesses[winners], "*", color=style.INK, markersize=15, mec="white"
    )
