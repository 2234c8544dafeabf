"""How long the bundled army list takes to price, how narrowly, and how well `trust` repeats on each bundled roster."""

import time

import pandas as pd

from warodds import read_roster
from warodds import urban_war as uw
from warodds.balance import balance, price

LIST = "urban-war-army-list"
SEEDS = range(11, 16)


def pricing():
    uw.skirmish.simulate(a="Trooper", b="Trooper", trials=1)  # so that it does not pay for compiling
    started = time.perf_counter()
    prices = price(LIST, seed=1, workers=2)
    seconds, units, options = time.perf_counter() - started, prices.units.set_index("name"), prices.options
    margins = units["high"] / units["fair_points"] - 1
    of_options = (options["high"] - options["fair_points"]) / options["unit"].map(units["fair_points"])
    print(f"{LIST}: {seconds:.0f} s. Median interval {margins.median():.1%}, and at most {margins.max():.1%}.")
    print(
        f"Options: median interval {of_options.median():.1%} of their unit's price, and at most {of_options.max():.1%}."
    )


def trust():
    for name in ("urban-war-sample", "white-star-rising", LIST):
        runs = pd.concat([balance(read_roster(name), seed=seed).units.dropna(subset="trust") for seed in SEEDS])
        by_unit = runs.groupby("name")
        changed = by_unit["trust"].nunique().loc[lambda count: count > 1]
        ends = by_unit[["range_low", "range_high"]]
        spread = (ends.max() / ends.min() - 1).max(axis=1)
        print(f"{name}: trust changed for {len(changed)} of {len(by_unit)} units {list(changed.index)}.", end=" ")
        print(
            f"The ends of a range moved by {spread.median():.0%} at the median, and {spread.max():.0%} at most.",
            flush=True,
        )


if __name__ == "__main__":
    pricing()
    trust()
