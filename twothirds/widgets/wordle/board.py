"""Wordle to play, with each guess graded by information."""

from functools import partial
from itertools import zip_longest

import ipywidgets
from matplotlib.axes import Axes
from PIL import Image

from twothirds.widgets import controls, markup
from twothirds.widgets.canvas import Canvas
from twothirds.widgets.panel import Panel
from twothirds.widgets.wording import counted
from twothirds.widgets.wordle.tiles import (
    EMPTY,
    LOOKS,
    MEANINGS,
    draw_tiles,
    spoken,
    tile,
    tile_axes,
)
from twothirds.wordle import Puzzle, Turn, vocabulary
from twothirds.wordle.puzzle import TRIES

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def _grade(turn: Turn, name_best: bool) -> tuple[str, str]:
    if turn.before == 1:
        return "Only one word was left,", "so there was nothing more to learn."
    best = f" ({turn.best_guess.upper()})" if name_best else ""
    return (
        f"{counted(turn.before, 'word')} → {turn.after:,}: you gained {turn.gained_bits:.1f} bits",
        f"It promised {turn.expected_bits:.1f}. Our best word promised {turn.best_bits:.1f}{best}.",
    )


class Board(Panel):
    """The grid, a box to type in, and a keyboard for touch. `puzzle` is the game in play."""

    def __init__(self, secret: str | None, hard_mode: bool, seed: int) -> None:
        super().__init__()
        self.puzzle, self._seed = Puzzle(secret, hard_mode=hard_mode, seed=seed), seed
        self._draft = ""
        self._grid, self._squares = ipywidgets.HTML(), ipywidgets.HTML()
        self._box = controls.text_box("Your guess", "five letters, then Enter")
        self._hard = controls.checkbox("Hard mode", hard_mode)
        self._watch(self._box, self._take_typed)
        self._watch(self._hard, self._switch_mode)
        self._hint = self._button("Hint", self._give_hint)
        top = controls.row(self._box, self._hard, self._hint, self._button("New word", self._renew))
        keyboard = self._make_keyboard()
        self._arrange([top], [self._grid, controls.row(keyboard, self._squares)])
        self._show()

    def _make_keyboard(self) -> ipywidgets.VBox:
        self._keys = {
            c: self._button(c.upper(), partial(self._press, c)) for c in "".join(KEYBOARD)
        }
        self._enter = self._button("Enter", self._take_draft, primary=True)
        self._erase = self._button("⌫", partial(self._press, ""))
        self._erase.tooltip = "Delete a letter"
        rows = [[self._keys[letter] for letter in letters] for letters in KEYBOARD]
        rows[-1] = [self._enter, *rows[-1], self._erase]
        for key in (key for row in rows for key in row):
            share = 9 if key in self._keys.values() else 14
            key.layout = {"width": f"{share}%", "height": "36px", "padding": "0", "margin": "2px"}
            key.style.font_weight = "bold"
        lines = [ipywidgets.HBox(row, layout={"justify_content": "center"}) for row in rows]
        return ipywidgets.VBox(lines, layout={"width": "440px", "max_width": "100%"})

    def _press(self, letter: str) -> None:
        self._draft = (self._draft + letter)[:5] if letter else self._draft[:-1]
        self._grid.value = self._grid_html()

    def _take_draft(self) -> None:
        if self._draft:
            self._play(self._draft)
        else:
            self._take_typed()  # a refused word is still in the box, so say why again

    def _take_typed(self) -> None:
        if self._box.value.strip():
            self._play(self._box.value)

    def _play(self, word: str) -> None:
        self.puzzle.guess(word)
        self._draft = self._box.value = ""
        self._show()

    def _switch_mode(self) -> None:
        if not self.puzzle.turns:  # after a game, the box is for the next one
            self.puzzle.hard_mode = self._hard.value
        self._show()

    def _give_hint(self) -> None:
        word, bits = self.puzzle.hint()
        sure = len(self.puzzle.possible) == 1
        self._say(
            f"Try {word.upper()}. " + ("It fits." if sure else f"It promises {bits:.1f} bits.")
        )

    def _renew(self) -> None:
        self._seed += 1
        self.puzzle = Puzzle(hard_mode=self._hard.value, seed=self._seed)
        self._draft = self._box.value = ""
        self._show("A new word. ")

    def _show(self, news: str = "") -> None:
        puzzle = self.puzzle
        self._grid.value = self._grid_html()
        marks = [
            pair for turn in puzzle.turns for pair in zip(turn.guess, turn.colours, strict=True)
        ]
        for letter, key in self._keys.items():
            best = next((colour for colour in "GYB" if (letter, colour) in marks), None)
            key.style.button_color, key.style.text_color = LOOKS[best] if best else (None, None)
        for control in (*self._keys.values(), self._enter, self._erase, self._hint):
            control.disabled = puzzle.over
        self._hard.disabled = bool(puzzle.turns) and not puzzle.over
        css = "font-size:13px;line-height:1.25;margin:0 0 0 24px;user-select:all"
        self._squares.value = markup.paragraph(puzzle.share(), css, "note") if puzzle.over else ""
        self._say(news + self._status())

    def _status(self) -> str:
        puzzle, secret = self.puzzle, self.puzzle.secret.upper()
        if puzzle.over:
            ending = f"{secret} in {len(puzzle.turns)}!" if puzzle.solved else f"It was {secret}."
            return f"{ending} To share your squares, click them and copy. Or press New word."
        if not puzzle.turns:
            rule = " Hard mode: keep your greens, and reuse your yellows." * puzzle.hard_mode
            words = counted(len(puzzle.possible), "word")
            return f"The secret is one of {words}. You have six tries.{rule}"
        last, left = puzzle.turns[-1], TRIES - len(puzzle.turns)
        strange = "" if last.guess in vocabulary() else " (not in our dictionary, but we allow it)"
        return (
            f"{last.guess.upper()}{strange}: {spoken(last.colours)}. That leaves "
            f"{counted(last.after, 'word')}, and {counted(left, 'try', 'tries')}."
        )

    def _rows(self) -> list[tuple[str, str]]:
        rows = [(turn.guess, turn.colours) for turn in self.puzzle.turns]
        blanks = [(word.ljust(5), EMPTY * 5) for word in (self._draft, *[""] * TRIES)]
        return (rows + blanks)[:TRIES]

    def _grades(self) -> list[tuple[str, str]]:
        """The best guess may be the secret, so it is named only when the game is over.

        The best opening is never named, since `wordle_openings` asks the reader to bet on it.
        After a poor first guess, it can be the best second guess too.
        """
        turns = self.puzzle.turns
        return [
            _grade(turn, self.puzzle.over and turn.best_guess != turns[0].best_guess)
            for turn in turns
        ]

    def _grid_html(self) -> str:
        notes = ["<b>{}</b><br>{}".format(*map(markup.plain, grade)) for grade in self._grades()]
        key = ["", *(f"{tile('a', c)}&ensp;{meaning}" for c, meaning in MEANINGS.items())]
        beside = zip_longest(self._rows(), notes or key, fillvalue="")
        flex = "display:flex;align-items:center"
        lettering = f"font-size:15px;line-height:1.3;{'' if notes else flex}"
        return "".join(
            f'<div style="{flex};flex-wrap:wrap;column-gap:16px">'
            f'<div style="{flex}">{"".join(map(tile, *row))}</div>'
            f'<div style="{lettering}">{note}</div></div>'
            for row, note in beside
        )

    def _picture(self) -> Image.Image:
        def draw(ax: Axes) -> None:
            for row, (word, colours) in enumerate(self._rows()):
                draw_tiles(ax, 0, row, word, colours)
            for row, grade in enumerate(self._grades()):
                ax.text(5, row, "\n".join(grade), va="center", size=12)
            for row, (colour, meaning) in enumerate(
                {} if self.puzzle.turns else MEANINGS.items(), 1
            ):
                draw_tiles(ax, 6, row, "a", colour)
                ax.text(6.8, row, meaning, va="center", size=15)

        return Canvas(partial(tile_axes, rows=TRIES), (9, 3.3)).paint(draw)[0]


def wordle_game(secret: str | None = None, *, hard_mode: bool = False, seed: int = 0) -> Board:
    """Play Wordle. A class that shares a `seed` gets the same words, or you can set a `secret`."""
    return Board(secret, hard_mode, seed)
