"""Figures of what real people guessed."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import guessing
from twothirds.widgets import style
from twothirds.widgets.controls import slider, toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.guessing import ridges
from twothirds.widgets.question import Question


def _ordinal(n: int) -> str:
    ending = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n:,}{ending}"


def first_guess() -> Explorer:
    """Ask for a guess, then show how it would have placed among five real crowds."""
    pools = [guessing.pools()[name] for name in ridges.FAMOUS]

    def axes(figure: Figure) -> Axes:
        ax = ridges.ridge_axes(figure, list(ridges.FAMOUS))
        style.leave_room(figure, 0.17)
        for row, pool in enumerate(pools):
            ridges.draw_ridge(ax, row, pool.guesses)
        return ax

    def draw(ax: Axes, answer: float) -> str:
        ax.axvline(answer, color=style.YOU, linewidth=1.5)
        side = "right" if answer > 80 else "center"
        drop = -12 if answer > 80 else 10  # stay clear of the key to the targets
        style.label(
            ax, answer, 1, f"you: {answer:g} ", style.YOU, (0, drop), ha=side, weight="bold"
        )
        finishes = []
        for row, pool in enumerate(pools):
            ridges.mark_target(ax, row, guessing.play([*pool.guesses, answer]).target)
            place, players = guessing.place(answer, pool.guesses), len(pool.guesses) + 1
            ridges.note(ax, row, f"{_ordinal(place)} of {players:,}")
            finishes.append(
                ((place - 1) / players, f"{_ordinal(place)} of {players:,} ({pool.name})")
            )
        return (
            f"For the size of the crowd, {answer:g} does best at {min(finishes)[1]} and worst at "
            f"{max(finishes)[1]}. Ties share a place. Can any one number win everywhere?"
        )

    text = "Name a number from 0 to 100. The closest to two-thirds of the average wins."
    return Explorer(draw, axes=axes, size=(9, 4.4), question=Question(text))


def published_guesses() -> Explorer:
    """Five real crowds, with the guesses that level-k reasoning predicts."""
    pools = [guessing.pools()[name] for name in ridges.FAMOUS]

    def draw(ax: Axes) -> str:
        for x, name in (
            (guessing.level_k(1), "level 1"),
            (guessing.level_k(2), "level 2"),
            (0.5, "Nash"),
        ):
            ax.axvspan(
                round(x) - 1.5,
                round(x) + 1.5,
                color=style.ORANGE,
                alpha=0.25,
                linewidth=0,
                zorder=0,
            )
            style.label(ax, x, 1, name, style.ORANGE, (0, 10), ha="center", weight="bold")
        for row, pool in enumerate(pools):
            ridges.draw_ridge(ax, row, pool.guesses)
            ridges.mark_target(ax, row, guessing.play(pool.guesses).target)
        people = sum(len(pool.guesses) for pool in pools)
        return f"The guesses of {people:,} real people. Each row is scaled to its tallest bar."

    return Explorer(draw, axes=lambda figure: ridges.ridge_axes(figure, list(ridges.FAMOUS)))


def depth_fit() -> Explorer:
    """Match the cognitive hierarchy to a real pool, by hand or with a button."""
    edges = np.arange(-1.5, 103, 3)  # centred on 0, 3, …, 33, so that the spikes stay whole
    centres = edges[:-1] + 1.5

    def draw(ax: Axes, pool: guessing.Pool, tau: float) -> str:
        model = guessing.CognitiveHierarchy(tau=tau)
        people = 100 * np.histogram(pool.guesses, edges)[0] / len(pool.guesses)
        predicted = [100 * model.share_between(x - 1.5, x + 1.5) for x in centres]
        style.fill_steps(ax, edges, people, style.SKY)
        ax.stairs(predicted, edges, color=style.THEORY, linewidth=2)
        average = guessing.play(pool.guesses).average
        for y, x, name, colour in (
            (47, average, "people", style.CROWD),
            (43, model.average, "model", style.THEORY),
        ):
            ax.plot(x, y, "D", color=colour, markersize=9)
            style.label(ax, x, y, f"{name}: average {x:.1f}", colour, (10, 0))
        gap = model.average - average
        verdict = (
            "The averages match."
            if abs(gap) < 0.1
            else f"Try a {'higher' if gap > 0 else 'lower'} τ."
        )
        return (
            f"{pool.name}, {len(pool.guesses):,} people. {verdict} Guesses of 0 or 1: "
            f"{people[0]:.1f}% of people, {predicted[0]:.1f}% in the model."
        )

    def fit() -> None:
        pool = explorer.controls["pool"].value
        explorer.set_values(tau=round(guessing.fit_cognitive_hierarchy(pool.guesses).tau, 2))

    pools = guessing.pools()
    explorer = Explorer(
        draw,
        {
            "pool": toggles(pools, pools["Financial Times"]),
            "tau": slider("Depth τ", 1.5, 0, 6, 0.01),
        },
        axes={
            "xlim": (-2, 102),
            "ylim": (0, 50),
            "xlabel": "guess, in bins of 3",
            "ylabel": "% of players",
        },
    )
    explorer.add_button("Fit it for me", fit)
    return explorer


def unravelling() -> Explorer:
    """Nagel's groups over four rounds."""
    rounds = [1, 2, 3, 4]

    def draw(ax: Axes, statistic: str) -> str:
        ends, falls = [], []
        for name, p, colour, marker in (
            ("2/3", 2 / 3, style.BLUE, "o-"),
            ("1/2", 1 / 2, style.ORANGE, "s--"),
        ):
            paths = np.array([getattr(g, statistic) for g in guessing.nagel_groups() if g.p == p])
            ax.plot(rounds, paths.T, marker, color=colour, linewidth=2)
            ends.append((paths[:, -1].mean(), f"p = {name}", colour))
            spans = [f"{paths[:, n].min():g}–{paths[:, n].max():g}" for n in (0, -1)]
            falls.append(f"with p = {name}, from {spans[0]} to {spans[1]}")
        style.label_ends(ax, 4.03, ends)
        return (
            f"Each line is one real group. In four rounds the {statistic} fall: {'; '.join(falls)}."
        )

    return Explorer(
        draw,
        {"statistic": toggles({"Median guess": "medians", "Mean guess": "means"})},
        axes={
            "xlim": (0.9, 4.45),
            "xticks": rounds,
            "ylim": (0, 42),
            "xlabel": "round",
            "ylabel": "guess",
        },
    )
