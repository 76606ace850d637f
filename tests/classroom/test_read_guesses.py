"""Every layout gives the same three guesses; whatever does not is reported or refused."""

import io
import warnings
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twothirds import sheets as files
from twothirds._checks import InputError
from twothirds.classroom import AmbiguousColumns, AnswerWarning, read_guesses

GUESSES = [33.5, 22, 0]
QUALTRICS = (
    "StartDate,EndDate,Status,IPAddress,Progress,Duration (in seconds),Finished,RecordedDate,"
    "ResponseId,RecipientLastName,RecipientFirstName,RecipientEmail,ExternalReference,"
    "LocationLatitude,LocationLongitude,DistributionChannel,UserLanguage,Q1"
)


def qualtrics():
    labels = QUALTRICS.replace("Q1", "Pick a number").replace("Date", " Date")
    codes = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in QUALTRICS.split(","))
    row = (
        "2026-01-05 10:00,2026-01-05 10:01,0,,100,{},1,2026-01-05,R_{},,,,,51.5,0.1,anonymous,EN,{}"
    )
    return "\n".join(
        [QUALTRICS, labels, codes, *(row.format(40 + n, n, g) for n, g in enumerate(GUESSES))]
    )


LAYOUTS = {
    "lines": "33.5\n22\n0",
    "commas": "33.5, 22, 0",
    "tight commas": "33.5,22,0\n",
    "spaces": " 33.5   22 0 ",
    "semicolons": "33,5; 22; 0",
    "tabs": "33.5\t22\t0",
    "decimal comma and spaces": "33,5 22 0",
    "decimal comma among commas": "33,5, 22, 0",
    "decimal comma on a line": "33,5\n\n 22 \n0%",
    "wrapped list": "33.5, 22,\n0",
    "wrapped list with spaces": "33.5 22\n0",
    "numbered list": "1. 33.5\n2. 22\n3. 0",
    "bullets": "- 33.5\n- 22\n- 0",
    "heading": "Guess\n33,5\n22\n0",
    "heading with a comma": "Pick a number, any number\n33,5\n22\n0",
    "question as heading": "Pick a number from 0 to 100\n33.5\n22\n0",
    "quoted": '"guess"\n"33,5"\n"22"\n"0"',
    "names": "Red team 33,5\nBlue 22\nGreen 0",
    "names and colons": "Red: 33.5\nBlue - 22\nGreen = 0",
    "names and commas": "Red, 33.5\nBlue, 22\nGreen, 0",
    "names and a decimal comma": "Red,33,5\nBlue,22\nGreen,0",
    "names on one line": "Red team 33.5, Blue 22, Green 0",
    "names that ignore their headings": "Name, guess\nRed 33,5\nBlue 22\nGreen 0",
    "full-width digits": "３３．５\n22\n0",
    "names last": "33.5 Red\n22 Blue\n0 Green",
    "numbered names": "Player 7 33.5\nPlayer 8 22\nPlayer 3 0",
    "names under headings": "Name Guess\nRed team 33.5\nBlue 22\nGreen 0",
    "csv": "name,guess\r\nRed,33.5\r\nBlue,22\r\nGreen,0\r\n",
    "unquoted decimal comma": "name,guess\nRed,33,5\nBlue,22\nGreen,0",
    "european": "Name;Guess\nRed;33,5\n;\nBlue;22\nGreen;0",
    "declared delimiter": "sep=;\nName;Guess\nRed;33,5\nBlue;22\nGreen;0",
    "tsv without headings": "Red\t33,5\nBlue\t22\nGreen\t0",
    "title": "Economics 101,\nWeek 3,\n,\nName,Guess\nRed,33.5\nBlue,22\nGreen,0",
    "ids without headings": "1,33.5\n2,22\n3,0",
    "student numbers": "20260417;33,5\n20260022;22\n20269001;0",
    "id, mark and duration": "Student ID,Mark,Time (s),Number\n7,60,12,33.5\n3,70,9,22\n12,55,30,0",
    "long": "player,round,guess\n1,1,33.5\n2,1,22\n3,1,0",
    "google quiz": (
        'Timestamp,Username,Total score,"Guess 2/3 of the average, from 0 to 100",'
        '"Guess 2/3 of the average, from 0 to 100 [Score]",How old are you?\n'
        '2026/01/05 10:00:00 AM GMT,a@example.org,0.00 / 1,"33,5",1,19\n'
        "2026/01/05 10:00:05 AM GMT,b@example.org,0.00 / 1,22%,0,20\n"
        "2026/01/05 10:00:09 AM GMT,c@example.org,0.00 / 1,0,0,21"
    ),
    "moodle": (
        "Surname,First name,Email address,State,Started on,Completed,"
        "Time taken,Grade/10.00,Response 1\n"
        + "\n".join(
            f"Team,T{g},,Finished,5 January 2026,5 January 2026,9 secs,10.00,{g}" for g in GUESSES
        )
    ),
    "qualtrics": qualtrics(),
}


def read(content, **options):
    """The table, and the text of each warning."""
    file = io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        table = read_guesses(file, **options)
    return table, [str(w.message) for w in caught if w.category is AnswerWarning]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.rows for cell in row if cell.value == 0.22):
            cell.number_format = "0%"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_reads_the_same(text):
    table, notes = read(text)
    assert list(table.columns) == ["player", "round", "guess"]
    assert (table["guess"].tolist(), table["round"].tolist(), notes) == (GUESSES, [1, 1, 1], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name;Guess\r\nÉquipe Œ;33,5\r\n".encode(encoding))
    assert read_guesses(tmp_path / "a.csv").to_numpy().tolist() == [["Équipe Œ", 1, 33.5]]


def test_microsoft_forms_workbook_with_a_percentage():
    headings = ["ID", "Start time", "Completion time", "Email", "Name", "Your number?"]
    rows = [
        [n + 1, "1/5/26", "1/5/26", "anonymous", None, g] for n, g in enumerate(["33,5", 0.22, 0])
    ]
    table, notes = read(workbook(Form=[headings, *rows], Notes=[["Week three"]]))
    assert (table["guess"].tolist(), table["player"].tolist(), notes) == (
        GUESSES,
        ["1", "2", "3"],
        [],
    )


def test_zipped_csv():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("Form.csv", LAYOUTS["google quiz"])
    assert read(file.getvalue())[0]["guess"].tolist() == GUESSES


@pytest.mark.parametrize(
    "text",
    [
        "Name,Round 1,Round 2\nA,40,20\nB,30,10",
        "Name,Round 2,Round 1\nA,20,40\nB,10,30",
        "Name,First guess,Second guess\nA,40,20\nB,30,10",
        "Name;1;2\nA;40;20\nB;30;10",
        "A,40,20\nB,30,10",
        "round,player,guess\n1,A,40\n2,A,20\n1,B,30\n2,B,10",
        "round,player,guess\n0,A,40\n1,A,20\n0,B,30\n1,B,10",
        "Round 1\nA 40\nB 30\nRound 2:\nA 20\nB 10",
        "Name Round 1 Round 2\nA 40 20\nB 30 10",
    ],
)
def test_rounds(text):
    table, notes = read(text)
    assert table.to_numpy().tolist() == [["A", 1, 40], ["B", 1, 30], ["A", 2, 20], ["B", 2, 10]]
    assert not notes


def test_each_answer_left_out_is_reported_without_its_name():
    rows = [
        "Name,Guess",
        "Ok,5",
        "",
        "Zed1,twenty",
        "Zed2,150",
        "Zed3,-",
        "Zed4,nan",
        'Zed5,"1,000"',
    ]
    table, notes = read("\n".join([*rows, "Zed6,1,2,3", "Average,27"]))
    assert table["guess"].tolist() == [5]
    assert notes == [
        "Row 4 was left out: “twenty” is not a number in digits.",
        "Row 5 was left out: “150” is not between 0 and 100.",
        "Row 6 was left out: there is no answer.",
        "Row 7 was left out: “nan” is not a number in digits.",
        "Row 8 was left out: “1,000” could mean 1 or 1000.",
        "Row 9 was left out: it has more commas than the other rows.",
        "Row 10 was left out: it is a summary, not a player.",
    ]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("twenty\n33\n22", 1),
        ("33\ntwenty\n22", 2),
        ("Lecture 3\n33\n22", 1),
        ("33, twenty, 22", 1),
        ("twenty, 33, 22", 1),
        ("Zed,twenty\nA,33\nB,22", 1),
        ("Zed twenty\nA 33\nB 22", 1),
        ("A 33\nZed twenty\nB 22", 2),
        ("A 33\nZed 10 or 20\nB 22", 2),
        ("33\n10 or 20\n22", 2),
        ("33\nZed twenty\n22", 2),
        ("name,guess\nA,33\nZed 40\nB,22", 3),
        ("date,name,guess\n5 May,A,33\n5 May,B,22\nTotal,,55", 4),
        ("A\t33\nZed\nB\t22", 2),
    ],
)
def test_nothing_is_dropped_silently(text, row):
    table, (note,) = read(text)
    assert table["guess"].tolist() == [33, 22]
    assert note.startswith(f"Row {row}") and "Zed" not in note


def test_a_repeated_player_is_counted_and_pointed_out():
    table, notes = read("Name,Guess\nA,1\nA,2")
    assert len(table) == 2 and notes[0].startswith("Rows 2 and 3 have the same player")


def test_two_possible_columns_are_named_and_can_be_chosen():
    text = "Timestamp,Your number,How sure is your guess?\n10:00,33,4\n10:01,22,5"
    with pytest.raises(AmbiguousColumns, match="B “Your number”, C “How sure") as doubt:
        read(text)
    assert list(doubt.value.columns) == ["B", "C"]
    for column in ("your number", "B", ["b"]):
        assert read(text, column=column)[0]["guess"].tolist() == [33, 22]
    assert read(text, column=["C", "B"])[0]["round"].tolist() == [1, 1, 2, 2]
    with pytest.raises(ValueError, match=r"no column 'x'.*Timestamp"):
        read(text, column="x")


def test_several_sheets_need_a_choice():
    book = workbook(Monday=[["guess"], [10]], Tuesday=[["guess"], [20]])
    with pytest.raises(ValueError, match="'Monday', 'Tuesday'"):
        read(book)
    assert read(book, sheet="Tuesday")[0]["guess"].tolist() == [20]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("33,5\n22,5", "decimal comma, or two answers"),
        ("33,5", "decimal comma, or two answers"),
        ("10 20\n30 40", "one round, or a column for each"),
        ("7,1,33\n9,1,20\n7,2,11\n9,2,15", "Add a row of headings"),
        ("ID,Mark\n1,60\n2,70", "could be in column B “Mark”"),
        ('name,guess\n"A,33\nB,22', "Line 2 has a stray quotation mark"),
        ("", "empty"),
        (b"", "empty"),
        ("name,guess\n", "no answers"),
        ("150\n200", "not between 0 and 100"),
        (b"\xd0\xcf\x11\xe0\x00\x00", "Save it as CSV or xlsx"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_doubtful_files_get_a_message(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_the_ways_out_of_a_doubtful_comma_work():
    assert read("guess\n33,5\n22,5")[0]["guess"].tolist() == [33.5, 22.5]
    assert read("round 1,round 2\n33,5\n22,5")[0]["guess"].tolist() == [33, 22, 5, 5]


def test_other_limits():
    assert read("150\n-5", limits=(-10, 200))[0]["guess"].tolist() == [150, -5]
    with pytest.raises(ValueError, match="above its maximum"):
        read("1", limits=(5, 0))


@pytest.mark.slow
def test_size_limits(monkeypatch):
    assert (
        len(read("name,guess\n" + "".join(f"S{n},{n % 101}\n" for n in range(100_000)))[0])
        == 100_000
    )
    for too_many in ("5\n" * 300_000, "5, " * 300_000):
        with pytest.raises(ValueError, match="limit is 250,000"):
            read(too_many)
    monkeypatch.setattr(files, "MOST_ROWS", 10)
    with pytest.raises(ValueError, match="too many rows or columns: the limit is 10"):
        read(workbook(A=[[5]] * 200))
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="over the limit"):
        read("5\n" * 6)


@given(
    st.lists(st.integers(0, 1000).map(lambda n: n / 10), min_size=1, max_size=30),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", ".")]),
    st.booleans(),
)
def test_any_class_survives_any_spreadsheet(guesses, dialect, headed):
    delimiter, point = dialect
    rows = [f"Team {n}x{delimiter}{guess:g}".replace(".", point) for n, guess in enumerate(guesses)]
    table, notes = read("\r\n".join([f"Name{delimiter}Guess"] * headed + rows))
    assert (table["guess"].tolist(), notes) == (guesses, [])


@given(
    st.lists(st.sampled_from([*'0159,;.\t\n\n "%-:', "guess", "Round 1", "name", "x"]), max_size=25)
)
def test_any_text_is_read_or_gets_a_message(pieces):
    try:
        table, _ = read("".join(pieces))
    except InputError:
        return
    assert table["guess"].between(0, 100).all() and table["round"].min() >= 1


def test_knights_guesses(real_file):
    table = read_guesses(real_file("knight-guesses.csv"))
    assert table["player"].nunique() == 739
    assert table.groupby("round")["guess"].mean().round(2).tolist() == [35.50, 17.92]


def test_otree_exports_agree(real_file):
    wide, long = (
        read_guesses(real_file(f"otree-{x}.csv"), group=True) for x in ("wide", "per-app")
    )
    assert wide.groupby(["round", "group"]).size().tolist() == [3] * 12
    assert wide.equals(long) and wide.groupby("round").size().tolist() == [12, 12, 12]
    assert wide["guess"].tolist()[:3] == [9, 10, 10]


def test_a_file_opened_in_the_wrong_encoding_gets_advice(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Guess\nŁódź,33\n", encoding="utf-8")
    with (
        (tmp_path / "a.csv").open(encoding="windows-1252") as file,
        pytest.raises(ValueError, match="Give its path"),
    ):
        read_guesses(file)
