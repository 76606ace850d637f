"""Codebreaking when the feedback is sometimes wrong."""

from dataclasses import dataclass

import numpy as np

from twothirds import _checks
from twothirds._checks import Bools, Floats, InputError, Ints
from twothirds.codebreaking.game import Game
from twothirds.codebreaking.significance import SURE

_MOST_BELIEFS = 10_000_000  # runs × secrets: 80 MB


@dataclass(frozen=True, kw_only=True, eq=False)
class NoisyGames:
    """For each simulated game: the `experiments` it used, and whether its conclusion was `correct`.

    A game is `contradicted` if it struck out every secret. `belief[game, n]` is the probability
    given to the true secret after n experiments, and `misled[game, n]` says that the nth answer was
    wrong.
    """

    experiments: Ints
    correct: Bools
    contradicted: Bools
    belief: Floats
    misled: Bools


def noisy_games(
    game: Game, method: str, *, error: float, agree: int = 1, runs: int = 1000, seed: int = 0
) -> NoisyGames:
    """Simulate games in which, with probability `error`, an answer is any other outcome.

    The player guesses the likeliest secret, with ties broken at random, and repeats the guess until
    one answer has come up `agree` times. Then `method` says what to do with the answers:

    - "strike": strike out the secrets that do not fit that one, and stop when at most one is left;
    - "weigh": apply Bayes' rule to them all, and stop when one secret is 95% sure.

    >>> from twothirds.codebreaking import Mastermind
    >>> print(noisy_games(Mastermind(), "strike", error=0, runs=50).correct.mean())
    1.0
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as Mastermind(), not {game!r}.")
    _checks.one_of("method", method, ("strike", "weigh"))
    secrets, kinds = len(game.secrets), len(game.outcomes)
    error = _checks.number("error", error, 0, 1)
    most = round(0.75 * (1 - 1 / kinds), 2)  # at 1 − 1/kinds, the feedback says nothing at all
    if error > most:
        raise InputError(f"error must be at most {most} for these games to end, not {error:g}.")
    agree = _checks.whole("agree", agree, 1, 10)
    runs = _checks.whole("runs", runs, 1, _MOST_BELIEFS // secrets)
    rng = _checks.generator(seed)

    # What one wrong answer costs a secret, compared with one right answer.
    discount = error / max(1, kinds - 1) / (1 - error)
    truth, everyone = rng.integers(secrets, size=runs), np.arange(runs)
    weights = 1 + 1e-9 * rng.random((runs, secrets))  # the jitter breaks ties
    weights /= weights.sum(axis=1, keepdims=True)
    favourite, heard = weights.argmax(axis=1), np.zeros((runs, kinds), np.int64)
    experiments = np.zeros(runs, np.int64)
    belief, misled, going = [weights[everyone, truth]], [np.zeros(runs, bool)], everyone
    while going.size:
        guesses = game._guess_of[favourite]
        wrong = rng.random(going.size) < error
        shift = wrong * rng.integers(1, max(2, kinds), going.size)
        answers = (game.table[guesses[going], truth[going]] + shift) % kinds
        heard[going, answers] += 1
        experiments[going] += 1

        ready = going[heard[going, answers] == agree]
        dissent = agree - heard[ready]  # how far each outcome fell short of the one agreed on
        likelihood = discount**dissent if method == "weigh" else dissent == 0
        predicted = game.table[guesses[ready]] + kinds * np.arange(ready.size)[:, None]
        revised = weights[ready] * likelihood.ravel().take(predicted)
        revised /= revised.sum(axis=1, keepdims=True).clip(min=1e-300)
        weights[ready], favourite[ready], heard[ready] = revised, revised.argmax(axis=1), 0

        belief.append(weights[everyone, truth])
        misled.append(np.isin(everyone, going[wrong]))
        best = weights[going, favourite[going]]
        going = going[(best > 0) & (best < SURE)]
    contradicted = weights[everyone, favourite] == 0
    return NoisyGames(
        experiments=experiments,
        correct=(favourite == truth) & ~contradicted,
        contradicted=contradicted,
        belief=np.transpose(belief),
        misled=np.transpose(misled),
    )
