"""`balance` of each bundled roster, beside another checkout's: processor time, and the width of the intervals.

Usage: balance_speed.py FOLDER [ROSTER ...], where FOLDER is the root of the other checkout.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parents[2]
SKIRMISH, FIREFIGHT = "uw skirmish --a Trooper --b Trooper", "naw firefight --a Tiger --b Tiger"
ROSTERS = {"urban-war-sample": SKIRMISH, "urban-war-army-list": SKIRMISH, "white-star-rising": FIREFIGHT}


def run(checkout, *arguments):
    """The document that it printed, and its processor seconds."""
    command = [sys.executable, "-m", "warodds", *arguments, "--seed", "1", "--workers", "1", "--format", "json"]
    environment = os.environ | {"PYTHONPATH": str(checkout / "analysis")}
    with subprocess.Popen(command, env=environment, cwd=checkout, stdout=subprocess.PIPE) as process:
        output, (_, status, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed in {checkout}.")
    return json.loads(output), usage.ru_utime + usage.ru_stime


def balanced(checkout, roster):
    """One fight first compiles the kernel."""
    run(checkout, "odds", *ROSTERS[roster].split(), "--a-tactics", "stand", "--b-tactics", "stand", "--trials", "1")
    return run(checkout, "balance", roster)


def margins(rows, *keys):
    """Half of each interval, in log points."""
    table = pd.DataFrame(rows).set_index(list(keys))[["low", "high"]].astype(float)
    return np.log(table["high"] / table["low"].where(table["low"] > 0)).dropna() / 2


def compared(theirs, ours, table, *keys):
    """Over the rows that both have."""
    both = pd.concat([margins(each[table], *keys) for each in (theirs, ours)], axis=1).dropna()
    return " | ".join("±{:.2%}, ±{:.2%}".format(*average) for average in (both.mean(), both.median()))


def main(folder, *rosters):
    other = Path(folder).resolve()
    if not (other / "analysis" / "warodds").is_dir():
        sys.exit(f"{other} is not a checkout of warodds.")
    if unknown := set(rosters) - set(ROSTERS):
        sys.exit(f"Not a bundled roster: {', '.join(unknown)}.")
    print("Each pair is the other checkout's, and then this one's.\n")
    print("| Roster | Seconds | Ratio | Prices, mean | Prices, median | Variants, mean | Variants, median |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for roster in rosters or ROSTERS:
        (theirs, before), (ours, after) = balanced(other, roster), balanced(HERE, roster)
        widths = (
            compared(theirs, ours, "units", "name"),
            compared(theirs, ours, "variants", "name", "varies", "variant"),
        )
        print(f"| `{roster}` | {before:.1f}, {after:.1f} | {after / before:.2f} | {' | '.join(widths)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
