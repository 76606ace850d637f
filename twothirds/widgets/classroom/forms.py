"""Questions to paste into a form, for when phones cannot reach the poll."""

from pathlib import Path

import ipywidgets
from PIL import Image

from twothirds._checks import InputError
from twothirds.classroom import catalogue
from twothirds.classroom.urns import FORM, Urns
from twothirds.widgets import markup, still, style
from twothirds.widgets.choice.urns import urn_picture
from twothirds.widgets.classroom.answers import free_name
from twothirds.widgets.controls import row, show, toggles
from twothirds.widgets.panel import Panel

EACH_ROUND = "Students send the same form once in each round, and pick its number."
URNS = "Keep the questions in this order, and leave the form's own shuffling off."


class FormQuestions(Panel):
    """A table of the chosen activity's questions."""

    def __init__(self, activity: str, settings: dict[str, float]) -> None:
        super().__init__()
        catalogue.find_activity(activity, **settings)
        self._settings = {activity: settings}
        self._activity = toggles(
            {kind.title: name for name, kind in catalogue.ACTIVITIES.items()}, activity
        )
        self._questions, self._saved = ipywidgets.HTML(), ipywidgets.HTML()
        self._example = ipywidgets.Image(layout={"width": "450px", "object_fit": "contain"})
        self._pictures = row(
            self._example, self._button("Save the seven pictures", self._save), self._saved
        )
        self._watch(self._activity, self._show)
        self._arrange([self._activity], [self._questions, self._pictures])
        self._show()

    def _show(self) -> None:
        name = self._activity.value
        questions = catalogue.form_questions(name, **self._settings.get(name, {}))
        table = markup.table(("Question, to paste as it is", "Answer"), questions)
        self._questions.value = markup.scrolling(table, 360)
        show(self._pictures, name == Urns.name)
        if name == Urns.name:
            self._example.value = still.encode(self._urns(1))
        advice = URNS if name == Urns.name else EACH_ROUND
        self._say(advice)
        self.sentence = f"{' · '.join(text for text, _ in questions)} {advice}"

    def _urns(self, number: int) -> Image.Image:
        return urn_picture(FORM[number].gambles)

    def _save(self) -> None:
        folder = free_name(Path("urn-pictures"))
        try:
            folder.mkdir()
            for number in FORM:
                self._urns(number).save(folder / f"choice-{number}.png")
        except OSError as error:
            raise InputError(f"{folder} could not be saved: {error.strerror}.") from None
        self._saved.value = markup.callout(f"Saved in the folder {folder}.", style.GREEN)


def form_questions(activity: str = "two-thirds", **settings: float) -> Panel:
    """Each activity's questions for an outside form, with the urn pictures."""
    return FormQuestions(activity, settings)
