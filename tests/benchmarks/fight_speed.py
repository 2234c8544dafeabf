"""Whole fights on one thread: their rate, the gain from compiling, and what they allocate."""

import os
import sys
from statistics import median

os.environ["NUMBA_NRT_STATS"] = "1"  # before numba loads

import numba
import numpy as np
from numba.core.runtime import rtsys
from simulation_speed import timed

from warodds import nations_at_war as naw
from warodds import urban_war as uw

ROUNDS = 5
UNCOMPILED_TRIALS = 20
HOLD = {"a": "8 Trooper", "a_tactics": "hold", "scenario": "open"}
TANKS = {"a": "8 Panzer IV", "b": "8 M4A3E8 Sherman", "a_tactics": "stand", "b_tactics": "stand"}
SUPPORTED = "4 Panther + 3 German Infantry + Wirbelwind + Stuka + 2 Barrage 4-5 + Smoke"
YARDSTICK = "skirmish, 8 Trooper a side, open"
FIGHTS = {
    "skirmish, 8 Trooper against 8 Stalker, open": (uw.skirmish, HOLD | {"b": "8 Stalker", "b_tactics": "stalk"}),
    "skirmish, 8 Trooper a side, open": (uw.skirmish, HOLD | {"b": "8 Trooper", "b_tactics": "hold"}),
    "skirmish, 8 Trooper a side, streets": (
        uw.skirmish,
        HOLD | {"b": "8 Trooper", "b_tactics": "hold", "scenario": "streets"},
    ),
    **{
        f"firefight, 8 Panzer IV against 8 M4A3E8, {name}": (naw.firefight, TANKS | {"scenario": name})
        for name in ("farmland", "hamlet", "ridge", "river", "bocage", "meeting")
    },
    "firefight, 8 a side with infantry and support, river": (
        naw.firefight,
        TANKS | {"a": SUPPORTED, "b": SUPPORTED, "scenario": "river"},
    ),
    "fire-plan, village": (naw.fire_plan, {}),
}


def allocations():
    return rtsys.get_allocation_stats().alloc


def uncompiled(question, **inputs):
    numba.config.DISABLE_JIT = True
    try:
        return timed(question.simulate, **inputs)
    finally:
        numba.config.DISABLE_JIT = False


def measure(question, inputs):
    rounds = []
    for seed in range(ROUNDS):
        few = {"trials": UNCOMPILED_TRIALS, "seed": seed, "workers": 1, **inputs}
        slow_seconds, slow = uncompiled(question, **few)
        if question.simulate(**few).joint != slow.joint:
            sys.exit(f"{question.name} gives other counts when it is compiled")
        before = allocations()
        seconds, run = timed(question.simulate, seed=seed, workers=1, **inputs)
        rate = run.trials / seconds
        rounds.append((rate, rate * slow_seconds / UNCOMPILED_TRIALS, (allocations() - before) / run.trials))
    return map(median, zip(*rounds, strict=True))


def check_that_allocations_are_counted():
    allocate = numba.njit(lambda size: np.ones(size))
    allocate(1)
    before = allocations()
    allocate(1)
    if allocations() == before:
        sys.exit("numba is not counting allocations")


def main():
    check_that_allocations_are_counted()
    print("| Fight | Fights/s | Against 8 Trooper a side, open | Times as fast as uncompiled | Allocations a fight |")
    print("|---|--:|--:|--:|--:|")
    measured = {name: list(measure(*each)) for name, each in FIGHTS.items()}
    for name, (rate, gain, allocated) in measured.items():
        ratio = rate / measured[YARDSTICK][0]
        print(f"| {name} | {round(rate, -3):,.0f} | {ratio:.1f} | {round(gain, -1):,.0f} | {allocated:g} |")


if __name__ == "__main__":
    main()
