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
from twothirds.widgets.choice.parts import blank
from twothirds.widgets.controls import slider, toggles
from twothirds.widgets.explorer import Explorer

CORNERS = ((0.5, 0.74), (0.83, 0.2), (0.17, 0.2))
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}
SAFE_AT_LOW_CHANCE, SAFE_AT_HIGH_CHANCE = 71, 17  # per cent of 153 people, on slide 41


def _thirds(figure: Figure) -> list[Axes]:
    return [blank(figure, (n / 3, 0, 1 / 3, 1)) for n in range(3)]


def _triangle(ax: Axes, title: str, names: Sequence[str], pattern: str) -> str:
    """Three gambles, with an arrow from each winner to its loser. Return that in words."""
    cycle = pattern in ("000", "111")
    colour = style.RED if cycle else style.GREY
    ax.text(0.5, 0.94, title, fontweight="bold", **CENTRED)
    ax.text(0.5, 0.38, "cycle" * cycle, color=colour, fontweight="bold", **CENTRED)
    for n, symbol in enumerate(pattern):
        ax.plot(*CORNERS[n], "o", color="#EEF1F4", markersize=40, mec=style.INK)
        ax.text(*CORNERS[n], names[n], fontsize=17, fontweight="bold", **CENTRED)
        winner, loser = (CORNERS[n], CORNERS[(n + 1) % 3])[:: -1 if symbol == "1" else 1]
        look = {
            "arrowstyle": "-" if symbol == "?" else "-|>",
            "linestyle": ":" if symbol == "?" else "-",
        }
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

    def draw(panels: list[Axes], order: str, tickets: int, dollars: float) -> str:
        # The dimension that comes last has no threshold.
        controls["tickets"].disabled = order[2] == "P"
        controls["dollars"].disabled = order[2] == "H"
        models = {
            "Your semiorder": choice.Semiorder(
                order=order, probability=tickets / 100, highest=dollars
            ),
            "Priority heuristic": choice.PriorityHeuristic(),
            "TAX": choice.TAX(),
        }
        said = [
            _triangle(ax, name, "ACE", model.pattern(questions))
            for ax, (name, model) in zip(panels, models.items(), strict=True)
        ]
        last = {"P": "the chance", "H": "the highest prize"}.get(order[2])
        off = f"\n{order[2]} comes last, so any gap in {last} decides, and its slider is off."
        return (
            f"Arrows run from winner to loser. Your semiorder {said[0]}. TAX {said[2]}."
            + off * bool(last)
        )

    controls = {
        "order": toggles(ORDERS),
        "tickets": slider("P: tickets ignored", 10, 0, 20),
        "dollars": slider("H: dollars ignored in highest prize", 0.7, 0, 1.2, 0.1),
    }
    return Explorer(draw, controls, axes=_thirds, size=(9, 2.9))


def semiorder_mixtures() -> Explorer:
    """However 54 semiorders are mixed, they choose safe equally often in both choices."""
    questions = choice.properties()["interactive independence"].example
    patterns = [model.pattern(questions) for model in choice.semiorders()]
    safe = np.array([[{"0": 0, "1": 100, "?": 50}[symbol] for symbol in p] for p in patterns])
    looks = {"11": ("SS", style.SKY), "00": ("RR", "#F0C22E"), "??": ("??", style.PALE)}
    rng = np.random.default_rng(0)
    mixtures: list[Any] = []

    def mix() -> None:
        mixtures.extend(rng.dirichlet(np.full(len(patterns), 0.04), 10))

    def axes(figure: Figure) -> Axes:
        table, plane = figure.subplots(1, 2, width_ratios=(6, 5), gridspec_kw={"wspace": 0.1})
        table.set(
            title="The 54 semiorders",
            xlim=(0, 9),
            ylim=(6, 0),
            xticks=[],
            xlabel="nine pairs of thresholds",
        )
        table.set_yticks(np.arange(6) + 0.5, ORDERS)
        table.tick_params(left=False)
        table.spines[:].set_visible(False)
        for n, pattern in enumerate(patterns):
            (row, column), (text, colour) = divmod(n, 9), looks[pattern]
            style.boxes(table, [(column, row, column + 1, row + 1)], [colour])
            table.text(column + 0.5, row + 0.5, text, fontsize=12, **CENTRED)
        plane.set(
            xlim=(-4, 104),
            ylim=(-4, 104),
            xlabel="% safe at a 10% chance",
            ylabel="% safe at a 99% chance",
        )
        plane.plot([0, 100], [0, 100], color=style.PALE)
        plane.plot(SAFE_AT_LOW_CHANCE, SAFE_AT_HIGH_CHANCE, "D", color=style.CROWD, markersize=12)
        style.label(
            plane,
            SAFE_AT_LOW_CHANCE,
            SAFE_AT_HIGH_CHANCE,
            "153 people",
            style.CROWD,
            (0, 18),
            ha="center",
        )
        style.label(plane, 2, 85, "simulated\nmixtures", style.PURPLE)
        return plane

    def draw(plane: Axes) -> str:
        points = np.array(mixtures) @ safe
        plane.plot(*points.T, "o", color=style.PURPLE, alpha=0.6, markersize=9)
        return (
            f"Each dot is one of {len(points)} random mixtures. The widest gap between a dot's two "
            f"percentages is {np.abs(points[:, 0] - points[:, 1]).max():.0f}. For people the gap "
            f"is {SAFE_AT_LOW_CHANCE - SAFE_AT_HIGH_CHANCE}."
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
        asked, names = (
            (questions[3:], ["A′", "B′", "C′"]) if moved else (questions[:3], list("ABC"))
        )
        table = panels[0]
        for column, (marble, colour) in enumerate(marbles.items()):
            x = 0.33 + 0.25 * column
            style.boxes(table, [(x - 0.12, 0.1, x + 0.12, 0.86)], [colour])
            table.text(x, 0.94, marble, fontweight="bold", **CENTRED)
            for row, (gamble, _) in enumerate(asked):
                table.text(
                    x, 0.73 - 0.25 * row, f"${gamble.outcomes[column]:g}", fontsize=17, **CENTRED
                )
        for row, name in enumerate(names):
            table.text(0.11, 0.73 - 0.25 * row, name, fontsize=17, fontweight="bold", **CENTRED)
        models = {"Majority rule": choice.MajorityRule(), "Regret": choice.Regret(beta=beta)}
        return " ".join(
            f"{name} {_triangle(ax, name, names, model.pattern(asked))}."
            for ax, (name, model) in zip(panels[1:], models.items(), strict=True)
        )

    controls = {
        "moved": toggles({"First set": False, "Prizes moved between colours": True}),
        "beta": slider("Regret's utility β", 1, 0.3, 1.5, 0.1),
    }
    return Explorer(draw, controls, axes=_thirds, size=(9, 2.9))
