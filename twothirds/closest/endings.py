"""The last two stages of the game, which are worked out when asked for and never stored."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from twothirds._checks import Floats, Ints
from twothirds.closest.line import Line
from twothirds.closest.players import Players, average, near_best
from twothirds.closest.sets import Moves


class Ending(Protocol):
    """A late stage of the game, whose payoffs need no table."""

    def own(self, moves: Moves) -> Floats:
        """What each move into this stage is worth to the player who makes it."""

    def payoffs(self, sets: Ints) -> Floats:
        """What each bet in each set ends up with, and then each player still to come."""


class AllPlaced:
    """Everyone has bet."""

    def __init__(self, line: Line) -> None:
        self._line = line

    def own(self, moves: Moves) -> Floats:
        posts = self._line.fenced(moves.sets)
        return self._line.won(moves.spread(posts[:-1]), moves.numbers, moves.spread(posts[1:]))

    def payoffs(self, sets: Ints) -> Floats:
        return self._line.coverage(sets)


class OneToCome:
    """Only the last player is left, and cares about nobody else.

    That player takes the best gap and hurts only its two neighbours. So each possible gap is solved
    once, and a position is solved by comparing its gaps.
    """

    def __init__(self, line: Line, players: Players, tick: Callable[[int], None]) -> None:
        self._line, size = line, line.size
        even = line.weights is None  # then inner gaps of one width are alike, and share an entry
        stride, lefts = 2 * size + 1, np.arange(size)
        self._rows = np.full(2 * size, stride if even else stride * size)  # for the left fence
        self._rows[lefts] = -lefts if even else stride * lefts
        entries = self._rows[-1] + size
        self._gain, self._left_loss, self._right_loss = results = np.zeros((3, entries))
        self._choices = np.zeros(entries)
        tolerance = line.tolerance(players.ties == "random")
        for width in range(1, size):
            inner = np.arange(size - width - 1)[: 1 if even else None]
            a = np.append(inner, (-size, size - width - 1))
            b = np.append(inner + width + 1, (width, 2 * size))
            bets = np.maximum(a, -1)[:, None] + np.arange(1, width + 1)
            gains = line.won(a[:, None], bets, b[:, None])
            rows, columns = picked = players.picks(near_best(gains, tolerance))
            gaps, a, x, b = self._gap(a, b), a[rows], bets[rows, columns], b[rows]
            losses = line.end(a + b) - line.end(a + x), line.start(x + b) - line.start(a + b)
            results[:, gaps] = average(np.array([gains[picked], *losses]), rows)
            self._choices[gaps] = np.bincount(rows)
            tick(gains.size)
        # Whole numbers in the order of the gains, with room between them to break ties by place.
        gains, order = np.unique(self._gain, return_inverse=True)
        levels = np.append(1, np.diff(gains) > tolerance).cumsum()[order]
        self._level = np.where(self._choices > 0, levels, 0) * 4 * size
        self._lean = {"lowest": -1, "highest": 1, "random": 0}[players.ties]

    def _gap(self, left: Ints, right: Ints) -> Ints:
        return self._rows[left] + right  # the left fence, at −size, wraps round

    def _appeal(self, gaps: Ints, right: Ints) -> Ints:
        """The last player enters one of the gaps for which this is highest."""
        return self._level[gaps] + self._lean * right if self._lean else self._level[gaps]

    def payoffs(self, sets: Ints) -> Floats:
        posts = self._line.fenced(sets)
        gaps = self._gap(posts[:-1], posts[1:])
        appeal = self._appeal(gaps, posts[1:])
        chance = self._choices[gaps] * (appeal == appeal.max(axis=0))
        chance /= chance.sum(axis=0)
        kept = self._line.won(posts[:-2], sets, posts[2:])
        kept -= chance[:-1] * self._right_loss[gaps[:-1]] + chance[1:] * self._left_loss[gaps[1:]]
        return np.vstack([kept, (chance * self._gain[gaps]).sum(axis=0)])

    def own(self, moves: Moves) -> Floats:
        """A move cuts one gap in two, and each half competes with the best of the other gaps."""
        posts = self._line.fenced(moves.sets)
        a, x, b = moves.spread(posts[:-1]), moves.numbers, moves.spread(posts[1:])
        left, right = self._gap(a, x), self._gap(x, b)
        rival, rival_choices = map(moves.spread, self._rivals(posts))
        left_appeal, right_appeal = self._appeal(left, x), self._appeal(right, b)
        top = np.maximum(np.maximum(left_appeal, right_appeal), rival)
        on_left = self._choices[left] * (left_appeal == top)
        on_right = self._choices[right] * (right_appeal == top)
        loss = on_left * self._right_loss[left] + on_right * self._left_loss[right]
        loss /= on_left + on_right + rival_choices * (rival == top)
        return self._line.won(a, x, b) - loss

    def _rivals(self, posts: Ints) -> tuple[Ints, Floats]:
        """For each gap, the highest appeal among the others, and how many bets offer it."""
        gaps = self._gap(posts[:-1], posts[1:])
        appeal, choices = self._appeal(gaps, posts[1:]), self._choices[gaps]
        others = np.array([np.delete(np.arange(len(gaps)), gap) for gap in range(len(gaps))])
        rival = appeal[others].max(axis=1)
        return rival, (choices[others] * (appeal[others] == rival[:, None])).sum(axis=1)


class After:
    """An ending of a game that has already begun. Its sets count only the numbers still free."""

    def __init__(self, ending: Ending, taken: list[int], free: Ints) -> None:
        self._ending, self._taken, self._free = ending, np.array(taken)[:, None], free

    def _with_taken(self, sets: Ints) -> Ints:
        return np.vstack([self._taken.repeat(sets.shape[1], axis=1), self._free[sets]])

    def own(self, moves: Moves) -> Floats:
        sets = np.sort(self._with_taken(moves.sets), axis=0)
        return self._ending.own(Moves(sets, len(self._taken) + len(self._free)))

    def payoffs(self, sets: Ints) -> Floats:
        bets = self._with_taken(sets)
        payoffs = self._ending.payoffs(np.sort(bets, axis=0))
        np.put_along_axis(payoffs, bets.argsort(axis=0), payoffs[: len(bets)].copy(), axis=0)
        return payoffs
