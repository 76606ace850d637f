"""Configural weights: a branch weighs by its rank among the branches, so splitting one matters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from twothirds import _checks
from twothirds.choice.gamble import ROUNDING, Gamble
from twothirds.choice.model import OutOfScope
from twothirds.choice.weighted import WeightedModel


@dataclass(frozen=True, kw_only=True)
class TAX(WeightedModel):
    """Birnbaum's transfer of attention exchange model, with his "prior" parameters.

    Each of the n branches starts with weight p**gamma, and gives delta/(n + 1) of that to every
    lower branch. If `delta` is negative, weight flows up. A gamble with no gain is reflected.

    >>> [round(weight, 3) for weight in TAX().weights(Gamble.even(100, 0))]
    [0.333, 0.667]
    """

    gamma: float = 0.7
    delta: float = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.number("gamma", self.gamma, 0.01, 10)
        _checks.number("delta", self.delta, -3, 3)

    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        if gamble.highest <= 0 and gamble.lowest < 0:
            reflected = self.weights(-gamble)
            return [reflected[i] for i in gamble.ranking]
        start = [p**self.gamma for _, p in gamble.ranked]
        n, total, givers_first = len(start), sum(start), -1 if self.delta < 0 else 1
        share = abs(self.delta) / (n + 1)
        if share * (n - 1) > 1 + ROUNDING:
            raise OutOfScope(
                f"With {n} branches, delta={self.delta:g} makes one give away more weight than it "
                f"has. Keep delta within ±{(n + 1) / (n - 1):.3g}."
            )
        weights, received = [], 0.0
        for rank, t in enumerate(start[::givers_first]):
            weights.append((t - share * t * (n - 1 - rank) + received) / total)
            received += share * t
        return weights[::givers_first]


@dataclass(frozen=True, kw_only=True)
class GDU(WeightedModel):
    """Lower gains-decomposition utility, for gains only.

    A gamble is its worst branch against all the others, which weigh W(their probability) and
    share that out in the same way. W(p) = exp(−scale·(−ln p)**gamma).

    >>> round(GDU().certainty_equivalent(Gamble.even(100, 0)), 1)
    32.2
    """

    gamma: float = 0.542
    scale: float = 1.382

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.number("gamma", self.gamma, 0.01, 10)
        _checks.number("scale", self.scale, 0.01, 100)

    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        if gamble.lowest < 0:
            raise OutOfScope(f"GDU is defined for outcomes of 0 or more, not {gamble.lowest:g}.")
        weights, left = [], 1.0
        for better, all_ in reversed(list(pairwise(accumulate(p for _, p in gamble.ranked)))):
            kept = math.exp(-self.scale * math.log(all_ / better) ** self.gamma)
            weights.append(left * (1 - kept))
            left *= kept
        return [left, *reversed(weights)]
