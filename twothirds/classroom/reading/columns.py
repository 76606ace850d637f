"""The role of each column: answers, names, rounds, groups, or something else."""

import re
from itertools import pairwise

from twothirds._checks import InputError
from twothirds.classroom.reading.account import Account, Column, Doubt, Role
from twothirds.classroom.reading.answers import to_number
from twothirds.classroom.reading.words import ASKING, VAGUE, WHO, Says, is_title, names_round
from twothirds.sheets import MOST_ROWS, check_size, letter

_BY_THE_FORM = re.compile(r"(?i)(q|question|response) ?\d+").fullmatch  # so not rounds' numbers
_ASKS = re.compile(r"(?i)(?<!group\.)guess$|^(nombre|team number|\w+ group)$|^name your")
_SMALL, _WORDS = re.compile("[1-4]").fullmatch, re.compile(r"\b(?!your)[^\W\d]{3,}").findall
_NOT_A_NAME = re.compile(r"[-+\d.,% ]+$|\d+[-/.:]\d+[-/.: ]|\d+:\d\d")  # a number, date or time


class AmbiguousColumns(Doubt):
    """Several columns could hold the answers. `columns` maps the letter of each to its heading."""

    def __init__(self, candidates: list[Column]) -> None:
        self.columns = {letter(column.index): column.heading for column in candidates}
        options = {str(c): dict[str, object](column=letter(c.index)) for c in candidates[:8]}
        where = "any of these columns:" if (many := candidates[1:]) else "column"
        together = (
            "Each is a player" if candidates[len(candidates[0].cells) :] else "All are one round"
        )
        for text, across in {"Each is a round": False, together: True}.items() if many else ():
            options[text] = {"column": list(self.columns), "across": across}
        question = f"The answers could be in {where} {_listed(candidates)}."
        super().__init__(question, "Name the column, or several: one for each round.", options)


def _listed(columns: list[Column]) -> str:
    return ", ".join(map(str, columns[:40])) + (", …" if len(columns) > 40 else "")


def assign_roles(account: Account) -> None:
    chosen = [_named(account, "column", name, Role.ANSWER) for name in account.hints.column]
    if not isinstance(account.hints.group, bool):
        _named(account, "group", account.hints.group, Role.GROUP)
    for column in account.columns:
        column.role = account.hints.roles.get(column.index, column.role)
    chosen = chosen or account.having(Role.ANSWER)
    _find_rounds(account)
    account.answers = chosen or _find_answers(account)
    account.across &= len(account.answers) > 1
    check_size(len(account.scenes) * len(account.answers), MOST_ROWS, "answers")
    for column in account.answers:
        column.role = Role.ANSWER
    for column in account.having(Role.ROUND) if account.answers[1:] and not account.across else ():
        column.role = Role.GROUP  # the answers have their own rounds: these are sittings
    _find_people(account)
    for column in account.having(None):
        _query(account, column, warn=not chosen)


def _named(account: Account, argument: str, name: object, role: Role) -> Column:
    if not isinstance(name, str):
        raise TypeError(f"{argument} must be a heading or a letter, not {name!r}.")
    text, columns = " ".join(name.split()).casefold(), account.columns
    found = [column for column in columns if column.heading.casefold() == text]
    found = found or [column for column in columns if letter(column.index) == text.upper()]
    if len(found) != 1:
        absent = InputError(f"There is no column {name!r}, only {_listed(columns)}.")
        raise AmbiguousColumns(found) if found else absent
    found[0].role = role
    return found[0]


def _fill_down(account: Account, column: Column, role: Role) -> None:
    """A merged cell is stored in its first row alone."""
    column.role, last = role, column.cells.get(min(account.scenes))
    if last and 2 * len(column.cells) <= len(account.scenes):
        column.cells = {row: (last := column.cells.get(row, last)) for row in account.scenes}


def _find_rounds(account: Account) -> None:
    rounds = [c for c in account.having(None) if c.says is Says.ROUND or c.mostly(names_round)]
    rounds.sort(key=lambda c: "week" in c.heading.lower())  # beside "Round", it is the date
    for column in (account.having(Role.ROUND) or [c for c in rounds if c.cells])[:1]:
        _fill_down(account, column, Role.ROUND)
        account.scenes = {row: (n, column.cells.get(row)) for row, n in account.scenes.items()}
        account.across |= not column.heading and len({*column.cells.values()}) == len(column.cells)


def _is_dull(account: Account, column: Column) -> bool:
    """Does it count 1, 2, 3, as IDs do, or hardly vary, like a flag, a tally or the mean?"""
    numbers = sorted({n for n in map(to_number, column.cells.values()) if n is not None})
    variety, rounds = account.variety(column), len(set(account.scenes.values()))
    counts = all(b == a + 1 for a, b in pairwise(numbers)) and (variety == 1 or len(numbers) < 11)
    few = variety <= 0.5 and len(numbers) <= 2 * rounds
    return few or (len(numbers) > 2 and (counts or column.mostly(_SMALL)))


def _is_rival(account: Account, column: Column, plain: list[Column], headed: bool) -> bool:
    """Could it hold answers, beside any columns whose headings are `plain` about it?"""
    if column in plain or column.round:
        return column in plain or column.round not in [other.round for other in plain]
    cells, heading = list(column.cells.values()), column.heading.lower()
    akin = plain and {"guess", *_WORDS(plain[0].heading.lower())} & {*_WORDS(heading)}
    if plain and not (akin and column.says in VAGUE and heading.count(" ") < 3):
        return False  # beside "Tour 1", "Dernier tour" will do, but not "Âge"
    if not heading and (headed or 2 * len(cells) <= len(account.scenes)):
        return False  # a note at the side
    if account.kind.name == "choice":  # not a form's "I agree", nor players called A, B and C
        shared = any(cells[0] in c.cells.values() for c in account.columns[:99] if c is not column)
        return (shared or len(cells) < 3 or len({*cells}) > 1) and cells[:3] != [*"ABC"]
    near_nash = not headed and "0" in cells and column.index > 2 * ({*cells} == {"0", "1"})
    if not headed and not column.index and any(c.mostly(str.isalpha) for c in account.columns[1:2]):
        return False  # a number before the name is a seat's
    return column.mostly(account.kind.is_valid) and bool(near_nash or not _is_dull(account, column))


def _find_answers(account: Account) -> list[Column]:
    """One column, or one for each round. Headings settle what the content leaves open."""
    kind, headed = account.kind, any(column.heading for column in account.columns)
    asked = [c for c in account.columns if _ASKS.search(c.heading) and not _is_dull(account, c)]
    free = [column for column in account.having(None) if column.says in VAGUE or column in asked]
    found = [c for c in free if any(map(kind.looks_like, c.cells.values()))]
    found = [c for c in found if c.says in ASKING or c.mostly(kind.looks_like)]
    if not found:
        shown = f": the columns are {_listed(account.columns)}" if headed else ""
        odd = [c for c in account.having(None) if c.mostly(kind.is_valid) and c.says is Says.OTHER]
        none = InputError(f"No column holds {kind.plural}{shown}. {kind.advice}")
        raise AmbiguousColumns(odd) if odd else none
    if account.across:  # words in a list stay in it, to be reported
        return free if len(account.scenes) == 1 else free[free.index(found[0]) :]
    plain = [c for c in found if c.says is Says.GUESS] or [c for c in found if c.round]
    found = [c for c in found[:1000] if _is_rival(account, c, plain, headed)] or found
    rounds = [column.round for column in found]  # one, like "Final", may take its place's number
    if not headed or (kind.name == "choice" and all(_BY_THE_FORM(c.heading) for c in found)):
        run = [c for c in free if _BY_THE_FORM(c.heading)] or free[free.index(found[0]) :]
        for number, column in enumerate((c for c in run if c in found or not c.cells), start=1):
            column.round = number  # a column's place gives its round, even when one is empty
    elif all(is_title(column.heading) and not column.round for column in found):
        account.across = True  # a column for each group
    elif len({*rounds}) < len(found) or (None in rounds and rounds.index(None) + 1 in rounds):
        raise AmbiguousColumns(found)
    return found


def _find_people(account: Account) -> None:
    """Names differ from row to row, and groups repeat."""
    free = [column for column in account.having(None) if column.cells]
    first, rows = min(column.index for column in account.answers), len(account.scenes)
    near = [c for c in free if c.index < max(first, 2) and c.says in (*VAGUE, Says.GROUP)]
    texts = [column for column in near if not column.mostly(_NOT_A_NAME.match)]
    who = [column for column in free if column.says in WHO]
    if not account.having(Role.NAME) and not any(column.says is Says.NAME for column in who):
        numbers = [c for c in near if c.mostly(str.isdigit) and c.index < first and not who]
        varied = [c for c in texts + numbers if account.variety(c) > 0.75 < len(c.cells) / rows]
        vague = [c for c in texts if c.says in VAGUE and not (who or account.hints.group)]
        who += (varied or vague)[:1]
    for c in who:  # if a line is a list of answers, its label is a group's
        c.role = Role.GROUP if account.across and not c.heading and rows > 1 else Role.NAME
    repeating = [c for c in free if c.role is None and 1 < len(set(c.cells.values())) < rows]
    groups = [column for column in repeating if column.says is Says.GROUP]
    unnamed = [column for column in repeating if column in texts and account.hints.group]
    for column in account.having(Role.GROUP) or groups or unnamed[:1]:
        _fill_down(account, column, Role.GROUP)


def _query(account: Account, column: Column, warn: bool) -> None:
    """A column with no role yet may hold answers. If it is 1s and 2s, it may count rounds."""
    values = set(column.cells.values())
    flag = column.heading and values <= {*"01"}
    possible = column.says in VAGUE and column.mostly(account.kind.is_valid) and not flag
    plain = any(c.says is Says.GUESS or (c.heading and c.round) for c in account.answers)
    again = any(account.variety(names) <= 0.75 for names in account.having(Role.NAME)[:1])
    counts = {*"12"} <= values <= {*"123456789"} and account.variety(column) <= 0.5
    if counts and (again or (possible and not plain)) and not account.having(Role.ROUND):
        roles = {"Rounds": Role.ROUND, "Groups": Role.GROUP, "Neither": Role.OTHER}
        options = {text: {"roles": {column.index: role}} for text, role in roles.items()}
        remedy = "Add a row of headings, such as “player,round,guess”, or change its heading."
        raise Doubt(f"Does column {column} count rounds or groups?", remedy, options)
    tally = account.columns == [*account.answers[:1], column] and column.mostly(str.isdigit)
    if warn and (possible or tally):
        column.role, also = Role.DOUBT, " or a tally" * tally
        account.note(0, f"Column {column} could hold answers{also}, and was not counted.")
