"""The agent model, the reader of a class's files, and what rounding does to the real guesses."""

import io
import statistics
import timeit

from twothirds import classroom, crowds, guessing


def seconds(job, repeat):
    return statistics.median(timeit.repeat(job, number=1, repeat=repeat))


def rounding():
    """The pools hold whole numbers. How far does that move them from the published means?"""
    means, taus = [], []
    for pool in guessing.pools().values():
        ours, published = map(guessing.fit_cognitive_hierarchy, (pool.guesses, [pool.mean]))
        means.append(abs(pool.guesses.mean() - pool.mean))
        taus.append(abs(ours.tau - published.tau))
    print(f"Rounding moves a pool's mean by at most {max(means):.3f}, and its τ by {max(taus):.3f}")


if __name__ == "__main__":
    took = seconds(lambda: crowds.TwoThirds().run(rounds=200), repeat=21)
    print(f"200 rounds of the default agent model: {1000 * took:.0f} ms (goal: under 50 ms)")
    table = "name,guess\n" + "".join(f"Student {n},{n % 101}\n" for n in range(100_000))
    took = seconds(lambda: classroom.read_guesses(io.StringIO(table)), repeat=3)
    print(f"Reading 100,000 answers from CSV: {took:.1f} s")
    rounding()
