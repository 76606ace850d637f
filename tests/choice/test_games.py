"""The games played to the end, the urn drawing, and the advice that the checks give."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from tests.support.controls import controls, press
from twothirds import choice, exercises, widgets
from twothirds.choice import Gamble
from twothirds.widgets.choice import urns


def play(game, letters):
    for letter in letters:
        press(game, f"Choose urn {letter}")
    return game.sentence


@pytest.mark.parametrize(
    ("build", "letters", "words"),
    [
        (widgets.choose_urns, "BAAB", "in 2 of the 4 choices. In choices 2 and 4 you took A and B"),
        (widgets.critical_quiz, "BABBAB", "violated dominance, as most people do"),
        (widgets.critical_quiz, "AAABBA", "changed your mind on 1 of the 3"),
        (widgets.ten_quick_choices, "ABBABABBAB", "contradicted yourself on 1 of the 5"),
        (widgets.tversky_quiz, "AAA", "$4.00 over $5.00. Your choices go round in a circle"),
        (widgets.tversky_quiz, "BBA", "$4.00 over $5.00. Your choices fit one ranking"),
    ],
)
def test_quizzes(build, letters, words):
    game = build()
    opening = game.sentence
    assert words in play(game, letters)
    assert [control.description for control in controls(game)] == ["Start again"]
    press(game, "Start again")
    assert game.sentence == opening and len(controls(game)) == 3


def read_urn(text):
    words = [branch.split() for branch in text.strip(". ").split(", ")]
    total = sum(float(count) for count, _, _ in words)
    return Gamble((float(prize[1:]), float(count) / total) for count, _, prize in words)


@pytest.mark.parametrize("name", ["TAX", "CPT"])
def test_a_reader_who_follows_a_model_is_identified(name):
    game = widgets.identify_me()
    while game.sentence.startswith("Question"):
        shown = game.sentence.split("Urn A: ")[1].split("Urn B: ")
        play(game, "A" if choice.models()[name].compare(*map(read_urn, shown)) == 1 else "B")
    assert f"{name} leads with 9" in game.sentence


def test_a_reader_who_fits_no_suspect_is_told_so():
    game = widgets.identify_me()
    while game.sentence.startswith("Question"):
        a, b = map(read_urn, game.sentence.split("Urn A: ")[1].split("Urn B: "))
        play(game, "A" if a.expected_value < b.expected_value else "B")
    assert "the chance that no suspect fits is 9" in game.sentence


def test_only_the_bare_pies_hide_the_chances():
    figure = widgets.tversky_displays()
    assert "%" not in figure.sentence
    figure.set_values(display="Pies with numbers", names="EA")
    assert figure.sentence == "E wins 46% of the time, and A wins 29%."


def test_exactly_one_accusation_is_right():
    verdicts = []
    for name in choice.model_families():
        game = widgets.find_the_model(seed=2)
        press(game, "Ask this question")
        press(game, f"It's {name}")
        assert "after 1 question," in game.sentence
        verdicts.append(game.sentence.split(":")[0])
    assert sorted(verdicts) == ["Right", "Wrong", "Wrong", "Wrong"]


def test_slide_29_can_be_fitted_by_hand():
    figure = widgets.fit_by_hand()
    figure.set_values(p=0.85, e=0.19)
    assert "found" not in figure.sentence
    figure.set_values(e=0.17)
    assert "found" in figure.sentence
    figure.set_values(group="experts", p=0.51, e=0.19)
    assert "misses by 0.1 points on one asking, and by up to 0.2 on two" in figure.sentence


def test_a_slider_that_is_off_says_why():
    figure = widgets.semiorder_cycle()
    for order, off in (("LPH", ["dollars"]), ("LHP", ["tickets"]), ("PHL", [])):
        figure.set_values(order=order)
        assert [name for name, control in figure.controls.items() if control.disabled] == off
        assert (f"{order[2]} comes last" in figure.sentence) == bool(off)


def test_the_map_names_the_rule_and_the_verdict():
    figure = widgets.property_map()
    assert figure.sentence.startswith("Stochastic dominance: a gamble")
    assert "TAX breaks this rule. It takes\n  (96, 0.85;" in figure.sentence
    figure.set_values(model="CPT")
    assert "CPT kept this rule" in figure.sentence


def test_a_prize_keeps_its_colour_from_urn_to_urn():
    gambles = Gamble.even(3), Gamble.even(100, 3)
    pixels = np.array(widgets.show_urns(*gambles)._picture())
    areas = {
        prize: [
            (half == np.round(255 * np.array(to_rgb(colour)))).all(axis=2).sum()
            for half in np.hsplit(pixels, 2)
        ]
        for prize, colour in urns.prize_colours(gambles).items()
    }
    assert areas[100][0] == 0 < areas[100][1]
    assert areas[3][0] / areas[3][1] == pytest.approx(101 / 51, rel=0.05)


def test_the_triangle_counts_only_choices_without_dominance():
    inside = [(b, 20 - b - w, w) for b in range(1, 19) for w in range(1, 20 - b)]
    gambles = [Gamble(zip((100, 50, 0), np.divide(n, 20), strict=True)) for n in inside]
    hard = [(a, b) for a, b in combinations(gambles, 2) if not (a.dominates(b) or b.dominates(a))]
    cpt, tax = choice.CPT(), choice.TAX()
    agreed = np.mean([cpt.compare(*pair) == tax.compare(*pair) for pair in hard])
    sentence = widgets.probability_triangle().sentence
    assert f"Of {len(hard):,} choices" in sentence and f"TAX agree on {agreed:.1%}" in sentence


def test_an_urn_shows_each_branch_in_proportion():
    gamble = Gamble([(96, 0.7), (14, 0.2), (-12, 0.1)])
    pixels = np.array(urns.urn_picture([gamble], ["Mine"]))
    areas = [
        (pixels == np.round(255 * np.array(to_rgb(c)))).all(axis=2).sum()
        for c in urns.BRANCH_COLOURS[:3]
    ]
    assert np.divide(areas, sum(areas)) == pytest.approx(np.divide([71, 21, 11], 103), abs=0.01)
    assert urns.describe(gamble) == "70 win $96, 20 win $14, 10 lose $12"
    assert urns.describe(Gamble.even(1, 2.5, 3)) == "33 win $1, 33 win $2.50, 33 win $3"
    assert "14.29 win $6" in widgets.show_urns(Gamble.even(*range(7))).sentence


@pytest.mark.parametrize(
    ("check", "attempt", "words"),
    [
        (exercises.check_two_branch_tax, lambda h, p, low: p * h + (1 - p) * low, "expected value"),
        (exercises.check_break_even_prize, lambda loss: 274, "still refuses"),
        (exercises.check_break_even_prize, lambda loss: 2.25 * loss, "only part"),
        (exercises.check_coalesce, lambda branches: list(dict(branches).items()), "Add up"),
        (exercises.check_dominance_trap, choice.dominance_recipe, "only $0.40"),
        (exercises.check_dominance_trap, lambda: choice.dominance_recipe()[::-1], "not dominate"),
        (exercises.check_dominance_trap, lambda: (Gamble.even(50), Gamble.even(1)), "not fooled"),
        (exercises.check_dominance_trap, lambda: 3, "Return 2 gambles"),
        (exercises.check_switch_rates, lambda r: (r[:, 0] != r[:, 1]).mean(), "axis=0"),
        (exercises.check_truly_violates, lambda p, e: p * (1 - e) ** 2, "divide"),
        (
            exercises.check_goes_round,
            lambda m, a, b, c: m.pattern([(a, b), (b, c), (c, a)]) == "000",
            "backward",
        ),
        (
            exercises.check_cyclic_dice,
            lambda: [Gamble.even(n, n + 3, n + 6) for n in (1, 2, 3)],
            "third gamble",
        ),
        (exercises.check_answers_needed, lambda error: 1, "One more"),
        (exercises.check_third_way, choice.TAX().certainty_equivalent, "merged"),
        (exercises.check_third_way, lambda gamble: gamble.expected_value, "never took a dominated"),
        (exercises.check_third_way, lambda gamble: "high", "TypeError"),
    ],
)
def test_checks_say_what_is_wrong(check, attempt, words):
    verdict = check(attempt)
    assert not verdict.passed and words in verdict.message


def test_a_long_enquiry_recalls_only_its_last_answers():
    game = widgets.find_the_model(seed=0)
    for _ in range(10):
        press(game, "Ask this question")
    assert game.sentence.startswith("In the last 8 of 10") and game.sentence.count("question") == 8
