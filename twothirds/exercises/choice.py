"""Checks for the exercises on gambles and on theories of choice."""

import math
from collections.abc import Callable
from typing import Any

from twothirds import choice
from twothirds.choice import Gamble
from twothirds.exercises.checking import Mistake, call, check, expect

__all__ = [
    "check_break_even_prize",
    "check_coalesce",
    "check_cyclic_dice",
    "check_dominance_trap",
    "check_goes_round",
    "check_third_way",
    "check_two_branch_tax",
]

Branches = list[tuple[float, float]]


def _gambles(function: Callable[[], Any], count: int) -> list[Gamble]:
    found = call(function)
    listed = list(found) if isinstance(found, list | tuple) else []
    if len(listed) != count or not all(isinstance(gamble, Gamble) for gamble in listed):
        raise Mistake(f"Return {count} gambles, with commas between them, each made by Gamble.")
    return listed


@check
def check_two_branch_tax(value: Callable[[float, float, float], float]) -> str:
    """Check a function that gives TAX's value of `high` with probability p, or else `low`."""
    for high, p, low in ((100, 0.5, 0), (96, 0.9, 12), (40, 0.2, 2)):
        gamble = Gamble([(high, p), (low, 1 - p)])
        slips = {
            "That is the expected value: start from p**0.7.": gamble.expected_value,
            "The high branch has yet to give away a third of its weight.": (
                choice.TAX(delta=0).certainty_equivalent(gamble)
            ),
            "The high branch keeps two-thirds of its weight, and gives away one.": (
                choice.TAX(delta=2).certainty_equivalent(gamble)
            ),
        }
        expect(value, (high, p, low), choice.TAX().certainty_equivalent(gamble), slips)
    return "That is TAX, for any gamble with two branches."


@check
def check_break_even_prize(break_even: Callable[[int], int]) -> str:
    """Check a function that finds the smallest whole prize for which CPT accepts a coin toss."""
    model = choice.CPT()
    ratio = (model.loss_aversion * model.w(0.5, loss=True) / model.w(0.5)) ** (1 / model.beta)
    for loss in (100, 10, 55):
        prize = math.ceil(ratio * loss)
        slips = {
            "At that prize CPT still refuses, just.": prize - 1,
            "That is where the expected value turns positive. Ask CPT.": loss + 1,
            "Loss aversion is only part of it. CPT bends prizes and chances too.": (
                model.loss_aversion * loss
            ),
        }
        expect(break_even, (loss,), prize, slips)
    return f"CPT wants to win {ratio:.2f} times what it might lose."


@check
def check_coalesce(coalesce: Callable[[Branches], Branches]) -> str:
    """Check a function that merges branches with equal prizes, and lists them best first."""
    for branches in (
        [(96, 0.25), (96, 0.25), (12, 0.5)],
        [(2, 0.25), (98, 0.125), (2, 0.5), (40, 0.125)],
        [(5, 1)],
    ):
        merged = list(Gamble(branches).merged().branches)
        slips = {
            "Put the best prize first.": merged[::-1],
            "Add up the probabilities of equal prizes.": sorted(dict(branches).items())[::-1],
        }
        expect(coalesce, (branches,), merged, slips)
    return "Merged. A person who did this first would never show a splitting effect."


@check
def check_dominance_trap(trap: Callable[[], tuple[Gamble, Gamble]]) -> str:
    """Check for two gambles of which TAX takes the dominated one, at a cost of $10 or more."""
    better, worse = _gambles(trap, 2)
    if min(better.lowest, worse.lowest) < 0 or max(better.highest, worse.highest) > 100:
        raise Mistake("Keep the prizes from $0 to $100.")
    if not better.dominates(worse):
        raise Mistake(f"{better} does not dominate {worse}. Return the better gamble first.")
    tax, cost = choice.TAX(), better.expected_value - worse.expected_value
    if tax.compare(better, worse) != -1:
        a, b = tax.certainty_equivalent(better), tax.certainty_equivalent(worse)
        raise Mistake(
            f"TAX is not fooled: it values them at ${a:.1f} and ${b:.1f}. Split the better "
            "gamble's low branch, and the worse gamble's high branch."
        )
    if cost < 10 - 1e-9:
        raise Mistake(f"TAX is fooled, but gives up only ${cost:.2f} on average. Aim for $10.")
    return f"TAX takes the dominated gamble, and gives up ${cost:.2f} on average."


@check
def check_goes_round(goes_round: Callable[[Any, Gamble, Gamble, Gamble], bool]) -> str:
    """Check a function that says whether a model's three preferences make a cycle."""
    a, b, c = (pair.first for pair in choice.properties()["no recycling"].example[:3])
    for model, gambles, cycle, advice in (
        (choice.Regret(), (a, b, c), True, "It takes a over b, b over c and c over a."),
        (choice.TAX(), (a, b, c), False, "TAX never cycles."),
        (choice.MajorityRule(), (a, b, c), True, "A cycle can run backward too."),
        (choice.EU(), (a, b, c), False, "Three ties are not a cycle."),
    ):
        expect(goes_round, (model, *gambles), cycle, {advice: not cycle})
    return "It finds cycles in both directions, and is not fooled by ties."


@check
def check_cyclic_dice(dice: Callable[[], tuple[Gamble, Gamble, Gamble]]) -> str:
    """Check for three gambles, sharing out the prizes 1 to 9, on which majority rule cycles."""
    a, b, c = _gambles(dice, 3)
    if not all(gamble.lines_up_with(Gamble.even(0, 0, 0)) for gamble in (a, b, c)):
        raise Mistake("Give each gamble three equally likely prizes, as in Gamble.even(1, 2, 3).")
    if sorted(a.outcomes + b.outcomes + c.outcomes) != list(range(1, 10)):
        raise Mistake("Use each prize from 1 to 9 exactly once.")
    rule = choice.MajorityRule()
    for name, gamble, rivals in (("first", a, (b, c)), ("second", b, (a, c)), ("third", c, (a, b))):
        if all(rule.compare(gamble, rival) == 1 for rival in rivals):
            raise Mistake(f"The {name} gamble beats both of the others, so there is no cycle.")
    return "Whichever gamble your opponent picks, another pays more on two colours out of three."


@check
def check_third_way(value: Callable[[Gamble], float]) -> str:
    """Check a model that violates dominance, and in which no splitting effect can be found."""
    call(value, Gamble.even(100, 0))
    try:
        row = choice.property_table({"": value}, ["coalescing", "stochastic dominance"])[""]
    except Exception as error:
        raise Mistake(f"Your model stopped with {type(error).__name__}: {error}") from error
    if row["coalescing"].violated:
        raise Mistake(f"Splitting changes its mind. Try gamble.merged(). {row['coalescing']}")
    if not row["stochastic dominance"].violated:
        raise Mistake("It never took a dominated gamble, and it must. Weigh the branches unfairly.")
    return "It violates dominance, and no splitting effect was found. It is neither CPT nor TAX."
