"""Fights, time and memory for prices of a short roster and of 120 units. Each size has its own process.

With `mixed`, the units are those of the bundled army list, in mixed armies.
"""

import json
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from warodds import read_roster
from warodds.balance import price
from warodds.bundled import data_folder

MIXED = ["mixed"] * ("mixed" in sys.argv)
SIZES = (16 if MIXED else 12, 120)
VARIED = ["as", "sh", "st", "t", "cd", "mv"]


class Counting(ThreadPoolExecutor):
    fights = 0

    def submit(self, function, job):
        self.fights += len(job)
        return super().submit(function, job)


def roster_of(size):
    """The bundled profiles, and copies of them with each of six stats moved by up to one."""
    bundled = read_roster("urban-war-army-list" if MIXED else "urban-war-sample").to_frame()
    units = pd.concat([bundled] * (size // len(bundled) + 1), ignore_index=True)[:size]
    moves = (
        np.random.default_rng(1).integers(-1, 2, (size, len(VARIED)))
        * (units.index.to_numpy() >= len(bundled))[:, None]
    )
    units[VARIED] = (units[VARIED] + moves).clip(1, 10)
    folder = data_folder() / "rosters" / "urban-war-army-list"
    tables = {"weapons": folder / "weapons.csv", "special": folder / "special-rules.csv"} if MIXED else {}
    return read_roster(units.assign(name=[f"{name} {row}" for row, name in enumerate(units["name"])]), **tables)


def measure(size):
    with Counting(2) as executor:
        started = time.perf_counter()
        units = price(roster_of(size), seed=1, workers=2, executor=executor).units
    seconds, margin = time.perf_counter() - started, (units["high"] / units["fair_points"] - 1).median()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"fights": executor.fights, "seconds": seconds, "margin": margin, "memory": memory}


def main():
    subprocess.check_output([sys.executable, __file__, "2"])  # so that no size pays for compiling
    print("| Units | Fights | Fights a unit | Median interval | Seconds | Peak memory, MB |\n|--:|--:|--:|--:|--:|--:|")
    for size in SIZES:
        run = json.loads(subprocess.check_output([sys.executable, __file__, str(size), *MIXED]))
        counts = f"{size} | {run['fights']:,} | {run['fights'] / size:,.0f}"
        print(f"| {counts} | ±{run['margin']:.1%} | {run['seconds']:.0f} | {run['memory']:.0f} |")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].isdigit():
        print(json.dumps(measure(int(sys.argv[1]))))
    else:
        main()
