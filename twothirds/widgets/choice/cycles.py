"""Models whose preferences go round in circles, and a test that semiorders cannot pass."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.choice.lexicographic import ORDERS
from twothirds.widgets import style
from twothirds.widgets.choice.parts import WASH, blank, rows_of_bars
from twothirds.widgets.choice.urns import CENTRED, HEADING, is_tight
from twothirds.widgets.controls import slider, toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.touch import handle

CORNERS = ((0.5, 0.74), (0.83, 0.2), (0.17, 0.2))
PEOPLE = 71, 17  # per cent of 153 who chose safe, at a low chance and a high one, on slide 41


def _cells(figure: Figure, count: int = 3) -> list[Axes]:
    """Three or four blank panels, in one row, or in two if it is tight."""
    boxes = [(n / count, 0.0, 1 / count, 1.0) for n in range(count)]
    if is_tight(figure):
        figure.set_figheight(5)
        top = [(n / 2, 0.5, 1 / (count - 2), 0.5) for n in range(count - 2)]
        boxes = [*top, (0, 0, 0.5, 0.5), (0.5, 0, 0.5, 0.5)]
    return [blank(figure, box) for box in boxes]


def _triangle(ax: Axes, title: str, names: Sequence[str], pattern: str) -> str:
    """Three gambles, with an arrow from each winner to its loser. Return that in words."""
    cycle = pattern in ("000", "111")
    colour = style.RED if cycle else style.GREY
    ax.text(0.5, 0.94, title, **HEADING)
    ax.text(0.5, 0.38, "cycle" * cycle, color=colour, **HEADING)
    for n, symbol in enumerate(pattern):
        ax.plot(*CORNERS[n], "o", color=WASH, markersize=40, mec=style.INK)
        ax.text(*CORNERS[n], names[n], fontsize=17, **HEADING)
        winner, loser = (CORNERS[n], CORNERS[(n + 1) % 3])[:: -1 if symbol == "1" else 1]
        look = {"arrowstyle": "-", "linestyle": ":"} if symbol == "?" else {"arrowstyle": "-|>"}
        sizes = {"shrinkA": 24, "shrinkB": 22, "linewidth": 3, "mutation_scale": 24}
        ax.annotate("", loser, winner, arrowprops={"color": colour, **look, **sizes})
    if "?" in pattern:
        return "leaves a tie"
    if cycle:
        order = [*names, names[0]][:: -1 if pattern == "111" else 1]
        return f"cycles: {' over '.join(order)}"
    wins = Counter(names[(n + int(symbol)) % 3] for n, symbol in enumerate(pattern))
    return f"ranks them {', '.join(sorted(names, key=lambda name: -wins[name]))}"


def semiorder_cycle() -> Explorer:
    """Tversky's gambles, judged by a semiorder, the priority heuristic and TAX."""
    questions = choice.properties()["transitivity"].example
    heuristic, tax = choice.PriorityHeuristic().pattern(questions), choice.TAX().pattern(questions)

    def axes(figure: Figure) -> list[Axes]:
        first, *others = _cells(figure, 4)
        x, y, wide, tall = first.get_position().bounds
        gaps = figure.add_axes((x + 0.32 * wide, y + 0.22 * tall, 0.64 * wide, 0.7 * tall))
        gaps.set(xlim=(0, 21), ylim=(0, 1.3), xlabel="gap in tickets", yticks=[0, 1])
        gaps.set_ylabel("gap in dollars")
        for (a, b), name in zip(questions, ("AC", "CE", "EA"), strict=True):
            at = 100 * abs(a.probabilities[0] - b.probabilities[0]), abs(a.highest - b.highest)
            gaps.plot(*at, "o", color=style.INK)
            style.label(gaps, *at, name, offset=(0, 12 if name == "CE" else -12), **CENTRED)
        return [gaps, *others]

    def draw(panels: list[Axes], order: str, tickets: int, dollars: float) -> str:
        # The dimension that comes last has no threshold.
        controls["tickets"].disabled = order[2] == "P"
        controls["dollars"].disabled = order[2] == "H"
        x, y = tickets * (order[2] != "P"), dollars * (order[2] != "H")
        style.boxes(panels[0], [(0, 0, x, 1.3), (0, 0, 21, y)], [style.YOU], alpha=0.15)
        free = 0 if order[2] == "P" else "tickets", 0 if order[2] == "H" else "dollars"
        handle(panels[0], *free, name="thresholds")
        yours = choice.Semiorder(order=order, probability=x / 100, highest=y)
        own = _triangle(panels[1], "Your semiorder", "ACE", yours.pattern(questions))
        _triangle(panels[2], "Priority heuristic", "ACE", heuristic)
        said = f"Your semiorder {own}. TAX {_triangle(panels[3], 'TAX', 'ACE', tax)}."
        last = {"P": "the chance", "H": "the highest prize"}.get(order[2])
        off = f"\n{order[2]} comes last, so any gap in {last} decides, and its slider is off."
        return f"Arrows run from winner to loser. {said}{off if last else ''}"

    controls = {
        "order": toggles(ORDERS),
        "tickets": slider("P: tickets ignored", 10, 0, 20),
        "dollars": slider("H: dollars ignored in highest prize", 0.7, 0, 1.2, 0.1),
    }
    return Explorer(draw, controls, axes=axes, size=(9, 2.9))


def semiorder_mixtures() -> Explorer:
    """However 54 semiorders are mixed, they choose safe equally often in both choices."""
    questions = choice.properties()["interactive independence"].example
    patterns = [model.pattern(questions) for model in choice.semiorders()]
    safe = np.array([[{"0": 0, "1": 100, "?": 50}[symbol] for symbol in p] for p in patterns])
    looks = {"11": ("SS", "#A9D6F5"), "00": ("RR", "#FBE49A"), "??": ("??", style.PALE)}
    rng = np.random.default_rng(0)
    mixtures: list[Any] = []

    def mix() -> None:
        mixtures.extend(rng.dirichlet(np.full(len(patterns), 0.04), 10))

    def axes(figure: Figure) -> Axes:
        table, plane = figure.subplots(1, 2, width_ratios=(6, 5), gridspec_kw={"wspace": 0.1})
        rows_of_bars(table, ORDERS, title="The 54 semiorders", xlim=(0, 9), xticks=[])
        table.set_xlabel("nine pairs of thresholds")
        table.spines[:].set_visible(False)
        for n, pattern in enumerate(patterns):
            (row, column), (text, colour) = divmod(n, 9), looks[pattern]
            style.boxes(table, [(column, row - 0.5, column + 1, row + 0.5)], [colour])
            table.text(column + 0.5, row, text, fontsize=12, **CENTRED)
        plane.set(xlim=(-4, 104), xlabel="% safe at a 10% chance")
        plane.set(ylim=(-4, 104), ylabel="% safe at a 99% chance")
        plane.plot([0, 100], [0, 100], color=style.PALE)
        plane.plot(*PEOPLE, "D", color=style.CROWD, markersize=12)
        style.label(plane, *PEOPLE, "153 people", style.CROWD, (0, 18), ha="center")
        style.label(plane, 2, 85, "simulated\nmixtures", style.PURPLE)
        return plane

    def draw(plane: Axes) -> str:
        points = np.array(mixtures) @ safe
        plane.plot(*points.T, "o", color=style.PURPLE, alpha=0.6, markersize=9)
        return (
            f"Each dot is one of {len(points)} random mixtures. The widest gap between a dot's two "
            f"percentages is {np.abs(points[:, 0] - points[:, 1]).max():.0f}. For people the gap "
            f"is {PEOPLE[0] - PEOPLE[1]}."
        )

    mix()
    figure = Explorer(draw, axes=axes, size=(9, 3.7))
    figure.add_button("Try ten more mixtures", mix, primary=True)
    return figure


def regret_cycles() -> Explorer:
    """Regret and majority rule on three gambles that share an urn of coloured marbles."""
    questions = choice.properties()["no recycling"].example
    marbles = {"red": "#F5B7A3", "white": "#F3F5F7", "blue": "#AED6F1"}

    def draw(panels: list[Axes], moved: bool, beta: float) -> str:
        asked, names = (questions[3:], ["A′", "B′", "C′"]) if moved else (questions[:3], [*"ABC"])
        table, left, right = panels
        for column, (marble, colour) in enumerate(marbles.items()):
            x = 0.33 + 0.25 * column
            style.boxes(table, [(x - 0.12, 0.1, x + 0.12, 0.86)], [colour])
            table.text(x, 0.94, marble, **HEADING)
            for row, (gamble, _) in enumerate(asked):
                table.text(x, 0.73 - row / 4, f"${gamble.outcomes[column]:g}", size=17, **CENTRED)
        for row, name in enumerate(names):
            table.text(0.11, 0.73 - 0.25 * row, name, fontsize=17, **HEADING)
        majority = _triangle(left, "Majority rule", names, choice.MajorityRule().pattern(asked))
        regret = _triangle(right, "Regret", names, choice.Regret(beta=beta).pattern(asked))
        return f"Majority rule {majority}. With β = {beta:g}, regret {regret}."

    controls = {
        "moved": toggles({"First set": False, "Prizes moved between colours": True}),
        "beta": slider("Regret's utility β", 1, 0.3, 1.5, 0.1),
    }
    return Explorer(draw, controls, axes=_cells, size=(9, 2.9))
