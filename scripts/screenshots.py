"""Photograph a notebook in real JupyterLab: run it, work each widget, and save what shows.

Usage: python -m scripts.screenshots NOTEBOOK FOLDER [--dark] [--slides]

FOLDER gets widgets-N.png, each widget before and after it was worked, and page-N.png, the whole
notebook from top to bottom. With --slides it gets slides-N.png instead, nine slides to a sheet.
"""

import argparse
import io
import math
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.lab import Lab, open_lab
from tests.support.slides import PROJECTOR, each_slide, presenting

HEIGHT = 1900


def save_sheets(shots: list[bytes], across: int, stem: Path) -> None:
    """Three rows to a sheet."""
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    for number, start in enumerate(range(0, len(pictures), 3 * across), start=1):
        batch = pictures[start : start + 3 * across]
        width, height = (max(picture.size[axis] for picture in batch) + 20 for axis in (0, 1))
        sheet = Image.new("RGB", (across * width, math.ceil(len(batch) / across) * height), "grey")
        for place, picture in enumerate(batch):
            sheet.paste(picture, (place % across * width, place // across * height))
        sheet.save(f"{stem}-{number}.png")


def photograph_page(lab: Lab, folder: Path) -> None:
    lab.command("application:toggle-left-area")
    shots = []
    for panel in lab.run_all():
        shots.append(panel.screenshot())
        lab.work(panel)
        shots.append(panel.screenshot())
    save_sheets(shots, 2, folder / "widgets")
    lab.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    scroller = lab.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    tops = range(0, scroller.evaluate("e => e.scrollHeight"), HEIGHT - 200)
    for number, top in enumerate(tops, start=1):
        scroller.evaluate("(e, top) => e.scrollTop = top", top)
        lab.page.wait_for_timeout(300)
        scroller.screenshot(path=folder / f"page-{number}.png")


def photograph_slides(lab: Lab, folder: Path) -> None:
    for panel in lab.run_all():
        lab.work(panel)
    with presenting(lab):
        shots = [lab.page.screenshot(animations="disabled") for _ in each_slide(lab)]
    save_sheets(shots, 3, folder / "slides")


def photograph(notebook: Path, folder: Path, dark: bool, slides: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    theme = {"theme": "JupyterLab Dark" if dark else "JupyterLab Light"}
    settings = {"@jupyterlab/apputils-extension:themes": theme}
    size, take = (PROJECTOR, photograph_slides) if slides else ((1100, HEIGHT), photograph_page)
    with tempfile.TemporaryDirectory() as copy, open_lab(copy, size, settings) as lab:
        shutil.copy(notebook, copy)
        lab.open(notebook.name)
        take(lab, folder)
        print(*lab.errors(), *sorted(folder.glob("*.png")), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--slides", action="store_true")
    photograph(**vars(parser.parse_args()))
