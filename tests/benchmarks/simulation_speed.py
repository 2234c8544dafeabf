"""Simulation through the public API beside the NumPy baseline, on one thread. Run it with `make benchmark`."""

import runpy
import sys
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from numpy_baseline import CHUNK, WORKLOADS

from warodds import nations_at_war as naw
from warodds import urban_war as uw

QUESTIONS = {"shot": uw.shot, "barrage": naw.barrage, "melee": uw.melee}
TRIALS = {"shot": 10_000_000, "barrage": 10_000_000, "melee": 1_000_000, "risk": 1_000_000}
NEIGHBOURS = {
    "shot": [{"sh": 4, "cover": "solid"}, {"shots": 3, "w": 3}],
    "barrage": [{"to_hit": 4, "hq_loss": "full"}, {"firepower": 6, "terrain": "city"}],
    "melee": [{"a_as": 6, "b_t": 5, "charge": False}, {"a_w": 4, "b_fs": 2}],
}
LONGER = 30
"""How many times as many trials warodds runs as NumPy, so that every run takes about half a second."""
ROUNDS = 9


def timed(function, *arguments, **keywords):
    started = perf_counter()
    result = function(*arguments, **keywords)
    return perf_counter() - started, result


def check(name, chance, exact, trials):
    if abs(chance - exact) > 5 * sqrt(exact * (1 - exact) / trials):
        sys.exit(f"{name} answered {chance}, but the exact answer is {exact}")


def measure(baseline, question, inputs, event, trials):
    """Medians over rounds in which the contestants take turns, so that a busy spell hits them alike."""
    exact, ours = float(question.exact(**inputs).probability(*event)), trials * LONGER
    question.simulate(trials=1000, seed=0, **inputs)
    rounds = []
    for seed in range(ROUNDS):
        numpy_seconds, numpy_chance = timed(baseline, trials, seed)
        one_seconds, one = timed(question.simulate, trials=ours, seed=seed, workers=1, **inputs)
        two_seconds, two = timed(question.simulate, trials=ours, seed=seed, workers=2, **inputs)
        check("NumPy", numpy_chance, exact, trials)
        check("warodds", one.probability(*event), exact, ours)
        if one.joint != two.joint:
            sys.exit("one worker and two gave different counts")
        rates = trials / numpy_seconds / 1e6, ours / one_seconds / 1e6
        rounds.append((*rates, rates[1] / rates[0], one_seconds / two_seconds))
    return map(median, zip(*rounds, strict=True))


def risk(trials, seed):
    """Ten armies against ten, in the manner of the baseline."""
    generator, wins = np.random.default_rng(seed), 0
    for size in np.diff([*range(0, trials, CHUNK), trials]):
        attackers, defenders = np.full((2, size), 10, np.int8)
        while len(attackers):
            a, b, c, x, y = generator.integers(1, 7, (5, len(attackers)), dtype=np.uint16)
            b, c, y = b * (attackers > 1), c * (attackers > 2), y * (defenders > 1)
            high, low = np.maximum(a, b), np.minimum(a, b)
            first, second = np.maximum(high, c), np.maximum(low, np.minimum(high, c))
            is_two = (second > 0) & (y > 0)
            won = (first > np.maximum(x, y)).view(np.int8) + (is_two & (second > np.minimum(x, y)))
            attackers, defenders = attackers - (is_two.view(np.int8) + 1 - won), defenders - won
            wins += np.count_nonzero(defenders == 0)
            going = np.flatnonzero((attackers > 0) & (defenders > 0))
            attackers, defenders = attackers[going], defenders[going]
    return wins / trials


def neighbours():
    """Other inputs have no baseline of their own, so each is given as a share of its workload's rate."""
    print("\n| Workload | Changed inputs | Rate against the workload's |\n|---|---|--:|")
    for baseline, _, inputs, _ in WORKLOADS:
        name = baseline.__name__
        run = partial(timed, QUESTIONS[name].simulate, trials=TRIALS[name] * LONGER // 2, seed=1, workers=1)
        for changed in NEIGHBOURS[name]:
            share = median(run(**inputs)[0] / run(**inputs | changed)[0] for _ in range(3))
            print(f"| {name} | {', '.join(f'{key} {value}' for key, value in changed.items())} | {share:.2f} |")


def main():
    print("| Workload | NumPy | warodds | Ratio | Two workers against one |\n|---|--:|--:|--:|--:|")
    battle = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "risk.py"))["battle"]
    workloads = [(baseline, QUESTIONS[baseline.__name__], inputs, event) for baseline, _, inputs, event in WORKLOADS]
    for baseline, *asked in [*workloads, (risk, battle, {"attackers": 10, "defenders": 10}, ("conquered",))]:
        numpy_rate, our_rate, ratio, scaling = measure(baseline, *asked, TRIALS[baseline.__name__])
        print(f"| {baseline.__name__} | {numpy_rate:.1f} | {our_rate:.0f} | {ratio:.1f} | {scaling:.2f} |")
    neighbours()


if __name__ == "__main__":
    main()
