"""What every crowd model shares: `start` for a round at a time, and `run` for many at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from twothirds import _checks
from twothirds._checks import Progress
from twothirds.crowds.starting import MOST_WORK, Start, check_size


class Results(Protocol):
    """What `run` returns. `_series` names its arrays of shape (runs, rounds)."""

    _series: ClassVar[tuple[str, ...]]


Playing = TypeVar("Playing")
Played = TypeVar("Played", bound=Results)


@dataclass(frozen=True)
class Rounds:
    """Counts 0, 1, 2, … like `range` for one batch of runs, and reports the progress of all."""

    total: int
    progress: Progress | None
    batch: int
    batches: int

    def __iter__(self) -> Iterator[int]:
        for now in range(self.total):
            yield now
            if self.progress:
                self.progress((self.batch * self.total + now + 1) // self.batches, self.total)


class Model(ABC, Generic[Playing, Played]):
    """A model says how large a run is, how one begins, and what to record of it."""

    @property
    @abstractmethod
    def _numbers(self) -> int:
        """How many numbers one run keeps in its largest array."""

    @property
    def _work(self) -> int:
        """Roughly how many numbers one round of one run has to touch."""
        return self._numbers

    def _batches(self, runs: int) -> list[int]:
        """How many runs to play side by side, batch after batch."""
        return [runs]

    @abstractmethod
    def _begin(self, start: Start) -> Playing: ...

    @abstractmethod
    def _record(self, simulation: Playing, runs: int, rounds: Rounds) -> Played: ...

    def _check_job(self, rounds: int, runs: int) -> None:
        check_size("runs", runs, self._numbers)
        check_size("rounds", rounds, runs)
        check_size("rounds", rounds, runs * self._work, MOST_WORK)

    def start(
        self, seed: int = 0, *, weights: ArrayLike | None = None, history: ArrayLike | None = None
    ) -> Playing:
        """One run, to be played a round at a time with `.step()`."""
        return self._begin(Start(1, _checks.generator(seed), weights, history))

    def run(
        self,
        rounds: int = 200,
        runs: int = 1,
        seed: int = 0,
        *,
        weights: ArrayLike | None = None,
        history: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> Played:
        """Play `runs` independent crowds for `rounds` rounds.

        `weights`, of shape (skilled players, strategies, numbers in a strategy), and `history`,
        with the newest round first, replace the random ones in every run.
        """
        self._check_job(rounds, runs)
        rng, batches, parts = _checks.generator(seed), self._batches(runs), []
        for batch, size in enumerate(batches):
            simulation = self._begin(Start(size, rng, weights, history))
            counter = Rounds(rounds, progress, batch, len(batches))
            parts.append(self._record(simulation, size, counter))
        return _join(parts)


def _join(parts: list[Any]) -> Any:
    if len(parts) == 1:
        return parts[0]
    arrays = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
    return replace(parts[0], **arrays)
