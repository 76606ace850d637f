"""What the "our class" widgets share: their sources, their groups, and saving the answers."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import ipywidgets
from matplotlib.figure import Figure

from twothirds._checks import InputError
from twothirds.classroom import Poll
from twothirds.classroom.activities import Activity
from twothirds.classroom.export import is_simulated, remembered
from twothirds.classroom.live.opening import game_of, is_poll
from twothirds.classroom.readers import read_sheet
from twothirds.classroom.reading.account import Account, Doubt, Hints
from twothirds.classroom.reading.answers import Choices, Kind
from twothirds.classroom.results import by_group
from twothirds.sheets import Book
from twothirds.widgets import style
from twothirds.widgets.classroom.intake import Intake, opened
from twothirds.widgets.classroom.saving import Saver
from twothirds.widgets.controls import menu, row, show
from twothirds.widgets.explorer import Explorer

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | Poll | pd.DataFrame"
Columns = str | Sequence[str] | None
EACH, POOLED = "each by itself", "all pooled"
COLOURS = (style.YOU, style.PURPLE, "#7A4B2A", "#5B3FA0", style.ORANGE, style.GREY)  # of groups
DRAWN, LISTED = len(COLOURS), 300  # groups in one figure, and in a menu or a table


class ClassAnswers(Explorer):
    """Names appear only in live HTML: never in the picture or the sentence, which are saved."""

    _example: ClassVar[str]
    _columns: ClassVar[Sequence[str]] = ("player", "round", "choice")
    _suits: ClassVar[tuple[type, ...]]  # the activities whose polls this can show

    def __init__(
        self,
        activity: Activity,
        axes: Callable[..., Any],
        controls: Mapping[str, Any] | None = None,
    ) -> None:
        """`axes` takes a figure and then each part of the `_frame`."""
        self._axes, self._framed = axes, tuple[Any, ...]()
        self._activity = self._own = activity
        self._insisted: dict[str, Any] = {}  # settings that no file may overrule
        self._noted: dict[str, Any] = {}  # what the last file or table said of itself
        self._answers: pd.DataFrame | None = None
        self._earlier: pd.DataFrame | None = None
        self._groups: dict[str, pd.DataFrame] = {}
        self._unsettled = False  # is a sheet on show that has given no answers yet?
        self._headline, self._group = ipywidgets.HTML(), menu("Groups", [EACH])
        self._lift = ipywidgets.Button(description="Take it off", layout={"width": "auto"})
        super().__init__(
            self._paint,
            {**(controls or {}), "group": self._group},
            axes=self._lay_out,
            size=(9, 3.8),
        )
        self._saver = Saver(self, self._to_save)
        self._lift.on_click(self._guard(self._forget_earlier))
        intake = self._intake = Intake(self, self._meet, self._read, self._table, self._take)
        self._inputs = intake.inputs
        self._tools = row(
            self._row,
            self._uploader("Lay an earlier class over", self._read_earlier),
            self._lift,
            *self._saver.buttons,
        )
        reading = [intake.options, intake.account, intake.sheet, intake.notes]
        self._arrange([self._inputs], [*reading, self._headline, self._image])
        self.children += (self._tools, self._saver.note)
        self._fit_a_slide(self._image)
        intake.sheet.layout.flex = "0 1 auto"
        self._take(None)

    def _adopt(self, activity: Any) -> None:
        self._activity = activity

    def _kind(self) -> Kind:
        return Choices()

    def _playable(self) -> bool:
        return True  # its inputs are not among the controls that Explorer counts

    def _frame(self) -> tuple[Any, ...]:
        """All that the axes depend on. They are kept for as long as it stays the same."""
        return ()

    def _lay_out(self, figure: Figure) -> Any:
        simulated, *frame = self._framed
        axes = self._axes(figure, *frame)
        title = "simulated students" + "\n" * style.is_narrow(figure)  # clear of other titles
        axes[0].set_title(title * simulated, color=style.GREY, fontsize=12)
        return axes

    def _put_up(self, drawing: Any) -> None:
        tables = [table for table in (self._answers, self._earlier) if table is not None]
        if (framed := (any(map(is_simulated, tables)), *self._frame())) != self._framed:
            self._framed, self._canvas = framed, self._new_canvas(self._canvas.screen)
        super()._put_up(drawing)

    def _draw_answers(self, axes: Any, groups: dict[str, pd.DataFrame], **values: Any) -> str:
        """`groups` is empty until there are answers. A whole class is one group, named ""."""
        raise NotImplementedError

    def _check(self, answers: pd.DataFrame) -> None:
        """Raise `InputError` if these answers are not for this widget."""
        if not set(self._columns) <= set(answers.columns):
            *most, last = self._columns
            raise InputError(f"The table needs the columns {', '.join(most)} and {last}.")

    def _note(self, noted: dict[str, Any]) -> None:
        """Score by the rules that answers bring with them, for as long as they are on show."""
        brought = [{k: x[k] for k in self._own._scored_by if k in x} for x in (self._noted, noted)]
        if any(brought):
            own: Any = self._own
            self._adopt(replace(own, **brought[1] | self._insisted))
        self._noted = noted

    def _meet(self, book: Book) -> None:
        self._note(remembered(book))

    def _read(self, book: Book, hints: Hints) -> Account:
        return read_sheet(book, self._kind(), hints)

    def _table(self, account: Account, notes: list[str]) -> pd.DataFrame:
        answers = self._review(account, notes)
        answers.attrs = dict(self._noted)
        self._check(answers)
        return answers

    def _review(self, account: Account, notes: list[str]) -> pd.DataFrame:
        """What was read, as this widget should take it. Any doubts are added to `notes`."""
        return account.table()

    def _paint(self, axes: Any, group: str | int, **values: Any) -> str:
        show(self._lift, self._earlier is not None)
        groups, remark = self._groups, ""
        if group == POOLED and self._answers is not None:
            groups, remark = {"": self._answers}, f"{len(groups):,} groups, pooled. "
        elif isinstance(group, int):
            groups = dict([[*groups.items()][group]])
        elif len(groups) > DRAWN:
            remark = f"The figure shows the first {DRAWN} of {len(groups):,} groups. "
        sentence = self._draw_answers(axes, groups, **values)
        if self._unsettled:
            return "Nothing is scored until the message above the sheet is settled."
        return "Simulated students. " * self._framed[0] + remark + sentence

    def _load(
        self, source: Source | None, earlier: Source | None, hints: Hints, game: int | None
    ) -> Self:
        if source is not None:
            answers, activity = self._from_poll(source, game)
            try:
                if answers is None:
                    self._intake.open(Path(str(source)), hints)
                else:
                    self._note(answers.attrs)
                    self._adopt(activity or self._activity)  # a poll knows its own rules
                    self._take(answers)
            except Doubt:
                self._guard(self._intake.read)()  # the question goes on the page
                self.sentence = (
                    "The file can be read in more than one way. Run this cell to choose."
                )
        if earlier is not None:
            asking = self.sentence * bool(self.advice)
            self._earlier = self._from_poll(earlier, None)[0]
            self._read_earlier(Path(str(earlier))) if self._earlier is None else self.redraw()
            self.sentence = asking or self.sentence
        return self

    def _from_poll(self, source: Source, game: int | None) -> tuple[Any, Activity | None]:
        """A table, or a poll's answers and activity: by default, of its last game that suits."""
        activity = None
        if is_poll(source):
            answers, activity = game_of(source, self._suits, game)
        elif isinstance(source, str | os.PathLike):
            return None, None
        elif not hasattr(answers := source, "columns"):
            raise TypeError(
                f"source must be a path, a poll or a table, not {type(source).__name__}."
            )
        if not len(answers):
            raise InputError("There are no answers to show: no round with answers has closed.")
        self._check(answers)
        return answers, activity

    def _show_alone(self, answers: pd.DataFrame) -> None:
        """Within the console, which has its own answers and its own buttons to save them."""
        for widget in self._inputs, *self._saver.buttons:
            show(widget, False)
        self._take(answers)

    def _take(self, answers: pd.DataFrame | None, **values: Any) -> None:
        before, chosen = [*self._groups], self._group.value
        self._answers, self._headline.value, self._changing = answers, "", True
        self._groups = {} if answers is None else by_group(answers)
        self._saver.forget()
        names = [(name, n) for n, name in enumerate(self._groups)][:LISTED]
        self._group.options = [(EACH, EACH), (POOLED, POOLED), *names]
        self._unsettled = answers is None and bool(self._intake.sheet.view)
        busy, box = self._unsettled or answers is not None, self._intake.pasted
        box.rows, box.placeholder = (1, "Paste other answers here") if busy else (3, self._example)
        show(self._group, len(names) > 1)
        show(self._tools, answers is not None)
        self.set_values(group=chosen if before == [*self._groups] else EACH, **values)

    def _read_earlier(self, file: bytes | Path) -> None:
        account = self._read(book := Book(opened(file)), Hints())
        if isinstance(account.error, Doubt):
            raise InputError(
                f"The earlier class's file raises a question. {account.error.question} Upload it "
                "as your class, answer the question, press Save as CSV, and lay that file over."
            )
        self._earlier = self._table(account, notes := account.notes())
        self._earlier.attrs = remembered(book)
        if notes:
            self._intake.tell([f"Earlier class: {note}" for note in notes])
        self.redraw()

    def _forget_earlier(self) -> None:
        self._earlier = None
        self.redraw()

    def _to_save(self) -> tuple[pd.DataFrame, str]:
        assert self._answers is not None
        needless = ["group"] * (len(self._groups) == 1 and "group" in self._answers)
        table = self._answers.drop(columns=needless)
        table.attrs = {**self._activity._rules(), "simulated": is_simulated(self._answers)}
        return table, self._activity.name
