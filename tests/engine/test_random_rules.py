"""Rules made at random, with branches, loops, tables, and negative and wide numbers, against plain Python."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import pytest

from random_rules import by_enumeration, random_rule
from support import plausible
from warodds import rules
from warodds.engine.columns.running import Runner
from warodds.engine.columns.trials import Trials
from warodds.engine.exact import solver
from warodds.engine.resolution import Resolution, leaves

TRIALS = 50_000


class Given(NamedTuple):
    size: int


class Anything(Resolution):
    def codes_of(self, result):
        return tuple(leaves(result))


def cases(seeds):
    for seed in seeds:
        source = random_rule(seed)
        expected = {given: by_enumeration(source, given, most=2000) for given in (Given(2), Given(-1))}
        if None not in expected.values():
            exec(source, names := dict(vars(rules), __name__="mine"))
            yield seed, names["play"], expected


@pytest.mark.parametrize(
    "first", [0, 50, *(pytest.param(each, marks=pytest.mark.slow) for each in range(100, 250, 50))]
)
def test_traced_odds_are_those_of_enumeration_and_counts_fit_them(first, monkeypatch):
    monkeypatch.setattr(solver, "walked", lambda *_: pytest.fail("the rule was not traced"))
    tried = list(cases(range(first, first + 50)))
    assert len(tried) > 40
    for seed, play, expected in tried:
        for calls in ([Given(2)], list(expected)):  # alone, and as a sweep with the input symbolic
            for given, found in zip(
                calls, solver.Solver().distributions(play, [(each,) for each in calls]), strict=True
            ):
                chances = {result: Fraction(weight, found.total) for result, weight in zip(*found[:2], strict=True)}
                assert chances == expected[given], seed
        trials = Trials(Anything(rules.Once(play), (), Given(2)))
        if "64 bits" in trials.why_slow or "combinations" in trials.why_slow:
            continue
        assert trials.why_slow == "", seed
        counts, chances = Runner(trials).count(seed, 0, TRIALS), expected[Given(2)]
        assert (counts.total(), counts.keys() - chances.keys()) == (TRIALS, set()), seed
        assert all(plausible(counts[result], TRIALS, chance) for result, chance in chances.most_common(20)), seed
        told = Counter(trials.in_python(trials.source(seed, trial)) for trial in range(2040, 2060))
        assert told == Runner(trials).count(seed, 2040, 20), seed
        tried[tried.index((seed, play, expected))] = None
    assert tried.count(None) > 35
