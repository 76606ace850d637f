"""Histograms of guesses, stacked on one number line."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds._checks import Floats
from twothirds.widgets import style

FAMOUS = ("Laboratory", "Classroom", "Financial Times", "Expansión", "Spektrum")
EDGES = np.arange(-0.5, 101)


def ridge_axes(figure: Figure, names: list[str], where: Any = 111) -> Axes:
    """A row for each name, the first at the top."""
    ax = figure.add_subplot(where, xlim=(-1, 101), ylim=(0.95 - len(names), 1), xlabel="guess")
    ax.set_yticks(0.3 - np.arange(len(names)), names)
    ax.set_xticks(range(0, 101, 10))
    ax.tick_params(left=False)
    ax.spines[["left", "bottom"]].set_visible(False)
    ax.hlines(-np.arange(len(names)), -0.5, 100.5, style.PALE, linewidth=1)
    ax.set_title("▼ target", color=style.TARGET, loc="right", fontweight="normal")
    return ax


def draw_ridge(ax: Axes, row: int, guesses: Floats, colour: str = style.CROWD) -> None:
    """Each row is scaled to its own tallest bar, so that 67 people can stand beside 3,696."""
    counts, _ = np.histogram(guesses, EDGES)
    ax.fill_between(
        EDGES,
        -row,
        0.8 * np.append(counts, 0) / counts.max() - row,
        step="post",
        color=colour,
        lw=0,
    )


def outline_ridge(ax: Axes, row: int, guesses: Floats) -> None:
    """A second crowd, in outline over a row."""
    counts, _ = np.histogram(guesses, EDGES)
    ax.stairs(0.8 * counts / counts.max() - row, EDGES, baseline=-row, color=style.INK)


def mark_target(ax: Axes, row: int, target: float) -> None:
    """Stand a pin at the target of a row."""
    ax.plot([target, target], [-row, 0.62 - row], color=style.TARGET, linewidth=2)
    ax.plot(target, 0.68 - row, "v", color=style.TARGET, markersize=9, markeredgecolor="white")


def note(ax: Axes, row: int, text: str, colour: str = style.INK) -> None:
    """Write to the right of a row."""
    style.label(ax, 101, 0.3 - row, text, colour, (6, 0), fontsize=12)
