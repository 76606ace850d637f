"""The third layer: real JupyterLab in Chromium."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support import GLOSSARY, NOTEBOOKS, all_slow_but
from tests.support.broken import BREAKS_WHEN_MOVED, write_notebook
from tests.support.lab import NO_BROWSER, find_browser, open_lab
from tests.support.slides import PROJECTOR, overflows, presenting
from twothirds._jupyter import WIDGET_VIEW
from twothirds.classroom.activities.pictures import figure

pytestmark = pytest.mark.skipif(not find_browser(), reason=NO_BROWSER)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    # Saving widget state is off by default. On, it is the harder case for keeping names out.
    settings = {"@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True}}
    with open_lab(tmp_path_factory.mktemp("course"), PROJECTOR, settings) as lab:
        yield lab


@pytest.mark.slow
def test_the_course_opens_on_the_first_notebook(lab):
    lab.open()
    assert "Start here" in lab.page.locator(".jp-Notebook h1").inner_text()


@pytest.mark.parametrize("path", all_slow_but(NOTEBOOKS[:1]))
def test_widgets_respond_fit_their_slides_and_are_saved_as_pictures(lab, path):
    lab.open(notebook := path.name)
    panels = lab.run_all()
    assert panels and not lab.errors()
    for panel in panels:
        lab.work(panel)
    assert not overflows(lab)
    lab.command("docmanager:save")
    saved = [x for c in nbformat.read(lab.folder / notebook, 4).cells for x in c.get("outputs", [])]
    stills = [output.data for output in saved if "twothirds" in output.get("metadata", {})]
    assert [set(still) for still in stills] == [{"image/png", "text/plain"}] * len(panels)


@pytest.mark.slow
def test_a_saved_lesson_reopens_as_pictures(lab):
    lab.open(NOTEBOOKS[0].name)
    panels = lab.run_all()
    lab.command("docmanager:save")
    lab.open(NOTEBOOKS[0].name, reload=True)
    lab.page.wait_for_function(
        "n => document.querySelectorAll('.jp-RenderedImage img').length >= n", arg=len(panels)
    )
    assert not lab.errors() and not lab.page.locator(".twothirds-panel").count()


@pytest.mark.slow
def test_the_glossary_fits_its_slides(lab):
    lab.open(GLOSSARY.name)
    assert not overflows(lab)


@pytest.mark.slow
def test_names_stay_text_and_are_not_saved(lab):
    name = "<b>$x$</b> \\(y\\) Zebra"
    cells = [
        "from twothirds import widgets\nwidgets.our_class()",
        "import ipywidgets\nipywidgets.IntSlider()",
    ]
    lab.open(write_notebook(lab.folder / "class.ipynb", *cells).name)
    (panel,) = lab.run_all()
    file = {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": f"name,guess\n{name},20\nB,50".encode(),
    }
    with lab.page.expect_file_chooser() as chooser:
        panel.locator(".widget-upload").first.click()
    chooser.value.set_files(file)
    panel.get_by_text("Winner:").wait_for()
    lab.type(panel, "Zebra 5")
    assert f"Winner: {name} (20)" in panel.inner_text()
    assert not panel.locator("b, mjx-container").count()

    lab.command("docmanager:save")
    assert "Zebra" not in (lab.folder / "class.ipynb").read_text(encoding="utf-8")
    ours, theirs = nbformat.read(lab.folder / "class.ipynb", 4).cells[:2]
    assert WIDGET_VIEW not in ours.outputs[0].data and WIDGET_VIEW in theirs.outputs[0].data


@pytest.mark.slow
def test_a_lecturer_drops_a_sheet_corrects_it_and_uploads_it_again(lab):
    cell = "from twothirds import widgets\nwidgets.our_class()"
    lab.open(write_notebook(lab.folder / "sheet.ipynb", cell).name)
    (panel,) = lab.run_all()
    text = "Name,Q1,Q2\nZebra,30,4\nB,60,5\nC,12,9\n" + "".join(f"S{n},,\n" for n in range(30))
    drop = """(panel, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "a.csv"));
        const event = new DragEvent("drop", {dataTransfer, cancelable: true});
        return !panel.dispatchEvent(event);
    }"""
    lab.page.wait_for_function(f"x => ({drop})(...x)", arg=[panel.element_handle(), text])
    lab.press(panel, "B “Q1”")
    assert "average 34.00" in panel.inner_text()
    panel.get_by_label("Count row 3", exact=True).uncheck()
    panel.get_by_text("average 21.00").wait_for()
    panel.get_by_label("Column C holds").select_option("answers")
    panel.get_by_text("4 answers in 2 rounds").wait_for()
    assert panel.locator("td.NAME").first.inner_text() == "Zebra" and not overflows(lab)
    lab.command("docmanager:save")
    assert "Zebra" not in (lab.folder / "sheet.ipynb").read_text(encoding="utf-8")

    for guesses in "10\n20", "10\n30":  # the same name and size, as when a slip is mended
        (lab.folder / "a.csv").write_text(guesses, encoding="utf-8")
        with lab.page.expect_file_chooser() as chooser:
            panel.locator(".widget-upload").first.click()
        chooser.value.set_files(lab.folder / "a.csv")
        panel.get_by_text(f"average {sum(map(int, guesses.split())) / 2:.2f}").wait_for()


@pytest.mark.slow
def test_a_long_sheet_opens_at_the_row_that_was_left_out(lab):
    guesses = [f"S{n},{'lots' if n == 70 else 7 * n % 90}" for n in range(150)]
    (lab.folder / "long.csv").write_text("\n".join(["Name,Guess", *guesses]), encoding="utf-8")
    cell = "from twothirds import widgets\nwidgets.our_class('long.csv')"
    lab.open(write_notebook(lab.folder / "long.ipynb", cell).name)
    (panel,) = lab.run_all()
    expect(panel.get_by_role("cell", name="lots")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_this_layer_fails_when_a_callback_is_broken(lab):
    lab.open(write_notebook(lab.folder / "broken.ipynb", BREAKS_WHEN_MOVED).name)
    (panel,) = lab.run_all()
    with pytest.raises(AssertionError, match=r"This widget failed\. ZeroDivisionError"):
        lab.work(panel)


@pytest.mark.slow
def test_slides_have_live_widgets_and_one_that_overflows_is_caught(lab):
    fits = "from twothirds import widgets\nwidgets.iterated_dominance()"
    tall, wide = "for line in range(40): print(line)", "# " + "wide" * 40
    lab.open(write_notebook(lab.folder / "slides.ipynb", fits, tall, wide).name)
    (panel,) = lab.run_all()
    assert list(overflows(lab)) == [1, 2]
    with presenting(lab):
        panel.locator(".noUi-handle").press("ArrowRight")  # moves the slider, and not the slides
        panel.get_by_text("Step 3:").wait_for()


@pytest.mark.slow
def test_three_phones_play_two_rounds_while_the_console_updates(lab):
    cell = "from twothirds import widgets\nwidgets.poll_console(path='phones.poll')"
    lab.open(write_notebook(lab.folder / "poll.ipynb", cell).name)
    (console,) = lab.run_all()
    lab.press(console, "Open the poll")
    url, code = re.search(
        r"(http://127\.0\.0\.1:\d+/)\s+and type (.{7})", console.inner_text()
    ).groups()

    phones = [lab.phone(url) for _ in range(3)]
    for phone, nickname in zip(phones, ("<b>Zebra</b>", "", "Blue"), strict=True):
        phone.fill("#code", code)
        phone.fill("#nickname", nickname)
        phone.get_by_role("button", name="Join").tap()
    console.get_by_text("3 joined").wait_for()

    for guesses, winner in (((20, 50, "33,5"), 0), ((40, 10, 30), 1)):
        lab.press(console, "Start a round")
        for count, (phone, guess) in enumerate(zip(phones, guesses, strict=True), start=1):
            for typed, reply in ((150, "not between 0 and 100"), (guess, "You answered")):
                phone.fill("#guess", str(typed))
                phone.get_by_role("button", name="Send").tap()
                phone.get_by_text(reply).wait_for()
            console.get_by_text(f"{count} of 3 answered").wait_for()
        phones[0].reload()
        phones[0].get_by_text(f"You answered {guesses[0]}").wait_for()
        assert "Zebra" not in console.inner_text()
        lab.press(console, "Close and reveal")
        phones[winner].get_by_text("Look up").wait_for()
        lab.press(console, "Show all")
        phones[winner].get_by_text("You won!").wait_for()
        assert f"({guesses[winner]})" in console.get_by_text("Winner:").inner_text()

    numbers = [0, 34.25, 34.75, 34.45, 12.25, 1.125, 0.03125, 0.0042, 9.996, 100]
    written = "async numbers => numbers.map((await import('/pictures.js')).figure)"
    assert phones[0].evaluate(written, numbers) == [*map(figure, numbers)]
    assert phones[0].inner_text("#name").startswith("<b>Zebra</b>")
    assert phones[0].evaluate("document.documentElement.scrollWidth <= innerWidth")
    lab.press(console, "Entries")
    assert "<b>Zebra</b>" in console.inner_text() and not console.locator("b").count()
    lab.command("docmanager:save")
    saved = (lab.folder / "poll.ipynb").read_text(encoding="utf-8")
    assert "Zebra" not in saved and code not in saved and not lab.errors()
    for phone in phones:
        phone.context.close()
