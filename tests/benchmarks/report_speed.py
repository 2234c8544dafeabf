"""The default report with nothing compiled, as a newcomer meets it, and again once the kernels are kept.

Usage: report_speed.py [FOLDER], where FOLDER is the root of another checkout to time beside this one.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

HERE = Path(__file__).parents[2]


def seconds(checkout, scratch, name):
    environment = os.environ | {"PYTHONPATH": str(checkout / "analysis"), "WARODDS_CACHE": str(scratch / "cache")}
    command = [sys.executable, "-m", "warodds", "report", "--seed", "1", "-o", scratch / name]
    started = perf_counter()
    subprocess.run(command, env=environment, cwd=scratch, capture_output=True, check=True)
    return perf_counter() - started


def main(folder=None):
    if folder and not Path(folder, "analysis", "warodds").is_dir():
        sys.exit(f"{folder} is not a checkout of warodds.")
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        cold = seconds(HERE, Path(ours), "cold")
        print(f"Cold: {cold:.0f} s", flush=True)
        if folder:
            other = seconds(Path(folder).resolve(), Path(theirs), "cold")
            print(f"The other checkout, cold: {other:.0f} s. Ratio: {cold / other:.2f}", flush=True)
        print(f"With the kernels kept: {seconds(HERE, Path(ours), 'warm'):.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
