"""The players, and what they do when several bets are equally good."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from twothirds import _checks
from twothirds._checks import Bools, Floats, InputError, Ints

TIES = ("lowest", "highest", "random")
Seats = Mapping[int, int] | None


@dataclass(frozen=True)
class Players:
    """`leanings` maps a seat to (the seat it cares about, 1 to favour it or −1 to spite it)."""

    count: int
    ties: str
    leanings: Mapping[int, tuple[int, int]]

    def watched(self, first: int, turn: int) -> list[int]:
        """The seats from `first` that bet before `turn`, and that someone still cares about."""
        cared_for = {other for seat, (other, _) in self.leanings.items() if seat >= turn}
        return sorted(seat for seat in cared_for if first <= seat < turn)

    def picks(self, best: Bools) -> tuple[Ints, Ints]:
        """The rows and columns that may be played, given each row's best columns."""
        if self.ties == "random":
            return np.divmod(np.flatnonzero(best), best.shape[1])
        if self.ties == "lowest":
            return np.arange(len(best)), best.argmax(axis=1)
        return np.arange(len(best)), best.shape[1] - 1 - best[:, ::-1].argmax(axis=1)


def near_best(payoffs: Floats, tolerance: float) -> Bools:
    return payoffs >= payoffs.max(axis=1, keepdims=True) - tolerance


def average(values: Floats, rows: Ints) -> Floats:
    """Average the columns of `values` that were picked from the same row."""
    counts = np.bincount(rows)
    if len(counts) == len(rows):
        return values
    return np.add.reduceat(values, counts.cumsum() - counts, axis=1) / counts


def read_players(count: Any, size: int, ties: Any, favours: Seats, spites: Seats) -> Players:
    count = _checks.whole("players", count, 1)
    if count > size:
        raise InputError(
            f"players is {count:,}, but no two may bet the same number and there are only "
            f"{size:,} numbers. Use at most {size:,} players, or a longer range."
        )
    leanings: dict[int, tuple[int, int]] = {}
    for name, seats, sign in (("favours", favours, 1), ("spites", spites, -1)):
        if not isinstance(seats, Mapping | None):
            raise TypeError(f"{name} must be a dict of seats, such as {{2: 0}}, not {seats!r}.")
        for pair in (seats or {}).items():
            seat, other = (_checks.whole(f"A seat in {name}", s, 0, count - 1) for s in pair)
            if seat == other:
                raise InputError(f"{name} pairs seat {seat} with itself. Name another seat.")
            if seat in leanings:
                raise InputError(f"Seat {seat} is in both favours and spites. Keep one of them.")
            leanings[seat] = other, sign
    return Players(count, _checks.one_of("ties", ties, TIES), leanings)
