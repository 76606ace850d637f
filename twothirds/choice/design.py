"""The cells of a true-and-error study, and the chance of landing in each.

A person's answers, read as a binary number, are a *sequence*. Its chance depends only on its
*tally*: how often each choice was answered 1. A *cell* is what the data count: one sequence, or, in
a partial table, a pattern given both times or given once.
"""

import reprlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twothirds import _checks
from twothirds._checks import Floats, InputError, Ints

MOST_CHOICES = 4
MOST_ANSWERS = 16  # from one person; the table has 2 to this power cells


def bits(count: int) -> Ints:
    """Every row of `count` 0s and 1s, in counting order."""
    return np.arange(2**count)[:, None] >> np.arange(count)[::-1] & 1


@dataclass(frozen=True)
class Design:
    """So many `choices`, each asked `repetitions` times. `partial` data come as `RepeatCounts`."""

    choices: int
    repetitions: int
    partial: bool = False

    @property
    def answers(self) -> int:
        return self.choices * self.repetitions

    @property
    def patterns(self) -> list[str]:
        return [f"{k:0{self.choices}b}" for k in range(2**self.choices)]

    @property
    def free_cells(self) -> int:
        if not self.partial:
            return 2**self.answers - 1
        # With one choice, the two "given once" cells are the same people.
        return 2 * 2**self.choices - 1 - (self.choices == 1)

    @cached_property
    def _tallies(self) -> tuple[Ints, NDArray[np.intp]]:
        """The distinct tallies, and which of them each sequence has."""
        ones = bits(self.answers).reshape(-1, self.repetitions, self.choices).sum(axis=1)
        tallies, of_sequence = np.unique(ones, axis=0, return_inverse=True)
        return tallies, of_sequence.ravel()

    @cached_property
    def slips(self) -> Floats:
        """[tally, true pattern, choice]: how many of the answers were errors."""
        true = self.repetitions * bits(self.choices)
        return np.abs(self._tallies[0][:, None, :] - true).astype(float)

    @cached_property
    def makeup(self) -> Floats | None:
        """[cell, tally]: how many sequences with that tally a partial table's cell holds."""
        of_sequence = self._tallies[1]
        return self.cells(np.eye(of_sequence.max() + 1)[:, of_sequence]).T if self.partial else None

    def likelihoods(self, errors: Floats) -> Floats:
        """[study, tally, true pattern]: the chance of one sequence with that tally."""
        odds = np.log(errors / (1 - errors)) @ self.slips.reshape(-1, self.choices).T
        odds += self.repetitions * np.log1p(-errors).sum(axis=1, keepdims=True)
        return np.exp(odds, out=odds).reshape(len(errors), *self.slips.shape[:2])

    def sequence_chances(self, shares: Floats, errors: Floats) -> Floats:
        """[study, sequence], from each study's shares of true patterns and error rates."""
        return np.einsum("bst,bt->bs", self.likelihoods(errors), shares)[:, self._tallies[1]]

    def cells(self, sequences: Floats) -> Floats:
        """[study, cell], from counts or chances of sequences."""
        if not self.partial:
            return sequences
        square = sequences.reshape(len(sequences), 2**self.choices, -1)
        both = square.diagonal(axis1=1, axis2=2)
        return np.hstack([both, (square.sum(axis=1) + square.sum(axis=2)) / 2 - both])

    def condense(self, cells: Floats) -> Floats:
        """The fewest counts that the fit needs: people by tally, unless the table is partial."""
        if self.partial:
            return cells
        return np.array([np.bincount(self._tallies[1], row) for row in cells], dtype=float)


def check_design(choices: int, repetitions: int) -> Design:
    _checks.whole("The number of choices", choices, 1, MOST_CHOICES)
    if _checks.whole("repetitions", repetitions) < 2:
        raise TooLittleData(
            f"With repetitions={repetitions}, errors cannot be told from true preferences. "
            "Ask each person every choice at least twice."
        )
    if choices * repetitions > MOST_ANSWERS:
        raise InputError(
            f"With {choices} choice{'s' * (choices > 1)}, repetitions must be at most "
            f"{MOST_ANSWERS // choices}, not {repetitions}."
        )
    return Design(choices, repetitions)


class TooLittleData(InputError):
    """The answers cannot identify a true-and-error model. The message says what would."""


def pattern_number(name: str, pattern: Any, choices: int) -> int:
    if not isinstance(pattern, str) or len(pattern) != choices or pattern.strip("01"):
        raise InputError(
            f"A pattern in {name} must be a string with a 0 or 1 for each choice, such as "
            f"{'1' * choices!r}, not {reprlib.repr(pattern)}."
        )
    return int(pattern, 2)
