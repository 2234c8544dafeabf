"""The generator as the kernels use it. Each bound fails for fair dice once in 10^8."""

import numpy as np
import pytest
from scipy.stats import binom, chisquare

from support import FALSE_ALARM
from warodds.engine.intervals import chance_interval
from warodds.engine.records import Record
from warodds.engine.variations import Variations
from warodds.rules import D6, D10, Count, Event, Inputs, Number, Once, Question, Steps, passes, roll, rule, successes

TRIALS = 4_000_000


class Which(Inputs):
    first = Number("a place", 0, 100, 0)
    second = Number("a place", 0, 100, 1)


def toy(procedure, *most):
    outcomes = [Count(f"n{place}", "", each) for place, each in enumerate(most)]
    return Question(name="toy", inputs=Which, procedure=procedure, outcomes=outcomes)


def assert_even(counts, cells):
    assert len(counts) == cells
    assert FALSE_ALARM < chisquare(list(counts)).pvalue < 1 - FALSE_ALARM


@rule
def two_of_twelve(dice, which):
    """Twelve d10 fill one word and half of the next."""
    one, other = 0, 0
    for place in range(12):
        face = roll(dice, "die", D10)
        one, other = face if place == which.first else one, face if place == which.second else other
    return one, other


def test_every_pair_of_dice_within_a_trial():
    sweep = toy(Once(two_of_twelve), 10, 10)
    for first in range(12):
        for second in range(first + 1, 12):
            assert_even(sweep.simulate(first=first, second=second, trials=TRIALS, seed=1).joint.values(), 100)


@pytest.mark.parametrize("sides", [2, 7, 100, 1000])
def test_faces(sides):
    die = toy(Once(rule(lambda dice, which: roll(dice, "die", which.first * 10 + which.second))), 1000)
    assert_even(die.simulate(first=sides // 10, second=sides % 10, trials=10 * TRIALS, seed=1).joint.values(), sides)


def test_two_large_pools_that_share_a_word_are_independent():
    pools = toy(Once(rule(lambda dice, _: (successes(dice, "a", 14, D6, 4), successes(dice, "b", 14, D6, 4)))), 14, 14)
    joint, chances = pools.simulate(trials=10 * TRIALS, seed=1).joint, binom.pmf(range(15), 14, 0.5)
    expected = np.outer(chances, chances) * 10 * TRIALS
    seen = np.array([[joint[a, b] for b in range(15)] for a in range(15)])
    common = expected > 100
    cells = [np.append(each[common], each[~common].sum()) for each in (seen, expected)]
    assert chisquare(*cells).pvalue > FALSE_ALARM


def test_the_dice_of_successive_steps():
    step = rule(lambda dice, _, state: (state[0] * D10 + roll(dice, "die", D10) - 1,))
    steps = Steps(lambda _: (0,), step, lambda _, state: False, lambda _, state: state, limit=lambda _: 3)
    assert_even(toy(steps, 999).simulate(trials=TRIALS, seed=1).joint.values(), 1000)


class Nothing(Record):
    unused: int


@rule
def three_words(dice, nothing):
    return roll(dice, "a", 1000), roll(dice, "b", 1000), roll(dice, "c", 1000)


def faces_by_trial(seed, first=0):
    """Twenty-five classes of each of three large dice, from a kernel that lists its trials."""
    edits, trials = np.empty((10**6, 0, 4), np.int32), np.arange(first, first + 10**6)
    return (
        Variations(three_words, Nothing, ((1, 1000),) * 3, np.empty(0, np.int64), edits, trials, seed, "")() - 1
    ) % 25


def assert_independent(one, other):
    for a in one.T:
        for b in other.T:
            assert_even(np.bincount(a * 25 + b), 625)


@pytest.mark.parametrize("first", [0, 10**13 - 10**6])
def test_neighbouring_trials(first):
    faces = faces_by_trial(1, first)
    for lag in (1, 2, 3, 224, 1024):
        assert_independent(faces[:-lag], faces[lag:])


@pytest.mark.parametrize("seeds", [(0, 1), (1, 2), (5, 5 + 2**32), (2**64 - 2, 2**64 - 1)])
def test_neighbouring_seeds(seeds):
    one, other = map(faces_by_trial, seeds)
    assert_independent(one, other)
    assert_independent(one[1:], other[:-1])
    assert_independent(one[:-1], other[1:])


@pytest.mark.parametrize("chance", [1e-6, 1e-4, 0.003, 0.997, 1 - 1e-4, 1 - 1e-6])
@pytest.mark.parametrize("trials", [100, 3000])
def test_intervals_cover_chances_near_the_ends(chance, trials):
    covers = [low <= chance <= high for low, high in (chance_interval(count, trials) for count in range(trials + 1))]
    assert binom.pmf(range(trials + 1), trials, chance) @ covers >= 0.95


@pytest.mark.parametrize(("value", "chance"), [(1, 0.001), (0, 0.999)])
def test_simulated_intervals_cover_a_rare_event_over_many_seeds(value, chance):
    rare = Once(rule(lambda dice, _: passes(dice, "rare", 1000, 1000)))
    question = Question(name="toy", inputs=Which, procedure=rare, outcomes=[Event("rare", "")])
    intervals = [question.simulate(trials=2500, seed=seed, workers=1).interval("rare", value) for seed in range(600)]
    assert binom.cdf(sum(low <= chance <= high for low, high in intervals), 600, 0.95) > FALSE_ALARM
    assert np.mean([high - low for low, high in intervals]) < 0.004
