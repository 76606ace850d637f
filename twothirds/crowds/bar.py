"""The El Farol bar, whoever is deciding: each week, go if you expect no crowd."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

import numpy as np
import scipy

from twothirds import _checks
from twothirds._checks import Bools, Floats, InputError, Ints
from twothirds.crowds.entrants import Entrants, Strategy, seat_entrants
from twothirds.crowds.model import Model, Rounds
from twothirds.crowds.starting import Start, check_size

PAGE = 50_000  # decisions


@dataclass(frozen=True, eq=False)
class Week:
    """One finished week. `went` says who was at the bar, seat by seat."""

    attendance: int
    crowded: bool
    went: Bools = field(repr=False)

    @property
    def scores(self) -> Ints:
        """1 for a good night out, −1 for a crowded one, and 0 for staying at home."""
        return self.went.astype(np.int64) * (-1 if self.crowded else 1)


@dataclass(frozen=True, eq=False)
class BarRuns:
    """Several runs of a bar.

    `attendance` has shape (runs, rounds). `visits` counts each player's nights out, and `rewards`
    those that were not crowded. Both have shape (runs, players), with the entrants last.
    """

    _series: ClassVar[tuple[str, ...]] = ("attendance",)

    attendance: Ints
    visits: Ints = field(repr=False)
    rewards: Ints = field(repr=False)

    @property
    def scores(self) -> Ints:
        """Each player's good nights out, less their crowded ones: (runs, players)."""
        return 2 * self.rewards - self.visits


class Patrons(Protocol):
    """The players who are not entrants, in several runs at once."""

    def going(self) -> Bools:
        """Who goes this week: (runs, players)."""

    def observe(self, attendance: Floats) -> None:
        """Learn how many went in each run."""


class BarSimulation:
    """A bar in play."""

    def __init__(self, model: Bar, start: Start) -> None:
        self.model = model
        past = start.history(model._weeks_known, below=model.players)
        self._patrons = model._patrons(start, past)
        self._entrants = Entrants(tuple(model.entrants), past)

    def step(self, move: bool | None = None) -> Week:
        """Play one week. A person's `move`, True to go, takes the place of seat 0's choice."""
        if move is not None and not (np.isscalar(move) and move in (True, False)):
            raise InputError(f"move must be True to go or False to stay at home, not {move!r}.")
        (went,), (attendance,) = self._advance(move)
        return Week(int(attendance), bool(attendance > self.model.threshold), went)

    def _advance(self, move: bool | None = None) -> tuple[Bools, Floats]:
        """Play one week of every run: who went, and how many."""
        went = self._patrons.going()
        if self.model.entrants:
            went = np.column_stack([went, self._entrants.answers() <= self.model.threshold])
        if move is not None:
            went[:, 0] = move
        attendance = went.sum(axis=1, dtype=float)
        self._patrons.observe(attendance)
        self._entrants.observe(attendance)
        return went, attendance


@dataclass(frozen=True, kw_only=True)
class Bar(Model[BarSimulation, BarRuns]):
    """The settings that all bars share. A night is crowded if more than `threshold` go."""

    players: int = 100
    threshold: int = 60
    entrants: Sequence[Strategy] = ()

    def __post_init__(self) -> None:
        check_size("players", self.players, 1)
        _checks.whole("threshold, which is a head count,", self.threshold, 0, self.players)
        object.__setattr__(self, "entrants", seat_entrants(self.entrants, self.players))

    def mixed_equilibrium(self) -> float:
        """The chance of going at which, if all others use it, a night out is an even bet.

        >>> from twothirds.crowds import ElFarol
        >>> round(ElFarol().mixed_equilibrium(), 3)
        0.601
        """
        if self.threshold in (0, self.players):
            return self.threshold / self.players
        # Solves P(at most threshold − 1 of the others go) = ½: a binomial tail is a beta function.
        return float(scipy.special.betaincinv(self.threshold, self.players - self.threshold, 0.5))

    @property
    def _skilled(self) -> int:
        return self.players - len(self.entrants)

    @property
    @abstractmethod
    def _weeks_known(self) -> int:
        """How many weeks of history a run starts with."""

    @abstractmethod
    def _patrons(self, start: Start, past: Floats) -> Patrons: ...

    def _begin(self, start: Start) -> BarSimulation:
        return BarSimulation(self, start)

    def _record(self, simulation: BarSimulation, runs: int, rounds: Rounds) -> BarRuns:
        attendance = np.empty((runs, rounds.total), np.int64)
        visits, rewards = np.zeros((2, runs, self.players), np.int64)
        # Nights out are noted down, and added up a page at a time: that is quicker than weekly.
        page = np.empty((max(1, PAGE // visits.size), runs, self.players), bool)
        for now in rounds:
            line = now % len(page)
            page[line], attendance[:, now] = simulation._advance()
            if line + 1 == len(page) or now + 1 == rounds.total:
                went = page[: line + 1]
                room = (attendance[:, now - line : now + 1] <= self.threshold).T
                visits += went.sum(axis=0, dtype=np.int32)
                rewards += (went & room[..., None]).sum(axis=0, dtype=np.int32)
        return BarRuns(attendance, visits, rewards)
