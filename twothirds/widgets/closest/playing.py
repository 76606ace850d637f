"""A seat for the reader, among perfect players."""

import numpy as np
from matplotlib.axes import Axes

from twothirds._checks import InputError
from twothirds.widgets import style
from twothirds.widgets.closest import views
from twothirds.widgets.closest.views import GAME, SEATS
from twothirds.widgets.controls import toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.touch import arrive
from twothirds.widgets.wording import listed


class Table:
    """One game. The other players pick at random among their best bets."""

    def __init__(self, seat: int, players: int, seed: int | None = None) -> None:
        self.seat, self.players, self._rng = seat, players, np.random.default_rng(seed)
        self.bets: list[int] = []
        self.target = int(np.random.default_rng().choice(GAME.numbers))  # whatever the seed
        self._others_bet(until=seat)

    @property
    def over(self) -> bool:
        """Whether everyone has bet."""
        return len(self.bets) == self.players

    @property
    def won(self) -> bool:
        """Whether the reader alone is closest to the target."""
        return list(GAME.closest_to(self.target, self.bets)) == [self.seat]

    def bet(self, number: int) -> None:
        """Place the reader's bet, and let the later players reply."""
        if clash := views.clash([*self.bets, number]):
            raise InputError(clash)
        self.bets.append(number)
        self._others_bet(until=self.players)

    def _others_bet(self, until: int) -> None:
        while len(self.bets) < until:
            best = GAME.best_replies(self.bets, self.players, "random")
            self.bets.append(int(self._rng.choice(best)))


def _draw_choice(both: views.Both, table: Table, bet: int) -> str:
    bets = [*table.bets, bet]
    views.draw_bets(both[0], bets, you=table.seat)
    views.bet_handles(both[0], ["bet"], table.seat)
    if clash := views.clash(bets):
        return clash
    views.draw_coverage(both[1], bets, you=table.seat)
    waiting = SEATS[len(bets) : table.players]
    for seat, name in enumerate(waiting, len(bets)):
        style.label(both[1], -0.5, 0.86 - 0.24 * seat, f"{name} has yet to bet", style.GREY)
    still = f", with the {listed(waiting)} still to come" if waiting else ""
    you = f"You are {SEATS[table.seat]} of {table.players}{still}."
    return f"{you} Drag to your number, then press Place my bet."


def _draw_worth(ax: Axes, table: Table) -> str:
    """What each bet that the reader might have made was worth."""
    before, mine = table.bets[: table.seat], table.bets[table.seat]
    prospects = GAME.prospects(before, table.players, "random")
    worth = {bet: coverage[table.seat] for bet, coverage in prospects.items()}
    best = GAME.best_replies(before, table.players, "random")
    most = worth[best[0]]
    fills = {**dict.fromkeys(best, style.GREY), mine: views.COLOURS[table.seat]}
    heights = {bet: 0.62 * value / most for bet, value in worth.items()}
    bars = [(bet - 0.47, 0, bet + 0.47, height) for bet, height in heights.items()]
    style.boxes(ax, bars, [fills.get(bet, style.PALE) for bet in worth])
    ax.plot(best, [0.06] * len(best), "^", color=style.INK, markeredgecolor="white", markersize=8)
    average = "" if table.seat == table.players - 1 else " on average over the others' replies"
    style.label(ax, -0.5, 0.9, "What each bet would cover (▲ best)", size=12)
    for bet in {mine, *(best[:1] if abs(best[0] - mine) > 3 else ())}:
        style.label(ax, bet, heights[bet] + 0.03, f"{worth[bet]:.3g}", size=12, **views.ABOVE)
    if mine in best:
        return f"No bet was better than yours, which covers {most:.3g}{average}."
    better = f"Betting {best[0]} was better: it covers {most:.3g}{average}"
    return f"{better}, against your {worth[mine]:.3g}."


def _draw_result(both: views.Both, table: Table) -> str:
    views.draw_strip(both[0], views.colours(GAME, table.bets))
    envelope = (table.target, "target", style.INK)
    pins = views.draw_pins(both[0], [*views.pins(table.bets, table.seat), envelope], "target")
    for part in pins["target"]:
        arrive(part, x=0 if table.target > 24 else 49, after=0.2)  # from the far end
    if table.won:
        heights = np.resize([3.8, 3.2, 3.6], 13)
        (stars,) = both[0].plot(np.linspace(0, 49, 13), heights, "*", color=style.ORANGE, ms=13)
        arrive(stars, table.target, 0.5, after=0.65)
    first, *tied = GAME.closest_to(table.target, table.bets)
    winner = "nobody wins" if tied else "you win" if table.won else ""
    return (
        f"The bets are {listed(table.bets)}, and you cover "
        f"{GAME.coverage(table.bets)[table.seat]} of the 50 numbers. The target is {table.target}: "
        f"{winner or f'the {SEATS[first]} player wins'} the monitor. {_draw_worth(both[1], table)}"
    )


def take_a_seat() -> Explorer:
    """Play from any seat on 0 to 49, against one, two or three perfect players."""
    table = Table(3, 4, seed=0)  # so that the saved picture is always the same
    wins: list[bool] = []

    def draw(both: views.Both, place: tuple[int, int], bet: int) -> str:
        if place != (table.seat, table.players):
            start_again()
        if table.over:
            return f"{_draw_result(both, table)} Monitors won: {sum(wins)} of {len(wins)}."
        return _draw_choice(both, table, bet)

    def place_bet() -> None:
        table.bet(controls["bet"].value)
        wins.append(table.won)
        button.disabled = controls["bet"].disabled = True

    def start_again() -> None:
        nonlocal table
        seat, players = controls["place"].value
        table = Table(seat, players)
        controls["bet"].style.handle_color = views.COLOURS[seat]
        button.disabled = controls["bet"].disabled = False

    places = {f"{SEATS[seat]} of {n}": (seat, n) for n in (2, 3, 4) for seat in range(n)}
    controls = {"place": toggles(places, (3, 4)), "bet": views.bet_slider("Your bet", 3, 0)}
    game = views.explorer(draw, controls, size=(9, 3.5))
    button = game.add_button("Place my bet", place_bet, primary=True)
    game.add_button("New game", start_again).add_class("twothirds-once")
    return game
