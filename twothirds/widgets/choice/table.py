"""The table of which model breaks which property."""

from functools import cache

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twothirds import choice
from twothirds.widgets import style
from twothirds.widgets.choice.parts import blank
from twothirds.widgets.controls import menu
from twothirds.widgets.explorer import Explorer

COLOURS = {"violated": style.RED, "none found": "#DCEBF5", "not defined": "white"}


@cache
def _table() -> dict[str, dict[str, choice.Finding]]:
    return choice.property_table()


def _report(model: str, finding: choice.Finding) -> str:
    if finding.violated:
        _, *choices = str(finding).splitlines()
        return "\n".join([f"{model} breaks this rule. It takes", *choices])
    if finding.tried:
        return f"{model} kept this rule in all {finding.tried:,} tries. That is not a proof."
    return f"{model} is not defined on this rule's gambles."


def property_map() -> Explorer:
    """Every model against every property. Pick a cell to see the gambles behind it."""
    table, properties = _table(), choice.properties()
    models, names = list(table), list(properties)

    def axes(figure: Figure) -> Axes:
        page, ax = blank(figure), blank(figure, (0.33, 0.005, 0.54, 0.735))
        ax.set(xlim=(0, len(models)), ylim=(len(names), 0))
        for row, name in enumerate(names):
            ax.text(-0.15, row + 0.5, name, ha="right", va="center", fontsize=11)
        for column, model in enumerate(models):
            ax.text(column + 0.35, -0.25, model, rotation=40, rotation_mode="anchor", fontsize=11)
            findings = table[model].values()
            cells = [(column, row, column + 1, row + 1) for row in range(len(names))]
            style.boxes(ax, cells, [COLOURS[finding.verdict] for finding in findings])
            broken = [row + 0.5 for row, finding in enumerate(findings) if finding.violated]
            ax.plot([column + 0.5] * len(broken), broken, "x", color="white", mew=2, markersize=6)
        for n, (verdict, colour) in enumerate(COLOURS.items()):
            page.plot(0.04, 0.95 - 0.06 * n, "s", color=colour, markersize=13, mec=style.PALE)
            page.plot(
                0.04, 0.95 - 0.06 * n, "x", color="white", mew=2, visible=verdict == "violated"
            )
            page.text(0.06, 0.95 - 0.06 * n, verdict, va="center", fontsize=11)
        return ax

    def draw(ax: Axes, model: str, name: str) -> str:
        x, y = models.index(model), names.index(name)
        ax.fill([x, x + 1, x + 1, x], [y, y, y + 1, y + 1], fill=False, linewidth=3, clip_on=False)
        statement = properties[name].statement
        rule = f"{name[0].upper()}{name[1:]}: {statement[0].lower()}{statement[1:]}"
        return f"{rule} {_report(model, table[model][name])}"

    controls = {"model": menu("Model", models, "TAX"), "name": menu("Property", names, names[1])}
    return Explorer(draw, controls, axes=axes, size=(9, 4.7))
