"""Simulated players, who always guess a word that fits all the colours so far."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from twothirds import _checks
from twothirds._checks import Floats, Ints
from twothirds.wordle.colours import PATTERNS, Table, feedback_table
from twothirds.wordle.words import Words, check_words, counts_of, vocabulary

BINS = 7  # one to six tries, and failure
PLAYERS = 1000


@cache
def _table() -> Table:
    words = list(vocabulary())
    return feedback_table(words, words)


def play_every_secret(table: Table, order: NDArray[np.intp]) -> NDArray[np.int8]:
    """One player's tries on each word, at most 7, given their `order` of preference.

    They guess the first word in that order that still fits. Secrets that have given the same
    colours so far get the same next guess, so all the games advance together.
    """
    count = len(order)
    tries = np.full(count, BINS, np.int8)
    secrets = order[::-1]  # favourites last, since the last value assigned to a slot stays
    guesses = np.full(count, order[0])
    favourite = np.empty(count * PATTERNS, np.int16)
    for attempt in range(1, BINS):
        solved = guesses == secrets
        tries[secrets[solved]] = attempt
        secrets, guesses = secrets[~solved], guesses[~solved]
        # A word comes up only once in a player's plan, so a guess and its colours name a group.
        groups = guesses * PATTERNS + table.take(guesses * count + secrets)
        favourite[groups] = secrets
        guesses = favourite.take(groups).astype(np.intp)
    return tries


@lru_cache(maxsize=16)
def _listed(power: float, players: int, seed: int) -> dict[str, Ints]:
    weights, rng = counts_of(vocabulary()) ** power, np.random.default_rng(seed)
    counts = np.zeros((len(weights), BINS), np.int64)
    rows = np.arange(len(weights)) * BINS - 1
    for _ in range(players):
        # Sorting by exponential ÷ weight is drawing by weight, again and again, without return.
        order = np.argsort(rng.exponential(size=len(weights)) / weights)
        counts.ravel()[rows + play_every_secret(_table(), order)] += 1
    return dict(zip(vocabulary(), counts, strict=True))


@lru_cache(maxsize=1024)
def _unlisted(secret: str, power: float, players: int, seed: int) -> Ints:
    """A word outside the vocabulary joins it, as one of the rarest, for its own games alone."""
    words = list(vocabulary())
    weights, own = counts_of(words) ** power, counts_of([secret])[0] ** power
    colours = feedback_table(words, [secret])[:, 0]
    table, counts, rng = _table(), np.zeros(BINS, np.int64), np.random.default_rng(seed)
    everything, running_total = np.arange(len(words)), weights.cumsum()
    for draws in rng.random((players, BINS - 1)):
        fitting, totals, failures = everything, running_total, 0
        for draw in draws:
            pick = totals.searchsorted(draw * (totals[-1] + own)) if len(fitting) else 0
            if pick == len(fitting):  # past the listed words lies the secret's own share
                break
            guess, failures = fitting[pick], failures + 1
            fitting = fitting[table[guess].take(fitting) == colours[guess]]
            totals = weights[fitting].cumsum()
        counts[failures] += 1
    return counts


def simulate_players(
    words: Words, *, power: float = 0.25, players: int = PLAYERS, seed: int = 0
) -> Floats:
    """The percentage of simulated players who need 1 to 6 tries, or fail: an array (words, 7).

    Each guess is drawn from the words that still fit, in proportion to frequency ** `power`.
    The first call plays the whole vocabulary, and later calls with the same settings look it up.

    >>> about, mummy = simulate_players(["about", "mummy"], players=100)
    >>> bool(about[:3].sum() > mummy[:3].sum())
    True
    """
    checked = check_words("words", words)
    settings = (
        _checks.number("power", power, 0, 2),
        _checks.whole("players", players, 1, 100_000),
        _checks.whole("seed", seed),
    )
    known = vocabulary()
    counts = [_listed(*settings)[w] if w in known else _unlisted(w, *settings) for w in checked]
    return 100 * np.array(counts) / players
