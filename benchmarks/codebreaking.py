"""How fast Mastermind is solved, and how significance tests fare in its place."""

import time
import tracemalloc
from collections import Counter
from functools import partial

from twothirds import widgets
from twothirds.codebreaking import Mastermind, significance_tests
from twothirds.codebreaking.heuristics import HEURISTICS


def timed(work):
    """The result, and the seconds of processor time that it took."""
    start = time.process_time()
    return work(), time.process_time() - start


def report(name, figure, unit, goal=None, note=""):
    verdict = (
        "" if goal is None else f"goal {goal:g} {unit}: {'met' if figure < goal else 'MISSED'}"
    )
    print(f"{name:30}{figure:7.2f} {unit:3} {verdict:22}{note}")


def plain_opening():
    """The baseline: Knuth's first guess alone, one pair of codes at a time."""
    game = Mastermind()

    def largest_part(guess):
        return max(Counter(game.feedback(guess, secret) for secret in game.secrets).values())

    return min(game.allowed, key=largest_part)


def speed():
    _, baseline = timed(plain_opening)
    report("one guess in plain Python", baseline, "s")
    for strategy, goal in {**dict.fromkeys(HEURISTICS, 0.5), "beam": None, "optimal": 15}.items():
        solution, seconds = timed(partial(Mastermind().solve, strategy))  # the table counts too
        note = f"total {solution.total:,}, {seconds / baseline:.3f} of the baseline"
        report(f"4×6 {strategy}", seconds, "s", goal, note)

    tracemalloc.start()
    Mastermind(pegs=13, colours=2).solve("entropy")
    report("13×2 entropy, peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB")
    tracemalloc.stop()

    for name, explorer, values in (
        ("significance", widgets.one_test_at_a_time(), {"keep_false": 0.6, "reject_true": 0}),
        ("noise", widgets.noisy_mastermind(), {"error": 0.5, "agree": 4}),
    ):
        _, seconds = timed(partial(explorer.set_values, **values))
        report(f"slowest {name} slider", seconds, "s", 0.3)


def standard_error(sample):
    return sample.std(ddof=1) / len(sample) ** 0.5


def significance():
    print("Simulated searches by significance test, ± one standard error:")
    quick = dict.fromkeys(("flawless", "first-kept", "retest"), 1_000_000)
    for procedure, runs in {**quick, "likeliest": 3000}.items():
        searches = significance_tests(procedure, runs=runs)
        tests, right = searches.tests, 100 * searches.correct
        print(
            f"  {procedure:11}{runs:9,} runs: {tests.mean():,.3f} ± {standard_error(tests):.3f} "
            f"tests, {right.mean():.3f}% ± {standard_error(right):.3f} end on the truth"
        )


if __name__ == "__main__":
    speed()
    significance()
