"""How many tries a word takes: for real people, for simulated players, and predicted."""

from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import wordle
from twothirds.widgets import style
from twothirds.widgets.controls import checkbox, slider, toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.question import Question
from twothirds.widgets.touch import handle
from twothirds.widgets.wordle import views
from twothirds.widgets.wordle.downloads import labelled
from twothirds.widgets.wordle.solving import word_box
from twothirds.wordle.cleaning import check_reports
from twothirds.wordle.players import points_a_bin
from twothirds.wordle.reading import TRIES
from twothirds.wordle.words import check_word

LINE_UP = ("mummy", "nymph", "parer", "train")
TRUSTS = np.linspace(0, 1.5, 31)


def _line_up(reports: views.Reports) -> views.Reports:
    """Four days by their words: the usual four, or else four from easiest to hardest."""
    days = reports.drop_duplicates("word").set_index("word")[TRIES]
    if set(LINE_UP) <= set(days.index):
        return days.loc[list(LINE_UP)]
    ranked = np.argsort(wordle.mean_tries(days))
    return days.iloc[ranked[np.linspace(0, len(days) - 1, 4).astype(int)]].sort_index()


def _four_axes(days: views.Reports, figure: Figure) -> list[Axes]:
    panels = list(figure.subplots(1, 4, sharey=True))
    for ax, (word, reported) in zip(panels, days.iterrows(), strict=True):
        views.tries_axes(ax, 75).bar(range(7), reported, color=style.CROWD)
        ax.text(-0.4, 70, str(word).upper(), size=15, weight="bold", va="center")
    panels[0].set_ylabel("percent of reports")
    return panels


def wordle_hardest(reports: views.Reports) -> Explorer:
    """Bet on the hardest of four words, then see what people reported."""
    days = _line_up(check_reports(reports, 4))
    means = dict(zip(days.index.str.upper(), wordle.mean_tries(days), strict=True))

    def draw(panels: list[Axes], answer: str) -> str:
        for ax, (word, mean) in zip(panels, means.items(), strict=True):
            colour = style.YOU if word == answer else style.GREY
            style.label(ax, -0.4, 70, f"average {mean:.1f}", colour, (0, -18))
        hardest = max(means, key=means.__getitem__)
        verdict = "Right" if answer == hardest else f"You said {answer}"
        failed = days.tries_x[hardest.lower()]
        return f"{verdict}: the hardest was {hardest}, which {failed}% failed to find (the X bar)."

    question = Question(labelled(reports, "Which word took people the most tries?"), list(means))
    axes = partial(_four_axes, days)
    return views.explorer(reports, draw, axes=axes, question=question, size=(9, 3.4))


def _trust_handle(panels: list[Axes], model: wordle.Players, words: list[str]) -> None:
    """A handle on a peak of the simulated line, since more trust always raises a peak."""
    simulated = wordle.simulate_players(words, power=model.power)
    day = simulated.max(axis=1).argmin()  # the lowest peak has the most room to rise
    peak = simulated[day].argmax()

    def height(trust: float) -> float:
        return replace(model, trust=trust).predict(words[day])[0, peak]

    def move(_: float, y: float) -> dict[str, float]:
        return {"trust": min(TRUSTS, key=lambda trust: abs(height(trust) - y))}

    now = height(model.trust)
    step = height(model.trust + TRUSTS[1]) - now
    handle(panels[day], peak, now, name="peak", move=move, steps=(0, max(step, 1e-9)))


def wordle_sharing(reports: views.Reports) -> Explorer:
    """Simulated players against the reports. Change their taste in words, and what they share."""
    reports = check_reports(reports, 4)
    days, tastes = _line_up(reports), {"frequency": 1.0, "its fourth root": 0.25}
    for power in tastes.values():
        wordle.simulate_players(reports.word, power=power)  # now, so that no control has to wait

    def draw(panels: list[Axes], power: float, weighted: bool, trust: float) -> str:
        weights = wordle.Players().weights if weighted else (1,) * 7
        model = wordle.Players(power=power, weights=weights, trust=trust)
        for ax, predicted in zip(panels, model.predict(days.index), strict=True):
            ax.plot(predicted, "o-", color=style.THEORY, markersize=5, linewidth=2)
        _trust_handle(panels, model, list(days.index))
        return (
            f"Bars are reports, and lines are simulated players. Over all {len(reports)} days they "
            f"differ by {points_a_bin(model.predict(reports.word), reports):.2f} points a bin."
        ) + " At λ = 0, how they play makes no difference." * (trust == 0)

    controls = {
        "power": toggles({f"Draw by {name}": power for name, power in tastes.items()}),
        "weighted": checkbox("The paper's sharing weights"),
        "trust": slider("Trust λ", 1, 0, 1.5, 0.05),
    }
    return views.explorer(reports, draw, controls, axes=partial(_four_axes, days), size=(9, 3.4))


def wordle_predictor(reports: views.Reports, word: str = "EERIE") -> Explorer:
    """Type any five letters, and get their distribution of tries and their class of difficulty."""
    reports = check_reports(reports)
    players, difficulty = wordle.fit_players(reports), wordle.fit_difficulty(reports)
    names = difficulty.clusters.names

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, width_ratios=(5, 2))
        views.tries_axes(left, 60, ylabel="percent of reports")
        right.set(xlim=(-0.6, 2.6), ylim=(0, 110), ylabel="chance of each class (%)")
        right.set_xticks(range(3), names)
        return left, right

    def draw(both: tuple[Axes, Axes], word: str) -> str:
        left, right = both
        word = check_word("The word", word)
        (predicted,), ((low,), (high,)) = players.predict(word), players.interval(word)
        spread = (predicted - low, high - predicted)
        left.bar(range(7), predicted, yerr=spread, color=style.PALE, capsize=5, label="predicted")
        style.label(left, -0.4, 56, word.upper(), size=18, weight="bold")
        if len(played := reports[reports.word == word]):
            left.plot(played[TRIES].to_numpy()[0], "D", color=style.CROWD, ms=8, label="reported")
            left.legend(loc="upper right", borderaxespad=0)
        (chances,) = 100 * difficulty.probabilities(word)
        colours = [views.CLASS_COLOURS[name] for name in names]
        right.bar_label(right.bar(range(3), chances, color=colours), fmt="%.0f")
        note = " This word was among the days fitted, so it is no test." * bool(len(played))
        if word not in wordle.vocabulary():
            note += " It is not in our dictionary, so it counts as very rare."
        return (
            f"{word.upper()} is most likely {names[chances.argmax()]}, with an average of "
            f"{wordle.mean_tries(predicted):.1f} tries. Percentages from 1 to X: "
            f"{', '.join(f'{share:.0f}' for share in predicted)}. Whiskers are 90% intervals.{note}"
        )

    return views.explorer(reports, draw, {"word": word_box("Any word", word)}, axes=axes)
