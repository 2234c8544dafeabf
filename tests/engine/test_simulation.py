import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, chisquare

from support import FALSE_ALARM, QUESTIONS, cases_of
from warodds import ForbiddenError
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine.stream import A_POOL, GAMMA, ONE_DIE, Stream, mix
from warodds.questions.intervals import chance_interval
from warodds.questions.sampling import read_sampling

every_question = pytest.mark.parametrize("name", QUESTIONS)


def test_the_generator_is_splitmix64():
    # The first outputs of the reference implementation for the seed 0.
    assert [mix(step * GAMMA) for step in (1, 2, 3)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize("places", [[(seed, 0) for seed in range(20_000)], [(1, trial) for trial in range(20_000)]])
def test_faces_within_a_word_and_across_words_are_even(places):
    seen = Counter()
    for place in places:
        stream = Stream(*place)
        pool, single = stream.faces("", 8, 10, A_POOL), stream.faces("", 1, 6, ONE_DIE)
        seen[pool[0], pool[7], single[0]] += 1
    assert len(seen) == 600
    assert chisquare(list(seen.values())).pvalue > FALSE_ALARM


@every_question
def test_narrated_trials_are_the_simulated_ones(name):
    for case in cases_of(name)[:6]:
        run = QUESTIONS[name].simulate(trials=50, seed=2**63 + 5, **case["inputs"])
        told = (QUESTIONS[name].explain(seed=2**63 + 5, trial=trial, **case["inputs"]) for trial in range(50))
        counts = {tuple(row[:-4]): row.count_ for row in _joint_rows(run)}
        assert Counter(tuple(narration.outcomes.values()) for narration in told) == counts


def _joint_rows(run):
    return run.to_frame(joint=True).rename(columns={"count": "count_"}).itertuples(index=False)


@every_question
def test_any_number_of_workers_gives_the_same_counts(name):
    inputs = cases_of(name)[-1]["inputs"]
    runs = [QUESTIONS[name].simulate(trials=300_001, seed=4, workers=workers, **inputs) for workers in (1, 2, 7)]
    assert runs[0].joint == runs[1].joint == runs[2].joint
    assert runs[0].total == 300_001


def test_a_cell_of_a_sweep_is_the_single_run():
    frame = naw.barrage.sweep(firepower=[2, 12], to_hit=5, trials=10**5, seed=9).query("firepower == 2")
    assert list(frame["count"]) == list(
        naw.barrage.simulate(firepower=2, to_hit=5, trials=10**5, seed=9).to_frame()["count"]
    )


def test_a_chosen_seed_is_reported_and_repeats():
    first, second = (uw.hit.simulate(sh=5, trials=10**5) for _ in range(2))
    assert first.seed != second.seed
    assert 0 <= first.seed < 2**53
    assert uw.hit.simulate(sh=5, trials=10**5, seed=first.seed).joint == first.joint


def test_precision_runs_until_every_interval_is_that_narrow_and_no_further():
    runs = [naw.barrage.simulate(mission="4-5", precision=0.001, seed=1, workers=workers) for workers in (1, 3)]
    frame = runs[0].to_frame()
    assert max((frame["high"] - frame["probability"]).max(), (frame["probability"] - frame["low"]).max()) <= 0.001
    assert runs[0].trials < 1.2 * (1.96 * 0.5 / 0.001) ** 2
    assert runs[0].joint == runs[1].joint == naw.barrage.simulate(mission="4-5", trials=runs[0].trials, seed=1).joint


def test_precision_applies_to_the_odds_that_are_left_by_a_condition():
    frame = uw.shot.sweep(sh=[1, 5], dam=4, t=4, precision=0.005, seed=1, given={"hits": 1})
    assert (frame["high"] - frame["low"]).max() / 2 <= 0.005


def test_precision_gives_up_on_a_condition_that_never_holds():
    with pytest.raises(ForbiddenError, match="did not happen in 10,000,000 trials"):
        uw.shot.answer({"sh": 5, "dam": 4, "t": 4}, read_sampling(precision=0.01, seed=1), "panic")


def test_an_outcome_that_never_came_up_has_an_upper_bound():
    run = naw.barrage.simulate(firepower=12, to_hit=6, trials=1000, seed=1)
    assert run.probability("hits", 12) == 0
    assert run.interval("hits", 12) == (0, pytest.approx(1 - 0.025 ** (1 / 1000)))
    assert len(run.to_frame().query("outcome == 'hits'")) == 13


@pytest.mark.parametrize("trials", [10, 1000])
@pytest.mark.parametrize("chance", [1e-4, 0.002, 0.03, 0.5, 0.999])
def test_intervals_cover_at_least_95_in_100(trials, chance):
    intervals = {count: chance_interval(count, trials) for count in range(trials + 1)}
    assert (
        sum(binom.pmf(count, trials, chance) for count, (low, high) in intervals.items() if low <= chance <= high)
        >= 0.95
    )


@settings(max_examples=500)
@given(st.integers(1, 10**13), st.one_of(st.integers(0, 2000), st.integers(0, 10**13)), st.booleans())
@example(10**9, 1000, False)
@example(10**13, 999, False)
@example(10**13, 1000, True)
def test_an_interval_holds_its_estimate_and_is_about_as_wide_as_it_should_be(trials, count, from_the_top):
    count = trials - count % (trials + 1) if from_the_top else count % (trials + 1)
    low, high = chance_interval(count, trials)
    assert 0 <= low <= count / trials <= high <= 1
    assert (high - low) * trials < 4 * (count * (1 - count / trials)) ** 0.5 + 5


@pytest.mark.parametrize("count", [999, 1000, 1001])
@pytest.mark.parametrize("trials", [10**8, 10**9])
def test_intervals_are_those_of_the_binomial_test(count, trials):
    assert chance_interval(count, trials) == pytest.approx(binomtest(count, trials).proportion_ci(), rel=1e-5)


def test_intervals_of_means_cover_about_95_in_100():
    intervals = [
        naw.barrage.simulate(mission="4-4", trials=500, seed=seed).mean_interval("hits") for seed in range(1000)
    ]
    assert 915 <= sum(low <= 5 / 6 * 2 <= high for low, high in intervals) <= 985  # five standard deviations


PEAK_MEMORY = """
import resource
from warodds import urban_war as uw
for trials in (10**7, 10**9):
    uw.hit.simulate(sh=5, trials=trials, seed=1)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def test_memory_does_not_grow_with_trials():
    few, many = map(int, subprocess.check_output([sys.executable, "-c", PEAK_MEMORY]).split())
    assert many < few * 1.05


def test_with_the_compiler_off_the_counts_are_the_same(monkeypatch):
    compiled = uw.melee.simulate(a_as=5, b_as=4, a_w=2, trials=200, seed=1)
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    assert uw.melee.simulate(a_as=5, b_as=4, a_w=2, trials=200, seed=1).joint == compiled.joint
