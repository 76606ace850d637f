"""Controls in the course's style: whole labels, and rows that wrap on a narrow screen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import ipywidgets


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider of whole numbers if `step` is an int, and of decimals otherwise."""
    kind = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **_sliding(label))


def steps(label: str, value: Any, options: Iterable[Any] | Mapping[str, Any]) -> Any:
    """A slider over chosen values, such as fractions or powers of ten."""
    return ipywidgets.SelectionSlider(options=_pairs(options), value=value, **_sliding(label))


def toggles(options: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Any:
    """A row of buttons with one pressed: the first, unless `value` says otherwise."""
    pairs = _pairs(options)
    return ipywidgets.ToggleButtons(
        options=pairs,
        value=pairs[0][1] if value is None else value,
        style={"button_width": "auto"},
        layout={"margin": "2px 16px 2px 0"},
    )


def menu(label: str, options: Sequence[str], value: str | None = None) -> Any:
    """A drop-down list, for more options than a row of toggles can hold."""
    return ipywidgets.Dropdown(
        options=options,
        value=value or options[0],
        description=label,
        style={"description_width": "initial"},
        layout={"width": "auto", "margin": "2px 16px 2px 2px"},
    )


def checkbox(label: str, value: bool = False) -> Any:
    """A box to tick, no wider than its label."""
    layout = {"width": "auto", "margin": "2px 16px 2px 2px"}
    return ipywidgets.Checkbox(value, description=label, indent=False, layout=layout)


def text_box(label: str, placeholder: str = "") -> Any:
    """A box whose value changes on Enter or on leaving it, so never halfway through a word."""
    return ipywidgets.Text(
        description=label,
        placeholder=placeholder,
        continuous_update=False,
        style={"description_width": "initial"},
    )


def row(*children: Any) -> Any:
    """Widgets side by side, wrapping when they run out of room."""
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def show(widget: Any, visible: bool) -> None:
    """Show a widget, or hide it and give up its room."""
    widget.layout.display = "" if visible else "none"  # on the website, None is never sent


def nearest(control: Any, value: Any) -> Any:
    """The setting of a slider, or of a list of numbers, that is closest to `value`."""
    if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider) and control.step:
        steps = round((value - control.min) / control.step)
        return round(min(max(control.min + steps * control.step, control.min), control.max), 10)
    if isinstance(value, int | float) and value not in getattr(control, "_options_values", [value]):
        return min(control._options_values, key=lambda option: abs(option - value))
    return value  # any other control keeps it within bounds


def ends(control: Any) -> tuple[Any, Any]:
    """The lowest and highest settings, or the present one if the control has no bounds."""
    if isinstance(control, ipywidgets.FloatLogSlider):
        return control.base**control.min, control.base**control.max
    if hasattr(control, "max"):
        return control.min, control.max
    options = getattr(control, "_options_values", [control.value])
    return min(options), max(options)


def stepped(control: Any, by: int) -> Any:
    """The setting that is `by` steps further on."""
    if isinstance(control, ipywidgets.FloatLogSlider):
        return control.value * control.base ** (by * control.step)
    if hasattr(control, "step"):
        return control.value + by * (control.step or 1)
    return control._options_values[min(max(control.index + by, 0), len(control.options) - 1)]


def _pairs(options: Iterable[Any] | Mapping[str, Any]) -> list[tuple[str, Any]]:
    return list(options.items()) if isinstance(options, Mapping) else [(str(o), o) for o in options]


def _sliding(label: str) -> dict[str, Any]:
    width = max(70, 7 * len(label) + 10)
    return {
        "description": label,
        "style": {"description_width": f"{width}px"},
        "layout": {"flex": f"1 1 {width + 205}px", "max_width": f"min(98%, {width + 350}px)"},
    }
