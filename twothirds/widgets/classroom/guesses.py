"""A class's own guesses, beside the published ones."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from twothirds import guessing
from twothirds._checks import InputError
from twothirds.classroom.activities import Guessing
from twothirds.classroom.reading.account import Hints
from twothirds.classroom.reading.answers import Guesses
from twothirds.classroom.results import (
    Rounds,
    describe_round,
    describe_winners,
    latest_full_round,
    score_rounds,
)
from twothirds.widgets import markup, style
from twothirds.widgets.classroom.answers import (
    COLOURS,
    DRAWN,
    LISTED,
    ClassAnswers,
    Columns,
    Source,
)
from twothirds.widgets.classroom.rules import RulesRow
from twothirds.widgets.controls import show
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.guessing import ridges
from twothirds.widgets.wording import cut_short

if TYPE_CHECKING:
    import pandas as pd


def _axes(
    figure: Figure, limits: ridges.Limits, names: list[str], last: int, top: float
) -> tuple[Axes, Axes]:
    """Rows for the groups with these `names`, and beside them the rounds up to the `last`."""
    famous = ridges.FAMOUS if limits == (0, 100) else ()
    grid = figure.add_gridspec(1, 2, width_ratios=(7, 3))
    crowds = ridges.ridge_axes(figure, [], grid[0])
    crowds.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    # The names and the notes are drawn after the layout, so unseen ones hold their room.
    ridges.set_rows(crowds, [""] * min(len(names) + len(famous), DRAWN), limits)
    widest = max("Our class", *names, *famous, key=len)
    crowds.set_yticks([0], [widest], color="none", fontweight="bold")
    crowds.annotate(" " * 14, (1, 0.5), xycoords="axes fraction")
    if famous and len(names) == 1:  # then they never move, and can join the background
        _draw_published(crowds, 1)
        for artist in [*crowds.collections, *crowds.lines, *crowds.texts]:
            artist.set_zorder(0.9)
    rounds = figure.add_subplot(grid[1], xlim=(0.8, last + 0.2), ylim=(limits[0], top))
    rounds.set_xlabel("round")
    rounds.set_title("guess", color="none", fontsize=13)
    rounds.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return crowds, rounds


@cache
def _published(name: str) -> tuple[guessing.Round, str]:
    guesses = guessing.pools()[name].guesses
    return guessing.play(guesses), f"τ = {guessing.fit_cognitive_hierarchy(guesses).tau:.1f}"


def _is_classic(rules: Guessing) -> bool:
    return (rules.statistic, rules.limits) == ("mean", (0, 100))


def _name_row(ax: Axes, row: int, name: str, **look: Any) -> None:
    style.label(ax, ax.get_xlim()[0], 0.3 - row, name, offset=(-6, 0), ha="right", **look)


def _draw_published(ax: Axes, first: int) -> None:
    for row, name in zip(range(first, DRAWN), ridges.FAMOUS, strict=False):
        result, tau = _published(name)
        _name_row(ax, row, name)
        ridges.draw_ridge(ax, row, result.guesses)
        ridges.mark_target(ax, row, result.target)
        ridges.note(ax, row, tau)


@lru_cache(64)
def _depth(guesses: tuple[float, ...], rules: Guessing) -> tuple[str, str]:
    """The class's τ: a label, and a sentence."""
    if not _is_classic(rules):
        return "no τ", "Depth of reasoning is fitted only to the average of guesses from 0 to 100."
    if len(guesses) == 1:
        return "no τ", "One guess is too few to measure depth of reasoning."
    try:
        fit = guessing.fit_cognitive_hierarchy(guesses, rules.p)
    except InputError as reason:
        return "no τ", str(reason)
    low, high = fit.interval
    span = f"{low:.1f} to {high:.1f}" if high < math.inf else f"{low:.1f} or more"
    return f"τ = {fit.tau:.1f}", f"Depth of reasoning: τ = {fit.tau:.1f} (95% interval: {span})."


class OurClass(ClassAnswers):
    """One round of a class's guesses, and its average in every round."""

    _example = "Paste guesses here: 33, 22, 50\nor a name and a number\non each line"
    _columns = ("player", "round", "guess")
    _suits = (Guessing,)
    _activity: Guessing

    def __init__(self, activity: Guessing) -> None:
        self._round = ipywidgets.Dropdown(description="Round", layout={"width": "auto"})
        self._round.style.description_width = "initial"
        self._rules = RulesRow(activity)
        super().__init__(activity, _axes, {"number": self._round})
        self._inputs.children += (self._rules,)
        for box in self._rules.boxes:
            self._watch(box, self._change_rules)

    def _kind(self) -> Guesses:
        self._rules.read()  # nothing is scored by rules other than those on show
        self._activity = self._rules.rules
        return Guesses(self._rules.rules.limits)

    def _change_rules(self) -> None:
        if not self._changing:
            self._kind()
            self._saver.forget()
            self._intake.read()
            self.redraw()

    def _adopt(self, activity: Any) -> None:
        self._changing = True  # the boxes change one by one, and mean nothing until all have
        self._rules.display(activity)
        super()._adopt(activity)

    def _show_alone(self, answers: pd.DataFrame) -> None:
        super()._show_alone(answers)
        self.set_values(number=int(answers["round"].max()))

    def _take(self, answers: pd.DataFrame | None, **values: Any) -> None:
        rounds = () if answers is None else tuple(sorted(set(answers["round"].tolist())))
        self._changing = True  # nothing is drawn while the menu changes
        if rounds != self._round.options:
            self._round.options = rounds
            self._round.value = None if answers is None else latest_full_round(answers)
        show(self._round, len(rounds) > 1)
        super()._take(answers, **values)

    def _frame(self) -> tuple[Any, ...]:
        """Wide enough for any round and any group, so that no menu changes it."""
        rules, last = self._rules.rules, 4
        low, high = rules.limits
        top = low + 0.7 * (high - low)
        for table in (x for x in (self._answers, self._earlier) if x is not None):
            each = table.groupby([*{"round", "group"} & {*table}], dropna=False)["guess"]
            highest = min(each.agg(["mean", "median"]).max(axis=None), high)
            top, last = max(top, highest + (high - low) / 20), max(last, table["round"].max())
        names = [*map(cut_short, islice(self._groups, LISTED))] or [""]
        return rules.limits, names, last, top

    def _draw_answers(
        self, axes: tuple[Axes, Axes], groups: dict[str, pd.DataFrame], **values: Any
    ) -> str:
        rules, number = self._rules.rules, values["number"]
        ours = {name: score_rounds(rules, table) for name, table in islice(groups.items(), LISTED)}
        earlier = {}
        if self._earlier is not None:  # the range may have been narrowed since it was read
            earlier = score_rounds(
                rules, self._earlier[self._earlier["guess"].between(*rules.limits)]
            )
        drawn = dict(islice(ours.items(), DRAWN))
        depths = self._draw_crowds(axes[0], drawn or {"": {}}, number)
        self._draw_unravelling(axes[1], drawn, earlier)
        now = {name: played[number] for name, played in ours.items() if number in played}
        self._headline.value = self._winners(now, len(ours) > 1) if now else ""
        if not ours:
            return "Paste your class's guesses and press Score them, or drop a file here."
        if len(ours) > 1:
            sentences = [f"Round {number}: each group has its own target and winner."]
        elif now:
            ((name, (_, result)),) = now.items()
            where = f"{cut_short(name)}, round" if name else "Round"
            sentences = [f"{where} {number}: {describe_round(rules, result)} {depths[0]}"]
        else:
            return f"This group gave no answers in round {number}."
        if _is_classic(rules) and number != self._round.options[0]:
            sentences.append("After round 1, τ reflects learning too.")
        if rules != Guessing() and rules.limits == (0, 100) and len(drawn) < DRAWN:
            sentences.append("The published crowds aimed at 2/3 of the average.")
        if number in earlier:
            before = earlier[number][1]
            ridges.outline_ridge(axes[0], 0, before.guesses, rules.limits)
            sentences.append(f"The earlier class, in outline, averaged {before.average:.2f}.")
        return " ".join(sentences)

    def _winners(self, now: dict[str, tuple[list[str], guessing.Round]], several: bool) -> str:
        rules = self._rules.rules
        if not several:
            winners = describe_winners(*next(iter(now.values())), most=4)
            return markup.paragraph(winners, "font-size:20px;font-weight:600")
        rows = [
            (
                *(name, describe_winners(players, result, most=4)),
                *(f"{result.target:.2f}", f"{rules.middle(result):.2f}", len(players)),
            )
            for name, (players, result) in now.items()
        ]
        headings = f"Round {self._round.value}", "", "target", rules.word, "guesses"
        return markup.scrolling(markup.table(headings, rows), 140)

    def _draw_crowds(self, ax: Axes, groups: dict[str, Rounds], number: int) -> list[str]:
        """A row for each group, and published crowds below. Returns each group's depth."""
        rules, depths = self._rules.rules, []
        for row, (name, played) in enumerate(groups.items()):
            _name_row(ax, row, cut_short(name) or "Our class", colour=COLOURS[row], weight="bold")
            if number not in played:
                text = "no answers in this round" if played else "your class goes here"
                style.label(ax, sum(rules.limits) / 2, 0.35 - row, text, COLOURS[row], ha="center")
                continue
            result = played[number][1]
            tau, depth = _depth(tuple(result.guesses.tolist()), rules)
            depths.append(depth)
            ridges.draw_ridge(ax, row, result.guesses, COLOURS[row], rules.limits)
            ridges.mark_target(ax, row, result.target)
            ridges.note(ax, row, tau, COLOURS[row])
        if rules.limits == (0, 100) and len(self._groups) > 1:
            _draw_published(ax, len(groups))
        return depths

    def _draw_unravelling(self, ax: Axes, groups: dict[str, Rounds], earlier: Rounds) -> None:
        rules = self._rules.rules
        style.label(ax, 0, 1, f"{rules.word} guess", offset=(0, 11), xycoords="axes fraction")
        nagel = [g for g in guessing.nagel_groups() if math.isclose(g.p, rules.p)]
        key = {}
        for group in nagel if _is_classic(rules) else ():
            ax.plot(range(1, 5), group.means, color=style.SKY, lw=1.5)
            key["Nagel's groups"] = style.CROWD
        lines = [
            (x, COLOURS[n], "ours" * (len(groups) == 1)) for n, x in enumerate(groups.values())
        ]
        for played, colour, name in [*lines, (earlier, style.INK, "earlier")]:
            if played:
                middles = [rules.middle(result) for _, result in played.values()]
                ax.plot(list(played), middles, "o-", color=colour)
                key |= {name: colour} if name else {}
        for n, (name, colour) in enumerate(key.items()):
            corner = {"xycoords": "axes fraction", "ha": "right", "size": 12}
            style.label(ax, 1, 1, name, colour, (0, -8 - 15 * n), **corner)


def our_class(
    source: Source | None = None,
    *,
    p: float | None = None,
    column: Columns = None,
    sheet: str | None = None,
    earlier: Source | None = None,
    statistic: str | None = None,
    limits: tuple[float, float] | None = None,
    game: int | None = None,
) -> Explorer:
    """Score a class's two-thirds game: pasted, uploaded, or from `source`.

    `source` is a file for `read_guesses`, a table, a poll or a `.poll` file. Of a poll it shows the
    last such game, or `game` by number. `earlier` is another class to lay over this one. The rules
    are 2/3 of the "mean" (or "median") of 0 to 100, unless you, a poll or its export give others.
    """
    rules: dict[str, Any] = {"p": p, "statistic": statistic, "limits": limits}
    rules = {name: value for name, value in rules.items() if value is not None}
    view = OurClass(Guessing(**rules))
    view._insisted = rules
    return view._load(source, earlier, Hints(column, sheet), game)
