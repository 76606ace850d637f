"""Handles, motion and hasty clicks in the widgets of notebooks 0 to 5."""

import ipywidgets
import pytest

from tests.support.controls import find, press
from twothirds import guessing, widgets, wordle
from twothirds.widgets.canvas import Screen
from twothirds.widgets.picture import on_page


def test_a_guess_is_dragged_along_the_real_histograms_and_its_box_follows():
    game = widgets.first_guess()
    box = find(game, ipywidgets.Text)
    box.value = "50"
    assert game._image.scene["marks"]
    game.drag("guess", x=13.2)
    assert box.value == "13" and "13 does best" in game.sentence
    assert "marks" not in game._image.scene  # nothing may lag behind the pointer
    game.drag("guess", x=101)
    assert "100 does best" in game.sentence
    box.value = "22,5"
    assert "22.5 does best" in game.sentence


def tournament():
    return widgets.tournament([lambda history: 22, lambda history: history[0]])


@pytest.mark.parametrize(
    ("build", "name", "to", "control", "value"),
    [
        (widgets.iterated_dominance, "steps", {"x": 6.8}, "steps", 7),
        (widgets.depth_fit, "model", {"x": guessing.CognitiveHierarchy(tau=3).average}, "tau", 3),
        (widgets.small_group, "players", {"x": 9}, "players", 9),
        (widgets.small_group, "others", {"y": 30}, "others", 30),
        (widgets.join_the_crowd, "guess", {"y": 22}, "guess", 22),
        (widgets.two_thirds_crowd, "unskilled", {"x": 0.7}, "unskilled", 30),
        (widgets.two_thirds_crowd, "now", {"x": 4}, "now", 4),
        (tournament, "copies", {"x": 20}, "copies", 10),
        (tournament, "copies", {"x": 99}, "copies", 30),
        (tournament, "unskilled", {"x": -3}, "unskilled", 98),
        (widgets.shared_forecast, "bar", {"x": 61}, "expected", 61),
        (widgets.el_farol_bar, "threshold", {"y": 31}, "threshold", 30),
        (widgets.minority_attendance, "memory", {"x": 6.2}, "memory", 6),
    ],
)
def test_a_handle_moves_its_control_without_redrawing_the_frame(build, name, to, control, value):
    explorer = build()
    explorer.drag(name, **to)
    assert explorer.controls[control].value == value and not explorer._canvas._spoiled


@pytest.mark.parametrize(
    ("build", "rounds", "players"),
    [
        (widgets.join_the_crowd, 10, 20),
        (widgets.night_out, 15, 100),
        (widgets.pick_a_side, 15, 101),
    ],
)
def test_everyone_moves_and_quick_clicks_stop_at_the_last_round(build, rounds, players):
    game = build()
    button = find(game, ipywidgets.Button)
    for _ in range(rounds):
        button.click()
    ending = game.sentence
    assert len(game._image.scene["marks"]) >= players and {"★", "☆"} & set(ending)
    button.click()
    assert game.sentence == ending and game.failure is None


def test_those_who_go_walk_to_the_bar_and_the_rest_stay_put():
    game = widgets.night_out()
    press(game, "Go to the bar")
    walked = sum(any(mark["from"]) for mark in game._image.scene["marks"])
    assert f"with {walked} there" in game.sentence


@pytest.mark.parametrize("build", [widgets.night_out, widgets.pick_a_side])
def test_a_crowd_is_fresh_on_the_page_and_the_same_when_saved(build):
    first, second = build(), build()
    assert first._image.value != second._image.value and first._picture() == second._picture()


def test_the_parts_of_a_split_can_be_looked_into():
    partition = widgets.mastermind_partition()
    at = on_page(partition._canvas.axes[0], (0, 100))  # codes with no 1 and no 2: 4⁴ of them
    tip = partition._reply({"hover": at.tolist()})["tip"]
    assert tip == "0 black and 0 white\n256 codes: 3333, 3334, 3335 …"
    openings = widgets.wordle_openings()
    press(openings, "QUEUE")
    openings.drag("part", x=0)
    unlike = [word for word in wordle.everyday_words() if not set(word) & set("que")]
    assert openings._canvas.axes.texts[-1].get_text().startswith(f"{len(unlike):,} words")


def test_each_game_has_a_fresh_crowd_behind_the_same_first_picture():
    games = widgets.join_the_crowd(), widgets.join_the_crowd()
    assert games[0]._image.value == games[1]._image.value
    for game in games:
        press(game, "Play this number")
    assert games[0]._image.value != games[1]._image.value


def test_a_tick_that_was_on_its_way_does_not_undo_reset():
    crowd = widgets.two_thirds_crowd()
    clock = crowd.controls["now"]
    clock.set_state({"playing": True, "value": 7})
    press(crowd, "Reset")
    clock.set_state({"value": 8})
    assert crowd.sentence.startswith("Round 1,")
    clock.set_state({"playing": True, "value": 2})
    clock.set_state({"playing": False, "value": 3})
    assert crowd.sentence.startswith("Round 3,")
    clock.set_state({"value": 1})  # ■
    assert crowd.sentence.startswith("Round 1,")


def test_a_handle_still_works_after_the_sliders_overfill_the_seats():
    contest = tournament()
    contest.controls["copies"].value = 10
    contest.controls["unskilled"].value = 95
    assert "need more than the 100 seats" in contest.advice
    contest.drag("copies", x=10)
    assert {name: x.value for name, x in contest.controls.items()} == {"copies": 5, "unskilled": 40}


@pytest.mark.parametrize("width", [304, 620, 848])
def test_four_pins_side_by_side_stay_in_the_picture(width):
    deal = widgets.strike_a_deal()
    deal._fit(Screen(width, 1), dark=False)
    deal.set_values(second=35, third=36)
    flags = [text.get_bbox_patch().get_window_extent() for text in deal._canvas.axes[0].texts]
    assert len(flags) == 4 and all(flag.y1 <= deal._canvas.figure.bbox.y1 for flag in flags)
