"""Which model breaks which property, worked out by trying them."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from twothirds import _checks
from twothirds.choice import dimensions
from twothirds.choice.catalogue import properties
from twothirds.choice.configural import GDU, TAX
from twothirds.choice.contrast import MajorityRule, Regret
from twothirds.choice.lexicographic import PriorityHeuristic, Semiorder
from twothirds.choice.model import Model
from twothirds.choice.prospects import CPT, ProspectTheory
from twothirds.choice.testing import Finding, Property
from twothirds.choice.weighted import EU


def models() -> dict[str, Model]:
    """One model of each kind, by name, with default parameters. EU has a square-root utility.

    >>> models()["TAX"]
    TAX(beta=1, gamma=0.7, delta=1)
    """
    return {
        "EU": EU(beta=0.5),
        "Prospect theory": ProspectTheory(),
        "CPT": CPT(),
        "TAX": TAX(),
        "GDU": GDU(),
        "Regret": Regret(),
        "Majority rule": MajorityRule(),
        "Priority heuristic": PriorityHeuristic(),
        "Semiorder": Semiorder(),
        "One dimension": dimensions.OneDimension(),
        "Additive": dimensions.Additive(),
        "Constant weights": dimensions.ConstantWeightAverage(),
        "Additive difference": dimensions.AdditiveDifference(),
        "Stochastic difference": dimensions.StochasticDifference(),
    }


def _examine(item: Property, model: Any, tries: int, seed: int) -> Finding:
    on_example = item.test(model)
    return on_example if on_example.violated else item.search(model, tries, seed)


def property_table(
    named: Mapping[str, Any] | None = None,
    names: Iterable[str] | None = None,
    *,
    tries: int = 300,
    seed: int = 0,
    progress: _checks.Progress | None = None,
) -> dict[str, dict[str, Finding]]:
    """`table[model][property]` for `named` models and the properties in `names`; by default, all.

    Each model is tried on the property's example, and then in a search.

    >>> table = property_table({"mine": lambda gamble: gamble.highest}, ["transitivity"], tries=50)
    >>> table["mine"]["transitivity"].verdict
    'none found'
    """
    named, known = models() if named is None else named, properties()
    if not isinstance(named, Mapping):
        raise TypeError(f"named must be a dict such as {{'mine': f}}, not {reprlib.repr(named)}.")
    names = known if names is None else [names] if isinstance(names, str) else names
    chosen = [known[_checks.one_of("Each of names", name, known)] for name in names]
    table = {}
    for done, (name, model) in enumerate(named.items(), start=1):
        table[name] = {item.name: _examine(item, model, tries, seed) for item in chosen}
        if progress:
            progress(done, len(named))
    return table


class Kind(NamedTuple):
    """A cell of the taxonomy. False means only that a search did not find the behaviour."""

    interactive: bool
    integrative: bool
    intransitive: bool


def taxonomy(
    named: Mapping[str, Any] | None = None, *, tries: int = 300, seed: int = 0
) -> dict[Kind, list[str]]:
    """Sort models by whether their dimensions interact, add up, and can make a cycle.

    >>> taxonomy({"TAX": TAX()}, tries=50)
    {Kind(interactive=True, integrative=True, intransitive=False): ['TAX']}
    """
    names = ("interactive independence", "integrative independence", "transitivity")
    kinds: dict[Kind, list[str]] = {}
    for model, row in property_table(named, names, tries=tries, seed=seed).items():
        kinds.setdefault(Kind(*(row[name].violated for name in names)), []).append(model)
    return kinds
