"""Looking for the one true hypothesis with tests that say only "keep" or "reject"."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from twothirds import _checks
from twothirds._checks import Bools, InputError, Ints, Progress

PROCEDURES = ("flawless", "first-kept", "retest", "likeliest")
SURE = 0.95  # the probability at which a Bayesian stops
_MOST_WORK = 3e8  # a minute or two of "likeliest"


@dataclass(frozen=True, kw_only=True, eq=False)
class Searches:
    """For each simulated search: the `tests` it used, and whether its conclusion was `correct`."""

    tests: Ints
    correct: Bools


def significance_tests(
    procedure: str,
    *,
    hypotheses: int = 1296,
    keep_false: float = 0.5,
    reject_true: float = 0.05,
    runs: int = 1000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Searches:
    """Simulate `runs` searches. Each test is of one hypothesis, and errs at the two given rates.

    - "flawless": tests never err. Go through the hypotheses until one is kept.
    - "first-kept": the same, with tests that err.
    - "retest": test all survivors, round after round, until at most one is left.
    - "likeliest": test whichever is likeliest by Bayes' rule, until it is 95% sure.

    >>> searches = significance_tests("first-kept", runs=100_000)
    >>> print(f"{searches.tests.mean():.1f} tests, right {searches.correct.mean():.0%} of the time")
    2.0 tests, right 0% of the time
    """
    _checks.one_of("procedure", procedure, PROCEDURES)
    hypotheses = _checks.whole("hypotheses", hypotheses, 2, 100_000)
    runs = _checks.whole("runs", runs, 1, 1_000_000)
    keep_false = _checks.number("keep_false", keep_false, 0, 1)
    reject_true = _checks.number("reject_true", reject_true, 0, 1)
    gap = round(1 - keep_false - reject_true, 12)  # how much oftener the truth is kept
    if gap < 0.1:
        raise InputError(
            f"keep_false and reject_true must add up to at most 0.9, not {keep_false:g} + "
            f"{reject_true:g}. Such a test can hardly tell true from false."
        )
    rng = _checks.generator(seed)
    if procedure == "flawless":
        return _first_kept(hypotheses, 0, 0, runs, rng)
    if procedure == "first-kept":
        return _first_kept(hypotheses, keep_false, reject_true, runs, rng)
    if procedure == "retest":
        return _retest(hypotheses, keep_false, reject_true, runs, rng)
    most = max(1, int(_MOST_WORK * gap**2 / hypotheses))
    if runs > most:
        raise InputError(f"runs must be at most {most:,} for 'likeliest' here, not {runs:,}.")
    draws, results = _uniform(rng), []
    for run in range(runs):
        truth = int(rng.integers(hypotheses))
        results.append(_likeliest(hypotheses, truth, keep_false, reject_true, draws))
        if progress:
            progress(run + 1, runs)
    tests, correct = zip(*results, strict=True)
    return Searches(tests=np.array(tests), correct=np.array(correct))


def _first_kept(
    hypotheses: int, keep_false: float, reject_true: float, runs: int, rng: np.random.Generator
) -> Searches:
    truth = rng.integers(1, hypotheses + 1, runs)  # its place in the queue
    impostor = rng.geometric(keep_false, runs) if keep_false else np.full(runs, hypotheses)
    impostor += impostor >= truth  # from its place among the false to its place in the queue
    correct = (truth < impostor) & (rng.random(runs) >= reject_true)
    return Searches(tests=np.where(correct, truth, impostor.clip(max=hypotheses)), correct=correct)


def _retest(
    hypotheses: int, keep_false: float, reject_true: float, runs: int, rng: np.random.Generator
) -> Searches:
    false, true = np.full(runs, hypotheses - 1), np.ones(runs, bool)
    tests = np.zeros(runs, np.int64)
    while (going := np.flatnonzero(false + true > 1)).size:
        tests[going] += false[going] + true[going]
        false[going] = rng.binomial(false[going], keep_false)
        true[going] &= rng.random(going.size) >= reject_true
    return Searches(tests=tests, correct=true)


def _uniform(rng: np.random.Generator) -> Iterator[float]:
    """Random numbers one by one, drawn in bulk because that is far quicker."""
    while True:
        yield from rng.random(4096).tolist()


def _likeliest(
    hypotheses: int, truth: int, keep_false: float, reject_true: float, draws: Iterator[float]
) -> tuple[int, bool]:
    queue = [(-1.0, h) for h in range(hypotheses)]  # a heap of weights, the heaviest on top
    total, tests = float(hypotheses), 0
    while -queue[0][0] < SURE * total:
        weight, tested = -queue[0][0], queue[0][1]
        tests += 1
        if next(draws) >= (1 - reject_true if tested == truth else keep_false):
            revised = weight * reject_true / (1 - keep_false)
        elif keep_false:
            revised = weight * (1 - reject_true) / keep_false
        else:
            return tests, True  # only the truth is ever kept
        heapq.heapreplace(queue, (-revised, tested))
        total += revised - weight
        if total < 1e-3:  # start the sum afresh, before rounding errors swamp it
            total = -sum(w for w, _ in queue)
            queue, total = sorted((w / total, h) for w, h in queue), 1.0
    return tests, queue[0][1] == truth
