"""Whole commands beside those of release 0.1.0, which is taken from git and run on the same libraries."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from whole_commands import run

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "5432890"
ROSTER = "urban-war-sample"
SEEDS = (1, 2, 3)
INTERVALS = {"units": "fair_points", "variants": "fair_points", "matchups": None, "fair_matchups": None, "teams": None}
"""The tables of `balance`, each with the figure that its intervals are a share of, if any."""


class Version:
    def __init__(self, source, folder):
        self._source, self._folder = source, folder
        folder.mkdir()

    def seconds(self, *words, cache="kept"):
        environment = {"PYTHONPATH": str(self._source / "analysis"), "WARODDS_CACHE": str(self._folder / cache)}
        return run([sys.executable, "-m", "warodds", *map(str, words)], **environment)[0]

    def report(self, *rosters, seed=1, cache="kept"):
        return self.seconds("report", *rosters, "--seed", seed, "-o", self._folder / "report", cache=cache)

    def balance(self, seed):
        return self.seconds("balance", ROSTER, "--seed", seed, "--format", "json", "-o", self._folder / f"{seed}.json")

    def mean_margin(self, table, share_of):
        rows = (row for seed in SEEDS for row in json.loads((self._folder / f"{seed}.json").read_text())[table])
        return mean((row["high"] - row["low"]) / 2 / (row[share_of] if share_of else 1) for row in rows)


def compare(title, versions, seconds, seeds=(1,)):
    rounds = [[seconds(each, seed) for each in versions] for seed in seeds]
    old, new = map(median, zip(*rounds, strict=True))
    print(f"{title}: {old:.1f} s in 0.1.0, {new:.1f} s now; ratio {median(a / b for a, b in rounds):.2f}", flush=True)


def main(folder):
    (old := folder / "source").mkdir()
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=old, input=archive, check=True)
    versions = Version(old, folder / "old"), Version(ROOT, folder / "new")
    for each in versions:
        each.seconds("list")  # so that both have their bytecode
    compare("Cold report", versions, lambda each, seed: each.report(ROSTER))
    compare("Warm report", versions, lambda each, seed: each.report(ROSTER, seed=seed), SEEDS)
    compare("balance", versions, Version.balance, SEEDS)
    for table, share_of in INTERVALS.items():
        before, now = (each.mean_margin(table, share_of) for each in versions)
        print(f"Mean interval of {table}: ±{before:.2%} in 0.1.0, ±{now:.2%} now", flush=True)
    compare("Default report, cold", versions, lambda each, seed: each.report(cache="empty"))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
