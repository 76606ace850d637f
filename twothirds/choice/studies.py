"""What real people chose, as published."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from twothirds.choice.counts import RepeatCounts
from twothirds.choice.gamble import Choice, Gamble


@dataclass(frozen=True)
class PublishedChoice:
    """A choice from Birnbaum (2008). `majority` is 1 for the first gamble and -1 for the second.

    `percent_second` and `people` are None where only the majority's direction is on record here.
    """

    problem: str
    topic: str
    first: Gamble
    second: Gamble
    majority: int
    percent_second: int | None
    people: int | None

    @property
    def gambles(self) -> Choice:
        """The pair, ready for `model.compare(*gambles)`."""
        return Choice(self.first, self.second)


def _gamble(text: str) -> Gamble:
    return Gamble((float(x), float(p)) for x, p in map(str.split, text.split(";")))


@cache
def _published() -> tuple[PublishedChoice, ...]:
    text = files("twothirds.choice").joinpath("birnbaum-2008.csv").read_text(encoding="utf-8")
    return tuple(
        PublishedChoice(
            row["problem"],
            row["topic"],
            _gamble(row["first"]),
            _gamble(row["second"]),
            1 if row["majority"] == "first" else -1,
            int(row["percent_second"]) if row["percent_second"] else None,
            int(row["people"]) if row["people"] else None,
        )
        for row in csv.DictReader(line for line in text.splitlines() if not line.startswith("#"))
    )


def critical_choices() -> dict[str, PublishedChoice]:
    """The 40 choices of Birnbaum (2008), by problem number.

    >>> dominance = critical_choices()["3.1"]
    >>> dominance.first.dominates(dominance.second), dominance.percent_second
    (True, 73)
    """
    return {row.problem: row for row in _published()}


def published_counts() -> dict[str, RepeatCounts]:
    """Repeated choices from Birnbaum's 2013 lecture, ready for `fit_true_and_error`.

    "undergraduates" and "experts" answered problem 3.1 twice, where 1 violates dominance. Slide 29
    gives percentages, so their counts are not whole. "Tversky's gambles" is slide 49: the choices
    A or C, C or E, and E or A, from Birnbaum and Gutierrez (2007).

    >>> from twothirds.choice import fit_true_and_error
    >>> round(fit_true_and_error(published_counts()["undergraduates"]).patterns["1"], 2)
    0.85
    """

    def from_shares(people: int, twice: float, reversed_: float) -> RepeatCounts:
        return RepeatCounts.one_choice(
            first_twice=people * (1 - twice - reversed_),
            reversals=people * reversed_,
            second_twice=people * twice,
        )

    def by_pattern(*counts: int) -> dict[str, float]:
        return {f"{pattern:03b}": count for pattern, count in enumerate(counts)}

    return {
        "undergraduates": from_shares(122, twice=0.59, reversed_=0.28),
        "experts": from_shares(170, twice=0.35, reversed_=0.31),
        "Tversky's gambles": RepeatCounts(
            first=by_pattern(10, 11, 14, 7, 16, 4, 176, 13),
            second=by_pattern(21, 13, 23, 1, 19, 3, 154, 17),
            both=by_pattern(5, 9, 1, 0, 4, 1, 133, 3),
        ),
    }
