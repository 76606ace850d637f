"""Models that compare two gambles event by event: what would the other have paid?"""

from dataclasses import dataclass, field

from twothirds import _checks
from twothirds.choice.dimensions import Curve, square
from twothirds.choice.gamble import Gamble
from twothirds.choice.model import Model, OutOfScope, balance, check_function, power


@dataclass(frozen=True, kw_only=True)
class Contrast(Model):
    """An integrative contrast model: the sign of Σ P(event)·f(u(a) − u(b)).

    Utility u is money to the power `beta`. `f` is asked about positive differences only, and
    mirrored for negative ones. The gambles must list the same events in the same order.

    >>> Contrast(f=lambda gap: gap**3).compare(Gamble.even(9, 0, 0), Gamble.even(0, 5, 5))
    1
    """

    f: Curve
    beta: float = 1

    def __post_init__(self) -> None:
        check_function("f", self.f)
        _checks.number("beta", self.beta, 0.01, 10)

    def advantage(self, first: Gamble, second: Gamble) -> float:
        if not first.lines_up_with(second):
            raise OutOfScope(
                f"{type(self).__name__} compares gambles event by event, but the events of {first} "
                f"and {second} do not line up. Give both the same probabilities in the same order, "
                "splitting branches if need be."
            )
        terms = []
        for (a, p), b in zip(first.branches, second.outcomes, strict=True):
            gap = balance([power(a, self.beta), -power(b, self.beta)])
            terms.append(p * (self.f(gap) if gap > 0 else -self.f(-gap) if gap < 0 else 0))
        return balance(terms)


def _one(gap: float) -> float:
    return 1


@dataclass(frozen=True, kw_only=True)
class Regret(Contrast):
    """Regret theory, with f(d) = d·|d|: one large regret outweighs two of half the size.

    >>> Regret().compare(Gamble.even(4, 5, 6), Gamble.even(5, 7, 3))
    1
    """

    f: Curve = field(default_factory=lambda: square, init=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class MajorityRule(Contrast):
    """Take the gamble that is more likely to pay more, however much more.

    >>> MajorityRule().compare(Gamble.even(4, 5, 6), Gamble.even(5, 7, 3))
    -1
    """

    f: Curve = field(default_factory=lambda: _one, init=False, repr=False)
    beta: float = field(default=1, init=False, repr=False)
