"""The reader chooses between urns, and only then learns what the choices were for."""

from collections.abc import Callable, Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.choice import Gamble
from twothirds.widgets import style
from twothirds.widgets.choice.parts import LETTERS, Pair, blank, scoreboard
from twothirds.widgets.choice.urns import describe, draw_choice, urn_axes
from twothirds.widgets.explorer import Explorer

Debrief = Callable[[Axes, list[int]], str]


def ask(ax: Axes, question: Pair) -> str:
    """Draw a choice between two urns, and return it in words."""
    draw_choice(ax, question)
    return f"Urn A: {describe(question[0])}. Urn B: {describe(question[1])}."


def add_answer_buttons(
    game: Explorer,
    answer: Callable[[int], None],
    over: Callable[[], bool],
    restart: Callable[[], None],
) -> None:
    """Add a button for each urn, which calls `answer(1)` or `answer(-1)`, and one to restart."""

    def act(action: Callable[[], None]) -> None:
        action()
        for button in buttons:
            button.disabled = over()

    buttons = [
        game.add_button(f"Choose urn {LETTERS[side]}", partial(act, partial(answer, side)), True)
        for side in (1, -1)
    ]
    game.add_button("Start again", partial(act, restart))


def _quiz(questions: Sequence[Pair], debrief: Debrief, height: float = 3.1) -> Explorer:
    answers: list[int] = []

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        return urn_axes(figure), blank(figure)

    def over() -> bool:
        return len(answers) == len(questions)

    def draw(panels: tuple[Axes, Axes]) -> str:
        urns, page = panels
        if over():
            return debrief(page, answers)
        for n in range(len(questions)):
            fill = style.YOU if n < len(answers) else "white"
            edge = style.YOU if n <= len(answers) else style.GREY
            page.plot(0.04 + 0.03 * n, 0.08, "o", markersize=12, mfc=fill, mec=edge, mew=2)
        return (
            f"Choice {len(answers) + 1} of {len(questions)}. {ask(urns, questions[len(answers)])}"
        )

    def answer(side: int) -> None:
        if not over():  # a quick second click can arrive before the button is disabled
            answers.append(side)

    game = Explorer(draw, axes=axes, size=(9, height))
    add_answer_buttons(game, answer, over, answers.clear)
    return game


def _letters(answers: Sequence[int]) -> list[str]:
    return [LETTERS[answer] for answer in answers]


def choose_urns() -> Explorer:
    """Four first choices, two of which make the Allais paradox."""
    published = choice.critical_choices()
    questions = [
        (Gamble.even(100, 0), Gamble.even(45)),
        published["9.1"].gambles,
        (Gamble.even(3), Gamble([(100, 0.02), (0, 0.98)])),
        published["9.2"].gambles,
    ]

    def debrief(ax: Axes, answers: list[int]) -> str:
        richer = [choice.EU().compare(*question) for question in questions]
        scoreboard(ax, questions, {"You": _letters(answers), "Pays more": _letters(richer)})
        same = sum(yours == best for yours, best in zip(answers, richer, strict=True))
        return (
            "Here 50×$100 means 50 tickets that win $100. "
            f"You took the urn that pays more on average in {same} of the 4 choices. In choices 2 "
            f"and 4 you took {LETTERS[answers[1]]} and {LETTERS[answers[3]]}. Remember that."
        )

    return _quiz(questions, debrief)


def critical_quiz() -> Explorer:
    """Three of Birnbaum's choices, each asked whole and asked with its branches split."""
    published = [choice.critical_choices()[n] for n in ("3.1", "10.1", "1.1", "3.2", "10.2", "1.2")]
    sides = (1, 1, 1, -1, -1, -1)  # the second time, the urns change places
    questions = [
        (row.first, row.second) if side == 1 else (row.second, row.first)
        for row, side in zip(published, sides, strict=True)
    ]

    def debrief(ax: Axes, answers: list[int]) -> str:
        most = [row.majority * side for row, side in zip(published, sides, strict=True)]
        scoreboard(ax, questions, {"You": _letters(answers), "People": _letters(most)})
        verdict = (
            "violated dominance, as most people do" if answers[0] == -1 else "obeyed dominance"
        )
        switched = sum(answers[n] == answers[n + 3] for n in range(3))
        return (
            "In choice 1, A has five $96 tickets where B has $90, and five $14 where B has $12. "
            f"The rest are the same, so A is said to dominate B. You {verdict}.\n"
            "Choices 4 to 6 are 1 to 3 again, with the urns swapped and the tickets regrouped. You "
            f"changed your mind on {switched} of the 3. The majority changes on all 3."
        )

    return _quiz(questions, debrief, height=3.6)


def ten_quick_choices() -> Explorer:
    """Five close choices, each asked again later with the urns swapped."""
    firsts = [choice.critical_choices()[n].gambles for n in ("13.1", "5.1", "8.1", "6.1", "15.1")]
    again = (2, 0, 3, 1, 4)

    def debrief(ax: Axes, answers: list[int]) -> str:
        first, second = answers[:5], [-answers[5 + again.index(n)] for n in range(5)]
        scoreboard(ax, firsts, {"First": _letters(first), "Second": _letters(second)})
        reversals = sum(a != b for a, b in zip(first, second, strict=True))
        return (
            "Those were five choices asked twice, with the urns swapped. Here they are the same "
            f"way round. You contradicted yourself on {reversals} of the 5."
        )

    return _quiz([*firsts, *((firsts[n].second, firsts[n].first) for n in again)], debrief)


def tversky_quiz() -> Explorer:
    """Three of Tversky's gambles, two at a time."""
    questions = choice.properties()["transitivity"].example

    def debrief(ax: Axes, answers: list[int]) -> str:
        scoreboard(ax, questions, {"You": _letters(answers)})
        taken = [pair[::side] for pair, side in zip(questions, answers, strict=True)]
        said = ", ".join(f"${a.highest:.2f} over ${b.highest:.2f}" for a, b in taken)
        ending = "go round in a circle" if len(set(answers)) == 1 else "fit one ranking"
        return f"Naming the urns by their prizes, you took {said}. Your choices {ending}."

    return _quiz(questions, debrief)
