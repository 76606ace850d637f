"""A class's El Farol bar or Minority Game, beside a simulated crowd of its size."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from twothirds import crowds
from twothirds._checks import InputError
from twothirds.classroom.activities import Bar, Minority
from twothirds.classroom.activities.urns import FORM
from twothirds.classroom.reading.account import Account, Hints
from twothirds.classroom.results import head_counts, latest_full_round
from twothirds.widgets import style
from twothirds.widgets.classroom.answers import COLOURS, DRAWN, ClassAnswers, Columns, Source
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.wording import cut_short

if TYPE_CHECKING:
    import pandas as pd

RUNS, LARGEST, LONGEST = 30, 301, 100  # of the simulated crowd: enough, and quick to draw


def _axes(figure: Figure, rounds: int, ylabel: str) -> tuple[Axes]:
    ax = figure.add_subplot(xlim=(0.8, rounds + 0.1), ylim=(-3, 103), xlabel="round", ylabel=ylabel)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.leave_room(figure, 0.13 if style.is_narrow(figure) else 0.2)
    return (ax,)


class OurCrowd(ClassAnswers):
    """A class's attendance by round. Its answers say which of the two games it played."""

    _example = "Paste a choice on each line:\ngo or stay, A or B.\n“Round 2” starts a new round."
    _suits = (Bar, Minority)

    def __init__(self, activity: Bar | Minority) -> None:
        self._bar_rules = activity if isinstance(activity, Bar) else Bar()
        super().__init__(activity, _axes)

    def _check(self, answers: pd.DataFrame) -> None:
        super()._check(answers)
        if head_counts(answers).index.max() > LONGEST:
            raise InputError(f"At most {LONGEST} rounds can be shown.")

    def _review(self, account: Account, notes: list[str]) -> pd.DataFrame:
        answers = account.table()
        if set(answers["round"]) == set(FORM) and set(answers["choice"]) <= set(Minority.options):
            doubt = (
                "Seven answers of A or B look like the urns' form. They are scored here as a "
                "Minority Game. If they are urn choices, use widgets.our_urns()."
            )
            notes.insert(0, doubt)
        return answers

    def _take(self, answers: pd.DataFrame | None, **values: Any) -> None:
        if answers is not None:
            self._bar_rules = self._activity if isinstance(self._activity, Bar) else self._bar_rules
            self._activity = (
                self._bar_rules if answers["choice"].iloc[0] in Bar.options else Minority()
            )
        super()._take(answers, **values)

    def _frame(self) -> tuple[int, str]:
        rounds = 10 if self._answers is None else max(5, int(self._answers["round"].max()))
        return rounds, "% who went" if isinstance(self._activity, Bar) else "% on side A"

    def _draw_answers(self, axes: tuple[Axes], groups: dict[str, pd.DataFrame], **_: Any) -> str:
        (ax,), bar = axes, self._bar_rules
        at_the_bar = isinstance(self._activity, Bar)
        if (
            self._earlier is not None
            and self._answers is not None
            and (self._earlier["choice"].iloc[0] in bar.options) != at_the_bar
        ):
            self._earlier = None
            raise InputError("The earlier class played the other game, so it cannot be laid over.")
        groups = dict(islice(groups.items(), DRAWN))
        counts = [head_counts(table) for table in groups.values()]
        sizes = [size for heads in counts for size in heads["players"]] or [40]
        players = min(round(float(np.median(sizes))), LARGEST)
        rounds = self._frame()[0]

        model: crowds.ElFarol | crowds.MinorityGame
        if at_the_bar:
            model = crowds.ElFarol(players=players, threshold=bar.threshold(players))
        else:
            model = crowds.MinorityGame(players=players | 1)
        simulated = 100 * model.run(rounds, RUNS).attendance / model.players
        low, middle, high = np.percentile(simulated, [10, 50, 90], axis=0)
        ax.fill_between(range(1, rounds + 1), low, high, color=style.SKY, alpha=0.3, linewidth=0)
        ax.plot(range(1, rounds + 1), simulated[0], color=style.CROWD, linewidth=1.5)
        line = 100 * bar.share if at_the_bar else 50
        ax.hlines(line, 0.8, rounds, style.GREY, "dashed", linewidth=1.5)
        ends = [
            (
                middle[-1],
                "simulated" if style.is_narrow(ax.figure) else "simulated crowds",
                style.CROWD,
            ),
            (line, "full" if at_the_bar else "even", style.GREY),
        ]
        names = [cut_short(name) or "our class" for name in groups]
        ours = zip(groups.values(), names, COLOURS, strict=False)
        for table, name, colour in (self._earlier, "earlier class", style.INK), *ours:
            if table is not None:
                heads = head_counts(table)
                shares = 100 * heads["attendance"] / heads["players"]
                ax.plot(shares, "o-", color=colour, markersize=8)
                ends.append((shares.iloc[-1], name, colour))
        style.label_ends(ax, rounds + 0.1, ends)

        band = f"The band holds 80% of {RUNS} simulated crowds of {model.players}; one is drawn."
        if not groups:
            return f"Paste your class's choices and press Score them, or drop a file here. {band}"
        return " ".join([*(self._outcome(name, table) for name, table in groups.items()), band])

    def _outcome(self, group: str, answers: pd.DataFrame) -> str:
        counts, latest = head_counts(answers), latest_full_round(answers)
        size, first = counts.loc[latest].tolist()
        if isinstance(self._activity, Bar):
            night = "crowded" if first > self._activity.threshold(size) else "a good night"
            outcome = f"{first} of {size} went: {night}."
        else:
            winner = "nobody wins" if 2 * first == size else f"{'AB'[2 * first > size]} wins"
            outcome = f"{first} on side A and {size - first} on side B: {winner}."
        if thin := counts.index[counts.index > latest].tolist():
            outcome += f" Few answered in round {', '.join(map(str, thin))}."
        return f"{f'{cut_short(group)}, round' if group else 'Round'} {latest}: {outcome}"


def our_crowd(
    source: Source | None = None,
    *,
    share: float | None = None,
    column: Columns = None,
    sheet: str | None = None,
    earlier: Source | None = None,
    game: int | None = None,
) -> Explorer:
    """A class's El Farol bar, crowded above `share` (0.6), or Minority Game. See `our_class`."""
    rules = {} if share is None else {"share": share}
    view = OurCrowd(Bar(**rules))
    view._insisted = rules
    return view._load(source, earlier, Hints(column, sheet), game)
