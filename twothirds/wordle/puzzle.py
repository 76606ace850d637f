"""One game for a person to play, with each guess graded by information."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.wordle.colours import bits, feedback, feedback_table, split
from twothirds.wordle.words import check_word, everyday_words

TRIES = 6
SQUARES = str.maketrans("GYB", "🟩🟨⬜")
ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Turn:
    """A guess and its grade. `before` and `after` count the secrets that were still possible."""

    guess: str
    colours: str
    before: int
    after: int
    expected_bits: float
    best_guess: str  # the everyday word that promised most, among those the rules allowed
    best_bits: float

    @property
    def gained_bits(self) -> float:
        """What the colours really revealed: a bit for each halving of the possible secrets."""
        return math.log2(self.before / self.after)


def hard_mode_objection(guess: str, earlier: str, colours: str) -> str | None:
    """Why hard mode forbids `guess` after `earlier` earned `colours`, if it does."""
    for place, (letter, colour) in enumerate(zip(earlier, colours, strict=True)):
        if colour == "G" and guess[place] != letter:
            return f"In hard mode the {ORDINALS[place]} letter must stay {letter.upper()}."
    found = Counter(letter for letter, c in zip(earlier, colours, strict=True) if c != "B")
    for letter, copies in found.items():
        if guess.count(letter) < copies:
            times = {1: "", 2: " twice"}.get(copies, f" {copies} times")
            return f"In hard mode your guess must use {letter.upper()}{times}."
    return None


class Puzzle:
    """Six tries at a secret: the one given, or an everyday word drawn by `seed`.

    Any five letters may be guessed. Grades take every everyday word to be equally likely.

    >>> puzzle = Puzzle("those", hard_mode=True)
    >>> puzzle.guess("geese").colours
    'BBBGG'
    >>> puzzle.guess("those").after, puzzle.solved
    (1, True)
    """

    def __init__(self, secret: str | None = None, *, hard_mode: bool = False, seed: int = 0):
        everyday = everyday_words()
        if secret is None:
            secret = _checks.generator(seed).choice(everyday)
        self.secret = check_word("secret", secret)
        self.hard_mode = hard_mode
        self.possible = self._everyday = sorted({*everyday, self.secret})
        self.turns: list[Turn] = []

    @property
    def solved(self) -> bool:
        """Has the secret been guessed?"""
        return bool(self.turns) and self.turns[-1].guess == self.secret

    @property
    def over(self) -> bool:
        """Is it solved, or are all six tries used?"""
        return self.solved or len(self.turns) == TRIES

    def guess(self, word: str) -> Turn:
        """Play a word. One that the rules forbid raises an error and costs no try."""
        if self.over:
            raise InputError("This game is over. Start a new one.")
        word = check_word("A guess", word)
        if objection := self._objection(word):
            raise InputError(objection)
        colours = feedback(word, self.secret)
        left = split(word, self.possible)[colours]
        expected = float(bits(feedback_table([word], self.possible))[0])
        turn = Turn(word, colours, len(self.possible), len(left), expected, *self.hint())
        self.turns.append(turn)
        self.possible = left
        return turn

    def hint(self) -> tuple[str, float]:
        """The permitted everyday word that promises most bits, and how many.

        Ties go to a word that could be the secret.
        """
        words = [word for word in self._everyday if not self._objection(word)]
        promise = bits(feedback_table(words, self.possible))
        best = np.lexsort((~np.isin(words, self.possible), -promise.round(9)))[0]
        return words[best], float(promise[best])

    def share(self) -> str:
        """The squares that players post: the colours without the letters. A star is hard mode."""
        score = len(self.turns) if self.solved else "X" if self.over else "?"
        rows = [turn.colours.translate(SQUARES) for turn in self.turns]
        return "\n".join([f"twothirds Wordle {score}/{TRIES}{'*' * self.hard_mode}", *rows])

    def _objection(self, word: str) -> str | None:
        turns = self.turns if self.hard_mode else []
        objections = (hard_mode_objection(word, turn.guess, turn.colours) for turn in turns)
        return next(filter(None, objections), None)
