"""The bar after Fogel, Chellapilla and Angeline (1999): forecasters that evolve."""

from dataclasses import dataclass

import numpy as np

from twothirds._checks import Bools, Floats, Ints
from twothirds.crowds.el_farol import ElFarol
from twothirds.crowds.evolution import Evolution
from twothirds.crowds.scoring import Scoring


def _in_reach(lags: Ints, memory: int) -> Bools:
    """Which weights a forecaster uses if it looks back `lags` weeks. The others are kept at 0."""
    return np.arange(1 + memory) <= lags[..., None]


@dataclass(frozen=True, kw_only=True)
class LagEvolution(Evolution):
    """A child also looks back one week less than its parent, as far, or one week more."""

    def _children(self, parents: Floats, rng: np.random.Generator) -> Floats:
        memory = parents.shape[-1] - 1
        lags = memory - (parents[..., ::-1] != 0).argmax(axis=-1)
        lags = (lags + rng.integers(-1, 2, lags.shape)).clip(1, memory)
        return super()._children(parents, rng) * _in_reach(lags, memory)


@dataclass(frozen=True, kw_only=True)
class FogelBar(ElFarol):
    """An `ElFarol` whose forecasters breed for ten generations a week.

    Each looks back from 1 to `memory` weeks, and is scored by its squared misses over the last 12.
    Its constant is not scaled up, and its forecast is taken without its sign. A fixed `history`
    holds the last memory + 12 attendances.

    >>> bool(FogelBar().run(rounds=30).attendance.std() > 10)
    True
    """

    memory: int = 10
    scoring: str | Scoring = "squared"
    evolution: Evolution | None = LagEvolution(crossover=0, generations=10)

    @property
    def _window(self) -> int:
        return 12

    @property
    def _scale(self) -> float:
        return self.players / 100

    def _draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        lags = rng.integers(1, self.memory + 1, shape[:-1])
        return super()._draw(rng, shape) * _in_reach(lags, self.memory)

    def _finish(self, sums: Floats) -> Floats:
        return np.abs(sums, out=sums)
