"""Wordle's speed and memory, and its models on unseen days. Needs `twothirds data`."""

import sys
import time
import tracemalloc

import numpy as np

from twothirds import codebreaking, data, wordle
from twothirds.wordle.colours import feedback_table
from twothirds.wordle.players import points_a_bin
from twothirds.wordle.reading import TRIES


def timed(work):
    """The result, and the processor time taken, which other work on the machine disturbs least."""
    start = time.process_time()
    return work(), time.process_time() - start


def one_game(table, secret):
    """The baseline: one player on one secret, with the same table of feedback."""
    fitting = np.arange(len(table))
    while (guess := fitting[0]) != secret:
        fitting = fitting[table[guess, fitting] == table[guess, secret]]


class Alphabetical(codebreaking.Game):
    """The same game, except that ties do not favour the secrets that are already ruled out."""

    outcomes = wordle.Wordle.outcomes

    def __init__(self, game):
        self.secrets, self.allowed = game.secrets, sorted(game.allowed)
        self.table = feedback_table(self.allowed, self.secrets)


def speed():
    answers, guesses = wordle.original_lists()
    game, seconds = timed(lambda: wordle.Wordle(answers, guesses))
    _, sample = timed(lambda: [wordle.feedback(g, a) for g in guesses[:10] for a in answers])
    tracemalloc.start()
    feedback_table(guesses, answers)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(
        f"The 12,972 × 2,315 table: {seconds:.2f} s and {peak:.0f} MB (goals: 0.5 s, 200 MB), "
        f"{sample / 10 * len(guesses) / seconds:,.0f} times faster than pair by pair."
    )
    print(f"SOARE: {game.information()['soare']:.3f} bits (goal: 5.886).")
    plan, seconds = timed(lambda: game.solve("entropy"))
    print(f"Greedy entropy: {plan.total:,} in {seconds:.1f} s (goal: 8,018).")
    print(f"  With plain alphabetical ties: {Alphabetical(game).solve('entropy').total:,}.")
    plan, seconds = timed(lambda: game.solve("beam", opening="salet"))
    print(f"Beam from SALET: {plan.total:,} in {seconds:.1f} s (goals: 7,920, 15 s).")
    words = list(wordle.vocabulary())
    _, seconds = timed(lambda: wordle.simulate_players(words, players=1000))
    table = feedback_table(words, words)
    _, slow = timed(lambda: [one_game(table, secret) for secret in range(len(words))])
    rate = 1000 * len(words) / seconds
    print(
        f"Simulated games: {rate / 1e6:.1f} million a second (goal: 1 million), "
        f"{rate * slow / len(words):,.0f} times faster than one at a time."
    )


def accuracy():
    reports = wordle.load_reports()
    seen, unseen = reports[:300], reports[300:]
    fit = wordle.fit_popularity(seen)
    held = unseen.reports.between(*fit.interval(unseen.date)).sum()
    print(f"T2PL: {fit.error(unseen):.1f}% (goal: 13%). Its 90% band held {held} of 59 days.")
    error = points_a_bin(wordle.fit_players(seen).predict(unseen.word), unseen)
    baseline = points_a_bin(np.mean(seen[TRIES].to_numpy(), axis=0), unseen)
    print(f"Tries: {error:.2f} points a bin (goal: 3.5). The training mean: {baseline:.2f}.")
    actual = reports[TRIES].to_numpy()
    told = wordle.mean_tries(actual)
    cheat = np.transpose([np.polyval(np.polyfit(told, bin_, 3), told) for bin_ in actual.T])
    print(f"  A cubic in each day's true average, in sample: {points_a_bin(cheat, reports):.2f}.")
    for method in ("players", "forest"):
        score = wordle.fit_difficulty(seen, method=method).score(unseen)
        print(
            f"Difficulty by {method}: {score.model:.2f} ± {score.error:.2f}. The majority class: "
            f"{score.baseline:.2f}, or {score.hindsight:.2f} with hindsight."
        )


if __name__ == "__main__":
    if data.missing():
        sys.exit("This needs the real files: run `twothirds data`, or set TWOTHIRDS_DATA.")
    speed()
    accuracy()
