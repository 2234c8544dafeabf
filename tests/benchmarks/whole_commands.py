"""Whole processes: one exact answer beside importing numba, and peak memory by trials."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

WARODDS = [sys.executable, "-m", "warodds"]
ROUNDS = 15


def run(command, expected="", **environment):
    """Seconds, and peak memory in MB. Bytecode is cached, as it is for a user."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | environment
    started = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status or expected not in printed:
        sys.exit(f"{command} printed {printed}")
    return perf_counter() - started, usage.ru_maxrss / 1024


def warodds(line, expected, **environment):
    return run([*WARODDS, *line.split()], expected, **environment)


def start_up():
    def pair():
        ours, _ = warodds("odds uw hit --sh 5 --band medium --moved", "exactly 2/5")
        theirs, _ = run([sys.executable, "-c", "import numba"])
        return ours, theirs, ours / theirs

    ours, theirs, ratio = map(median, zip(*(pair() for _ in range(ROUNDS)), strict=True))
    print(f"One exact answer: {ours:.3f} s; import numba: {theirs:.3f} s; ratio {ratio:.2f}")


def memory():
    line = "odds uw shot --sh 5 --dam 4 --t 4 --cover solid --simulate --seed 1 --trials"
    _, few, many = (warodds(f"{line} {trials}", "(1 in 6.7")[1] for trials in (10**7, 10**7, 10**9))
    print(f"Peak memory: {few:.0f} MB at 10^7 trials, {many:.0f} MB at 10^9; ratio {many / few:.3f}")


if __name__ == "__main__":
    start_up()
    memory()
