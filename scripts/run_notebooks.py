"""Run notebooks from top to bottom and save them tidily, ready to commit.

Usage: python scripts/run_notebooks.py [NOTEBOOK ...]    (default: all of them)
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from twothirds._jupyter import keep_stills

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def slide_type(cell: nbformat.NotebookNode) -> str:
    """A first guess for a new cell: a heading or a picture starts a slide, and others join it."""
    if cell.cell_type == "markdown":
        return "slide" if cell.source.startswith("#") else "fragment"
    return "slide" if any("image/png" in o.get("data", {}) for o in cell.outputs) else "fragment"


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    keep_stills(notebook)
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "slideshow") and v}
        cell.metadata.setdefault("slideshow", {"slide_type": slide_type(cell)})
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        start = time.perf_counter()
        run(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
