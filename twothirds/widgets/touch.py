"""What a drawing can add besides ink: handles to drag, places to press, and marks that move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.patches import Rectangle

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.widgets import style
from twothirds.widgets.controls import ends, nearest, stepped
from twothirds.widgets.picture import on_page

Controls = Mapping[str, Any]
Move = Callable[[float, float], Mapping[str, Any] | None]


@dataclass(eq=False)
class Handle(Artist):
    """Rides on the axes, but is drawn by the browser, so that it follows the pointer at once."""

    ax: Any  # unlike `axes`, it outlasts a drawing that fails, as the handle on the page does
    at: tuple[Any, Any]
    name: str
    colour: str
    move: Move | None
    steps: tuple[float, float]

    def __post_init__(self) -> None:
        super().__init__()
        self.set(visible=False, zorder=99)

    def _place(self, controls: Controls) -> list[Any]:
        return [
            controls[_checks.one_of("A handle's control", x, controls)].value
            if isinstance(x, str)
            else x
            for x in self.at
        ]

    def make_room(self, controls: Controls) -> None:
        """Axes that set their own limits must take in all the way that it can go."""
        ax = self.ax
        if any(free := (ax.get_autoscalex_on(), ax.get_autoscaley_on())):
            each = zip(self.at, self._place(controls), strict=True)
            ways = [ends(controls[x]) if isinstance(x, str) else (now, now) for x, now in each]
            ax.update_datalim(np.transpose(ways), *free)
            ax.autoscale_view()

    def describe(self, controls: Controls, hover: Callable[..., str]) -> dict[str, Any]:
        """Where it is on the page, and the box in which it can move."""
        ax = self.ax
        place, height = self._place(controls), ax.figure.bbox.height
        at, edges = on_page(ax, place), ax.bbox.get_points() * (1, -1) + (0, height)
        free = [
            isinstance(x, str) or step != 0 for x, step in zip(self.at, self.steps, strict=True)
        ]
        box = np.where(free, np.sort(edges, axis=0), at)
        says = hover(ax, *place) if self.move else ""  # for a screen reader
        says = says or ", ".join(f"{x:.3g}" for x in compress(place, free))
        about = {"name": self.name, "colour": to_hex(self.colour), "says": says}
        return about | {"at": at.tolist(), "box": box.ravel().tolist()}

    def asked(self, controls: Controls, at: Any, by: Any) -> list[float]:
        """The coordinates of a place `at` on the page, or of one that is `by` some steps away."""
        ax = self.ax
        if at:
            return (
                ax.transData.inverted().transform((at[0], ax.figure.bbox.height - at[1])).tolist()
            )
        each = zip(self.at, self.steps, by, strict=True)
        return [
            stepped(controls[x], n) if isinstance(x, str) else x + n * step for x, step, n in each
        ]

    def moved_to(self, controls: Controls, *place: float | None) -> dict[str, Any]:
        """The controls' new values."""
        x, y = (
            old if new is None else new
            for old, new in zip(self._place(controls), place, strict=True)
        )
        values = self.move(x, y) if self.move else dict(zip(self.at, (x, y), strict=True))
        return {k: nearest(controls[k], v) for k, v in (values or {}).items() if isinstance(k, str)}


def handles_on(figure: Any) -> dict[str, Handle]:
    """By name. If two share one, the second gets a prime."""
    found: dict[str, Handle] = {}
    for ax in (ax for panel in figure.axes for ax in (panel, *panel.child_axes)):
        for handle in (x for x in ax.artists if isinstance(x, Handle)):
            while handle.name in found:
                handle.name += "′"
            found[handle.name] = handle
    return found


def handle(
    ax: Axes,
    x: float | str,
    y: float | str,
    *,
    name: str = "",
    colour: str = style.YOU,
    move: Move | None = None,
    steps: tuple[float, float] = (0, 0),
) -> None:
    """In an `Explorer`'s `draw`, put a handle at (x, y).

    Give a control's name as `x` or `y`, and the two follow each other. Or give a `name` and
    `move(x, y)`, which returns the controls' new values in a dict. An arrow key then moves it by
    `steps` across and up, and a step of 0 holds that coordinate still.

    >>> from ipywidgets import IntSlider
    >>> from twothirds.widgets import Explorer
    >>> def draw(ax, guess):
    ...     handle(ax, "guess", 0.5)
    ...     return f"You said {guess}."
    >>> line = Explorer(draw, {"guess": IntSlider(50)}, axes={"xlim": (0, 100)})
    >>> line.drag("guess", x=33.2)
    >>> line.sentence
    'You said 33.'
    """
    bound = " and ".join(part for part in (x, y) if isinstance(part, str))
    if bool(bound) == bool(move) or not (bound or (name and any(steps))):
        raise InputError("A handle needs a control's name as x or y, or else name, move and steps.")
    ax.add_artist(Handle(ax, (x, y), name or bound, colour, move, steps))


def pressable(ax: Axes, box: style.Box, label: str) -> None:
    """Let a click within (left, bottom, right, top) press the button that has this label."""
    left, bottom, right, top = box
    area: Any = Rectangle((left, bottom), right - left, top - bottom, visible=False)
    area.presses = label
    ax.add_artist(area)


def arrive(artist: Any, x: Any = None, y: Any = None, *, after: float = 0) -> None:
    """After a button is pressed, let a line from `ax.plot` glide in from `x`, `y` or both.

    Each is one number, or one for each point. Dots come one by one, and a line comes whole, `after`
    some seconds. Any other artist, such as a label that would give the result away, only shows once
    all have arrived.

    >>> from twothirds.widgets import Explorer
    >>> def draw(ax):
    ...     arrive(*ax.plot([20, 35, 50], [1, 1, 1], "o"), y=2)
    ...     return "Three guesses drop in."
    >>> Explorer(draw)
    Three guesses drop in.
    """
    for part in artist if isinstance(artist, list | tuple) else [artist]:
        part.arrival = x, y, after
