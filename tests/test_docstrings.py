"""Every module and every public name has a docstring. pytest runs the examples in them."""

import ast
import inspect
from dataclasses import dataclass
from typing import NamedTuple

from tests.support import ROOT
from tests.support.public import our_bases, public_names


def has_its_own(thing):
    text = (thing.__doc__ or "").strip()
    generated = inspect.isclass(thing) and text.startswith(f"{thing.__name__}(")
    return bool(text) and not generated


def undocumented(names):
    """An override may rely on the docstring of one of our own base classes."""
    found = []
    for name, thing in names.items():
        owner, _, member = name.rpartition(".")
        bases = our_bases(names[owner]) if owner in names else []
        versions = [thing, *(getattr(base, member) for base in bases if member in vars(base))]
        if thing is not None and not any(map(has_its_own, versions)):
            found.append(name)
    return found


def test_every_public_name_has_a_docstring():
    assert undocumented(public_names()) == []


def test_every_module_has_a_docstring():
    sources = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("twothirds/**/*.py")}
    assert sources
    assert [path for path, text in sources.items() if not ast.get_docstring(ast.parse(text))] == []


def test_generated_and_borrowed_docstrings_do_not_count():
    @dataclass
    class Record:
        size: int

    class Pair(NamedTuple):
        first: int

    class Listing(list):
        def append(self, item): ...

    names = {"Record": Record, "Pair": Pair, "Listing": Listing, "Listing.append": Listing.append}
    assert undocumented(names) == list(names)
