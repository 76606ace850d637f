"""An experiment that designs itself: ask whatever is expected to tell the most."""

import copy
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from twothirds import _checks
from twothirds._checks import Floats, InputError
from twothirds.choice.gamble import Choice, Gamble, check_choice
from twothirds.choice.model import Model, OutOfScope, as_model
from twothirds.choice.pools import model_families, question_pool

MOST_PREDICTIONS = 2_000_000
Pair = tuple[Gamble, Gamble]


@dataclass(frozen=True)
class Trial:
    """A simulated run: the leading `family` at the end, and the `beliefs` after each question."""

    family: str
    questions: int
    beliefs: list[dict[str, float]] = field(repr=False)


class Experiment:
    """A posterior over models and error rates, and the question that would sharpen it most.

    `families` maps each name to a list of models, and defaults to `model_families()`. Families are
    equally likely at first, and so are their members and the rates in `errors`. Of the
    `questions`, by default `question_pool()`, those that every model can answer are kept. Unless
    `repeats`, none is asked again until all have been asked.

    >>> from twothirds.choice import TAX
    >>> experiment = Experiment()
    >>> while max(experiment.beliefs.values()) < 0.95:
    ...     question = experiment.next_question()
    ...     experiment.record(question, TAX().compare(*question))
    >>> experiment.leader
    'TAX'
    """

    def __init__(
        self,
        families: Mapping[str, Iterable[Any]] | None = None,
        questions: Iterable[Pair] | None = None,
        *,
        errors: Sequence[float] = (0.05, 0.1, 0.2),
        repeats: bool = False,
    ) -> None:
        self._repeats = repeats
        self._errors = _checks.numbers("errors", errors, 0.001, 0.5)
        self.families = _read_families(model_families() if families is None else families)
        self._models = [model for members in self.families.values() for model in members]
        if families is None and questions is None:
            self.questions, self._predictions = _default_predictions()
        else:
            pool = question_pool() if questions is None else questions
            self.questions, self._predictions = _predict(self._models, pool)
        self._columns = {question: n for n, question in enumerate(self.questions)}
        sizes = [len(members) for members in self.families.values()]
        self._belongs = np.repeat(np.eye(len(sizes)), sizes, axis=1)  # [family, model]
        self.restart()

    def restart(self) -> None:
        """Forget every answer."""
        prior = (self._belongs / self._belongs.sum(axis=1, keepdims=True)).mean(axis=0)
        self._posterior = np.outer(prior, np.full(len(self._errors), 1 / len(self._errors)))
        self._times_asked = np.zeros(len(self.questions))
        self.history: list[tuple[Choice, int]] = []

    @property
    def beliefs(self) -> dict[str, float]:
        """The probability of each family, given the answers so far and that one of them is true."""
        shares = self._belongs @ self._posterior.sum(axis=1)
        return dict(zip(self.families, shares.tolist(), strict=True))

    @property
    def leader(self) -> str:
        """The likeliest family."""
        beliefs = self.beliefs
        return max(beliefs, key=lambda name: round(beliefs[name], 12))

    @property
    def best_model(self) -> Model:
        """The likeliest member of the likeliest family."""
        members = self._belongs[list(self.families).index(self.leader)]
        return self._models[(members * self._posterior.sum(axis=1)).round(12).argmax()]

    def forecasts(self) -> Floats:
        """[family, question]: the chance of taking the first gamble, if that family is true."""
        reliability = self._posterior @ (0.5 - self._errors)
        beliefs = np.array(list(self.beliefs.values())).clip(1e-300)
        return 0.5 + (self._belongs * reliability) @ self._predictions / beliefs[:, None]

    def information(self) -> Floats:
        """How many bits each question is expected to reveal about the family."""
        beliefs, forecasts = np.array(list(self.beliefs.values())), self.forecasts()
        return (_entropy(beliefs @ forecasts) - beliefs @ _entropy(forecasts)).clip(0)

    def next_question(self) -> Choice:
        """The most informative question; of equals, the first."""
        fresh = self._repeats or self._times_asked == self._times_asked.min()
        return self.questions[np.where(fresh, self.information().round(10), -1).argmax()]

    def record(self, question: Pair, answer: int) -> None:
        """Learn from an answer to any question: 1 for its first gamble, or -1 for its second."""
        question = check_choice("question", question)
        if isinstance(answer, bool) or answer not in (1, -1):
            raise InputError(
                f"answer must be 1 for the first gamble or -1 for the second, not {answer!r}."
            )
        if (column := self._columns.get(question)) is not None:
            predicted = self._predictions[:, column]
            self._times_asked[column] += 1
        else:
            predicted = np.array([model.compare(*question) for model in self._models])
        posterior = self._posterior * (0.5 + answer * np.outer(predicted, 0.5 - self._errors))
        self._posterior = posterior / posterior.sum()
        self.history.append((question, answer))

    def identify(
        self,
        model: Any,
        *,
        error: float = 0.1,
        adaptive: bool = True,
        sure: float = 0.95,
        limit: int = 500,
        seed: int = 0,
    ) -> Trial:
        """Question a simulated person from scratch, until `sure` of the family or at the `limit`.

        Unless `adaptive`, the questions come at random. This experiment's own answers are kept.
        """
        person, error = as_model(model), _checks.number("error", error, 0, 0.5)
        sure, limit = _checks.number("sure", sure, 0, 1), _checks.whole("limit", limit, 1, 10_000)
        rng, trial = _checks.generator(seed), copy.copy(self)
        trial.restart()
        shuffled, beliefs = rng.permutation(len(self.questions)), [trial.beliefs]
        while max(beliefs[-1].values()) < sure and (asked := len(trial.history)) < limit:
            at_random = self.questions[shuffled[asked % len(shuffled)]]
            question = trial.next_question() if adaptive else at_random
            trial.record(question, noisy_answer(person, question, error, rng))
            beliefs.append(trial.beliefs)
        return Trial(trial.leader, len(trial.history), beliefs)


def noisy_answer(model: Model, question: Pair, error: float, rng: np.random.Generator) -> int:
    """The model's answer, with slips. If it has no preference, it tosses a coin."""
    return 1 if rng.random() < 0.5 + model.compare(*question) * (0.5 - error) else -1


def _entropy(p: Floats) -> Floats:
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


def _read_families(families: Any) -> dict[str, list[Model]]:
    wanted = "families must be a dict of two or more lists of models, such as model_families()"
    if not isinstance(families, Mapping) or not all(map(np.iterable, families.values())):
        raise TypeError(f"{wanted}, not {reprlib.repr(families)}.")
    read = {name: [as_model(model) for model in members] for name, members in families.items()}
    if len(read) < 2 or not all(read.values()):
        sizes = {name: len(members) for name, members in read.items()}
        raise InputError(f"{wanted}, but its sizes are {sizes}.")
    return read


def _predict(models: list[Model], pool: Iterable[Pair]) -> tuple[tuple[Choice, ...], Floats]:
    """The questions that every model can answer, and the answers: [model, question]."""
    questions = list(dict.fromkeys(check_choice("Each of questions", pair) for pair in pool))
    most = MOST_PREDICTIONS // len(models)
    _checks.whole(f"With {len(models):,} models, the number of questions", len(questions), 1, most)
    answers, refusal = {}, ""
    for question in questions:
        try:
            answers[question] = [model.compare(*question) for model in models]
        except OutOfScope as error:
            refusal = str(error)
    if not answers:
        raise InputError(f"None of the questions can be answered by every model. {refusal}")
    return tuple(answers), np.array(list(answers.values()), dtype=float).T


@cache
def _default_predictions() -> tuple[tuple[Choice, ...], Floats]:
    return _predict([m for members in model_families().values() for m in members], question_pool())
