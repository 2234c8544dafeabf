"""Simulation through the public API beside the NumPy baseline, on one thread. Run it with `make benchmark`."""

import sys
from math import sqrt
from statistics import median
from time import perf_counter

from numpy_baseline import WORKLOADS

from warodds import nations_at_war as naw
from warodds import urban_war as uw

QUESTIONS = {"shot": uw.shot, "barrage": naw.barrage, "melee": uw.melee}
TRIALS = {"shot": 20_000_000, "barrage": 20_000_000, "melee": 4_000_000}
ROUNDS = 7


def timed(function, *arguments, **keywords):
    started = perf_counter()
    result = function(*arguments, **keywords)
    return perf_counter() - started, result


def check(name, chance, exact, trials):
    if abs(chance - exact) > 5 * sqrt(exact * (1 - exact) / trials):
        sys.exit(f"{name} answered {chance}, but the exact answer is {exact}")


def measure(baseline, inputs, event):
    """Medians over rounds in which the contestants take turns, so that a busy spell hits them alike."""
    question, trials = QUESTIONS[baseline.__name__], TRIALS[baseline.__name__]
    exact = float(question.exact(**inputs).probability(*event))
    question.simulate(trials=1000, seed=0, **inputs)
    rounds = []
    for seed in range(ROUNDS):
        numpy_seconds, numpy_chance = timed(baseline, trials, seed)
        one_seconds, one = timed(question.simulate, trials=trials, seed=seed, workers=1, **inputs)
        two_seconds, two = timed(question.simulate, trials=trials, seed=seed, workers=2, **inputs)
        for name, chance in (("NumPy", numpy_chance), ("warodds", one.probability(*event))):
            check(name, chance, exact, trials)
        if one.joint != two.joint:
            sys.exit("one worker and two gave different counts")
        rates = trials / numpy_seconds / 1e6, trials / one_seconds / 1e6
        rounds.append((*rates, numpy_seconds / one_seconds, one_seconds / two_seconds))
    return map(median, zip(*rounds, strict=True))


def main():
    print("| Workload | NumPy, million trials/s | warodds, million trials/s | Ratio | Two workers against one |")
    print("|---|--:|--:|--:|--:|")
    for baseline, _, inputs, event in WORKLOADS:
        numpy_rate, our_rate, ratio, scaling = measure(baseline, inputs, event)
        print(f"| {baseline.__name__} | {numpy_rate:.0f} | {our_rate:.0f} | {ratio:.1f} | {scaling:.2f} |")


if __name__ == "__main__":
    main()
