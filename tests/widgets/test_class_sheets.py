"""The "our class" cells show how a sheet was read, and take corrections."""

import ipywidgets
import pytest

from tests.support.controls import UPLOAD, find, page, press
from twothirds import widgets
from twothirds._checks import InputError
from twothirds.widgets.classroom.sheet import Sheet
from twothirds.widgets.question import read_number

SUMS = "Week 3,,\nName,Guess,Hunch\nRed,30,5\nBlue,60,9\nGreen,lots,7\nAverage,45,\n"
GROUPS = "Name,Seminar,Guess\nRed,Mon,30\nBlue,Fri,90\nGreen,Mon,60\nTeal,Fri,0\nPlum,Fri,21\n"


def upload(widget, text):
    content = memoryview(text.encode())
    find(widget, ipywidgets.FileUpload).value = (UPLOAD | {"content": content},)
    return widget


def point(widget, **change):
    find(widget, Sheet)._handle_custom_msg(change, [])
    assert widget.failure is None


def roles(widget):
    rows = find(widget, Sheet).view["rows"]
    return [" ".join(role.lower() for text, role in row["cells"] if text) for row in rows]


def test_each_cell_has_its_role():
    widget = upload(widgets.our_class(), SUMS)
    assert roles(widget) == [
        "title",
        "heading heading heading",
        "name answer doubt",
        "name answer doubt",
        "name doubt doubt",
        "sum sum",
    ]
    assert "2 answers in 1 round; 2 rows left out." in page(widget)


def test_rows_and_columns_are_changed_by_pointing():
    widget = upload(widgets.our_class(), SUMS)
    point(widget, row=6, counts=True)
    point(widget, row=3, counts=False)
    assert "2 guesses, average 52.50" in widget.sentence
    point(widget, column=2, role="ANSWER")
    point(widget, column=1, role="OTHER")
    assert "2 guesses, average 8.00" in widget.sentence


def test_an_ambiguous_file_opens_with_its_question(tmp_path):
    (tmp_path / "a.csv").write_text("Q1,Q2\n30,4\n60,5\n", encoding="utf-8")
    widget = widgets.our_class(tmp_path / "a.csv")
    assert "could be in any of these columns" in widget.advice and len(roles(widget)) == 3
    press(widget, "A “Q1”")
    assert "average 45.00" in widget.sentence and not widget.advice


def test_nothing_is_scored_while_a_question_is_open():
    widget = upload(upload(widgets.our_class(), SUMS), "Q1,Q2\n30,4\n60,5\n")
    assert widget.sentence.startswith("Nothing is scored") and "Winner" not in page(widget)


def test_groups_are_scored_apart_or_pooled():
    widget = upload(widgets.our_class(), GROUPS)
    assert all(x in page(widget) for x in ("2 groups", "Red (30)", "Plum (21)", "24.67", "Round 1"))
    widget.controls["group"].value = "all pooled"
    assert "5 guesses, average 40.20, target 26.80" in widget.sentence


def test_the_rules_can_be_changed_after_the_upload():
    widget = upload(widgets.our_class(statistic="median"), "Name,Guess\nA,30\nB,60\nC,150\nD,90")
    assert "3 guesses, median 60.00, target 40.00" in widget.sentence
    p, _, _, highest = widget._rules.boxes
    p.value, highest.value = "1/2", "200"
    assert "4 guesses, median 75.00, target 37.50" in widget.sentence
    p.value = "half"
    assert "must be like 2/3 or 0.5" in widget.advice and widget.failure is None


def test_a_ticked_heading_can_be_unticked():
    widget = upload(widgets.our_class(), "Name,Seat,Guess\nRed,14,30\nBlue,3,60\nTeal,27,12")
    before = roles(widget)
    point(widget, row=1, counts=True)
    assert roles(widget) != before
    point(widget, row=1, counts=False)
    assert roles(widget) == before


def test_a_block_of_numbers_or_two_lists_can_be_one_round():
    widget = upload(widgets.our_class(), "33,50,22\n45,12,30\n18,60,35")
    press(widget, "No, it is all one round")
    assert "9 guesses, average 33.89" in widget.sentence
    upload(widget, "Name,Guess,Name,Guess\nRed,30,Teal,10\nBlue,60,Plum,20\nGreen,12,Jade,45")
    press(widget, "All are one round")
    assert "Winner: Plum (20)" in page(widget)


def test_an_earlier_class_follows_the_range_and_comes_off(tmp_path):
    (tmp_path / "a.csv").write_text("130\n60\n45", encoding="utf-8")
    widget = widgets.our_class(tmp_path / "a.csv", earlier=tmp_path / "a.csv", limits=(0, 200))
    widget._rules.boxes[-1].value = "100"
    assert "averaged 52.50" in widget.sentence and not widget.advice
    press(widget, "Take it off")
    assert "earlier" not in widget.sentence


def test_bad_rules_stop_the_scoring_and_a_double_click_saves_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = widgets.our_class()
    widget._rules.boxes[0].value = "abc"
    assert "must be like" in upload(widget, GROUPS).advice and "Winner" not in page(widget)
    widget._rules.boxes[0].value = "⅔"
    for _ in range(2):
        press(widget, "Save as CSV")
    assert [file.name for file in tmp_path.iterdir()] == ["two-thirds.csv"]


def test_crowds_and_urns_have_groups_too():
    bar = upload(widgets.our_crowd(), "Name,Group,Go?\nA,1,go\nB,1,go\nC,2,don't go\nD,2,go")
    assert "Group 1, round 1: 2 of 2 went" in bar.sentence and "2, round 1: 1 of 2" in bar.sentence
    rows = [f"S{n},{n % 2},{','.join('AB'[n >> q & 1] for q in range(7))}" for n in range(128)]
    urns = upload(widgets.our_urns(), "\n".join(["Name,Group,Q1,Q2,Q3,Q4,Q5,Q6,Q7", *rows]))
    assert "896 answers in 7 rounds and 2 groups" in page(urns)
    urns.controls["group"].value = 0
    assert "n = 64" in urns.sentence


@pytest.mark.parametrize("typed", ["1,000", "1.000", "2,500"])
def test_thousands_are_not_taken_for_a_decimal(typed):
    with pytest.raises(InputError, match="could mean"):
        read_number(typed, (0, 5000))
    with pytest.raises(InputError, match="could mean 1 or 1000"):
        read_number("1,000", (0, 100))
    assert read_number("33,5", (0, 5000)) == 33.5
