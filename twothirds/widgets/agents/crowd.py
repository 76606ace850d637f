"""Frye's model: with a seat for the reader, and with all of his sliders."""

import secrets
from functools import lru_cache, partial
from typing import Any

import ipywidgets
from matplotlib.axes import Axes

from twothirds import crowds
from twothirds._checks import InputError
from twothirds.guessing import Round, place
from twothirds.widgets import style
from twothirds.widgets.agents import views
from twothirds.widgets.controls import slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.moves import add_moves
from twothirds.widgets.touch import handle


class Clock(ipywidgets.Play):
    """▶ ticks in the browser, so a tick may still be on its way when Python stops the clock."""

    def set_state(self, sync_data: dict[str, Any]) -> None:
        stopped = not (self.playing or sync_data.get("playing"))
        late = stopped and sync_data.get("value", self.min) != self.min  # ■ may still rewind it
        super().set_state(sync_data | {"value": self.value} if late else sync_data)


def range_sliders() -> dict[str, Any]:
    ends = {"lowest": 0, "highest": 100}
    return {end: slider(f"{end.title()} unskilled guess", at, 0, 100) for end, at in ends.items()}


def check_range(lowest: int, highest: int) -> tuple[int, int]:
    """The unskilled players' range, or advice if its two sliders have crossed."""
    if lowest > highest:
        raise InputError(
            f"The lowest unskilled guess, {lowest}, is above the highest, {highest}. Move either "
            "slider back. Until then, the picture shows the last settings that worked."
        )
    return lowest, highest


def join_the_crowd() -> Explorer:
    """Ten rounds among 19 simulated players."""
    rounds, model = 10, crowds.TwoThirds(players=20, unskilled=4)
    simulation = model.start(secrets.randbits(32))  # nothing of it shows in the first picture
    played: list[Round] = []

    def draw(both: tuple[Axes, Axes], guess: int) -> str:
        past, now = both
        if len(played) < rounds:
            past.plot(len(played) + 1, guess, "D", color=style.YOU, mfc="white", ms=9, mew=2)
            handle(past, len(played) + 1, "guess")
        if not played:
            style.label(past, 1, guess, "you", style.YOU, (16, 0))
            style.label(now, 0.5, 50, "19 opponents\nare waiting", style.GREY, ha="center")
            return "Drag to your guess, then press Play this number. There are ten rounds."
        last, mine = played[-1], [result.guesses[0] for result in played]
        views.draw_rounds(past, played, rounds + 0.3)
        views.draw_players(now, last, model.skilled, moving=True)
        past.plot(range(1, len(played) + 1), mine, "D", color=style.YOU, markersize=8)
        now.plot(0, mine[-1], "D", color=style.YOU, markersize=8)
        places = [place(result.guesses[0], result.guesses[1:]) for result in played]
        if len(played) == rounds:
            mean = sum(places) / rounds
            stars = ("★" * sum(mean < bar for bar in (10.5, 7.5, 5))).ljust(3, "☆")
            style.label(past, rounds + 0.5, 92, stars, style.ORANGE, size=22)
            return (
                f"{stars} You won {places.count(1)} of {rounds} rounds, and your average place "
                f"was {mean:.1f}. A typical player's is 10.5; under 5 earns three stars."
            )
        return (
            f"Round {len(played)} of {rounds}: you said {mine[-1]:g} and the target was "
            f"{last.target:.1f}. Your places so far, out of 20: {', '.join(map(str, places))}."
        )

    def restart() -> None:
        nonlocal simulation
        simulation = model.start(secrets.randbits(32))
        played.clear()

    axes = partial(views.crowd_axes, rounds=rounds)
    dial = slider("Your guess", 50, 0, 100)
    game = Explorer(draw, {"guess": dial}, axes=axes, size=(9, 3.8))
    moves = {"Play this number": lambda: played.append(simulation.step(dial.value))}
    add_moves(game, moves, lambda: len(played) == rounds, restart, "New crowd", dial)
    return game


def two_thirds_crowd(rules: str = "repaired") -> Explorer:
    """Frye's five sliders and his plot, with a view of the players. Step, play or reset it."""
    rounds, seed = 50, 0

    @lru_cache(maxsize=1)  # playing only reveals more of the same run, so skipped frames do no harm
    def run(model: crowds.TwoThirds, seed: int) -> list[Round]:
        simulation = model.start(seed=seed)
        return [simulation.step() for _ in range(rounds)]

    def seat(x: float, _: float) -> dict[str, float]:
        return {"unskilled": 100 * (1 - x)}

    def draw(both: tuple[Axes, Axes], now: int, lowest: int, highest: int, **sliders: Any) -> str:
        span = check_range(lowest, highest)
        model = crowds.TwoThirds(unskilled_range=span, rules=rules, **sliders)
        played = run(model, seed)[:now]
        last = played[-1]
        views.draw_rounds(both[0], played, now + (4 if style.is_narrow(both[0].figure) else 1.5))
        views.draw_players(both[1], last, model.skilled)
        style.boxes(both[1], [(model.skilled / 100, lowest, 1.06, highest)], [style.PALE], 0.6)
        handle(both[1], model.skilled / 100, 90, name="unskilled", move=seat, steps=(0.01, 0))
        handle(both[0], "now", last.target, colour=style.TARGET)
        return (
            f"Round {now}, with {model.skilled} skilled players and {model.unskilled} unskilled: "
            f"the crowd averages {last.average:.1f}, so the target is {last.target:.1f}."
        )

    def stop_at(now: int) -> None:
        clock.playing, clock.value = False, now

    def new_crowd() -> None:
        nonlocal seed
        seed += 1

    clock = Clock(value=rounds, min=1, max=rounds, interval=200, show_repeat=False)
    controls = {
        "strategies": slider("Strategies", 10, 1, 20),
        "memory": slider("Memory", 5, 1, 10),
        "unskilled": slider("Unskilled", 0, 0, 100),
        **range_sliders(),
        "now": clock,
    }
    limits = (-150, 150) if rules == "published" else (-3, 103)
    axes = partial(views.crowd_axes, rounds=rounds, limits=limits)
    explorer = Explorer(draw, controls, axes=axes, size=(9, 3.8))
    explorer.add_button("Step", lambda: stop_at(clock.value % rounds + 1))
    explorer.add_button("Reset", lambda: stop_at(1))
    explorer.add_button("New crowd", new_crowd)
    return explorer
