"""The reader answers twenty choices, and watches CPT take their shape."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from twothirds import choice
from twothirds._checks import Floats
from twothirds.choice.likelihood import Likelihood, log_chances
from twothirds.choice.parameters import Space
from twothirds.widgets import style
from twothirds.widgets.choice.parts import blank, board, footer, scoreboard
from twothirds.widgets.choice.quizzes import either_urn, offer_urns
from twothirds.widgets.choice.urns import is_tight, urn_axes
from twothirds.widgets.controls import toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.fitting.questions import EFFECTS, ITEMS
from twothirds.widgets.fitting.scores import whose
from twothirds.widgets.moves import add_moves

MONEY, P = np.linspace(-100, 100, 81), (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
ACROSS = MONEY, P, P
PLAUSIBLE = 1.92  # below the top log-likelihood. Scattered points only sketch that region.


def _curves(settings: Floats) -> list[Floats]:
    """[setting, point]: utility, scaled so that $100 is 1, and the weights of gains and losses."""
    beta, aversion, *gammas = settings.T[:4, :, None]
    utility = np.abs(MONEY / 100) ** beta * np.where(MONEY < 0, -aversion, 1)
    return [utility, *(P**g / (P**g + (1 - P) ** g) ** (1 / g) for g in gammas)]


def _panels(figure: Figure, crowd: Floats, simulated: bool) -> list[Axes]:
    """The urns, and under them three panels that hold everyone else's curves."""
    tight = is_tight(figure)
    urns, wide = urn_axes(figure, below=4.3 if tight else 2.3), figure.get_figwidth()
    each = (wide - 0.1) / (2 if tight else 3)
    places = (
        [(0, 1, 2.7), (0, 0, 0.55), (1, 1, 0.55)] if tight else [(n, n, 0.55) for n in range(3)]
    )
    panels = [
        footer(figure, a * each + 0.5, wide - (b + 1) * each + 0.1, bottom, 1.35)
        for a, b, bottom in places
    ]
    titles = "Utility", "Weight of a gain", "Weight of a loss"
    for ax, title, x, ys in zip(panels, titles, ACROSS, _curves(crowd), strict=True):
        lines = np.stack(np.broadcast_arrays(x, ys), axis=2)
        ax.add_collection(LineCollection(list(lines), color=style.CROWD, alpha=0.35, lw=0.8))
        ax.set_title(title, fontsize=12)
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 1], xlabel="its chance")
        ax.xaxis.labelpad = 0
    panels[0].set(xlim=(-100, 100), ylim=(-3.2, 1.2), xticks=[-100, 0, 100], xlabel="dollars")
    panels[0].set_yticks([-3, -2, -1, 0, 1])
    others = f"{len(crowd)} {'simulated' if simulated else 'people'}"
    style.label(panels[0], 100, -1.8, "you", style.YOU, ha="right", size=12, weight="bold")
    style.label(panels[0], 100, -2.6, others, style.CROWD, ha="right", size=12)
    return [urns, *panels]


class Quiz(Explorer):
    """`pairs` and `answers` are ready for `choice.fit_choices`, with NaN for those to come."""

    def __init__(self, study: choice.Study) -> None:
        self.pairs = [item.pair for item in ITEMS.values()]
        self._given: list[int] = []
        self._followers: list[Callable[[], None]] = []  # told of a finish, or a fresh start
        self._others = whose(study)
        crowd = choice.fit_choices(choice.CPT, study.pairs, study.answers, quiet=True)
        self._crowd = crowd.parameters
        self._unknown = self._crowd.columns[crowd._unidentified.mean(axis=0) > 0.5]
        space = Space(choice.CPT)
        cloud = space.spread(20_000)
        self._cloud = space.values(cloud)
        self._log_odds = Likelihood(space, self.pairs).log_odds(cloud).T.copy()
        self._fitted: choice.ChoiceFit | None = None
        axes = partial(_panels, crowd=self._crowd.dropna().to_numpy(), simulated=study.simulated)
        super().__init__(self._draw_quiz, axes=axes, size=(9, 4.8), hover=lambda ax, x, y: "")
        add_moves(
            self, either_urn(self._take_answer), self._is_over, partial(self._take_answer, None)
        )

    @property
    def answers(self) -> Floats:
        """0 for urn A and 1 for urn B."""
        return np.append(self._given, [np.nan] * (len(self.pairs) - len(self._given)))

    def _is_over(self) -> bool:
        return len(self._given) == len(self.pairs)

    def _take_answer(self, side: int | None) -> None:
        self._given = [] if side is None else [*self._given, int(side < 0)]
        self._fitted = None
        if self._given:
            self._fitted = choice.fit_choices(choice.CPT, self.pairs, self.answers, quiet=True)
        for follower in self._followers * (side is None or self._is_over()):
            follower()

    def _draw_quiz(self, panels: list[Axes]) -> str:
        (urns, *charts), done = panels, len(self._given)
        if self._fitted:
            odds = self._log_odds[:done] * (2 * np.array(self._given) - 1)[:, None]
            heights, best = log_chances(odds)[1].sum(axis=0), self._fitted.parameters.to_numpy()
            rivals = self._cloud[heights > heights.max() - PLAUSIBLE][:1500]
            for ax, x, ys in zip(charts, ACROSS, _curves(np.vstack([best, rivals])), strict=True):
                ax.fill_between(x, ys.min(axis=0), ys.max(axis=0), fc=style.YOU, alpha=0.17)
                ax.plot(x, ys[0], color=style.YOU, linewidth=3)
        if self._fitted and self._is_over():
            return self._sum_up(urns, self._fitted)
        item = list(ITEMS.values())[done]
        gift = f"First you are given ${item.gift}. " * bool(item.gift)
        titles = [f"${item.gift} + urn {x}" if item.gift else f"Urn {x}" for x in "AB"]
        words = offer_urns(urns, item.pair, titles)
        return f"Choice {done + 1} of {len(ITEMS)}. {gift}{words}"

    def _sum_up(self, page: Axes, fit: choice.ChoiceFit) -> str:
        you, typical = fit.parameters.iloc[0], self._crowd.median()
        meanings = {
            "beta": "bend of utility, β",
            "loss_aversion": "loss aversion",
            "gamma": "bend of chance, gains",
            "gamma_loss": "bend of chance, losses",
        }
        rows = [("CPT's best guess", "you", "median")]
        doubtful = meanings.keys() & set(re.findall(r"\w+", " ".join(fit.notes)))
        for k, text in meanings.items():
            median = "unknown" if k in self._unknown else f"{typical[k]:.2f}"
            rows.append((text, f"{you[k]:.2f}{'*' * (k in doubtful)}", median))
        columns = (0.01, 0.58, 0.76) if is_tight(page.figure) else (0.24, 0.56, 0.67)
        for n, row in enumerate(rows):
            look: Any = {
                "transform": page.transAxes,
                "size": 14,
                "weight": "normal" if n else "bold",
            }
            for x, text, ink in zip(columns, row, (style.INK, style.YOU, style.CROWD), strict=True):
                page.text(x, 0.84 - 0.17 * n, text, color=ink, **look)
        hits = np.sum(fit.predict(self.pairs)[0].round() == self.answers)
        caveat = "A starred number is barely pinned down, or stopped at a limit." * bool(doubtful)
        if hits == len(ITEMS):
            caveat = f"Other curves may match them all too. {caveat}"
        return (
            f"These curves match {hits} of your {len(ITEMS)} answers. The median is of "
            f"{self._others}. {caveat}"
        ).strip()


def fit_me(study: choice.Study) -> Quiz:
    """Twenty choices. After each, CPT is fitted to the reader, among the people of a `study`."""
    return Quiz(study)


def classic_effects(quiz: Quiz) -> Explorer:
    """Four classic effects, in the answers that the reader gave to `fit_me`."""
    if not isinstance(quiz, Quiz):
        raise TypeError("quiz must be the widget that fit_me returned.")

    def draw(page: Axes, effect: str) -> str:
        takes_risk, lesson = EFFECTS[effect]
        places, items = [list(ITEMS).index(x) for x in takes_risk], [ITEMS[x] for x in takes_risk]
        pairs = [(item.risky, item.safer) for item in items]

        def named(second: Floats) -> list[str]:
            return [
                "safer" if x != item.swapped else "risky"
                for x, item in zip(second, items, strict=True)
            ]

        classic = ["risky" if x else "safer" for x in takes_risk.values()]
        yours = fitted = ["?"] * len(items)
        verdict = "Your answers will show here when you have made all twenty choices."
        if quiz._fitted and quiz._is_over():
            yours = named(quiz.answers[places])
            fitted = named(quiz._fitted.predict(quiz.pairs)[0, places].round())
            same = sum(a == b for a, b in zip(yours, classic, strict=True))
            partly = f"You follow the pattern in {same} of its {len(items)} choices."
            verdict = "You show the whole pattern." if yours == classic else partly
        columns = {"Effect": classic, "You": yours, "CPT": fitted}
        scoreboard(
            board(page, len(items), 0.45 + 0.75 * len(items)), pairs, columns, ("Risky", "Safer")
        )
        return f"{lesson} {verdict}"

    effects = Explorer(draw, {"effect": toggles(list(EFFECTS))}, axes=blank)
    quiz._followers.append(effects.redraw)
    return effects
