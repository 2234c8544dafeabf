"""The generator as the kernels use it. Each bound fails for fair dice once in 10^8."""

from collections import Counter
from contextlib import suppress
from itertools import islice

import numpy as np
import pytest
from scipy.stats import binom, chisquare

from support import FALSE_ALARM
from warodds.engine.columns import generator
from warodds.engine.columns.trials import trials_of
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.jobs import FightJob
from warodds.engine.records import Record
from warodds.questions.intervals import chance_interval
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
    """They come from several draws, two from each."""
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


def test_two_large_pools_that_share_a_draw_are_independent():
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
    batch = Batch.unedited(Nothing(), range(first, first + 10**6), seed)
    return (FightJob(FightKernel(three_words, Nothing), ((1, 1000),) * 3, batch)() - 1) % 25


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


def test_simulated_intervals_cover_a_rare_event_over_many_seeds():
    rare = Once(rule(lambda dice, _: passes(dice, "rare", 1000, 1000)))
    question = Question(name="toy", inputs=Which, procedure=rare, outcomes=[Event("rare", "")])
    runs = [question.simulate(trials=2500, seed=seed, workers=1) for seed in range(600)]
    for value, chance in ((1, 0.001), (0, 0.999)):
        intervals = [run.interval("rare", value) for run in runs]
        assert binom.cdf(sum(low <= chance <= high for low, high in intervals), 600, 0.95) > FALSE_ALARM
        assert np.mean([high - low for low, high in intervals]) < 0.004


def test_the_lanes_generator_is_xoshiro256_plus_plus():
    # The first outputs of the reference implementation from the state 1, 2, 3, 4.
    assert list(islice(generator.xoshiro(1, 2, 3, 4), 4)) == [41943041, 58720359, 3588806011781223, 3591011842654386]


@pytest.mark.parametrize("sides", [2, 3, 6, 7, 10, 20, 100, 128, 999])
def test_every_combination_of_faces_comes_from_as_many_values_as_any_other(sides, monkeypatch):
    """A draw is given each of its 65,536 values in turn. One that it rejects would be drawn again."""
    count, kept, lane = generator.faces_a_draw(sides), Counter(), generator.Lane(0, 0)
    monkeypatch.setattr(generator, "mix", lambda counter: 1 // 0)
    for bits in range(generator.VALUES):
        lane._seen = [bits]
        with suppress(ZeroDivisionError):
            kept[tuple(lane.faces(0, count, sides))] += 1
    assert (len(kept), set(kept.values())) == (sides**count, {generator.VALUES // sides**count})


def test_lanes_that_are_drawn_again_are_told_as_they_were_simulated():
    """One lane in 120 is drawn again for a d1000."""
    dice = toy(Once(rule(lambda dice, _: roll(dice, "b", roll(dice, "a", 1000)))), 1000)
    run = dice.simulate(trials=2500, seed=5)
    trials = trials_of(run.situation)
    assert Counter(trials.in_python(trials.source(5, trial)) for trial in range(2500)) == run.joint


@pytest.mark.parametrize("lag", [1, 2, 4, 32, generator.LANES])
def test_neighbouring_lanes_and_passes(lag):
    trials = trials_of(toy(Once(rule(lambda dice, _: roll(dice, "a", 5))), 5).exact().situation)
    firsts = [2 * lag * (place // lag) + place % lag for place in range(2000)]
    pairs = Counter(tuple(trials.source(1, trial).script[0] for trial in (first, first + lag)) for first in firsts)
    assert_even(pairs.values(), 25)
