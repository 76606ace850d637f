"""Contests between ways of playing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import crowds
from twothirds._checks import InputError
from twothirds.crowds.entrants import Strategy, check_entrants, name_entrants
from twothirds.widgets import style
from twothirds.widgets.controls import slider, steps
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.question import Question
from twothirds.widgets.strip import strip_and_panels
from twothirds.widgets.touch import handle

ROUNDS, RUNS = 50, 8
MOST_ENTRIES = 240  # entrants × crowds: each entry calls a plain function in every round


def _table_axes(figure: Figure, kinds: list[str]) -> Any:
    seats, wins, miss = strip_and_panels(figure, (1, 1), height=0.16)
    seats.set(xlim=(-3, 103), ylim=(-1, 1), title="The 100 seats")
    style.mark_simulated(seats)
    wins.set(title="Wins for one player", xlabel="% of rounds")
    miss.set(title="Average miss", xlabel="distance from the target")
    # The end of a long name is kept, as that is where two of them differ.
    labels = [kind if len(kind) <= 22 else f"{kind[:15]}…{kind[-6:]}" for kind in kinds]
    narrow = style.is_narrow(figure)
    for ax in (wins, miss):  # the bars carry their numbers, and new ticks are slow
        ax.set(xlim=(0, 1.5 if narrow else 1.22), xticks=[], ylim=(len(kinds) - 0.4, -0.6))
        ax.set_yticks(range(len(kinds)), labels)
        ax.tick_params(left=False, labelleft=narrow or ax is wins)
    return seats, wins, miss


def _draw_table(panels: Any, kinds: list[str], model: crowds.TwoThirds) -> str:
    seats, *both = panels
    taken = (len(model.entrants), model.skilled, model.unskilled)
    colours = np.repeat([style.PURPLE, style.SKY, style.GREY], taken)
    gap = 0 if style.is_narrow(seats.figure) else 1  # or the gaps would be wider than the seats
    seats.broken_barh([(n, 1) for n in range(100)], (-0.7, 1.4), fc=colours, ec="white", lw=gap)
    runs = min(RUNS, MOST_ENTRIES // len(model.entrants))
    table = crowds.tournament(model, ROUNDS, runs)
    longest = {"wins": table["wins"].max(), "miss": max(table["miss"].max(), 30)}
    for row, kind in enumerate(kinds):
        if kind not in table.index:
            continue
        colour = {"skilled": style.SKY, "unskilled": style.GREY}.get(kind, style.PURPLE)
        for ax, column, unit in zip(both, ("wins", "miss"), ("%", ""), strict=True):
            value = table[column][kind]
            length = value / longest[column]
            ax.barh(row, length, 0.7, color=colour)
            style.label(ax, length, row, f"{value:.1f}{unit}", offset=(5, 0))
    first, leader = table.loc[kinds[0]], table.index[0]
    rival = "nobody wins more" if leader == kinds[0] else f"{leader} wins most"
    return (
        f"Over {runs} crowds of {ROUNDS} rounds, {kinds[0]} wins {first['wins']:.1f}% and misses "
        f"by {first['miss']:.1f}; {rival}. An even share among 100 players would be 1%."
    )


def _kinds(strategies: Sequence[Strategy]) -> list[str]:
    names = name_entrants(check_entrants(strategies))
    if not 1 <= len(strategies) <= 8:
        raise InputError(f"strategies must hold 1 to 8 functions, not {len(strategies)}.")
    return list(dict.fromkeys([*names, "skilled", "unskilled"]))


def predict_the_winner(strategies: Sequence[Strategy]) -> Explorer:
    """Ask which strategy will win most often among skilled forecasters, then hold the contest."""
    kinds = _kinds(strategies)[:-1]

    def draw(panels: Any, answer: str) -> str:
        report = _draw_table(panels, kinds, crowds.TwoThirds(entrants=strategies))
        return f"You backed {answer}. {report}"

    text = "One seat for each rule; skilled players fill the rest. Who wins most rounds?"
    question = Question(text, kinds)
    return Explorer(draw, axes=lambda f: _table_axes(f, kinds), size=(9, 3.2), question=question)


def tournament(strategies: Sequence[Strategy], unskilled: int = 40) -> Explorer:
    """Enter plain functions, `strategy(history)`, against the crowd."""
    kinds = _kinds(strategies)
    crowds.TwoThirds(entrants=strategies, unskilled=unskilled)  # a slider would clip it silently

    def draw(panels: Any, unskilled: int, copies: int) -> str:
        each, free = len(strategies), 100 - unskilled
        if copies * each > free:
            raise InputError(
                f"{unskilled} unskilled and {copies * each} entrants need more than the "
                "100 seats. Move either slider back. Until then, the picture stays as it was."
            )
        model = crowds.TwoThirds(unskilled=unskilled, entrants=[*strategies] * copies)

        # Each sets both sliders, so that a handle works even after they have overfilled the seats.
        def copy(x: float, _: float) -> dict[str, float]:
            return {"copies": min(x / each, free // each), "unskilled": unskilled}

        def fill(x: float, _: float) -> dict[str, float]:
            return {"copies": copies, "unskilled": 100 - max(x, copies * each)}

        handle(panels[0], copies * each, 0, name="copies", move=copy, steps=(each, 0))
        handle(panels[0], free, 0, name="unskilled", colour=style.GREY, move=fill, steps=(1, 0))
        return _draw_table(panels, kinds, model)

    sliders = {
        "unskilled": slider("Unskilled", unskilled, 0, 100 - len(strategies)),
        "copies": slider("Copies of each rule", 1, 1, min(33, 100 // len(strategies))),
    }
    return Explorer(draw, sliders, axes=lambda f: _table_axes(f, kinds), size=(9, 3.4))


def breeding() -> Explorer:
    """A crowd whose forecasters evolve, beside the same crowd with fixed ones."""
    rounds = 60

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        targets, guesses = figure.subplots(1, 2, width_ratios=(5, 3))
        targets.set(title="The target", xlim=(0, 1.35 * rounds), ylim=(-1, 38), xlabel="round")
        targets.set_xticks(range(0, rounds + 1, 20))
        targets.spines["bottom"].set_bounds(0, rounds)
        guesses.set(title=f"Skilled, round {rounds}", xlim=(-0.6, 1.6), ylim=(-2, 76))
        guesses.set_xticks([0, 1], ["fixed", "evolving"])
        style.mark_simulated(targets)
        return targets, guesses

    @cache
    def run(model: crowds.TwoThirds) -> tuple[list[float], np.ndarray]:
        simulation = model.start()
        played = [simulation.step() for _ in range(rounds)]
        return [result.target for result in played], played[-1].guesses[: model.skilled]

    def draw(both: tuple[Axes, Axes], mutation: float, unskilled: int) -> str:
        fixed = crowds.TwoThirds(unskilled=unskilled)
        bred = replace(fixed, evolution=crowds.Evolution(mutation=mutation))
        ends = []
        for x, name, model in ((0, "fixed", fixed), (1, "evolving", bred)):
            colour = (style.GREY, style.CROWD)[x]
            targets, guesses = run(model)
            both[0].plot(range(1, rounds + 1), targets, color=colour)
            seats = x + np.linspace(-0.35, 0.35, len(guesses))
            both[1].plot(seats, guesses, "o", color=colour, ms=4)
            ends.append((float(np.mean(targets[-20:])), name, colour))
        style.label_ends(both[0], rounds, ends)
        return (
            f"In the last 20 rounds the target averages {ends[1][0]:.1f} with evolving forecasters "
            f"and {ends[0][0]:.1f} with fixed ones. Players who never missed would make it "
            f"{fixed.equilibrium():.1f}."
        )

    sliders = {
        "mutation": steps("Mutation", 0.1, (0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)),
        "unskilled": slider("Unskilled", 0, 0, 90, 5),
    }
    return Explorer(draw, sliders, axes=axes, size=(9, 3.8))
