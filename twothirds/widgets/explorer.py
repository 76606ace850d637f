"""The interactive figure: controls, a picture, and a sentence that states the result."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets
from PIL import Image

from twothirds.widgets import markup, still, style
from twothirds.widgets.canvas import AxesSpec, Canvas
from twothirds.widgets.controls import row, show, text_box
from twothirds.widgets.panel import Panel
from twothirds.widgets.question import Question, read_number


class Explorer(Panel):
    """A figure that follows its controls.

    `draw(ax, **values)` gets the value of each of the `controls` by name, draws with ordinary
    matplotlib calls, and returns a sentence that states the result. `axes` holds the arguments of
    `Axes.set`, or is a function that adds axes to a figure and returns them. Drawing is quickest
    when `draw` leaves limits, ticks and titles as they were.

    With a `question`, nothing else shows until the reader answers, and `draw` gets `answer` too.

    >>> def draw(ax, slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The line rises by {slope}."
    >>> line = Explorer(draw, {"slope": ipywidgets.IntSlider(2, max=5)}, axes={"ylim": (0, 5)})
    >>> line.controls["slope"].value = 4
    >>> line.sentence
    'The line rises by 4.'
    """

    def __init__(
        self,
        draw: Callable[..., str],
        controls: Mapping[str, Any] | None = None,
        *,
        axes: AxesSpec | None = None,
        size: tuple[float, float] = style.SIZE,
        question: Question | None = None,
    ) -> None:
        super().__init__()
        self.controls = dict(controls or {})
        self._draw, self._question = draw, question
        self._canvas = Canvas(axes or {}, size)
        self._answer: dict[str, float | str] = {}
        self._latest: Image.Image | None = None
        self._changing = False
        width = f"{size[0] * style.SCREEN_DPI:.0f}px"
        layout = {"width": width, "max_width": "100%", "margin": "4px 0", "object_fit": "contain"}
        self._image = ipywidgets.Image(format="png", layout=layout)
        self._buttons = row()  # a row within the row, so that they wrap together
        self._row = row(*self.controls.values(), self._buttons)
        for control in self.controls.values():
            self._watch(control, self.redraw)
        self._arrange([*(self._ask(question) if question else []), self._row], [self._image])
        if style.SIZE[1] < size[1] <= 5:  # tall enough to need it, yet not too tall for any slide
            self._fit_a_slide(self._image)
        self.redraw()  # unguarded, so that a broken figure fails its cell

    def redraw(self) -> None:
        """Draw the figure for the controls as they stand."""
        with self._lock:
            waiting = self._question is not None and not self._answer
            show(self._row, not waiting)
            show(self._image, not waiting)
            if self._question and waiting:
                self.sentence = " ".join(
                    [self._question.text, " · ".join(self._question.options)]
                ).strip()
            elif not self._changing:
                values = {name: control.value for name, control in self.controls.items()}
                draw = partial(self._draw, **values, **self._answer)
                self._latest, sentence = self._canvas.paint(draw)
                self._image.value = still.encode(self._latest)
                self._say(sentence or "")

    def set_values(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        with self._lock:
            self._changing = True
            try:
                for name, value in values.items():
                    self.controls[name].value = value
            finally:
                self._changing = False
            self.redraw()

    def add_button(self, label: str, action: Callable[[], object], primary: bool = False) -> Any:
        """Add a button that calls `action()` and then redraws. Slow work belongs behind one."""

        def act() -> None:
            action()
            self.redraw()

        button = self._button(label, act, primary)
        self._buttons.children += (button,)
        return button

    def _ask(self, question: Question) -> list[Any]:
        def lock_in(answer: float | str) -> None:
            self._answer = {"answer": answer}
            for button in buttons:
                button.disabled = True
                button.button_style = "primary" if button.description == answer else ""
            self.redraw()

        def lock_in_number() -> None:
            lock_in(read_number(box.value, question.limits))
            show(buttons[0], False)
            box.description = "Try another"

        if question.options:
            inputs = buttons = [self._button(o, partial(lock_in, o)) for o in question.options]
        else:
            box = text_box("Your answer", "{:g} to {:g}".format(*question.limits))
            self._watch(box, lock_in_number)
            buttons = [self._button("Lock it in", lock_in_number, primary=True)]
            inputs = [box, *buttons]
        text = markup.paragraph(question.text, "font-size:18px;font-weight:600", role="note")
        return [ipywidgets.HTML(text), row(*inputs).add_class("twothirds-question")]

    def _picture(self) -> Image.Image | None:
        return self._latest

    def _playable(self) -> bool:
        return bool(self.controls or self._buttons.children or self._question)
