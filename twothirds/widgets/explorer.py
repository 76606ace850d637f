"""The interactive figure: controls, a picture, and a sentence that states the result."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets
from PIL import Image

from twothirds import _checks
from twothirds.widgets import markup, style
from twothirds.widgets.canvas import AxesSpec, Canvas, Screen
from twothirds.widgets.controls import row, show, text_box
from twothirds.widgets.panel import Panel
from twothirds.widgets.picture import Picture, read_off
from twothirds.widgets.question import Question, read_number
from twothirds.widgets.touch import Handle, handles_on

WIDEST = style.SIZE[0] * style.SCREEN_DPI


class Explorer(Panel):
    """A figure that follows its controls.

    `draw(ax, **values)` gets the value of each of the `controls` by name, draws with ordinary
    matplotlib calls, and returns a sentence that states the result. `axes` holds the arguments of
    `Axes.set`, or is a function that adds axes to a figure and returns them. Drawing is quickest
    when `draw` leaves limits, ticks and titles as they were. It is called again whenever the width
    or the theme changes, so seed any random numbers inside it.

    `draw` can put a `handle` on the figure. Under the pointer it shows `hover(ax, x, y)`, or else
    the values there. With a `question`, nothing else shows until the reader answers, and `draw`
    gets `answer` too.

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
        hover: Callable[[Any, float, float], str] = read_off,
    ) -> None:
        super().__init__()
        self.controls = dict(controls or {})
        self._draw, self._question, self._hover = draw, question, hover
        self._new_canvas = partial(Canvas, axes or {}, size, finish=self._make_room)
        self._canvas, self._handles = self._new_canvas(), dict[str, Handle]()
        self._answer: dict[str, float | str] = {}
        self._drawing: Callable[[Any], Any] = lambda _: ""  # the latest that succeeded
        self._latest: Image.Image | None = None
        self._still: Image.Image | None = None
        self._changing = self._pressed = False
        self._image = Picture()
        self._image.on_msg(lambda _, request, __: self._image.send(self._reply(request)))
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
                    [self._question.text, " · ".join(map(str, self._question.options))]
                ).strip()
            elif not self._changing:
                values = {name: control.value for name, control in self.controls.items()}
                self._put_up(partial(self._draw, **values, **self._answer))

    def _make_room(self, figure: Any) -> None:
        for handle in handles_on(figure).values():
            handle.make_room(self.controls)

    def _put_up(self, drawing: Callable[[Any], Any]) -> None:
        self._latest, sentence = self._canvas.paint(drawing)
        self._drawing, self._handles = drawing, handles_on(self._canvas.figure)
        described = [x.describe(self.controls, self._hover) for x in self._handles.values()]
        self._image.display(self._canvas, self._latest, described, self._pressed)
        self._say("" if sentence is None else str(sentence))

    def drag(self, name: str, x: float | None = None, y: float | None = None) -> None:
        """Move the handle with this name, as a reader would."""
        handle = self._handles[_checks.one_of("name", name, self._handles)]
        self.set_values(**handle.moved_to(self.controls, x, y))

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        """The page sends nothing more until it has a reply, so even a failure must give one."""
        with self._lock:
            try:
                if "screen" in request:
                    self._fit(Screen(*request["screen"]), request["dark"])
                elif "hover" in request:
                    return {"tip": self._tip(*request["hover"])}
                elif handle := self._handles.get(request.get("drag") or request.get("nudge", "")):
                    place = handle.asked(self.controls, request.get("at"), request.get("by"))
                    self._guard(partial(self.drag, handle.name, *place))()
            except Exception as error:
                self._show_error(error)
        return {}

    def _tip(self, x: float, y: float) -> str:
        point = x, self._canvas.figure.bbox.height - y
        under = [ax for ax in self._canvas.figure.axes if ax.bbox.contains(*point)]  # such as twins
        said = [self._hover(ax, *ax.transData.inverted().transform(point)) for ax in under]
        return "\n".join(dict.fromkeys(filter(None, said)))

    def _fit(self, screen: Screen, dark: bool) -> None:
        screen = Screen(max(min(screen.width, WIDEST), 200), min(screen.ratio, 3))
        if (screen, dark) != (self._canvas.screen, self._image.dark):
            self._canvas, self._image.dark = self._new_canvas(screen), dark
            if self._latest:
                self._put_up(self._drawing)
                show(self._bar, False)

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
            self._reveal()

        button = self._button(label, act, primary)
        self._buttons.children += (button,)
        return button

    def _reveal(self) -> None:
        self._pressed = True
        try:
            self.redraw()
        finally:
            self._pressed = False

    def _ask(self, question: Question) -> list[Any]:
        def lock_in(answer: float | str) -> None:
            self._answer = {"answer": answer}
            for button in buttons:
                button.disabled = True
                button.button_style = "primary" if button.description == str(answer) else ""
            self._reveal()

        def lock_in_number() -> None:
            lock_in(read_number(box.value, question.limits))
            show(buttons[0], False)
            box.description = "Try another"

        if question.options:
            inputs = buttons = [self._button(str(o), partial(lock_in, o)) for o in question.options]
        else:
            box = self._box = text_box("Your answer", "{:g} to {:g}".format(*question.limits))
            self._watch(box, lock_in_number)
            buttons = [self._button("Lock it in", lock_in_number, primary=True)]
            inputs = [box, *buttons]
        text = markup.paragraph(question.text, "font-size:18px;font-weight:600", role="note")
        return [ipywidgets.HTML(text), row(*inputs).add_class("twothirds-question")]

    def _keep_still(self) -> None:
        self._still = self._latest

    def _picture(self) -> Image.Image | None:
        if self._still:
            return self._still
        if self._latest and self._canvas.screen != Screen():  # a still is the same on any screen
            return self._new_canvas().paint(self._drawing)[0]
        return self._latest

    def _playable(self) -> bool:
        return bool(self.controls or self._buttons.children or self._question)
