"""Rand and Wilensky's El Farol: the bar, with random linear forecasters."""

from dataclasses import dataclass

import numpy as np

from twothirds._checks import Bools, Floats
from twothirds.crowds.bar import Bar
from twothirds.crowds.evolution import Evolution, check_evolution
from twothirds.crowds.forecasters import Forecasters
from twothirds.crowds.scoring import Scoring, find_scoring
from twothirds.crowds.starting import Start, check_forecasters

BATCH = 240_000  # weights played side by side: more would outgrow the processor's cache


@dataclass(frozen=True, kw_only=True)
class ElFarol(Bar):
    """Each week, `players` decide whether to go to a bar that is fun only up to `threshold`.

    Each owns `strategies` forecasters that look back `memory` weeks, judges them by `scoring`, and
    goes if the best forecasts at most the threshold. With an `evolution` they breed them. Each
    function in `entrants` takes one seat, and returns its own forecast of the attendance.
    Fixed `weights` have shape (players − entrants, strategies, 1 + memory), and a fixed `history`
    holds the last 2 × memory attendances.

    >>> attendance = ElFarol().run(rounds=200, runs=50, seed=0).attendance
    >>> round(attendance[:, 100:].mean())
    58
    """

    memory: int = 5
    strategies: int = 10
    scoring: str | Scoring = "absolute"
    evolution: Evolution | None = None

    def __post_init__(self) -> None:
        check_forecasters(self.players, self.memory, self.strategies)
        super().__post_init__()
        find_scoring(self.scoring)
        check_evolution(self.evolution)

    # Arthur's and Fogel's bars differ from this one in some of the next four things.

    @property
    def _window(self) -> int:
        """On how many past weeks a forecaster is scored."""
        return self.memory

    @property
    def _scale(self) -> float:
        """What a forecaster's constant is multiplied by."""
        return self.players

    def _draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        """The forecasters that players start with."""
        return rng.uniform(-1, 1, shape)

    def _finish(self, sums: Floats) -> Floats:
        """The forecasts that these weighted sums stand for."""
        return sums

    @property
    def _weeks_known(self) -> int:
        return self.memory + self._window

    @property
    def _numbers(self) -> int:
        return self.players * self.strategies * max(1 + self.memory, self._window)

    @property
    def _work(self) -> int:
        breeding = self.evolution.generations * self._window if self.evolution else 0
        return self._numbers * (1 + breeding)

    def _batches(self, runs: int) -> list[int]:
        size = max(1, BATCH // self._numbers)
        return [min(size, runs - done) for done in range(0, runs, size)]

    def _patrons(self, start: Start, past: Floats) -> "Forecasting":
        shape = (self._skilled, self.strategies, 1 + self.memory)
        weights = start.weights(shape, lambda shape: self._draw(start.rng, shape))
        scoring = find_scoring(self.scoring)
        forecasters = Forecasters(weights, past, self._scale, scoring, self._finish)
        return Forecasting(self, forecasters, start.rng)


@dataclass(frozen=True)
class Forecasting:
    """The patrons of an `ElFarol`, who go if their best forecaster expects room."""

    model: ElFarol
    forecasters: Forecasters
    rng: np.random.Generator

    def going(self) -> Bools:
        return self.forecasters.best() <= self.model.threshold

    def observe(self, attendance: Floats) -> None:
        self.forecasters.observe(attendance)
        if self.model.evolution:
            self.model.evolution._breed(self.forecasters, self.rng)
