"""A figure that redraws quickly, because its axes and labels are drawn once and kept."""

import threading
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.quiver import QuiverKey
from matplotlib.table import Table
from matplotlib.text import Annotation, Text
from PIL import Image

from twothirds.widgets import style

AxesSpec = Mapping[str, Any] | Callable[[Figure], Any]
SMALLEST_DPI = 73  # where lettering of 11 points is 11 pixels
_CYCLES = "_get_lines", "_get_patches_for_fill"  # where axes keep the next colour to use
_MEASURERS = Axes, QuiverKey, Table  # and the labels of contours

# Callbacks may arrive on other threads, and all figures share matplotlib's settings and fonts.
_drawing = threading.RLock()


@dataclass(frozen=True)
class Screen:
    """The `width` that a figure has on the page, and the device's pixels to each of those."""

    width: float = np.inf
    ratio: float = style.DPI / style.SCREEN_DPI


class Canvas:
    """`axes` is the arguments of `Axes.set`, or a function that adds axes and returns them.

    A drawing that only adds to the axes is laid over a kept background. Any other is drawn whole,
    and the figure is then thrown away, so that nothing of it can linger.
    """

    def __init__(
        self,
        axes: AxesSpec,
        size: tuple[float, float] = style.SIZE,
        screen: Screen | None = None,
        finish: Callable[[Figure], None] = lambda _: None,  # called after each drawing
    ) -> None:
        self._spec, self._size, self.screen = axes, size, screen or Screen()
        self._finish, self._spoiled, self._always_whole = finish, True, False

    def _build(self) -> None:
        dpi = np.clip(self.screen.width / self._size[0], SMALLEST_DPI, style.SCREEN_DPI)
        size = min(self._size[0], self.screen.width / dpi), self._size[1]
        figure = self.figure = Figure(size, dpi * self.screen.ratio, layout="constrained")
        self._agg, spec = FigureCanvasAgg(figure), self._spec
        self.axes = spec(figure) if callable(spec) else figure.add_subplot(**spec)
        if style.is_narrow(figure) and size[0] < self._size[0] and figure.get_constrained_layout():
            _stack(figure)
        for text in (text for ax in figure.axes for text in ax.texts):
            text.set_in_layout(True)  # a label that stays gets room, unlike one that comes and goes
        self._unplaced = {ax: ax.get_position(original=True) for ax in figure.axes}
        self._always_whole |= any(ax.name == "3d" for ax in figure.axes)
        if (engine := figure.get_layout_engine()) and not self._always_whole:
            engine.execute(figure)
        self._layout = _layout(figure)
        self._fixed = {ax: ax.get_children() for ax in figure.axes}
        self._cycles = {ax: deepcopy({x: getattr(ax, x) for x in _CYCLES}) for ax in figure.axes}
        self._frame = [] if self._always_whole else self._describe_frame()
        self._backgrounds = dict[Any, Any]()
        self._watched = figure.findobj(lambda x: not isinstance(x, Axes | Figure))

    def paint(self, draw: Callable[[Any], Any]) -> tuple[Image.Image, Any]:
        """Call `draw(axes)`, and return the picture and its result."""
        with _drawing, matplotlib.rc_context(style.RC):
            self._build() if self._spoiled else self._clear()
            for artist in self._watched:
                artist.stale = False  # matplotlib sets this again on whatever is changed
            self._spoiled = True
            result = draw(self.axes)
            self._finish(self.figure)
            if not self._always_whole and self._must_precede_layout():
                self._always_whole = True
                return self.paint(draw)
            self._spoiled = self._always_whole or self._is_changed()
            if self._spoiled and self.figure.get_constrained_layout() and not self._always_whole:
                for ax in filter(Axes.get_in_layout, self._unplaced):  # start the layout afresh
                    ax.set(position=self._unplaced[ax], in_layout=True)
            return self._render(), result

    def render(self) -> Image.Image:
        """The latest drawing, as it now stands."""
        with _drawing, matplotlib.rc_context(style.RC):
            return self._render()

    def _render(self) -> Image.Image:
        self._agg.draw() if self._spoiled else self._lay_over()
        pixels, size = self._agg.buffer_rgba(), self._agg.get_width_height()
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX")

    def _added(self, ax: Axes) -> list[Artist]:
        fixed = set(self._fixed[ax])
        return [artist for artist in ax.get_children() if artist not in fixed]

    def _must_precede_layout(self) -> bool:
        """Did the drawing change the layout, or add a part that measures the axes as it is made?"""
        added = [artist for ax in self._fixed for artist in self._added(ax)]
        return (
            any(ax not in self._fixed for ax in self.figure.axes)
            or _layout(self.figure) != self._layout
            or any(isinstance(x, _MEASURERS) or getattr(x, "labelTexts", None) for x in added)
        )

    def _describe_frame(self) -> list[Any]:
        """What a drawing can change without marking any part of the figure as stale."""
        frame: list[Any] = [self.figure.get_children(), self.figure.bbox.bounds]
        for ax in self.figure.axes:
            frame += [ax.viewLim.bounds, ax.get_position().bounds, ax.get_aspect(), ax.axison]
            frame += [ax.get_visible(), ax.get_frame_on(), ax.get_box_aspect(), ax.margins()]
            frame += [set(self._fixed.get(ax, ())) - set(ax.get_children()), list(ax.child_axes)]
            for axis, free in (
                (ax.xaxis, ax.get_autoscalex_on()),
                (ax.yaxis, ax.get_autoscaley_on()),
            ):
                ticks = list(axis.get_majorticklocs())
                frame += [ticks, axis.get_major_formatter().format_ticks(ticks)]
                frame += [free and list(axis.get_data_interval())]
        return frame

    def _is_changed(self) -> bool:
        if any(artist.stale for artist in self._watched) or self._describe_frame() != self._frame:
            return True
        return self.figure.get_constrained_layout() and any(
            _sticks_out(artist, ax) for ax in self._fixed for artist in self._added(ax)
        )

    def _lay_over(self) -> None:
        for ax in self._fixed if style.is_narrow(self.figure) else ():
            for label in (x for x in self._added(ax) if isinstance(x, Annotation)):
                _keep_in_sight(label)
        over: list[Artist] = []  # what was added, and whatever matplotlib would draw on top of it
        for ax, fixed in self._fixed.items():
            frame = [ax.xaxis, ax.yaxis, *ax.spines.values()]
            apart = {ax.patch, *[x for x in fixed if isinstance(x, Text) and x not in ax.texts]}
            apart |= set(frame if not ax.axison else () if ax.get_frame_on() else frame[2:])
            shown = [x for x in ax.get_children() if x.get_visible() and x not in apart]
            in_order = sorted(shown * ax.get_visible(), key=Artist.get_zorder)
            over += dropwhile(set(fixed).__contains__, in_order)
        kept = frozenset(over).intersection(self._watched)
        if kept not in self._backgrounds:
            engine = self.figure.get_layout_engine()
            self.figure.set_layout_engine("none")
            for artist in over:
                artist.set_visible(False)
            self._agg.draw()
            for artist in over:
                artist.set_visible(True)
            self.figure.set_layout_engine(engine or "none")
            self._backgrounds[kept] = self._agg.copy_from_bbox(self.figure.bbox)
        self._agg.restore_region(self._backgrounds[kept])
        for artist in over:
            self.figure.draw_artist(artist)

    def _clear(self) -> None:
        for ax in self._fixed:
            for artist in self._added(ax):
                artist.remove()
            ax.containers.clear()
            vars(ax).update(deepcopy(self._cycles[ax]))


def _layout(figure: Figure) -> Any:
    return (engine := figure.get_layout_engine()) and (type(engine), engine.get())


def _sticks_out(artist: Artist, ax: Axes) -> bool:
    """Might matplotlib move the axes to make room for it?"""
    if not (artist.get_in_layout() and isinstance(artist, Text | Legend)):
        return artist.get_in_layout() and not artist.get_clip_on()
    box = artist.get_window_extent()
    return not (ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max))


def _keep_in_sight(label: Any) -> None:
    box, figure = label.get_window_extent(), label.figure
    if label.anncoords == "offset points":
        beyond = max(box.x1 + 2 - figure.bbox.x1, 0) + min(box.x0, 0)
        label.set_x(label.xyann[0] - beyond * 72 / figure.dpi)


def _stack(figure: Figure) -> None:
    """Put panels that stood side by side one under another."""
    places = list(dict.fromkeys(filter(None, (ax.get_subplotspec() for ax in figure.axes))))
    rows, columns = places[0].get_gridspec().get_geometry() if places else (1, 1)
    if columns > 1:
        grid = figure.add_gridspec(len(places), 1)
        figure.set_figheight(figure.get_figheight() / rows * (0.4 + 0.6 * len(places)))
        for ax in figure.axes:
            if place := ax.get_subplotspec():
                ax.set_subplotspec(grid[places.index(place)])
                ax.tick_params(labelleft=ax.yaxis.get_ticks_position() != "right", labelbottom=True)
