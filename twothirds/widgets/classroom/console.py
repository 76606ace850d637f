"""The lecturer's console: open a poll, run its rounds, and reveal the results."""

import os
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from twothirds import classroom
from twothirds._checks import InputError
from twothirds._jupyter import PANEL_CLASS
from twothirds.classroom.catalogue import find_activity
from twothirds.classroom.live import network
from twothirds.widgets import markup, style
from twothirds.widgets.classroom import desk, projector
from twothirds.widgets.classroom.answers import ClassAnswers, free_name
from twothirds.widgets.classroom.crowd import OurCrowd
from twothirds.widgets.classroom.guesses import OurClass
from twothirds.widgets.classroom.urns import OurUrns
from twothirds.widgets.controls import row, show
from twothirds.widgets.panel import Panel

TICK = 0.5  # seconds between looks at the poll
_VIEWS: tuple[Any, ...] = (OurClass, OurCrowd, OurUrns)


class Console(Panel):
    """Its sentence never changes, so that no code, name or answer is saved with the notebook."""

    def __init__(self, activity: str, path: Path, settings: dict[str, Any]) -> None:
        super().__init__()
        self._activity = find_activity(activity, **settings)
        self._path, self._settings = path, settings
        self.sentence = f"{self._activity.title}: open a poll for your class, or rehearse alone."
        self.poll: classroom.Poll | None = None
        self._tests_before: int | None = None  # while the one-phone test is on show
        self._listing = False
        self._revealed: ClassAnswers | None = None
        self._screen, self._results = ipywidgets.HTML(), ipywidgets.VBox()
        self._entries = ipywidgets.SelectMultiple(rows=6)
        self._address = ipywidgets.Dropdown(description="Address")
        self._watch(self._address, lambda: self._run(self._readdress))
        actions: dict[str, Callable[[Any], object]] = {
            "Open the poll": self._open,
            "Rehearse": self._rehearse,
            "Start a round": lambda poll: poll.open_round(),
            "Close and reveal": lambda poll: poll.close_round(),
            "Let phones in": self._share,
            "Shut phones out": lambda poll: poll.unshare(),
            "Test one phone": self._toggle_test,
            "Entries": self._toggle_entries,
            "Remove them": self._remove,
            "Stop": self._stop,
            "Start a new class": self._start_afresh,
        }
        self._buttons = {
            label: self._button(label, partial(self._run, action), label in desk.PRIMARY)
            for label, action in actions.items()
        }
        self._list = row(self._entries, self._buttons["Remove them"])
        others = [button for label, button in self._buttons.items() if label != "Remove them"]
        self._arrange([row(*others, self._address)], [self._list, self._results, self._screen])
        self._fit_a_slide(self._results)
        self._guard(lambda: self._run(self._reattach))()

    def _run(self, action: Callable[[Any], object]) -> None:
        if self.poll and self.poll.closed:  # by another copy of this cell
            self.poll = None
        else:
            action(self.poll)
        self._reveal()
        self._refresh()

    def _reattach(self, _: None) -> None:
        self._refresh()
        if self._path.exists() and not network.on_a_hub():
            self._open(None)

    def _open(self, _: None) -> None:
        self._attach(classroom.open_poll(self._path, self._activity.name, **self._settings))

    def _rehearse(self, _: None) -> None:
        self._attach(classroom.rehearse(self._activity.name, **self._settings))

    def _attach(self, poll: classroom.Poll) -> None:
        self.poll, self._revealed = poll, None
        threading.Thread(target=self._follow, args=(poll,), daemon=True).start()

    def _follow(self, poll: classroom.Poll) -> None:
        while not poll.closed:
            time.sleep(TICK)
            with self._lock, poll._store.lock:
                if self.poll is poll and not poll.closed:
                    self._refresh()

    def _share(self, poll: classroom.Poll) -> None:
        poll.share()
        self._address.options = network.local_addresses()
        self._address.index = 0

    def _readdress(self, poll: classroom.Poll | None) -> None:
        if poll and poll.shared and self._address.value:
            poll.share(self._address.value)

    def _toggle_test(self, poll: classroom.Poll) -> None:
        self._tests_before = poll._room.phones_tested if self._tests_before is None else None

    def _toggle_entries(self, poll: classroom.Poll) -> None:
        self._listing = not self._listing and bool(poll.players())
        closed = poll.results().set_index("player").iloc[:, -1].astype(str).groupby(level=0)
        given = closed.agg(", ".join).to_dict()
        self._entries.options = [
            (f"{name}: {given.get(name, '')}", number) for number, name in poll.players().items()
        ]
        if not poll.players():
            raise InputError("Nobody has joined yet.")

    def _remove(self, poll: classroom.Poll) -> None:
        if not self._entries.value:
            raise InputError("Click an entry first. Its answers will be deleted for good.")
        for player in self._entries.value:
            poll.remove(player)
        self._listing = False

    def _stop(self, poll: classroom.Poll) -> None:
        poll.close()
        self.poll, self._tests_before, self._listing = None, None, False

    def _start_afresh(self, _: None) -> None:
        if self.poll:  # a second press
            return
        kept = free_name(self._path.with_stem(f"{self._path.stem}-{time.strftime('%Y-%m-%d')}"))
        classroom.open_poll(self._path).close()  # another copy of this cell may be serving it
        self._path.rename(kept)
        self._open(None)
        self._caption.value = markup.callout(f"The last class is kept in {kept.name}.", style.GREEN)

    def _reveal(self) -> None:
        poll = self.poll
        if poll and poll.round:
            self._caption.value = ""
        if not poll or poll.is_open or not poll._store.answers(poll.round):
            self._results.children = []
            return
        answers = poll.results()
        if self._revealed is None:
            view = next(view for view in _VIEWS if isinstance(poll._activity, view._suits))
            self._revealed = view(poll._activity)
            self._revealed.remove_class(PANEL_CLASS)
            show(self._revealed._inputs, False)
        self._revealed._take(answers)
        if isinstance(self._revealed, OurClass):
            self._revealed.set_values(number=int(answers["round"].max()))
        self._results.children = [self._revealed]

    def _refresh(self) -> None:
        poll, testing = self.poll, self._tests_before is not None
        desk.offer(self._buttons, poll, testing, stored=self._path.exists())
        show(self._address, bool(poll and poll.shared) and len(self._address.options) > 1)
        show(self._list, self._listing and poll is not None)
        revealed = bool(poll and not poll.is_open and self._results.children)
        show(self._results, revealed and not testing)
        if not poll:
            advice = network.HUB_ADVICE if network.on_a_hub() else self.sentence
            self._screen.value = markup.paragraph(advice)
        elif self._tests_before is not None:
            self._screen.value = projector.phone_test(
                poll, poll._room.phones_tested > self._tests_before
            )
        else:
            self._screen.value = (projector.strip if revealed else projector.invitation)(poll)


def poll_console(
    activity: str = "two-thirds", path: str | os.PathLike[str] | None = None, **settings: float
) -> Panel:
    """Run a live poll: see `classroom.open_poll` for the activities and their settings.

    The poll is kept in `path`, by default ACTIVITY.poll. If that exists, the console picks it up.
    The widget's `.poll` is the running poll, or None.
    """
    return Console(activity, Path(path or f"{activity}.poll"), settings)
