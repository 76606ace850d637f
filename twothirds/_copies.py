"""Copies of the notebooks: one to work in, one for homework, and one to read as web pages."""

import html
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from twothirds._checks import InputError
from twothirds._jupyter import keep_stills

PACKAGE = Path(__file__).resolve().parent
ROOM_TO_ANSWER = "*Your answer: double-click here to write it, then press Shift + Enter.*"
# In a checkout, the reader's own notebooks and JupyterLab's "-Copy1" files lie beside ours.
_OURS = re.compile(r"(\d\d-[a-z-]+|your-class|glossary)\.ipynb")


def originals() -> Path:
    """A wheel has the notebooks inside the package, and a checkout has them beside it."""
    packaged = PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else PACKAGE.parent / "notebooks"


def copy_notebooks(folder: Path) -> None:
    """Add the notebooks that `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in originals().glob("*.ipynb"):
        if not os.path.lexists(folder / notebook.name):
            shutil.copyfile(notebook, folder / notebook.name)


def handout() -> dict[str, str]:
    """Each notebook's text by file name, with room to answer in place of each solution."""
    import nbformat

    files = {}
    for path, notebook in _read_all():
        for cell in notebook.cells:
            tags = cell.metadata.get("tags", [])
            if "solution" in tags:
                cell.source = ROOM_TO_ANSWER
                tags.remove("solution")
            elif "exercise" in tags and "return ..." not in cell.source:
                first_line = cell.source.partition("\n")[0]
                raise InputError(
                    f"{path} has an answer saved in the exercise that begins “{first_line}”. "
                    "Put its `return ...` back, or start from a fresh copy of the course."
                )
        files[path.name] = nbformat.writes(notebook) + "\n"
    return files


def web_pages() -> dict[str, str]:
    """Each notebook as HTML by file name, linked to the other pages instead of to notebooks."""
    from nbconvert import HTMLExporter

    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    files = {}
    for path, notebook in _read_all():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"(\]\([\w-]+)\.ipynb", r"\1.html", cell.source)
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    output.data = {"text/html": _described_picture(output)}
        page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": path.stem}})
        files[f"{path.stem}.html"] = page
    return files


def write_new(files: Mapping[str, str], folder: Path) -> None:
    """Write all the files, or none if that would replace something."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already has {taken[0]}, so nothing was written. Name a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _described_picture(output: Any) -> str:
    """nbconvert's own pictures have no text for a screen reader. Ours have their sentence."""
    sentence = html.escape(output.data.get("text/plain", ""))
    width = output.metadata.get("image/png", {}).get("width", "")
    source = f"data:image/png;base64,{output.data['image/png']}"
    return f'<img alt="{sentence}" width="{width}" style="max-width:100%" src="{source}">'


def _read_all() -> Iterator[tuple[Path, Any]]:
    import nbformat

    for path in sorted(originals().iterdir()):
        if _OURS.fullmatch(path.name):
            try:
                notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
                nbformat.validate(notebook)
            except Exception:  # nbformat raises many kinds, by where the damage is
                raise InputError(f"{path} is damaged: it cannot be read as a notebook.") from None
            keep_stills(notebook)
            yield path, notebook
