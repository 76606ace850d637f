"""A typed list: numbers alone, or a name and a number on each line."""

import re
from collections import Counter
from itertools import groupby

from twothirds._checks import InputError
from twothirds.classroom.reading.answers import is_number
from twothirds.classroom.reading.entries import Entry, Reading
from twothirds.classroom.reading.files import Rows, check_count
from twothirds.classroom.reading.headings import Role, role_of
from twothirds.classroom.reading.text import round_named_by

Lines = list[tuple[int, int, list[str]]]  # row, round and words
_NUMBERED = ("player", "student", "team", "group", "table", "seat")


def as_table(rows: Rows) -> Rows | None:
    """The same lines as a table, if their columns are separated by spaces under headings."""
    first, *others = rows.values()
    headings = re.findall(r"\S+(?: \d+\b)?", " ".join(first))
    if len(headings) < 2 or any(role_of(text) is Role.UNKNOWN for text in headings) or not others:
        return None
    if all(len(words) == 1 for words in others):
        return None
    table = {}
    for row, words in rows.items():
        name = " ".join(word for word in words if not is_number(word))
        has_name = len(words) > 1 and not is_number(words[0])
        table[row] = [name, *filter(is_number, words)] if has_name else words
    return table | {min(rows): headings}


def read_typed(rows: Rows) -> Reading:
    """Who answered what, in lines that have been split into words."""
    check_count(sum(sum(map(is_number, words)) for words in rows.values()), "answers")
    reading, lines, round_ = Reading(), [], 1
    for row, words in rows.items():
        round_ = round_named_by(words) or round_
        if not round_named_by(words):
            lines.append((row, round_, words))
    lines = _drop_numbering(_drop_titles(lines, reading))
    lines = _split_pairs(lines)
    named = 2 * sum(_has_name(words) for _, _, words in lines) >= len(lines)
    named &= len(lines) > 1 or sum(sum(map(is_number, words)) for _, _, words in lines) < 2
    if not named and len({round_ for _, round_, _ in lines}) == 1:
        _refuse_a_grid([words for _, _, words in lines])
    for row, round_, words in lines:
        numbers = [word for word in words if is_number(word)]
        name = " ".join(word for word in words if not is_number(word))
        if len(numbers) == 1:
            reading.entries.append(Entry(row, name, round_, numbers[0]))
        elif len(numbers) == 2 and is_number(words[-1]) and words[0].casefold() in _NUMBERED:
            reading.entries.append(Entry(row, " ".join(words[:-1]), round_, words[-1]))
        elif numbers and (named or "or" in words or 2 * len(numbers) < len(words)):
            reading.leave_out(row, "it has several numbers. For rounds, use a table with headings")
        else:
            answers = words if numbers else [name]
            for n, answer in enumerate(answers, start=1):
                where = f", answer {n}," if numbers else ""
                if is_number(answer) or not (named or _could_be_a_name(answer)):
                    reading.entries.append(Entry(row, "", round_, answer, where))
                else:
                    reading.leave_out(row, "it has no number in digits", where)
    return reading


def _could_be_a_name(text: str) -> bool:
    """Such text is not quoted in a warning, which would be saved with the notebook."""
    return " " in text or text != text.lower() or "@" in text


def _split_pairs(lines: Lines) -> Lines:
    """Turn a lone line such as "Red 33, Blue 22" into a line for each player."""
    if len(lines) != 1:
        return lines
    ((row, round_, words),) = lines
    runs = [list(run) for _, run in groupby(words, is_number)]
    if is_number(words[0]) or len(runs) % 2 or any(len(run) > 1 for run in runs[1::2]):
        return lines
    return [(row, round_, name + guess) for name, guess in zip(runs[::2], runs[1::2], strict=True)]


def _has_name(words: list[str]) -> bool:
    return not is_number(words[0]) or (len(words) > 1 and sum(map(is_number, words)) == 1)


def _drop_titles(lines: Lines, reading: Reading) -> Lines:
    """Skip what stands above the answers, with a note unless it is plainly a heading."""
    bare = [all(map(is_number, words)) for _, _, words in lines]
    start = next((n for n, (_, _, words) in enumerate(lines) if any(map(is_number, words))), 0)
    if True in bare and not any(
        _has_name(w) and is_number(w[-1]) for _, _, w in lines[bare.index(True) :]
    ):
        start = bare.index(True) if bare.index(True) <= 5 else start  # "Week 3" is not an answer
    roles = [role_of(" ".join(words)) for _, _, words in lines[: max(start, 3)]]
    headings = [n for n, role in enumerate(roles) if role in (Role.GUESS, Role.QUESTION)]
    if 0 in headings and len(lines) > 1 and is_number(lines[0][2][-1]) and len(lines[0][2]) > 3:
        start = max(start, 1)  # the question itself, ending "from 0 to 100"
    heading = max((n for n in headings if n < start), default=-1)
    for row, _, _ in lines[heading + 1 : start]:
        reading.leave_out(row, "it was taken for a title")
    return lines[start:]


def _drop_numbering(lines: Lines) -> Lines:
    """Remove the 1, 2, 3 or 1), 2), 3) in front of the lines of a numbered list."""
    counted = all(
        len(words) > 1 and words[0].rstrip(".)") == str(n)
        for n, (_, _, words) in enumerate(lines, 1)
    )
    if counted and len(lines) > 1:
        return [(row, round_, words[1:]) for row, round_, words in lines]
    return lines


def _refuse_a_grid(lines: list[list[str]]) -> None:
    widths = Counter(len(words) for words in lines)
    if len(widths) == 1 and len(lines) > 1 and (width := len(lines[0])) > 1:
        raise InputError(
            f"Every line has {width} numbers. Is that one round, or a column for each round? For "
            "one round, put the numbers on one line or one to a line. For columns, separate them "
            "with commas, under headings such as “round 1,round 2”."
        )
