"""A gamble: prizes and their probabilities, kept branch by branch."""

import math
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from twothirds import _checks
from twothirds._checks import InputError

ROUNDING = 1e-9  # in floats, 0.3 - 0.2 is less than 0.1
MOST_BRANCHES = 10_000
Branch = tuple[float, float]


@dataclass(frozen=True, init=False, repr=False)
class Gamble:
    """A list of branches, each an (outcome, probability), in the order given.

    Equal outcomes stay apart, because some models, and many people, treat a split branch
    differently.

    >>> gamble = Gamble([(12, 0.05), (96, 0.9), (12, 0.05)])
    >>> round(gamble.expected_value, 1)
    87.6
    >>> gamble.merged()
    Gamble([(96, 0.9), (12, 0.1)])
    """

    branches: tuple[Branch, ...]

    def __init__(self, branches: Iterable[Branch]) -> None:
        object.__setattr__(self, "branches", _read_branches(branches))

    @classmethod
    def even(cls, *outcomes: float) -> "Gamble":
        """Equally likely outcomes, one for each event. A single outcome is a sure thing."""
        return cls((outcome, 1 / len(outcomes)) for outcome in outcomes)

    @cached_property
    def outcomes(self) -> tuple[float, ...]:
        """Each branch's outcome, in the order given."""
        return tuple(outcome for outcome, _ in self.branches)

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        """Each branch's probability, in the order given."""
        return tuple(probability for _, probability in self.branches)

    @cached_property
    def ranking(self) -> tuple[int, ...]:
        """The positions of the branches that can happen: best first, and then likeliest first."""
        possible = [i for i, probability in enumerate(self.probabilities) if probability > 0]
        return tuple(sorted(possible, key=self.branches.__getitem__, reverse=True))

    @cached_property
    def ranked(self) -> tuple[Branch, ...]:
        """The branches in the order of `ranking`."""
        return tuple(self.branches[i] for i in self.ranking)

    @property
    def highest(self) -> float:
        """The best outcome that can happen."""
        return self.ranked[0][0]

    @property
    def lowest(self) -> float:
        """The worst outcome that can happen."""
        return self.ranked[-1][0]

    @property
    def expected_value(self) -> float:
        """What the gamble pays on average."""
        return math.fsum(outcome * probability for outcome, probability in self.branches)

    def merged(self) -> "Gamble":
        """The same gamble with equal outcomes coalesced, best first."""
        totals: dict[float, float] = {}
        for outcome, probability in self.ranked:
            totals[outcome] = totals.get(outcome, 0) + probability
        return Gamble((outcome, min(total, 1)) for outcome, total in totals.items())

    def chance_of_at_least(self, amount: float) -> float:
        """The probability of getting `amount` or more."""
        return math.fsum(p for outcome, p in self.branches if outcome >= amount)

    def dominates(self, other: "Gamble") -> bool:
        """Is this at least as likely as `other` to reach every amount, and more likely for some?"""
        amounts = {*self.outcomes, *check_gamble("other", other).outcomes}
        leads = [self.chance_of_at_least(x) - other.chance_of_at_least(x) for x in amounts]
        return min(leads) > -ROUNDING and max(leads) > ROUNDING

    def lines_up_with(self, other: "Gamble") -> bool:
        """Do the two have the same probabilities in the same order, so that they share events?"""
        ours, theirs = self.probabilities, check_gamble("other", other).probabilities
        return len(ours) == len(theirs) and math.dist(ours, theirs) < ROUNDING

    def __neg__(self) -> "Gamble":
        return Gamble((-outcome, probability) for outcome, probability in self.branches)

    def __repr__(self) -> str:
        return f"Gamble([{', '.join(f'({x:.12g}, {p:.12g})' for x, p in self.branches)}])"

    def __str__(self) -> str:
        return f"({'; '.join(f'{x:.10g}, {p:.3g}' for x, p in self.branches)})"


class Choice(NamedTuple):
    """Two gambles to choose between."""

    first: Gamble
    second: Gamble

    def __str__(self) -> str:
        return f"{self.first} or {self.second}"


def check_gamble(name: str, value: Any) -> Gamble:
    if not isinstance(value, Gamble):
        raise TypeError(
            f"{name} must be a Gamble, such as Gamble([(100, 0.5), (0, 0.5)]), "
            f"not {reprlib.repr(value)}."
        )
    return value


def check_choice(name: str, value: Any) -> Choice:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of gambles, not {reprlib.repr(value)}.") from None
    return Choice(check_gamble(f"{name}[0]", first), check_gamble(f"{name}[1]", second))


def _read_branches(branches: Any) -> tuple[Branch, ...]:
    wanted = "branches must be a list of (outcome, probability), such as [(100, 0.5), (0, 0.5)]"
    try:
        pairs = [(outcome, probability) for outcome, probability in branches]
    except InputError:
        raise
    except (TypeError, ValueError):
        raise TypeError(f"{wanted}, not {reprlib.repr(branches)}.") from None
    if not pairs:
        raise InputError(f"{wanted}, but it is empty.")
    _checks.whole("The number of branches", len(pairs), 1, MOST_BRANCHES)
    read = tuple(
        (
            _checks.number(f"The outcome of branches[{i}]", outcome, -(10**15), 10**15) + 0.0,
            _checks.number(f"The probability of branches[{i}]", probability, 0, 1),
        )
        for i, (outcome, probability) in enumerate(pairs)
    )
    total = math.fsum(probability for _, probability in read)
    if abs(total - 1) > ROUNDING:
        advice = " Write a third as 1/3." if abs(total - 1) < 0.025 else ""
        raise InputError(f"The probabilities in branches must sum to 1, not {total:.10g}.{advice}")
    return read
