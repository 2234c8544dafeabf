"""Simulation through the public API beside the NumPy baseline, on one thread. Run it with `make benchmark`."""

import sys
from math import sqrt
from statistics import median
from time import perf_counter
from unittest.mock import patch

from numba import njit
from numpy_baseline import WORKLOADS

from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine import stream
from warodds.engine.compiled.intrinsics import advanced, mixed
from warodds.engine.compiled.loops import interleave_trials
from warodds.engine.simulation import replay

QUESTIONS = {"shot": uw.shot, "barrage": naw.barrage, "melee": uw.melee}
TRIALS = {"shot": 20_000_000, "barrage": 20_000_000, "melee": 1_500_000}
LONGER = 10
"""How many times as many trials warodds runs as NumPy, so that every run takes about half a second."""
ROUNDS = 9


def timed(function, *arguments, **keywords):
    started = perf_counter()
    result = function(*arguments, **keywords)
    return perf_counter() - started, result


def check(name, chance, exact, trials):
    if abs(chance - exact) > 5 * sqrt(exact * (1 - exact) / trials):
        sys.exit(f"{name} answered {chance}, but the exact answer is {exact}")


@njit(nogil=True)
def bare_generator(count):
    """Splitmix64 words, vectorised as in a kernel, and nothing else."""
    total = 0
    for index in range(count):
        total ^= mixed(advanced(0, index))
        interleave_trials()
    return total


def words_a_trial(situation):
    """The words that narrated dice need, for a sample of trials."""
    with patch.object(stream, "mix", side_effect=stream.mix) as mix:
        for trial in range(500):
            replay(situation, 0, trial)
    return (len({call.args for call in mix.call_args_list}) - 1) / 500  # one is the seed's


def measure(baseline, inputs, event):
    """Medians over rounds in which the contestants take turns, so that a busy spell hits them alike."""
    question, trials = QUESTIONS[baseline.__name__], TRIALS[baseline.__name__]
    exact, ours = float(question.exact(**inputs).probability(*event)), trials * LONGER
    words = words_a_trial(question.simulate(trials=1000, seed=0, **inputs).situation)
    bare_generator(1)
    rounds = []
    for seed in range(ROUNDS):
        numpy_seconds, numpy_chance = timed(baseline, trials, seed)
        one_seconds, one = timed(question.simulate, trials=ours, seed=seed, workers=1, **inputs)
        two_seconds, two = timed(question.simulate, trials=ours, seed=seed, workers=2, **inputs)
        bare_seconds, _ = timed(bare_generator, int(ours * words))
        check("NumPy", numpy_chance, exact, trials)
        check("warodds", one.probability(*event), exact, ours)
        if one.joint != two.joint:
            sys.exit("one worker and two gave different counts")
        rates = trials / numpy_seconds / 1e6, ours / one_seconds / 1e6
        rounds.append((*rates, rates[1] / rates[0], one_seconds / two_seconds, words, bare_seconds / one_seconds))
    return map(median, zip(*rounds, strict=True))


def main():
    print("| Workload | NumPy | warodds | Ratio | Two workers against one | Words a trial | Share of the generator |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for baseline, _, inputs, event in WORKLOADS:
        numpy_rate, our_rate, ratio, scaling, words, share = measure(baseline, inputs, event)
        speeds = f"{numpy_rate:.1f} | {our_rate:.0f} | {ratio:.1f} | {scaling:.2f}"
        print(f"| {baseline.__name__} | {speeds} | {words:.1f} | {share:.0%} |")


if __name__ == "__main__":
    main()
