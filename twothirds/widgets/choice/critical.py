"""Choices on which CPT and TAX part company."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.choice import Gamble
from twothirds.widgets import style
from twothirds.widgets.choice.parts import (
    COLOURS,
    LETTERS,
    blank,
    rows_of_bars,
    scoreboard,
)
from twothirds.widgets.choice.urns import draw_choice, urn_axes
from twothirds.widgets.controls import checkbox, menu, slider
from twothirds.widgets.explorer import Explorer
from twothirds.widgets.question import Question

RIVALS = {"CPT": choice.CPT(), "TAX": choice.TAX()}


def _pieces(prize: float, tickets: int, count: int) -> list[tuple[float, float]]:
    return [(prize, (tickets + n) // count / 100) for n in reversed(range(count))]


def split_branches() -> Explorer:
    """One urn, with its tickets grouped in different ways."""
    whole = Gamble([(96, 0.6), (12, 0.4)])

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        urn, bars = urn_axes(figure, 2.7), figure.add_axes((0.6, 0.22, 0.37, 0.62))
        rows_of_bars(bars, list(RIVALS), xlim=(0, 75), xlabel="worth, in dollars")
        return urn, bars

    def draw(panels: tuple[Axes, Axes], best: int, worst: int) -> str:
        urn, bars = panels
        gamble = Gamble(_pieces(96, 60, best) + _pieces(12, 40, worst))
        draw_choice(urn, [gamble], [f"{best + worst} branches"])
        worth = {name: model.certainty_equivalent(gamble) for name, model in RIVALS.items()}
        for row, (name, model) in enumerate(RIVALS.items()):
            bars.barh(row, worth[name], 0.6, color=COLOURS[name])
            bars.vlines(model.certainty_equivalent(whole), row - 0.42, row + 0.42, style.INK)
            bars.text(2, row, f"${worth[name]:.1f}", color="white", va="center", fontweight="bold")
        return (
            f"Always 60 tickets win $96 and 40 win $12. CPT values the urn at ${worth['CPT']:.1f}, "
            f"and TAX at ${worth['TAX']:.1f}. The black lines mark the values before splitting."
        )

    controls = {"best": slider("Groups of $96", 2, 1, 3), "worst": slider("Groups of $12", 1, 1, 3)}
    return Explorer(draw, controls, axes=axes, size=(9, 2.7))


def dominance_trap() -> Explorer:
    """Birnbaum's recipe for a violation of dominance, on sliders."""

    def axes(figure: Figure) -> tuple[Axes, Axes]:
        urns, values = urn_axes(figure), figure.add_axes((0.08, 0.14, 0.88, 0.2))
        rows_of_bars(values, list(RIVALS), xlim=(10, 100), xlabel="worth, in dollars")
        values.grid(axis="y")
        return urns, values

    def draw(panels: tuple[Axes, Axes], top: int, raised: int, lowered: int, split: bool) -> str:
        urns, values = panels
        better, worse = choice.dominance_recipe(96, 12, top / 100, 0.05, raised, lowered)
        if split:
            better = Gamble([worse.branches[0], (96, 0.05), *better.branches[1:]])
            worse = Gamble([*worse.branches[:2], (12, 0.05), better.branches[-1]])
        draw_choice(urns, (better, worse), ("Urn A: better", "Urn B: worse"))
        reports = []
        for row, (name, model) in enumerate(RIVALS.items()):
            a, b = model.certainty_equivalent(better), model.certainty_equivalent(worse)
            values.plot([a, b], [row, row], "o-", color=COLOURS[name], markersize=9)
            for x, text, side in ((a, "A", 1 if a > b else -1), (b, "B", -1 if a > b else 1)):
                style.label(
                    values, x, row, text, offset=(14 * side, 0), ha="center", fontweight="bold"
                )
            taken = LETTERS[model.compare(better, worse)]
            reports.append(f"{name} values A at ${a:.1f} and B at ${b:.1f}, and takes {taken}.")
        return " ".join(reports)

    controls = {
        "raised": slider("Raise $12 to", 14, 13, 95),
        "lowered": slider("Lower $96 to", 90, 13, 95),
        "top": slider("Tickets for $96", 90, 10, 90, 5),
        "split": checkbox("Group both urns alike"),
    }
    return Explorer(draw, controls, axes=axes, size=(9, 3.9))


def _compare(
    ax: Axes,
    problems: Sequence[str],
    tax: choice.TAX,
    names: tuple[str, str],
    outline_common: bool = False,
) -> dict[str, list[str]]:
    """Each model's choices beside the majority's, which are also returned."""
    rows = [choice.critical_choices()[problem] for problem in problems]
    letters = {1: names[0][0], -1: names[1][0], 0: "tie"}
    columns = {
        name: [letters[model.compare(*row.gambles)] for row in rows]
        for name, model in {**RIVALS, "TAX": tax}.items()
    }
    columns["People"] = [letters[row.majority] for row in rows]
    scoreboard(ax, [row.gambles for row in rows], columns, names, outline_common)
    return columns


def _in_words(columns: dict[str, list[str]]) -> str:
    cpt, tax, people = (" ".join(entries) for entries in columns.values())
    return f"CPT takes {cpt}. TAX takes {tax}. Most people took {people}."


def allais_dissected() -> Explorer:
    """Five small steps from one half of the Allais paradox to the other."""
    steps = ("split", "common prize $2 → $40", "common prize $40 → $98", "merge")

    def draw(ax: Axes, delta: float) -> str:
        problems = [f"10.{n}" for n in range(1, 6)]
        columns = _compare(
            ax, problems, choice.TAX(delta=delta), ("Risky", "Safe"), outline_common=True
        )
        for n, step in enumerate(steps):
            ax.text(
                0.365,
                0.88 - 0.176 * (n + 1) - 0.005,
                f"↓ {step}",
                ha="center",
                va="center",
                fontsize=10.5,
                color=style.GREY,
                style="italic",
            )
        return f"{_in_words(columns)} (TAX has δ = {delta:.1f}.) The common branch is outlined."

    return Explorer(draw, {"delta": slider("TAX's δ", 1, -1, 1.5, 0.1)}, axes=blank, size=(9, 4.4))


def what_mattered() -> Explorer:
    """Ask what changes the rate of dominance violations, then show the lecture's ranking."""
    findings = {
        "Large": "Splitting or merging the branches",
        "Small": "Education, gender, having studied decision science",
        "Very small": "15 ways of showing probability; asking for reasons",
        "Minuscule": "Framing the tickets as shared events, or not",
    }
    options = ("How probability is shown", "Asking for reasons", "Education")

    def draw(ax: Axes, answer: str) -> str:
        ax.text(0.02, 0.92, "Effect", fontweight="bold", va="center")
        ax.text(
            0.22, 0.92, "on violations of dominance, in 42 studies of 12,152 people", va="center"
        )
        for row, (size, cause) in enumerate(findings.items()):
            y, ink = 0.72 - 0.2 * row, style.INK if row else "white"
            style.boxes(
                ax, [(0.005, y - 0.09, 0.995, y + 0.09)], ["#EEF1F4" if row else style.CROWD]
            )
            ax.text(0.02, y, size, color=ink, fontweight="bold", va="center", fontsize=15)
            ax.text(0.22, y, cause, color=ink, va="center", fontsize=15)
        return (
            f"You said: {answer.lower()}. Education came next, and its effect was small. The "
            "lecture ranks the effects in words, and gives no figures for them."
        )

    question = Question("After splitting, what most changes violations of dominance?", options)
    return Explorer(draw, axes=blank, size=(9, 2.6), question=question)


def critical_gallery() -> Explorer:
    """The eleven tests between CPT and TAX: predictions beside what most people chose."""
    tests = dict(list(choice.properties().items())[:11])

    def draw(ax: Axes, name: str) -> str:
        columns = _compare(ax, tests[name].problems, choice.TAX(), ("A", "B"))
        published = [choice.critical_choices()[problem] for problem in tests[name].problems]
        shares = [
            f"In choice {n}, {row.percent_second}% of {row.people} people took B."
            for n, row in enumerate(published, start=1)
            if row.people
        ]
        forbidden = (
            " ".join("AB"[int(bit)] for bit in pattern) for pattern in tests[name].forbidden
        )
        rule = f"{tests[name].statement} That forbids {' and '.join(forbidden)}."
        return f"{rule}\n{' '.join([_in_words(columns), *shares])}"

    return Explorer(draw, {"name": menu("Test", list(tests))}, axes=blank, size=(9, 3.1))
