"""A seat for the reader: at the bar, and in the Minority Game."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from twothirds import crowds
from twothirds.widgets import style
from twothirds.widgets.el_farol import views
from twothirds.widgets.explorer import Explorer

SETTLING, SHOWN, TURNS = 40, 10, 15  # rounds before the reader sits down, of those shown, and after


class Game(ABC):
    """The reader takes seat 0 in a crowd that has been playing for a while."""

    model: ClassVar[Any]
    moves: ClassVar[dict[str, int]]
    unit: ClassVar[str]
    lowest_score: ClassVar[int]
    invitation: ClassVar[str]

    @abstractmethod
    def label_past(self, ax: Axes) -> None:
        """Give the panel of past rounds its title and scale."""

    @abstractmethod
    def draw_past(self, ax: Axes, times: Any, results: list[Any]) -> None:
        """Draw the `results` of the rounds at `times`."""

    @abstractmethod
    def scores(self, result: Any) -> Any:
        """Every player's points from one round."""

    @abstractmethod
    def describe(self, result: Any) -> str:
        """How one round went for the reader, as the end of a sentence."""

    def __init__(self) -> None:
        self.seed, self.played = -1, list[Any]()
        self.buttons: list[Any] = []
        self.restart()
        self.explorer = Explorer(self.draw, axes=self.axes, size=(9, 3.8))
        self.buttons = [
            self.explorer.add_button(label, partial(self.play, move), primary=True)
            for label, move in self.moves.items()
        ]
        self.explorer.add_button("New crowd", self.restart)

    def restart(self) -> None:
        """Sit down in a new crowd."""
        self.seed, self.played = self.seed + 1, []
        self.simulation = self.model.start(self.seed)
        self.before = [self.simulation.step() for _ in range(SETTLING)][-SHOWN:]
        for button in self.buttons:
            button.disabled = False

    def play(self, move: int) -> None:
        """Play one round with the reader's move."""
        if len(self.played) < TURNS:  # a quick extra click can arrive before the button greys out
            self.played.append(self.simulation.step(move))
        for button in self.buttons:
            button.disabled = len(self.played) == TURNS

    def axes(self, figure: Figure) -> tuple[Axes, Axes]:
        """A panel for the past rounds, and one for the scores."""
        past, scores = figure.subplots(1, 2, width_ratios=(5, 2), gridspec_kw={"wspace": 0.06})
        past.set(xlim=(0.3 - SHOWN, TURNS + 0.7), xlabel=self.unit)
        past.set_xticks([-SHOWN / 2 + 0.5, 1, 5, 10, 15], ["before you came", "1", "5", "10", "15"])
        past.tick_params(bottom=False)
        past.axvline(0.5, color=style.PALE, linewidth=1.5)
        self.label_past(past)
        style.mark_simulated(past)
        scores.set(title="Everyone's score", xlabel="points", yticks=[], ylim=(0, 1.2))
        scores.set_xlim(self.lowest_score - 1.5, TURNS + 1.5)
        scores.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[5, 10]))
        scores.spines["left"].set_visible(False)
        return past, scores

    def draw(self, both: tuple[Axes, Axes]) -> str:
        """Draw both panels, and say how the reader stands."""
        past, board = both
        turn = len(self.played)
        self.draw_past(past, np.arange(1 - SHOWN, turn + 1), [*self.before, *self.played])
        if turn < TURNS:
            style.label(past, turn + 1, 40, "?", style.YOU, ha="center", size=18, weight="bold")
        totals = sum(map(self.scores, self.played), np.zeros(self.model.players, int))
        mine, theirs = totals[0], totals[1:]
        points, players = np.unique(totals, return_counts=True)
        heights = players / players.max()
        board.bar(points, heights, 0.85, color=np.where(points == mine, style.YOU, "#B4B9BE"))
        top = heights[points == mine][0]
        board.plot([mine, mine], [top, 1.06], ":", color=style.YOU, linewidth=1.5)
        style.label(board, mine, 1.13, "you", style.YOU, ha="center")
        if not turn:
            return self.invitation
        return (
            f"{self.unit.capitalize()} {turn} of {TURNS}: {self.describe(self.played[-1])} "
            f"Your {'final ' * (turn == TURNS)}score is {mine}. The others average "
            f"{theirs.mean():.1f}: you are ahead of {(theirs < mine).sum()} and behind "
            f"{(theirs > mine).sum()}."
        ).replace("-", "−")


class NightOut(Game):
    """The El Farol bar: go, or stay at home."""

    model = crowds.ElFarol()
    moves: ClassVar = {"Go to the bar": True, "Stay at home": False}
    unit, lowest_score = "week", -TURNS
    invitation = "Here are the last ten weeks. Will you go this week? There are 15 weeks to play."

    def label_past(self, ax: Axes) -> None:
        """Attendance, with the crowded range tinted."""
        ax.set(title="People at the bar", ylim=(0, 100))
        views.draw_threshold(ax)

    def draw_past(self, ax: Axes, times: Any, results: list[Any]) -> None:
        """A bar for each week, marked with the reader's points."""
        colours = [views.CROWDED if week.crowded else views.GOOD for week in results]
        ax.bar(times, [week.attendance for week in results], 0.85, color=colours)
        style.label(ax, times[-1], results[-1].attendance, str(results[-1].attendance)).set(
            ha="center", va="bottom", size=12
        )
        for time, week in enumerate(self.played, start=1):
            mark = {1: "+1", 0: "0", -1: "−1"}[week.scores[0]]
            style.label(ax, time, 6, mark, ha="center", size=9, weight="bold")
        if self.played:
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 2}
            style.label(ax, 0.2, 6, "your points", ha="right", size=12, bbox=backing)

    def scores(self, result: Any) -> Any:
        """Each player gains a point, loses one, or neither."""
        return result.scores

    def describe(self, result: Any) -> str:
        """Whether the reader went, and what kind of night it was."""
        you = "you went, and had" if result.went[0] else "you stayed at home, and missed"
        night = "a crowded" if result.crowded else "a good"
        return f"{you} {night} night with {result.attendance} there."


class PickASide(Game):
    """The Minority Game: side 0, or side 1."""

    model = crowds.MinorityGame(memory=2)
    moves: ClassVar = {"Pick side 0": 0, "Pick side 1": 1}
    unit, lowest_score = "round", 0
    invitation = (
        "Here are the last ten rounds. Which side will be smaller next? You have 15 rounds."
    )

    def label_past(self, ax: Axes) -> None:
        """Players on side 1, above rows for the winning side and for the reader."""
        ax.set(title="Players on side 1", ylim=(-22, 101))
        ax.set_yticks([-17, -6, 25, 50, 75, 100], ["you", "winner", "25", "50", "75", "100"])
        ax.tick_params(left=False)
        ax.spines["left"].set_bounds(0, 101)
        ax.axhline(50.5, color=style.THEORY, linewidth=1.2)

    def draw_past(self, ax: Axes, times: Any, results: list[Any]) -> None:
        """A bar from the even split for each round, with a tick if the reader won."""
        colours = [(style.PURPLE, style.BLUE)[split.winning_side] for split in results]
        gaps = [split.attendance - 50.5 for split in results]
        ax.bar(times, gaps, 0.85, bottom=50.5, color=colours)
        for time, split, colour in zip(times, results, colours, strict=True):
            style.label(ax, time, -6, str(split.winning_side), colour, ha="center", weight="bold")
        for time, split in enumerate(self.played, start=1):
            mark, colour = ("✓", style.GREEN) if self.scores(split)[0] else ("✗", style.YOU)
            style.label(ax, time, -17, mark, colour, ha="center")

    def scores(self, result: Any) -> Any:
        """A point for each player on the smaller side."""
        return result.sides == result.winning_side

    def describe(self, result: Any) -> str:
        """The reader's side, and the side that won."""
        smaller = min(result.attendance, self.model.players - result.attendance)
        won = f"side {result.winning_side} won, with {smaller} players"
        return f"you picked side {result.sides[0]}, and {won}."


def night_out() -> Explorer:
    """Fifteen weeks at the El Farol bar, among 99 simulated forecasters."""
    return NightOut().explorer


def pick_a_side() -> Explorer:
    """Fifteen rounds of the Minority Game, among 100 simulated players."""
    return PickASide().explorer
