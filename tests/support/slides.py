"""Present the open notebook with jupyterlab-deck, from the keyboard, as a lecturer would."""

from contextlib import contextmanager
from itertools import cycle

PROJECTOR = (1280, 720)
_NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
# How far the slide reaches beyond its frame, in pixels. Code and its output scroll sideways alone.
_OVERFLOW = """() => {
    const frame = document.querySelector('.jp-Deck .jp-WindowedPanel-outer');
    const cells = [...frame.querySelectorAll('.jp-deck-mod-onscreen')];
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const wide = cells.flatMap(cell => [...cell.querySelectorAll(
        '.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown, pre')]);
    return Math.max(
        ...boxes.flatMap(box => [-box.top, box.bottom - innerHeight]),
        frame.scrollHeight - frame.clientHeight,
        ...[frame, ...wide].map(part => part.scrollWidth - part.clientWidth));
}"""


@contextmanager
def presenting(lab):
    """Start the slides at the top, with every hint and solution unfolded."""
    lab.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    lab.page.evaluate(f"{_NOTEBOOK}.activeCellIndex = 0")
    lab.page.locator("jp-button[data-command='deck:toggle']").click()
    try:
        lab.page.locator(".jp-Deck .jp-deck-mod-visible").first.wait_for()
        lab.page.wait_for_timeout(1200)  # the deck folds the side bars away after a second
        yield
    finally:
        lab.command("deck:stop")
        lab.page.wait_for_timeout(500)  # or the next notebook would open as slides


def each_slide(lab):
    """Go from first to last. Once a slide is complete, yield its last cell's number."""
    kinds = lab.page.evaluate(
        f"{_NOTEBOOK}.widgets.map(cell => cell.model.getMetadata('slideshow').slide_type)"
    )
    shown = [number for number, kind in enumerate(kinds) if kind != "skip"]
    keys = cycle(["ArrowRight", "Space", "PageDown"])
    for number, following in zip(shown, [*shown[1:], None], strict=True):
        if number:
            lab.page.keyboard.press(next(keys))
        lab.page.wait_for_function(f"{_NOTEBOOK}.activeCellIndex === {number}")
        if following is None or kinds[following] == "slide":
            yield number


def overflows(lab):
    """The slides that do not fit, as {last cell: pixels too many}."""
    with presenting(lab):
        measured = {number: round(lab.page.evaluate(_OVERFLOW)) for number in each_slide(lab)}
    return {number: pixels for number, pixels in measured.items() if pixels > 0}
