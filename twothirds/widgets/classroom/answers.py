"""What the "our class" widgets share: taking answers in, reporting on them, and saving them."""

from __future__ import annotations

import io
import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import ipywidgets

from twothirds._checks import InputError
from twothirds.classroom import AmbiguousColumns, Poll, export_answers
from twothirds.classroom.activities import Activity
from twothirds.classroom.export import is_simulated
from twothirds.classroom.live.opening import stored_results
from twothirds.widgets import markup, style
from twothirds.widgets.canvas import AxesSpec
from twothirds.widgets.controls import row, show
from twothirds.widgets.explorer import Explorer

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | Poll | pd.DataFrame"
Columns = str | Sequence[str] | None
MOST_NOTES = 1000  # more would stall the page


def free_name(path: Path) -> Path:
    """`path`, or the same with a number added if that is taken."""
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())


class ClassAnswers(Explorer):
    """Names appear only in live HTML: never in the picture or the sentence, which are saved."""

    _example: ClassVar[str]
    _answer_column: ClassVar[str] = "choice"
    _suits: ClassVar[tuple[type, ...]]  # the activities whose polls this can show
    _reader: ClassVar[Callable[..., tuple[pd.DataFrame, list[str]]]]

    def __init__(
        self, activity: Activity, axes: AxesSpec, controls: Mapping[str, Any] | None = None
    ) -> None:
        self._activity = activity
        self._answers: pd.DataFrame | None = None
        self._earlier: pd.DataFrame | None = None
        self._file: bytes | Path = b""
        self._headline, self._notes = ipywidgets.HTML(), ipywidgets.HTML()
        super().__init__(self._paint, controls, axes=axes, size=(9, 3.8))

        self._pasted = ipywidgets.Textarea(placeholder=self._example, layout={"width": "320px"})
        score = self._button("Score them", lambda: self._read(self._pasted.value.encode()), True)
        self._inputs = row(self._pasted, score, self._uploader("Upload a file", self._read))
        self._columns = ipywidgets.SelectMultiple(layout={"width": "70%"})
        self._chooser = row(self._columns, self._button("Use these columns", self._choose))
        self._tools = row(
            self._row,
            self._uploader("Lay an earlier class over", self._read_earlier),
            self._button("Save as CSV", partial(self._save, anonymous=False)),
            self._button("Save without names", partial(self._save, anonymous=True)),
        )
        self._arrange([self._inputs], [self._chooser, self._notes, self._headline, self._image])
        self.children += (self._tools,)
        self._fit_a_slide(self._image)
        self._take(None)

    def _playable(self) -> bool:
        return True  # its inputs are not among the controls that Explorer counts

    def _draw_answers(self, axes: Any, **values: Any) -> str:
        raise NotImplementedError

    def _check(self, answers: pd.DataFrame) -> None:
        """Raise `InputError` if these answers are not for this widget."""
        if not {"player", "round", self._answer_column} <= set(answers.columns):
            raise InputError(
                f"The table needs the columns player, round and {self._answer_column}."
            )

    def _review(self, answers: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
        """What was read, as this widget should take it. Any doubts are added to `notes`."""
        return answers

    def _paint(self, axes: Any, **values: Any) -> str:
        tables = [table for table in (self._answers, self._earlier) if table is not None]
        simulated = any(map(is_simulated, tables))
        axes[0].set_title("simulated students" * simulated, color=style.GREY, fontsize=12)
        return "Simulated students. " * simulated + self._draw_answers(axes, **values)

    def _load(
        self, source: Source | None, earlier: Source | None, column: Columns, sheet: str | None
    ) -> Self:
        if earlier is not None:
            self._earlier = self._from_poll(earlier)[0]
            if self._earlier is None:
                self._read_earlier(Path(str(earlier)))
        if source is not None:
            answers, self._activity = self._from_poll(source)
            if answers is None:
                self._read(Path(str(source)), column, sheet)
            else:
                self._take(answers)
        return self

    def _from_poll(self, source: Source) -> tuple[pd.DataFrame | None, Activity]:
        """The answers and the settings of a poll, its file or a table. None for other files."""
        if isinstance(source, Poll):
            answers, activity = source.results(), source._activity
        elif isinstance(source, str | os.PathLike):
            if Path(source).suffix != ".poll":
                return None, self._activity
            answers, activity = stored_results(Path(source))
        elif hasattr(source, "columns"):
            answers, activity = source, self._activity
        else:
            raise TypeError(
                f"source must be a path, a poll or a table, not {type(source).__name__}."
            )
        if not isinstance(activity, self._suits):
            raise InputError(f"This is a poll of {activity.name!r}, which another widget shows.")
        if answers.empty:
            raise InputError("There are no answers to show: no round with answers has closed.")
        self._check(answers)
        return answers, activity

    def _take(self, answers: pd.DataFrame | None) -> None:
        self._answers, self._headline.value = answers, ""
        self._pasted.rows = 3 if answers is None else 1  # the results need the room
        show(self._chooser, False)
        show(self._tools, answers is not None)
        self.redraw()

    def _uploader(self, label: str, read: Callable[[bytes], object]) -> Any:
        upload = ipywidgets.FileUpload(description=label, layout={"width": "auto"})
        self._watch(upload, lambda: upload.value and read(bytes(upload.value[0]["content"])))
        return upload

    def _parse(
        self, file: bytes | Path, column: Columns = None, sheet: str | None = None
    ) -> pd.DataFrame:
        opened = file if isinstance(file, Path) else io.BytesIO(file)
        answers, notes = type(self)._reader(opened, column, sheet=sheet)
        self._check(answers)
        answers = self._review(answers, notes)
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [
                f"And {len(notes) - MOST_NOTES:,} more: the reader lists them all."
            ]
        report = markup.callout("\n".join(notes), style.ORANGE)
        self._notes.value = markup.scrolling(report, 85)
        return answers

    def _read(self, file: bytes | Path, column: Columns = None, sheet: str | None = None) -> None:
        self._file, self._notes.value = file, ""
        self._take(None)  # so that the last class cannot be mistaken for this one
        try:
            self._take(self._parse(file, column, sheet))
        except AmbiguousColumns as doubt:
            self._columns.options = [(f"{k}: {text}", k) for k, text in doubt.columns.items()]
            show(self._chooser, True)
            raise

    def _read_earlier(self, file: bytes | Path) -> None:
        self._earlier = self._parse(file)
        self.redraw()

    def _choose(self) -> None:
        if not self._columns.value:
            raise InputError("Click a column first. Hold Ctrl or ⌘ to pick one for each round.")
        self._read(self._file, self._columns.value)

    def _save(self, anonymous: bool) -> None:
        assert self._answers is not None
        path = free_name(Path(f"{self._activity.name}{'-anonymous' * anonymous}.csv"))
        try:
            export_answers(self._answers, path, anonymous=anonymous)
        except OSError as error:
            raise InputError(f"{path} could not be saved: {error.strerror}.") from None
        self._notes.value = markup.callout(f"Saved as {path}, beside this notebook.", style.GREEN)
