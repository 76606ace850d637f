"""Wordle's feedback: for one pair of words, and for every pair at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from twothirds._checks import Floats
from twothirds.wordle.words import Words, check_word, check_words, spell

COLOURS = "BYG"  # grey, yellow, green: the digits of a pattern's code, in base 3
PATTERNS = 3**5
Table = NDArray[np.uint8]


def _mark(guess: Sequence[str], secret: Sequence[str]) -> str:
    spare = Counter(s for g, s in zip(guess, secret, strict=True) if g != s)
    colours = ""
    for g, s in zip(guess, secret, strict=True):
        if g == s:
            colours += "G"
        else:
            colours += "Y" if spare[g] > 0 else "B"
            spare[g] -= 1
    return colours


def feedback(guess: str, secret: str) -> str:
    """The colours that a guess earns: G for green, Y for yellow and B for grey.

    Greens come first. Yellows then go left to right, while unmatched copies of the letter remain.

    >>> feedback(guess="geese", secret="those")
    'BBBGG'
    """
    return _mark(check_word("guess", guess), check_word("secret", secret))


def encode(colours: str) -> int:
    return int("".join(str(COLOURS.index(colour)) for colour in colours), 3)


def decode(code: int) -> str:
    return "".join(COLOURS[int(digit)] for digit in np.base_repr(code, 3).zfill(5))


@cache
def _one_letter() -> Table:
    """A letter's share of the code, by the set of its places in the guess and in the secret."""

    def word(places: int, filler: str) -> list[str]:
        return ["x" if places >> place & 1 else filler for place in range(5)]

    shares = [[encode(_mark(word(g, "."), word(s, ","))) for s in range(32)] for g in range(32)]
    return np.array(shares, np.uint8)


def _places(words: Sequence[str]) -> NDArray[np.intp]:
    """Where each letter stands in each word, as five bits: an array (words, 26)."""
    places = np.zeros((len(words), 26), np.intp)
    for place, letters in enumerate(spell(words).T):
        places[np.arange(len(words)), letters] += 1 << place
    return places


def feedback_table(guesses: Sequence[str], secrets: Sequence[str]) -> Table:
    """The code of every guess on every secret, summed from the shares of the guess's letters."""
    shares = np.ascontiguousarray(_one_letter()[:, _places(secrets).T])  # places, letter, secret
    in_guess = _places(guesses)
    letters = np.argsort(in_guess == 0, axis=1)[:, :5]  # its own, then absent ones, which add 0
    places = np.take_along_axis(in_guess, letters, axis=1)
    table = np.zeros((len(guesses), len(secrets)), np.uint8)
    for start in range(0, len(guesses), 128):  # in blocks that stay in the processor's cache
        block = slice(start, start + 128)
        for n in range(5):
            table[block] += shares[places[block, n], letters[block, n]]
    return table


def bits(table: Table) -> Floats:
    """The entropy of each row's patterns, when all its secrets are equally likely."""
    count = table.shape[1]
    sizes = np.arange(count + 1)
    terms = sizes / count * np.log2(count / np.maximum(sizes, 1))
    return np.array([terms[np.bincount(row)].sum() for row in table])


def information(guesses: Words, secrets: Words) -> Floats:
    """How many bits each guess is expected to reveal about one of the `secrets`.

    >>> information(["crane", "fuzzy"], ["crane", "crate", "trace", "react"]).tolist()
    [2.0, 0.0]
    """
    return bits(feedback_table(check_words("guesses", guesses), check_words("secrets", secrets)))


def split(guess: str, secrets: Words) -> dict[str, list[str]]:
    """The secrets grouped by the colours that they give the guess, largest group first.

    >>> split("chalk", ["catch", "match", "patch"])
    {'YYYBB': ['match', 'patch'], 'GYYBB': ['catch']}
    """
    words = check_words("secrets", secrets)
    groups: dict[int, list[str]] = {}
    # For one guess, this is far quicker than laying out the shares for a whole table.
    codes = _one_letter()[_places([check_word("guess", guess)]), _places(words)].sum(axis=1)
    for word, code in zip(words, codes.tolist(), strict=True):
        groups.setdefault(code, []).append(word)
    return {decode(code): groups[code] for code in sorted(groups, key=lambda c: -len(groups[c]))}
