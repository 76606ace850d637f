"""What the figures of the daily reports share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import DateFormatter, MonthLocator
from matplotlib.figure import Figure

from twothirds import wordle
from twothirds.widgets import style
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.wordle.downloads import labelled

if TYPE_CHECKING:
    import pandas as pd

BINS = ("1", "2", "3", "4", "5", "6", "X")
CLASS_COLOURS = {
    "easy": style.SKY,
    "medium": style.GREY,
    "hard": style.RED,
    "very hard": style.INK,
}


def explorer(
    reports: pd.DataFrame,
    draw: Callable[..., str],
    controls: Mapping[str, Any] | None = None,
    *,
    axes: Callable[[Figure], Any],
    **options: Any,
) -> Explorer:
    """An Explorer whose picture and sentence both say so if the reports are simulated."""

    def marked(figure: Figure) -> Any:
        made = axes(figure)
        if wordle.is_simulated(reports):
            style.mark_simulated(figure.axes[-1])
        return made

    def told(ax: Any, **values: Any) -> str:
        return labelled(reports, draw(ax, **values))

    return Explorer(told, controls, axes=marked, **{"size": (9, 3.7), **options})


def calendar(ax: Axes, dates: Any, every: int = 1) -> Axes:
    """Make the x axis span the dates, naming one month in `every`."""
    margin = np.timedelta64(7, "D")
    ax.set_xlim(min(dates) - margin, max(dates) + margin)
    ax.xaxis.set_major_locator(MonthLocator(range(1, 13, every)))
    ax.xaxis.set_major_formatter(DateFormatter("%b"))
    return ax


def thousands(ax: Axes, low: float = 10) -> Axes:
    """A log scale for the daily reports, on which steady decay is a straight line."""
    ticks = [t for t in (2, 5, 10, 20, 50, 100, 200, 500) if low <= t]
    ax.set(yscale="log", ylim=(1000 * low, 500_000), ylabel="reports a day (thousands)")
    ax.set_yticks(1000 * np.array(ticks), map(str, ticks))
    ax.minorticks_off()
    return ax


def dots(ax: Axes, dates: Any, values: Any, **options: Any) -> None:
    """A dot for each day."""
    ax.plot(np.asarray(dates), np.asarray(values), ".", color=style.CROWD, markersize=5, **options)


def curve_axes(figure: Figure, reports: pd.DataFrame, low: float = 10) -> Axes:
    """The daily reports on a log scale from `low` thousand, ready for a curve."""
    ax = thousands(calendar(figure.add_subplot(), reports.date), low)
    dots(ax, reports.date, reports.reports, alpha=0.6)
    return ax


def whiskers(ax: Axes, values: pd.Series, margins: pd.Series) -> None:
    """A bar for each indicator, from the top down, pale where its margin includes zero."""
    colours = np.where(
        abs(values) < margins, style.PALE, np.where(values > 0, style.RED, style.BLUE)
    )
    ax.barh(range(len(values)), values, xerr=margins, color=colours, ecolor=style.INK)
    ax.set_yticks(range(len(values)), [name.replace("_", " ") for name in values.index], size=11)
    ax.set_ylim(len(values) - 0.4, -0.6)
    ax.axvline(0, color=style.GREY, linewidth=1)
