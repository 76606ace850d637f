"""The reader takes part in Tversky's experiment."""

from functools import partial
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes

from twothirds.widgets import style
from twothirds.widgets.choice.urns import CENTRED, HEADING, PRIZE_SCALE
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.touch import pressable
from twothirds.widgets.transitivity import ring
from twothirds.widgets.wording import counted

PRIZES = (5.0, 4.75, 4.5, 4.25, 4.0)
CHANCES = np.arange(7, 12) / 24
PAIRS = list(combinations(range(5), 2))
TAKE = {-1: "Take the left", 1: "Take the right"}  # by the place of each wheel


def _wheel(ax: Axes, gamble: int, centre: complex, radius: float, turn: float) -> None:
    arc = np.exp(2j * np.pi * (turn + np.linspace(0, CHANCES[gamble], 30)))
    shapes = centre + radius * ring.DISC, centre + radius * np.append(arc, 0)
    ring.fill(ax, shapes, [style.PALE, PRIZE_SCALE[1]], "white")


def _question(number: int) -> tuple[int, list[int], list[float]]:
    """Which pair, its gambles from left to right, and how far each wheel is turned."""
    rng = np.random.default_rng(number // len(PAIRS))
    order, swapped = rng.permutation(len(PAIRS)), rng.random(len(PAIRS)) < 0.5
    turns, n = rng.random((len(PAIRS), 2)), number % len(PAIRS)
    return order[n], list(PAIRS[order[n]][:: -1 if swapped[n] else 1]), turns[n].tolist()


def five_wheels() -> Explorer:
    """Every pair of Tversky's five gambles, judged by eye, for as many rounds as you like."""
    firsts: list[tuple[int, bool]] = []  # each answer's pair, and whether its first gamble won
    rounds = 1

    def over() -> bool:
        return len(firsts) == rounds * len(PAIRS)

    def finish(ax: Axes) -> str:
        counts = np.bincount([pair for pair, first in firsts if first], minlength=len(PAIRS))
        shares = ring.square((counts / rounds).tolist())
        ring.draw_ring(ax, shares, out_of=rounds if rounds > 1 else 0)
        for gamble, place in enumerate(ring.places(5)):
            side = -1 if gamble > 2 else 1
            _wheel(ax, gamble, place + 0.37 * side, 0.15, 0.25)
            ax.text(place.real + 0.8 * side, place.imag, f"${PRIZES[gamble]:.2f}", **CENTRED)
        return (
            f"Arrows run from winner to loser{', and a pale line is a tie' * (rounds % 2 == 0)}. "
            f"After {counted(rounds, 'round')}, your "
            f"{'majorities' if rounds > 1 else 'choices'} make {ring.say_circles(shares)}. "
            f"Your counts are {counts.tolist()}."
        )

    def draw(ax: Axes) -> str:
        if over():
            return finish(ax)
        (_, gambles, turns), done = _question(len(firsts)), len(firsts) % len(PAIRS)
        for (x, label), gamble, turn in zip(TAKE.items(), gambles, turns, strict=True):
            pressable(ax, (x - 0.86, -0.8, x + 0.86, 1.17), label)
            _wheel(ax, gamble, x + 0.05j, 0.78, turn)
            size = 12 if style.is_narrow(ax.figure) else 15
            ax.text(x, 1.03, f"Blue wins ${PRIZES[gamble]:.2f}", size=size, **HEADING)
        ax.text(0, 0.05, "or", color=style.GREY, **CENTRED)
        dots = np.linspace(-0.9, 0.9, len(PAIRS))
        ax.plot(dots, [-0.93] * len(dots), "o", ms=9, mfc="white", mec=style.GREY)
        ax.plot(dots[:done], [-0.93] * done, "o", ms=9, color=style.YOU)
        return (
            f"Round {rounds}, choice {done + 1} of 10. The slice wins ${PRIZES[gambles[0]]:.2f} on "
            f"the left, and ${PRIZES[gambles[1]]:.2f} on the right. The rest wins nothing."
        )

    def answer(side: int) -> None:
        pair, gambles, _ = _question(len(firsts))
        firsts.append((pair, gambles[side] == min(gambles)))
        offer_moves()

    def another_round() -> None:
        nonlocal rounds
        rounds += 1
        offer_moves()

    def offer_moves() -> None:
        left.disabled = right.disabled = over()
        again.disabled = not over()

    game = Explorer(
        draw, axes=lambda figure: ring.plain_axes(figure.add_subplot(), 2.1), size=(9, 3.6)
    )
    left = game.add_button(TAKE[-1], partial(answer, 0), primary=True)
    right = game.add_button(TAKE[1], partial(answer, 1), primary=True)
    again = game.add_button("Another round", another_round).add_class("twothirds-once")
    offer_moves()
    return game
