"""A figure on the page, with its handles and its moving marks. `picture.js` shows it."""

import io
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.ticker import LogFormatter, ScalarFormatter
from PIL import Image, ImageChops

from twothirds.widgets.canvas import Canvas

NIGHT = 17  # the grey of JupyterLab's dark theme


class Picture(anywidget.AnyWidget, ipywidgets.Image):
    """Places in `scene` are in the picture's own pixels, from its top left corner."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    scene = traitlets.Dict().tag(sync=True)
    dark = False

    def display(self, canvas: Canvas, image: Image.Image, handles: list[Any], moving: bool) -> None:
        artists = [x for ax in canvas.figure.axes for x in ax.get_children()]
        movers = [x for x in artists if hasattr(x, "arrival")]
        scene = {"size": image.size, "ratio": canvas.screen.ratio, "handles": handles}
        scene["areas"] = [_area(x) for x in artists if hasattr(x, "presses")]
        scene["turn"] = self.scene.get("turn", 0) + 1  # so that it always counts as changed
        if moving and movers:
            scene["marks"] = [m for x in movers if isinstance(x, Line2D) for m in _marks(x)]
            for artist in movers:
                artist.set_visible(False)
            scene["before"] = self._encode(canvas.render())
        with self.hold_sync():
            self.value, self.scene = self._encode(image), scene

    def _encode(self, image: Image.Image) -> bytes:
        """A fine JPEG takes a fifth of a PNG's time to make, and the eye cannot tell them apart."""
        shown = _for_the_dark(image) if self.dark else image
        shown.save(file := io.BytesIO(), "jpeg", quality=95, subsampling=0)
        return file.getvalue()


def _for_the_dark(image: Image.Image) -> Image.Image:
    """Swap light and dark, but keep each hue and its strength: yellow stays yellow."""
    red, green, blue = bands = image.split()
    high = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    low = ImageChops.darker(ImageChops.darker(red, green), blue)
    floor = ImageChops.invert(high)
    swapped = [ImageChops.add(ImageChops.subtract(band, low), floor) for band in bands]
    return Image.merge("RGB", swapped).point(
        [NIGHT + n * (255 - NIGHT) // 255 for n in range(256)] * 3
    )


def on_page(ax: Any, points: Any, transform: Any = None) -> Any:
    return (transform or ax.transData).transform(points) * (1, -1) + (0, int(ax.figure.bbox.height))


def _area(area: Any) -> dict[str, Any]:
    """The attributes of an SVG rectangle."""
    box = area.get_window_extent()
    place = {"x": box.xmin, "y": area.figure.bbox.height - box.ymax, "data-press": area.presses}
    return place | {"width": abs(box.width), "height": abs(box.height)}


def _marks(line: Any) -> list[dict[str, Any]]:
    """A dot for each marker, or else one stroke through them all."""
    (*origin, after), ends = line.arrival, line.get_xydata()
    given = zip(origin, ends.T, strict=True)
    starts = np.column_stack([x if o is None else np.broadcast_to(o, len(x)) for o, x in given])
    starts, ends = (on_page(line.axes, x, line.get_transform()) for x in (starts, ends))
    kept = np.isfinite(starts + ends).all(axis=1)
    ends, shifts = ends[kept], (starts - ends)[kept]
    dots = line.get_linestyle() == "None"
    width = (line.get_markersize() if dots else line.get_linewidth()) * line.figure.dpi / 72
    look = {"colour": to_hex(line.get_color()), "width": width}
    parts = [[n, n] for n in range(len(ends))] if dots or len(ends) < 2 else [[*range(len(ends))]]
    return [
        {"path": [*ends[part].flat], "from": [*shifts[part].mean(axis=0)], **look}
        | {"after": after + 0.25 * part[0] / len(ends)}
        for part in parts
    ]


def read_off(ax: Axes, x: float, y: float) -> str:
    """The values at a place, or at a drawn point beside it, under the names of the axes."""
    lines = [line.get_xydata() for line in ax.lines if line.get_transform() is ax.transData]
    dots = [x.get_offsets() for x in ax.collections if x.get_offset_transform() is ax.transData]
    points = np.concatenate([*lines, *dots, [(x, y)]])
    gaps = np.hypot(*(on_page(ax, points) - on_page(ax, (x, y))).T)
    gaps[-1] = ax.figure.dpi / 8
    said = []
    for axis, value in zip((ax.xaxis, ax.yaxis), points[np.nanargmin(gaps)], strict=True):
        numeric = isinstance(axis.get_major_formatter(), ScalarFormatter | LogFormatter)
        if ax.axison and axis.get_visible() and numeric and len(axis.get_majorticklocs()):
            form = ".3g" if abs(value) < 100 else ".0f" if abs(value) < 10_000 else ",.0f"
            said.append(f"{axis.get_label_text()}: {value:{form}}".removeprefix(": "))
    return "\n".join(said)
