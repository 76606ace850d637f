"""T2PL against the daily reports: by hand, fitted, and beside hard mode."""

from dataclasses import replace
from typing import Any

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.dates import date2num
from matplotlib.figure import Figure

from twothirds import wordle
from twothirds.widgets import style
from twothirds.widgets.controls import slider, toggles
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.wordle import views
from twothirds.wordle.cleaning import check_reports

LOYAL = style.GREEN
GROUPS = {"general": ("--", style.ORANGE), "loyal": ("-.", LOYAL), "players": ("-", style.THEORY)}


def _draw_groups(ax: Axes, fit: wordle.PopularityFit) -> float:
    """Draw the two kinds of player and their sum, and return the loyal share on the last day."""
    crowd = fit.populations(fit.reports.date)
    for group, (dashes, colour) in GROUPS.items():
        ax.plot(date2num(fit.reports.date), getattr(crowd, group), dashes, color=colour, lw=2.2)
    return float(100 * crowd.loyal[-1] / crowd.players[-1])


def _groups_explorer(reports: views.Reports, draw: Any, controls: Any, **options: Any) -> Explorer:
    def axes(figure: Figure) -> Axes:
        ax = views.curve_axes(reports, figure, low=2)
        for group, (dashes, colour) in GROUPS.items():
            ax.plot([], [], dashes, color=colour, label=group.replace("players", "all"))
        views.key(ax, loc="upper right", ncols=3)
        return ax

    return views.explorer(reports, draw, controls, axes=axes, **options)


def _column(heading: str, sliders: list[Any], *below: Any) -> Any:
    """Sliders one above another, under a heading."""
    label = "clamp(175px, (370px - 100%) * 999, 100%)"  # a whole line, under 370px
    for control in sliders:
        control.layout, control.style.description_width = (
            {"width": "96%", "padding": "0 4px"},
            label,
        )
    title = ipywidgets.Label(heading, style={"font_weight": "bold"})
    return ipywidgets.VBox([title, *sliders, *below], layout={"flex": "1 1 390px"})


def wordle_t2pl(reports: views.Reports) -> Explorer:
    """Fit T2PL by hand. It starts as plain SIR, with no loyal players."""
    reports = check_reports(reports)
    paper = wordle.T2PL(players=reports.reports[0])
    start = {"spread": 3.0, "target": 430, "gamma": 1.5, "tau": 0, "p": 0, "beta": 0.4, "theta": 0}

    def draw(ax: Axes, spread: float, target: int, **percent: float) -> str:
        shares = {name: value / 100 for name, value in percent.items()}
        controls["beta"].disabled = not (shares["tau"] or shares["p"])  # nobody for it to act on
        model = replace(paper, alpha=spread * 1e-7, target=1000 * target, **shares)
        fit = wordle.PopularityFit(model=model, reports=reports)
        loyal = _draw_groups(ax, fit)
        return (
            f"The curve misses by {fit.error():.1f}% on an average day. By the end, "
            f"{loyal:.0f}% of players are loyal."
        )

    controls = {
        "spread": slider("α recruits per 10 million", start["spread"], 1, 6, 0.1),
        "target": slider("Target, thousands", start["target"], 200, 800, 10),
        "gamma": slider("γ general quit %", start["gamma"], 0.2, 5, 0.02),
        "tau": slider("τ joiners loyal %", start["tau"], 0, 50),
        "p": slider("p loyal at first %", start["p"], 0, 100),
        "beta": slider("β loyal quit %", start["beta"], 0, 2, 0.01),
        "theta": slider("θ lost return %", start["theta"], 0, 0.2, 0.01),
    }
    widget = _groups_explorer(reports, draw, controls, size=(9, 3.4))
    rounded = {"spread": 3.0, "target": 430, "gamma": 2.28, "tau": 10, "p": 17, "beta": 0.37}
    widget.add_button("The paper's values", lambda: widget.set_values(**rounded, theta=0.02))
    widget.add_button("Back to SIR", lambda: widget.set_values(**start))
    sliders = list(controls.values())
    widget._row.children = (
        _column("SIR: start with these three", sliders[:3], widget._buttons),
        _column("T2PL adds these four", sliders[3:]),
    )
    return widget


def wordle_stories(reports: views.Reports) -> Explorer:
    """Fits that tell different stories about the players, and draw much the same curve."""
    stories = {
        "Best fit": {},
        "A million lost": {"lost": 1e6},
        "None loyal at first": {"p": 0.0},
        "All loyal at first": {"p": 1.0},
        "None ever loyal": {"p": 0.0, "tau": 0.0, "beta": 0.0},
    }
    fits = {name: wordle.fit_popularity(reports, fixed=fixed) for name, fixed in stories.items()}

    def draw(ax: Axes, story: str) -> str:
        fit = fits[story]
        loyal, model = _draw_groups(ax, fit), fit.model
        return (
            f"{story}: mean error {fit.error():.1f}%. Loyal: {model.p:.0%} of the first day's "
            f"players, {model.tau:.0%} of joiners, and {loyal:.0f}% of the last day's players. "
            f"Each day {model.theta:.2%} of the lost return."
        )

    return _groups_explorer(reports, draw, {"story": toggles(fits.keys())})


def wordle_hard_mode(fit: wordle.PopularityFit) -> Explorer:
    """Hard mode's share beside the model's loyal share, and the indicators that go with it."""
    reports = fit.reports
    effects, paper = wordle.fit_hard_mode(reports).effects, replace(fit, model=wordle.T2PL())

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        views.calendar(left, reports.date, every=3).set(ylim=(0, 16), ylabel="hard mode (%)")
        loyal = left.secondary_yaxis("right", functions=(lambda y: 10 * y, lambda y: y / 10))
        loyal.set_ticks([0, 50, 100])
        loyal.set_ylabel("loyal players (%)", color=LOYAL)
        right.set_xlabel("effect (points)")
        return left, right

    def draw(both: tuple[Axes, Axes]) -> str:
        share = 100 * reports.hard_mode / reports.reports
        views.dots(both[0], reports.date, share, label="hard mode")
        for story, dashes, name in ((paper, "-", "paper"), (fit, ":", "our fit")):
            crowd = story.populations(reports.date)
            loyal = 10 * crowd.loyal / crowd.players
            both[0].plot(date2num(reports.date), loyal, dashes, c=LOYAL, label=f"loyal, {name}")
        both[0].legend(loc="upper left", fontsize=11, labelspacing=0.2, borderaxespad=0)
        views.whiskers(both[1], effects.points, effects.margin)
        repeats, letters = effects.loc["repeats"], effects.loc["letter_frequency"]
        return (
            f"Hard mode's share went from {share.iloc[0]:.1f}% to {share.iloc[-1]:.1f}%. A typical "
            f"rise in repeats goes with {repeats.points:+.2f} percentage points, and one in "
            f"letter frequency with {letters.points:+.2f} (coefficients {repeats.coefficient:+.4f} "
            f"and {letters.coefficient:+.3f}). Whiskers are 95% margins."
        )

    return views.explorer(reports, draw, axes=axes)
