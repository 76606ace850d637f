"""What a column holds, going by its heading."""

import re
from enum import Enum, auto


class Role(Enum):
    """What a column is for."""

    NAME = auto()  # all or part of a person's name
    ADDRESS = auto()  # an email address or a user name
    ID = auto()
    ROUND = auto()
    GUESS = auto()  # plainly the guess
    QUESTION = auto()  # could be the guess
    OTHER = auto()  # never the guess: times, marks and the like
    UNKNOWN = auto()


_ROUND = r"(?:round|rnd|period|week|runde|ronda|tour)"
_SUMMARY = re.compile(r"((overall|class|grand) )?(average|mean|median|total|sum|target):?", re.I)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

# The first pattern that matches the whole heading decides.
_PATTERNS = (
    # oTree
    (Role.GUESS, r"(.*\.)?player\.guess"),
    (Role.ROUND, r"subsession\.round number"),
    (Role.NAME, r"participant\.label"),
    (Role.ID, r"participant\.code"),
    (Role.OTHER, r"(.*\.)?(participant|session|subsession|group)\.\S.*"),
    (Role.OTHER, r"(.*\.)?player\.(id in group|role|payoff|is winner)"),
    # What quizzes add beside each question
    (Role.OTHER, r".*\[(score|feedback)\]|(points|feedback) - .*|right answer \d+"),
    (
        Role.OTHER,
        r"(grade|mark|q\. \d+) ?/ ?[\d.,]+|.*(first|last) click|.*page submit|.*click count",
    ),
    # Qualtrics
    (Role.NAME, r"recipient ?(last|first) ?name"),
    (Role.ADDRESS, r"recipient ?email"),
    (Role.OTHER, r"(start|end|recorded) ?date|ip ?address|progress|finished|response ?(id|type)"),
    (Role.OTHER, r"external ?(data )?reference|location ?l\w+|distribution ?channel|sc\d+"),
    (Role.OTHER, r"user ?language|q \w+score"),
    # Everyone else
    (Role.ROUND, rf"{_ROUND}( (number|no\.?|#|id))?|(which|what) {_ROUND}( is (it|this))?"),
    (
        Role.GUESS,
        rf"({_ROUND} ?\d+\W*)?(your |my |the |\w+(st|nd|rd|th) )?guess(es)?( \(0\W+100\))?",
    ),
    (Role.GUESS, rf"(guess\W*)?({_ROUND}|guess|r) ?#?\d+\)?"),
    (
        Role.NAME,
        r"(what is |what's |enter )?(your |student |player )?(first |last |full |given |family )?"
        r"(sur|nick|fore|vor|nach)?name\b.{0,20}",
    ),
    (Role.NAME, r"player|student|participant|person|nom|prénom|nombre"),
    (Role.ADDRESS, r"(\w+ ){0,3}(e-?mail( address)?|user ?name|login)"),
    (
        Role.OTHER,
        r"(\w+ ){0,2}(time|timestamp|date|duration|seconds|minutes)( taken| spent)?( \(.*\))?",
    ),
    (Role.QUESTION, r".*(guess|two.thirds|2/3|⅔|\b[01]\W*(to|and|\W)\W*100\b).*"),
    (Role.ID, r".*\bid\b.*|(student|user|player)id|#|no\.?|nr\.?|index|row|unnamed: 0|matri[ck].*"),
    (Role.ID, r".*\b(student|player|participant|candidate|seat|roll|registration) (number|no|#).*"),
    (
        Role.OTHER,
        r"(\w+ ){0,2}(score|points|grade|marks?|age|year|group|section|rank)( \(.*\)|\W+\d+)?",
    ),
    (Role.OTHER, r"state|status|started( on)?|completed|submitted( on| at)?|attempt|how old .*"),
    (Role.OTHER, r"average|mean|median|target|winner|distance|total|zeitstempel|horodateur"),
    (
        Role.QUESTION,
        r"(q|question|response) ?\d+"
        rf"|.*\b(number|answer|response|estimate|choice|value|{_ROUND})s?\b.*",
    ),
)


def _tidy(heading: str) -> str:
    text = heading[:500].casefold().replace("_", " ").strip(" :?*")
    return re.sub(r"^q\d+[ .:]+(?=[a-z])", "", text)  # some forms number their questions


def role_of(heading: str) -> Role:
    text = _tidy(heading)
    return next((role for role, form in _PATTERNS if re.fullmatch(form, text)), Role.UNKNOWN)


def round_of(heading: str) -> int | None:
    """The round that a heading names, as in "Round 2", "Guess 2" or "second guess"."""
    text = _tidy(heading)
    if match := re.fullmatch(r"(\w+) guess", text):
        return _ORDINALS.index(match[1]) + 1 if match[1] in _ORDINALS else None
    forms = rf"\b{_ROUND} ?#?(\d+)|\.(\d+)\.player\.guess$|^(?:guess|r)? ?#?(\d{{1,2}})$"
    forms += r"|^choice (\d+)\b"
    match = re.search(forms, text)
    return int(match[match.lastindex or 0]) if match else None


def is_summary(label: str) -> bool:
    """Does this label a row of totals, not a player?"""
    return bool(_SUMMARY.fullmatch(label))
