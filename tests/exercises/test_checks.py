"""Checks say what is wrong. test_notebooks.py shows that they pass the solutions."""

import numpy as np
import pytest

from twothirds import exercises


@pytest.mark.parametrize(
    ("check", "attempt", "advice"),
    [
        (exercises.check_target, lambda g: ..., "Your turn"),
        (exercises.check_target, lambda g: None, "`return` missing"),
        (exercises.check_target, lambda g: g[99], "stopped with IndexError"),
        (exercises.check_target, lambda g: "forty", "gave 'forty', and should give 40"),
        (exercises.check_target, lambda g: [1, [2]], "should give 40"),
        (exercises.check_target, lambda g: 40, "should give 8"),
        (exercises.check_target, np.mean, "That is the average"),
        (exercises.check_target, 40, "the function itself"),
        (exercises.check_exact_reply, lambda m, n: 2 / 3 * m, "leaves out your own guess"),
        (exercises.check_nearest_level, lambda g: 100 / 3, "return the level itself"),
        (exercises.check_unskilled_share, lambda t, mu: 50, "a share from 0 to 1"),
        (exercises.check_trend, lambda h: 2 * h[0] - h[1], "now take two-thirds"),
        (exercises.check_fading_score, sum, "should give 11"),
        (exercises.check_fading_score, lambda m: sum(m * 0.5 ** np.arange(5)), "one at a time"),
        (exercises.check_strategy, lambda h: 2 / 3 * h[0], "The goal is 3%"),
        (exercises.check_strategy, lambda h: "22", "one finite number"),
    ],
)
def test_a_wrong_answer_gets_advice(check, attempt, advice):
    verdict = check(attempt)
    assert not verdict.passed and advice in verdict.message
