import subprocess
import sys
from unittest.mock import Mock

import pytest
from jupyterlab.labapp import LabApp

from tests.support import NOTEBOOKS, ROOT
from twothirds import _copies, _jupyter, cli


@pytest.fixture
def launched(monkeypatch):
    """The options that JupyterLab would start with. test_browser.py really starts it."""
    options = []
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


def test_the_server_sends_a_kernels_messages_without_delay():
    class Connection:
        websocket_handler = Mock()

        def connect(self):
            return "connected"

    server = Mock()
    server.web_app.settings = {"kernel_websocket_connection_class": Connection}
    _jupyter._load_jupyter_server_extension(server)
    assert server.web_app.settings["kernel_websocket_connection_class"]().connect() == "connected"
    Connection.websocket_handler.set_nodelay.assert_called_once_with(True)


def test_score(tmp_path, capsys):
    file = tmp_path / "class.csv"
    file.write_text("name,round 1,round 2\nA,20,9\nB\x1b,10,3\nC,15,x\n", encoding="utf-8")
    assert cli.main(["score", str(file)]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [
        "Round 1: 3 guesses, average 15.00, target 10.00. Winner: B (10)",
        "Round 2: 2 guesses, average 6.00, target 4.00. Winner: B (3)",
    ]
    assert printed.err.splitlines() == [
        "5 answers in 2 rounds; 1 cell left out.",
        "Answers: columns B “round 1”, C “round 2”. Names: column A “name”.",
        "Row 4, column C, was left out: “x” is not a number in digits.",
    ]
    assert cli.main(["score", str(file), "--p", "4/3", "--column", "B"]) == 0
    assert capsys.readouterr().out.endswith("target 20.00. Winner: A (20)\n")


def test_score_takes_groups_the_median_and_any_range(tmp_path, capsys):
    rows = ["Name,Seminar,Guess", "A,Mon,30", "B,Fri,150", "C,Mon,60", "D,Fri,90", "E,Mon,180"]
    (tmp_path / "a.csv").write_text("\n".join(rows), encoding="utf-8")
    command = ["score", str(tmp_path / "a.csv"), "--limits", "0", "200", "--statistic", "median"]
    assert cli.main(command) == cli.main([*command, "--pool", "--skip", "6"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Mon, round 1: 3 guesses, median 60.00, target 40.00. Winner: A (30)",
        "Fri, round 1: 2 guesses, median 120.00, target 80.00. Winner: D (90)",
        "Round 1: 4 guesses, median 75.00, target 50.00. Winner: C (60)",
    ]


def test_score_asks_about_a_row_in_its_own_flags(tmp_path, capsys):
    rows = ["Nimi,Arvaus", "A,30", "B,10", "C,60", "D,20", "Kaikki,30"]
    (tmp_path / "a.csv").write_text("\n".join(rows), encoding="utf-8")
    assert cli.main(["score", str(tmp_path / "a.csv")]) == 1
    assert "Add --count 6, or --skip 6." in capsys.readouterr().err
    assert cli.main(["score", str(tmp_path / "a.csv"), "--count", "6"]) == 0
    assert "5 guesses" in capsys.readouterr().out


def test_score_names_an_encoding_that_it_had_to_guess(capsys):
    assert cli.main(["score", str(ROOT / "tests/inputs/other-alphabet.csv")]) == 0
    assert "1251: if names are garbled" in capsys.readouterr().err


def test_score_explains_a_missing_or_empty_file(tmp_path, capsys):
    assert cli.main(["score", str(tmp_path / "a.csv")]) == 1
    assert "a.csv: No such file" in capsys.readouterr().err
    (tmp_path / "a.csv").touch()
    assert cli.main(["score", str(tmp_path / "a.csv")]) == 1
    assert "empty" in capsys.readouterr().err


def test_a_checkout_opens_its_own_notebooks_and_passes_options_on(launched):
    cli.main(["--port", "9999", "--no-browser"])
    assert f"--ServerApp.root_dir={ROOT / 'notebooks'}" in launched
    assert launched[-3:] == ["--port", "9999", "--no-browser"]


def test_the_users_options_replace_ours(launched):
    cli.main(["--notebook-dir=here", "--ServerApp.allow_root=False"])
    assert not any("root_dir" in option or "allow_root=True" in option for option in launched)


def test_an_installed_course_is_copied_and_edits_survive(launched, tmp_path, monkeypatch):
    monkeypatch.setattr(_copies, "PACKAGE", ROOT)  # as in a wheel: the notebooks are inside
    monkeypatch.chdir(tmp_path)
    cli.main([])
    edited, deleted = (tmp_path / "twothirds-course" / path.name for path in NOTEBOOKS[:2])
    edited.write_text("my work", encoding="utf-8")
    deleted.unlink()
    monkeypatch.chdir(edited.parent)
    cli.main([])
    assert edited.read_text(encoding="utf-8") == "my work"
    assert deleted.read_bytes() == NOTEBOOKS[1].read_bytes()
    assert not (edited.parent / "twothirds-course").exists()


def test_importing_the_models_loads_nothing_heavy():
    packages = {path.parent.name for path in ROOT.glob("twothirds/*/__init__.py")}
    names = ", ".join(packages - {"widgets", "exercises"})
    code = f"import sys; from twothirds import {names}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "pandas", "sklearn", "scipy.optimize"} & set(loaded)
