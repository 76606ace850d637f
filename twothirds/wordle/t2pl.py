"""The rise and fall of a craze: Target population, two kinds of Player, and the Lost."""

from dataclasses import dataclass, fields

import numpy as np

from twothirds import _checks
from twothirds._checks import Floats

MOST_DAYS = 36_525


@dataclass(frozen=True, eq=False)
class Populations:
    """The size of each group, day by day."""

    target: Floats
    loyal: Floats
    general: Floats
    lost: Floats

    @property
    def players(self) -> Floats:
        """The loyal and the general players together: those who report a result."""
        return self.loyal + self.general


@dataclass(frozen=True, kw_only=True)
class T2PL:
    """The model of MCM 2023 team 2318036. The defaults are their fit to 2022, from 7 January.

    Each day J = alpha·target·players + theta·lost people join, and a share `tau` of them are loyal.
    Loyal players leave at the rate `beta`, and general players at `gamma`. `target`, `lost` and
    `players` are the first day's numbers, and a share `p` of those players are loyal.
    With tau = p = theta = 0 this is the SIR model of an epidemic.

    >>> round(T2PL().run(days=419).players[-1])  # 1 March 2023
    18753
    """

    alpha: float = 3.03e-7
    beta: float = 0.0037
    gamma: float = 0.0228
    theta: float = 0.0002
    tau: float = 0.0992
    p: float = 0.1683
    target: float = 431_193
    lost: float = 29_918
    players: float = 80_630

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            most = 10**15 if name in ("target", "lost", "players") else 1
            object.__setattr__(self, name, _checks.number(name, getattr(self, name), 0, most))

    def run(self, days: int) -> Populations:
        """Take one step a day. Day 0 is the starting point."""
        target, lost = self.target, self.lost
        loyal, general = self.p * self.players, (1 - self.p) * self.players
        history: list[float] = []
        for _ in range(_checks.whole("days", days, 1, MOST_DAYS)):
            history += target, loyal, general, lost
            recruits = min(self.alpha * (loyal + general), 1) * target  # no more than there are
            returners = self.theta * lost
            tired, bored = self.beta * loyal, self.gamma * general
            target -= recruits
            loyal += self.tau * (recruits + returners) - tired
            general += (1 - self.tau) * (recruits + returners) - bored
            lost += tired + bored - returners
        return Populations(*np.reshape(history, (days, 4)).T)
