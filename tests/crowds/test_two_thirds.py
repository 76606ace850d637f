import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import reference
from twothirds.crowds import TwoThirds

# The target over rounds 100–200, from an independent transcription: mean and sd across runs.
TABLE = {
    "published": {
        0: (2.05, 1.53),
        20: (6.75, 2.37),
        50: (16.83, 2.12),
        80: (26.84, 1.55),
        100: (33.50, 0.20),
    },
    "repaired": {
        0: (3.47, 0.73),
        20: (14.44, 0.91),
        50: (24.79, 0.60),
        80: (30.63, 0.38),
        100: (33.31, 0.19),
    },
}
RUNS = 60


def long_run(**settings):
    return TwoThirds(**settings).run(rounds=200, runs=RUNS).target[:, 100:].mean(axis=1)


@pytest.mark.parametrize("rules", TABLE)
def test_reference_traces(rules):
    traces = reference("two-thirds-traces.json")
    model = TwoThirds(players=12, memory=3, strategies=4, rules=rules)
    result = model.run(
        rounds=25, weights=traces["two_thirds"]["weights"], history=traces["history"]
    )
    np.testing.assert_allclose(
        result.target[0], traces["two_thirds"][f"target_{rules}"], rtol=0, atol=1e-6
    )


@pytest.mark.parametrize("unskilled", [0, 20, 50, 80, 100])
@pytest.mark.parametrize("rules", TABLE)
def test_long_run_targets(rules, unskilled):
    mean, sd = TABLE[rules][unskilled]
    targets = long_run(rules=rules, unskilled=unskilled)
    assert targets.mean() == pytest.approx(mean, abs=3 * sd / math.sqrt(RUNS))
    assert targets.std(ddof=1) == pytest.approx(sd, rel=3 / math.sqrt(2 * RUNS))


@pytest.mark.parametrize(("strategies", "floor"), [(1, 11.7), (5, 6.3), (20, 1.9), (50, 0.76)])
def test_floors(strategies, floor):
    targets = long_run(strategies=strategies)
    rounding = 0.05 if floor > 1 else 0.005
    assert targets.mean() == pytest.approx(
        floor, abs=3 * targets.std() / math.sqrt(RUNS) + rounding
    )


def test_perfect_foresight():
    formula = [TwoThirds(unskilled=count).equilibrium() for count in (0, 20, 50, 80, 100)]
    assert np.round(formula, 2).tolist() == [0, 14.29, 25, 30.77, 33.33]
    assert TwoThirds(unskilled=50, rules="published").equilibrium() == pytest.approx(16.75)
    assert TwoThirds(unskilled=50, p=1.5).equilibrium() == 1.5 * 75


@given(
    st.integers(1, 8),
    st.integers(1, 4),
    st.integers(1, 4),
    st.integers(0, 99),
    st.sampled_from(list(TABLE)),
)
def test_stepping_is_the_same_as_running(players, memory, strategies, seed, rules):
    model = TwoThirds(
        players=players, memory=memory, strategies=strategies, unskilled=players // 2, rules=rules
    )
    simulation = model.start(seed=seed)
    played = [simulation.step() for _ in range(8)]
    assert [r.target for r in played] == model.run(rounds=8, seed=seed).target[0].tolist()
    assert rules == "published" or all(0 <= guess <= 100 for r in played for guess in r.guesses)


def test_a_person_takes_seat_zero():
    alone, joined = TwoThirds().start().step(), TwoThirds().start().step(move=100)
    assert joined.guesses.tolist() == [100, *alone.guesses[1:]]
    assert joined.average == pytest.approx(alone.average + (100 - alone.guesses[0]) / 100)


def test_the_published_rules_ignore_scores_and_half_their_guesses_are_negative():
    usual = TwoThirds(rules="published")
    sabotaged = TwoThirds(rules="published", scoring=lambda misses: -sum(misses))
    assert (usual.run(20).target == sabotaged.run(20).target).all()
    assert np.mean(
        TwoThirds(players=2000, rules="published").start().step().guesses < 0
    ) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 0}, "players .* at least 1, not 0"),
        ({"players": 10**9}, "players=1,000,000,000 is too large"),
        ({"unskilled": 101}, "unskilled .* 0 to 100, not 101"),
        ({"memory": float("nan")}, "memory .* not nan"),
        ({"unskilled_range": (60, 40)}, "minimum of unskilled_range, 60, is above its maximum"),
        ({"unskilled_range": (0, float("nan"))}, "maximum of unskilled_range"),
        ({"rules": "fixed"}, "'repaired', 'published'"),
        ({"unskilled": 100, "entrants": [max]}, "players=101"),
    ],
)
def test_impossible_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        TwoThirds(**settings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 0}, "rounds"),
        ({"runs": 10**7}, "runs=10,000,000 is too large"),
        ({"weights": [[[1, 2]]]}, r"weights must have shape \(100, 10, 6\)"),
        ({"history": [float("nan")] * 10}, "history"),
    ],
)
def test_impossible_runs(options, message):
    with pytest.raises(ValueError, match=message):
        TwoThirds().run(**options)


@pytest.mark.parametrize("rules", ["repaired", "published"])
def test_p_may_be_a_fraction(rules):
    exact, usual = (TwoThirds(p=p, unskilled=20, rules=rules) for p in (Fraction(2, 3), 2 / 3))
    assert np.array_equal(exact.run(5).target, usual.run(5).target)
    assert exact.equilibrium() == usual.equilibrium()
