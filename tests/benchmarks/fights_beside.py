"""The bundled fights beside those of another checkout: their rates, and how often mirrors reach the turn limit.

Usage: fights_beside.py FOLDER [rates|mirrors]

The two take turns, each in a process of its own and on one thread.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, mean, median
from time import process_time

HERE = Path(__file__).parents[2]
ROUNDS, MIRROR_TRIALS = 5, 1000
MIRRORS = {
    "skirmish": (
        ("open", "streets", "close", "square"),
        ("6 Trooper", "6 Stalker", "4 Marksman", "6 Grenadier", "4 Trooper + Sergeant + 2 Ganger"),
    ),
    "firefight": (
        ("bocage", "farmland", "hamlet", "ridge", "river"),
        ("6 Panzer IV", "3 Tiger", "6 US Infantry", "4 M10", "3 Panther + 3 German Infantry + Barrage 4-5"),
    ),
}


def serve():
    """Answers each line of input with the checkout that this process imports."""
    from warodds import nations_at_war as naw
    from warodds import urban_war as uw

    for name, inputs in map(json.loads, sys.stdin):
        started = process_time()
        run = {"skirmish": uw.skirmish, "firefight": naw.firefight}[name].simulate(workers=1, **inputs)
        answer = {"rate": run.trials / (process_time() - started), "limit": float(run.probability("by_tie_break", 1))}
        print(json.dumps(answer), flush=True)


def checkout(folder):
    environment = os.environ | {"PYTHONPATH": str(Path(folder) / "analysis")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, __file__], env=environment, text=True, **pipes)

    def ask(name, **inputs):
        print(json.dumps([name, inputs]), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return ask


def rates(both):
    from fight_speed import FIGHTS

    print("| Fight | Theirs, a second | Ours | Ratio |\n|---|--:|--:|--:|")
    ratios = {name: [] for name in MIRRORS}
    for title, (question, inputs) in FIGHTS.items():
        if question.name in MIRRORS:
            setting = {"scenario": "open", "trials": 20_000} | inputs
            rounds = [[ask(question.name, seed=seed, **setting)["rate"] for ask in both] for seed in range(ROUNDS + 1)]
            theirs, ours = map(median, zip(*rounds[1:], strict=True))
            ratios[question.name].append(median(new / old for old, new in rounds[1:]))
            print(f"| {title} | {round(theirs, -3):,.0f} | {round(ours, -3):,.0f} | {ratios[question.name][-1]:.2f} |")
    print(*(f"{name}: {geometric_mean(each):.2f} in the geometric mean." for name, each in ratios.items()), sep="\n")


def mirrors(both):
    print("| Mirrors in | Theirs, at the turn limit | Ours |\n|---|--:|--:|")
    for name, (scenarios, teams) in MIRRORS.items():
        for scenario in scenarios:
            setting = {"scenario": scenario, "trials": MIRROR_TRIALS, "seed": 1}
            theirs, ours = (mean(ask(name, a=team, b=team, **setting)["limit"] for team in teams) for ask in both)
            print(f"| {scenario} | {theirs:.1%} | {ours:.1%} |")


def main(folder, *parts):
    both = checkout(folder), checkout(HERE)
    for part in (rates, mirrors):
        if part.__name__ in parts or not parts:
            part(both)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else serve()
