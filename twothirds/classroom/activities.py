"""What a class can play: the question to ask, and what to tell each student afterwards."""

from __future__ import annotations

import bisect
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Protocol

from twothirds import _checks, guessing
from twothirds.guessing.game import TIE, check_p

Answer = float | str
Answers = dict[int, dict[int, Answer]]  # by player, then by the question's number


@dataclass(frozen=True)
class Option:
    """`label` is what a student sees, and `value` what is stored. `urn` lists (tickets, prize)."""

    label: str
    value: str
    urn: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True)
class Question:
    """Asks for one of its `options`, or else for a number from 0 to 100."""

    text: str
    options: tuple[Option, ...] = ()
    number: int = 1


class Activity(Protocol):
    """A game for the poll. To add one, give it these and list it in `catalogue.ACTIVITIES`."""

    name: ClassVar[str]
    title: ClassVar[str]

    def questions(self, player: int) -> list[Question]:
        """What this player is asked in a round, in order."""

    def feedback(self, answers: Answers) -> dict[int, str]:
        """How each player did in a round."""

    def outcome(self, answers: Answers) -> str:
        """A few characters on a closed round, for the history that students forecast from."""


@dataclass(frozen=True, kw_only=True)
class Guessing:
    """Everyone names a number, and the closest to `p` times the average wins."""

    name: ClassVar[str] = "two-thirds"
    title: ClassVar[str] = "The two-thirds game"
    p: float = 2 / 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "p", check_p(self.p))

    def questions(self, player: int) -> list[Question]:
        p = Fraction(self.p).limit_denominator(1000)
        return [Question(f"Guess a number from 0 to 100. The closest to {p} of the average wins.")]

    def feedback(self, answers: Answers) -> dict[int, str]:
        guesses = {player: float(given[1]) for player, given in answers.items()}
        result = guessing.play(list(guesses.values()), self.p)
        misses = sorted(abs(guess - result.target) for guess in guesses.values())

        def tell(guess: float) -> str:
            place = 1 + bisect.bisect_left(misses, abs(guess - result.target) - TIE)
            return (
                f"{'You won!' if place == 1 else f'You came number {place} of {len(misses)}.'} You "
                f"said {guess:g}. The average was {result.average:.1f}, so the target was "
                f"{result.target:.1f}."
            )

        return {player: tell(guess) for player, guess in guesses.items()}

    def outcome(self, answers: Answers) -> str:
        return (
            f"target {guessing.play([given[1] for given in answers.values()], self.p).target:.1f}"
        )


@dataclass(frozen=True, kw_only=True)
class Bar:
    """The threshold is a `share` of those who answer, because people come late and leave early."""

    name: ClassVar[str] = "el-farol"
    title: ClassVar[str] = "The El Farol bar"
    options: ClassVar[tuple[str, str]] = ("Go", "Stay home")
    share: float = 0.6

    def __post_init__(self) -> None:
        object.__setattr__(self, "share", _checks.number("share", self.share, 0.01, 0.99))

    def threshold(self, players: int) -> int:
        return math.floor(self.share * players + TIE)

    def questions(self, player: int) -> list[Question]:
        text = (
            f"The bar is fun unless more than {self.share:.0%} of the class goes. What do you do?"
        )
        return [Question(text, tuple(Option(label, label) for label in self.options))]

    def feedback(self, answers: Answers) -> dict[int, str]:
        went, room = sum(a[1] == "Go" for a in answers.values()), self.threshold(len(answers))
        verdicts = {
            "Go": "Too crowded!" if went > room else "A good night out!",
            "Stay home": "Just as well you stayed home." if went > room else "You missed the fun.",
        }
        facts = f"{went} of {len(answers)} went, and there was room for {room}."
        return {player: f"{verdicts[str(a[1])]} {facts}" for player, a in answers.items()}

    def outcome(self, answers: Answers) -> str:
        return f"{sum(given[1] == 'Go' for given in answers.values()) / len(answers):.0%} went"


@dataclass(frozen=True, kw_only=True)
class Minority:
    """A class may have an even number of players. When the sides are equal, nobody wins."""

    name: ClassVar[str] = "minority"
    title: ClassVar[str] = "The Minority Game"
    options: ClassVar[tuple[str, str]] = ("A", "B")

    def questions(self, player: int) -> list[Question]:
        options = tuple(Option(f"Side {side}", side) for side in self.options)
        return [Question("Pick a side. The side with fewer people wins.", options)]

    def feedback(self, answers: Answers) -> dict[int, str]:
        def tell(side: Answer) -> str:
            ours = on_a if side == "A" else len(answers) - on_a
            theirs = len(answers) - ours
            verdict = "You won!" if ours < theirs else "You lost." if ours > theirs else "A draw."
            return f"{verdict} Your side, {side}, had {ours} and the other had {theirs}."

        on_a = sum(given[1] == "A" for given in answers.values())
        return {player: tell(given[1]) for player, given in answers.items()}

    def outcome(self, answers: Answers) -> str:
        lead = sum(1 if given[1] == "A" else -1 for given in answers.values())
        return "A won" if lead < 0 else "B won" if lead > 0 else "a draw"
