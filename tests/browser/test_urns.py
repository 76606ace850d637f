"""Urns and gambles in real JupyterLab."""

import pytest

from tests.support.broken import write_notebook


def test_a_double_click_answers_once_and_a_gamble_can_be_reshaped(lab):
    cells = "from twothirds import widgets\nwidgets.choose_urns()", "widgets.branch_weights()"
    lab.open(write_notebook(lab.folder / "urns.ipynb", *cells).name)
    quiz, gamble = lab.run_all()
    quiz.get_by_role("button", name="Choose urn A").dblclick()
    lab.settle()
    assert "Choice 2 of 4" in quiz.inner_text()
    gamble.get_by_role("slider", name="branch 1").press("Shift+ArrowRight")
    gamble.get_by_text("20 win $100, 70 win $50").wait_for()
    gamble.get_by_role("button", name="Three prizes").click()
    gamble.get_by_text("10 win $100, 80 win $50").wait_for()


@pytest.mark.parametrize(
    ("game", "label", "then"),
    [
        ("choose_urns", "Choose urn B", "Choice 2 of 4"),
        ("identify_me", "Choose urn A", "Question 2."),
        ("five_wheels", "Take the right", "choice 2 of 10"),
        ("night_out", "Stay at home", "Week 1 of 15: you stayed at home"),
        ("pick_a_side", "Pick side 1", "Round 1 of 15: you picked side 1"),
    ],
)
def test_a_click_on_the_thing_itself_plays_it_and_a_double_click_plays_once(lab, game, label, then):
    cell = f"from twothirds import widgets\nwidgets.{game}()"
    lab.open(write_notebook(lab.folder / f"{game}.ipynb", cell).name)
    (panel,) = lab.run_all()
    lab.settle()
    panel.locator(f"rect[data-press='{label}']").dblclick()
    lab.settle()
    assert then in panel.inner_text()
