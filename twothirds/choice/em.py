"""Maximum likelihood for many true-and-error studies at once.

Each EM step shares every person out among the true patterns, in proportion to how well each
explains their answers, and then counts the patterns and the errors. EM crawls near a boundary, so
pairs of steps are extrapolated, as in Varadhan and Roland's SQUAREM.
"""

from typing import NamedTuple

import numpy as np

from twothirds._checks import Bools, Floats
from twothirds.choice.design import Design

TINY = 1e-12
MOST_CYCLES = 400
TOLERANCE = 1e-7


class Solution(NamedTuple):
    """The best fit to each study, and its misfit G."""

    shares: Floats  # [study, true pattern]
    errors: Floats  # [study, choice]
    g: Floats  # [study]


def _step(design: Design, data: Floats, theta: Floats) -> tuple[Floats, Floats, Floats]:
    """One EM step for each row of shares and errors. Rows of `data` sum to 1.

    Also the log-likelihood before the step, and the most that any share is multiplied by.
    """
    shares, errors = theta[:, : -design.choices], theta[:, -design.choices :]
    joint = design.likelihoods(errors)
    joint *= shares[:, None, :]
    chances = np.einsum("bst->bs", joint)
    if design.makeup is not None:
        chances = chances @ design.makeup.T
    ratios = data / chances
    joint *= (ratios if design.makeup is None else ratios @ design.makeup)[:, :, None]
    new_shares = np.einsum("bst->bt", joint)
    slips = joint.reshape(len(data), -1) @ design.slips.reshape(-1, design.choices)
    new = np.concatenate([new_shares, (slips / design.repetitions).clip(TINY, 0.5)], axis=1)
    growth = (new_shares / np.maximum(shares, 1e-300)).max(axis=1)
    return new, (data * np.log(chances)).sum(axis=1), growth


def _leap(start: Floats, first: Floats, second: Floats, choices: int) -> Floats:
    """Where two steps are heading. No parameter may fall by more than nine-tenths at once."""
    speed, turn = first - start, second - 2 * first + start
    reach = np.sqrt((speed**2).sum(axis=1) / ((turn**2).sum(axis=1) + 1e-300)).clip(1, 1e4)[:, None]
    theta = np.maximum(start + 2 * reach * speed + reach**2 * turn, second / 10)
    theta[:, :-choices] /= theta[:, :-choices].sum(axis=1, keepdims=True)
    theta[:, -choices:] = theta[:, -choices:].clip(TINY, 0.5)
    return theta


def _climb(design: Design, data: Floats, theta: Floats) -> tuple[Floats, Floats]:
    """Climb from each row of `theta` until it stops. Return the summits and their heights."""
    theta, heights, moving = theta.copy(), np.empty(len(theta)), np.arange(len(theta))
    for _ in range(MOST_CYCLES):
        rows, start = data[moving], theta[moving]
        first, _, growth = _step(design, rows, start)
        second, height, _ = _step(design, rows, first)
        third, leap_height, _ = _step(design, rows, _leap(start, first, second, design.choices))
        theta[moving] = np.where((leap_height >= height)[:, None], third, second)
        heights[moving] = np.maximum(height, leap_height)
        # A share that is tiny but still growing has not arrived.
        moving = moving[(np.abs(first - start).max(axis=1) > TOLERANCE) | (growth > 1 + 1e-5)]
        if not len(moving):
            break
    return theta, heights


def solve(design: Design, cells: Floats, allowed: Bools) -> Solution:
    """Fit each row of `cells`, with only the `allowed` true patterns."""
    # A model that forbids patterns may blame any one choice for them, and has a summit for each.
    errors = np.full((1, design.choices), 0.15)
    if design.choices > 1:
        errors = np.vstack([errors, 0.05 + 0.4 * np.eye(design.choices)])
    starts = np.hstack([np.tile(allowed / allowed.sum(), (len(errors), 1)), errors])
    people = cells.sum(axis=1, keepdims=True)
    data = np.repeat(design.condense(cells) / people, len(starts), axis=0)
    theta, heights = _climb(design, data, np.tile(starts, (len(cells), 1)))
    best = theta[
        heights.reshape(len(cells), -1).argmax(axis=1) + np.arange(0, len(data), len(starts))
    ]
    shares, errors = best[:, : -design.choices], best[:, -design.choices :]
    expected = people * design.cells(design.sequence_chances(shares, errors))
    ratios = np.divide(cells, expected, out=np.ones_like(expected), where=cells > 0)
    return Solution(shares, errors, (2 * (cells * np.log(ratios)).sum(axis=1)).clip(0))
