"""Mastermind with theories: find a hidden model, or be found."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import _checks, choice
from twothirds.choice.experiment import UNDECIDED, noisy_answer
from twothirds.widgets import style
from twothirds.widgets.choice.parts import COLOURS, LETTERS, WASH, footer, rows_of_bars
from twothirds.widgets.choice.quizzes import either_urn, offer_urns
from twothirds.widgets.choice.urns import HEADING, draw_choice, is_tight, urn_axes
from twothirds.widgets.controls import slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.moves import Action, add_moves
from twothirds.widgets.touch import handle
from twothirds.widgets.wording import counted

FAMILIES, NONE = list(choice.model_families()), "None of these"
SURE, ERROR, MOST_QUESTIONS, RECALLED = 0.95, 0.1, 30, 8


def _bars(ax: Axes, title: str, names: Sequence[str]) -> Axes:
    rows_of_bars(ax, names, xlim=(0, 1.3), xticks=[])
    ax.set_title(title, size=11, pad=3, loc="right" if is_tight(ax.figure) else "left")
    ax.spines["bottom"].set_visible(False)
    style.boxes(ax, [(0, n - 0.4, 1, n + 0.4) for n in range(len(names))], [WASH])
    return ax


def _fill(ax: Axes, shares: Sequence[float]) -> None:
    corners = [(0, n - 0.4, share, n + 0.4) for n, share in enumerate(shares)]
    style.boxes(ax, corners, [COLOURS[name] for name in [*FAMILIES, NONE][: len(shares)]])
    for n, share in enumerate(shares):
        ax.text(1.02, n, _percent(share), va="center", fontsize=12)


def _percent(share: float) -> str:
    return ">99%" if share > 0.995 else f"{round(share, 9):.0%}"  # so that equals read alike


class _Case:
    """One hidden person, and the reader's enquiry so far."""

    def __init__(self, seed: int | None) -> None:
        menu = [row.gambles for row in choice.critical_choices().values()]
        menu = [pair for pair in menu if all(0 <= g.lowest <= g.highest < 200 for g in pair)]
        # The person is drawn from this very list, so there is no doubt that a suspect fits.
        self.notes = choice.Experiment(choice.model_families(), menu, repeats=True, doubt=0)
        self.rng = np.random.default_rng(seed)
        self.reopen()

    def reopen(self) -> None:
        """Hide a new person, and forget the answers."""
        self.notes.restart()
        self.family = FAMILIES[self.rng.integers(len(FAMILIES))]
        members = self.notes.families[self.family]
        self.person = members[self.rng.integers(len(members))]
        self.verdict = ""

    def ask(self, number: int) -> None:
        """Put a question from the menu, counting from 1."""
        question = self.notes.questions[number - 1]
        self.notes.record(question, noisy_answer(self.person, question, ERROR, self.rng))

    def accuse(self, family: str) -> None:
        """Name a family, and let the adaptive experiment try the same person."""
        rival = self.notes.identify(self.person, error=ERROR, seed=int(self.rng.integers(2**32)))
        asked = counted(len(self.notes.history), "question")
        self.verdict = (
            f"{'Right' if family == self.family else 'Wrong'}: it was {self.family}. You named "
            f"{family} after {asked}, when the evidence gave it "
            f"{_percent(self.notes.beliefs[family])}. With the same menu, the adaptive experiment "
            f"named {rival.family} after {counted(rival.questions, 'question')}, at "
            f"{_percent(rival.beliefs[-1][rival.family])}."
        )


def find_the_model(seed: int | None = None) -> Explorer:
    """Question a simulated person, name their model, and race the adaptive experiment."""
    case = _Case(None if seed is None else _checks.whole("seed", seed))
    count = len(case.notes.questions)

    def axes(figure: Figure) -> list[Axes]:
        tight, half = is_tight(figure), figure.get_figwidth() / 2 - 0.8
        lift, gap = (1.25, 0) if tight else (0, half)
        urns = urn_axes(figure, below=1.6 + lift)
        forecasts = footer(figure, 1.6, gap + 0.05, lift, 0.95)
        beliefs = footer(figure, 1.6 + gap, 0.05, 0, 0.95)
        _bars(forecasts, "Chance that each would take A", FAMILIES)
        _bars(beliefs, "Chance that it is this one", FAMILIES if tight else [""] * 4)
        menu = footer(figure, 0.2, 0.2, 1.25 + lift, 0.3)
        menu.set(xlim=(0.5, count + 0.5), ylim=(-1, 1), xticks=[], yticks=[], frame_on=False)
        menu.plot(range(1, count + 1), [0] * count, ".", color=style.GREY)
        return [urns, forecasts, beliefs, menu]

    def draw(panels: list[Axes], question: int) -> str:
        asked = [case.notes.questions.index(pair) + 1 for pair, _ in case.notes.history]
        panels[3].plot(asked, [0] * len(asked), "o", color=style.CROWD, markersize=9)
        handle(panels[3], "question", 0)
        draw_choice(panels[0], case.notes.questions[question - 1])
        _fill(panels[1], case.notes.forecasts()[:, question - 1].tolist())
        _fill(panels[2], list(case.notes.beliefs.values()))
        taken = [*zip(asked, case.notes.history, strict=True)][-RECALLED:]
        record = ", ".join(f"{LETTERS[side]} in question {n}" for n, (_, side) in taken)
        lead = f"In the last {RECALLED} of {len(asked)} they" if len(asked) > RECALLED else "They"
        waiting = "A simulated person is waiting. Drag to a question, and ask it."
        return case.verdict or (f"{lead} took urn {record}." if asked else waiting)

    picker = slider("Question", 1, 1, count)
    game = Explorer(draw, {"question": picker}, axes=axes, size=(9, 4.1))
    moves: dict[str, Action] = {"Ask this question": lambda: case.ask(picker.value)}
    moves |= {f"It's {name}": partial(case.accuse, name) for name in FAMILIES}
    for guess in add_moves(game, moves, lambda: bool(case.verdict), case.reopen, "New person")[1:]:
        guess.button_style = ""
    return game


def identify_me() -> Explorer:
    """The adaptive experiment questions the reader."""
    experiment = choice.Experiment()
    sides = np.random.default_rng(0).choice([1, -1], MOST_QUESTIONS)  # so that A is not always safe

    def over() -> bool:
        return experiment.verdict(SURE) != UNDECIDED or len(experiment.history) == len(sides)

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        urns, bars = urn_axes(figure, below=1.7), footer(figure, 1.6, 0.05, 0.05, 1.3)
        return urns, _bars(bars, "Chance that you are each", [*FAMILIES, NONE])

    def draw(panels: tuple[Axes, Axes]) -> str:
        asked, doubt = len(experiment.history), experiment.none_fits
        chances = {name: p * (1 - doubt) for name, p in experiment.beliefs.items()} | {NONE: doubt}
        _fill(panels[1], list(chances.values()))
        if not over():
            pair = experiment.next_question()[:: sides[asked]]
            return f"Question {asked + 1}. {offer_urns(panels[0], pair)}"
        name = max(chances, key=chances.__getitem__)
        if chances[name] < SURE:
            headline = "Perhaps no\nsuspect fits" if name == NONE else "You have kept\nyour secret"
        else:
            headline = "No suspect\nfits you" if name == NONE else f"You choose most like\n{name}"
        middle = np.mean([panels[0].get_xlim(), panels[0].get_ylim()], axis=1)
        panels[0].text(middle[0], middle[1], headline, size=22, color=COLOURS[name], **HEADING)
        lead = "the chance that no suspect fits is" if name == NONE else f"{name} leads with"
        fits = sum(experiment.best_model.compare(*q) == side for q, side in experiment.history)
        return (
            f"After {counted(asked, 'question')}, {lead} {_percent(chances[name])}. The likeliest "
            f"version of {experiment.leader} agrees with {fits} of your {asked} answers."
        )

    def answer(side: int) -> None:
        experiment.record(experiment.next_question(), side * sides[len(experiment.history)])

    game = Explorer(draw, axes=axes, size=(9, 4.2))
    add_moves(game, either_urn(answer), over, experiment.restart)
    return game
