from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from warodds.questions.intervals import chance_interval
from warodds.questions.numbers import average, one_in, percent, percent_interval, share, short_average
from warodds.questions.results import Estimate


def exact(numerator, denominator):
    return Estimate(Fraction(numerator, denominator), numerator / denominator, numerator / denominator)


def simulated(count, trials):
    return Estimate(count / trials, *chance_interval(count, trials))


@pytest.mark.parametrize(
    ("chance", "text", "odds"),
    [
        (exact(0, 1), "0%", "never"),
        (exact(1, 1), "100%", "always"),
        (exact(3, 20), "15.0%", "1 in 6.7"),
        (exact(4095, 4096), ">99.9%", "nearly always"),
        (exact(1, 4096), "<0.1%", "1 in 4,100"),
        (exact(1, 10**400), "<0.1%", "1 in 1e+400"),
        (exact(10**400 - 1, 10**400), ">99.9%", "nearly always"),
        (simulated(0, 10**6), "<0.1%", "not seen"),
        (simulated(10**6, 10**6), ">99.9%", "every trial"),
        (simulated(0, 100), "<4%", "not seen"),
        (simulated(37, 100), "37%", "1 in 3"),
        (simulated(371_234, 10**6), "37.1%", "1 in 2.7"),
        (simulated(3_712_345_678, 10**10), "37.123%", "1 in 2.7"),
    ],
)
def test_chances_read_as_expected(chance, text, odds):
    assert (percent(chance), one_in(chance)) == (text, odds)


@settings(max_examples=500)
@given(st.integers(1, 10**9).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))), st.sampled_from([None, 0]))
@example((199, 200), 0)
@example((1, 250), 0)
@example((0, 1), None)
def test_only_certainty_prints_as_0_or_100(counts, decimals):
    for chance in (exact(*counts), simulated(*counts)):
        text = percent(chance, decimals)
        if text[0].isdigit():
            assert (float(text[:-1]) in (0, 100)) == (chance.exact and chance.value in (0, 1))
        elif text != "unknown":
            bound = float(text[1:-1]) / 100
            assert chance.high <= bound if text[0] == "<" else chance.low >= bound


def test_intervals_are_rounded_outwards():
    assert percent_interval(Estimate(0.5, 0.49902, 0.50098)) == "49.9% to 50.1%"
    assert percent_interval(simulated(0, 10**6)) == "under 0.0004%"
    assert percent_interval(simulated(100, 100)) == "over 96%"


def test_a_small_mean_is_not_shown_as_nothing():
    assert [average(exact(*pair)) for pair in ((0, 1), (9, 1), (4, 3), (1, 4000))] == ["0", "9", "1.33", "<0.0003"]
    assert [short_average(exact(*pair)) for pair in ((0, 1), (4, 3), (1, 4000))] == ["0", "1.3", "<0.1"]


def test_a_share_of_trials_is_never_a_certainty():
    shown = {0: "<1%", 0.004: "<1%", 0.005: "1%", 0.5: "50%", 0.994: "99%", 0.996: ">99%", 1: ">99%"}
    assert {each: share(each) for each in shown} == shown
    assert share(1, 1) == ">99.9%"


def test_a_simulation_prints_0_only_for_what_cannot_happen(cli):
    """Three dice cannot score four hits. Twelve can all show a 6, but not in 1,000 trials."""
    line = "odds naw barrage --to-hit 6 --simulate --trials 1000 --seed 1 --firepower 3,12 --show"
    rows = [row.split()[:3] for row in cli(line, "hits>=12").out.splitlines()[3:5]]
    assert rows == [["3", "0%", "never"], ["12", "<0.4%", "not"]]  # 1 - 0.025^(1/1000)
    assert cli(line, "hits<12").out.splitlines()[3].split()[:3] == ["3", "100%", "always"]
