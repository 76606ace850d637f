"""Play lessons in real JupyterLab by mouse, by keyboard and by touch, and photograph each widget.

Usage: python -m scripts.play_through FOLDER [NOTEBOOK ...]

Every widget is used in all three ways, at three window widths and in both themes, and each game is
played to its end in each way. A gesture that changes nothing, a control that Tab does not reach and
anything wider than its widget are printed. Allow four minutes for a lesson.
"""

import io
import re
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from tests.support import NOTEBOOKS
from tests.support.lab import open_lab

WAYS, WIDTHS = ("mouse", "keyboard", "touch"), (1280, 683, 420)
THEMES = "JupyterLab Light", "JupyterLab Dark"
BUTTONS = "button:enabled:not(.widget-upload, .mod-active, [data-key])"
LEFT_ALONE = ":not(:text-matches('Download|Let phones in|Prove|Test a click|1111'))"
MOVE = "button.mod-primary:enabled:visible:has(~ .twothirds-once)"  # beside a way to play again
ENDLESS = re.compile("Ask|Start a round|Close and reveal")
STOPS = "button:enabled:not([data-key]), input:enabled, select:enabled, .twothirds-handle"
PASTED = {"go or stay": (["go", "stay"], 6), "seven": ([*"AB"], 7), "order": ([*"AB"], 4)}
HANDLES_SAY = "p => [...p.querySelectorAll('.twothirds-handle')].map(x => x.ariaValueText)"
TOO_WIDE = """panel => [...panel.querySelectorAll("button, input, select, img, table, .noUi-base")]
    .filter(x => x.checkVisibility() && !x.closest("[style*=overflow], .twothirds-sheet"))
    .some(x => x.getBoundingClientRect().right > panel.getBoundingClientRect().right + 2)"""


class Player:
    def __init__(self, lab, way):
        self.lab, self.page, self.way = lab, lab.page, way
        self._rng = np.random.default_rng(WAYS.index(way))
        self._browser = lab.page.context.new_cdp_session(lab.page)

    def _touch(self, kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def move(self, target, by=0):
        """Press `target`, or drag it up and to the right."""
        if self.way == "keyboard":
            target.focus()
            for key in {0: ["Enter"], 1: ["ArrowRight", "ArrowUp"], -1: ["ArrowLeft", "ArrowDown"]}[
                by
            ] * (3 if by else 1):
                self.page.keyboard.press(key)
            return self.lab.settle()
        target.evaluate("x => x.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        path = [(x + by * step, y - by * step / 2) for step in (20, 50, 85) if by]
        if self.way == "touch":
            self._touch("touchStart", (x, y))
            for point in path:
                self._touch("touchMove", point)
            self._touch("touchEnd")
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            for point in path:
                self.page.mouse.move(*point)
            self.page.mouse.up()
        return self.lab.settle()

    def _changes(self, panel, target, *ways):
        before = self.lab.appearance(panel), panel.evaluate(HANDLES_SAY)
        for by in ways:
            self.move(target, by)
            if (self.lab.appearance(panel), panel.evaluate(HANDLES_SAY)) != before:
                return True
        return False

    def _fill_a_row(self, panel):
        keys = panel.locator("button[data-key]:enabled")
        names = keys.evaluate_all("keys => keys.map(key => key.dataset.key)")
        word = "crane" if "q" in names else "1122" if "1" in names else "w"
        for key in [*word, "Enter"] if names else ():
            if self.way == "keyboard":
                panel.get_by_role("group").press(key)
            else:
                self.move(panel.locator(f"[data-key='{key}']"))
        self.lab.settle()

    def _paste(self, box, asked):
        """A simulated class, of the kind that the empty box first `asked` for."""
        options, rounds = next((x for word, x in PASTED.items() if word in asked), (range(70), 4))
        answers = self._rng.choice(options, (self._rng.integers(12, 30), rounds)).astype(str)
        heading = ",".join(["Name", *(f"Round {n + 1}" for n in range(rounds))])
        box.fill("\n".join([heading, *(f"Seat {n},{','.join(x)}" for n, x in enumerate(answers))]))
        self.lab.settle()

    def _unreached(self, panel):
        stops = panel.locator(f":is({STOPS}):visible").element_handles()
        if stops:
            stops[0].focus()
        for _ in range(4 * len(stops) + 40):
            stops = panel.evaluate_handle(
                "(_, x) => x.filter(y => y != document.activeElement)", stops
            )
            if not stops.evaluate("x => x.length"):
                return []
            self.page.keyboard.press("Tab")
        return stops.evaluate("x => x.map(y => y.outerHTML.slice(0, 80))")

    def finish(self, panel):
        """Play a game's first move until there is none, by pointing at the figure if it can be."""
        move, area = panel.locator(MOVE), panel.locator("rect[data-press]")
        for _ in range(35):
            if not move.count():
                return
            self.move((area if area.count() and self.way != "keyboard" else move).first)
        if move.count() and not ENDLESS.search(move.first.inner_text()):
            yield "the game did not end"

    def play(self, panel):
        """Use one of each kind of control, and yield what is amiss."""
        if (box := panel.locator(".twothirds-question input:visible")).count():
            box.fill(str(10 + 11 * WAYS.index(self.way)))
            box.press("Enter")
            self.lab.settle()
        buttons = BUTTONS + LEFT_ALONE
        if (box := panel.locator("textarea:visible:enabled").first).count():
            asked = box.evaluate("x => x.dataset.asked ??= x.placeholder")
            if "other answers" in asked:  # its cell gave it a class, which is the one to photograph
                buttons += ":not(:text-matches('Score|Save'))"
            else:
                self._paste(box, asked)
        if (again := panel.locator(".over footer button").last).count():
            self.move(again)
        before = self.lab.appearance(panel)
        if panel.locator("button[data-key]:enabled").count():
            self._fill_a_row(panel)
            if self.lab.appearance(panel) == before:
                yield "the board did not change"
        for kind, ways in (
            (buttons, [0]),
            (".noUi-target:not([disabled]) .noUi-handle", [1, -1]),
            (".twothirds-handle", [1, -1]),
        ):
            found = panel.locator(f"{kind}:visible")
            if found.count() and not self._changes(panel, found.first, *ways):
                yield f"nothing changed on using {kind[:18]}"
        if self.way == "keyboard" and (missed := self._unreached(panel)):
            yield f"Tab does not reach {missed}"
        if panel.evaluate(TOO_WIDE):
            yield "something is wider than the widget"
        if panel.locator(".twothirds-failure").count():
            yield panel.inner_text()


def save_sheets(rows, stem):
    """Each widget's pictures side by side, a row for each theme, and two widgets to a sheet."""
    for start in range(0, len(rows), 4):
        batch = [[Image.open(io.BytesIO(shot)) for shot in row] for row in rows[start : start + 4]]
        heights = [max(picture.height for picture in row) + 10 for row in batch]
        sheet = Image.new("RGB", (1900, sum(heights)), "grey")
        for n, row in enumerate(batch):
            for left, picture in zip((0, 915, 1540), row, strict=True):
                sheet.paste(picture, (left, sum(heights[:n])))
        sheet.save(f"{stem}-{start // 4 + 1}.png")


def play_through(lab, path, folder):
    shutil.copy(path, lab.folder)
    lab.open(path.name)
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    panels, players = lab.run_all(), [Player(lab, way) for way in WAYS]
    shots = {(number, theme): [] for number in range(len(panels)) for theme in THEMES}
    for turn, (theme, width) in enumerate(product(THEMES, WIDTHS)):
        lab.page.set_viewport_size({"width": width, "height": 1400})
        lab.page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme
        )
        lab.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
        for number, panel in enumerate(panels):
            panel.scroll_into_view_if_needed()
            lab.settle()
            faults = [(x.way, fault) for x in players for fault in x.play(panel)]
            if turn % 2:
                last = players[turn // 2]
                faults += [(last.way, fault) for fault in last.finish(panel)]
            for way, fault in faults:
                print(f"{path.stem}, widget {number + 1}, {theme}, {width}, {way}: {fault}")
            lab.page.wait_for_function("!document.querySelector('.twothirds-picture polyline')")
            shots[number, theme].append(panel.screenshot())
    save_sheets([*shots.values()], folder / path.stem)
    print(f"{path.stem}: {len(panels)} widgets played.", *lab.errors(), flush=True)


if __name__ == "__main__":
    folder, *paths = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as copy, open_lab(copy) as lab:
        for path in paths or NOTEBOOKS:
            play_through(lab, path, folder)
