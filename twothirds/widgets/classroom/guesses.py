"""A class's own guesses, beside the published ones."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from twothirds import guessing
from twothirds._checks import InputError
from twothirds.classroom.activities import Guessing
from twothirds.classroom.guesses import guesses_and_notes
from twothirds.classroom.results import describe_winners, latest_full_round, score_rounds
from twothirds.widgets import markup, style
from twothirds.widgets.classroom.answers import ClassAnswers, Columns, Source
from twothirds.widgets.controls import show
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.guessing import ridges
from twothirds.widgets.wording import counted

if TYPE_CHECKING:
    import pandas as pd


def _axes(figure: Figure) -> tuple[Axes, Axes]:
    grid = figure.add_gridspec(1, 2, width_ratios=(7, 3))
    crowds = ridges.ridge_axes(figure, ["Our class", *ridges.FAMOUS], grid[0])
    crowds.set_xticks(range(0, 101, 20))
    crowds.get_yticklabels()[0].set(color=style.YOU, fontweight="bold")
    pools = guessing.pools()
    for row, name in enumerate(ridges.FAMOUS, start=1):
        guesses = pools[name].guesses
        ridges.draw_ridge(crowds, row, guesses)
        ridges.mark_target(crowds, row, guessing.play(guesses).target)
        ridges.note(crowds, row, f"τ = {guessing.fit_cognitive_hierarchy(guesses).tau:.1f}  ")
    rounds = figure.add_subplot(grid[1], xlabel="round")
    rounds.set_title("average guess", fontweight="normal", fontsize=13)
    rounds.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return crowds, rounds


def _depth(result: guessing.Round, p: float) -> tuple[str, str]:
    """The class's τ: a label, and a sentence."""
    if len(result.guesses) == 1:
        return "no τ", "One guess is too few to measure depth of reasoning."
    try:
        fit = guessing.fit_cognitive_hierarchy(result.guesses, p)
    except InputError as reason:
        return "no τ", str(reason)
    low, high = fit.interval
    span = f"{low:.1f} to {high:.1f}" if high < math.inf else f"{low:.1f} or more"
    return f"τ = {fit.tau:.1f}", f"Depth of reasoning: τ = {fit.tau:.1f} (95% interval: {span})."


class OurClass(ClassAnswers):
    """One round of a class's guesses, and its average in every round."""

    _example = "Paste guesses here: 33, 22, 50\nor a name and a number on each line"
    _answer_column = "guess"
    _suits = (Guessing,)
    _reader = guesses_and_notes
    _activity: Guessing

    def __init__(self, activity: Guessing) -> None:
        self._round = ipywidgets.Dropdown(description="Round", layout={"width": "170px"})
        super().__init__(activity, _axes, {"number": self._round})

    def _take(self, answers: pd.DataFrame | None) -> None:
        self._answers = None  # nothing is drawn while the menu changes
        self._round.options = [] if answers is None else sorted(set(answers["round"].tolist()))
        self._round.value = None if answers is None else latest_full_round(answers)
        show(self._round, len(self._round.options) > 1)
        super()._take(answers)

    def _draw_answers(self, axes: tuple[Axes, Axes], number: int | None = None, **_: object) -> str:
        crowds, p = axes[0], self._activity.p
        ours, earlier = (
            {} if t is None else score_rounds(t, p) for t in (self._answers, self._earlier)
        )
        self._draw_unravelling(axes[1], ours, earlier)
        if number not in ours:
            style.label(crowds, 50, 0.35, "your class goes here", style.YOU, ha="center")
            return "Paste your class's guesses and press Score them, or upload a file."
        players, result = ours[number]
        ridges.draw_ridge(crowds, 0, result.guesses, style.YOU)
        if number in earlier:
            ridges.outline_ridge(crowds, 0, earlier[number][1].guesses)
        ridges.mark_target(crowds, 0, result.target)
        tau, depth = _depth(result, p)
        ridges.note(crowds, 0, tau, style.YOU)
        winners = describe_winners(players, result, most=4)
        self._headline.value = markup.paragraph(winners, "font-size:20px;font-weight:600")
        sentences = [
            f"Round {number}: {counted(len(players), 'guess', 'guesses')}, average "
            f"{result.average:.2f}, target {result.target:.2f}. {depth}"
        ]
        if number != min(ours):
            sentences.append("After round 1, τ reflects learning too.")
        if p != 2 / 3:
            sentences.append("The crowds on the left played with p = 2/3.")
        if number in earlier:
            sentences.append(
                f"The earlier class, in black, averaged {earlier[number][1].average:.2f}."
            )
        return " ".join(sentences)

    def _draw_unravelling(
        self, ax: Axes, *classes: dict[int, tuple[list[str], guessing.Round]]
    ) -> None:
        groups = [g for g in guessing.nagel_groups() if math.isclose(g.p, self._activity.p)]
        for n, group in enumerate(groups):
            ax.plot(
                range(1, 5), group.means, color=style.SKY, linewidth=1.5, label="_" * n + "Nagel's"
            )
        highest, last = 70.0, 4
        for played, colour, name in zip(
            classes, (style.YOU, style.INK), ("ours", "earlier"), strict=True
        ):
            if played:
                averages = [result.average for _, result in played.values()]
                ax.plot(list(played), averages, "o-", color=colour, label=name)
                highest, last = max(highest, max(averages) + 5), max(last, *played)
        ax.set(xlim=(0.8, last + 0.2), ylim=(0, highest))
        if ax.lines:
            ax.legend(loc="upper right", handlelength=1, borderaxespad=0, labelspacing=0.2)


def our_class(
    source: Source | None = None,
    *,
    p: float = 2 / 3,
    column: Columns = None,
    sheet: str | None = None,
    earlier: Source | None = None,
) -> Explorer:
    """Score a class's two-thirds game: pasted, uploaded, or from `source`.

    `source` is a file for `read_guesses`, a table, a poll or a `.poll` file, which knows its own p.
    `earlier` is another class to lay over this one.
    """
    return OurClass(Guessing(p=p))._load(source, earlier, column, sheet)
