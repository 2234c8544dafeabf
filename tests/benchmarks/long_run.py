"""Ten billion trials against the exact answers. Name workloads to run others: the melee takes some minutes."""

import sys
from math import sqrt

from numpy_baseline import WORKLOADS
from scipy.stats import chisquare
from simulation_speed import QUESTIONS, timed

TRIALS = 10**10
FALSE_ALARM = 1e-6


def main(names):
    print("| Workload | Seconds | Joint outcomes | Largest difference | In standard errors | Chi-square p |")
    print("|---|--:|--:|--:|--:|--:|")
    for baseline, _, inputs, _ in (each for each in WORKLOADS if each[0].__name__ in names):
        question = QUESTIONS[baseline.__name__]
        exact, (seconds, run) = question.exact(**inputs), timed(question.simulate, trials=TRIALS, seed=1, **inputs)
        chances = {codes: weight / exact.total for codes, weight in exact.joint.items()}
        gaps = {codes: abs(run.joint[codes] / TRIALS - chance) for codes, chance in chances.items()}
        errors = max(gaps[codes] / sqrt(chance * (1 - chance) / TRIALS) for codes, chance in chances.items())
        fit = chisquare(
            [run.joint[codes] for codes in chances], [chance * TRIALS for chance in chances.values()]
        ).pvalue
        figures = f"{len(chances)} | {max(gaps.values()):.1e} | {errors:.1f} | {fit:.2f}"
        print(f"| {baseline.__name__} | {seconds:.0f} | {figures} |")
        if fit < FALSE_ALARM or run.joint.keys() - chances.keys():
            sys.exit("simulation and the exact answer disagree")


if __name__ == "__main__":
    main(sys.argv[1:] or ["shot", "barrage"])
