"""Models that see a two-branch gamble as three separate dimensions, and never multiply them.

L is the lowest outcome, P the probability of the highest, and H the highest outcome. None of these
models has published parameters: the defaults are illustrations for prizes up to about 100.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.choice.gamble import Gamble, check_gamble
from twothirds.choice.model import Model, OutOfScope, balance, check_function, power

Curve = Callable[[float], float]


def levels(gamble: Gamble) -> dict[str, float]:
    """A gamble's L, P and H. One with more than two branches is out of scope."""
    if len(gamble.ranked) > 2:
        raise OutOfScope(
            f"This model takes gambles of one or two branches, but {gamble} has "
            f"{len(gamble.ranked)}."
        )
    return {"L": gamble.lowest, "P": gamble.ranked[0][1], "H": gamble.highest}


def differences(first: Gamble, second: Gamble) -> dict[str, float]:
    a, b = levels(first), levels(second)
    return {d: balance([a[d], -b[d]]) for d in "LPH"}


def root(x: float) -> float:
    return power(x, 0.5)


def square(x: float) -> float:
    return power(x, 2)


def _root_of_percent(p: float) -> float:
    return root(100 * p)


def _square_of_percent(p: float) -> float:
    return square(100 * p)


@dataclass(frozen=True, kw_only=True)
class OneDimension(Model):
    """Look at one `dimension` only: "L", "P" or "H"."""

    dimension: str = "L"

    def __post_init__(self) -> None:
        _checks.one_of("dimension", self.dimension, ("L", "P", "H"))

    def advantage(self, first: Gamble, second: Gamble) -> float:
        return differences(first, second)[self.dimension]


@dataclass(frozen=True, kw_only=True)
class Additive(Model):
    """A gamble is worth lowest(L) + probability(P) + highest(H)."""

    lowest: Curve = root
    probability: Curve = _root_of_percent
    highest: Curve = root

    def __post_init__(self) -> None:
        for name in ("lowest", "probability", "highest"):
            check_function(name, getattr(self, name))

    def _terms(self, level: dict[str, float]) -> list[float]:
        return [self.lowest(level["L"]), self.probability(level["P"]), self.highest(level["H"])]

    def advantage(self, first: Gamble, second: Gamble) -> float:
        return balance([*self._terms(levels(first)), *(-t for t in self._terms(levels(second)))])


@dataclass(frozen=True, kw_only=True)
class AdditiveDifference(Additive):
    """Add a function of the difference on each dimension. By default, large differences loom."""

    lowest: Curve = square
    probability: Curve = _square_of_percent
    highest: Curve = square

    def advantage(self, first: Gamble, second: Gamble) -> float:
        return balance(self._terms(differences(first, second)))


@dataclass(frozen=True, kw_only=True)
class ConstantWeightAverage(Model):
    """An average of L, P as a percentage, and H, with `weights` that never change."""

    weights: tuple[float, float, float] = (0.5, 0.3, 0.2)

    def __post_init__(self) -> None:
        weights = _checks.numbers("weights", self.weights, 0)
        if len(weights) != 3 or not weights.any():
            raise InputError(f"weights must be three numbers, not all 0, not {self.weights!r}.")

    def advantage(self, first: Gamble, second: Gamble) -> float:
        gap, (low, chance, high) = differences(first, second), self.weights
        return balance([low * gap["L"], chance * 100 * gap["P"], high * gap["H"]])


@dataclass(frozen=True, kw_only=True)
class StochasticDifference(Model):
    """The stochastic difference model: d adds (a − b)/max(|a|, |b|) over the dimensions.

    The first gamble is taken with probability Φ((d − delta)/sigma), and `compare` gives the
    likelier answer. A positive `delta` is a bias against whichever gamble comes first.

    >>> round(StochasticDifference().chance_of_first(Gamble.even(100, 10), Gamble.even(50, 10)), 2)
    0.84
    """

    delta: float = 0
    sigma: float = 0.5

    def __post_init__(self) -> None:
        _checks.number("delta", self.delta)
        _checks.number("sigma", self.sigma, 0.001)

    def advantage(self, first: Gamble, second: Gamble) -> float:
        pairs = zip(levels(first).values(), levels(second).values(), strict=True)
        shares = [balance([a, -b]) / max(abs(a), abs(b)) for a, b in pairs if a != b]
        return balance([*shares, -self.delta])

    def chance_of_first(self, first: Gamble, second: Gamble) -> float:
        """The probability that a person takes `first` over `second`."""
        lead = self.advantage(check_gamble("first", first), check_gamble("second", second))
        return (1 + math.erf(lead / self.sigma / math.sqrt(2))) / 2
