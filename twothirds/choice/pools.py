"""The suspects and the questions that an adaptive experiment starts with."""

from itertools import product

from twothirds import _checks
from twothirds.choice.catalogue import properties
from twothirds.choice.configural import TAX
from twothirds.choice.gamble import Choice
from twothirds.choice.lexicographic import PriorityHeuristic
from twothirds.choice.model import Model
from twothirds.choice.prospects import CPT
from twothirds.choice.weighted import EU


def model_families() -> dict[str, list[Model]]:
    """Four families, each on a grid of parameters around its published ones.

    The grids leave out the values at which CPT and TAX become EU.

    >>> {name: len(members) for name, members in model_families().items()}
    {'EU': 8, 'CPT': 20, 'TAX': 18, 'Priority heuristic': 9}
    """
    return {
        "EU": [EU(beta=beta / 10) for beta in range(3, 11)],
        "CPT": [
            CPT(beta=beta, gamma=gamma)
            for beta, gamma in product((0.5, 0.7, 0.88, 1), (0.45, 0.53, 0.61, 0.7, 0.8))
        ],
        "TAX": [
            TAX(beta=beta, gamma=gamma, delta=delta)
            for beta, gamma, delta in product((0.7, 0.85, 1), (0.5, 0.7, 0.9), (0.5, 1))
        ],
        "Priority heuristic": [
            PriorityHeuristic(share=share, probability=probability)
            for share, probability in product((0.05, 0.1, 0.2), repeat=2)
        ],
    }


def question_pool(draws: int = 12, seed: int = 0) -> list[Choice]:
    """The choices in so many `draws` from every property's recipes, leaving out losses."""
    _checks.whole("draws", draws, 1, 200)
    drawn = (pair for item in properties().values() for s in item.draw(draws, seed) for pair in s)
    return [pair for pair in dict.fromkeys(drawn) if min(g.lowest for g in pair) >= 0]
