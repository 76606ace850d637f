"""A program written against any release keeps working: no name goes, and no call stops fitting.

To record new names and parameters, run `python -m tests.test_promises`. It refuses to record a
break. In the record, `=` marks an optional parameter. Edit it by hand only to rename a class
that is not exported, such as `crowds.BarRuns`.
"""

import inspect
import sys

import pytest

from tests.support import ROOT
from tests.support.public import exports, public_names

RECORD = ROOT / "tests" / "reference" / "released-names.txt"


def parameters(function):
    """Such as "guesses p= * limits=". What comes after a star can be given only by name."""
    words = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(w[0] == "*" for w in words):
            words.append("*")
        stars = {parameter.VAR_POSITIONAL: "*args", parameter.VAR_KEYWORD: "**keywords"}
        words.append(
            stars.get(parameter.kind, name + "=" * (parameter.default is not parameter.empty))
        )
    return " ".join(word for word in words if word != "self")


def current():
    """Each public name, with its parameters if users call it, and otherwise None."""
    exported, found = dict(exports()), {}
    for name, thing in public_names().items():
        if not inspect.isclass(thing):
            found[name] = parameters(thing) if callable(thing) else None
        elif name in exported:
            plain = inspect.isfunction(thing.__init__) or issubclass(thing, tuple)
            found[name] = parameters(thing) if plain else None
    return found


def recorded():
    lines = (line.partition("(") for line in RECORD.read_text(encoding="utf-8").splitlines())
    return {name: rest.removesuffix(")") if called else None for name, called, rest in lines}


def still_fits(old, new):
    """Does every call that fitted the `old` parameters fit the `new`, and mean the same?"""
    before, after = (text.partition("*")[0].replace("=", "").split() for text in (old, new))
    was, now = set(old.split()) - {"*"}, set(new.split()) - {"*"}
    in_order = after == before if "*args" in was else after[: len(before)] == before
    kept = all(word in now or f"{word}=" in now for word in was)
    return in_order and kept and all(word[0] == "*" or word[-1] == "=" for word in now - was)


def breaks(released, now):
    return [
        f"{name}({old}) is now ({now[name]})" if name in now else f"{name} has gone"
        for name, old in released.items()
        if name not in now
        or (old is not None and (now[name] is None or not still_fits(old, now[name])))
    ]


def test_every_released_name_still_works():
    assert recorded() and not breaks(recorded(), current())


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda guesses, p=1, *, limits=1: None, True),
        (lambda guesses=1, p=1, limits=1, more=1, **others: None, True),
        (lambda guesses, *, limits=1: None, False),
        (lambda guesses, p=1: None, False),
        (lambda numbers, p=1, *, limits=1: None, False),
        (lambda p=1, guesses=1, *, limits=1: None, False),
        (lambda guesses, more=1, p=1, *, limits=1: None, False),
        (lambda guesses, *, p=1, limits=1: None, False),
        (lambda guesses, p, *, limits=1: None, False),
        (lambda guesses, p=1, *, limits=1, more: None, False),
    ],
)
def test_only_additions_pass(function, fits):
    released = {"play": "guesses p= * limits="}
    assert (not breaks(released, {"play": parameters(function), "extra": None})) == fits


def test_a_method_that_disappears_is_noticed(monkeypatch):
    monkeypatch.delattr("twothirds.crowds.bar.BarRuns.scores")
    assert breaks(recorded(), current()) == ["crowds.BarRuns.scores has gone"]


if __name__ == "__main__":
    if broken := breaks(recorded(), names := current()):
        sys.exit("\n".join(broken))
    lines = sorted(name if text is None else f"{name}({text})" for name, text in names.items())
    RECORD.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
