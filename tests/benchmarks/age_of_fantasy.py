"""Prices the units of Age of Fantasy and then its options, and compares them with the published points.

    python tests/benchmarks/age_of_fantasy.py FOLDER [--effort quick]

FOLDER has units.csv, weapons.csv and options.csv. Nothing is fitted to their points: they set only the scale.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from timed_prices import priced, run, seconds_for_urban_war

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "age_of_fantasy.py"


def sorts_of(units):
    """Each way to split the units, or the options by their units."""
    rules = units["special"].fillna("").str.split(", ")
    return {
        "squad size": pd.cut(units["models"], [0, 1, 3, 5, 20], labels=["1", "2 or 3", "4 or 5", "over 5"]),
        "speed": rules.map(lambda own: next((each for each in ("Fast", "Slow", "Artillery") if each in own), "usual")),
    }


def compared(rows, gaps):
    ranks = rows["points"].corr(rows["fair_points"], method="spearman") if rows["points"].nunique() > 1 else np.nan
    return (
        f"{len(rows):3}, median gap {gaps.abs().median():5.1%}, published higher by {gaps.median():+4.0%}, "
        f"rank correlation {ranks:.3f}"
    )


def compare(what, rows, gaps, sorts):
    print(f"{what}: {compared(rows, gaps)}")
    for name, sort in sorts.items():
        for key, own in rows.groupby(sort, observed=True):
            print(f"  {name} {key}".ljust(28), compared(own, gaps[own.index]))


def compare_units(result, published):
    """A gap is the log of the ratio, as for Warcry."""
    found = pd.DataFrame(result["units"]).drop(columns="points").dropna(subset="fair_points")
    units = published.merge(found, on=["name", "faction"])
    print(f"The median interval is {(np.sqrt(units['high'] / units['low']) - 1).median():.1%} either way.")
    gaps, whole = np.log(units["points"] / units["fair_points"]), units[units["not_played"].isna()]
    print(f"Units that have a price: {compared(units, gaps)}")
    compare(
        "Of those, wholly played", whole, gaps[whole.index], {"cost": pd.qcut(whole["points"], 4), **sorts_of(whole)}
    )


def compare_options(result, published, listed):
    """Either price may be 0, and ours may be less. So a gap is a share of the published points, where there are any."""
    options = pd.DataFrame(result["options"]).assign(name=listed["unit"], faction=listed["faction"])
    assert options["option"].equals(listed["option"])
    options = options.dropna(subset="fair_points").merge(published, on=["name", "faction"], suffixes=("", "_of_unit"))
    miss = options["points"] - options["fair_points"]
    of_unit = miss / options["points_of_unit"]
    is_within = options["points"].between(options["low"], options["high"])
    print(f"The median interval is {((options['high'] - options['low']) / 2).median():.1f} points either way.")
    print(
        f"The median miss is {miss.abs().median():.1f} points, or {of_unit.abs().median():.1%} "
        f"of the unit's. {is_within.mean():.0%} of the published points are within their intervals."
    )
    cost = pd.cut(
        options["points"], [-1, 5, 10, 20, 35, np.inf], labels=["0 to 5", "10", "15 or 20", "25 to 35", "over 35"]
    )
    gaps = miss / options["points"].where(options["points"] > 0)
    compare("Options that have a price", options, gaps, {"cost": cost, **sorts_of(options)})


def main(folder, *flags):
    units, published = folder / "units.csv", pd.read_csv(folder / "units.csv")
    tables = ("--weapons", folder / "weapons.csv", "--special", EXAMPLE.with_name("age_of_fantasy_special.csv"))
    given, first = (*tables, "--rules", EXAMPLE), "{name} ({faction})".format(**published.iloc[0])
    teams = ("--a", first, "--b", first, "--a-tactics", "script", "--b-tactics", "script", "--trials", 1)
    run("odds", "age-of-fantasy", "battle", "--roster", units, *given, *teams)

    result, seconds, megabytes = priced("balance", units, *given, *flags)
    yardstick = seconds_for_urban_war(*flags)
    print(f"`balance` priced {len(result['units'])} units in {seconds:.0f} s, and at most {megabytes:.0f} MB.")
    print(f"That is {seconds / yardstick:.1f} times the {yardstick:.0f} s of urban-war-army-list.")
    print("Players:", json.dumps(result["players"]))
    compare_units(result, published)

    result, seconds, megabytes = priced("check", units, *given, "--options", folder / "options.csv", *flags)
    print(f"\nWith {len(result['options'])} options, `check` took {seconds:.0f} s, and at most {megabytes:.0f} MB.")
    compare_options(result, published, pd.read_csv(folder / "options.csv"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
