"""T2PL's forecasts: tested on the past, and made for 1 March 2023."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import wordle
from twothirds.widgets import style
from twothirds.widgets.controls import checkbox, steps
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.wordle import views
from twothirds.wordle.year import MARCH_FIRST

if TYPE_CHECKING:
    pass


def wordle_back_tests(fit: wordle.PopularityFit) -> Explorer:
    """Stand at an earlier date, fit what was known then, and see how the forecast turned out.

    The baseline is steady decay: a straight line on the log scale through the last 120 days.
    """
    reports = fit.reports
    earlier = {f"{t.reports.date.max():%d %b}".lstrip("0"): t for t in fit.back_tests}

    def draw(ax: Axes, today: str) -> str:
        then = earlier[today]
        known = len(then.reports)
        dates, curve = reports.date.to_numpy(), then.predict(reports.date)
        ax.axvspan(dates[known - 1], dates[-1], color=style.GREY, alpha=0.12, linewidth=0)
        ax.plot(dates[:known], curve[:known], color=style.THEORY)
        ax.plot(dates[known:], curve[known:], color=style.YOU, label="T2PL")
        recent, ahead = then.reports[-120:], reports[known:][:60]
        line = np.polyfit(recent.contest, np.log(recent.reports), 1)
        decay = np.exp(np.polyval(line, ahead.contest))
        ax.plot(ahead.date.to_numpy(), decay, "--", color=style.GREY, label="steady decay")
        ax.legend(loc="lower left")
        corner = (dates[min(known, len(dates) - 30)], 4e5)  # with room for the word
        ax.annotate("unseen", corner, (4, 0), textcoords="offset points", c=style.GREY)
        return (
            f"Fitted up to {today}, T2PL misses the next {len(ahead)} days by "
            f"{then.error(ahead):.1f}% on average. Steady decay misses them by "
            f"{np.mean(abs(decay / ahead.reports - 1)):.1%}."
        )

    controls = {"today": steps("Fit up to", next(iter(earlier)), earlier.keys())}
    return views.explorer(reports, draw, controls, axes=lambda f: views.curve_axes(f, reports))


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
