"""Where a crowd settles, and why."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import crowds
from twothirds.widgets import style
from twothirds.widgets.agents import views
from twothirds.widgets.agents.crowd import check_range, range_sliders
from twothirds.widgets.controls import checkbox, slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.question import Question

RULES = ("repaired", "published")
FRYES_GROUPS = 23  # the winning guess that Frye reports from groups of 60 to 100 people


def predict_the_crowd() -> Explorer:
    """Ask where an all-skilled crowd ends up, then show 20 of them."""
    rounds = 40

    def axes(figure: Figure) -> Axes:
        ax = figure.add_subplot(xlim=(0, rounds), ylim=(0, 45), xlabel="round", ylabel="target")
        style.mark_simulated(ax)
        return ax

    def draw(ax: Axes, answer: str) -> str:
        targets = crowds.TwoThirds().run(rounds, runs=20).target
        ax.plot(range(1, rounds + 1), targets.T, color=style.TARGET, linewidth=1.2, alpha=0.6)
        return (
            f"You said: {answer.lower()}. Each line is one crowd. All 20 fall quickly, then stall "
            f"between {targets[:, -1].min():.1f} and {targets[:, -1].max():.1f}."
        )

    question = Question(
        "100 skilled players play 40 rounds. Where does the target end up?",
        ("It keeps swinging", "Near 33", "Near 22", "A little above 0", "Exactly 0"),
    )
    return Explorer(draw, axes=axes, size=(9, 3.4), question=question)


def equilibrium_curve() -> Explorer:
    """The perfect-foresight formula, laid over simulations."""
    simulated = range(0, 101, 20)

    def axes(figure: Figure) -> Axes:
        ax = figure.add_subplot(xlim=(-2, 102), ylim=(0, 70), ylabel="long-run target")
        ax.set_xlabel("unskilled players, out of 100")
        ax.axhline(FRYES_GROUPS, color=style.GREY, linestyle="--", linewidth=1.5)
        ax.plot([], [], color=style.THEORY, label="formula")
        ax.plot([], [], "o", color=style.TARGET, markersize=10, label="simulated rounds 21–50")
        ax.legend(loc="upper left", borderaxespad=0, handlelength=1)
        style.mark_simulated(ax)
        return ax

    def draw(ax: Axes, lowest: int, highest: int) -> str:
        base = crowds.TwoThirds(unskilled_range=check_range(lowest, highest))
        models = [replace(base, unskilled=count) for count in range(101)]
        formula = np.array([model.equilibrium() for model in models])
        found = [models[count].run(50, seed=count).target[0, 20:].mean() for count in simulated]
        ax.plot(formula, color=style.THEORY)
        ax.plot(simulated, found, "o", color=style.TARGET, markersize=10)
        x, side = (100, "right") if formula[45] > FRYES_GROUPS else (0, "left")  # off the curve
        style.label(ax, x, FRYES_GROUPS, "Frye's 23", style.GREY, (0, 10), ha=side)
        middle = f"The unskilled guesses centre on {(lowest + highest) / 2:g}."
        if formula[-1] < FRYES_GROUPS - 1e-9:
            return f"{middle} No such crowd reaches 23: even 100 of them give {formula[-1]:.1f}."
        count = int(np.abs(formula - FRYES_GROUPS).argmin())
        ax.vlines(count, 0, FRYES_GROUPS, style.GREY, "dotted")
        return f"{middle} By the formula, {count} of them bring the target to about 23."

    return Explorer(draw, range_sliders(), axes=axes, size=(9, 3.8))


def rule_sets() -> Explorer:
    """The same crowd under the repaired and the published rules, with tools to tell them apart."""
    rounds = 40

    def axes(figure: Figure) -> Any:
        narrow = style.is_narrow(figure)
        figure.set_figheight(7.5 if narrow else 4.4)
        panels = figure.subplots(4) if narrow else figure.subplots(2, 2, height_ratios=(2, 3)).T
        pairs = panels.reshape(2, 2)
        for rules, (top, bottom) in zip(RULES, pairs, strict=True):
            top.set(title=rules.title(), xlim=(0, rounds), ylim=(0, 42))
            top.set(xlabel="round", ylabel="target")
            bottom.set(xlim=(-0.03, 1.02), ylim=(-150, 150), xticks=[])
            bottom.set(xlabel="the players in round 40", ylabel="guess")
            bottom.spines["bottom"].set_visible(False)
        style.mark_simulated(pairs[1, 0])
        return pairs

    def draw(pairs: Any, unskilled: int, strategies: int, sabotage: bool) -> str:
        base = crowds.TwoThirds(unskilled=unskilled, strategies=strategies)
        if sabotage:
            base = replace(base, scoring=lambda misses: -misses.sum(axis=0))
        reports = []
        for rules, (top, bottom) in zip(RULES, pairs, strict=True):
            simulation = replace(base, rules=rules).start()
            played = [simulation.step() for _ in range(rounds)]
            top.plot(range(1, rounds + 1), [r.target for r in played], color=style.TARGET)
            views.draw_players(bottom, played[-1], base.skilled)
            late = np.mean([result.target for result in played[rounds // 2 :]])
            reports.append(f"{late:.2f} under the {rules} rules")
        return f"In rounds 21–40 the target averages {' and '.join(reports)}."

    controls = {
        "unskilled": slider("Unskilled", 0, 0, 100),
        "strategies": slider("Strategies", 10, 1, 20),
        "sabotage": checkbox("Trust the worst forecaster"),
    }
    return Explorer(draw, controls, axes=axes, size=(9, 4.4))
