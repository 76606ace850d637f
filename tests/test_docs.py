"""The manual's examples run, and its links lead somewhere."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import mistune  # which JupyterLab brings, through nbconvert
import openpyxl
import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def rendered(page):
    return BeautifulSoup(mistune.html(page.read_text(encoding="utf-8")), "html.parser")


def examples(page):
    return [block.get_text() for block in rendered(page).select("code.language-python")]


def run_examples(page):
    """As in a notebook, each block can use the names of those above it."""
    names = {}
    for number, code in enumerate(examples(page), start=1):
        exec(compile(code, f"<{page.name}, example {number}>", "exec"), names)


def anchors(page):
    """Headings as GitHub names them: no punctuation, hyphens for spaces, and repeats numbered."""
    seen = Counter()
    for heading in rendered(page).select("h1, h2, h3, h4, h5, h6"):
        name = re.sub(r"[^\w\- ]", "", heading.get_text().lower()).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def leads_somewhere(link, page):
    address = urlsplit(link)
    if address.scheme or address.netloc:  # the tests never go out to the web
        return True
    target = page.parent / unquote(address.path) if address.path else page
    if not address.fragment:
        return target.exists()
    return target.is_file() and unquote(address.fragment) in anchors(target)


def broken_links(page):
    links = [tag.get("href") or tag["src"] for tag in rendered(page).select("a[href], img[src]")]
    return [link for link in links if not leads_somewhere(link, page)]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Nothing downloaded, so Wordle's year is simulated, and the class file that a page reads."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TWOTHIRDS_DATA", raising=False)
    monkeypatch.setenv("TWOTHIRDS_CACHE", str(tmp_path / "cache"))
    workbook = openpyxl.Workbook()
    for row in [("name", "guess"), ("Red", 20), ("Blue", 10), ("Green", 10)]:
        workbook.active.append(row)
    workbook.save("week3.xlsx")


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, readers_folder):
    run_examples(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_page_broken_on_purpose_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A class's `file`\n## Twice\n## Twice\n"
        "[good](#a-classs-file) [good](page.md#twice-1) [good](https://example.org/#x)\n"
        "[bad](gone.md) ![bad](gone.png) [bad](page.md#twice-2) [bad](#comment)\n"
        "```python\n# comment\nguess = 33\n```\n"
        "```python\nassert guess == 22, 'a stale figure'\n```\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["gone.md", "gone.png", "page.md#twice-2", "#comment"]
    with pytest.raises(AssertionError, match="a stale figure"):
        run_examples(page)
