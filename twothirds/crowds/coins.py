"""The baseline for every bar: players who forecast nothing, and flip a weighted coin."""

from dataclasses import dataclass

from twothirds import _checks
from twothirds._checks import Bools, Floats, InputError
from twothirds.crowds.bar import Bar
from twothirds.crowds.starting import Start


@dataclass(frozen=True, kw_only=True)
class CoinBar(Bar):
    """Each player goes with probability `chance`, which is threshold / players unless given.

    >>> attendance = CoinBar().run(rounds=200, runs=50).attendance
    >>> round(attendance.mean()), round(attendance.std())
    (60, 5)
    """

    chance: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.chance is not None:
            _checks.number("chance", self.chance, 0, 1)

    @property
    def _weeks_known(self) -> int:
        return 10  # only entrants look

    @property
    def _numbers(self) -> int:
        return max(self.players, self._weeks_known)

    def _patrons(self, start: Start, past: Floats) -> "Coins":
        if start.given_weights is not None:
            raise InputError("weights must be None: a CoinBar has no forecasters.")
        chance = self.threshold / self.players if self.chance is None else self.chance
        return Coins(start, self._skilled, chance)


@dataclass(frozen=True)
class Coins:
    """The patrons of a `CoinBar`."""

    start: Start
    players: int
    chance: float

    def going(self) -> Bools:
        return self.start.rng.random((self.start.runs, self.players)) < self.chance

    def observe(self, attendance: Floats) -> None:
        """Coins learn nothing."""
