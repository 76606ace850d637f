"""Text as a grid. A list that someone typed has no steady delimiter: a label, then its answers."""

import re
from itertools import dropwhile, islice, takewhile
from statistics import multimode

from twothirds.classroom.reading.account import Account, Doubt, Hints
from twothirds.classroom.reading.answers import Kind, quoted
from twothirds.classroom.reading.words import ASKING, GROUP, REMARK, ROUND, Says, round_in, says
from twothirds.sheets import MOST_ROWS, Book, check_size

_DECIMAL = re.compile(r"([^,]*\D[ :])?\d+,\d+ ?%?")  # or two whole numbers: that is the trouble
_COLON, _BULLET = r"[^,]{0,60}[^\W\d][^:,]{0,40}(: |：)", re.compile(r"^(\d+[.)]|[-–*•]) ")
_LABEL = re.compile(rf"(?i){_COLON}|(player|student|seat|{GROUP}|{ROUND}) (\d+|[ab])[:,; ]+(?=.)")
_COURSE = rf"{ROUND}|lecture|lesson|(seminar|tutorial)( group)?|workshop|term|year|\w*econ(omics)?"
_MONTH = r"(janu|febru)ary|march|july|(septem|octo|novem|decem)ber"  # the others are names too
_DATE = rf"\d\d? ([^\W\d]+ 20\d\d|{_MONTH})|({_MONTH}) \d\d?|\w+day,? \d\d? [^\W\d]+"
_TITLE = re.compile(rf"(?i)(.* )?(({_COURSE}) #?\d+{REMARK}|{_DATE})")
_HEDGE = re.compile(r".*\b(or|maybe|might|perhaps|probably|not|nicht|pas|\w+n['’]t)( .*)?")
_PAIR = re.compile(r"([^\W\d][^\d,;]*[ :=][\d.]+(?:,\d+)?%?)(?:[,;、 ]+|$)")
_REMEDY = "Put a heading on top: “guess” for one answer to a line, or “round 1,round 2”."


def lay_out(book: Book, account: Account) -> None:
    check_size(len(re.findall(r"\n[,; \t]*[^,;\s]", book.text)), MOST_ROWS, "rows")
    lines = {n: " ".join(x.split()) for n, x in enumerate(book.text.split("\n"), 1) if x.strip()}
    sample, kind = [line[:5000] for line in islice(lines.values(), 500)], account.kind
    account.grid = {row: {0: line} for row, line in zip(lines, sample, strict=False)}
    one_list = len(lines) == 1 and sum(map(kind.looks_like, _words(sample[0], kind))) > 1
    if one_list or (book.delimiter == "," and lines and _is_typed(sample, kind, account.hints)):
        check_size(sum(map(book.text.count, " ,;")), 4 * MOST_ROWS, "words")
        _lay_out_lines(lines, account)
        return
    account.grid = dict(book.sheets[""])
    if book.delimiter == "," and not any(line.endswith(",") for line in sample):
        _mend_commas(account)


def _mend_commas(account: Account) -> None:
    """An answer just past the usual width may be the end of a decimal that nobody quoted."""
    is_answer, top = account.kind.looks_like, list(islice(account.grid.values(), 500))
    heads = list(takewhile(lambda cells: not any(map(is_answer, cells.values())), top))
    widths = [max(cells) + 1 for cells in heads if len(cells) > 1]
    width = max(widths or [min(multimode(max(x) + 1 for x in top[len(heads) :]), default=1)])
    for row, cells in account.grid.items():
        if len(cells) > width and is_answer(cells.get(width, "")):
            *name, whole, part = cells.values()
            if (whole + part).isdecimal() and not any(map(is_answer, name)):
                account.grid[row] = dict(enumerate([*name, f"{whole},{part}"]))
            else:
                account.leave_out(row, "it has more commas than the other rows")


def _is_typed(lines: list[str], kind: Kind, hints: Hints) -> bool:
    """Are the commas decimal commas or a list's, and not between columns?"""
    if any(line.startswith('"') or ',"' in line for line in lines):
        return False
    found = {line: [*map(kind.looks_like, _words(line, kind))] for line in lines}
    commas = [line for line in lines if "," in line and any(found[line])]
    without = sum(found[x][-1] and "," not in x and not _TITLE.fullmatch(x) for x in lines)
    known = any("," in x and Says.UNKNOWN not in map(says, x.split(",")) for x in lines[:9])
    headed = known or (not without and any("," in x and not any(found[x]) for x in lines[:9]))
    if headed or without > len(commas):
        return without > len(commas)
    if not all(map(_DECIMAL.fullmatch, commas)):  # lists, unless they line up like a table's rows
        loose = without or len({x.count(",") for x in commas}) > 1 or ", " in commas[0]
        return all(re.match(_COLON, x) or (loose and all(found[x][:2])) for x in commas)
    if not commas or not commas[0][0].isdigit():  # "Red 33,5", but not "Seat 1,33", "Seat 2,22"
        return len(commas) < 2 or len({line.rpartition(" ")[0] for line in commas}) > 1
    if 4 * without >= len(commas) or says(lines[lines.index(commas[0]) - 1]) is Says.GUESS:
        return True  # some lines have one answer, or the heading is one word
    if hints.across is None:
        question = f"Is {quoted(commas[0])} one answer with a decimal comma, or two answers?"
        raise Doubt(question, _REMEDY, {"One": {"across": True}, "Two rounds": {"across": False}})
    return hints.across


def _words(line: str, kind: Kind) -> list[str]:
    """Split a line, but not within an answer such as "33,5", "33 1/3" or "stay at home"."""
    words = []
    for part in re.split(r", |,$|[;=|()、：]|^\[(?!\d+\])|]$|(?<=\D)[,:]|:(?!\d)", line):
        small = [w for x in part.split() for w in ([x] if kind.looks_like(x) else x.split(","))]
        small, at = [word for word in small if word.strip("-–—•*")], 0
        while at < len(small):
            runs = (" ".join(small[at : at + n]) for n in range(kind.most_words, 1, -1))
            words.append(next(filter(kind.looks_like, runs), small[at]))
            at += words[-1].count(" ") + 1
    return words or [line]


def _split(line: str, kind: Kind) -> tuple[str, list[str]]:
    """A line's label and answers. A word among many answers stays with them, to be reported."""
    label = match[0] if (match := _LABEL.match(line)) else ""
    words = _words(line[len(label) :], kind)
    label, answers = label.strip(":：,; "), list(filter(kind.looks_like, words))
    if kind.name == "choice":  # in "Mary A go", the A is an initial
        answers = [x for x in answers if (len(x) == 1) == (len(words[-1]) == 1)]
        answers = answers[len(answers) == 2 and words[-2] not in answers :]  # "No Idea stay"
    if len(answers) > 1 and "or" not in words and words[0] in answers:
        return label, words
    name = " ".join([label, *(x for x in words if x not in answers)]).strip()
    hedged = kind.name == "choice" and (words[-1] not in answers or _HEDGE.fullmatch(name))
    return (name, answers) if answers and not hedged else (line, [])


def _lines(texts: dict[int, str], kind: Kind, hints: Hints) -> dict[int, tuple[str, list[str]]]:
    """Each line split, except for titles, whose numbers are no answers."""
    first = texts[min(texts)]
    if len(texts) == 1 and not _TITLE.match(first) and not _PAIR.sub("", first[:9999]):
        texts = dict(enumerate(_PAIR.findall(first), start=min(texts)))  # "Red 33, Blue 22"
    if 2 * sum(bool(_BULLET.match(text)) for text in texts.values()) > len(texts):
        texts = {row: _BULLET.sub("", text) for row, text in texts.items()}
    lines = {row: _split(text, kind) for row, text in texts.items()}
    bare = [row for row, (label, _) in lines.items() if not label]
    series = first[-2:] == " 1" and f"{first[:-1]}2" in texts.values() and first[:-1]  # "Tur 1"
    for n, (row, text) in enumerate(texts.items()):
        label, answers = lines[row]
        over_bare = n < 5 and 2 * len(bare) >= len(lines) - n and row < bare[0]
        over_gap = n == 0 and label and row + 1 not in texts and row + 3 in texts
        asks = n < 3 and says(text) is Says.QUESTION and len(text.split()) > 3
        listing = answers[2:] or re.search(r"\d,? \d\d?$", text)
        worded = _TITLE.fullmatch(text) or says(text) is Says.GUESS or text[:-1] == series
        if len(texts) > 1 and (worded or ((over_bare or over_gap or asks) and not listing)):
            lines[row] = lines[row] if hints.rows.get(row) else (text, [])
    return lines


def _lay_out_lines(texts: dict[int, str], account: Account) -> None:
    """Lines with names have a column for each round. Others are one list, or raise a question."""
    lines, choosing = _lines(texts, account.kind, account.hints), account.kind.name == "choice"
    full = [(label, answers) for label, answers in lines.values() if answers]
    check_size(sum(len(answers) for _, answers in full), MOST_ROWS, "answers")
    widths, body = {len(x) for _, x in full}, dropwhile(lambda line: not line[1], lines.values())
    labelled = any(label and (answers or " " in label) for label, answers in body)
    named = [len(x) for label, x in full[:500] if label and says(label) not in ASKING]
    listed = 2 * len(named) < len(full[:500]) or (len(full) == 1 and not choosing)
    one_each = not listed and 1 in multimode(named)  # then a line with more is refused
    initials = choosing and labelled and widths - {1} == {2} and 1 in (*widths, len(full))
    for row, (label, answers) in lines.items():
        label = re.sub(r"(?i)^r(?=\d\d?$)", "Round ", label) if listed and answers[2:] else label
        if initials and answers[1:] and len(answers[0]) == 1:
            label, answers = f"{label} {answers[0]}".strip(), answers[1:]  # Mary A chose A
        elif "or" in label.split() or one_each:
            answers = [" or ".join(answers)]
        cells = [label, *answers] if labelled or label else answers
        account.grid[row] = {at: cell for at, cell in enumerate(cells) if cell}
    for row in islice(texts, 3) if labelled or widths != {1} else ():  # are there headings?
        cells = re.findall(r"[^\s,;]+(?: \d+\b)?", texts[row][:500])
        if len(cells) > 1 and Says.UNKNOWN not in map(says, cells):
            account.grid[row] = dict(enumerate(sorted(cells, key=lambda x: says(x) != Says.NAME)))
            return
    rounds = any(round_in(label) for label, _ in islice(lines.values(), 1, 50))
    counts_up = all(answers[0] == str(n) for n, (_, answers) in enumerate(full, start=1))
    unclear = min(widths, default=0) > (1 if listed else len(full) + 1)
    if listed and widths - {1} and (rounds or len(widths) > 1 or len(full) == 1):
        account.across = True
    elif unclear and not (choosing or counts_up) and account.hints.across is None:
        question = "Lines have several answers. Is that one round, or a column for each round?"
        ways = {"One round": {"across": True}, "A column for each round": {"across": False}}
        raise Doubt(question, _REMEDY, ways)
