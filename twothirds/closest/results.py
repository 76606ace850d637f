"""What the solver hands back."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Coverage = tuple[float, ...]


def tidy(values: Iterable[float]) -> Coverage:
    """Plain Python numbers, so that 13 prints as 13."""
    return tuple(int(value) if value % 1 == 0 else float(value) for value in values)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """`bets` and `coverage` in order of play. `shares` are the chances of winning.

    With random ties, `coverage` is the average over all lines of best play, and `bets` is the line
    on which everyone takes their lowest best bet.
    """

    bets: tuple[int, ...]
    coverage: Coverage
    shares: Coverage = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Deal:
    """A deal, set against best play with no deal. Everything is in order of play.

    `gains` is `coverage` less `baseline`. `temptation` is what the later partner would gain by
    breaking the promise. `betrayal` is their best reply that leaves the earlier partner worst off,
    and `risk` is what that costs the earlier partner.
    """

    bets: tuple[int, ...]
    coverage: Coverage
    baseline: Coverage
    gains: Coverage
    temptation: float
    betrayal: Solution
    risk: float

    @property
    def gainers(self) -> tuple[int, ...]:
        """The seats that do better than with no deal."""
        return tuple(seat for seat, gain in enumerate(self.gains) if gain > 0)

    @property
    def payers(self) -> tuple[int, ...]:
        """The seats that do worse than with no deal."""
        return tuple(seat for seat, gain in enumerate(self.gains) if gain < 0)

    @property
    def kept(self) -> bool:
        """Whether keeping the promise is a best reply. With some `risk`, so is breaking it."""
        return self.temptation == 0
