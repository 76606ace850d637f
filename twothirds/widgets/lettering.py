"""Quick labels. Matplotlib's text is half the cost of a redraw; Pillow's is far cheaper."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Annotation
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

PLAIN = {"ha", "va", "size", "fontsize", "weight", "fontweight", "annotation_clip"}
_ACROSS = {"left": 0, "center": 0.5, "right": 1}  # of the text's width
_BASELINE = {"top": -0.76, "center": -0.26, "bottom": 0.24, "baseline": 0}  # in ems, for DejaVu


@lru_cache
def font(pixels: float, weight: Any = "normal") -> ImageFont.FreeTypeFont:
    """The figures' typeface, for Pillow."""
    file = str(findfont(FontProperties(family=["DejaVu Sans"], weight=weight)))
    return ImageFont.truetype(file, pixels)


@lru_cache(maxsize=512)
def _ink(text: str, weight: Any, pixels: float) -> tuple[NDArray[np.uint8], int, int]:
    """The text's opacity from the bottom row up, and that corner's offset from the baseline."""
    face = font(pixels, weight)
    left, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    sheet = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(sheet).text((-left, -top), text, 255, face, anchor="ls")
    return np.asarray(sheet)[::-1], left, -bottom


class Label(Annotation):
    """An annotation in data coordinates, offset in points, with only the options in `PLAIN`."""

    def draw(self, renderer: Any) -> None:
        """Stamp the text with Pillow, or leave it to matplotlib if it is not one plain line."""
        text, up = self.get_text(), self.get_verticalalignment()
        if not isinstance(renderer, RendererAgg) or "\n" in text or up not in _BASELINE:
            super().draw(renderer)
            return
        ax: Any = self.axes
        point = ax.convert_xunits(self.xy[0]), ax.convert_yunits(self.xy[1])
        x, y = ax.transData.transform(point) + np.multiply(self.xyann, renderer.dpi / 72)
        if self.get_visible() and abs(x) + abs(y) < 10**5:
            pixels = float(self.get_fontsize()) * renderer.dpi / 72
            ink, left, bottom = _ink(text, self.get_fontweight(), pixels)
            colour = np.multiply(to_rgba(self.get_color()), 255)
            stamp = np.full((*ink.shape, 4), colour.round(), np.uint8)
            stamp[..., 3] = ink * (colour[3] / 255)
            x += left - _ACROSS[self.get_horizontalalignment()] * ink.shape[1]
            y += bottom + _BASELINE[up] * pixels
            renderer.draw_image(renderer.new_gc(), round(x), round(y), stamp)
