"""What a heading or a label says. Content and position decide wherever these words run out."""

import re
from enum import Enum
from functools import lru_cache

Says = Enum("Says", "NAME ADDRESS ID ROUND GROUP GUESS QUESTION OTHER UNKNOWN")
WHO, VAGUE = (Says.NAME, Says.ADDRESS, Says.ID), (Says.GUESS, Says.QUESTION, Says.UNKNOWN)
ASKING, UNCLEAR = {Says.GUESS, Says.QUESTION}, {Says.QUESTION, Says.UNKNOWN}

ROUND = r"(?:round|rnd|period|week|night|game|trial|r[uo]nd[ae]|rodada|tour|turno?|manche|раунд)"
GROUP = r"(?:group|team|table|seminar|tutorial|section|session|class|cohort|room|gr[ou]+pp?[eo]?)"
REMARK = r"( ?\([^\W\d].*\))?"  # as in "Round 2 (after 5 minutes' talk)"
_GUESS = r"(?:guess(?:es)?|tipp|schätzung)"
_SURE = r"average|avg|mean|median|total|sum|target|mittelwert|durchschnitt|moyenne|promedio"
_SUM = rf"(?:{_SURE}|winner|winning|st\w* ?dev\w*|two.thirds|2/3|⅔|summe|ziel\w*|gewinner|médiane"
_SUM += r"|cible|gagnant|m[eé]dia(na)?|objetivo|ganador|totale|gemiddelde|среднее|итого|平均|合計)"
_WEAK = r"count|highest|lowest|m(in|ax)imum|range|responses|students|example|equilibrium|multiplier"
_WEAK += r"|majority|crowded|most common|best choice|expected (utility|value)|outcome"
_FILLER = rf"(?:of|the|overall|grand|all|x|number|value|score|{_GUESS}|{GROUP}|{ROUND} ?\d*|\d/\d+)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PATTERNS = (  # the first to match the whole heading decides. Those with dots are oTree's.
    (Says.ROUND, rf"(subsession\.)?{ROUND}( (number|no\.?|#|id))?|(which|what) {ROUND}\b.*"),
    (Says.NAME, r"participant\.label|recipient ?(last|first) ?name"),
    (Says.ID, r"participant\.code"),
    (Says.GROUP, r"(.*\.)?group\.id in subsession|session\.code"),
    (Says.OTHER, r"(.*\.)?(participant|session|subsession|group)\. ?\S.*|.*id in group"),
    (Says.OTHER, r".*player\.(role|payoff|is \w+)|.*\[(score|feedback)\]|(points|feedback) - .*"),
    (Says.OTHER, r"(grade|mark|q\. \d+) ?/ ?[\d.,]+|right answer.*|q \w+score|user ?language"),
    (Says.OTHER, r".*(t click|page submit|click count)|time spent.*|trial round|comments?|notes?"),
    (Says.OTHER, r"(start|end|recorded) ?date|ip ?address|progress|finished|response ?(id|type)"),
    (Says.OTHER, r"external ?(data )?reference|location ?l\w+|distribution ?channel|sc\d+|profit"),
    (Says.GROUP, rf"((which|what|what is) )?(your )?(\w+ )?{GROUP}s?( (name|number|no\.?|id))?"),
    (Says.GROUP, rf"(which|what) (\w+ )?{GROUP} (are|do|did) you.*|groep|группа"),
    (Says.GUESS, rf"({ROUND} ?\d+\W*)?(your |my |the |\w+(st|nd|rd|th) )?{_GUESS}( \(0\W+100\))?"),
    (Says.GUESS, rf"({_GUESS}\W*)?({ROUND}|{_GUESS}|r) ?#?\d+\)?|(finale?|last)( {ROUND}| guess)?"),
    (Says.GUESS, r"(.*\.)?player\.guess"),
    (Says.NAME, r"((\w+ )?(sur|nick|fore|vor|nach)?|(?!.*100).*your (\w+ ?)?)name\b.{0,20}"),
    (Says.NAME, r"(student|player) \w+ name|player|student|participant|person|nom|prénom|nombre"),
    (Says.ADDRESS, r"(\w+ |recipient){0,3}(e-?mail( address)?|user ?name|login)"),
    (Says.OTHER, r"(\w+ ){0,2}(time(stamp)?|date|duration|seconds|minutes)( taken| \(.*)?"),
    (Says.OTHER, rf"(\w+ )?{_SUM}( {_FILLER})*|(distance|difference|practice|earnings)\b.*"),
    (Says.QUESTION, r".*(guess|two.thirds|2/3|⅔|\b[01]\W*(to|and|\W)\W*100\b).*|q(uestion)? ?\d+"),
    (Says.ID, r".*\bid\b.*|(student|user|player)id|#|no\.?|nr\.?|index|row|unnamed: 0|matri[ck].*"),
    (Says.ID, r".*\b(student|player|participant|candidate|seat|roll|registration) (number|no|#).*"),
    (Says.OTHER, r"(\w+ ){0,2}(score|points|grade|marks?|age|year|rank|payoff)( \(.*\)|\W+\d+)?"),
    (Says.OTHER, r"state|status|started( on)?|completed|submitted( on| at)?|attempt|how old .*"),
    (Says.QUESTION, rf".*\b(number|answer|response|estimate|choice|value|{ROUND})s?\b.*"),
)


def _tidy(text: str) -> str:
    text = text[:300].casefold().replace("_", " ").strip(" :?*=-#" if len(text) > 1 else "")
    return re.sub(r"^q\d+[ .:]+(?=[a-z])", "", text)  # some forms number their questions


@lru_cache(4096)
def says(heading: str) -> Says:
    text = _tidy(heading)
    return next((said for said, form in _PATTERNS if re.fullmatch(form, text)), Says.UNKNOWN)


@lru_cache(4096)
def round_in(heading: str) -> int | None:
    """The round that a heading names, as in "Round 2", "Guess 2" or "second guess"."""
    text = re.sub("|".join(_ORDINALS), lambda m: f"{_ORDINALS.index(m[0]) + 1}th", _tidy(heading))
    forms = rf"\b{ROUND} ?#?(\d{{1,6}})|\.(\d+)\.(?:player|group)\.|^(?:guess|r)? ?#?(\d\d?)$"
    forms += rf"|^choice (\d+)\b|\b(\d+)(?:st|nd|rd|th|\.|e) (?:{ROUND}|{_GUESS})"
    return int(match[match.lastindex or 0]) if (match := re.search(forms, text)) else None


@lru_cache(4096)
def shape(text: str) -> str:
    """What "Round 1" and "Round 2" have in common, or two addresses, teams or polls' names."""
    return re.sub(r"\d+", "0", re.sub(r".*(@|#(?=\d+$)|^team ).*", r"\1", text[:300].casefold()))


def names_round(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i){ROUND} ?#?\d+:?{REMARK}|\w+ round", text) and round_in(text))


def is_title(text: str) -> bool:
    return names_round(text) or bool(re.fullmatch(rf"(?i){GROUP} \S+|\S+ {GROUP}:?", text))


def is_sum(label: str) -> bool:
    """Is this just the name of a sum, such as "Class mean"?"""
    text = label[:80].casefold()
    return bool(re.search(_SURE, text)) and not re.sub(rf"\b({_SUM}|{_FILLER})\b|\W", "", text)


def hints_at_sum(label: str) -> bool:
    """Both "Monday's average" and "Winner" may be sums or nicknames, but not "Mean Machine"."""
    form = rf"\b({_SUM}|{_WEAK})\b( of| for| de| is|:| ?\(| {_FILLER}$|\W*$)"
    return bool(re.search(form, label[:80].casefold()))
