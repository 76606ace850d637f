"""What happens in a round of Frye's model, under each of its two sets of rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from twothirds import _checks
from twothirds._checks import Floats
from twothirds.crowds.entrants import Entrants
from twothirds.crowds.forecasters import Forecasters
from twothirds.crowds.scoring import find_scoring
from twothirds.crowds.starting import Start
from twothirds.guessing.game import Round, settle

if TYPE_CHECKING:
    from twothirds.crowds.two_thirds import TwoThirds


class Simulation:
    """A crowd in play under the repaired rules: trust your best forecaster, and take p of it."""

    def __init__(self, model: TwoThirds, start: Start) -> None:
        self.model, self._rng = model, start.rng
        self._p = self._as_written(float(model.p))
        past = start.history(2 * model.memory, below=100)
        owned = start.weights((model.skilled, model.strategies, 1 + model.memory))
        self._forecasters = Forecasters(owned, past, 100, find_scoring(model.scoring))
        self._entrants = Entrants(tuple(model.entrants), past)

    def step(self, move: float | None = None) -> Round:
        """Play one round. A person's `move` takes the place of the guess in seat 0."""
        if move is not None:
            _checks.number("move", move, 0, 100)
        (guesses,), (average,), (target,) = self._advance(move)
        return settle(guesses, average, target)

    def _advance(self, move: float | None = None) -> tuple[Floats, Floats, Floats]:
        """Play one round of every run: the guesses, the averages and the targets."""
        entered = self._entrants.answers().clip(0, 100)
        shape = (len(entered), self.model.unskilled)
        unskilled = self._rng.uniform(*self.model.unskilled_range, shape)
        guesses = np.concatenate([self._skilled_guesses(), unskilled, entered], axis=1)
        if move is not None:
            guesses[:, 0] = move
        average = np.abs(guesses.mean(axis=1))  # only the published rules can go below zero
        self._forecasters.observe(average)
        self._entrants.observe(average)
        if self.model.evolution:
            self.model.evolution._breed(self._forecasters, self._rng)
        return guesses, average, self._p * average

    def _skilled_guesses(self) -> Floats:
        return (self._p * self._forecasters.best()).clip(0, 100)

    @staticmethod
    def _as_written(p: float) -> float:
        return p

    @staticmethod
    def equilibrium(p: float, share: float, midpoint: float) -> float:
        """The target if every skilled player hits it, or guesses 100 when it lies above that."""
        at_ceiling = p * (share * midpoint + (1 - share) * 100)
        feedback = p * (1 - share)
        return (
            min(p * share * midpoint / (1 - feedback), at_ceiling) if feedback < 1 else at_ceiling
        )


class PublishedSimulation(Simulation):
    """The rules that the published code follows.

    Its scoring loop reuses the variable that holds the guess. So what gets played is the last
    thing scored: the last forecaster, applied to the oldest half of the history, unclipped.
    """

    _started = False

    def _skilled_guesses(self) -> Floats:
        crowd = self._forecasters
        if not self._started:  # round 1 has no previous average, so the newest one is repeated
            crowd.observe(crowd.history[:, 0].copy())
            self._started = True
        oldest = crowd.history[:, None, crowd.memory :]
        return self._p * crowd.apply(crowd.weights[:, :, -1:], oldest)[0, ..., 0]

    @staticmethod
    def _as_written(p: float) -> float:
        return 0.67 if p == 2 / 3 else p

    @staticmethod
    def equilibrium(p: float, share: float, midpoint: float) -> float:
        """The target if the skilled guesses cancel out."""
        return PublishedSimulation._as_written(p) * share * midpoint


RULES = {"repaired": Simulation, "published": PublishedSimulation}
