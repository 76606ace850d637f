"""A class's own true-and-error fit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.classroom.choices import choices_and_notes
from twothirds.classroom.urns import FORM, TESTS, Urns, violations
from twothirds.widgets import style
from twothirds.widgets.classroom.answers import ClassAnswers, Columns, Source
from twothirds.widgets.explorer import Explorer

if TYPE_CHECKING:
    import pandas as pd

RESAMPLES = 400


def _axes(figure: Figure) -> tuple[Axes]:
    published = {name: choice.published_counts()[name] for name in ("undergraduates", "experts")}
    ax = figure.add_subplot(xlim=(0, 100), ylim=(3.6, -0.7))
    ax.set_xlabel("% who truly prefer the dominated urn")
    names = [f"Our class,\n{test.lower()}" for test in TESTS]
    ax.set_yticks(range(4), names + [f"Birnbaum's {name},\nbranches merged" for name in published])
    ax.tick_params(left=False)
    for row, counts in enumerate(published.values(), start=2):
        _draw_fit(ax, row, choice.fit_true_and_error(counts), style.SKY)
    return (ax,)


def _draw_fit(ax: Axes, row: int, fit: choice.TrueAndErrorFit, colour: str) -> str:
    share, slips = 100 * fit.patterns["1"], 100 * fit.errors[0]
    low, high = (100 * end for end in fit.bootstrap(RESAMPLES).interval("1"))
    ax.barh(row, share, 0.5, color=colour)
    ax.plot([low, high], [row, row], "|-", color=style.INK, linewidth=1.5, markersize=9)
    style.label(ax, 100, row, f"{share:.0f}%\nslips {slips:.0f}%", offset=(8, 0), size=12)
    return f"{share:.0f}% truly violate dominance (95% interval {low:.0f} to {high:.0f})"


def _fit(responses: Any) -> choice.TrueAndErrorFit:
    if not len(responses):
        raise choice.TooLittleData("Nobody answered it both times.")
    return choice.fit_true_and_error(responses)


class OurUrns(ClassAnswers):
    """The share of a class who truly violate dominance, above Birnbaum's two samples."""

    _example = "Paste a row for each student, with their\nseven answers: A,B,B,A,A,B,A"
    _suits = (Urns,)
    _reader = choices_and_notes

    def __init__(self, activity: Urns) -> None:
        super().__init__(activity, _axes)

    def _check(self, answers: pd.DataFrame) -> None:
        super()._check(answers)
        violations(answers)

    def _review(self, answers: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
        # The reader takes a lone row for one answer from each of several nameless players.
        nameless = [f"Player {n}" for n in FORM]
        if answers["player"].tolist() == nameless and set(answers["round"]) == {1}:
            return answers.assign(player=nameless[0], round=list(FORM))
        return answers

    def _draw_answers(self, axes: tuple[Axes], **_: object) -> str:
        (ax,) = axes
        if self._answers is None:
            style.label(ax, 50, 0.5, "your class goes here", style.YOU, ha="center")
            return "Paste your class's choices and press Score them, or upload a file."
        reports = []
        earlier = {} if self._earlier is None else violations(self._earlier)
        for row, (test, responses) in enumerate(violations(self._answers).items()):
            try:
                report = _draw_fit(ax, row, _fit(responses), style.YOU) + "."
            except choice.TooLittleData as reason:
                style.label(ax, 2, row, "too little data", style.GREY)
                report = str(reason)
            raw = f", {responses.mean():.0%} of answers are violations" if len(responses) else ""
            reports.append(f"{test} (n = {len(responses)}{raw}): {report}")
            if test in earlier:
                reports.append(self._mark_earlier(ax, row, earlier[test]))
        return "\n".join(filter(None, reports))

    def _mark_earlier(self, ax: Axes, row: int, responses: Any) -> str:
        try:
            share = 100 * _fit(responses).patterns["1"]
        except choice.TooLittleData:
            return "The earlier class has too little data for this."
        ax.plot(share, row - 0.36, "v", color=style.INK, markersize=9, clip_on=False)
        side, shift = ("right", -8) if share > 50 else ("left", 8)
        style.label(
            ax, share, row - 0.4, f"earlier class {share:.0f}%", offset=(shift, 0), ha=side, size=11
        )
        return ""


def our_urns(
    source: Source | None = None,
    *,
    column: Columns = None,
    sheet: str | None = None,
    earlier: Source | None = None,
) -> Explorer:
    """Fit the true-and-error model to a class's seven urn choices. See `our_class`."""
    return OurUrns(Urns())._load(source, earlier, column, sheet)
