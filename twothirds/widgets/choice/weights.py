"""The weight that each model gives each branch of a gamble."""

from itertools import accumulate, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.choice import Gamble
from twothirds.widgets import style
from twothirds.widgets.choice.parts import rows_of_bars, strip
from twothirds.widgets.choice.urns import BRANCH_COLOURS, branch_labels, money
from twothirds.widgets.controls import slider, toggles
from twothirds.widgets.explorer import Explorer

EXAMPLES = {
    "Three prizes": Gamble([(100, 0.1), (50, 0.8), (0, 0.1)]),
    "A coin toss": Gamble.even(100, 0),
    "A long shot": Gamble([(100, 0.05), (0, 0.95)]),
    "Almost sure": Gamble([(100, 0.95), (0, 0.05)]),
    "Four alike": Gamble.even(100, 70, 30, 0),
}


def cumulative_weights() -> Explorer:
    """CPT's weighting curve, turning stacked probabilities into weights."""

    def axes(figure: Figure) -> Axes:
        style.leave_room(figure, 0.33)
        ax = figure.add_subplot(xlim=(0, 1.06), ylim=(-0.09, 1), ylabel="w(p)")
        ax.set_xlabel("probability p, stacked from the best prize down")
        ax.plot([0, 1], [0, 1], "--", color=style.GREY, linewidth=1)
        return ax

    def draw(ax: Axes, gamble: Gamble, gamma: float) -> str:
        model = choice.CPT(gamma=gamma)
        weights, edges = model.weights(gamble), [0, *accumulate(gamble.probabilities)]
        heights, curve = [model.w(p) for p in edges], np.linspace(0, 1, 201)
        ax.plot(curve, [model.w(p) for p in curve], color=style.INK)
        strip(ax, gamble.probabilities, (0, -0.09, 1, 0))
        style.boxes(ax, [(1, low, 1.06, high) for low, high in pairwise(heights)], BRANCH_COLOURS)
        for p, w in zip(edges[1:-1], heights[1:-1], strict=True):
            ax.plot([p, p, 1], [0, w, w], "o-", color=style.GREY, linewidth=1.2, markevery=[1])
        labels = zip(branch_labels(gamble), heights, weights, strict=False)
        ends = [(w + rise / 2, f"{text}: weight {rise:.2f}", style.INK) for text, w, rise in labels]
        style.label_ends(ax, 1.06, ends)
        listed = ", ".join(f"{weight:.2f}" for weight in weights)
        worth = model.certainty_equivalent(gamble)
        return f"From the best prize down, the weights are {listed}. The urn is worth ${worth:.2f}."

    controls = {"gamble": toggles(EXAMPLES), "gamma": slider("CPT's γ", 0.61, 0.3, 1.5, 0.01)}
    return Explorer(draw, controls, axes=axes, size=(9, 3.7))


def branch_weights() -> Explorer:
    """The weight that each model gives each branch."""
    names = ["Expected value", "Prospect theory", "CPT", "TAX"]

    def axes(figure: Figure) -> Axes:
        ax = rows_of_bars(figure.add_subplot(), names, xlim=(0, 1.4), xlabel="weight")
        ax.set(xticks=[0, 0.25, 0.5, 0.75, 1], ylim=(3.6, -1.2))
        ax.axvline(1, 0, 0.86, color=style.GREY, linestyle=":", linewidth=1)
        ax.text(1.39, -0.85, "worth", ha="right", va="center", fontweight="bold")
        return ax

    def draw(ax: Axes, gamble: Gamble, gamma: float, delta: float) -> str:
        tax = choice.TAX(gamma=gamma, delta=delta)
        for n, prize in enumerate(gamble.outcomes):
            ax.plot(0.02 + 0.2 * n, -0.85, "s", color=BRANCH_COLOURS[n], markersize=13)
            ax.text(0.05 + 0.2 * n, -0.85, money(prize), va="center")
        for row, model in enumerate([choice.EU(), choice.ProspectTheory(), choice.CPT(), tax]):
            weights = model.weights(gamble)
            edges = strip(ax, weights, (0, row - 0.36, 1, row + 0.36))
            for n, weight in enumerate(weights):
                if weight > 0.045:
                    ink = "white" if n in (0, 3) else style.INK
                    text = f"{weight:.2f}".removeprefix("0")
                    ax.text(
                        edges[n] + weight / 2,
                        row,
                        text,
                        color=ink,
                        ha="center",
                        va="center",
                        fontsize=12 if weight > 0.07 else 9,
                    )
            ax.text(
                1.39, row, f"${model.certainty_equivalent(gamble):.0f}", ha="right", va="center"
            )
        listed = ", ".join(f"{weight:.2f}" for weight in tax.weights(gamble))
        worth = tax.certainty_equivalent(gamble)
        return f"From the best prize down, TAX weighs {listed}. The urn is worth ${worth:.2f}."

    controls = {
        "gamble": toggles(EXAMPLES),
        "gamma": slider("TAX's γ", 0.7, 0.3, 1, 0.05),
        "delta": slider("TAX's δ", 1, -1, 1, 0.1),
    }
    return Explorer(draw, controls, axes=axes, size=(9, 3.4))
