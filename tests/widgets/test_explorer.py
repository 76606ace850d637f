import base64
import io
from concurrent.futures import ThreadPoolExecutor

import ipywidgets
import pytest
from PIL import Image, ImageChops

from tests.support.controls import find, page, press
from twothirds._checks import InputError
from twothirds._jupyter import WIDGET_VIEW
from twothirds.widgets import Explorer, el_farol_bar, plot_rounds, style
from twothirds.widgets.canvas import Canvas
from twothirds.widgets.question import Question

FIXED = {"xlim": (0, 10), "ylim": (0, 10)}


def draw(ax, x):
    ax.bar([1, 2], [x, 3], label="bars")
    ax.plot([0, 5], [0, x], label="line")
    ax.legend(loc="upper right")
    return f"x is {x}."


def retitle(ax, x):
    ax.set_title(f"x = {x}")
    return draw(ax, x)


def build(function=draw, x=2, **options):
    return Explorer(function, {"x": ipywidgets.IntSlider(x, max=9)}, **options)


def picture(explorer):
    return Image.open(io.BytesIO(find(explorer, ipywidgets.Image).value))


def same(first, second):
    return ImageChops.difference(first, second).getbbox() is None


@pytest.mark.parametrize(("function", "axes"), [(draw, FIXED), (retitle, FIXED), (draw, None)])
def test_a_redrawn_picture_is_the_same_as_a_fresh_one(function, axes):
    moved = build(function, x=9, axes=axes)
    before = picture(moved)
    moved.controls["x"].value = 4
    assert not same(picture(moved), before)
    assert same(picture(moved), picture(build(function, x=4, axes=axes)))
    assert same(picture(moved), moved._picture())  # our own PNG encoder loses nothing


@pytest.mark.parametrize(
    "align", [{}, {"ha": "center", "va": "bottom"}, {"ha": "right", "va": "top", "weight": "bold"}]
)
def test_a_quick_label_lands_where_matplotlibs_would(align):
    def box(**options):
        def write(ax):
            style.label(ax, 5, 5, "Jg $5, τ = 1.5", style.YOU, (8, -4), **align, **options)

        canvas = Canvas(FIXED)
        blank, written = canvas.paint(lambda ax: None)[0], canvas.paint(write)[0]
        return ImageChops.difference(blank, written).getbbox()

    assert box() == pytest.approx(box(xycoords="data"), abs=4)  # that option takes the slow way


def test_threads_do_not_mix_their_pictures():
    explorer = build(axes=FIXED)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda x: explorer.set_values(x=x), [1, 5, 7, 9] * 2))
    assert same(picture(explorer), picture(build(x=explorer.controls["x"].value, axes=FIXED)))


def test_advice_and_failures_show_and_then_clear():
    def fussy(ax, x):
        ax.plot([0, x])
        if x == 3:
            raise InputError("Not <b>3</b>.")
        return f"{6 // x}"

    explorer = build(fussy, axes=FIXED)
    opening = picture(explorer)
    explorer.controls["x"].value = 3
    assert "Not &lt;b&gt;3" in page(explorer) and explorer.failure is None
    with pytest.raises(ZeroDivisionError):
        explorer.controls["x"].value = 0
    assert "This widget failed. ZeroDivisionError" in page(explorer)
    explorer.controls["x"].value = 2
    assert "failed" not in page(explorer) and same(picture(explorer), opening)


def test_the_output_carries_a_still_and_its_sentence():
    data, metadata = build()._repr_mimebundle_()
    assert data["text/plain"] == "x is 2." and WIDGET_VIEW in data and "twothirds" in metadata
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width == 1152


def test_a_question_hides_everything_until_it_is_answered():
    explorer = Explorer(lambda ax, answer: f"You said {answer}.", question=Question("How many?"))
    assert explorer.sentence == "How many?" and explorer._picture() is None
    press(explorer, "Lock it in")
    for wrong in ("150", "nan", "many"):
        find(explorer, ipywidgets.Text).value = wrong
        assert "from 0 to 100" in explorer.advice and explorer._picture() is None
    find(explorer, ipywidgets.Text).value = " 33,5 "
    assert explorer.sentence == "You said 33.5."


def test_plot_rounds_tells_a_swing_from_a_fall():
    lines = {"bar": [40, 80] * 5 + [60], "game": [50, 33, 22], "flat": [7]}
    ending = "bar still swings from 40 to 80; game 22.00; flat 7.00."
    assert plot_rounds(lines).sentence.endswith(ending)


def test_plot_rounds_takes_any_name_and_refuses_nan():
    assert "$\\oops$ 2.00" in plot_rounds({"$\\oops$": [1, 2]}).sentence
    with pytest.raises(ValueError, match="is nan"):
        plot_rounds({"mine": [float("nan")]})


def test_a_first_move_reuses_the_background():
    bar = el_farol_bar()  # laying out its axes changes their ticks
    background = bar._canvas._background
    bar.controls["memory"].value = 4
    assert bar._canvas._background is background
