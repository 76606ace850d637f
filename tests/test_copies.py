"""`twothirds handout` and `twothirds html`."""

import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.support import GLOSSARY, NOTEBOOKS
from twothirds import _copies, cli

EVERY_PAGE = [*NOTEBOOKS, GLOSSARY]
NO_CELL_TYPE = b'{"cells": [{"source": ""}], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}'


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A lecturer's checkout, which holds notebook 1 alone."""
    monkeypatch.setattr(_copies, "PACKAGE", tmp_path / "twothirds")
    (tmp_path / "notebooks").mkdir()
    return tmp_path / shutil.copy(NOTEBOOKS[1], tmp_path / "notebooks")


def test_a_handout_lacks_the_solutions_and_nothing_else(tmp_path, capsys):
    folder = tmp_path / "week 1" / "Übung"
    assert cli.main(["handout", str(folder)]) == 0
    assert f"Wrote {len(EVERY_PAGE)} files" in capsys.readouterr().out
    removed = 0
    for path in EVERY_PAGE:
        original, copy = (nbformat.read(file, 4) for file in (path, folder / path.name))
        nbformat.validate(copy)
        for before, after in zip(original.cells, copy.cells, strict=True):
            if "<summary>Solution" in before.source:
                removed += 1
                assert after.source == _copies.ROOM_TO_ANSWER
            else:
                assert after == before
    assert removed > 50


@pytest.mark.parametrize(("command", "suffix"), [("handout", ".ipynb"), ("html", ".html")])
def test_nothing_is_replaced(command, suffix, checkout, tmp_path, capsys):
    shutil.copy(NOTEBOOKS[0], checkout.parent)
    mine = tmp_path / f"{checkout.stem}{suffix}"
    mine.write_text("my work", encoding="utf-8")
    assert cli.main([command, str(tmp_path)]) == 1
    assert f"already has {mine.name}" in capsys.readouterr().err
    assert mine.read_text(encoding="utf-8") == "my work"
    assert list(tmp_path.glob(f"*{suffix}")) == [mine]
    assert cli.main([command, str(mine)]) == 1  # a file, where a folder should be
    assert mine.name in capsys.readouterr().err


def test_the_lecturers_own_answers_and_notebooks_stay_out(checkout, tmp_path, capsys):
    for name in ("marks.ipynb", f"{checkout.stem}-Copy1.ipynb"):
        shutil.copy(checkout, checkout.with_name(name))
    assert list(_copies.handout()) == [checkout.name]
    text = checkout.read_text(encoding="utf-8")
    checkout.write_text(text.replace("return ...", "return 2", 1), encoding="utf-8")
    assert cli.main(["handout", str(tmp_path / "out")]) == 1
    assert "def nearest_level(guess):" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_notebook_saved_on_windows_reads_the_same(checkout):
    clean = _copies.handout()
    checkout.write_text(checkout.read_text(encoding="utf-8"), "utf-8-sig", newline="\r\n")
    assert _copies.handout() == clean


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"cells": [', b"\xff\xfe{", NO_CELL_TYPE])
def test_a_damaged_notebook_is_named(content, checkout, tmp_path, capsys):
    checkout.write_bytes(content)
    assert cli.main(["handout", str(tmp_path / "out")]) == 1
    assert f"{checkout.name} is damaged" in capsys.readouterr().err


def test_web_pages_keep_their_links_pictures_and_folds(tmp_path):
    assert cli.main(["html", str(tmp_path)]) == 0
    pages = {p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in tmp_path.iterdir()}
    for path in EVERY_PAGE:
        page, text = pages[f"{path.stem}.html"], path.read_text(encoding="utf-8")
        for link in page.select("a[href]:not([href^=http], .anchor-link)"):
            name, _, anchor = link["href"].partition("#")
            target = pages[name] if name else page
            assert not anchor or target.find(id=anchor), link
        assert len(page.select("details > summary")) == text.count("<summary>")
        assert len(page.select("img")) == len(re.findall(r'"image/png": "', text))
        assert not any("No description" in picture["alt"] for picture in page.select("img"))
        assert "```" not in page.body.get_text()
