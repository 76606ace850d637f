"""The public names: what is exported, the classes that it hands back, and their attributes."""

import ast
import importlib
import inspect
import pkgutil
import re
import sys
import textwrap
from functools import cache, cached_property

import twothirds
from twothirds.exercises.checking import Verdict


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("twothirds.")


def our_bases(cls):
    return [base for base in cls.__mro__ if is_ours(base)]


def exports():
    """Each exported name, such as "guessing.play", and the thing that it names."""
    for found in pkgutil.iter_modules(twothirds.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"twothirds.{found.name}")
        gathers = found.name in ("widgets", "exercises")
        for name in vars(module) if gathers else getattr(module, "__all__", ()):
            if not name.startswith("_") and not inspect.ismodule(thing := getattr(module, name)):
                yield f"{found.name}.{name}", thing


@cache
def _fields(cls):
    """The attributes that a class declares, or that its methods set on `self`."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(cls)))
    stored = [n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Store)]
    names = [node.attr for node in stored if re.fullmatch(r"self\.\w+", ast.unparse(node))]
    return [*inspect.get_annotations(cls), *names]


def _members(cls):
    """Its methods and properties, as functions, and None for each plain attribute."""
    foreign = {name for base in cls.__mro__ if not is_ours(base) for name in vars(base)}
    for base in our_bases(cls):
        for name in [*vars(base), *(name for name in _fields(base) if name not in foreign)]:
            if not name.startswith("_"):
                member = getattr(cls, name, None)
                is_field = any(name in _fields(other) for other in our_bases(cls))
                is_property = isinstance(member, property | cached_property)
                yield name, member if is_property or (callable(member) and not is_field) else None


def _handed_back(thing):
    """The classes of ours that are named in a return type, a field's type or a generic base."""
    thing = inspect.unwrap(getattr(thing, "fget", None) or getattr(thing, "func", thing))
    for owner in our_bases(thing) if inspect.isclass(thing) else [thing] * is_ours(thing):
        hints = inspect.get_annotations(owner)
        if inspect.isclass(owner):
            hints = [hint for name, hint in hints.items() if not name.startswith("_")]
            hints += [
                getattr(base, "__args__", "") for base in vars(owner).get("__orig_bases__", ())
            ]
        else:
            hints = hints.get("return")
        for word in re.findall(r"\w+", str(hints)):
            named = vars(sys.modules[owner.__module__]).get(word)
            if inspect.isclass(named) and is_ours(named):
                yield named


def public_names():
    """Such as {"guessing.play": play, "guessing.Round": Round, "guessing.Round.target": None}.

    A class that is only handed back goes under its subpackage, as in "crowds.BarRuns.attendance".
    """
    queue = [*exports(), ("exercises.Verdict", Verdict)]  # a decorator hides this return type
    classes = {thing for _, thing in queue if inspect.isclass(thing)}
    for name, thing in queue:
        if inspect.isclass(thing):
            queue += [(f"{name}.{key}", member) for key, member in _members(thing)]
        for cls in set(_handed_back(thing)) - classes:
            classes.add(cls)
            queue.append((f"{cls.__module__.split('.')[1]}.{cls.__name__}", cls))
    return dict(queue)
