"""T2PL's forecasts: tested on the past, and made for 1 March 2023."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import wordle
from twothirds.widgets import style
from twothirds.widgets.controls import checkbox, steps
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.wordle import views
from twothirds.wordle.year import MARCH_FIRST

MARKS = {"T2PL": ("o", style.YOU), "steady decay": ("s", style.GREY)}
MARKS_AT = 12_000  # reports a day: below all the dots


def wordle_back_tests(fit: wordle.PopularityFit) -> Explorer:
    """Stand at an earlier date, fit what was known then, and see how the forecast turned out.

    The baseline is steady decay: a straight line on the log scale through the last 120 days.
    """
    reports = fit.reports
    earlier = {f"{t.reports.date.max():%d %b}".lstrip("0"): t for t in fit.back_tests}
    ends = {today: then.reports.date.max() for today, then in earlier.items()}
    winners: dict[str, str] = {}  # of the dates tried so far

    def axes(figure: Figure) -> Axes:
        ax = views.curve_axes(figure, reports)
        ax.plot(list(ends.values()), [MARKS_AT] * len(ends), ".", color=style.PALE)
        style.label(ax, min(ends.values()), MARKS_AT, "winner", offset=(-12, 0), ha="right")
        for (name, (mark, colour)), dashes in zip(MARKS.items(), ("-", "--"), strict=True):
            ax.plot([], [], mark + dashes, color=colour, markersize=9, label=name)
        ax.legend(loc="lower left", bbox_to_anchor=(0, 0.1), handlelength=3.5)
        return ax

    def draw(ax: Axes, today: str) -> str:
        then = earlier[today]
        recent, ahead = then.reports[-120:], reports[len(then.reports) :][:60]
        line = np.polyfit(recent.contest, np.log(recent.reports), 1)
        decay = np.exp(np.polyval(line, ahead.contest))
        dates = ahead.date.to_numpy()
        ax.axvspan(dates[0], dates[-1], color=style.GREY, alpha=0.12, linewidth=0)
        style.label(ax, dates[len(dates) // 2], 4e5, "scored", style.GREY, ha="center")
        ax.plot(then.reports.date.to_numpy(), then.predict(then.reports.date), color=style.THEORY)
        ax.plot(dates, then.predict(ahead.date), color=style.YOU)
        ax.plot(dates, decay, "--", color=style.GREY)
        ours, theirs = then.error(ahead), 100 * np.mean(abs(decay / ahead.reports - 1))
        winners[today] = "T2PL" if ours < theirs else "steady decay"
        won = {name: [ends[day] for day in winners if winners[day] == name] for name in MARKS}
        for name, (mark, colour) in MARKS.items():
            ax.plot(won[name], [MARKS_AT] * len(won[name]), mark, color=colour, markersize=10)
        return (
            f"Fitted up to {today}, T2PL misses the next {len(ahead)} days by {ours:.1f}% on "
            f"average. Steady decay misses them by {theirs:.1f}%.\n"
            f"With {len(winners)} of the {len(earlier)} dates tried, T2PL has won "
            f"{len(won['T2PL'])} and steady decay {len(won['steady decay'])}."
        )

    controls = {"today": steps("Fit up to", next(iter(earlier)), earlier.keys())}
    return views.explorer(reports, draw, controls, axes=axes)


def wordle_forecast(fit: wordle.PopularityFit) -> Explorer:
    """The forecast for 1 March 2023 with its interval, and a box to tick for what happened."""
    import pandas as pd

    day, actual = pd.Timestamp(MARCH_FIRST[0]), MARCH_FIRST[1]
    recent, simulated = fit.reports[-120:], wordle.is_simulated(fit.reports)
    future = pd.date_range(min(recent.date.max(), day), day)

    def axes(figure: Figure) -> Axes:
        ax = figure.add_subplot(ylim=(0, recent.reports.max() / 900))
        ax.set_ylabel("reports a day (thousands)")
        views.dots(ax, recent.date, recent.reports / 1000)
        ax.plot(recent.date, fit.predict(recent.date) / 1000, color=style.THEORY)
        return views.calendar(ax, [recent.date.min(), day + pd.Timedelta(days=8)])

    def draw(ax: Axes, level: float, reveal: bool) -> str:
        forecast, (low, high) = fit.predict(future), fit.interval(future, level)
        ax.fill_between(future, low / 1000, high / 1000, color=style.YOU, alpha=0.2, linewidth=0)
        ax.plot(future, forecast / 1000, color=style.YOU)
        text = (
            f"The forecast for 1 March 2023 is {round(forecast[-1], -2):,.0f} reports, with a "
            f"{level:.0%} interval from {round(low[-1], -2):,.0f} to {round(high[-1], -2):,.0f}."
        )
        if not reveal:
            return text
        ax.plot(day, actual / 1000, "*", color=style.CROWD, markersize=20)
        caveat = " That is the real figure, which a simulated year need not match." * simulated
        return f"{text} On the day there were {actual:,}.{caveat}"

    levels = {f"{level:.0%}": level for level in (0.5, 0.8, 0.9, 0.95)}
    controls = {"level": steps("Interval", 0.9, levels), "reveal": checkbox("Show what happened")}
    return views.explorer(fit.reports, draw, controls, axes=axes)
