"""Prospect theory, original and cumulative: bent probabilities, and losses that loom larger."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from twothirds import _checks
from twothirds.choice.gamble import ROUNDING, Gamble
from twothirds.choice.model import power
from twothirds.choice.weighted import WeightedModel


@dataclass(frozen=True, kw_only=True)
class _Prospects(WeightedModel):
    """The curves that both prospect theories use, with Tversky and Kahneman's (1992) values."""

    beta: float = 0.88
    loss_aversion: float = 2.25
    gamma: float = 0.61
    gamma_loss: float = 0.69
    elevation: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.number("loss_aversion", self.loss_aversion, 0.01, 100)
        flattest = 0.28 if self.elevation is None else 0.01  # below 0.28 their curve turns down
        _checks.number("gamma", self.gamma, flattest, 10)
        _checks.number("gamma_loss", self.gamma_loss, flattest, 10)
        if self.elevation is not None:
            _checks.number("elevation", self.elevation, 0.01, 100)

    def utility(self, outcome: float) -> float:
        return power(outcome, self.beta) * (self.loss_aversion if outcome < 0 else 1)

    def w(self, p: float, loss: bool = False) -> float:
        """The probability weighting function."""
        if not 0 <= p <= 1 + ROUNDING:
            _checks.number("p", p, 0, 1)
        if p > 1 - ROUNDING:  # the curve is so steep at 1 that rounding error would show
            return 1.0
        gamma = self.gamma_loss if loss else self.gamma
        yes, no = p**gamma, (1 - p) ** gamma
        if self.elevation is None:
            return yes / (yes + no) ** (1 / gamma)
        return self.elevation * yes / (self.elevation * yes + no)


@dataclass(frozen=True, kw_only=True)
class CPT(_Prospects):
    """Cumulative prospect theory, which for gains is rank-dependent utility.

    A gain weighs w(chance of at least as much) − w(chance of more). Losses count from the worst.
    An `elevation` switches w to the linear-in-log-odds form; Birnbaum (2008) uses 0.724.

    >>> round(CPT().certainty_equivalent(Gamble.even(100, 0)), 1)
    37.4
    """

    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        gains = [p for x, p in gamble.ranked if x >= 0]
        losses = [p for x, p in reversed(gamble.ranked) if x < 0]
        return self._steps(gains, loss=False) + self._steps(losses, loss=True)[::-1]

    def _steps(self, probabilities: list[float], loss: bool) -> list[float]:
        heights = [0.0, *(self.w(p, loss) for p in accumulate(probabilities))]
        return [after - before for before, after in pairwise(heights)]


@dataclass(frozen=True, kw_only=True)
class ProspectTheory(_Prospects):
    """The 1979 theory, with CPT's curves: each outcome weighs w(its probability), after editing.

    Editing merges equal outcomes, and then discards a plainly dominated gamble: one that has the
    same probabilities as its rival, rank for rank, or the same outcomes.

    The paper allowed at most two outcomes other than 0, and first set aside any sure amount. This
    version does neither, so it can value a gamble above its best outcome or below its worst.

    >>> round(ProspectTheory().certainty_equivalent(Gamble.even(100, 99, 98, 97)))
    117
    """

    def ranked_weights(self, gamble: Gamble) -> Sequence[float]:
        # Equal outcomes share the weight of their merged branch.
        totals = dict.fromkeys(gamble.outcomes, 0.0)
        for x, p in gamble.ranked:
            totals[x] += p
        return [self.w(totals[x], loss=x < 0) * p / totals[x] for x, p in gamble.ranked]

    def advantage(self, first: Gamble, second: Gamble) -> float:
        a, b = first.merged(), second.merged()
        plain = (a.outcomes == b.outcomes or a.lines_up_with(b)) and a.dominates(b) - b.dominates(a)
        return plain or super().advantage(a, b)
