"""The bar in the manner of Arthur (1994): forecasters that are rules of thumb."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from twothirds import _checks
from twothirds._checks import Floats, InputError, Ints
from twothirds.crowds.el_farol import ElFarol, Forecasting


def rules_of_thumb(memory: int) -> dict[str, Floats]:
    """Every rule that looks back at most `memory` weeks, as the weights of a linear forecaster."""
    constant, *weeks = np.eye(1 + memory)
    ago = ["last week", *(f"{k} weeks ago" for k in range(2, memory + 1))]
    rules = {f"same as {when}": week for when, week in zip(ago, weeks, strict=True)}
    rules |= {f"mirror of {when}": constant - week for when, week in zip(ago, weeks, strict=True)}
    spans = range(2, memory + 1)
    rules |= {f"mean of {k} weeks": np.mean(weeks[:k], axis=0) for k in spans}
    for k in spans:  # a least-squares line through the last k weeks, carried one week on
        rules[f"trend of {k} weeks"] = (4 * k - 4 - 6 * np.arange(k)) / (k * (k - 1)) @ weeks[:k]
    return rules | {f"always {share}%": share / 100 * constant for share in (33, 45, 55, 67, 80)}


@dataclass(frozen=True, kw_only=True)
class ArthurBar(ElFarol):
    """An `ElFarol` in which each player is dealt `strategies` different rules of thumb.

    The rules repeat an earlier week, mirror one, take a mean, follow a trend, or never change.
    Forecasts are rounded to whole people, from none to everyone. Arthur published only examples
    of his rules, so ours are in his manner.

    >>> attendance = ArthurBar().run(rounds=200, runs=20).attendance
    >>> bool(55 < attendance[:, 100:].mean() < 62)
    True
    """

    memory: int = 8
    strategies: int = 6

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.whole("strategies", self.strategies, 1, len(rules_of_thumb(self.memory)))

    def rules_in_use(self, rounds: int = 200, seed: int = 0) -> dict[str, Ints]:
        """For each rule, how many players act on it in each week of `run(rounds, seed=seed)`.

        >>> int(sum(ArthurBar().rules_in_use(rounds=10).values())[0])
        100
        """
        if self.evolution:
            raise InputError("rules_in_use needs evolution=None: bred forecasters have no names.")
        rules = rules_of_thumb(self.memory)
        self._check_job(rounds, 1)
        simulation = self.start(seed)
        forecasters = cast(Forecasting, simulation._patrons).forecasters
        hands = np.zeros((self._skilled, self.strategies), int)
        for number, weights in enumerate(rules.values()):
            hands[(forecasters.weights[0] == weights).all(axis=-1)] = number
        users = np.empty((len(rules), rounds), np.int64)
        for now in range(rounds):
            trusted = hands[np.arange(self._skilled), forecasters.trusted()[0]]
            users[:, now] = np.bincount(trusted, minlength=len(rules))
            simulation.step()
        return dict(zip(rules, users, strict=True))

    def _draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        pool = np.array(list(rules_of_thumb(self.memory).values()))
        hands = rng.random((*shape[:2], len(pool))).argsort(axis=-1)[..., : self.strategies]
        return pool[hands]

    def _finish(self, sums: Floats) -> Floats:
        # Halves go up. The nudge keeps rounding error, which differs by machine, from deciding.
        return np.floor(sums + (0.5 + 1e-7)).clip(0, self.players)
