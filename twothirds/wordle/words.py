"""Five-letter words: checking them, and the course's own vocabulary."""

import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twothirds import data
from twothirds._checks import Floats, InputError

Words = str | Iterable[str]  # one word stands for a list of one


def fold(text: str) -> str:
    """Lower case, without accents or the spaces around it."""
    letters = unicodedata.normalize("NFKD", text).strip().lower()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_word(text: str) -> bool:
    return len(text) == 5 and text.isascii() and text.isalpha() and text.islower()


def check_word(name: str, value: Any) -> str:
    wanted = f"{name} must be five letters from A to Z, such as 'crane'"
    if not isinstance(value, str):
        raise TypeError(f"{wanted}, not {reprlib.repr(value)}.")
    word = fold(value)
    if not is_word(word):
        length = f", which has {len(word)}" if word.isalpha() and len(word) != 5 else ""
        raise InputError(f"{wanted}, not {reprlib.repr(str(value))}{length}.")
    return word


def check_words(name: str, values: Words) -> list[str]:
    if isinstance(values, str):
        return [check_word(name, values)]
    if not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of five-letter words, not {reprlib.repr(values)}.")
    words = [
        value if type(value) is str and is_word(value) else check_word(f"{name}[{i}]", value)
        for i, value in enumerate(values)
    ]
    if not words:
        raise InputError(f"{name} must be a list of five-letter words, but it is empty.")
    return words


def spell(words: Iterable[str]) -> NDArray[np.uint8]:
    """Checked words as an array (words, 5), in which A is 0 and Z is 25."""
    return np.frombuffer("".join(words).encode(), np.uint8).reshape(-1, 5) - np.uint8(ord("a"))


@cache
def _rows() -> list[list[str]]:
    text = resources.files(__package__).joinpath("vocabulary.csv").read_text(encoding="utf-8")
    return [line.split(",") for line in text.splitlines()[1:]]


@cache
def vocabulary() -> Mapping[str, int]:
    """Every word that the course knows, commonest first, with its count in film subtitles.

    >>> vocabulary()["eerie"] < vocabulary()["about"]
    True
    """
    return MappingProxyType({word: int(count) for word, count, _ in _rows()})


def counts_of(words: Iterable[str]) -> Floats:
    """How common each word is. One that is not listed counts as much as the rarest that is."""
    known = vocabulary()
    rarest = int(_rows()[-1][1])
    return np.array([known.get(word, rarest) for word in words], float)


def everyday_words() -> list[str]:
    """The secrets and hints of our own game: 1,500 common words, in alphabetical order."""
    return sorted(word for word, _, everyday in _rows() if everyday == "1")


def original_lists() -> tuple[list[str], list[str]] | None:
    """Wordle's original 2,315 answers and 12,972 allowed guesses, or None until downloaded."""
    answers, guesses = data.find(data.ANSWERS), data.find(data.GUESSES)
    if answers is None or guesses is None:
        return None
    return (
        check_words(answers.name, answers.read_text(encoding="utf-8-sig").split()),
        check_words(guesses.name, guesses.read_text(encoding="utf-8-sig").split()),
    )
