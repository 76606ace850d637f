"""A seat in a recorded group, while four rules try to predict the reader."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import guessing
from twothirds._checks import Floats, InputError
from twothirds.guessing.record import Game, read
from twothirds.widgets import style
from twothirds.widgets.controls import slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.learning.views import RULES, caveat, fitted, lanes, run_lanes, times
from twothirds.widgets.moves import add_moves
from twothirds.widgets.touch import arrive, handle

if TYPE_CHECKING:
    import pandas as pd

YOUR_SIDE = -0.26  # of each round
HABITS = {
    "Reinforcement": "repeat your own earlier guesses",
    "Fictitious play": "say what would have paid",
    "EWA": "favour both what paid and what would have paid",
    "Steps": "step down from the last average",
}


def _tables(table: pd.DataFrame) -> list[Floats]:
    """For each group that nobody joined or left, its guesses as (rounds, players)."""
    if Game.of(table) != Game():
        raise InputError("table must be a game of two-thirds of the mean, from 0 to 100.")
    record, names = read(table, Game())
    rounds, found = record.round.max() + 1, []
    for group in range(len(names)):
        rows = record.group == group
        players = len(np.unique(record.player[rows]))
        if players > 1 and rows.sum() == players * rounds:
            found.append(record.guess[rows].reshape(players, rounds).T)
    if not found:
        raise InputError("table needs a group of two or more who all played every round.")
    return found


def _draw_rounds(ax: Axes, played: list[guessing.Round]) -> None:
    rounds, guesses = np.arange(1, len(played) + 1), np.array([x.guesses for x in played])
    xs = rounds[:, None] + np.linspace(-0.12, 0.3, guesses.shape[1])  # so that none hides another
    xs[:, 0] = rounds + YOUR_SIDE
    ax.plot(xs[:-1, 1:].ravel(), guesses[:-1, 1:].ravel(), "o", color=style.CROWD, ms=6)
    (latest,) = ax.plot(xs[-1, 1:], guesses[-1, 1:], "o", color=style.CROWD, ms=6)
    arrive(latest, y=100)
    targets = [result.target for result in played]
    ax.hlines(targets[:-1], rounds[:-1] - 0.38, rounds[:-1] + 0.38, style.TARGET, lw=3)
    (target,) = ax.plot(rounds[-1] + [-0.38, 0.38], targets[-1:] * 2, color=style.TARGET, lw=3)
    arrive(target, y=played[-1].average, after=0.5)
    ax.plot(xs[:, 0], guesses[:, 0], "o-", color=style.YOU, lw=1.5, ms=9)
    won = [0 in result.winners for result in played]
    arrive(ax.scatter(xs[won, 0], guesses[won, 0], 18**2, facecolor="none", edgecolor=style.INK))


def _report(played: list[guessing.Round]) -> str:
    last, wins = played[-1], sum(0 in result.winners for result in played)
    closest = last.guesses[last.winners[0]]
    outcome = "You won!" if 0 in last.winners else f"The closest was {closest:g}."
    return (
        f"The average was {last.average:.1f}, so the target was {last.target:.1f}. {outcome} "
        f"Your wins{' (ringed)' * (wins > 0)}: {wins} of {len(played)}."
    )


def _as_table(played: list[guessing.Round]) -> pd.DataFrame:
    import pandas as pd

    rows = [
        (seat, n, x) for n, result in enumerate(played) for seat, x in enumerate(result.guesses)
    ]
    return pd.DataFrame(rows, columns=["player", "round", "guess"])


def join_a_group(table: pd.DataFrame) -> Explorer:
    """Replace one player in a recorded group, then see which rule of learning predicts you best."""
    groups, played, gains = _tables(table), list[guessing.Round](), dict[str, float]()
    rounds, warning = len(groups[0]), caveat(table)

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        grid = figure.add_gridspec(1, 2, width_ratios=(3, 2))
        ax = figure.add_subplot(grid[0], xlabel="round", ylabel="guess", ylim=(-4, 104))
        ax.set(xlim=(0.3, rounds + 0.5), xticks=range(1, rounds + 1, 1 + rounds // 13))
        key = ("you", "o", style.YOU), ("others", "o", style.CROWD), ("target", "-", style.TARGET)
        for name, look, colour in key:
            ax.plot([], [], look, color=colour, label=name)
        close = {"handlelength": 1, "handletextpad": 0.3, "columnspacing": 1, "borderaxespad": 0}
        ax.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), **close)
        if warning:
            style.mark_simulated(ax)
        return ax, lanes(figure, grid[1], RULES, (0.25, 1, 4, 16), "Which rule predicts you?")

    def draw(both: tuple[Axes, Axes], guess: int) -> str:
        ax, verdict = both
        if played:
            _draw_rounds(ax, played)
        if len(played) == rounds:
            return f"{warning}{_report(played)} {judge(verdict)}"
        x = len(played) + 1 + YOUR_SIDE
        ax.plot(x, guess, "o", color=style.YOU, mfc="white", ms=12, mew=2)
        handle(ax, x, "guess")
        for lane in range(len(RULES)):
            style.label(verdict, 0, lane + 0.05, "?", style.GREY, (10, 0))
        opening = "Drag to your number, then play it. Closest to two-thirds of the average wins."
        return warning + (_report(played) if played else opening)

    def judge(ax: Axes) -> str:
        best = run_lanes(ax, gains, RULES.values())
        if gains[best] <= 0:
            return "No rule predicted you better than blind chance."
        return (
            f"{best} predicted you best, at {times(gains[best])} blind chance. It expects you to "
            f"{HABITS[best]}."
        )

    def score() -> None:
        ours = _as_table(played)
        for done, name in enumerate(RULES):
            game.progress(done, len(RULES))  # not while drawing: a resize would leave the bar up
            fit = fitted(table, name)
            gains[name] = fit.random_loss - np.nanmean(fit.losses(ours)[ours["player"] == 0])

    def play() -> None:
        played.append(guessing.play([dial.value, *groups[0][len(played), 1:]]))
        if len(played) == rounds:
            score()

    def move_on() -> None:
        groups.append(groups.pop(0))
        played.clear()

    dial = slider("Your guess", 50, 0, 100)
    game = Explorer(draw, {"guess": dial}, axes=axes, size=(9, 4.2))
    moves = {"Play this number": play}
    add_moves(game, moves, lambda: len(played) == rounds, move_on, "Join another group", dial)
    return game
