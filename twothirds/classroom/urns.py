"""Birnbaum's dominance choices as a class activity, and the class's true-and-error fit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from twothirds import choice
from twothirds._checks import InputError, Ints
from twothirds.classroom.activities import Answers, Option, Question

if TYPE_CHECKING:
    import pandas as pd


class Item(NamedTuple):
    """A problem of Birnbaum (2008), with its two gambles perhaps on the other sides."""

    problem: str
    swapped: bool = False

    @property
    def gambles(self) -> tuple[choice.Gamble, choice.Gamble]:
        first, second = choice.critical_choices()[self.problem].gambles
        return (second, first) if self.swapped else (first, second)

    def chose_second(self, side: object) -> bool:
        return (side == "B") != self.swapped


# Stored polls and exports give a question's number and "A" or "B" in this layout. It cannot change.
FORM = {
    1: Item("3.1"),
    2: Item("10.1"),
    3: Item("3.2", swapped=True),
    4: Item("16.1"),
    5: Item("3.1", swapped=True),
    6: Item("13.1"),
    7: Item("3.2"),
}
# The questions that ask each test twice. In both tests the first gamble dominates the second.
TESTS = {"Branches merged": (1, 5), "Branches split": (3, 7)}
FILLERS = (2, 4, 6)
PROMPT = "You draw one ticket, without looking, from the urn that you pick. Which do you prefer?"


@dataclass(frozen=True, kw_only=True)
class Urns:
    """Seven choices between urns: two tests of dominance, each asked twice, and three fillers."""

    name: ClassVar[str] = "urns"
    title: ClassVar[str] = "The urns"

    def questions(self, player: int) -> list[Question]:
        """Each player gets their own order and sides. A repeat comes four later, sides swapped."""
        rng = np.random.default_rng(player)
        (one, one_again), (other, other_again) = rng.permutation(list(TESTS.values())).tolist()
        fillers = rng.permutation(FILLERS).tolist()
        order = [one, fillers[0], other, fillers[1], one_again, fillers[2], other_again]
        mirrored = {item.problem: rng.random() < 0.5 for item in FORM.values()}
        return [_question(number, mirrored[FORM[number].problem]) for number in order]

    def feedback(self, answers: Answers) -> dict[int, str]:
        def tell(given: dict[int, float | str]) -> str:
            asked = [n for pair in TESTS.values() for n in pair if n in given]
            worse = sum(FORM[n].chose_second(given[n]) for n in asked)
            return (
                f"In {len(asked)} of your choices, one urn was at least as good on every "
                f"ticket, and better on some. You picked the other urn in {worse} of them."
            )

        return {player: tell(given) for player, given in answers.items()}

    def outcome(self, answers: Answers) -> str:
        return ""  # there is only one round


def _question(number: int, mirrored: bool) -> Question:
    sides = list(zip("AB", FORM[number].gambles, strict=True))[:: -1 if mirrored else 1]
    options = (
        Option(f"Urn {shown}", side, tuple((round(100 * p), x) for x, p in gamble.branches))
        for shown, (side, gamble) in zip("AB", sides, strict=True)
    )
    return Question(PROMPT, tuple(options), number)


def violations(choices: pd.DataFrame) -> dict[str, Ints]:
    """For each test, (people, 2 repetitions, 1): 1 where the dominated urn was picked.

    Someone who answered a test only once is left out of it.
    Two entries under one name are two people.
    """
    if not set(choices["round"]) <= set(FORM) or not set(choices["choice"]) <= {"A", "B"}:
        raise InputError(
            "These are not answers to the urn questions, which are A or B, numbered 1 to 7."
        )
    sides = choices.assign(entry=choices.groupby(["player", "round"]).cumcount())
    sides = sides.pivot(index=["player", "entry"], columns="round", values="choice").reindex(
        columns=FORM
    )
    return {
        name: np.array(
            [
                [FORM[n].chose_second(side) for n, side in zip(pair, row, strict=True)]
                for row in sides[list(pair)].dropna().to_numpy()
            ],
            np.int64,
        ).reshape(-1, 2, 1)
        for name, pair in TESTS.items()
    }
