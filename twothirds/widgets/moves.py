"""The buttons of a game that is played in turns."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from twothirds.widgets.explorer import Explorer

Action = Callable[[], object]


def add_moves(
    game: Explorer,
    moves: Mapping[str, Action],
    over: Callable[[], bool],
    restart: Action,
    again: str = "Start again",
    dial: Any = None,
) -> list[Any]:
    """Add a button for each move, and one to play again. Once `over`, moves and `dial` are off."""

    def act(action: Action) -> None:
        action()
        for control in filter(None, [*buttons, dial]):
            control.disabled = over()

    buttons = [game.add_button(name, partial(act, move), True) for name, move in moves.items()]
    game.add_button(again, partial(act, restart)).add_class("twothirds-once")
    return buttons
