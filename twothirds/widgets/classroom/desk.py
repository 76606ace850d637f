"""The console's buttons, and which of them suit each moment of a poll."""

from typing import Any

from twothirds.classroom import Poll
from twothirds.classroom.live import network
from twothirds.classroom.urns import Urns
from twothirds.widgets.controls import show

PRIMARY = ("Open the poll", "Start a round", "Close and reveal")


def offer(buttons: dict[str, Any], poll: Poll | None, testing: bool, stored: bool) -> None:
    """Show the buttons that can be used now. `stored` says that an earlier poll has a file."""
    local = not network.on_a_hub()
    if poll:
        visible = dict.fromkeys(("Entries", "Remove them", "Stop"), True) | {
            "Start a round": not testing,
            "Close and reveal": not testing,
            "Let phones in": local and not poll.shared,
            "Shut phones out": poll.shared,
            "Test one phone": local,
        }
        # Both keep their places, so that a double press cannot end a round.
        start, close = buttons["Start a round"], buttons["Close and reveal"]
        start.disabled, close.disabled = poll.is_open, not poll.is_open
        again = poll.activity == Urns.name and poll.round and not poll.is_open
        start.description = "Reopen, after the reveal" if again else "Start a round"
    else:
        visible = {"Open the poll": local, "Rehearse": True, "Start a new class": local and stored}
    for label, button in buttons.items():
        show(button, visible.get(label, False))
    buttons["Test one phone"].description = "End the test" if testing else "Test one phone"
