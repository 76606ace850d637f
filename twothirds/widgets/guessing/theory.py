"""Figures of how one might reason about the game."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import guessing
from twothirds.widgets import controls, style
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.touch import handle

MULTIPLIERS = ("1/10", "1/4", "1/3", "1/2", "2/3", "3/4", "9/10", "1", "11/10", "4/3", "3/2")


def p_slider() -> Any:
    """A slider over the multiplier p, in simple fractions."""
    return controls.steps("Multiplier p", 2 / 3, {p: float(Fraction(p)) for p in MULTIPLIERS})


def iterated_dominance() -> Explorer:
    """Strike out the guesses that no sensible player would make, one step at a time."""
    most = 12

    def draw(ax: Axes, steps: int) -> str:
        ceilings = [guessing.undominated(step) for step in range(steps + 1)]
        for step, ceiling in enumerate(ceilings):
            bars = [(step - 0.4, 0, step + 0.4, top) for top in (100, ceiling)]
            style.boxes(ax, bars, [style.PALE, style.CROWD])
            if step == steps or not style.is_narrow(ax.figure):
                style.label(ax, step - 0.35, ceiling + 5, f"{round(ceiling, 1):g}", size=12)
        handle(ax, "steps", 90)
        if not steps:
            return "Before any thinking, every guess from 0 to 100 is in play."
        return (
            f"Step {steps}: if nobody guesses above {ceilings[-2]:.1f}, the target cannot be above "
            f"{ceilings[-1]:.1f}. The grey guesses are struck out."
        )

    axes: Any = {"xlim": (-0.6, most + 0.6), "xticks": range(0, most + 1, 2), "ylim": (0, 110)}
    axes |= {"xlabel": "steps of reasoning", "ylabel": "guesses still in play"}
    return Explorer(draw, {"steps": controls.slider("Steps", 2, 0, most)}, axes=axes, size=(9, 3.4))


def small_group() -> Explorer:
    """The exact best reply, allowing for your own pull on the average."""
    sizes = np.arange(2, 31)

    def draw(ax: Axes, players: int, others: int, p: float) -> str:
        replies = [guessing.best_reply(others, size, p) for size in sizes.tolist()]
        reply, huge = guessing.best_reply(others, players, p), guessing.best_reply(others, 10**9, p)
        for y, name, colour in ((huge, "huge crowd", style.GREY), (others, "others", style.PURPLE)):
            ax.axhline(y, color=colour, linestyle="--", linewidth=1.5)
            on_top = y == max(huge, others) and (name == "others" or p > 1)
            lift = 12 if on_top or others - y > 14 else -16
            x, side = (27, "right") if players < 16 else (3, "left")  # away from the handle
            style.label(ax, x, y, f"{name}: {y:.3g}", colour, (0, lift), ha=side)
        ax.plot(sizes, replies, ".-", color=style.CROWD, linewidth=1.5, markersize=8)
        ax.plot(players, reply, "o", color=style.YOU, markersize=13)
        drop = -18 if p < 1 and reply > 12 else 18
        style.label(ax, players, reply, f"{reply:.1f}", style.YOU, (0, drop), weight="bold")
        handle(ax, "players", reply)
        handle(ax, 29, "others", colour=style.PURPLE)
        group = f"In a group of {players} where the others average {others}"
        target = guessing.play([reply, *[others] * (players - 1)], p).target
        if target > 100 + 1e-9:
            return f"{group}, no guess hits the target. Say 100, and it is {target:.1f}."
        return (
            f"{group}, you hit the target with {reply:.1f}. In a huge crowd it would be {huge:.1f}."
        )

    axes: Any = {"xlim": (1, 31), "xticks": [2, 5, 10, 20, 30], "ylim": (-10, 112)}
    axes |= {"xlabel": "players, counting you", "ylabel": "guess that hits the target"}
    sliders = {
        "players": controls.slider("Players", 3, 2, 30),
        "others": controls.slider("Others' average", 60, 0, 100),
        "p": p_slider(),
    }
    return Explorer(draw, sliders, axes=axes, size=(9, 3.6))


def level_axes(figure: Figure) -> tuple[Axes, Axes]:
    """A strip for level-k's ladder, above a panel for the hierarchy's crowd."""
    ladder, crowd = figure.subplots(2, sharex=True, height_ratios=(1, 4))
    gap = "\n" if style.is_narrow(figure) else " "
    ladder.set(title=f"Level-k: everyone else{gap}is one level below me", ylim=(-1, 2), yticks=[])
    ladder.spines["left"].set_visible(False)
    crowd.set(title=f"Cognitive hierarchy:{gap}everyone else is{gap}somewhere below me")
    crowd.set(xlim=(-2, 102), ylim=(0, 50), xlabel="guess", ylabel="% of players")
    return ladder, crowd


def _name_levels(ax: Any, xs: list[float], ys: list[float], first: int) -> None:
    for n, (x, y) in enumerate(zip(xs, ys, strict=True)):
        if all(abs(x - other) > 16 / ax.figure.get_figwidth() for other in xs[:n]):
            style.label(ax, x, y, str(first + n), offset=(0, 13), ha="center")


def levels_of_reasoning() -> Explorer:
    """Level-k's ladder above the cognitive hierarchy's crowd, for any p and τ."""

    def draw(both: tuple[Axes, Axes], p: float, tau: float) -> str:
        ladder, crowd = both
        rungs = [guessing.level_k(k, p) for k in range(7)]
        ladder.plot(rungs, [0] * 7, "o", color=style.ORANGE, markersize=9)
        _name_levels(ladder, rungs, [0] * 7, first=0)

        model = guessing.CognitiveHierarchy(tau=tau, p=p)
        shares = 100 * model.shares
        count = int(np.flatnonzero(shares > 0.2).max())
        xs, ys = model.guesses[1 : count + 1], shares[1 : count + 1]
        crowd.axhspan(0, shares[0] / 100, color=style.GREY, linewidth=0)
        crowd.vlines(xs, 0, ys, style.THEORY, linewidth=3)
        crowd.plot(xs, ys, "o", color=style.THEORY, markersize=8)
        _name_levels(crowd, xs.tolist(), ys.tolist(), first=1)
        x, side = (100, "right") if p <= 1 else (0, "left")
        style.label(crowd, x, 9, f"level 0: {shares[0]:.0f}%,\nspread evenly", style.GREY, ha=side)
        crowd.plot(model.average, 47, "D", color=style.THEORY, markersize=8)
        shift, side = (10, "left") if p <= 1 else (-10, "right")
        text = f"average {model.average:.1f}"
        style.label(crowd, model.average, 47, text, offset=(shift, 0), ha=side)
        return (
            f"In level-k, levels 1, 2 and 3 guess {', '.join(f'{x:.1f}' for x in rungs[1:4])}. In "
            f"the hierarchy they guess {', '.join(f'{x:.1f}' for x in model.guesses[1:4])}, and "
            f"the crowd averages {model.average:.1f}."
        )

    sliders = {"p": p_slider(), "tau": controls.slider("Depth τ", 1.5, 0, 6, 0.1)}
    return Explorer(draw, sliders, axes=level_axes, size=(9, 4.4))
