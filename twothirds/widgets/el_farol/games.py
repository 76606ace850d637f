"""A seat for the reader: at the bar, and in the Minority Game."""

import secrets
from abc import ABC, abstractmethod
from functools import partial
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from twothirds import crowds
from twothirds.widgets import style
from twothirds.widgets.el_farol import views
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.moves import add_moves
from twothirds.widgets.strip import strip_and_panels
from twothirds.widgets.touch import arrive, pressable

SETTLING, SHOWN, TURNS = 40, 10, 15  # rounds before the reader sits down, of those shown, and after
ROWS, YOUR_ROW = 5, -16  # people stand in columns of five; the height of the reader's marks
SIDES, MUTED = (style.PURPLE, style.BLUE), "#B4B9BE"
WON, LOST = ("✓", style.GREEN), ("✗", style.YOU)


class Game(ABC):
    """The reader takes seat 0 in a crowd that has been playing for a while."""

    model: ClassVar[Any]
    moves: ClassVar[dict[str, int]]
    places: ClassVar[tuple[tuple[float, float], ...]]  # in the street: where each move leads
    marks: ClassVar[dict[int, tuple[str, str]]]  # by the points won
    unit: ClassVar[str]
    lowest_score: ClassVar[int]
    invitation: ClassVar[str]

    @abstractmethod
    def label(self, street: Axes, past: Axes) -> None:
        """Draw what never changes, in the street and in the panel of past rounds."""

    @abstractmethod
    def walk(self, result: Any) -> tuple[Any, Any]:
        """Where everyone stands before a round, and after it. Places are counted from 0."""

    @abstractmethod
    def draw_result(self, ax: Axes, time: int, result: Any) -> Any:
        """Draw one past round, and return its bar."""

    @abstractmethod
    def scores(self, result: Any) -> Any:
        """Every player's points from one round."""

    @abstractmethod
    def describe(self, result: Any) -> str:
        """How one round went for the reader, as the end of a sentence."""

    def __init__(self) -> None:
        self.restart(seed=0)
        self.explorer = Explorer(self.draw, axes=self.axes, size=(9, 3.8), hover=self.hover)
        self.explorer._keep_still()  # so a saved picture is always the same, and the game never is
        self.restart()
        self.explorer.redraw()
        moves = {label: partial(self.play, move) for label, move in self.moves.items()}
        add_moves(self.explorer, moves, self.is_over, self.restart, "New crowd")

    def restart(self, seed: int | None = None) -> None:
        self.simulation = self.model.start(secrets.randbits(32) if seed is None else seed)
        self.played: list[Any] = []
        self.before = [self.simulation.step() for _ in range(SETTLING)][-SHOWN:]

    def play(self, move: int) -> None:
        self.played.append(self.simulation.step(move))

    def is_over(self) -> bool:
        return len(self.played) == TURNS

    def axes(self, figure: Figure) -> Any:
        street, past, scores = panels = strip_and_panels(figure, (5, 2), height=0.55)
        street.set(xlim=(-23, 22), ylim=(-0.8, ROWS + 1.6))
        past.set(xlim=(0.3 - SHOWN, TURNS + 0.7), xlabel=self.unit)
        past.set_xticks([-SHOWN / 2 + 0.5, 1, 5, 10, 15], ["before", "1", "5", "10", "15"])
        past.tick_params(bottom=False, left=False)
        past.axvline(0.5, color=style.PALE, linewidth=1.5)
        self.label(street, past)
        style.mark_simulated(past)
        scores.set(title="Everyone's score", xlabel="points", yticks=[], ylim=(0, 1.3))
        scores.set(
            xlim=(self.lowest_score - 1.5, TURNS + 1.5),
            xticks=range(self.lowest_score, TURNS + 1, TURNS),
        )
        scores.spines["left"].set_visible(False)
        return panels

    def hover(self, ax: Axes, x: float, _: float) -> str:
        results = dict(enumerate([*self.before, *self.played], start=1 - SHOWN))
        known = ax.get_xlabel() == self.unit and round(x) in results
        return f"{ax.get_title('left')}: {results[round(x)].attendance}" if known else ""

    def draw_people(self, ax: Any) -> None:
        before, after = self.walk([*self.before, *self.played][-1])
        after, size = after if self.played else before, 2 + 0.7 * ax.figure.get_figwidth()
        crowd = style.CROWD if self.played else MUTED
        for who, colour, grow in ((slice(1, None), crowd, 1), (slice(1), style.YOU, 1.5)):
            (people,) = ax.plot(*np.divmod(after[who], ROWS), "o", color=colour, ms=grow * size)
            if self.played:
                arrive(people, *np.divmod(before[who], ROWS))

    def draw(self, panels: Any) -> str:
        (street, past, board), turn = panels, len(self.played)
        self.draw_people(street)
        for time, result in enumerate([*self.before, *self.played], start=1 - SHOWN):
            news = [self.draw_result(past, time, result)]
            if time > 0:
                mark, colour = self.marks[self.scores(result)[0]]
                news.append(style.label(past, time, YOUR_ROW, mark, colour, ha="center", size=12))
        for artist in news if turn else ():
            arrive(artist)
        if turn < TURNS:
            style.label(past, turn + 1, 30, "?", style.YOU, ha="center", size=18, weight="bold")
            for label, (left, right) in zip(self.moves, self.places, strict=True):
                pressable(street, (left, -0.7, right, ROWS - 0.3), label)
        totals = sum(map(self.scores, self.played), np.zeros(self.model.players, int))
        mine, theirs = totals[0], totals[1:]
        points, players = np.unique(totals, return_counts=True)
        heights = players / players.max()
        board.bar(points, heights, 0.85, color=np.where(points == mine, style.YOU, MUTED))
        board.vlines(mine, 0, 1.06, style.YOU, "dotted")
        beaten = (theirs < mine).mean()
        stars = ("★" * sum(beaten >= bar for bar in (0.25, 0.5, 0.9))).ljust(3, "☆")
        style.label(board, mine, 1.18, stars if turn == TURNS else "you", style.YOU, ha="center")
        if not turn:
            return self.invitation
        return (
            f"{self.unit.capitalize()} {turn} of {TURNS}: {self.describe(self.played[-1])} "
            f"Your {'final ' * (turn == TURNS)}score is {mine}. The others average "
            f"{theirs.mean():z.1f}: you are ahead of {(theirs < mine).sum()} and behind "
            f"{(theirs > mine).sum()}.{f' {stars}' * (turn == TURNS)}"
        ).replace("-", "−")


class NightOut(Game):
    """The El Farol bar: go, or stay at home."""

    model = crowds.ElFarol()
    moves: ClassVar = {"Go to the bar": True, "Stay at home": False}
    places = (0.5, 20.5), (-22.5, -2.5)
    marks: ClassVar = {1: WON, 0: ("·", style.GREY), -1: LOST}
    unit, lowest_score = "week", -TURNS
    invitation = "Here are the last ten weeks. Will you go this week? There are 15 weeks to play."

    def label(self, street: Axes, past: Axes) -> None:
        rooms = [(x - 0.5, -0.7, x + n - 0.5, ROWS - 0.3) for x, n in ((-22, 20), (1, 12), (13, 8))]
        style.boxes(street, rooms, [style.GREY, views.GOOD, views.CROWDED], alpha=0.2)
        for x, name in ((-12.5, "home"), (6.5, "the bar"), (16.8, "too full")):
            style.label(street, x, ROWS + 0.7, name, ha="center", size=12)
        past.set(title="People at the bar", ylim=(-28, 100))
        past.set_yticks([YOUR_ROW, 20, 60, 100], ["you", "20", "60", "100"])
        views.draw_threshold(past)

    def walk(self, result: Any) -> tuple[Any, Any]:
        homes = np.arange(100) - 22 * ROWS
        return homes, np.where(result.went, ROWS - 1 + np.cumsum(result.went), homes)

    def draw_result(self, ax: Axes, time: int, result: Any) -> Any:
        colour = views.CROWDED if result.crowded else views.GOOD
        return ax.add_artist(Rectangle((time - 0.42, 0), 0.84, result.attendance, fc=colour))

    def scores(self, result: Any) -> Any:
        return result.scores

    def describe(self, result: Any) -> str:
        you = "you went, and had" if result.went[0] else "you stayed at home, and missed"
        night = "a crowded" if result.crowded else "a good"
        return f"{you} {night} night with {result.attendance} there."


class PickASide(Game):
    """The Minority Game: side 0, or side 1."""

    model = crowds.MinorityGame(memory=2)
    moves: ClassVar = {"Pick side 0": 0, "Pick side 1": 1}
    places = (-23, -0.6), (-0.4, 22)
    marks: ClassVar = {1: WON, 0: LOST}
    unit, lowest_score = "round", 0
    invitation = (
        "Here are the last ten rounds. Which side will be smaller next? You have 15 rounds."
    )

    def label(self, street: Axes, past: Axes) -> None:
        for side, (left, right) in enumerate(self.places):
            style.boxes(street, [(left, -0.7, right, ROWS - 0.3)], [SIDES[side]], alpha=0.2)
            style.label(street, (left + right) / 2, ROWS + 0.7, f"side {side}", ha="center")
        past.set(title="Players on side 1", ylim=(-28, 101))
        past.set_yticks([YOUR_ROW, 1, 50, 100], ["you", "winner", "50", "100"])
        past.axhline(50.5, color=style.THEORY, linewidth=1.2)

    def walk(self, result: Any) -> tuple[Any, Any]:
        left, right = -ROWS - np.cumsum(result.sides == 0), ROWS - 1 + np.cumsum(result.sides)
        return np.roll(np.arange(-50, 51), -52), np.where(result.sides, right, left)

    def draw_result(self, ax: Axes, time: int, result: Any) -> Any:
        colour, gap = SIDES[result.winning_side], result.attendance - 50.5
        style.label(ax, time, 1, str(result.winning_side), colour, ha="center", size=12)
        return ax.add_artist(Rectangle((time - 0.42, 50.5), 0.84, gap, fc=colour))

    def scores(self, result: Any) -> Any:
        return result.sides == result.winning_side

    def describe(self, result: Any) -> str:
        smaller = min(result.attendance, self.model.players - result.attendance)
        won = f"side {result.winning_side} won, with {smaller} players"
        return f"you picked side {result.sides[0]}, and {won}."


def night_out() -> Explorer:
    """Fifteen weeks at the El Farol bar, among 99 simulated forecasters."""
    return NightOut().explorer


def pick_a_side() -> Explorer:
    """Fifteen rounds of the Minority Game, among 100 simulated players."""
    return PickASide().explorer
