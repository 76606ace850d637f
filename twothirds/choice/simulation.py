"""Simulated true-and-error studies: one in full, or thousands fitted at once."""

import math
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from twothirds import _checks
from twothirds._checks import Bools, Floats, InputError, Ints, Progress
from twothirds.choice import em
from twothirds.choice.counts import MOST_PEOPLE, by_pattern
from twothirds.choice.design import Design, bits, check_design, pattern_number

MOST_STUDIES = 100_000
MOST_WORK = 10**8  # a few minutes


def mask(name: str, patterns: Iterable[str] | None, choices: int) -> Bools:
    """Which of all the patterns are among `patterns`. None means all of them."""
    if patterns is None:
        return np.ones(2**choices, dtype=bool)
    listed = [patterns] if isinstance(patterns, str) or not np.iterable(patterns) else patterns
    numbers = [pattern_number(name, pattern, choices) for pattern in listed]
    if not numbers:
        raise InputError(f"{name} must have at least one pattern, such as {'0' * choices!r}.")
    return np.isin(np.arange(2**choices), numbers)


@dataclass(frozen=True, eq=False)
class Estimates:
    """The fits to many simulated studies. `errors` has a row for each, and `g` an entry."""

    _shares: Floats = field(repr=False)
    errors: Floats = field(repr=False)
    g: Floats = field(repr=False)

    def share(self, *patterns: str) -> Floats:
        """Each study's estimate of the share of people who truly have one of these patterns."""
        return self._shares @ mask("patterns", patterns, self.errors.shape[1])

    def interval(self, *patterns: str, level: float = 0.95) -> tuple[float, float]:
        """The middle `level` of those estimates."""
        return _middle(self.share(*patterns), level)

    def error_interval(self, choice: int = 0, level: float = 0.95) -> tuple[float, float]:
        """The same for the error rate of one choice, counting from 0."""
        column = _checks.whole("choice", choice, 0, self.errors.shape[1] - 1)
        return _middle(self.errors[:, column], level)


def _middle(values: Floats, level: float) -> tuple[float, float]:
    tail = (1 - _checks.number("level", level, 0, 1)) / 2
    low, high = np.quantile(values, [tail, 1 - tail]).round(6)
    return float(low), float(high)


@dataclass(frozen=True)
class Population:
    """People to draw studies from."""

    design: Design
    shares: Floats
    errors: Floats

    @property
    def chances(self) -> Floats:
        errors = self.errors.clip(em.TINY)
        chances = self.design.sequence_chances(self.shares[None], errors[None])[0]
        return chances / chances.sum()

    def refit(
        self,
        people: int,
        masks: Sequence[Bools],
        studies: int,
        seed: int,
        progress: Progress | None,
    ) -> list[Estimates]:
        """Draw studies, and fit each of them once for every mask of allowed patterns."""
        _checks.whole("people", people, 1, MOST_PEOPLE)
        rng, chances = _checks.generator(seed), self.chances
        work = max(len(chances), self.design.slips.size)  # the largest array that one study needs
        most = min(MOST_STUDIES, MOST_WORK // work)
        _checks.whole("For this design, the number of resamples or studies", studies, 1, most)
        batch = max(1, min(500, 200_000 // work))
        batches = []
        for done in range(0, studies, batch):
            counts = rng.multinomial(people, chances, min(batch, studies - done)).astype(float)
            batches.append([em.solve(self.design, self.design.cells(counts), m) for m in masks])
            if progress:
                progress(done + len(counts), studies)
        return [
            Estimates(*map(np.concatenate, zip(*solutions, strict=True)))
            for solutions in zip(*batches, strict=True)
        ]


def _population(
    patterns: Mapping[str, float], errors: Sequence[float], repetitions: int
) -> Population:
    rates = _checks.numbers("errors", errors, 0, 0.5)
    design = check_design(len(rates), repetitions)
    shares = by_pattern("patterns", patterns, design.choices)
    if not math.isclose(shares.sum(), 1, abs_tol=1e-5):
        raise InputError(
            f"The shares in patterns must sum to 1, not {shares.sum():g}: {reprlib.repr(patterns)}."
        )
    return Population(design, shares / shares.sum(), rates)


def response_chances(
    patterns: Mapping[str, float], errors: Sequence[float], *, repetitions: int = 2
) -> dict[tuple[str, ...], float]:
    """The chance of every way that one person could answer, with a pattern for each repetition.

    >>> round(response_chances({"1": 0.5, "0": 0.5}, errors=[0.2])["1", "1"], 2)
    0.34
    """
    truth = _population(patterns, errors, repetitions)
    sequences = product(truth.design.patterns, repeat=repetitions)
    return dict(zip(sequences, truth.chances.tolist(), strict=True))


def simulate_responses(
    patterns: Mapping[str, float],
    errors: Sequence[float],
    people: int,
    *,
    repetitions: int = 2,
    seed: int = 0,
) -> Ints:
    """One study's answers, shaped (people, repetitions, choices).

    `patterns` gives the share of people with each true pattern, and `errors` each choice's rate.

    >>> simulate_responses({"10": 1}, errors=[0, 0], people=1).tolist()
    [[[1, 0], [1, 0]]]
    """
    truth = _population(patterns, errors, repetitions)
    _checks.whole("people", people, 1, 10**6)
    rng, choices = _checks.generator(seed), truth.design.choices
    true = bits(choices)[rng.choice(2**choices, people, p=truth.shares)]
    return true[:, None, :] ^ (rng.random((people, repetitions, choices)) < truth.errors)


def simulate_studies(
    patterns: Mapping[str, float],
    errors: Sequence[float],
    people: int,
    *,
    repetitions: int = 2,
    studies: int = 1000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Estimates:
    """Simulate and fit many studies, to see how far off one of them can be.

    >>> fits = simulate_studies({"0": 0.3, "1": 0.7}, errors=[0.1], people=200, studies=100)
    >>> print(fits.share("1").mean().round(1))
    0.7
    """
    truth = _population(patterns, errors, repetitions)
    return truth.refit(people, [mask("", None, truth.design.choices)], studies, seed, progress)[0]


def study_power(
    patterns: Mapping[str, float],
    errors: Sequence[float],
    people: int,
    *,
    allowed: Iterable[str],
    repetitions: int = 2,
    studies: int = 1000,
    seed: int = 0,
) -> float:
    """The share of studies that would reject, at 5%, that all true patterns are `allowed`.

    The critical value is simulated too, from the allowed population that is most like this one.

    >>> study_power({"0": 0.5, "1": 0.5}, errors=[0.1], people=100, allowed=["0"], studies=50)
    1.0
    """
    truth = _population(patterns, errors, repetitions)
    masks = [mask("allowed", allowed, truth.design.choices), mask("", None, truth.design.choices)]
    nearest = em.solve(truth.design, truth.chances[None], masks[0])
    null = Population(truth.design, nearest.shares[0], nearest.errors[0])
    rises = []
    for offset, population in enumerate([null, truth]):
        restricted, free = population.refit(people, masks, studies, seed + offset, None)
        rises.append((restricted.g - free.g).round(3))
    return float(np.mean(rises[1] > np.quantile(rises[0], 0.95, method="higher")))
