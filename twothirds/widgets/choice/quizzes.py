"""The reader chooses between urns, and only then learns what the choices were for."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from twothirds import choice
from twothirds.choice import Gamble
from twothirds.widgets import style
from twothirds.widgets.choice.parts import LETTERS, Pair, blank, board, scoreboard
from twothirds.widgets.choice.urns import (
    HEIGHT,
    TITLES,
    WIDTH,
    corner,
    draw_choice,
    money,
    urn_axes,
)
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.moves import Action, add_moves
from twothirds.widgets.touch import arrive, pressable

CHOOSE = "Choose urn A", "Choose urn B"
Report = tuple[dict[str, Sequence[int]], str]  # a scoreboard's columns, and a sentence


def either_urn(answer: Callable[[int], None]) -> dict[str, Action]:
    return {CHOOSE[0]: partial(answer, 1), CHOOSE[1]: partial(answer, -1)}


def offer_urns(ax: Axes, pair: Sequence[Gamble], titles: Sequence[str] = TITLES) -> str:
    """Draw two urns, each of which a click chooses, and return them in words."""
    for place, label in enumerate(CHOOSE):
        left, foot = corner(ax, place)
        pressable(ax, (left - 0.8, foot - 0.3, left + WIDTH - 1.2, foot + HEIGHT - 0.6), label)
    return draw_choice(ax, pair, titles)


def _quiz(questions: Sequence[Pair], debrief: Callable[[list[int]], Report]) -> Explorer:
    """Each choice draws a ticket. All stay face down to the end, so that luck sways no answer."""
    answers: list[int] = []
    rng, luck = np.random.default_rng(), np.zeros(len(questions))  # how far into each urn

    def over() -> bool:
        return len(answers) == len(questions)

    def finish(page: Axes) -> str:
        sides, sentence = debrief(answers)
        columns = {name: [LETTERS[side] for side in column] for name, column in sides.items()}
        drawn = [(int(side < 0), share) for side, share in zip(answers, luck, strict=True)]
        taken = [(pair[n], at) for pair, (n, at) in zip(questions, drawn, strict=True)]
        won = [x.outcomes[np.cumsum(x.probabilities)[:-1].searchsorted(at)] for x, at in taken]
        rows = min(map(len, columns.values()))
        if rows == len(won):  # otherwise a row stands for two choices, and for two tickets
            columns["Won"] = [money(prize, short=True) for prize in won]
        board(page, rows, 3.6 if rows > 5 else 3.1)
        scoreboard(page, questions[:rows], columns, drawn=drawn if "Won" in columns else ())
        return f"{sentence} Your tickets won {money(round(sum(won), 2))} in all."

    def draw(panels: tuple[Axes, Axes]) -> str:
        (urns, page), done = panels, len(answers)
        if over():
            return finish(page)
        to_page = urns.transData + page.transData.inverted()
        for n in range(len(questions)):
            at = to_page.transform((1.4 + 2.3 * n, urns.get_ylim()[0] - 1.6))
            page.plot(*at, "o", ms=16, mfc="white", mec=style.YOU if n <= done else style.GREY)
            if n < done:
                (ticket,) = page.plot(*at, "o", ms=16, color=style.YOU)
            if n == done - 1:
                mouth = np.add(corner(urns, int(answers[n] < 0)), (5.9, 10))
                arrive(ticket, *to_page.transform(mouth))
        return f"Choice {done + 1} of {len(questions)}. {offer_urns(urns, questions[done])}"

    def answer(side: int) -> None:
        luck[len(answers)] = rng.random()
        answers.append(side)

    game = Explorer(draw, axes=lambda figure: (urn_axes(figure, below=0.6), blank(figure)))
    add_moves(game, either_urn(answer), over, answers.clear)
    return game


def choose_urns() -> Explorer:
    """Four first choices, two of which make the Allais paradox."""
    published = choice.critical_choices()
    toss = Gamble.even(100, 0), Gamble.even(45)
    long_shot = Gamble.even(3), Gamble([(100, 0.02), (0, 0.98)])
    questions = [toss, published["9.1"].gambles, long_shot, published["9.2"].gambles]

    def debrief(answers: list[int]) -> Report:
        richer = [choice.EU().compare(*question) for question in questions]
        same = sum(yours == best for yours, best in zip(answers, richer, strict=True))
        return {"You": answers, "Pays more": richer}, (
            "Here 50×$100 means 50 tickets that win $100. "
            f"You took the urn that pays more on average in {same} of the 4 choices. In choices 2 "
            f"and 4 you took {LETTERS[answers[1]]} and {LETTERS[answers[3]]}. Remember that."
        )

    return _quiz(questions, debrief)


def critical_quiz() -> Explorer:
    """Three of Birnbaum's choices, each asked whole and asked with its branches split."""
    published = [choice.critical_choices()[n] for n in ("3.1", "10.1", "1.1", "3.2", "10.2", "1.2")]
    sides = (1, 1, 1, -1, -1, -1)  # the second time, the urns change places
    questions = [x.gambles for x in published[:3]] + [(x.second, x.first) for x in published[3:]]

    def debrief(answers: list[int]) -> Report:
        most = [row.majority * side for row, side in zip(published, sides, strict=True)]
        verdict = {-1: "violated dominance, as most people do", 1: "obeyed dominance"}[answers[0]]
        switched = sum(answers[n] == answers[n + 3] for n in range(3))
        return {"You": answers, "People": most}, (
            "In choice 1, A has five $96 tickets where B has $90, and five $14 where B has $12. "
            f"The rest are the same, so A is said to dominate B. You {verdict}.\n"
            "Choices 4 to 6 are 1 to 3 again, with the urns swapped and the tickets regrouped. You "
            f"changed your mind on {switched} of the 3. The majority changes on all 3."
        )

    return _quiz(questions, debrief)


def ten_quick_choices() -> Explorer:
    """Five close choices, each asked again later with the urns swapped."""
    firsts = [choice.critical_choices()[n].gambles for n in ("13.1", "5.1", "8.1", "6.1", "15.1")]
    again = (2, 0, 3, 1, 4)

    def debrief(answers: list[int]) -> Report:
        first, second = answers[:5], [-answers[5 + again.index(n)] for n in range(5)]
        reversals = sum(a != b for a, b in zip(first, second, strict=True))
        return {"First": first, "Second": second}, (
            "Those were five choices asked twice, with the urns swapped. Here they are the same "
            f"way round. You contradicted yourself on {reversals} of the 5."
        )

    return _quiz([*firsts, *(firsts[n][::-1] for n in again)], debrief)


def tversky_quiz() -> Explorer:
    """Three of Tversky's gambles, two at a time."""
    questions = choice.properties()["transitivity"].example

    def debrief(answers: list[int]) -> Report:
        taken = [pair[::side] for pair, side in zip(questions, answers, strict=True)]
        said = ", ".join(f"${a.highest:.2f} over ${b.highest:.2f}" for a, b in taken)
        ending = "go round in a circle" if len(set(answers)) == 1 else "fit one ranking"
        sentence = f"Naming the urns by their prizes, you took {said}. Your choices {ending}."
        return {"You": answers}, sentence

    return _quiz(questions, debrief)
