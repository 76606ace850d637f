"""A figure that redraws quickly, because its axes and labels are drawn once and kept."""

import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from twothirds.widgets import style

T = TypeVar("T")
AxesSpec = Mapping[str, Any] | Callable[[Figure], Any]

# Callbacks may arrive on other threads, and all figures share matplotlib's settings and fonts.
_drawing = threading.RLock()


class Canvas:
    """`axes` is the arguments of `Axes.set`, or a function that adds axes and returns them."""

    def __init__(self, axes: AxesSpec, size: tuple[float, float] = style.SIZE) -> None:
        with _drawing, matplotlib.rc_context(style.RC):
            self.figure = Figure(figsize=size, dpi=style.DPI, layout="constrained")
            self._agg = FigureCanvasAgg(self.figure)
            self.axes = axes(self.figure) if callable(axes) else self.figure.add_subplot(**axes)
            self._fixed = set(self._artists())
        self._frame: list[Any] | None = None
        self._background = None

    def paint(self, draw: Callable[[Any], T]) -> tuple[Image.Image, T]:
        """Call `draw(axes)`, return the picture and its result, and remove what it drew."""
        with _drawing, matplotlib.rc_context(style.RC):
            try:
                result = draw(self.axes)
                return self._render(), result
            finally:
                self._clear()

    def _artists(self) -> list[Artist]:
        inside = [artist for ax in self.figure.axes for artist in ax.get_children()]
        return [*inside, *self.figure.texts, *self.figure.legends]

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._fixed]

    def _describe_frame(self) -> list[Any]:
        """All that a drawing function might change in the background."""
        frame: list[Any] = []
        for ax in self.figure.axes:
            frame += [ax.get_title("left"), ax.get_title("center"), ax.get_title("right")]
            frame += [ax.get_xlim(), ax.get_ylim(), ax.axison, ax.get_visible(), ax.get_aspect()]
            for axis in (ax.xaxis, ax.yaxis):
                ticks = list(axis.get_majorticklocs())
                frame += [axis.get_label_text(), axis.get_scale(), ticks]
                frame += axis.get_major_formatter().format_ticks(ticks)
        return frame

    def _render(self) -> Image.Image:
        added = [artist for artist in self._added() if artist.get_visible()]
        if self._describe_frame() != self._frame:
            for artist in added:
                artist.set_visible(False)
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
            self._frame = self._describe_frame()  # only now, since the layout can change the ticks
        self._agg.restore_region(self._background)
        for artist in sorted(added, key=Artist.get_zorder):
            artist.set_visible(True)
            self.figure.draw_artist(artist)
        size = self._agg.get_width_height()
        return Image.frombuffer("RGBA", size, self._agg.buffer_rgba()).convert("RGB")

    def _clear(self) -> None:
        for artist in self._added():
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
            if ax.get_autoscalex_on() or ax.get_autoscaley_on():
                ax.relim()
