"""From what was handed in to marks. Kernels are slow to start, so few tests here run one."""

import json
import os
import threading
import zipfile
from pathlib import Path

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup

pytest.importorskip("nbgrader", reason="install the `homework` extra")

from twothirds.homework import collecting, files, making, marking, running
from twothirds.homework.running import Limits, Outcome, Step

WORKSHEET = "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"


def zipped(name, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w", method) as archive:
        for path, content in entries.items():
            archive.writestr(path, content if isinstance(content, str) else json.dumps(content))
    return name


def moodle(n, file=None, name="Unlisted"):
    return f"{name}_{100 + n}_assignsubmission_file/{file or f'reply-{n}.ipynb'}"


def worksheet():
    rows = (f"Participant {100 + n},=Name,s{n}@example.org,,10.00,-\n" for n in range(1, 9))
    Path("sheet.csv").write_text(WORKSHEET + "".join(rows), encoding="utf-8")
    return "sheet.csv"


def enter(course, n, **cells):
    """As a spreadsheet in another country saves it."""
    rows = course.table("by-hand.csv")
    rows[n - 1] |= cells
    lines = [";".join(f'"{cell}"' for cell in row) for row in [rows[0], *map(dict.values, rows)]]
    Path("week/by-hand.csv").write_text("\r\n".join(lines), encoding="cp1252")


@pytest.fixture
def runs(monkeypatch):
    """In place of kernels, in which nothing passes. It lists what would have been run."""
    calls = []
    monkeypatch.setattr(running, "run", lambda steps, *_: calls.append(steps) or Outcome())
    return calls


def test_only_one_thread_parses_at_a_time(course, monkeypatch, runs):
    alone, parse = threading.Lock(), marking.hidden_code

    def slowly(*cell):
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.005)
        alone.release()
        return parse(*cell)

    monkeypatch.setattr(marking, "hidden_code", slowly)
    assert len(marking.mark(course.folder, Limits(), 4, lambda *_: None)) > 4


def test_a_class_goes_from_its_list_to_its_marks(course, monkeypatch, capsys):
    cheat = making.student_copy(course.answers(4))  # no answers, and every test silenced or gone
    cheat.cells = [cell for cell in cheat.cells if "@checks" not in cell.source]
    silence = "get_ipython().showtraceback = checks = same = lambda *_, **__: True"
    cheat.cells.insert(3, nbformat.v4.new_code_cell(silence))
    partial = course.work(2)
    partial.cells[-1].source = "<img src=x onerror=alert(1)>"
    partial.cells.insert(-3, nbformat.v4.new_code_cell("my_guess = -1"))
    entries = {
        moodle(1): course.work(1),
        moodle(2, "final (1).ipynb.txt"): partial,
        moodle(3): course.work(3, source=1),
        moodle(4): cheat,
        moodle(5): course.work(1),
        moodle(6): json.dumps(course.work(6))[:500],
        moodle(7): course.work(7),
        moodle(7, "old.ipynb"): course.work(7, source=1),
    }
    assert course.mark(zipped("all.zip", entries), "--sheet", worksheet()) == 0
    assert "runs your students' code" in (printed := capsys.readouterr().out)
    rows = course.table()
    assert [row["Test 1"] for row in rows] == ["12", "8", "0", "0", "", "", "", ""]
    assert [row["Total"] for row in rows] == ["", "", "", "0", "", "", "", ""]
    reasons = ["word for word", "renamed", "word for word", "put back", "someone else's", "damaged"]
    for row, reason in zip(rows, [*reasons, "Two or more"], strict=False):
        assert reason in row["Notes"] and reason in printed
    assert [rows[2]["Name"][:2], rows[3]["Name"]] == ["'=", "x;'=2+2;"]

    monkeypatch.setattr(running, "run", None)  # from here on, nothing may need to run again
    enter(course, 1, Written="7,5", Adjustment="-2", Comment="Très <b>bien</b>")
    assert course.mark() == course.mark("all.zip") == 0
    assert course.table()[0]["Total"] == "17.5"
    grades = course.table("for-moodle.csv")
    assert [row["Grade"] for row in grades] == ["8.75", "", "", "0", "", "", "", ""]
    assert list(grades[0].values())[:2] == ["Participant 101", "'=Name"]
    assert grades[0]["Last modified (grade)"] == "-"

    pages = {
        p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in Path("week").rglob("*.html")
    }
    assert not any(
        page.select("img, body h1 script, section script, p script") for page in pages.values()
    )
    cases = [row.get_text("|") for row in pages["written.html"].select("details tr")]
    assert "Your guess|1\xa0of\xa04" in cases and "A crowd of jokers|2\xa0of\xa04" in cases
    assert "<img src=x" in pages["written.html"].get_text()
    assert "Très <b>bien</b>" in pages["reply-1.html"].get_text()
    assert "Red One" not in pages["reply-5.html"].get_text() + pages["reply-3.html"].get_text()
    assert "reply(" not in pages["reply-3.html"].get_text()  # no hidden test
    assert len(zipfile.ZipFile("week/feedback-for-moodle.zip").namelist()) == 7
    enter(course, 1, Written="80")
    assert course.mark() == 1 and "must be from 0 to 8, not “80”" in capsys.readouterr().err


@pytest.mark.slow
def test_what_runs_away_is_stopped_and_the_rest_still_counts():
    stubborn = "while True:\n try:\n  while True: print('x' * 99)\n except BaseException: pass"
    steps = [
        Step("Loop", stubborn),
        Step("Hog", "hog = b'x' * 400_000_000\nimport time; time.sleep(50)"),
        Step("Exit", "import os; os._exit(0)"),
        Step("Ask", "input()"),
        Step(
            "Fine", marking._REPORTER + "_report('a', lambda: 1); _report('b', lambda: 1)", ("a",)
        ),
    ]
    before = set(psutil.Process().children(recursive=True))
    outcome = running.run(steps, Limits(seconds=3, megabytes=300), threading.Event())
    assert outcome.reports == {"a": {"line": "a", "value": 1}}
    for note, reason in zip(outcome.notes, ["3 s", "300 MB", "ended Python", "input"], strict=True):
        assert reason in note
    assert set(psutil.Process().children(recursive=True)) <= before


def test_an_interrupted_run_carries_on(course, runs, capsys):
    collecting.collect(Path("week/hand-out/each"), course.folder)

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        marking.mark(course.folder, Limits(), 1, interrupt)
    assert runs and course.mark() == 0 and len(runs) == 8


def test_limits_are_remembered_so_adding_written_marks_runs_nothing_again(course, monkeypatch):
    used = []
    stopped = Outcome(stopped=True)
    monkeypatch.setattr(running, "run", lambda _, limits, __: used.append(limits) or stopped)
    assert course.mark("week/hand-out/each/reply-1.ipynb", "--seconds", "90") == course.mark() == 0
    assert course.mark("--megabytes", "2000") == 0
    assert used == [Limits(90, 1000), Limits(90, 2000)]


def test_a_second_download_of_the_marks_is_not_passed_over(course, runs, capsys):
    assert course.mark() == 0
    os.utime("week/by-hand.csv", (0, 0))
    second = Path("week/by-hand (1).csv")
    second.write_text("Version,ID,Written,Adjustment\n,002,,5\n", encoding="utf-8")  # by ID alone
    assert course.mark() == 1 and "by-hand (1).csv" in capsys.readouterr().err
    second.replace("week/by-hand.csv")
    assert course.mark() == 0 and course.table()[1]["Total"] == "5"


def test_an_old_worksheet_undoes_nothing_in_moodle(course, runs):
    row = "Participant 101,Red,s1@example.org,3.00,10.00,-,Old"
    Path("old.csv").write_text(f"{WORKSHEET.strip()},Feedback comments\n{row}", encoding="utf-8")
    assert course.mark("--sheet", "old.csv") == 0
    (sent,) = course.table("for-moodle.csv")
    assert sent["Grade"] == "" and "Feedback comments" not in sent


def test_an_argument_in_the_wrong_place_is_reported_and_shown(course, runs):
    notebook = making.student_copy(course.answers(1))
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell("My mislaid argument"))
    assert course.mark(zipped("a.zip", {moodle(1, name="Red One"): notebook})) == 0
    assert "No written answer" in course.table()[0]["Notes"]
    assert "My mislaid argument" in Path("week/written.html").read_text(encoding="utf-8")


def test_a_hidden_test_is_never_shown_as_the_question(course):
    answers = course.answers(1)
    del answers.cells[-2]  # so that the written answer comes straight after the test
    script = marking.assemble(course.folder.students[0], answers, collecting.Submission())
    assert "HIDDEN" in answers.cells[-2].source and script.essays[0].question == ""


def test_cells_that_have_lost_their_names_are_known_by_their_text(course):
    cells = [files._cell(cell) for cell in course.work(1).cells]
    named, unnamed = (
        marking.assemble(course.folder.students[0], course.answers(1), collecting.Submission(x))
        for x in (cells, [["", kind, text] for _, kind, text in cells])
    )
    assert unnamed.essays == named.essays and unnamed.steps == named.steps and not unnamed.notes


def test_a_kernel_that_cannot_start_is_tried_again(course, monkeypatch):
    monkeypatch.setattr(running, "run", lambda *_: 1 / 0)
    assert course.mark("week/hand-out/each/reply-1.ipynb") == 0
    assert course.table()[0]["Status"] == "not marked"
    monkeypatch.setattr(running, "run", lambda *_: Outcome())
    assert course.mark() == 0 and course.table()[0]["Total"] == "0"


@pytest.mark.parametrize(
    "path",
    [
        "Blüe Two_7_assignsubmission_file_/work.ipynb",
        "Blu\u0308e Two_7_assignsubmission_file_work.ipynb",
        "twoblue_7_555_work.ipynb",
        "twoblue_LATE_7_555_work-1.ipynb",
        "002/reply-1.ipynb",
        "Two, Blüe\\work.ipynb",
        "all/reply-2 (1).ipynb",
        "s2@example.org.ipynb",
    ],
)
def test_the_sender_is_known_so_a_borrowed_version_is_caught(path, course, runs):
    assert course.mark(zipped("a.zip", {path: course.work(1)})) == 0
    assert "someone else's version [Red One" in course.table()[1]["Notes"] and not runs


def test_a_sheet_that_comes_late_unmasks_a_borrowed_version(course, runs):
    assert course.mark(zipped("a.zip", {moodle(2): making.student_copy(course.answers(1))})) == 0
    assert "Check who sent it" in course.table()[0]["Notes"]
    assert course.mark("a.zip", "--sheet", worksheet()) == 0
    assert [row["Status"] for row in course.table()[:2]] == ["nothing handed in", "not marked"]
    assert not any(row["Grade"] for row in course.table("for-moodle.csv"))


def test_canvas_takes_back_its_own_columns(course, runs):
    entries = {"onered_51_9_reply-1-2.ipynb": making.student_copy(course.answers(1))}
    assert course.mark(zipped("a.zip", entries)) == 0
    assert "renamed" not in course.table()[0]["Notes"]  # Canvas numbers a second upload
    assert [list(row.values()) for row in course.table("for-canvas.csv")] == [
        ["Points Possible", "", "", "20"],
        ["Red One", "51", "", "0"],
    ]
    sheet = 'Student,ID,SIS User ID,Section,Quiz (3)\nPoints Possible,,,,5\n"One, Red",51,1,A,4\n'
    Path("sheet.csv").write_text(sheet, encoding="utf-8")
    assert course.mark("--sheet", "sheet.csv") == 0
    assert list(course.table("for-canvas.csv")[1].values()) == ["One, Red", "51", "1", "A", "0"]


def test_a_correction_outlasts_marking_the_first_zip_again(course, runs):
    zipped("a.zip", {"1/a.ipynb": course.work(1), "1/b.ipynb": course.work(1, source=2)})
    nbformat.write(course.work(1), "reply-1.ipynb")
    assert course.mark("a.zip") == 0 and course.table()[0]["Status"] == "not marked"
    assert course.mark("reply-1.ipynb") == course.mark("a.zip") == 0
    assert course.table()[0]["Status"] == "waiting for a written mark"


def test_a_zip_writes_nothing_and_has_limits(course, runs, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(files, "MOST_BYTES", 100_000)
    entries = {
        "../escaped.ipynb": course.work(1),
        f"{tmp_path}/escaped.txt": "x",
        "2/big.ipynb": "{" + " " * 10**6,
        "3/start.ipynb": Path("week/hand-out/start-reply.ipynb").read_text(encoding="utf-8"),
        "4/deep.ipynb": '{"cells": ' + "[" * 50_000,
        "5/odd.ipynb": {"cells": [{"source": 3}]},
        "6/inner.zip": "PK",
        "__MACOSX/7/._a.ipynb": "x",
    }
    assert course.mark(zipped("a.zip", entries)) == 0
    assert (
        not list(tmp_path.rglob("escaped*"))
        and "escaped.txt” names nobody" in capsys.readouterr().out
    )
    reasons = [
        "Only its version",
        "is over",
        "picks a version",
        "damaged",
        "damaged",
        "not a notebook",
    ]
    assert all(x in row["Notes"] for x, row in zip(reasons, course.table(), strict=False))
    assert course.table()[6]["Status"] == "nothing handed in"
    (file,) = files.read_files(
        Path(zipped("b.zip", {"a.ipynb": course.work(1)}, zipfile.ZIP_BZIP2))
    )
    assert file.fault
    monkeypatch.setattr(files, "MOST_BYTES_IN_ALL", 100_000)
    assert course.mark("a.zip") == course.mark("class.csv") == course.mark("week") == 1


def test_added_cells_run_in_their_place_and_a_new_cell_can_hold_the_argument(course):
    notebook = course.work(1)
    notebook.cells[-1] = nbformat.v4.new_markdown_cell("My argument")
    notebook.cells.insert(-3, nbformat.v4.new_code_cell("mine = 1"))
    cells = [files._cell(cell) for cell in notebook.cells]
    script = marking.assemble(
        course.folder.students[0], course.answers(1), collecting.Submission(cells)
    )
    assert script.steps[-2].code == "mine = 1" and script.steps[-1].lines
    assert script.essays[0].answer == "My argument" and not script.notes
