"""Models that value a gamble as a weighted sum of utilities. Expected utility is the plainest."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from twothirds import _checks
from twothirds.choice.gamble import Gamble, check_gamble
from twothirds.choice.model import Model, balance, power


@dataclass(frozen=True, kw_only=True)
class WeightedModel(Model):
    """Utility is money to the power `beta`. A subclass says what each branch weighs."""

    beta: float = 1

    def __post_init__(self) -> None:
        _checks.number("beta", self.beta, 0.01, 10)

    @abstractmethod
    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        """The weight of each branch of `gamble.ranked`."""

    def weights(self, gamble: Gamble) -> tuple[float, ...]:
        """The weight of each branch, in the order given."""
        ranking = check_gamble("gamble", gamble).ranking
        found = dict(zip(ranking, self.ranked_weights(gamble), strict=True))
        return tuple(found.get(i, 0.0) for i in range(len(gamble.branches)))

    def utility(self, outcome: float) -> float:
        """What an outcome is worth. A loss has a negative utility."""
        return power(outcome, self.beta)

    def certainty_equivalent(self, gamble: Gamble) -> float:
        """The sure amount that the model likes exactly as much as the gamble."""
        value = sum(self._terms(check_gamble("gamble", gamble)))
        return power(value / abs(self.utility(math.copysign(1, value))), 1 / self.beta)

    def advantage(self, first: Gamble, second: Gamble) -> float:
        return balance([*self._terms(first), *(-term for term in self._terms(second))])

    def _terms(self, gamble: Gamble) -> list[float]:
        weights = self.ranked_weights(gamble)
        return [w * self.utility(x) for w, (x, _) in zip(weights, gamble.ranked, strict=True)]


@dataclass(frozen=True, kw_only=True)
class EU(WeightedModel):
    """Expected utility: a branch weighs its probability. With `beta=1` this is expected value.

    >>> EU(beta=0.5).certainty_equivalent(Gamble.even(100, 0))
    25.0
    """

    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        return [p for _, p in gamble.ranked]
