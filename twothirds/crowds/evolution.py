"""A genetic algorithm that breeds each player's forecasters between rounds."""

from dataclasses import dataclass

import numpy as np

from twothirds import _checks
from twothirds._checks import Floats
from twothirds.crowds.forecasters import Forecasters


@dataclass(frozen=True, kw_only=True)
class Evolution:
    """Each forecaster has one child, and a player keeps the better half of the whole family.

    A child takes each weight, with probability `crossover`, from a mate picked among the same
    player's forecasters. Then every weight gets Gaussian noise with standard deviation `mutation`.
    This happens `generations` times a round.

    >>> from twothirds.crowds import ElFarol
    >>> ElFarol(evolution=Evolution(mutation=0.05)).run(rounds=10).attendance.shape
    (1, 10)
    """

    mutation: float = 0.1
    crossover: float = 0.5
    generations: int = 1

    def __post_init__(self) -> None:
        _checks.number("mutation", self.mutation, 0, 10)
        _checks.number("crossover", self.crossover, 0, 1)
        _checks.whole("generations", self.generations, 1, 100)

    def _children(self, parents: Floats, rng: np.random.Generator) -> Floats:
        children = parents
        if self.crossover:
            picks = rng.integers(parents.shape[2], size=(*parents.shape[:3], 1))
            mates = np.take_along_axis(parents, picks, axis=2)
            children = np.where(rng.random(parents.shape) < self.crossover, mates, parents)
        return children + rng.normal(0, self.mutation, parents.shape)

    def _breed(self, forecasters: Forecasters, rng: np.random.Generator) -> None:
        parents = forecasters.weights
        for _ in range(self.generations):
            family = np.concatenate([parents, self._children(parents, rng)], axis=2)
            scores = forecasters.scoring(forecasters.backtest(family))
            fittest = scores.argsort(axis=-1, kind="stable")[..., : parents.shape[2], None]
            parents = np.take_along_axis(family, fittest, axis=2)
        forecasters.adopt(parents)


def check_evolution(evolution: Evolution | None) -> None:
    if not isinstance(evolution, Evolution | None):
        raise TypeError(f"evolution must be an Evolution or None, not {evolution!r}.")
