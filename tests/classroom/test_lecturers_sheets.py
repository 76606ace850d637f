"""Sheets as lecturers keep them give the table that was meant, or a question that leads to it."""

import io
import json
import re
import warnings
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from tests.support.sheets import random_sheet, save
from twothirds import classroom, wordle
from twothirds.classroom import AnswerWarning, export_answers, read_choices, read_guesses, report
from twothirds.classroom.readers import read_sheet
from twothirds.classroom.reading.account import Doubt, Hints
from twothirds.classroom.reading.answers import Guesses
from twothirds.sheets import Book

pytestmark = pytest.mark.filterwarnings("ignore::twothirds.classroom.AnswerWarning")

INPUTS = Path(__file__).parents[1] / "inputs"
CASES = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
FIRST, SECOND = [33, 22, 50, 10, 41], [20, 15, 28, 9, 17]
TEAMS = ["Red", "Blue", "Green", "Amber", "Teal"]
LIST = "Red,33\nBlue,22\nGreen,50\nAmber,10\nTeal,41\n"
AGAIN = "Red,20\nBlue,15\nGreen,28\nAmber,9\nTeal,17\n"
BOTH = "Red,33,20\nBlue,22,15\nGreen,50,28\nAmber,10,9\nTeal,41,17\n"


def by_round(table):
    answers = table[table.columns[2]]
    return [answers[table["round"] == n].tolist() for n in range(1, table["round"].max() + 1)]


def notes_on(text, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        read_guesses(io.StringIO(text), **options)
    return [str(note.message) for note in caught if note.category is AnswerWarning]


@pytest.mark.parametrize("name", CASES)
def test_each_kept_file_gives_its_right_value(name):
    case = CASES[name]
    if case["reader"] == "read_reports":
        days = wordle.read_reports(INPUTS / name).astype({"date": str})
        assert days.filter(regex="date|word|tries").to_numpy().tolist() == case["want"]
        return
    table = getattr(classroom, case["reader"])(INPUTS / name, **case.get("arguments", {}))
    assert by_round(table) == [pytest.approx(answers) for answers in case["want"]]
    for key, column in ("players", "player"), ("groups", "group"):
        assert key not in case or table[column].tolist() == case[key]


ONE_ROUND = {
    "sums in German": f"Name,Zahl\n{LIST}Mittelwert,31.2\nZielzahl,20.8",
    "sums in Finnish": f"Nimi,Arvaus\n{LIST}Keskiarvo,31.2\nTavoite,20.8",
    "sums in Greek, rounded, after a gap": f"Όνομα,Αριθμός\n{LIST}\nΜέσος,31\nΣτόχος,21",
    "sums with no label": f"Name,Guess\n{LIST},31.2\n,20.8",
    "sums on top": f"Name,Guess\nKeskiarvo,31.2\n{LIST}",
    "the winner's row": f"Name,Guess\n{LIST}Winner,22",
    "a total and a count": f"Name,Guess\n{LIST}\nAdded up,156\nHow many,5",
    "a total in Finnish": f"Nimi,Arvaus\n{LIST}Yhteensä,156",
    "a title with a comma": f"Game theory, week 3\nName,Guess\n{LIST}",
    "a second table": f"Name,Guess\n{LIST}\nName,Points\nRed,3\nBlue,7",
    "a title with a number": f"Lecture 12\n{LIST.replace(',', ' ')}",
    "a seminar's number": f"Seminar 4\n{LIST.replace(',', ' ')}",
    "a title with a number beside it": f"Students present,5\n\nName,Guess\n{LIST}",
    "a form's question for the name": f"What should we call you?,Your guess\n{LIST}",
    "rows that follow a sum": f"Name,Guess\n{LIST}Mean,31.2\nLast year,35.2",
    "the highest and the lowest": f"Name,Guess\n{LIST}Highest,50\nLowest,10",
    "a winner's mark": "Name,Guess,Result\n" + LIST.replace("Blue,22", "Blue,22,Winner"),
    "a long question": f"Name,Enter a number from 0 to 100 and press submit\n{LIST}",
    "a heading like a sum's": f"Name,2/3 guess\n{LIST}",
    "a French number": f"Nom,Nombre\n{LIST}",
    **{
        f"a typed title: {title}": f"{title}\n{LIST.replace(',', ' ')}"
        for title in ("12 October", "October 12", "Monday 4 May", "Tutorial 4", "Seminar group 2")
    },
    "bullets": "".join(f"- {line}\n" for line in LIST.replace(",", ": ").splitlines()),
    "seats before the names": "".join(map("{},{}\n".format, (14, 3, 27, 8, 40), LIST.split())),
    "a count above the sums": f"Name,Guess\n{LIST}n,5\nSum,156\nMean,31.2\nMin,10\nMax,50",
    "a title before a gap": f"Übung 3\n\n{LIST.replace(',', ' ')}",
    "the same number on each row": "Nimi,Arvaus,Tavoite\n" + LIST.replace("\n", ",20.8\n"),
    "an unheaded mean on each row": LIST.replace("\n", ",31.2\n"),
}
TWO_ROUNDS = {
    "the last": f"Name,Round 1,Last round\n{BOTH}",
    "a final": f"Name,Round 1,Final\n{BOTH}",
    "German ordinals": f"Name,1. Runde,2. Runde\n{BOTH}",
    "the last in French": f"Nom,Tour 1,Dernier tour\n{BOTH}",
    "rounds from 0": f"Name,Round 0,Round 1\n{BOTH}",
    "each player's average": "Name,Round 1,Round 2,Average guess\n"
    + "".join(f"{x},{a},{b},{(a + b) / 2}\n" for x, a, b in zip(TEAMS, FIRST, SECOND, strict=True)),
    "a series in Polish": f"Imię,Próba 1,Próba 2\n{BOTH}",
    "numbers as headings": f",1,2\n{BOTH}",
    "a name and a list on each line": re.sub(r"(?<=\D), ", ": ", BOTH.replace(",", ", ")),
    "a game on each line": "Game 1: 33, 22, 50, 10, 41\nGame 2: 20, 15, 28, 9, 17",
    "a remark on a round": f"Round 1\n{LIST}Round 2 (after 5 min)\n{AGAIN}".replace(",", " "),
    "R1 and R2": "R1: 33, 22, 50, 10, 41\nR2: 20, 15, 28, 9, 17",
    "typed titles in Finnish": f"Kierros 1\n{LIST}Kierros 2\n{AGAIN}".replace(",", " "),
    "headings twice": f"Nimi,Arvaus\n{LIST}Nimi,Arvaus\n{AGAIN}",
    "titles in Finnish": f"Kierros 1\n{LIST}\nKierros 2\n{AGAIN}",
    "the same players after a gap": f"Name,Guess\n{LIST}\n{AGAIN}",
    "the same players with no gap": f"Name,Guess\n{LIST}{AGAIN}",
    "blocks with sums": f"Round 1\n{LIST}Mean,31.2\nRound 2\n{AGAIN}Mean,17.8",
    "a round in each row": "Round 1,33,22,50,10,41\nRound 2,20,15,28,9,17",
    "a merged cell for the round": "Round,Name,Guess\n"
    + "".join(f"{n}," + x.strip().replace("\n", "\n,") + "\n" for n, x in ((1, LIST), (2, AGAIN))),
}


@pytest.mark.parametrize("kind", ONE_ROUND | TWO_ROUNDS)
def test_the_same_kinds_in_other_words(kind):
    table = read_guesses(io.StringIO((ONE_ROUND | TWO_ROUNDS)[kind]))
    assert by_round(table) == ([FIRST] if kind in ONE_ROUND else [FIRST, SECOND])
    assert table["player"].tolist()[:5] == TEAMS or kind in (
        "a game on each line",
        "R1 and R2",
        "a round in each row",
    )


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Round 1,,,Round 2,\nName,Guess,,Name,Guess\n"
            + "".join(f"{a},,{b}\n" for a, b in zip(LIST.split(), AGAIN.split(), strict=True)),
            "Each is a round",
        ),
        (f"Round,{','.join(TEAMS)}\n1,33,22,50,10,41\n2,20,15,28,9,17", "Each is a player"),
    ],
    ids=["tables side by side", "a column for each player"],
)
def test_a_question_about_columns_leads_to_the_table(text, answer):
    book = Book(io.StringIO(text))
    doubt = read_sheet(book, Guesses(), Hints()).error
    assert str(doubt).startswith("The answers could be in any of these columns")
    table = read_sheet(book, Guesses(), Hints(**doubt.options[answer])).table()
    assert by_round(table) == [FIRST, SECOND] and table["player"].tolist() == TEAMS * 2


@pytest.mark.parametrize(
    "foot", ["Tavoite,21", "Last year,35.2", "Nash equilibrium,0", "\nLatecomer,7"]
)
def test_a_last_row_that_may_be_a_sum_is_counted_and_pointed_out(foot):
    text = f"Name,Guess\n{LIST}{foot}"
    (note,) = notes_on(text)
    assert note.endswith("could be a player's, or a sum such as the average. It was counted.")
    assert len(read_guesses(io.StringIO(text))) == 6


@pytest.mark.parametrize(
    "text",
    [
        f"Name,Guess\nWinner,15\n{LIST}Prize,12",
        f"Name,Guess\n{LIST}Mean,31.2\nLatecomer,15\nPlum,12",
        "Name,Guess\nA,33\nB,22\nC,50\nD,10\nE,41\nF,57\nG,7",  # 33 and 22 fit the rest
    ],
)
def test_players_who_resemble_sums_count(text):
    assert len(read_guesses(io.StringIO(text))) == 7


@pytest.mark.parametrize("heading", ["", "Guess\tCount\n", "Guess\tTotal\n", "Luku\tMäärä\n"])
def test_a_tally_is_pointed_out(heading):
    notes = notes_on(f"{heading}33\t7\n22\t2\n50\t1\n10\t1\n5\t3")
    assert any("could hold answers or a tally" in note for note in notes)


def test_players_across_the_top_keep_their_names():
    book = Book(io.StringIO(f"Name,{','.join(TEAMS)}\nGuess,33,22,50,10,41"))
    hints = read_sheet(book, Guesses(), Hints()).error.options["Each is a player"]
    assert read_sheet(book, Guesses(), Hints(**hints)).table()["player"].tolist() == TEAMS


def test_a_tally_of_choices_is_pointed_out():
    with pytest.warns(AnswerWarning, match="or a tally"):
        read_choices(io.StringIO("Choice,Count\nGo,14\nStay,9"))


@pytest.mark.parametrize("last", [20, 30, 90])  # the target, the mean and the total
@pytest.mark.parametrize("top", ["", "Name,Guess\n"])
def test_a_whole_last_guess_that_hits_a_sum_is_counted(top, last):
    text = f"{top}Red,15\nBlue,30\nGreen,45\nTeal,{last}"
    assert by_round(read_guesses(io.StringIO(text))) == [[15, 30, 45, last]]
    assert "It was counted" in notes_on(text)[0]


@pytest.mark.parametrize("foot", ["\nPlum,21", "\nPlum,31", "Plum,22.2", "Plum,33.3"])
def test_a_latecomer_or_a_famous_guess_is_counted(foot):
    for text in f"Name,Guess\n{LIST}{foot}", f"{LIST}{foot}".replace(",", " "):
        assert read_guesses(io.StringIO(text))["player"].tolist() == [*TEAMS, "Plum"]


def test_a_typed_player_who_was_taken_for_a_title_can_be_counted():
    text = f"Economics 22\n{LIST}".replace(",", " ")
    account = read_sheet(Book(io.StringIO(text)), Guesses(), Hints())
    assert report.summary(account) == "5 answers in 1 round; 1 row left out."
    assert by_round(read_guesses(io.StringIO(text), rows={1: True})) == [[22, *FIRST]]
    assert by_round(read_guesses(io.StringIO(text.replace("ics", "ists")))) == [[22, *FIRST]]


def test_an_unheaded_last_round_may_be_all_0_and_1():
    text = "".join(map("{},{}\n".format, BOTH.split(), (0, 0, 1, 0, 1)))
    assert by_round(read_guesses(io.StringIO(text))) == [FIRST, SECOND, [0, 0, 1, 0, 1]]


def test_a_column_with_an_unlikely_heading_is_offered():
    book = Book(io.StringIO(f"Name,Score\n{LIST}"))
    (hints,) = read_sheet(book, Guesses(), Hints()).error.options.values()
    assert by_round(read_sheet(book, Guesses(), Hints(**hints)).table()) == [FIRST]


@pytest.mark.parametrize(
    ("heading", "yes"),
    [
        ("Will you leave home tonight?", "Go"),
        ("Bar tonight? (no = home)", "Go"),
        ("Would you rather be at the bar than at home?", "Go"),
        ("Will you go to the bar? Otherwise you stay home", "Go"),
        ("El Farol instead of staying home?", "Go"),
        ("Are you going to stay home?", "Stay home"),
        ("Will you skip the bar?", "Stay home"),
        ("Week 1: stayed home", "Stay home"),
    ],
)
def test_a_yes_answers_the_verb_of_its_question(heading, yes):
    table = read_choices(io.StringIO(f"Name,{heading}\nRed,yes\nBlue,no"))
    assert table["choice"][0] == yes != table["choice"][1]


@pytest.mark.parametrize("team", ["No Idea", "Go Getters", "Home Alone", "Yes Men"])
def test_a_choice_in_a_teams_name_is_no_answer(team):
    table = read_choices(io.StringIO(f"{team} stay\nRed go\nBlue go"))
    assert table.to_numpy().tolist()[0] == [team, 1, "Stay home"] and len(table) == 3


def test_a_summary_under_choices_is_left_out_or_pointed_out():
    text = "Name,Q1,Q2\nRed,A,B\nBlue,A,B\nGreen,B,B\nTeal,A,A\n{}Majority,A,B"
    assert by_round(read_choices(io.StringIO(text.format("\n")))) == [[*"AABA"], [*"BBBA"]]
    with pytest.warns(AnswerWarning, match="Row 6 could be a player's, or a sum"):
        read_choices(io.StringIO(text.format("")))


def test_a_later_block_follows_its_own_headings():
    wide = f"Name,Round 1,Round 2\n{BOTH}\nName,Round 3,Round 4\n{BOTH}"
    assert by_round(read_guesses(io.StringIO(wide))) == [FIRST, SECOND] * 2
    strangers = f"Name,Round 1\n{LIST}\nName,Round 2\n{AGAIN.upper()}"
    assert by_round(read_guesses(io.StringIO(strangers))) == [FIRST, SECOND]
    assert notes_on(wide) == notes_on(strangers) == []


def test_the_multiplier_above_a_list_is_pointed_out():
    assert notes_on(f"Multiplier,0.67\n{LIST}")[0].startswith("Row 1 ")


def test_a_last_player_who_always_says_0_counts():
    text = "Name," + ",".join(f"Round {n}" for n in range(1, 8))
    for name, guess in zip(["Plum", *TEAMS, "Jade"], [0, *FIRST, 0], strict=True):
        text += f"\n{name}" + f",{guess}" * 7
    assert notes_on(text) == []


def test_a_final_round_out_of_its_place_is_asked_about():
    with pytest.raises(classroom.AmbiguousColumns):
        read_guesses(io.StringIO(f"Name,Final round,Round 1\n{BOTH}"))


def test_a_silent_team_starts_no_group():
    text = "Name,Guess\nTeam 1,33\nTeam 2,\nTeam 3,50\nTeam 4,10"
    assert notes_on(text) == ["Row 3 was left out: there is no answer."]


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        *((x, "Stay home") for x in ("not going", "I won’t go", "do not go", "no go", "nein")),
        *((x, "Go") for x in ("don't stay home", "I'll go", "yes going", "oui", "✓")),
    ],
)
def test_negatives(answer, meant):
    for text in f'Name,Choice\nRed,go\nBlue,"{answer}"', f"Red go\nBlue {answer}":
        assert read_choices(io.StringIO(text))["choice"].tolist() == ["Go", meant]


def test_a_hedge_is_no_answer_and_a_yes_follows_its_question():
    table = read_choices(io.StringIO("Red go\nBlue might go\nGreen stay\nTeal shouldn't go"))
    assert table["player"].tolist() == ["Red", "Green"]
    table = read_choices(io.StringIO("Name,Will you stay home?\nRed,yes\nBlue,no"))
    assert table["choice"].tolist() == ["Stay home", "Go"]


@pytest.mark.parametrize("text", ["Student,Go\nRed,yes\nBlue,no", "Went,Name\nyes,Red\nno,Blue"])
def test_a_heading_that_could_be_an_answer(text):
    assert by_round(read_choices(io.StringIO(text))) == [["Go", "Stay home"]]


def test_an_initial_is_no_choice():
    table = read_choices(io.StringIO("Mary A B\nJohn B\nSue A"))
    assert table.to_numpy().tolist() == [["Mary A", 1, "B"], ["John", 1, "B"], ["Sue", 1, "A"]]
    for text in "Mary A A", "Mary A A\nJohn B B\nSue A":
        assert read_choices(io.StringIO(text)).to_numpy().tolist()[0] == ["Mary A", 1, "A"]


def test_a_teams_number_is_its_guess_when_nothing_else_is():
    assert by_round(read_guesses(io.StringIO("Name,Team number\n" + LIST))) == [FIRST]
    with pytest.raises(ValueError, match="No column holds guesses"):
        read_guesses(io.StringIO("Name,Team number\nRed,1\nBlue,2\nGreen,1\nTeal,2"))


def test_two_teams_named_like_sums_count_in_the_middle_of_a_list():
    text = "Name,Guess\nPlum,5\nNash,0\nPrize,12\n" + LIST
    assert by_round(read_guesses(io.StringIO(text))) == [[5, 0, 12, *FIRST]]


def test_a_unanimous_question_keeps_its_place():
    table = read_choices(io.StringIO("Name,Q1,Q2,Q3\nRed,A,A,B\nBlue,B,A,A\nGreen,A,A,B"))
    assert by_round(table) == [list("ABA"), list("AAA"), list("BAB")]


def test_a_last_guess_near_the_target_is_asked_about_and_not_dropped():
    text = "Name,Guess\nRed,33\nBlue,22\nGreen,50\nAmber,25\nTeal,21.7"
    with pytest.raises(ValueError, match="Row 6 could be a player's"):
        read_guesses(io.StringIO(text))
    assert by_round(read_guesses(io.StringIO(text), rows={6: True})) == [[33, 22, 50, 25, 21.7]]
    with pytest.raises(ValueError, match="nothing in row 99"):
        read_guesses(io.StringIO(text), rows={99: False})


def test_wordles_shares_follow_their_headings_or_are_refused():
    days = "2022-04-01,286,crane,40000,3000,2,1,5,23,35,24,10\n"
    days += "2022-04-02,287,slate,39000,3007,3,0,3,18,33,28,15\n"
    table = wordle.read_reports(
        io.StringIO(f"Date,Contest,Word,All,Hard,Failed,1,2,3,4,5,6\n{days}")
    )
    assert table["tries_x"].tolist() == [2, 3] and table["tries_6"].tolist() == [10, 15]
    with pytest.raises(ValueError, match="no column holds"):
        wordle.read_reports(io.StringIO(days))


@pytest.mark.parametrize("form", ["xlsx", "xls", "ods"])
def test_a_percentage_is_what_the_spreadsheet_shows(form):
    rows = [["Name", "Guess"], ["Red", 0.335], ["Blue", 0.07], ["Green", 50]]
    assert by_round(read_guesses(io.BytesIO(save(rows, form, percent=True)))) == [[33.5, 7, 50]]


def readings(book, hints, questions=3):
    """The tables that a sheet can give, over every way to answer its questions."""
    account = read_sheet(book, Guesses(), hints)
    if not isinstance(account.error, Doubt):
        return [sorted((p, r, round(g, 6)) for p, r, g, _ in account.records)]
    tables = []
    for option in account.error.options.values() if questions else ():
        kept = {name: getattr(hints, name) | option.get(name, {}) for name in ("rows", "roles")}
        tables += readings(book, replace(hints, **option | kept), questions - 1)
    return tables


@pytest.mark.parametrize("start", range(0, 400, 100))
def test_a_random_sheet_gives_its_table_or_asks_a_question_that_leads_to_it(start):
    asked = 0
    for seed in range(start, start + 100):
        rows, form, truth = random_sheet(seed)
        tables = readings(Book(io.BytesIO(save(rows, form))), Hints())
        assert truth in tables, f"seed {seed}"
        asked += len(tables) > 1
    assert asked < 20  # or a reader that always asked would pass


@pytest.mark.parametrize(
    "seed", [10584, 11072, 11747, 11750, 12660, 20177, 21521, 30287, 32089, 500344, 501534, 502386]
)
def test_random_sheets_with_sums_like_guesses_or_guesses_like_sums(seed):
    rows, form, truth = random_sheet(seed)
    assert truth in readings(Book(io.BytesIO(save(rows, form))), Hints())


GROUPS = {
    "a column": "Name,Seminar,Guess\nRed,Mon,33\nBlue,Mon,22\nGreen,Fri,50\nAmber,Fri,10",
    "merged cells": "Group,Name,Guess\nMon,Red,33\n,Blue,22\nFri,Green,50\n,Amber,10",
    "in Finnish": "Nimi,Ryhmä,Arvaus\nRed,Mon,33\nBlue,Mon,22\nGreen,Fri,50\nAmber,Fri,10",
    "blocks": "Mon\nName,Guess\nRed,33\nBlue,22\n\nFri\nName,Guess\nGreen,50\nAmber,10",
    "a column for each": "Group Mon,Group Fri\n33,50\n22,10",
}


@pytest.mark.parametrize("text", GROUPS.values(), ids=GROUPS)
def test_groups(text):
    table = read_guesses(io.StringIO(text), group=True)
    assert list(table.columns) == ["player", "round", "guess", "group"]
    found = dict(zip(table["guess"], table["group"].str[-3:], strict=True))
    assert found == {33: "Mon", 22: "Mon", 50: "Fri", 10: "Fri"} and set(table["round"]) == {1}


def test_groups_are_pooled_with_a_warning_unless_asked_for():
    text = GROUPS["a column"]
    assert list(read_guesses(io.StringIO(text)).columns) == ["player", "round", "guess"]
    assert notes_on(text) == ["2 groups were pooled. To keep them apart, give group=True."]
    assert notes_on(text, group=True) == notes_on(text, group="seminar") == []


def test_groups_that_look_like_formulas_are_exported_as_text_and_read_back(tmp_path):
    table = pd.DataFrame({"player": TEAMS, "round": 1, "guess": [*map(float, FIRST)]})
    table["group"] = ["=A1", "=A1", "+x", "+x", "+x"]
    export_answers(table, tmp_path / "a.csv")
    assert ",'=A1" in (tmp_path / "a.csv").read_text(encoding="utf-8")
    pd.testing.assert_frame_equal(read_guesses(tmp_path / "a.csv", group=True), table)


def test_like_warnings_become_one():
    rows = "".join(f"S{n},{n + 90}\n" for n in range(500))
    (note,) = notes_on(f"Name,Guess\n{rows}")
    assert note.startswith("Row 13 was left out: “101” is not between 0 and 100. Likewise 488 more")


def test_a_column_that_could_hold_answers_is_reported():
    assert notes_on(f"Name,Guess,Hunch\n{BOTH}") == [
        "Column C “Hunch” could hold answers, and was not counted."
    ]


def test_an_encoding_can_be_named():
    content = "Name;Guess\nŁódź;33\n".encode("cp1250")
    assert read_guesses(io.BytesIO(content), encoding="cp1250")["player"].tolist() == ["Łódź"]
    with pytest.raises(ValueError, match="encoding must be like"):
        read_guesses(io.BytesIO(content), encoding="Polish")
