"""One answer, as a person types it: a number, or a choice between two options."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from twothirds._checks import InputError

_DECIMAL, _MIXED = r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)", r" (\d\d?)/([1-9]\d?)"
_NUMBER = re.compile(rf"(?i)'?(?:{_DECIMAL}|(\d+)(?:{_MIXED}| ?([¼-¾⅐-⅞]))) ?%?")
_LOOKALIKES = str.maketrans("−．，％’", "-.,%'")
_WILL = r"(i |i'll |i will |i am |i'm |will )?"
_GO = r"(go|going|went|attend|bar)( to (the )?(bar|pub|el farol)| out)?"
_NOT = r"(i |i'm |i am )?((do|did|will|am|would|can)? ?not|(do|did|wo|ca|would)n'?t|never|no) "
_STAY = r"stay(ed|ing)?( at)?( home| in)?|(at |go |going )?home"
_AWAY = rf"{_NOT}{_GO}|(be )?{_STAY}|skip|avoid"  # as the verb of a question
_ASKS_REVERSE = re.compile(rf"(?i)(^|[\d:,.-] )(\w{{2,5}} you )?(\w+ to |rather )?({_AWAY})\b")
_SPELLINGS = {  # the first to match decides: "no go" is a no
    "Stay home": rf"((yes|no)\W+)?({_WILL}({_STAY})|{_NOT}{_GO})",
    "Go": rf"((yes|no)\W+)?({_WILL}{_GO}|{_NOT}({_STAY}))",
    "A": "(urn |side |option )?a",
    "B": "(urn |side |option )?b",
    "yes": "yes(, i will)?|y|true|ja|wahr|oui|vrai|s[iíì]|sim|tak|evet|verdadero|vero|да|✓|✔",
    "no": "no(, i won't)?|n|false|nein?|nee|nej|nie|hayır|falsch|non|faux|não|falso|нет|✗",
}


def quoted(text: str) -> str:
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"


def _refusal(text: str, reason: str) -> InputError:
    return InputError("there is no answer" if text in ("", "-") else f"{quoted(text)} {reason}")


@lru_cache(4096)
def to_number(text: str) -> float | None:
    if len(text) > 60 or not (match := _NUMBER.fullmatch(text.strip().translate(_LOOKALIKES))):
        return None
    plain, whole, above, below, glyph = match.groups()
    if plain:
        return float(plain.replace(",", ".")) + 0.0  # −0 is 0
    return int(whole) + (unicodedata.numeric(glyph) if glyph else int(above) / int(below))


@lru_cache(4096)
def _to_choice(text: str) -> str | None:
    plain = re.sub(r"(?<=\w)[^\w?]+$", "", text[:60].translate(_LOOKALIKES).casefold())
    return next((option for option, form in _SPELLINGS.items() if re.fullmatch(form, plain)), None)


@dataclass(frozen=True)
class Guesses:
    """Answers that are numbers within `limits`. `read` gives one, or says why there is none."""

    limits: tuple[float, float] = (0, 100)
    name, plural, most_words = "guess", "guesses", 3
    advice = "Choose their column by its letter or heading. They must be numbers in digits."
    looks_like = staticmethod(lambda text: to_number(text) is not None)

    def is_valid(self, text: str) -> bool:
        return (n := to_number(text)) is not None and self.limits[0] <= n <= self.limits[1]

    def read(self, text: str, heading: str = "") -> float:
        (low, high), number = self.limits, to_number(text)
        if number is None:
            raise _refusal(text, "is not a number in digits")
        grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3}|\.\d\d0)", text.strip())
        if grouped and (grouped[1] == ",000" or low <= 1000 * number <= high):
            raise _refusal(text, f"could mean {number:g} or {1000 * number:g}")
        if not low <= number <= high:
            raise _refusal(text, f"is not between {low:g} and {high:g}")
        return number


class Choices:
    """Go or Stay home, A or B. A yes means Go, unless the heading asks the reverse."""

    name, plural, most_words = "choice", "choices", 8
    advice = "If a form gave numbers for them, export it again with the answers as text."
    looks_like = is_valid = staticmethod(lambda text: _to_choice(text) is not None)

    def read(self, text: str, heading: str = "") -> str:
        if (choice := _to_choice(text)) is None:
            raise _refusal(text, "is not Go, Stay home, A or B")
        if choice not in ("yes", "no"):
            return choice
        return "Go" if (choice == "yes") != bool(_ASKS_REVERSE.search(heading)) else "Stay home"


Kind = Guesses | Choices
