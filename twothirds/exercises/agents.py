"""Checks for the exercises on crowds of simulated players."""

from collections.abc import Callable

import numpy as np

from twothirds import crowds
from twothirds._checks import Floats, InputError
from twothirds.crowds.entrants import Strategy, name_of
from twothirds.exercises.checking import Mistake, call, check, expect

__all__ = ["check_fading_score", "check_strategy", "check_trend", "check_unskilled_share"]


@check
def check_unskilled_share(unskilled_share: Callable[[float, float], float]) -> str:
    """Check a function that returns the unskilled share behind a target, given their midpoint."""
    for count, midpoint in ((50, 50), (20, 50), (100, 30), (35, 80)):
        target = crowds.TwoThirds(
            unskilled=count, unskilled_range=(midpoint, midpoint)
        ).equilibrium()
        slips = {
            "That is a number of players: return a share from 0 to 1.": count,
            "That leaves out the skilled players' own guesses.": 1.5 * target / midpoint,
        }
        expect(unskilled_share, (target, midpoint), count / 100, slips)
    return "That turns the formula around. Try it on 23 and 50."


@check
def check_trend(trend: Strategy) -> str:
    """Check a strategy that expects the last change in the average to happen again."""
    for history in ([30.0, 36.0, 50.0], [45.0, 30.0, 10.0, 80.0], [12.0, 12.0]):
        forecast = 2 * history[0] - history[1]
        slips = {
            "That is the forecast of the average: now take two-thirds of it.": forecast,
            "The newest round is history[0], not history[-1].": 2
            / 3
            * (2 * history[-1] - history[-2]),
        }
        expect(trend, (history,), 2 / 3 * forecast, slips)
    return "That follows the trend. Now enter it in a tournament."


@check
def check_fading_score(score: Callable[[Floats], Floats]) -> str:
    """Check a scoring in which each miss counts half as much as the one after it."""
    for misses, total, backwards in (
        ([8.0, 4.0, 4.0, 0.0, 0.0], 11, 2),
        ([0.0, 0.0, 0.0, 0.0, 16.0], 1, 16),
    ):
        slips = {
            "The newest miss is misses[0], and it counts in full.": backwards,
            "The newest miss counts in full: start the powers at 0.": total / 2,
        }
        expect(score, (np.array(misses),), total, slips)
    try:
        one_each = np.shape(call(score, np.ones((5, 4)))) == (4,)
    except Mistake:
        one_each = False
    if not one_each:
        raise Mistake(
            "That is right for one forecaster, but in a crowd each miss is a whole array. "
            "Take the misses one at a time, and add them with Python's own sum."
        )
    return "Old misses fade. Try it with crowds.TwoThirds(scoring=fading)."


@check
def check_strategy(strategy: Strategy) -> str:
    """Check that a strategy wins 3% of rounds among 40 unskilled players and nine simple rules."""
    call(strategy, [30.0, 33.0, 28.0, 40.0, 35.0, 50.0, 20.0, 60.0, 10.0, 70.0])

    def yours(history: list[float]) -> float:
        return call(strategy, history)

    rules = [lambda h: 2 / 3 * h[0], lambda h: 2 / 3 * sum(h[:5]) / 5, lambda h: 2 / 3 * h[1]]
    model = crowds.TwoThirds(unskilled=40, entrants=[yours, *rules * 3])
    try:
        wins, miss = crowds.tournament(model, rounds=50, runs=20).loc["yours", ["wins", "miss"]]
    except (InputError, TypeError):
        raise Mistake(f"{name_of(strategy)} must return one finite number every round.") from None
    report = f"In simulation you won {wins:.1f}% of rounds, and missed by {miss:.1f} on average."
    if wins < 3:
        advice = "You are close: does someone else make the same guess?"
        if miss > 2.2:
            advice = "Get closer. The oldest ten rounds of the history are made up, and mislead."
        raise Mistake(f"{report} The goal is 3%. {advice}")
    return report
