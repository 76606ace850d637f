"""Mastermind from both sides of the table."""

from functools import partial
from typing import Any

import ipywidgets
import numpy as np

from twothirds import _checks
from twothirds._checks import InputError
from twothirds.codebreaking import Mastermind
from twothirds.widgets.controls import row, show, text_box, toggles
from twothirds.widgets.mastermind.board import Board
from twothirds.widgets.mastermind.pegs import PEGS, Row, in_words
from twothirds.widgets.panel import Panel
from twothirds.widgets.wording import counted


class _ReaderGuesses(Board):
    def __init__(self, game: Mastermind | None, seed: int | None) -> None:
        super().__init__(game, rows=10)
        self._rng = np.random.default_rng(None if seed is None else _checks.whole("seed", seed))
        self._games = 0
        self._box = text_box("Or type", f"{self._game.pegs} digits, then Enter")
        self._box.layout.width = "220px"
        self._watch(self._box, self._typed)
        colours = [self._peg_button(digit) for digit in list(PEGS)[: self._game.colours]]
        actions = [
            self._button("Guess", lambda: self._guess(self._draft.code), primary=True),
            self._button("Delete", self._delete),
            self._button("Suggest", self._suggest),
        ]
        self._playing = [*colours, *actions, self._box]
        again = self._button("New game", self._start)
        self._arrange([row(*colours, *actions, again, self._box)], [self._view])
        self._start()

    def _peg_button(self, digit: str) -> Any:
        peg = PEGS[digit]
        button = self._button(f"{peg.symbol} {digit}", partial(self._add, digit))
        button.style = {"button_color": peg.colour, "text_color": peg.ink, "font_weight": "bold"}
        button.layout.min_width, button.layout.height = "50px", "36px"
        return button

    def _start(self) -> None:
        self._secret, self._games = str(self._rng.choice(self._game.secrets)), self._games + 1
        self._rewind(0)
        self._turn(
            f"Game {self._games}. The secret is one of {len(self._left):,} codes. "
            f"Choose {counted(self._game.pegs, 'peg')}, then press Guess."
        )

    def _turn(self, sentence: str, over: bool = False) -> None:
        self._draft = Row(current=not over)
        for control in self._playing:
            control.disabled = over
        self._show(sentence)

    def _fill(self, code: str) -> None:
        self._draft = Row(code, current=True)
        self._show(self.sentence)

    def _add(self, digit: str) -> None:
        if len(self._draft.code) == self._game.pegs:
            raise InputError("The row is full. Press Guess, or Delete to change it.")
        self._fill(self._draft.code + digit)

    def _delete(self) -> None:
        if not self._draft.code:
            raise InputError("The row is empty, so there is nothing to delete.")
        self._fill(self._draft.code[:-1])

    def _suggest(self) -> None:
        self._fill(self._game.next_guess("entropy", self._left))

    def _typed(self) -> None:
        if self._box.value.strip():
            self._guess(self._game.read("Your guess", self._box.value))
            self._box.value = ""

    def _guess(self, code: str) -> None:
        if missing := self._game.pegs - len(code):
            raise InputError(f"Choose {counted(missing, 'more peg')} first.")
        feedback = self._game.feedback(code, self._secret)
        self._enter(code, feedback)
        turns, left = len(self._record), self._left
        if self._solved:
            rival = len(self._game.solve("entropy", self._record[0][0]).play(code))
            self._turn(
                f"You broke the code, {code}, in {counted(turns, 'guess', 'guesses')}. "
                f"From the same first guess, following Suggest takes {rival}.",
                over=True,
            )
        elif turns == self._height:
            self._turn(f"The board is full. The secret was {self._secret}.", over=True)
        else:
            _, gained, expected, best = self._figures[-1]
            self._turn(
                f"{code} earns {in_words(feedback)}, which leaves {counted(len(left), 'code')}. "
                f"You gained {gained} bits. On average that guess gives {expected}, and the best "
                f"on offer gives {best}."
            )


class _ComputerGuesses(Board):
    def __init__(self, game: Mastermind | None) -> None:
        super().__init__(game, rows=5)
        self._black, self._white = (toggles(range(self._game.pegs + 1)) for _ in range(2))
        self._box = text_box("Your code was", f"{self._game.pegs} digits, then Enter")
        self._watch(self._black, self._preview)
        self._watch(self._white, self._preview)
        self._watch(self._box, self._find_the_slip)
        self._answering = row(
            *(ipywidgets.Label("Black"), self._black, ipywidgets.Label("White"), self._white),
            self._button("Answer", self._answer, primary=True),
        )
        self._going_back = [
            self._button("Take back", lambda: self._ask(len(self._record) - 1)),
            self._button("Start again", lambda: self._ask(0)),
        ]
        self._arrange([row(self._answering, self._box, *self._going_back)], [self._view])
        self._ask(0)

    def _ask(self, turns: int) -> None:
        """Go on from the first `turns` answers."""
        self._rewind(turns)
        left = self._left
        asking = bool(left) and not self._solved
        self._black.value, self._white.value, self._box.value = 0, 0, ""
        self._draft = Row()
        show(self._answering, asking)
        show(self._box, not left)
        for button in self._going_back:
            button.disabled = not turns
        if asking:
            self._draft = Row(self._game.next_guess("minimax", left), current=True)
            lead = f"That leaves {counted(len(left), 'code')}." if turns else "Think of a code."
            self._show(f"{lead} I guess {self._draft.code}. How many black, and how many white?")
        elif left:
            self._show(f"Your code is {left[0]}. That took {counted(turns, 'guess', 'guesses')}.")
        else:
            self._show(
                "Your answers contradict each other: no code fits them all. "
                "Type your code, and I will show you where they went wrong."
            )

    def _preview(self) -> None:
        self._draft = Row(self._draft.code, (self._black.value, self._white.value), current=True)
        self._show(self.sentence)

    def _answer(self) -> None:
        if not self._draft.current:  # a second click, sent before the button was hidden
            return
        feedback, pegs = (self._black.value, self._white.value), self._game.pegs
        if feedback not in self._game.outcomes:
            reason = (
                f"each of my {pegs} pegs earns one at most"
                if sum(feedback) > pegs
                else "the last peg has no other place to go"
            )
            raise InputError(f"No code can answer {in_words(feedback)}: {reason}.")
        self._enter(self._draft.code, feedback)
        self._ask(len(self._record))

    def _find_the_slip(self) -> None:
        if self._box.value.strip():
            code = self._game.read("Your code", self._box.value)
            slips = [
                f"In row {number}, {guess} earns {in_words(right)}, not {in_words(given)}."
                for number, (guess, given) in enumerate(self._record, start=1)
                if (right := self._game.feedback(guess, code)) != given
            ]
            self._show(" ".join([f"Your code was {code}.", *slips]))


def mastermind_board(game: Mastermind | None = None, seed: int | None = None) -> Panel:
    """Break a secret code in ten guesses, and see how much each guess told you.

    The secrets differ on every run, unless a `seed` fixes them.
    """
    return _ReaderGuesses(game, seed)


def mastermind_codebreaker(game: Mastermind | None = None) -> Panel:
    """Think of a code and give the feedback. The computer breaks it, or finds a contradiction."""
    return _ComputerGuesses(game)
