"""Sliders with long labels, like notebook 14's seven, must be easy to see and to use."""

from tests.support.broken import write_notebook


def test_the_sliders_keep_a_usable_width(lab):
    cell = "from twothirds import widgets, wordle\nwidgets.wordle_t2pl(wordle.simulate_reports())"
    lab.open(write_notebook(lab.folder / "sliders.ipynb", cell).name)
    (panel,) = lab.run_all()
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    for width in 1280, 683, 420:
        lab.page.set_viewport_size({"width": width, "height": 900})
        lab.settle()
        tracks = [track.bounding_box()["width"] for track in panel.locator(".noUi-base").all()]
        assert len(tracks) == 7 and min(tracks) > 110, (width, tracks)
        labels, values = (
            panel.locator(f".widget-slider .widget-{x}") for x in ("label", "readout")
        )
        for label, value in zip(labels.all(), values.all(), strict=True):
            assert abs(label.bounding_box()["y"] - value.bounding_box()["y"]) < 10, width


def test_a_long_label_is_whole_and_a_handle_shows_on_white(lab):
    cell = "from twothirds import widgets\nwidgets.semiorder_cycle()"
    lab.open(write_notebook(lab.folder / "labels.ipynb", cell).name)
    (panel,) = lab.run_all()
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size({"width": 420, "height": 900})
    lab.settle()
    label = panel.get_by_text("ignored in highest prize")
    assert label.evaluate("x => x.scrollWidth <= x.clientWidth && x.scrollHeight <= x.clientHeight")
    outline = panel.locator(".noUi-handle").first.evaluate("x => getComputedStyle(x).borderColor")
    assert outline.startswith("rgba(0, 0, 0, 0.5")
