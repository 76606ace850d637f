import base64
import io
from concurrent.futures import ThreadPoolExecutor

import ipywidgets
import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageStat

from tests.support.controls import find, page, press
from twothirds._checks import InputError
from twothirds._jupyter import WIDGET_VIEW
from twothirds.widgets import (
    Explorer,
    Question,
    arrive,
    el_farol_bar,
    first_game,
    handle,
    plot_rounds,
    style,
)
from twothirds.widgets.controls import steps
from twothirds.widgets.picture import on_page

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
    return explorer._latest


def shown(explorer):
    return Image.open(io.BytesIO(find(explorer, ipywidgets.Image).value))


def same(first, second):
    return ImageChops.difference(first, second).getbbox() is None


CALLS = {
    "bars and a legend": draw,
    "a title": retitle,
    "a colour bar": lambda ax, x: ax.figure.colorbar(ax.scatter([1, 2], [x, 3], c=[0, x])),
    "a twin": lambda ax, x: ax.twinx().plot([0, 5], [0, x]),
    "an inset": lambda ax, x: ax.inset_axes((0.6, 0.6, 0.3, 0.3)).plot([0, x]),
    "an image": lambda ax, x: ax.imshow([[0, x], [2, 3]]),
    "a pie": lambda ax, x: ax.pie([x, 3], labels=["a", "b"]),
    "categories": lambda ax, x: ax.bar(["a", "b", "c"][: x // 3], x),
    "a line over the frame": lambda ax, x: ax.plot([0, 0, x], [5, 0, 0], lw=6),
    "a band behind the ticks": lambda ax, x: ax.axvspan(0, x, zorder=0),
    "a legend outside": lambda ax, x: (draw(ax, x), ax.legend(bbox_to_anchor=(1.2, 1))),
    "text outside": lambda ax, x: ax.text(x / 4, 1.05, "a remark", transform=ax.transAxes),
    "a table": lambda ax, x: ax.table([[1, x], [3, 4], [5, 6], [7, 8]]),
    "a line outside": lambda ax, x: ax.plot([0, 3 * x], [0, 5], clip_on=False),
    "a grid, at times": lambda ax, x: x > 5 and ax.grid(),
    "a face colour, at times": lambda ax, x: x > 5 and ax.set_facecolor("gold"),
    "a figure's colour, at times": lambda ax, x: x < 5 and ax.figure.set_facecolor("gold"),
    "a spine, at times": lambda ax, x: x < 5 and ax.spines["top"].set_visible(True),
    "a log scale, at times": lambda ax, x: x > 5 and ax.set(yscale="log", ylim=(1, 10)),
    "tick styles, at times": lambda ax, x: x < 5 and ax.tick_params(colors="red"),
    "no axes, at times": lambda ax, x: x > 5 and ax.set_axis_off(),
    "a heading, at times": lambda ax, x: x > 5 and ax.figure.suptitle("Big"),
    "a tight layout": lambda ax, x: (ax.plot([0, x]), ax.figure.tight_layout()),
    "no layout, at times": lambda ax, x: x < 5 and ax.figure.set_layout_engine("none"),
    "wider margins": lambda ax, x: ax.figure.get_layout_engine().set(w_pad=x / 10),
    "a quiver's key": lambda ax, x: ax.quiverkey(ax.quiver(2, 5, x, 1), 0.8, 0.9, 2, "two"),
    "named contours": lambda ax, x: ax.clabel(ax.contour(x * np.arange(16).reshape(4, 4))),
    "a zoom": lambda ax, x: ax.indicate_inset_zoom(ax.inset_axes((0.6, 0.6, 0.3, x / 30))),
    "cleared axes": lambda ax, x: (ax.clear(), ax.plot([0, x])),
}


@pytest.mark.parametrize("axes", [FIXED, {}], ids=["fixed", "free"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.slow
def test_a_redrawn_picture_is_what_matplotlib_draws_on_a_fresh_figure(call, axes):
    moved = build(lambda ax, x: (call(ax, x), "")[1], x=9, axes=axes)
    for x in 3, 4:
        moved.controls["x"].value = x
    with matplotlib.rc_context(style.RC):
        fresh = Figure(style.SIZE, style.DPI, layout="constrained")
        call(fresh.add_subplot(**axes), 4)
        FigureCanvasAgg(fresh).print_png(file := io.BytesIO())  # savefig would draw it twice
    assert same(picture(moved), Image.open(file).convert("RGB"))


def test_the_page_gets_what_was_drawn_to_within_what_the_eye_can_tell():
    explorer = build()
    gaps = ImageStat.Stat(ImageChops.difference(picture(explorer), shown(explorer)))
    assert max(gaps.rms) < 2 and shown(explorer).getpixel((0, 0)) == (255, 255, 255)


def test_a_narrow_figure_stacks_its_panels_and_its_still_stays_the_same():
    explorer = build(lambda axes, x: draw(axes[0], x), axes=lambda figure: figure.subplots(1, 2))
    still = explorer._picture()
    explorer._reply({"screen": [340, 2], "dark": True})
    first, second = (ax.get_position() for ax in explorer._canvas.figure.axes)
    assert shown(explorer).width == 680 and first.y0 > second.y1
    assert shown(explorer).getpixel((0, 0)) == (17, 17, 17) and same(explorer._picture(), still)


def test_a_handle_snaps_to_its_control_and_the_pointer_reads_values():
    def with_handle(ax, x):
        handle(ax, "x", 5)
        return draw(ax, x)

    explorer = build(with_handle, axes=FIXED | {"xlabel": "day"})
    (knob,) = explorer._image.scene["handles"]
    left, y, right, _ = knob["box"]
    explorer._reply({"drag": "x", "at": [left + 0.63 * (right - left), y]})
    assert explorer.sentence == "x is 6."
    explorer._reply({"nudge": "x", "by": [10, 0]})
    assert explorer.sentence == "x is 9."
    assert explorer._reply({"hover": knob["at"]}) == {"tip": "day: 2\n5"}
    with pytest.raises(ValueError, match="name must be"):
        explorer.drag("y", 1)


@pytest.mark.parametrize(
    ("control", "dragged", "nudged"),
    [
        (ipywidgets.FloatLogSlider(10, min=0, max=3, step=1), 33, 330),
        (ipywidgets.IntText(10), 33, 34),
        (ipywidgets.BoundedFloatText(10, max=20), 20, 20),
        (steps("x", 1, [1, 10, 100]), 10, 100),
    ],
    ids=["log", "box", "bounded box", "list"],
)
def test_a_handle_works_any_control_that_holds_a_number(control, dragged, nudged):
    explorer = Explorer(lambda ax, x: handle(ax, "x", 5), {"x": control}, axes=FIXED)
    explorer.drag("x", x=33)
    assert control.value == dragged
    explorer._reply({"nudge": "x", "by": [1, 0]})
    assert control.value == nudged


@pytest.mark.parametrize(
    "control",
    [
        ipywidgets.IntSlider(10, min=1, max=100),
        ipywidgets.FloatLogSlider(10, min=0, max=2),
        steps("x", 10, [1, 10, 100]),
    ],
    ids=["whole", "log", "list"],
)
def test_axes_with_no_limits_hold_still_and_reach_both_ends_of_a_handle(control):
    explorer = Explorer(lambda ax, x: handle(ax, "x", 50), {"x": control})
    limits = explorer._canvas.axes.viewLim.frozen()
    assert limits.contains(1, 50) and limits.contains(100, 50) and limits.width < 120
    still = explorer._picture()
    explorer._reply({"screen": [700, 1], "dark": False})
    explorer.drag("x", x=100)
    assert explorer._canvas.axes.viewLim.bounds == limits.bounds
    assert same(explorer._picture(), still)


def test_the_pointer_reads_both_of_two_twins_and_snaps_to_a_dot():
    def twins(ax, x):
        ax.scatter([4], [5])
        ax.twinx().set(ylim=(0, 1000), ylabel="cost")

    explorer = build(twins, axes=FIXED | {"xlabel": "day", "ylabel": "size"})
    across, down = on_page(explorer._canvas.axes, (4.05, 5))
    assert explorer._reply({"hover": [across, down]}) == {"tip": "day: 4\nsize: 5\ncost: 500"}


def test_no_handle_is_lost_and_a_misspelt_one_is_named():
    def three(ax, x):
        for place in ax, ax, ax.inset_axes((0.6, 0.6, 0.3, 0.3), **FIXED):
            handle(place, "x", 5)

    assert len(build(three, axes=FIXED)._image.scene["handles"]) == 3
    with pytest.raises(InputError, match="'y'"):
        build(lambda ax, x: handle(ax, "y", 5))


def test_a_line_arrives_in_its_own_shape():
    def peak(ax, x):
        arrive(ax.plot([1, 5, np.nan, 9], [1, 9, 1, 1], "o-") + ax.plot([], []), y=0)

    explorer = build(peak, axes=FIXED)
    explorer.add_button("Go", lambda: None).click()
    (mark,) = explorer._image.scene["marks"]
    left, top, right = mark["path"][1::2]
    assert left == right > top


def test_a_redraw_goes_on_from_the_colours_that_the_axes_used():
    def axes(figure):
        return figure.add_subplot(**FIXED).plot([0, 9])[0].axes

    explorer = build(lambda ax, x: ax.plot([0, x])[0].get_color(), axes=axes)
    explorer.redraw()
    assert explorer.sentence == style.PALETTE[1]


def test_axes_in_three_dimensions_turn():
    def turned(x):
        in_3d = {"axes": lambda figure: figure.add_subplot(projection="3d")}
        return build(lambda ax, x: ax.view_init(10 * x), x, **in_3d)

    (moved := turned(2)).set_values(x=5)
    assert same(picture(moved), picture(turned(5))) and not same(picture(moved), picture(turned(2)))


def test_a_small_figure_does_not_stack_on_a_wide_screen():
    explorer = build(lambda axes, x: "", axes=lambda figure: figure.subplots(1, 2), size=(6, 3))
    explorer._reply({"screen": [900, 1], "dark": False})
    assert shown(explorer).size == (600, 300)


def test_the_sentence_follows_a_redraw_for_the_screen():
    turns = iter(range(9))
    explorer = build(lambda ax, x: next(turns))
    assert explorer.sentence == "0"
    explorer._reply({"screen": [700, 1], "dark": False})
    assert explorer.sentence == "1"


def test_a_failure_under_the_pointer_shows():
    explorer = build(hover=lambda x, y: "")
    assert explorer._reply({"hover": [500, 200]}) == {}
    assert "This widget failed. TypeError" in page(explorer)


def test_a_question_may_offer_numbers():
    explorer = Explorer(lambda ax, answer: answer + 1, question=Question("How many?", [1, 2]))
    press(explorer, "2")
    assert explorer.sentence == "3"


def test_a_click_that_outruns_the_disabling_does_nothing():
    game = first_game()
    for _ in range(7):
        find(game, ipywidgets.Button).click()
    assert "of 5. Game over" in game.sentence and game._image.scene["marks"]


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


def test_a_handle_can_be_dragged_back_from_a_setting_that_was_refused():
    def fussy(ax, x):
        if x > 5:
            raise InputError("Too far.")
        handle(ax, "x", 5)
        return f"x is {x}."

    explorer = build(fussy, axes=FIXED)
    for x, advice in (7, "Too far."), (4, ""):
        explorer._reply({"drag": "x", "at": on_page(explorer._canvas.axes, (x, 5)).tolist()})
        assert explorer.advice == advice and explorer.failure is None
    assert explorer.sentence == "x is 4."


def test_the_last_good_picture_still_follows_the_screen_after_advice():
    def fussy(ax, x):
        if x == 3:
            raise InputError("Not 3.")

    explorer = build(fussy)
    explorer.controls["x"].value = 3
    explorer._reply({"screen": [700, 1], "dark": True})
    assert shown(explorer).width == 700 and explorer.advice == "Not 3."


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
    figure = bar._canvas.figure
    bar.controls["memory"].value = 4
    assert bar._canvas.figure is figure and len(bar._canvas._backgrounds) == 1
