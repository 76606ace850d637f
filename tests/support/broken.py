"""Widgets that are broken on purpose, to show that the tests would notice."""

import nbformat

_WIDGET = """
import ipywidgets
from twothirds import widgets

def draw(ax, x):
    return f"x is {{{result}}}."

explorer = widgets.Explorer(draw, {{"x": ipywidgets.IntSlider(5, description="x")}})
{extra}
explorer
"""
SOUND = _WIDGET.format(result="x", extra="")
BREAKS_AT_ONCE = _WIDGET.format(result="x // 0", extra="")
WRONG_NUMBER = _WIDGET.format(result="x + 1", extra="")
BREAKS_WHEN_MOVED = _WIDGET.format(result="x // (x == 5)", extra="")
BREAKS_AT_THE_END = _WIDGET.format(result="x // (x < 100)", extra="")
MOVES_NOTHING = _WIDGET.format(result="5", extra="")
BROKEN_BUTTON = _WIDGET.format(result="x", extra="explorer.add_button('Go', lambda: 1 / 0)")


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_code_cell(source, metadata=slide) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path
